//! Checking a document's columns against each other, so that building the tree can trust every index.

use super::ProcessCapture;
use super::format::{Document, Flags, Layout, Nodes, Rare, node_type};

/// What is wrong, in the protocol's own words.
type Check = Result<(), String>;

/// Chromium's have 32 characters. Every node is looked up by its frame's.
const LONGEST_FRAME_ID: usize = 256;

pub fn document(json: &str, document: &Document, capture: &ProcessCapture, style_count: Option<usize>) -> Check {
    let Document { nodes, layout, .. } = document;
    let strings = capture.strings.len();
    for (name, index) in [("documentURL", document.url), ("baseURL", document.base_url), ("frameId", document.frame_id)]
    {
        string_indexes(name, index.as_slice(), strings)?;
    }
    if document.frame_id.is_some_and(|id| capture.strings.raw(json, id).len() > LONGEST_FRAME_ID) {
        return Err(format!("frameId is longer than {LONGEST_FRAME_ID} bytes"));
    }
    dense_columns(nodes, strings)?;
    parents(nodes)?;
    rare_columns(nodes, capture)?;
    boxes(layout, nodes.parent_index.len())?;
    let Some(count) = style_count else { return Ok(()) };
    // A document's own row is always empty.
    match layout.styles.distinct.iter().find(|row| !row.is_empty() && row.len() != count) {
        Some(row) => Err(format!("computedStyles names {count} styles, but a row of styles has {}", row.len())),
        None => string_indexes("styles", layout.styles.distinct.items(), strings),
    }
}

fn dense_columns(nodes: &Nodes, strings: usize) -> Check {
    let count = nodes.parent_index.len();
    if count == 0 {
        return Err("it has no nodes".into());
    }
    let required = [("nodeType", nodes.node_type.len()), ("nodeName", nodes.node_name.len())];
    let optional = [
        ("nodeValue", nodes.node_value.len()),
        ("backendNodeId", nodes.backend_node_id.len()),
        ("attributes", nodes.attributes.len()),
    ];
    for column in required.into_iter().chain(optional.into_iter().filter(|&(_, length)| length != 0)) {
        equal_lengths(column, ("parentIndex", count))?;
    }
    if let Some(node) = nodes.attributes.iter().position(|row| row.len() % 2 != 0) {
        return Err(format!("the attributes of node {node} have a name without a value"));
    }
    string_indexes("nodeName", &nodes.node_name, strings)?;
    string_indexes("nodeValue", &nodes.node_value, strings)?;
    string_indexes("attributes", nodes.attributes.items(), strings)
}

/// A browser lists each node after its parent, which is also what rules out a cycle.
fn parents(nodes: &Nodes) -> Check {
    let count = nodes.parent_index.len();
    for (node, &parent) in nodes.parent_index.iter().enumerate() {
        let Ok(parent) = usize::try_from(parent) else {
            if node == 0 && parent == -1 {
                continue;
            }
            return Err(format!("the parentIndex of node {node} is {parent}, which is out of range"));
        };
        if parent >= count {
            return Err(format!("the parentIndex of node {node} is {parent}, which is out of range for {count} nodes"));
        } else if parent >= node {
            return Err(format!("the parents form a cycle or are out of order: node {node} has the parent {parent}"));
        } else if !matches!(nodes.node_type[parent], node_type::ELEMENT | node_type::DOCUMENT | node_type::FRAGMENT) {
            return Err(format!("the parent of node {node} is not an element"));
        }
    }
    Ok(())
}

fn rare_columns(nodes: &Nodes, capture: &ProcessCapture) -> Check {
    let count = nodes.parent_index.len();
    let rare = |name: &str, column: &Rare| {
        equal_lengths((&format!("{name}.value"), column.value.len()), (&format!("{name}.index"), column.index.len()))?;
        indexes(name, column.index.iter().map(|&index| index.into()), count, "nodes")
    };
    for (name, column) in [
        ("shadowRootType", &nodes.shadow_root_type),
        ("textValue", &nodes.text_value),
        ("inputValue", &nodes.input_value),
        ("pseudoType", &nodes.pseudo_type),
    ] {
        rare(name, column)?;
        string_indexes(name, &column.value, capture.strings.len())?;
    }
    let frames = &nodes.content_document_index;
    rare("contentDocumentIndex", frames)?;
    indexes(
        "contentDocumentIndex",
        frames.value.iter().map(|&index| index.into()),
        capture.documents.len(),
        "documents",
    )?;
    flags("inputChecked", nodes.input_checked.as_ref(), count, "nodes")?;
    flags("optionSelected", nodes.option_selected.as_ref(), count, "nodes")?;
    flags("isClickable", Some(&nodes.is_clickable), count, "nodes")
}

fn boxes(layout: &Layout, node_count: usize) -> Check {
    let rows = ("layout.nodeIndex", layout.node_index.len());
    indexes(rows.0, layout.node_index.iter().map(|&index| index.into()), node_count, "nodes")?;
    equal_lengths(("layout.bounds", layout.bounds.len()), rows)?;
    for column in [("layout.styles", layout.styles.indexes.len()), ("layout.paintOrders", layout.paint_orders.len())] {
        if column.1 != 0 {
            equal_lengths(column, rows)?;
        }
    }
    if let Some(row) = layout.bounds.iter().position(|row| !matches!(row.len(), 0 | 4)) {
        return Err(format!("row {row} of layout.bounds does not have four numbers"));
    }
    flags("stackingContexts", Some(&layout.stacking_contexts), rows.1, "layout rows")
}

fn equal_lengths((name, length): (&str, usize), (other, other_length): (&str, usize)) -> Check {
    if length == other_length {
        return Ok(());
    }
    Err(format!("arrays of unequal length: {name} has {length} items and {other} has {other_length}"))
}

fn flags(name: &str, column: Option<&Flags>, count: usize, things: &str) -> Check {
    indexes(name, column.iter().flat_map(|column| &column.index).map(|&index| index.into()), count, things)
}

fn string_indexes(name: &str, column: &[i32], count: usize) -> Check {
    indexes(name, column.iter().filter(|&&index| index != -1).map(|&index| index.into()), count, "strings")
}

fn indexes(name: &str, mut column: impl Iterator<Item = i64>, count: usize, things: &str) -> Check {
    match column.find(|index| !(0..count as i64).contains(index)) {
        Some(index) => Err(format!("{name} holds the index {index}, which is out of range for {count} {things}")),
        None => Ok(()),
    }
}
