//! What the tests, the fuzzers and the trainers reach. Wheels are built without it.

pub use crate::content::sample::{Sample, TrainingRows};
pub use crate::dom::Node;
pub use crate::prune::RankingSample;
pub use crate::read::{decode, html, read};
pub use crate::semantics::{aria, math, metadata};
pub use crate::style::resolve as resolve_styles;

/// A block as the text format prints it.
pub fn block_text(page: &crate::Page, block: u32) -> String {
    crate::render::words_of(page, &page.flow.blocks[block as usize])
}
