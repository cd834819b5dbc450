//! What a page declares about itself in its title and `meta` tags.

use super::words::WordSet;
use crate::dom::{Attr, Tag};
use crate::flatten::FlatPage;

#[derive(Default)]
pub struct HeadTags {
    pub title: WordSet,
    pub description: WordSet,
    /// Open Graph's type: none, another, a product or an article.
    pub kind: u8,
    pub is_dated: bool,
}

impl HeadTags {
    pub fn new(page: &FlatPage<'_>) -> Self {
        const MOST_ELEMENTS: usize = 400;
        let mut head = Self::default();
        head.title.add(page.title);
        for meta in page.dom.elements().take(MOST_ELEMENTS).filter(|element| element.tag() == Tag::Meta) {
            let content = meta.attr(Attr::Content).unwrap_or_default();
            match meta.attr(Attr::Property).or(meta.attr(Attr::Name)).unwrap_or_default() {
                "og:title" => head.title.add(content),
                "description" | "og:description" => head.description.add(content),
                "og:type" => head.kind = 1 + u8::from(content.contains("product")) + 2 * u8::from(content == "article"),
                "article:published_time" => head.is_dated = true,
                _ => {}
            }
        }
        head
    }
}
