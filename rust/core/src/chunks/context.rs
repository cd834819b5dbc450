//! What a chunk repeats of the text before it: a table's header, a list's lead-in, a term, and any overlap.

use super::parts::{Part, Parts, TOKENS_PER_COLUMN, word_start};
use crate::flatten::{BlockKind, CELL_BREAK, Extent};
use crate::groups::GroupKind;
use crate::view::Format;

/// The share of a chunk that heads may take. A row means nothing without its header, so that may take more.
const HEADS_SHARE: f32 = 0.25;
const HEADER_SHARE: f32 = 0.6;
const OVERLAP_SHARE: f32 = 0.5;
const CONTEXT_SHARE: f32 = 0.7;
const MOST_HEAD_BLOCKS: usize = 8;

#[derive(Default)]
pub struct Context {
    /// In the order of the page.
    pub parts: Vec<Part>,
    pub size: f32,
}

/// The context of a chunk that starts with this part.
pub fn before(parts: &Parts, start: usize) -> Context {
    let mut overlap = overlap(parts, start);
    if !overlap.is_empty() {
        let mut context = heads(parts, start - overlap.len());
        context.size += overlap.iter().map(|part| part.size).sum::<f32>();
        context.parts.append(&mut overlap);
        if context.size <= CONTEXT_SHARE * parts.limit() {
            return context;
        }
    }
    heads(parts, start)
}

fn heads(parts: &Parts, start: usize) -> Context {
    let (flow, first) = (&parts.page.flow, &parts.all[start]);
    let (mut context, mut room) = (Context::default(), HEADS_SHARE * parts.limit());
    let mut has_header = false;
    let groups = parts.page.groups().headed_around(first.block as usize).filter(|group| group.kind != GroupKind::Panel);
    for (group, block) in
        groups.flat_map(|group| group.head.range().rev().take(MOST_HEAD_BLOCKS).map(move |block| (group, block)))
    {
        let (own, kind) = (parts.of_block[block], flow.blocks[block].kind);
        // A section's heading is in the chunk's `headings`.
        let is_title = group.kind == GroupKind::Section && matches!(kind, BlockKind::Heading(_));
        let is_earlier =
            own.end as usize <= start && context.parts.last().is_none_or(|later| block < later.block as usize);
        if own.is_empty() || is_title || !is_earlier {
            continue;
        }
        let own = &parts.all[own.range()];
        let add = |sum: f32, part: &Part| Some(sum + part.size).filter(|&sum| sum <= parts.limit());
        let size = own.iter().try_fold(0.0, add).unwrap_or(f32::INFINITY);
        if kind == BlockKind::HeaderRow && !has_header && size <= HEADER_SHARE * parts.limit() {
            has_header = true;
            context.parts.extend(own.iter().rev());
            room -= (size - room / 2.0).max(0.0);
        } else if size <= room {
            context.parts.extend(own.iter().rev());
            room -= size;
        } else if kind == BlockKind::Paragraph {
            // The last sentence of a long lead-in is the one that introduces.
            let last = own[own.len() - 1];
            let sentence =
                last.sentence_starts(flow).last().map(|start| last.from(start)).filter(|part| part.size <= room);
            room -= sentence.map_or(0.0, |part| part.size);
            context.parts.extend(sentence);
        }
    }
    context.parts.reverse();
    context.parts.extend(row_name(parts, start).filter(|cell| cell.size <= room));
    context.size = context.parts.iter().map(|part| part.size).sum();
    let block = &flow.blocks[first.block as usize];
    let starts_table = flow.container_of(block).blocks.start == first.block && block.text.start == first.text.start;
    if !has_header && !starts_table && parts.render_options(first).format != Format::Text {
        context.size += parts.columns(first) as f32 * (TOKENS_PER_COLUMN + 1.0);
    }
    context
}

/// The first cell of a row that is cut after it.
fn row_name(parts: &Parts, start: usize) -> Option<Part> {
    let (flow, first) = (&parts.page.flow, parts.all[start]);
    let opening = parts.all[parts.of_block[first.block as usize].start as usize];
    let cell =
        flow.str(opening.text).find(CELL_BREAK).filter(|_| flow.blocks[first.block as usize].kind == BlockKind::Row)?;
    let rest = opening.from(opening.text.start + cell as u32);
    let text = Extent { end: rest.text.start, ..opening.text };
    (cell > 0 && text.end < first.text.start).then_some(Part { text, size: opening.size - rest.size + 3.0, ..opening })
}

/// The end of the text before `start`, back to its heading at most. A new section repeats nothing of the last.
fn overlap(parts: &Parts, start: usize) -> Vec<Part> {
    let flow = &parts.page.flow;
    let kind = |part: &Part| flow.blocks[part.block as usize].kind;
    let is_heading = |part: &Part| matches!(kind(part), BlockKind::Heading(_));
    let (mut room, mut taken) = ((parts.options.overlap as f32).min(OVERLAP_SHARE * parts.limit()), Vec::new());
    if room == 0.0 || is_heading(&parts.all[start]) {
        return taken;
    }
    for part in parts.all[..start].iter().rev().take_while(|part| !is_heading(part)) {
        if part.size.max(1.0) <= room {
            room -= part.size.max(1.0);
            taken.push(*part);
            continue;
        }
        let text = flow.str(part.text);
        let from = text.len() - (text.len() as f32 * room / part.size.max(1.0)) as usize;
        let sentence = || part.sentence_starts(flow).find(|&at| at >= part.text.start + from as u32);
        let words = || word_start(text, from).filter(|_| taken.is_empty() && kind(part) == BlockKind::Paragraph);
        let end = sentence().or_else(|| words().map(|at| part.text.start + at as u32));
        taken.extend(end.filter(|_| !kind(part).is_row()).map(|start| part.from(start)));
        break;
    }
    taken.reverse();
    taken
}
