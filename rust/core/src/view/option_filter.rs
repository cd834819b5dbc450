//! Which of a long list of options the view prints.

use std::sync::Arc;

/// A list this long is printed whole. A longer one shows its first few.
const MOST_OPTIONS: usize = 15;
const SAMPLE: usize = 5;

type TextTest = Arc<dyn Fn(&str) -> bool + Send + Sync>;

#[derive(Default, Clone)]
pub struct OptionFilter {
    /// The node in focus, and how many of its options there is room for.
    pub opened: Option<(usize, usize)>,
    /// Whether the intent names an option.
    pub is_sought: Option<TextTest>,
}

impl OptionFilter {
    /// Drops options from a long list, though not those that the intent names, and returns how many.
    pub fn apply(&self, node: usize, options: &mut Vec<String>) -> usize {
        let all = options.len();
        match self.opened {
            Some((focus, room)) if focus == node => options.truncate(room.max(SAMPLE)),
            _ if all > MOST_OPTIONS => {
                let is_sought = |option: &String| self.is_sought.as_ref().is_some_and(|test| test(option));
                let sought: Vec<_> = options.drain(SAMPLE..).filter(is_sought).take(MOST_OPTIONS - SAMPLE).collect();
                options.extend(sought);
            }
            _ => {}
        }
        all - options.len()
    }
}
