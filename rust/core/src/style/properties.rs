//! From a CSS property and its value, declared or computed, to [`Facts`].

use super::css::{self, Color, Length, lowercase};
use super::facts::{Fact, Facts};

/// Reads a trimmed value in lower case.
pub type PropertyReader = fn(&mut Facts, &str);

/// No layout moves an element this far for it to stay on the screen.
pub const FAR_BEFORE: f32 = -999.0;
pub const FAR_AFTER: f32 = 4000.0;
const FAINTEST_OPACITY: f32 = 0.05;
const SMALLEST_FONT: f32 = 2.0;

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
        "display" => display,
        "visibility" => |facts, value| match value {
            "hidden" | "collapse" => facts.set(Fact::INVISIBLE, true),
            "visible" | "initial" => facts.set(Fact::INVISIBLE, false),
            _ if inherits(value) => facts.set(Fact::INVISIBLE, None),
            _ => {}
        },
        "content-visibility" => |facts, value| facts.set(Fact::CONTENT_HIDDEN, value == "hidden"),
        "opacity" => |facts, value| {
            facts.set(Fact::OPACITY_ZERO, css::fraction(value).is_some_and(|alpha| alpha < FAINTEST_OPACITY))
        },

        "position" => |facts, value| {
            facts.set(Fact::POSITIONED, matches!(value, "relative" | "absolute" | "fixed" | "sticky"));
            facts.set(Fact::OUT_OF_FLOW, matches!(value, "absolute" | "fixed"));
            facts.set(Fact::FIXED, value == "fixed");
        },
        "float" => {
            |facts, value| facts.set(Fact::FLOATED, matches!(value, "left" | "right" | "inline-start" | "inline-end"))
        }
        "left" | "inset-inline-start" => |facts, value| sideways(facts, value, Fact::FAR_LEFT, Fact::ASIDE_LEFT),
        "right" | "inset-inline-end" => |facts, value| sideways(facts, value, Fact::FAR_RIGHT, Fact::ASIDE_RIGHT),
        // A page is as long as it likes, so only upwards is off the screen.
        "top" => |facts, value| facts.set(Fact::FAR_TOP, is_far_before(value)),
        "inset" => |facts, value| {
            let [top, right, _, left] = css::sides(value);
            facts.set(Fact::FAR_TOP, is_far_before(top));
            sideways(facts, right, Fact::FAR_RIGHT, Fact::ASIDE_RIGHT);
            sideways(facts, left, Fact::FAR_LEFT, Fact::ASIDE_LEFT);
        },
        "margin" => |facts, value| {
            let [top, right, _, left] = css::sides(value);
            facts.set(Fact::FAR_MARGIN_TOP, is_far_before(top));
            facts.set(Fact::MARGIN_RIGHT, takes_room(right));
            margin_left(facts, left);
        },
        "margin-left" | "margin-inline-start" => margin_left,
        "margin-right" | "margin-inline-end" => |facts, value| facts.set(Fact::MARGIN_RIGHT, takes_room(value)),
        "margin-top" => |facts, value| facts.set(Fact::FAR_MARGIN_TOP, is_far_before(value)),
        "padding" => |facts, value| {
            for (fact, side) in [Fact::PADDING_TOP, Fact::PADDING_RIGHT, Fact::PADDING_BOTTOM, Fact::PADDING_LEFT]
                .into_iter()
                .zip(css::sides(value))
            {
                facts.set(fact, takes_room(side));
            }
        },
        "padding-top" => |facts, value| facts.set(Fact::PADDING_TOP, takes_room(value)),
        "padding-right" => |facts, value| facts.set(Fact::PADDING_RIGHT, takes_room(value)),
        "padding-bottom" => |facts, value| facts.set(Fact::PADDING_BOTTOM, takes_room(value)),
        "padding-left" => |facts, value| facts.set(Fact::PADDING_LEFT, takes_room(value)),

        "width" | "inline-size" => |facts, value| facts.set(Fact::TINY_WIDTH, is_tiny(value)),
        "height" | "block-size" => |facts, value| facts.set(Fact::TINY_HEIGHT, is_tiny(value)),
        "max-width" => |facts, value| facts.set(Fact::TINY_MAX_WIDTH, is_tiny(value)),
        "max-height" => |facts, value| facts.set(Fact::TINY_MAX_HEIGHT, is_tiny(value)),
        "min-width" => |facts, value| facts.set(Fact::MIN_WIDTH, takes_room(value)),
        "min-height" => |facts, value| facts.set(Fact::MIN_HEIGHT, takes_room(value)),
        "flex" | "flex-grow" => |facts, value| {
            let share = css::words(value).next().and_then(css::fraction);
            facts.set(Fact::GROWS, value == "auto" || share.is_some_and(|share| share > 0.0));
        },
        "overflow" => |facts, value| {
            let [x, y, ..] = css::sides(value);
            facts.set(Fact::CLIPS_X, clips(x));
            facts.set(Fact::CLIPS_Y, clips(y));
        },
        "overflow-x" => |facts, value| facts.set(Fact::CLIPS_X, clips(value)),
        "overflow-y" => |facts, value| facts.set(Fact::CLIPS_Y, clips(value)),
        "clip" => |facts, value| facts.set(Fact::CLIP_RECT_EMPTY, is_empty_rect(value)),
        "clip-path" | "-webkit-clip-path" => |facts, value| facts.set(Fact::CLIP_PATH_EMPTY, is_empty_shape(value)),

        "transform" | "-webkit-transform" => transform,
        "scale" => |facts, value| {
            facts.set(Fact::SCALED_AWAY, css::words(value).take(2).any(|factor| css::fraction(factor) == Some(0.0)));
            facts.set(Fact::TRANSFORM, is_set(value));
        },
        "translate" => |facts, value| facts.set(Fact::TRANSFORM, is_set(value)),
        "transition" | "-webkit-transition" | "transition-duration" => {
            |facts, value| facts.set(Fact::TRANSITION, takes_time(value))
        }
        "animation" | "-webkit-animation" | "animation-name" => {
            |facts, value| facts.set(Fact::ANIMATION, is_set(value) && !value.starts_with("none"))
        }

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
        "text-indent" => |facts, value| facts.set(Fact::FAR_INDENT, (!inherits(value)).then(|| is_far(value))),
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
    matches!(
        property,
        "display" | "visibility" | "opacity" | "color" | "background" | "background-color" | "font-size" | "max-height"
    )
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
        "contents" | "inherit" | "revert" | "revert-layer" => Fact::empty(),
        _ if ["table-", "ruby", "math", "block ", "inline "].iter().any(|start| value.starts_with(start)) => {
            Fact::empty()
        }
        _ => return,
    };
    let flow = Fact::INLINE | Fact::INLINE_BLOCK | Fact::BLOCK | Fact::LAYS_OUT_ITEMS | Fact::GRID;
    facts.set(flow | Fact::DISPLAY_NONE | Fact::DISPLAY_GUESSED, false);
    facts.set(yes, true);
    if value.starts_with("revert") {
        facts.set(Fact::DISPLAY_NONE, None);
    }
}

fn sideways(facts: &mut Facts, value: &str, far: Fact, aside: Fact) {
    facts.set(far, is_far(value));
    facts.set(aside, is_whole_width(value));
}

fn margin_left(facts: &mut Facts, value: &str) {
    facts.set(Fact::FAR_MARGIN_LEFT, is_far_before(value));
    facts.set(Fact::MARGIN_LEFT, takes_room(value));
}

fn transform(facts: &mut Facts, value: &str) {
    let (mut scaled_away, mut far, mut aside) = (false, false, false);
    for (name, arguments) in css::words(value).filter_map(css::function) {
        let mut arguments = css::arguments(arguments);
        if name.starts_with("scale") && name != "scalez" {
            scaled_away |= arguments.take(2).any(|factor| css::fraction(factor) == Some(0.0));
        } else if name == "matrix" {
            let numbers: Vec<f32> = arguments.filter_map(css::fraction).collect();
            if let [a, b, c, d, x, y] = numbers[..] {
                scaled_away |= a * d == b * c;
                far |= x.abs() >= FAR_AFTER || y <= -FAR_AFTER;
            }
        } else if name.starts_with("translate") {
            aside |= arguments.clone().take(2).any(is_whole_width);
            far |= arguments.any(|offset| pixels(offset).is_some_and(|offset| offset.abs() >= FAR_AFTER));
        }
    }
    facts.set(Fact::TRANSFORM, is_set(value));
    facts.set(Fact::SCALED_AWAY, scaled_away);
    facts.set(Fact::FAR_TRANSFORM, far);
    facts.set(Fact::ASIDE_TRANSFORM, aside);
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
        Some(Length::Percent(percent)) => Some(percent * 0.16 < SMALLEST_FONT),
        // `rem` is left alone: some pages scale everything from a huge root size.
        Some(Length::Pixels(size)) => Some(size == 0.0 || (size < SMALLEST_FONT && !value.ends_with("rem"))),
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
            None => image |= word.contains('('),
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

fn clips(value: &str) -> bool {
    matches!(value, "hidden" | "clip" | "auto" | "scroll")
}

fn takes_time(value: &str) -> bool {
    let is_duration = |word: &str| word.trim_end_matches(['m', 's', ',']).parse::<f32>().is_ok_and(|time| time > 0.0);
    value.contains("var(") || css::words(value).any(is_duration)
}

fn is_monospace(families: &str) -> bool {
    ["mono", "courier", "consolas", "menlo", "monaco"].iter().any(|name| families.contains(name))
}

fn pixels(value: &str) -> Option<f32> {
    match Length::parse(value)? {
        Length::Pixels(pixels) => Some(pixels),
        Length::Percent(percent) => (percent == 0.0).then_some(0.0),
    }
}

fn is_tiny(value: &str) -> bool {
    pixels(value).is_some_and(|size| (0.0..=1.0).contains(&size))
}

/// Whether a margin, padding or least size makes some room, as far as we can tell.
fn takes_room(value: &str) -> bool {
    match Length::parse(value) {
        Some(Length::Pixels(size) | Length::Percent(size)) => size > 1.0,
        None => value.contains('('),
    }
}

fn is_far_before(value: &str) -> bool {
    value.starts_with('-')
        && matches!(Length::parse(value), Some(Length::Pixels(n) | Length::Percent(n)) if n <= FAR_BEFORE)
}

fn is_far(value: &str) -> bool {
    matches!(Length::parse(value), Some(Length::Pixels(n) | Length::Percent(n)) if n <= FAR_BEFORE || n >= FAR_AFTER)
}

fn is_whole_width(value: &str) -> bool {
    matches!(Length::parse(value), Some(Length::Percent(percent)) if percent.abs() >= 100.0)
}

fn is_empty_rect(value: &str) -> bool {
    let Some(("rect", edges)) = css::function(value) else { return false };
    let mut edges = css::arguments(edges).map(pixels);
    let [top, right, bottom, left] = std::array::from_fn(|_| edges.next().flatten());
    let is_empty = |start: Option<f32>, end: Option<f32>| end.is_some_and(|end| end - start.unwrap_or(0.0) <= 1.0);
    is_empty(top, bottom) || is_empty(left, right)
}

fn is_empty_shape(value: &str) -> bool {
    let percent = |side| if let Some(Length::Percent(percent)) = Length::parse(side) { percent } else { 0.0 };
    match css::function(value) {
        Some(("inset", sides)) => {
            let [top, right, bottom, left] = css::sides(sides).map(percent);
            top + bottom >= 100.0 || left + right >= 100.0
        }
        Some(("circle", radius)) => css::words(radius).next().and_then(pixels) == Some(0.0),
        Some(("polygon", points)) => css::arguments(points).all(|coordinate| pixels(coordinate) == Some(0.0)),
        _ => false,
    }
}
