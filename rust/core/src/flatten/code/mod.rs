//! Code blocks: their exact text without gutters and buttons.

mod gutters;
mod language;
mod lines;
mod signature;
mod toolbar;

pub(super) use signature::is_signature;
pub(super) use toolbar::toolbar_labels;

use super::Walker;
use super::classes::Named;
use super::writer::Gap;
use super::{BlockKind, MarkKind};
use crate::base::bytes::ByteSet;
use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};
use crate::semantics::html::is_block_tag;
use crate::style::{Display, Style};
use gutters::{counts_lines, has_gutter_column, has_inline_style, is_gutter, is_unnamed_line_number};
use language::{known_language, stated_language};
use lines::{CodeLines, is_line, is_named_line};

/// Whether an element is shown as a block of code.
#[inline(always)]
pub(super) fn is_code_block(element: Node<'_>, style: &Style, named: Named) -> bool {
    let holds_pre = || element.descendants().take(30).any(|node| node.tag() == Tag::Pre);
    match element.tag() {
        Tag::Pre | Tag::Listing | Tag::Xmp | Tag::Plaintext => true,
        Tag::Table => has_gutter_column(element),
        Tag::Html | Tag::Body => false,
        _ if style.keeps_newlines && is_aligned_with_spaces(element) => has_lines(element),
        tag => {
            let is_block = || is_block_tag(tag) || style.display == Display::Block || has_lines(element);
            let may_be_named = tag == Tag::Code
                || named.intersects(Named::CODE_BLOCK | Named::MAYBE_CODE_BLOCK)
                || element.has_attr(Attr::DataLang)
                || element.has_attr(Attr::DataLanguage);
            (style.preformatted && !holds_pre() && is_block()) || (may_be_named && is_named_code_block(element, named))
        }
    }
}

/// Plain text that its own `white-space: pre` keeps aligned, whatever its font. Prose uses `pre-wrap` or `pre-line`.
fn is_aligned_with_spaces(element: Node<'_>) -> bool {
    has_inline_style(element, "white-space", "pre")
        && element.descendants().take(200).all(|node| matches!(node.tag(), Tag::Other | Tag::Span | Tag::Br | Tag::Div))
}

/// Whether an element is code that only its name, or a `code` with several lines, shows to be a block.
fn is_named_code_block(element: Node<'_>, named: Named) -> bool {
    use Tag::*;
    const MOST_NODES: usize = 20_000;
    let is_blank = |node: Node<'_>| node.text().is_some_and(|text| text.trim_ascii().is_empty());
    let stands_alone = || {
        element.previous_siblings().take(2).chain(element.next_siblings().take(2)).all(is_blank)
            && element.parent().is_some_and(|parent| matches!(parent.tag(), Div | P | Figure | Blockquote | Body))
    };
    let is_named = match element.tag() {
        Code => stands_alone() || (!named.is_empty() && element.parent().is_some_and(|parent| parent.tag() != P)),
        Div | P | Section | Other if named.contains(Named::CODE_BLOCK) => true,
        Div | P | Other => {
            stated_language(element).and_then(known_language).is_some()
                || element.has_class("fragment") && element.child_elements().take(1).any(is_named_line)
        }
        _ => false,
    };
    let is_editor = element.has_class("CodeMirror-code");
    let is_plain = |node: Node<'_>| match node.tag() {
        Other | Span | Br | Font | B | I | Em | Strong | A | Var | Wbr | Button => true,
        // A wrapper around the block has the same name, and may hold a caption too.
        Div => !node.attr(Attr::Class).is_some_and(|class| mentions(class, &["codeblock", "code-block", "caption"])),
        Code => element.tag() == Code,
        Pre => is_editor,
        _ => false,
    };
    let has_line_elements = || {
        let is_line = |child: &Node<'_>| {
            matches!(child.tag(), Div | Pre) && (child.class_list().is_none() || is_named_line(*child))
        };
        element.child_elements().filter(is_line).nth(1).is_some()
    };
    is_named
        && element.descendants().take(MOST_NODES).all(is_plain)
        && (has_lines(element)
            || has_line_elements()
            || element.has_attr(Attr::DataLang)
            || element.has_attr(Attr::DataLanguage))
}

fn has_lines(element: Node<'_>) -> bool {
    let breaks = |node: Node<'_>| node.tag() == Tag::Br || node.text().is_some_and(|text| text.trim().contains('\n'));
    element.descendants().take(200).any(breaks)
}

/// The language that the markup of a code block states, or else the one in its toolbar.
pub fn code_language(block: Node<'_>) -> Option<&str> {
    stated_language(block).or_else(|| toolbar::toolbar_language(block))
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
        let style = self.styles.of(block.id());
        let keeps_spaces = style.preformatted
            || style.keeps_newlines
            || !matches!(block.tag(), Tag::Div | Tag::P | Tag::Code | Tag::Section);
        let marks_lines = || block.descendants().any(|node| matches!(node.tag(), Tag::Br | Tag::Div));
        let mut code = CodeLines::new(!keeps_spaces && marks_lines());
        let by_rows = block.tag() == Tag::Table;
        let mut next = block.first_child();
        while let Some(mut node) = next {
            let mut descend = false;
            if let Some(text) = node.text() {
                let parent = node.parent().unwrap_or(block);
                let is_between_cells = matches!(parent.tag(), Tag::Table | Tag::Tbody | Tag::Tr)
                    || (text.trim_ascii().is_empty() && is_between_lines(node, by_rows || !keeps_spaces));
                match self.text_hidden(parent) {
                    Some(reason) => self.note_hidden(node, reason),
                    None if !is_between_cells => code.push(text),
                    None => {}
                }
            } else if node.tag() == Tag::Br {
                code.line_break();
            } else if node.is_element() && !self.is_omitted_from_code(node, by_rows) {
                descend = true;
                if is_line(node, self.styles) {
                    code.start_line();
                }
            }
            next = node.first_child().filter(|_| descend);
            while next.is_none() && node != block {
                if descend && is_line(node, self.styles) {
                    code.end_line(node.tag() != Tag::Div || is_named_line(node));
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
        if toolbar::is_toolbar(element) {
            let is_shown = |name: &Node<'_>| !self.styles.is_hidden(*name);
            for name in toolbar::file_names(element).filter(is_shown).collect::<Vec<_>>() {
                self.writer.text(name.data());
                self.block_edge();
            }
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
            || toolbar::is_copy_control(element)
            || is_gutter(element)
            || is_unnamed_line_number(element)
            || (is_first_cell() && counts_lines(element))
    }
}

/// Whether white space only indents the markup. Where spaces are kept, that is so between two elements that are lines.
fn is_between_lines(space: Node<'_>, one_is_enough: bool) -> bool {
    let [before, after] = [space.previous_sibling(), space.next_sibling()]
        .map(|other| other.is_some_and(|other| is_block_tag(other.tag())));
    if one_is_enough { before || after } else { before && after && space.data().matches('\n').count() == 1 }
}
