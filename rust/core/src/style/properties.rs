//! From a CSS property and its value, declared or computed, to [`Facts`].

use super::css::{self, Color, Length, lowercase};
use super::facts::{Fact, Facts};

/// Reads a trimmed value in lower case.
pub type Reader = fn(&mut Facts, &str);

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
pub fn reader(property: &str) -> Option<Reader> {
    use Fact::*;
    Some(match property {
        "display" => display,
        "visibility" => |facts, value| match value {
            "hidden" | "collapse" => facts.set(Invisible, true),
            "visible" | "initial" => facts.set(Invisible, false),
            _ if inherits(value) => facts.set(Invisible, None),
            _ => {}
        },
        "content-visibility" => |facts, value| facts.set(ContentHidden, value == "hidden"),
        "opacity" => {
            |facts, value| facts.set(OpacityZero, css::fraction(value).is_some_and(|alpha| alpha < FAINTEST_OPACITY))
        }

        "position" => |facts, value| {
            facts.set(Positioned, matches!(value, "relative" | "absolute" | "fixed" | "sticky"));
            facts.set(OutOfFlow, matches!(value, "absolute" | "fixed"));
            facts.set(Fixed, value == "fixed");
        },
        "float" => |facts, value| facts.set(Floated, matches!(value, "left" | "right" | "inline-start" | "inline-end")),
        "left" | "inset-inline-start" => |facts, value| sideways(facts, value, FarLeft, AsideLeft),
        "right" | "inset-inline-end" => |facts, value| sideways(facts, value, FarRight, AsideRight),
        // A page is as long as it likes, so only upwards is off the screen.
        "top" => |facts, value| facts.set(FarTop, is_far_before(value)),
        "inset" => |facts, value| {
            let [top, right, _, left] = css::sides(value);
            facts.set(FarTop, is_far_before(top));
            sideways(facts, right, FarRight, AsideRight);
            sideways(facts, left, FarLeft, AsideLeft);
        },
        "margin" => |facts, value| {
            let [top, right, _, left] = css::sides(value);
            facts.set(FarMarginTop, is_far_before(top));
            facts.set(MarginRight, is_room(right));
            margin_left(facts, left);
        },
        "margin-left" | "margin-inline-start" => margin_left,
        "margin-right" | "margin-inline-end" => |facts, value| facts.set(MarginRight, is_room(value)),
        "margin-top" => |facts, value| facts.set(FarMarginTop, is_far_before(value)),
        "padding" => |facts, value| {
            for (fact, side) in
                [PaddingTop, PaddingRight, PaddingBottom, PaddingLeft].into_iter().zip(css::sides(value))
            {
                facts.set(fact, is_room(side));
            }
        },
        "padding-top" => |facts, value| facts.set(PaddingTop, is_room(value)),
        "padding-right" => |facts, value| facts.set(PaddingRight, is_room(value)),
        "padding-bottom" => |facts, value| facts.set(PaddingBottom, is_room(value)),
        "padding-left" => |facts, value| facts.set(PaddingLeft, is_room(value)),

        "width" | "inline-size" => |facts, value| facts.set(Narrow, is_tiny(value)),
        "height" | "block-size" => |facts, value| facts.set(Flat, is_tiny(value)),
        "max-width" => |facts, value| facts.set(MaxNarrow, is_tiny(value)),
        "max-height" => |facts, value| facts.set(MaxFlat, is_tiny(value)),
        "min-width" => |facts, value| facts.set(MinWidth, is_room(value)),
        "min-height" => |facts, value| facts.set(MinHeight, is_room(value)),
        "flex" | "flex-grow" => |facts, value| {
            let share = css::words(value).next().and_then(css::fraction);
            facts.set(Grows, value == "auto" || share.is_some_and(|share| share > 0.0));
        },
        "overflow" => |facts, value| {
            let [x, y, ..] = css::sides(value);
            facts.set(ClipsX, clips(x));
            facts.set(ClipsY, clips(y));
        },
        "overflow-x" => |facts, value| facts.set(ClipsX, clips(value)),
        "overflow-y" => |facts, value| facts.set(ClipsY, clips(value)),
        "clip" => |facts, value| facts.set(ClipRectEmpty, is_empty_rect(value)),
        "clip-path" | "-webkit-clip-path" => |facts, value| facts.set(ClipPathEmpty, is_empty_shape(value)),

        "transform" | "-webkit-transform" => transform,
        "scale" => |facts, value| {
            facts.set(ScaledAway, css::words(value).take(2).any(|factor| css::fraction(factor) == Some(0.0)));
            facts.set(Transform, is_something(value));
        },
        "translate" => |facts, value| facts.set(Transform, is_something(value)),
        "transition" | "-webkit-transition" | "transition-duration" => {
            |facts, value| facts.set(Transition, takes_time(value))
        }
        "animation" | "-webkit-animation" | "animation-name" => {
            |facts, value| facts.set(Animation, is_something(value) && !value.starts_with("none"))
        }

        "font-size" => font_size,
        "font" => font,
        "font-family" => |facts, value| facts.set(Monospace, (!inherits(value)).then(|| is_monospace(value))),
        "text-indent" => |facts, value| facts.set(FarIndent, (!inherits(value)).then(|| is_far(value))),
        "color" => |facts, value| facts.color = Some(Color::parse(value).unwrap_or(Color::Unknown)),
        "-webkit-text-fill-color" => |facts, value| {
            facts.set(
                FillTransparent,
                (!inherits(value)).then(|| Color::parse(value).is_some_and(Color::is_transparent)),
            );
        },
        "text-shadow" => |facts, value| facts.set(TextShadow, (!inherits(value)).then(|| is_something(value))),
        "-webkit-text-stroke" | "-webkit-text-stroke-width" => |facts, value| {
            facts.set(TextStroke, css::words(value).any(|word| pixels(word).is_some_and(|width| width > 0.0)))
        },
        "background" => background,
        "background-color" => |facts, value| facts.background = Some(Color::parse(value).unwrap_or(Color::Unknown)),
        "background-image" => |facts, value| facts.set(BackgroundImage, is_something(value)),
        "background-clip" | "-webkit-background-clip" => {
            |facts, value| facts.set(BackgroundClipText, value.contains("text"))
        }

        "white-space" | "white-space-collapse" => |facts, value| {
            let spaces = matches!(value, "pre" | "pre-wrap" | "break-spaces" | "preserve");
            let newlines = spaces || matches!(value, "pre-line" | "preserve-breaks");
            if !value.starts_with('-') {
                facts.set(KeepsSpaces, (!inherits(value)).then_some(spaces));
                facts.set(KeepsNewlines, (!inherits(value)).then_some(newlines));
            }
        },
        "text-decoration" | "text-decoration-line" => |facts, value| facts.set(Struck, value.contains("line-through")),
        "cursor" => |facts, value| facts.set(Pointer, value == "pointer"),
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
    use Fact::*;
    let yes: &[Fact] = match value {
        "none" => &[DisplayNone],
        "block" | "flow-root" | "list-item" | "table" | "table-row" | "table-cell" | "table-caption" | "block flow" => {
            &[Block]
        }
        "flex" | "-webkit-flex" | "block flex" => &[Block, LaysOutItems],
        "grid" | "block grid" => &[Block, LaysOutItems, Grid],
        // Seen today only as the way to clamp lines, where its children stay inline.
        "-webkit-box" => &[Block],
        "inline" | "initial" | "unset" | "inline flow" => &[Inline],
        "inline-block" | "inline-table" | "-webkit-inline-box" | "inline flow-root" => &[InlineBlock],
        "inline-flex" | "-webkit-inline-flex" | "inline flex" => &[InlineBlock, LaysOutItems],
        "inline-grid" | "inline grid" => &[InlineBlock, LaysOutItems, Grid],
        "contents" | "inherit" | "revert" | "revert-layer" => &[],
        _ if ["table-", "ruby", "math", "block ", "inline "].iter().any(|start| value.starts_with(start)) => &[],
        _ => return,
    };
    for fact in [DisplayNone, Guessed, Inline, InlineBlock, Block, LaysOutItems, Grid] {
        facts.set(fact, false);
    }
    yes.iter().for_each(|&fact| facts.set(fact, true));
    if value.starts_with("revert") {
        facts.set(DisplayNone, None);
    }
}

fn sideways(facts: &mut Facts, value: &str, far: Fact, aside: Fact) {
    facts.set(far, is_far(value));
    facts.set(aside, is_whole_width(value));
}

fn margin_left(facts: &mut Facts, value: &str) {
    facts.set(Fact::FarMarginLeft, is_far_before(value));
    facts.set(Fact::MarginLeft, is_room(value));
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
    facts.set(Fact::Transform, is_something(value));
    facts.set(Fact::ScaledAway, scaled_away);
    facts.set(Fact::FarTransform, far);
    facts.set(Fact::AsideTransform, aside);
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
    facts.set(Fact::FontZero, is_zero.filter(|&is_zero| is_zero || !is_relative));
}

fn font(facts: &mut Facts, value: &str) {
    let sizes = css::words(value).map(|word| word.split('/').next().unwrap_or(word));
    // A bare number other than zero is a weight.
    let mut sizes =
        sizes.filter(|size| Length::parse(size).is_some() && (*size == "0" || size.parse::<f32>().is_err()));
    font_size(facts, sizes.next().unwrap_or(value));
    facts.set(Fact::Monospace, (!inherits(value)).then(|| is_monospace(value)));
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
    facts.set(Fact::BackgroundImage, image);
    if value.ends_with(" text") || value.contains(" text ") {
        facts.set(Fact::BackgroundClipText, true);
    }
}

fn inherits(value: &str) -> bool {
    matches!(value, "inherit" | "unset" | "revert" | "revert-layer")
}

fn is_something(value: &str) -> bool {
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
fn is_room(value: &str) -> bool {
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
