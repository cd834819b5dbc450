//! What a block is inside: the headings over it, and the items and quotes that indent it.

use super::Page;
use crate::flatten::{BlockKind, ContainerKind};
use crate::groups::GroupKind;

impl Page {
    /// The blocks of the headings that a block is under, outermost first. A card's name is one if it is set as one.
    pub fn headings_over(&self, block: usize) -> Vec<usize> {
        const MOST_HEADINGS: usize = 6;
        let is_heading = |&head: &usize| matches!(self.flow.blocks[head].kind, BlockKind::Heading(_));
        let titled = self.groups().headed_around(block).filter(|group| group.kind != GroupKind::Panel);
        let mut headings: Vec<usize> =
            titled.filter_map(|group| group.head.range().find(is_heading)).take(MOST_HEADINGS).collect();
        headings.dedup();
        headings.reverse();
        headings
    }

    /// By container: the innermost item or quote that indents its content, or 0, and how many do.
    pub fn indents(&self) -> &[(u32, u8)] {
        /// Deeper nesting is printed at this depth, so that output stays in proportion to the page.
        const MOST_DEPTH: u8 = 16;
        self.indents.get_or_init(|| {
            let mut indents = vec![(0, 0); self.flow.containers.len()];
            for (index, container) in self.flow.containers.iter().enumerate().skip(1) {
                let (outer, depth) = indents[container.parent as usize];
                let nests = matches!(container.kind, ContainerKind::Item { .. } | ContainerKind::Quote);
                indents[index] = if nests && depth < MOST_DEPTH { (index as u32, depth + 1) } else { (outer, depth) };
            }
            indents
        })
    }
}
