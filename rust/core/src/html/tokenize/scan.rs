//! Searching sixteen bytes at a time. Most runs in markup are so short that a call to `memchr` costs more than the
//! search, so these are inlined.

use wide::u8x16;

const LANES: usize = 16;

/// HTML's whitespace. Carriage returns are gone from the input, but a character reference can still make one.
#[inline]
pub fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

/// The first offset from `from` on that holds one of two bytes, or the length if there is none.
#[inline(always)]
pub fn find_either(bytes: &[u8], from: usize, first: u8, second: u8) -> usize {
    let mut at = from;
    for _ in 0..4 {
        let Some(chunk) = chunk_at(bytes, at) else { break };
        let lanes = u8x16::new(chunk);
        let hits = (lanes.cmp_eq(u8x16::splat(first)) | lanes.cmp_eq(u8x16::splat(second))).move_mask();
        if hits != 0 {
            return at + hits.trailing_zeros() as usize;
        }
        at += LANES;
    }
    memchr::memchr2(first, second, &bytes[at..]).map_or(bytes.len(), |offset| at + offset)
}

/// The first offset from `from` on that holds a byte, or the length if there is none.
#[inline]
pub fn find(bytes: &[u8], from: usize, byte: u8) -> usize {
    memchr::memchr(byte, &bytes[from..]).map_or(bytes.len(), |offset| from + offset)
}

/// The run at `from` of bytes that neither end a name nor need changing in one, if it is under sixteen bytes long:
/// its length, and its bytes as a little-endian number.
#[inline(always)]
pub fn short_name(bytes: &[u8], from: usize) -> Option<(usize, u128)> {
    let chunk = chunk_at(bytes, from)?;
    let lanes = u8x16::new(chunk);
    let at_most = |lanes: u8x16, most: u8| lanes.min(u8x16::splat(most)).cmp_eq(lanes);
    // `=`, `>` and the capitals are nearly adjacent in ASCII.
    let stops =
        at_most(lanes, b' ') | lanes.cmp_eq(u8x16::splat(b'/')) | at_most(lanes - u8x16::splat(b'='), b'Z' - b'=');
    let length = stops.move_mask().trailing_zeros() as usize;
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

#[inline(always)]
fn chunk_at(bytes: &[u8], at: usize) -> Option<[u8; LANES]> {
    bytes.get(at..at + LANES)?.try_into().ok()
}
