//! `@media`, `@supports` and `@container`, as Chromium with a 1280×720 window answers them.
//! <https://drafts.csswg.org/mediaqueries/>, <https://drafts.csswg.org/css-conditional/#at-supports>

use super::scan::split;
use super::supports;
use super::units::{VIEWPORT_HEIGHT, VIEWPORT_WIDTH};
use super::values::{Length, function, lowercase, words};

const MAX_BRACKETS: u8 = 8;

/// Whether a rule's conditions hold. Of two, the lesser counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Applies {
    No,
    /// We cannot tell, so the rule may show text but not hide it.
    Maybe,
    Yes,
}

/// `None` is the specification's "unknown", which stays unknown under `not`.
type Answer = Option<bool>;

impl From<Answer> for Applies {
    fn from(answer: Answer) -> Self {
        answer.map_or(Self::Maybe, |holds| if holds { Self::Yes } else { Self::No })
    }
}

pub fn media_applies(queries: &str) -> Applies {
    let queries = lowercase(queries.trim_ascii());
    let applies = |query: &str| match condition(query, media_feature, 0) {
        _ if queries.is_empty() => Applies::Yes,
        // Chromium does not know these either: other browsers' features, hacks, and what a preprocessor left behind.
        None if !query.contains('(')
            || ["-ms-", "-moz-", "-o-", "--", "\\", "$", "@"].iter().any(|mark| query.contains(mark)) =>
        {
            Applies::No
        }
        answer => answer.into(),
    };
    split(&queries, b',').map(applies).max().unwrap_or(Applies::No)
}

pub fn supports_applies(test: &str) -> Applies {
    condition(&lowercase(test), supports::feature, 0).into()
}

fn condition(text: &str, feature: impl Fn(&str) -> Answer + Copy, depth: u8) -> Answer {
    let (mut negated, mut any_will_do) = (false, false);
    let (mut some_true, mut some_false, mut some_unknown) = (false, false, false);
    for word in words(text) {
        let (keyword, brackets) =
            function(word).map_or((word, None), |(name, inside)| (name, Some(inside.trim_ascii())));
        negated |= keyword == "not";
        any_will_do |= keyword == "or";
        let answer = match (keyword, brackets) {
            ("not" | "and" | "or" | "only", None) => continue,
            (medium, None) => Some(matches!(medium, "all" | "screen")),
            ("selector", Some(selector)) => supports::selector(selector),
            (_, Some(inside)) if inside.starts_with('(') || inside.starts_with("not ") => {
                (depth < MAX_BRACKETS).then(|| condition(inside, feature, depth + 1)).flatten()
            }
            (_, Some(inside)) => feature(inside),
        };
        match answer {
            Some(true) => some_true = true,
            Some(false) => some_false = true,
            None => some_unknown = true,
        }
    }
    let is_settled = if any_will_do { some_true } else { some_false };
    let answer = if is_settled {
        Some(any_will_do)
    } else {
        (!some_unknown && (some_true || some_false)).then_some(!any_will_do)
    };
    answer.map(|answer| answer != negated)
}

fn media_feature(test: &str) -> Answer {
    if test.contains(['<', '>', '=']) {
        return range(test);
    }
    let Some((name, value)) = test.split_once(':') else {
        return measure(test)
            .map(|amount| amount != 0.0)
            .or(keyword(test).map(|own| !matches!(own, "none" | "no-preference")));
    };
    let (name, value) = (name.trim_ascii(), value.trim_ascii());
    let name = name.strip_prefix("-webkit-").unwrap_or(name);
    match name.split_at_checked(4) {
        Some(("min-" | "max-", _)) if !value.contains(|c: char| c.is_ascii_digit()) => Some(false),
        Some(("min-", name)) => Some(measure(name)? >= amount(value)?),
        Some(("max-", name)) => Some(measure(name)? <= amount(value)?),
        _ => keyword(name).map(|own| own == value).or_else(|| Some(measure(name)? == amount(value)?)),
    }
}

/// `width >= 600px`, or `400px < width <= 700px`.
fn range(test: &str) -> Answer {
    let is_operator = |c| matches!(c, '<' | '>' | '=');
    let operands = test.split(is_operator).map(str::trim_ascii).filter(|operand| !operand.is_empty());
    let operands: Vec<f32> =
        operands.map(|operand| measure(operand).or_else(|| amount(operand))).collect::<Option<_>>()?;
    let operators = test.split(|c| !is_operator(c)).filter(|operator| !operator.is_empty());
    Some(operands.windows(2).zip(operators).all(|(pair, operator)| match operator {
        "<" => pair[0] < pair[1],
        "<=" => pair[0] <= pair[1],
        ">" => pair[0] > pair[1],
        ">=" => pair[0] >= pair[1],
        _ => pair[0] == pair[1],
    }))
}

fn measure(feature: &str) -> Option<f32> {
    Some(match feature {
        "width" | "device-width" => VIEWPORT_WIDTH,
        "height" | "device-height" => VIEWPORT_HEIGHT,
        "aspect-ratio" | "device-aspect-ratio" => VIEWPORT_WIDTH / VIEWPORT_HEIGHT,
        "resolution" | "device-pixel-ratio" => 1.0,
        "color" => 8.0,
        "monochrome" | "grid" => 0.0,
        _ => return None,
    })
}

fn keyword(feature: &str) -> Option<&'static str> {
    Some(match feature {
        "orientation" => "landscape",
        "hover" | "any-hover" => "hover",
        "pointer" | "any-pointer" => "fine",
        "prefers-color-scheme" => "light",
        "prefers-reduced-motion" | "prefers-contrast" | "prefers-reduced-transparency" => "no-preference",
        "forced-colors" => "none",
        "scripting" => "enabled",
        "display-mode" => "browser",
        "update" => "fast",
        "dynamic-range" => "standard",
        "overflow-block" | "overflow-inline" => "scroll",
        "color-gamut" => "srgb",
        _ => return None,
    })
}

fn amount(value: &str) -> Option<f32> {
    let number = |text: &str| text.trim_ascii().parse::<f32>().ok();
    if let Some(Length::Pixels(pixels)) = Length::parse(value) {
        Some(pixels)
    } else if let Some((width, height)) = value.split_once('/') {
        Some(number(width)? / number(height)?)
    } else if let Some(dots) = value.strip_suffix("dpi") {
        Some(number(dots)? / 96.0)
    } else {
        number(value.strip_suffix("dppx").or(value.strip_suffix('x'))?)
    }
}
