//! Boosted trees, read in place from the bytes that `forest` in `corpus/train/model_file.py` writes and describes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, i16x32, i32x16, u8x16, u8x64};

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

const LANES: usize = 64;
const BATCH: usize = 2 * LANES;
/// A tree's leaves fill one vector.
const MOST_LEAVES: usize = LANES / 2;
/// Rows become columns in squares of this side.
const SIDE: usize = 16;

/// By feature: its value for each item of a batch, less 128, since every processor compares signed bytes.
type Columns = [[u8; BATCH]; 256];

impl<'a> Forest<'a> {
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (&[width, leaves, low, high], trees) = bytes.split_first_chunk()?;
        let forest = Self { width: width.into(), leaves: usize::from(leaves).max(1), trees };
        let is_whole = trees.len() == usize::from(u16::from_le_bytes([low, high])) * tree_bytes(forest.leaves);
        (is_whole && forest.leaves <= MOST_LEAVES).then_some(forest)
    }

    /// The log-odds of each of these items, whose features `write` supplies.
    pub fn predict(&self, items: &[usize], write: impl Fn(usize, &mut FeatureRow)) -> Vec<f32> {
        let mut logits = Vec::with_capacity(items.len());
        let mut columns = Box::new([[0; BATCH]; 256]);
        let mut rows: [FeatureRow; SIDE] = std::array::from_fn(|_| FeatureRow::new());
        // The widest vectors that this processor has.
        let level = Level::new();
        for batch in items.chunks(BATCH) {
            for (square, items) in batch.chunks(SIDE).enumerate() {
                for (row, &item) in rows.iter_mut().zip(items) {
                    write(item, row);
                    debug_assert_eq!(row.len, self.width, "the model was trained on other features");
                }
                dispatch!(level, simd => transpose(simd, &rows, &mut columns[..self.width.next_multiple_of(SIDE)], square));
            }
            let mut sums = [0; BATCH];
            match batch.len() <= LANES {
                true => dispatch!(level, simd => self.sum_leaves::<_, 1>(simd, &columns, &mut sums)),
                false => dispatch!(level, simd => self.sum_leaves::<_, 2>(simd, &columns, &mut sums)),
            }
            logits.extend(sums[..batch.len()].iter().map(|&sum| sum as f32 * LEAF_UNIT));
        }
        logits
    }

    /// Every split is tried on the whole batch, which is quicker than a branch for each item. An item's place is
    /// the leftmost leaf that it can still reach: a split over that leaf moves it right, past the split's left half.
    #[inline(always)]
    fn sum_leaves<S: Simd, const VECTORS: usize>(&self, simd: S, columns: &Columns, out: &mut [i32; BATCH]) {
        let (mut sums, mut values) = ([[i32x16::splat(simd, 0); 4]; VECTORS], [0; LANES]);
        for tree in self.trees.chunks_exact(tree_bytes(self.leaves)) {
            let (splits, leaves) = tree.split_at(4 * (self.leaves - 1));
            values[..leaves.len()].copy_from_slice(leaves);
            let mut places = [u8x64::splat(simd, 0); VECTORS];
            for &[feature, threshold, leftmost, left_half] in splits.as_chunks().0 {
                let threshold = i8x64::splat(simd, (threshold ^ 0x80) as i8);
                for (place, column) in places.iter_mut().zip(columns[usize::from(feature)].as_chunks::<LANES>().0) {
                    let column: i8x64<S> = u8x64::from_slice(simd, column).bitcast();
                    let goes_right = column.simd_gt(threshold) & place.simd_eq(leftmost);
                    *place += goes_right.select(u8x64::splat(simd, left_half), u8x64::splat(simd, 0));
                }
            }
            let values = u8x64::from_slice(simd, &values);
            for (sums, place) in sums.iter_mut().zip(places) {
                let (lows, highs) =
                    (values.swizzle_dyn(place + place).widen(), values.swizzle_dyn(place + place + 1).widen());
                for (half, (low, high)) in [(lows.0, highs.0), (lows.1, highs.1)].into_iter().enumerate() {
                    let (first, second) = (high << 8 | low).bitcast::<i16x32<S>>().widen();
                    sums[2 * half] += first;
                    sums[2 * half + 1] += second;
                }
            }
        }
        for (sum, out) in sums.as_flattened().iter().zip(out.as_chunks_mut::<16>().0) {
            sum.store_slice(out);
        }
    }
}

/// Writes the rows into one `square` of the items in each column. Four perfect shuffles of a square transpose it.
#[inline(always)]
fn transpose<S: Simd>(simd: S, rows: &[FeatureRow; SIDE], columns: &mut [[u8; BATCH]], square: usize) {
    for (part, columns) in columns.as_chunks_mut::<SIDE>().0.iter_mut().enumerate() {
        let mut lines = [u8x16::splat(simd, 0); SIDE];
        for (line, row) in lines.iter_mut().zip(rows) {
            *line = u8x16::from_slice(simd, &row.values.as_chunks::<SIDE>().0[part]) ^ 0x80;
        }
        for _ in 0..SIDE.ilog2() {
            let before = lines;
            for at in 0..SIDE / 2 {
                (lines[2 * at], lines[2 * at + 1]) = before[at].interleave(before[at + SIDE / 2]);
            }
        }
        for (line, column) in lines.iter().zip(columns) {
            line.store_slice(&mut column.as_chunks_mut::<SIDE>().0[square]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_item_gets_the_leaves_of_its_own_features_in_a_batch_of_any_size() {
        // Feature 0 above 100 leads to the last leaf. Otherwise feature 17 above 200 decides between the others.
        let tree = [[0, 100, 0, 2, 17, 200, 0, 1].as_slice(), &[-4096_i16, 512, 30_720].map(i16::to_le_bytes).concat()]
            .concat();
        let bytes = [[18, 3, 2, 0].as_slice(), &tree, &tree].concat();
        let features = |item: usize| [(item * 37) as u8, (item * 91) as u8];
        for count in [0, 1, 17, 64, 65, 300] {
            let items: Vec<usize> = (0..count).collect();
            let logits = Forest::read(&bytes).unwrap().predict(&items, |item, row| {
                ([row.values[0], row.values[17]], row.len) = (features(item), 18);
            });
            let expected = items.iter().map(|&item| match features(item) {
                [101..=255, _] => 30.0,
                [_, 201..=255] => 0.5,
                _ => -4.0,
            });
            assert_eq!(logits, expected.collect::<Vec<f32>>());
        }
    }
}
