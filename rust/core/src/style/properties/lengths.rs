//! What a length means for whether a box can be seen.

use crate::style::css::{Length, VIEWPORT_WIDTH};

/// No layout moves an element this far for it to stay on the screen.
pub const FAR_BEFORE: f32 = -999.0;
pub const FAR_AFTER: f32 = 4000.0;
/// A drawer may leave this much room for a bar or a margin.
const WIDEST_GAP_PIXELS: f32 = 128.0;
const WIDEST_GAP_PERCENT: f32 = 10.0;

pub fn pixels(value: &str) -> Option<f32> {
    match Length::parse(value)? {
        Length::Pixels(pixels) => Some(pixels),
        Length::Percent(percent) => (percent == 0.0).then_some(0.0),
    }
}

pub fn is_tiny(value: &str) -> bool {
    // A calculated size below zero counts as zero. One with a percentage may count as `auto`.
    let is_size = |size: f32| if value.ends_with(')') { !value.contains('%') } else { size >= 0.0 };
    pixels(value).is_some_and(|size| size <= 1.0 && is_size(size))
}

/// Whether a margin, padding or least size makes some room, or may do so for all that we know.
pub fn takes_room(value: &str) -> bool {
    match Length::parse(value) {
        Some(Length::Pixels(size) | Length::Percent(size)) => size > 1.0,
        None => !matches!(value, "auto" | "none" | "initial" | "inherit" | "unset" | "revert" | "revert-layer" | ""),
    }
}

pub fn is_far_before(length: Option<Length>) -> bool {
    matches!(length, Some(Length::Pixels(n) | Length::Percent(n)) if n <= FAR_BEFORE)
}

pub fn is_far(length: Option<Length>) -> bool {
    matches!(length, Some(Length::Pixels(n) | Length::Percent(n)) if n <= FAR_BEFORE || n >= FAR_AFTER)
}

pub fn is_whole_width(length: Option<Length>) -> bool {
    match length {
        Some(Length::Percent(percent)) => percent.abs() >= 100.0,
        Some(Length::Pixels(pixels)) => pixels.abs() >= VIEWPORT_WIDTH,
        None => false,
    }
}

/// Whether an offset puts a box well away from its edge, or may do so.
pub fn is_inset(value: &str, length: Option<Length>) -> bool {
    match length {
        Some(Length::Pixels(pixels)) => pixels > WIDEST_GAP_PIXELS,
        Some(Length::Percent(percent)) => percent > WIDEST_GAP_PERCENT,
        None => value.ends_with(')'),
    }
}
