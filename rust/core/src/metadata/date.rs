//! When the page was published.

use memchr::memmem;

use super::Sources;
use super::declared::item_value;
use super::shown::Shown;
use super::text::{mentions, tidy};
use crate::dom::{Attr, Node, Tag};

/// How far from the title its date may stand, in bytes of visible text.
const BEFORE_TITLE: usize = 150;
const AFTER_TITLE: usize = 700;
const BESIDE_TITLE: usize = 350;
/// A longer text is a sentence, and a date in it is something that the page talks about.
const DATELINE_BYTES: usize = 90;
/// How many marked nodes are tried, far from the title.
const MARKED: usize = 100;

const PUBLISHED_KEYS: [&str; 20] = [
    "article:published_time",
    "og:article:published_time",
    "og:published_time",
    "citation_publication_date",
    "citation_date",
    "citation_online_date",
    "parsely-pub-date",
    "sailthru.date",
    "dc.date.issued",
    "dcterms.issued",
    "dcterms.created",
    "datepublished",
    "pubdate",
    "publishdate",
    "publish_date",
    "publish-date",
    "publication_date",
    "dc.date",
    "dcterms.date",
    "date",
];
const MODIFIED_KEYS: [&str; 4] = ["article:modified_time", "og:updated_time", "dcterms.modified", "last-modified"];

/// Parts of the classes and ids that mark a date.
const HOOKS: [&str; 8] = ["date", "datum", "publish", "posted", "submitted", "timestamp", "meta", "byline"];

/// Parts of the words that announce a date, in lower case.
const LABELS: &[&str] = &[
    "publi",
    "posted",
    "written",
    "created",
    "update",
    "modifi",
    "edited",
    "revised",
    "reviewed",
    "date:",
    "veröffentlicht",
    "erstellt",
    "aktualisiert",
    "änderung",
    "geändert",
    "stand:",
    "mis à jour",
    "actualiza",
    "опубликован",
    "发布",
    "公開",
    "更新",
];

/// Each month in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish and Russian.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio janeiro januari stycznia января",
    "february februar février febrero febbraio fevereiro februari lutego февраля",
    "march märz mars marzo março maart marca марта",
    "april avril abril aprile kwietnia апреля",
    "may mai mayo maggio maio mei maja мая",
    "june juni juin junio giugno junho czerwca июня",
    "july juli juillet julio luglio julho lipca июля",
    "august août agosto augustus sierpnia августа",
    "september septembre septiembre settembre setembro września сентября",
    "october oktober octobre octubre ottobre outubro października октября",
    "november novembre noviembre novembro listopada ноября",
    "december dezember décembre diciembre dicembre dezembro grudnia декабря",
];

/// What may stand between the parts of a date.
const JOINING_WORDS: [&str; 13] = ["st", "nd", "rd", "th", "of", "de", "er", "年", "月", "日", "년", "월", "일"];

pub(super) fn find(sources: &Sources, title: Option<usize>, path: Option<&str>) -> Option<String> {
    let Sources { declared, linked, shown } = sources;
    let language = declared.root.and_then(|html| html.attr(Attr::Lang)).unwrap_or("en");
    let month_first = language.eq_ignore_ascii_case("en") || language.eq_ignore_ascii_case("en-us");
    let read = |text: &str| first_date(text, month_first).map(|(_, date)| date);
    let in_json = |property| linked.texts(property).find_map(|text| read(&text));
    let in_meta = |keys: &[&str]| keys.iter().flat_map(|key| declared.values(key)).find_map(|text| read(&tidy(text)?));
    let in_microdata = |property| declared.items(property).find_map(|item| read(&item_value(item)?));
    let start = title.unwrap_or(0);
    let near_title = |after| shown.around(start, BEFORE_TITLE, after).map(|placed| placed.node);
    let first_shown = |after| {
        let datelines = near_title(after).filter_map(|node| Some((node, read(&dateline(shown, node)?)?)));
        datelines.take(8).find(|&(node, _)| !is_about_change(shown, node)).map(|(_, date)| date)
    };
    let marked = || {
        shown
            .around(start, AFTER_TITLE, usize::MAX)
            .map(|placed| placed.node)
            .filter(|&node| is_marked(node))
            .take(MARKED)
    };
    let declared_date = in_json("datePublished")
        .or_else(|| in_meta(&PUBLISHED_KEYS))
        .or_else(|| in_microdata("datePublished"))
        .or_else(|| in_json("dateCreated").or_else(|| in_microdata("dateCreated")));
    // A declared date is often in UTC, or that of a move to a new system. The one beside the title is the writer's.
    // In a discussion, though, that may be the latest reply's.
    let beside_title = title.filter(|_| !linked.is_discussion()).and_then(|_| first_shown(BESIDE_TITLE));
    beside_title
        .or(declared_date)
        .or_else(|| first_shown(AFTER_TITLE))
        .or_else(|| read(&tidy(path?)?))
        .or_else(|| near_title(AFTER_TITLE).find_map(|node| read(&dateline(shown, node)?)))
        .or_else(|| {
            in_json("dateModified").or_else(|| in_meta(&MODIFIED_KEYS)).or_else(|| in_microdata("dateModified"))
        })
        .or_else(|| marked().find_map(|node| read(&dateline(shown, node)?)))
        .or_else(|| in_json("uploadDate"))
        .or_else(|| in_script_data(&declared.scripts, read))
}

/// What follows a key such as `datePublished` in a script: broken JSON-LD, or the data that a framework renders.
fn in_script_data(scripts: &[Node], read: impl Fn(&str) -> Option<String>) -> Option<String> {
    ["datePublished", "publishedAt", "publishDate", "publishedDate"].into_iter().find_map(|key| {
        scripts.iter().filter_map(|script| script.first_child()?.text()).find_map(|code| {
            let after = &code[memmem::find(code.as_bytes(), key.as_bytes())? + key.len()..];
            read(&after.chars().take(48).collect::<String>())
        })
    })
}

/// Whether a dateline, its class or the label before it speaks of an update.
fn is_about_change<'a>(shown: &Shown<'a>, dateline: Node<'a>) -> bool {
    let holders = || std::iter::once(dateline).chain(dateline.ancestors().take(2));
    let labels = holders().filter_map(|holder| holder.text().and_then(tidy).or_else(|| shown.text(holder)));
    let classes = holders().take(2).filter_map(|holder| tidy(holder.attr(Attr::Class)?));
    let verdict = |text: String| {
        let is_change = ["update", "modified", "edited", "reviewed"].iter().any(|word| mentions(&text, word));
        if mentions(&text, "publish") || mentions(&text, "posted") { Some(false) } else { is_change.then_some(true) }
    };
    labels.filter(|text| text.len() <= DATELINE_BYTES).chain(classes).find_map(verdict).unwrap_or(false)
}

/// Whether the markup or a label says that this is a date of the page, and not one that it talks about.
fn is_marked(node: Node) -> bool {
    if let Some(text) = node.text() {
        let text = text.trim();
        let is_labelled = || {
            let text = text.to_lowercase();
            LABELS.iter().any(|label| text.contains(label))
        };
        return text.len() <= DATELINE_BYTES && text.contains(|c: char| c.is_ascii_digit()) && is_labelled();
    }
    let marks = |hook: &str| HOOKS.iter().any(|part| mentions(hook, part));
    node.tag() == Tag::Time
        || node.has_attr(Attr::Datetime)
        || [Attr::Class, Attr::Id].into_iter().filter_map(|key| node.attr(key)).any(marks)
}

/// The short text of a node that may be a date.
fn dateline<'a>(shown: &Shown<'a>, node: Node<'a>) -> Option<String> {
    let text = match node.text() {
        // On a forum, the day on which the writer joined stands beside the day of the post.
        Some(_) if node.ancestors().take(2).any(|holder| is_about_member(shown, holder)) => return None,
        Some(text) => tidy(text),
        None if !is_marked(node) => return None,
        None => node.attr(Attr::Datetime).and_then(tidy).or_else(|| shown.text(node)),
    };
    text.filter(|text| text.len() <= DATELINE_BYTES)
}

fn is_about_member<'a>(shown: &Shown<'a>, holder: Node<'a>) -> bool {
    let text = shown.text(holder).unwrap_or_default();
    ["Joined", "Join Date", "Registered", "Member since"].iter().any(|opening| text.starts_with(opening))
}

/// Where the first date in a text starts.
pub(super) fn start_of_date(text: &str) -> Option<usize> {
    first_date(text, true).map(|(start, _)| start)
}

/// A run of digits or of letters.
struct Part<'a> {
    start: usize,
    text: &'a str,
}

fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while let Some(offset) = text[start..].find(char::is_alphanumeric) {
        start += offset;
        let rest = &text[start..];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let length = rest.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number).unwrap_or(rest.len());
        if !JOINING_WORDS.iter().any(|word| rest[..length].eq_ignore_ascii_case(word)) {
            parts.push(Part { start, text: &rest[..length] });
        }
        start += length;
    }
    parts
}

/// The first whole date in a text, as `YYYY-MM-DD`, and where it starts. `month_first` settles `03/04/2020`.
fn first_date(text: &str, month_first: bool) -> Option<(usize, String)> {
    let parts = parts(text);
    let number = |part: &Part, digits: usize| part.text.parse::<u32>().ok().filter(|_| part.text.len() <= digits);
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
fn month(word: &str) -> Option<u32> {
    let word = word.to_lowercase();
    let is_short_form = matches!(word.chars().count(), 3 | 4);
    let is_month =
        |names: &&str| names.split(' ').any(|name| name == word || (is_short_form && name.starts_with(&word)));
    MONTHS.iter().position(is_month).map(|index| index as u32 + 1)
}

/// `None` for a day that does not exist, and for the first days of 1970 and of year 1, which stand for "not set".
fn iso_date(year: u32, month: u32, day: u32) -> Option<String> {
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
