//! The anchors of headings: the one that `{#name}` gives, or else the one that GitHub would make.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use rustc_hash::FxHashMap;

use crate::base::letters::is_combining;

/// Gives every heading an id, and returns the text of the first `h1`.
pub fn add_anchors(events: &mut [Event]) -> Option<String> {
    let (mut first_h1, mut start, mut uses) = (None, 0, FxHashMap::default());
    for index in 0..events.len() {
        match events[index] {
            Event::Start(Tag::Heading { .. }) => start = index,
            Event::End(TagEnd::Heading(level)) => {
                let given = take_given_anchor(&mut events[index - 1]);
                let text: String = events[start..index].iter().filter_map(text_of).collect();
                let anchor = given.unwrap_or_else(|| unique(slug(&text), &mut uses));
                if let Event::Start(Tag::Heading { id, .. }) = &mut events[start] {
                    *id = (!anchor.is_empty()).then(|| anchor.into());
                }
                first_h1 = first_h1.or((level == HeadingLevel::H1).then_some(text));
            }
            _ => {}
        }
    }
    first_h1
}

/// The parser's own option for this would also take the `{id}` of "GET /users/{id}".
fn take_given_anchor(last: &mut Event) -> Option<String> {
    let Event::Text(text) = last else { return None };
    let (before, braced) = text.strip_suffix('}')?.rsplit_once('{')?;
    let anchor = braced.trim_start_matches([':', ' ']).strip_prefix('#')?.split_whitespace().next()?.to_owned();
    *text = before.trim_end().to_owned().into();
    Some(anchor)
}

fn text_of<'a>(event: &'a Event) -> Option<&'a str> {
    match event {
        Event::Text(text) | Event::Code(text) => Some(text),
        Event::SoftBreak | Event::HardBreak => Some(" "),
        _ => None,
    }
}

/// <https://docs.github.com/en/get-started/writing-on-github/getting-started-with-writing-and-formatting-on-github/basic-writing-and-formatting-syntax#section-links>
fn slug(text: &str) -> String {
    let is_kept = |&c: &char| c.is_alphanumeric() || is_combining(c) || matches!(c, ' ' | '-' | '_');
    text.trim().to_lowercase().chars().filter(is_kept).map(|c| if c == ' ' { '-' } else { c }).collect()
}

/// `uses` holds each anchor that is taken, with the last number that was put after it.
fn unique(slug: String, uses: &mut FxHashMap<String, u32>) -> String {
    let mut anchor = slug.clone();
    while uses.contains_key(&anchor) {
        let count = uses.entry(slug.clone()).or_default();
        *count += 1;
        anchor = format!("{slug}-{count}");
    }
    uses.insert(anchor.clone(), 0);
    anchor
}
