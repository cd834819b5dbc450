//! Looks tokens up.

use crate::layout::{EMPTY, OFFSET_MASK, places};

static SLOTS: &[u8] = table!("slots");
static TOKENS: &[u8] = table!("tokens");

/// Not tiktoken's number for the token, but one in the same order.
#[inline]
pub fn rank(token: &[u8]) -> Option<u32> {
    let (check, places) = places(token);
    let slots = places.map(|place| u32::from_le_bytes(SLOTS.as_chunks().0[place])).take_while(|&slot| slot != EMPTY);
    let mut offsets = slots.filter(|slot| slot & !OFFSET_MASK == check).map(|slot| slot & OFFSET_MASK);
    // Most tokens are shorter than a call to `memcmp` is worth.
    offsets.find(|&offset| token_at(offset as usize).iter().eq(token))
}

#[inline]
fn token_at(offset: usize) -> &'static [u8] {
    &TOKENS[offset + 1..][..usize::from(TOKENS[offset])]
}
