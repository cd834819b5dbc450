//! Picks the form that is meant, whole: its fields, errors and submit button.

use std::ops::Range;

use super::outline::decay;
use super::relevance::Relevance;
use super::setting::{Side, Zone, outwards};
use super::{Pick, RankInput, passages};
use crate::dom::{Attr, NodeId, Tag};
use crate::flatten::{ContainerKind, Extent};
use crate::prune::Policy;
use crate::prune::units::{self, Shape};
use crate::semantics::aria::Role;

/// A `form` element with more units than this for each field wraps a page, and is not what a person calls a form.
const MOST_UNITS_PER_FIELD: usize = 25;
/// How many units may lie between the fields of a form that has no element, and before its button.
const MOST_UNITS_BETWEEN: usize = 4;
/// How many units before a form may say what it is for.
const LEAD_UNITS: usize = 3;
/// Another form or control is printed too if it scores this share of the best.
const RIVAL: f32 = 0.6;
/// How many of a row's nodes are looked at for a field.
const MOST_ROW_NODES: usize = 64;
const NOTE_BYTES: usize = 100;

struct Form {
    units: Range<usize>,
    element: Option<NodeId>,
}

pub(super) fn pick(survey: &RankInput<'_>, relevance: &Relevance, policy: &Policy) -> Vec<Pick> {
    let forms = find(survey);
    let mut scores: Vec<f32> = forms.iter().map(|form| aptness(survey, relevance, policy, form)).collect();
    let is_named = scores.iter().any(|&score| score > 0.0);
    let mut picks = passages::matches(survey, relevance, policy);
    picks.retain(|pick| relevance.own[pick.unit as usize] > 0.0);
    for (score, form) in scores.iter_mut().zip(&forms) {
        let likelihood = likelihood(survey, form);
        // A request that names a form which is not there must not be answered with another.
        *score = match is_named {
            true => *score * (0.7 + 0.3 * likelihood),
            false if policy.subjects == 0 => likelihood,
            false => 0.0,
        };
    }
    let best = scores.iter().copied().fold(0.0, f32::max);
    let has_form = best > 0.0;
    picks.retain(|pick| {
        let unit = pick.unit as usize;

        let is_named = (relevance.matched[unit].trailing_zeros() as usize) < policy.subjects;
        !has_form
            || (is_named && pick.score >= RIVAL * RIVAL && (survey.shape(unit).is_control() || survey.has_links(unit)))
    });
    for pick in &mut picks {
        *pick = Pick { score: pick.score * 0.95, ..pick.bare() };
    }
    for (form, score) in forms.iter().zip(scores).filter(|&(_, score)| has_form && score >= best * RIVAL) {
        offer(survey, form, score / best, Some(relevance), &mut picks);
    }
    picks
}

/// The rest of each form that one of the best picks is a field or button of.
pub(super) fn rest_of_forms(survey: &RankInput<'_>, picks: &[Pick]) -> Vec<Pick> {
    let is_lead =
        |pick: &&Pick| pick.score >= RIVAL && matches!(survey.shape(pick.unit as usize), Shape::Field | Shape::Button);
    let leads: Vec<&Pick> = picks.iter().filter(is_lead).collect();
    let mut rest_of_forms = Vec::new();
    for form in if leads.is_empty() { Vec::new() } else { find(survey) } {
        let inside = leads[leads.partition_point(|pick| (pick.unit as usize) < form.units.start)..].iter();
        let scores = inside.take_while(|pick| form.units.contains(&(pick.unit as usize))).map(|pick| pick.score);
        if let Some(score) = scores.reduce(f32::max) {
            offer(survey, &form, score * 0.7, None, &mut rest_of_forms);
        }
    }
    rest_of_forms
}

/// The page's forms, in order and apart.
fn find(survey: &RankInput<'_>) -> Vec<Form> {
    let is_field = |unit: usize| survey.is_open(unit) && has_field(survey, unit);
    let mut fields_before = vec![0];
    fields_before.extend((0..survey.units.len()).scan(0, |sum, unit| {
        *sum += usize::from(is_field(unit));
        Some(*sum)
    }));
    let fields_in = |units: &Range<usize>| fields_before[units.end] - fields_before[units.start];
    let mut elements = (survey.page.flow.containers.iter())
        .filter(|container| matches!(container.kind, ContainerKind::Region(Role::Form | Role::Search)))
        .map(|form| Form { units: units::of_blocks(survey.units, form.blocks).range(), element: Some(form.element) })
        .filter(|form| form.units.len() <= fields_in(&form.units) * MOST_UNITS_PER_FIELD)
        .peekable();
    let mut forms: Vec<Form> = Vec::new();
    for field in (0..survey.units.len()).filter(|&unit| fields_in(&(unit..unit + 1)) > 0) {
        while elements.next_if(|form| form.units.end <= field).is_some() {}
        let free = forms.last().map_or(0, |form| form.units.end);
        match forms.last_mut() {
            _ if field < free => {}
            _ if elements.peek().is_some_and(|form| (free..=field).contains(&form.units.start)) => {
                forms.extend(elements.next())
            }
            Some(last)
                if last.element.is_none()
                    && field - free < MOST_UNITS_BETWEEN
                    && survey.settings[field].zone == survey.settings[free - 1].zone =>
            {
                last.units.end = field + 1;
            }
            _ => forms.push(Form { units: field..field + 1, element: None }),
        }
    }
    let starts: Vec<usize> = forms.iter().skip(1).map(|form| form.units.start).chain([survey.units.len()]).collect();
    for (form, next) in forms.iter_mut().zip(starts) {
        reach_button(survey, form, next);
    }
    forms
}

fn has_field(survey: &RankInput<'_>, unit: usize) -> bool {
    let nodes = survey.page.nodes();
    let in_row = || {
        nodes.all[nodes.of_block(survey.units[unit].block as usize).range()]
            .iter()
            .take(MOST_ROW_NODES)
            .any(|node| node.role.is_field())
    };
    survey.shape(unit) == Shape::Field || (survey.shape(unit) == Shape::Row && in_row())
}

/// Extends a form that has no button of its own to the ones that follow it, short of the unit `next`.
fn reach_button(survey: &RankInput<'_>, form: &mut Form, next: usize) {
    let is_button = |unit: usize| survey.shape(unit) == Shape::Button;
    if form.element.is_some() && form.units.clone().any(is_button) {
        return;
    }
    let after = outwards(&survey.settings, form.units.end - 1, Side::After, MOST_UNITS_BETWEEN).map(|(unit, _)| unit);
    if let Some(first) = after.filter(|unit| (form.units.end..next).contains(unit)).find(|&unit| is_button(unit)) {
        form.units.end = (first..next).take(3).take_while(|&unit| is_button(unit)).last().unwrap_or(first) + 1;
    }
}

/// How well a form matches: each term counts once, wherever in the form or just before it that it is strongest.
fn aptness(survey: &RankInput<'_>, relevance: &Relevance, policy: &Policy, form: &Form) -> f32 {
    let lead = form.units.start.saturating_sub(LEAD_UNITS);
    let attributes = form.element.map(|element| {
        let element = survey.page.dom.node(element);
        let keys = [Attr::Id, Attr::Name, Attr::Class, Attr::Action, Attr::Role, Attr::AriaLabel];
        keys.map(|key| element.attr(key).unwrap_or_default()).join(" ")
    });
    let attributes = attributes.unwrap_or_default();
    let declared = policy.matcher.find(&attributes, std::iter::once(Extent::new(0, attributes.len())));
    let worth = |(term, found): (usize, &Vec<(u32, f32)>)| {
        let near = found[found.partition_point(|&(unit, _)| (unit as usize) < lead)..].iter();
        let place = |unit: usize| match survey.shape(unit) {
            Shape::Link | Shape::Button | Shape::Field if unit < form.units.start => 0.0,
            _ if unit < form.units.start => 0.7,
            Shape::Link => 0.5,
            Shape::Text => 0.8,
            _ => 1.0,
        };
        let inside = near.take_while(|&&(unit, _)| (unit as usize) < form.units.end);
        let declared = declared.iter().filter(|hit| hit.term as usize == term).map(|hit| hit.strength * 4.0);
        inside.map(|&(unit, worth)| worth * place(unit as usize)).chain(declared).fold(0.0, f32::max)
    };
    relevance.terms.iter().enumerate().map(worth).sum()
}

/// How likely a form is to be the page's own, from 0 to 1.
fn likelihood(survey: &RankInput<'_>, form: &Form) -> f32 {
    let takes_text = |&unit: &usize| {
        survey.shape(unit) == Shape::Row
            || !matches!(
                survey.page.nodes().all[survey.units[unit].node as usize].role,
                Role::Checkbox | Role::Radio | Role::Searchbox
            )
    };
    let fields = form.units.clone().filter(|&unit| has_field(survey, unit)).filter(takes_text).count();
    let place = match survey.settings[form.units.start].zone {
        Zone::Body | Zone::Dialog => 1.0,
        _ => 0.5,
    };
    place * survey.prominence(form.units.start) * (1.0 - 0.8 * decay(fields, 2.0))
}

/// Offers the parts of a form. In a form too long for the budget, those near a match come first.
fn offer(survey: &RankInput<'_>, form: &Form, score: f32, relevance: Option<&Relevance>, picks: &mut Vec<Pick>) {
    let (page, flow) = (survey.page, &survey.page.flow);
    let element = |unit: usize| page.dom.node(page.nodes().all[survey.units[unit].node as usize].element);
    let submits = |unit: usize| {
        let button = element(unit);
        matches!(button.tag(), Tag::Button | Tag::Input)
            && !button.attr_is(Attr::Type, "button")
            && !button.attr_is(Attr::Type, "reset")
    };
    let is_alert = |unit: usize| {
        let around = flow.containers_around(&flow.blocks[survey.units[unit].block as usize]);
        around.take(4).any(|(_, outer)| matches!(outer.kind, ContainerKind::Region(Role::Alert | Role::Status)))
    };
    let start = form.units.start;
    let mut choices = 0;
    for unit in start.saturating_sub(LEAD_UNITS)..(form.units.end + 1).min(survey.units.len()) {
        let is_beside_field =
            || (unit.saturating_sub(1)..(unit + 2).min(form.units.end)).any(|other| has_field(survey, other));
        let is_short = survey.words(unit).len() < NOTE_BYTES;
        let worth = match survey.shape(unit) {
            Shape::Text if is_alert(unit) => 0.99,
            Shape::Text if unit + 1 == start && is_short => 0.6,
            _ if !form.units.contains(&unit) => continue,
            Shape::Button if submits(unit) => 1.0,
            Shape::Field
                if element(unit).attr_is(Attr::Type, "radio") || element(unit).attr_is(Attr::Type, "checkbox") =>
            {
                choices += 1;
                0.5 + 0.48 * decay(choices - 1, 12.0)
            }
            _ if has_field(survey, unit) => 0.99,
            Shape::Button => 0.85,
            Shape::Text | Shape::Silent if is_short && is_beside_field() => 0.8,
            Shape::Heading(_) => 0.7,
            Shape::Link | Shape::Text if is_short => 0.5,
            Shape::Text | Shape::Row => 0.3,
            _ => continue,
        };
        let nearness = relevance.map_or(0.0, |relevance| relevance.total[unit]);
        let pick = Pick::new(unit, score * worth * (1.0 + 0.2 * nearness)).bare();
        picks.push(if worth < 0.5 { pick.filler() } else { pick });
    }
    // A heading far above, as over a page's header, is not the form's.
    let title =
        survey.settings[start].title.map(|title| title as usize).filter(|&title| start - title <= LEAD_UNITS * 2);
    picks.extend(title.map(|title| Pick::new(title, score * 0.9).bare()));
}
