//! Splits text and class names into words, each packed into a number.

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

/// The words of a text. A sign such as `©`, and a character of a script without spaces, is a word by itself.
pub fn of_text(text: &[u8], mut found: impl FnMut(Word)) {
    let mut at = 0;
    while let Some(&first) = text.get(at) {
        let (start, mut packed) = (at, 0);
        while let Some(folded @ 1..) = text.get(at).map(|&byte| FOLDED[byte as usize]) {
            packed |= u64::from(folded).unbounded_shl(8 * (at - start) as u32);
            at += 1;
        }
        if at == start {
            at += 1;
            if first.is_ascii() && !matches!(first, b'$' | b'|' | b'@' | b'?' | b'%' | b'>') {
                continue;
            }
            packed = first.into();
            while let Some(&rest @ 0x80..0xC0) = text.get(at) {
                packed = packed << 8 | u64::from(rest);
                at += 1;
            }
        }
        found(packed);
    }
}

/// The words of a class, an id or a URL, in `kebab-case`, `snake_case` or `camelCase`. Single letters say nothing.
pub fn of_name(name: &str, mut found: impl FnMut(Word)) {
    const MOST_BYTES: usize = 64;
    let (mut packed, mut length, mut after_lower) = (0, 0, false);
    for &byte in name.as_bytes().iter().take(MOST_BYTES) {
        let is_lower = byte.is_ascii_lowercase();
        if !is_lower && (after_lower || !byte.is_ascii_uppercase()) {
            if length > 1 {
                found(packed);
            }
            (packed, length) = (0, 0);
        }
        if byte.is_ascii_alphabetic() {
            packed |= u64::from(byte | 0x20).unbounded_shl(8 * length);
            length += 1;
        }
        after_lower = is_lower;
    }
    if length > 1 {
        found(packed);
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
        const MOST_BYTES: usize = 300;
        of_text(&text.as_bytes()[..text.len().min(MOST_BYTES)], |word| {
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
