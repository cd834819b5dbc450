//! Where the lines of a block of code end.

use crate::base::text::{CharClass, classify};
use crate::dom::{Node, Tag};
use crate::semantics::html::is_block_tag;
use crate::style::{Display, Styles};

pub(super) fn is_line(element: Node<'_>, styles: &Styles) -> bool {
    let is_in = |tags: &[Tag]| element.parent().is_some_and(|parent| tags.contains(&parent.tag()));
    match element.tag() {
        Tag::Td | Tag::Th | Tag::Tbody => false,
        Tag::Code => is_in(&[Tag::Pre]) && (has_like_neighbour(element) || is_named_line(element)),
        // Deeper boxes are the tokens of a line that is a flex container.
        Tag::Span => {
            (styles.of(element.id()).display == Display::Block && is_in(&[Tag::Pre, Tag::Code]))
                || is_named_line(element)
        }
        tag => is_block_tag(tag),
    }
}

pub(super) fn is_named_line(element: Node<'_>) -> bool {
    // A token may be called `line-comment`, but two of them do not touch.
    let has_word = |class: &str| {
        class.split(['-', '_']).any(|word| matches!(word, "line" | "row" | "codeline") || word.ends_with("Line"))
    };
    element.classes().any(|class| {
        matches!(class, "line" | "code-line" | "token-line" | "cm-line" | "ec-line")
            || (class.len() >= 3 && has_word(class) && has_like_neighbour(element))
    }) || element.attr_names().any(|name| matches!(name, "data-line" | "data-line-number"))
}

/// Whether the next or the previous sibling is like this element, with at most the end of a line between them.
fn has_like_neighbour(element: Node<'_>) -> bool {
    let is_content = |node: &Node<'_>| node.tag() != Tag::Br && node.text() != Some("\n");
    let neighbours =
        [element.previous_siblings().take(2).find(is_content), element.next_siblings().take(2).find(is_content)];
    neighbours
        .into_iter()
        .flatten()
        .any(|other| other.tag() == element.tag() && other.classes().next() == element.classes().next())
}

/// Joins text and line elements so that each line ends once, whether by an element, a newline, a `br` or two of them.
#[derive(Default)]
pub(super) struct CodeLines {
    pub text: String,
    /// Whether newlines in the markup show as nothing, since the lines end by `br` or by element.
    ignores_newlines: bool,
    /// Where the innermost line element began.
    line_start: Option<usize>,
    /// Set when an element has just ended a line: whether a `br` would only end that line again.
    after_line_element: Option<bool>,
}

impl CodeLines {
    pub fn new(ignores_newlines: bool) -> Self {
        Self { ignores_newlines, ..Self::default() }
    }

    pub fn push(&mut self, text: &str) {
        let text =
            if self.after_line_element.take().is_some() { text.strip_prefix('\n').unwrap_or(text) } else { text };
        if !self.ignores_newlines {
            return self.push_printed(text);
        }
        for (index, line) in text.split('\n').enumerate() {
            let words = if index > 0 { line.trim_ascii_start() } else { line };
            if index > 0 && !words.is_empty() && self.text.ends_with(|c: char| !c.is_whitespace()) {
                self.text.push(' ');
            }
            self.push_printed(words);
        }
    }

    fn push_printed(&mut self, text: &str) {
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t')) {
            return self.text.push_str(text);
        }
        self.text.extend(text.chars().filter_map(|c| match classify(c) {
            CharClass::Space if c == '\r' => None,
            CharClass::Space if !matches!(c, '\n' | '\t') => Some(' '),
            CharClass::Dropped => None,
            _ => Some(c),
        }));
    }

    pub fn line_break(&mut self) {
        if self.after_line_element.take() != Some(true) {
            self.text.push('\n');
        }
    }

    pub fn start_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        (self.line_start, self.after_line_element) = (Some(self.text.len()), None);
    }

    pub fn end_line(&mut self, may_precede_break: bool) {
        let is_empty_line = self.line_start.take() == Some(self.text.len());
        if is_empty_line || !self.text.ends_with('\n') {
            self.text.push('\n');
            self.after_line_element = Some(may_precede_break);
        }
    }
}
