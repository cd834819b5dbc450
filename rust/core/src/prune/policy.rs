//! What an intent asks for: plain data from Python, compiled once and used for many pages.

use super::matcher::{Form, Matcher};
use crate::base::{Error, Result};
use crate::semantics::values::ValueKinds;

/// The kind of task, which decides what is worth keeping.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// The main content, whole.
    Read,
    /// The passages and controls that match.
    Find,
    /// Prices, with what they are for.
    Pricing,
    /// One form, whole.
    Form,
    /// Links.
    Navigate,
}

impl Task {
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "read" => Self::Read,
            "find" => Self::Find,
            "pricing" => Self::Pricing,
            "form" => Self::Form,
            "navigate" => Self::Navigate,
            _ => return None,
        })
    }
}

/// The ways in which a page may say one thing, each with a weight above 0 and up to 1.
pub type Term = Vec<(String, f32)>;

#[derive(Debug)]
pub struct Policy {
    pub task: Task,
    pub(super) matcher: Matcher,
    /// How many of the matcher's terms name the subject. The rest are hints.
    pub(super) subjects: usize,
    pub(super) values: ValueKinds,
}

impl Policy {
    /// `terms` name the subject, in the order of the request. `hints` are words that pages use for this kind of task.
    pub fn new(task: Task, terms: &[Term], hints: &[Term], values: &[String]) -> Result<Self> {
        let kind = |name: &String| {
            ValueKinds::named(name).ok_or_else(|| Error::Option(format!("unknown kind of value {name:?}")))
        };
        let values = values.iter().try_fold(ValueKinds::NONE, |all, name| Ok(all | kind(name)?))?;
        let forms = (terms.iter().chain(hints).enumerate()).flat_map(|(term, forms)| {
            forms.iter().filter_map(move |(phrase, weight)| Form::new(phrase, term, *weight))
        });
        let matcher = Matcher::new(forms.collect(), terms.len() + hints.len())?;
        Ok(Self { task, matcher, subjects: terms.len(), values })
    }
}
