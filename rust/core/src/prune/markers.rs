//! The `More` markers that say what was left out, and lead to it.
//!
//! A marker at every gap would take a third of a small budget. Focus continues from any node, so the first gap's marker
//! alone leads everywhere, and others go to the largest gaps as room allows. Each counts all that is left out between it
//! and the next.

use super::eligibility::Eligibility;
use super::twins::Twin;
use super::{Fate, Piece};
use crate::base::text::clip;
use crate::flatten::{ContainerKind, Fold};
use crate::page::Page;
use crate::semantics::aria::Role;

/// About what a marker costs, and what each heading that it names adds.
const MARKER_TOKENS: usize = 11;
const NAME_TOKENS: usize = 6;
const MOST_NAMES: usize = 3;
const MOST_NAME_CHARS: usize = 28;

/// The part of a budget that is set aside for markers.
pub(super) fn allowance(budget: usize) -> usize {
    (budget / 14).max(MARKER_TOKENS)
}

/// Nodes that are left out between two pieces.
struct Gap {
    /// Indexes into the list of all that are left out.
    nodes: std::ops::Range<usize>,
    /// The piece that its marker goes before.
    place: usize,
}

/// `pieces` with markers for about `tokens`, or for every gap.
pub(super) fn insert(page: &Page, eligibility: &Eligibility, pieces: Vec<Piece>, tokens: Option<usize>) -> Vec<Piece> {
    let (left_out, gaps) = find_gaps(page, eligibility, &pieces);
    if gaps.is_empty() {
        return pieces;
    }
    let mut chosen: Vec<usize> = (0..gaps.len()).collect();
    // A panel can come before its control, and the way on from the control must be marked too.
    let onward = gaps.iter().position(|gap| Some(left_out[gap.nodes.start] as usize) > eligibility.focus).unwrap_or(0);
    let mut spare = usize::MAX;
    if let Some(tokens) = tokens {
        // Without a marker after it, the last piece would pass for the end of the page.
        let is_inner = |gap: usize| gaps[gap].place < pieces.len();
        chosen.sort_by_key(|&gap| (gap != 0 && gap != onward, is_inner(gap), std::cmp::Reverse(gaps[gap].nodes.len())));
        let needed = if onward == 0 { 1 } else { 2 };
        chosen.truncate((tokens * 3 / 4 / MARKER_TOKENS).max(needed));
        spare = tokens.saturating_sub(chosen.len() * MARKER_TOKENS);
        chosen.sort_unstable();
    }
    let mut markers = Vec::with_capacity(chosen.len());
    // The last marker has the first claim to names, as it is the way on.
    let mut end = left_out.len();
    for gap in chosen.into_iter().rev().map(|gap| &gaps[gap]) {
        let nodes = &left_out[gap.nodes.start..end];
        markers.push((gap.place, Piece::More { node: nodes[0], label: label(page, eligibility, nodes, &mut spare) }));
        end = gap.nodes.start;
    }
    let mut marked = Vec::with_capacity(pieces.len() + markers.len());
    for (place, piece) in pieces.into_iter().map(Some).chain([None]).enumerate() {
        while let Some((_, marker)) = markers.pop_if(|(before, _)| *before <= place) {
            marked.push(marker);
        }
        marked.extend(piece);
    }
    marked
}

fn find_gaps(page: &Page, eligibility: &Eligibility, pieces: &[Piece]) -> (Vec<u32>, Vec<Gap>) {
    let (flow, nodes) = (&page.flow, &page.nodes().all);
    let piece = |index: usize| match pieces.get(index) {
        Some(&Piece::Text { block, text }) => Some((&flow.blocks[block as usize], text)),
        _ => None,
    };
    let has_control = has_control(page, eligibility);
    let (mut left_out, mut gaps) = (Vec::new(), Vec::<Gap>::new());
    let (mut next, mut table_end) = (0, 0);
    for (index, node) in eligibility.marked.range().zip(&nodes[eligibility.marked.range()]) {
        // The nodes of a heading are not in the order of its text, but they are all printed or all left out.
        while piece(next).is_some_and(|(_, text)| text.end <= node.text.start) {
            next += 1;
        }
        let covers = piece(next).filter(|(_, text)| text.start <= node.text.start);
        let block = node.block as usize;
        let needs_no_marker = match eligibility.fates[block] {
            _ if eligibility.focus == Some(index) => true,
            Fate::Collapsed => has_control[flow.blocks[block].container as usize],
            _ => eligibility.is_overview && eligibility.twin(index) == Twin::Copy,
        };
        if needs_no_marker || covers.is_some_and(|(_, text)| text.end >= node.text.end) {
            continue;
        }
        // A marker among rows would end their table, so it follows the last of them.
        let mut place = (next + usize::from(covers.is_some())).max(table_end);
        let table = |at: usize| piece(at).filter(|(block, _)| block.kind.is_row()).map(|(block, _)| block.container);
        while place > 0 && table(place).is_some() && table(place) == table(place - 1) {
            place += 1;
            table_end = place;
        }
        match gaps.last_mut() {
            Some(gap) if gap.place >= place && !starts_past_focus(eligibility, &left_out, index) => gap.nodes.end += 1,
            _ => gaps.push(Gap { nodes: left_out.len()..left_out.len() + 1, place }),
        }
        left_out.push(index as u32);
    }
    (left_out, gaps)
}

fn starts_past_focus(eligibility: &Eligibility, left_out: &[u32], node: usize) -> bool {
    eligibility.focus.zip(left_out.last()).is_some_and(|(focus, &last)| (last as usize..node).contains(&focus))
}

/// By container: whether a control that the view shows opens it, or a panel around it.
fn has_control(page: &Page, eligibility: &Eligibility) -> Vec<bool> {
    let flow = &page.flow;
    let is_shown = |&node: &u32| eligibility.fates[page.nodes().all[node as usize].block as usize] == Fate::Kept;
    let mut has = vec![false; flow.containers.len()];
    for (index, container) in flow.containers.iter().enumerate().filter(|(_, container)| container.fold != Fold::Open) {
        has[index] = has[container.parent as usize] || eligibility.openers.get(&(index as u32)).is_some_and(is_shown);
    }
    has
}

/// Says what the nodes are, as "45 rows" or "3 sections: Routes, Repairs, Reviews". Names are paid for from `spare`.
fn label(page: &Page, eligibility: &Eligibility, left_out: &[u32], spare: &mut usize) -> String {
    let (flow, nodes) = (&page.flow, &page.nodes().all);
    let all = || left_out.iter().map(|&node| &nodes[node as usize]);
    let lines = || all().filter(|node| !node.inline);
    let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let headings = || all().filter(|node| node.role == Role::Heading && !flow.trim(node.text).is_empty());
    let opens_item = |block: u32| {
        let container = flow.container_of(&flow.blocks[block as usize]);
        matches!(container.kind, ContainerKind::Item { .. }) && container.blocks.len() == 1
    };
    if left_out.iter().all(|&node| eligibility.twin(node as usize) == Twin::Repeat) {
        return format!("{} more of the same", left_out.len());
    }
    if headings().next().is_some() && *spare >= NAME_TOKENS {
        let names: Vec<_> = (headings().take(MOST_NAMES.min(*spare / NAME_TOKENS)))
            .map(|heading| clip_words(&page.name_of(heading), MOST_NAME_CHARS))
            .collect();
        *spare -= names.len() * NAME_TOKENS;
        let sections = headings().count();
        let rest =
            if sections > names.len() && !names.last().is_some_and(|name| name.ends_with('…')) { "…" } else { "" };
        return format!("{}: {}{rest}", count(sections, "section"), names.join(", "));
    }
    match lines().count() {
        0 => count(left_out.len(), "link"),
        rows if lines().all(|node| node.role == Role::Row) => count(rows, "row"),
        links if lines().all(|node| node.role == Role::Link) => count(links, "link"),
        items if lines().all(|node| opens_item(node.block)) => count(items, "item"),
        _ => count(left_out.len(), "node"),
    }
}

fn clip_words(text: &str, chars: usize) -> String {
    let clipped = clip(text, chars);
    match clipped.rsplit_once(' ').filter(|_| clipped != text) {
        Some((words, _)) => format!("{words}…"),
        None => clipped.into_owned(),
    }
}
