//! Which columns a table keeps when it does not fit: those that the question needs, and others while rows are not lost.

use rustc_hash::FxHashSet;

use super::input::RankInput;
use super::matches::Matches;
use super::{rows, weights};
use crate::flatten::{BlockKind, ContainerKind, Extent, MarkKind};
use crate::groups::{Group, GroupKind};
use crate::prune::Policy;
use crate::prune::cost::estimate;
use crate::semantics::values::ValueKinds;

const MOST_TABLES: usize = 4;
const SAMPLE_ROWS: usize = 24;
const LINK_TOKENS: usize = 4;

pub struct TableColumns {
    pub container: u32,
    pub units: Extent,
    columns: Vec<Column>,
    /// What the best row is worth, the best two, and so on.
    row_values: Vec<f32>,
    /// How much of what the page is worth is in this table.
    share: f32,
}

struct Column {
    index: usize,
    is_needed: bool,
    weight: f32,
    /// In a typical row.
    tokens: f32,
}

/// The tables that are likeliest to hold the answer, if they have a header to say which columns remain.
pub(super) fn of_tables(
    input: &RankInput<'_>,
    matches: &Matches,
    policy: &Policy,
    values: &[f32],
) -> Vec<TableColumns> {
    let value = |table: &Group| values[input.units.of_blocks(table.blocks).range()].iter().sum::<f32>();
    let tables = input.page.groups().all.iter().filter(|group| group.kind == GroupKind::Table);
    let mut tables: Vec<(f32, &Group)> = tables.map(|table| (value(table), table)).collect();
    tables.sort_by(|a, b| b.0.total_cmp(&a.0));
    let whole: f32 = values.iter().sum();
    let describe =
        |&(value, table): &(f32, &Group)| TableColumns::new(input, matches, policy, table, values, value / whole);
    tables.iter().take(MOST_TABLES).filter_map(describe).collect()
}

impl TableColumns {
    fn new(
        input: &RankInput<'_>,
        matches: &Matches,
        policy: &Policy,
        table: &Group,
        values: &[f32],
        share: f32,
    ) -> Option<Self> {
        let flow = &input.page.flow;
        let body = rows::body(flow, table);
        let header = (body.start as usize)
            .checked_sub(1)
            .filter(|&row| flow.blocks[row].kind == BlockKind::HeaderRow && !body.is_empty())?;
        let container = flow.blocks[header].container;
        let ContainerKind::Table { columns: count @ 3..=64 } = flow.containers[container as usize].kind else {
            return None;
        };
        // A row that is cut into sentences cannot also be cut into columns.
        if input.units.of_blocks(body).len() > body.len() * 2 || input.units.of_block(header).len() > 1 {
            return None;
        }
        let named = rows::strengths(flow, policy, header);
        let best = body.range().rev().max_by_key(|&row| rows::worth(input, matches, row));
        let best = best.filter(|&row| input.units.of_block(row).len() == 1)?;
        let in_best = rows::strengths(flow, policy, best);
        let sample = body.range().step_by(body.len().div_ceil(SAMPLE_ROWS));
        let mut cells = vec![Vec::new(); count as usize];
        for row in sample.clone() {
            cells.iter_mut().zip(rows::cells(flow, row)).for_each(|(column, cell)| column.push((row, cell)));
        }
        let (mut columns, mut names, height) = (Vec::new(), 0, sample.count());
        for (index, cells) in cells.iter().enumerate() {
            let texts = || cells.iter().map(|&(_, cell)| flow.str(flow.trim(cell))).filter(|text| !text.is_empty());
            let is_mostly = |test: &dyn Fn(&str) -> bool| texts().filter(|text| test(text)).count() * 2 > height;
            let is_worded = is_mostly(&|text| {
                rows::number(text).is_none() && text.chars().filter(|c| c.is_alphabetic()).count() > 2
            });
            let is_distinct = texts().collect::<FxHashSet<_>>().len() * 3 > height * 2;
            let is_date = is_mostly(&|text| ValueKinds::DATE.is_in(text));
            let is_name = is_worded && is_distinct && !is_date;
            let is_wanted = is_mostly(&|text| (policy.values - ValueKinds::QUANTITY).is_in(text));
            let strength = |strengths: &[f32]| strengths.get(index).copied().unwrap_or(0.0);
            let controls = |&(row, cell): &(usize, Extent)| {
                let marks = flow.marks_of(&flow.blocks[row]).iter().take(256);
                marks
                    .filter(|mark| {
                        matches!(mark.kind, MarkKind::Control { .. } | MarkKind::Image)
                            && cell.contains(mark.text.start as usize)
                    })
                    .count()
            };
            let tokens =
                cells.iter().map(|cell| estimate(flow.str(cell.1)) + LINK_TOKENS * controls(cell) + 1).sum::<usize>();
            let weight = weights::column(strength(&named), is_name && names == 0, is_worded, is_wanted, index == 0);
            let is_needed = (is_name && names == 0)
                || is_wanted
                || strength(&named).max(strength(&in_best)) > weights::NAMED_COLUMN;
            names += usize::from(is_name);
            columns.push(Column { index, is_needed, weight, tokens: tokens as f32 / height as f32 });
        }
        columns[0].is_needed |= names == 0;
        columns.sort_by(|a, b| {
            b.is_needed.cmp(&a.is_needed).then((b.weight * a.tokens).total_cmp(&(a.weight * b.tokens)))
        });
        let mut row_values: Vec<f32> =
            body.range().map(|row| values[input.units.of_block(row).range()].iter().sum()).collect();
        row_values.sort_by(|a, b| b.total_cmp(a));
        (1..row_values.len()).for_each(|row| row_values[row] += row_values[row - 1]);
        Some(Self { container, units: input.units.of_blocks(table.blocks), columns, row_values, share })
    }

    /// A bit for each column to keep where `left` tokens are left, or None for all of them.
    pub fn columns_for(&self, left: usize) -> Option<u64> {
        let width = |count: usize| 2.0 + self.columns[..count].iter().map(|column| column.tokens).sum::<f32>();
        let rows_in =
            |room: f32, count: usize| ((room - weights::TABLE_TOKENS - 5.0 * count as f32) / width(count)) as usize;
        let all = self.columns.len();
        if self.share > 0.5 && rows_in(left as f32, all) >= self.row_values.len() {
            return None;
        }
        let room = left as f32 * (self.share * weights::TABLE_ROOM).min(1.0);
        // The chance that both the answer's column and its row are kept.
        let chance = |count: usize| {
            let rows = rows_in(room, count).clamp(1, self.row_values.len());
            self.columns[..count].iter().map(|column| column.weight).sum::<f32>() * self.row_values[rows - 1]
        };
        let needed = self.columns.iter().filter(|column| column.is_needed).count().max(2);
        let count = (needed..=all).max_by(|&a, &b| chance(a).total_cmp(&chance(b))).filter(|&count| count < all)?;
        Some(self.columns[..count].iter().map(|column| 1 << column.index).sum())
    }
}
