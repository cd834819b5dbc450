//! What an element's styles say, reduced to the few yes-or-no facts that bear on what a reader sees.

use super::css::Color;

bitflags::bitflags! {
    /// One fact, or several.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct Fact: u64 {
        const DISPLAY_NONE = 1 << 0;
        /// The `display` in force is that of a well-known class, not of a rule that we read.
        const DISPLAY_GUESSED = 1 << 1;
        const INLINE = 1 << 2;
        const INLINE_BLOCK = 1 << 3;
        const BLOCK = 1 << 4;
        /// A flex or grid container, whose children are blocks.
        const LAYS_OUT_ITEMS = 1 << 5;
        const GRID = 1 << 6;
        const CONTENT_HIDDEN = 1 << 7;
        const INVISIBLE = 1 << 8;
        const OPACITY_ZERO = 1 << 9;

        const POSITIONED = 1 << 10;
        const OUT_OF_FLOW = 1 << 11;
        const FIXED = 1 << 12;
        const FLOATED = 1 << 13;
        const FAR_LEFT = 1 << 14;
        const FAR_RIGHT = 1 << 15;
        const FAR_TOP = 1 << 16;
        /// Moved by its container's whole width, as a drawer is.
        const ASIDE_LEFT = 1 << 17;
        const ASIDE_RIGHT = 1 << 18;
        const FAR_MARGIN_LEFT = 1 << 19;
        const FAR_MARGIN_TOP = 1 << 20;
        const FAR_TRANSFORM = 1 << 21;
        const ASIDE_TRANSFORM = 1 << 22;
        /// All from `FAR_LEFT` to here.
        const OFF_SCREEN = (Self::ASIDE_TRANSFORM.bits() << 1) - Self::FAR_LEFT.bits();

        /// At most a pixel wide.
        const TINY_WIDTH = 1 << 23;
        const TINY_MAX_WIDTH = 1 << 24;
        const MIN_WIDTH = 1 << 25;
        /// At most a pixel high.
        const TINY_HEIGHT = 1 << 26;
        const TINY_MAX_HEIGHT = 1 << 27;
        const MIN_HEIGHT = 1 << 28;
        /// A flex item that takes its share of the room, whatever size it is given.
        const GROWS = 1 << 29;
        const SCALED_AWAY = 1 << 30;
        const CLIPS_X = 1 << 31;
        const CLIPS_Y = 1 << 32;
        const CLIP_RECT_EMPTY = 1 << 33;
        const CLIP_PATH_EMPTY = 1 << 34;
        const PADDING_TOP = 1 << 35;
        const PADDING_BOTTOM = 1 << 36;
        const PADDING_LEFT = 1 << 37;
        const PADDING_RIGHT = 1 << 38;
        const MARGIN_LEFT = 1 << 39;
        const MARGIN_RIGHT = 1 << 40;

        const TRANSFORM = 1 << 41;
        const TRANSITION = 1 << 42;
        const ANIMATION = 1 << 43;

        const FONT_ZERO = 1 << 44;
        const FAR_INDENT = 1 << 45;
        const FILL_TRANSPARENT = 1 << 46;
        const TEXT_SHADOW = 1 << 47;
        const TEXT_STROKE = 1 << 48;
        const BACKGROUND_IMAGE = 1 << 49;
        const BACKGROUND_CLIP_TEXT = 1 << 50;

        const KEEPS_SPACES = 1 << 51;
        const KEEPS_NEWLINES = 1 << 52;
        const MONOSPACE = 1 << 53;
        const STRUCK = 1 << 54;
        const POINTER = 1 << 55;

        /// It has classes, and the page has a stylesheet that we could not read.
        const SHEET_MISSING = 1 << 56;

        const BOLD = 1 << 57;
        const ITALIC = 1 << 58;
        const LIST_LETTERS = 1 << 59;
        const LIST_ROMAN = 1 << 60;
        const LIST_CAPITALS = 1 << 61;
    }
}

/// What one block of declarations says, or all those that apply to an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Facts {
    yes: Fact,
    no: Fact,
    /// Also holds the facts that were handed back to the parent or the tag, as by `inherit`.
    declared: Fact,
    pub color: Option<Color>,
    pub background: Option<Color>,
}

impl Facts {
    /// Whether any of these holds.
    #[inline]
    pub fn has(&self, facts: Fact) -> bool {
        self.yes.intersects(facts)
    }

    /// `None` where nothing says either way.
    #[inline]
    pub fn get(&self, fact: Fact) -> Option<bool> {
        (self.yes | self.no).intersects(fact).then(|| self.has(fact))
    }

    #[inline]
    pub fn set(&mut self, facts: Fact, value: impl Into<Option<bool>>) {
        let value = value.into();
        self.declared |= facts;
        self.yes.set(facts, value == Some(true));
        self.no.set(facts, value == Some(false));
    }

    /// What a parent passes on, changed by what is said here, yes or no, about the facts `among`.
    #[inline]
    pub fn inherit(&self, from_parent: Fact, among: Fact) -> Fact {
        (from_parent - (self.no & among)) | (self.yes & among)
    }

    /// Lets `stronger` win wherever it has something to say.
    #[inline]
    pub fn overlay(&mut self, stronger: &Self) {
        self.yes = (self.yes - stronger.declared) | stronger.yes;
        self.no = (self.no - stronger.declared) | stronger.no;
        self.declared |= stronger.declared;
        self.color = stronger.color.or(self.color);
        self.background = stronger.background.or(self.background);
    }
}
