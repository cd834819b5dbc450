//! Exceptions for what is hidden in favour of something visible beside it: styled inputs, and text for screen readers.

use std::iter::{once, successors};

use rustc_hash::FxHashSet;

use crate::dom::{Attr, Dom, Node, Scope, Tag};
use crate::style::{Styles, Visibility};

const FEW_WORDS: usize = 6;
const FEW_BYTES: usize = 60;
/// How far around itself a repeat of a text is looked for.
const NEAR_SIBLINGS: usize = 4;
const NEAR_NODES: usize = 32;

/// Inputs that pages hide in order to draw their own.
pub fn is_restyled_input(element: Node) -> bool {
    element.tag() == Tag::Input && ["checkbox", "radio", "file"].iter().any(|kind| element.attr_is(Attr::Type, kind))
}

pub struct VisibleLabels<'a> {
    dom: &'a Dom,
    /// The ids that a visible label is for.
    targets: Option<FxHashSet<(Scope, &'a str)>>,
}

impl<'a> VisibleLabels<'a> {
    pub fn new(dom: &'a Dom) -> Self {
        Self { dom, targets: None }
    }

    pub fn has_visible(&mut self, input: Node<'a>, styles: &Styles) -> bool {
        if input.ancestors().any(|above| above.tag() == Tag::Label && !styles.is_hidden(above)) {
            return true;
        }
        let targets = self.targets.get_or_insert_with(|| {
            let labels = self.dom.elements_among([Tag::Label], []).filter(|label| !styles.is_hidden(*label));
            labels.filter_map(|label| Some((label.scope(), label.attr(Attr::For)?))).collect()
        });
        input.attr(Attr::Id).is_some_and(|id| targets.contains(&(input.scope(), id)))
    }
}

/// Whether it holds a few words and no field, which would be a trap for robots.
pub fn is_a_few_words(element: Node) -> bool {
    let (mut words, mut bytes) = (0, 0);
    for (count, node) in once(element).chain(element.descendants()).enumerate() {
        if count > NEAR_NODES || matches!(node.tag(), Tag::Input | Tag::Textarea | Tag::Select) {
            return false;
        }
        for word in node.text().unwrap_or_default().split_ascii_whitespace().take(FEW_WORDS + 1) {
            (words, bytes) = (words + 1, bytes + word.len());
        }
    }
    (1..=FEW_WORDS).contains(&words) && bytes <= FEW_BYTES
}

/// Whether its neighbours show the same letters and digits, however they are split up.
pub fn is_repeated_nearby(element: Node, styles: &Styles) -> bool {
    let mut own = String::with_capacity(FEW_BYTES);
    element.descendants().filter_map(Node::text).for_each(|text| push_letters(&mut own, text));
    // The repeat may be beside a wrapper that holds nothing else.
    for level in once(element).chain(element.ancestors()).take(3) {
        let mut near: Vec<Node> = level.previous_siblings().take(NEAR_SIBLINGS).collect();
        near.reverse();
        near.extend(level.next_siblings().take(NEAR_SIBLINGS));
        let (mut shown, mut starts) = (String::new(), Vec::new());
        for text in near.into_iter().flat_map(|sibling| visible_texts(sibling, styles)) {
            for word in text.split_ascii_whitespace().take(4 * FEW_WORDS) {
                starts.push(shown.len());
                push_letters(&mut shown, word);
            }
        }
        if !shown.is_empty() {
            starts.push(shown.len());
            // It must begin and end where words do: "10" does not repeat "1".
            let is_repeated_at =
                |&start: &usize| shown[start..].starts_with(&own) && starts.binary_search(&(start + own.len())).is_ok();
            return !own.is_empty() && starts.iter().any(is_repeated_at);
        }
    }
    false
}

fn push_letters(letters: &mut String, text: &str) {
    letters.extend(text.chars().filter(|c| c.is_alphanumeric()).take(FEW_BYTES).flat_map(char::to_lowercase));
}

fn visible_texts<'a>(root: Node<'a>, styles: &Styles) -> impl Iterator<Item = &'a str> {
    let is_shown = |node: &Node| styles.of(node.id()).visibility == Visibility::Visible;
    let nodes = successors(Some(root), move |node| {
        node.first_child().filter(|_| is_shown(node)).or_else(|| node.next_outside(root))
    });
    let is_readable = |node: &Node| node.parent().is_some_and(|parent| styles.of(parent.id()).text_hidden.is_none());
    nodes.take(NEAR_NODES).filter(is_readable).filter_map(Node::text)
}
