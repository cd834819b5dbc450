//! Keeps the pictures, embeds, rules and empty rows that lie within the content. No label says which those are.

use super::extras::BOILERPLATE;
use super::hints::Hints;
use super::measurements::Measurements;
use super::words;
use crate::base::lists::starting_with;
use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};
use crate::flatten::{Block, BlockKind, ContainerKind, Extent, FlatPage, Fold, MarkKind};
use crate::semantics::html::integer;

/// So many dropped passages, such as a credit and the word "Advertisement", may stand between a picture and the content.
const MOST_DROPPED: usize = 4;
const MOST_CREDIT_SIZE: u32 = 100;
const MOST_WRAPPERS: usize = 12;
const MOST_ICON_PIXELS: i32 = 64;

pub fn keep(page: &FlatPage<'_>, measured: &Measurements, kept: &[bool], blocks: &mut [bool]) {
    let (flow, passages) = (page.flow, &measured.passages);
    let Some(first) = kept.iter().position(|&is_kept| is_kept) else { return };
    let mut kept_before = starting_with(0_u32, kept.len());
    kept.iter().enumerate().for_each(|(index, &is_kept)| kept_before.push(kept_before[index] + u32::from(is_kept)));
    let has_content = |run: Extent| kept_before[run.end as usize] > kept_before[run.start as usize];
    for (index, block) in flow.blocks.iter().enumerate() {
        let own = passages.at(index as u32);
        let (previous, next) = (own.start as usize, own.end as usize);
        let is_near = [
            has_content(passages.around(previous, MOST_DROPPED, 0)),
            has_content(passages.around(next, 0, MOST_DROPPED)),
        ];
        if blocks[index]
            || is_near == [false; 2]
            || flow.container_of(block).fold == Fold::Menu
            || passages.sum(own).size > MOST_CREDIT_SIZE
        {
            continue;
        }
        let (follows, precedes) = (previous > 0 && kept[previous - 1], kept.get(next) == Some(&true));
        let (follows, precedes) = (follows && own.is_empty(), precedes && own.is_empty());
        blocks[index] = match block.kind {
            BlockKind::HeaderRow | BlockKind::Row => follows || precedes,
            BlockKind::Rule => follows && precedes,
            // A list of pictures at the edge of the content is a row of share buttons.
            _ if matches!(flow.container_of(block).kind, ContainerKind::Item { .. }) && !(follows && precedes) => false,
            _ => figure_in(page, block).is_some_and(|figure| {
                let Some((nearest, holder)) = holders(measured, figure, &has_content) else { return false };
                let held = measured.tree.parts[holder].passages;
                let is_all_content = kept[held.start as usize] && kept[held.end as usize - 1];
                let is_inside = has_content(Extent { end: own.start.max(held.start), ..held })
                    && has_content(Extent { start: own.end.min(held.end), ..held });
                let ends_figure = is_near[0]
                    && figure.ancestors().take(3).any(|outer| outer.tag() == Tag::Figure)
                    && held.len() < kept.len();
                match nearest == holder && (follows || precedes) {
                    true => is_all_content || is_inside || ends_figure || (precedes && next > first),
                    false => {
                        ((is_inside && is_near == [true; 2]) || (ends_figure && is_mostly(measured, kept, held)))
                            && !is_teaser(figure)
                    }
                }
            }),
        };
    }
}

fn is_mostly(measured: &Measurements, kept: &[bool], run: Extent) -> bool {
    const MOST_READ: usize = 200;
    let sizes = run.range().take(MOST_READ).map(|index| (measured.passages.all[index].amounts.size, kept[index]));
    let (content, size) =
        sizes.fold((0, 0), |sums, (size, is_kept)| (sums.0 + size * u32::from(is_kept), sums.1 + size));
    content * 5 >= size * 4
}

/// The first embed in a block, or the first picture that is no icon.
fn figure_in<'a>(page: &FlatPage<'a>, block: &Block) -> Option<Node<'a>> {
    let is_icon = |image: Node<'_>| {
        image.tag() == Tag::Svg
            || integer(image, Attr::Width).is_some_and(|width| (2..=MOST_ICON_PIXELS).contains(&width))
    };
    let objects =
        page.flow.marks_of(block).iter().filter(|mark| matches!(mark.kind, MarkKind::Image | MarkKind::Embed));
    objects.map(|mark| page.dom.node(mark.element)).find(|&object| !is_icon(object))
}

/// The nearest part around a figure, and the nearest that has content. None if markup below that calls it boilerplate.
fn holders(measured: &Measurements, figure: Node<'_>, has_content: &impl Fn(Extent) -> bool) -> Option<(usize, usize)> {
    let (mut hints, mut nearest) = (Hints::default(), None);
    for element in std::iter::once(figure).chain(figure.ancestors()).take(MOST_WRAPPERS) {
        let part = measured.tree.part_of(element.id());
        nearest = nearest.or(part);
        if let Some(part) = part.filter(|&part| has_content(measured.tree.parts[part].passages)) {
            return (!hints.intersects(BOILERPLATE)).then_some((nearest?, part));
        }
        hints.add(words::word(element.name()));
        words::of_name(element.attr(Attr::Class).unwrap_or_default(), |word| hints.add(word));
    }
    None
}

/// Whether a picture is a link to another page, and not to a larger copy of itself.
fn is_teaser(figure: Node<'_>) -> bool {
    let mut targets = figure.ancestors().take(5).filter_map(|outer| outer.attr(Attr::Href));
    targets.any(|target| !mentions(target, &[".jpg", ".jpeg", ".png", ".gif", ".webp", ".svg"]))
}
