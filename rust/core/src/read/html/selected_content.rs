//! A `selectedcontent` element shows a copy of the chosen option:
//! <https://html.spec.whatwg.org/multipage/form-elements.html#the-selectedcontent-element>

use rustc_hash::FxHashSet;

use super::CopyBudget;
use crate::dom::{Attr, Dom, Node, NodeId, Tag};

/// What looking at or copying one node takes from the budget, besides its text.
const NODE_COST: usize = 8;

/// Fills the first `selectedcontent` of each `select`.
pub(super) fn fill(dom: &mut Dom, selects_and_targets: &[(NodeId, NodeId)], budget: &mut CopyBudget) {
    let mut filled = FxHashSet::default();
    for &(select, target) in selects_and_targets {
        if budget.is_spent() || !filled.insert(select) || dom.node(select).has_attr(Attr::Multiple) {
            continue;
        }
        let cost = dom.node(select).descendants().map(|node| NODE_COST + node.data().len()).sum();
        if budget.spend(cost)
            && let Some(option) = chosen_option(dom.node(select))
            && !option.descendants().any(|node| node.id() == target)
        {
            let option = option.id();
            dom.detach_children(target);
            copy_children(dom, option, target);
        }
    }
}

fn chosen_option(select: Node<'_>) -> Option<Node<'_>> {
    let mut options = select.descendants().filter(|node| node.tag() == Tag::Option);
    let marked = options.clone().filter(|option| option.has_attr(Attr::Selected)).last();
    marked.or_else(|| options.find(|option| !option.has_attr(Attr::Disabled)))
}

fn copy_children(dom: &mut Dom, from: NodeId, to: NodeId) {
    let mut unfilled = vec![(from, to)];
    while let Some((original, copy)) = unfilled.pop() {
        for child in dom.node(original).children().map(Node::id).collect::<Vec<_>>() {
            let child_copy = dom.copy(child);
            dom.append(copy, child_copy);
            unfilled.push((child, child_copy));
        }
    }
}
