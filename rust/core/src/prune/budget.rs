//! Spends a budget: on the best picks of a ranking, or else on the page from its start.

use rustc_hash::FxHashSet;

use super::cost::Costs;
use super::eligibility::Eligibility;
use super::rank::Ranking;
use super::twins::Twin;
use super::units::{Shape, Unit};
use super::{Fate, Piece, sentences};
use crate::flatten::{BlockKind, ContainerKind, Extent};
use crate::page::Page;

/// So many picks in a row that do not fit mean that the budget is as good as spent.
const MOST_MISSES: usize = 24;
/// Printing a piece may take a pass over its block, so past this many the rest are joined.
const MOST_PIECES_OF_BLOCK: usize = 256;
/// A list or table of more items than this shows only its first few, until the rest of the page has had its turn.
const LONG_RUN: usize = 12;
const RUN_SAMPLE: usize = 5;
/// Text this long that cannot be cut is data, and must not keep the prose after it out of a budget.
const BLOB_BYTES: usize = 1000;

pub(super) struct Picker<'a> {
    page: &'a Page,
    eligibility: &'a Eligibility,
    units: &'a [Unit],
    costs: Costs<'a>,
    left: Option<usize>,
    /// By unit.
    chosen: Vec<bool>,
    /// Whether nothing has been chosen.
    is_empty: bool,
    /// The start of a sentence, where no whole one fits.
    fragment: Option<Piece>,
    /// Whether something was left out for lack of room.
    pub is_full: bool,
}

impl<'a> Picker<'a> {
    pub fn new(
        page: &'a Page,
        eligibility: &'a Eligibility,
        units: &'a [Unit],
        costs: Costs<'a>,
        budget: Option<usize>,
    ) -> Self {
        Self {
            page,
            eligibility,
            units,
            costs,
            left: budget,
            chosen: vec![false; units.len()],
            is_empty: true,
            fragment: None,
            is_full: false,
        }
    }

    pub fn take_best(&mut self, ranking: &Ranking) {
        let mut printed = FxHashSet::default();
        let mut misses = 0;
        let is_limited = self.left.is_some();
        for pick in ranking.picks.iter().filter(|pick| is_limited || !pick.is_filler) {
            let repeat_key = ranking.repeat_key(self.page, self.units, pick);
            if repeat_key.is_some_and(|repeat_key| printed.contains(&repeat_key))
                || pick.leader().is_some_and(|unit| !self.chosen[unit])
            {
                continue;
            }
            let bundle = ranking.bundle(pick);
            // The best answer is worth printing bare if its heading does not fit.
            if self.take(&bundle) || (self.is_empty && self.take(&[pick.unit])) {
                printed.extend(repeat_key);
                misses = 0;
            } else {
                misses += 1;
            }
            if misses > MOST_MISSES || self.left.is_some_and(|left| left < 4) {
                self.is_full = true;
                break;
            }
        }
        if let Some(best) = ranking.picks.first() {
            self.take_fragment_if_empty(best.unit as usize);
        }
    }

    pub fn take_in_order(&mut self, folds_runs: bool) {
        let (eligibility, units) = (self.eligibility, self.units);
        let is_late = if folds_runs { late_in_runs(self.page) } else { Vec::new() };
        let is_wanted = |unit: &Unit| {
            eligibility.fates[unit.block as usize] == Fate::Kept
                && (unit.text.is_empty() || !eligibility.past_focus(unit.text).is_empty())
                && (unit.shape == Shape::Silent || eligibility.twin(unit.node as usize) == Twin::No)
        };
        let turn = |late: bool| {
            let is_late = &is_late;
            (0..units.len()).filter(move |&index| {
                is_wanted(&units[index]) && is_late.get(units[index].block as usize).is_some_and(|&is| is) == late
            })
        };
        let is_blob =
            |unit: &Unit| unit.shape == Shape::Text && unit.text.len() > BLOB_BYTES && eligibility.focus.is_none();
        let is_stop = |&index: &usize| !self.take(&[index as u32]) && !is_blob(&units[index]);
        let Some(stop) = turn(false).chain(turn(true)).find(is_stop) else { return };
        // A heading with nothing under it is better left to the marker.
        let first = self.chosen.iter().position(|&chosen| chosen).unwrap_or(stop);
        for last in (first + 1..stop).rev().take_while(|&last| units[last].shape.is_heading()) {
            self.chosen[last] =
                eligibility.focus.is_some_and(|focus| units[last].node as usize <= focus) && self.chosen[last];
        }
        self.take_fragment_if_empty(stop);
    }

    /// Takes all of `bundle` or none of it.
    fn take(&mut self, bundle: &[u32]) -> bool {
        let new: Vec<usize> = bundle.iter().map(|&unit| unit as usize).filter(|&unit| !self.chosen[unit]).collect();
        if let Some(left) = self.left {
            let cost = new.iter().try_fold(0, |sum, &unit| Some(sum + self.cost(unit, left - sum)?));
            let Some(cost) = cost else {
                self.is_full = true;
                return false;
            };
            self.left = Some(left - cost);
        }
        self.is_empty = false;
        new.into_iter().for_each(|unit| self.chosen[unit] = true);
        true
    }

    /// What a unit costs, if that is at most `most`.
    fn cost(&mut self, index: usize, most: usize) -> Option<usize> {
        const MOST_BYTES_PER_TOKEN: usize = 16;
        let unit = Unit { text: self.eligibility.past_focus(self.units[index].text), ..self.units[index] };
        if unit.text.len() > (most + 1) * MOST_BYTES_PER_TOKEN && unit.shape != Shape::Silent {
            return None;
        }
        let joins = |other: usize| {
            self.chosen.get(other) == Some(&true)
                && self.units[other].node == unit.node
                && self.units[other].block == unit.block
        };
        let joins = joins(index + 1) || joins(index.wrapping_sub(1));
        Some(self.costs.of(&unit, joins)).filter(|&cost| cost <= most)
    }

    fn take_fragment_if_empty(&mut self, index: usize) {
        const BYTES_PER_TOKEN: usize = 4;
        let (flow, unit) = (&self.page.flow, &self.units[index]);
        let Some(left) = self.left.filter(|_| unit.shape == Shape::Text && self.is_empty) else {
            return;
        };
        let text = self.eligibility.past_focus(unit.text);
        let end = sentences::words_end(flow, &flow.blocks[unit.block as usize], text, left * BYTES_PER_TOKEN);
        self.fragment = end.map(|end| Piece::Text { block: unit.block, text: Extent { end, ..text } });
    }

    pub fn into_pieces(self) -> Vec<Piece> {
        let mut pieces = Vec::from_iter(self.fragment);
        let mut in_block = 0;
        for (unit, _) in self.units.iter().zip(self.chosen).filter(|&(_, chosen)| chosen) {
            match pieces.last_mut() {
                Some(Piece::Text { block, text }) if *block == unit.block => {
                    if text.end == unit.text.start || in_block == MOST_PIECES_OF_BLOCK {
                        text.end = unit.text.end;
                        continue;
                    }
                    in_block += 1;
                }
                _ => in_block = 1,
            }
            pieces.push(Piece::Text { block: unit.block, text: self.eligibility.past_focus(unit.text) });
        }
        pieces
    }
}

/// By block: whether it is past the first few items of a long list or table.
fn late_in_runs(page: &Page) -> Vec<bool> {
    let flow = &page.flow;
    // By container: how many items it has, and the block that the first late one starts at.
    let mut runs = vec![(0, 0); flow.containers.len()];
    let items = flow.containers.iter().filter(|item| matches!(item.kind, ContainerKind::Item { .. }));
    let rows = (0..).zip(&flow.blocks).filter(|(_, row)| row.kind == BlockKind::Row);
    for (run, start) in
        items.map(|item| (item.parent, item.blocks.start)).chain(rows.map(|(at, row)| (row.container, at)))
    {
        let (count, late) = &mut runs[run as usize];
        *late = if *count == RUN_SAMPLE { start } else { *late };
        *count += 1;
    }
    let mut is_late = vec![false; flow.blocks.len()];
    for (container, (count, late)) in flow.containers.iter().zip(runs) {
        let is_run = matches!(container.kind, ContainerKind::List | ContainerKind::Table { .. });
        if is_run && count > LONG_RUN && !is_late[late as usize] {
            is_late[late as usize..container.blocks.end as usize].fill(true);
        }
    }
    is_late
}
