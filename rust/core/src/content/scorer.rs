//! Runs the model over a page.

use super::context::Context;
use super::features::Features;
use super::model::Model;

/// Below these log-odds a passage is plainly not content, and the trees leave it alone.
const SETTLED: f32 = -5.5;
const CHROME: f32 = -7.0;

/// The log-odds of each passage from its tokens alone.
pub fn first_guesses(features: &Features<'_>) -> Vec<f32> {
    let guess = |(index, &is_chrome)| if is_chrome { CHROME } else { features.token_logit(index) };
    features.survey.is_chrome.iter().enumerate().map(guess).collect()
}

pub fn is_open(guess: f32) -> bool {
    guess > SETTLED
}

/// The log-odds of each passage, once the trees have revised the first guesses.
pub fn logits(features: &Features<'_>, model: &Model<'_>) -> Vec<f32> {
    let mut logits = first_guesses(features);
    let open: Vec<usize> = (0..logits.len()).filter(|&index| is_open(logits[index])).collect();
    let context = Context::new(features, &logits);
    let revised = model.forest.predict(&open, |index, row| context.write(index, row));
    open.into_iter().zip(revised).for_each(|(index, logit)| logits[index] = logit);
    logits
}
