//! The inherited state that decides whether text can be read, and how its white space is kept.

use super::boxes::holds_only_fallback;
use super::purpose::class_mentions;
use crate::dom::{Attr, Node, Tag};
use crate::style::Hidden;
use crate::style::css::Color;
use crate::style::facts::{Fact, Facts};

#[derive(Debug, Clone, Copy, Default)]
pub struct Inherited {
    paint: TextPaint,
    /// What `paint` comes to.
    text_hidden: Option<Hidden>,
    /// Whether this element starts a block of code, and whether it lies in one.
    pub is_code: bool,
    in_code: bool,
    /// Whether any child may be hidden because of what this element is.
    pub has_special_children: bool,
    /// For a grid with a row of no height, what its items need to know of it.
    pub flat_grid: Fact,
}

#[derive(Debug, Clone, Copy, Default)]
struct TextPaint {
    facts: Fact,
    color: Color,
    /// What lies behind the text.
    background: Color,
}

impl Inherited {
    /// False only if an ordinary element with these facts is visible, and [`Self::child`] would change nothing.
    #[inline(always)]
    pub fn may_change(&self, element: Node, facts: &Facts) -> bool {
        const PAINTS: Fact = Fact::TEXT_SHADOW
            .union(Fact::TEXT_STROKE)
            .union(Fact::BACKGROUND_CLIP_TEXT)
            .union(Fact::KEEPS_SPACES)
            .union(Fact::KEEPS_NEWLINES)
            .union(Fact::MONOSPACE);
        const COVERS: Fact = Fact::BACKGROUND_IMAGE.union(Fact::POSITIONED).union(Fact::OUT_OF_FLOW).union(Fact::GRID);
        let TextPaint { facts: inherited, color, background } = &self.paint;
        let (has_color, has_background) = (!matches!(color, Color::Unknown), !matches!(background, Color::Unknown));
        facts.has(Fact::HIDES | PAINTS)
            | facts.color.is_some()
            | facts.background.is_some()
            | (!inherited.is_empty() && facts.mentions(*inherited | Fact::SHEET_MISSING))
            | (has_color & (facts.has(Fact::SHEET_MISSING) | (element.tag() == Tag::A)))
            | (has_background & facts.has(COVERS | Fact::SHEET_MISSING))
    }

    #[inline(always)]
    pub fn child(&self, element: Node, facts: &Facts, is_inline: bool) -> Self {
        let is_flat_grid = facts.has(Fact::FLAT_ROWS) && facts.has(Fact::GRID) && !facts.has(Fact::GRID_COLUMNS);
        let flat_grid =
            facts.inherit(Fact::empty(), if is_flat_grid { Fact::FLAT_ROWS | Fact::CLIPS_Y } else { Fact::empty() });
        let has_special_children = is_flat_grid || holds_only_fallback(element);
        let mut own = Self { is_code: false, has_special_children, flat_grid, ..*self };
        // Links and controls take no colour from their parent, and controls no size either.
        match element.tag() {
            Tag::A if own.paint.color != Color::Unknown && element.has_attr(Attr::Href) => {
                own.paint.color = Color::Unknown
            }
            Tag::Mark | Tag::Dialog => own.paint = TextPaint { facts: own.paint.facts, ..TextPaint::default() },
            Tag::Button | Tag::Input | Tag::Select | Tag::Textarea => own.paint = own.paint.visibility_only(),
            Tag::Pre | Tag::Xmp | Tag::Listing | Tag::Plaintext => own.in_code = true,
            Tag::Code | Tag::Samp | Tag::Tt => own.paint.facts.insert(Fact::MONOSPACE),
            _ => {}
        }
        own.paint.apply(facts, self.paint.color, is_inline);
        if own.paint.facts.intersects(Fact::KEEPS_SPACES)
            && !own.in_code
            && own.looks_like_code(element, facts, is_inline)
        {
            (own.is_code, own.in_code) = (true, true);
        }
        own.text_hidden = own.paint.hidden();
        own
    }

    fn looks_like_code(&self, element: Node, facts: &Facts, is_inline: bool) -> bool {
        let is_styled_here = facts.has(Fact::KEEPS_SPACES) || facts.has(Fact::MONOSPACE) || element.tag() == Tag::Code;
        let breaks_line = |node: Node| node.tag() == Tag::Br || node.text().is_some_and(|text| text.contains('\n'));
        is_styled_here
            && !matches!(element.tag(), Tag::Html | Tag::Body | Tag::Main | Tag::Article | Tag::Textarea | Tag::Input)
            && (self.paint.facts.intersects(Fact::MONOSPACE)
                || class_mentions(element, &["code", "highlight", "syntax", "terminal", "language-"]))
            && (!is_inline || element.descendants().take(16).any(breaks_line))
    }

    /// A frame's document inherits nothing, but is unseen if its frame is.
    pub fn into_frame(self) -> Self {
        let paint = self.paint.visibility_only();
        Self { paint, text_hidden: paint.hidden(), ..Self::default() }
    }

    #[inline]
    pub fn text_hidden(&self) -> Option<Hidden> {
        self.text_hidden
    }

    #[inline]
    pub fn keeps_newlines(&self) -> bool {
        self.paint.facts.intersects(Fact::KEEPS_NEWLINES) && !self.in_code
    }

    /// Takes back whatever this element did to hide its text.
    pub fn show_text_as(&mut self, parent: &Self) {
        if self.text_hidden.is_some() {
            self.paint = TextPaint { facts: parent.paint.facts, ..TextPaint::default() };
            self.text_hidden = self.paint.hidden();
        }
    }

    /// Once a child has been laid over the background, it may be a picture behind its siblings.
    pub fn with_background_covered(mut self) -> Self {
        self.paint.background = Color::Unknown;
        self.text_hidden = self.paint.hidden();
        self
    }
}

impl TextPaint {
    fn visibility_only(self) -> Self {
        Self { facts: self.facts & Fact::INVISIBLE, ..Self::default() }
    }

    #[inline]
    fn apply(&mut self, facts: &Facts, parent_color: Color, is_inline: bool) {
        // A rule that we lack may well set the size and the colours, and losing text is worse than keeping it.
        if facts.has(Fact::SHEET_MISSING) {
            self.facts &= Fact::INVISIBLE
                | Fact::FAR_INDENT
                | Fact::BACKGROUND_CLIP_TEXT
                | Fact::KEEPS_SPACES
                | Fact::KEEPS_NEWLINES
                | Fact::MONOSPACE;
            (self.color, self.background) = (Color::Unknown, Color::Unknown);
        }
        let text = Fact::INVISIBLE | Fact::FONT_ZERO | Fact::FILL_TRANSPARENT | Fact::TEXT_SHADOW;
        self.facts = facts.inherit(self.facts, text | Fact::KEEPS_SPACES | Fact::KEEPS_NEWLINES | Fact::MONOSPACE);
        if !is_inline || facts.has(Fact::SHEET_MISSING) {
            self.facts = facts.inherit(self.facts, Fact::FAR_INDENT);
        }
        if facts.has(Fact::BACKGROUND_CLIP_TEXT) || facts.has(Fact::TEXT_STROKE) {
            self.facts.insert(Fact::BACKGROUND_CLIP_TEXT);
        }
        if let Some(color) = facts.color {
            self.color = if color == Color::Inherited { parent_color } else { color };
        }
        match facts.background {
            Some(color) if !color.is_transparent() && !facts.has(Fact::BACKGROUND_IMAGE) => self.background = color,
            // It may have been placed over something else, or have something placed behind its text.
            _ if facts.has(Fact::BACKGROUND_IMAGE | Fact::POSITIONED | Fact::GRID) => self.background = Color::Unknown,
            _ => {}
        }
    }

    #[inline]
    fn hidden(&self) -> Option<Hidden> {
        if self.color == Color::Unknown && !self.facts.intersects(Fact::HIDES_TEXT) {
            None
        } else if self.facts.intersects(Fact::INVISIBLE) {
            Some(Hidden::Visibility)
        } else if self.facts.intersects(Fact::FONT_ZERO) {
            Some(Hidden::FontSize)
        } else if self.facts.intersects(Fact::FAR_INDENT) {
            Some(Hidden::TextIndent)
        } else if self.facts.intersects(Fact::TEXT_SHADOW | Fact::BACKGROUND_CLIP_TEXT) {
            // These draw the letters, whatever their colour.
            None
        } else if self.facts.intersects(Fact::FILL_TRANSPARENT) || self.color.is_transparent() {
            Some(Hidden::Transparent)
        } else {
            self.color.vanishes_on(self.background).then_some(Hidden::BackgroundColor)
        }
    }
}
