//! Picks prices, each with the plan or product that it is for, and then their terms and buttons.

use super::input::{Pick, RankInput, Zone};
use super::matches::{Coverage, Matches};
use super::weights::{self, decay};
use crate::flatten::{Extent, Fold};
use crate::groups::GroupKind;
use crate::prune::units::Shape;
use crate::prune::{Policy, heads};
use crate::records::Records;
use crate::semantics::aria::Role;
use crate::semantics::values::ValueKinds;

/// A currency sign or the cents may be a line of their own.
const MOST_PART_BYTES: usize = 3;
/// Cutting less than this from a line saves no more than its sign costs.
const LEAST_CUT_BYTES: usize = 6;
const MOST_TERMS_BYTES: usize = 60;
/// How many units after a price may say what it is per, and how many may come before its button.
const TERMS_UNITS: usize = 2;
const CARD_UNITS: usize = 24;

/// The units of one of the page's offers.
pub(super) struct Offer {
    pub name: Option<usize>,
    pub price: Extent,
    pub is_own: bool,
    /// The text of the price alone, without a saving or a former price beside it.
    pub words: Extent,
}

/// `search` ranks the page for the request's own subject, if it has one.
pub(super) fn pick(
    input: &RankInput<'_>,
    matches: &Matches,
    policy: &Policy,
    offers: &[Offer],
    search: impl FnOnce(&[Offer]) -> Vec<Pick>,
) -> Vec<Pick> {
    let mut picks = of_offers(input, matches, offers);
    picks.extend(other_prices(input, policy, offers));
    if picks.is_empty() && !matches.has_subject {
        // All that can be offered is a way to the prices, such as a link to their page.
        let named = input.printable().filter(|&unit| matches.is_firm && matches.relative(unit) >= weights::PLAIN_MATCH);
        return named.map(|unit| Pick::new(unit, matches.relative(unit))).collect();
    }
    if matches.has_subject {
        let mut found = search(offers);
        for pick in &mut found {
            let last_before = offers[..offers.partition_point(|offer| offer.price.start < pick.units.end)].last();
            *pick =
                pick.with(last_before.filter(|offer| offer.price.end > pick.units.start).and_then(|offer| offer.name));
        }
        weigh_by_subject(input, matches, offers, &mut picks);
        picks.append(&mut found);
    }
    picks
}

/// Prefers the prices of what the request names. Where it names none of the things that have one, all are wanted.
fn weigh_by_subject(input: &RankInput<'_>, matches: &Matches, offers: &[Offer], picks: &mut [Pick]) {
    let worths: Vec<u8> = picks.iter().map(|pick| subject_worth(input, matches, pick)).collect();
    let best = worths.iter().copied().max().unwrap_or(0);
    let own = offers.iter().find(|offer| offer.is_own).map(|offer| offer.price);
    let mut rank = 0;
    for (pick, worth) in picks.iter_mut().zip(worths) {
        let (share, is_own) = (f32::from(worth) / f32::from(best.max(1)), own == Some(pick.units));
        if best == 0 || is_own {
            *pick = pick.times(weights::UNNAMED_PRICE);
        } else if share < weights::NAMED_PRICE_SHARE {
            *pick = pick.times(weights::UNASKED_PRICE).filler_if(true);
        } else if pick.leader().is_none() {
            pick.score = weights::named_price(share, rank);
            rank += 1;
        }
    }
}

/// How much of the subject a price has in its own line, its name, its heads and the lines before it in its group.
fn subject_worth(input: &RankInput<'_>, matches: &Matches, price: &Pick) -> u8 {
    const MOST_BEFORE: usize = 4;
    let first = price.first();
    let group = input.page.groups().headed_around(input.block(first)).next();
    let start = group.map_or(first, |group| input.units.of_blocks(group.blocks).start as usize);
    let is_card = group.is_some_and(|group| group.kind == GroupKind::Card);
    let from = if is_card { start.max(first.saturating_sub(MOST_BEFORE)).min(first) } else { first };
    let heads = heads::of_unit(input.page, input.units, first);
    let around = (from..price.units.end as usize).chain(price.partner.map(|unit| unit as usize)).chain(heads);
    let of_subject = around.map(|unit| matches.of_unit[unit]).filter(|own| own.strength > 0);
    of_subject.fold(Coverage::default(), |all, own| all.or(own.coverage)).sum()
}

/// The price's own words, for each offer whose price is in a plain line that says more.
pub(super) fn excerpts(input: &RankInput<'_>, offers: &[Offer]) -> Vec<(usize, Extent)> {
    let excerpt = |offer: &Offer| {
        let unit = offer.price.start as usize;
        let text = input.page.flow.trim(input.units[unit].text);
        let is_plain = input.shape(unit) == Shape::Text && !input.has_links(unit) && offer.name != Some(unit);
        let is_inside = !offer.words.is_empty() && offer.words.intersect(text) == offer.words;
        (is_plain && is_inside && text.len() > offer.words.len() + LEAST_CUT_BYTES).then_some((unit, offer.words))
    };
    let is_only_offer = |same_line: &[Offer]| if let [only] = same_line { excerpt(only) } else { None };
    offers.chunk_by(|a, b| a.price.start == b.price.start).filter_map(is_only_offer).collect()
}

/// In the order of their prices.
pub(super) fn offers(input: &RankInput<'_>) -> Vec<Offer> {
    let printable = |block: u32| input.units.of_block(block as usize).range().filter(|&unit| input.is_printable(unit));
    let is_part = |unit: usize| {
        input.units.get(unit).is_some_and(|own| own.shape == Shape::Text) && input.words(unit).len() <= MOST_PART_BYTES
    };
    let visible = Records::new(input.page).visible_offers().into_iter().filter_map(|offer| {
        let has_digit = |&unit: &usize| input.words(unit).contains(|c: char| c.is_ascii_digit());
        let mut priced =
            printable(offer.price).filter(|&unit| !input.units[unit].text.intersect(offer.words).is_empty());
        let first = priced
            .next()
            .or_else(|| printable(offer.price).find(has_digit))
            .or_else(|| printable(offer.price).next())?;
        let last = priced.take(3).last().unwrap_or(first);
        let is_bare = !ValueKinds::PRICE.is_in(input.words(first));
        let price = Extent::new(
            first - usize::from(is_bare && is_part(first.wrapping_sub(1))),
            last + 1 + usize::from(is_part(last + 1)),
        );
        let name = offer.name.and_then(|name| printable(name).find(|&unit| !input.words(unit).is_empty()));
        Some(Offer { name, price, is_own: offer.is_own, words: offer.words })
    });
    let mut offers: Vec<Offer> = visible.collect();
    offers.sort_by_key(|offer| offer.price.start);
    offers
}

/// What a price is worth for where it stands. Scoring the content would take as long as parsing, and add little.
fn prominence(input: &RankInput<'_>, unit: usize) -> f32 {
    match input.zone(unit) {
        Zone::Body if input.is_in_main(unit) != Some(false) => {
            if input.fold(unit) == Fold::Open {
                1.0
            } else {
                weights::COLLAPSED_PRICE
            }
        }
        Zone::Body | Zone::Aside => weights::PRICE_BESIDE_CONTENT,
        _ => weights::PRICE_IN_MENU,
    }
}

fn of_offers(input: &RankInput<'_>, matches: &Matches, offers: &[Offer]) -> Vec<Pick> {
    let mut picks = Vec::new();
    let best = offers.iter().map(|offer| prominence(input, offer.price.start as usize)).fold(0.0, f32::max);
    for (rank, offer) in offers.iter().enumerate() {
        let place = prominence(input, offer.price.start as usize) / best;
        let score = if offer.is_own { weights::OWN_PRICE } else { place * weights::later_offer(rank) };
        let pick = Pick::of_run(offer.price, score)
            .with(offer.name)
            .filler_if(place < weights::PRICE_BESIDE_CONTENT && !offer.is_own);
        picks.push(pick);
        let next = offers.get(rank + 1).map_or(input.units.len(), |next| {
            next.price.start.min(next.name.map_or(u32::MAX, |name| name as u32)) as usize
        });
        add_terms(input, matches, pick, next, &mut picks);
    }
    picks
}

/// What goes with a price in its card, short of the unit `next`: its label, terms such as "per month", and a button.
fn add_terms(input: &RankInput<'_>, matches: &Matches, price: Pick, next: usize, picks: &mut Vec<Pick>) {
    let (start, end) = (price.first(), price.units.end as usize);
    let card = input
        .page
        .groups()
        .around(input.block(start))
        .find(|(_, group)| matches!(group.kind, GroupKind::Card | GroupKind::Section));
    let card_end = card.map_or(end + TERMS_UNITS, |(_, card)| input.units.of_blocks(card.blocks).end as usize);
    if let Some((_, card)) = card.filter(|(_, card)| card.kind == GroupKind::Card && card.blocks.len() <= CARD_UNITS) {
        picks.push(
            Pick::of_run(input.units.of_blocks(card.blocks), price.score * weights::REST_OF_CARD)
                .after(start)
                .filler_if(true),
        );
    }
    let mut add = |unit: usize, worth: f32| {
        picks.push(Pick::new(unit, price.score * worth).after(start).filler_if(price.is_filler))
    };
    // Which size or edition a price is for often stands just above it.
    let is_label = |&unit: &usize| {
        input.shape(unit) == Shape::Text
            && input.words(unit).len() < MOST_TERMS_BYTES
            && !ValueKinds::PRICE.is_in(input.words(unit))
    };
    let first = card.map_or(start, |(_, card)| input.units.of_blocks(card.blocks).start as usize);
    (first..start).rev().take(TERMS_UNITS).take_while(is_label).for_each(|unit| add(unit, weights::LABEL));
    for unit in (end..card_end.min(next.max(end)).min(input.units.len()))
        .take(CARD_UNITS)
        .filter(|_| input.shape(start) != Shape::Row)
    {
        let words = input.words(unit);
        match input.shape(unit) {
            Shape::Text if unit < end + TERMS_UNITS && words.len() < MOST_TERMS_BYTES => {
                let is_term = matches.of_unit[unit].worth > 0 || words.starts_with('/');
                is_term.then(|| add(unit, weights::TERMS));
            }
            Shape::Button | Shape::Link if !words.is_empty() && !ValueKinds::PRICE.is_in(words) => {
                return add(unit, weights::BUTTON);
            }
            _ => {}
        }
    }
}

/// Shops often set the sign in an element of its own.
fn has_sign_apart(input: &RankInput<'_>, unit: usize) -> bool {
    unit > 0
        && input.words(unit - 1).len() <= MOST_PART_BYTES
        && input.words(unit).starts_with(|c: char| c.is_ascii_digit())
}

/// The amounts that are no offer's price: those in sentences, fees, and prices that nothing names.
fn other_prices(input: &RankInput<'_>, policy: &Policy, offers: &[Offer]) -> Vec<Pick> {
    let kinds = policy.values | ValueKinds::PRICE;
    let is_price = |&unit: &usize| match input.shape(unit) {
        Shape::Code => false,
        Shape::Field => {
            let field = &input.page.nodes().all[input.units[unit].node as usize];
            matches!(field.role, Role::Radio | Role::Checkbox) && kinds.is_in(&input.page.name_of(field))
        }
        _ if has_sign_apart(input, unit) => kinds.is_in(&[input.words(unit - 1), input.words(unit)].concat()),
        _ => kinds.is_in(input.words(unit)),
    };
    let is_offered = |&unit: &usize| {
        offers[..offers.partition_point(|offer| offer.price.start as usize <= unit)]
            .last()
            .is_some_and(|offer| offer.price.contains(unit))
    };
    let prices: Vec<usize> = input.printable().filter(|unit| !is_offered(unit)).filter(is_price).collect();
    let central = offers.iter().map(|offer| offer.price.start as usize).chain(prices.iter().copied());
    let best = central.map(|unit| prominence(input, unit)).fold(0.0, f32::max);
    let pick = |(rank, unit): (usize, usize)| {
        let (words, place) = (input.words(unit), prominence(input, unit) / best);
        let is_tag = (ValueKinds::PRICE_TAG.is_in(words) || has_sign_apart(input, unit))
            && words.contains(|c: char| matches!(c, '1'..='9'));
        let worth = if is_tag { weights::OTHER_PRICE } else { weights::SAVING };
        // A bare amount outside a card is for the line above it.
        let is_bare = words.len() < MOST_TERMS_BYTES / 3
            && input
                .page
                .groups()
                .headed_around(input.block(unit))
                .next()
                .is_none_or(|group| group.kind == GroupKind::Section);
        let label = unit.checked_sub(1).filter(|&before| is_bare && input.words(before).len() < 2 * MOST_TERMS_BYTES);
        (place >= weights::PRICE_BESIDE_CONTENT)
            .then(|| Pick::new(unit, worth * place * decay(rank, weights::OTHER_PRICES_HALVING)).with(label))
    };
    prices.into_iter().enumerate().filter_map(pick).collect()
}
