//! Finds a page's main content: scores each block, then chooses the blocks to keep.

use crate::aria::Role;
use crate::page::{ContainerKind, Fold, Page};

/// Which mistake to prefer where the scorer is unsure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Lean {
    /// Lose some content rather than keep boilerplate.
    Precision,
    #[default]
    Balanced,
    /// Keep some boilerplate rather than lose content.
    Recall,
}

impl Lean {
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "precision" => Self::Precision,
            "balanced" => Self::Balanced,
            "recall" => Self::Recall,
            _ => return None,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Options {
    /// Keep readers' comments. A forum's replies are content either way.
    pub comments: bool,
    pub lean: Lean,
    /// The output is the words alone, as in the text format: no figures, and no title unless it scores as content.
    pub plain: bool,
}

/// For each block, whether it is main content. Some block is, if any is visible.
pub fn main_blocks(page: &Page, _options: &Options) -> Vec<bool> {
    let scores = page.scores();
    let cut = scores.iter().copied().fold(0.0, f32::max).min(0.5);
    scores.iter().map(|&score| score >= cut).collect()
}

/// For each block, the probability that it is main content.
pub(crate) fn score(page: &Page) -> Vec<f32> {
    let flow = &page.flow;
    let is_chrome = |kind| {
        use Role::{Banner, Complementary, ContentInfo, Dialog, Navigation, Search};
        matches!(kind, ContainerKind::Region(Banner | Complementary | ContentInfo | Dialog | Navigation | Search))
    };
    let score = |block| match flow.container_of(block).fold {
        Fold::Menu => 0.0,
        _ if flow.containers_around(block).any(|(_, container)| is_chrome(container.kind)) => 0.05,
        _ => 0.8,
    };
    flow.blocks.iter().map(score).collect()
}
