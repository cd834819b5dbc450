//! When the page was published.

use memchr::memmem;

use super::Sources;
use super::declared::item_value;
use super::shown::{VisibleNode, VisibleText};
use super::text::tidy;
use crate::base::parts::Parts;
use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};
use crate::semantics::html::{heading_rank, is_block_tag};
use crate::semantics::values::calendar::{first_date, start_of_date, with_day_and_month_swapped};

/// How far from the title its date may stand, in bytes of visible text.
const BEFORE_TITLE: usize = 150;
const AFTER_TITLE: usize = 700;
const BESIDE_TITLE: usize = 350;
/// A longer text is a sentence, and a date in it is something that the page talks about.
const DATELINE_BYTES: usize = 90;
/// How many marked nodes are tried, far from the title.
const MARKED: usize = 100;

#[rustfmt::skip]
const PUBLISHED_KEYS: [&str; 20] = [
    "article:published_time", "og:article:published_time", "og:published_time", "citation_publication_date",
    "citation_date", "citation_online_date", "parsely-pub-date", "sailthru.date", "dc.date.issued", "dcterms.issued",
    "dcterms.created", "datepublished", "pubdate", "publishdate", "publish_date", "publish-date", "publication_date",
    "dc.date", "dcterms.date", "date",
];
const MODIFIED_KEYS: [&str; 4] = ["article:modified_time", "og:updated_time", "dcterms.modified", "last-modified"];

/// Parts of the classes and ids that mark a date.
static DATE_CLASSES: Parts =
    Parts::of(&["date", "datum", "publish", "posted", "submitted", "timestamp", "meta", "byline"]);

/// Parts of the words that announce a date, in lower case.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "publi", "posted", "written", "created", "update", "modifi", "edited", "revised", "reviewed", "date:",
    "veröffentlicht", "erstellt", "aktualisiert", "änderung", "geändert", "stand:", "mis à jour", "actualiza",
    "опубликован", "发布", "公開", "更新",
];

const PUBLISHED_WORDS: &[&str] =
    &["publish", "posted", "available online", "veröffentlicht", "publié", "publicado", "pubblicato"];
#[rustfmt::skip]
const OTHER_DATE_WORDS: &[&str] = &[
    "update", "modified", "edited", "reviewed", "revised", "received", "accepted", "retrieved", "accessed", "expires",
    "deadline", "event date", "aktualisiert", "geändert", "mis à jour", "actualizado",
];

/// What a page calls a date, with the one to prefer first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    Published,
    None,
    /// The date of an update, of a paper's acceptance or the like.
    Other,
}

pub(super) fn find(sources: &Sources, title: Option<usize>, path: Option<&str>) -> Option<String> {
    let Sources { declared, linked, shown } = sources;
    let language = declared.root.and_then(|html| html.attr(Attr::Lang)).unwrap_or("en");
    let month_first = language.eq_ignore_ascii_case("en") || language.eq_ignore_ascii_case("en-us");
    let read = |text: &str| first_date(text, month_first).map(|(_, date)| date);
    let in_json = |property| linked.texts(property).find_map(|text| read(&text));
    let in_meta = |keys: &[&str]| keys.iter().flat_map(|key| declared.values(key)).find_map(|text| read(&tidy(text)?));
    let in_microdata = |property| declared.items(property).find_map(|item| read(&item_value(item)?));
    let shown_date = |node| {
        let line = dateline(shown, node)?;
        let date = after_published(&line).and_then(read).or_else(|| read(&line))?;
        (!is_about_member(shown, node) && !is_mentioned(shown, node)).then_some(date)
    };
    let start = title.unwrap_or(0);
    let near_title = |after| shown.around(start, BEFORE_TITLE, after);
    let first_shown = |after| {
        let dates = near_title(after).filter_map(|visible| Some((visible, shown_date(visible.node)?))).take(8);
        let labelled = dates.map(|(visible, date)| (label(shown, visible), date));
        labelled.filter(|(label, _)| *label != Label::Other).min_by_key(|(label, _)| *label).map(|(_, date)| date)
    };
    let marked = || {
        shown
            .around(start, AFTER_TITLE, usize::MAX)
            .map(|visible| visible.node)
            .filter(|&node| is_marked(node))
            .take(MARKED)
    };
    let declared_date = in_json("datePublished")
        .or_else(|| in_meta(&PUBLISHED_KEYS))
        .or_else(|| in_microdata("datePublished"))
        .or_else(|| in_json("dateCreated").or_else(|| in_microdata("dateCreated")));
    // A declared date is often in UTC, or that of a move to a new system. The one beside the title is the writer's.
    // In a discussion, though, that may be the latest reply's.
    let is_discussion = linked.is_discussion() || declared.is_discussion();
    let beside_title = title.filter(|_| !is_discussion).and_then(|_| first_shown(BESIDE_TITLE));
    beside_title
        // The language is a poor guide to what 10/09/2024 means, and the declared date settles it.
        .filter(|shown| declared_date.as_ref() != Some(&with_day_and_month_swapped(shown)))
        .or(declared_date)
        .or_else(|| first_shown(AFTER_TITLE))
        .or_else(|| read(&tidy(path?)?))
        .or_else(|| near_title(AFTER_TITLE).find_map(|visible| shown_date(visible.node)))
        .or_else(|| {
            in_json("dateModified").or_else(|| in_meta(&MODIFIED_KEYS)).or_else(|| in_microdata("dateModified"))
        })
        .or_else(|| marked().find_map(shown_date))
        .or_else(|| in_json("uploadDate"))
        .or_else(|| in_script_data(&declared.scripts, read))
}

/// What follows a key such as `datePublished` in a script: broken JSON-LD, or the data that a framework renders.
fn in_script_data(scripts: &[Node], read: impl Fn(&str) -> Option<String>) -> Option<String> {
    // Scripts are most of a page's bytes, so they are searched once for what all the keys share.
    let shared = memmem::Finder::new("ublish");
    let codes = scripts.iter().filter_map(|script| script.first_child()?.text());
    let codes: Vec<_> = codes.filter(|code| shared.find(code.as_bytes()).is_some()).collect();
    ["datePublished", "publishedAt", "publishDate", "publishedDate"].into_iter().find_map(|key| {
        codes.iter().find_map(|code| {
            let after = &code[memmem::find(code.as_bytes(), key.as_bytes())? + key.len()..];
            read(&after.chars().take(48).collect::<String>())
        })
    })
}

/// The rest of a line from a word such as "Published" on, for a line with several dates.
fn after_published(line: &str) -> Option<&str> {
    let lower = line.to_ascii_lowercase();
    PUBLISHED_WORDS.iter().find_map(|word| lower.find(word)).map(|at| &line[at..])
}

/// What the words of a dateline, those just before it, or the elements around it call its date.
fn label<'a>(shown: &VisibleText<'a>, dateline: VisibleNode<'a>) -> Label {
    const MOST_LABEL_BYTES: usize = 30;
    let holders = || std::iter::once(dateline.node).chain(dateline.node.ancestors().take(2));
    let mut lines =
        holders().map(|holder| holder.text().and_then(tidy).or_else(|| shown.text_up_to(holder, DATELINE_BYTES)));
    let before =
        shown.text_before(dateline).and_then(tidy).filter(|text| text.len() <= MOST_LABEL_BYTES && !has_digit(text));
    let classes = holders().take(2).filter_map(|holder| tidy(holder.attr(Attr::Class)?));
    let of_words = |text: String| match mentions(&text, PUBLISHED_WORDS) {
        true => Some(Label::Published),
        false => mentions(&text, OTHER_DATE_WORDS).then_some(Label::Other),
    };
    let words = lines.next().flatten().into_iter().chain(before).chain(lines.flatten());
    words.filter(|text| text.len() <= DATELINE_BYTES).chain(classes).find_map(of_words).unwrap_or(Label::None)
}

/// Whether a date is one that a sentence, a heading or a caption talks about.
fn is_mentioned<'a>(shown: &VisibleText<'a>, node: Node<'a>) -> bool {
    const MOST_OTHER_WORDS: usize = 3;
    let is_inline = |node: &Node| !is_block_tag(node.tag());
    let Some(holder) = std::iter::once(node).chain(node.ancestors()).take(4).find(|node| !is_inline(node)) else {
        return false;
    };
    // A date that stands loose between blocks is a line of its own.
    if holder.child_elements().take(12).any(|child| !is_inline(&child)) && holder.tag() != Tag::Figcaption {
        return false;
    }
    let Some(line) = shown.text(holder).filter(|line| !has_label(line)) else {
        return false;
    };
    let is_plain_word = |word: &&str| {
        word.starts_with(char::is_lowercase)
            && !matches!(*word, "by" | "on" | "at" | "in" | "min" | "read" | "am" | "pm" | "de")
    };
    let words = line.split(' ').filter(is_plain_word).count();
    let is_title = heading_rank(holder.tag()).is_some_and(|rank| rank == 1 || words > 0)
        && start_of_date(&line).is_some_and(|start| start > 0);
    holder.tag() == Tag::Figcaption
        || (is_title && node.text().is_some() && node.parent() == Some(holder))
        || (line.ends_with(['.', '!', '?']) && !line.ends_with(".m.") && words > 1)
        || (words > MOST_OTHER_WORDS && holder.tag() == Tag::P && !is_marked(holder) && node.text().is_some())
}

/// Whether the markup or a label says that this is a date of the page, and not one that it talks about.
fn is_marked(node: Node) -> bool {
    if let Some(text) = node.text() {
        let text = text.trim();
        return text.len() <= DATELINE_BYTES && has_digit(text) && has_label(text);
    }
    let marks = |name: &str| DATE_CLASSES.are_in(name);
    node.tag() == Tag::Time
        || node.has_attr(Attr::Datetime)
        || [Attr::Class, Attr::Id].into_iter().filter_map(|key| node.attr(key)).any(marks)
}

/// The short text of a node that may be a date.
fn dateline<'a>(shown: &VisibleText<'a>, node: Node<'a>) -> Option<String> {
    let text = match node.text() {
        Some(text) if text.bytes().filter(u8::is_ascii_graphic).nth(DATELINE_BYTES).is_some() => return None,
        Some(text) if !has_digit(text) => return None,
        Some(text) => tidy(text),
        None if !is_marked(node) => return None,
        None => node.attr(Attr::Datetime).and_then(tidy).or_else(|| shown.text_up_to(node, DATELINE_BYTES)),
    };
    text.filter(|text| text.len() <= DATELINE_BYTES && has_digit(text))
}

fn has_label(text: &str) -> bool {
    mentions(&text.to_lowercase(), LABELS)
}

fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// On a forum, the day on which the writer joined stands beside the day of the post.
fn is_about_member<'a>(shown: &VisibleText<'a>, node: Node<'a>) -> bool {
    let opens_so = |text: String| {
        ["Joined", "Join Date", "Registered", "Member since"].iter().any(|opening| text.starts_with(opening))
    };
    node.text().is_some() && node.ancestors().take(2).filter_map(|holder| shown.text(holder)).any(opens_so)
}
