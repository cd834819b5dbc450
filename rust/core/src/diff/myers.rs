//! A longest common subsequence, by Myers' greedy algorithm with a bound on its work.
//!
//! imara-diff was measured first, and is quadratic on identical rows: 50,000 of them took 60 times as long as 5,000.

/// After this many edits the search commits to its furthest point and starts again, so that it stays linear.
const MOST_EDITS: usize = 256;

/// The positions of the items that `old` and `new` have in common, in order.
pub fn common(old: &[u32], new: &[u32]) -> Vec<(usize, usize)> {
    let mut pairs = Vec::with_capacity(old.len().min(new.len()));
    let (mut x, mut y) = (0, 0);
    while x < old.len() && y < new.len() {
        let first = pairs.len();
        let (dx, dy) = search(&old[x..], &new[y..], &mut pairs);
        pairs[first..].iter_mut().for_each(|pair| *pair = (pair.0 + x, pair.1 + y));
        (x, y) = (x + dx, y + dy);
    }
    pairs
}

/// A point that some number of edits reaches, after the run of equal items that ends there.
#[derive(Clone, Copy)]
struct Reach {
    x: usize,
    y: usize,
    run: usize,
    /// Its place in the round before.
    from: usize,
}

/// Appends the pairs on the way to the end, or to the furthest point within the bound, and returns that point.
fn search(old: &[u32], new: &[u32], pairs: &mut Vec<(usize, usize)>) -> (usize, usize) {
    let slide = |x: usize, y: usize, from: usize| {
        let run = old[x..].iter().zip(&new[y..]).take_while(|(a, b)| a == b).count();
        Reach { x: x + run, y: y + run, run, from }
    };
    let furthest = |round: &[Option<Reach>]| round.iter().flatten().copied().max_by_key(|reach| reach.x + reach.y);
    let mut best = slide(0, 0, 0);
    // Round `d` has one place for each number of deletions among `d` edits.
    let mut rounds = vec![vec![Some(best)]];
    while (best.x, best.y) != (old.len(), new.len()) && rounds.len() <= MOST_EDITS {
        let last = &rounds[rounds.len() - 1];
        let step = |place: usize| {
            let reach = |from: usize| last.get(from).copied().flatten();
            let by_insertion = reach(place).filter(|r| r.y < new.len()).map(|r| (r.x, r.y + 1, place));
            let by_deletion = place.checked_sub(1).and_then(reach).filter(|r| r.x < old.len());
            let (x, y, from) = by_insertion.max(by_deletion.map(|r| (r.x + 1, r.y, place - 1)))?;
            Some(slide(x, y, from))
        };
        let round: Vec<_> = (0..=last.len()).map(step).collect();
        let Some(reached) = furthest(&round) else { break };
        best = reached;
        rounds.push(round);
    }
    let first = pairs.len();
    let mut earlier = rounds.iter().rev().skip(1);
    for reach in std::iter::successors(Some(best), |reach| earlier.next()?[reach.from]) {
        pairs.extend((1..=reach.run).map(|back| (reach.x - back, reach.y - back)));
    }
    pairs[first..].reverse();
    (best.x, best.y)
}

#[cfg(test)]
mod tests {
    use super::common;

    fn longest(old: &[u32], new: &[u32]) -> usize {
        match (old, new) {
            ([a, old @ ..], [b, new @ ..]) if a == b => 1 + longest(old, new),
            ([_, old_rest @ ..], [_, new_rest @ ..]) => longest(old_rest, new).max(longest(old, new_rest)),
            _ => 0,
        }
    }

    #[test]
    fn finds_the_longest_for_every_pair_of_short_sequences() {
        let bits = |n: u32| (0..n.ilog2()).map(|bit| n >> bit & 1).collect::<Vec<_>>();
        for (old, new) in (1..64).flat_map(|a| (1..64).map(move |b| (bits(a), bits(b)))) {
            let pairs = common(&old, &new);
            assert_eq!(pairs.len(), longest(&old, &new), "{old:?} {new:?}");
            assert!(pairs.iter().all(|&(x, y)| old[x] == new[y]));
            assert!(pairs.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
        }
    }

    #[test]
    fn carries_on_past_its_bound() {
        let old: Vec<u32> = (0..10_000).collect();
        let new: Vec<u32> = old.iter().copied().filter(|item| item % 10 != 0).collect();
        assert_eq!(common(&old, &new).len(), new.len());
    }
}
