//! What `stats` and `explain` read.

use pyo3::prelude::*;
use semdom_core::{Entry, entries, markup};

use crate::page::Page;

type EntryRow = (Option<usize>, Option<u32>, &'static str, String, Option<f32>);

/// Each entry's block, id, label, text and content score.
#[pyfunction]
pub fn audit_entries(py: Python<'_>, page: &Page) -> Vec<EntryRow> {
    let row = |entry: Entry| {
        (entry.block, entry.id, entry.label, entry.text, entry.block.map(|block| page.0.scores()[block]))
    };
    py.detach(|| entries(&page.0).into_iter().map(row).collect())
}

/// The page's markup and number of nodes: whole, and then without what is hidden.
#[pyfunction]
pub fn audit_markup(py: Python<'_>, page: &Page) -> [(String, usize); 2] {
    let dom = &page.0.dom;
    py.detach(|| {
        let whole = if dom.is_captured() { markup(&page.0, false).0 } else { dom.source().to_owned() };
        [(whole, dom.node_count() - 1), markup(&page.0, true)]
    })
}
