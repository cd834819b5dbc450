//! Who wrote the page.

use super::Sources;
use super::declared::{has_property, item_value};
use super::shown::{VisibleNode, VisibleText};
use super::text::{letters, tidy, tidy_escaped};
use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};

const MAX_AUTHORS: usize = 100;
const NAME_CHARS: usize = 60;
const NAME_WORDS: usize = 6;

/// How far from the title a byline may stand, in bytes of visible text.
const BEFORE_TITLE: usize = 150;
const AFTER_TITLE: usize = 900;

#[rustfmt::skip]
const META_KEYS: [&str; 10] = [
    "citation_author", "author", "article:author", "parsely-author", "sailthru.author", "dc.creator", "dcterms.creator",
    "og:article:author", "byl", "authors",
];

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
    "topicauthor", "threadstarter", "op", "mon", "tue", "wed", "thu", "fri", "sat", "sun", "admin", "administrator",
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
const NAME_SUFFIXES: [&str; 4] = ["jr", "sr", "phd", "esq"];

pub(super) fn find(sources: &Sources, title: Option<usize>, site: Option<&str>) -> Vec<String> {
    let Sources { declared, linked, shown } = sources;
    let in_json = linked.authors().map(|written| written.iter().flat_map(|byline| names(byline)).collect());
    let in_meta = META_KEYS.iter().map(|&key| {
        let written = declared.values(key).take(MAX_AUTHORS).filter_map(tidy_escaped);
        // Scholarly tags hold one author each, as "Family, Given".
        written
            .flat_map(|byline| if key == "citation_author" { vec![given_name_first(&byline)] } else { names(&byline) })
            .collect()
    });
    let in_microdata = declared.items("author").filter_map(|item| {
        let name = item.descendants().take(40).find(|&part| has_property(part, "name"));
        Some(names(&item_value(name.unwrap_or(item))?))
    });
    let start = title.unwrap_or(0);
    let near_title = shown.around(start, BEFORE_TITLE, AFTER_TITLE).filter_map(|visible| byline(shown, visible));
    let plain_credits = shown.around(start, 0, usize::MAX).filter(|visible| is_plain_credit(visible.node));
    let elsewhere = plain_credits.take(8).filter_map(|visible| byline(shown, visible));
    // Many sites declare themselves as the author of everything, and credit the writer in a byline.
    let site = site.map(letters).unwrap_or_default();
    let is_site = |name: &String| !site.is_empty() && letters(name).starts_with(&site);
    let mut only_site = None;
    let mut credits =
        in_json.chain(in_meta).chain(in_microdata).chain(near_title).filter(|names: &Vec<String>| !names.is_empty());
    let credit = credits.find(|names| {
        let has_person = !names.iter().all(is_site);
        only_site = only_site.take().or_else(|| Some(names.clone()));
        has_person
    });
    let mut authors: Vec<String> = Vec::new();
    for name in credit.or(only_site).into_iter().chain(elsewhere).next().into_iter().flatten().take(MAX_AUTHORS) {
        if !authors.iter().any(|known| letters(known) == letters(&name)) {
            authors.push(name);
        }
    }
    authors
}

fn given_name_first(name: &str) -> String {
    name.split_once(", ").map_or_else(|| name.to_owned(), |(family, given)| format!("{given} {family}"))
}

/// The names that a node gives, by its markup or because it starts with "By".
fn byline<'a>(shown: &VisibleText<'a>, start: VisibleNode<'a>) -> Option<Vec<String>> {
    let Some(text) = start.node.text() else { return is_marked(start.node).then(|| marked_byline(shown, start))? };
    let opening = tidy(text)?;
    let stands_alone = after_opening(without_bullet(&opening))?.is_empty();
    // "By" also opens sentences, but then not every word has a capital.
    let is_proper = |name: &String| {
        let is_small = |word: &str| word.starts_with(char::is_lowercase);
        (stands_alone && !name.contains(' '))
            || (!is_small(name) && name.split(' ').all(|word| word.len() < 4 || !is_small(word)))
    };
    Some(names(&run_of_names(shown.texts_from(start))?))
        .filter(|names| !names.is_empty() && names.iter().all(is_proper))
}

/// The names in an element that is marked as an author's.
fn marked_byline<'a>(shown: &VisibleText<'a>, start: VisibleNode<'a>) -> Option<Vec<String>> {
    let element = start.node;
    let parts = std::iter::once(element).chain(element.descendants().take(80)).filter(|&part| holds_only_name(part));
    let innermost = parts.filter(|part| !part.descendants().take(20).any(holds_only_name));
    let linked: Vec<String> = innermost.filter_map(|part| shown.text(part)).flat_map(|text| names(&text)).collect();
    let inside = |skipped| {
        shown
            .texts_from(start)
            .take_while(|text| text.ancestors().take(12).any(|holder| holder == element))
            .skip(skipped)
    };
    let written = (0..3).filter_map(|skipped| Some(names(&run_of_names(inside(skipped))?)));
    std::iter::once(linked).chain(written).find(|names| !names.is_empty())
}

/// Joins texts for as long as they make one list of names. What follows in an element of its own is a job or a date.
fn run_of_names<'a>(texts: impl Iterator<Item = Node<'a>>) -> Option<String> {
    let mut pieces = texts.filter_map(|node| tidy(node.text()?)).take(24);
    let mut run = without_bullet(&pieces.next()?).to_owned();
    for piece in pieces {
        let is_open =
            after_opening(&run).is_some_and(str::is_empty) || [",", " and", " &"].iter().any(|and| run.ends_with(and));
        if !is_open && !matches!(piece.as_str(), "," | "and" | ", and" | "&") {
            break;
        }
        run.extend([" ", &piece]);
    }
    Some(run)
}

fn without_bullet(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphanumeric())
}

/// Whether the node credits an author so plainly that it counts at any distance from the title.
fn is_plain_credit(node: Node) -> bool {
    let opens_with = |text: &str, opening: &str| {
        text.trim_start().get(..opening.len()).is_some_and(|start| start.eq_ignore_ascii_case(opening))
    };
    match node.text() {
        Some(text) => ["written by", "article by", "text by", "words by", "posted by"]
            .iter()
            .any(|opening| opens_with(text, opening)),
        None => holds_only_name(node),
    }
}

fn class_names<'a>(element: Node<'a>) -> impl Iterator<Item = &'a str> {
    element.classes().chain(element.attr(Attr::Id)).chain(element.attr(Attr::DataTestid))
}

/// Whether the element holds a byline.
fn is_marked(element: Node) -> bool {
    let marks = |name: &str| {
        mentions(name, &["author", "byline", "username"])
            && !mentions(name, &["authori", "avatar", "image", "date", "time"])
    };
    !matches!(element.tag(), Tag::Html | Tag::Body | Tag::Main | Tag::Article)
        && (holds_only_name(element) || class_names(element).any(marks))
}

/// Whether the element holds an author's name and nothing else.
fn holds_only_name(element: Node) -> bool {
    let is_name =
        |name: &str| (mentions(name, &["author"]) || mentions(name, &["byline"])) && mentions(name, &["name"]);
    let leads_to_author = |href: &str| {
        ["/author/", "/authors/", "/autor/", "/auteur/"]
            .iter()
            .any(|folder| href.split_once(folder).is_some_and(|(_, name)| !name.is_empty()))
    };
    class_names(element).any(is_name)
        || (element.tag() == Tag::A
            && (element.attr_is(Attr::Rel, "author") || element.attr(Attr::Href).is_some_and(leads_to_author)))
}

/// What follows "By" or the like, where the text starts so.
fn after_opening(text: &str) -> Option<&str> {
    OPENINGS.iter().find_map(|opening| {
        let (start, rest) = text.split_at_checked(opening.len())?;
        let is_gap = |c: char| matches!(c, ' ' | ':' | '：' | '/');
        (start.to_lowercase() == *opening && (rest.is_empty() || rest.starts_with(is_gap)))
            .then(|| rest.trim_start_matches(is_gap))
    })
}

/// The names in a byline, less what stands around them.
fn names(byline: &str) -> Vec<String> {
    if byline.contains("://") || byline.starts_with("www.") {
        return Vec::new();
    }
    // "Di" and "Von" are given names too, so only a colon or an English opening is cut from a bare name.
    let opened = after_opening(byline).filter(|rest| {
        let opening = &byline[..byline.len() - rest.len()];
        opening.contains([':', '：'])
            || mentions(opening, &["by"])
            || mentions(opening, &["aut"])
            || opening == "via "
            || rest.contains(' ')
    });
    let byline = opened.unwrap_or(byline).split(['|', '•', '·', '(', '—', '–', '»']).next().unwrap_or_default();
    let goes_on = |word: &&str| {
        !ENDINGS.contains(&word.trim_end_matches(':').to_lowercase().as_str()) && !matches!(*word, "-" | "/")
    };
    let mut words = byline.split(' ');
    let kept: Vec<&str> = words.next().into_iter().chain(words.take_while(goes_on)).collect();
    let listed = kept.join(" ");
    let listed = crate::semantics::values::calendar::start_of_date(&listed).map_or(&*listed, |start| &listed[..start]);
    let listed =
        [" and ", " und ", " et ", ";", "、"].iter().fold(listed.to_owned(), |list, and| list.replace(and, ","));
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
        .map(|(_, name)| name.to_owned())
        .collect()
}

/// "Ann Lee & Bo Chen" is two people, and "Barnes & Noble" is one firm.
fn split_at_ampersand(names: &str) -> Vec<&str> {
    let parts: Vec<&str> = names.split(" & ").collect();
    if parts.iter().all(|part| part.trim().contains(' ')) { parts } else { vec![names] }
}

fn is_name(text: &str) -> bool {
    (2..=NAME_CHARS).contains(&text.chars().count())
        && text.split(' ').count() <= NAME_WORDS
        && text.contains(char::is_alphabetic)
        && !text.contains(['@', '{', '<', '?', '!', ':', '='])
        && !(text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(' '))
        && !mentions(text, &["reviewed by", "edited by", "checked by"])
        && !NOT_NAMES.contains(&letters(text).as_str())
}
