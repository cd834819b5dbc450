//! Bold and italics as the page shows them: by tag, or by a style that turns them on or off.

use crate::dom::{Attr, Node, Tag};
use crate::flatten::{BlockKind, Exit, MarkKind, Walker};
use crate::style::Style;

impl<'a> Walker<'a> {
    #[inline(always)]
    pub(super) fn open_emphasis(&mut self, element: Node<'a>, style: &Style, exit: &mut Exit) {
        let tag = element.tag();
        let (is_bold, is_italic) = (matches!(tag, Tag::B | Tag::Strong | Tag::Dt), matches!(tag, Tag::I | Tag::Em));
        if is_bold || style.bold.is_some() {
            self.set_emphasis(MarkKind::Strong, element, is_bold, style.bold, exit);
        }
        if is_italic || style.italic.is_some() {
            self.set_emphasis(MarkKind::Emphasis, element, is_italic, style.italic, exit);
        }
    }

    fn set_emphasis(
        &mut self,
        kind: MarkKind,
        element: Node<'a>,
        by_tag: bool,
        by_style: Option<bool>,
        exit: &mut Exit,
    ) {
        // A sheet that resets every `b` or `em` gives them another look, such as a bold typeface.
        let is_own = element.has_attr(Attr::Style) || element.has_attr(Attr::Class);
        // Editors style runs of text. The weight of a heading, a link or a box is the site's design.
        let is_run = by_tag
            || (matches!(element.tag(), Tag::Span | Tag::Font | Tag::P)
                && !matches!(self.writer.kind, BlockKind::Heading(_) | BlockKind::HeaderRow)
                && !self.writer.in_control());
        match by_style.filter(|_| is_own && is_run).or(by_tag.then_some(true)) {
            Some(true) => exit.marks += u8::from(self.writer.open_mark(kind, element.id())),
            Some(false) if element.has_attr(Attr::Style) => exit.marks += u8::from(self.writer.interrupt(kind)),
            _ => {}
        }
    }
}
