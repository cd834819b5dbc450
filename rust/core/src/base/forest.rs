//! Boosted trees, read in place from the bytes that `forest` in `corpus/train/model_file.py` writes and describes.

use wide::{CmpEq, CmpGt, i8x16};

/// Leaves are stored as whole numbers of this part of a logit.
const LEAF_UNIT: f32 = 1.0 / 2048.0;

/// The features of one item, in the order that the model was trained on.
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
const BATCH: usize = 8 * LANES;

impl<'a> Forest<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (&[width, leaves, low, high], trees) = bytes.split_first_chunk()?;
        let forest = Self { width: width.into(), leaves: usize::from(leaves).max(1), trees };
        (trees.len() == usize::from(u16::from_le_bytes([low, high])) * tree_bytes(forest.leaves)).then_some(forest)
    }

    /// The log-odds of each of these items, whose features `write` supplies.
    pub fn predict(&self, items: &[usize], write: impl Fn(usize, &mut FeatureRow)) -> Vec<f32> {
        let mut logits = Vec::with_capacity(items.len());
        let mut columns = Box::new([[0; BATCH]; 256]);
        let mut row = FeatureRow::new();
        for batch in items.chunks(BATCH) {
            for (lane, &item) in batch.iter().enumerate() {
                write(item, &mut row);
                debug_assert_eq!(row.len, self.width, "the model was trained on other features");
                for (column, &value) in columns.iter_mut().zip(&row.values[..self.width]) {
                    column[lane] = signed(value);
                }
            }
            let sums = match batch.len().div_ceil(LANES) {
                1 => self.sum_leaves::<1>(&columns),
                2 => self.sum_leaves::<2>(&columns),
                3 | 4 => self.sum_leaves::<4>(&columns),
                5 | 6 => self.sum_leaves::<6>(&columns),
                _ => self.sum_leaves::<{ BATCH / LANES }>(&columns),
            };
            logits.extend(sums[..batch.len()].iter().map(|&sum| sum as f32 * LEAF_UNIT));
        }
        logits
    }

    /// Every split is tried on the whole batch, which is quicker than a branch for each item. An item's place is
    /// the leftmost leaf that it can still reach: a split over that leaf moves it right, past the split's left half.
    fn sum_leaves<const VECTORS: usize>(&self, columns: &[[i8; BATCH]; 256]) -> [i32; BATCH] {
        // With a value for every byte, looking up a leaf needs no check.
        let (mut sums, mut values) = ([0; BATCH], [0_i32; 256]);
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
            for (value, &leaf) in values.iter_mut().zip(leaves.as_chunks().0) {
                *value = i16::from_le_bytes(leaf).into();
            }
            for vector in 0..VECTORS {
                let places = places[vector].to_array();
                for lane in 0..LANES {
                    sums[vector * LANES + lane] += values[usize::from(places[lane] as u8)];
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
