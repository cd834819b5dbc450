//! Chooses what of a page is printed.

use crate::page::{Extent, Fold, Page};
use crate::render::Format;

/// What survives, in document order.
#[derive(Debug, Default)]
pub struct Selection {
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece {
    /// All or part of a block's text. The view prints the nodes that this text touches.
    Text { block: u32, text: Extent },
    /// Marks what was left out, from this node on.
    More { node: u32, label: String },
}

/// Everything that a reader sees. Collapsed panels are content, so only the formats that can open them leave them shut.
pub fn visible(page: &Page, format: Format) -> Selection {
    let flow = &page.flow;
    let modal = page.modal().filter(|_| format.has_ids());
    let most_folded = if format.has_ids() { modal.map_or(Fold::Open, |modal| modal.fold) } else { Fold::Collapsed };
    let pieces = (modal.unwrap_or(&flow.containers[0]).blocks.range())
        .filter(|&index| flow.container_of(&flow.blocks[index]).fold <= most_folded)
        .map(|index| Piece::Text { block: index as u32, text: flow.blocks[index].text });
    Selection { pieces: pieces.collect() }
}
