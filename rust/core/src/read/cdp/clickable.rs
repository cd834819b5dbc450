//! The elements that a script has turned into buttons.
//!
//! The browser marks every element that responds to a click. That takes in links and labels, which need no mark, and
//! the containers that listen on behalf of their content, such as a React root, which must not have one.

use std::iter::once;

use crate::dom::{Attr, Computed, Dom, Node, NodeId, Tag};

/// An element with more text than this is a container, unless its cursor says otherwise.
const LONGEST_LABEL: usize = 300;

/// What lies below a node.
#[derive(Clone, Copy, Default)]
struct Contents {
    text: usize,
    elements: usize,
    has_target: bool,
}

pub fn find(dom: &Dom) -> Vec<NodeId> {
    let nodes: Vec<_> = dom.root().descendants().collect();
    let contents = measure(dom, &nodes);
    let is_button = |&node: &Node| {
        let is_edited = || once(node).chain(node.ancestors()).any(is_editor);
        listens(node)
            && !is_native(node)
            && !matches!(node.tag(), Tag::Html | Tag::Body)
            && (starts_pointer(node) || !is_container(node, contents[node.id().index()], contents[0]))
            && !is_edited()
            && !is_part_of_widget(node, contents[node.id().index()])
    };
    nodes.iter().copied().filter(is_button).map(Node::id).collect()
}

fn measure(dom: &Dom, nodes: &[Node]) -> Vec<Contents> {
    let mut contents = vec![Contents::default(); dom.node_count()];
    for &node in nodes.iter().rev() {
        let Some(parent) = node.parent().filter(|_| !matches!(node.tag(), Tag::Head | Tag::Script | Tag::Style)) else {
            continue;
        };
        let own = contents[node.id().index()];
        let sum = &mut contents[parent.id().index()];
        sum.text += own.text + node.text().map_or(0, |text| text.trim_ascii().len());
        sum.elements += own.elements + usize::from(node.is_element());
        sum.has_target |= own.has_target || is_native(node) || listens(node) || starts_pointer(node);
    }
    contents
}

fn listens(node: Node) -> bool {
    node.is_element() && node.dom().captured(node.id()).is_some_and(|captured| captured.responds_to_clicks)
}

fn starts_pointer(node: Node) -> bool {
    let has_pointer = |node: Node| node.dom().computed(node.id(), Computed::Cursor) == Some("pointer");
    node.is_element() && has_pointer(node) && !node.parent().is_some_and(has_pointer)
}

/// A grip for resizing, an empty box with no size, a bar of controls, or a part of a control that is used as a whole.
fn is_part_of_widget(node: Node, content: Contents) -> bool {
    const WHOLE: [&str; 4] = ["slider", "switch", "checkbox", "radio"];
    let dom = node.dom();
    let is_flat = dom.bounds(node.id()).is_some_and(|bounds| bounds.area() == 0.0) && content.elements == 0;
    let is_in_whole = || node.ancestors().take(3).any(|outer| WHOLE.iter().any(|role| outer.attr_is(Attr::Role, role)));
    let is_in_button = node.ancestors().take(3).any(|outer| outer.tag() == Tag::Button);
    let is_bar = ["toolbar", "tablist", "menubar", "menu"].iter().any(|role| node.attr_is(Attr::Role, role));
    is_in_button
        || is_bar
        || content.text == 0
            && (is_flat
                || is_in_whole()
                || dom.computed(node.id(), Computed::Cursor).is_some_and(|cursor| cursor.ends_with("-resize")))
}

/// Everything in an editor responds to clicks.
fn is_editor(node: Node) -> bool {
    node.has_attr(Attr::Contenteditable) && !node.attr_is(Attr::Contenteditable, "false")
}

/// Whether HTML itself says what a click here does.
fn is_native(node: Node) -> bool {
    use Tag::*;
    match node.tag() {
        A | Area => node.attr_names().any(|name| name == "href" || name == "xlink:href"),
        Audio | Button | Input | Label | Option | Select | Summary | Textarea | Video => true,
        _ => false,
    }
}

fn is_container(node: Node, content: Contents, page: Contents) -> bool {
    use Tag::*;
    let is_most_of_page = content.elements > 1 && content.text * 5 > page.text * 4;
    content.has_target
        || content.text > LONGEST_LABEL
        || is_most_of_page
        || matches!(node.tag(), Dialog | Dl | Form | Main | Menu | Nav | Ol | Table | Tbody | Ul)
}
