//! The matches that come before and after each unit.

use super::input::RankInput;
use super::matches::Matches;
use crate::prune::units::Shape;

/// A line no longer than this may be a label for what follows.
const LABEL_BYTES: usize = 90;

/// What comes before or after a unit.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    /// The matches on each side, faded by their distance.
    pub before: u8,
    pub after: u8,
    /// The last short line that matched well, which may be a heading that nothing marks as one.
    pub label: u32,
    /// The best match in a sentence before it. A page says what a thing is where it first speaks of it.
    pub earlier_prose: u8,
}

pub(super) fn find(input: &RankInput<'_>, matches: &Matches) -> Vec<Surroundings> {
    let fade = |worth: u8| (u32::from(worth) * 13 / 16) as u8;
    let mut all = vec![Surroundings { label: u32::MAX, ..Surroundings::default() }; input.units.len()];
    let mut label_worth = 0.0;
    for unit in 1..all.len() {
        let (own, shape) = (matches.of_unit[unit - 1], input.shape(unit - 1));
        all[unit].before = fade(all[unit - 1].before).max(own.worth);
        let is_prose = shape == Shape::Text && input.units[unit - 1].text.len() > LABEL_BYTES / 2;
        all[unit].earlier_prose = all[unit - 1].earlier_prose.max(if is_prose { own.worth } else { 0 });
        let is_label = input.units[unit - 1].text.len() <= LABEL_BYTES || input.words(unit - 1).ends_with(':');
        let worth = if is_label && shape != Shape::Link { f32::from(own.worth) } else { 0.0 };
        label_worth *= if shape.is_heading() { 0.5 } else { 0.97 };
        (all[unit].label, label_worth) =
            if worth > label_worth { (unit as u32 - 1, worth) } else { (all[unit - 1].label, label_worth) };
        if label_worth < 1.0 {
            (all[unit].label, label_worth) = (u32::MAX, 0.0);
        }
    }
    for unit in (1..all.len()).rev() {
        all[unit - 1].after = fade(all[unit].after).max(matches.of_unit[unit].worth);
    }
    all
}
