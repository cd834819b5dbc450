//! What an element's styles say, reduced to the few yes-or-no facts that bear on what a reader sees.

use super::css::Color;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    DisplayNone,
    /// The `display` in force is that of a well-known class, not of a rule that we read.
    Guessed,
    Inline,
    InlineBlock,
    Block,
    /// A flex or grid container, whose children are blocks.
    LaysOutItems,
    Grid,
    ContentHidden,
    Invisible,
    OpacityZero,

    Positioned,
    OutOfFlow,
    Fixed,
    Floated,
    FarLeft,
    FarRight,
    FarTop,
    /// Moved by its container's whole width, as a drawer is.
    AsideLeft,
    AsideRight,
    FarMarginLeft,
    FarMarginTop,
    FarTransform,
    AsideTransform,

    /// At most a pixel wide.
    Narrow,
    MaxNarrow,
    MinWidth,
    /// At most a pixel high.
    Flat,
    MaxFlat,
    MinHeight,
    /// A flex item that takes its share of the room, whatever size it is given.
    Grows,
    ScaledAway,
    ClipsX,
    ClipsY,
    ClipRectEmpty,
    ClipPathEmpty,
    PaddingTop,
    PaddingBottom,
    PaddingLeft,
    PaddingRight,
    MarginLeft,
    MarginRight,

    Transform,
    Transition,
    Animation,

    FontZero,
    FarIndent,
    FillTransparent,
    TextShadow,
    TextStroke,
    BackgroundImage,
    BackgroundClipText,

    KeepsSpaces,
    KeepsNewlines,
    Monospace,
    Struck,
    Pointer,

    /// It has classes, and the page has a stylesheet that we could not read.
    PartlyKnown,
}

const _: () = assert!((Fact::PartlyKnown as u32) < u64::BITS, "each fact is a bit");

impl Fact {
    #[inline]
    const fn bit(self) -> u64 {
        1 << self as u8
    }
}

/// A set of facts, for asking about several at once.
#[derive(Debug, Clone, Copy, Default)]
pub struct FactSet(u64);

impl FactSet {
    pub const fn of(facts: &[Fact]) -> Self {
        let (mut bits, mut index) = (0, 0);
        while index < facts.len() {
            bits |= facts[index].bit();
            index += 1;
        }
        Self(bits)
    }

    #[inline]
    pub fn has(self, fact: Fact) -> bool {
        self.0 & fact.bit() != 0
    }

    #[inline]
    pub fn has_any(self, facts: Self) -> bool {
        self.0 & facts.0 != 0
    }

    #[inline]
    pub fn keep_only(&mut self, facts: Self) {
        self.0 &= facts.0;
    }

    #[inline]
    pub fn insert(&mut self, fact: Fact) {
        self.0 |= fact.bit();
    }

    /// Takes on what `facts` says, yes or no, about those `among`.
    #[inline]
    pub fn update(&mut self, facts: &Facts, among: Self) {
        self.0 = self.0 & !(facts.no & among.0) | facts.yes & among.0;
    }
}

/// What one block of declarations says, or all those that apply to an element.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Facts {
    yes: u64,
    no: u64,
    /// Also holds the facts that were handed back to the parent or the tag, as by `inherit`.
    declared: u64,
    pub color: Option<Color>,
    pub background: Option<Color>,
}

impl Facts {
    #[inline]
    pub fn has(&self, fact: Fact) -> bool {
        self.yes & fact.bit() != 0
    }

    #[inline]
    pub fn has_any(&self, facts: FactSet) -> bool {
        self.yes & facts.0 != 0
    }

    /// `None` where nothing says either way.
    #[inline]
    pub fn get(&self, fact: Fact) -> Option<bool> {
        ((self.yes | self.no) & fact.bit() != 0).then(|| self.has(fact))
    }

    #[inline]
    pub fn set(&mut self, fact: Fact, value: impl Into<Option<bool>>) {
        let (bit, value) = (fact.bit(), value.into());
        self.declared |= bit;
        self.yes = self.yes & !bit | if value == Some(true) { bit } else { 0 };
        self.no = self.no & !bit | if value == Some(false) { bit } else { 0 };
    }

    /// Lets `stronger` win wherever it has something to say.
    #[inline]
    pub fn overlay(&mut self, stronger: &Self) {
        self.yes = self.yes & !stronger.declared | stronger.yes;
        self.no = self.no & !stronger.declared | stronger.no;
        self.declared |= stronger.declared;
        self.color = stronger.color.or(self.color);
        self.background = stronger.background.or(self.background);
    }
}
