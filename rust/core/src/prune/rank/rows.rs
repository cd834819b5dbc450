//! Where each row of a table stands among the others, for questions that compare them.

use super::input::RankInput;
use super::matches::Matches;
use crate::flatten::{BlockKind, CELL_BREAK, Extent, Flow};
use crate::groups::{Group, GroupKind};
use crate::prune::Policy;
use crate::prune::policy::AnswerKinds;

const MOST_COLUMNS: usize = 64;
/// Beyond this a row is no extreme.
const FAR: u8 = 40;

#[derive(Debug, Clone, Copy)]
pub(super) struct RowPlace {
    /// How many rows are more extreme, in a column that the question names and in any column.
    pub in_named_column: u8,
    pub in_any_column: u8,
    /// How many rows it is from the one that matches best. 128 is that row.
    pub from_best: u8,
}

impl Default for RowPlace {
    fn default() -> Self {
        Self { in_named_column: u8::MAX, in_any_column: u8::MAX, from_best: 0 }
    }
}

/// A table's rows without its header.
pub(super) fn body(flow: &Flow, table: &Group) -> Extent {
    let first = table.blocks.range().find(|&row| flow.blocks[row].kind == BlockKind::Row);
    Extent::new(first.unwrap_or(table.blocks.end as usize), table.blocks.end as usize)
}

pub(super) fn cells(flow: &Flow, row: usize) -> impl Iterator<Item = Extent> + Clone {
    let text = flow.blocks[row].text;
    let cells = flow.str(text).split(CELL_BREAK).take(MOST_COLUMNS);
    cells.scan(text.start as usize, |start, cell| {
        let own = Extent::new(*start, *start + cell.len());
        *start += cell.len() + 1;
        Some(own)
    })
}

/// The worth of a row's best match.
pub(super) fn worth(input: &RankInput<'_>, matches: &Matches, row: usize) -> u8 {
    input.units.of_block(row).range().map(|unit| matches.of_unit[unit].worth).max().unwrap_or(0)
}

/// By column: the strongest match in that cell of a row.
pub(super) fn strengths(flow: &Flow, policy: &Policy, row: usize) -> Vec<f32> {
    let text = flow.blocks[row].text;
    let spans = cells(flow, row).map(|cell| Extent { start: cell.start - text.start, end: cell.end - text.start });
    let mut strengths = vec![0.0_f32; spans.clone().count()];
    for hit in policy.matcher.find(flow.str(text), spans) {
        strengths[hit.span as usize] = strengths[hit.span as usize].max(hit.strength);
    }
    strengths
}

/// By block, or empty where the page has no table.
pub(super) fn places(input: &RankInput<'_>, matches: &Matches, policy: &Policy) -> Vec<RowPlace> {
    let flow = &input.page.flow;
    let mut places = Vec::new();
    for table in input.page.groups().all.iter().filter(|group| group.kind == GroupKind::Table) {
        places.resize(flow.blocks.len(), RowPlace::default());
        let rows = body(flow, table);
        let of_row = |row: usize| worth(input, matches, row);
        if let Some(best) = rows.range().rev().max_by_key(|&row| of_row(row)).filter(|&row| of_row(row) > 0) {
            rows.range().for_each(|row| {
                places[row].from_best =
                    (128 + row).saturating_sub(best).clamp(128 - FAR as usize, 128 + FAR as usize) as u8
            });
        }
        if policy.answers.contains(AnswerKinds::COMPARISON) && rows.len() > 2 {
            let header = (rows.start > table.blocks.start).then(|| strengths(flow, policy, rows.start as usize - 1));
            place_extremes(flow, rows, &header.unwrap_or_default(), &mut places);
        }
    }
    places
}

fn place_extremes(flow: &Flow, rows: Extent, header: &[f32], places: &mut [RowPlace]) {
    let mut columns: Vec<Vec<(f64, usize)>> = Vec::new();
    for row in rows.range() {
        for (column, cell) in cells(flow, row).enumerate() {
            columns.resize(columns.len().max(column + 1), Vec::new());
            columns[column].extend(number(flow.str(flow.trim(cell))).map(|number| (number, row)));
        }
    }
    for (index, column) in columns.iter_mut().enumerate().filter(|(_, column)| column.len() * 2 > rows.len()) {
        column.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(number, row) in column.iter() {
            let below = column.partition_point(|other| other.0 < number);
            let above = column.len() - column.partition_point(|other| other.0 <= number);
            // Of many equal values, none stands out.
            let equal = column.len() - below - above - 1;
            let place = (below.min(above) + equal / 3).min(FAR.into()) as u8;
            places[row].in_any_column = places[row].in_any_column.min(place);
            if header.get(index).is_some_and(|&strength| strength > 0.0) {
                places[row].in_named_column = places[row].in_named_column.min(place);
            }
        }
    }
}

/// The number that a cell starts with, well enough to order a column: "1,200 km", "$5.50", "3:41".
pub(super) fn number(cell: &str) -> Option<f64> {
    let start = cell.char_indices().take(3).find(|(_, c)| c.is_ascii_digit())?.0;
    let digits = cell[start..].chars().take(24).take_while(|c| matches!(c, '0'..='9' | '.' | ',' | ':'));
    digits.filter(|c| !matches!(c, ',' | ':')).collect::<String>().trim_end_matches('.').parse().ok()
}
