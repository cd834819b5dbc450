//! What the labels leave out of the main content and a reader may still want: the title, captions and comments.

use super::grouping::RecordPart;
use super::hints::Hints;
use super::measurements::Measurements;
use crate::flatten::{ContainerKind, Flow};
use crate::semantics::aria::Role;

/// What is never a figure, though it has pictures.
pub const BOILERPLATE: Hints = Hints::NAVIGATION
    .union(Hints::ASIDE)
    .union(Hints::RELATED)
    .union(Hints::SHARE)
    .union(Hints::PROMOTION)
    .union(Hints::BYLINE)
    .union(Hints::OVERLAY);

pub fn keep_title_and_captions(measured: &Measurements, kept: &mut [bool]) {
    const MOST_IN_CAPTION: usize = 3;
    let Some(last) = kept.iter().rposition(|&is_kept| is_kept) else { return };
    if let Some(title) = measured.title.filter(|&title| title < last) {
        kept[title] = true;
        // The same words often stand again beside it, in a trail or for another size of screen.
        let (passages, words) = (&measured.passages, measured.passages.words_of(&measured.passages.all[title]));
        for other in passages.around(title, 5, 6).range().filter(|&other| other != title) {
            kept[other] &= passages.words_of(&passages.all[other]) != words;
        }
    }
    let first = kept.iter().position(|&is_kept| is_kept).unwrap_or(last);
    let is_caption = |index: usize| {
        let passage = &measured.passages.all[index];
        let is_under_image = passage.amounts.images > 0 && measured.is_in(index, Hints::FIGURE);
        (measured.is_in(index, Hints::CAPTION) || is_under_image)
            && passage.amounts.linked * 2 <= passage.amounts.size
            && passage.copies.1 == 0
            && !measured.is_in(index, BOILERPLATE)
    };
    let is_beside_content = |index: usize| {
        kept[measured.passages.around(index, MOST_IN_CAPTION, MOST_IN_CAPTION + 1).range()].contains(&true)
    };
    let candidates = first..kept.len().min(last + 2);
    let captions: Vec<usize> =
        candidates.filter(|&index| !kept[index] && is_caption(index) && is_beside_content(index)).collect();
    captions.into_iter().for_each(|index| kept[index] = true);
}

/// Keeps what readers wrote below the content, with their names, and without the form and the buttons.
pub fn keep_comments(flow: &Flow, measured: &Measurements, kept: &mut [bool]) {
    let Some(first) = kept.iter().position(|&is_kept| is_kept) else { return };
    for (index, member) in measured.grouping.members.iter().enumerate().skip(first) {
        kept[index] |= member.part >= RecordPart::PostByline && !measured.is_in(index, Hints::ASIDE);
    }
    let mut done = first + 1;
    for (part, markup) in measured.tree.parts.iter().zip(&measured.markups) {
        let run = part.passages.range();
        if !markup.hints.contains(Hints::COMMENT) || run.start < done {
            continue;
        }
        done = run.end;
        let is_comment = |&index: &usize| {
            let passage = &measured.passages.all[index];
            let block = &flow.blocks[passage.block as usize];
            let is_form = |kind| kind == ContainerKind::Region(Role::Form);
            let is_name = measured.is_in(index, Hints::BYLINE);
            (is_name || (passage.amounts.linked + passage.control_labels) * 2 <= passage.amounts.size)
                && !measured.is_in(index, Hints::FORM | Hints::ASIDE | Hints::SHARE | Hints::BREADCRUMB)
                && !flow.containers_around(block).take(3).any(|(_, container)| is_form(container.kind))
        };
        // A count of comments, or "Comments are closed", is one passage.
        if run.clone().filter(is_comment).count() > 1 {
            run.filter(is_comment).for_each(|index| kept[index] = true);
        }
    }
}
