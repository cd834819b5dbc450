//! What later stages learn about an element's looks.

use std::num::NonZeroU8;

/// How an element looks, as far as that changes what the page says.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Style {
    /// Set on the element that starts the state, and holds for everything below it.
    pub visibility: Visibility,
    /// Why the element's own text cannot be seen. It is inherited, and a descendant may show its text again.
    pub text_hidden: Option<Hidden>,
    pub display: Display,
    /// Code whose white space is kept, though it need not be in a `pre`.
    pub preformatted: bool,
    /// Prose whose line breaks are kept. Inherited.
    pub keeps_newlines: bool,
    /// `text-decoration: line-through`, on this very element.
    pub struck: bool,
    /// `cursor: pointer`, on this very element.
    pub pointer: bool,
    /// `font-weight` and `font-style`, where this very element sets them.
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    /// `list-style-type` on this very element, as the value of `type` that means the same: `a`, `A`, `i` or `I`.
    pub list_type: Option<NonZeroU8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Visibility {
    #[default]
    Visible,
    /// A few words for screen readers, which say what nothing visible beside them says.
    ScreenReaderOnly,
    /// A panel that a visible control opens, or a closed `details`, whose first `summary` still shows.
    Collapsed,
    /// A collapsed navigation menu or dropdown.
    CollapsedMenu,
    Hidden(Hidden),
}

/// Why something cannot be seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hidden {
    /// `head`, `script`, `template` and the like.
    NeverRendered,
    Display,
    Attribute,
    ClosedDialog,
    Visibility,
    Opacity,
    FontSize,
    Clipped,
    OffScreen,
    TextIndent,
    Transparent,
    BackgroundColor,
    UtilityClass,
    Noscript,
}

impl Hidden {
    pub fn reason(self) -> &'static str {
        match self {
            Self::NeverRendered => "never rendered",
            Self::Display => "display: none",
            Self::Attribute => "hidden attribute",
            Self::ClosedDialog => "closed dialog",
            Self::Visibility => "visibility: hidden",
            Self::Opacity => "opacity 0",
            Self::FontSize => "font size 0",
            Self::Clipped => "clipped to nothing",
            Self::OffScreen => "off-screen",
            Self::TextIndent => "text indented off-screen",
            Self::Transparent => "transparent text",
            Self::BackgroundColor => "text in its background's colour",
            Self::UtilityClass => "hiding class",
            Self::Noscript => "noscript",
        }
    }

    /// Whether images and controls vanish too, and not only text.
    pub fn hides_box(self) -> bool {
        !matches!(self, Self::FontSize | Self::TextIndent | Self::Transparent | Self::BackgroundColor)
    }
}

/// Whether an element's words run on with its neighbours'.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Display {
    /// As the tag has it.
    #[default]
    Default,
    Inline,
    /// Also flex and grid items, and floats.
    Block,
}
