//! Picks that cost little and are often the answer, added in case the model passes over them.

use std::cmp::Reverse;

use super::input::{Pick, RankInput};
use super::matches::Matches;
use super::weights;
use crate::groups::GroupKind;
use crate::prune::units::Shape;
use crate::prune::{Policy, heads};
use crate::semantics::values::ValueKinds;

/// The first sentences under a heading that says just what was asked, which often have none of its words.
pub(super) fn opening_of_named_section(input: &RankInput<'_>, matches: &Matches) -> Vec<Pick> {
    const OPENING_UNITS: usize = 2;
    let sections =
        input.page.groups().all.iter().filter(|group| matches!(group.kind, GroupKind::Section | GroupKind::Panel));
    let named = sections.filter(|group| !group.head.is_empty()).filter_map(|group| {
        let head = heads::of_group(input.page, input.units, group);
        let own = matches.of_unit[head.start as usize];
        let is_named = matches.is_firm
            && matches.relative(head.start as usize) >= weights::PLAIN_MATCH
            && f32::from(own.share) >= weights::NAMED_HEAD_SHARE * 255.0;
        is_named.then_some((own.worth, Reverse(head.start), head.end, input.units.of_blocks(group.blocks).range()))
    });
    let Some((.., head_end, units)) = named.max_by_key(|&(worth, place, ..)| (worth, place)) else { return Vec::new() };
    let texts = units.filter(|&unit| unit >= head_end as usize).take(2 * OPENING_UNITS);
    let texts = texts.filter(|&unit| input.shape(unit) == Shape::Text && input.is_printable(unit)).take(OPENING_UNITS);
    texts.enumerate().map(|(rank, unit)| Pick::new(unit, weights::opening(rank))).collect()
}

/// The page's first few addresses, telephone numbers, dates or durations, where one is asked for.
pub(super) fn wanted_values<'a>(input: &'a RankInput<'_>, policy: &Policy) -> impl Iterator<Item = Pick> + 'a {
    const MOST_BYTES: usize = 120;
    const MOST_VALUES: usize = 4;
    let kinds = policy.values & (ValueKinds::CONTACT | ValueKinds::DATE | ValueKinds::DURATION);
    let units = input.printable().take_while(move |_| !kinds.is_empty());
    let found = units.filter(move |&unit| input.words(unit).len() <= MOST_BYTES && kinds.is_in(input.words(unit)));
    found.take(MOST_VALUES).enumerate().map(|(rank, unit)| Pick::new(unit, weights::wanted_value(rank)))
}
