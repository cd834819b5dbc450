//! Spends a budget on the best picks of a ranking.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::picker::Picker;
use super::rank::{Pick, Ranking, TableColumns};
use super::repetition::plain_target;
use super::units::Shape;
use super::{heads, markers};
use crate::flatten::Extent;
use crate::view::Format;

/// So many picks in a row that do not fit mean that the budget is as good as spent.
const MOST_MISSES: usize = 40;
const LEAST_USEFUL_TOKENS: usize = 3;

pub(super) fn take(picker: &mut Picker<'_>, ranking: &Ranking, format: Format) {
    picker.reserve(if format.has_ids() { markers::MORE_TOKENS as isize } else { 0 });
    if picker.left().is_some() {
        picker.excerpts.clone_from(&ranking.excerpts);
    }
    let fillers = ranking.picks.partition_point(|pick| !pick.is_filler);
    // A row of JSON always has all its cells.
    let tables = if format == Format::Json { &[][..] } else { &ranking.tables };
    let mut taker = Taker { tables, printed: FxHashSet::default(), seen_tables: Vec::new(), is_empty: true };
    taker.take_all(picker, &ranking.picks[..fillers]);
    complete_groups(picker);
    if picker.left().is_some() {
        taker.take_all(picker, &ranking.picks[fillers..]);
        complete_groups(picker);
    }
    if let Some(best) = ranking.picks.first().filter(|_| taker.is_empty) {
        best.units.range().find(|&unit| picker.is_printable(unit)).map(|unit| picker.take_fragment(unit));
    }
}

/// A list or table that fits is kept whole.
fn complete_groups(picker: &mut Picker<'_>) {
    let is_full = picker.is_full;
    for group in picker.started_groups().into_iter().rev() {
        let units = picker.units.of_blocks(picker.page.groups().all[group].blocks);
        picker.take(units.range());
    }
    picker.is_full |= is_full;
}

struct Taker<'a> {
    tables: &'a [TableColumns],
    printed: FxHashSet<u64>,
    /// The tables whose columns have been chosen.
    seen_tables: Vec<u32>,
    is_empty: bool,
}

impl Taker<'_> {
    fn take_all(&mut self, picker: &mut Picker<'_>, picks: &[Pick]) {
        let mut misses = 0;
        for pick in picks {
            if misses > MOST_MISSES || picker.left().is_some_and(|left| left < LEAST_USEFUL_TOKENS) {
                picker.is_full = true;
                return;
            }
            let is_taken =
                pick.units.len() == 1 && picker.is_chosen(pick.units.start as usize) && pick.partner.is_none();
            if is_taken || pick.leader().is_some_and(|unit| !picker.is_chosen(unit)) {
                continue;
            }
            let key = repeat_key(picker, pick);
            if key.is_some_and(|key| self.printed.contains(&key)) {
                continue;
            }
            self.choose_columns(picker, pick);
            let is_single = pick.units.len() == 1;
            // The best answer is worth printing bare if its heads do not fit.
            if picker.take_with_heads(pick.units, pick.partner.map(|unit| unit as usize))
                || (self.is_empty && is_single && picker.take(pick.units.range()))
            {
                self.printed.extend(key);
                (misses, self.is_empty) = (0, false);
            } else {
                misses += 1;
            }
        }
    }

    /// A table's columns are settled before the first of its rows is paid for.
    fn choose_columns(&mut self, picker: &mut Picker<'_>, pick: &Pick) {
        let Some(left) = picker.left() else { return };
        for table in self.tables.iter().filter(|table| !table.units.intersect(pick.units).is_empty()) {
            if !self.seen_tables.contains(&table.container) {
                self.seen_tables.push(table.container);
                picker.narrowed.0.extend(table.columns_for(left).map(|columns| (table.container, columns)));
            }
        }
    }
}

/// A key that two picks share if the second would add nothing. None for a pick that is never a repeat.
fn repeat_key(picker: &Picker<'_>, pick: &Pick) -> Option<u64> {
    const SELF_CONTAINED_BYTES: usize = 60;
    const MOST_UNITS: usize = 200;
    let (page, units) = (picker.page, picker.units);
    let words = |text: Extent| page.flow.str(page.flow.trim(text));
    let mut key = FxHasher::default();
    let run = &units[pick.units.range()];
    let own =
        words(Extent { start: run.first()?.text.start, end: run.last().filter(|_| run.len() <= MOST_UNITS)?.text.end });
    own.hash(&mut key);
    let nodes = &page.nodes().all;
    for unit in run.iter().filter(|unit| unit.shape != Shape::Silent) {
        // Two controls that look alike may do different things, unless they are links to one address.
        let inline = nodes[unit.node as usize + 1..].iter().take_while(|node| node.inline).take(MOST_UNITS);
        for control in unit.shape.is_control().then(|| &nodes[unit.node as usize]).into_iter().chain(inline) {
            plain_target(page, control)?.hash(&mut key);
        }
    }
    if own.len() < SELF_CONTAINED_BYTES && run[0].shape != Shape::Link {
        let heads = heads::of_unit(page, units, pick.units.start as usize);
        let context = pick.partner.map(|unit| unit as usize).or(heads.first().copied());
        let is_own_value = pick.leader().is_some() || matches!(run[0].shape, Shape::Row | Shape::Image | Shape::Code);
        words(units[context.filter(|_| !is_own_value)?].text).hash(&mut key);
    }
    Some(key.finish())
}
