//! Marks every gap. Most get a bare sign; a `More`, which costs five times as much, says what is missing and leads to it.
//!
//! A list or table that is kept in part always has one. So has the first gap, because focus continues from any node and
//! so that marker leads everywhere. The last gap and the largest get one as room allows.

use std::cmp::Reverse;

use super::eligibility::Eligibility;
use super::gaps::Gaps;
use super::marker_labels::{Labeller, count};
use super::selection::{NarrowedTables, Piece};
use crate::flatten::{BlockKind, ContainerKind, Extent};
use crate::groups::{Group, GroupKind};
use crate::page::Page;
use crate::semantics::aria::Role;
use crate::view::Format;

/// About what a `More` costs, one that counts a list's items, and a bare sign.
pub(super) const MORE_TOKENS: usize = 11;
pub(super) const COUNT_TOKENS: usize = 14;
pub(super) const CUT_TOKENS: usize = 2;

/// The most that a budget gives to the markers that are not a list's own.
pub(super) fn reserve(budget: usize) -> usize {
    (budget / 25).clamp(MORE_TOKENS, 5 * MORE_TOKENS)
}

struct Marker {
    gap: usize,
    node: u32,
    label: String,
}

/// The pieces with a mark at each gap. `spare` is what the markers that are not needed may cost, if there is a limit.
pub(super) fn insert(
    page: &Page,
    eligibility: &Eligibility,
    gaps: Gaps,
    narrowed: &NarrowedTables,
    format: Format,
    spare: Option<usize>,
) -> Vec<Piece> {
    if gaps.all.is_empty() && narrowed.0.is_empty() {
        return gaps.pieces;
    }
    let mut markers = Vec::new();
    if format.has_ids() {
        markers = of_groups(page, eligibility, &gaps);
        add_others(page, eligibility, &gaps, format, spare, &mut markers);
    }
    let mut has_marker = vec![false; gaps.all.len()];
    let mut placed: Vec<(usize, u32, Piece)> = Vec::new();
    let mut table_end = 0;
    markers.sort_by_key(|marker| marker.gap);
    for Marker { gap, node, label } in markers {
        // A marker among rows would end their table, so it follows the last of them.
        let mut place = gaps.all[gap].place;
        if format == Format::Semantic && gaps.is_among_rows(page, place) {
            table_end = (place.max(table_end)..).find(|&end| !gaps.is_among_rows(page, end)).unwrap_or(place);
            place = table_end;
        }
        has_marker[gap] |= place == gaps.all[gap].place;
        placed.push((place, node, Piece::More { node, label: label.into() }));
    }
    if format.has_ids() {
        note_columns(page, &gaps, narrowed, &mut placed);
    }
    for (gap, _) in gaps.all.iter().zip(has_marker).filter(|&(_, has_marker)| !has_marker) {
        match format {
            Format::Semantic if gap.is_inside_lines => {}
            Format::Json => {}
            _ if gaps.is_among_rows(page, gap.place) => placed.push((gap.place, 0, Piece::CutRows)),
            _ => placed.push((gap.place, 0, Piece::Cut)),
        }
    }
    placed.sort_by_key(|&(place, node, _)| (place, node));
    // A `More` shows the cut where it stands.
    placed.dedup_by(|next, cut| {
        let is_shown = cut.0 == next.0 && cut.2 == Piece::Cut;
        if is_shown {
            std::mem::swap(cut, next);
        }
        is_shown
    });
    let mut marked = Vec::with_capacity(gaps.pieces.len() + placed.len());
    let mut placed = placed.into_iter().peekable();
    for (place, piece) in gaps.pieces.into_iter().map(Some).chain([None]).enumerate() {
        marked
            .extend(std::iter::from_fn(|| placed.next_if(|&(before, ..)| before <= place)).map(|(.., marker)| marker));
        marked.extend(piece);
    }
    marked
}

/// A marker for each list or table of which some items are kept and some are not.
fn of_groups(page: &Page, eligibility: &Eligibility, gaps: &Gaps) -> Vec<Marker> {
    let flow = &page.flow;
    if gaps.left_out.is_empty() {
        return Vec::new();
    }
    // By block: the gap and the node where it is first cut.
    let mut first_cuts = vec![None; flow.blocks.len()];
    for (index, gap) in gaps.all.iter().enumerate().rev() {
        for &node in gaps.left_out[gap.nodes.clone()].iter().rev() {
            first_cuts[page.nodes().all[node as usize].block as usize] = Some((index, node));
        }
    }
    let is_kept = |item: &Extent| gaps.is_kept[item.range()].contains(&true);
    let marker = |group: &Group| {
        let rows = group
            .blocks
            .range()
            .filter(|&row| group.kind == GroupKind::Table && flow.blocks[row].kind == BlockKind::Row);
        let items = group.items.iter().copied().chain(rows.map(|row| Extent::new(row, row + 1)));
        let mut missing = items
            .clone()
            .filter(|item| !is_kept(item))
            .filter_map(|item| first_cuts[item.range()].iter().find_map(|&cut| cut));
        let (gap, node) = missing.next().filter(|_| items.clone().any(|item| is_kept(&item)))?;
        let noun = if group.kind == GroupKind::Table { "row" } else { "item" };
        Some(Marker { gap, node, label: format!("{} of {}", missing.count() + 1, count(items.count(), noun)) })
    };
    let kept = (0..flow.blocks.len()).filter(|&block| gaps.is_kept[block]);
    let mut started: Vec<usize> = kept.filter_map(|block| eligibility.counted_by(page, block)).collect();
    started.sort_unstable();
    started.dedup();
    // Equal lines in a row have a label of their own.
    let counted = started
        .into_iter()
        .filter_map(|list| marker(&page.groups().all[list]))
        .filter(|marker| !eligibility.is_repeat(marker.node as usize));
    counted.map(|marker| Marker { node: way_in(page, eligibility, marker.node, gaps, marker.gap), ..marker }).collect()
}

fn add_others(
    page: &Page,
    eligibility: &Eligibility,
    gaps: &Gaps,
    format: Format,
    spare: Option<usize>,
    markers: &mut Vec<Marker>,
) {
    let nodes_of = |gap: usize| &gaps.left_out[gaps.all[gap].nodes.clone()];
    // By gap: the first node that a list's marker leads to.
    let mut counted = vec![None; gaps.all.len()];
    for marker in markers.iter() {
        counted[marker.gap] = Some(counted[marker.gap].map_or(marker.node, |node: u32| node.min(marker.node)));
    }
    let mut order: Vec<usize> = (0..gaps.all.len()).filter(|&gap| !nodes_of(gap).is_empty()).collect();
    let first = order.iter().copied().min_by_key(|&gap| nodes_of(gap).iter().min());
    // A panel can come before its control, and the way on from the control must be marked too.
    let onward = order.iter().copied().find(|&gap| nodes_of(gap).last().map(|&node| node as usize) > eligibility.focus);
    // A reader who pages through takes the last marker, and without one would have to go back to an earlier.
    let is_last = |gap: usize| gaps.all[gap].place == gaps.pieces.len();
    let is_needed = |gap: usize| {
        [first, onward].contains(&Some(gap)) || format == Format::Json || (is_last(gap) && !eligibility.is_ranked)
    };
    order.sort_by_key(|&gap| (!is_needed(gap), !is_last(gap), Reverse(nodes_of(gap).len())));
    let mut spare = spare.unwrap_or(usize::MAX);
    let mut chosen = Vec::new();
    for gap in order {
        let nodes = nodes_of(gap);
        let start = nodes.iter().copied().min().unwrap_or(0);
        let node = way_in(page, eligibility, start, gaps, gap);
        let is_worth_it =
            spare >= MORE_TOKENS && !gaps.all[gap].is_inside_lines && (nodes.len() > 1 || eligibility.is_overview);
        match counted[gap] {
            Some(counted) if counted <= node || !is_needed(gap) => continue,
            _ if is_needed(gap) => {}
            _ if is_worth_it => spare -= MORE_TOKENS,
            _ => continue,
        }
        chosen.push((gap, node));
    }
    // The last marker has the first claim to the names of headings, as it is the way on.
    chosen.sort_unstable_by_key(|&(gap, _)| Reverse(gap));
    let mut labeller = Labeller { page, eligibility, spare };
    markers.extend(chosen.into_iter().map(|(gap, node)| Marker { gap, node, label: labeller.label(nodes_of(gap)) }));
    if format == Format::Json {
        // What comes before the focus is a cut too.
        let unmarked = (0..gaps.all.len()).filter(|&gap| nodes_of(gap).is_empty() && eligibility.focus.is_some());
        let after = |gap: usize| match gaps.all[gap].place.checked_sub(1).map(|before| &gaps.pieces[before]) {
            Some(&Piece::Text { block, .. }) => page.nodes().of_block(block as usize).end,
            _ => 0,
        };
        let last = eligibility.focus.unwrap_or(0) as u32;
        markers.extend(unmarked.map(|gap| Marker { gap, node: after(gap).min(last), label: "…".into() }));
    }
}

/// The node that a marker names. Focus on a heading or a panel's control shows only what that heads, so where a gap holds
/// more, the marker names the first node under them: focus then shows them and goes on.
fn way_in(page: &Page, eligibility: &Eligibility, start: u32, gaps: &Gaps, gap: usize) -> u32 {
    let nodes = &page.nodes().all;
    let last = gaps.left_out[gaps.all[gap].nodes.clone()].last().map_or(start, |&last| last) as usize;
    let is_head = |node: usize| nodes[node].role == Role::Heading || eligibility.opens_panel(node);
    let (start, block) = (start as usize, nodes[start as usize].block as usize);
    if !is_head(start)
        || page.groups().headed_by(block).is_some_and(|group| group.blocks.contains(nodes[last].block as usize))
    {
        return start as u32;
    }
    let under = (start..=last).find(|&node| !is_head(node) && !nodes[node].inline);
    let shows_start = |&node: &usize| super::eligibility::first_head(page, nodes[node].block as usize) <= block;
    under.filter(shows_start).unwrap_or(start) as u32
}

/// Says how many columns a narrowed table lacks, and leads to its first row so that `focus` shows them.
fn note_columns(page: &Page, gaps: &Gaps, narrowed: &NarrowedTables, placed: &mut Vec<(usize, u32, Piece)>) {
    for &(container, kept) in &narrowed.0 {
        let table = &page.flow.containers[container as usize];
        let last = (0..gaps.pieces.len()).rfind(|&place| gaps.table_at(page, place) == Some(container));
        let (Some(last), ContainerKind::Table { columns }) = (last, table.kind) else { continue };
        let (node, rows) = (page.nodes().of_blocks(table.blocks).start, page.nodes().of_blocks(table.blocks));
        let mut label = format!("{} of {}", columns - kept.count_ones(), count(columns as usize, "column"));
        let counts_rows = |(place, first, piece): &(usize, u32, Piece)| {
            *place == last + 1
                && rows.contains(*first as usize)
                && matches!(piece, Piece::More { label, .. } if label.contains(" of "))
        };
        if let Some((.., Piece::More { label: of_rows, .. })) =
            placed.iter().position(counts_rows).map(|at| placed.remove(at))
        {
            label = format!("{of_rows}, {label}");
        }
        placed.push((last + 1, node, Piece::More { node, label: label.into() }));
    }
}
