//! The schema.org things that a page describes in JSON-LD: <https://www.w3.org/TR/json-ld11/>.

use serde_json::{Deserializer, Map, Value};

use super::text::tidy_escaped;
use crate::dom::{Attr, Node};

pub(super) const DISCUSSION_TYPES: [&str; 3] = ["DiscussionForumPosting", "QAPage", "Question"];

type Thing = Map<String, Value>;

/// Things refer to each other by a search through all of them, and the page's own come first.
const MAX_THINGS: usize = 256;
const MAX_VALUES: usize = 100;
/// The JSON parser recurses, and its own limit is too high for a small stack.
const MAX_DEPTH: usize = 32;
/// Of all a page's scripts. Their values can take a hundred times as much.
pub const MAX_BYTES: usize = 10_000_000;

pub(super) struct LinkedData {
    /// Those most likely to be the page's subject come first.
    things: Vec<Thing>,
}

impl LinkedData {
    pub fn read(scripts: &[Node]) -> Self {
        let mut things = Vec::new();
        let scripts = scripts.iter().filter(|script| script.attr_is(Attr::Type, "application/ld+json"));
        let mut room = MAX_BYTES;
        let mut pending: Vec<Value> = scripts.flat_map(|script| parse(&script.text_content(), &mut room)).collect();
        pending.reverse();
        while let Some(value) = pending.pop().filter(|_| things.len() < MAX_THINGS) {
            match value {
                Value::Array(values) => pending.extend(values.into_iter().rev()),
                Value::Object(mut thing) => {
                    pending.extend(["mainEntity", "@graph"].into_iter().filter_map(|key| thing.remove(key)));
                    things.push(thing);
                }
                _ => {}
            }
        }
        things.sort_by_key(|thing| subject_rank(thing).unwrap_or(u8::MAX));
        Self { things }
    }

    fn subjects(&self) -> impl Iterator<Item = &Thing> {
        self.things.iter().take_while(|thing| subject_rank(thing).is_some())
    }

    /// This property of each thing that the page may be about.
    pub fn texts(&self, property: &str) -> impl Iterator<Item = String> {
        self.subjects().filter_map(move |thing| values(thing, property).find_map(text))
    }

    /// The names of the authors of each thing that the page may be about.
    pub fn authors(&self) -> impl Iterator<Item = Vec<String>> {
        self.subjects().take(8).map(|thing| {
            values(thing, "author").chain(values(thing, "creator")).filter_map(|author| self.name(author)).collect()
        })
    }

    pub fn is_discussion(&self) -> bool {
        self.subjects().flat_map(types).any(|kind| DISCUSSION_TYPES.contains(&kind))
    }

    pub fn site_name(&self) -> Option<String> {
        let website = self.things.iter().find(|thing| types(thing).any(|kind| kind == "WebSite"));
        let publisher = || self.subjects().find_map(|thing| values(thing, "publisher").next());
        website.and_then(own_name).or_else(|| self.name(publisher()?))
    }

    /// The name of a person or organisation that is given as a text, in place or by reference.
    fn name(&self, value: &Value) -> Option<String> {
        let named = |id: &Value| self.things.iter().filter(|thing| thing.get("@id") == Some(id)).find_map(own_name);
        match value {
            Value::Object(thing) => own_name(thing).or_else(|| named(thing.get("@id")?)),
            _ => named(value).or_else(|| text(value)),
        }
    }
}

/// The values in a script, up to its first fault. None if it is larger than the `room` that is left of [`MAX_BYTES`].
pub fn parse(script: &str, room: &mut usize) -> Vec<Value> {
    let Some(left) = room.checked_sub(script.len()) else { return Vec::new() };
    *room = left;
    // Raw line breaks in strings, and a comment or CDATA mark before the value, are common and harmless.
    let spaced = script.bytes().map(|byte| if byte.is_ascii_control() { b' ' } else { byte });
    let json = String::from_utf8(spaced.collect()).unwrap_or_default();
    let json =
        json.split_once("<![CDATA[").filter(|(before, _)| !before.contains('{')).map_or(&*json, |(_, rest)| rest);
    let start = json.find(['{', '[']).unwrap_or_default();
    Deserializer::from_str(until_too_deep(&json[start..])).into_iter().map_while(Result::ok).collect()
}

fn until_too_deep(json: &str) -> &str {
    let (mut depth, mut in_string) = (0_usize, false);
    let mut bytes = json.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (byte, in_string) {
            (b'\\', true) => _ = bytes.next(),
            (b'"', _) => in_string = !in_string,
            (b'[' | b'{', false) if depth == MAX_DEPTH => return &json[..at],
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    json
}

/// A property's values: JSON-LD allows one or a list anywhere.
fn values<'a>(thing: &'a Thing, property: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    let all = match thing.get(property) {
        Some(Value::Array(values)) => values.as_slice(),
        Some(value) => std::slice::from_ref(value),
        None => &[],
    };
    all.iter().take(MAX_VALUES)
}

fn text(value: &Value) -> Option<String> {
    tidy_escaped(value.get("@value").unwrap_or(value).as_str()?)
}

fn own_name(thing: &Thing) -> Option<String> {
    let part = |property| values(thing, property).find_map(text);
    part("name").or_else(|| Some(format!("{} {}", part("givenName")?, part("familyName")?)))
}

fn types(thing: &Thing) -> impl Iterator<Item = &str> {
    values(thing, "@type").filter_map(|kind| kind.as_str()?.rsplit(['/', ':']).next())
}

/// Lower for a type that is more surely what the page is about. `None` for people, sites, breadcrumbs and the like.
fn subject_rank(thing: &Thing) -> Option<u8> {
    let rank = |kind: &str| match kind {
        _ if kind.ends_with("Article") || kind.ends_with("Posting") => Some(0),
        "Report" | "Recipe" | "HowTo" | "Question" | "Review" | "Blog" | "CreativeWork" => Some(1),
        "Product"
        | "ProductGroup"
        | "Book"
        | "Course"
        | "Dataset"
        | "Event"
        | "PodcastEpisode"
        | "SoftwareApplication" => Some(2),
        _ if kind.ends_with("Page") => Some(3),
        "VideoObject" => Some(4),
        _ => None,
    };
    // The questions of an FAQ are parts of a page, and have neither author nor date.
    let is_faq_entry = thing.contains_key("acceptedAnswer") && !thing.contains_key("author");
    types(thing).filter_map(rank).min().filter(|_| !is_faq_entry)
}
