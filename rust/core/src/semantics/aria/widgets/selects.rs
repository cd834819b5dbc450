//! Selects that a library draws: in place of a hidden native field, or around an input that only searches.

use std::iter::{once, successors};

use super::{Target, Widget, WidgetKind, Widgets};
use crate::dom::{Attr, Computed, Dom, Node, Rect, Tag};
use crate::semantics::aria::drawn::{
    below, bounds, computed, conceals, drawn, drawn_words, floats, has_class_word, is_drawn_words, is_laid_out_field,
    is_thin,
};
use crate::semantics::aria::mapping::{declared_role, input_type};
use crate::semantics::aria::{Role, role, shown_value};
use crate::style::Styles;

/// A closed select, even with several rows of chosen items, is no higher and has no more nodes.
const TALLEST: f32 = 240.0;
const MOST_NODES: usize = 200;
/// The first words of a label, an item or a list are among this many nodes.
const FEW_NODES: usize = 32;
/// How far above its input a select's box may be.
const MOST_LEVELS: usize = 5;
/// An input that is no wider than this only holds the caret.
const CARET_WIDTH: f32 = 40.0;
const REMOVING_WORDS: &[&str] = &["remove", "clear", "clearable", "close", "delete", "deselect"];

pub fn find(dom: &Dom, styles: &Styles, widgets: &mut Widgets) {
    let fields: Vec<_> = dom.elements_among([Tag::Select, Tag::Input], []).collect();
    for &field in fields.iter().filter(|&&field| is_hidden_field(field)) {
        if let Some(root) = replacement_of(field, styles) {
            let shown = joined(words_in(root), styles);
            let (chosen, placeholder) = match field.tag() {
                Tag::Select => shown_value(field).map_or((None, shown), |value| (Some(value.into()), None)),
                _ if field.attr(Attr::Value).is_none() && words_in(root).any(is_placeholder) => (None, shown),
                _ => (shown, None),
            };
            add(widgets, styles, root, root, field, WidgetKind::Select { chosen, placeholder });
        }
    }
    for &input in fields.iter().filter(|&&field| searches_a_list(field)) {
        if !input.ancestors().take(2 * MOST_LEVELS).any(|outer| widgets.replacing(outer.id()).is_some()) {
            add_around_input(widgets, styles, input);
        }
    }
}

fn add(widgets: &mut Widgets, styles: &Styles, root: Node, element: Node, field: Node, kind: WidgetKind) {
    // A button beside the input, such as one that searches, is not part of the select. An arrow takes no focus.
    let is_own_button =
        |node: Node| element == field && node.tag() == Tag::Button && !node.attr_is(Attr::Tabindex, "-1");
    let is_kept = |node: Node| node != element && (is_open_list(node, root) || removes(node) || is_own_button(node));
    let parts = below(root, MOST_NODES, |node| node.parent().is_some_and(|parent| parent != root && is_kept(parent)));
    let (kept, others): (Vec<_>, Vec<_>) = parts.partition(|&part| is_kept(part));
    for &button in kept.iter().filter(|&&part| removes(part)) {
        let item = button
            .ancestors()
            .take(2)
            .take_while(|&outer| outer != root)
            .find_map(|outer| joined(words_in(outer), styles));
        let is_for_all = has_class_word(button, &["clear", "clearable"]);
        let name = item.filter(|_| !is_for_all).map_or_else(|| "Clear".into(), |item| format!("Remove {item}"));
        widgets.targets.insert(button.id(), Target::Button);
        widgets.names.insert(button.id(), name);
    }
    if widgets.replacing(root.id()).is_none() {
        let labelled = others.into_iter().filter(|&part| part.tag() == Tag::Input || opens_a_list(part));
        widgets.by_part.extend(labelled.map(|part| (part.id(), widgets.all.len())));
    }
    let kept = kept.into_iter().map(Node::id).collect();
    widgets.add(Widget { root: root.id(), element: element.id(), field: field.id(), kind, kept });
}

fn is_hidden_field(field: Node) -> bool {
    let is_overlay = || {
        bounds(field).is_some_and(|own| own.width > CARET_WIDTH && own.x >= 0.0)
            && computed(field, Computed::Opacity) == "0"
            // One that takes no focus lies there only so that the browser can show its errors in the right place.
            && !field.attr_is(Attr::Tabindex, "-1")
    };
    match field.tag() {
        Tag::Select => drawn(field).is_none() && !is_overlay(),
        _ => input_type(field) == "hidden",
    }
}

fn opens_a_list(node: Node) -> bool {
    matches!(declared_role(node), Some(Role::Combobox))
        || node.attr_is(Attr::AriaHaspopup, "listbox")
        || node.attr_named("aria-autocomplete").is_some_and(|kind| matches!(kind, "list" | "both"))
}

fn reacts_to_clicks(node: Node) -> bool {
    node.dom().captured(node.id()).is_some_and(|captured| captured.responds_to_clicks)
}

/// The box that stands for a hidden field: one that holds it, or else the one beside it.
fn replacement_of<'a>(field: Node<'a>, styles: &Styles) -> Option<Node<'a>> {
    let is_named_so = |node: Node| has_class_word(node, &["select", "dropdown", "selectbox", "multiselect"]);
    let is_around = |&outer: &Node| {
        let is_pointed_at = reacts_to_clicks(outer) && matches!(computed(outer, Computed::Cursor), "pointer" | "text");
        let is_select = match field.tag() {
            Tag::Select => {
                opens_a_list(outer)
                    || outer.has_attr(Attr::AriaHaspopup)
                    || is_pointed_at
                    || outer.child_elements().take(4).any(shows_choice)
            }
            _ => is_pointed_at && is_named_so(outer),
        };
        is_select && is_one_field(outer, field)
    };
    let is_beside = |&other: &Node| {
        let parts = || once(other).chain(other.descendants()).take(MOST_NODES).filter(|part| part.is_element());
        let shows_value = || {
            shown_value(field).is_some_and(|value| joined(words_in(other), styles).is_some_and(|shown| shown == value))
        };
        let is_usable = || parts().any(|part| reacts_to_clicks(part) || computed(part, Computed::Cursor) == "pointer");
        is_one_field(other, field)
            && (parts().any(opens_a_list)
                || (is_usable() && (shows_value() || parts().any(searches) || is_named_so(other))))
    };
    let around = field.ancestors().take(2).filter(is_around).last();
    around.or_else(|| {
        let later = successors(field.next_sibling(), |node| node.next_sibling()).take(4).find(|node| node.is_element());
        let earlier =
            successors(field.previous_sibling(), |node| node.previous_sibling()).take(4).find(|node| node.is_element());
        // The box before may be that of the select before.
        let earlier = earlier.filter(|box_| {
            !successors(box_.previous_sibling(), |node| node.previous_sibling())
                .take(2)
                .any(|node| node.tag() == Tag::Select)
        });
        later.into_iter().chain(earlier).filter(|_| field.tag() == Tag::Select).find(is_beside)
    })
}

/// A library's own input has no name, since the form must not send it.
fn searches(node: Node) -> bool {
    matches!(input_type(node), "text" | "search") && !node.has_attr(Attr::Name) && node.has_attr(Attr::Autocomplete)
}

/// An input that is there only to look like a closed select.
fn shows_choice(node: Node) -> bool {
    input_type(node) == "text"
        && node.has_attr(Attr::Readonly)
        && !node.has_attr(Attr::Name)
        && computed(node, Computed::Cursor) == "pointer"
}

/// Whether the box is small, and holds no label and no field of the form but this one.
fn is_one_field(root: Node, field: Node) -> bool {
    let is_foreign = |part: Node| match part.tag() {
        Tag::Label | Tag::Legend => part.has_attr(Attr::For),
        Tag::Select | Tag::Textarea => part != field,
        Tag::Input => part != field && part.has_attr(Attr::Name) && bounds(part).is_some() && !opens_a_list(root),
        _ => false,
    };
    drawn(root).is_some_and(|own| own.height <= TALLEST)
        && !matches!(root.tag(), Tag::Label | Tag::Body | Tag::Form | Tag::Td | Tag::Tr)
        && !once(root).chain(below(root, MOST_NODES, |part| is_open_list(part, root))).any(is_foreign)
}

/// Whether the element floats, and lies mostly outside the box.
fn is_open_list(node: Node, root: Node) -> bool {
    let is_outside = |(own, outer): (Rect, Rect)| own.overlap(outer) < own.area() / 2.0 && own.height > 12.0;
    floats(node)
        && !is_laid_out_field(node)
        && drawn(node).zip(bounds(root)).is_some_and(is_outside)
        && below(node, FEW_NODES, |_| false).any(|part| is_drawn_words(part) || is_laid_out_field(part))
        && !matches!(node.tag(), Tag::Label | Tag::Legend | Tag::Fieldset)
}

/// Whether it is the small button that takes a choice back.
fn removes(node: Node) -> bool {
    let is_labelled_so = |key| {
        node.attr(key).is_some_and(|label| {
            REMOVING_WORDS
                .iter()
                .any(|word| label.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
        })
    };
    node.is_element()
        && drawn(node).is_some_and(|own| own.width <= CARET_WIDTH && own.height <= CARET_WIDTH)
        && (has_class_word(node, REMOVING_WORDS) || is_labelled_so(Attr::AriaLabel) || is_labelled_so(Attr::Title))
}

/// The texts that show in a closed select.
fn words_in<'a>(root: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let is_left_out = move |node: Node<'a>| {
        matches!(node.tag(), Tag::Label | Tag::Legend | Tag::Kbd | Tag::Select | Tag::I)
            || removes(node)
            || is_open_list(node, root)
            || node.has_attr(Attr::AriaLive)
    };
    below(root, MOST_NODES, is_left_out).filter(|&node| is_drawn_words(node))
}

/// Each chosen item has an element of its own.
fn joined<'a>(texts: impl Iterator<Item = Node<'a>>, styles: &Styles) -> Option<String> {
    let mut holders: Vec<_> = texts.filter(|&text| !styles.is_hidden(text)).filter_map(Node::parent).collect();
    holders.dedup();
    let is_inner = |holder: &Node| holder.parent().is_some_and(|outer| holders.contains(&outer));
    let own_words = |&holder: &Node| {
        let parts = below(holder, FEW_NODES, removes).filter(|&part| part.text().is_some() && drawn(part).is_some());
        let words: Vec<_> = parts.filter_map(|part| drawn_words(part, styles)).collect();
        words.join(" ")
    };
    let items: Vec<_> = holders.iter().filter(|holder| !is_inner(holder)).map(own_words).collect();
    (!items.is_empty()).then(|| items.join(", "))
}

fn is_placeholder(text: Node) -> bool {
    text.ancestors().take(2).any(|outer| has_class_word(outer, &["placeholder", "default", "label"]))
}

fn searches_a_list(input: Node) -> bool {
    matches!(input_type(input), "text" | "search")
        && bounds(input).is_some()
        && once(input).chain(input.ancestors().take(MOST_LEVELS)).any(opens_a_list)
}

/// Where the input is concealed, or what was chosen is drawn beside it and not in it, the two become one field.
fn add_around_input(widgets: &mut Widgets, styles: &Styles, input: Node) {
    let Some(own) = bounds(input) else { return };
    let is_small = |outer: &Node| {
        let mut parts = below(*outer, MOST_NODES, |part| is_open_list(part, *outer));
        bounds(*outer).is_none_or(|around| around.height <= TALLEST)
            && !matches!(outer.tag(), Tag::Body | Tag::Form | Tag::Label | Tag::Td | Tag::Tr)
            && !parts
                .any(|part| part != input && (is_laid_out_field(part) || role(part) == Role::Link && part.is_element()))
    };
    let levels: Vec<_> = input.ancestors().take(MOST_LEVELS).take_while(is_small).collect();
    let concealed = once(input).chain(levels.iter().copied()).filter(|&node| conceals(node)).last();
    let is_only_caret = concealed.is_some() || own.width <= CARET_WIDTH;
    let holds_choice = |&root: &Node| {
        let is_field_box = matches!(computed(root, Computed::Cursor), "text" | "pointer") || opens_a_list(root);
        words_in(root).all(|text| {
            let Some(words) = bounds(text) else { return false };
            let is_level = words.y < own.bottom() + 4.0 && words.bottom() > own.y - 4.0;
            let is_under_caret = is_level && (words.x - own.x).abs() < CARET_WIDTH / 2.0;
            let is_before = words.y < own.bottom() + 4.0 && (!is_level || words.x < own.x);
            is_under_caret
                || (concealed.is_some() && (is_field_box || words.overlap(own) > 0.0))
                || (is_only_caret && is_level && words.x < own.x + CARET_WIDTH)
                || (is_field_box && is_before)
                // A select that does not search keeps a speck of an input, anywhere in its box, for the focus.
                || (concealed == Some(input) && is_thin(own) && input.parent() == Some(root))
        })
    };
    let around_words = levels.iter().copied().find(|&root| words_in(root).next().is_some()).filter(holds_choice);
    // An element around the box may be a combobox too, as ARIA 1.1 had it.
    let outer = levels.iter().copied().rfind(|&outer| declared_role(outer) == Some(Role::Combobox));
    let Some(inner) = around_words.or(concealed).or((is_only_caret || outer.is_some()).then_some(input)) else {
        return;
    };
    if !levels.iter().any(|&outer| drawn(outer).is_some()) {
        return;
    }
    // The boxes around it add only its frame and its arrow, for as long as they add no words.
    let words = words_in(inner).count();
    let is_frame = |&above: &Node| {
        words_in(above).count() == words
            && (outer.is_some_and(|outer| above == outer || above.ancestors().any(|other| other == outer))
                || !has_label(above))
    };
    let root =
        inner.ancestors().take_while(|above| levels.contains(above)).take_while(is_frame).last().unwrap_or(inner);
    // One library gives the class of a placeholder to the chosen item too, which then has the colour of typed text.
    let is_hint =
        |text: Node| is_placeholder(text) && computed(text, Computed::Color) != computed(input, Computed::Color);
    let chosen = joined(words_in(root).filter(|&text| !is_hint(text)), styles);
    let placeholder = joined(words_in(root).filter(|&text| is_hint(text)), styles);
    add(widgets, styles, root, input, input, WidgetKind::Select { chosen, placeholder });
}

fn has_label(root: Node) -> bool {
    below(root, MOST_NODES, |_| false).any(|part| {
        matches!(part.tag(), Tag::Label | Tag::Legend) && below(part, FEW_NODES, |_| false).any(is_drawn_words)
    })
}
