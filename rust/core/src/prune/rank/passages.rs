//! Picks the passages and controls that match a question, or the links that lead somewhere.

use rustc_hash::FxHashMap;

use super::outline::decay;
use super::relevance::{Relevance, is_figure};
use super::setting::Zone;
use super::{Pick, RankInput, forms, normalise};
use crate::dom::Attr;
use crate::flatten::{BlockKind, ContainerKind, Fold};
use crate::prune::units::Shape;
use crate::prune::{Policy, Task};
use crate::semantics::values::ValueKinds;

/// What a value of the wanted kind multiplies a match by, and what a rare one is worth with no match at all.
const VALUE_GAIN: f32 = 1.9;
const VALUE_ALONE: f32 = 0.85;
/// What boilerplate is worth beside main content.
const BOILERPLATE: f32 = 0.75;
/// What a link is worth in answer to a question, and text when a link is wanted.
const LINK_AS_ANSWER: f32 = 0.75;
const TEXT_AS_WAY: f32 = 0.45;
/// A heading or a question says where the answer is, but is not the answer.
const SIGNPOST: f32 = 0.7;
/// What a link gains when all of its name matches.
const WHOLE_NAME: f32 = 0.5;
/// The length at which a unit is worth half, for the room that it takes.
const HALVING_BYTES: f32 = 1200.0;
/// How many better picks with the same terms make one worth half.
const HALVING_REPEATS: f32 = 12.0;
/// The least that a unit with no match of its own must get from those around it.
const NEAR: f32 = 0.12;
/// What a link in the navigation is worth with no match.
const ANY_WAY: f32 = 0.15;
const ROW_BYTES: usize = 100;
/// A line shorter than this may need the one before it as its label.
const BARE_VALUE_BYTES: usize = 32;

pub(super) fn pick(survey: &RankInput<'_>, relevance: &Relevance, policy: &Policy) -> Vec<Pick> {
    let mut picks = matches(survey, relevance, policy);
    if survey.format.has_ids() {
        let rest_of_forms = forms::rest_of_forms(survey, &picks);
        picks.extend(rest_of_forms);
    }
    if policy.task == Task::Navigate && (policy.subjects == 0 || !picks.is_empty()) {
        picks.extend(site_links(survey, policy.subjects == 0));
    }
    picks
}

/// The units that match, or that are near a match, with the best scoring 1.
pub(super) fn matches(survey: &RankInput<'_>, relevance: &Relevance, policy: &Policy) -> Vec<Pick> {
    let count = survey.units.len();
    let has_value: Vec<bool> = match policy.values {
        ValueKinds::NONE => vec![false; count],
        kinds => (0..count).map(|unit| kinds.is_in(survey.words(unit)) || links_to(survey, unit, kinds)).collect(),
    };
    let is_contact = policy.values.intersects(ValueKinds::CONTACT);
    let alone = decay(has_value.iter().filter(|&&has| has).count(), 6.0)
        * if is_contact { 2.0 * VALUE_ALONE } else { VALUE_ALONE };
    let pick = |unit: usize| {
        let (own, total, shape) = (relevance.own[unit], relevance.total[unit], survey.shape(unit));
        let matched = if has_value[unit] { total * VALUE_GAIN + alone } else { total };
        let worth = match policy.task {
            _ if matched == 0.0 => return None,
            Task::Navigate | Task::Form => worth_as_way(survey, relevance, unit),
            _ if is_contact && has_value[unit] => 1.0,
            // The link that a request names may be the answer, wherever on the page it is.
            _ if shape.is_control() && survey.format.has_ids() => {
                worth_as_answer(survey, unit).max(LINK_AS_ANSWER * relevance.share[unit].sqrt())
            }
            _ => worth_as_answer(survey, unit),
        };
        // Lines of about one length, and rows, stay in their order.
        let length = if shape == Shape::Row { ROW_BYTES } else { survey.units[unit].text.len().max(BARE_VALUE_BYTES) };
        let brevity = decay(length, HALVING_BYTES);
        let pick = Pick::new(unit, matched * worth * brevity * survey.prominence(unit));

        let stands_alone = match shape {
            Shape::Heading(_) => !is_figure(survey.words(unit)),
            Shape::Link => policy.task != Task::Find || survey.content(unit) < 0.5,
            _ => false,
        };
        let pick = if stands_alone { pick.bare() } else { pick.with(label_of(survey, relevance, unit)) };
        // Prose beside a link that is sought is no answer.
        let is_near = total >= NEAR || has_value[unit];
        (own > 0.0 || (is_near && (policy.task != Task::Navigate || shape.is_control()))).then_some(pick)
    };
    let mut picks: Vec<Pick> = survey.printable().filter_map(pick).collect();
    normalise(&mut picks);
    favour_variety(survey, relevance, &mut picks);
    picks
}

/// The unit that says what another is about: the label of a bare value, or the start of a long row or of a stanza of code.
fn label_of(survey: &RankInput<'_>, relevance: &Relevance, unit: usize) -> Option<usize> {
    const MOST_UNITS_BACK: usize = 12;
    let (units, text) = (survey.units, |unit: usize| survey.page.flow.str(survey.units[unit].text));
    let mut own_line = (0..=unit).rev().take(MOST_UNITS_BACK);
    let starts_line = |at: usize| at == 0 || units[at - 1].block != units[at].block;
    match survey.shape(unit) {
        Shape::Code => own_line.find(|&at| starts_line(at) || text(at - 1).ends_with("\n\n")),
        // A header says little without a row.
        Shape::Row if survey.settings.get(unit + 1).is_some_and(|next| next.header == Some(unit as u32)) => {
            Some(unit + 1)
        }
        Shape::Row => own_line.find(|&at| starts_line(at)),
        Shape::Text | Shape::Heading(_) if text(unit).len() < BARE_VALUE_BYTES && relevance.own[unit] == 0.0 => {
            unit.checked_sub(1).filter(|&before| relevance.own[before] > 0.0)
        }
        _ => None,
    }
}

/// Lowers each pick by how many better ones match the same terms. The tenth such is less likely to be the answer than
/// the first that matches others.
fn favour_variety(survey: &RankInput<'_>, relevance: &Relevance, picks: &mut [Pick]) {
    let mut order: Vec<usize> = (0..picks.len()).collect();
    order.sort_by(|&a, &b| picks[b].score.total_cmp(&picks[a].score));
    let mut seen: FxHashMap<(u64, bool), usize> = FxHashMap::default();
    for pick in order {
        let unit = picks[pick].unit as usize;
        let better = seen.entry((relevance.matched[unit], survey.shape(unit).is_control())).or_default();
        picks[pick].score *= decay(*better, HALVING_REPEATS);
        *better += 1;
    }
}

fn worth_as_answer(survey: &RankInput<'_>, unit: usize) -> f32 {
    let form = match survey.shape(unit) {
        Shape::Heading(_) => SIGNPOST,
        Shape::Text if survey.words(unit).ends_with('?') => SIGNPOST,
        Shape::Link if href(survey, unit).is_some_and(|href| href.starts_with('#')) => LINK_AS_ANSWER * SIGNPOST,
        Shape::Link | Shape::Button | Shape::Field => LINK_AS_ANSWER,
        Shape::Row if survey.page.flow.blocks[survey.units[unit].block as usize].kind == BlockKind::HeaderRow => {
            SIGNPOST
        }
        Shape::Image => 0.6,
        _ => 1.0,
    };
    form * (BOILERPLATE + (1.0 - BOILERPLATE) * survey.content(unit))
}

fn worth_as_way(survey: &RankInput<'_>, relevance: &Relevance, unit: usize) -> f32 {
    let exactness = 1.0 + WHOLE_NAME * relevance.share[unit];
    match survey.shape(unit) {
        shape if shape.is_control() => exactness,
        Shape::Heading(_) | Shape::Text | Shape::Row if survey.has_links(unit) => 0.75 * exactness,
        _ => TEXT_AS_WAY,
    }
}

fn href<'a>(survey: &RankInput<'a>, unit: usize) -> Option<&'a str> {
    let link =
        (survey.shape(unit) == Shape::Link).then(|| &survey.page.nodes().all[survey.units[unit].node as usize])?;
    survey.page.dom.node(link.element).attr(Attr::Href)
}

/// Whether a link dials a number or writes a letter, where one of those is wanted.
fn links_to(survey: &RankInput<'_>, unit: usize, kinds: ValueKinds) -> bool {
    href(survey, unit).is_some_and(|href| {
        (kinds.intersects(ValueKinds::PHONE) && href.starts_with("tel:"))
            || (kinds.intersects(ValueKinds::EMAIL) && href.starts_with("mailto:"))
    })
}

/// The page's ways out, for when the words of the request are not the page's: navigation first, then the footer.
pub(super) fn site_links(survey: &RankInput<'_>, are_wanted: bool) -> Vec<Pick> {
    let is_way = |&unit: &usize| match survey.shape(unit) {
        Shape::Link => true,
        Shape::Button => survey.settings[unit].zone == Zone::Navigation,
        _ => false,
    };
    let pick = |unit: usize| {
        let setting = &survey.settings[unit];
        let worth = match setting.zone {
            _ if setting.fold != Fold::Open => 0.3,
            Zone::Navigation => 1.0,
            Zone::Footer => 0.7,
            _ => 0.7 - 0.3 * survey.content(unit),
        };
        // A site's sections come before the pages of its first section, and before the buttons that unfold them.
        let depth = lists_around(survey, unit).saturating_sub(1) + usize::from(survey.shape(unit) == Shape::Button);
        let score = ANY_WAY * worth * decay(survey.words(unit).len().max(16), 100.0) * decay(depth, 6.0);
        let pick = Pick::new(unit, score).bare();
        if are_wanted && worth > 0.3 { pick } else { pick.filler() }
    };
    survey.printable().filter(is_way).map(pick).collect()
}

fn lists_around(survey: &RankInput<'_>, unit: usize) -> usize {
    const NEAR_CONTAINERS: usize = 8;
    let flow = &survey.page.flow;
    let around = flow.containers_around(&flow.blocks[survey.units[unit].block as usize]).take(NEAR_CONTAINERS);
    around.filter(|(_, container)| container.kind == ContainerKind::List).count()
}
