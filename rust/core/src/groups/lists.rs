//! Lists and tables, each with its lead-in: marked-up lists, runs of like siblings, and lines between `br`.

use super::lines::Lines;
use super::{Group, GroupKind};
use crate::base::bytes::ByteSet;
use crate::base::lists::starting_with;
use crate::base::text::mentions;
use crate::dom::{Node, Tag};
use crate::flatten::{BlockKind, ContainerKind, Extent};

const USUAL_MOST_ITEMS: usize = 16;
const LEAST_SIBLINGS: usize = 3;
/// Longer siblings are paragraphs or parts of the page, and longer lines are prose.
const MOST_LINE_BYTES: usize = 200;
const MOST_ITEM_BYTES: usize = 500;
const MOST_ITEM_BLOCKS: usize = 8;
const MOST_LABEL_BYTES: usize = 60;
const MOST_LEAD_IN_BYTES: usize = 300;

/// `found` may already hold runs of cards, which get their lead-ins here too.
pub fn find(lines: &Lines<'_>, found: &mut Vec<Group>) {
    let mut lists: Vec<Group> = found.extract_if(.., |group| group.kind == GroupKind::List).collect();
    marked_up(lines, &mut lists);
    join_columns(lines, &mut lists);
    like_siblings(lines, &mut lists);
    broken_lines(lines, &mut lists);
    lists.sort_by_key(|list| (list.blocks.start, std::cmp::Reverse(list.blocks.end)));
    // Cards are often like siblings too, and either finder may have missed one at an end.
    lists.dedup_by(|next, list| {
        let shares_item = |item: &Extent| list.item_of(item.start as usize).is_some_and(|own| list.items[own] == *item);
        let is_same = next.blocks == list.blocks || (next.items.len() > 1 && shares_item(&next.items[0]));
        if is_same && next.blocks.end > list.blocks.end {
            list.items.extend(next.items.iter().filter(|item| item.start >= list.blocks.end));
            list.blocks.end = next.blocks.end;
        }
        is_same
    });
    tables(lines, &mut lists);
    // Of lists that start together, only the outermost has the lead-in.
    let mut last_start = None;
    for list in &mut lists {
        let start = list.blocks.start;
        if last_start.replace(start) != Some(start) && has_lead_in(lines, list) {
            list.blocks.start -= 1;
            list.head = Extent { start: start - 1, end: list.head.end.max(start) };
        }
    }
    found.append(&mut lists);
}

fn marked_up(lines: &Lines<'_>, lists: &mut Vec<Group>) {
    let containers = &lines.flow.containers;
    let mut list_of_container = vec![usize::MAX; containers.len()];
    for item in containers.iter().filter(|item| matches!(item.kind, ContainerKind::Item { .. })) {
        let parent = item.parent as usize;
        match lists.get_mut(list_of_container[parent]) {
            Some(list) if containers[parent].kind == ContainerKind::List || list.blocks.end == item.blocks.start => {
                list.blocks.end = item.blocks.end;
                list.items.push(item.blocks);
            }
            _ => {
                list_of_container[parent] = lists.len();
                let items = starting_with(item.blocks, containers[parent].blocks.len().min(USUAL_MOST_ITEMS));
                lists.push(Group::list(items));
            }
        }
    }
}

/// A long list is often set as several, side by side, of which one alone would pass for the whole.
fn join_columns(lines: &Lines<'_>, lists: &mut Vec<Group>) {
    let flow = lines.flow;
    let outer = |block: u32| {
        let around = flow.containers_around(&flow.blocks[block as usize]);
        around.skip_while(|(_, container)| container.kind != ContainerKind::List).nth(1).map(|(index, _)| index)
    };
    let is_plain = |list: &Group| list.items.len() > 1 && list.items.len() == list.blocks.len();
    lists.sort_by_key(|list| list.blocks.start);
    lists.dedup_by(|next, list| {
        let continues = list.blocks.end == next.blocks.start
            && is_plain(list)
            && is_plain(next)
            && outer(list.blocks.start) == outer(next.blocks.start);
        if continues {
            list.blocks.end = next.blocks.end;
            list.items.append(&mut next.items);
        }
        continues
    });
}

fn like_siblings(lines: &Lines<'_>, lists: &mut Vec<Group>) {
    let boxes = lines.boxes;
    let mut run: Vec<Extent> = Vec::new();
    let mut end_run = |run: &mut Vec<Extent>| {
        lists.extend((run.len() >= LEAST_SIBLINGS).then(|| Group::list(run.clone())));
        run.clear();
    };
    for parent in (0..boxes.boxes.len() as u32).filter(|&parent| boxes.get(parent).blocks.len() >= LEAST_SIBLINGS) {
        let mut look = None;
        for child in boxes.children(parent) {
            let (element, blocks) = (lines.element(child), boxes.get(child).blocks);
            let own = is_item(lines, blocks, element.tag()).then_some(element);
            if !own.zip(look).is_some_and(looks_alike) {
                end_run(&mut run);
            }
            run.extend(own.map(|_| blocks));
            look = own;
        }
        end_run(&mut run);
    }
}

fn looks_alike((one, other): (Node<'_>, Node<'_>)) -> bool {
    one.tag() == other.tag()
        && (one.class_list() == other.class_list() || one.classes().next() == other.classes().next())
}

fn is_item(lines: &Lines<'_>, blocks: Extent, tag: Tag) -> bool {
    let first = blocks.start as usize;
    let block = &lines.flow.blocks[first];
    match blocks.len() {
        _ if matches!(tag, Tag::Li | Tag::Ul | Tag::Ol | Tag::Dt | Tag::Dd) || block.kind.is_row() => false,
        1 => {
            block.kind == BlockKind::Paragraph
                && lines.ranks[first].is_none()
                && block.text.len() <= MOST_LINE_BYTES
                && (!lines.words(first).ends_with(['.', '。', '!', '?', ':']) || starts_with_bullet(lines.words(first)))
        }
        count => count <= MOST_ITEM_BLOCKS && lines.bytes(blocks.start, blocks.end) <= MOST_ITEM_BYTES,
    }
}

fn starts_with_bullet(words: &str) -> bool {
    let after_number = words.trim_start_matches(|c: char| c.is_ascii_digit());
    words.starts_with(['•', '·', '-', '–', '*', '✓', '✔'])
        || (after_number != words && after_number.starts_with(['.', ')']))
}

fn broken_lines(lines: &Lines<'_>, lists: &mut Vec<Group>) {
    for (index, block) in lines.flow.blocks.iter().enumerate().filter(|(_, block)| block.kind == BlockKind::Paragraph) {
        // Each line has a text or a mark of its own.
        if block.sources.len() < 2 && block.marks.len() < 2 {
            continue;
        }
        let count = ByteSet::of(b"\n").find_all(lines.flow.str(block.text).as_bytes()).count() + 1;
        // The lines of an item, such as a paper's title, authors and venue, are no list of their own.
        let is_item = matches!(lines.flow.container_of(block).kind, ContainerKind::Item { .. });
        if count >= LEAST_SIBLINGS && block.text.len() <= count * MOST_LINE_BYTES / 2 && !is_item {
            lists.push(Group::new(GroupKind::List, Extent::new(index, index + 1), Extent::default()));
        }
    }
}

fn tables(lines: &Lines<'_>, tables: &mut Vec<Group>) {
    let flow = lines.flow;
    for table in flow.containers.iter().filter(|table| matches!(table.kind, ContainerKind::Table { .. })) {
        let mut blocks = table.blocks;
        let is_caption = |block: &u32| lines.dom.node(flow.blocks[*block as usize].element).tag() == Tag::Caption;
        blocks.start = blocks.start.checked_sub(1).filter(is_caption).unwrap_or(blocks.start);
        let body = blocks.range().find(|&block| flow.blocks[block].kind == BlockKind::Row);
        let head = body.map_or(Extent::default(), |body| Extent::new(blocks.start as usize, body));
        tables.push(Group::new(GroupKind::Table, blocks, head));
    }
}

/// Whether the block before a list introduces it. A heading does so as the head of a section.
fn has_lead_in(lines: &Lines<'_>, list: &Group) -> bool {
    let flow = lines.flow;
    let Some(before) = (list.blocks.start as usize).checked_sub(1) else { return false };
    let (block, words) = (&flow.blocks[before], lines.words(before));
    let around = flow.container_of(block);
    if block.kind != BlockKind::Paragraph || words.is_empty() || around.blocks.end < list.blocks.end {
        return false;
    }
    // A line at the end of a box that has more in it belongs to that box.
    let own_box = lines.boxes.get(lines.boxes.get(lines.boxes.of_block[before]).parent).blocks;
    let is_sibling = own_box.end >= list.blocks.end;
    let opens_item = matches!(around.kind, ContainerKind::Item { .. }) && around.blocks.start as usize == before;
    let is_label = words.len() <= MOST_LABEL_BYTES && !words.ends_with(['.', '!']) && !lines.has_control(before);
    let announces = || words.len() <= MOST_LEAD_IN_BYTES && mentions(words, &["following", "below", "include"]);
    // A line like the items, as the first of them may be, introduces nothing.
    let is_like_items = list.items.first().is_none_or(|item| item.len() == 1)
        && lines.dom.node(block.element).tag() == lines.dom.node(flow.blocks[before + 1].element).tag();
    lines.ends_in_colon(before) || opens_item || (is_sibling && ((is_label && !is_like_items) || announces()))
}
