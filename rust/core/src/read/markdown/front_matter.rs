//! The YAML or TOML at the top of a Markdown file, which becomes the metadata of its page.

use std::fmt::Write;

use saphyr_parser::{Event, Parser};
use toml::de::{DeTable, DeValue};

use crate::base::text::escape_html;

/// The keys that say something in a page's head, and the `meta` name of each.
const META_NAMES: [(&str, &str); 7] = [
    ("description", "description"),
    ("author", "author"),
    ("authors", "author"),
    ("date", "article:published_time"),
    ("published", "article:published_time"),
    ("site", "og:site_name"),
    ("title", "og:title"),
];

/// Each item of a list copies its key, and none that we read is longer than this.
const LONGEST_KEY: usize = 16;

#[derive(Default)]
pub struct FrontMatter<'a> {
    /// Each top-level key in lower case, once for its value or for each item of its list.
    fields: Vec<(String, String)>,
    /// Front matter that is not valid. It is shown as code, so that nothing is lost.
    invalid: Option<&'a str>,
}

impl<'a> FrontMatter<'a> {
    /// The front matter, which may be empty, and the Markdown after it.
    pub fn split(source: &'a str) -> (Self, &'a str) {
        Self::read(source.trim_start()).unwrap_or((Self::default(), source))
    }

    fn read(source: &'a str) -> Option<(Self, &'a str)> {
        let (fence, rest) = source.split_once('\n').map(|(first, rest)| (first.trim_end(), rest))?;
        let (parse, separator): (fn(&str) -> _, _) = match fence {
            "---" => (yaml_fields, ':'),
            "+++" => (toml_fields, '='),
            _ => return None,
        };
        let is_inside = |line: &&str| line.trim_end() != fence && line.trim_end() != "...";
        let (text, after) = rest.split_at(rest.split_inclusive('\n').take_while(is_inside).map(str::len).sum());
        // A document may also open with a rule, and a heading after that is a comment in YAML.
        let first = text.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#')).unwrap_or_default();
        let is_key =
            |(key, _): (&str, &str)| key.trim_end().chars().all(|c| c.is_alphanumeric() || "_-.\"'".contains(c));
        let is_empty = matches!(text.trim(), "" | "{}");
        if after.is_empty() || !(is_empty || first.split_once(separator).is_some_and(is_key)) {
            return None;
        }
        let front_matter = match parse(text) {
            Some(fields) => Self { fields, invalid: None },
            None => Self { fields: Vec::new(), invalid: Some(text) },
        };
        Some((front_matter, &after[fence.len()..]))
    }

    fn get(&self, keys: &[&str]) -> Option<&str> {
        self.fields.iter().find(|(key, value)| keys.contains(&&**key) && !value.is_empty()).map(|(_, value)| &**value)
    }

    pub fn write_head(&self, html: &mut String, first_h1: Option<&str>) {
        if let Some(language) = self.get(&["lang", "language"]) {
            let _ = write!(html, "<html lang=\"{}\">", escape_html(language));
        }
        if let Some(title) = self.get(&["title"]).or(first_h1) {
            let _ = write!(html, "<title>{}</title>", escape_html(title));
        }
        if let Some(url) = self.get(&["canonical_url", "canonical"]) {
            let _ = write!(html, "<link rel=canonical href=\"{}\">", escape_html(url));
        }
        for (key, value) in &self.fields {
            if let Some((_, name)) = META_NAMES.iter().find(|(listed, _)| listed == key) {
                let _ = write!(html, "<meta name={name} content=\"{}\">", escape_html(value));
            }
        }
    }

    /// Site generators show the title as the heading of a page that has no `h1`.
    pub fn write_body(&self, html: &mut String, has_h1: bool) {
        if let Some(title) = self.get(&["title"]).filter(|_| !has_h1) {
            let _ = write!(html, "<h1>{}</h1>", escape_html(title));
        }
        if let Some(text) = self.invalid {
            let _ = write!(html, "<pre>{}</pre>", escape_html(text));
        }
    }
}

/// This reads events and builds no tree, so aliases cannot multiply the input.
fn yaml_fields(text: &str) -> Option<Vec<(String, String)>> {
    let (mut fields, mut key, mut maps, mut lists) = (Vec::new(), None::<String>, 0, 0);
    for event in Parser::new_from_str(text) {
        match event.ok()?.0 {
            Event::Scalar(name, ..) if (maps, lists) == (1, 0) && key.is_none() => {
                key = Some(name.to_lowercase());
                continue;
            }
            Event::Scalar(value, ..) if maps == 1 && !matches!(&*value, "~" | "null") => {
                fields.extend(key.clone().filter(|key| key.len() <= LONGEST_KEY).map(|key| (key, value.into_owned())));
            }
            Event::MappingStart(..) => maps += 1,
            Event::MappingEnd => maps -= 1,
            Event::SequenceStart(..) => lists += 1,
            Event::SequenceEnd => lists -= 1,
            _ => {}
        }
        if (maps, lists) == (1, 0) {
            key = None;
        }
    }
    Some(fields)
}

fn toml_fields(text: &str) -> Option<Vec<(String, String)>> {
    let mut fields = Vec::new();
    for (key, value) in
        DeTable::parse(text).ok()?.get_ref().iter().filter(|(key, _)| key.get_ref().len() <= LONGEST_KEY)
    {
        let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items);
        let texts = items.iter().filter_map(|item| match item.get_ref() {
            DeValue::String(text) => Some(text.to_string()),
            DeValue::Datetime(date) => Some(date.to_string()),
            _ => None,
        });
        fields.extend(texts.map(|text| (key.get_ref().to_lowercase(), text)));
    }
    Some(fields)
}
