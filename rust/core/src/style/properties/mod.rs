//! From a CSS property and its value, declared or computed, to [`Facts`].

mod lengths;
mod motion;
mod shapes;

pub use lengths::{FAR_AFTER, FAR_BEFORE};
use lengths::{is_far, is_far_before, is_inset, is_tiny, is_whole_width, pixels, takes_room};
pub use motion::keyframes_hash;

use super::css::{self, Color, Length, lowercase};
use super::facts::{Fact, Facts};

/// Reads a trimmed value in lower case.
pub type PropertyReader = fn(&mut Facts, &str);

/// Stands for a value whose variables could not be resolved. No reader hides anything for a value that it does not know.
pub const UNKNOWN_VALUE: &str = "var()";

const FAINTEST_OPACITY: f32 = 0.05;
const SMALLEST_FONT: f32 = 2.0;
/// How the names of the system's colours begin. <https://drafts.csswg.org/css-color/#css-system-colors>
const SYSTEM_COLORS: [&str; 13] = [
    "accent",
    "active",
    "button",
    "canvas",
    "field",
    "graytext",
    "highlight",
    "link",
    "mark",
    "menu",
    "selected",
    "visited",
    "window",
];

impl Facts {
    /// Takes in one declaration without `var()` or `!important`. Properties that do not matter are ignored.
    pub fn declare(&mut self, property: &str, value: &str) {
        if let Some(read) = reader(property) {
            read(self, &lowercase(value.trim_ascii()));
        }
    }
}

/// The reader of a property, by its name in lower case.
pub fn reader(property: &str) -> Option<PropertyReader> {
    Some(match property {
        "all" => all,
        "display" => display,
        "visibility" => |facts, value| match value {
            "hidden" | "collapse" => facts.set(Fact::INVISIBLE, true),
            "visible" | "initial" => facts.set(Fact::INVISIBLE, false),
            _ if inherits(value) || value.ends_with(')') => facts.set(Fact::INVISIBLE, None),
            _ => {}
        },
        "content-visibility" => |facts, value| facts.set(Fact::CONTENT_HIDDEN, value == "hidden"),
        "opacity" => |facts, value| facts.set(Fact::OPACITY_ZERO, is_faint(value)),
        "filter" | "-webkit-filter" => |facts, value| {
            let mut filters = css::words(value).filter_map(css::function);
            facts.set(
                Fact::FILTER_OPACITY_ZERO,
                filters.any(|(name, amount)| name == "opacity" && is_faint(amount.trim_ascii())),
            );
        },

        "position" => |facts, value| {
            facts.set(Fact::POSITIONED, matches!(value, "relative" | "absolute" | "fixed" | "sticky"));
            facts.set(Fact::OUT_OF_FLOW, matches!(value, "absolute" | "fixed"));
            facts.set(Fact::FIXED, value == "fixed");
        },
        "float" => {
            |facts, value| facts.set(Fact::FLOATED, matches!(value, "left" | "right" | "inline-start" | "inline-end"))
        }
        "left" | "inset-inline-start" => left,
        "right" | "inset-inline-end" => right,
        "top" | "inset-block-start" => top,
        "bottom" | "inset-block-end" => bottom,
        "inset" => |facts, value| each_side(facts, value, &[top, right, bottom, left]),
        "inset-inline" => |facts, value| each_side(facts, value, &[left, right]),
        "inset-block" => |facts, value| each_side(facts, value, &[top, bottom]),
        "margin-left" | "margin-inline-start" => margin_left,
        "margin-right" | "margin-inline-end" => margin_right,
        "margin-top" | "margin-block-start" => margin_top,
        "margin" => |facts, value| each_side(facts, value, &[margin_top, margin_right, |_, _| {}, margin_left]),
        "margin-inline" => |facts, value| each_side(facts, value, &[margin_left, margin_right]),
        "margin-block" => |facts, value| each_side(facts, value, &[margin_top]),
        "padding-top" | "padding-block-start" => PADDING[0],
        "padding-right" | "padding-inline-end" => PADDING[1],
        "padding-bottom" | "padding-block-end" => PADDING[2],
        "padding-left" | "padding-inline-start" => PADDING[3],
        "padding" => |facts, value| each_side(facts, value, &PADDING),
        "padding-inline" => |facts, value| each_side(facts, value, &[PADDING[3], PADDING[1]]),
        "padding-block" => |facts, value| each_side(facts, value, &[PADDING[0], PADDING[2]]),

        "width" | "inline-size" => |facts, value| facts.set(Fact::TINY_WIDTH, is_tiny(value)),
        "height" | "block-size" => {
            |facts, value| facts.set(Fact::TINY_HEIGHT, (value != "auto").then(|| is_tiny(value)))
        }
        "max-width" | "max-inline-size" => |facts, value| facts.set(Fact::TINY_MAX_WIDTH, is_tiny(value)),
        "max-height" | "max-block-size" => |facts, value| facts.set(Fact::TINY_MAX_HEIGHT, is_tiny(value)),
        "min-width" | "min-inline-size" => |facts, value| facts.set(Fact::MIN_WIDTH, takes_room(value)),
        "min-height" | "min-block-size" => {
            |facts, value| facts.set(Fact::MIN_HEIGHT, (value != "auto").then(|| takes_room(value)))
        }
        "grid-template-rows" => |facts, value| {
            let mut flat = css::words(value).map(is_flat_track);
            facts.set(Fact::FLAT_FIRST_ROW, flat.next() == Some(true));
            facts.set(Fact::FLAT_SECOND_ROW, flat.next() == Some(true));
        },
        "grid-template-columns" | "grid-template-areas" | "grid-auto-flow" => |facts, value| {
            if !matches!(value, "none" | "row" | "1fr" | "100%" | "auto") {
                facts.set(Fact::GRID_COLUMNS, true);
            }
        },
        "grid-template" | "grid" => |facts, _| facts.set(Fact::FLAT_ROWS, false),
        "grid-area" | "grid-row" | "grid-row-start" | "grid-row-end" | "order" => {
            |facts, _| facts.set(Fact::GRID_PLACED, true)
        }
        "flex" | "flex-grow" => |facts, value| {
            let share = css::words(value).next().and_then(css::fraction);
            facts.set(Fact::GROWS, value == "auto" || share.is_some_and(|share| share > 0.0));
        },
        "overflow" => |facts, value| each_side(facts, value, &[overflow_x, overflow_y]),
        "overflow-x" | "overflow-inline" => overflow_x,
        "overflow-y" | "overflow-block" => overflow_y,
        "contain" => |facts, value| {
            facts.set(Fact::CONTAINS_PAINT, matches!(value, "strict" | "content") || value.contains("paint"))
        },
        "clip" => |facts, value| facts.set(Fact::CLIP_RECT_EMPTY, shapes::is_empty_rect(value)),
        "clip-path" | "-webkit-clip-path" => |facts, value| facts.set(Fact::CLIP_PATH_EMPTY, shapes::is_empty(value)),

        "transform" | "-webkit-transform" => motion::transform,
        "scale" => motion::scale,
        "translate" => motion::translate,
        "transition" | "-webkit-transition" | "transition-duration" => motion::transition,
        "animation" | "-webkit-animation" => motion::animation,
        "animation-name" => motion::animation_name,
        "animation-fill-mode" => motion::animation_fill_mode,
        "animation-iteration-count" => motion::animation_iteration_count,

        "font-size" => font_size,
        "font" => font,
        "font-weight" => |facts, value| facts.set(Fact::BOLD, is_bold(value)),
        "font-style" => |facts, value| facts.set(Fact::ITALIC, (!inherits(value)).then(|| value != "normal")),
        "list-style" | "list-style-type" => |facts, value| {
            facts.set(Fact::LIST_LETTERS, value.contains("er-alpha") || value.contains("er-latin"));
            facts.set(Fact::LIST_ROMAN, value.contains("er-roman"));
            facts.set(Fact::LIST_CAPITALS, value.contains("upper-"));
        },
        "font-family" => |facts, value| facts.set(Fact::MONOSPACE, (!inherits(value)).then(|| is_monospace(value))),
        "text-indent" => {
            |facts, value| facts.set(Fact::FAR_INDENT, (!inherits(value)).then(|| is_far(Length::parse(value))))
        }
        "color" => |facts, value| facts.color = Some(Color::parse(value).unwrap_or(Color::Unknown)),
        "-webkit-text-fill-color" => |facts, value| {
            facts.set(
                Fact::FILL_TRANSPARENT,
                (!inherits(value)).then(|| Color::parse(value).is_some_and(Color::is_transparent)),
            );
        },
        "text-shadow" => |facts, value| facts.set(Fact::TEXT_SHADOW, (!inherits(value)).then(|| is_set(value))),
        "-webkit-text-stroke" | "-webkit-text-stroke-width" => |facts, value| {
            facts.set(Fact::TEXT_STROKE, css::words(value).any(|word| pixels(word).is_some_and(|width| width > 0.0)))
        },
        "background" => background,
        "background-color" => |facts, value| facts.background = Some(Color::parse(value).unwrap_or(Color::Unknown)),
        "background-image" => |facts, value| facts.set(Fact::BACKGROUND_IMAGE, is_set(value)),
        "background-clip" | "-webkit-background-clip" => {
            |facts, value| facts.set(Fact::BACKGROUND_CLIP_TEXT, value.contains("text"))
        }

        "white-space" | "white-space-collapse" => |facts, value| {
            let spaces = matches!(value, "pre" | "pre-wrap" | "break-spaces" | "preserve");
            let newlines = spaces || matches!(value, "pre-line" | "preserve-breaks");
            if !value.starts_with('-') {
                facts.set(Fact::KEEPS_SPACES, (!inherits(value)).then_some(spaces));
                facts.set(Fact::KEEPS_NEWLINES, (!inherits(value)).then_some(newlines));
            }
        },
        "text-decoration" | "text-decoration-line" => {
            |facts, value| facts.set(Fact::STRUCK, value.contains("line-through"))
        }
        "cursor" => |facts, value| facts.set(Fact::POINTER, value == "pointer"),
        _ => return None,
    })
}

/// Whether `var()` is worth resolving in this property. Elsewhere it reads as some ordinary value.
pub fn resolves_variables(property: &str) -> bool {
    ![
        "margin",
        "padding",
        "font-f",
        "font-w",
        "font-st",
        "transition",
        "cursor",
        "list",
        "text-d",
        "white",
        "grid-template-c",
    ]
    .iter()
    .any(|start| property.starts_with(start))
        && property != "font"
}

/// <https://drafts.csswg.org/css-cascade-5/#all-shorthand>
fn all(facts: &mut Facts, value: &str) {
    if value == "initial" || inherits(value) {
        facts.set(Fact::all(), None);
        if value == "initial" {
            facts.set(Fact::HIDES_TEXT, false);
        }
        display(facts, value);
        (facts.color, facts.background) = (Some(Color::Unknown), Some(Color::TRANSPARENT));
    }
}

/// <https://drafts.csswg.org/css-display/#the-display-properties>
fn display(facts: &mut Facts, value: &str) {
    let yes = match value {
        "none" => Fact::DISPLAY_NONE,
        "block" | "flow-root" | "list-item" | "table" | "table-row" | "table-cell" | "table-caption" | "block flow" => {
            Fact::BLOCK
        }
        "flex" | "-webkit-flex" | "block flex" => Fact::BLOCK | Fact::LAYS_OUT_ITEMS,
        "grid" | "block grid" => Fact::BLOCK | Fact::LAYS_OUT_ITEMS | Fact::GRID,
        // Seen today only as the way to clamp lines, where its children stay inline.
        "-webkit-box" => Fact::BLOCK,
        "inline" | "initial" | "unset" | "inline flow" => Fact::INLINE,
        "inline-block" | "inline-table" | "-webkit-inline-box" | "inline flow-root" => Fact::INLINE_BLOCK,
        "inline-flex" | "-webkit-inline-flex" | "inline flex" => Fact::INLINE_BLOCK | Fact::LAYS_OUT_ITEMS,
        "inline-grid" | "inline grid" => Fact::INLINE_BLOCK | Fact::LAYS_OUT_ITEMS | Fact::GRID,
        "contents" => Fact::NO_BOX,
        "inherit" | "revert" | "revert-layer" => Fact::empty(),
        _ if value.ends_with(')') => return display(facts, "revert"),
        _ if ["table-", "ruby", "math", "flow", "block ", "inline ", "flex ", "grid ", "list-item "]
            .iter()
            .any(|start| value.starts_with(start)) =>
        {
            Fact::empty()
        }
        _ => return,
    };
    facts.set(Fact::DISPLAY, false);
    facts.set(yes, true);
    if value.starts_with("revert") {
        facts.set(Fact::DISPLAY_NONE, None);
    }
}

/// Reads a shorthand of one to four values, or of one or two.
#[inline(always)]
fn each_side(facts: &mut Facts, value: &str, readers: &[PropertyReader]) {
    readers.iter().zip(css::sides(value)).for_each(|(read, side)| read(facts, side));
}

const PADDING: [PropertyReader; 4] = [
    |facts, value| facts.set(Fact::PADDING_TOP, takes_room(value)),
    |facts, value| facts.set(Fact::PADDING_RIGHT, takes_room(value)),
    |facts, value| facts.set(Fact::PADDING_BOTTOM, takes_room(value)),
    |facts, value| facts.set(Fact::PADDING_LEFT, takes_room(value)),
];

fn left(facts: &mut Facts, value: &str) {
    sideways(facts, value, [Fact::FAR_LEFT, Fact::ASIDE_LEFT, Fact::INSET_LEFT]);
}

fn right(facts: &mut Facts, value: &str) {
    sideways(facts, value, [Fact::FAR_RIGHT, Fact::ASIDE_RIGHT, Fact::INSET_RIGHT]);
}

fn sideways(facts: &mut Facts, value: &str, [far, aside, inset]: [Fact; 3]) {
    let length = Length::parse(value);
    facts.set(far, is_far(length));
    facts.set(aside, is_whole_width(length));
    facts.set(inset, is_inset(value, length));
}

/// A page is as long as it likes, so only upwards is off the screen.
fn top(facts: &mut Facts, value: &str) {
    let length = Length::parse(value);
    facts.set(Fact::FAR_TOP, is_far_before(length));
    facts.set(Fact::INSET_TOP, is_inset(value, length));
}

fn bottom(facts: &mut Facts, value: &str) {
    facts.set(Fact::INSET_BOTTOM, is_inset(value, Length::parse(value)));
}

fn margin_top(facts: &mut Facts, value: &str) {
    facts.set(Fact::FAR_MARGIN_TOP, value.contains('-') && is_far_before(Length::parse(value)));
}

fn margin_right(facts: &mut Facts, value: &str) {
    facts.set(Fact::MARGIN_RIGHT, takes_room(value));
}

fn margin_left(facts: &mut Facts, value: &str) {
    facts.set(Fact::FAR_MARGIN_LEFT, value.contains('-') && is_far_before(Length::parse(value)));
    facts.set(Fact::MARGIN_LEFT, takes_room(value));
}

fn overflow_x(facts: &mut Facts, value: &str) {
    facts.set(Fact::CLIPS_X, scrolls(value) || value == "clip");
    facts.set(Fact::SCROLLS_X, scrolls(value));
}

fn overflow_y(facts: &mut Facts, value: &str) {
    facts.set(Fact::CLIPS_Y, scrolls(value) || value == "clip");
    facts.set(Fact::SCROLLS_Y, scrolls(value));
}

fn is_flat_track(size: &str) -> bool {
    match css::function(size) {
        Some(("minmax", sizes)) => css::arguments(sizes).all(|size| size == "0fr" || is_tiny(size)),
        _ => size == "0fr" || is_tiny(size),
    }
}

fn is_faint(opacity: &str) -> bool {
    css::fraction(opacity).is_some_and(|alpha| alpha < FAINTEST_OPACITY)
}

/// A medium weight is neither bold nor a way to turn bold off.
fn is_bold(weight: &str) -> Option<bool> {
    match weight {
        "bold" | "bolder" => Some(true),
        "normal" | "lighter" | "initial" => Some(false),
        _ => weight.parse::<u16>().ok().filter(|weight| !(401..600).contains(weight)).map(|weight| weight >= 600),
    }
}

fn font_size(facts: &mut Facts, value: &str) {
    let is_relative = (value.ends_with("em") && !value.ends_with("rem")) || value.ends_with('%');
    let is_zero = match Length::parse(value) {
        _ if value.ends_with(')') && value.contains('%') => Some(false),
        Some(Length::Percent(percent)) => Some(percent * 0.16 < SMALLEST_FONT),
        // `rem` is left alone: some pages scale everything from a huge root size.
        Some(Length::Pixels(size)) => Some(size == 0.0 || (size < SMALLEST_FONT && !value.contains("rem"))),
        None => (!inherits(value) && !matches!(value, "smaller" | "larger")).then_some(false),
    };
    // A multiple of the parent's size is zero if that is.
    facts.set(Fact::FONT_ZERO, is_zero.filter(|&is_zero| is_zero || !is_relative));
}

fn font(facts: &mut Facts, value: &str) {
    let sizes = css::words(value).map(|word| word.split('/').next().unwrap_or(word));
    // A bare number other than zero is a weight.
    let mut sizes =
        sizes.filter(|size| Length::parse(size).is_some() && (*size == "0" || size.parse::<f32>().is_err()));
    font_size(facts, sizes.next().unwrap_or(value));
    facts.set(Fact::MONOSPACE, (!inherits(value)).then(|| is_monospace(value)));
}

fn background(facts: &mut Facts, value: &str) {
    let (mut color, mut image) = (Color::TRANSPARENT, false);
    for word in css::words(value).map(|word| word.trim_end_matches(',')) {
        match Color::parse(word) {
            Some(found) => color = found,
            None if word.contains('(') => image = true,
            None if SYSTEM_COLORS.iter().any(|start| word.starts_with(start)) => color = Color::Unknown,
            None => {}
        }
    }
    facts.background = Some(color);
    facts.set(Fact::BACKGROUND_IMAGE, image);
    if value.ends_with(" text") || value.contains(" text ") {
        facts.set(Fact::BACKGROUND_CLIP_TEXT, true);
    }
}

fn inherits(value: &str) -> bool {
    matches!(value, "inherit" | "unset" | "revert" | "revert-layer")
}

fn is_set(value: &str) -> bool {
    !matches!(value, "" | "none" | "initial") && !inherits(value)
}

fn scrolls(overflow: &str) -> bool {
    matches!(overflow, "hidden" | "auto" | "scroll")
}

fn is_monospace(families: &str) -> bool {
    ["mono", "courier", "consolas", "menlo", "monaco"].iter().any(|name| families.contains(name))
}
