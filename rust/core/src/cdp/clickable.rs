//! The elements that a script has turned into buttons.
//!
//! The browser marks every element that responds to a click. That takes in links and labels, which need no mark, and
//! the containers that listen on behalf of their content, such as a React root, which must not have one.

use crate::dom::{Attr, Computed, Dom, Node, NodeId, Tag};

/// An element with more text than this is a container, unless its cursor says otherwise.
const LONGEST_LABEL: usize = 300;

/// What lies below a node.
#[derive(Clone, Copy, Default)]
struct Content {
    text: usize,
    elements: usize,
    has_target: bool,
}

/// What lies above a node.
#[derive(Clone, Copy, Default)]
struct Context {
    /// Inside something that takes the click for itself.
    in_control: bool,
    in_editor: bool,
    /// Inside a container that listens for its content.
    delegated: bool,
    has_pointer: bool,
}

pub fn find(dom: &Dom) -> Vec<NodeId> {
    let nodes: Vec<_> = dom.root().descendants().collect();
    let contents = measure(dom, &nodes);
    let mut contexts = vec![Context::default(); dom.node_count()];
    contexts[0].delegated = listens(dom.root());
    let mut clickable = Vec::new();
    for node in nodes.into_iter().filter(|node| node.text().is_none()) {
        let around = node.parent().map_or(Context::default(), |parent| contexts[parent.id().index()]);
        let has_pointer = has_pointer(node).unwrap_or(around.has_pointer);
        let starts_pointer = has_pointer && !around.has_pointer;
        let in_editor = around.in_editor || node.attr(Attr::Contenteditable).is_some_and(|value| value != "false");
        let content = contents[node.id().index()];

        let is_target =
            if is_native(node) || in_editor || !node.is_element() || matches!(node.tag(), Tag::Html | Tag::Body) {
                false
            } else if listens(node) {
                starts_pointer || !is_container(node, content, contents[0])
            } else {
                starts_pointer && around.delegated && !around.in_control && !content.has_target
            };
        clickable.extend(is_target.then_some(node.id()));
        let in_control = around.in_control || is_target || is_native(node);
        contexts[node.id().index()] =
            Context { in_control, in_editor, delegated: around.delegated || listens(node), has_pointer };
    }
    clickable
}

fn measure(dom: &Dom, nodes: &[Node]) -> Vec<Content> {
    let mut contents = vec![Content::default(); dom.node_count()];
    for &node in nodes.iter().rev() {
        let Some(parent) = node.parent().filter(|_| !matches!(node.tag(), Tag::Head | Tag::Script | Tag::Style)) else {
            continue;
        };
        let own = contents[node.id().index()];
        let sum = &mut contents[parent.id().index()];
        sum.text += own.text + node.text().map_or(0, |text| text.trim_ascii().len());
        sum.elements += own.elements + usize::from(node.is_element());
        let starts_pointer = has_pointer(node) == Some(true) && has_pointer(parent) == Some(false);
        sum.has_target |= own.has_target || is_native(node) || (node.is_element() && (listens(node) || starts_pointer));
    }
    contents
}

fn listens(node: Node) -> bool {
    node.dom().captured(node.id()).is_some_and(|captured| captured.responds_to_clicks)
}

/// A cursor may list images before its keyword.
fn has_pointer(node: Node) -> Option<bool> {
    node.dom().computed(node.id(), Computed::Cursor).map(|cursor| cursor.ends_with("pointer"))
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

fn is_container(node: Node, content: Content, page: Content) -> bool {
    use Tag::*;
    let is_most_of_page = content.elements > 1 && content.text * 5 > page.text * 4;
    content.has_target
        || content.text > LONGEST_LABEL
        || is_most_of_page
        || matches!(node.tag(), Dialog | Dl | Form | Main | Menu | Nav | Ol | Table | Tbody | Ul)
}
