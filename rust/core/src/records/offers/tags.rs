//! Price tags: amounts that stand together, read as one present price and perhaps an earlier one.

use super::amounts::{Amount, is_term};
use super::context::Meaning;
use crate::flatten::Extent;
use crate::groups::cards::is_label;
use crate::records::Records;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};

/// A lower amount beside a price is a reduced price, unless it is below this share of it.
const LEAST_REDUCED_SHARE: f64 = 0.08;

const MOST_AMOUNTS: usize = 16;

#[derive(Clone, Copy)]
pub struct PriceTag<'a> {
    pub price: &'a Amount,
    pub was: Option<&'a Amount>,
    /// All that it was read from.
    pub amounts: &'a [Amount],
}

impl Records<'_> {
    pub(super) fn price_tags<'t>(&self, amounts: &'t [Amount]) -> Vec<PriceTag<'t>> {
        let mut tags = Vec::new();
        for together in amounts.chunk_by(|one, next| self.stand_together(one, next)) {
            let mut values: Vec<f64> = together
                .iter()
                .filter(|amount| amount.meaning == Meaning::Price && amount.tax.is_empty())
                .map(|amount| amount.value)
                .collect();
            values.sort_by(f64::total_cmp);
            values.dedup();
            // Three plain prices in a row are those of three things.
            let parts = together.chunk_by(|one, next| values.len() <= 2 || one.line == next.line);
            tags.extend(parts.flat_map(|part| part.chunks(MOST_AMOUNTS)).filter_map(|amounts| self.read_tag(amounts)));
        }
        tags
    }

    fn stand_together(&self, one: &Amount, next: &Amount) -> bool {
        let between = Extent { start: one.at.text.end, end: next.at.text.start };
        // Nothing parts the text of one block from that of the next, so each is read alone.
        let is_all = |holds: &dyn Fn(&str) -> bool| {
            let parts = (one.at.block..=next.at.block).map(|block| self.markup.block(block).text.intersect(between));
            parts.filter(|part| !part.is_empty()).all(|part| holds(self.page.flow.str(part)))
        };
        let is_bare = || {
            !self.page.flow.str(between).contains('\t')
                && (is_all(&|text| is_label(text) || one.meaning != Meaning::Price && is_term(text))
                    || next.meaning != Meaning::Price && between.len() < 40)
        };
        // A table of two columns may have a row for the list price and one for the present price.
        let is_pair = |amount: &Amount| {
            self.markup.block(amount.at.block).kind.is_row() && self.cells(amount.at.block).nth(2).is_none()
        };
        if next.at.block == one.at.block + 1
            && is_pair(one)
            && is_pair(next)
            && (one.meaning != next.meaning || one.tax != next.tax)
        {
            return between.len() <= 80 && is_all(&is_label);
        }
        // "Used from $20" above "$30" is another offer, and no reduced price.
        let is_qualified = || {
            let before = self.page.flow.str(Extent { end: one.at.text.start, ..one.line });
            !is_label(before) && !PRICE_WORDS.in_text(before).contains(PriceWord::PRICE)
        };
        if one.at.block != next.at.block
            && one.meaning == Meaning::Price
            && next.meaning == Meaning::Price
            && is_qualified()
        {
            return false;
        }
        let is_row = self.markup.block(one.at.block).kind.is_row();
        next.at.block <= one.at.block + if is_row { 0 } else { 3 }
            && between.len() <= 80
            && self.have_same_card(one.at.block, next.at.block)
            && is_bare()
    }

    fn read_tag<'t>(&self, amounts: &'t [Amount]) -> Option<PriceTag<'t>> {
        let with = |meaning| amounts.iter().filter(move |amount| amount.meaning == meaning);
        let is_paid = |amount: &&Amount| amount.value > 0.0;
        let plain = || with(Meaning::Price).filter(is_paid);
        let lowest_former =
            || with(Meaning::Former).filter(is_paid).min_by(|one, other| one.value.total_cmp(&other.value));
        let first = (plain().find(|amount| !amount.tax.contains(PriceWord::WITHOUT_TAX)).or(plain().next()))
            .or_else(lowest_former)
            .or_else(|| with(Meaning::Price).next())
            .or_else(|| with(Meaning::Secondary).next())?;
        let is_comparable = |other: &&Amount| {
            let same_currency = other
                .currency
                .zip(first.currency)
                .is_none_or(|(one, other)| one.code.is_none() || other.code.is_none() || one.code == other.code);
            same_currency
                && (other.tax == first.tax
                    || other.tax.is_empty() && first.tax == PriceWord::TAX
                    || other.meaning != Meaning::Price)
                && other.period.zip(first.period).is_none_or(|(one, other)| one == other)
                && !is_year_of(first, other)
                && !is_year_of(other, first)
        };
        // With no styles to strike one out, the lower of two prices is the present one.
        let is_reduced =
            |other: &&Amount| other.value < first.value && other.value >= first.value * LEAST_REDUCED_SHARE;
        let has_earlier = amounts
            .iter()
            .any(|other| matches!(other.meaning, Meaning::Former | Meaning::Struck) && other.value > first.value);
        let price = plain().filter(is_comparable).find(is_reduced).filter(|_| !has_earlier).unwrap_or(first);
        let is_earlier = |other: &&Amount| match other.meaning {
            Meaning::Former | Meaning::Struck => true,
            Meaning::Price => {
                other.value * LEAST_REDUCED_SHARE <= price.value
                    && !self.is_range(price, other)
                    && other.tax == price.tax
            }
            _ => false,
        };
        let higher = amounts.iter().filter(|other| other.value > price.value).filter(is_comparable).filter(is_earlier);
        let was = higher.min_by_key(|other| other.meaning == Meaning::Price);
        Some(PriceTag { price, was, amounts })
    }

    /// The part of a tag's block that says its present price.
    pub(super) fn words_of(&self, tag: &PriceTag<'_>) -> Extent {
        let (flow, price) = (&self.page.flow, tag.price);
        let on_line = || tag.amounts.iter().filter(|other| other.line == price.line);
        let before = flow.str(Extent { end: price.at.text.start, ..price.line });
        let is_first = on_line().next().is_some_and(|first| first.at == price.at);
        let start = if is_first && is_label(before) { price.line.start } else { price.at.text.start };
        let next = on_line().find(|other| other.at.text.start > price.at.text.start);
        let end = match next {
            Some(high) if high.meaning == Meaning::Price && high.value > price.value && self.is_range(price, high) => {
                high.at.text.end
            }
            _ if tag.period().is_none() => price.at.text.end,
            Some(other) if price.period.is_some() && other.period.is_none() => other.at.text.start,
            _ => price.line.end,
        };
        flow.trim(Extent { start, end }.intersect(self.markup.block(price.at.block).text))
    }

    fn is_range(&self, low: &Amount, high: &Amount) -> bool {
        low.at.text.end <= high.at.text.start && {
            let between = self.page.flow.str(Extent { start: low.at.text.end, end: high.at.text.start });
            between.contains(['-', '–', '—', '~', '〜', '～', '/'])
                || PRICE_WORDS.in_text(between).contains(PriceWord::TO)
        }
    }
}

/// "$120" beside "$10/month" is a year of it, and no earlier price.
fn is_year_of(rate: &Amount, sum: &Amount) -> bool {
    rate.period == Some("month")
        && sum.period.is_none()
        && sum.meaning == Meaning::Price
        && (sum.value / rate.value - 12.0).abs() < 0.05
}

impl PriceTag<'_> {
    pub fn block(&self) -> u32 {
        self.price.at.block
    }

    /// "$15 ~~$20~~ /month" has its period after the earlier price.
    pub fn period(&self) -> Option<&'static str> {
        self.price.period.or(self.was.and_then(|was| was.period))
    }
}
