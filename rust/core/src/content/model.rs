//! The trained model, read in place from the bytes that `corpus/train/model_file.py` writes and describes.

use wide::{CmpEq, CmpGt, i8x16};

use super::features::Row;

const MAGIC: &[u8] = b"semdom content 1";
const TOKEN_SLOTS: usize = 1 << 16;
/// Weights and leaves are stored as whole numbers of these parts of a logit.
const WEIGHT_UNIT: f32 = 1.0 / 64.0;
const LEAF_UNIT: f32 = 1.0 / 2048.0;

pub struct Model<'a> {
    /// By the low bits of a token: its high byte, and its weight.
    tokens: &'a [[u8; 2]; TOKEN_SLOTS],
    pub stages: Vec<Forest<'a>>,
}

impl<'a> Model<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (tokens, mut rest) = bytes.strip_prefix(MAGIC)?.split_at_checked(2 * TOKEN_SLOTS)?;
        let mut stages = Vec::new();
        while let Some((&[width, leaves, low, high], after)) = rest.split_first_chunk() {
            let leaves = usize::from(leaves).max(1);
            let trees;
            (trees, rest) =
                after.split_at_checked(usize::from(u16::from_le_bytes([low, high])) * tree_bytes(leaves))?;
            stages.push(Forest { width: width.into(), leaves, trees });
        }
        Some(Self { tokens: tokens.as_chunks().0.try_into().ok()?, stages })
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
    pub width: usize,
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
    pub fn predict(&self, passages: &[usize], write: impl Fn(usize, &mut Row)) -> Vec<f32> {
        let mut logits = Vec::with_capacity(passages.len());
        let mut columns = Box::new([[0; BATCH]; 256]);
        let mut row = Row::new();
        for batch in passages.chunks(BATCH) {
            for (lane, &passage) in batch.iter().enumerate() {
                write(passage, &mut row);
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
                let [threshold, leftmost, left_half] =
                    [signed(threshold), leftmost as i8, left_half as i8].map(i8x16::splat);
                for (place, &values) in places.iter_mut().zip(columns[usize::from(feature)].as_chunks::<LANES>().0) {
                    *place += i8x16::new(values).cmp_gt(threshold) & place.cmp_eq(leftmost) & left_half;
                }
            }
            let leaves = leaves.as_chunks().0;
            for (sum, &place) in sums.iter_mut().zip(places.map(i8x16::to_array).as_flattened()) {
                *sum += leaves.get(place as u8 as usize).map_or(0, |&leaf| i32::from(i16::from_le_bytes(leaf)));
            }
        }
        sums
    }
}

/// Keeps the order of bytes under the signed comparison that every processor has.
fn signed(value: u8) -> i8 {
    (value ^ 0x80) as i8
}
