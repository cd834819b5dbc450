//! The one tree that every source becomes: an arena of nodes whose strings are spans of the source.

mod attributes;
mod by_class_list;
mod capture;
mod classes;
mod depth;
mod edit;
mod moves;
mod names;
mod node;
mod saved_ids;

use std::num::NonZeroU32;
use std::ops::Range;

use attributes::KeyFilter;
pub(crate) use attributes::{Attribute, AttributeList};
pub use by_class_list::ByClassList;
pub use capture::{COMPUTED_STYLES, Computed, Listeners, Rect, SourceKey};
pub(crate) use capture::{Capture, CapturedNode, StyleRow};
pub use classes::ClassListId;
use classes::ClassLists;
pub use depth::MAX_DEPTH;
pub(crate) use names::prefix as name_prefix;
pub use names::{Attr, Tag};
pub use node::Node;
pub use saved_ids::{SavedFrameIds, SavedIds};

use crate::base::Shared;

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

impl Span {
    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub(crate) fn split_at(self, offset: usize) -> (Self, Self) {
        let middle = self.start + offset as u32;
        (Self { end: middle, ..self }, Self { start: middle, ..self })
    }
}

#[derive(Debug, Clone)]
struct NodeData {
    kind: NodeKind,
    namespace: Namespace,
    tag: Tag,
    /// Whether the reader saw that the text is all white space, which spares later stages fetching it.
    is_blank: bool,
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,
    /// A node that is not an element keeps the span of its data here, under an empty filter of keys.
    attributes: AttributeList,
    class_list: Option<ClassListId>,
}

/// Enough of an element to pass over it without fetching its node.
#[derive(Debug, Clone, Copy)]
struct ElementSummary {
    id: NodeId,
    tag: Tag,
    keys: KeyFilter,
}

#[derive(Debug, Clone)]
pub struct Dom {
    source: Shared<str>,
    /// What the source does not hold as it stands, such as text with its character references decoded.
    stored: String,
    nodes: Vec<NodeData>,
    attributes: Vec<Attribute>,
    deferred: Vec<attributes::DeferredValue>,
    class_lists: ClassLists,
    /// Listed apart, since several stages look at every element and at nothing else.
    elements: Vec<ElementSummary>,
    /// By node, and only as far as the last node that was given a scope. Most pages have one, and so no entry.
    scopes: Vec<Scope>,
    /// The shadow host or frame element of each scope after the first.
    owners: Vec<NodeId>,
    /// Whether a string was refused because no span could address it.
    overflowed: bool,
    most_size: usize,
    quirks: bool,
    capture: Option<Box<Capture>>,
    moves: moves::Moves,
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

    /// Nodes and attributes, which is what its memory depends on.
    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.nodes.len() + self.attributes.len()
    }

    #[inline]
    pub(crate) fn is_over_limit(&self) -> bool {
        self.size() > self.most_size
    }

    pub fn element_count(&self) -> usize {
        self.elements.len()
    }

    /// Every element in order of creation, detached ones and template contents too. Far faster than a walk.
    pub fn elements(&self) -> impl Iterator<Item = Node<'_>> {
        self.elements.iter().map(|listed| self.node(listed.id))
    }

    /// Those of [`Self::elements`] that have one of these tags or one of these attributes.
    #[inline(always)]
    pub fn elements_among<const TAGS: usize, const KEYS: usize>(
        &self,
        tags: [Tag; TAGS],
        keys: [Attr; KEYS],
    ) -> impl Iterator<Item = Node<'_>> {
        let wanted = KeyFilter::of(&keys);
        let has_tag = move |tag: Tag| tags.iter().fold(false, |any, &listed| any | (listed == tag));
        let likely = self.elements.iter().filter(move |listed| has_tag(listed.tag) | listed.keys.overlaps(wanted));
        let is_sure = keys.iter().all(|&key| KeyFilter::is_exact_for(key));
        likely
            .map(|listed| self.node(listed.id))
            .filter(move |node| is_sure || has_tag(node.tag()) || node.attr_keys().any(|key| keys.contains(&key)))
    }

    /// The host of a shadow tree, or the element that holds a frame; `None` for the page's own scope.
    pub fn scope_owner(&self, scope: Scope) -> Option<Node<'_>> {
        Some(self.node(self.owners[scope.0.checked_sub(1)? as usize]))
    }

    /// Whether the page is in quirks mode, where selectors match ids and classes in any case.
    pub fn is_quirks(&self) -> bool {
        self.quirks
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    #[inline(always)]
    pub fn str(&self, span: Span) -> &str {
        let (text, range) = self.place_of(span);
        &text[range]
    }

    /// As [`Self::str`], without fetching the bytes at its ends to check them.
    #[inline(always)]
    fn bytes(&self, span: Span) -> &[u8] {
        let (text, range) = self.place_of(span);
        &text.as_bytes()[range]
    }

    #[inline(always)]
    fn place_of(&self, span: Span) -> (&str, Range<usize>) {
        let (start, end) = (span.start as usize, span.end as usize);
        match start.checked_sub(self.source.len()) {
            Some(offset) => (&self.stored, offset..offset + (end - start)),
            None => (&self.source, start..end),
        }
    }
}
