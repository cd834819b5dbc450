//! Runs the model over a page.

use super::features::Features;
use super::guesses::GuessFeatures;
use super::model::Model;

/// Below these log-odds a passage is plainly not content, and the trees leave it alone.
const SETTLED: f32 = -5.5;
const MENU_LINK: f32 = -7.0;

/// The log-odds of each passage from its tokens alone.
pub fn first_guesses(features: &Features<'_>) -> Vec<f32> {
    let guess = |(index, &is_menu_link)| if is_menu_link { MENU_LINK } else { features.token_logit(index) };
    features.measured.is_menu_link.iter().enumerate().map(guess).collect()
}

pub fn needs_trees(guess: f32) -> bool {
    guess > SETTLED
}

/// The log-odds of each passage, once the trees have revised the first guesses.
pub fn logits(features: &Features<'_>, model: &Model<'_>) -> Vec<f32> {
    let mut logits = first_guesses(features);
    let open: Vec<usize> = (0..logits.len()).filter(|&index| needs_trees(logits[index])).collect();
    let guesses = GuessFeatures::new(features, &logits);
    let revised = model.forest.predict(&open, |index, row| guesses.write(index, row));
    open.into_iter().zip(revised).for_each(|(index, logit)| logits[index] = logit);
    logits
}
