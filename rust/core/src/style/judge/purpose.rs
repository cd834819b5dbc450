//! What an element's own names say it is.

use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};

/// Longer lists of classes describe looks, not purpose.
const MAX_BYTES: usize = 400;

/// Whether a class contains one of these, in any case.
#[inline(always)]
pub fn class_mentions(element: Node, parts: &[&str]) -> bool {
    let classes = element.attr(Attr::Class).unwrap_or_default();
    classes.len() <= MAX_BYTES && mentions(classes, parts)
}

pub fn has_role(element: Node, roles: &[&str]) -> bool {
    element.attr(Attr::Role).is_some_and(|own| roles.iter().any(|role| own.eq_ignore_ascii_case(role)))
}

/// A dialog is opened over the page. It is neither the page nor a part of its content.
pub fn is_dialog(element: Node) -> bool {
    element.tag() == Tag::Dialog
        || has_role(element, &["dialog", "alertdialog"])
        || element.has_attr(Attr::AriaModal)
        || class_mentions(element, &["modal", "popup", "lightbox", "cookie", "consent"])
}

/// A custom element of a saved page, other than one that is meant to start closed.
pub fn is_content_custom_element(element: Node) -> bool {
    const OVERLAYS: [&str; 8] = ["modal", "dialog", "menu", "drawer", "tip", "pop", "drop", "toast"];
    let name = element.name();
    name.contains('-')
        && !element.dom().is_captured()
        && !is_dialog(element)
        && !OVERLAYS.iter().any(|overlay| name.contains(overlay))
}
