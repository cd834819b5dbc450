//! What an item shows in place of a bullet or a number: a letter, a Roman numeral, or the tick of a task.

use crate::base::parts::Parts;
use crate::base::text::mentions;
use crate::dom::{Attr, ByClassList, Node, Tag};
use crate::semantics::aria::{self, Role};
use crate::style::{Style, Styles};

pub const DONE: char = '☑';
pub const NOT_DONE: char = '☐';

/// The first label of a list or item that counts in letters: `a`, `A`, `i` or `I`.
pub(super) fn letters(element: Node<'_>, style: &Style) -> Option<u8> {
    let by_type = || match element.attr(Attr::Type)?.as_bytes() {
        &[first @ (b'a' | b'A' | b'i' | b'I')] => Some(first),
        _ => None,
    };
    let by_class = || {
        let class = element.attr(Attr::Class).filter(|_| element.tag() == Tag::Ol)?;
        let first = if mentions(class, &["roman"]) { b'i' } else { mentions(class, &["alpha"]).then_some(b'a')? };
        Some(if mentions(class, &["upper"]) { first.to_ascii_uppercase() } else { first })
    };
    style.list_type.map(u8::from).or_else(by_type).or_else(by_class)
}

/// <https://www.w3.org/TR/css-counter-styles-3/#simple-alphabetic>. A browser shows a number out of range as it is.
pub(super) fn label(number: i32, first: u8) -> Option<String> {
    #[rustfmt::skip]
    const NUMERALS: [(i32, &str); 13] = [
        (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"),
        (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
    ];
    let (mut left, mut label) = (Some(number).filter(|number| (1..4000).contains(number))?, String::new());
    while left > 0 {
        if first.eq_ignore_ascii_case(&b'a') {
            label.insert(0, char::from(b'a' + ((left - 1) % 26) as u8));
            left = (left - 1) / 26;
        } else {
            let (value, numeral) = NUMERALS.into_iter().find(|numeral| numeral.0 <= left)?;
            label.push_str(numeral);
            left -= value;
        }
    }
    Some(if first.is_ascii_uppercase() { label.to_uppercase() } else { label } + ". ")
}

/// The tick of a task that only a stylesheet draws. A checkbox that shows is a control, and prints its own.
#[inline]
pub(super) fn tick(item: Node<'_>, styles: &Styles, task_names: &mut ByClassList<bool>) -> Option<char> {
    let mut mentions_task = |node: Node<'_>| task_names.get(node, is_task_name);
    // Quill 1 starts a new list wherever the state changes.
    let mut holders = std::iter::once(item).chain(item.parent()).filter(|holder| holder.has_attr(Attr::Other));
    let by_attribute = holders.find_map(state_in_attribute);
    if by_attribute.is_none() && !(mentions_task(item) || item.parent().is_some_and(mentions_task)) {
        return None;
    }
    let checkbox =
        std::iter::once(item).chain(item.descendants().take(8)).find(|&node| aria::role(node) == Role::Checkbox);
    if checkbox.is_some_and(|checkbox| !styles.is_hidden(checkbox)) {
        return None;
    }
    let is_done = |node: Node<'_>| {
        let mut words = node.classes().map(|class| class.rsplit(['-', '_']).next().unwrap_or(class));
        words.any(|word| matches!(word, "checked" | "done" | "complete" | "completed")) || node.has_class("checkbox-on")
    };
    let is_ticked = |item: Node<'_>| is_done(item) || item.child_elements().take(1).any(is_done);
    // A list of features is often called a checklist too, and has no state.
    let has_states = item.has_attr(Attr::Other) && item.attr_names().any(|name| name.contains("task"))
        || item.child_elements().next().is_some_and(|first| first.has_class("checkbox"))
        || item.parent().is_some_and(|list| list.child_elements().take(20).any(is_ticked));
    let state = by_attribute
        .or_else(|| item.descendants().take(4).find_map(state_of_icon))
        .or(checkbox.map(|hidden| hidden.has_attr(Attr::Checked)))
        .or(has_states.then(|| is_ticked(item)))?;
    Some(if state { DONE } else { NOT_DONE })
}

fn is_task_name(class: &str) -> bool {
    static PARTS: Parts = Parts::of(&["task", "todo", "to-d", "ckli", "ck-l"]);
    class.len() <= 120 && PARTS.are_in(class)
}

/// Asciidoctor draws its boxes with Font Awesome.
fn state_of_icon(icon: Node<'_>) -> Option<bool> {
    icon.classes().find_map(|class| match class.trim_end_matches("-o") {
        "fa-check-square" | "fa-square-check" => Some(true),
        "fa-square" => Some(false),
        _ => None,
    })
}

fn state_in_attribute(item: Node<'_>) -> Option<bool> {
    let names = item
        .unlisted_attr_names()
        .filter(|name| matches!(*name, "data-checked" | "data-list" | "data-task" | "data-task-state"));
    names.filter_map(|name| item.attr_named(name)).find_map(|value| match value {
        "true" | "checked" | "x" | "X" | "DONE" => Some(true),
        "false" | "unchecked" | " " | "TODO" => Some(false),
        _ => None,
    })
}
