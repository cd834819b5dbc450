//! What a part of a page is misread without: the heads of its groups, and the start of its own row, item or line.

use smallvec::SmallVec;

use super::units::{Shape, Units};
use crate::flatten::{BlockKind, Extent, MarkKind};
use crate::groups::{Group, GroupKind};
use crate::page::Page;

const MOST_HEAD_UNITS: usize = 6;
/// Of a longer lead-in only the last sentence is needed.
const MOST_HEAD_BYTES: usize = 160;
const MOST_STANZA_UNITS: usize = 12;

/// The groups whose heads are printed with a block, innermost first. The header has the page's title, and a heading as
/// long as a sentence is a notice, so those two are printed only for what is directly under them.
pub(super) fn groups_over(page: &Page, block: usize) -> impl Iterator<Item = &Group> {
    let mut sections = 0;
    page.groups().headed_around(block).filter(move |group| {
        sections += usize::from(group.kind == GroupKind::Section);
        let head = &page.flow.blocks[group.head.start as usize];
        group.kind != GroupKind::Section
            || sections == 1
            || (head.kind != BlockKind::Heading(1) && head.text.len() <= MOST_HEAD_BYTES)
    })
}

/// The units that must be printed with this one.
pub(super) fn of_unit(page: &Page, units: &Units, unit: usize) -> SmallVec<[usize; 8]> {
    let block = units[unit].block as usize;
    let mut heads: SmallVec<_> = own_start(page, units, unit).into_iter().collect();
    let item = page.groups().around(block).find_map(|(_, list)| Some(list.items[list.item_of(block)?]));
    // A card or a definition has a head of its own, wherever that stands.
    let has_own_head = |item: Extent| {
        let mut inside = page.groups().around(block).take_while(|(_, inner)| inner.blocks.len() <= item.len());
        inside.any(|(_, inner)| {
            !inner.head.is_empty() && (inner.kind == GroupKind::Card || inner.head.start == item.start)
        })
    };
    if let Some(item) = item.filter(|&item| !has_own_head(item)) {
        let has_words = |&first: &usize| !page.flow.trim(units[first].text).is_empty();
        heads.extend(units.of_blocks(item).range().take(MOST_HEAD_UNITS).find(has_words).filter(|&first| first < unit));
    }
    for group in groups_over(page, block) {
        heads.extend(of_group(page, units, group).range());
        heads.extend(date_of(page, group).map(|date| units.of_block(date as usize).start as usize));
    }
    heads
}

/// The units of a group's head.
pub(super) fn of_group(page: &Page, units: &Units, group: &Group) -> Extent {
    let all = units.of_blocks(group.head);
    let is_control =
        |&unit: &usize| page.nodes().all.get(units[unit].node as usize).map(|node| node.element) == group.control;
    let first = &page.flow.blocks[group.head.start as usize];
    match group.kind {
        _ if all.len() <= 1 => all,
        GroupKind::Panel => all
            .range()
            .take(64)
            .find(is_control)
            .map_or(Extent { end: all.start + 1, ..all }, |unit| Extent::new(unit, unit + 1)),
        GroupKind::List | GroupKind::Table | GroupKind::Definition
            if first.kind == BlockKind::Paragraph && first.text.len() > MOST_HEAD_BYTES =>
        {
            let start = units.of_block(group.head.start as usize).end - 1;
            Extent { start, end: all.end.min(start + MOST_HEAD_UNITS as u32) }
        }
        _ => Extent { end: all.end.min(all.start + MOST_HEAD_UNITS as u32), ..all },
    }
}

/// The block of a post's date, which may stand far from its author.
fn date_of(page: &Page, group: &Group) -> Option<u32> {
    let posts = &page.groups().posts;
    let from = (group.kind == GroupKind::Post)
        .then(|| posts.partition_point(|post| post.blocks.start < group.blocks.start))?;
    let post = posts[from..].iter().take(2).find(|post| post.head() == group.head)?;
    post.date.map(|date| date.block).filter(|&date| group.blocks.contains(date as usize))
}

/// The start of a long row, of a stanza of code, or of a paragraph that opens with a label.
fn own_start(page: &Page, units: &Units, unit: usize) -> Option<usize> {
    let flow = &page.flow;
    let block = &flow.blocks[units[unit].block as usize];
    let first = units.of_block(units[unit].block as usize).start as usize;
    let is_labelled = || {
        let is_bold = flow
            .marks_of(block)
            .first()
            .is_some_and(|mark| mark.kind == MarkKind::Strong && mark.text.start == block.text.start);
        is_bold || flow.str(units[first].text).lines().next().is_some_and(|line| line.ends_with(':'))
    };
    match units[unit].shape {
        _ if first == unit => None,
        Shape::Row => Some(first),
        Shape::Text => is_labelled().then_some(first),
        Shape::Code => (first..=unit)
            .rev()
            .take(MOST_STANZA_UNITS)
            .find(|&at| at == first || flow.str(units[at - 1].text).ends_with("\n\n")),
        _ => None,
    }
}

/// The blocks in the order that they are printed: a card's name and a post's byline come first. None where that is
/// document order.
pub(super) fn heads_first(page: &Page) -> Option<Vec<u32>> {
    let is_late = |group: &&Group| {
        matches!(group.kind, GroupKind::Card | GroupKind::Post)
            && !group.head.is_empty()
            && (group.head.start > group.blocks.start || date_of(page, group).is_some_and(|date| date > group.head.end))
            && !page.flow.blocks[group.head.start as usize].kind.is_row()
    };
    // The inner ones first, since each moves only blocks that are its own.
    let mut late = page.groups().all.iter().rev().filter(is_late).peekable();
    late.peek()?;
    let mut order: Vec<u32> = (0..page.flow.blocks.len() as u32).collect();
    for group in late {
        let date = date_of(page, group).filter(|&date| !page.flow.blocks[date as usize].kind.is_row());
        let place =
            |block: u32| if group.head.contains(block as usize) { 0 } else { 2 - u8::from(Some(block) == date) };
        order[group.blocks.range()].sort_by_key(|&block| place(block));
    }
    Some(order)
}
