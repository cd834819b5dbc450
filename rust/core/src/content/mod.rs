//! Finds a page's main content: scores each block, then chooses the blocks to keep.
//!
//! A block that has words is a `passage`, and `parts` is the tree of the elements that hold them. `measurements` holds
//! both, with the hashed `tokens` of their markup and words. The `model` weighs the tokens for a first guess, and its
//! boosted trees revise that from the `features` and the `guesses` nearby. `choice` turns the scores into an answer,
//! after rules have taken out the `boilerplate` and before `completion` makes whole what would mislead in pieces.

mod boilerplate;
mod choice;
mod completion;
mod extras;
mod features;
mod figures;
mod grouping;
mod guesses;
mod head;
mod hints;
mod measurements;
mod model;
mod notes;
mod parts;
mod passage;
#[cfg(feature = "dev")]
pub mod sample;
mod scorer;
mod tokens;
mod words;

pub use choice::main_blocks;

use crate::base::scale;
use crate::flatten::FlatPage;
use crate::groups::Groups;
use features::Features;
use measurements::Measurements;
use model::Model;

/// Rebuilt by `python -m corpus.train`, which any change to the features calls for.
static MODEL: &[u8] = include_bytes!("model.bin");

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

/// What the model makes of a page.
pub struct Scores {
    /// For each block, the probability that it is main content.
    pub by_block: Vec<f32>,
    measured: Measurements,
}

impl Scores {
    pub fn new(page: &FlatPage<'_>, groups: &Groups) -> Self {
        Self::with_model(page, groups, &Model::read(MODEL).expect("the shipped model is well formed"))
    }

    fn with_model(page: &FlatPage<'_>, groups: &Groups, model: &Model<'_>) -> Self {
        let measured = Measurements::new(page, groups);
        let mut by_block = vec![0.0; page.flow.blocks.len()];
        if !measured.passages.all.is_empty() {
            let logits = scorer::logits(&Features::new(&measured, model), model);
            let (mut start, mut previous) = (0, 0.0);
            for (passage, logit) in measured.passages.all.iter().zip(logits) {
                let (block, score) = (passage.block as usize, scale::probability(logit));
                // A block without words is as likely as the less likely of the passages around it.
                by_block[start..block].fill(score.min(previous));
                (by_block[block], start, previous) = (score, block + 1, score);
            }
        }
        Self { by_block, measured }
    }
}
