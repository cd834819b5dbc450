//! Where a policy's terms are on the page, and how much each match says.

use wide::u8x16;

use super::control_labels;
use super::input::RankInput;
use crate::base::scale::fraction;
use crate::flatten::Extent;
use crate::prune::matcher::Hit;
use crate::prune::{Policy, Task};

/// A match no stronger than this is a guess, or a word that says little.
const FAINT: f32 = 0.4;
/// Two terms stand together if no more than this is between them.
const TOGETHER_BYTES: u32 = 16;
const SLOTS: usize = 16;

/// What a text has of each term, as parts of 255, which would be the best match of every term that the page has.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Coverage([u8; SLOTS]);

impl Coverage {
    /// What the two texts have between them.
    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self(u8x16::new(self.0).max(u8x16::new(other.0)).to_array())
    }

    #[inline]
    pub fn sum(self) -> u8 {
        self.0.iter().map(|&part| u32::from(part)).sum::<u32>().min(255) as u8
    }

    #[inline]
    pub fn count(self) -> u8 {
        self.0.iter().map(|&part| part.min(1)).sum()
    }
}

/// What one unit has of the terms.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct UnitMatch {
    pub coverage: Coverage,
    /// The sum of its coverage.
    pub worth: u8,
    /// How close its best match of a subject is: 255 for the very word, less for a synonym.
    pub strength: u8,
    pub hint_strength: u8,
    /// How rare on this page its rarest match is.
    pub rarity: u8,
    /// The share of its text that matched.
    pub share: u8,
    /// How many terms follow another closely.
    pub pairs: u8,
}

pub(super) struct Matches {
    pub of_unit: Vec<UnitMatch>,
    /// For each term, the units that have it and what it is worth in each.
    pub terms: Vec<Vec<(u32, f32)>>,
    /// The terms that name the subject, and of which the page has no more than a faint match.
    pub absent_terms: Vec<usize>,
    /// What the page's title has.
    pub title: Coverage,
    /// The greatest worth of any unit.
    pub best: u8,
    /// Whether any match is more than a distant one.
    pub is_firm: bool,
    /// Whether a term matched that names the subject.
    pub has_subject: bool,
}

impl Matches {
    pub fn new(input: &RankInput<'_>, policy: &Policy) -> Self {
        let RankInput { page, units, .. } = *input;
        let mut hits = policy.matcher.find(&page.flow.text, units.iter().map(|unit| unit.text));
        let in_text = hits.len();
        if policy.task != Task::Pricing || policy.subjects > 0 {
            hits.extend(control_labels::find(page, units, &policy.matcher));
        }
        let in_title = policy.matcher.find(&page.title, std::iter::once(Extent::new(0, page.title.len())));
        let mut is_present = vec![false; policy.matcher.terms];
        hits.iter().chain(&in_title).for_each(|hit| is_present[hit.term as usize] |= hit.strength > FAINT);
        let mut of_unit = vec![UnitMatch::default(); units.len()];
        let mut terms = vec![Vec::new(); policy.matcher.terms];
        for hit in hits.iter().filter(|hit| input.is_open(hit.span as usize)) {
            terms[hit.term as usize].push((hit.span, hit.strength));
            let own = &mut of_unit[hit.span as usize];
            let strength =
                if (hit.term as usize) < policy.subjects { &mut own.strength } else { &mut own.hint_strength };
            *strength = fraction(hit.strength).max(*strength);
        }
        let is_firm = terms.iter().flatten().any(|&(_, strength)| strength > FAINT);
        terms.iter_mut().for_each(|found| weigh_by_rarity(found, units.len()));
        let most = |found: &Vec<(u32, f32)>| found.iter().map(|&(_, worth)| worth).fold(0.0, f32::max);
        let whole = terms.iter().map(most).sum::<f32>().max(f32::MIN_POSITIVE);
        let mut title = Coverage::default();
        for (slot, (term, found)) in terms.iter().enumerate().filter(|(_, found)| !found.is_empty()).enumerate() {
            for &(unit, worth) in found {
                let own = &mut of_unit[unit as usize];
                own.coverage.0[slot % SLOTS] = fraction(worth / whole).max(own.coverage.0[slot % SLOTS]).max(1);
                (own.worth, own.rarity) = (own.coverage.sum(), own.rarity.max((worth * 16.0) as u8));
            }
            if in_title.iter().any(|hit| hit.term as usize == term) {
                title.0[slot % SLOTS] = fraction(most(found) / whole);
            }
        }
        for hits in hits[..in_text].chunk_by(|a, b| a.span == b.span) {
            let unit = hits[0].span as usize;
            (of_unit[unit].share, of_unit[unit].pairs) = (share(hits, input.words(unit).len()), pairs(hits));
        }
        Self {
            best: of_unit.iter().map(|own| own.worth).max().unwrap_or(0),
            has_subject: terms[..policy.subjects].iter().any(|found| !found.is_empty()),
            absent_terms: (0..policy.subjects).filter(|&term| !is_present[term]).collect(),
            of_unit,
            terms,
            title,
            is_firm,
        }
    }

    /// A unit's worth as a share of the best one's.
    pub fn relative(&self, unit: usize) -> f32 {
        self.of_unit.get(unit).map_or(0.0, |own| f32::from(own.worth) / f32::from(self.best.max(1)))
    }
}

fn share(hits: &[Hit], bytes: usize) -> u8 {
    let (mut matched, mut end) = (0.0, 0);
    for hit in hits {
        matched += hit.text.end.saturating_sub(hit.text.start.max(end)) as f32 * hit.strength.sqrt();
        end = end.max(hit.text.end);
    }
    fraction(matched / bytes.max(1) as f32)
}

fn pairs(hits: &[Hit]) -> u8 {
    let mut paired = 0_u64;
    for (index, hit) in hits.iter().enumerate() {
        let is_beside = |other: &Hit| {
            other.term != hit.term && (other.text.end..other.text.end + TOGETHER_BYTES).contains(&hit.text.start)
        };
        paired |= u64::from(hits[..index].iter().rev().take(4).any(is_beside)) << (hit.term % 64);
    }
    paired.count_ones() as u8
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
