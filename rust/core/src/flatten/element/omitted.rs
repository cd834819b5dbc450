//! What only serves the page's own display, and is left out although it is visible.

use std::iter::{once, successors};

use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};
use crate::flatten::{BlockKind, Walker, code};
use crate::semantics::aria::Role;
use crate::semantics::html::heading_rank;
use crate::style::{Style, Visibility};

impl<'a> Walker<'a> {
    /// Copy buttons, the links that go with a heading or a term, and words that are drawn a second time.
    pub(super) fn is_omitted(&self, element: Node<'a>, role: Role, style: &Style) -> bool {
        match role {
            Role::Link if self.is_permalink(element) || self.is_edit_link(element) => true,
            _ if matches!(element.tag(), Tag::Span | Tag::Small) && self.is_edit_link(element) => true,
            Role::Button => code::is_copy_button(element),
            _ if self.include_hidden => false,
            // A cell has no room for a panel, and a row's menu would bury its data.
            _ if style.visibility == Visibility::CollapsedMenu => self.inherited.block_edge.is_some(),
            _ => element.attr_is(Attr::AriaHidden, "true") && self.repeats_neighbour(element),
        }
    }

    fn is_in_title(&self, element: Node<'a>) -> bool {
        matches!(self.writer.kind, BlockKind::Heading(_))
            || self.inherited.in_signature
            || matches!(element.dom().node(self.writer.element).tag(), Tag::Dt | Tag::Caption | Tag::Figcaption)
    }

    fn is_permalink(&self, link: Node<'a>) -> bool {
        const MOST_NODES: usize = 8;
        let is_named = || {
            link.attr(Attr::Class)
                .is_some_and(|class| mentions(class, &["headerlink", "permalink", "anchor", "hash-link"]))
        };
        let is_in_title = self.is_in_title(link);
        let leads_to_part = |href: &str| href.starts_with('#') || (is_in_title && href.contains('#'));
        if !link.attr(Attr::Href).is_some_and(leads_to_part) || !(is_in_title || is_named()) {
            return false;
        }
        let is_spoken = |text: Node<'_>| {
            text.parent().is_some_and(|parent| self.styles.of(parent.id()).visibility != Visibility::Visible)
        };
        let is_sign = |node: Node<'_>| match node.data().trim() {
            "" => node.tag() != Tag::Img || is_named(),
            "#" | "¶" | "§" | "🔗" | "⚓" | "⚓︎" | "∞" | "◆" | "\u{200b}" | "\u{f0c1}" => true,
            words => node.text().is_none() || is_spoken(node) || (is_named() && says_permalink(words)),
        };
        // An empty link with another purpose, such as going back to the top, is a control like any other.
        link.descendants().nth(MOST_NODES).is_none()
            && link.descendants().all(is_sign)
            && (is_in_title || link.first_child().is_some() && !link.text_content().trim().is_empty())
    }

    /// Whether an element in or right after a heading or signature holds only links such as `[edit]` and `[source]`.
    #[inline(always)]
    fn is_edit_link(&self, element: Node<'a>) -> bool {
        let follows_heading = || {
            element
                .previous_siblings()
                .take(2)
                .find(|node| node.is_element())
                .is_some_and(|node| heading_rank(node.tag()).is_some())
        };
        match self.is_in_title(element) {
            true => {
                !self.writer.current_run().is_empty() && says_edit(element, self.inherited.in_signature)
                    || is_named_edit_link(element)
            }
            false => element.class_list().is_some() && follows_heading() && is_named_edit_link(element),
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

fn says_permalink(words: &str) -> bool {
    let words = words.to_lowercase();
    matches!(words.as_str(), "permalink" | "link" | "anchor" | "copy link")
        || ["link to this", "permalink to", "direct link to"].iter().any(|opening| words.starts_with(opening))
}

fn is_named_edit_link(element: Node<'_>) -> bool {
    element
        .attr(Attr::Class)
        .is_some_and(|class| mentions(class, &["editsection", "edit-section", "section-edit", "editlink", "edit-link"]))
}

fn says_edit(element: Node<'_>, in_signature: bool) -> bool {
    const MOST_NODES: usize = 16;
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "edit", "edit source", "edit section", "edit this section", "bearbeiten", "modifier", "editar", "modifica",
        "bewerken", "edytuj", "править", "编辑", "編集", "편집",
    ];
    let is_link = |node: Node<'_>| node.tag() == Tag::A && node.has_attr(Attr::Href);
    if element.descendants().nth(MOST_NODES).is_some() || !once(element).chain(element.descendants()).any(is_link) {
        return false;
    }
    let text = element.text_content().to_lowercase();
    let is_edit = |part: &str| WORDS.contains(&part.trim_matches(|c: char| !c.is_alphanumeric()));
    text.split('|').all(is_edit) || (in_signature && matches!(text.trim(), "[source]" | "[src]"))
}
