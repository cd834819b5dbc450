//! React sends each late part of a page as `<div hidden id="S:1">` at the end, and a script moves its content to the
//! `<template id="B:1">` or `"P:1"` that holds its place.

use std::iter::successors;

use rustc_hash::FxHashMap;

use super::CopyBudget;
use crate::dom::{Attr, Dom, MAX_DEPTH, Node, NodeId, NodeKind, Tag};

/// What looking at one node takes from the budget.
const NODE_COST: usize = 8;

/// Puts each part that has arrived in the place of its template and its fallback.
pub(super) fn put_in_place(dom: &mut Dom, budget: &mut CopyBudget, templates: &[(NodeId, NodeId)]) {
    for (template, part) in templates_and_parts(dom, templates) {
        let Some((parent, replaced)) = place(dom.node(template), dom.node(part), budget) else { continue };
        let content: Vec<NodeId> = dom.node(part).children().map(Node::id).collect();
        for node in content {
            dom.take_out(node);
            dom.insert(parent, node, Some(template));
        }
        replaced.into_iter().for_each(|node| dom.take_out(node));
    }
}

fn templates_and_parts(dom: &Dom, templates: &[(NodeId, NodeId)]) -> Vec<(NodeId, NodeId)> {
    let mut waiting = FxHashMap::default();
    for template in templates.iter().map(|&(_, template)| dom.node(template)) {
        let id = template.attr(Attr::Id).unwrap_or_default();
        if let Some((prefix, number)) = id.rsplit_once("B:").or_else(|| id.rsplit_once("P:")) {
            waiting.entry((template.scope(), prefix, number)).or_insert(template.id());
        }
    }
    if waiting.is_empty() {
        return Vec::new();
    }
    let pairs = dom.elements_among([], [Attr::Id]).filter_map(|part| {
        let (prefix, number) = part.attr(Attr::Id)?.rsplit_once("S:")?;
        Some((waiting.remove(&(part.scope(), prefix, number))?, part.id()))
    });
    let mut pairs: Vec<_> = pairs.collect();
    // Outer places come first, so that no node moves twice.
    pairs.sort_unstable();
    pairs
}

/// The part's new parent and the nodes that it replaces. `None` if the tree would loop or grow too deep.
fn place(template: Node, part: Node, budget: &mut CopyBudget) -> Option<(NodeId, Vec<NodeId>)> {
    let depth = template.ancestors().count();
    let is_possible = part.tag() != Tag::Template
        && budget.spend(NODE_COST * depth)
        && template.is_in_page(&[])
        && part.is_in_page(&[])
        && template.ancestors().all(|above| above != part)
        && depth + height(part, budget)? <= MAX_DEPTH + 1;
    let parent = template.parent().filter(|_| is_possible)?;
    let mut replaced = vec![template.id()];
    replaced.extend(fallback(template, budget).into_iter().flatten());
    Some((parent.id(), replaced))
}

/// How many levels lie below a node.
fn height(node: Node, budget: &mut CopyBudget) -> Option<usize> {
    let (mut level, mut height) = (node.children().collect::<Vec<_>>(), 0);
    while !level.is_empty() {
        budget.spend(NODE_COST * level.len()).then_some(())?;
        (level, height) = (level.iter().flat_map(|node| node.children()).collect(), height + 1);
    }
    Some(height)
}

/// Comments open and close what is shown until a `B:` template's part arrives, and others may nest in it.
fn fallback(template: Node, budget: &mut CopyBudget) -> Option<Vec<NodeId>> {
    fn comment(node: Node<'_>) -> Option<&str> {
        (node.kind() == NodeKind::Comment).then(|| node.data())
    }
    template.attr(Attr::Id).filter(|id| id.contains("B:"))?;
    template.previous_sibling().and_then(comment).filter(|&mark| matches!(mark, "$?" | "$~"))?;
    let (mut nodes, mut open) = (Vec::new(), 1);
    for node in successors(template.next_sibling(), |node| node.next_sibling()) {
        match comment(node) {
            Some("/$") if open == 1 => return Some(nodes),
            Some("/$") => open -= 1,
            Some(mark) if mark.starts_with('$') => open += 1,
            _ => {}
        }
        budget.spend(NODE_COST).then_some(())?;
        nodes.push(node.id());
    }
    None
}
