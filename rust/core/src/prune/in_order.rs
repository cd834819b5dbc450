//! Spends a budget on the page from its start, or from the focus.

use super::markers;
use super::picker::Picker;
use super::units::Shape;
use crate::flatten::{BlockKind, ContainerKind, Extent};
use crate::page::Page;

/// A list or table of more items than this shows only its first few, until the rest of the page has had its turn.
const LONG_LIST: usize = 12;
const LIST_SAMPLE: usize = 5;
/// Up to this share of a budget is left unspent, so that the output ends with a whole sentence.
const UNSPENT_DIVISOR: usize = 10;
/// So many units that neither fit nor can be cut are passed over, and then nothing smaller is likely to come.
const MOST_PASSED: usize = 200;

pub(super) fn take(picker: &mut Picker<'_>, has_markers: bool) {
    let (page, units, eligibility) = (picker.page, picker.units, picker.eligibility);
    if picker.take(0..units.len()) {
        return;
    }
    let slack = picker.left().unwrap_or(0) / UNSPENT_DIVISOR;
    picker.reserve(if has_markers { markers::reserve(slack * UNSPENT_DIVISOR) as isize } else { 0 });
    let is_late = if has_markers && eligibility.is_overview { late_in_lists(page) } else { Vec::new() };
    let start = units.of_blocks(Extent::new(0, eligibility.first_block)).end as usize;
    let turn = |late: bool| {
        let is_late = &is_late;
        (start..units.len()).filter(move |&unit| is_late.get(units[unit].block as usize).is_some_and(|&is| is) == late)
    };
    let (mut passed, mut is_empty) = (0, true);
    for unit in turn(false).chain(turn(true)) {
        if picker.is_chosen(unit) || !picker.is_printable(unit) {
            continue;
        }
        // However long its heads are, the focus must be shown for the reader to get further.
        if picker.take_with_heads(Extent::new(unit, unit + 1), None) || (is_empty && picker.take(unit..unit + 1)) {
            is_empty &= units[unit].shape == Shape::Silent;
            continue;
        }
        passed += 1;
        if picker.left() <= Some(slack) && !is_empty {
            return put_back_headings(picker, unit, slack);
        }
        if picker.take_fragment(unit) || passed > MOST_PASSED {
            return;
        }
    }
}

/// A heading with nothing under it is better left to the marker, unless the page is a list of headings.
fn put_back_headings(picker: &mut Picker<'_>, stop: usize, slack: usize) {
    const BYTES_PER_TOKEN: usize = 3;
    let mut bytes = slack * BYTES_PER_TOKEN;
    let first = (0..stop).find(|&unit| picker.is_chosen(unit)).unwrap_or(stop);
    for unit in (first + 1..stop).rev() {
        let (heading, next) = (&picker.units[unit], picker.units[stop].block as usize);
        let titles_next =
            picker.page.groups().headed_around(next).any(|group| group.head.contains(heading.block as usize));
        let is_focus = picker.eligibility.focus.is_some_and(|focus| heading.node as usize <= focus);
        if !heading.shape.is_heading() || !titles_next || is_focus || heading.text.len() > bytes {
            return;
        }
        bytes -= heading.text.len();
        if picker.is_chosen(unit) {
            picker.put_back(unit);
        }
    }
}

/// By block: whether it is past the first few items of a long list or table.
fn late_in_lists(page: &Page) -> Vec<bool> {
    let flow = &page.flow;
    // By container: how many items it has, and the block that the first late one starts at.
    let mut runs = vec![(0, 0); flow.containers.len()];
    let items = flow.containers.iter().filter(|item| matches!(item.kind, ContainerKind::Item { .. }));
    let rows = (0..).zip(&flow.blocks).filter(|(_, row)| row.kind == BlockKind::Row);
    for (run, start) in
        items.map(|item| (item.parent, item.blocks.start)).chain(rows.map(|(at, row)| (row.container, at)))
    {
        let (count, late) = &mut runs[run as usize];
        *late = if *count == LIST_SAMPLE { start } else { *late };
        *count += 1;
    }
    let mut is_late = vec![false; flow.blocks.len()];
    for (container, (count, late)) in flow.containers.iter().zip(runs) {
        let is_run = matches!(container.kind, ContainerKind::List | ContainerKind::Table { .. });
        if is_run && count > LONG_LIST && !is_late[late as usize] {
            is_late[late as usize..container.blocks.end as usize].fill(true);
        }
    }
    is_late
}
