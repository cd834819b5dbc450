//! Boosted trees, read in place from the bytes that `forest` in `corpus/train/model_file.py` writes and describes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, i16x16, i32x8, u8x16, u8x32};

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

const LANES: usize = 32;
const BATCH: usize = 4 * LANES;
/// A shuffle chooses among sixteen bytes, and a leaf is looked up with two.
const MOST_LEAVES: usize = 32;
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
        let level = vector_level();
        for batch in items.chunks(BATCH) {
            for (square, items) in batch.chunks(SIDE).enumerate() {
                for (row, &item) in rows.iter_mut().zip(items) {
                    write(item, row);
                    debug_assert_eq!(row.len, self.width, "the model was trained on other features");
                }
                dispatch!(level, simd => transpose(simd, &rows, &mut columns[..self.width.next_multiple_of(SIDE)], square));
            }
            let mut sums = [0; BATCH];
            dispatch!(level, simd => match batch.len().div_ceil(LANES) {
                1 => self.sum_leaves::<_, 1>(simd, &columns, &mut sums),
                2 => self.sum_leaves::<_, 2>(simd, &columns, &mut sums),
                3 => self.sum_leaves::<_, 3>(simd, &columns, &mut sums),
                _ => self.sum_leaves::<_, 4>(simd, &columns, &mut sums),
            });
            logits.extend(sums[..batch.len()].iter().map(|&sum| sum as f32 * LEAF_UNIT));
        }
        logits
    }

    /// Every split is tried on the whole batch, which is quicker than a branch for each item. An item's place is
    /// the leftmost leaf that it can still reach: a split over that leaf moves it right, past the split's left half.
    #[inline(always)]
    fn sum_leaves<S: Simd, const VECTORS: usize>(&self, simd: S, columns: &Columns, out: &mut [i32; BATCH]) {
        let (mut sums, mut values) = ([[i32x8::splat(simd, 0); 4]; VECTORS], [[0; 16]; 4]);
        for tree in self.trees.chunks_exact(tree_bytes(self.leaves)) {
            let (splits, leaves) = tree.split_at(4 * (self.leaves - 1));
            values.as_flattened_mut()[..leaves.len()].copy_from_slice(leaves);
            let mut places = [u8x32::splat(simd, 0); VECTORS];
            for &[feature, threshold, leftmost, left_half] in splits.as_chunks().0 {
                let threshold = i8x32::splat(simd, (threshold ^ 0x80) as i8);
                for (place, column) in places.iter_mut().zip(columns[usize::from(feature)].as_chunks::<LANES>().0) {
                    let column: i8x32<S> = u8x32::from_slice(simd, column).bitcast();
                    let goes_right = column.simd_gt(threshold) & place.simd_eq(leftmost);
                    *place += goes_right.to_vector().bitcast::<u8x32<S>>() & left_half;
                }
            }
            for (sums, place) in sums.iter_mut().zip(places) {
                for (sums, leaves) in sums.as_chunks_mut::<2>().0.iter_mut().zip(look_up(simd, &values, place)) {
                    let (first, second) = leaves.widen();
                    *sums = [sums[0] + first, sums[1] + second];
                }
            }
        }
        for (sum, out) in sums.as_flattened().iter().zip(out.as_chunks_mut::<8>().0) {
            sum.store_slice(out);
        }
    }
}

/// The widest vectors that this processor has, short of AVX-512. That slows the clock for all the work that follows,
/// which costs more than it saves here.
fn vector_level() -> Level {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = Level::new().as_avx2() {
        return Level::Avx2(avx2);
    }
    Level::new()
}

/// The value at each of these places, among 32 little-endian values.
#[inline(always)]
fn look_up<S: Simd>(simd: S, values: &[[u8; 16]; 4], places: u8x32<S>) -> [i16x16<S>; 2] {
    let (early_lows, early_highs) =
        u8x16::from_slice(simd, &values[0]).deinterleave(u8x16::from_slice(simd, &values[1]));
    let (late_lows, late_highs) = u8x16::from_slice(simd, &values[2]).deinterleave(u8x16::from_slice(simd, &values[3]));
    let (is_early, within) = (places.simd_eq(places & 15), places & 15);
    let lows = is_early.select(shuffle(early_lows, within), shuffle(late_lows, within)).widen();
    let highs = is_early.select(shuffle(early_highs, within), shuffle(late_highs, within)).widen();
    [(highs.0 << 8 | lows.0).bitcast(), (highs.1 << 8 | lows.1).bitcast()]
}

#[inline(always)]
fn shuffle<S: Simd>(table: u8x16<S>, places: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(table).swizzle_dyn_within_blocks(places)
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
