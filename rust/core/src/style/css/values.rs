//! The parts of a value: words, functions, numbers and lengths.

use std::borrow::Cow;

use super::scan::closing_bracket;

pub const VIEWPORT_WIDTH: f32 = 1280.0;
pub const VIEWPORT_HEIGHT: f32 = 720.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Length {
    Pixels(f32),
    Percent(f32),
}

impl Length {
    /// Font-relative units are taken at the default size of 16px.
    pub fn parse(value: &str) -> Option<Self> {
        if value == "0" {
            return Some(Self::Pixels(0.0));
        }
        let digits = value.bytes().rposition(|byte| byte.is_ascii_digit()).filter(|_| !value.ends_with(')'))? + 1;
        let number: f32 = value[..digits].parse().ok()?;
        let pixels = match &value[digits..] {
            "%" => return Some(Self::Percent(number)),
            "px" | "" => 1.0,
            "em" | "rem" => 16.0,
            "ex" | "ch" => 8.0,
            "pt" => 96.0 / 72.0,
            "pc" => 16.0,
            "in" => 96.0,
            "cm" => 96.0 / 2.54,
            "mm" => 9.6 / 2.54,
            "vw" | "vmax" => VIEWPORT_WIDTH / 100.0,
            "vh" | "vmin" => VIEWPORT_HEIGHT / 100.0,
            _ => return None,
        };
        Some(Self::Pixels(number * pixels))
    }
}

/// A number, or a percentage as a share of one.
pub fn fraction(value: &str) -> Option<f32> {
    match value.strip_suffix('%') {
        Some(percent) => percent.parse::<f32>().ok().map(|percent| percent / 100.0),
        None => value.parse().ok(),
    }
}

#[inline]
pub fn lowercase(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) { text.to_ascii_lowercase().into() } else { text.into() }
}

/// Splits at white space, and after each closing bracket. A function and its arguments are one word.
pub fn words(value: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = value;
    std::iter::from_fn(move || {
        rest = rest.trim_ascii_start();
        let end = match rest.bytes().position(|byte| byte.is_ascii_whitespace() || byte == b'(') {
            Some(open) if rest.as_bytes()[open] == b'(' => (open + closing_bracket(&rest[open..]) + 1).min(rest.len()),
            end => end.unwrap_or(rest.len()),
        };
        let word;
        (word, rest) = rest.split_at(end);
        (!word.is_empty()).then_some(word)
    })
}

/// The name and the arguments of `name(arguments)`.
pub fn function(word: &str) -> Option<(&str, &str)> {
    word.strip_suffix(')')?.split_once('(')
}

/// A function's plain arguments, however they are separated.
pub fn arguments(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| c.is_ascii_whitespace() || c == ',' || c == '/').filter(|argument| !argument.is_empty())
}

/// Top, right, bottom and left, from a shorthand of one to four values.
pub fn sides(value: &str) -> [&str; 4] {
    let mut words = words(value);
    let top = words.next().unwrap_or_default();
    let right = words.next().unwrap_or(top);
    [top, right, words.next().unwrap_or(top), words.next().unwrap_or(right)]
}
