//! What the tests, the fuzzers and the trainers reach. Wheels are built without it.

pub use crate::content::sample::{Sample, TrainingRows};
pub use crate::dom::Node;
pub use crate::read::{decode, html, read};
pub use crate::semantics::{aria, math, metadata};
pub use crate::style::resolve as resolve_styles;

use crate::prune::{Piece, Selection};
use crate::{Format, Page, RenderOptions, render};

/// A block as the text format prints it.
pub fn block_text(page: &Page, block: u32) -> String {
    let options = RenderOptions { format: Format::Text, urls: false, images: false };
    let pieces = vec![Piece::Text { block, text: page.flow.blocks[block as usize].text }];
    render(page, &Selection { pieces, ..Selection::default() }, options).texts().collect()
}
