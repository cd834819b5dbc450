//! Byte pair encoding: of all neighbours that make a token, join those of the lowest rank, the leftmost first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::vocabulary::rank;

/// Keeps its buffers from one piece to the next.
#[derive(Default)]
pub struct Merger {
    /// One for each byte. Only those at which a token starts are up to date.
    parts: Vec<Part>,
    /// The rank and start of each pair. One that its part no longer names is out of date.
    pairs: BinaryHeap<Reverse<(u32, usize)>>,
}

#[derive(Clone, Copy)]
struct Part {
    length: u8,
    length_before: u8,
    /// The rank of this token joined to the next.
    pair: Option<u32>,
}

impl Merger {
    pub fn count(&mut self, piece: &[u8]) -> usize {
        if piece.len() == 1 || rank(piece).is_some() {
            return 1;
        }
        self.parts.clear();
        self.parts.resize(piece.len(), Part { length: 1, length_before: 1, pair: None });
        (0..piece.len()).for_each(|start| self.pair_up(piece, start));
        let mut count = piece.len();
        while let Some(Reverse((rank, start))) = self.pairs.pop() {
            if self.parts[start].pair == Some(rank) {
                self.join(piece, start);
                count -= 1;
            }
        }
        count
    }

    fn join(&mut self, piece: &[u8], start: usize) {
        let second = start + usize::from(self.parts[start].length);
        let length = self.parts[start].length + self.parts[second].length;
        self.parts[second].pair = None;
        self.parts[start].length = length;
        if let Some(next) = self.parts.get_mut(start + usize::from(length)) {
            next.length_before = length;
        }
        self.pair_up(piece, start);
        if start > 0 {
            self.pair_up(piece, start - usize::from(self.parts[start].length_before));
        }
    }

    fn pair_up(&mut self, piece: &[u8], start: usize) {
        let second = start + usize::from(self.parts[start].length);
        let pair = self.parts.get(second).and_then(|next| rank(&piece[start..second + usize::from(next.length)]));
        self.parts[start].pair = pair;
        if let Some(rank) = pair {
            self.pairs.push(Reverse((rank, start)));
        }
    }
}
