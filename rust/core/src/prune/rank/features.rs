//! What the model sees of a unit: the request, its own text and matches, its neighbours, and the groups around it.
//!
//! No feature is a word of the page or of the request, so the model carries over to subjects that it has not seen.

use std::cell::OnceCell;

use super::group_matches::{self, GroupMatch};
use super::input::{RankInput, Zone};
use super::matches::{Coverage, Matches, UnitMatch};
use super::prices::Offer;
use super::rows::{self, RowPlace};
use super::surroundings::{self, Surroundings};
use super::totals::{RunningTotals, Totals};
use crate::base::forest::FeatureRow;
use crate::base::scale::{capped, log, share, signed_log};
use crate::flatten::{BlockKind, Extent};
use crate::groups::GroupKind;
use crate::prune::units::Shape;
use crate::prune::{Policy, Task};
use crate::semantics::values::ValueKinds;

pub(super) struct Features<'a> {
    input: &'a RankInput<'a>,
    matches: &'a Matches,
    groups: Vec<GroupMatch>,
    /// By group: what all its units share.
    runs: Vec<OnceCell<[u8; 10]>>,
    totals: RunningTotals,
    surroundings: Vec<Surroundings>,
    rows: Vec<RowPlace>,
    /// By unit, for an offer's price or name: which it is, and the worth of the name.
    offers: Vec<(u8, u8)>,
    /// By unit: the worth of it and its heads together.
    with_heads: Vec<u8>,
    /// By worth, alone and with heads: about how many units have as much.
    places: [[u8; 256]; 2],
    request: [u8; 13],
    best_with_heads: u8,
    best_head: u8,
    most_rows: u32,
}

impl<'a> Features<'a> {
    pub fn new(input: &'a RankInput<'a>, matches: &'a Matches, policy: &Policy, offers: &[Offer]) -> Self {
        let (count, page_groups) = (input.units.len(), input.page.groups());
        let groups = group_matches::find(input, matches);
        let path = |unit: usize| groups[page_groups.of_block[input.block(unit)] as usize].path;
        let with_heads: Vec<u8> = (0..count).map(|unit| matches.of_unit[unit].coverage.or(path(unit)).sum()).collect();
        let totals = RunningTotals::new(input, matches, policy.values);
        let mut of_offers = vec![(0, 0); if offers.is_empty() { 0 } else { count }];
        for offer in offers {
            let worth = offer.name.map_or(0, |name| matches.of_unit[name].worth);
            offer.name.into_iter().for_each(|name| of_offers[name] = (1, worth));
            offer
                .price
                .range()
                .for_each(|price| of_offers[price] = (2 + u8::from(offer.is_own), worth.max(of_offers[price].1)));
        }
        let tables = page_groups.all.iter().filter(|group| group.kind == GroupKind::Table);
        let answers = policy.answers.bits();
        let request = [
            policy.task as u8,
            capped(policy.subjects),
            share(matches.absent_terms.len() as u32, policy.subjects as u32),
            matches.best,
            matches.of_unit.iter().map(|unit| unit.strength).max().unwrap_or(0),
            matches.title.sum(),
            log(count as u32),
            log(totals.before(count).matched),
            if policy.values.is_empty() { 0 } else { 1 + log(totals.before(count).values) },
            u8::from(policy.values.intersects(ValueKinds::CONTACT)) * 2
                + u8::from(policy.values.contains(ValueKinds::QUANTITY)),
            answers & 1,
            answers >> 1 & 1,
            answers >> 2 & 1,
        ];
        Self {
            input,
            matches,
            surroundings: surroundings::find(input, matches),
            rows: rows::places(input, matches, policy),
            offers: of_offers,
            places: [places(matches.of_unit.iter().map(|unit| unit.worth)), places(with_heads.iter().copied())],
            best_with_heads: with_heads.iter().copied().max().unwrap_or(0),
            best_head: groups.iter().map(|group| group.head.worth).max().unwrap_or(0),
            most_rows: tables.map(|table| table.blocks.len() as u32).max().unwrap_or(0),
            runs: vec![OnceCell::new(); groups.len()],
            groups,
            totals,
            with_heads,
            request,
        }
    }

    /// The units that are worth scoring. A menu seldom answers a question, unless it has a match nearby.
    pub fn candidates(&self, task: Task) -> Vec<usize> {
        const NEAR_UNITS: usize = 2;
        let input = self.input;
        let is_plain_menu = |unit: usize| {
            let near = Extent::new(unit.saturating_sub(NEAR_UNITS), (unit + NEAR_UNITS + 1).min(input.units.len()));
            matches!(input.zone(unit), Zone::Navigation | Zone::Footer)
                && matches!(input.shape(unit), Shape::Link | Shape::Button | Shape::Image)
                && self.with_heads[unit] == 0
                && matches!(self.totals.sum(near), Totals { worth: 0, values: 0, .. })
        };
        input.printable().filter(|&unit| !(matches!(task, Task::Find | Task::Pricing) && is_plain_menu(unit))).collect()
    }

    pub fn write(&self, unit: usize, row: &mut FeatureRow) {
        row.len = 0;
        // The trainer draws its samples by these two.
        row.put([self.matches.of_unit[unit].worth, self.with_heads[unit]]);
        row.put(self.request);
        self.write_text(unit, row);
        self.write_place(unit, row);
        self.write_matches(unit, row);
        self.write_heads(unit, row);
        self.write_runs(unit, row);
    }

    fn write_text(&self, unit: usize, row: &mut FeatureRow) {
        let (input, own) = (self.input, self.totals.sum(Extent::new(unit, unit + 1)));
        let (block, words, shape) = (input.block(unit), input.words(unit), input.shape(unit));
        let of_block = input.units.of_block(block);
        let ending = match words.bytes().next_back() {
            Some(b'.' | b'!') => 0,
            Some(b':') => 2,
            Some(b'?') => 3,
            _ => 1,
        };
        let leads_within = input.href(unit).is_some_and(|href| href.len() > 1 && href.starts_with('#'));
        let level = if let Shape::Heading(level) = shape { level } else { 0 };
        let is_header = input.page.flow.blocks[block].kind == BlockKind::HeaderRow;
        row.put(
            [Shape::Text, Shape::Row, Shape::Code, Shape::Link, Shape::Button, Shape::Field, Shape::Image]
                .map(|other| u8::from(shape == other)),
        );
        row.put([
            level,
            is_header.into(),
            ending,
            leads_within.into(),
            log(own.bytes),
            own.capitals as u8,
            own.digits as u8,
        ]);
        row.put([own.links as u8, own.values as u8, input.zone(unit) as u8, input.fold(unit) as u8]);
        row.put([log(unit as u32 - of_block.start), log(of_block.len() as u32)]);
    }

    /// What tells content from boilerplate. The content model would, but takes as long as all the rest of a search.
    fn write_place(&self, unit: usize, row: &mut FeatureRow) {
        let (input, count) = (self.input, self.input.units.len());
        let from_title = input.title.map_or(0, |title| signed_log(unit as i64 - title as i64));
        let in_main = input.is_in_main(unit).map_or(1, |is_in| 2 * u8::from(is_in));
        row.put([share(unit as u32, count as u32), log(unit as u32), from_title, in_main]);
        row.put([share(self.totals.before(unit).bytes, self.totals.before(count).bytes)]);
        for reach in [3, 12] {
            let near = Extent::new(unit.saturating_sub(reach), (unit + reach + 1).min(count));
            let sum = self.totals.sum(near);
            row.put([share(sum.links, near.len() as u32), log(sum.bytes)]);
        }
    }

    fn write_matches(&self, unit: usize, row: &mut FeatureRow) {
        let (matches, input) = (self.matches, self.input);
        let at = |other: usize| matches.of_unit.get(other).copied().unwrap_or_default();
        let (own, before, after) = (at(unit), at(unit.wrapping_sub(1)), at(unit + 1));
        let relative = |worth: u8| share(worth.into(), matches.best.into());
        row.put([
            relative(own.worth),
            own.coverage.count(),
            own.strength,
            own.hint_strength,
            own.rarity,
            own.share,
            own.pairs,
        ]);
        // What the title has is true of the whole page, and singles nothing out.
        row.put([own.coverage.or(matches.title).sum().saturating_sub(matches.title.sum())]);
        row.put([
            relative(before.worth),
            before.share,
            relative(after.worth),
            relative(at(unit.wrapping_sub(2)).worth),
        ]);
        let path = self.groups[input.page.groups().of_block[input.block(unit)] as usize].path;
        let near = own.coverage.or(before.coverage).or(after.coverage);
        let with_heads = self.with_heads[unit];
        row.put([
            share(with_heads.into(), self.best_with_heads.into()),
            near.sum(),
            near.or(path).sum(),
            near.or(path).or(matches.title).sum(),
        ]);
        let Surroundings { before: faded_before, after: faded_after, label, earlier_prose } = self.surroundings[unit];
        row.put([self.places[0][usize::from(own.worth)], self.places[1][usize::from(with_heads)]]);
        row.put([
            own.worth.saturating_sub(earlier_prose),
            log(self.totals.before(unit).values),
            log(self.totals.before(unit).matched),
        ]);
        let label_match = at(label as usize);
        let since = self.totals.sum(Extent::new((label as usize + 1).min(unit), unit));
        row.put([relative(faded_before), relative(faded_after), relative(label_match.worth), label_match.share]);
        row.put([log((unit as u32).saturating_sub(label)), log(since.bytes)]);
        row.put([log(self.totals.sum(Extent::new(unit.saturating_sub(1), unit)).bytes)]);
        let (offer, name_worth) = self.offers.get(unit).copied().unwrap_or_default();
        let RowPlace { in_named_column, in_any_column, from_best } =
            self.rows.get(input.block(unit)).copied().unwrap_or_default();
        row.put([offer, relative(name_worth), in_named_column, in_any_column, from_best, from_best.abs_diff(128)]);
    }

    fn write_heads(&self, unit: usize, row: &mut FeatureRow) {
        let all = &self.input.page.groups().all;
        let innermost = self.input.page.groups().of_block[self.input.block(unit)] as usize;
        let outer = |index: usize| self.groups[all[index].parent as usize].headed as usize;
        let mut nearest = self.groups[innermost].headed as usize;
        let is_head = self.groups[nearest].head_units.contains(unit);
        row.put([all[innermost].kind as u8, is_head.into(), self.groups[innermost].path.sum()]);
        nearest = if is_head { outer(nearest) } else { nearest };
        for index in [nearest, outer(nearest)] {
            let GroupMatch { head, head_units, units, .. } = self.groups[index];
            let UnitMatch { worth, strength, share: matched, rarity, pairs, .. } = head;
            let distance = (unit as u32).abs_diff(head_units.end);
            row.put([
                all[index].kind as u8,
                worth,
                share(worth.into(), self.best_head.into()),
                strength,
                matched,
                rarity,
                pairs,
            ]);
            row.put([log(distance), log(self.totals.sum(units).bytes), log(self.totals.sum(head_units).bytes)]);
        }
    }

    /// The item, the list and the section that it is in, each as a whole.
    fn write_runs(&self, unit: usize, row: &mut FeatureRow) {
        let (input, groups) = (self.input, self.input.page.groups());
        let block = input.block(unit);
        let innermost = &self.groups[groups.of_block[block] as usize];
        let (list, index) = (&self.groups[innermost.list as usize], innermost.list as usize);
        let item = groups.all[index]
            .item_of(block)
            .map_or(Extent::new(block, block + 1), |item| groups.all[index].items[item]);
        let item_units = input.units.of_blocks(item);
        let near = item_units.intersect(Extent::new(unit.saturating_sub(4), unit + 5));
        let in_item =
            self.matches.of_unit[near.range()].iter().fold(Coverage::default(), |all, own| all.or(own.coverage));
        let with_heads = in_item.or(innermost.path).sum();
        row.put([
            in_item.sum(),
            share(with_heads.into(), self.best_with_heads.into()),
            log(item_units.len() as u32),
            log(unit as u32 - item_units.start),
        ]);
        let blocks = groups.all[index].blocks;
        let is_table = groups.all[index].kind == GroupKind::Table;
        row.put([groups.all[index].kind as u8, if is_table { share(blocks.len() as u32, self.most_rows) } else { 0 }]);
        row.put([
            list.head.worth,
            list.head.coverage.count(),
            log(block as u32 - blocks.start.max(groups.all[index].head.end).min(block as u32)),
            log(blocks.end - 1 - block as u32),
        ]);
        for run in [index, innermost.section as usize] {
            row.put(*self.runs[run].get_or_init(|| self.describe_run(&self.groups[run])));
            row.put([share(self.matches.of_unit[unit].worth.into(), self.groups[run].best.into())]);
        }
    }

    fn describe_run(&self, run: &GroupMatch) -> [u8; 10] {
        let (sum, count) = (self.totals.sum(run.units), run.units.len() as u32);
        let mean = |total: u32| (total / count.max(1)) as u8;
        [
            log(count),
            log(sum.bytes / count.max(1)),
            mean(sum.capitals),
            mean(sum.digits),
            share(sum.links, count),
            share(sum.values, count),
            run.whole.or(run.path).sum(),
            share(run.best.into(), self.matches.best.into()),
            share(sum.matched, count),
            mean(sum.worth),
        ]
    }
}

fn places(worths: impl Iterator<Item = u8>) -> [u8; 256] {
    let mut counts = [0; 256];
    worths.for_each(|worth| counts[usize::from(worth)] += 1);
    (0..255).rev().for_each(|worth| counts[worth] += counts[worth + 1]);
    counts.map(log)
}
