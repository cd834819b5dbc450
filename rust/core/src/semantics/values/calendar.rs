//! Reads a date from the ways in which people write one.

use std::sync::LazyLock;

use super::vocabulary::Vocabulary;

/// Each month in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Russian, Turkish and Scandinavian.
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari stycznia января ocak",
    "february februar février febrero febbraio fevereiro februari lutego февраля şubat",
    "march märz mars marzo março maart marca марта marts", "april avril abril aprile kwietnia апреля nisan",
    "may mai mayo maggio maio mei maja мая mayıs", "june juni juin junio giugno junho czerwca июня haziran",
    "july juli juillet julio luglio julho lipca июля temmuz", "august août agosto augustus sierpnia августа augusti ağustos",
    "september septembre septiembre settembre setembro września сентября eylül",
    "october oktober octobre octubre ottobre outubro października октября ekim",
    "november novembre noviembre novembro listopada ноября kasım",
    "december dezember décembre diciembre dicembre dezembro grudnia декабря desember aralık",
];

/// More languages and cases, which count only in full, since their abbreviations would be mistaken for each other.
#[rustfmt::skip]
const MONTHS_IN_FULL: [&str; 12] = [
    "ledna januára január tammikuuta ianuarie січня январь styczeń ιανουαρίου يناير ינואר בינואר",
    "února februára február helmikuuta februarie лютого февраль luty φεβρουαρίου فبراير פברואר בפברואר",
    "března március maaliskuuta martie березня marzec maret mrz mrt mär μαρτίου مارس מרץ במרץ",
    "dubna apríla április huhtikuuta aprilie квітня апрель kwiecień απριλίου أبريل ابريل אפריל באפריל",
    "května mája május toukokuuta травня май μαΐου مايو מאי במאי",
    "června júna június kesäkuuta iunie червня июнь czerwiec ιουνίου يونيو יוני ביוני",
    "července júla július heinäkuuta iulie липня июль lipiec ιουλίου يوليو יולי ביולי",
    "srpna augusta augusztus elokuuta серпня sierpień agustus αυγούστου أغسطس אוגוסט באוגוסט",
    "září septembra szeptember syyskuuta septembrie вересня сентябрь wrzesień σεπτεμβρίου سبتمبر ספטמבר בספטמבר",
    "října októbra október lokakuuta octombrie жовтня октябрь październik οκτωβρίου أكتوبر אוקטובר באוקטובר",
    "listopadu novembra marraskuuta noiembrie листопада ноябрь listopad νοεμβρίου نوفمبر נובמבר בנובמבר",
    "prosince decembra joulukuuta decembrie грудня декабрь grudzień δεκεμβρίου ديسمبر דצמבר בדצמבר",
];

/// What may stand between the parts of a date.
const JOINING_WORDS: [&str; 13] = ["st", "nd", "rd", "th", "of", "de", "er", "年", "月", "日", "년", "월", "일"];

/// Where the first date in a text starts.
pub fn start_of_date(text: &str) -> Option<usize> {
    first_date(text, true).map(|(start, _)| start)
}

/// A run of digits or of letters.
struct DateToken<'a> {
    start: usize,
    text: &'a str,
}

fn parts(text: &str) -> Vec<DateToken<'_>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while let Some(offset) = text[start..].find(char::is_alphanumeric) {
        start += offset;
        let rest = &text[start..];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let length = rest.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number).unwrap_or(rest.len());
        if !JOINING_WORDS.iter().any(|word| rest[..length].eq_ignore_ascii_case(word)) {
            parts.push(DateToken { start, text: &rest[..length] });
        }
        start += length;
    }
    parts
}

/// The first whole date in a text, as `YYYY-MM-DD`, and where it starts. `month_first` settles `03/04/2020`.
pub fn first_date(text: &str, month_first: bool) -> Option<(usize, String)> {
    let parts = parts(text);
    let number = |part: &DateToken, digits: usize| part.text.parse::<u32>().ok().filter(|_| part.text.len() <= digits);
    let written_out = parts.windows(3).find_map(|window| {
        let [first, second, third] = window else { return None };
        let gap = &text[first.start + first.text.len()..second.start];
        let date = match (number(first, 2), number(second, 2), number(third, 4)) {
            (None, Some(middle), Some(last)) => match month(first.text) {
                Some(month) => iso_date(last, month, middle),
                None => iso_date(number(first, 4).filter(|_| gap != " ")?, middle, last),
            },
            (None, None, Some(day)) => iso_date(number(first, 4)?, month(second.text)?, day),
            (Some(day), None, Some(year)) => iso_date(year, month(second.text)?, day),
            (Some(one), Some(other), Some(year)) if matches!(gap, "." | ". " | "/" | "-") => {
                let (usual, unusual) = (iso_date(year, other, one), iso_date(year, one, other));
                if month_first && !gap.starts_with('.') { unusual.or(usual) } else { usual.or(unusual) }
            }
            _ => None,
        };
        Some((first.start, date?))
    });
    written_out.or_else(|| {
        let digits =
            parts.first().filter(|part| part.start == 0 && part.text.len() == 8).and_then(|part| number(part, 8))?;
        Some((0, iso_date(digits / 10_000, digits / 100 % 100, digits % 100)?))
    })
}

/// The month that a name, or its first three or four letters, stands for.
pub(super) fn month(word: &str) -> Option<u32> {
    /// A bit for each month that a word may mean.
    static NAMES: LazyLock<Vocabulary<u16>> = LazyLock::new(|| {
        let forms = |name: &'static str| name.char_indices().skip(3).take(2).map(|(end, _)| &name[..end]).chain([name]);
        let of_month = |(index, names): (usize, &'static str)| {
            names.split(' ').flat_map(forms).map(move |form| (1 << index, form))
        };
        let in_full = MONTHS_IN_FULL.into_iter().enumerate().map(|(index, names)| (1 << index, names));
        Vocabulary::new(&MONTHS.into_iter().enumerate().flat_map(of_month).chain(in_full).collect::<Vec<_>>())
    });
    Some(NAMES.get(word).trailing_zeros() + 1).filter(|&month| month <= 12)
}

/// `None` for a day that does not exist, and for the first days of 1970 and of year 1, which stand for "not set".
pub(super) fn iso_date(year: u32, month: u32, day: u32) -> Option<String> {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    let is_unset = matches!((year, month, day), (1970, 1, 1) | (1969, 12, 31));
    ((1800..2200).contains(&year) && (1..=days).contains(&day) && !is_unset)
        .then(|| format!("{year}-{month:02}-{day:02}"))
}

/// Takes a date as [`first_date`] gives it.
pub fn with_day_and_month_swapped(date: &str) -> String {
    [&date[..4], &date[8..], &date[5..7]].join("-")
}
