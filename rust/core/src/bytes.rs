//! Finding any of a set of bytes in the short strings that pages are made of.

/// A table with an entry for each byte. Eight are looked up for each branch, as most strings hold none of the set.
pub struct ByteSet([bool; 256]);

impl ByteSet {
    pub const fn of(bytes: &[u8]) -> Self {
        let (mut table, mut at) = ([false; 256], 0);
        while at < bytes.len() {
            table[bytes[at] as usize] = true;
            at += 1;
        }
        Self(table)
    }

    pub const fn with_range(mut self, first: u8, last: u8) -> Self {
        let mut byte = first as usize;
        while byte <= last as usize {
            self.0[byte] = true;
            byte += 1;
        }
        self
    }

    #[inline]
    pub fn contains(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    #[inline]
    pub fn find(&self, bytes: &[u8]) -> Option<usize> {
        let is_clear = |chunk: &&[u8; 8]| !chunk.iter().fold(false, |any, &byte| any | self.contains(byte));
        let clear = bytes.as_chunks::<8>().0.iter().take_while(is_clear).count() * 8;
        bytes[clear..].iter().position(|&byte| self.contains(byte)).map(|at| clear + at)
    }

    #[inline]
    pub fn find_all(&self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        std::iter::successors(self.find(bytes), |&last| Some(last + 1 + self.find(&bytes[last + 1..])?))
    }
}
