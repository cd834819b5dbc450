//! Picks that need no match: a page's outline, its navigation, and the whole of a dialog.

use super::setting::Zone;
use super::{Pick, RankInput};
use crate::flatten::Fold;
use crate::prune::units::Shape;

/// Falls from 1 as `rank` grows, to a half at `half`.
pub(super) fn decay(rank: usize, half: f32) -> f32 {
    half / (half + rank as f32)
}

/// What a page is and what can be done on it: its headings and fields, and the first few of everything else.
pub(super) fn page(survey: &RankInput<'_>) -> Vec<Pick> {
    let mut seen = [0; 5];
    let shown = survey.printable().filter(|&unit| survey.settings[unit].fold == Fold::Open);
    let pick = |unit: usize| {
        let zone = survey.settings[unit].zone;
        let (kind, weight, half) = match survey.shape(unit) {
            Shape::Heading(level) => (0, 1.1 - 0.1 * f32::from(level), 20.0),
            Shape::Field | Shape::Button if survey.format.has_ids() => (1, 0.8, 6.0),
            Shape::Link if survey.format.has_ids() => (2, if zone == Zone::Navigation { 0.9 } else { 0.5 }, 8.0),
            Shape::Row => (3, 0.6, 4.0),
            Shape::Text | Shape::Code => (4, 0.7 * survey.content(unit).max(0.2), 4.0),
            _ => return None,
        };
        let is_central = matches!(zone, Zone::Body | Zone::Dialog) || (zone == Zone::Navigation && kind == 2);
        let is_counted = is_central && weight > 0.3;
        let score = weight * if is_counted { decay(seen[kind], half) } else { 0.2 };
        seen[kind] += usize::from(is_counted);
        let pick = Pick::new(unit, score).bare();
        Some(if score >= 0.3 || kind == 0 { pick } else { pick.filler() })
    };
    shown.filter_map(pick).collect()
}

/// The first links of the site's navigation, to fill a budget.
pub(super) fn navigation(survey: &RankInput<'_>) -> impl Iterator<Item = Pick> {
    const MOST_LINKS: usize = 12;
    let is_shown_link = |&unit: &usize| {
        let setting = &survey.settings[unit];
        survey.shape(unit) == Shape::Link && setting.zone == Zone::Navigation && setting.fold == Fold::Open
    };
    survey.printable().filter(is_shown_link).take(MOST_LINKS).map(|unit| Pick::new(unit, 0.0).bare().filler())
}

/// All of a modal dialog. If it is too long, its controls come before its prose.
pub(super) fn dialog(survey: &RankInput<'_>) -> impl Iterator<Item = Pick> {
    let fold = survey.page.modal().map_or(Fold::Open, |modal| modal.fold);
    survey.printable().filter(move |&unit| survey.settings[unit].fold <= fold).map(|unit| {
        let is_needed = matches!(survey.shape(unit), Shape::Field | Shape::Button | Shape::Heading(_));
        Pick::new(unit, if is_needed { 1.0 } else { 0.5 }).bare()
    })
}
