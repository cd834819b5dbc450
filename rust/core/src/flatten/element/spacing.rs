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
        } else if self.may_be_laid_out_apart(element) {
            self.writer.gap(if self.starts_new_number(element) { Gap::Space } else { Gap::IfFused });
        }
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

    /// Whether the element's digits would run on from another number. Shops raise the cents in place of a decimal point,
    /// so that $129.00 would read as $12900, and a count that is drawn is often spelt out again for screen readers.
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
