//! Output cannot switch between tabs, so each tab's label goes before its own panel. Markdown and text move it there.

use rustc_hash::FxHashMap;

use crate::flatten::{Flow, Tab};
use crate::prune::{Piece, Selection};

pub struct TabLabels<'a> {
    /// The tabs whose panels are printed and have not been reached, last first.
    waiting: Vec<&'a Tab>,
    /// For each block with labels, how many of its letters stay in it.
    letters_left: FxHashMap<u32, usize>,
}

impl<'a> TabLabels<'a> {
    pub fn new(flow: &'a Flow, selection: &Selection) -> Self {
        let pieces = selection.pieces.iter().filter(|_| !flow.tabs.is_empty());
        let mut printed: Vec<u32> = pieces
            .filter_map(|piece| if let Piece::Text { block, .. } = piece { Some(*block) } else { None })
            .collect();
        printed.sort_unstable();
        let first_printed = |tab: &Tab| {
            printed
                .get(printed.partition_point(|&block| block < tab.panel.start))
                .filter(|&&block| block < tab.panel.end)
        };
        let letters = |text| flow.str(text).chars().filter(|c| c.is_alphanumeric()).count();
        let (mut waiting, mut letters_left) = (Vec::new(), FxHashMap::default());
        for (tab, &first) in flow.tabs.iter().rev().filter_map(|tab| Some((tab, first_printed(tab)?))) {
            let left = letters_left
                .entry(tab.label_block)
                .or_insert_with(|| letters(flow.blocks[tab.label_block as usize].text));
            *left = left.saturating_sub(letters(tab.label));
            // A panel often starts with its label as a heading.
            if flow.str(flow.trim(flow.blocks[first as usize].text)) != flow.str(tab.label) {
                waiting.push(tab);
            }
        }
        Self { waiting, letters_left }
    }

    /// Whether a block holds only labels that are printed elsewhere.
    #[inline]
    pub fn has_moved(&self, block: u32) -> bool {
        !self.letters_left.is_empty() && self.letters_left.get(&block) == Some(&0)
    }

    /// The next tab whose label goes before this block.
    #[inline]
    pub fn next_before(&mut self, block: u32) -> Option<&'a Tab> {
        self.waiting.pop_if(|tab| tab.panel.start <= block)
    }
}
