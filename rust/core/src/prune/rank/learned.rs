//! Picks by a trained model. It says how much of the answer each unit is expected to hold, and units and whole groups
//! then compete by that value for each token. A list of equal items so comes whole, and one good line comes alone.

use super::features::Features;
use super::input::{Pick, RankInput};
use super::matches::Matches;
use super::prices::Offer;
use super::{rows, safeguards, weights};
use crate::base::forest::Forest;
use crate::base::scale::probability;
use crate::flatten::{BlockKind, Extent};
use crate::groups::{Group, GroupKind};
use crate::prune::policy::AnswerKinds;
use crate::prune::units::Shape;
use crate::prune::{Policy, Task};
use crate::semantics::values::ValueKinds;

/// An item or a definition no longer than this is never cut.
const MOST_UNCUT_BYTES: usize = 200;

/// By unit.
pub(super) fn values(input: &RankInput<'_>, matches: &Matches, policy: &Policy, offers: &[Offer]) -> Vec<f32> {
    let features = Features::new(input, matches, policy, offers);
    let candidates = features.candidates(policy.task);
    let forest = Forest::read(&policy.model).expect("the model is well formed");
    let mut values = vec![0.0; input.units.len()];
    for (&unit, logit) in candidates.iter().zip(forest.predict(&candidates, |unit, row| features.write(unit, row))) {
        values[unit] = probability(logit);
    }
    values
}

pub(super) fn picks(input: &RankInput<'_>, matches: &Matches, policy: &Policy, values: &[f32]) -> Vec<Pick> {
    let sums = Sums::new(input, values);
    let groups = &input.page.groups().all[1..];
    let units_of = |blocks: Extent| input.units.of_blocks(blocks);
    let mut picks = Vec::with_capacity(input.units.len() + 2 * groups.len());
    picks.extend(uncut_runs(input).map(|run| Pick::of_run(run, sums.density(run))));
    // Where a control is wanted, the section around it is not.
    let is_answer = |kind| {
        kind != GroupKind::Landmark
            && (kind != GroupKind::Section || !matches!(policy.task, Task::Navigate | Task::Form))
    };
    let wholes = groups.iter().filter(|group| is_answer(group.kind)).map(|group| units_of(group.blocks));
    let items = groups.iter().flat_map(|group| &group.items).map(|&item| units_of(item));
    let paragraphs = (0..input.page.flow.blocks.len()).map(|block| input.units.of_block(block));
    let runs = wholes.chain(items).chain(paragraphs).filter(|run| run.len() > 1);
    picks.extend(runs.map(|run| Pick::of_run(run, sums.density_of_whole(run))));
    let best = picks.iter().map(|pick| pick.score).fold(f32::MIN_POSITIVE, f32::max);
    let evidence = Evidence::new(input, matches, policy);
    let is_plain_match = |pick: &Pick| {
        matches.is_firm && pick.units.len() == 1 && matches.relative(pick.first()) >= weights::PLAIN_MATCH
    };
    picks.retain_mut(|pick| {
        *pick = pick.times(1.0 / best).filler_if(pick.score < best * weights::FILLER && !is_plain_match(pick));
        let least = if evidence.supports(pick.units) { weights::PADDING } else { weights::UNSUPPORTED };
        pick.score >= least || is_plain_match(pick)
    });
    if policy.task == Task::Find {
        picks.extend(best_group(input, matches, &sums));
        picks.extend(safeguards::wanted_values(input, policy));
        picks.extend(safeguards::opening_of_named_section(input, matches));
    }
    picks
}

/// How many of the units before each have something to tie them to the request. The model gives every unit some value,
/// and without this a small page would fill the budget with all that it has.
struct Evidence(Vec<u32>);

impl Evidence {
    fn new(input: &RankInput<'_>, matches: &Matches, policy: &Policy) -> Self {
        let is_match = |unit: usize| matches.of_unit.get(unit).is_some_and(|own| own.worth > 0);
        let groups = input.page.groups();
        let mut is_under_match = vec![false; groups.all.len()];
        for (index, group) in groups.all.iter().enumerate().skip(1) {
            let is_title = !group.head.is_empty()
                && input.page.flow.blocks[group.head.start as usize].kind == BlockKind::Heading(1);
            is_under_match[index] = (is_under_match[group.parent as usize] && group.kind != GroupKind::Landmark)
                || (!is_title && input.units.of_blocks(group.head).range().take(4).any(is_match));
        }
        let starts_subject = |unit: usize| {
            input.shape(unit).is_heading() || input.eligibility.opens_panel(input.units[unit].node as usize)
        };
        let is_beside_match = |unit: usize| {
            let mut before = (0..unit).rev().take(2).take_while(|&before| !starts_subject(before + 1));
            before.any(is_match) || (is_match(unit + 1) && !starts_subject(unit + 1))
        };
        let contacts = policy.values & ValueKinds::CONTACT;
        let is_tied = |unit: usize| match policy.task {
            _ if is_match(unit) || (!matches.is_firm && contacts.is_empty()) => true,
            _ if !contacts.is_empty() && contacts.is_in(input.words(unit)) => true,
            Task::Navigate | Task::Form => input.shape(unit).is_control() || input.has_links(unit),
            _ => {
                is_under_match[groups.of_block[input.block(unit)] as usize]
                    || is_beside_match(unit)
                    || (input.shape(unit) == Shape::Row && policy.answers.contains(AnswerKinds::COMPARISON))
            }
        };
        let mut counts = vec![0; input.units.len() + 1];
        (0..input.units.len()).for_each(|unit| counts[unit + 1] = counts[unit] + u32::from(is_tied(unit)));
        Self(counts)
    }

    fn supports(&self, units: Extent) -> bool {
        (self.0[units.end as usize] - self.0[units.start as usize]) as usize * 3 >= units.len() * 2
    }
}

/// The page's units, with each short item or definition as one run.
fn uncut_runs<'a>(input: &'a RankInput<'_>) -> impl Iterator<Item = Extent> + 'a {
    let mut next = 0;
    std::iter::from_fn(move || {
        let unit = (next..input.units.len()).find(|&unit| input.is_printable(unit))?;
        let block = input.block(unit);
        let whole = input.page.groups().around(block).next().and_then(|(_, group)| match group.kind {
            GroupKind::Definition => Some(group.blocks),
            _ => Some(group.items[group.item_of(block)?]),
        });
        let is_short = |run: &Extent| {
            let (first, last) = (&input.units[run.start as usize], &input.units[run.end as usize - 1]);
            (last.text.end - first.text.start) as usize <= MOST_UNCUT_BYTES && run.len() <= 3
        };
        let run =
            whole.map(|blocks| input.units.of_blocks(blocks)).filter(is_short).unwrap_or(Extent::new(unit, unit + 1));
        next = run.end as usize;
        Some(run)
    })
}

/// The group that is likeliest to be the answer, whole. In case a table does not fit, also the rows that give it a frame:
/// those next to the row that is named, and the first and last.
fn best_group(input: &RankInput<'_>, matches: &Matches, sums: &Sums<'_>) -> Vec<Pick> {
    let (page, flow) = (input.page, &input.page.flow);
    let units_of = |group: &Group| input.units.of_blocks(group.blocks);
    let is_whole_kind = |group: &&Group| {
        let is_list = group.kind == GroupKind::List
            && (group.items.is_empty() || input.eligibility.counted_by(page, group.blocks.end as usize - 1).is_some());
        is_list
            || matches!(
                group.kind,
                GroupKind::Table | GroupKind::Definition | GroupKind::Card | GroupKind::Figure | GroupKind::Quotation
            )
    };
    let whole = sums.value(Extent::new(0, input.units.len()));
    let is_likely = |group: &&Group| sums.value(units_of(group)) >= whole * weights::BEST_GROUP_SHARE;
    // Of a group and one inside it that are both likely, the inner one comes later.
    let likely = page.groups().all.iter().filter(is_whole_kind).filter(is_likely);
    let Some(group) = likely.max_by_key(|group| group.blocks.start) else { return Vec::new() };
    let mut picks = vec![Pick::of_run(units_of(group), weights::BEST_GROUP)];
    let body = rows::body(flow, group).range();
    if group.kind == GroupKind::Table && !body.is_empty() {
        let first_unit = |row: usize| input.units.of_block(row).start as usize;
        let worth = |row: usize| rows::worth(input, matches, row);
        let named = body.clone().rev().max_by_key(|&row| worth(row)).filter(|&row| worth(row) > 0);
        let beside = named.into_iter().flat_map(|row| [row.wrapping_sub(1), row, row + 1]);
        let frame = beside.chain([body.start, body.end - 1]).filter(|row| body.contains(row));
        picks.extend(frame.map(|row| Pick::new(first_unit(row), weights::FRAME_ROW)));
    }
    picks
}

/// The value of each unit, and the rough cost of the units before each and then of all.
struct Sums<'a> {
    values: &'a [f32],
    tokens: Vec<u32>,
}

impl<'a> Sums<'a> {
    fn new(input: &RankInput<'_>, values: &'a [f32]) -> Self {
        const BYTES_PER_TOKEN: usize = 4;
        /// A table gives up columns before it gives up rows.
        const MOST_ROW_TOKENS: usize = 20;
        let cost = |unit: usize| {
            let words = input.units[unit].text.len() / BYTES_PER_TOKEN;
            match input.shape(unit) {
                _ if values[unit] == 0.0 => 0,
                Shape::Row => (words + 4).min(MOST_ROW_TOKENS),
                Shape::Text if !input.has_links(unit) => words + 2,
                Shape::Text | Shape::Link => words + 6,
                _ => words + 10,
            }
        };
        let mut tokens = vec![0; values.len() + 1];
        (0..values.len()).for_each(|unit| tokens[unit + 1] = tokens[unit] + cost(unit) as u32);
        Self { values, tokens }
    }

    fn value(&self, units: Extent) -> f32 {
        self.values[units.range()].iter().sum()
    }

    fn for_each_token(&self, units: Extent, value: f32) -> f32 {
        value / ((self.tokens[units.end as usize] - self.tokens[units.start as usize]) as f32 + weights::PICK_TOKENS)
    }

    fn density(&self, units: Extent) -> f32 {
        self.for_each_token(units, self.value(units))
    }

    /// The best unit of a group is picked by itself, so the group must be worth its room without that unit's lead.
    fn density_of_whole(&self, units: Extent) -> f32 {
        let top_two = |(first, second): (f32, f32), &value: &f32| (first.max(value), second.max(value.min(first)));
        let (first, second) = self.values[units.range()].iter().fold((0.0, 0.0), top_two);
        self.for_each_token(units, self.value(units) - first + second) * weights::WHOLE_GROUP
    }
}
