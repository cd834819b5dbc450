//! What an intent asks for: plain data from Python, compiled once and used for many pages.

use std::borrow::Cow;

use super::matcher::Matcher;
use crate::base::{Error, Result};
use crate::semantics::values::ValueKinds;

/// Rebuilt by `python -m corpus.ranker`, which any change to the features calls for.
static MODEL: &[u8] = include_bytes!("rank/model.bin");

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

bitflags::bitflags! {
    /// The answers that are known by their place on the page, where a [`ValueKinds`] is known by its text.
    #[derive(Debug, Clone, Copy, Default)]
    pub struct AnswerKinds: u8 {
        const LIST = 1;
        const PERSON = 1 << 1;
        /// A row that is found by comparing it with others: the largest, the first, the next.
        const COMPARISON = 1 << 2;
        const NEXT_PAGE = 1 << 3;
    }
}

#[derive(Debug, Clone)]
pub struct Policy {
    pub task: Task,
    pub(super) matcher: Matcher,
    /// How many of the matcher's terms name the subject. The rest are hints.
    pub(super) subjects: usize,
    pub(super) values: ValueKinds,
    pub(super) answers: AnswerKinds,
    pub(super) model: Cow<'static, [u8]>,
}

impl Policy {
    /// `terms` name the subject, in the order of the request. `hints` are words that pages use for this kind of task.
    pub fn new(task: Task, terms: &[Term], hints: &[Term], kinds: &[String]) -> Result<Self> {
        let (mut values, mut answers) = (ValueKinds::NONE, AnswerKinds::empty());
        for name in kinds {
            let answer = AnswerKinds::all().iter_names().find(|(own, _)| own.to_ascii_lowercase() == *name);
            match (ValueKinds::named(name), answer) {
                (Some(kind), _) => values |= kind,
                (_, Some((_, kind))) => answers |= kind,
                _ => return Err(Error::Option(format!("unknown kind of value {name:?}"))),
            }
        }
        let matcher = Matcher::new(terms.iter().chain(hints))?;
        Ok(Self { task, matcher, subjects: terms.len(), values, answers, model: MODEL.into() })
    }

    /// The same policy with another model than the shipped one, so that cross-validation runs what users run.
    #[cfg(feature = "dev")]
    pub fn with_model(&self, model: Vec<u8>) -> Self {
        Self { model: model.into(), ..self.clone() }
    }
}
