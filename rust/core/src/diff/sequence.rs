//! The stretches in which two sequences of strings differ.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::myers;

/// What stands in the old sequence, and what stands in its place in the new.
pub type Hunk = (Range<usize>, Range<usize>);

pub struct Sequences {
    pub old: Vec<u32>,
    pub new: Vec<u32>,
    distinct: usize,
}

impl Sequences {
    pub fn new<'a>(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> Self {
        let mut tokens = FxHashMap::with_capacity_and_hasher(old.size_hint().0, Default::default());
        let mut intern = |text: &'a str| {
            let next = tokens.len() as u32;
            *tokens.entry(text).or_insert(next)
        };
        let old = old.map(&mut intern).collect();
        let new = new.map(&mut intern).collect();
        Self { old, new, distinct: tokens.len() }
    }

    pub fn hunks(&self) -> Vec<Hunk> {
        let hunks = self.fewest_hunks();
        // Among identical rows many alignments are equally short, and the one that leaves them in place is the truth.
        let in_place = (self.old.len() == self.new.len()).then(|| self.hunks_in_place());
        let size = |hunks: &[Hunk]| hunks.iter().map(|(old, _)| old.len()).sum::<usize>();
        in_place.filter(|in_place| size(in_place) <= size(&hunks)).unwrap_or(hunks)
    }

    fn fewest_hunks(&self) -> Vec<Hunk> {
        // What only one side has cannot be common, and leaving it out spares the search most real edits.
        let shared = |ours: &[u32], theirs: &[u32]| -> (Vec<usize>, Vec<u32>) {
            let mut is_theirs = vec![false; self.distinct];
            theirs.iter().for_each(|&token| is_theirs[token as usize] = true);
            ours.iter().copied().enumerate().filter(|&(_, token)| is_theirs[token as usize]).unzip()
        };
        let ((old_places, old), (new_places, new)) = (shared(&self.old, &self.new), shared(&self.new, &self.old));
        let pairs = myers::common(&old, &new).into_iter().map(|(x, y)| (old_places[x], new_places[y]));
        let mut next = (0, 0);
        let gap_before = |(x, y): (usize, usize)| {
            let start = std::mem::replace(&mut next, (x + 1, y + 1));
            (start != (x, y)).then_some((start.0..x, start.1..y))
        };
        pairs.chain([(self.old.len(), self.new.len())]).filter_map(gap_before).collect()
    }

    fn hunks_in_place(&self) -> Vec<Hunk> {
        let mut hunks: Vec<Hunk> = Vec::new();
        for at in (0..self.old.len()).filter(|&at| self.old[at] != self.new[at]) {
            match hunks.last_mut() {
                Some((old, new)) if old.end == at => (old.end, new.end) = (at + 1, at + 1),
                _ => hunks.push((at..at + 1, at..at + 1)),
            }
        }
        hunks
    }
}

/// Cuts text into words, with their spaces apart. Scripts without spaces are cut into characters.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let stands_alone = |c: char| c.is_whitespace() || matches!(c, '\u{e00}'..='\u{eff}' | '\u{3000}'..='\u{9fff}');
    let mut rest = text;
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let end = if stands_alone(first) { first.len_utf8() } else { rest.find(stands_alone).unwrap_or(rest.len()) };
        let (word, later) = rest.split_at(end);
        rest = later;
        Some(word)
    })
}
