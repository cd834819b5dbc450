//! Declarative shadow roots, resolved into the flat tree: <https://drafts.csswg.org/css-scoping/#flattening>

use rustc_hash::{FxHashMap, FxHashSet};

use crate::dom::{Attr, Dom, Namespace, Node, NodeId, NodeKind, Tag};

/// The first slot of each name in one shadow tree.
type Slots = FxHashMap<String, NodeId>;

/// Attaches those of the templates that declare a shadow root, and says whether any did.
pub fn attach(dom: &mut Dom, parents_and_templates: &[(NodeId, NodeId)]) -> bool {
    let mut hosts = FxHashSet::default();
    let declares_root = |&(host, template): &(NodeId, NodeId)| {
        is_shadow_root(dom.node(template)) && hosts.insert(host) && can_host(dom.node(host))
    };
    let roots: Vec<_> = parents_and_templates.iter().copied().filter(declares_root).collect();

    // With every root cut loose, each walk sees one tree alone, and slots are found before any node has moved.
    roots.iter().for_each(|&(_, root)| dom.detach(root));
    let slots: Vec<_> = roots.iter().map(|&(host, root)| enter_scope(dom, host, root)).collect();
    for (&(host, root), slots) in roots.iter().zip(&slots) {
        assign_children(dom, host, slots);
        dom.move_children(root, host);
    }
    !roots.is_empty()
}

fn is_shadow_root(template: Node) -> bool {
    // Chromium writes `shadowmode` in MHTML.
    let mode = template.attr(Attr::Shadowrootmode).or_else(|| template.attr_named("shadowmode"));
    mode.is_some_and(|mode| mode.eq_ignore_ascii_case("open") || mode.eq_ignore_ascii_case("closed"))
}

/// <https://dom.spec.whatwg.org/#valid-shadow-host-name>
fn can_host(element: Node) -> bool {
    use Tag::*;
    element.namespace() == Namespace::Html
        && match element.tag() {
            Article | Aside | Blockquote | Body | Div | Footer | H1 | H2 | H3 | H4 | H5 | H6 | Header | Main | Nav
            | P | Section | Span => true,
            Other => element.name().contains('-'),
            _ => false,
        }
}

/// Gives a shadow tree a scope of its own, and finds its slots.
fn enter_scope(dom: &mut Dom, host: NodeId, root: NodeId) -> Slots {
    let scope = dom.create_scope(host);
    for id in dom.node(root).descendants().map(Node::id).collect::<Vec<_>>() {
        dom.set_scope(id, scope);
    }
    let (root, mut slots) = (dom.node(root), Slots::default());
    let mut next = root.first_child();
    while let Some(node) = next {
        if node.tag() == Tag::Slot && node.namespace() == Namespace::Html {
            slots.entry(node.attr(Attr::Name).unwrap_or_default().to_owned()).or_insert(node.id());
        }
        next = node.first_child().filter(|_| node.tag() != Tag::Template).or_else(|| node.next_outside(root));
    }
    slots
}

/// Moves each child of a host to its slot, in place of the slot's fallback. A child with no slot is not rendered.
fn assign_children(dom: &mut Dom, host: NodeId, slots: &Slots) {
    let mut filled = FxHashSet::default();
    while let Some(child) = dom.take_first_child(host) {
        let node = dom.node(child);
        if matches!(node.kind(), NodeKind::Element | NodeKind::Text)
            && let Some(&slot) = slots.get(node.attr(Attr::Slot).unwrap_or_default())
        {
            if filled.insert(slot) {
                dom.detach_children(slot);
            }
            dom.append(slot, child);
        }
    }
}
