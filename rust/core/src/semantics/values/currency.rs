//! The signs, codes and words that name a currency.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::base::letters::is_unspaced;

/// The signs that nearly always stand for money, whatever is beside them.
pub const COMMON_SIGNS: [char; 4] = ['$', '€', '£', '¥'];

/// The signs that mark a price for the content model. A change here needs the model trained again.
pub const MODEL_SIGNS: [char; 6] = ['$', '€', '£', '¥', '₹', '円'];

/// A line for each currency: its ISO 4217 code, and the other ways to write it. `?` marks one that is also a word or
/// an abbreviation, `<` one that only comes before the amount, and `>` one that only comes after it.
const CURRENCIES: &str = "
    USD US$ U$S $US >美元
    EUR € >euro >euros >Euro >Euros >EURO >eur Eur >欧元
    GBP £ ￡
    JPY JP¥ >円 >yen
    CNY RMB CN¥
    INR ₹ <र
    CAD CA$ C$ CDN$ Can$ $CA
    AUD AU$ A$ $AU
    NZD NZ$
    HKD HK$
    SGD S$ SG$
    TWD NT$
    MXN MX$ Mex$
    BRL R$
    DOP RD$
    CHF SFr ?Fr
    PLN >zł >zl >ZŁ
    CZK >Kč >kč >Kc
    HUF ?>Ft
    RON >lei >Lei >LEI
    BGN >лв
    RUB ₽ >руб >Руб >рублей >рубля >рубль
    UAH ₴ >грн >Грн
    KZT ₸ >тг >тенге
    ?TRY ₺ ?TL
    HRK >kn
    RSD ?>din >дин
    ?GEL ₾
    AZN ₼
    ILS ₪ NIS >שח >ש\"ח >ש״ח
    AED د.إ Dhs
    SAR ر.س ?SR
    QAR ر.ق ?QR
    KWD د.ك ?KD
    EGP ج.م E£ >جنيه
    ?MAD >Dh >DH
    ZAR ?<R
    NGN ₦
    KES Ksh KSh KSH
    GHS GH₵ ₵
    BDT ৳ Tk TK
    THB ฿ >บาท >Baht >baht
    VND ₫ >đ >Đ >VNĐ >vnđ >vnd >đồng
    IDR <Rp
    MYR <RM
    ?PHP ₱
    KRW ₩ ￦ >원
    ?PEN <S/
    CRC ₡
    ?AMD ֏
    MNT ₮
    LAK ₭
    KHR ៛
    AFN ؋
    TND ?DT
    TZS TSh Tsh
    UGX USh Ush
    UZS >сум >soʻm
    MKD >ден
    BAM ?>KM
    PYG ₲
    ?COP
    ?ARS
    ?CLP
    SEK\nNOK\nDKK\nISK\nBYN\nPKR\nLKR\nNPR\nUYU\nBHD\nOMR\nJOD\nIRR\nMDL";

/// Ways to write a currency that several countries share, or that has no code.
const SHARED: &str = "$ ＄ ¥ ￥ ¢ Rs RS ₨ kr <Kr KR >元 ?>р ?>Р ₤ ﷼ CFA FCFA >Lek >Lekë ريال ریال تومان >درهم >dollars >dollar >rupees >pesos >dólares";

/// Those that split into a thousand parts, so that `1.250` is a little over one.
const IN_THOUSANDTHS: [&str; 5] = ["KWD", "BHD", "OMR", "JOD", "TND"];
const WITHOUT_CENTS: [&str; 9] = ["VND", "IDR", "CLP", "COP", "KRW", "HUF", "ISK", "PYG", "JPY"];
/// Those with cents whose shops write a thousand as `1.000`.
const GROUPED_BY_POINTS: [&str; 11] = ["EUR", "BRL", "TRY", "ARS", "DKK", "RON", "RSD", "UYU", "CRC", "MKD", "BAM"];

/// A currency as a page writes it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Currency {
    pub shown: &'static str,
    /// None where the sign alone does not settle it.
    pub code: Option<&'static str>,
    /// Whether the same letters often mean something else, as in "PHP 8".
    pub is_doubtful: bool,
    may_lead: bool,
    may_follow: bool,
}

static BY_SHOWN: LazyLock<FxHashMap<&str, Currency>> = LazyLock::new(|| {
    let currency = |code: Option<&'static str>, written: &'static str| {
        let shown = written.trim_start_matches(['?', '<', '>']);
        let has = |mark| written.contains(mark);
        (shown, Currency { shown, code, is_doubtful: has('?'), may_lead: !has('>'), may_follow: !has('<') })
    };
    let own = CURRENCIES.lines().flat_map(|line| {
        let code = line.split_whitespace().next().map(|code| code.trim_start_matches('?'));
        line.split_whitespace().map(move |written| currency(code, written))
    });
    own.chain(SHARED.split(' ').map(|written| currency(None, written))).collect()
});

pub fn is_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '₠'..='₿' | '฿' | '৳' | '֏' | '៛' | '؋' | '﷼' | '￥' | '＄' | '￡' | '￦')
}

impl Currency {
    pub fn named(shown: &str) -> Option<Self> {
        BY_SHOWN.get(shown).copied()
    }

    pub fn has_thousandths(self) -> bool {
        self.code.is_some_and(|code| IN_THOUSANDTHS.contains(&code))
    }

    pub fn is_without_cents(self) -> bool {
        self.code.is_some_and(|code| WITHOUT_CENTS.contains(&code))
    }

    pub fn is_grouped_by_points(self) -> bool {
        self.code.is_some_and(|code| GROUPED_BY_POINTS.contains(&code))
    }

    /// The currency that a text ends in, and where it starts.
    pub(super) fn at_end(text: &str) -> Option<(usize, Self)> {
        // No name that comes before an amount ends in three small Latin letters.
        if matches!(text.as_bytes(), [] | [.., b'a'..=b'z', b'a'..=b'z', b'a'..=b'z'] | [.., b'0'..=b'9']) {
            return None;
        }
        if let Some(country) =
            text.strip_suffix(" $").and_then(|before| before.rsplit(' ').next()).filter(|country| country.len() == 2)
            && let Some(dollars) = Self::named(&format!("{country}$"))
        {
            return Some((text.len() - "US $".len(), dollars));
        }
        let text = text.strip_suffix('.').unwrap_or(text);
        let starts = text.char_indices().rev().take(5).take_while(|&(_, c)| is_in_name(c));
        let is_whole = |&(start, first): &(usize, char)| {
            is_sign(first) || !text[..start].ends_with(|c: char| c.is_alphanumeric() && !is_unspaced(c))
        };
        let found = starts.filter(is_whole).filter_map(|(start, _)| Some((start, Self::named(&text[start..])?)));
        found.filter(|(_, currency)| currency.may_lead).last()
    }

    /// The currency that a text starts with, and where it ends.
    pub(super) fn at_start(text: &str) -> Option<(usize, Self)> {
        // A long word of English is the commonest neighbour of a number, and of those only "dollars" is a currency.
        let is_long_word = |word: &[u8; 7]| word[0] != b'd' && word.iter().all(u8::is_ascii_alphabetic);
        if text.bytes().next().is_none_or(|first| first.is_ascii() && !first.is_ascii_alphabetic() && first != b'$')
            || text.as_bytes().first_chunk().is_some_and(is_long_word)
        {
            return None;
        }
        let lasts = text.char_indices().take(7).take_while(|&(_, c)| is_in_name(c));
        let is_whole = |&(end, last): &(usize, char)| {
            is_sign(last) || is_unspaced(last) || !text[end..].starts_with(char::is_alphabetic)
        };
        let ends = lasts.map(|(at, last)| (at + last.len_utf8(), last)).filter(is_whole);
        let found = ends.filter_map(|(end, _)| Some((end, Self::named(&text[..end])?)));
        found.filter(|(_, currency)| currency.may_follow).last()
    }

    /// The code that a shared sign has in a country, given by its two capital letters.
    pub fn code_in(self, country: &str) -> Option<&'static str> {
        let codes = match self.shown {
            "$" | "＄" => "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU",
            "¥" | "￥" => "JPY CNY",
            "元" => "CNY TWD HKD",
            "kr" | "Kr" | "KR" => "SEK NOK DKK ISK",
            "Rs" | "RS" | "₨" => "INR PKR LKR NPR",
            "р" => "RUB BYN",
            _ => return self.code,
        };
        // A currency's code starts with its country's.
        codes.split(' ').find(|code| code[..2] == *country)
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphabetic() || is_sign(c) || matches!(c, '.' | '/' | '"' | '״')
}
