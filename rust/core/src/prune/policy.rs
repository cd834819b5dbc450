//! What an intent asks for, as plain data.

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

#[derive(Debug)]
pub struct Policy {
    pub task: Task,
    pub(super) terms: Vec<String>,
}

impl Policy {
    pub fn new(task: Task, terms: &[Vec<String>]) -> Self {
        Self { task, terms: terms.iter().flatten().map(|term| term.to_lowercase()).collect() }
    }
}
