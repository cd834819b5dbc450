//! The names in the words of a byline.

use super::text::letters;
use crate::base::text::mentions;
use crate::semantics::values::calendar::start_of_date;

const NAME_CHARS: usize = 60;
const NAME_WORDS: usize = 6;

const PARTICLES: [&str; 11] = ["de", "del", "la", "las", "los", "y", "da", "dos", "van", "der", "bin"];

/// What opens a byline, in lower case.
#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "by", "text by", "via", "written by", "posted by", "published by", "authored by", "words by", "story by",
    "article by", "started by", "submitted by", "created by", "author", "authors", "author(s)", "von", "autor",
    "autorin", "par", "auteur", "por", "door", "di", "автор", "作者", "文", "著者",
];

/// Words with which a byline goes on to something else.
const ENDINGS: [&str; 11] =
    ["on", "in", "at", "am", "updated", "published", "posted", "last", "reviewed", "edited", "is"];

/// What stands where a name would, and is none.
#[rustfmt::skip]
const NOT_NAMES: &[&str] = &[
    "topicauthor", "threadstarter", "op", "comments", "nocomments", "print", "admin", "administrator",
    "author", "authors", "by", "unknown", "null", "undefined", "none", "user", "follow", "share", "about",
    "abouttheauthor", "writtenby", "postedby", "profile", "viewprofile", "login", "signin", "home", "more",
];

/// Words of a job's title, which ends a list of names.
#[rustfmt::skip]
const JOBS: &[&str] = &[
    "analyst", "ceo", "consultant", "contributor", "coordinator", "correspondent", "director", "editor", "engineer",
    "expert", "founder", "head", "manager", "officer", "president", "professor", "reporter", "specialist", "writer",
];

/// Letters after a name, which a comma does not make a second author.
const NAME_SUFFIXES: [&str; 2] = ["phd", "esq"];

/// What starts the line that gives a page's date. No name starts so.
#[rustfmt::skip]
const DATELINE_WORDS: &[&str] = &[
    "published", "posted", "updated", "modified", "last", "first", "originally", "created", "written", "filed", "date",
    "on", "today", "yesterday", "veröffentlicht", "aktualisiert", "erstellt", "publié", "publicado", "pubblicato",
    "gepubliceerd", "опубликовано",
];

#[rustfmt::skip]
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat \
    sun montag dienstag mittwoch donnerstag freitag samstag sonntag lundi mardi mercredi jeudi vendredi samedi dimanche \
    lunes martes miércoles jueves viernes sábado domingo lunedì martedì mercoledì giovedì venerdì sabato domenica";

pub(super) fn without_bullet(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

/// What follows "By" or the like, where the text starts so.
pub(super) fn after_opening(text: &str) -> Option<&str> {
    OPENINGS.iter().find_map(|opening| {
        let (start, rest) = text.split_at_checked(opening.len())?;
        let is_gap = |c: char| matches!(c, ' ' | ':' | '：' | '/');
        (start.to_lowercase() == *opening && (rest.is_empty() || rest.starts_with(is_gap)))
            .then(|| rest.trim_start_matches(is_gap))
    })
}

/// What follows "by" in a line such as "Friday, 7 March 2025 by".
pub(super) fn after_dateline(text: &str) -> Option<&str> {
    const MOST_DATELINE_BYTES: usize = 80;
    const OTHER_CREDITS: &[&str] =
        &["photo", "image", "illustrat", "review", "edited", "checked", "sponsor", "translat"];
    let mut starts = text.match_indices(' ').map(|(at, _)| at + 1).take_while(|&at| at <= MOST_DATELINE_BYTES);
    starts.find_map(|at| {
        let (before, rest) = text.split_at(at);
        let word = rest.split([' ', ':']).next()?;
        let opens = matches!(word, "by" | "By" | "von" | "par" | "por" | "door");
        let is_dated =
            || before.split(' ').count() <= 10 && (starts_dateline(before) || start_of_date(before) == Some(0));
        (opens && is_dated() && !mentions(before, OTHER_CREDITS))
            .then(|| rest[word.len()..].trim_start_matches([' ', ':']))
    })
}

fn starts_dateline(text: &str) -> bool {
    let first = letters(text.split(' ').next().unwrap_or_default());
    DATELINE_WORDS.contains(&first.as_str()) || WEEKDAYS.split(' ').any(|day| day == first)
}

/// A byline without web and mail addresses, and without what is in brackets, unless that is a nickname inside a name.
fn without_asides(byline: &str) -> String {
    let is_address = |word: &str| {
        word.contains("://")
            || word.contains("www.")
            || word.rfind('@').is_some_and(|at| at > 1 && word[at..].contains('.'))
    };
    // Feeds write "ann@harbour.test (Ann Lee)".
    let byline = match byline.split_once(" (") {
        Some((address, name)) if !address.contains(' ') && is_address(address) => name.trim_end_matches(')'),
        _ => byline,
    };
    let mut kept = byline.split(' ').take_while(|word| !is_address(word)).collect::<Vec<_>>().join(" ");
    let mut from = 0;
    while let Some(open) = kept[from..].find('(').map(|at| from + at) {
        let close = kept[open..].find(')').map_or(kept.len(), |at| open + at + 1);
        let after = kept[close..].trim_start();
        let words_before = kept[..open].rsplit([',', ':']).next().unwrap_or_default().split_whitespace().count();
        let next = after.split(' ').next().unwrap_or_default();
        let is_surname =
            next.starts_with(char::is_uppercase) && !starts_dateline(next) && start_of_date(after) != Some(0);
        if is_surname && words_before <= 3 && kept[open..close].split(' ').count() <= 2
            || kept[..open].ends_with("uthor")
        {
            from = close;
        } else {
            let goes_on = after.starts_with([',', '&']) || next == "and";
            kept.replace_range(kept[..open].trim_end().len()..if goes_on { close } else { kept.len() }, "");
            from = from.min(kept.len());
        }
    }
    kept
}

/// The names in a byline, less what stands around them.
pub(super) fn names(byline: &str) -> Vec<String> {
    let byline = without_asides(byline);
    let byline = after_dateline(&byline).unwrap_or(&byline);
    // "Di" and "Von" are given names too, so only a colon or an English opening is cut from a bare name.
    let opened = after_opening(byline).filter(|rest| {
        let opening = &byline[..byline.len() - rest.len()];
        opening.contains([':', '：'])
            || mentions(opening, &["by"])
            || mentions(opening, &["aut"])
            || opening == "via "
            || rest.contains(' ')
    });
    let mut fields = opened.unwrap_or(byline).split(['|', '•', '—', '»']).map(str::trim);
    let first = fields.next().unwrap_or_default();
    let is_dateline = start_of_date(first).is_some_and(|start| start == 0 || starts_dateline(first));
    let is_full_name = |field: &&str| field.contains(' ') && !field.contains(|c: char| c.is_ascii_digit());
    let byline = fields.next().filter(|field| is_dateline && is_full_name(field)).unwrap_or(first);
    let words: Vec<&str> = byline.split(' ').collect();
    // "In" and "Last" are parts of names too.
    let is_ending = |at: usize| {
        let word = words[at].trim_end_matches(':');
        let is_in_name = word.starts_with(char::is_uppercase) && word.len() <= 4 && (at == 1 || at + 1 == words.len());
        matches!(word, "-" | "/" | "–")
            || word.starts_with(['·', '@'])
            || (ENDINGS.contains(&word.to_lowercase().as_str()) && !is_in_name)
    };
    let listed = words[..(1..words.len()).find(|&at| is_ending(at)).unwrap_or(words.len())].join(" ");
    let listed = start_of_date(&listed).map_or(&*listed, |start| &listed[..start]).trim_end_matches(['·', '–', ' ']);
    // "Jr." belongs to the name, so its comma is set aside while the list is split.
    let listed = listed.replace(", Jr", "\0Jr");
    let listed = listed.strip_suffix(", Sr.").map_or(listed.clone(), |name| format!("{name}\0Sr."));
    let listed = [" and ", " und ", " et ", ";", "、"].iter().fold(listed, |list, and| list.replace(and, ","));
    let parts = listed.split(',').flat_map(split_at_ampersand).map(|name| name.trim().trim_start_matches('@'));
    let is_suffix = |name: &str| {
        NAME_SUFFIXES.contains(&letters(name).as_str())
            || (name.len() <= 8 && name.is_ascii() && !name.contains(char::is_lowercase))
    };
    let is_job = |name: &str| name.split([' ', '-']).any(|word| JOBS.contains(&letters(word).as_str()));
    parts
        .enumerate()
        .take_while(|&(place, name)| place == 0 || !is_job(name))
        .filter(|&(place, name)| is_name(name) && (place == 0 || !is_suffix(name)))
        .map(|(_, name)| name.replace('\0', ", "))
        .collect()
}

/// "Ann Lee & Bo Chen" is two people, and "Barnes & Noble" is one firm.
fn split_at_ampersand(names: &str) -> Vec<&str> {
    let parts: Vec<&str> = names.split(" & ").collect();
    if parts.iter().all(|part| part.trim().contains(' ')) { parts } else { vec![names] }
}

fn is_name(text: &str) -> bool {
    let is_day_or_year = |word: &str| matches!(word.len(), 1 | 2 | 4) && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_date = starts_dateline(text) && !text.contains(' ')
        || text
            .split(' ')
            .next()
            .is_some_and(|first| first.len() > 5 && DATELINE_WORDS.contains(&letters(first).as_str()))
        || mentions(text, &["last update", "last modif", "first publish", "min read", "minute read"])
        || (text.contains(' ') && text.split(' ').any(is_day_or_year));
    !is_date
        && (2..=NAME_CHARS).contains(&text.chars().count())
        && text.split(' ').filter(|word| !PARTICLES.contains(word)).count() <= NAME_WORDS
        && text.contains(char::is_alphabetic)
        && !text.contains(['@', '{', '<', '?', '!', ':', '='])
        && !(text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(' '))
        && !mentions(text, &["reviewed by", "edited by", "checked by"])
        && !NOT_NAMES.contains(&letters(text).as_str())
}
