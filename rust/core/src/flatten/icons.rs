//! An icon that is all of a table's cell, in words. Ticks and crosses are the table's data.

use std::borrow::Cow;

use super::Walker;
use crate::base::text::normalise;
use crate::dom::{Attr, Node, Tag};
use crate::semantics::aria::{self, Names, Role};

const MOST_NODES: usize = 12;
/// A name is text that nobody sees, so it may be long enough for a label and no longer.
const MOST_NAME_BYTES: usize = 60;

impl<'a> Walker<'a> {
    /// What a cell says, if it shows an icon and nothing else.
    pub(super) fn icon_text(&self, cell: Node<'a>) -> Option<Cow<'a, str>> {
        let mut parts = Vec::new();
        let mut next = cell.first_child();
        while let Some(node) = next {
            let is_shown = node.is_element() && !self.is_left_out(node);
            let has_words = node.text().is_some_and(|text| !normalise(text.trim_ascii()).is_empty());
            if has_words || parts.len() == MOST_NODES || (is_shown && aria::role(node).is_control()) {
                return None;
            }
            parts.extend(is_shown.then_some(node));
            next =
                node.first_child().filter(|_| is_shown && node.tag() != Tag::Svg).or_else(|| node.next_outside(cell));
        }
        parts.push(cell);
        parts.retain(|&part| !self.text_hidden(part).is_some_and(|reason| reason.hides_box()));
        let names = Names::new(self.styles, self.references);
        let name = parts.iter().map(|&part| names.name(part, Role::Image)).find(|name| !name.is_empty());
        let name = name.filter(|name| name.len() <= MOST_NAME_BYTES);
        let sign = parts.iter().find_map(|&part| {
            let by_class = part.classes().find_map(|class| sign_of(&[class]));
            let is_icon = part.tag() == Tag::Svg || part.child_elements().next().is_none();
            by_class.or_else(|| is_icon.then(|| sign_of(&names.guessed_name(part).split(' ').collect::<Vec<_>>()))?)
        });
        // Any other image is a picture, and stays one.
        let is_picture = |part: &Node<'_>| {
            let alt = part.attr(Attr::Alt).unwrap_or_default().to_lowercase();
            part.tag() == Tag::Img && sign.or_else(|| sign_of(&alt.split(' ').collect::<Vec<_>>())).is_none()
        };
        name.or(sign.map(Cow::Borrowed)).filter(|_| !parts.iter().any(is_picture))
    }
}

/// The sign that the few words of an icon's name stand for.
fn sign_of(words: &[&str]) -> Option<&'static str> {
    let has = |names: &[&str]| words.len() <= 3 && words.iter().any(|word| names.contains(word));
    if has(&[
        "no",
        "false",
        "not",
        "x",
        "xmark",
        "times",
        "cross",
        "close",
        "cancel",
        "remove",
        "ban",
        "excluded",
        "unsupported",
    ]) {
        Some("✗")
    } else if has(&["yes", "check", "checkmark", "tick", "done", "ok", "included", "supported"]) {
        Some("✓")
    } else {
        has(&["minus", "dash"]).then_some("–")
    }
}
