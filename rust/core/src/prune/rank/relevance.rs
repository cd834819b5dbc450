//! How well each unit matches a policy's terms, in its own words and in those around it.

use super::{RankInput, labels};
use crate::prune::matcher::Hit;
use crate::prune::units::Shape;
use crate::prune::{Policy, Task};

/// How much of a match passes to the next sentence of a paragraph, and to the one before.
const TO_NEXT_SENTENCE: f32 = 0.55;
const TO_PREVIOUS_SENTENCE: f32 = 0.4;
/// The same from a short line, which is likely a label or a question, and between other blocks.
const FROM_LABEL: f32 = 0.75;
const TO_NEXT_BLOCK: f32 = 0.4;
const TO_PREVIOUS_BLOCK: f32 = 0.3;
/// How much passes from a heading to all its section, and from a table's header to its rows.
const FROM_TITLE: f32 = 0.5;
const FROM_HEADER: f32 = 0.5;
/// What two terms gain by standing together, as a share of the lesser one's worth.
const TOGETHER: f32 = 0.5;
/// How much less a term is worth when the page's title has it, and so the whole page is about it.
const IN_PAGE_TITLE: f32 = 0.75;
/// A match no stronger than this is a guess, or a word that says little.
const FAINT: f32 = 0.4;
const LABEL_BYTES: usize = 70;
const TOGETHER_BYTES: u32 = 16;

/// By unit.
pub(super) struct Relevance {
    /// From the unit's own words and labels.
    pub own: Vec<f32>,
    /// With what its neighbours and titles add. The greatest is 1, if anything matched.
    pub total: Vec<f32>,
    /// The share of its text that matched.
    pub share: Vec<f32>,
    /// A bit for each term that it has.
    pub matched: Vec<u64>,
    /// For each term, the units that have it and what it is worth in each.
    pub terms: Vec<Vec<(u32, f32)>>,
    /// Whether any match is more than a distant one.
    pub is_firm: bool,
    /// Whether a term matched that names the subject.
    pub has_subject: bool,
}

impl Relevance {
    pub fn new(survey: &RankInput<'_>, policy: &Policy) -> Self {
        let RankInput { page, units, .. } = *survey;
        let mut hits = policy.matcher.find(&page.flow.text, units.iter().map(|unit| unit.text));
        let in_text = hits.len();
        if policy.task != Task::Pricing || policy.subjects > 0 {
            hits.extend(labels::find(page, units, &policy.matcher));
        }
        let mut terms = vec![Vec::new(); policy.matcher.terms];
        for hit in hits.iter().filter(|hit| survey.is_open(hit.span as usize)) {
            terms[hit.term as usize].push((hit.span, hit.strength));
        }
        let is_firm = terms.iter().flatten().any(|&(_, strength)| strength > FAINT);
        terms.iter_mut().for_each(|found| weigh_by_rarity(found, units.len()));
        let title = std::iter::once(crate::flatten::Extent::new(0, page.title.len()));
        let mut in_title: Vec<u32> = policy.matcher.find(&page.title, title).iter().map(|hit| hit.term).collect();
        in_title.sort_unstable();
        in_title.dedup();
        for term in in_title {
            terms[term as usize].iter_mut().for_each(|(_, worth)| *worth *= IN_PAGE_TITLE);
        }
        let zeros = vec![0.0; units.len()];
        let has_subject = terms[..policy.subjects].iter().any(|found| !found.is_empty());
        let mut matched = vec![0; units.len()];
        for (term, found) in terms.iter().enumerate() {
            found.iter().for_each(|&(unit, _)| matched[unit as usize] |= 1 << (term % 64));
        }
        let mut relevance =
            Self { own: zeros.clone(), total: zeros.clone(), share: zeros, matched, terms, is_firm, has_subject };
        relevance.add_terms(survey);
        relevance.add_phrases(survey, &hits[..in_text]);
        let best = relevance.total.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        relevance.own.iter_mut().chain(&mut relevance.total).for_each(|score| *score /= best);
        relevance
    }

    fn add_terms(&mut self, survey: &RankInput<'_>) {
        let count = survey.units.len();
        let passes: Vec<(f32, f32)> = (0..count).map(|unit| passes(survey, unit)).collect();
        let (mut own, mut near, mut titled) = (vec![0.0_f32; count], vec![0.0_f32; count], vec![0.0_f32; count]);
        for found in self.terms.iter().filter(|found| !found.is_empty()) {
            own.fill(0.0);
            found.iter().for_each(|&(unit, worth)| own[unit as usize] = worth);
            let mut carried = 0.0_f32;
            for (unit, setting) in survey.settings.iter().enumerate() {
                carried = own[unit].max(faded(carried * passes[unit].0));
                let title = setting.title.map(|title| title as usize);
                titled[unit] = title.map_or(0.0, |title| own[title].max(titled[title] * FROM_TITLE));
                let header = setting.header.map_or(0.0, |header| own[header as usize]);
                near[unit] = carried.max(titled[unit] * FROM_TITLE).max(header * FROM_HEADER);
            }
            carried = 0.0;
            for unit in (0..count).rev() {
                self.own[unit] += own[unit];
                self.total[unit] += near[unit].max(carried);
                carried = faded(carried.max(own[unit]) * passes[unit].1);
            }
        }
    }

    fn add_phrases(&mut self, survey: &RankInput<'_>, hits: &[Hit]) {
        let worth = |hit: &Hit| {
            let found = &self.terms[hit.term as usize];
            found.binary_search_by_key(&hit.span, |&(unit, _)| unit).map_or(0.0, |at| found[at].1)
        };
        for hits in hits.chunk_by(|a, b| a.span == b.span) {
            let unit = hits[0].span as usize;
            let (mut matched, mut end, mut paired) = (0.0, 0, 0_u64);
            for (index, hit) in hits.iter().enumerate() {
                matched += hit.text.end.saturating_sub(hit.text.start.max(end)) as f32 * hit.strength.sqrt();
                end = end.max(hit.text.end);
                let is_beside = |other: &&Hit| {
                    other.term != hit.term
                        && (other.text.end..other.text.end + TOGETHER_BYTES).contains(&hit.text.start)
                };
                let bit = 1 << (hit.term % 64);
                if let Some(other) = hits[..index].iter().rev().take(4).find(is_beside).filter(|_| paired & bit == 0) {
                    let in_order = if other.term + 1 == hit.term { 1.0 } else { 0.6 };
                    let bonus = TOGETHER * in_order * worth(hit).min(worth(other));
                    paired |= bit;
                    self.own[unit] += bonus;
                    self.total[unit] += bonus;
                }
            }
            self.share[unit] = (matched / survey.words(unit).len().max(1) as f32).min(1.0);
        }
    }
}

/// Leaves each unit's best match, in order, and multiplies its strength by how rare a match so strong is on this page.
fn weigh_by_rarity(found: &mut Vec<(u32, f32)>, units: usize) {
    found.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    found.dedup_by_key(|&mut (unit, _)| unit);
    let mut strengths: Vec<f32> = found.iter().map(|&(_, strength)| strength).collect();
    strengths.sort_by(|a, b| b.total_cmp(a));
    for (_, strength) in found {
        let as_strong = strengths.partition_point(|&other| other >= *strength * 0.85);
        *strength *= log2(1.0 + (units + 20) as f32 / (as_strong as f32 + 1.0));
    }
}

/// Near enough for ranking, and unlike `f32::log2` the same on every platform.
fn log2(value: f32) -> f32 {
    value.to_bits() as f32 / (1 << 23) as f32 - 127.0
}

/// Ends a fading match before it turns subnormal, which is slow.
fn faded(worth: f32) -> f32 {
    if worth < 0.05 { 0.0 } else { worth }
}

/// How much of a match passes to a unit from the one before it, and back.
fn passes(survey: &RankInput<'_>, unit: usize) -> (f32, f32) {
    let Some(before) = unit.checked_sub(1) else { return (0.0, 0.0) };
    let (this, that) = (&survey.units[unit], &survey.units[before]);
    match (that.shape, this.shape) {
        _ if survey.settings[unit].zone != survey.settings[before].zone => (0.0, 0.0),
        (_, Shape::Silent | Shape::Image) => (1.0, 1.0),
        (Shape::Silent, Shape::Field) => (1.0, 0.0),
        // A figure set large is a value, and starts no section.
        (_, Shape::Heading(_)) if !is_figure(survey.words(unit)) => (0.1, 0.1),
        _ if this.node == that.node && this.block == that.block => (TO_NEXT_SENTENCE, TO_PREVIOUS_SENTENCE),
        (Shape::Link, Shape::Link) | (Shape::Row, Shape::Row) => (0.15, 0.1),
        (Shape::Heading(_) | Shape::Button, _) => (FROM_LABEL, TO_PREVIOUS_BLOCK),
        (Shape::Text, _) if that.text.len() < LABEL_BYTES || survey.words(before).ends_with([':', '?']) => {
            (FROM_LABEL, TO_PREVIOUS_BLOCK)
        }
        _ => (TO_NEXT_BLOCK, TO_PREVIOUS_BLOCK),
    }
}

pub(super) fn is_figure(words: &str) -> bool {
    words.len() < 16 && words.bytes().take(4).any(|byte| byte.is_ascii_digit())
}
