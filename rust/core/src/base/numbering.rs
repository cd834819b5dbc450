//! Numbers things in the order that they are first seen, by a 64-bit hash that spares storing and comparing them.

use hashbrown::HashTable;

/// A third the size of a map from hashes to numbers. The table is new for each page, so its cost is its cache misses.
#[derive(Debug, Clone)]
pub struct Numbering {
    numbers: HashTable<u32>,
    hashes: Vec<u64>,
}

impl Numbering {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { numbers: HashTable::with_capacity(capacity), hashes: Vec::with_capacity(capacity * 2) }
    }

    #[inline(always)]
    pub fn get(&self, hash: u64) -> Option<u32> {
        self.numbers
            .find(
                hash,
                #[inline(always)]
                |&number| self.hashes.get(number as usize) == Some(&hash),
            )
            .copied()
    }

    #[inline(always)]
    pub fn add(&mut self, hash: u64) -> u32 {
        match self.get(hash) {
            Some(number) => number,
            None => self.add_new(hash),
        }
    }

    #[inline(never)]
    fn add_new(&mut self, hash: u64) -> u32 {
        let number = self.hashes.len() as u32;
        self.hashes.push(hash);
        self.numbers.insert_unique(hash, number, |&number| self.hashes[number as usize]);
        number
    }
}
