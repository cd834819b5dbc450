//! What an animation that lasts does to an element that starts out hidden.

use std::num::NonZeroU32;

use rustc_hash::FxHashMap;

use crate::style::css::{self, Braces, lowercase};
use crate::style::facts::{Fact, Facts};
use crate::style::properties::keyframes_hash;
use crate::style::selector::MatchBudget;

#[derive(Default)]
pub struct Animations<'a> {
    /// What each `@keyframes` holds.
    frames: FxHashMap<NonZeroU32, &'a str>,
}

impl<'a> Animations<'a> {
    pub fn define(&mut self, name: &str, frames: &'a str) {
        self.frames.insert(keyframes_hash(&lowercase(name)), frames);
    }

    /// Lays over `facts` what the last frame shows, or any frame if it repeats. What fades out was seen, and is kept.
    #[inline]
    pub fn reveal(&self, facts: &mut Facts, budget: &MatchBudget) {
        if facts.has(Fact::ANIMATION_FILLS | Fact::ANIMATION_REPEATS)
            && facts.has(Fact::ANIMATION)
            && facts.has(Fact::HIDES)
            && !facts.has(Fact::DISPLAY_NONE)
        {
            self.overlay_frames(facts, budget);
        }
    }

    #[inline(never)]
    fn overlay_frames(&self, facts: &mut Facts, budget: &MatchBudget) {
        let frames = facts.keyframes.and_then(|name| self.frames.get(&name));
        // They may be in a sheet that we lack, and nearly every entrance is a fade.
        let Some(frames) = frames.filter(|frames| budget.spend(frames.len() / 4)) else {
            return facts.set(Fact::FADED, false);
        };
        let mut braces = Braces::new(frames);
        while let (offsets, true) = braces.next() {
            let (block, mut frame) = (braces.skip_block(), Facts::default());
            let is_last = css::arguments(offsets).any(|offset| offset == "100%" || offset.eq_ignore_ascii_case("to"));
            if is_last || facts.has(Fact::ANIMATION_REPEATS) {
                css::declarations(block)
                    .for_each(|declaration| frame.declare(&declaration.name, &declaration.value().0));
                facts.overlay(&frame.showing_only());
            }
        }
    }
}
