//! The runs that markup is made of.

use crate::base::bytes::{ByteSet, LANES};

/// HTML's whitespace.
#[inline]
pub fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

/// The first offset from `from` on that holds a byte, or the length if there is none.
#[inline]
pub fn find(bytes: &[u8], from: usize, byte: u8) -> usize {
    memchr::memchr(byte, &bytes[from..]).map_or(bytes.len(), |offset| from + offset)
}

/// The bytes that end a name or need changing in one. `=`, `>` and the capitals are nearly adjacent in ASCII.
pub const NOT_PLAIN_IN_NAME: ByteSet<1, 2> = ByteSet::of(b"/").with_ranges([(0, b' '), (b'=', b'Z')]);

/// The plain name that a chunk starts with, if it ends there too: its length, and its bytes as a little-endian number.
#[inline(always)]
pub fn short_name(chunk: [u8; LANES]) -> Option<(usize, u128)> {
    let length = NOT_PLAIN_IN_NAME.hits(chunk).trailing_zeros() as usize;
    Some((length, u128::from_le_bytes(chunk) & LOW_BYTES.get(length)?))
}

const LOW_BYTES: [u128; LANES] = {
    let (mut masks, mut count) = ([0; LANES], 0);
    while count < LANES {
        masks[count] = (1 << (8 * count)) - 1;
        count += 1;
    }
    masks
};
