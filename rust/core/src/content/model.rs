//! The trained model, read in place from the bytes that `corpus/train/model_file.py` writes and describes.

use crate::base::forest::Forest;

const MAGIC: &[u8] = b"semdom content 1";
const TOKEN_SLOTS: usize = 1 << 16;
/// Weights are stored as whole numbers of this part of a logit.
const WEIGHT_UNIT: f32 = 1.0 / 64.0;

pub struct Model<'a> {
    /// By the low bits of a token: its high byte, and its weight.
    tokens: &'a [[u8; 2]; TOKEN_SLOTS],
    pub forest: Forest<'a>,
}

impl<'a> Model<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (tokens, rest) = bytes.strip_prefix(MAGIC)?.split_at_checked(2 * TOKEN_SLOTS)?;
        // In training, the token weights come first, with no trees.
        let forest = Forest::read(if rest.is_empty() { &[0, 1, 0, 0] } else { rest })?;
        Some(Self { tokens: tokens.as_chunks().0.try_into().ok()?, forest })
    }

    /// What a bag of tokens adds to the log-odds.
    pub fn weigh(&self, bag: &[u32]) -> f32 {
        let weight = |&token: &u32| {
            let [check, weight] = self.tokens[token as usize % TOKEN_SLOTS];
            i32::from(weight as i8) * i32::from(check == (token >> 16) as u8)
        };
        bag.iter().map(weight).sum::<i32>() as f32 * WEIGHT_UNIT / (bag.len().max(1) as f32).sqrt()
    }
}
