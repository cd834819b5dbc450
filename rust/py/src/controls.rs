//! A snapshot's controls, for comparing them with the browser's own accessibility tree.

use pyo3::prelude::*;

use crate::page::Page;

/// Each control's `backendNodeId`, role, accessible name and printed name.
#[pyfunction]
pub fn dump_controls(page: &Page) -> Vec<(u32, &'static str, String, String)> {
    let page = &page.0;
    let controls = page.nodes().all.iter().filter(|node| node.role.is_control());
    controls
        .filter_map(|node| {
            let key = page.dom.source_key(node.element)?.backend_node_id;
            let accessible = page.names().name(page.dom.node(node.element), node.role);
            Some((key, node.role.as_str(), accessible.into_owned(), page.name_of(node).into_owned()))
        })
        .collect()
}
