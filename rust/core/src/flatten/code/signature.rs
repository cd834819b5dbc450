//! The signature of a function or class in a reference, which is code though its markup is that of prose.

use crate::dom::{Node, Tag};
use crate::flatten::classes::Named;

const MOST_NODES: usize = 400;

#[inline(always)]
pub fn is_signature(element: Node<'_>, named: Named) -> bool {
    (element.tag() == Tag::Dt || named.intersects(Named::SIGNATURE | Named::MAYBE_SIGNATURE))
        && holds_signature(element, named)
}

fn holds_signature(element: Node<'_>, named: Named) -> bool {
    let is_other_content =
        |node: Node<'_>| matches!(node.tag(), Tag::Pre | Tag::P | Tag::Img | Tag::Ul | Tag::Dd | Tag::Button);
    let mut parts = element.descendants().take(MOST_NODES);
    if element.tag() == Tag::Pre
        || element.descendants().nth(MOST_NODES).is_some()
        || parts.clone().any(is_other_content)
    {
        return false;
    }
    let has_named_part = parts.any(|part| part.has_class("descname") || part.has_class("sig-name"));
    // A term that is one link leads to the entry, and is not the entry.
    let has_parts = element.child_elements().any(|part| !matches!(part.tag(), Tag::A | Tag::Svg | Tag::Abbr));
    let is_marked_up = named.contains(Named::MAYBE_SIGNATURE) || has_parts;
    // Discourse and phpBB call a member's signature `sig` too.
    let is_named = named.contains(Named::SIGNATURE) && (element.tag() == Tag::Dt || !element.has_class("sig"));
    let is_heading = crate::semantics::html::heading_rank(element.tag()).is_some();
    is_named
        || has_named_part
        || (is_heading && element.has_class("code-header"))
        || (is_marked_up && is_call(&element.text_content()))
}

/// Whether a name touches an opening bracket within the first few words, and no sentence follows the closing one.
fn is_call(text: &str) -> bool {
    const MOST_WORDS: usize = 5;
    let Some(((before, _), (arguments, after))) = text.split_once('(').zip(text.rsplit_once(')')) else { return false };
    before.ends_with(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '>'))
        && before.split_whitespace().count() <= MOST_WORDS
        && !arguments.ends_with("(s")
        && (after.split_whitespace().count() <= 1 || after.trim_start().starts_with([':', '-', '→', '=']))
}
