//! Recovering documents and shadow trees from the flat tree.

use crate::dom::{Node, NodeKind};

/// The parent element that a selector sees: the nearest ancestor in the same document or shadow tree.
#[inline]
pub fn parent(node: Node<'_>) -> Option<Node<'_>> {
    node.ancestors()
        .find(|ancestor| ancestor.scope() == node.scope() || !ancestor.is_element())
        .filter(|parent| parent.is_element())
}

/// The shadow host or the frame that holds this node's tree.
pub fn host(node: Node<'_>) -> Option<Node<'_>> {
    node.dom().scope_owner(node.scope())
}

pub fn is_document_element(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.kind() == NodeKind::Document)
}
