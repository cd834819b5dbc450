//! Which shadow tree each node belongs to. A snapshot is already flat, and says only whether a node is in an open or
//! a closed shadow tree, so where one tree lies within another of the same kind its edges are inferred.

use rustc_hash::FxHashMap;

use super::format::StringIndex;
use crate::dom::{Attr, Dom, Node, NodeId, Scope, Tag};

pub struct ShadowScopes {
    document: Scope,
    /// The `shadowRootType` of each shadow tree.
    kinds: FxHashMap<Scope, StringIndex>,
    by_host: FxHashMap<NodeId, Scope>,
}

impl ShadowScopes {
    pub fn new(document: Scope) -> Self {
        Self { document, kinds: FxHashMap::default(), by_host: FxHashMap::default() }
    }

    /// Sets the scope of a node that has just been appended to `parent`.
    #[inline]
    pub fn assign(&mut self, dom: &mut Dom, parent: NodeId, node: NodeId, kind: Option<StringIndex>) {
        let scope = kind.map_or(self.document, |kind| self.shadow_scope(dom, parent, node, kind));
        dom.set_scope(node, scope);
    }

    fn shadow_scope(&mut self, dom: &mut Dom, parent: NodeId, node: NodeId, kind: StringIndex) -> Scope {
        let element = dom.node(parent);
        let is_of_kind = |scope: Scope| self.kinds.get(&scope) == Some(&kind);
        if element.tag() == Tag::Slot
            && let Some(outer) = dom.scope_owner(element.scope()).map(Node::scope).filter(|&outer| is_of_kind(outer))
            && dom.node(node).attr(Attr::Slot).unwrap_or_default() == element.attr(Attr::Name).unwrap_or_default()
        {
            return outer;
        }
        let is_custom = element.tag() == Tag::Other && element.name().bytes().take(64).any(|byte| byte == b'-');
        if is_of_kind(element.scope()) && !is_custom {
            return element.scope();
        }
        let scope = *self.by_host.entry(parent).or_insert_with(|| dom.create_scope(parent));
        self.kinds.insert(scope, kind);
        scope
    }
}
