//! Reads amounts of money as the world writes them: `1.299,00 €`, `1 299 kr`, `₹1,29,999`, `19€99`.

use std::iter::repeat;
use std::ops::Range;

use super::currency::{Currency, is_sign};
use super::price_words::{PRICE_WORDS, PriceWord};
use super::vocabulary::words;
use crate::base::bytes::ByteSet;
use crate::base::letters::is_unspaced;

/// Text that is struck out without markup has this after each character.
const STROKE: char = '\u{336}';
/// The first bytes of the digits of each script that [`digit`] knows.
pub const STARTS_OF_DIGITS: ByteSet<3, 1> = ByteSet::of(b"\xD9\xDB\xEF").with_ranges([(b'0', b'9')]);
/// More digits than this are an identifier.
const MOST_DIGITS: usize = 15;
/// The words in which everyday prices are written, each with its power of ten and any currency that it implies.
const MULTIPLIERS: [(&str, usize, &str); 12] = [
    ("lakh", 5, ""),
    ("Lakh", 5, ""),
    ("Lac", 5, ""),
    ("crore", 7, ""),
    ("Crore", 7, ""),
    ("万", 4, ""),
    ("萬", 4, ""),
    ("만", 4, ""),
    ("млн", 6, ""),
    ("тыс", 3, ""),
    ("triệu", 6, "VND"),
    ("tỷ", 9, "VND"),
];

#[derive(Debug, Clone)]
pub struct Price {
    /// With the currency.
    pub span: Range<usize>,
    /// None for a bare number, and for `49,-`.
    pub currency: Option<Currency>,
    pub is_struck: bool,
    number: Number,
}

/// Digits and the separators between them, in ASCII. A space stands for any separator that only groups.
#[derive(Debug, Clone, Copy, Default)]
struct Number {
    bytes: [u8; 2 * MOST_DIGITS],
    length: usize,
    /// The power of ten that a word such as "lakh" multiplies it by.
    exponent: usize,
}

impl Number {
    fn push(&mut self, byte: u8) {
        if let Some(slot) = self.bytes.get_mut(self.length) {
            (*slot, self.length) = (byte, self.length + 1);
        }
    }

    fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }

    fn has_cents(&self) -> bool {
        matches!(self.bytes[..self.length], [.., b'.' | b',', _, _] | [.., b'.' | b',', _])
    }

    fn add_cents(&mut self, digits: &str) {
        self.push(if self.as_str().contains('.') { b',' } else { b'.' });
        digits.bytes().for_each(|digit| self.push(digit));
    }
}

impl Price {
    /// Whether its digits are written as those of money are, with cents or in groups.
    pub fn has_money_form(&self) -> bool {
        matches!(self.number.as_str().as_bytes(), [.., b'.' | b',', _, _] | [.., b'.' | b',' | b' ', _, _, _])
    }

    /// The amount in digits with a decimal point. `point_is_decimal` settles `1.299`, which elsewhere is over a thousand.
    pub fn amount(&self, point_is_decimal: bool) -> Option<String> {
        let written = self.number.as_str();
        let (whole, fraction) = match written.rfind(['.', ',']) {
            None => (written, ""),
            Some(at) => {
                let (whole, mark, fraction) = (&written[..at], &written[at..=at], &written[at + 1..]);
                let is_point =
                    mark == "." && point_is_decimal && self.currency.is_none_or(|c| matches!(c.shown, "$" | "£"));
                let is_decimal = fraction.len() != 3
                    || !whole.contains(mark)
                        && (whole.len() > 3
                            || whole == "0"
                            || is_point
                            || self.currency.is_some_and(Currency::has_thousandths));
                if is_decimal { (whole, fraction) } else { (written, "") }
            }
        };
        let mut groups = whole.split(['.', ',', ' ']);
        // Indian lakhs and crores are grouped in twos. Anything else is a date or a version.
        let last_is_whole = groups.next().is_some() && groups.next_back().is_none_or(|last| last.len() == 3);
        let mut amount: String = whole.chars().filter(char::is_ascii_digit).collect();
        let (raised, fraction) = fraction.split_at(self.number.exponent.min(fraction.len()));
        amount.extend(raised.chars().chain(repeat('0')).take(self.number.exponent));
        if !fraction.is_empty() {
            amount.extend([".", fraction]);
        }
        (last_is_whole && groups.all(|group| matches!(group.len(), 2 | 3)) && amount.len() <= MOST_DIGITS)
            .then_some(amount)
    }
}

/// The prices in a text. `starts_element` says where a new element's text starts, since shops set cents apart by style.
pub fn prices(text: &str, starts_element: impl Fn(usize) -> bool) -> impl Iterator<Item = Price> {
    let mut reader = Reader { text, starts_element, at: 0, free_from: 0 };
    std::iter::from_fn(move || {
        loop {
            let (start, number) = reader.next_number()?;
            if let Some(price) = reader.with_currency(start, number) {
                return Some(price);
            }
        }
    })
}

/// The only number in a text, or its first if that has cents, for a price whose currency is a picture or is not known.
pub fn bare_price(text: &str, starts_element: impl Fn(usize) -> bool) -> Option<Price> {
    let mut reader = Reader { text, starts_element, at: 0, free_from: 0 };
    let (start, number) = reader.next_number()?;
    let span = start..reader.at;
    if text[span.end..] == *"p" && start == 0 && text.len() == 3 {
        let mut pence = Number::default();
        pence.push(b'0');
        pence.add_cents(&text[span]);
        return Some(Price { span: 0..text.len(), currency: Currency::named("£"), is_struck: false, number: pence });
    }
    let is_other =
        text.contains('%') || text[..start].ends_with(['-', '(', '#']) || text[span.end..].starts_with([')', ':']);
    (!is_other && (number.has_cents() || reader.next_number().is_none())).then_some(Price {
        span,
        currency: None,
        is_struck: false,
        number,
    })
}

struct Reader<'a, F> {
    text: &'a str,
    starts_element: F,
    at: usize,
    /// What comes before this belongs to an earlier price.
    free_from: usize,
}

impl<F: Fn(usize) -> bool> Reader<'_, F> {
    fn next_number(&mut self) -> Option<(usize, Number)> {
        loop {
            self.at += STARTS_OF_DIGITS.find(&self.text.as_bytes()[self.at..])?;
            let first = self.text[self.at..].chars().next()?;
            if digit(first).is_some() {
                let start = self.at;
                let (end, mut number) = self.number_at(start);
                self.at = end;
                // "$.75" has no units.
                if let Some(before) = self.text[self.free_from..start].strip_suffix('.')
                    && number.length == 2
                    && (before.is_empty() && self.free_from == 0 || before.ends_with(is_sign))
                {
                    number = Number::default();
                    number.push(b'0');
                    number.add_cents(&self.text[start..end]);
                    return Some((start - 1, number));
                }
                return Some((start, number));
            }
            self.at += first.len_utf8();
        }
    }

    fn number_at(&self, start: usize) -> (usize, Number) {
        let (mut number, mut at, mut group) = (Number::default(), start, 0);
        while let Some(c) = self.text[at..].chars().next() {
            if c.is_ascii() && !matches!(c, '0'..='9' | '.' | ',' | '\'' | ' ') {
                break;
            }
            let rest = self.text[at + c.len_utf8()..].trim_start_matches(STROKE);
            if at > start
                && !number.has_cents()
                && group > 0
                && let Some(cents) = self.cents_apart(at)
            {
                number.add_cents(&self.text[cents.clone()]);
                return (cents.end, number);
            }
            let byte = match (digit(c), c) {
                (Some(digit), _) => digit,
                (_, '.' | '٫') if count_digits(rest) > 0 => b'.',
                (_, ',' | '，' | '٬') if count_digits(rest) > 0 => b',',
                (_, '\'' | '’') if count_digits(rest) == 3 => b' ',
                // Spanish shops write `39'90 €`.
                (_, '\'' | '’') if count_digits(rest) == 2 => b',',
                (_, ' ') if group <= 3 && self.continues_after_space(&number, at + 1) => b' ',
                _ => break,
            };
            group = if byte.is_ascii_digit() { group + 1 } else { 0 };
            number.push(byte);
            at = self.text.len() - rest.len();
        }
        (at, number)
    }

    /// Whether three digits are the next group of `1 299`, and not a number of their own.
    fn continues_after_space(&self, number: &Number, at: usize) -> bool {
        count_digits(&self.text[at..]) == 3 && !number.as_str().contains(['.', ',']) && !(self.starts_element)(at)
    }

    /// Two digits in an element of their own, after at most a decimal mark and spaces.
    fn cents_apart(&self, at: usize) -> Option<Range<usize>> {
        let bytes = &self.text.as_bytes()[at..];
        let gap = match bytes {
            [b' ', b'.' | b',', b' ', ..] => 3,
            [b' ', b'.' | b',', ..] | [b'.' | b',', b' ', ..] => 2,
            [b' ', ..] => 1,
            _ => 0,
        };
        let is_pair = match bytes[gap..] {
            [_, _, b'0'..=b'9' | b'%', ..] | [_, _, b'.' | b',', b'0'..=b'9', ..] | [_, _, b' ', b'%', ..] => false,
            [b'0'..=b'9', b'0'..=b'9', ..] => true,
            _ => false,
        };
        let cents = at + gap..at + gap + 2;
        // The element must end with the digits, or with the currency: "$5 10 reviews" has no cents.
        let ends = || {
            let rest = self.text[cents.end..].trim_start_matches(' ');
            !rest.starts_with(char::is_alphanumeric)
                || (self.starts_element)(self.text.len() - rest.len())
                || Currency::at_start(rest).is_some()
        };
        // Markup may leave a space after the mark, as in "118, 99 €".
        let is_spaced = || {
            let rest = self.text[cents.end..].trim_start_matches(' ');
            gap >= 2 && (rest.is_empty() || Currency::at_start(rest).is_some())
        };
        (is_pair && ((at..=cents.start).any(&self.starts_element) && ends() || is_spaced())).then_some(cents)
    }

    fn with_currency(&mut self, start: usize, mut number: Number) -> Option<Price> {
        let text = self.text;
        let is_struck = text[start..self.at].ends_with(STROKE);
        let implied = self.multiplier(&mut number);
        let before = text[self.free_from..start].trim_end_matches([' ', ':', STROKE]);
        let is_believable = |currency: &Currency| !currency.is_doubtful || number.length >= 3;
        // The letters and digits of a name such as "Kr3w" are no price.
        let is_in_word = || {
            text[..start].ends_with(|c: char| c.is_ascii_alphabetic())
                && text[self.at..].starts_with(|c: char| c.is_ascii_alphabetic())
                && !(self.starts_element)(self.at)
        };
        let leading = Currency::at_end(before).filter(|(_, currency)| is_believable(currency) && !is_in_word());
        let dash = text[self.at..].strip_prefix([',', '.', ':']).and_then(|rest| {
            let length = rest.len() - rest.trim_start_matches(['-', '–', '—']).len();
            (length > 0).then(|| &text[self.at..self.at + 1 + length])
        });
        let after = text[self.at + dash.map_or(0, str::len)..].trim_start_matches(' ');
        let following = Currency::at_start(after).filter(|(_, currency)| is_believable(currency));
        let following = following.map(|(length, currency)| (text.len() - after.len() + length, currency));
        let (mut span, mut currency) = (start..self.at + dash.map_or(0, str::len), None);
        if let Some((offset, own)) = leading {
            (span.start, currency) = (self.free_from + offset, Some(own));
            // "$19 USD", and "USD $19".
            let code = |found: &(usize, Currency)| found.1.code == Some(found.1.shown) && own.code != Some(own.shown);
            let earlier = Currency::at_end(before[..offset].trim_end_matches([' ', STROKE]));
            if let Some((offset, code)) = earlier.filter(code) {
                (span.start, currency) = (self.free_from + offset, Some(code));
            } else if let Some((end, code)) = following.filter(code) {
                (span.end, currency) = (end, Some(code));
            }
        } else if text[..start].ends_with(|c: char| c.is_ascii_alphabetic()) && !(self.starts_element)(start) {
            return None;
        } else if let Some((end, own)) = following {
            let cents = self.cents_after_sign(end).filter(|_| !number.has_cents() && own.shown != "$");
            if cents.is_none() && self.leads_next_number(end, &number) {
                return None;
            }
            cents.iter().for_each(|cents| number.add_cents(&text[cents.clone()]));
            (span.end, currency) = (cents.map_or(end, |cents| cents.end), Some(own));
        } else if let Some(shared) = implied.or_else(|| self.currency_of_range(before, after)) {
            currency = Some(shared);
        } else if dash.is_none()
            || after.starts_with(|c: char| c.is_ascii_digit()) && !text[span.end..].starts_with(' ')
        {
            return None;
        }
        (self.at, self.free_from) = (span.end, span.end);
        Some(Price { span, currency, is_struck, number })
    }

    /// Reads on over a word such as "lakh", and gives the currency that it implies.
    fn multiplier(&mut self, number: &mut Number) -> Option<Currency> {
        let rest = &self.text[self.at..];
        let rest = rest.strip_prefix(' ').unwrap_or(rest);
        let first =
            *rest.as_bytes().first().filter(|first| matches!(first, b'l' | b'L' | b'c' | b'C' | b't' | 0x80..))?;
        let (after, exponent, code) = (MULTIPLIERS.iter().filter(|(word, ..)| word.as_bytes()[0] == first))
            .find_map(|&(word, exponent, code)| Some((rest.strip_prefix(word)?, exponent, code)))?;
        let after = after.strip_prefix(['s', '.']).unwrap_or(after);
        if after.starts_with(|c: char| c.is_alphabetic() && !is_unspaced(c) || c.is_numeric()) {
            return None;
        }
        (number.exponent, self.at) = (exponent, self.text.len() - after.len());
        Currency::named(code)
    }

    /// The currency of "26 – 50 €", which only the higher end has. After a name, as in "Model 3 – 50 €", there is no range.
    fn currency_of_range(&self, before: &str, after: &str) -> Option<Currency> {
        if before.len() > 16 || after.len() < 4 {
            return None;
        }
        let joins = ["-", "–", "—", "~", "〜", "～", "to ", "bis ", "à ", "a ", "до "];
        let high = joins.iter().find_map(|join| after.strip_prefix(join))?.trim_start_matches(' ');
        let is_label = words(before).all(|word| PRICE_WORDS.get(word).intersects(PriceWord::LABEL | PriceWord::PRICE));
        let (end, _) = Some(self.text.len() - high.len())
            .filter(|_| is_label && count_digits(high) > 0)
            .map(|start| self.number_at(start))?;
        Currency::at_start(self.text[end..].trim_start_matches(' ')).map(|(_, currency)| currency)
    }

    /// The cents of `19€99`.
    fn cents_after_sign(&self, end: usize) -> Option<Range<usize>> {
        let is_attached = !self.text[..end].trim_end_matches(|c| c != ' ' && digit(c).is_none()).ends_with(' ');
        let rest = &self.text[end..];
        let gap = usize::from(rest.starts_with([',', '.']));
        let touching = (count_digits(&rest[gap..]) == 2 && rest[gap..].starts_with(|c: char| c.is_ascii_digit()))
            .then_some(end + gap..end + gap + 2)
            .filter(|cents| {
                (is_attached || gap > 0 || (self.starts_element)(end)) && self.text.is_char_boundary(cents.end)
            });
        // "12 € 50" and "45 руб. 50 коп." end their line.
        let at_end = match rest.as_bytes()[gap..] {
            [b' ', b'0'..=b'9', b'0'..=b'9', ..] if matches!(&rest[gap + 3..], "" | " коп" | " коп.") => {
                Some(end + gap + 1..end + gap + 3)
            }
            _ => None,
        };
        let cents = touching.or(at_end).or_else(|| self.cents_apart(end).filter(|cents| cents.start > end))?;
        let rest = &self.text[cents.end..];
        let goes_on = rest.starts_with(['.', ',']) && count_digits(&rest[1..]) > 0;
        (!goes_on && Currency::at_start(rest.trim_start_matches(' ')).is_none()).then_some(cents)
    }

    /// Whether the currency that ends at `end` is that of the number after it, as in "Pack of 5 $19".
    fn leads_next_number(&self, end: usize, number: &Number) -> bool {
        let rest = self.text[end..].trim_start_matches([' ', '.']);
        if count_digits(rest) == 0 || Currency::at_end(&self.text[..end]).is_none() {
            return false;
        }
        let start = self.text.len() - rest.len();
        let (next_end, next) = self.number_at(start);
        let after = self.text[next_end..].trim_start_matches(' ');
        let has_own = Currency::at_start(after).is_some_and(|(length, _)| count_digits(&after[length..]) == 0);
        !has_own && (start == end || (next.has_cents() && !number.has_cents()))
    }
}

/// A Latin, Arabic, Persian or full-width digit, in ASCII.
#[inline]
fn digit(c: char) -> Option<u8> {
    if c.is_ascii() {
        return c.is_ascii_digit().then_some(c as u8);
    }
    let zero = ['٠', '۰', '０'].into_iter().find(|&zero| (c as u32).wrapping_sub(zero as u32) < 10)?;
    Some(b'0' + (c as u32 - zero as u32) as u8)
}

/// How many digits a text starts with, up to four.
fn count_digits(text: &str) -> usize {
    text.chars().filter(|&c| c != STROKE).take(4).take_while(|&c| digit(c).is_some()).count()
}
