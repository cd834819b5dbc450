//! The one tree that every source becomes: an arena of nodes whose strings are spans of the source.

mod edit;
mod names;
mod node;

use std::num::NonZeroU32;

pub use names::{Attr, Tag};
pub use node::Node;

/// A node's place in its arena. Ids follow the order of creation, which is not always document order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    pub const ROOT: Self = Self(NonZeroU32::MIN);

    /// An index below [`Dom::node_count`], for tables that have a row for each node.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NodeKind {
    /// The root, or the document of a frame, which is the frame element's only child.
    Document,
    Doctype,
    Element,
    Text,
    Comment,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Namespace {
    Html,
    Svg,
    MathMl,
}

/// A document or a shadow tree. The tree is flat, as rendered, but ids and style rules reach only their own scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Scope(pub u32);

/// A string in a [`Dom`]. Offsets past the end of the source address the strings that were stored later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Attribute {
    pub key: Attr,
    pub name: Span,
    pub value: Span,
}

#[derive(Debug, Clone)]
struct NodeData {
    kind: NodeKind,
    namespace: Namespace,
    tag: Tag,
    scope: Scope,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,
    /// An element's name, or the data of any other node.
    text: Span,
    /// A range of `Dom::attributes`.
    attributes: (u32, u32),
}

#[derive(Debug)]
pub struct Dom {
    source: String,
    /// What the source does not hold as it stands, such as text with its character references decoded.
    stored: String,
    nodes: Vec<NodeData>,
    attributes: Vec<Attribute>,
    elements: usize,
}

impl Dom {
    #[inline]
    pub fn root(&self) -> Node<'_> {
        self.node(NodeId::ROOT)
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn element_count(&self) -> usize {
        self.elements
    }

    /// Every element in order of creation, detached ones and template contents too. Far faster than a walk.
    pub fn elements(&self) -> impl Iterator<Item = Node<'_>> {
        let ids = (1..=self.nodes.len() as u32).filter_map(NonZeroU32::new);
        ids.map(|id| self.node(NodeId(id))).filter(|node| node.is_element())
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    #[inline]
    pub fn str(&self, span: Span) -> &str {
        let (start, end) = (span.start as usize, span.end as usize);
        match start.checked_sub(self.source.len()) {
            Some(offset) => &self.stored[offset..offset + (end - start)],
            None => &self.source[start..end],
        }
    }
}
