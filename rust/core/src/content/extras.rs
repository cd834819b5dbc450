//! What the labels leave out of the main content and a reader may still want: the title, figures, notes and comments.

use rustc_hash::FxHashSet;

use super::hints::Hints;
use super::measurements::Measurements;
use super::words;
use crate::dom::{Attr, Node};
use crate::flatten::{Block, BlockKind, ContainerKind, FlatPage, Flow, Fold, MarkKind};
use crate::semantics::aria::Role;

/// What is never a figure, though it has pictures.
const BOILERPLATE: Hints = Hints::NAVIGATION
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

/// Keeps the notes that the content refers to by a link such as `[1]` or `*`.
pub fn keep_footnotes(page: &FlatPage<'_>, measured: &Measurements, kept: &mut [bool]) {
    const MOST_MARKER_BYTES: usize = 6;
    const MOST_PASSAGES: usize = 5;
    let (flow, tree) = (page.flow, &measured.tree);
    let mut wanted = FxHashSet::default();
    for part in tree.parts.iter().filter(|part| part.passages.len() <= MOST_PASSAGES) {
        let Some(first) = measured.passages.all.get(part.passages.start as usize) else { continue };
        let marks = flow.marks_of(&flow.blocks[first.block as usize]);
        // A note's id is on its own element, or on the link back that opens it.
        let mut elements = tree.elements[part.elements.range()].iter().chain(marks.first().map(|mark| &mark.element));
        let is_wanted = |&element| page.dom.node(element).attr(Attr::Id).is_some_and(|id| wanted.contains(id));
        if !wanted.is_empty() && first.amounts.headings == 0 && elements.any(is_wanted) {
            kept[part.passages.range()].fill(true);
        } else if part.passages.len() == 1
            && kept[part.passages.start as usize]
            && first.amounts.linked * 2 < first.amounts.size
        {
            let is_marker =
                |text: &str| text.len() <= MOST_MARKER_BYTES && text.chars().filter(|c| c.is_alphabetic()).count() <= 1;
            let links = marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Control { role: Role::Link, .. }));
            let markers = links.filter(|link| is_marker(flow.str(link.text)));
            wanted.extend(markers.filter_map(|link| page.dom.node(link.element).attr(Attr::Href)?.strip_prefix('#')));
        }
    }
}

/// Keeps the images, rules and empty rows that lie within the content.
pub fn keep_wordless(page: &FlatPage<'_>, measured: &Measurements, kept: &[bool], blocks: &mut [bool]) {
    let (flow, passages) = (page.flow, &measured.passages.all);
    let Some(first) = kept.iter().position(|&is_kept| is_kept) else { return };
    let mut next = 0;
    for (index, block) in flow.blocks.iter().enumerate() {
        if passages.get(next).is_some_and(|passage| passage.block as usize == index) {
            next += 1;
            continue;
        }

        let (follows, precedes) = (next > 0 && kept[next - 1], kept.get(next) == Some(&true));

        if !(follows || precedes) || flow.container_of(block).fold == Fold::Menu {
            continue;
        }
        blocks[index] = match block.kind {
            BlockKind::HeaderRow | BlockKind::Row => true,
            BlockKind::Rule => follows && precedes,
            // A list of pictures at the edge of the content is a row of share buttons.
            _ if matches!(flow.container_of(block).kind, ContainerKind::Item { .. }) && !(follows && precedes) => false,
            _ => holder_of_figure(page, measured, block).is_some_and(|holder| {
                let held = measured.tree.parts[holder].passages;
                let is_all_content = kept[held.start as usize] && kept[held.end as usize - 1];
                is_all_content || (precedes && next > first)
            }),
        };
    }
}

/// The part that a block is in, if the block shows a picture that is no icon and nothing calls it boilerplate.
fn holder_of_figure(page: &FlatPage<'_>, measured: &Measurements, block: &Block) -> Option<usize> {
    const MOST_WRAPPERS: usize = 12;
    const MOST_ICON_PIXELS: u32 = 64;
    let is_icon = |image: Node<'_>| {
        let width = image.attr(Attr::Width).and_then(|width| width.parse::<u32>().ok());
        width.is_some_and(|width| (2..=MOST_ICON_PIXELS).contains(&width))
    };
    let images = page.flow.marks_of(block).iter().filter(|mark| mark.kind == MarkKind::Image);
    let image = images.map(|mark| page.dom.node(mark.element)).find(|&image| !is_icon(image))?;
    let mut hints = Hints::default();
    for element in std::iter::once(image).chain(image.ancestors()).take(MOST_WRAPPERS) {
        if let Some(part) = measured.tree.part_of(element.id()) {
            return (!hints.intersects(BOILERPLATE)).then_some(part);
        }
        hints.add(words::word(element.name()));
        words::of_name(element.attr(Attr::Class).unwrap_or_default(), |word| hints.add(word));
    }
    None
}

/// Keeps what readers wrote below the content, with their names, and without the form and the buttons.
pub fn keep_comments(flow: &Flow, measured: &Measurements, kept: &mut [bool]) {
    let Some(first) = kept.iter().position(|&is_kept| is_kept) else { return };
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
