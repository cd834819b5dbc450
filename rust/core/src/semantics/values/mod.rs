//! Recognises the kinds of value that answer questions: prices, dates, measures, ways to get in touch.
//!
//! Nearly all of them hold a number, so the text is searched for digits and each number is judged by its neighbours.

pub mod calendar;
pub mod currency;
pub mod price;
pub mod price_words;
pub mod timestamp;
pub mod vocabulary;

use crate::base::bytes::ByteSet;
use crate::base::letters::is_unspaced;
use currency::Currency;
use vocabulary::words;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct ValueKinds: u16 {
        const PRICE = 1;
        const PERCENT = 1 << 1;
        const DATE = 1 << 2;
        const TIME = 1 << 3;
        const DURATION = 1 << 4;
        /// Any number.
        const QUANTITY = 1 << 5;
        const LENGTH = 1 << 6;
        const WEIGHT = 1 << 7;
        const VERSION = 1 << 8;
        const PHONE = 1 << 9;
        const EMAIL = 1 << 10;
        const ADDRESS = 1 << 11;
        /// A price that is no saving, threshold or vast sum.
        const PRICE_TAG = 1 << 12;
    }
}

impl ValueKinds {
    pub const NONE: Self = Self::empty();
    /// The kinds that are as likely to be in the footer as in the content.
    pub const CONTACT: Self = Self::PHONE.union(Self::EMAIL).union(Self::ADDRESS);

    /// The kind that an intent's rule names, in lower case.
    pub fn named(name: &str) -> Option<Self> {
        let mut kinds = (Self::all() - Self::PRICE_TAG).iter_names();
        kinds.find(|(own, _)| own.to_ascii_lowercase() == name).map(|(_, kind)| kind)
    }

    /// Whether `text` holds a value of one of these kinds.
    pub fn is_in(self, text: &str) -> bool {
        (self.intersects(Self::EMAIL) && has_email(text))
            || numbers(text).any(|number| self.includes(&number))
            || (self.intersects(Self::DURATION | Self::QUANTITY | Self::DATE) && self.is_spelt_out_in(text))
    }

    fn includes(self, number: &Number<'_>) -> bool {
        self.intersects(Self::QUANTITY)
            || (self.intersects(Self::PRICE) && number.is_price())
            || (self.intersects(Self::PRICE_TAG) && number.is_price_tag())
            || (self.intersects(Self::PERCENT) && number.has_unit(PERCENT))
            || (self.intersects(Self::DATE) && number.is_date())
            || (self.intersects(Self::TIME) && number.is_time())
            || (self.intersects(Self::DURATION) && number.is_duration())
            || (self.intersects(Self::LENGTH) && number.has_unit(LENGTH))
            || (self.intersects(Self::WEIGHT) && number.has_unit(WEIGHT))
            || (self.intersects(Self::VERSION) && number.is_version())
            || (self.intersects(Self::PHONE) && number.is_phone())
            || (self.intersects(Self::ADDRESS) && number.is_address())
    }

    /// "two weeks", "a month", "in April".
    fn is_spelt_out_in(self, text: &str) -> bool {
        let mut follows_count = false;
        words(text).any(|word| {
            let is_number = is_among(word, NUMBER_WORDS);
            let found = (self.intersects(Self::QUANTITY) && is_number && !word.eq_ignore_ascii_case("one"))
                || (self.intersects(Self::DURATION) && follows_count && word.len() > 2 && is_among(word, DURATION))
                || (self.intersects(Self::DATE)
                    && word.len() > 3
                    && word.starts_with(char::is_uppercase)
                    && is_among(word, MONTHS));
            follows_count = is_number || matches!(word, "a" | "an" | "few" | "several");
            found
        })
    }
}

pub const DIGITS: ByteSet<0, 1> = ByteSet::of(b"").with_ranges([(b'0', b'9')]);

type Words = &'static [&'static str];

#[rustfmt::skip]
mod lists {
    use super::Words;

    pub const MONEY_WORDS: Words = &["cents", "pence", "yuan", "triệu", "块", "万元", "万円"];
    pub const BEFORE_OTHER_AMOUNT: Words = &["save", "over", "above", "under", "spend", "worth"];
    pub const AFTER_OTHER_AMOUNT: Words = &["off", "m", "b", "bn", "t", "million", "billion", "trillion"];
    pub const PERCENT: Words = &["%", "％", "percent", "per cent"];
    pub const DURATION: Words = &["ms", "s", "sec", "second", "seconds", "min", "mins", "minute", "minutes", "h", "hr",
        "hrs", "hour", "hours", "day", "days", "night", "nights", "week", "weeks", "month", "months", "year", "years",
        "yr", "yrs", "jour", "jours", "heures", "semaines", "mois", "ans", "días", "horas", "semanas", "meses", "años",
        "tage", "tagen", "werktage", "stunden", "minuten", "wochen", "monate", "jahre", "ngày", "giờ", "phút", "tuần",
        "tháng", "năm", "天", "小时", "分钟", "个月", "个工作日", "周", "時間", "日間", "日以内", "営業日", "週間", "ヶ月"];
    pub const LENGTH: Words = &["mm", "cm", "m", "km", "in", "inch", "inches", "ft", "foot", "feet", "yards", "mi",
        "mile", "miles", "meter", "meters", "metre", "metres", "x", "×", "\"", "”", "″", "'", "′", "厘米", "毫米", "米"];
    pub const WEIGHT: Words = &["mg", "g", "kg", "gram", "grams", "kilos", "kilograms", "oz", "ounce", "ounces", "lb",
        "lbs", "pound", "pounds", "ton", "tons", "tonnes", "克", "千克", "公斤"];
    pub const CLOCK: Words = &["am", "pm", "a.m", "p.m", "o'clock", "uhr", "giờ", "点", "時"];
    pub const MONTHS: Words = &["january", "february", "march", "april", "may", "june", "july", "august", "september",
        "october", "november", "december", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov",
        "dec", "janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre", "octobre",
        "novembre", "décembre", "januar", "februar", "märz", "juni", "juli", "oktober", "dezember", "enero", "febrero",
        "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre", "octubre", "noviembre", "diciembre",
        "tháng"];
    pub const NUMBER_WORDS: Words = &["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve", "fifteen", "twenty", "thirty", "forty", "fifty", "sixty", "ninety", "hundred", "hundreds",
        "thousand", "thousands", "million", "millions", "billion", "dozen", "half", "twice"];
    pub const STREETS: Words = &["street", "st", "road", "rd", "avenue", "ave", "boulevard", "blvd", "drive", "dr",
        "lane", "ln", "way", "highway", "hwy", "parkway", "pkwy", "court", "ct", "place", "plaza", "square", "suite",
        "ste", "floor", "broadway", "rue", "đường", "phố"];
    pub const STREET_ENDINGS: Words = &["straße", "strasse", "str", "weg", "platz", "allee", "gasse", "box"];
}
use lists::*;

/// Digits with the separators inside them, and the text on both sides.
struct Number<'a> {
    before: &'a str,
    digits: &'a str,
    after: &'a str,
}

fn numbers(text: &str) -> impl Iterator<Item = Number<'_>> {
    let bytes = text.as_bytes();
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + DIGITS.find(&bytes[end..])?;
        let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
        end = start;
        while is_digit(end) || (matches!(bytes.get(end), Some(b'.' | b',' | b':')) && is_digit(end + 1)) {
            end += 1;
        }
        Some(Number { before: &text[..start], digits: &text[start..end], after: &text[end..] })
    })
}

impl<'a> Number<'a> {
    /// How far from the number its neighbours are looked for.
    const REACH: usize = 48;

    fn words_after(&self) -> impl Iterator<Item = &'a str> {
        let end = (0..=Self::REACH.min(self.after.len())).rfind(|&at| self.after.is_char_boundary(at));
        words(&self.after[..end.unwrap_or(0)])
    }

    fn word_before(&self) -> &'a str {
        let start = (self.before.len().saturating_sub(16)..).find(|&at| self.before.is_char_boundary(at));
        let near = self.before[start.unwrap_or(0)..].trim_end_matches([' ', '.']);
        near.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
    }

    fn has_unit(&self, units: Words) -> bool {
        let after = self.after.strip_prefix('+').unwrap_or(self.after);
        let after = after.strip_prefix([' ', '-']).unwrap_or(after);
        let first = after.bytes().next().map(|byte| byte.to_ascii_lowercase());
        units.iter().filter(|unit| unit.bytes().next() == first).any(|unit| {
            after.split_at_checked(unit.len()).is_some_and(|(head, rest)| {
                let may_run_on = unit.ends_with(|c: char| is_unspaced(c) || !c.is_alphabetic());
                head.eq_ignore_ascii_case(unit) && (may_run_on || !rest.starts_with(char::is_alphabetic))
            })
        })
    }

    fn is_price(&self) -> bool {
        let is_sure = |(_, currency): (usize, Currency)| !currency.is_doubtful;
        Currency::at_end(self.before.strip_suffix(' ').unwrap_or(self.before)).is_some_and(is_sure)
            || Currency::at_start(self.after.strip_prefix(' ').unwrap_or(self.after)).is_some_and(is_sure)
            || self.after.starts_with(",-")
            || self.has_unit(MONEY_WORDS)
    }

    fn is_price_tag(&self) -> bool {
        let unsigned = Self { before: self.before.trim_end_matches(currency::COMMON_SIGNS), ..*self };
        self.is_price() && !self.has_unit(AFTER_OTHER_AMOUNT) && !is_among(unsigned.word_before(), BEFORE_OTHER_AMOUNT)
    }

    fn is_date(&self) -> bool {
        let is_year = self.digits.len() == 4 && (1500..2100).contains(&self.digits.parse().unwrap_or(0));
        let is_dotted =
            self.digits.split('.').map(str::len).eq([2, 2, 2]) || self.digits.split('.').map(str::len).eq([2, 2, 4]);
        let is_slashed = self.before.ends_with('/') && self.after.starts_with('/');
        let has_month = || self.words_after().take(2).chain([self.word_before()]).any(|word| is_among(word, MONTHS));
        is_year || is_dotted || is_slashed || (self.digits.len() <= 2 && (self.after.starts_with('月') || has_month()))
    }

    fn is_time(&self) -> bool {
        let is_clock = self.digits.split_once(':').is_some_and(|(hour, rest)| hour.len() <= 2 && rest.len() >= 2);
        is_clock
            || (self.digits.len() <= 5
                && (self.has_unit(CLOCK) || (self.after.starts_with('h') && self.has_unit(&["h"]))))
    }

    fn is_duration(&self) -> bool {
        self.has_unit(DURATION) || self.has_unit(&["business", "working", "calendar"])
    }

    fn is_version(&self) -> bool {
        is_among(self.word_before(), &["v", "version", "release"]) || (self.digits.contains('.') && !self.is_price())
    }

    fn is_phone(&self) -> bool {
        let is_part = |byte: &u8| byte.is_ascii_digit() || matches!(byte, b' ' | b'-' | b'.' | b'(' | b')');
        let run = || self.digits.bytes().chain(self.after.bytes()).take(24).take_while(is_part);
        let digits = run().filter(u8::is_ascii_digit).count();
        let is_marked = self.before.ends_with(['+', '(']) || self.digits.starts_with('0');
        let is_grouped = self.digits.len() < digits || self.digits.contains('.');
        let is_year = self.digits.len() == 4 && matches!(&self.digits[..2], "19" | "20");
        (9..=15).contains(&digits) && (is_marked || is_grouped) && !is_year
    }

    fn is_address(&self) -> bool {
        let street = self.word_before().to_lowercase();
        let is_zip = self.digits.len() == 5 && street.len() == 2 && !self.word_before().contains(char::is_lowercase);
        let is_named = |word: &str| (word.starts_with(char::is_uppercase) || word == "rue") && is_among(word, STREETS);
        is_zip
            || self.words_after().take(4).any(is_named)
            || STREET_ENDINGS.iter().any(|ending| street.ends_with(ending))
            || self.has_unit(&["号", "號", "丁目", "番地"])
            || self.before.ends_with('〒')
    }
}

fn has_email(text: &str) -> bool {
    memchr::memchr_iter(b'@', text.as_bytes()).any(|at| {
        let mut host = text[at + 1..].bytes().take(64).take_while(|byte| byte.is_ascii_graphic());
        text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()) && host.any(|byte| byte == b'.')
    })
}

fn is_among(word: &str, list: Words) -> bool {
    list.iter().any(|other| other.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::ValueKinds;

    #[test]
    fn tells_each_kind_from_its_lookalikes() {
        let cases: [(&str, &[&str], &[&str]); 11] = [
            ("price", &["$ 5", "9,90 €", "USD 20", "20 EUR", "1200円", "50.000đ", "Rs. 40"], &["5 europeans", "$HOME"]),
            ("percent", &["30% off", "7 percent"], &["30 off"]),
            ("date", &["March 28", "21.09.26", "in 1954", "due in April", "3月1日"], &["you may", "40 cats"]),
            ("time", &["9am", "14:30", "11 a.m.", "9h30"], &["9 amps", "16:9"]),
            ("duration", &["30-day trial", "two weeks", "3 business days", "7天"], &["30 daisies", "the day"]),
            ("length", &["86mm", "12 feet", "25 x 30"], &["12 men"]),
            ("weight", &["332g", "0.1 Pounds"], &["5 GB"]),
            ("version", &["v10", "1.4.345"], &["$1.50"]),
            ("phone", &["(240) 450-2859", "+44 20 7946 0000", "1.800.950.3475"], &["2026-03-01", "1,000,000,000"]),
            ("email", &["write to a@b.test"], &["@handle.x", "a@b"]),
            ("address", &["777 Glades Road", "Reston, VA 20190", "Hauptstraße 5"], &["5 ways to drive"]),
        ];
        for (name, values, others) in cases {
            let kind = ValueKinds::named(name).unwrap();
            values.iter().for_each(|text| assert!(kind.is_in(text), "{text} is a {name}"));
            others.iter().for_each(|text| assert!(!kind.is_in(text), "{text} is no {name}"));
        }
    }
}
