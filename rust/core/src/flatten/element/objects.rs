//! What has no text of its own to write: rules, images, embeds and formulas.

use crate::dom::{Attr, Node, NodeKind, Tag};
use crate::flatten::writer::Gap;
use crate::flatten::{BlockKind, MarkKind, Walker};
use crate::semantics::html::integer;
use crate::semantics::{embeds, math};
use crate::style::Hidden;

impl<'a> Walker<'a> {
    pub(super) fn write_rule(&mut self, rule: Node<'a>) {
        self.block_edge();
        let flow = &self.writer.flow;
        let divides_text = flow
            .blocks
            .last()
            .is_some_and(|last| last.kind != BlockKind::Rule && last.container == self.writer.container);
        if divides_text && self.inherited.block_edge.is_none() {
            self.writer.verbatim_block(BlockKind::Rule, rule.id(), "");
        }
    }

    pub(super) fn write_image(&mut self, image: Node<'a>) {
        let is_pixel =
            [Attr::Width, Attr::Height].iter().all(|&side| integer(image, side).is_some_and(|size| size <= 1));
        let alt = image.attr(Attr::Alt).unwrap_or_default().trim();
        let is_emoji = !alt.is_empty() && alt.chars().all(|c| c >= '\u{2000}' && !c.is_alphanumeric());
        if is_emoji {
            self.writer.text(alt);
        } else if !self.write_pictured_letter(image, alt) && (!is_pixel || image.has_attr(Attr::DataSrc)) {
            self.writer.open_mark(MarkKind::Image, image.id());
            self.writer.object();
            self.writer.close_mark();
        }
    }

    /// Writes an element that embeds something by its address, and tells whether it was one.
    pub(super) fn write_embed(&mut self, element: Node<'a>) -> bool {
        let is_loaded = element.first_child().is_some_and(|child| child.kind() == NodeKind::Document);
        // What is inside it is a fallback, and is never rendered.
        let hidden =
            self.text_hidden(element).filter(|&reason| reason != Hidden::NeverRendered).or(self.inherited.text_hidden);
        let is_embed = !is_loaded && !hidden.is_some_and(Hidden::hides_box) && embeds::address(element).is_some();
        if is_embed {
            self.writer.gap(Gap::Space);
            self.writer.open_mark(MarkKind::Embed, element.id());
            self.writer.object();
            self.writer.close_mark();
            self.writer.gap(Gap::Space);
        }
        is_embed
    }

    /// The image in a `noscript`, where a script would have shown it and no placeholder stands for it.
    pub(super) fn only_copy_of_image(&self, element: Node<'a>) -> Option<Node<'a>> {
        if element.tag() != Tag::Noscript || self.inherited.text_hidden.is_some() {
            return None;
        }
        let image = element.child_elements().next().filter(|child| child.tag() == Tag::Img)?;
        let before = std::iter::successors(element.previous_sibling(), |node| node.previous_sibling()).take(3);
        let after = std::iter::successors(element.next_sibling(), |node| node.next_sibling()).take(2);
        let has_copy = before.chain(after).any(|node| matches!(node.tag(), Tag::Img | Tag::Picture));
        (!has_copy && image.attr(Attr::Alt).is_some_and(|alt| !alt.is_empty()) && !self.is_left_out(image))
            .then_some(image)
    }

    pub(super) fn write_formula(&mut self, element: Node<'a>) -> bool {
        // Maths is often hidden beside its own rendering, but a formula that is hidden whole stays hidden.
        let is_source = matches!(element.tag(), Tag::Script | Tag::Math);
        if self.inherited.text_hidden.is_some() || (!is_source && self.hidden_reason(element).is_some()) {
            return false;
        }
        let Some(formula) = math::formula(element) else { return false };
        if formula.tex.trim().is_empty() {
            return true;
        }
        let display = formula.display && self.inherited.block_edge.is_none();
        if display {
            self.writer.end_block();
        }
        self.writer.open_mark(MarkKind::Math { display }, element.id());
        self.writer.text(formula.tex.trim());
        self.writer.close_mark();
        if display {
            self.writer.end_block();
        }
        true
    }
}
