//! The dialog that blocks the rest of the page. One inside a frame blocks only that frame, and does not count.

use std::iter::once;

use crate::dom::{Attr, Computed, Dom, Node, NodeId, NodeKind, Rect, Tag};

/// How much of the screen a backdrop covers, at least.
const BACKDROP_SHARE: f32 = 0.9;
/// How many dialogs are examined, and how many siblings on each side of one for its backdrop.
const MOST_DIALOGS: usize = 64;
const NEIGHBOURS: usize = 3;

pub fn find(dom: &Dom) -> Option<NodeId> {
    let viewport = dom.viewport()?;
    let is_open = |node: &Node| (is_native(*node) || is_scripted(*node)) && dom.bounds(node.id()).is_some();
    let in_page = |node: &Node| node.ancestors().filter(|node| node.kind() == NodeKind::Document).count() == 1;
    let blocks = |&dialog: &Node| is_in_top_layer(dialog, viewport) || has_backdrop(dialog, viewport);
    let dialogs = dom.elements().filter(is_open).take(MOST_DIALOGS).filter(in_page).filter(blocks);
    // The last of equals wins, which without paint orders is the innermost or the latest.
    let height =
        |&dialog: &Node| (is_in_top_layer(dialog, viewport), dom.captured(dialog.id()).map(|node| node.paint_order));
    dialogs.max_by_key(height).map(Node::id)
}

fn is_native(node: Node) -> bool {
    node.tag() == Tag::Dialog && node.has_attr(Attr::Open)
}

fn is_scripted(node: Node) -> bool {
    node.attr_is(Attr::AriaModal, "true")
        && (node.attr_is(Attr::Role, "dialog") || node.attr_is(Attr::Role, "alertdialog"))
}

/// Whether `showModal` opened it.
fn is_in_top_layer(dialog: Node, viewport: Rect) -> bool {
    let Some(captured) = dialog.dom().captured(dialog.id()).filter(|_| is_native(dialog)) else { return false };
    if let Some(overlay) = dialog.dom().computed(dialog.id(), Computed::Overlay) {
        return overlay == "auto";
    }
    // Without styles, a modal shows by being stacked above the page and in the middle of the screen.
    let middle = |rect: Rect| rect.y + rect.height / 2.0;
    captured.is_stacking_context
        && captured.bounds.is_some_and(|bounds| (middle(bounds) - middle(viewport)).abs() <= 1.0)
}

/// Cookie bars claim `aria-modal` too, so the claim counts only with something fixed over the whole screen.
fn has_backdrop(dialog: Node, viewport: Rect) -> bool {
    let dom = dialog.dom();
    let has = |node: Node, property, value: &str| dom.computed(node.id(), property) == Some(value);
    let shown = |node: Node| has(node, Computed::Visibility, "visible") && !has(node, Computed::Opacity, "0");
    let on_screen = |node: Node| dom.bounds(node.id()).map_or(0.0, |bounds| bounds.overlap(viewport));
    let is_backdrop = |node: Node| {
        let is_tinted = !has(node, Computed::BackgroundColor, "rgba(0, 0, 0, 0)");
        on_screen(node) >= viewport.area() * BACKDROP_SHARE && is_tinted && shown(node) && is_fixed(node)
    };
    let is_near_backdrop = |layer: Node| {
        let neighbours = |step: fn(Node) -> Option<Node>| {
            std::iter::successors(step(layer), move |&node| step(node))
                .take(4 * NEIGHBOURS)
                .filter(|node| node.is_element())
                .take(NEIGHBOURS)
        };
        let mut near =
            once(layer).chain(neighbours(|node| node.previous_sibling())).chain(neighbours(|node| node.next_sibling()));
        near.any(is_backdrop)
    };
    let mut layers = once(dialog).chain(dialog.ancestors()).take_while(|node| node.tag() != Tag::Body);
    is_scripted(dialog)
        && shown(dialog)
        && on_screen(dialog) > 0.0
        && !layers.clone().any(|layer| has(layer, Computed::Opacity, "0"))
        && (dialog.child_elements().take(NEIGHBOURS).any(is_backdrop) || layers.any(is_near_backdrop))
}

/// Whether a box stays put as the page scrolls: by itself, or by filling a parent that does.
fn is_fixed(node: Node) -> bool {
    let has_position = |node: Node, value| node.dom().computed(node.id(), Computed::Position) == Some(value);
    has_position(node, "fixed")
        || (has_position(node, "absolute") && node.parent().is_some_and(|parent| has_position(parent, "fixed")))
}
