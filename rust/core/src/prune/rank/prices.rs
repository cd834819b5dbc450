//! Picks prices, each with the plan or product that it is for, and then their terms and buttons.

use rustc_hash::FxHashMap;

use super::outline::decay;
use super::relevance::Relevance;
use super::setting::{Side, Zone, outwards};
use super::{Pick, RankInput, passages};
use crate::flatten::Fold;
use crate::prune::Policy;
use crate::prune::units::Shape;
use crate::semantics::values::ValueKinds;

/// How many units may lie between a price and its name.
const CARD_UNITS: usize = 24;
const MOST_TAG_LETTERS: usize = 28;
const MOST_TERMS_BYTES: usize = 60;
const MOST_SIGN_BYTES: usize = 3;
const MOST_NAME_BYTES: usize = 160;
/// Marketplaces list a product's features in its title, which is a link or a heading.
const MOST_TITLE_BYTES: usize = 300;
/// The matches whose prices are looked for, and how many prices each may have.
const MOST_SUBJECTS: usize = 24;
const MOST_PRICES_EACH: usize = 4;
/// What a price is worth when it is not for the thing that was named, and a match that has no price.
const UNASKED: f32 = 0.45;
const UNPRICED: f32 = 0.6;
/// What the other lines of a price's card are worth beside it.
const TERMS: f32 = 0.97;
const SUBTITLE: f32 = 0.72;
const BUTTON: f32 = 0.55;
/// What a price is worth in a sentence, and an amount that is a saving, a threshold or a vast sum.
const IN_SENTENCE: f32 = 0.7;
const NO_TAG: f32 = 0.4;

struct Prices<'a> {
    survey: &'a RankInput<'a>,
    /// By unit.
    is_price: Vec<bool>,
    /// How often each short line occurs. One that is on every card names none of them.
    repeats: FxHashMap<&'a str, u32>,
}

/// By unit: whether it holds a price.
pub(super) fn find(survey: &RankInput<'_>, policy: &Policy) -> Vec<bool> {
    let kinds = policy.values | ValueKinds::PRICE;
    (0..survey.units.len()).map(|unit| survey.is_printable(unit) && is_price(survey, unit, kinds)).collect()
}

pub(super) fn pick(survey: &RankInput<'_>, relevance: &Relevance, policy: &Policy, is_price: Vec<bool>) -> Vec<Pick> {
    let mut prices = Prices { survey, is_price, repeats: FxHashMap::default() };
    if !prices.is_price.contains(&true) {
        // All that can be offered is a way to the prices, such as a link to their page.
        let mut picks = passages::matches(survey, relevance, policy);
        picks.retain(|pick| relevance.is_firm && pick.score >= UNPRICED && relevance.own[pick.unit as usize] > 0.0);
        return picks;
    }
    for words in survey.printable().map(|unit| survey.words(unit)).filter(|words| words.len() < MOST_NAME_BYTES) {
        *prices.repeats.entry(without_count(words)).or_default() += 1;
    }
    let mut picks = prices.all(relevance);
    if relevance.has_subject {
        picks.iter_mut().for_each(|pick| *pick = Pick { score: pick.score * UNASKED, ..pick.filler() });
        picks.extend(prices.of_subject(relevance, policy));
    }
    picks
}

fn is_price(survey: &RankInput<'_>, unit: usize, kinds: ValueKinds) -> bool {
    let words = survey.words(unit);
    let node = || &survey.page.nodes().all[survey.units[unit].node as usize];
    match survey.shape(unit) {
        Shape::Code => false,
        Shape::Field => kinds.is_in(&survey.page.name_of(node())),
        // Shops often set the sign in an element of its own.
        Shape::Text
            if unit > 0
                && words.starts_with(|c: char| c.is_ascii_digit())
                && survey.words(unit - 1).len() <= MOST_SIGN_BYTES =>
        {
            kinds.is_in(&[survey.words(unit - 1), words].concat())
        }
        _ => kinds.is_in(words),
    }
}

/// "68 reviews" and "5 reviews" are the same line.
fn without_count(words: &str) -> &str {
    words.trim_start_matches(|c: char| c.is_ascii() && !c.is_ascii_alphabetic())
}

impl Prices<'_> {
    /// Every price, with those that the page is about first.
    fn all(&self, relevance: &Relevance) -> Vec<Pick> {
        let survey = self.survey;
        let is_title =
            |&unit: &usize| survey.shape(unit) == Shape::Heading(1) && survey.settings[unit].zone == Zone::Body;
        let title = survey.printable().find(is_title);
        let prices = || (0..survey.units.len()).filter(|&unit| self.is_price[unit]);
        let is_central = |unit: usize| match survey.settings[unit].zone {
            Zone::Body | Zone::Aside => survey.settings[unit].fold != Fold::Menu,
            _ => survey.content(unit) > 0.5,
        };
        let has_central = prices().any(is_central);
        let mut picks = Vec::new();
        let mut rank = 0;
        // A card's later prices wait until the other cards have had their first.
        let mut earlier_of_name: FxHashMap<u32, usize> = FxHashMap::default();
        for unit in prices().filter(|&unit| is_central(unit) || !has_central) {
            let mut pick = self.named(unit, 1.0);
            let earlier = earlier_of_name.entry(pick.partner.unwrap_or(unit as u32)).or_default();
            let is_under_title = title.is_none_or(|title| title < unit + 4);
            let place = if is_under_title { decay(rank, 12.0) } else { 0.5 };
            pick.score = (0.4 + 0.6 * place)
                * decay(*earlier, 6.0)
                * self.worth(unit)
                * (0.6 + 0.4 * survey.content(unit))
                * (1.0 + 0.2 * relevance.total[unit])
                * survey.prominence(unit);
            rank += usize::from(is_under_title && *earlier == 0 && self.is_tag(unit));
            *earlier += 1;
            self.offer(pick, relevance, &mut picks);
        }
        picks.extend(title.map(|title| Pick::new(title, 0.9).bare()));
        picks
    }

    /// Whether a price stands by itself, and so needs a name, or is part of a sentence.
    fn is_tag(&self, unit: usize) -> bool {
        let words = self.survey.words(unit);
        let letters = || words.chars().filter(|c| c.is_alphabetic()).count();
        self.survey.shape(unit) != Shape::Row
            && words.len() < MOST_NAME_BYTES
            && letters() <= MOST_TAG_LETTERS
            && !words.ends_with(['!', '?'])
    }

    /// How likely an amount is to be what something costs.
    fn worth(&self, unit: usize) -> f32 {
        let words = self.survey.words(unit);
        let is_zero = words.contains("0.00") && !words.contains(|c: char| matches!(c, '1'..='9'));
        match self.survey.shape(unit) {
            _ if is_zero || !ValueKinds::PRICE_TAG.is_in(words) && ValueKinds::PRICE.is_in(words) => NO_TAG,
            Shape::Text | Shape::Heading(_) if !self.is_tag(unit) => IN_SENTENCE,
            _ => 1.0,
        }
    }

    /// The prices nearest to the best matches.
    fn of_subject(&self, relevance: &Relevance, policy: &Policy) -> Vec<Pick> {
        let survey = self.survey;
        let mut picks = passages::matches(survey, relevance, policy);
        let worth = |unit: usize| {
            relevance.total[unit] * (0.75 + 0.25 * survey.content(unit)) * (1.0 + 0.3 * relevance.share[unit])
        };
        let mut subjects: Vec<usize> = survey.printable().filter(|&unit| relevance.own[unit] > 0.0).collect();
        subjects.sort_by(|&a, &b| worth(b).total_cmp(&worth(a)));
        let best = subjects.first().map_or(1.0, |&unit| worth(unit));
        for pick in &mut picks {
            *pick = match self.is_price[pick.unit as usize] {
                true => Pick { is_filler: pick.is_filler, ..self.named(pick.unit as usize, pick.score) },
                false => Pick { score: pick.score * UNPRICED, is_filler: pick.is_filler || pick.score < 0.7, ..*pick },
            };
        }
        for subject in subjects.into_iter().take(MOST_SUBJECTS).filter(|&unit| !self.is_price[unit]) {
            let is_name = survey.words(subject).len() < MOST_NAME_BYTES && !survey.words(subject).ends_with('.');
            let mut score = worth(subject) / best * if is_name { 1.05 } else { 0.7 };
            for price in self.nearest(subject) {
                let pick =
                    Pick::new(price, score * self.worth(price).max(IN_SENTENCE) * decay(price.abs_diff(subject), 80.0))
                        .with(Some(subject));
                let pick = if is_name && survey.shape(subject) != Shape::Text { pick.bare() } else { pick };
                self.offer(if pick.score < 0.4 { pick.filler() } else { pick }, relevance, &mut picks);
                score *= 0.92;
            }
        }
        picks
    }

    /// The prices in the smallest element that holds both `unit` and a price.
    fn nearest(&self, unit: usize) -> Vec<usize> {
        let mut found = Vec::new();
        let mut least_depth = 0;
        for (other, depth) in outwards(&self.survey.settings, unit, Side::After, CARD_UNITS) {
            if depth < least_depth || found.len() == MOST_PRICES_EACH {
                break;
            }
            if self.is_price[other] && self.survey.settings[other].zone == self.survey.settings[unit].zone {
                least_depth = depth;
                found.push(other);
            }
        }
        found
    }

    fn named(&self, price: usize, score: f32) -> Pick {
        let survey = self.survey;
        let name = self.is_tag(price).then(|| self.name_of(price)).flatten();
        let pick = Pick::new(price, score).with(name);
        if name.is_some_and(|name| survey.shape(name) != Shape::Text) { pick.bare() } else { pick }
    }

    /// The likeliest name in the smallest element that has one, short of taking in another product's price.
    fn name_of(&self, price: usize) -> Option<usize> {
        let survey = self.survey;
        let (mut best, mut best_quality, mut best_depth) = (None, 0.0, 0);
        for (other, depth) in outwards(&survey.settings, price, Side::Before, CARD_UNITS) {
            if best.is_some() && depth < best_depth && (best_quality >= 0.6 || self.is_price[other]) {
                break;
            }
            let quality =
                self.name_quality(other) * if other < price { 1.0 } else { 0.55 } * decay(other.abs_diff(price), 12.0);
            if quality > best_quality * if depth < best_depth { 1.5 } else { 1.0 } && quality > 0.15 {
                (best, best_quality, best_depth) = (Some(other), quality, depth);
            }
        }
        best
    }

    fn name_quality(&self, unit: usize) -> f32 {
        let words = self.survey.words(unit);
        if words.len() >= MOST_TITLE_BYTES || self.is_price[unit] || !self.survey.is_printable(unit) {
            return 0.0;
        }
        let letters = words.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>();
        let form = match self.survey.shape(unit) {
            _ if letters < 3 || (words.contains('%') && letters <= MOST_TAG_LETTERS) => return 0.0,
            Shape::Heading(_) => 1.3,
            Shape::Link => 0.6 + 0.4 * (letters as f32 / 20.0).min(1.0),
            Shape::Text if words.len() < MOST_NAME_BYTES / 2 && !words.ends_with(['.', '!']) => 0.55,
            Shape::Field if words.len() < MOST_NAME_BYTES => 0.4,
            _ => return 0.0,
        };
        let repeats = self.repeats.get(without_count(words)).copied().unwrap_or(1);
        let is_subject = letters > 4 && self.survey.page.title.contains(words);
        if is_subject { form.max(1.0) } else { form * decay(repeats.saturating_sub(2) as usize, 2.0) }
    }

    /// Offers a price, and after it what its card says of it: a subtitle, terms such as "per month", a button.
    fn offer(&self, pick: Pick, relevance: &Relevance, picks: &mut Vec<Pick>) {
        const TERMS_UNITS: usize = 2;
        const SUBTITLE_UNITS: usize = 4;
        let (survey, price) = (self.survey, pick.unit as usize);
        picks.push(pick);
        if !self.is_tag(price) {
            return;
        }
        let mut add = |unit: usize, worth: f32| {
            picks.push(Pick { is_filler: pick.is_filler, ..Pick::new(unit, pick.score * worth).after(price) });
        };
        // "Colour:" says nothing without the value that follows it.
        let is_other_label = |unit: usize| survey.words(unit).ends_with(':') && relevance.own[unit] == 0.0;
        let name = pick.partner.map(|name| name as usize);
        // The card is the element that holds the price and its name.
        let between = name.map(|name| name.min(price) + 1..=name.max(price));
        let card = between.and_then(|units| units.map(|unit| survey.settings[unit].bond).min()).unwrap_or(u16::MAX);
        let before = (0..price)
            .rev()
            .take(SUBTITLE_UNITS)
            .take_while(|&unit| survey.settings[unit + 1].bond >= card && Some(unit) != name);
        for unit in before.filter(|&unit| survey.shape(unit) == Shape::Text) {
            if unit + 1 == price && survey.words(unit).len() <= MOST_SIGN_BYTES {
                add(unit, 1.0);
            } else if self.name_quality(unit) > 0.0 && (unit + 1 == price || !is_other_label(unit)) {
                add(unit, SUBTITLE);
            }
        }
        let section = name.filter(|&name| survey.shape(name).is_heading()).unwrap_or(price);
        if let Some(title) = survey.settings[section].title.filter(|_| !pick.is_titled) {
            let title = title as usize;
            add(title, if relevance.own[title] > 0.0 { TERMS } else { BUTTON });
        }
        let is_in_card = |&unit: &usize| survey.settings[unit].bond >= card && !survey.shape(unit).is_heading();
        for unit in (price + 1..survey.units.len()).take(CARD_UNITS).take_while(is_in_card) {
            let words = survey.words(unit);
            match survey.shape(unit) {
                _ if self.is_price[unit] && self.is_tag(unit) => break,
                Shape::Text if is_other_label(unit) || (unit - 1 > price && is_other_label(unit - 1)) => {}
                Shape::Text if unit <= price + TERMS_UNITS && words.len() < MOST_TERMS_BYTES => {
                    let qualifies = relevance.own[unit] > 0.0 || words.starts_with('/');
                    add(unit, if qualifies { TERMS } else { SUBTITLE });
                }
                Shape::Button | Shape::Link if Some(unit) != name && !words.is_empty() => return add(unit, BUTTON),
                _ => {}
            }
        }
    }
}
