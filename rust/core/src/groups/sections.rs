//! Sections. One ends at the next head of its rank, or with the box that holds its head.

use super::lines::{LABEL_RANK, Lines};
use super::{Group, GroupKind};
use crate::base::parts::Parts;
use crate::dom::{Attr, Node, Tag};
use crate::flatten::{BlockKind, ContainerKind, Extent};
use crate::semantics::aria::Role;

/// How much may stand beside a heading in a box that only titles what follows it: a subtitle, a byline, a button.
const MOST_SUBTITLE_BLOCKS: u32 = 2;
const MOST_SUBTITLE_BYTES: usize = 300;
const MOST_HEADER_BLOCKS: u32 = 8;
/// What a label such as "Staff:" introduces is short lines, and it ends where prose starts again.
const MOST_VALUE_BYTES: usize = 160;

static CALL_OUT_CLASSES: Parts =
    Parts::of(&["admonition", "callout", "call-out", "alert", "note", "notice", "warning", "infobox"]);
static HEADER_CLASSES: Parts = Parts::of(&["head", "title", "intro", "hero"]);

struct OpenSection {
    /// Its place among the groups found.
    group: usize,
    rank: u8,
    /// The box that its head is directly in.
    own_box: u32,
}

/// `found` already holds the cards and posts, whose headings title nothing outside them.
pub fn find(lines: &Lines<'_>, found: &mut Vec<Group>) {
    let mut cards = vec![Extent::new(0, lines.ranks.len()); lines.ranks.len()];
    for card in found.iter().filter(|group| matches!(group.kind, GroupKind::Card | GroupKind::Post)) {
        let smallest = cards[card.blocks.range()].iter_mut().filter(|other| other.len() > card.blocks.len());
        smallest.for_each(|other| *other = card.blocks);
    }
    let mut open: Vec<OpenSection> = Vec::new();
    for (head, rank) in (0..).zip(&lines.ranks).filter_map(|(block, rank)| Some((block, (*rank)?))) {
        while open.pop_if(|section| found[section.group].blocks.end <= head).is_some() {}
        let own_box = lines.boxes.get(lines.boxes.of_block[head as usize]).parent;
        let (reach, inset) = reach(lines, head, rank, own_box, cards[head as usize], &open);
        let is_ended = |section: &OpenSection, found: &[Group]| {
            section.rank >= rank && inset.contains(found[section.group].head.start as usize)
        };
        while let Some(section) = open.pop_if(|section| is_ended(section, found)) {
            let earlier = &mut found[section.group];
            earlier.blocks.end = start_of_own_box(lines, head, earlier.head.start);
        }
        let end = if rank == LABEL_RANK { end_of_values(lines, head, reach.end) } else { reach.end };
        open.push(OpenSection { group: found.len(), rank, own_box });
        found.push(Group::new(GroupKind::Section, Extent { start: head, end }, Extent { start: head, end: head + 1 }));
    }
    let is_heading = |group: &Group| lines.flow.blocks[group.head.start as usize].kind != BlockKind::Paragraph;
    found.retain(|group| group.kind != GroupKind::Section || group.blocks.len() > 1 || is_heading(group));
}

/// The blocks that a head can title, and the inset that it is in: the card, item or call-out whose headings do not
/// interrupt the section around it.
fn reach(lines: &Lines<'_>, head: u32, rank: u8, own_box: u32, card: Extent, open: &[OpenSection]) -> (Extent, Extent) {
    let flow = lines.flow;
    let block = &flow.blocks[head as usize];
    let is_inset = |kind| !matches!(kind, ContainerKind::Region(Role::Main | Role::Region | Role::Form));
    let inset = flow.containers_around(block).find(|(_, container)| is_inset(container.kind));
    let inset = inset.map_or(card, |(_, container)| container.blocks.intersect(card));
    let limit = flow.container_of(block).blocks.intersect(card);
    for outer in lines.boxes.outward(own_box) {
        let blocks = lines.boxes.get(outer).blocks;
        if is_call_out_sized(lines, outer) && lines.boxes.elements(lines.dom, outer).any(is_call_out) {
            return (blocks.intersect(limit), blocks.intersect(inset));
        }
        if blocks.end >= limit.end || !only_titles(lines, outer, head, rank, open) {
            return (blocks.intersect(limit), inset);
        }
    }
    (limit, inset)
}

fn is_call_out(element: Node<'_>) -> bool {
    matches!(element.tag(), Tag::Aside | Tag::Figure | Tag::Details)
        || element.attr_is(Attr::Role, "note")
        || element.attr(Attr::Class).is_some_and(|class| CALL_OUT_CLASSES.are_in(class))
}

/// A page's wrapper may have a class such as `release-notes`.
fn is_call_out_sized(lines: &Lines<'_>, layout_box: u32) -> bool {
    layout_box > 0 && lines.boxes.get(layout_box).blocks.len() * 4 <= lines.ranks.len() * 3
}

/// Whether a box holds only the title of what follows it.
fn only_titles(lines: &Lines<'_>, layout_box: u32, head: u32, rank: u8, open: &[OpenSection]) -> bool {
    let this = lines.boxes.get(layout_box);
    let (count, rest) = (this.blocks.end - head - 1, head as usize + 1..this.blocks.end as usize);
    if count <= MOST_SUBTITLE_BLOCKS && rest.clone().all(|block| lines.words(block).is_empty()) {
        return true;
    }
    let element = lines.element(layout_box);
    if rank == 1 || rank > 6 || count > MOST_HEADER_BLOCKS {
        return rank == 1 && element.tag() != Tag::Article;
    }
    if matches!(element.tag(), Tag::Header | Tag::Hgroup)
        || element.attr(Attr::Class).is_some_and(|class| HEADER_CLASSES.are_in(class))
    {
        return true;
    }
    // Beside the paragraphs of an outer section, a small box with a heading is a call-out.
    let interrupts = open.iter().any(|outer| outer.own_box == this.parent && outer.rank < rank);
    // After a box like it, it is one of several.
    let follows_its_like =
        open.last().is_some_and(|last| last.rank == rank && lines.boxes.get(last.own_box).parent == this.parent);
    count <= MOST_SUBTITLE_BLOCKS
        && lines.bytes(head + 1, this.blocks.end) <= MOST_SUBTITLE_BYTES
        && !matches!(element.tag(), Tag::Article | Tag::Td)
        && !interrupts
        && !follows_its_like
}

/// Where the largest box starts that holds `head` and not the `earlier` one. What is above a head in its own box, such
/// as a price, is not the earlier section's.
fn start_of_own_box(lines: &Lines<'_>, head: u32, earlier: u32) -> u32 {
    const MOST_BLOCKS_ABOVE: u32 = 4;
    let starts = lines.boxes.around(head).map(|outer| lines.boxes.get(outer).blocks.start);
    starts.take_while(|&start| start > earlier && head - start <= MOST_BLOCKS_ABOVE).last().unwrap_or(head)
}

/// The end of the first box after a label, and of the short lines that follow it.
fn end_of_values(lines: &Lines<'_>, label: u32, end: u32) -> u32 {
    if label + 1 >= end {
        return end;
    }
    let after_label = lines.boxes.around(label + 1).map(|outer| lines.boxes.get(outer).blocks);
    let first = after_label.take_while(|blocks| blocks.start > label).last().map_or(label + 2, |blocks| blocks.end);
    let is_value = |block: u32| {
        let words = lines.words(block as usize);
        lines.ranks[block as usize].is_none() && words.len() <= MOST_VALUE_BYTES && !words.ends_with(['.', ':'])
    };
    let is_one_line = first == label + 2 && is_value(label + 1);
    (first..end).find(|&block| !is_one_line || !is_value(block)).unwrap_or(end)
}
