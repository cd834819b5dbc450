//! What stands beside a field on a captured page, where no attribute ties the two: its label and its error.

use std::iter::{once, successors};

use super::drawn::{below, bounds, drawn, drawn_words, has_class_word, is_drawn_words, is_laid_out_field};
use super::{Role, role};
use crate::dom::{Attr, Node, Tag};
use crate::style::Styles;

const MOST_LEVELS: usize = 8;
const MOST_SIBLINGS: usize = 6;
const MOST_NODES: usize = 64;
const LONGEST_LABEL: usize = 60;
const ERROR_WORDS: &[&str] = &["error", "errors", "errorlist", "errormessage", "errormsg", "invalid", "danger"];

/// Words near a field, and whether they are in a `label` element.
pub struct NearbyLabel {
    pub text: String,
    pub is_label_element: bool,
}

fn holds_field(node: Node) -> bool {
    once(node).chain(node.descendants()).take(MOST_NODES).any(|part| {
        is_laid_out_field(part) || (part.has_attr(Attr::Role) && role(part).is_field() && drawn(part).is_some())
    })
}

fn siblings(node: Node<'_>, are_later: bool) -> impl Iterator<Item = Node<'_>> {
    let step = if are_later { Node::next_sibling } else { Node::previous_sibling };
    successors(step(node), move |&sibling| step(sibling)).take(2 * MOST_SIBLINGS)
}

/// The field, and the elements around it for as long as they hold no other field. The last may be beside one.
fn wrappers(field: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_alone = |node: Node| !siblings(node, false).chain(siblings(node, true)).any(holds_field);
    let is_wrapper = |node: &Node| {
        node.is_element() && !matches!(node.tag(), Tag::Body | Tag::Form | Tag::Main | Tag::Dialog | Tag::Table)
    };
    successors(Some(field), move |&node| node.parent().filter(is_wrapper).filter(|_| is_alone(node))).take(MOST_LEVELS)
}

/// The few words just before a field, or just after one that is ticked.
pub fn label(field: Node, is_ticked: bool, styles: &Styles) -> Option<NearbyLabel> {
    let words_beside = |node: Node<'_>, are_later: bool| {
        let has_words =
            |&sibling: &Node| once(sibling).chain(below(sibling, MOST_NODES, |_| false)).any(is_drawn_words);
        let found = siblings(node, are_later).take_while(|&sibling| !holds_field(sibling)).find(has_words)?;
        let mut parts = once(found).chain(found.descendants()).take(MOST_NODES);
        let text = drawn_words(found, styles)
            .filter(|text| text.len() <= LONGEST_LABEL && (is_ticked || text.contains(char::is_alphabetic)))?;
        let is_label_element = parts.clone().any(|part| part.tag() == Tag::Label);
        (is_label_element || !parts.any(|part| part.is_element() && role(part) == Role::Button))
            .then_some(NearbyLabel { text, is_label_element })
    };
    // The words in another cell name a row's checkbox, but not the field that edits a cell.
    let mut levels = wrappers(field).take_while(|&node| {
        !matches!(role(node), Role::ListItem | Role::Row)
            && (is_ticked || node.tag() == Tag::Td || role(node) != Role::Cell)
    });
    levels.find_map(|node| is_ticked.then(|| words_beside(node, true)).flatten().or_else(|| words_beside(node, false)))
}

/// The hidden `textarea` that an editor stands for. It has the page's label, where the editor has only its library's.
pub fn replaced_textarea(editor: Node<'_>) -> Option<Node<'_>> {
    // The editor may be the body of a frame, deep inside its own toolbars and borders.
    let layers = once(editor).chain(editor.ancestors()).take(2 * MOST_LEVELS);
    let mut earlier = layers.filter_map(|layer| siblings(layer, false).find(|node| node.is_element()));
    let textarea = earlier.find(|node| node.tag() == Tag::Textarea)?;
    let frame = siblings(textarea, true).find(|node| node.is_element())?;
    // A box that is much larger may hold other editors too.
    let is_its_frame = bounds(frame).zip(bounds(editor)).is_some_and(|(outer, own)| outer.height < own.height + 500.0);
    (is_its_frame && drawn(textarea).is_none()).then_some(textarea)
}

/// The message that can be seen with a field, in an element whose class or role marks it as an error.
pub fn error(field: Node, styles: &Styles) -> Option<String> {
    let is_marked =
        |node: Node| node.is_element() && (has_class_word(node, ERROR_WORDS) || node.attr_is(Attr::Role, "alert"));
    // The label of an invalid field often has the class too, and a button that deletes is in the colour of danger.
    let is_other =
        |node: Node| node.is_element() && (matches!(node.tag(), Tag::Label | Tag::Legend) || role(node).is_control());
    let message = |sibling: Node<'_>| {
        let parts = once(sibling).chain(below(sibling, MOST_NODES, is_other));
        let marked = parts.filter(|&part| !is_other(sibling) && is_marked(part) && drawn(part).is_some());
        marked
            .filter(|&part| below(part, MOST_NODES, is_other).any(is_drawn_words))
            .find_map(|part| drawn_words(part, styles))
    };
    let levels: Vec<_> = wrappers(field).collect();
    levels.iter().enumerate().find_map(|(level, &node)| {
        let is_last = level + 1 == levels.len();
        let mut later = siblings(node, true).filter(|sibling| sibling.is_element());
        match (is_last, level) {
            // Among other fields, only a message right after this one is its own. One after a row is the form's.
            (true, 0) => later.next().filter(|&next| !holds_field(next)).and_then(message),
            (true, _) => None,
            _ => later.chain(siblings(node, false)).find_map(message),
        }
    })
}
