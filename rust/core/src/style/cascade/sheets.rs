//! Finding a page's stylesheets, and loading those that were saved with it.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::dom::{Attr, Dom, Node, NodeId, Scope, Tag};
use crate::read::stylesheets::MOST_BYTES;
use crate::style::css;
use crate::style::selector::{Limit, MatchBudget};

pub enum Sheet<'a> {
    Inline(Cow<'a, str>),
    Linked(&'a str),
}

#[derive(Default)]
pub struct Sheets<'a> {
    /// In the order of the cascade.
    pub list: Vec<(Scope, Sheet<'a>)>,
    saved: FxHashMap<String, Option<String>>,
    /// Whether the page asks for a sheet that we do not have.
    pub some_missing: bool,
}

/// A folder can be made to offer the same sheet under endless addresses.
const MAX_SAVED_SHEETS: usize = 256;

impl<'a> Sheets<'a> {
    pub fn of_page(dom: &'a Dom, load: &dyn Fn(&str) -> Option<String>, budget: &MatchBudget) -> Self {
        let mut sheets = Self::default();
        let mut wanted = Vec::new();
        for element in dom.elements_among([Tag::Style, Tag::Link], []) {
            let Some(sheet) = sheet_of(element) else { continue };
            match &sheet {
                Sheet::Inline(text) => wanted.extend(css::imports(text)),
                Sheet::Linked(href) => wanted.push((*href).to_owned()),
            }
            sheets.list.push((element.scope(), sheet));
        }
        let (mut loaded, mut bytes) = (0, 0);
        wanted.reverse();
        while let Some(href) = wanted.pop() {
            sheets.saved.entry(href).or_insert_with_key(|href| {
                let mut text = (loaded < MAX_SAVED_SHEETS && bytes <= MOST_BYTES).then(|| load(href));
                if let Some(Some(text)) = &text {
                    (loaded, bytes) = (loaded + 1, bytes + text.len());
                }
                text.take_if(|_| bytes > MOST_BYTES);
                let text = text.unwrap_or_else(|| {
                    budget.skip(Limit::Sheets);
                    None
                });
                sheets.some_missing |= text.is_none() && !href.contains("font");
                wanted.extend(
                    text.iter().flat_map(|text| css::imports(without_bom(text))).map(|import| join(href, &import)),
                );
                text
            });
        }
        sheets.list.retain(|(_, sheet)| !matches!(sheet, Sheet::Linked(href) if sheets.saved[*href].is_none()));
        sheets
    }

    pub fn saved(&self, href: &str) -> Option<&str> {
        self.saved.get(href)?.as_deref().map(without_bom)
    }
}

fn without_bom(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

fn sheet_of(element: Node<'_>) -> Option<Sheet<'_>> {
    // A script turns such a link on once it has loaded, to keep it from holding up the page.
    let is_deferred = || element.attr_named("onload").is_some();
    let is_style = element.tag() == Tag::Style;
    let sheet = if is_style {
        let first = element.first_child()?;
        let text = first.text().filter(|_| first.next_sibling().is_none());
        Sheet::Inline(text.map_or_else(|| element.text_content().into(), |text| without_bom(text).into()))
    } else {
        let rel = element.attr(Attr::Rel)?;
        let has_rel = |wanted| rel.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case(wanted));
        let is_sheet =
            has_rel("stylesheet") || (has_rel("preload") && element.attr_named("as") == Some("style") && is_deferred());
        if !is_sheet || has_rel("alternate") || element.has_attr(Attr::Disabled) {
            return None;
        }
        Sheet::Linked(element.attr(Attr::Href).map(str::trim_ascii).filter(|href| !href.is_empty())?)
    };
    let is_css = element.attr(Attr::Type).is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"));
    let is_for_screen =
        element.attr(Attr::Media).is_none_or(|media| css::media_applies(media) == css::Applies::Yes || is_deferred());
    // The reader has scripts, so `noscript` styles are off. A link there is the fallback of one that a script adds.
    let top = element.ancestors().find(|above| {
        above.tag() == Tag::Template || (is_style && above.tag() == Tag::Noscript) || above.id() == NodeId::ROOT
    });
    (is_css && is_for_screen && top.is_some_and(|top| top.id() == NodeId::ROOT)).then_some(sheet)
}

/// The address of an import, from that of the sheet that holds it. Both may be relative to the page.
pub fn join(sheet: &str, import: &str) -> String {
    if let Ok(url) = url::Url::parse(sheet).and_then(|sheet| sheet.join(import)) {
        return url.into();
    }
    if import.starts_with('/') || url::Url::parse(import).is_ok() {
        return import.to_owned();
    }
    let mut path: Vec<&str> = sheet.split(['?', '#']).next().unwrap_or_default().split('/').collect();
    path.pop();
    for segment in import.split('/') {
        match segment {
            "." => {}
            ".." if path.last().is_some_and(|last| !matches!(*last, "" | "." | "..")) => _ = path.pop(),
            _ => path.push(segment),
        }
    }
    path.join("/")
}
