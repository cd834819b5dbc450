//! Splits text and class names into words, each packed into a number.

use wide::{CmpGt, i8x16};

/// A word's first eight bytes, in lower case. Cutting it there is a rough stemmer for any language.
pub type Word = u64;

pub const fn word(text: &str) -> Word {
    let (mut packed, mut at) = (0, 0);
    while at < text.len() && at < 8 {
        packed |= (text.as_bytes()[at] as u64) << (8 * at);
        at += 1;
    }
    packed
}

pub const fn words<const N: usize>(texts: [&str; N]) -> [Word; N] {
    let (mut packed, mut at) = ([0; N], 0);
    while at < N {
        packed[at] = word(texts[at]);
        at += 1;
    }
    packed
}

/// The words that [`of_text`] makes of signs.
pub const fn signs<const N: usize>(signs: [char; N]) -> [Word; N] {
    let (mut packed, mut at) = ([0; N], 0);
    while at < N {
        let mut bytes = [0; 4];
        let length = signs[at].encode_utf8(&mut bytes).len();
        packed[at] = (u32::from_be_bytes(bytes) >> (8 * (4 - length))) as Word;
        at += 1;
    }
    packed
}

/// Mixes a value into a hash. The high bits are the good ones.
#[inline]
pub const fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(29) ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// What each byte is inside a word: lower case, with all digits alike. Zero ends a word.
const FOLDED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'0'..=b'9' => b'0',
            letter @ (b'a'..=b'z' | b'A'..=b'Z') => letter.to_ascii_lowercase(),
            0..0x80 | 0xC2 | 0xE2..=0xEF => 0,
            other => other,
        };
        byte += 1;
    }
    table
};

/// The eight bytes from a place on, or zero if there are fewer.
#[inline(always)]
fn eight_bytes(bytes: &[u8], at: usize) -> u64 {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&eight| u64::from_le_bytes(eight))
}

#[inline(always)]
fn first_bytes(packed: u64, count: u32) -> Word {
    packed & !u64::MAX.unbounded_shl(8 * count)
}

/// The words that a text starts with. A sign such as `©`, and a character of a script without spaces, is a word by
/// itself. Each word is read in one step, since a loop over its bytes would be mispredicted at its end.
pub fn of_text(text: &[u8], mut found: impl FnMut(Word)) {
    const MOST_BYTES: usize = 300;
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let text = &text[..text.len().min(MOST_BYTES)];
    let mut folded = [0; MOST_BYTES + 8];
    folded.iter_mut().zip(text).for_each(|(folded, &byte)| *folded = FOLDED[usize::from(byte)]);
    let mut at = 0;
    while let Some(&first) = text.get(at) {
        let eight = eight_bytes(&folded, at);
        let before_zero = (eight.wrapping_sub(ONES) & !eight & ONES << 7).trailing_zeros() / 8;
        if before_zero > 0 {
            found(first_bytes(eight, before_zero));
            at += before_zero as usize;
            at += folded[at..].iter().take_while(|&&byte| byte != 0).count();
            at += usize::from(text.get(at) == Some(&b' '));
            continue;
        }
        at += 1;
        if !first.is_ascii() || matches!(first, b'$' | b'|' | b'@' | b'?' | b'%' | b'>') {
            let mut packed = Word::from(first);
            while let Some(&rest @ 0x80..0xC0) = text.get(at) {
                packed = packed << 8 | u64::from(rest);
                at += 1;
            }
            found(packed);
        }
    }
}

/// The words of a class, an id or a URL, in `kebab-case`, `snake_case` or `camelCase`. Single letters say nothing.
pub fn of_name(name: &str, mut found: impl FnMut(Word)) {
    const MOST_BYTES: usize = 64;
    const LOWER_CASE: u64 = u64::from_le_bytes([0x20; 8]);
    let (mut padded, length) = ([0; MOST_BYTES + 8], name.len().min(MOST_BYTES));
    padded[..length].copy_from_slice(&name.as_bytes()[..length]);
    // A bit for each byte.
    let (mut lower, mut upper) = (0_u64, 0_u64);
    for (index, chunk) in padded.as_chunks::<16>().0.iter().enumerate() {
        let bytes = i8x16::new(chunk.map(u8::cast_signed));
        let between = |first: u8, last: u8| {
            let within = bytes.cmp_gt(i8x16::splat(first as i8 - 1)) & i8x16::splat(last as i8 + 1).cmp_gt(bytes);
            u64::from(within.move_mask() as u16) << (16 * index)
        };
        (lower, upper) = (lower | between(b'a', b'z'), upper | between(b'A', b'Z'));
    }
    let letters = lower | upper;
    let goes_on = letters & letters << 1 & !(upper & lower << 1);
    let mut starts = letters & !goes_on & goes_on >> 1;
    while starts != 0 {
        let start = starts.trailing_zeros();
        let length = 1 + (goes_on >> (start + 1)).trailing_ones();
        found(first_bytes(eight_bytes(&padded, start as usize) | LOWER_CASE, length));
        starts &= starts - 1;
    }
}

/// A rough set of words.
#[derive(Default)]
pub struct WordSet {
    bits: [u64; 32],
    pub len: u32,
}

impl WordSet {
    pub fn add(&mut self, text: &str) {
        of_text(text.as_bytes(), |word| {
            self.len += u32::from(!self.contains(word));
            let bit = mix(0, word) >> 53;
            self.bits[bit as usize / 64] |= 1 << (bit % 64);
        });
    }

    pub fn contains(&self, word: Word) -> bool {
        let bit = mix(0, word) >> 53;
        self.bits[bit as usize / 64] >> (bit % 64) & 1 == 1
    }
}
