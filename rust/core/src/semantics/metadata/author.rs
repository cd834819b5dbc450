//! Who wrote the page.

use super::Sources;
use super::declared::{has_property, item_value};
use super::names::{after_dateline, after_opening, names, without_bullet};
use super::shown::{VisibleNode, VisibleText};
use super::text::{letters, tidy, tidy_escaped};
use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};

const MAX_AUTHORS: usize = 100;

const PARTICLES: [&str; 6] = ["della", "delle", "degli", "dalla", "vanden", "vander"];

/// How far from the title a byline may stand, in bytes of visible text.
const BEFORE_TITLE: usize = 150;
const AFTER_TITLE: usize = 900;

#[rustfmt::skip]
const META_KEYS: [&str; 10] = [
    "citation_author", "author", "article:author", "parsely-author", "sailthru.author", "dc.creator", "dcterms.creator",
    "og:article:author", "byl", "authors",
];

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
    let stands_alone = after_opening(without_bullet(&opening)).or_else(|| after_dateline(&opening))?.is_empty();
    // "By" also opens sentences, but then not every word has a capital.
    let is_proper = |name: &String| {
        let is_small = |word: &str| word.starts_with(char::is_lowercase);
        (stands_alone && !name.contains(' '))
            || (!is_small(name)
                && name.split(' ').all(|word| word.len() < 4 || !is_small(word) || PARTICLES.contains(&word)))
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
            .filter(|text| !is_topic(*text))
            .skip(skipped)
    };
    let written = (0..3).filter_map(|skipped| Some(names(&run_of_names(inside(skipped))?)));
    std::iter::once(linked).chain(written).find(|names| !names.is_empty())
}

/// Whether a text is a link to a category or a tag, or follows words such as "Posted in".
fn is_topic(text: Node) -> bool {
    let announces = |before: Node| matches!(before.data().split_whitespace().next_back(), Some("in" | "under"));
    text.parent().is_some_and(|holder| {
        holder.attr(Attr::Href).is_some_and(|href| mentions(href, &["/category/", "/tag/", "/topic/"]))
            || holder.previous_sibling().is_some_and(announces)
    })
}

/// Joins texts for as long as they make one list of names. What follows in an element of its own is a job or a date.
fn run_of_names<'a>(texts: impl Iterator<Item = Node<'a>>) -> Option<String> {
    let mut pieces = texts.filter_map(|node| tidy(node.text()?)).take(24);
    let mut run = without_bullet(&pieces.next()?).to_owned();
    for piece in pieces {
        let is_open = after_opening(&run).or_else(|| after_dateline(&run)).is_some_and(str::is_empty)
            || [",", " and", " &"].iter().any(|and| run.ends_with(and));
        if !is_open && !matches!(piece.as_str(), "," | "and" | ", and" | "&") {
            break;
        }
        run.extend([" ", &piece]);
    }
    Some(run)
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
