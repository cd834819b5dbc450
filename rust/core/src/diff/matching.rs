//! Decides which line of the old page each line of the new one is.
//!
//! The surest evidence goes first: a live id, the same content in the same order, the same content elsewhere, a unique
//! id or name, and last a likeness to a line that stood in the same place.

use std::collections::VecDeque;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lines::{Lines, inner_nodes, target_as_written};
use super::sequence::{Hunk, Sequences, words};
use crate::dom::Attr;
use crate::flatten::CELL_BREAK;
use crate::page::SemanticNode;
use crate::semantics::aria::Role;

/// How far ahead a like line is looked for, which keeps the search linear.
const LOOK_AHEAD: usize = 8;
const LEAST_LIKENESS: f32 = 0.5;
/// Lines of loose text share their element, and each would hash its id.
const LONGEST_KEY: usize = 256;

#[derive(Clone, Copy)]
pub struct Pair {
    pub old: usize,
    pub is_equal: bool,
    /// False where the two share their place and little else.
    pub is_alike: bool,
    pub has_moved: bool,
}

pub struct Matching {
    pub of_new: Vec<Option<Pair>>,
}

struct LinePairer<'a> {
    old: &'a Lines<'a>,
    new: &'a Lines<'a>,
    of_new: Vec<Option<Pair>>,
    is_taken: Vec<bool>,
}

impl Matching {
    pub fn new(old: &Lines<'_>, new: &Lines<'_>, live: bool) -> Self {
        let mut matcher =
            LinePairer { old, new, of_new: vec![None; new.all.len()], is_taken: vec![false; old.all.len()] };
        if live {
            matcher.pair_by_key(live_id);
        }
        let sequences = Sequences::new(old.contents(), new.contents());
        let hunks = sequences.hunks();
        matcher.pair_between(&hunks);
        matcher.pair_equal(&sequences);
        matcher.pair_by_key(attribute_key);
        for hunk in &hunks {
            matcher.pair_alike(hunk);
        }
        matcher.pair_by_key(content_key);
        for gap in matcher.gaps() {
            matcher.pair_in_place(gap);
        }
        matcher.find_moves();
        Self { of_new: matcher.of_new }
    }
}

impl<'a> LinePairer<'a> {
    fn pair(&mut self, old: usize, new: usize, is_alike: bool) {
        if !self.is_taken[old] && self.of_new[new].is_none() {
            let is_equal = self.old.content(old) == self.new.content(new);
            self.of_new[new] = Some(Pair { old, is_equal, is_alike, has_moved: false });
            self.is_taken[old] = true;
        }
    }

    fn free(&self, (old, new): &Hunk) -> (Vec<usize>, Vec<usize>) {
        (
            old.clone().filter(|&line| !self.is_taken[line]).collect(),
            new.clone().filter(|&line| self.of_new[line].is_none()).collect(),
        )
    }

    fn everything(&self) -> Hunk {
        (0..self.old.all.len(), 0..self.new.all.len())
    }

    fn pair_between(&mut self, hunks: &[Hunk]) {
        let (old, new) = self.everything();
        let (mut old_start, mut new_start) = (0, 0);
        for (old, new) in hunks.iter().chain([&(old.end..old.end, new.end..new.end)]) {
            (old_start..old.start).zip(new_start..new.start).for_each(|(old, new)| self.pair(old, new, true));
            (old_start, new_start) = (old.end, new.end);
        }
    }

    fn pair_equal(&mut self, sequences: &Sequences) {
        let (old, new) = self.free(&self.everything());
        let mut waiting: FxHashMap<u32, VecDeque<usize>> = FxHashMap::default();
        for line in old {
            waiting.entry(sequences.old[line]).or_default().push_back(line);
        }
        for line in new {
            if let Some(old) = waiting.get_mut(&sequences.new[line]).and_then(VecDeque::pop_front) {
                self.pair(old, line, true);
            }
        }
    }

    /// Pairs the free lines whose role and key no other free line of their page has.
    fn pair_by_key<K: Hash + Eq>(&mut self, key: fn(&'a Lines<'a>, usize) -> Option<K>) {
        let (old, new) = self.free(&self.everything());
        let unique = |lines: &'a Lines<'a>, free: Vec<usize>| {
            let mut by_key = FxHashMap::default();
            for (line, key) in free.into_iter().filter_map(|line| Some((line, key(lines, line)?))) {
                by_key.entry((lines.node(line).role, key)).and_modify(|only| *only = None).or_insert(Some(line));
            }
            by_key
        };
        let old = unique(self.old, old);
        for (key, new) in unique(self.new, new) {
            if let (Some(&Some(old)), Some(new)) = (old.get(&key), new) {
                self.pair(old, new, true);
            }
        }
    }

    fn pair_alike(&mut self, hunk: &Hunk) {
        let (old, new) = self.free(hunk);
        if old.is_empty() || new.is_empty() {
            return;
        }
        let old_terms: Vec<_> = old.iter().map(|&line| terms(self.old, line)).collect();
        let new_terms: Vec<_> = new.iter().map(|&line| terms(self.new, line)).collect();
        let score = |matcher: &Self, from: usize, to: usize| {
            let same_role = matcher.old.node(old[from]).role == matcher.new.node(new[to]).role;
            if same_role { likeness(&old_terms[from], &new_terms[to]) } else { 0.0 }
        };
        let mut next = 0;
        for to in 0..new.len() {
            let candidates = (next..old.len().min(next + LOOK_AHEAD)).map(|from| (from, score(self, from, to)));
            let best = candidates.rev().max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((from, best)) = best.filter(|&(_, score)| score >= LEAST_LIKENESS) else { continue };
            if (to + 1..new.len().min(to + LOOK_AHEAD)).all(|later| score(self, from, later) <= best) {
                self.pair(old[from], new[to], true);
                next = from + 1;
            }
        }
    }

    /// The runs of free lines that lie between the same two pairs on both pages.
    fn gaps(&self) -> Vec<Hunk> {
        let mut gaps = Vec::new();
        let (mut old_start, mut new_start) = (0, 0);
        let pairs = self.of_new.iter().enumerate().filter_map(|(new, pair)| Some((pair.as_ref()?.old, new)));
        for (old, new) in pairs.chain([(self.old.all.len(), self.new.all.len())]) {
            if old_start < old && new_start < new && !self.is_taken[old_start..old].contains(&true) {
                gaps.push((old_start..old, new_start..new));
            }
            (old_start, new_start) = (old + 1, new + 1);
        }
        gaps
    }

    /// A gap was rewritten if it has the same shape on both sides. In a small one that does not, a line was if no other
    /// is like it, as a price is among words. Rows are records, which come and go.
    fn pair_in_place(&mut self, (old, new): Hunk) {
        const SMALL_GAP: usize = 4;
        let shapes = |lines: &'a Lines<'a>, range: &Range<usize>| -> Vec<_> {
            let shape = |node: &SemanticNode| {
                let has_digit = lines.page.flow.str(node.text).contains(|c: char| c.is_ascii_digit());
                ((node.role, lines.page.dom.node(node.element).tag()), has_digit)
            };
            range.clone().map(|line| shape(lines.node(line))).collect()
        };
        let (before, after) = (shapes(self.old, &old), shapes(self.new, &new));
        let is_same = before.iter().map(|shape| shape.0).eq(after.iter().map(|shape| shape.0));
        for (to, shape) in after.iter().enumerate().filter(|(_, ((role, _), _))| *role != Role::Row) {
            let only_in = |shapes: &[_]| {
                let mut places = (0..shapes.len()).filter(|&place| shapes[place] == *shape);
                places.next().filter(|_| places.next().is_none())
            };
            let from = match is_same {
                true => Some(to),
                false if before.len().max(after.len()) <= SMALL_GAP => only_in(&after).and(only_in(&before)),
                false => None,
            };
            if let Some(from) = from {
                self.pair(old.start + from, new.start + to, false);
            }
        }
    }

    /// The longest run of pairs that kept their order stayed, and the others moved.
    fn find_moves(&mut self) {
        let mut pairs: Vec<&mut Pair> = self.of_new.iter_mut().flatten().collect();
        if pairs.is_sorted_by_key(|pair| pair.old) {
            return;
        }
        let (mut tails, mut previous) = (Vec::<usize>::new(), Vec::with_capacity(pairs.len()));
        for at in 0..pairs.len() {
            let length = tails.partition_point(|&tail| pairs[tail].old < pairs[at].old);
            previous.push(length.checked_sub(1).map(|shorter| tails[shorter]));
            tails.resize(tails.len().max(length + 1), at);
            tails[length] = at;
            pairs[at].has_moved = true;
        }
        for at in std::iter::successors(tails.last().copied(), |&at| previous[at]) {
            pairs[at].has_moved = false;
        }
    }
}

/// The id of a line's first control.
fn live_id(lines: &Lines<'_>, line: usize) -> Option<u32> {
    let (page, node) = (lines.page, lines.all[line].node);
    let mut parts = std::iter::once(node).chain(inner_nodes(page, node));
    parts.find(|&part| page.nodes().all[part].role.is_control()).map(|control| page.id_of(control))
}

fn attribute_key<'a>(lines: &'a Lines<'a>, line: usize) -> Option<&'a str> {
    let element = lines.page.dom.node(lines.node(line).element);
    [Attr::Id, Attr::DataTestid, Attr::Name]
        .into_iter()
        .find_map(|key| element.attr(key))
        .filter(|key| key.len() <= LONGEST_KEY)
}

/// A row's first cell, or a control's name.
fn content_key<'a>(lines: &'a Lines<'a>, line: usize) -> Option<String> {
    let node = lines.node(line);
    let key = match node.role {
        Role::Row => lines.page.flow.str(node.text).split(CELL_BREAK).next()?.to_owned(),
        role if role.is_control() => lines.page.name_of(node).into_owned(),
        _ => return None,
    };
    key.contains(char::is_alphanumeric).then_some(key)
}

/// A row's cells with their columns; a control's name and target; or the words of any other line.
fn terms<'a>(lines: &'a Lines<'a>, line: usize) -> FxHashSet<(usize, std::borrow::Cow<'a, str>)> {
    let (page, node) = (lines.page, lines.node(line));
    let text = page.flow.str(node.text);
    if node.role == Role::Row {
        return text.split(CELL_BREAK).map(Into::into).enumerate().collect();
    }
    if node.mark.is_some() {
        let terms = [page.name_of(node), target_as_written(page, node).into()];
        return terms.into_iter().enumerate().filter(|(_, term)| !term.is_empty()).collect();
    }
    words(text).filter(|word| !word.trim().is_empty()).map(|word| (0, word.into())).collect()
}

fn likeness<T: Hash + Eq>(a: &FxHashSet<T>, b: &FxHashSet<T>) -> f32 {
    2.0 * a.intersection(b).count() as f32 / (a.len() + b.len()).max(1) as f32
}
