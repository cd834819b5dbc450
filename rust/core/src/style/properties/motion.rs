//! Transforms, transitions and animations.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use rustc_hash::FxBuildHasher;

use super::is_set;
use super::lengths::{FAR_AFTER, is_whole_width, pixels};
use crate::style::css::{self, Length};
use crate::style::facts::{Fact, Facts};

pub fn transform(facts: &mut Facts, value: &str) {
    let (mut scaled_away, mut far, mut aside) = (false, false, [false; 2]);
    for (name, arguments) in css::words(value).filter_map(css::function) {
        let mut arguments = css::arguments(arguments);
        if name.starts_with("scale") && name != "scalez" {
            scaled_away |= arguments.take(2).any(is_zero);
        } else if name == "matrix" {
            let numbers: Vec<f32> = arguments.filter_map(css::fraction).collect();
            if let [a, b, c, d, x, y] = numbers[..] {
                scaled_away |= a * d == b * c;
                far |= x.abs() >= FAR_AFTER || y <= -FAR_AFTER;
            }
        } else if name.starts_with("translate") && name != "translatez" {
            for (aside, offset) in aside[usize::from(name == "translatey")..].iter_mut().zip(&mut arguments) {
                *aside |= is_whole_width(Length::parse(offset));
                far |= is_far(offset);
            }
        }
    }
    facts.set(Fact::TRANSFORM, is_set(value));
    facts.set(Fact::SCALED_AWAY, scaled_away);
    facts.set(Fact::FAR_TRANSFORM, far);
    facts.set(Fact::ASIDE_TRANSFORM_X, aside[0]);
    facts.set(Fact::ASIDE_TRANSFORM_Y, aside[1]);
}

pub fn scale(facts: &mut Facts, value: &str) {
    facts.set(Fact::SCALE, is_set(value));
    facts.set(Fact::SCALE_ZERO, css::words(value).take(2).any(is_zero));
}

pub fn translate(facts: &mut Facts, value: &str) {
    let mut aside = css::words(value).map(|offset| is_whole_width(Length::parse(offset)));
    facts.set(Fact::TRANSLATE, is_set(value));
    facts.set(Fact::FAR_TRANSLATE, css::words(value).take(2).any(is_far));
    facts.set(Fact::ASIDE_TRANSLATE_X, aside.next() == Some(true));
    facts.set(Fact::ASIDE_TRANSLATE_Y, aside.next() == Some(true));
}

fn is_zero(factor: &str) -> bool {
    css::fraction(factor) == Some(0.0)
}

fn is_far(offset: &str) -> bool {
    pixels(offset).is_some_and(|offset| offset.abs() >= FAR_AFTER)
}

pub fn transition(facts: &mut Facts, value: &str) {
    let is_duration = |word: &str| word.trim_end_matches(['m', 's', ',']).parse::<f32>().is_ok_and(|time| time > 0.0);
    facts.set(Fact::TRANSITION, value.contains("var(") || css::words(value).any(is_duration));
}

/// Of several animations, the first that lasts is followed. <https://drafts.csswg.org/css-animations/#animation>
pub fn animation(facts: &mut Facts, value: &str) {
    const KEYWORDS: [&str; 17] = [
        "linear",
        "ease",
        "ease-in",
        "ease-out",
        "ease-in-out",
        "step-start",
        "step-end",
        "infinite",
        "normal",
        "reverse",
        "alternate",
        "alternate-reverse",
        "forwards",
        "backwards",
        "both",
        "running",
        "paused",
    ];
    let lasts = |one: &&str| css::words(one).any(|word| matches!(word, "forwards" | "both" | "infinite"));
    let one = css::split(value, b',').find(lasts).unwrap_or(value);
    let is_name = |word: &&str| {
        !KEYWORDS.contains(word)
            && !word.ends_with(')')
            && !word.trim_start_matches('-').starts_with(|c: char| c == '.' || c.is_ascii_digit())
    };
    animation_name(facts, css::words(one).find(is_name).unwrap_or(value));
    animation_fill_mode(facts, one);
    animation_iteration_count(facts, one);
}

pub fn animation_name(facts: &mut Facts, value: &str) {
    facts.set(Fact::ANIMATION, is_set(value) && !value.starts_with("none"));
    facts.keyframes = Some(keyframes_hash(value));
}

pub fn animation_fill_mode(facts: &mut Facts, value: &str) {
    facts.set(Fact::ANIMATION_FILLS, value.contains("forwards") || value.contains("both"));
}

pub fn animation_iteration_count(facts: &mut Facts, value: &str) {
    facts.set(Fact::ANIMATION_REPEATS, value.contains("infinite"));
}

/// For a name in lower case.
pub fn keyframes_hash(name: &str) -> NonZeroU32 {
    NonZeroU32::new(FxBuildHasher.hash_one(name.trim_matches(['"', '\''])) as u32).unwrap_or(NonZeroU32::MIN)
}
