//! When a post was written, in the short forms that bylines use: a date, "3 days ago", "Yesterday at 4:25".

use std::ops::Range;
use std::sync::LazyLock;

use super::DIGITS;
use super::calendar::{first_date, iso_date, month};
use super::vocabulary::{Vocabulary, words};

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct TimeWord: u8 {
        const AGO = 1;
        const UNIT = 1 << 1;
        const NEAR_DAY = 1 << 2;
        /// Marks the date of something other than the writing: an edit, or a member's joining.
        const OTHER_EVENT = 1 << 3;
        /// Stands between a name and a date, or around them.
        const FILLER = 1 << 4;
        /// Comes before an author's name.
        const BY = 1 << 5;
        /// Starts a button or label in a byline, and no name.
        const ACTION = 1 << 6;
        /// Heads a list of posts.
        const REPLIES = 1 << 7;
    }
}

#[rustfmt::skip]
pub static TIME_WORDS: LazyLock<Vocabulary<TimeWord>> = LazyLock::new(|| Vocabulary::new(&[
    (TimeWord::AGO, "ago vor il hace há atrás fa geleden sedan siden sitten temu před önce назад тому trước lalu 前 전"),
    (TimeWord::UNIT, "second seconds sec secs minute minutes min mins hour hours hr hrs day days week weeks month months
        year years yr yrs mo s m h d w y sekunden minuten stunde stunden tag tagen woche wochen monat monaten jahr jahren
        heure heures jour jours semaine semaines mois an ans minutos hora horas día días dia dias semana semanas mes mês
        meses año años ano anos minuti ore giorno giorni settimane mese mesi anno anni uur dagen weken maand maanden jaar
        timmar dagar dage månader år minut godzin godziny dni miesiące miesięcy rok lat lata saat gün ay yıl минут час часа
        часов день дня дней месяц месяца месяцев год года лет phút giờ ngày tháng năm jam hari bulan tahun
        分 時間 小时 小時 日 天 週 周 月 年 분 시간 일 월 개월 년"),
    (TimeWord::NEAR_DAY, "yesterday today monday tuesday wednesday thursday friday saturday sunday gestern heute hier
        aujourd ayer hoy ontem hoje ieri oggi gisteren vandaag igår idag wczoraj dzisiaj вчера сегодня 昨天 今天 昨日 今日"),
    (TimeWord::OTHER_EVENT, "edited edit modified updated last joined join registered since active seen bearbeitet
        registriert seit dabei beigetreten modifié inscrit inscription editado registrado registro ingreso modificato
        iscritto bewerkt geregistreerd lid rejestracja dołączył регистрация зарегистрирован редактировалось
        letzter dernier último ultimo laatste ostatni последнее 注册 登録 编辑 最后 最終"),
    (TimeWord::FILLER, "on at posted post written wrote says said replied commented answered asked submitted reviewed
        published am pm um sagt schrieb geschrieben verfasst le à dit écrit posté el dice em disse il ha detto op zegt
        schreef pisze napisał пишет в mon tue wed thu fri sat sun about utc gmt 发表于 發表於 投稿日 작성일"),
    (TimeWord::ACTION, "reply quote report share permalink edit delete rated verified helpful original log login sign view
        show hide read reading more website visit follow antworten zitieren répondre citer responder rispondi ответить
        цитировать odpowiedz cytuj 回复 回覆 引用 只看该作者 返信 답글"),
    (TimeWord::BY, "by von par por door av przez автор"),
    (TimeWord::REPLIES, "comments replies responses answers reviews thoughts kommentare bewertungen commentaires avis
        réponses comentarios comentários opiniones commenti recensioni reacties kommentarer komentarze opinie komentáře
        yorumlar комментарии комментариев отзывы коментарі コメント レビュー 评论 評論 댓글"),
]));

/// Where a short text says when, from the first word or number of that to the last.
pub fn find_timestamp(text: &str) -> Option<Range<usize>> {
    if DIGITS.find(text.as_bytes()).is_none() {
        let is_relative =
            text.ends_with(" ago") || text.eq_ignore_ascii_case("yesterday") || text.eq_ignore_ascii_case("today");
        let start = || [" an ", " a "].iter().find_map(|article| text.rfind(article)).map_or(0, |at| at + 1);
        return is_relative.then(|| start()..text.len());
    }
    let mut numbers = numbers_in(text).peekable();
    while let Some(number) = numbers.next() {
        let (before, after) = (&text[..number.start], &text[number.end..]);
        let gap_to = |next: &Range<usize>| &text[number.end..next.start];
        let word_before =
            || words(before).next_back().filter(|word| before.trim_end_matches([' ', '.', '-']).ends_with(word));
        let start_of = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
        let start = match numbers.peek().map(gap_to) {
            Some(gap @ ("." | "/" | "-" | ". ")) if is_numeric_date(&text[number.start..], gap) => Some(number.start),
            None if is_age(before, after) => Some(number.start),
            // Hungarian puts the year first.
            Some(gap) if number.len() == 4 && gap.strip_prefix(". ").and_then(|name| month(name.trim())).is_some() => {
                Some(number.start)
            }
            Some("年" | "月" | "년 " | "월 " | " tháng " | " Tháng ") => Some(number.start),
            Some(":") => words(before)
                .rev()
                .take(3)
                .find(|word| TIME_WORDS.in_run(word).contains(TimeWord::NEAR_DAY))
                .map(start_of),
            // An amount, or a part of one.
            _ if before.ends_with(['$', '£', '€']) || after.starts_with([')', '%']) => None,
            _ if number.len() > 2 || before.ends_with(['#', '_']) => None,
            // A date has a word next to its number, and is no part of a longer one.
            _ if !has_word_beside(before, after) => None,
            _ => {
                // In lower case "out" and "set" are English, unless a year or a time follows.
                let has_more = || {
                    numbers_in(after)
                        .take(1)
                        .any(|next| next.start < 20 && (next.len() == 4 || after[next.end..].starts_with(':')))
                };
                let is_month = |word: &&str| {
                    word.len() >= 3 && month(word).is_some() && (word.starts_with(char::is_uppercase) || has_more())
                };
                let mut next_words =
                    words(after).filter(|word| !matches!(*word, "st" | "nd" | "rd" | "th" | "de" | "of"));
                let is_adjacent = |word: &&str| {
                    let gap = &text[number.end..start_of(word)];
                    gap.len() <= 6 && gap.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | '.' | '-'))
                };
                let next = next_words.next().filter(is_adjacent);
                let meaning = |word: Option<&str>| word.map_or(TimeWord::empty(), |word| TIME_WORDS.in_run(word));
                let ago_before =
                    || words(before).rev().take(3).find(|&word| meaning(Some(word)).contains(TimeWord::AGO));
                match meaning(next) {
                    unit if !unit.contains(TimeWord::UNIT) => None,
                    unit if (unit | meaning(next_words.next())).contains(TimeWord::AGO) => Some(number.start),
                    _ => ago_before().map(start_of),
                }
                .or_else(|| word_before().filter(is_month).map(start_of))
                .or_else(|| {
                    // In "agent7 March 17, 2024" the day comes after the month.
                    let has_own_day = numbers_in(after)
                        .take(1)
                        .any(|day| day.start < 12 && day.len() <= 2 && after[day.end..].starts_with(", "));
                    // Between a day and a year, a word of a language that is not listed is a month too.
                    let has_year = |word: &str| {
                        let rest = text[start_of(word) + word.len()..].trim_start_matches([' ', ',', '.']);
                        matches!(rest.as_bytes(), [b'2', b'0' | b'5', b'0'..=b'9', b'0'..=b'9', ..])
                    };
                    let is_foreign = |word: &str| (!word.is_ascii() || after.starts_with(". ")) && has_year(word);
                    next.filter(|word| is_month(word) && !has_own_day || is_foreign(word)).map(|_| number.start)
                })
            }
        };
        if let Some(start) = start {
            return Some(start..end_of_timestamp(text, start));
        }
    }
    None
}

/// Whether a number with these texts around it is all of a short age, such as "3y".
fn is_age(before: &str, after: &str) -> bool {
    matches!(after, "h" | "d" | "w" | "mo" | "y") && !before.contains(char::is_alphanumeric)
}

fn has_word_beside(before: &str, after: &str) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let is_decimal = matches!(before.as_bytes(), [.., b'0'..=b'9', b'.' | b','])
        || matches!(after.as_bytes(), [b'.' | b',', b'0'..=b'9', ..]);
    !is_decimal
        && (after.as_bytes().iter().take(3).any(is_letter) || before.as_bytes().iter().rev().take(3).any(is_letter))
}

/// The ranges of the runs of digits.
fn numbers_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + DIGITS.find(&text.as_bytes()[end..])?;
        end = start + text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        Some(start..end)
    })
}

fn is_numeric_date(text: &str, gap: &str) -> bool {
    let mut rest = text;
    let lengths = [(); 3].map(|()| {
        let length = rest.bytes().take_while(u8::is_ascii_digit).count();
        rest = rest[length..].strip_prefix(gap).unwrap_or_default();
        length
    });
    matches!(lengths, [4, 1 | 2, 1 | 2] | [1 | 2, 1 | 2, 4] | [2, 2, 2])
        || (gap == "/" && matches!(lengths, [1 | 2, 1 | 2, 2]))
}

/// The end of the numbers and words of time that follow `start`.
fn end_of_timestamp(text: &str, start: usize) -> usize {
    let (mut end, mut at) = (start, start);
    for piece in text[start..].split_inclusive([' ', '\n', '\t']) {
        // The month of a language that is not listed.
        let follows_day = at > start
            && at - start <= 4
            && text[at + piece.len()..].bytes().take_while(u8::is_ascii_digit).count() == 4;
        let is_of_time = |word| {
            TIME_WORDS
                .in_run(word)
                .intersects(!(TimeWord::BY | TimeWord::OTHER_EVENT | TimeWord::ACTION | TimeWord::REPLIES))
                || month(word).is_some()
                || matches!(word, "st" | "nd" | "rd" | "th" | "de" | "of" | "a" | "T" | "Z" | "Uhr")
                || follows_day
        };
        if piece.starts_with(['#', '|', '·', '•', '(']) || !words(piece).all(is_of_time) {
            break;
        }
        if piece.contains(char::is_alphanumeric) {
            end = at + piece.trim_end_matches([' ', '\n', '\t', ',']).len();
        }
        at += piece.len();
        if piece.ends_with(['\n', '\t']) {
            break;
        }
    }
    if end > start { end } else { start + text[start..].find(' ').unwrap_or(text.len() - start) }
}

/// The day that a timestamp names, as `YYYY-MM-DD`. None where it is relative or has no year.
pub fn day_of(text: &str, month_first: bool) -> Option<String> {
    first_date(text, month_first).map(|(_, date)| date).or_else(|| day_with_year_apart(text)).or_else(|| {
        let [first, second, year] = short_numeric_date(text)?;
        let year = with_century(year);
        let (usual, unusual) = (iso_date(year, second, first), iso_date(year, first, second));
        if month_first && !text.contains('.') { unusual.or(usual) } else { usual.or(unusual) }
    })
}

/// The forms whose year is short or stands after the time: `Mar 5 '24`, `05-Mar-24` and `Mar 5 10:11:12 UTC 2024`.
/// In Vietnamese the month is a number with a word before it.
fn day_with_year_apart(text: &str) -> Option<String> {
    let value = |number: &Range<usize>| text[number.clone()].parse::<u32>().ok();
    let mut numbers = numbers_in(text);
    let day = numbers.next().filter(|day| day.len() <= 2)?;
    let mut around = words(&text[day.end..]).take(1).chain(words(&text[..day.start]).next_back());
    let month = match text[day.end..].to_lowercase().starts_with(" tháng ") {
        true => value(&numbers.next()?)?,
        false => around.find_map(month)?,
    };
    let is_short_year = |year: &Range<usize>| {
        let is_dashed =
            year.start > day.end + 1 && text[day.end..].starts_with('-') && text[..year.start].ends_with('-');
        year.len() == 2 && (is_dashed || text[..year.start].ends_with(['\'', '’']))
    };
    let is_year = |year: &Range<usize>| year.len() == 4 && text[..year.start].ends_with(' ') || is_short_year(year);
    let year = value(&numbers.take(4).find(is_year)?)?;
    iso_date(if year < 100 { with_century(year) } else { year }, month, value(&day)?)
}

fn with_century(year: u32) -> u32 {
    year + if year < 70 { 2000 } else { 1900 }
}

/// The numbers of `07/03/24`.
fn short_numeric_date(text: &str) -> Option<[u32; 3]> {
    let start = numbers_in(text).next()?.start;
    ["/", ".", "-"].into_iter().find(|gap| is_numeric_date(&text[start..], gap))?;
    let mut all = numbers_in(text).map(|number| text[number].parse().ok().filter(|&value| value < 100));
    Some([all.next()??, all.next()??, all.next()??])
}
