//! What the build script and the library must agree on. Nothing here depends on the machine, so cross-builds work.
//!
//! - `tokens` holds each token after its length, in the order of their ranks. So its offset can serve as its rank.
//! - `slots` is a hash table of little-endian `u32`: such an offset in the low bits, and bits of the token's hash above.
//! - `blocks` holds each distinct block of character classes once, and `block_numbers` says which one applies.

pub const SLOTS: usize = 1 << SLOT_BITS;
const SLOT_BITS: u32 = 19;
pub const EMPTY: u32 = u32::MAX;
pub const OFFSET_MASK: u32 = (1 << 21) - 1;
/// How many characters a block has.
pub const BLOCK: usize = 256;

/// The sets of characters in o200k_base's pattern, as bits. A letter without case is both upper and lower.
pub mod class {
    pub const UPPER: u8 = 1;
    pub const LOWER: u8 = 2;
    pub const NUMBER: u8 = 4;
    pub const SPACE: u8 = 8;
    pub const LINE_BREAK: u8 = 16;
    /// Neither a letter, a number nor a space. A combining mark is a sign, and upper and lower too.
    pub const SIGN: u8 = 32;
}

/// The high bits of a token's slot, and the places where that may be, in order.
pub fn places(token: &[u8]) -> (u32, impl Iterator<Item = usize> + use<>) {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = token.iter().fold(0x243F_6A88_85A3_08D3, mix);
    let first = (hash >> (u64::BITS - SLOT_BITS)) as usize;
    ((hash >> 12) as u32 & !OFFSET_MASK, (first..).map(|place| place % SLOTS))
}
