//! Finding any of a set of bytes in the short strings that pages are made of, where a call to `memchr` costs more
//! than the search.

use wide::u8x16;

pub const LANES: usize = 16;

/// The sizes are part of the type so that a search compiles to one comparison of sixteen bytes for each member or range.
#[derive(Clone, Copy)]
pub struct ByteSet<const MEMBERS: usize, const RANGES: usize = 0> {
    members: [u8; MEMBERS],
    ranges: [(u8, u8); RANGES],
    is_inverted: bool,
}

const SPACES: ByteSet<5> = ByteSet::of(b" \t\n\x0c\r");

impl<const MEMBERS: usize> ByteSet<MEMBERS> {
    pub const fn of(members: &[u8; MEMBERS]) -> Self {
        Self { members: *members, ranges: [], is_inverted: false }
    }
}

impl<const MEMBERS: usize, const RANGES: usize> ByteSet<MEMBERS, RANGES> {
    /// The members, and the bytes from the first to the last of each pair.
    pub const fn with_ranges<const COUNT: usize>(self, ranges: [(u8, u8); COUNT]) -> ByteSet<MEMBERS, COUNT> {
        ByteSet { members: self.members, ranges, is_inverted: self.is_inverted }
    }

    /// All the other bytes.
    pub const fn inverted(self) -> Self {
        Self { is_inverted: !self.is_inverted, ..self }
    }

    /// A bit for each byte that is in the set, the first byte's lowest.
    #[inline(always)]
    pub fn hits(self, chunk: [u8; LANES]) -> u32 {
        let (lanes, mut hits) = (u8x16::new(chunk), u8x16::splat(0));
        for &member in &self.members {
            hits |= lanes.cmp_eq(u8x16::splat(member));
        }
        for &(first, last) in &self.ranges {
            let offsets = lanes - u8x16::splat(first);
            hits |= offsets.min(u8x16::splat(last - first)).cmp_eq(offsets);
        }
        hits.move_mask() as u32 ^ if self.is_inverted { 0xffff } else { 0 }
    }

    #[inline(always)]
    pub fn find(self, bytes: &[u8]) -> Option<usize> {
        find_in_step(
            [bytes],
            #[inline(always)]
            |[chunk]| self.hits(chunk),
        )
    }

    #[inline(always)]
    pub fn find_all(self, bytes: &[u8]) -> FindAll<'_, MEMBERS, RANGES> {
        FindAll { set: self, bytes, from: 0 }
    }
}

/// The first offset at which `hits` sets a bit, given a chunk from the same place in each of some equally long slices.
#[inline(always)]
pub fn find_in_step<const N: usize>(slices: [&[u8]; N], hits: impl Fn([[u8; LANES]; N]) -> u32) -> Option<usize> {
    let (length, mut at, mut chunks) = (slices[0].len(), 0, [[0; LANES]; N]);
    while at + LANES < length {
        for (chunk, slice) in chunks.iter_mut().zip(slices) {
            *chunk = *slice[at..].first_chunk()?;
        }
        match hits(chunks) {
            0 => at += LANES,
            hits => return Some(at + hits.trailing_zeros() as usize),
        }
    }
    let (start, mut width) = (length.saturating_sub(LANES), 0);
    for (chunk, slice) in chunks.iter_mut().zip(slices) {
        (*chunk, width) = both_ends(&slice[start..length])?;
    }
    let (hits, low) = (hits(chunks), (1 << width) - 1);
    let hits = hits & low | (hits >> 8 & low) << (length - start - width);
    (hits != 0).then(|| start + hits.trailing_zeros() as usize)
}

/// The first offset at which `bytes` have the first three letters of one of `parts`, in any case. Signs that differ as
/// cases do count as equal too, so this only narrows a search.
#[inline(always)]
pub fn find_opening(bytes: &[u8], parts: &[&str]) -> Option<usize> {
    let last = bytes.len().checked_sub(2)?;
    find_in_step(
        [&bytes[..last], &bytes[1..=last], &bytes[2..]],
        #[inline(always)]
        |[first, second, third]| {
            let lower = |chunk| u8x16::new(chunk) | u8x16::splat(0x20);
            let (first, second, third, mut hits) = (lower(first), lower(second), lower(third), u8x16::splat(0));
            for part in parts {
                let letter = |at: usize| u8x16::splat(part.as_bytes()[at] | 0x20);
                hits |= first.cmp_eq(letter(0)) & second.cmp_eq(letter(1)) & third.cmp_eq(letter(2));
            }
            hits.move_mask() as u32
        },
    )
}

/// The first and the last few of at most sixteen bytes, each in one half of a chunk, and how many those are. Between
/// them they cover every byte, with no loop and no read past the end.
#[inline(always)]
fn both_ends(bytes: &[u8]) -> Option<([u8; LANES], usize)> {
    #[inline(always)]
    fn take<const N: usize>(bytes: &[u8]) -> Option<(u64, u64, usize)> {
        let widen = |end: &[u8; N]| u64::from_le_bytes(std::array::from_fn(|at| if at < N { end[at] } else { 0 }));
        Some((widen(bytes.first_chunk()?), widen(bytes.last_chunk()?), N))
    }
    let (first, last, width) = match bytes.len() {
        8.. => take::<8>(bytes),
        4.. => take::<4>(bytes),
        2.. => take::<2>(bytes),
        _ => take::<1>(bytes),
    }?;
    Some(((u128::from(first) | u128::from(last) << 64).to_le_bytes(), width))
}

pub struct FindAll<'a, const MEMBERS: usize, const RANGES: usize> {
    set: ByteSet<MEMBERS, RANGES>,
    bytes: &'a [u8],
    from: usize,
}

impl<const MEMBERS: usize, const RANGES: usize> Iterator for FindAll<'_, MEMBERS, RANGES> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let found = self.from + self.set.find(&self.bytes[self.from..])?;
        self.from = found + 1;
        Some(found)
    }
}

/// The first offset from `from` on that holds one of two bytes, or the length if there is none.
#[inline(always)]
pub fn find_either(bytes: &[u8], from: usize, first: u8, second: u8) -> usize {
    let hits = |chunk: [u8; LANES]| {
        let lanes = u8x16::new(chunk);
        (lanes.cmp_eq(u8x16::splat(first)) | lanes.cmp_eq(u8x16::splat(second))).move_mask() as u32
    };
    let mut at = from;
    while at - from < 8 * LANES
        && let Some(chunks) = bytes[at..].first_chunk()
    {
        let hits = of_both_halves(chunks, hits);
        if hits != 0 {
            return at + hits.trailing_zeros() as usize;
        }
        at += 2 * LANES;
    }
    find_either_far(bytes, at, first, second)
}

#[cold]
#[inline(never)]
fn find_either_far(bytes: &[u8], from: usize, first: u8, second: u8) -> usize {
    let rest = &bytes[from..];
    let offset = if first == second { memchr::memchr(first, rest) } else { memchr::memchr2(first, second, rest) };
    offset.map_or(bytes.len(), |offset| from + offset)
}

/// The first offset from `from` on that holds no white space, or the length if there is none.
#[inline(always)]
pub fn skip_spaces(bytes: &[u8], from: usize) -> usize {
    let mut at = from;
    while let Some(chunks) = bytes[at..].first_chunk() {
        let hits = !of_both_halves(chunks, |chunk| SPACES.hits(chunk));
        if hits != 0 {
            return at + hits.trailing_zeros() as usize;
        }
        at += 2 * LANES;
    }
    bytes.len() - bytes[at..].trim_ascii_start().len()
}

/// Two chunks for each branch, since where a run ends is what the processor cannot predict.
#[inline(always)]
fn of_both_halves(chunks: &[u8; 2 * LANES], hits: impl Fn([u8; LANES]) -> u32) -> u32 {
    let (halves, _) = chunks.as_chunks();
    hits(halves[0]) | hits(halves[1]) << LANES
}

/// What `split_ascii_whitespace` gives, sooner where words are as long as class names are.
pub struct Words<'a>(pub &'a str);

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_ascii_start();
        let (word, rest) = text.split_at(SPACES.find(text.as_bytes()).unwrap_or(text.len()));
        self.0 = rest;
        Some(word).filter(|word| !word.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_first_member_at_every_length_and_place() {
        const SET: ByteSet<2, 1> = ByteSet::of(b"\0x").with_ranges([(0x80, 0xff)]);
        for length in 0..50 {
            assert_eq!(SET.find(&vec![b'a'; length]), None);
            assert_eq!(SET.inverted().find(&vec![b'x'; length]), None);
            for place in 0..length {
                let mut bytes = vec![b'a'; length];
                (bytes[length - 1], bytes[place]) = (b'x', 0x80);
                let mut expected = vec![place, length - 1];
                expected.dedup();
                assert_eq!(SET.find_all(&bytes).collect::<Vec<_>>(), expected);
            }
        }
    }

    #[test]
    fn splits_words_as_the_standard_library_does() {
        for text in ["", " ", "a", " a-rather-long-class-name\t\n b\x0bc\x0cé\r"] {
            assert!(Words(text).eq(text.split_ascii_whitespace()));
        }
    }
}
