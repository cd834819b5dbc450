//! What a post says, apart from its byline, the author's profile and signature, and its buttons.

use std::iter::successors;

use super::byline::{Phrase, dates_in};
use crate::flatten::{BlockKind, CELL_BREAK, Extent, MarkKind};
use crate::groups::markup::{Markup, each};
use crate::groups::purpose::Purpose;
use crate::semantics::aria::Role;

/// A box that is named as a body counts as this many bytes more, and its text as this many times its length.
const NAMED_BODY: (usize, usize) = (60, 4);

/// The body's blocks, and the smallest box that holds them with their ending.
pub fn find(
    markup: &Markup<'_>,
    post: Extent,
    author: Phrase,
    date: Option<Phrase>,
    dates: &[Phrase],
    is_taken: &[bool],
) -> Option<(Extent, u32)> {
    let tree = markup.tree;
    let root = tree.around_both(post.start, post.end - 1);
    let byline = [author, date.unwrap_or(author)];
    // A layout for small screens may show the date a second time.
    let repeats_date = |&block: &u32| {
        let text = markup.words(block);
        date.is_some_and(|date| {
            block > date.block
                && text.len() < 64
                && text.ends_with(markup.flow.str(date.text))
                && text == markup.words(date.block)
        })
    };
    let repeated = each(post).take(60).find(repeats_date);
    let has_byline = |blocks: Extent| {
        byline.iter().map(|part| part.block).chain(repeated).any(|block| blocks.contains(block as usize))
    };
    let is_free = |blocks: Extent| {
        blocks.intersect(post) == blocks
            && !has_byline(blocks)
            && !is_taken[blocks.start as usize]
            && !is_taken[blocks.end as usize - 1]
    };
    let is_apart = |purpose: Purpose| {
        purpose.contains(Purpose::SIGNATURE)
            || (purpose.intersects(Purpose::ACTIONS | Purpose::AUTHOR | Purpose::PROFILE)
                && !purpose.contains(Purpose::BODY))
    };
    let profile = profile_box(markup, root, author, date);
    let mut best: Option<(usize, u32, bool)> = None;
    let mut index = tree.around(post.start).take_while(|&index| index > root).last().unwrap_or(root);
    while index < tree.get(root).end && tree.get(index).blocks.start < post.end {
        let own = tree.get(index);
        let purpose = markup.box_purpose(index);
        let is_comment = || {
            purpose.contains(Purpose::REPLY | Purpose::WHOLE_POST)
                && !purpose.contains(Purpose::BODY)
                && own.blocks.len() > 1
                && dates_in(dates, own.blocks).next().is_some_and(|date| date.block < own.blocks.start + 12)
        };
        if Some(index) == profile || (!has_byline(own.blocks) && (is_apart(purpose) || is_comment())) {
            index = own.end;
            continue;
        }
        let is_named = purpose.contains(Purpose::BODY) && !purpose.intersects(Purpose::TITLE | Purpose::QUOTE);
        let is_outermost = !is_free(tree.get(own.parent).blocks) || own.parent < root;
        if is_free(own.blocks) && (is_named || is_outermost) {
            let blocks = without_ending(markup, index, &is_apart);
            let size = each(blocks).map(|block| unlinked_bytes(markup, block)).sum::<usize>();
            let score = if is_named { NAMED_BODY.0 + NAMED_BODY.1 * size } else { size };
            // Of two named boxes, one inside the other, the inner is the body if it has nearly all the text.
            let is_inside_best = best.is_some_and(|(_, outer, _)| index < tree.get(outer).end);
            if score > 0 && best.is_none_or(|(most, ..)| score > most || (is_inside_best && score * 10 >= most * 9)) {
                best = Some((score, index, is_named));
            }
        }
        index = if purpose.contains(Purpose::QUOTE) && is_free(own.blocks) { own.end } else { index + 1 };
    }
    // A table's row, or one paragraph, may hold the byline and the text.
    let (size, shared) =
        byline.iter().map(|part| (bytes_beside_byline(markup, part.block, byline), part.block)).max()?;
    if size > best.map_or(2, |(most, ..)| most + 80) {
        return Some((Extent { start: shared, end: shared + 1 }, tree.of_block[shared as usize]));
    }
    let (_, chosen, is_named) = best?;
    let mut body = without_ending(markup, chosen, &is_apart);
    if !is_named {
        // Paragraphs with no box of their own around them.
        let goes_on = |&sibling: &u32| {
            is_free(tree.get(sibling).blocks) && !is_apart(markup.box_purpose(sibling)) && Some(sibling) != profile
        };
        let parent = tree.get(chosen).parent;
        let first =
            tree.around(post.start.max(tree.get(parent).blocks.start)).take_while(|&index| index > parent).last();
        let later =
            successors(first, |&sibling| Some(tree.get(sibling).end).filter(|&next| next < tree.get(parent).end));
        let siblings: Vec<u32> = later.take_while(|&sibling| tree.get(sibling).blocks.end <= post.end).collect();
        let run = siblings.split(|sibling| !goes_on(sibling)).find(|run| run.contains(&chosen)).unwrap_or_default();
        let has_text = |&&sibling: &&u32| each(tree.get(sibling).blocks).any(|block| unlinked_bytes(markup, block) > 0);
        if let (Some(&first), Some(&last)) = (run.iter().find(has_text), run.iter().rfind(has_text)) {
            body = Extent { start: tree.get(first).blocks.start, end: without_ending(markup, last, &is_apart).end };
        }
    }
    Some((body, if is_named { chosen } else { tree.around_both(body.start, body.end - 1) }))
}

/// The largest box around the author that has not the date, if markup calls it the author's.
fn profile_box(markup: &Markup<'_>, post: u32, author: Phrase, date: Option<Phrase>) -> Option<u32> {
    let tree = markup.tree;
    let around = tree
        .around(author.block)
        .take_while(|&index| index > post && tree.get(index).blocks.len() < tree.get(post).blocks.len());
    let is_authors = |&index: &u32| {
        let purpose = markup.box_purpose(index);
        purpose.contains(Purpose::AUTHOR) && !purpose.intersects(Purpose::BODY | Purpose::REPLY)
    };
    let has_date = |index: u32| date.is_some_and(|date| tree.get(index).blocks.contains(date.block as usize));
    let beside_date = around.clone().take_while(|&index| !has_date(index)).last();
    let is_column = |&index: &u32| {
        date.is_some_and(|date| date.block < author.block)
            && each(tree.get(index).blocks).all(|block| markup.words(block).len() < 60)
            && tree.get(index).blocks.len() > 3
            && tree.get(index).end < tree.get(post).end
    };
    around.filter(is_authors).last().or(beside_date.filter(is_column))
}

/// A box's blocks, less the signature and buttons at its end.
fn without_ending(markup: &Markup<'_>, index: u32, is_apart: &impl Fn(Purpose) -> bool) -> Extent {
    let tree = markup.tree;
    let mut blocks = tree.get(index).blocks;
    while let Some(ending) = tree
        .around(blocks.end - 1)
        .take_while(|&inner| inner > index)
        .filter(|&inner| tree.get(inner).blocks.start > blocks.start && is_apart(markup.box_purpose(inner)))
        .last()
    {
        blocks.end = tree.get(ending).blocks.start;
    }
    blocks
}

/// The bytes of a block that are in no link or button. A post's subject counts for nothing.
pub fn unlinked_bytes(markup: &Markup<'_>, index: u32) -> usize {
    let block = markup.block(index);
    if matches!(block.kind, BlockKind::Heading(_)) && !markup.block_purpose(index).contains(Purpose::BODY) {
        return 0;
    }
    let is_control = |kind| matches!(kind, MarkKind::Control { .. } | MarkKind::ControlRest(Role::Link));
    let marks = markup.flow.marks_of(block).iter();
    let linked: usize = marks.filter(|mark| is_control(mark.kind)).map(|mark| mark.text.len() + 1).sum();
    markup.words(index).len().saturating_sub(linked)
}

/// The bytes of the longest cell, or of the lines, that a block has besides those of the byline.
fn bytes_beside_byline(markup: &Markup<'_>, index: u32, byline: [Phrase; 2]) -> usize {
    const MOST_BYLINE_BYTES: usize = 160;
    let block = markup.block(index);
    let (text, mut start) = (markup.flow.str(block.text), block.text.start as usize);
    let parts = text.split(if block.kind.is_row() { CELL_BREAK } else { '\n' }).map(|part| {
        let extent = Extent::new(start, start + part.len());
        start += part.len() + 1;
        let is_byline = byline.iter().any(|phrase| !phrase.text.intersect(extent).is_empty());
        if is_byline { part.len().saturating_sub(MOST_BYLINE_BYTES) } else { markup.flow.trim(extent).len() }
    });
    let size = if block.kind.is_row() { parts.max().unwrap_or(0) } else { parts.sum() };
    size.min(unlinked_bytes(markup, index))
}
