//! Picks the form that is meant, whole: its fields, errors and submit button.

use std::ops::Range;

use super::input::{Pick, RankInput};
use super::matches::Matches;
use super::weights;
use crate::dom::{Attr, NodeId, Tag};
use crate::flatten::{ContainerKind, Extent, Fold};
use crate::prune::units::Shape;
use crate::prune::{Policy, heads};
use crate::semantics::aria::Role;

/// A `form` element with more units than this for each field wraps a page, and is not what a person calls a form.
const MOST_UNITS_PER_FIELD: usize = 25;
/// How many units may lie between the fields of a form that has no element, and before its button.
const MOST_UNITS_BETWEEN: usize = 4;
/// How many units before a form may say what it is for.
const LEAD_UNITS: usize = 3;
/// How many of a row's nodes are looked at for a field.
const MOST_ROW_NODES: usize = 64;
const NOTE_BYTES: usize = 100;

struct Form {
    units: Range<usize>,
    element: Option<NodeId>,
}

/// `found` are the model's picks, of which the controls that the request names are kept.
pub(super) fn pick(input: &RankInput<'_>, matches: &Matches, policy: &Policy, mut found: Vec<Pick>) -> Vec<Pick> {
    let forms = find(input);
    let mut scores: Vec<f32> = forms.iter().map(|form| match_of(input, matches, policy, form)).collect();
    let is_named = scores.iter().any(|&score| score > 0.0);
    for (score, form) in scores.iter_mut().zip(&forms) {
        let likelihood = likelihood(input, form);
        // A request that names a form which is not there must not be answered with another.
        *score = match is_named {
            true => *score * (1.0 - weights::OWN_FORM * (1.0 - likelihood)),
            false if policy.subjects == 0 => likelihood,
            false => 0.0,
        };
    }
    let best = scores.iter().copied().fold(0.0, f32::max);
    found.retain(|pick| {
        let (unit, own) = (pick.first(), matches.of_unit[pick.first()]);
        let is_control = input.shape(unit).is_control() || input.has_links(unit);
        let is_rival = own.strength > 0 && is_control && pick.score >= weights::RIVAL_CONTROL;
        pick.units.len() <= 3 && if best > 0.0 { is_rival } else { own.worth > 0 }
    });
    let mut picks: Vec<Pick> = found.into_iter().map(|pick| pick.times(weights::NAMED_CONTROL)).collect();
    for (form, score) in
        forms.iter().zip(scores).filter(|&(_, score)| best > 0.0 && score >= best * weights::RIVAL_FORM)
    {
        add_parts(input, form, score / best, Some(matches), &mut picks);
    }
    picks
}

/// The form that is likeliest to be the page's own, for an outline. The request may name it in another language.
pub(super) fn likeliest(input: &RankInput<'_>) -> Vec<Pick> {
    let mut picks = Vec::new();
    let forms = find(input).into_iter().rev().map(|form| (likelihood(input, &form), form));
    if let Some((_, form)) = forms.max_by(|a, b| a.0.total_cmp(&b.0)) {
        add_parts(input, &form, weights::UNNAMED_FORM, None, &mut picks);
    }
    picks
}

/// The rest of each form that one of the best picks is a field or button of.
pub(super) fn rest_of_forms(input: &RankInput<'_>, picks: &[Pick]) -> Vec<Pick> {
    let is_lead = |pick: &&Pick| {
        pick.score >= weights::RIVAL_FORM
            && pick.units.len() == 1
            && matches!(input.shape(pick.first()), Shape::Field | Shape::Button)
    };
    let mut leads: Vec<&Pick> = picks.iter().filter(is_lead).filter(|_| input.eligibility.has_ids).collect();
    leads.sort_by_key(|pick| pick.first());
    let mut rest = Vec::new();
    for form in if leads.is_empty() { Vec::new() } else { find(input) } {
        let inside = leads[leads.partition_point(|pick| pick.first() < form.units.start)..].iter();
        let scores = inside.take_while(|pick| form.units.contains(&pick.first())).map(|pick| pick.score);
        if let Some(score) = scores.reduce(f32::max) {
            add_parts(input, &form, score * weights::REST_OF_FORM, None, &mut rest);
        }
    }
    rest
}

/// The page's forms, in order and apart.
fn find(input: &RankInput<'_>) -> Vec<Form> {
    let is_field = |unit: usize| input.is_open(unit) && has_field(input, unit);
    let mut fields_before = vec![0];
    fields_before.extend((0..input.units.len()).scan(0, |sum, unit| {
        *sum += usize::from(is_field(unit));
        Some(*sum)
    }));
    let fields_in = |units: &Range<usize>| fields_before[units.end] - fields_before[units.start];
    let mut elements = (input.page.flow.containers.iter())
        .filter(|container| matches!(container.kind, ContainerKind::Region(Role::Form | Role::Search)))
        .map(|form| Form { units: input.units.of_blocks(form.blocks).range(), element: Some(form.element) })
        .filter(|form| form.units.len() <= fields_in(&form.units) * MOST_UNITS_PER_FIELD)
        .peekable();
    let mut forms: Vec<Form> = Vec::new();
    for field in (0..input.units.len()).filter(|&unit| fields_in(&(unit..unit + 1)) > 0) {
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
                    && input.zone(field) == input.zone(free - 1) =>
            {
                last.units.end = field + 1;
            }
            _ => forms.push(Form { units: field..field + 1, element: None }),
        }
    }
    let starts: Vec<usize> = forms.iter().skip(1).map(|form| form.units.start).chain([input.units.len()]).collect();
    for (form, next) in forms.iter_mut().zip(starts) {
        reach_button(input, form, next);
    }
    forms
}

fn has_field(input: &RankInput<'_>, unit: usize) -> bool {
    let nodes = input.page.nodes();
    let in_row = || {
        nodes.all[nodes.of_block(input.block(unit)).range()]
            .iter()
            .take(MOST_ROW_NODES)
            .any(|node| node.role.is_field())
    };
    input.shape(unit) == Shape::Field || (input.shape(unit) == Shape::Row && in_row())
}

/// Extends a form that has no button of its own to the ones that follow it, short of the unit `next`.
fn reach_button(input: &RankInput<'_>, form: &mut Form, next: usize) {
    let is_button = |unit: usize| input.shape(unit) == Shape::Button;
    if form.element.is_some() && form.units.clone().any(is_button) {
        return;
    }
    let after = (form.units.end..next).take(MOST_UNITS_BETWEEN);
    if let Some(first) = after.clone().find(|&unit| is_button(unit)) {
        form.units.end = (first..next).take(3).take_while(|&unit| is_button(unit)).last().unwrap_or(first) + 1;
    }
}

/// How well a form matches: each term counts once, wherever it is strongest: in the form, just before it or in its heads.
fn match_of(input: &RankInput<'_>, matches: &Matches, policy: &Policy, form: &Form) -> f32 {
    let lead = form.units.start.saturating_sub(LEAD_UNITS);
    let attributes = form.element.map(|element| {
        let element = input.page.dom.node(element);
        let keys = [Attr::Id, Attr::Name, Attr::Class, Attr::Action, Attr::Role, Attr::AriaLabel];
        keys.map(|key| element.attr(key).unwrap_or_default()).join(" ")
    });
    let attributes = attributes.unwrap_or_default();
    let declared = policy.matcher.find(&attributes, std::iter::once(Extent::new(0, attributes.len())));
    let heads = heads::of_unit(input.page, input.units, form.units.start);
    let worth = |(term, found): (usize, &Vec<(u32, f32)>)| {
        let near = found[found.partition_point(|&(unit, _)| (unit as usize) < lead)..].iter();
        let place = |unit: usize| match input.shape(unit) {
            Shape::Link | Shape::Button | Shape::Field if unit < form.units.start => 0.0,
            _ if unit < form.units.start => weights::BEFORE_FORM,
            Shape::Link => weights::FORM_LINK,
            Shape::Text => weights::FORM_TEXT,
            _ => 1.0,
        };
        let inside = near.take_while(|&&(unit, _)| (unit as usize) < form.units.end);
        let declared =
            declared.iter().filter(|hit| hit.term as usize == term).map(|hit| hit.strength * weights::FORM_ATTRIBUTE);
        let in_heads = heads.iter().filter_map(|&head| found.binary_search_by_key(&head, |hit| hit.0 as usize).ok());
        let placed = inside.chain(in_heads.map(|at| &found[at])).map(|&(unit, worth)| worth * place(unit as usize));
        placed.chain(declared).fold(0.0, f32::max)
    };
    matches.terms.iter().enumerate().map(worth).sum()
}

/// How likely a form is to be the page's own, from 0 to 1.
fn likelihood(input: &RankInput<'_>, form: &Form) -> f32 {
    let takes_text = |&unit: &usize| {
        input.shape(unit) == Shape::Row
            || !matches!(
                input.page.nodes().all[input.units[unit].node as usize].role,
                Role::Checkbox | Role::Radio | Role::Searchbox
            )
    };
    let fields = form.units.clone().filter(|&unit| has_field(input, unit)).filter(takes_text).count();
    weights::own_form(input.zone(form.units.start), input.fold(form.units.start) == Fold::Open, fields)
}

/// Picks the parts of a form. In a form too long for the budget, those near a match come first.
fn add_parts(input: &RankInput<'_>, form: &Form, score: f32, matches: Option<&Matches>, picks: &mut Vec<Pick>) {
    let (page, flow) = (input.page, &input.page.flow);
    let element = |unit: usize| page.dom.node(page.nodes().all[input.units[unit].node as usize].element);
    let submits = |unit: usize| {
        let button = element(unit);
        matches!(button.tag(), Tag::Button | Tag::Input)
            && !button.attr_is(Attr::Type, "button")
            && !button.attr_is(Attr::Type, "reset")
    };
    let is_alert = |unit: usize| {
        let around = flow.containers_around(&flow.blocks[input.block(unit)]);
        around.take(4).any(|(_, outer)| matches!(outer.kind, ContainerKind::Region(Role::Alert | Role::Status)))
    };
    let start = form.units.start;
    let mut choices = 0;
    for unit in start.saturating_sub(LEAD_UNITS)..(form.units.end + 1).min(input.units.len()) {
        let is_beside_field =
            || (unit.saturating_sub(1)..(unit + 2).min(form.units.end)).any(|other| has_field(input, other));
        let is_short = input.words(unit).len() < NOTE_BYTES;
        let worth = match input.shape(unit) {
            Shape::Text if is_alert(unit) => weights::FIELD,
            Shape::Text if unit + 1 == start && is_short => weights::FORM_LEAD,
            _ if !form.units.contains(&unit) => continue,
            Shape::Button if submits(unit) => weights::SUBMIT,
            Shape::Field
                if element(unit).attr_is(Attr::Type, "radio") || element(unit).attr_is(Attr::Type, "checkbox") =>
            {
                choices += 1;
                weights::choice(choices - 1)
            }
            _ if has_field(input, unit) => weights::FIELD,
            Shape::Button => weights::OTHER_BUTTON,
            Shape::Text | Shape::Silent if is_short && is_beside_field() => weights::FIELD_NOTE,
            Shape::Heading(_) => weights::FORM_HEADING,
            Shape::Link | Shape::Text if is_short => weights::PART_FILLER,
            Shape::Text | Shape::Row => weights::FORM_PROSE,
            _ => continue,
        };
        let nearness =
            matches.map_or(0.0, |matches| matches.relative(unit).max(matches.relative(unit.wrapping_sub(1))));
        let pick = Pick::new(unit, score * worth * (1.0 + weights::NEAR_MATCH * nearness));
        picks.push(pick.filler_if(worth < weights::PART_FILLER));
    }
}
