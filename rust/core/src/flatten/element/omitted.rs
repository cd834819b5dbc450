//! What only serves the page's own display, and is left out although it is visible.

use std::iter::{once, successors};

use crate::dom::{Attr, Node, Tag};
use crate::flatten::{BlockKind, Walker, code};
use crate::semantics::aria::Role;
use crate::style::{Style, Visibility};

impl<'a> Walker<'a> {
    /// Copy buttons, the permalinks of headings, and words that are drawn a second time.
    pub(super) fn is_omitted(&self, element: Node<'a>, role: Role, style: &Style) -> bool {
        let is_permalink = || {
            let mut texts = element.descendants().take(8).filter_map(Node::text);
            element.attr(Attr::Href).is_some_and(|href| href.starts_with('#'))
                && element.descendants().nth(8).is_none()
                && texts.all(|text| matches!(text.trim(), "" | "#" | "¶" | "§" | "🔗" | "\u{200b}"))
                && !element.descendants().any(|node| node.tag() == Tag::Img)
        };
        match role {
            Role::Link if matches!(self.writer.kind, BlockKind::Heading(_)) => is_permalink(),
            Role::Button => code::is_copy_button(element),
            _ if self.include_hidden => false,
            // A cell has no room for a panel, and a row's menu would bury its data.
            _ if style.visibility == Visibility::CollapsedMenu => self.inherited.block_edge.is_some(),
            _ => element.attr_is(Attr::AriaHidden, "true") && self.repeats_neighbour(element),
        }
    }

    /// Pages set a price or a label once for the eye and once for screen readers, and a sheet that may not have been
    /// saved hides the second. That one is kept, since the first often leaves its decimal point to the sheet too.
    fn repeats_neighbour(&self, drawing: Node<'a>) -> bool {
        let Some(drawn) = self.plain_letters(drawing).filter(|letters| !letters.is_empty()) else { return false };
        let is_content = |node: &Node| node.is_element() || node.text().is_some_and(|text| !text.trim().is_empty());
        let before = successors(drawing.previous_sibling(), |node| node.previous_sibling()).take(4).find(is_content);
        let after = successors(drawing.next_sibling(), |node| node.next_sibling()).take(4).find(is_content);
        [before, after].into_iter().flatten().any(|other| {
            other.is_element()
                && !other.attr_is(Attr::AriaHidden, "true")
                && self.plain_letters(other).is_some_and(|letters| letters == drawn)
        })
    }

    /// The letters and digits of a small element that is all shown, and is nothing but words in boxes.
    fn plain_letters(&self, element: Node<'a>) -> Option<String> {
        const MOST_NODES: usize = 24;
        const MOST_TEXT_BYTES: usize = 400;
        let mut letters = String::new();
        for (count, node) in once(element).chain(element.descendants()).enumerate() {
            let (style, text) = (self.styles.of(node.id()), node.text().unwrap_or_default());
            let is_plain = || {
                matches!(node.tag(), Tag::Span | Tag::Div | Tag::Sup)
                    && !node.has_any_attr(&[Attr::Role, Attr::Onclick])
                    && style.visibility == Visibility::Visible
                    && style.text_hidden.is_none()
                    && !style.struck
                    && !self.is_skipped(node)
            };
            if count > MOST_NODES || text.len() > MOST_TEXT_BYTES || (node.is_element() && !is_plain()) {
                return None;
            }
            letters.extend(text.chars().filter(|c| c.is_alphanumeric()));
        }
        Some(letters)
    }
}
