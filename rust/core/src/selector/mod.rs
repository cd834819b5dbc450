//! CSS selectors: finding the elements that one matches, and writing one for an element.

use crate::dom::{Dom, Node, NodeId};
use crate::{Error, Result};

#[derive(Debug, Clone)]
pub struct Selector;

impl Selector {
    pub fn parse(text: &str) -> Result<Self> {
        Err(Error::Option(format!("cannot use the selector {text:?}: selectors are not built yet")))
    }

    /// The matching elements in document order, in shadow trees and frames too.
    pub fn select(&self, _dom: &Dom) -> Vec<NodeId> {
        Vec::new()
    }
}

pub struct Paths<'a> {
    dom: &'a Dom,
}

impl<'a> Paths<'a> {
    pub fn new(dom: &'a Dom) -> Self {
        Self { dom }
    }

    /// A selector that matches this element and no other.
    pub fn unique(&self, node: NodeId) -> String {
        let node = self.dom.node(node);
        let place = |node: Node| node.parent()?.child_elements().position(|sibling| sibling == node);
        let path = std::iter::once(node).chain(node.ancestors()).filter_map(place);
        let mut steps: Vec<_> = path.map(|index| format!(":nth-child({})", index + 1)).collect();
        steps.reverse();
        format!(":root{}", steps.join(" > "))
    }
}
