//! The bar above a block of code, with the name of its language and a way to copy it.

use std::iter::once;

use super::language::known_language;
use crate::base::text::mentions;
use crate::dom::{Attr, Dom, Node, NodeId, Tag};
use crate::semantics::aria::{self, Role};

const MOST_NODES: usize = 40;
const MOST_BYTES: usize = 80;

#[rustfmt::skip]
const COPY_LABELS: &[&str] = &[
    "copy", "copy code", "copied", "copy to clipboard", "copy snippet", "view raw", "kopieren", "copier", "copiar",
    "copia", "копировать", "复制", "复制代码", "複製", "コピー", "복사",
];

pub(super) fn is_copy_label(text: &str) -> bool {
    text.len() <= MOST_BYTES && COPY_LABELS.contains(&text.trim().trim_end_matches('!').to_lowercase().as_str())
}

/// Whether an element in a block of code is named as a way to copy it, and says so.
pub(super) fn is_copy_control(element: Node<'_>) -> bool {
    element.first_child().and_then(Node::text).is_some_and(|text| text.starts_with(['C', 'K']) || !text.is_ascii())
        && element.attr(Attr::Class).is_some_and(|class| mentions(class, &["copy"]))
        && texts(element).all(|text| is_copy_label(text.data()))
}

/// The labels in the bars beside every block of code. A bar's other words, such as a file's name, are content.
pub fn toolbar_labels(dom: &Dom) -> impl Iterator<Item = NodeId> {
    dom.elements_among([Tag::Pre], []).flat_map(bars_beside).flat_map(|bar| {
        let copy_labels = texts(bar).filter(|text| is_copy_label(text.data()));
        let only_child = |text: Node<'_>| {
            text.parent().filter(|parent| parent.first_child() == parent.last_child()).map_or(text.id(), Node::id)
        };
        copy_labels.chain(language_label(bar)).map(only_child)
    })
}

/// The language that a bar in or beside the block names.
pub(super) fn toolbar_language(block: Node<'_>) -> Option<&'static str> {
    let inside = block.descendants().take(8).filter(|&node| is_toolbar(node));
    known_language(inside.chain(bars_beside(block)).find_map(language_label)?.data().trim())
}

/// Whether an element inside a block of code is its bar, and no line of it.
pub(super) fn is_toolbar(element: Node<'_>) -> bool {
    let siblings = || near_siblings(element);
    let is_box = matches!(element.tag(), Tag::Div | Tag::Header | Tag::Small | Tag::Figcaption);
    let is_beside_code = || siblings().any(|other| once(other).chain(other.descendants().take(3)).any(is_code));
    let is_outside_code = element.parent().is_some_and(|parent| parent.tag() == Tag::Pre);
    if !(is_box || (is_outside_code && element.is_element() && siblings().any(is_code))) || !is_small(element) {
        return false;
    }
    let is_like = |other: Node<'_>| other.tag() == element.tag() && other.class_list() == element.class_list();
    let is_label = |text: Node<'_>| is_copy_label(text.data()) || known_language(text.data().trim()).is_some();
    let has_button = || element.descendants().any(|node| node.tag() == Tag::Button);
    let class = element.attr(Attr::Class).unwrap_or_default();
    let is_named =
        mentions(class, &["header", "toolbar", "actions", "title", "filename"]) || class.ends_with("language");
    let has_only_labels = || texts(element).next().is_some() && texts(element).all(is_label);
    siblings().any(|other| other.is_element() || !other.data().trim().is_empty())
        && match is_beside_code() {
            true => has_only_labels() || (!siblings().any(is_like) && (is_named || has_button())),
            false => {
                !siblings().any(is_like)
                    && (is_named || (has_only_labels() && (has_button() || mentions(class, &["lang", "copy"]))))
            }
        }
}

/// The names of files in a bar.
pub(super) fn file_names(bar: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_file = |text: &str| text.contains(['.', '/']) && !text.contains(' ');
    texts(bar).filter(move |text| is_file(text.data().trim()))
}

fn bars_beside(block: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_wrapped = |node: &Node<'_>| {
        node.parent().is_some_and(|parent| parent.tag() != Tag::Body && parent.child_elements().nth(4).is_none())
    };
    once(block).chain(block.ancestors().take(2)).take_while(is_wrapped).flat_map(near_siblings).filter(|&bar| {
        let is_named = |class| mentions(class, &["lang", "toolbar", "header", "copy", "action", "code"]);
        matches!(bar.tag(), Tag::Div | Tag::Span | Tag::Header | Tag::Figcaption | Tag::A | Tag::Button | Tag::Small)
            && is_small(bar)
            && (bar.attr(Attr::Class).is_some_and(is_named) || texts(bar).any(|text| is_copy_label(text.data())))
    })
}

/// The text that names the language, unless it is a tab or one of several to choose from.
fn language_label(bar: Node<'_>) -> Option<Node<'_>> {
    let mut names = texts(bar).filter(|text| known_language(text.data().trim()).is_some());
    let name = names.next().filter(|_| names.next().is_none())?;
    let mut holders = name.ancestors().take_while(|&outer| outer != bar).chain([bar]);
    let is_choice =
        |node: Node<'_>| node.tag() == Tag::Label || aria::role(node).is_control() || aria::role(node) == Role::Heading;
    (!holders.any(is_choice)).then_some(name)
}

fn is_code(node: Node<'_>) -> bool {
    matches!(node.tag(), Tag::Code | Tag::Pre)
}

fn is_small(bar: Node<'_>) -> bool {
    bar.descendants().nth(MOST_NODES).is_none()
        && !once(bar).chain(bar.descendants()).any(is_code)
        && texts(bar).map(|text| text.data().trim().len()).sum::<usize>() <= MOST_BYTES
}

fn texts(bar: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    bar.descendants().filter(|node| node.text().is_some_and(|text| !text.trim().is_empty()))
}

fn near_siblings(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.previous_siblings().take(4).chain(node.next_siblings().take(4))
}
