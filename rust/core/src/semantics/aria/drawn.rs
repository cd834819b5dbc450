//! What a capture's boxes and computed styles say is on the screen, and the words in class names.

use std::iter::{once, successors};

use super::phrase::Phrase;
use crate::dom::{Attr, Computed, Node, Rect, Tag};
use crate::style::Styles;

/// Bounds are in device pixels, so a box of this many may be one pixel of CSS.
const LARGEST_PIXEL: f32 = 3.0;

pub fn bounds(node: Node) -> Option<Rect> {
    node.dom().bounds(node.id())
}

pub fn computed<'a>(node: Node<'a>, property: Computed) -> &'a str {
    node.dom().computed(node.id(), property).unwrap_or_default()
}

pub fn is_thin(bounds: Rect) -> bool {
    bounds.width <= LARGEST_PIXEL || bounds.height <= LARGEST_PIXEL
}

/// Whether nothing in the element can be seen, whatever its children's styles are.
pub fn conceals(element: Node) -> bool {
    let clips = || matches!(computed(element, Computed::OverflowX), "hidden" | "clip" | "auto" | "scroll");
    element.is_element()
        && bounds(element).is_some_and(|own| {
            computed(element, Computed::Opacity) == "0"
                || computed(element, Computed::Clip).starts_with("rect(0px, 0px, 0px")
                || own.x < -5000.0
                || (is_thin(own) && clips())
        })
}

/// The node's box, if the node itself can be seen. An ancestor may still conceal it.
pub fn drawn(node: Node) -> Option<Rect> {
    let is_visible = !matches!(computed(node, Computed::Visibility), "hidden" | "collapse");
    // A narrow letter is thin too.
    bounds(node)
        .filter(|&own| is_visible && own.area() > 0.0 && !(node.is_element() && is_thin(own)) && !conceals(node))
}

pub fn floats(element: Node) -> bool {
    element.is_element() && matches!(computed(element, Computed::Position), "absolute" | "fixed")
}

/// The nodes below `root` in document order, less those that are concealed or `left_out`, and all that these hold.
/// No more than `most` are looked at, since many fields may ask about one box.
pub fn below<'a>(
    root: Node<'a>,
    most: usize,
    left_out: impl Fn(Node<'a>) -> bool + Copy,
) -> impl Iterator<Item = Node<'a>> {
    let is_kept = move |node: Node<'a>| !conceals(node) && !left_out(node);
    let next = move |&node: &Node<'a>| node.first_child().filter(|_| is_kept(node)).or_else(|| node.next_outside(root));
    successors(root.first_child(), next).take(most).filter(move |&node| is_kept(node))
}

/// Whether the node is a text that can be seen, with a letter or a digit.
pub fn is_drawn_words(node: Node) -> bool {
    node.text().is_some_and(|text| text.contains(char::is_alphanumeric)) && drawn(node).is_some()
}

/// The words that can be seen in a small element.
pub fn drawn_words(root: Node, styles: &Styles) -> Option<String> {
    const MOST_NODES: usize = 64;
    const MOST_TEXT_BYTES: usize = 1000;
    let mut phrase = Phrase::default();
    for node in once(root).chain(below(root, MOST_NODES, |_| false)) {
        match node.text() {
            Some(text) if text.len() <= MOST_TEXT_BYTES && bounds(node).is_some() => {
                phrase.push(if drawn(node).is_some() && !styles.is_hidden(node) { text } else { " " });
            }
            None if !computed(node, Computed::Display).starts_with("inline") => phrase.space(),
            _ => {}
        }
    }
    phrase.finish().map(Into::into)
}

/// Whether it is a native field that has a box. An input may be concealed and still be the one that is used.
pub fn is_laid_out_field(node: Node) -> bool {
    match node.tag() {
        Tag::Input | Tag::Textarea => bounds(node).is_some(),
        tag => tag == Tag::Select && drawn(node).is_some(),
    }
}

/// Whether one of the element's classes has one of these words, as `Mui-error` and `errorText` have `error`.
pub fn has_class_word(element: Node, words: &[&str]) -> bool {
    const MOST_BYTES: usize = 400;
    // A colon or a bracket marks a utility that applies only in some state.
    element.attr(Attr::Class).is_some_and(|classes| classes.len() <= MOST_BYTES)
        && element.classes().filter(|class| !class.contains([':', '['])).any(|class| {
            let bytes = class.as_bytes();
            let is_edge = |at: usize| match (at.checked_sub(1).map(|before| bytes[before]), bytes.get(at)) {
                (Some(before), Some(after)) => {
                    !before.is_ascii_alphabetic()
                        || !after.is_ascii_alphabetic()
                        || (before.is_ascii_lowercase() && after.is_ascii_uppercase())
                }
                _ => true,
            };
            (0..bytes.len()).filter(|&at| is_edge(at)).any(|at| {
                words.iter().any(|word| {
                    bytes.get(at..at + word.len()).is_some_and(|part| part.eq_ignore_ascii_case(word.as_bytes()))
                        && is_edge(at + word.len())
                })
            })
        })
}

/// The text of a tooltip that a script shows. Libraries move it out of `title`, into a `data-` attribute.
pub fn scripted_tooltip<'a>(element: Node<'a>) -> Option<&'a str> {
    const ENDINGS: [&str; 8] =
        ["title", "tooltip", "tip", "hint", "label", "tooltip-content", "tippy-content", "tooltip-text"];
    let is_tooltip = |name: &str| {
        (name.starts_with("data-") || name.ends_with("tooltip")) && ENDINGS.iter().any(|ending| name.ends_with(ending))
    };
    let text = element.attr_names().filter(|name| is_tooltip(name)).take(4).filter_map(|name| element.attr_named(name));
    text.map(str::trim).find(|text| {
        (2..=120).contains(&text.len()) && !matches!(*text, "true" | "false") && !text.contains(['<', '{', '#'])
    })
}
