//! Building the tree. Only the readers of sources do this; every later stage sees it finished.

use std::num::NonZeroU32;

use super::{Attribute, Dom, Namespace, NodeData, NodeId, NodeKind, Scope, Span, Tag};

impl Dom {
    /// A tree that holds only its root.
    pub fn new(source: String) -> Self {
        let mut dom = Self { source, stored: String::new(), nodes: Vec::new(), attributes: Vec::new(), elements: 0 };
        dom.create(NodeKind::Document, Span::default());
        dom
    }

    /// Keeps a string that the source does not hold.
    pub fn store(&mut self, text: &str) -> Span {
        let start = (self.source.len() + self.stored.len()) as u32;
        self.stored.push_str(text);
        Span { start, end: start + text.len() as u32 }
    }

    /// A detached node.
    pub fn create(&mut self, kind: NodeKind, text: Span) -> NodeId {
        let id = NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32));
        self.nodes.push(NodeData {
            kind,
            namespace: Namespace::Html,
            tag: Tag::Other,
            scope: Scope::default(),
            parent: None,
            first_child: None,
            last_child: None,
            previous: None,
            next: None,
            text,
            attributes: (0, 0),
        });
        id
    }

    /// A detached element.
    pub fn create_element(&mut self, tag: Tag, name: Span, namespace: Namespace, attributes: &[Attribute]) -> NodeId {
        let id = self.create(NodeKind::Element, name);
        let start = self.attributes.len() as u32;
        self.attributes.extend_from_slice(attributes);
        self.elements += 1;
        let data = &mut self.nodes[id.index()];
        (data.tag, data.namespace, data.attributes) = (tag, namespace, (start, self.attributes.len() as u32));
        id
    }

    /// Makes a detached node the last child of `parent`.
    pub fn append(&mut self, parent: NodeId, child: NodeId) {
        let previous = self.nodes[parent.index()].last_child.replace(child);
        match previous {
            Some(previous) => self.nodes[previous.index()].next = Some(child),
            None => self.nodes[parent.index()].first_child = Some(child),
        }
        let data = &mut self.nodes[child.index()];
        (data.parent, data.previous) = (Some(parent), previous);
    }
}
