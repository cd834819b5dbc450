//! The stretches in which two sequences of strings differ.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, Token};
use rustc_hash::FxHashMap;

/// What stands in the old sequence, and what stands in its place in the new.
pub type Hunk = (Range<usize>, Range<usize>);

pub struct Sequences {
    pub old: Vec<Token>,
    pub new: Vec<Token>,
    distinct: u32,
}

impl Sequences {
    pub fn new<'a>(old: impl Iterator<Item = &'a str>, new: impl Iterator<Item = &'a str>) -> Self {
        let mut tokens = FxHashMap::with_capacity_and_hasher(old.size_hint().0, Default::default());
        let mut intern = |text: &'a str| {
            let next = Token(tokens.len() as u32);
            *tokens.entry(text).or_insert(next)
        };
        let old = old.map(&mut intern).collect();
        let new = new.map(&mut intern).collect();
        Self { old, new, distinct: tokens.len() as u32 }
    }

    pub fn hunks(&self) -> Vec<Hunk> {
        let mut diff = Diff::default();
        diff.compute_with(Algorithm::Myers, &self.old, &self.new, self.distinct);
        let widen = |range: Range<u32>| range.start as usize..range.end as usize;
        let hunks: Vec<Hunk> = diff.hunks().map(|hunk| (widen(hunk.before), widen(hunk.after))).collect();
        // Among identical rows many alignments are equally short, and the one that leaves them in place is the truth.
        let in_place = (self.old.len() == self.new.len()).then(|| self.hunks_in_place());
        let size = |hunks: &[Hunk]| hunks.iter().map(|(old, _)| old.len()).sum::<usize>();
        in_place.filter(|in_place| size(in_place) <= size(&hunks)).unwrap_or(hunks)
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
