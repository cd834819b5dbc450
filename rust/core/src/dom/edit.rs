//! Building the tree. Only the readers of sources do this; every later stage sees it finished.

use std::num::NonZeroU32;

use super::{AttributeList, ClassLists, Dom, ElementSummary, Namespace, NodeData, NodeId, NodeKind, Scope, Span, Tag};
use crate::base::{Limits, Quantity, Shared};

impl Dom {
    /// A tree that holds only its root.
    pub(crate) fn new(source: Shared<str>, limits: Limits) -> Self {
        let most_size = limits.most(Quantity::Nodes);
        let nodes = expected_nodes(&source, most_size);
        let expected = nodes.min(source.len() / 24);
        let mut dom = Self {
            source,
            stored: String::with_capacity(expected * 6),
            nodes: Vec::with_capacity(nodes),
            attributes: Vec::with_capacity(expected),
            deferred: Vec::new(),
            class_lists: ClassLists::with_capacity((expected / 16).min(400)),
            elements: Vec::with_capacity(nodes / 2),
            scopes: Vec::new(),
            owners: Vec::new(),
            overflowed: false,
            most_size,
            quirks: false,
            capture: None,
            moves: Default::default(),
        };
        dom.create(NodeKind::Document, Span::default());
        dom
    }

    pub(crate) fn set_quirks(&mut self, quirks: bool) {
        self.quirks = quirks;
    }

    /// Keeps a string that the source does not hold.
    pub(crate) fn store(&mut self, text: &str) -> Span {
        self.store_with(|stored| stored.push_str(text))
    }

    /// Keeps whatever `write` appends.
    #[inline]
    pub(crate) fn store_with(&mut self, write: impl FnOnce(&mut String)) -> Span {
        let before = self.stored.len();
        write(&mut self.stored);
        match u32::try_from(self.source.len() + self.stored.len()) {
            Ok(end) => Span { start: (self.source.len() + before) as u32, end },
            Err(_) => {
                self.stored.truncate(before);
                self.overflowed = true;
                Span::default()
            }
        }
    }

    /// Whether text was lost because the strings outgrew what spans can address.
    pub(crate) fn overflowed(&self) -> bool {
        self.overflowed
    }

    #[inline(always)]
    fn next_id(&self) -> NodeId {
        NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32))
    }

    #[inline(always)]
    fn push(&mut self, data: NodeData) -> NodeId {
        let id = self.next_id();
        if data.kind == NodeKind::Element {
            self.elements.push(ElementSummary { id, tag: data.tag, keys: data.attributes.keys });
        }
        self.nodes.push(data);
        id
    }

    /// A detached node that is not an element.
    #[inline(always)]
    pub(crate) fn create(&mut self, kind: NodeKind, text: Span) -> NodeId {
        self.push(NodeData::detached(kind, text))
    }

    /// A text that is the last child of `parent`. It is written once, where creating and appending it take two steps.
    #[inline(always)]
    pub(crate) fn append_text(&mut self, parent: NodeId, text: Span, is_blank: bool) {
        let previous = self.link_last(parent, self.next_id());
        self.push(NodeData { is_blank, parent: Some(parent), previous, ..NodeData::detached(NodeKind::Text, text) });
    }

    /// A detached element. The name is needed only where the tag is `Other`.
    #[inline(always)]
    pub(crate) fn create_element(
        &mut self,
        tag: Tag,
        name: Span,
        namespace: Namespace,
        attributes: AttributeList,
    ) -> NodeId {
        let class_list = self.number_classes(attributes);
        let attributes = if tag == Tag::Other { self.add_element_name(attributes, name) } else { attributes };
        self.push(NodeData { tag, namespace, attributes, class_list, ..NodeData::detached(NodeKind::Element, name) })
    }

    /// A detached copy of a node, without its children.
    pub(crate) fn copy(&mut self, original: NodeId) -> NodeId {
        let NodeData { kind, tag, namespace, attributes, class_list, .. } = self.nodes[original.index()];
        let copy =
            self.push(NodeData { tag, namespace, attributes, class_list, ..NodeData::detached(kind, Span::default()) });
        if let Some(&scope) = self.scopes.get(original.index()) {
            self.set_scope(copy, scope);
        }
        copy
    }

    /// Makes a detached node the last child of `parent`.
    #[inline(always)]
    pub(crate) fn append(&mut self, parent: NodeId, child: NodeId) {
        let previous = self.link_last(parent, child);
        let data = &mut self.nodes[child.index()];
        (data.parent, data.previous) = (Some(parent), previous);
    }

    /// Links `parent` and its last child, which is returned, to a new last child.
    #[inline(always)]
    fn link_last(&mut self, parent: NodeId, child: NodeId) -> Option<NodeId> {
        let data = &mut self.nodes[parent.index()];
        let previous = data.last_child.replace(child);
        match previous {
            Some(previous) => self.nodes[previous.index()].next = Some(child),
            None => data.first_child = Some(child),
        }
        previous
    }

    /// Puts a detached node before the child `next` of `parent`, or last if there is none.
    pub(crate) fn insert(&mut self, parent: NodeId, child: NodeId, next: Option<NodeId>) {
        let Some(next) = next else { return self.append(parent, child) };
        let previous = self.nodes[next.index()].previous.replace(child);
        match previous {
            Some(previous) => self.nodes[previous.index()].next = Some(child),
            None => self.nodes[parent.index()].first_child = Some(child),
        }
        let data = &mut self.nodes[child.index()];
        (data.parent, data.previous, data.next) = (Some(parent), previous, Some(next));
    }

    pub(crate) fn detach(&mut self, node: NodeId) {
        let data = &mut self.nodes[node.index()];
        let Some(parent) = data.parent.take() else { return };
        let (previous, next) = (data.previous.take(), data.next.take());
        match previous {
            Some(previous) => self.nodes[previous.index()].next = next,
            None => self.nodes[parent.index()].first_child = next,
        }
        match next {
            Some(next) => self.nodes[next.index()].previous = previous,
            None => self.nodes[parent.index()].last_child = previous,
        }
    }

    /// Detaches and returns a node's first child.
    pub(crate) fn take_first_child(&mut self, parent: NodeId) -> Option<NodeId> {
        let child = self.nodes[parent.index()].first_child?;
        self.detach(child);
        Some(child)
    }

    pub(crate) fn detach_children(&mut self, parent: NodeId) {
        while self.take_first_child(parent).is_some() {}
    }

    pub(crate) fn move_children(&mut self, from: NodeId, to: NodeId) {
        while let Some(child) = self.take_first_child(from) {
            self.append(to, child);
        }
    }

    /// A scope for the shadow tree or the frame of `owner`.
    pub(crate) fn create_scope(&mut self, owner: NodeId) -> Scope {
        self.owners.push(owner);
        Scope(self.owners.len() as u32)
    }

    pub(crate) fn set_scope(&mut self, node: NodeId, scope: Scope) {
        self.scopes.resize(self.nodes.len(), Scope::default());
        self.scopes[node.index()] = scope;
    }

    /// Puts `first`, and every node that was created after it, in a scope.
    pub(crate) fn set_scope_from(&mut self, first: NodeId, scope: Scope) {
        self.scopes.resize(first.index(), Scope::default());
        self.scopes.resize(self.nodes.len(), scope);
    }
}

/// Enough for most pages, since growing a table copies it and leaves the old one in memory for a while.
fn expected_nodes(source: &str, most: usize) -> usize {
    const SMALL_PAGE_NODES: usize = 1 << 19;
    match source.len() / 24 {
        guess @ ..=SMALL_PAGE_NODES => guess,
        // A huge page may be all text, so it has to earn its room.
        _ => (memchr::memchr_iter(b'<', source.as_bytes()).count() * 2).min(most) + SMALL_PAGE_NODES / 8,
    }
}

impl NodeData {
    #[inline]
    fn detached(kind: NodeKind, text: Span) -> Self {
        Self {
            kind,
            namespace: Namespace::Html,
            tag: Tag::Other,
            is_blank: false,
            parent: None,
            first_child: None,
            last_child: None,
            previous: None,
            next: None,
            attributes: AttributeList::holding(text),
            class_list: None,
        }
    }
}
