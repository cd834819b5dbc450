//! What survives of a page, with a mark at every cut.

use std::borrow::Cow;

use crate::flatten::{Block, BlockKind, Extent};
use crate::view::{Joining, OptionFilter};

/// In document order, except that the head of a card or post may come before the rest of it.
#[derive(Default)]
pub struct Selection {
    pub pieces: Vec<Piece>,
    pub option_filter: OptionFilter,
    pub narrowed: NarrowedTables,
    pub joining: Joining,
    /// Whether a larger budget would have kept more.
    pub is_cut: bool,
    /// About how many tokens of the budget it takes.
    pub spent: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece {
    /// All or part of a block's text. The view prints the nodes that this text touches.
    Text { block: u32, text: Extent },
    /// Something is left out here. `focus` on this node shows it.
    More { node: u32, label: Box<str> },
    /// Something is left out here.
    Cut,
    /// Rows are left out between two that are kept.
    CutRows,
}

/// The tables that print only some columns: each one's container, and a bit for each column that it keeps.
#[derive(Debug, Default, Clone)]
pub struct NarrowedTables(pub Vec<(u32, u64)>);

impl NarrowedTables {
    pub fn columns_of(&self, row: &Block) -> Option<u64> {
        self.0.iter().find(|&&(table, _)| table == row.container && row.kind.is_row()).map(|&(_, columns)| columns)
    }

    /// The cells to print of a row, which are given and returned with tabs between them. The header of a
    /// narrowed table ends in a column "…".
    pub fn printed_cells<'a>(&self, row: &Block, cells: &'a str) -> Cow<'a, str> {
        let Some(columns) = self.columns_of(row) else { return cells.into() };
        let kept = cells.split('\t').zip(0..u64::BITS).filter(|&(_, column)| columns >> column & 1 == 1);
        let sign = (row.kind == BlockKind::HeaderRow).then_some("…");
        kept.map(|(cell, _)| cell).chain(sign).collect::<Vec<_>>().join("\t").into()
    }
}
