//! From scores to the blocks that are kept.

use super::completion::{self, Choice};
use super::hints::Hints;
use super::measurements::Measurements;
use super::{Lean, Options, Scores, boilerplate, extras, figures, notes};
use crate::flatten::{FlatPage, Fold};
use crate::groups::Groups;

/// For each block, whether it is main content. Some block is, if any is visible.
pub fn main_blocks(page: &FlatPage<'_>, groups: &Groups, found: &Scores, options: &Options) -> Vec<bool> {
    let (flow, measured) = (page.flow, &found.measured);
    let passages = &measured.passages.all;
    if passages.is_empty() {
        let most_folded = flow.blocks.iter().map(|block| flow.container_of(block).fold).min();
        let most_folded = most_folded.unwrap_or(Fold::Open).max(Fold::Collapsed);
        return flow.blocks.iter().map(|block| flow.container_of(block).fold <= most_folded).collect();
    }
    let mut scores: Vec<f32> = passages.iter().map(|passage| found.by_block[passage.block as usize]).collect();
    completion::share_scores(flow, measured, &mut scores);
    if options.plain {
        lower_captions(measured, &mut scores);
        lower_title(measured, &mut scores);
    }
    let is_boilerplate = boilerplate::find(page.dom, measured, &scores);
    scores.iter_mut().zip(&is_boilerplate).filter(|(_, is_out)| **is_out).for_each(|(score, _)| *score = 0.0);
    let cut = cut(measured, &scores, options.lean);
    let kept: Vec<bool> = scores.iter().map(|&score| score >= cut).collect();
    let mut choice = Choice { measured, scores, cut, kept, is_boilerplate };
    choice.fill_gaps(flow, options.lean);
    choice.complete_records(flow);
    choice.complete_groups(options.plain);
    let Choice { mut kept, scores, .. } = choice;
    if !kept.contains(&true) {
        kept = scores.iter().map(|&score| score >= cut).collect();
    }
    notes::keep(page, measured, &mut kept);
    if options.comments {
        extras::keep_comments(flow, measured, &mut kept);
    }
    if !options.plain {
        extras::keep_title_and_captions(measured, &mut kept);
    }

    let mut blocks = vec![false; flow.blocks.len()];
    passages.iter().zip(&kept).for_each(|(passage, &is_kept)| blocks[passage.block as usize] = is_kept);
    if !options.plain {
        figures::keep(page, measured, &kept, &mut blocks);
    }
    completion::drop_orphans(groups, measured, &mut blocks);
    blocks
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

/// The least score that is kept. To make the most of F1, that is about half of the best F1 that can be expected:
/// <https://arxiv.org/abs/1402.1892>. So the less sure the model is of a page, the more of it is kept.
/// Its mistakes on such a page come in runs, which that result does not allow for, and a still lower cut does better.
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
        Lean::Balanced => 0.57,
        Lean::Recall => 0.2,
    };
    (best * share_of_best * (0.4 + 0.6 * best)).min(scores.iter().copied().fold(0.0, f32::max))
}
