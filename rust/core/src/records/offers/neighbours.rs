//! Amounts that only their neighbours show to be no prices.

use super::amounts::Amount;
use super::context::{Meaning, payment_count};
use crate::flatten::Extent;
use crate::groups::cards::is_label;
use crate::records::Records;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use crate::semantics::values::vocabulary::words;

impl Records<'_> {
    pub(super) fn set_aside_by_neighbours(&self, amounts: &mut [Amount]) {
        self.set_aside_ladders(amounts);
        self.set_aside_instalments(amounts);
        set_aside_savings(amounts);
    }

    /// Ranges that each start where the last one ends narrow a search, and are no prices.
    fn set_aside_ladders(&self, amounts: &mut [Amount]) {
        let mut lines: Vec<&mut [Amount]> = amounts.chunk_by_mut(|one, next| one.line == next.line).collect();
        for at in 1..lines.len() {
            let (low, high, next) = (&lines[at - 1][0], &lines[at - 1][lines[at - 1].len() - 1], &lines[at][0]);
            let is_range = low.value < high.value && next.value < lines[at][lines[at].len() - 1].value;
            let is_near = next.at.block <= high.at.block + 1 && !self.markup.block(next.at.block).kind.is_row();
            if is_range && is_near && (0.0..=1.0).contains(&(next.value - high.value)) {
                lines[at - 1..=at]
                    .iter_mut()
                    .flat_map(|line| line.iter_mut())
                    .for_each(|amount| amount.meaning = Meaning::Other);
            }
        }
    }

    fn set_aside_instalments(&self, amounts: &mut [Amount]) {
        for at in 1..amounts.len() {
            for (rate, total) in [(at - 1, at), (at, at - 1)] {
                if self.pays_off(&amounts[rate], &amounts[total]) {
                    amounts[rate].meaning = Meaning::Other;
                }
            }
        }
    }

    /// "$50/month for 12 months" is a way to pay the $600 beside it.
    fn pays_off(&self, rate: &Amount, total: &Amount) -> bool {
        const MOST_BLOCKS_APART: u32 = 3;
        /// What rounding and interest make of the sum, as shares of the price.
        const SUM_OF_PAYMENTS: std::ops::Range<f64> = 0.99..1.4;
        let flow = &self.page.flow;
        let is_whole_price = total.meaning == Meaning::Price && total.period.is_none() && !total.is_in_prose;
        let count = || payment_count(flow.str(Extent { start: rate.at.text.end, ..rate.line }));
        // "Billed as $600" and "You pay $600 today" are the sum of a subscription, whose price is its rate.
        let is_billed = || {
            let before = flow.str(Extent { end: total.at.text.start, ..total.line });
            let after = flow.str(Extent { start: total.at.text.end, ..total.line });
            let says_more = rate.line != total.line && total.tax.is_empty() && words(after).next().is_some();
            says_more || !is_label(before) || PRICE_WORDS.in_text(before).contains(PriceWord::BILLED)
        };
        rate.period.is_some()
            && is_whole_price
            && rate.at.block.abs_diff(total.at.block) <= MOST_BLOCKS_APART
            && self.have_same_card(rate.at.block, total.at.block)
            && count().is_some_and(|count| SUM_OF_PAYMENTS.contains(&(rate.value * f64::from(count) / total.value)))
            && !is_billed()
    }
}

/// Of two amounts that add up to the earlier price beside them, one is the saving, whatever language says so.
fn set_aside_savings(amounts: &mut [Amount]) {
    const MOST_BLOCKS_APART: u32 = 5;
    for at in 2..amounts.len() {
        let three = &mut amounts[at - 2..=at];
        let is_earlier = |amount: &Amount| matches!(amount.meaning, Meaning::Former | Meaning::Struck);
        let Some(earlier) = three.iter().position(is_earlier) else { continue };
        let [first, second] = [[1, 2], [0, 2], [0, 1]][earlier];
        let is_sum = (three[first].value + three[second].value - three[earlier].value).abs() < 0.005;
        // A half price may be shown twice.
        let is_sum = is_sum && three[first].value != three[second].value;
        let is_near = three[2].at.block <= three[0].at.block + MOST_BLOCKS_APART;
        if is_sum && is_near && [first, second].iter().all(|&at| three[at].meaning == Meaning::Price) {
            // A saving comes last, unless it is a badge above both prices.
            let is_badge = first == 0 && three[first].value < three[second].value;
            three[if is_badge { first } else { second }].meaning = Meaning::Other;
        }
    }
}
