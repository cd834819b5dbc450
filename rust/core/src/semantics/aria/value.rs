//! The values of native form controls.

use std::borrow::Cow;

use super::filled_attr;
use super::mapping::{input_type, is_list_box};
use super::phrase::{Phrase, collapse};
use crate::dom::{Attr, Node, Tag};

/// Whether this is an input whose value no output may hold.
pub fn is_secret(node: Node) -> bool {
    match input_type(node) {
        "password" | "hidden" => true,
        "" => false,
        // A "show password" button changes the type and leaves this.
        _ => node.attr(Attr::Autocomplete).is_some_and(|tokens| {
            tokens.split_ascii_whitespace().any(|token| token.eq_ignore_ascii_case("current-password"))
        }),
    }
}

/// What an input, select or textarea shows as its value, or as its label if it is a button. Never a secret.
pub fn shown_value<'a>(node: Node<'a>) -> Option<Cow<'a, str>> {
    match node.tag() {
        Tag::Input => input_value(node).map(Cow::Borrowed),
        Tag::Select => chosen_options(node).into_iter().filter_map(option_label).reduce(|mut all, label| {
            all.to_mut().extend([", ", &label]);
            all
        }),
        Tag::Textarea => {
            // A snapshot gives what was typed as an attribute.
            let value = node.attr(Attr::Value).map_or_else(|| Cow::Owned(node.text_content()), Cow::Borrowed);
            (!value.trim_start().is_empty()).then_some(value)
        }
        _ => None,
    }
}

/// The value of a slider, spin button or gauge: <https://www.w3.org/TR/wai-aria-1.2/#aria-valuetext>
pub(super) fn range_value<'a>(node: Node<'a>) -> Option<Cow<'a, str>> {
    let declared = |name| node.attr_named(name).filter(|_| !is_secret(node)).and_then(collapse);
    declared("aria-valuetext").or_else(|| shown_value(node)).or_else(|| declared("aria-valuenow"))
}

fn input_value<'a>(input: Node<'a>) -> Option<&'a str> {
    let has_value = input.has_attr(Attr::Value);
    match input_type(input) {
        _ if is_secret(input) => None,
        "checkbox" | "radio" | "image" => None,
        "submit" if !has_value => Some("Submit"),
        "reset" if !has_value => Some("Reset"),
        "file" => filled_attr(input, Attr::Value).map(|path| path.trim_start_matches("C:\\fakepath\\")),
        _ => filled_attr(input, Attr::Value),
    }
}

/// The options of a select or datalist.
pub(super) fn options<'a>(list: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    list.descendants().filter(|node| node.tag() == Tag::Option)
}

/// <https://html.spec.whatwg.org/multipage/form-elements.html#selectedness-setting-algorithm>
fn chosen_options(select: Node<'_>) -> Vec<Node<'_>> {
    let selected = options(select).filter(|option| option.has_attr(Attr::Selected));
    if select.has_attr(Attr::Multiple) {
        return selected.collect();
    }
    let is_disabled = |node: Node| node.tag() != Tag::Select && node.has_attr(Attr::Disabled);
    let is_enabled = |&option: &Node| !is_disabled(option) && !option.parent().is_some_and(is_disabled);
    let first_enabled = || options(select).find(is_enabled);
    selected.last().or_else(|| first_enabled().filter(|_| !is_list_box(select))).into_iter().collect()
}

/// <https://html.spec.whatwg.org/multipage/form-elements.html#concept-option-label>
pub(super) fn option_label<'a>(option: Node<'a>) -> Option<Cow<'a, str>> {
    option.attr(Attr::Label).and_then(collapse).or_else(|| {
        let mut phrase = Phrase::default();
        let is_code = |node: Node| matches!(node.tag(), Tag::Script | Tag::Style);
        let own = option.descendants().take_while(|node| node.tag() != Tag::Option);
        own.filter(|node| !node.parent().is_some_and(is_code))
            .filter_map(Node::text)
            .for_each(|text| phrase.push(text));
        phrase.finish()
    })
}

/// The words on an `input` that is a button.
pub(super) fn button_label<'a>(input: Node<'a>) -> Option<Cow<'a, str>> {
    match input_type(input) {
        "image" => [Attr::Alt, Attr::Value].into_iter().find_map(|key| collapse(input.attr(key)?)),
        "button" | "reset" | "submit" => match shown_value(input)? {
            Cow::Borrowed(label) => collapse(label),
            owned => Some(owned),
        },
        _ => None,
    }
}
