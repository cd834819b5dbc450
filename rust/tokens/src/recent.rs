//! The counts of the short pieces that a thread met last. A few hundred make up most of any text, and looking one up in
//! the vocabulary means fetching from several places in a table of megabytes.

use std::cell::RefCell;

const SLOTS: usize = 1 << 11;
/// The rest of a slot holds the piece's length and its count.
const MOST_BYTES: usize = 14;

pub struct Recent(Box<[u128]>);

thread_local! {
    static RECENT: RefCell<Recent> = RefCell::new(Recent(vec![0; SLOTS].into()));
}

pub fn with<T>(work: impl FnOnce(&mut Recent) -> T) -> T {
    RECENT.with_borrow_mut(work)
}

impl Recent {
    /// `piece` is not empty.
    #[inline]
    pub fn get_or(&mut self, piece: &[u8], count: impl FnOnce() -> usize) -> usize {
        if piece.len() > MOST_BYTES {
            return count();
        }
        let key = piece.iter().fold(piece.len() as u128, |key, &byte| key << 8 | u128::from(byte));
        let hash = (key as u64 ^ (key >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = &mut self.0[(hash >> (64 - SLOTS.ilog2())) as usize];
        if *slot >> 8 != key {
            *slot = key << 8 | count() as u128;
        }
        usize::from(*slot as u8)
    }
}
