//! Runs the model over a page.

use std::ops::Range;

use super::features::Features;
use super::guesses::GuessFeatures;
use super::hints::Hints;
use super::measurements::Measurements;
use super::model::Model;

/// The trees almost never overturn a guess outside these log-odds, and they are the costly part of the model.
const DOUBTFUL: Range<f32> = -3.0..3.5;
/// The same limit in a menu or footer.
const LEAST_IN_MENU: f32 = -1.0;
/// The trees would take a low guess about this much lower.
const FURTHER: f32 = 2.5;
const MENU_LINK: f32 = -7.0;

/// The log-odds of each passage from its tokens alone.
pub fn first_guesses(features: &Features<'_>) -> Vec<f32> {
    let guess = |(index, &is_menu_link)| if is_menu_link { MENU_LINK } else { features.token_logit(index) };
    features.measured.is_menu_link.iter().enumerate().map(guess).collect()
}

pub fn needs_trees(measured: &Measurements, passage: usize, guess: f32) -> bool {
    DOUBTFUL.contains(&guess) && (guess > LEAST_IN_MENU || !measured.is_in(passage, Hints::NAVIGATION | Hints::FOOTER))
}

/// The log-odds of each passage, once the trees have revised the first guesses.
pub fn logits(features: &Features<'_>, model: &Model<'_>) -> Vec<f32> {
    let mut logits = first_guesses(features);
    let open: Vec<usize> =
        (0..logits.len()).filter(|&index| needs_trees(features.measured, index, logits[index])).collect();
    let guesses = GuessFeatures::new(features, &logits);
    let revised = model.forest.predict(&open, |index, row| guesses.write(index, row));
    logits.iter_mut().filter(|logit| **logit < 0.0).for_each(|logit| *logit -= FURTHER);
    open.into_iter().zip(revised).for_each(|(index, logit)| logits[index] = logit);
    logits
}
