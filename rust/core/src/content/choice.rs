//! From scores to the blocks that are kept.

use super::hints::Hints;
use super::measurements::Measurements;
use super::{Lean, Options, Scores, extras};
use crate::flatten::{BlockKind, ContainerKind, FlatPage, Flow, Fold};

/// For each block, whether it is main content. Some block is, if any is visible.
pub fn main_blocks(page: &FlatPage<'_>, found: &Scores, options: &Options) -> Vec<bool> {
    let (flow, measured) = (page.flow, &found.measured);
    let passages = &measured.passages.all;
    if passages.is_empty() {
        let most_folded = flow.blocks.iter().map(|block| flow.container_of(block).fold).min();
        let most_folded = most_folded.unwrap_or(Fold::Open).max(Fold::Collapsed);
        return flow.blocks.iter().map(|block| flow.container_of(block).fold <= most_folded).collect();
    }
    let mut scores: Vec<f32> = passages.iter().map(|passage| found.by_block[passage.block as usize]).collect();
    average_lists_and_tables(flow, measured, &mut scores);
    if options.plain {
        lower_captions(measured, &mut scores);
        lower_title(measured, &mut scores);
    }
    let cut = cut(measured, &scores, options.lean);
    let mut kept: Vec<bool> = scores.iter().map(|&score| score >= cut).collect();
    extras::keep_footnotes(page, measured, &mut kept);
    keep_headings(measured, &scores, cut, &mut kept);
    if options.comments {
        extras::keep_comments(flow, measured, &mut kept);
    }
    if !options.plain {
        extras::keep_title_and_captions(measured, &mut kept);
    }

    let mut blocks = vec![false; flow.blocks.len()];
    passages.iter().zip(&kept).for_each(|(passage, &is_kept)| blocks[passage.block as usize] = is_kept);
    if !options.plain {
        extras::keep_wordless(page, measured, &kept, &mut blocks);
    }
    blocks
}

/// Gives all of a table, or of a list of short items, one score: it is kept whole or not at all.
fn average_lists_and_tables(flow: &Flow, measured: &Measurements, scores: &mut [f32]) {
    let passages = &measured.passages;

    let mut items = vec![0; flow.containers.len()];
    for item in flow.containers.iter().filter(|container| matches!(container.kind, ContainerKind::Item { .. })) {
        items[item.parent as usize] += 1;
    }
    let mut averaged_to = 0;
    for (container, items) in flow.containers.iter().zip(items) {
        let is_whole = match container.kind {
            ContainerKind::Table { .. } => true,
            // A longer item may be a post or a card, with boilerplate of its own.
            ContainerKind::List => container.blocks.len() <= items + items / 2,
            _ => false,
        };
        if is_whole && container.blocks.start >= averaged_to {
            averaged_to = container.blocks.end;
            let run = passages.within(container.blocks);
            let content: f32 = run.range().map(|index| scores[index] * passages.all[index].amounts.size as f32).sum();
            scores[run.range()].fill(content / passages.sum(run).size.max(1) as f32);
        }
    }
}

/// Without its picture a caption is seldom wanted. That of a table is.
fn lower_captions(measured: &Measurements, scores: &mut [f32]) {
    for (index, score) in scores.iter_mut().enumerate() {
        let heads_table = measured.passages.all.get(index + 1).is_some_and(|next| next.kind.is_row());
        if measured.is_in(index, Hints::CAPTION) && !heads_table && !measured.passages.all[index].kind.is_row() {
            *score *= 0.6;
        }
    }
}

/// Running text stands without its title. A product or a listing may be named nowhere else.
fn lower_title(measured: &Measurements, scores: &mut [f32]) {
    let likely = measured.passages.all.iter().zip(&*scores).filter(|&(_, &score)| score > 0.5);
    let (prose, size) =
        likely.fold((0, 0), |(prose, size), (passage, _)| (prose + passage.amounts.prose, size + passage.amounts.size));
    if let Some(title) = measured.title.filter(|_| prose > size - size / 4) {
        scores[title] *= 0.4;
    }
}

/// The least score that is kept. To make the most of F1, that is half of the best F1 that can be expected:
/// <https://arxiv.org/abs/1402.1892>. So the less sure the model is of a page, the more of it is kept.
fn cut(measured: &Measurements, scores: &[f32], lean: Lean) -> f32 {
    const STEPS: usize = 64;
    // By score: the expected size of the content, and the size.
    let mut steps = [(0.0, 0.0); STEPS + 1];
    for (passage, &score) in measured.passages.all.iter().zip(scores) {
        let (step, size) = (&mut steps[(score * STEPS as f32) as usize], passage.amounts.size as f32);
        *step = (step.0 + score * size, step.1 + size);
    }
    let all_content: f32 = steps.iter().map(|step| step.0).sum();
    let (mut content, mut size, mut best) = (0.0, 0.0, 0.0f32);
    for step in steps.iter().rev() {
        (content, size) = (content + step.0, size + step.1);
        best = best.max(2.0 * content / (size + all_content));
    }
    let share_of_best = match lean {
        Lean::Precision => 0.8,
        Lean::Balanced => 0.5,
        Lean::Recall => 0.2,
    };
    (best * share_of_best).min(scores.iter().copied().fold(0.0, f32::max))
}

/// A heading goes with what it heads, unless the model is sure that it does not.
fn keep_headings(measured: &Measurements, scores: &[f32], cut: f32, kept: &mut [bool]) {
    let first_kept = kept.iter().position(|&is_kept| is_kept).unwrap_or(0);
    for index in (first_kept..kept.len() - 1).rev() {
        if matches!(measured.passages.all[index].kind, BlockKind::Heading(_)) && measured.title != Some(index) {
            kept[index] |= kept[index + 1] && scores[index] >= cut / 2.0;
        }
    }
}
