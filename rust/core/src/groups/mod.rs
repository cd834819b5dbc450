//! What a reader takes as one thing: a run of blocks that misleads when it is cut or pulled apart.
//!
//! Each finder offers groups of its own kinds, and `tree` nests them. Pruning, main content, records, chunks and the
//! places in a diff all read the same groups.

pub mod boxes;
mod labelled;
mod lines;
mod lists;
mod sections;
mod tree;

pub use tree::{Group, GroupKind, Groups};

use crate::dom::Dom;
use crate::flatten::Flow;
use crate::style::Styles;
use boxes::BoxTree;

impl Groups {
    pub fn new(dom: &Dom, styles: &Styles, flow: &Flow) -> Self {
        let boxes = BoxTree::new(dom, flow);
        let lines = lines::Lines::new(dom, flow, &boxes);
        let mut found = Vec::new();
        labelled::find(&lines, styles, &mut found);
        lists::find(&lines, &mut found);
        sections::find(&lines, &mut found);
        Self::nest(found, boxes)
    }
}
