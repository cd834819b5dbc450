//! Code blocks: their exact text without gutters and buttons.

mod gutters;
mod language;

pub use language::code_language;

use super::Walker;
use super::writer::Gap;
use super::{BlockKind, MarkKind};
use crate::base::bytes::ByteSet;
use crate::base::text::{CharClass, classify};
use crate::dom::{Attr, Node, Tag};
use crate::semantics::html::is_block_tag;
use crate::style::{Display, Style};
use gutters::{counts_lines, has_gutter_column, has_inline_style, is_gutter, is_unnamed_line_number};

/// Whether an element is shown as a block of code.
#[inline(always)]
pub(super) fn is_code_block(element: Node<'_>, style: &Style) -> bool {
    let holds_pre = || element.descendants().take(30).any(|node| node.tag() == Tag::Pre);
    let has_lines = || {
        element
            .descendants()
            .take(200)
            .any(|node| node.tag() == Tag::Br || node.text().is_some_and(|text| text.trim().contains('\n')))
    };
    match element.tag() {
        Tag::Pre | Tag::Listing | Tag::Xmp | Tag::Plaintext => true,
        Tag::Table => has_gutter_column(element),
        Tag::Html | Tag::Body => false,
        _ if style.keeps_newlines && is_aligned_with_spaces(element) => has_lines(),
        tag => {
            style.preformatted && !holds_pre() && (is_block_tag(tag) || style.display == Display::Block || has_lines())
        }
    }
}

/// Plain text that its own `white-space: pre` keeps aligned, whatever its font. Prose uses `pre-wrap` or `pre-line`.
fn is_aligned_with_spaces(element: Node<'_>) -> bool {
    has_inline_style(element, "white-space", "pre")
        && element.descendants().take(200).all(|node| matches!(node.tag(), Tag::Other | Tag::Span | Tag::Br | Tag::Div))
}

pub(super) fn is_copy_button(button: Node<'_>) -> bool {
    let says_copy = |text: &str| {
        let start = &text.as_bytes()[..text.len().min(203)];
        ByteSet::of(b"yY").find_all(start).any(|y| y >= 3 && start[y - 3..y].eq_ignore_ascii_case(b"cop"))
    };
    let is_named =
        [Attr::Class, Attr::AriaLabel, Attr::Title].iter().filter_map(|&key| button.attr(key)).any(says_copy)
            || button.descendants().take(10).filter_map(Node::text).any(says_copy);
    is_named
        && button.ancestors().take(3).take_while(|outer| outer.tag() != Tag::Body).any(|outer| {
            let is_pre = |node: Node<'_>| node.tag() == Tag::Pre;
            outer.child_elements().nth(4).is_none()
                && outer.child_elements().any(|child| is_pre(child) || child.child_elements().take(3).any(is_pre))
        })
}

impl<'a> Walker<'a> {
    pub(super) fn write_code(&mut self, block: Node<'a>) {
        let siblings = || std::iter::successors(block.next_sibling(), |node| node.next_sibling()).take(4);
        let stands_before_code = || siblings().any(|node| node.tag() == Tag::Pre);
        if counts_lines(block) && block.ancestors().take(2).chain([block]).any(is_gutter) && stands_before_code() {
            return;
        }
        self.skipped.extend(siblings().filter(|&node| node.tag() != Tag::Pre && is_gutter(node)).map(Node::id));

        let text = self.code_text(block);
        let first_line = text[..text.len() - text.trim_start().len()].rfind('\n').map_or(0, |at| at + 1);
        let code = text[first_line..].trim_end();
        if code.is_empty() {
            return;
        }
        let Some(edge) = self.inherited.block_edge else {
            return self.writer.verbatim_block(BlockKind::Code, block.id(), code);
        };
        let opened = self.writer.open_mark(MarkKind::Code, block.id());
        for line in code.lines() {
            self.writer.text(line);
            self.writer.gap(edge.max(Gap::Space));
        }
        if opened {
            self.writer.close_mark();
        }
    }

    fn code_text(&mut self, block: Node<'a>) -> String {
        let mut code = CodeLines::default();
        let by_rows = block.tag() == Tag::Table;
        let mut next = block.first_child();
        while let Some(mut node) = next {
            let mut descend = false;
            if let Some(text) = node.text() {
                let parent = node.parent().unwrap_or(block);
                let is_between_cells = matches!(parent.tag(), Tag::Table | Tag::Tbody | Tag::Tr)
                    || (by_rows && text.trim().is_empty() && is_beside_block(node));
                match self.text_hidden(parent) {
                    Some(reason) => self.note_hidden(node, reason),
                    None if !is_between_cells => code.push(text),
                    None => {}
                }
            } else if node.tag() == Tag::Br {
                code.text.push('\n');
                code.after_line_element = false;
            } else if node.is_element() && !self.is_omitted_from_code(node, by_rows) {
                descend = true;
                if self.is_line(node) {
                    code.start_line();
                }
            }
            next = node.first_child().filter(|_| descend);
            while next.is_none() && node != block {
                if descend && self.is_line(node) {
                    code.end_line();
                }
                next = node.next_sibling();
                (node, descend) = (node.parent().unwrap_or(block), true);
            }
        }
        code.text
    }

    fn is_omitted_from_code(&mut self, element: Node<'a>, by_rows: bool) -> bool {
        if let Some(reason) = self.hidden_reason(element) {
            self.note_hidden(element, reason);
            return true;
        }
        let is_first_cell = || {
            by_rows
                && element.tag() == Tag::Td
                && element.parent().and_then(|row| row.child_elements().next()) == Some(element)
        };
        self.is_skipped(element)
            || matches!(element.tag(), Tag::Button | Tag::Svg | Tag::Textarea | Tag::Select)
            || element.attr_is(Attr::Role, "button")
            || is_gutter(element)
            || is_unnamed_line_number(element)
            || (is_first_cell() && counts_lines(element))
    }

    fn is_line(&self, element: Node<'_>) -> bool {
        match element.tag() {
            Tag::Td | Tag::Th | Tag::Tbody => false,
            Tag::Span => {
                let is_named = |class| matches!(class, "line" | "code-line" | "token-line" | "cm-line" | "ec-line");
                // Deeper boxes are the tokens of a line that is a flex container.
                let is_box = self.styles.of(element.id()).display == Display::Block
                    && element.parent().is_some_and(|parent| matches!(parent.tag(), Tag::Pre | Tag::Code));
                is_box || element.classes().any(is_named) || element.attr_named("data-line").is_some()
            }
            tag => is_block_tag(tag),
        }
    }
}

fn is_beside_block(node: Node<'_>) -> bool {
    [node.previous_sibling(), node.next_sibling()].into_iter().flatten().any(|other| is_block_tag(other.tag()))
}

/// Joins text and line elements so that each line ends once, whether by an element, a newline or both.
#[derive(Default)]
struct CodeLines {
    text: String,
    /// Where the innermost line element began.
    line_start: Option<usize>,
    after_line_element: bool,
}

impl CodeLines {
    fn push(&mut self, text: &str) {
        let text = if self.after_line_element { text.strip_prefix('\n').unwrap_or(text) } else { text };
        self.after_line_element = false;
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

    fn start_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.line_start = Some(self.text.len());
    }

    fn end_line(&mut self) {
        let is_empty_line = self.line_start.take() == Some(self.text.len());
        if is_empty_line || !self.text.ends_with('\n') {
            self.text.push('\n');
            self.after_line_element = true;
        }
    }
}
