//! Puts what is kept in its printed order, and finds the gaps between the pieces.

use std::ops::Range;

use super::eligibility::Eligibility;
use super::selection::Piece;
use crate::flatten::Extent;
use crate::page::Page;
use crate::semantics::aria::Role;

/// What is left out between two pieces.
pub(super) struct Gap {
    /// The piece that it comes before.
    pub place: usize,
    /// Indexes into [`Gaps::left_out`].
    pub nodes: Range<usize>,
    /// Whether it is only the rest of the lines beside it, whose own "…" shows it.
    pub is_inside_lines: bool,
}

#[derive(Default)]
pub(super) struct Gaps {
    pub pieces: Vec<Piece>,
    pub all: Vec<Gap>,
    /// The nodes that are left out, whole or in part, and that a marker must lead to.
    pub left_out: Vec<u32>,
    /// By block: whether any of it is kept.
    pub is_kept: Vec<bool>,
}

impl Gaps {
    /// `pieces` are in document order, and `order` is that in which blocks are printed, if it is another.
    pub fn new(page: &Page, eligibility: &Eligibility, pieces: &[Piece], order: Option<&[u32]>) -> Self {
        let blocks = &page.flow.blocks;
        let mut of_block = vec![Extent::default(); blocks.len()];
        for (index, piece) in pieces.iter().enumerate() {
            if let Piece::Text { block, .. } = *piece {
                let own = &mut of_block[block as usize];
                *own = Extent::new(if own.is_empty() { index } else { own.start as usize }, index + 1);
            }
        }
        let is_kept = of_block.iter().map(|own| !own.is_empty()).collect();
        let mut gaps = Self { pieces: Vec::with_capacity(pieces.len()), is_kept, ..Self::default() };
        for block in (0..blocks.len()).map(|place| order.map_or(place, |order| order[place] as usize)) {
            let mut rest = blocks[block].text;
            for piece in &pieces[of_block[block].range()] {
                let Piece::Text { text, .. } = *piece else { continue };
                gaps.leave_out(page, eligibility, block, Extent { end: text.start, ..rest });
                gaps.pieces.push(piece.clone());
                rest.start = text.end;
            }
            gaps.leave_out(page, eligibility, block, rest);
        }
        gaps
    }

    #[inline]
    fn leave_out(&mut self, page: &Page, eligibility: &Eligibility, block: usize, text: Extent) {
        if text.is_empty() || !eligibility.marks_cuts_in(page, block) {
            return;
        }
        let place = self.pieces.len();
        for (index, part) in page.nodes().touching(&page.flow, block, text) {
            let node = &page.nodes().all[index];
            let has_words = || !page.flow.trim(part).is_empty();
            let is_seen =
                if node.role == Role::Image { eligibility.prints_images } else { eligibility.has_ids || has_words() };
            if !is_seen || eligibility.is_copy(index) {
                continue;
            }
            if self.all.last().is_none_or(|gap| gap.place != place) {
                self.all.push(Gap { place, nodes: self.left_out.len()..self.left_out.len(), is_inside_lines: true });
            }
            let gap = self.all.last_mut().expect("one was just added");
            gap.is_inside_lines &= node.inline || part != node.text;
            if eligibility.marked.contains(index) && eligibility.focus != Some(index) {
                self.left_out.push(index as u32);
                gap.nodes.end += 1;
            }
        }
    }

    /// The table of the piece at `place`, if that is a row.
    pub fn table_at(&self, page: &Page, place: usize) -> Option<u32> {
        let &Piece::Text { block, .. } = self.pieces.get(place)? else { return None };
        let block = &page.flow.blocks[block as usize];
        block.kind.is_row().then_some(block.container)
    }

    pub fn is_among_rows(&self, page: &Page, place: usize) -> bool {
        place > 0 && self.table_at(page, place).is_some_and(|table| self.table_at(page, place - 1) == Some(table))
    }
}
