//! The parts of a value: words, functions, numbers and lengths.

use std::borrow::Cow;

use super::calc::evaluate;
use super::scan::closing_bracket;
use super::units::{VIEWPORT_WIDTH, pixels_per};
use crate::base::bytes::ByteSet;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Length {
    Pixels(f32),
    Percent(f32),
}

impl Length {
    pub fn parse(value: &str) -> Option<Self> {
        if value == "0" {
            return Some(Self::Pixels(0.0));
        }
        if value.ends_with(')') {
            return Self::calculate(value);
        }
        let (digits, unit) = value.split_at(value.bytes().rposition(|byte| byte.is_ascii_digit())? + 1);
        let number = digits.parse::<i16>().map(f32::from).or_else(|_| digits.parse()).ok()?;
        Some(if unit == "%" { Self::Percent(number) } else { Self::Pixels(number * pixels_per(unit)?) })
    }

    /// Pixels and a percentage that pull the same way are summed as the larger of them. Any other sum is not known.
    fn calculate(function: &str) -> Option<Self> {
        let fixed = evaluate(function, 0.0)?;
        let sum = if function.contains('%') { evaluate(function, VIEWPORT_WIDTH)? } else { fixed };
        let length =
            if sum.abs() > 2.0 * fixed.abs() { Self::Percent(sum * 100.0 / VIEWPORT_WIDTH) } else { Self::Pixels(sum) };
        (fixed * (sum - fixed) >= 0.0).then_some(length)
    }
}

/// A number, or a percentage as a share of one.
pub fn fraction(value: &str) -> Option<f32> {
    match value.strip_suffix('%') {
        Some(percent) => percent.parse::<f32>().ok().map(|percent| percent / 100.0),
        None if value.ends_with(')') => evaluate(value, 1.0),
        None => value.parse().ok(),
    }
}

#[inline]
pub fn lowercase(text: &str) -> Cow<'_, str> {
    if const { ByteSet::of(b"").with_ranges([(b'A', b'Z')]) }.find(text.as_bytes()).is_some() {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

/// Splits at white space, and after each closing bracket. A function and its arguments are one word.
pub fn words(value: &str) -> impl Iterator<Item = &str> + Clone {
    parts(value, |byte| byte.is_ascii_whitespace())
}

/// A function's arguments, however they are separated.
pub fn arguments(text: &str) -> impl Iterator<Item = &str> + Clone {
    parts(text, |byte| byte.is_ascii_whitespace() || byte == b',' || byte == b'/')
}

fn parts(mut rest: &str, separates: impl Fn(u8) -> bool + Copy) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !separates(byte))?..];
        let end = match rest.bytes().position(|byte| separates(byte) || byte == b'(') {
            Some(open) if rest.as_bytes()[open] == b'(' => (open + closing_bracket(&rest[open..]) + 1).min(rest.len()),
            end => end.unwrap_or(rest.len()),
        };
        let part;
        (part, rest) = rest.split_at(end);
        Some(part)
    })
}

/// The name and the arguments of `name(arguments)`.
pub fn function(word: &str) -> Option<(&str, &str)> {
    word.strip_suffix(')')?.split_once('(')
}

/// Top, right, bottom and left, from a shorthand of one to four values.
pub fn sides(value: &str) -> [&str; 4] {
    let mut words = words(value);
    let top = words.next().unwrap_or_default();
    let right = words.next().unwrap_or(top);
    [top, right, words.next().unwrap_or(top), words.next().unwrap_or(right)]
}
