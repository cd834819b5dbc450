//! What a page declares for machines: `meta`, `link`, `title` and microdata.

use super::json_ld::DISCUSSION_TYPES;
use super::text::{tidy, tidy_escaped};
use crate::dom::{Attr, Dom, Namespace, Node, Tag};

#[derive(Default)]
pub(super) struct Declared<'a> {
    pub root: Option<Node<'a>>,
    pub title: Option<String>,
    pub base: Option<&'a str>,
    pub canonical: Option<&'a str>,
    pub scripts: Vec<Node<'a>>,
    /// Each `meta` element's key and content.
    metas: Vec<(&'a str, &'a str)>,
    /// The elements that have an `itemprop`.
    items: Vec<Node<'a>>,
}

impl<'a> Declared<'a> {
    pub fn gather(dom: &'a Dom) -> Self {
        let mut declared = Self::default();
        let tags = [Tag::Html, Tag::Title, Tag::Base, Tag::Link, Tag::Script, Tag::Meta];
        dom.elements_among(tags, [Attr::Itemprop])
            // A frame describes itself, and not the page.
            .filter(|node| node.namespace() == Namespace::Html && node.is_in_page(&[Tag::Iframe, Tag::Frame, Tag::Svg]))
            .for_each(|element| declared.note(element));
        declared
    }

    fn note(&mut self, element: Node<'a>) {
        match element.tag() {
            Tag::Html => self.root = self.root.or(Some(element)),
            Tag::Title if self.title.is_none() => self.title = tidy(&element.text_content()),
            Tag::Base => self.base = self.base.or(element.attr(Attr::Href)),
            Tag::Link if element.attr_is(Attr::Rel, "canonical") => {
                self.canonical = self.canonical.or(element.attr(Attr::Href))
            }
            Tag::Script => self.scripts.push(element),
            Tag::Meta => {
                let keys =
                    [Attr::Property, Attr::Name, Attr::HttpEquiv].into_iter().filter_map(|key| element.attr(key));
                self.metas.extend(keys.filter_map(|key| Some((key.trim(), element.attr(Attr::Content)?))));
            }
            _ => {}
        }
        if element.has_attr(Attr::Itemprop) {
            self.items.push(element);
        }
    }

    /// The content of each `meta` element with this name or property.
    pub fn values(&self, key: &str) -> impl Iterator<Item = &'a str> {
        self.metas.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(key)).map(|&(_, content)| content)
    }

    /// The content under the first of these keys that has any.
    pub fn first(&self, keys: &[&str]) -> Option<String> {
        keys.iter().flat_map(|key| self.values(key)).find_map(tidy_escaped)
    }

    /// Whether the microdata's date of publication is that of a forum's post or of a question.
    pub fn is_discussion(&self) -> bool {
        let scope = self
            .items("datePublished")
            .next()
            .and_then(|date| date.ancestors().find_map(|scope| scope.attr_named("itemtype")));
        scope.and_then(|kind| kind.rsplit('/').next()).is_some_and(|kind| DISCUSSION_TYPES.contains(&kind))
    }

    /// The first few elements with this microdata property, less those that describe a review or a comment.
    pub fn items(&self, property: &str) -> impl Iterator<Item = Node<'a>> {
        let is_response = |scope: Node| {
            scope.attr_named("itemtype").is_some_and(|kind| kind.ends_with("Review") || kind.ends_with("Comment"))
        };
        let is_nested_response = move |scope: Node| is_response(scope) && scope.has_attr(Attr::Itemprop);
        let all = self.items.iter().copied().filter(move |&item| has_property(item, property));
        all.take(8).filter(move |item| !item.ancestors().any(is_nested_response))
    }
}

pub(super) fn has_property(element: Node, property: &str) -> bool {
    element
        .attr(Attr::Itemprop)
        .is_some_and(|names| names.split_ascii_whitespace().any(|name| name.eq_ignore_ascii_case(property)))
}

/// <https://html.spec.whatwg.org/multipage/microdata.html#values>
pub(super) fn item_value(item: Node) -> Option<String> {
    match item.attr(Attr::Content).or_else(|| item.attr(Attr::Datetime)) {
        Some(value) => tidy(value),
        None => tidy(&item.text_content()),
    }
}
