//! What an element's styles say, reduced to the few yes-or-no facts that bear on what a reader sees.

use std::num::NonZeroU32;

use super::css::Color;

bitflags::bitflags! {
    /// One fact, or several.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct Fact: u128 {
        const DISPLAY_NONE = 1 << 0;
        /// The `display` in force is that of a well-known class, not of a rule that we read.
        const DISPLAY_GUESSED = 1 << 1;
        const INLINE = 1 << 2;
        const INLINE_BLOCK = 1 << 3;
        const BLOCK = 1 << 4;
        /// A flex or grid container, whose children are blocks.
        const LAYS_OUT_ITEMS = 1 << 5;
        const GRID = 1 << 6;
        /// `display: contents`.
        const NO_BOX = 1 << 7;
        const CONTENT_HIDDEN = 1 << 8;
        const INVISIBLE = 1 << 9;
        const OPACITY_ZERO = 1 << 10;
        const FILTER_OPACITY_ZERO = 1 << 11;

        const FONT_ZERO = 1 << 12;
        const FAR_INDENT = 1 << 13;
        const FILL_TRANSPARENT = 1 << 14;
        const TEXT_SHADOW = 1 << 15;
        const TEXT_STROKE = 1 << 16;
        const BACKGROUND_IMAGE = 1 << 17;
        const BACKGROUND_CLIP_TEXT = 1 << 18;

        const KEEPS_SPACES = 1 << 19;
        const KEEPS_NEWLINES = 1 << 20;
        const MONOSPACE = 1 << 21;
        const STRUCK = 1 << 22;
        const POINTER = 1 << 23;
        const BOLD = 1 << 24;
        const ITALIC = 1 << 25;
        const LIST_LETTERS = 1 << 26;
        const LIST_ROMAN = 1 << 27;
        const LIST_CAPITALS = 1 << 28;

        /// It has classes, and the page has a stylesheet that we could not read.
        const SHEET_MISSING = 1 << 29;

        const POSITIONED = 1 << 30;
        const OUT_OF_FLOW = 1 << 31;
        const FIXED = 1 << 32;
        const FLOATED = 1 << 33;
        const FAR_LEFT = 1 << 34;
        const FAR_RIGHT = 1 << 35;
        const FAR_TOP = 1 << 36;
        /// Moved by its container's whole width, as a drawer is.
        const ASIDE_LEFT = 1 << 37;
        const ASIDE_RIGHT = 1 << 38;
        const FAR_MARGIN_LEFT = 1 << 39;
        const FAR_MARGIN_TOP = 1 << 40;
        const FAR_TRANSFORM = 1 << 41;
        const FAR_TRANSLATE = 1 << 42;
        /// Moved by its own whole width or height.
        const ASIDE_TRANSFORM_X = 1 << 43;
        const ASIDE_TRANSFORM_Y = 1 << 44;
        const ASIDE_TRANSLATE_X = 1 << 45;
        const ASIDE_TRANSLATE_Y = 1 << 46;
        /// Placed well away from that edge.
        const INSET_LEFT = 1 << 47;
        const INSET_RIGHT = 1 << 48;
        const INSET_TOP = 1 << 49;
        const INSET_BOTTOM = 1 << 50;

        /// At most a pixel wide.
        const TINY_WIDTH = 1 << 51;
        const TINY_MAX_WIDTH = 1 << 52;
        const MIN_WIDTH = 1 << 53;
        /// At most a pixel high.
        const TINY_HEIGHT = 1 << 54;
        const TINY_MAX_HEIGHT = 1 << 55;
        const MIN_HEIGHT = 1 << 56;
        /// By `transform`, and by `scale`.
        const SCALED_AWAY = 1 << 57;
        const SCALE_ZERO = 1 << 58;
        const CLIP_RECT_EMPTY = 1 << 59;
        const CLIP_PATH_EMPTY = 1 << 60;
        /// A flex item that takes its share of the room, whatever size it is given.
        const GROWS = 1 << 61;
        const CLIPS_X = 1 << 62;
        const CLIPS_Y = 1 << 63;
        /// It could be scrolled, so it clips in both directions.
        const SCROLLS_X = 1 << 64;
        const SCROLLS_Y = 1 << 65;
        const CONTAINS_PAINT = 1 << 66;
        const PADDING_TOP = 1 << 67;
        const PADDING_BOTTOM = 1 << 68;
        const PADDING_LEFT = 1 << 69;
        const PADDING_RIGHT = 1 << 70;
        const MARGIN_LEFT = 1 << 71;
        const MARGIN_RIGHT = 1 << 72;

        /// A grid's row of no height, as in a closed accordion.
        const FLAT_FIRST_ROW = 1 << 73;
        const FLAT_SECOND_ROW = 1 << 74;
        /// A grid or an item of one in which the order of the items does not settle their rows.
        const GRID_COLUMNS = 1 << 75;
        const GRID_PLACED = 1 << 76;

        const TRANSFORM = 1 << 77;
        const TRANSLATE = 1 << 78;
        const SCALE = 1 << 79;
        const TRANSITION = 1 << 80;
        const ANIMATION = 1 << 81;
        /// The animation's last frame stays in force.
        const ANIMATION_FILLS = 1 << 82;
        /// The animation never ends.
        const ANIMATION_REPEATS = 1 << 83;
    }
}

impl Fact {
    /// All that `display` decides.
    pub const DISPLAY: Self = Self::from_bits_retain(Self::CONTENT_HIDDEN.bits() - 1);
    /// All from `FAR_LEFT` to `ASIDE_TRANSLATE_Y`.
    pub const OFF_SCREEN: Self = Self::from_bits_retain(Self::INSET_LEFT.bits() - Self::FAR_LEFT.bits());
    pub const TINY: Self =
        Self::TINY_WIDTH.union(Self::TINY_MAX_WIDTH).union(Self::TINY_HEIGHT).union(Self::TINY_MAX_HEIGHT);
    pub const FADED: Self = Self::OPACITY_ZERO.union(Self::FILTER_OPACITY_ZERO);
    pub const SHRUNK: Self = Self::SCALED_AWAY.union(Self::SCALE_ZERO);
    pub const FLAT_ROWS: Self = Self::FLAT_FIRST_ROW.union(Self::FLAT_SECOND_ROW);
    /// Only an element with one of these can be hidden by its styles, with all that it holds.
    pub const HIDES_BOX: Self = Self::DISPLAY_NONE
        .union(Self::CONTENT_HIDDEN)
        .union(Self::FADED)
        .union(Self::SHRUNK)
        .union(Self::TINY)
        .union(Self::OFF_SCREEN)
        .union(Self::CLIP_RECT_EMPTY)
        .union(Self::CLIP_PATH_EMPTY);
    pub const HIDES_TEXT: Self =
        Self::INVISIBLE.union(Self::FONT_ZERO).union(Self::FAR_INDENT).union(Self::FILL_TRANSPARENT);
    pub const HIDES: Self = Self::HIDES_BOX.union(Self::HIDES_TEXT).union(Self::FLAT_ROWS);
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
    /// A hash of the name of the animation.
    pub keyframes: Option<NonZeroU32>,
}

impl Facts {
    pub const NONE: Self = Self::of(Fact::empty());

    /// These hold, and nothing else is said.
    pub const fn of(yes: Fact) -> Self {
        Self { yes, no: Fact::empty(), declared: yes, color: None, background: None, keyframes: None }
    }

    /// Whether any of these holds.
    #[inline]
    pub fn has(&self, facts: Fact) -> bool {
        self.yes.intersects(facts)
    }

    /// Whether any of these was declared, either way.
    #[inline]
    pub fn mentions(&self, facts: Fact) -> bool {
        self.declared.intersects(facts)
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
        self.keyframes = stronger.keyframes.or(self.keyframes);
    }

    /// Only what could make text visible, for declarations that may or may not apply.
    pub fn showing_only(&self) -> Self {
        let room = Fact::MIN_WIDTH | Fact::MIN_HEIGHT | Fact::PADDING_TOP | Fact::PADDING_BOTTOM | Fact::GROWS;
        let paint = Fact::TEXT_SHADOW | Fact::TEXT_STROKE | Fact::BACKGROUND_IMAGE | Fact::BACKGROUND_CLIP_TEXT;
        let clips = Fact::CLIPS_X | Fact::CLIPS_Y | Fact::SCROLLS_X | Fact::SCROLLS_Y;
        let mut kept = (self.yes & (room | paint)) | ((self.declared - self.yes) & (Fact::HIDES | clips));
        if kept.contains(Fact::DISPLAY_NONE) {
            kept |= Fact::DISPLAY;
        }
        let unknown = |color: Option<Color>| color.map(|_| Color::Unknown);
        Self {
            yes: self.yes & kept,
            no: self.no & kept,
            declared: self.declared & kept,
            color: unknown(self.color),
            background: unknown(self.background),
            keyframes: None,
        }
    }
}
