//! Keeps the account of a budget: which units are chosen, and what they cost with the markers that they make necessary.

use std::sync::atomic::Ordering::Relaxed;

use super::cost::{self, Costs};
use super::eligibility::Eligibility;
use super::selection::{NarrowedTables, Piece};
use super::units::{Shape, Unit, Units};
use super::{heads, markers, sentences};
use crate::flatten::Extent;
use crate::page::Page;

/// Printing a piece may take a pass over its block, so past this many the rest are joined.
const MOST_PIECES_OF_BLOCK: usize = 256;
/// How many silent units or duplicates may lie between two that count as neighbours.
const MOST_SKIPPED: usize = 8;
/// What the end of a run may give back, by closing a gap or completing a list.
const MOST_REFUND: isize = 2 * markers::COUNT_TOKENS as isize;

pub(super) struct Picker<'a> {
    pub page: &'a Page,
    pub eligibility: &'a Eligibility,
    pub units: &'a Units,
    costs: Costs<'a>,
    budget: Option<isize>,
    spent: isize,
    /// By unit.
    chosen: Vec<bool>,
    /// By group, for the lists and tables that have been started: how many units each has, and how many are chosen.
    counts: Vec<(u32, u32)>,
    /// The units that are printed only in part, in order, each with that part.
    pub excerpts: Vec<(usize, Extent)>,
    pub narrowed: NarrowedTables,
    /// Whether something was left out for lack of room.
    pub is_full: bool,
}

impl<'a> Picker<'a> {
    pub fn new(
        page: &'a Page,
        eligibility: &'a Eligibility,
        units: &'a Units,
        costs: Costs<'a>,
        budget: Option<usize>,
    ) -> Self {
        Self {
            page,
            eligibility,
            units,
            costs,
            budget: budget.map(|budget| budget.min(1 << 30) as isize),
            spent: 0,
            chosen: vec![false; units.len()],
            counts: vec![(0, 0); page.groups().all.len()],
            excerpts: Vec::new(),
            narrowed: NarrowedTables::default(),
            is_full: false,
        }
    }

    pub fn left(&self) -> Option<usize> {
        self.budget.map(|budget| (budget - self.spent).max(0) as usize)
    }

    pub fn spent(&self) -> usize {
        self.spent.max(0) as usize
    }

    pub fn is_chosen(&self, unit: usize) -> bool {
        self.chosen[unit]
    }

    pub fn is_printable(&self, unit: usize) -> bool {
        self.eligibility.prints(&self.units[unit])
    }

    /// Sets tokens aside for markers, or with a negative number gives them back.
    pub fn reserve(&mut self, tokens: isize) {
        self.spent += tokens;
    }

    /// The lists and tables of which only a part is chosen, and that would have to say so.
    pub fn started_groups(&self) -> Vec<usize> {
        (0..self.counts.len()).filter(|&group| (1..self.counts[group].0).contains(&self.counts[group].1)).collect()
    }

    /// Takes these units with their heads, or else nothing.
    pub fn take_with_heads(&mut self, run: Extent, partner: Option<usize>) -> bool {
        let first = run.range().find(|&unit| self.is_printable(unit));
        let last = run.range().rfind(|&unit| self.is_printable(unit)).filter(|&last| Some(last) != first);
        let (page, units) = (self.page, self.units);
        let heads = [first, last, partner].into_iter().flatten().flat_map(|unit| heads::of_unit(page, units, unit));
        self.take(heads.chain(partner).chain(run.range()))
    }

    /// Takes all of these units that can be printed, or else none.
    pub fn take(&mut self, units: impl Iterator<Item = usize>) -> bool {
        let (before, mut added) = (self.spent, smallvec::SmallVec::<[usize; 16]>::new());
        let Some(budget) = self.budget else {
            units.for_each(|unit| self.chosen[unit] = self.is_printable(unit));
            return true;
        };
        for unit in units {
            if self.chosen[unit] || !self.is_printable(unit) {
                continue;
            }
            self.spent += self.cost(unit, self.text_of(unit), budget + MOST_REFUND - self.spent);
            self.spent += self.choose(unit, true);
            added.push(unit);
            if self.spent > budget + MOST_REFUND {
                break;
            }
        }
        if self.spent <= budget || added.is_empty() {
            return true;
        }
        added.into_iter().for_each(|unit| _ = self.choose(unit, false));
        (self.spent, self.is_full) = (before, true);
        false
    }

    /// Gives up a chosen unit. Its room is not used again.
    pub fn put_back(&mut self, unit: usize) {
        self.choose(unit, false);
    }

    /// Takes as many of a unit's first words as there is room for. Nothing more is taken after that.
    pub fn take_fragment(&mut self, unit: usize) -> bool {
        const BYTES_PER_TOKEN: usize = 6;
        let (flow, text) = (&self.page.flow, self.text_of(unit));
        let can_be_cut = matches!(self.units[unit].shape, Shape::Text | Shape::Code | Shape::Row | Shape::Heading(_));
        let Some(left) = self.left().filter(|_| can_be_cut) else { return false };
        let block = &flow.blocks[self.units[unit].block as usize];
        let mut bytes = left * BYTES_PER_TOKEN;
        while let Some(end) = sentences::words_end(flow, block, text, bytes) {
            let cost = self.cost(unit, Extent { end, ..text }, left as isize);
            if cost <= left as isize {
                self.spent += cost;
                (self.chosen[unit], self.excerpts) = (true, vec![(unit, Extent { end, ..text })]);
                return true;
            }
            bytes = (end - text.start) as usize * 9 / 10;
        }
        false
    }

    fn text_of(&self, unit: usize) -> Extent {
        match self.excerpts.binary_search_by_key(&unit, |&(cut, _)| cut) {
            Ok(found) => self.excerpts[found].1,
            Err(_) => self.eligibility.past_focus(self.units[unit].text),
        }
    }

    /// What printing `text` of a unit adds, or anything over `most` where it is plainly more than that.
    fn cost(&mut self, index: usize, text: Extent, most: isize) -> isize {
        const MOST_BYTES_PER_TOKEN: isize = 16;
        let unit = Unit { text, ..self.units[index] };
        let is_narrowed = self.narrowed.columns_of(&self.page.flow.blocks[unit.block as usize]).is_some();
        if text.len() as isize > (most + 1) * MOST_BYTES_PER_TOKEN && unit.shape != Shape::Silent && !is_narrowed {
            return most + MOST_REFUND + 1;
        }
        let mut cost = self.own_cost(index, &unit) as isize;
        if !self.eligibility.leaves_gap(&unit) {
            return cost;
        }
        cost += markers::CUT_TOKENS as isize;
        let counts = |other: &usize| self.eligibility.leaves_gap(&self.units[*other]);
        let before = (0..index).rev().take(MOST_SKIPPED).find(counts).or(index.checked_sub(MOST_SKIPPED));
        let after = (index + 1..self.units.len()).take(MOST_SKIPPED).find(counts).or(Some(index + MOST_SKIPPED));
        for other in [before, after.filter(|&after| after < self.units.len())] {
            if other.is_none_or(|other| self.chosen[other]) {
                let saved = other.map_or(0, |other| self.costs.saved_beside(&unit, &self.units[other]));
                cost -= (markers::CUT_TOKENS + saved) as isize;
            }
        }
        cost.max(-(cost::LINE_TOKENS as isize))
    }

    fn own_cost(&mut self, index: usize, unit: &Unit) -> usize {
        // The budget decides a table's columns, and how many options a select in focus shows.
        if unit.text != self.units[index].text || unit.shape == Shape::Row || self.eligibility.focus.is_some() {
            return self.costs.of(unit, &self.narrowed);
        }
        let known = &self.units.known_costs[index];
        match known.load(Relaxed) {
            0 => {
                let cost = self.costs.of(unit, &self.narrowed);
                known.store(cost.try_into().unwrap_or(0), Relaxed);
                cost
            }
            cost => cost.into(),
        }
    }

    /// Returns what that adds for markers: a list or table says how much is missing, until nothing is.
    fn choose(&mut self, unit: usize, is_chosen: bool) -> isize {
        self.chosen[unit] = is_chosen;
        let counted_by = |unit: &Unit| {
            self.eligibility.counted_by(self.page, unit.block as usize).filter(|_| self.eligibility.leaves_gap(unit))
        };
        let Some(list) = counted_by(&self.units[unit]) else { return 0 };
        if self.counts[list].0 == 0 {
            let all = &self.units[self.units.of_blocks(self.page.groups().all[list].blocks).range()];
            self.counts[list].0 = all.iter().filter(|unit| counted_by(unit) == Some(list)).count() as u32;
        }
        let (all, chosen) = &mut self.counts[list];
        *chosen = if is_chosen { *chosen + 1 } else { chosen.saturating_sub(1) };
        (isize::from(*chosen == 1) - isize::from(chosen == all)) * self.costs.of_count_marker() as isize
    }

    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut in_block = 0;
        for (index, unit) in self.units.iter().enumerate().filter(|&(index, _)| self.chosen[index]) {
            let own = self.text_of(index);
            match pieces.last_mut() {
                Some(Piece::Text { block, text }) if *block == unit.block => {
                    if text.end == own.start || in_block == MOST_PIECES_OF_BLOCK {
                        text.end = own.end;
                        continue;
                    }
                    in_block += 1;
                }
                _ => in_block = 1,
            }
            pieces.push(Piece::Text { block: unit.block, text: own });
        }
        pieces
    }
}
