//! What the trainer in `corpus/train` reads, so that it learns from the very features that are used.

use std::iter::once;

use rustc_hash::FxHashSet;

use super::features::Features;
use super::guesses::GuessFeatures;
use super::measurements::Measurements;
use super::model::Model;
use super::{Scores, scorer};
use crate::base::forest::FeatureRow;
use crate::base::{Error, Result};
use crate::flatten::FlatPage;
use crate::groups::Groups;
use crate::style::Selector;

/// A page's passages, with their tokens.
pub struct Sample(Measurements);

/// What the trees learn from, given a model's token weights.
#[derive(Default)]
pub struct TrainingRows {
    /// A row for each passage.
    pub features: Vec<u8>,
    /// The log-odds from the tokens alone.
    pub logits: Vec<f32>,
    /// Whether the trees would be asked about each passage.
    pub open: Vec<bool>,
}

impl Sample {
    pub fn new(page: &FlatPage<'_>, groups: &Groups) -> Self {
        Self(Measurements::new(page, groups))
    }

    /// For each passage, whether it is in an element that the selector matches.
    pub fn within(&self, page: &FlatPage<'_>, selector: &str) -> Result<Vec<bool>> {
        let selected: FxHashSet<_> = Selector::parse(selector)?.select(page.dom)?.into_iter().collect();
        let elements = self.blocks().map(|block| page.dom.node(page.flow.blocks[block as usize].element));
        Ok(elements.map(|own| once(own).chain(own.ancestors()).any(|node| selected.contains(&node.id()))).collect())
    }

    /// The block of each passage.
    pub fn blocks(&self) -> impl Iterator<Item = u32> {
        self.0.passages.all.iter().map(|passage| passage.block)
    }

    /// For each passage, the first that has the same path from the root.
    pub fn peers(&self) -> &[u32] {
        &self.0.first_peer
    }

    /// The tokens of all bags, and where each bag ends.
    pub fn bags(&self) -> (&[u32], &[u32]) {
        (&self.0.bags.tokens, &self.0.bags.ends)
    }

    /// The bags that bear on each passage, and where each passage's end.
    pub fn bags_of_passages(&self) -> (Vec<u32>, Vec<u32>) {
        let (mut bags, mut ends) = (Vec::new(), Vec::new());
        for passage in self.0.passages.whole().range() {
            bags.extend(self.0.bags_of(passage).map(|bag| bag as u32));
            ends.push(bags.len() as u32);
        }
        (bags, ends)
    }

    pub fn table(&self, model: &[u8]) -> Result<TrainingRows> {
        let model = read(model)?;
        if self.0.passages.all.is_empty() {
            return Ok(TrainingRows::default());
        }
        let features = Features::new(&self.0, &model);
        let logits = scorer::first_guesses(&features);
        let guesses = GuessFeatures::new(&features, &logits);
        let (mut rows, mut row) = (Vec::new(), FeatureRow::new());
        for index in 0..logits.len() {
            guesses.write(index, &mut row);
            rows.extend_from_slice(&row.values[..row.len]);
        }
        Ok(TrainingRows {
            features: rows,
            open: logits.iter().enumerate().map(|(index, &logit)| scorer::needs_trees(&self.0, index, logit)).collect(),
            logits,
        })
    }
}

pub fn scores(page: &FlatPage<'_>, groups: &Groups, model: &[u8]) -> Result<Scores> {
    Ok(Scores::with_model(page, groups, &read(model)?))
}

fn read(model: &[u8]) -> Result<Model<'_>> {
    Model::read(model).ok_or_else(|| Error::Input("not a content model".into()))
}
