//! Which control opens each collapsed panel.

use rustc_hash::FxHashMap;

use crate::dom::{NodeId, Tag};
use crate::flatten::{ContainerKind, MarkKind};
use crate::page::{MarkUse, Page};

/// By container: the node that opens it, where it is a panel and its control is in the view.
pub(super) fn openers(page: &Page) -> FxHashMap<u32, u32> {
    let flow = &page.flow;
    let panels = || {
        let panels = (0..).zip(&flow.containers).filter(|(_, container)| container.kind == ContainerKind::Panel);
        panels.filter_map(|(index, panel)| Some((index, control_of(page, panel.element)?)))
    };
    let mut nodes: FxHashMap<_, _> = panels().map(|(_, control)| (control, None)).collect();
    if nodes.is_empty() {
        return FxHashMap::default();
    }
    for (mark, mark_use) in flow.marks.iter().zip(&page.nodes().mark_uses) {
        if let (MarkKind::Control { .. }, &MarkUse::Node(node)) = (mark.kind, mark_use) {
            nodes.entry(mark.element).and_modify(|slot| *slot = slot.or(Some(node)));
        }
    }
    panels().filter_map(|(index, control)| Some((index, nodes[&control]?))).collect()
}

fn control_of(page: &Page, panel: NodeId) -> Option<NodeId> {
    let element = page.dom.node(panel);
    let summary = || element.children().find(|child| child.tag() == Tag::Summary).map(|summary| summary.id());
    if element.tag() == Tag::Details { summary() } else { page.styles.opener(panel) }
}
