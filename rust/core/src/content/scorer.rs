//! Runs the model's stages over a page.

use super::context::Context;
use super::features::Features;
use super::model::Model;

/// Below these log-odds a passage is plainly not content, and later stages leave it alone.
const SETTLED: f32 = -5.0;

/// The log-odds of each passage after all of the model's stages.
pub fn logits(features: &Features<'_>, model: &Model<'_>) -> Vec<f32> {
    let all: Vec<usize> = features.survey.passages.whole().range().collect();
    let Some((first, later)) = model.stages.split_first() else { return vec![0.0; all.len()] };
    let mut logits = first.predict(&all, |index, row| features.write(index, row));
    for stage in later {
        let open: Vec<usize> = all.iter().copied().filter(|&index| is_open(logits[index])).collect();
        let context = Context::new(features, &logits);
        let revised = stage.predict(&open, |index, row| {
            features.write(index, row);
            context.write(index, row);
        });
        open.into_iter().zip(revised).for_each(|(index, logit)| logits[index] = logit);
    }
    logits
}

pub fn is_open(logit: f32) -> bool {
    logit > SETTLED
}
