//! The trained model, read in place from the bytes that `corpus/train/model_file.py` writes and describes.

use wide::{CmpEq, CmpGt, i8x16};

const MAGIC: &[u8] = b"semdom content 1";
const TOKEN_SLOTS: usize = 1 << 16;
/// Weights and leaves are stored as whole numbers of these parts of a logit.
const WEIGHT_UNIT: f32 = 1.0 / 64.0;
const LEAF_UNIT: f32 = 1.0 / 2048.0;

/// The features of one passage, in the order that the model was trained on.
pub struct FeatureRow {
    pub values: [u8; 256],
    pub len: usize,
}

impl FeatureRow {
    pub fn new() -> Self {
        Self { values: [0; 256], len: 0 }
    }

    #[inline]
    pub fn put<const N: usize>(&mut self, values: [u8; N]) {
        self.values[self.len..self.len + N].copy_from_slice(&values);
        self.len += N;
    }
}

pub struct Model<'a> {
    /// By the low bits of a token: its high byte, and its weight.
    tokens: &'a [[u8; 2]; TOKEN_SLOTS],
    pub forest: Forest<'a>,
}

impl<'a> Model<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (tokens, rest) = bytes.strip_prefix(MAGIC)?.split_at_checked(2 * TOKEN_SLOTS)?;
        // In training, the token weights come first, with no trees.
        let (&[width, leaves, low, high], trees) = rest.split_first_chunk().unwrap_or((&[0, 1, 0, 0], rest));
        let forest = Forest { width: width.into(), leaves: usize::from(leaves).max(1), trees };
        let is_whole = trees.len() == usize::from(u16::from_le_bytes([low, high])) * tree_bytes(forest.leaves);
        is_whole.then_some(Self { tokens: tokens.as_chunks().0.try_into().ok()?, forest })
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

/// Boosted trees, each stored as its splits in pre-order and then its leaves from left to right.
pub struct Forest<'a> {
    /// How many features it was trained on.
    width: usize,
    leaves: usize,
    trees: &'a [u8],
}

const fn tree_bytes(leaves: usize) -> usize {
    4 * (leaves - 1) + 2 * leaves
}

const LANES: usize = 16;
const VECTORS: usize = 4;
const BATCH: usize = LANES * VECTORS;

impl Forest<'_> {
    /// The log-odds of each of these passages, whose features `write` supplies.
    pub fn predict(&self, passages: &[usize], write: impl Fn(usize, &mut FeatureRow)) -> Vec<f32> {
        let mut logits = Vec::with_capacity(passages.len());
        let mut columns = Box::new([[0; BATCH]; 256]);
        let mut row = FeatureRow::new();
        for batch in passages.chunks(BATCH) {
            for (lane, &passage) in batch.iter().enumerate() {
                write(passage, &mut row);
                debug_assert_eq!(row.len, self.width, "the model was trained on other features");
                for (column, &value) in columns.iter_mut().zip(&row.values[..self.width]) {
                    column[lane] = signed(value);
                }
            }
            logits.extend(self.sum_leaves(&columns)[..batch.len()].iter().map(|&sum| sum as f32 * LEAF_UNIT));
        }
        logits
    }

    /// Every split is tried on the whole batch, which is quicker than a branch for each passage. A passage's place is
    /// the leftmost leaf that it can still reach: a split over that leaf moves it right, past the split's left half.
    fn sum_leaves(&self, columns: &[[i8; BATCH]; 256]) -> [i32; BATCH] {
        let mut sums = [0; BATCH];
        for tree in self.trees.chunks_exact(tree_bytes(self.leaves)) {
            let (splits, leaves) = tree.split_at(4 * (self.leaves - 1));
            let mut places = [i8x16::ZERO; VECTORS];
            for &[feature, threshold, leftmost, left_half] in splits.as_chunks().0 {
                let threshold = i8x16::splat(signed(threshold));
                let (leftmost, left_half) = (i8x16::splat(leftmost as i8), i8x16::splat(left_half as i8));
                let column = columns[usize::from(feature)].as_chunks::<LANES>().0;
                for vector in 0..VECTORS {
                    let goes_right = i8x16::new(column[vector]).cmp_gt(threshold) & places[vector].cmp_eq(leftmost);
                    places[vector] += goes_right & left_half;
                }
            }
            let leaves = leaves.as_chunks().0;
            for vector in 0..VECTORS {
                let places = places[vector].to_array();
                for lane in 0..LANES {
                    let leaf = leaves.get(places[lane] as u8 as usize).unwrap_or(&[0; 2]);
                    sums[vector * LANES + lane] += i32::from(i16::from_le_bytes(*leaf));
                }
            }
        }
        sums
    }
}

/// Keeps the order of bytes under the signed comparison that every processor has.
#[inline]
fn signed(value: u8) -> i8 {
    (value ^ 0x80) as i8
}
