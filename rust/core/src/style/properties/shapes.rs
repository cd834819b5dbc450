//! Clipping that leaves nothing. <https://drafts.csswg.org/css-shapes/#supported-basic-shapes>

use super::lengths::pixels;
use crate::style::css::{self, Length};

pub fn is_empty_rect(value: &str) -> bool {
    let Some(("rect", edges)) = css::function(value) else { return false };
    let mut edges = css::arguments(edges).map(pixels);
    let [top, right, bottom, left] = std::array::from_fn(|_| edges.next().flatten());
    let is_empty = |start: Option<f32>, end: Option<f32>| end.is_some_and(|end| end - start.unwrap_or(0.0) <= 1.0);
    is_empty(top, bottom) || is_empty(left, right)
}

pub fn is_empty(clip_path: &str) -> bool {
    let Some(shape) = css::words(clip_path).find(|word| word.ends_with(')')) else { return false };
    let is_zero = |size: &str| pixels(size) == Some(0.0);
    match css::function(shape) {
        Some(("inset", sides)) => {
            let share = |side| match Length::parse(side) {
                Some(Length::Percent(percent)) => percent,
                Some(Length::Pixels(0.0..)) => 0.0,
                _ => f32::NEG_INFINITY,
            };
            let [top, right, bottom, left] = css::sides(sides.split("round").next().unwrap_or(sides)).map(share);
            top + bottom >= 100.0 || left + right >= 100.0
        }
        Some(("circle" | "ellipse", radii)) => css::words(radii).take_while(|word| *word != "at").any(is_zero),
        Some(("xywh", sizes)) => css::words(sizes).skip(2).take(2).any(is_zero),
        Some(("polygon", points)) => [0, 1].into_iter().any(|axis| {
            let place = |text| if is_zero(text) { Some(Length::Pixels(0.0)) } else { Length::parse(text) };
            let mut places = css::arguments(points).skip(axis).step_by(2).map(place);
            !points.contains('(')
                && places.next().flatten().is_some_and(|first| places.all(|other| other == Some(first)))
        }),
        _ => is_empty_rect(shape),
    }
}
