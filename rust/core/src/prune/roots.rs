//! Finds every place where any of a set of short strings stands in a text.

use aho_corasick::Anchored;
use aho_corasick::automaton::Automaton;
use aho_corasick::nfa::contiguous::NFA;

/// How many bytes at a place show whether it is worth a closer look.
const OPENING: usize = 3;
const SLOTS: usize = 1 << 14;

/// An automaton's every step waits for the one before it, so it is run only from the places that open as some root
/// does. Looking those up takes no such chain, and the search is several times as fast for it.
#[derive(Debug, Clone)]
pub(super) struct Roots {
    automaton: NFA,
    /// By [`slot`].
    is_opening: Box<[bool; SLOTS]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Found {
    pub end: usize,
    pub start: usize,
    /// Its place among the roots.
    pub root: usize,
}

/// The last byte is ignored. It is there so that one load fetches the others.
#[inline(always)]
fn slot(bytes: [u8; OPENING + 1]) -> usize {
    (u32::from_le_bytes(bytes).wrapping_mul(0x3779_b100) >> (32 - SLOTS.ilog2())) as usize
}

impl Roots {
    /// None of them is empty. `None` if there are too many.
    pub fn new<'a>(roots: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let mut is_opening = Box::new([false; SLOTS]);
        for root in roots.clone() {
            match *root.as_bytes() {
                [first, second, third, ..] => is_opening[slot([first, second, third, 0])] = true,
                [first, second] => (0..=u8::MAX).for_each(|any| is_opening[slot([first, second, any, 0])] = true),
                _ => is_opening.fill(true),
            }
        }
        Some(Self { automaton: NFA::builder().prefilter(false).build(roots).ok()?, is_opening })
    }

    /// Visits the matches in the order of their ends. They are not collected, since a text may have one at every byte.
    pub fn find(&self, text: &str, mut visit: impl FnMut(Found)) {
        const STEP: usize = 8;
        let (bytes, mut waiting, mut at) = (text.as_bytes(), Vec::new(), 0);
        while at < bytes.len() {
            match bytes[at..].first_chunk::<{ STEP + OPENING }>() {
                Some(chunk) => {
                    for offset in 0..STEP {
                        if self.is_opening[slot(std::array::from_fn(|index| chunk[offset + index]))] {
                            self.find_at(bytes, at + offset, &mut waiting);
                        }
                    }
                }
                None => (at..bytes.len()).take(STEP).for_each(|start| self.find_at(bytes, start, &mut waiting)),
            }
            at += STEP;
            if !waiting.is_empty() {
                waiting.sort_unstable();
                // Whatever is found later ends later.
                let done = waiting.partition_point(|found| found.end <= at);
                waiting.drain(..done).for_each(&mut visit);
            }
        }
    }

    #[inline(never)]
    fn find_at(&self, bytes: &[u8], start: usize, found: &mut Vec<Found>) {
        let automaton = &self.automaton;
        let Ok(mut state) = automaton.start_state(Anchored::Yes) else { return };
        for (end, &byte) in (start + 1..).zip(&bytes[start..]) {
            state = automaton.next_state(Anchored::Yes, state, byte);
            if automaton.is_dead(state) {
                return;
            }
            if automaton.is_match(state) {
                // A state also lists the roots that are only its end.
                let roots = (0..automaton.match_len(state)).map(|index| automaton.match_pattern(state, index));
                let whole = roots.filter(|&root| automaton.pattern_len(root) == end - start);
                found.extend(whole.map(|root| Found { end, start, root: root.as_usize() }));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_a_plain_search_finds_at_every_alignment() {
        for roots in [&["price", "rice", "pri", "price"][..], &["ce", "price list"], &["i", "价格"]] {
            let finder = Roots::new(roots.iter().copied()).unwrap();
            for padding in 0..20 {
                let text = format!("{}price list 价格 pricprice", "x".repeat(padding));
                let places = |(root, word): (usize, &&'static str)| {
                    let found = text.match_indices(*word);
                    found.map(move |(start, word)| Found { end: start + word.len(), start, root })
                };
                let mut expected: Vec<Found> = roots.iter().enumerate().flat_map(places).collect();
                expected.sort();
                let mut found = Vec::new();
                finder.find(&text, |one| found.push(one));
                assert_eq!(found, expected);
            }
        }
    }
}
