//! The inherited state that decides whether text can be read, and how its white space is kept.

use super::words::class_mentions;
use crate::dom::{Attr, Node, Tag};
use crate::style::Hidden;
use crate::style::css::Color;
use crate::style::facts::Fact::*;
use crate::style::facts::Facts;

#[derive(Debug, Clone, Copy, Default)]
pub struct Inherited {
    ink: Ink,
    /// What `ink` comes to.
    text_hidden: Option<Hidden>,
    keeps_spaces: bool,
    keeps_newlines: bool,
    monospace: bool,
    /// Whether this element starts a block of code, and whether it lies in one.
    pub is_code: bool,
    in_code: bool,
    pub lays_out_items: bool,
}

#[derive(Debug, Clone, Copy, Default)]
struct Ink {
    invisible: bool,
    font_zero: bool,
    far_indent: bool,
    color: Color,
    fill_transparent: bool,
    /// What lies behind the text.
    background: Color,
    /// A shadow, an outline or a clipped background draws the letters, whatever their colour.
    shadow: bool,
    drawn: bool,
}

impl Inherited {
    #[inline]
    pub fn child(&self, element: Node, facts: &Facts, is_inline: bool) -> Self {
        let mut own = Self { is_code: false, lays_out_items: facts.has(LaysOutItems), ..*self };
        // Links and controls take no colour from their parent, and controls no size either.
        match element.tag() {
            Tag::A if element.has_attr(Attr::Href) => own.ink.color = Color::Unknown,
            Tag::Mark | Tag::Dialog => (own.ink.color, own.ink.background) = (Color::Unknown, Color::Unknown),
            Tag::Button | Tag::Input | Tag::Select | Tag::Textarea => {
                own.ink = Ink { invisible: own.ink.invisible, ..Ink::default() }
            }
            Tag::Pre | Tag::Xmp | Tag::Listing | Tag::Plaintext => own.in_code = true,
            Tag::Code | Tag::Samp | Tag::Tt => own.monospace = true,
            _ => {}
        }
        if !facts.is_empty() {
            own.ink.apply(facts, self.ink.color, is_inline);
            own.keeps_spaces = facts.get(KeepsSpaces).unwrap_or(own.keeps_spaces);
            own.keeps_newlines = facts.get(KeepsNewlines).unwrap_or(own.keeps_newlines);
            own.monospace = facts.get(Monospace).unwrap_or(own.monospace);
        }
        if own.keeps_spaces && !own.in_code && own.looks_like_code(element, facts, is_inline) {
            (own.is_code, own.in_code) = (true, true);
        }
        own.text_hidden = own.ink.hidden();
        own
    }

    fn looks_like_code(&self, element: Node, facts: &Facts, is_inline: bool) -> bool {
        let is_styled_here = facts.has(KeepsSpaces) || facts.has(Monospace) || element.tag() == Tag::Code;
        let has_lines = || {
            element
                .descendants()
                .take(16)
                .any(|node| node.tag() == Tag::Br || node.text().is_some_and(|text| text.contains('\n')))
        };
        is_styled_here
            && !matches!(element.tag(), Tag::Html | Tag::Body | Tag::Main | Tag::Article | Tag::Textarea | Tag::Input)
            && (self.monospace || class_mentions(element, &["code", "highlight", "syntax", "terminal", "language-"]))
            && (!is_inline || has_lines())
    }

    /// A frame's document inherits nothing, but is unseen if its frame is.
    pub fn into_frame(self) -> Self {
        let ink = Ink { invisible: self.ink.invisible, ..Ink::default() };
        Self { ink, text_hidden: ink.hidden(), ..Self::default() }
    }

    #[inline]
    pub fn text_hidden(&self) -> Option<Hidden> {
        self.text_hidden
    }

    #[inline]
    pub fn keeps_newlines(&self) -> bool {
        self.keeps_newlines && !self.in_code
    }

    /// Takes back whatever this element did to hide its text.
    pub fn show_text_as(&mut self, parent: &Self) {
        if self.text_hidden.is_some() {
            self.ink = Ink { color: Color::Unknown, background: Color::Unknown, ..parent.ink };
            self.text_hidden = self.ink.hidden();
        }
    }

    /// Notes that a child was laid over the background, and may be a picture behind its siblings.
    pub fn cover_background(&mut self) {
        self.ink.background = Color::Unknown;
    }
}

impl Ink {
    #[inline]
    fn apply(&mut self, facts: &Facts, parent_color: Color, is_inline: bool) {
        // A rule that we lack may well set these, and losing text is worse than keeping it.
        if facts.has(PartlyKnown) {
            *self =
                Self { invisible: self.invisible, far_indent: self.far_indent, drawn: self.drawn, ..Self::default() };
        }
        self.invisible = facts.get(Invisible).unwrap_or(self.invisible);
        self.font_zero = facts.get(FontZero).unwrap_or(self.font_zero);
        if !is_inline || facts.has(PartlyKnown) {
            self.far_indent = facts.get(FarIndent).unwrap_or(self.far_indent);
        }
        self.fill_transparent = facts.get(FillTransparent).unwrap_or(self.fill_transparent);
        self.shadow = facts.get(TextShadow).unwrap_or(self.shadow);
        self.drawn |= facts.has(BackgroundClipText) || facts.has(TextStroke);
        self.color = match facts.color {
            Some(Color::Inherited) => parent_color,
            declared => declared.unwrap_or(self.color),
        };
        self.background = match facts.background.filter(|color| !color.is_transparent()) {
            _ if facts.has(BackgroundImage) => Color::Unknown,
            Some(color) => color,
            // It may have been placed over something else, or have something placed behind its text.
            None if facts.has(Positioned) || facts.has(Grid) => Color::Unknown,
            None => self.background,
        };
    }

    #[inline]
    fn hidden(&self) -> Option<Hidden> {
        if self.invisible {
            Some(Hidden::Visibility)
        } else if self.font_zero {
            Some(Hidden::FontSize)
        } else if self.far_indent {
            Some(Hidden::TextIndent)
        } else if self.drawn || self.shadow {
            None
        } else if self.fill_transparent || self.color.is_transparent() {
            Some(Hidden::Transparent)
        } else {
            self.color.vanishes_on(self.background).then_some(Hidden::BackgroundColor)
        }
    }
}
