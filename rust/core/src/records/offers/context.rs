//! What the words beside an amount say that it is, and for which period.

use crate::groups::cards::is_label;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use crate::semantics::values::vocabulary::words;

/// How far from an amount its words are read.
const REACH_BYTES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Price,
    /// Called an earlier or list price. With no other beside it, it is the price.
    Former,
    Struck,
    /// For each kilo or litre, or for members. With no other beside it, it is the price.
    Secondary,
    /// A saving, threshold, instalment or fee.
    Other,
}

/// The words on each side of an amount, up to the next amount or the end of its line.
pub struct Context<'a> {
    pub before: &'a str,
    pub after: &'a str,
    pub follows_amount: bool,
}

impl Context<'_> {
    /// `goes_on` says whether the words after the amount are written with it, and are not the start of something else.
    pub fn meaning(&self, goes_on: bool) -> Option<Meaning> {
        let meaning_of = |word| PRICE_WORDS.in_run(word);
        let (before, after) = (end_of(self.before, REACH_BYTES), start_of(self.after, REACH_BYTES));
        let lead = before.trim_end();
        let is_signed = !self.follows_amount && (before.ends_with(['-', '−', '+']) || matches!(lead, "-" | "−" | "+"))
            || (self.follows_amount && matches!(before, " -" | " −" | " +" | " (-" | " (+" | " + "));
        let times = lead.trim_end_matches(" de").trim_end_matches(" of").strip_suffix(['x', 'X', '×']);
        let is_share = times.is_some_and(|count| count.trim_end().ends_with(|c: char| c.is_ascii_digit()))
            || after.trim_start().starts_with(['x', 'X', '×']) && payment_count(after).is_some();
        let next = words(after).next().filter(|word| goes_on && after.trim_start_matches([' ', '*']).starts_with(word));
        let is_other_after = next.is_some_and(|word| {
            let is_attached = word.len() > 2 || !word.is_ascii() || after.starts_with(word);
            is_attached && meaning_of(word).intersects(PriceWord::OTHER_AFTER | PriceWord::DELIVERY)
        });
        let is_financed = {
            let reach = if period_after(after).is_some() { 7 } else { 2 * usize::from(goes_on) };
            let terms = after.split(char::is_numeric).next().filter(|_| reach < 7).unwrap_or(after);
            words(terms).take(reach).any(|word| meaning_of(word).contains(PriceWord::INSTALMENT))
        };
        if is_signed || is_share || is_other_after || is_financed {
            return Some(Meaning::Other);
        }
        // "Save 20% $40" says nothing of the $40.
        let label = before.rsplit(['%', '|', '·', '•']).next().unwrap_or_default();
        // Nor do "Free shipping $40" and "Price with discount: $40".
        let mut last_two = words(label).rev().take(2).map(meaning_of);
        let is_free_delivery = last_two.next().is_some_and(|last| last.contains(PriceWord::DELIVERY))
            && last_two.any(|word| word.contains(PriceWord::FREE));
        let opens_with_price = words(label).count() == 3
            && words(label).next().is_some_and(|first| meaning_of(first).contains(PriceWord::PRICE))
            && words(label)
                .nth(1)
                .is_some_and(|second| ["with", "after", "com", "con", "avec", "mit"].contains(&second));
        if label.contains("M.R.P") || label.contains("R.R.P") {
            return Some(Meaning::Former);
        }
        let is_restricted =
            words(label).count() <= 3 && PRICE_WORDS.in_text(label).contains(PriceWord::PRICE | PriceWord::RESTRICTED);
        if is_restricted {
            return Some(Meaning::Secondary);
        }
        // A house is sold for "Offers over £450,000".
        let mut found =
            (is_free_delivery || opens_with_price || label.starts_with("Offers ")).then_some(Meaning::Price);
        for (distance, word) in words(label).rev().take(6).map(meaning_of).enumerate() {
            if word.contains(PriceWord::PRESENT) && found.is_none() {
                return Some(Meaning::Price);
            } else if word.contains(PriceWord::FORMER) && distance < 4 {
                return Some(Meaning::Former);
            } else if word.intersects(PriceWord::DELIVERY | PriceWord::INSTALMENT) && found.is_none()
                || word.contains(PriceWord::OTHER_BEFORE) && distance < 3 && found.is_none()
            {
                return Some(Meaning::Other);
            } else if word.contains(PriceWord::PRICE) {
                found = Some(Meaning::Price);
            }
        }
        let mut unit = words(after).map(meaning_of).skip_while(|word| word.contains(PriceWord::PER));
        let is_rate = after.trim_start().starts_with('/')
            || words(after).next().is_some_and(|word| meaning_of(word).contains(PriceWord::PER));
        (is_rate && unit.next().is_some_and(|word| word.contains(PriceWord::MEASURE))).then_some(Meaning::Secondary)
    }
}

/// What some words say of tax: nothing, `TAX`, or that with `WITHOUT_TAX`. "Incl. VAT plus delivery" has its tax.
pub fn tax_in(text: &str) -> PriceWord {
    let mut all = words(text).map(|word| (word, PRICE_WORDS.in_run(word))).peekable();
    let mut previous = PriceWord::empty();
    while let Some((word, own)) = all.next() {
        if own.contains(PriceWord::TAX) {
            let is_added = text[..word.as_ptr() as usize - text.as_ptr() as usize].trim_end().ends_with('+');
            let next = all.peek().filter(|(next, _)| previous.is_empty() && *next != "zzgl");
            let near = previous | own | next.map_or(PriceWord::empty(), |&(_, next)| next);
            return PriceWord::TAX | if is_added { PriceWord::WITHOUT_TAX } else { near & PriceWord::WITHOUT_TAX };
        }
        previous = own;
    }
    PriceWord::empty()
}

/// The period of "/month", "per user per year" or "monthly". "Every 3 months" is none of ours.
pub fn period_after(text: &str) -> Option<&'static str> {
    let text = start_of(text, REACH_BYTES);
    let (mut follows_per, mut end) = (false, 0);
    let mut all = words(text).take(7).enumerate().peekable();
    while let Some((place, word)) = all.next() {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        let (gap, meaning) = (&text[end..start], PRICE_WORDS.in_run(word));
        if gap.contains(char::is_numeric) || (meaning.contains(PriceWord::BILLED) && place > 0) {
            return None;
        }
        // The French for a year is the English article.
        let is_article = meaning.contains(PriceWord::PER)
            && all.peek().is_some_and(|(_, next)| PRICE_WORDS.get(next).intersects(PriceWord::PERIOD));
        let is_rate = follows_per
            || gap.trim_end().ends_with(['/', '／'])
            || (meaning.contains(PriceWord::RECURRING) && place <= 3);
        if let Some(period) = period_of(meaning).filter(|_| is_rate && !is_article) {
            return Some(period);
        }
        (follows_per, end) = (meaning.contains(PriceWord::PER), start + word.len());
    }
    None
}

/// How many months or weeks an amount is paid for, as in "/mo for 12 months" and "x 24 payments".
pub fn payment_count(text: &str) -> Option<u32> {
    /// No price words, since "3 months" is no period.
    const PLURALS: &str = "months weeks monate monaten wochen meses mesi maanden månader måneder miesięcy месяцев";
    let text = start_of(text, REACH_BYTES);
    let from_count = &text[text.find(|c: char| c.is_ascii_digit())?..];
    let rest = from_count.trim_start_matches(|c: char| c.is_ascii_digit());
    let unit = words(rest).next().filter(|unit| rest.trim_start_matches([' ', '-']).starts_with(unit))?;
    let is_payment = PRICE_WORDS.in_run(unit).intersects(PriceWord::MONTH | PriceWord::WEEK | PriceWord::INSTALMENT)
        || PLURALS.split(' ').any(|plural| plural.eq_ignore_ascii_case(unit));
    from_count[..from_count.len() - rest.len()].parse().ok().filter(|&count| is_payment && count > 1)
}

/// The period of "Price per month" or "Monthly:".
pub fn period_before(text: &str) -> Option<&'static str> {
    let text = end_of(text, 24);
    period_after(text).filter(|_| is_label(text) && !PRICE_WORDS.in_text(text).contains(PriceWord::BILLED))
}

pub fn period_of(word: PriceWord) -> Option<&'static str> {
    let periods = [
        (PriceWord::MONTH, "month"),
        (PriceWord::YEAR, "year"),
        (PriceWord::WEEK, "week"),
        (PriceWord::DAY, "day"),
        (PriceWord::HOUR, "hour"),
    ];
    periods.into_iter().find(|(period, _)| word.contains(*period)).map(|(_, name)| name)
}

pub fn start_of(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

pub fn end_of(text: &str, bytes: usize) -> &str {
    (text.len().saturating_sub(bytes)..).find_map(|start| text.get(start..)).unwrap_or_default()
}

/// The period that the label of a row or column gives its prices.
pub fn period_in_label(label: &str) -> Option<&'static str> {
    period_after(label).filter(|_| label.len() <= 40 && !label.contains(char::is_numeric))
}
