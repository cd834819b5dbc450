//! Picks that need no match: a page's outline, its navigation, the way to its next page, and the whole of a dialog.

use super::input::{Pick, RankInput, Zone};
use super::weights::{self, decay};
use crate::flatten::{ContainerKind, Fold};
use crate::prune::units::Shape;

/// What a page is and what can be done on it: its headings and fields, and the first few of everything else.
pub(super) fn page(input: &RankInput<'_>) -> Vec<Pick> {
    let mut seen = [0; 5];
    let has_ids = input.eligibility.has_ids;
    let pick = |unit: usize| {
        let zone = input.zone(unit);
        let (kind, (weight, half)) = match input.shape(unit) {
            Shape::Heading(level) => (0, weights::outline_heading(level)),
            Shape::Field | Shape::Button if has_ids => (1, weights::OUTLINE_CONTROL),
            Shape::Link if has_ids => {
                (2, if zone == Zone::Navigation { weights::OUTLINE_MENU_LINK } else { weights::OUTLINE_LINK })
            }
            Shape::Row => (3, weights::OUTLINE_TEXT),
            Shape::Text | Shape::Code if is_prose(input, unit) => (4, weights::OUTLINE_TEXT),
            Shape::Text | Shape::Code => return Some(Pick::new(unit, 0.0).filler_if(true)),
            _ => return None,
        };
        let is_central = matches!(zone, Zone::Body | Zone::Dialog) || (zone == Zone::Navigation && kind == 2);
        let score = weight * if is_central { decay(seen[kind], half) } else { weights::OUTLINE_MARGIN };
        seen[kind] += usize::from(is_central);
        Some(Pick::new(unit, score).filler_if(score < weights::OUTLINE_FILLER && kind != 0))
    };
    input.printable().filter(|&unit| input.fold(unit) == Fold::Open).filter_map(pick).collect()
}

/// Whether a text may say what the page is about. Scoring the content would take a third as long as parsing.
fn is_prose(input: &RankInput<'_>, unit: usize) -> bool {
    const LEAST_BYTES: usize = 40;
    const LEAD_UNITS: usize = 8;
    input.title.is_none_or(|title| title < unit)
        && input.is_in_main(unit) != Some(false)
        && (input.words(unit).len() >= LEAST_BYTES || unit < input.title.unwrap_or(0) + LEAD_UNITS)
}

/// The page's ways out: navigation first, then the footer. A site's sections come before the pages of its first one.
pub(super) fn site_links<'a>(input: &'a RankInput<'_>) -> impl Iterator<Item = Pick> + 'a {
    const NEAR_CONTAINERS: usize = 8;
    let flow = &input.page.flow;
    let is_link = |&unit: &usize| {
        input.shape(unit) == Shape::Link || (input.shape(unit), input.zone(unit)) == (Shape::Button, Zone::Navigation)
    };
    input.printable().filter(is_link).map(|unit| {
        let around = flow.containers_around(&flow.blocks[input.block(unit)]).take(NEAR_CONTAINERS);
        let lists = around.filter(|(_, container)| container.kind == ContainerKind::List).count();
        let depth = lists.saturating_sub(1) + usize::from(input.shape(unit) == Shape::Button);
        let is_shut = input.fold(unit) != Fold::Open;
        Pick::new(unit, weights::site_link(input.zone(unit), is_shut, depth, input.words(unit).len()))
            .filler_if(is_shut)
    })
}

/// The link to the next page, and its runners-up.
pub(super) fn next_page(input: &RankInput<'_>) -> Vec<Pick> {
    const MOST_LINKS: usize = 4;
    let links = input.page.next_links().into_iter().map(|node| input.unit_of(node));
    let shown = links.filter(|&unit| input.is_printable(unit)).take(MOST_LINKS);
    shown.enumerate().map(|(rank, unit)| Pick::new(unit, decay(rank, 1.0))).collect()
}

/// All of a modal dialog. If it is too long, its controls come before its prose.
pub(super) fn dialog<'a>(input: &'a RankInput<'_>) -> impl Iterator<Item = Pick> + 'a {
    let fold = input.page.modal().map_or(Fold::Open, |modal| modal.fold);
    input.printable().filter(move |&unit| input.fold(unit) <= fold).map(|unit| {
        let is_needed = matches!(input.shape(unit), Shape::Field | Shape::Button | Shape::Heading(_));
        Pick::new(unit, if is_needed { 1.0 } else { weights::DIALOG_PROSE })
    })
}
