//! Where layout sets words apart that have no space between them in the markup.

use std::iter::successors;

use crate::dom::{Attr, Node, Tag};
use crate::flatten::writer::Gap;
use crate::flatten::{Exit, MarkKind, Walker};
use crate::style::{Display, Style, Visibility};

impl<'a> Walker<'a> {
    /// Asks for the gaps around an element that starts no block.
    #[inline(always)]
    pub(super) fn space_inline(&mut self, element: Node<'a>, style: &Style, exit: &mut Exit) {
        if style.display == Display::Block || style.visibility == Visibility::ScreenReaderOnly {
            if !is_icon_before_stop(element) {
                self.writer.gap(Gap::Space);
                exit.gap = Gap::Space;
            }
        } else if self.starts_next_fact(element) {
            self.writer.gap(Gap::Space);
        } else if self.may_be_laid_out_apart(element) {
            self.writer.gap(if self.starts_new_number(element) { Gap::Space } else { Gap::IfFused });
        }
    }

    /// Whether the element and the one that it touches are short facts that would fuse, as `1994` and `2h 22m` would.
    #[inline(always)]
    fn starts_next_fact(&self, element: Node<'a>) -> bool {
        element.previous_sibling().is_some_and(|previous| previous.is_element() && self.are_facts(previous, element))
    }

    fn are_facts(&self, previous: Node<'a>, element: Node<'a>) -> bool {
        const MOST_BYTES: usize = 40;
        let Some(last) = self.writer.current_run().chars().next_back().filter(|last| last.is_alphanumeric()) else {
            return false;
        };
        // Editors cut words anywhere into runs, and give each its style or language.
        let fact = |node: Node<'a>| {
            let is_run = node.has_any_attr(&[Attr::Style, Attr::Lang])
                || matches!(node.tag(), Tag::Sub | Tag::Sup | Tag::Font | Tag::Mark);
            node.descendants().take(6).find_map(Node::text).filter(|text| !is_run && text.len() <= MOST_BYTES)
        };
        let Some((after, before)) = fact(element).and_then(|after| Some((after, fact(previous)?))) else {
            return false;
        };
        let is_loose = |node: Node<'_>| node.text().is_some_and(|text| text.contains(char::is_alphanumeric));
        let in_sentence =
            previous.previous_sibling().is_some_and(is_loose) || element.next_sibling().is_some_and(is_loose);
        // A counter or an animation has an element for each character.
        let are_words = before.len() > 1 && after.len() > 1;
        let are_numbers = last.is_ascii_digit() && after.starts_with(|c: char| c.is_ascii_digit());
        (are_words || (are_numbers && (before.len() > 1 || after.len() > 1)))
            && after.starts_with(|c: char| c.is_ascii_digit() || c.is_uppercase())
            && (last.is_ascii() || last.is_lowercase() || last.is_uppercase())
            && !(previous.tag() == element.tag() && matches!(element.tag(), Tag::B | Tag::Strong | Tag::I | Tag::Em))
            && !in_sentence
            && !self.writer.is_open(MarkKind::Code)
    }

    /// Touching elements that a class styles are often set apart by a stylesheet that we do not have.
    fn may_be_laid_out_apart(&self, element: Node<'a>) -> bool {
        let is_box = |node: Node<'_>| matches!(node.tag(), Tag::Span | Tag::A | Tag::Time | Tag::Label | Tag::Small);
        element.previous_sibling().is_some_and(|previous| {
            previous.is_element()
                && (is_box(previous) || is_box(element))
                && (previous.has_attr(Attr::Class) || element.has_attr(Attr::Class))
                && !matches!(element.tag(), Tag::Sub | Tag::Sup)
                && !self.writer.is_open(MarkKind::Code)
        })
    }

    /// Whether the element's digits would run on from another number. Two digits may be cents that no sign shows
    /// to be money, and a count that is drawn is often spelt out again for screen readers.
    fn starts_new_number(&self, element: Node<'a>) -> bool {
        if !self.writer.flow.text.ends_with(|c: char| c.is_ascii_digit()) {
            return false;
        }
        let text = element.first_child().and_then(Node::text).unwrap_or_default();
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let is_drawn = |node: Node<'_>| node.attr_is(Attr::AriaHidden, "true");
        (digits == 2 && text.len() == 2)
            || (digits > 0 && !is_drawn(element) && element.previous_sibling().is_some_and(is_drawn))
    }
}

/// Whether the element has no words and a stop follows it, as the arrow in a link that ends a sentence does.
fn is_icon_before_stop(element: Node<'_>) -> bool {
    const NEAR_NODES: usize = 8;
    let root = element.dom().root();
    let onward = successors(Some(element), |node| {
        node.first_child().filter(|_| node.tag() != Tag::Svg).or_else(|| node.next_outside(root))
    });
    let next_text = onward.take(NEAR_NODES).find_map(Node::text).unwrap_or_default();
    matches!(next_text.as_bytes(), [b'.' | b','] | [b'.' | b',', b' ' | b'\n', ..])
        && element.descendants().take(NEAR_NODES).all(|node| node.text().is_none() && node.tag() != Tag::Img)
}
