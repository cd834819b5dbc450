//! The title: the heading that the declared titles bear out, or else one of those without the site's name.

use super::Sources;
use super::shown::{VisibleNode, VisibleText};
use super::text::{LetterRuns, letters};
use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};

const SEPARATORS: [&str; 13] =
    [" | ", " « ", " - ", " – ", " — ", " · ", " • ", " :: ", " » ", " / ", " : ", "｜", "|"];

/// How many headings of each rank are compared with the declared titles.
const HEADINGS: usize = 12;

/// A lesser heading is the title only where it repeats a declared one.
const SAME: f32 = 0.9;
/// Below this likeness, an `h1` shares no more with a title than chance gives.
const RELATED: f32 = 0.3;
/// Below this, a lesser heading that repeats a declared title wins over the `h1`.
const CLOSE: f32 = 0.5;

pub(super) struct Title {
    pub text: Option<String>,
    /// Where its heading stands in the visible text.
    pub position: Option<usize>,
    /// The name that was cut from a declared title.
    pub site: Option<String>,
}

struct Heading {
    text: String,
    position: usize,
    likeness: f32,
}

pub(super) fn choose(sources: &Sources, site: Option<&str>, host: Option<&str>) -> Title {
    let Sources { declared, linked, shown } = sources;
    let logo = logo_text(sources);
    let site_names: Vec<String> = site
        .into_iter()
        .chain(host)
        .chain(host.into_iter().flat_map(|host| host.rsplit('.').skip(1)))
        .chain(logo.as_deref())
        .map(letters)
        .collect();
    let written = [
        declared.first(&["citation_title"]),
        linked.texts("headline").next(),
        declared.first(&["og:title", "twitter:title", "dc.title"]),
        declared.title.clone(),
    ];
    let mut split: Vec<_> = written.iter().flatten().map(|title| without_site(title, &site_names)).collect();
    let is_site = |text: &str| site_names.contains(&letters(text));
    if split.iter().any(|(title, _)| !is_site(title)) {
        split.retain(|(title, _)| !is_site(title));
    }
    // Many blogs write their own name as the `h1` of every page.
    let cut_names: Vec<String> = split.iter().filter_map(|(_, site)| site.map(letters)).collect();
    let is_site = |text: &str| is_site(text) || cut_names.contains(&letters(text));
    let only_names_site =
        logo.is_some() && split.iter().all(|(title, _)| is_site(title)) && entry_title(shown).is_some();
    let mut titles: Vec<&str> = split.iter().map(|&(title, _)| title).collect();
    titles.dedup();
    let titles: Vec<LetterRuns> = titles.into_iter().map(LetterRuns::of).collect();
    let best_heading = |tags: &'static [Tag]| {
        let visible = shown.headings(tags).take(HEADINGS);
        let headings = visible.filter_map(|visible| {
            let text = without_anchor(&shown.text(visible.node)?).to_owned();
            let runs = LetterRuns::of(&text);
            let likeness = titles.iter().map(|title| title.likeness(&runs)).fold(0.0, f32::max);
            let is_logo = is_site(&text) && (likeness < SAME || only_names_site);
            (!is_logo && !text.is_empty()).then_some(Heading { text, position: visible.position, likeness })
        });
        headings.reduce(|best, next| if next.likeness > best.likeness { next } else { best })
    };
    let first_rank = best_heading(&[Tag::H1]);
    let position = first_rank.as_ref().map(|heading| heading.position);
    let lesser = || best_heading(&[Tag::H2, Tag::H3]).filter(|heading| heading.likeness >= SAME);
    let heading = first_rank.filter(|heading| heading.likeness >= RELATED || split.is_empty());
    let of_entry = || {
        entry_title(shown).and_then(|visible| {
            Some(Heading { text: shown.text(visible.node)?, position: visible.position, likeness: 0.0 })
        })
    };
    let heading = match heading {
        _ if only_names_site => of_entry(),
        Some(heading) if heading.likeness < CLOSE => lesser().or(Some(heading)),
        other => other.or_else(lesser),
    };
    Title {
        position: heading.as_ref().map(|heading| heading.position).or(position),
        text: written[0].clone().or(heading.map(|heading| heading.text)).or_else(|| Some(split.first()?.0.to_owned())),
        site: split.iter().find_map(|(_, site)| site.map(str::to_owned)),
    }
}

/// The text of the first `h1`, if that is the site's name: it is marked as a logo, or it is one part of the `title`
/// element and the next heading is the other.
fn logo_text<'a>(sources: &Sources<'a>) -> Option<String> {
    let Sources { declared, shown, .. } = sources;
    let first = shown.headings(&[Tag::H1]).next()?.node;
    let headings = shown.headings(&[Tag::H1, Tag::H2, Tag::H3]).map(|visible| visible.node);
    let mut headings = headings.skip_while(|&node| node != first).skip(1);
    let text = shown.text(first)?;
    let leads_home = |link: Node| {
        link.attr_is(Attr::Rel, "home")
            || link.attr(Attr::Href).is_some_and(|href| {
                let path = href.split_once("://").map_or(href, |(_, rest)| rest.split_once('/').unwrap_or_default().1);
                matches!(path.trim_start_matches(['.', '/']), "" | "index.html") && !href.is_empty()
            })
    };
    let is_named = |node: Node| {
        [Attr::Class, Attr::Id]
            .into_iter()
            .filter_map(|key| node.attr(key))
            .any(|name| mentions(name, &["logo", "site-title", "site-name", "sitename", "site-brand"]))
    };
    let is_marked =
        first.descendants().take(4).chain(first.parent()).chain([first]).any(|node| leads_home(node) || is_named(node));
    let title = declared.title.as_deref().unwrap_or_default();
    let mut heading_that_says = |rest: &str| {
        let says =
            |node: &Node<'a>| shown.text(*node).is_some_and(|next| letters(without_anchor(&next)) == letters(rest));
        headings.by_ref().take(3).find(says)
    };
    let before = title.strip_suffix(&text).filter(|rest| SEPARATORS.iter().any(|separator| rest.ends_with(separator)));
    let after = title.strip_prefix(&text).filter(|rest| openers().any(|separator| rest.starts_with(separator)));
    // A first part may as well be the title, and the other its subtitle.
    let is_part = match (before, after) {
        (Some(rest), _) => heading_that_says(rest).is_some(),
        (_, Some(rest)) => heading_that_says(rest).is_some_and(|next| is_in_entry(next) && !is_in_entry(first)),
        _ => false,
    };
    (is_marked || is_part).then_some(text)
}

/// What may follow a site's name that opens a title.
fn openers() -> impl Iterator<Item = &'static str> {
    SEPARATORS.into_iter().chain([": "])
}

fn is_in_entry(heading: Node) -> bool {
    heading.has_class("entry-title")
        || heading.has_class("post-title")
        || heading.ancestors().take(3).any(|outer| matches!(outer.tag(), Tag::Article | Tag::Main))
}

/// The heading of the page's only article, for a page whose declared titles name only the site.
fn entry_title<'a>(shown: &VisibleText<'a>) -> Option<VisibleNode<'a>> {
    let mut lesser = shown.headings(&[Tag::H2]).filter(|visible| is_in_entry(visible.node));
    shown.headings(&[Tag::H1]).nth(1).or_else(|| lesser.next().filter(|_| lesser.next().is_none()))
}

/// Documentation tools end a heading with a sign that links to it.
fn without_anchor(heading: &str) -> &str {
    let heading = heading.trim_end_matches(['¶', '§', '🔗', '\u{f0c1}']);
    heading.strip_suffix(" #").unwrap_or(heading).trim_end()
}

/// Splits a declared title into the page's part and the site's name.
fn without_site<'a>(title: &'a str, site_names: &[String]) -> (&'a str, Option<&'a str>) {
    let title = title.trim_matches(['|', ' ']);
    let is_site = |part: &str| {
        let part = letters(part);
        let is_like = |name: &String| {
            *name == part || (name.len().min(part.len()) > 3 && (part.starts_with(name) || name.starts_with(&part)))
        };
        site_names.iter().any(is_like)
    };
    let is_short = |part: &str, rest: &str| part.split(' ').count() <= 4 && part.len() < rest.len();
    let cuts = || SEPARATORS.iter().filter_map(|separator| Some((*separator, title.rsplit_once(separator)?)));
    let named_last =
        cuts().map(|(_, parts)| parts).filter(|(_, last)| is_site(last)).max_by_key(|(rest, _)| rest.len());
    let named_first = || {
        let parts = openers().filter_map(|separator| title.split_once(separator));
        parts.filter(|(first, _)| site_names.contains(&letters(first))).map(|(first, rest)| (rest, first)).next()
    };
    // A bar is never part of a sentence. A dash may be, so it counts only where the site's name is not known.
    let guessed = || {
        cuts().find(|&(separator, (rest, last))| {
            separator.contains(['|', '｜']) || (site_names.is_empty() && is_short(last, rest))
        })
    };
    match named_last.or_else(named_first).or_else(|| Some(guessed()?.1)) {
        Some((rest, site)) if !rest.trim().is_empty() => {
            (rest.trim(), Some(site.trim()).filter(|site| !site.is_empty()))
        }
        _ => (title, None),
    }
}
