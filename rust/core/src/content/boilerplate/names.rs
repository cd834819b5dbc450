//! Whether an element is called a part of the page's frame. A hint says only that one of its names has such a word.

use crate::content::words::{self, Word, words};
use crate::dom::{Attr, Node, Tag};
use crate::semantics::aria::{self, Role};

/// Words that say where a part stands, and not what else is there.
#[rustfmt::skip]
const PLACES: &[Word] = &words([
    "left", "right", "site", "page", "main", "primary", "blog", "widget", "widgets", "area", "column", "col", "bar",
    "text", "bottom", "global",
]);
/// Words of a class such as `has-sidebar` or `content-sidebar`, which is that of the layout.
const LAYOUTS: &[Word] = &words(["has", "with", "no", "without", "and", "content", "show", "hide", "is", "one", "two"]);

fn names<'a>(element: Node<'a>) -> impl Iterator<Item = &'a str> {
    element.classes().chain(element.attr(Attr::Id))
}

/// Whether a name is one of these words with its place, or is a block's element such as `layout__sidebar`.
fn is_called(name: &str, nouns: &[Word]) -> bool {
    let (mut has_noun, mut has_other, mut is_layout) = (false, false, false);
    words::of_name(name.rsplit("__").next().unwrap_or(name), |word| {
        has_noun |= nouns.contains(&word);
        has_other |= !nouns.contains(&word) && !PLACES.contains(&word);
        is_layout |= LAYOUTS.contains(&word);
    });
    let ends_so = name.to_ascii_lowercase().ends_with("sidebar") && !name.contains("--") && !name.starts_with("layout");
    has_noun && !is_layout && (!has_other || ends_so)
}

pub fn is_sidebar(element: Node<'_>) -> bool {
    let is_named = |name: &str| {
        name == "secondary"
            || is_called(name, &const { words(["sidebar", "rail", "aside"]) })
            || matches!(name, "side" | "side-bar" | "side-column" | "side-col" | "sideBar")
    };
    element.tag() == Tag::Aside || aria::role(element) == Role::Complementary || names(element).any(is_named)
}

pub fn is_footer(element: Node<'_>) -> bool {
    aria::role(element) == Role::ContentInfo
        || names(element).any(|name| is_called(name, &const { words(["footer", "colophon"]) }))
}

pub fn is_dialog(element: Node<'_>) -> bool {
    matches!(aria::role(element), Role::Dialog | Role::AlertDialog)
        || names(element).any(|name| matches!(name, "modal" | "popup"))
}
