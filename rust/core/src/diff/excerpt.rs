//! Shows an edit in a long text as the words that changed, with a few around them.

use std::ops::Range;

use super::sequence::{Hunk, Sequences, words};

/// Text up to this long is clearer whole.
const SHORT_CHARS: usize = 60;
/// In words and spaces.
const CONTEXT: usize = 6;
/// Comparing by words takes about a hundred times a text's size in memory.
const MOST_BYTES: usize = 4_000_000;

pub fn excerpts(old: &str, new: &str) -> (String, String) {
    if [old, new].iter().all(|text| text.chars().nth(SHORT_CHARS).is_none()) {
        return (old.to_owned(), new.to_owned());
    }
    if old.len().max(new.len()) > MOST_BYTES {
        return without_common_ends(old, new);
    }
    let (old, new): (Vec<_>, Vec<_>) = (words(old).collect(), words(new).collect());
    let widen = |range: Range<usize>, end: usize| range.start.saturating_sub(CONTEXT)..(range.end + CONTEXT).min(end);
    let mut shown: Vec<Hunk> = Vec::new();
    for (before, after) in Sequences::new(old.iter().copied(), new.iter().copied()).hunks() {
        let (before, after) = (widen(before, old.len()), widen(after, new.len()));
        match shown.last_mut() {
            Some(last) if before.start <= last.0.end + 2 => (last.0.end, last.1.end) = (before.end, after.end),
            _ => shown.push((before, after)),
        }
    }
    let (before, after): (Vec<_>, Vec<_>) = shown.into_iter().unzip();
    (join(&old, &before), join(&new, &after))
}

/// From a little before the first edit to a little after the last.
fn without_common_ends(old: &str, new: &str) -> (String, String) {
    fn common(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        old.zip(new).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
    }
    let start = common(old.chars(), new.chars());
    let end = common(old[start..].chars().rev(), new[start..].chars().rev());
    let excerpt = |text: &str| {
        let (before, changed, after) = (&text[..start], &text[start..text.len() - end], &text[text.len() - end..]);
        let from = before.char_indices().nth_back(SHORT_CHARS / 2).map_or(0, |(at, _)| at);
        let to = after.char_indices().nth(SHORT_CHARS / 2).map_or(end, |(at, _)| at);
        let mark = |is_cut| if is_cut { "…" } else { "" };
        [mark(from > 0), &before[from..], changed, &after[..to], mark(to < end)].concat()
    };
    (excerpt(old), excerpt(new))
}

fn join(words: &[&str], shown: &[Range<usize>]) -> String {
    let mut text = String::new();
    for range in shown {
        text.extend((range.start > 0).then_some('…'));
        text.push_str(words[range.clone()].concat().trim());
    }
    text.extend(shown.last().is_some_and(|last| last.end < words.len()).then_some('…'));
    text
}

#[cfg(test)]
mod tests {
    use super::excerpts;

    #[test]
    fn shows_each_edit_with_its_context() {
        let old =
            "The hall opens at six on weekdays and stays open until the last train has left the station for good.";
        let (before, after) = excerpts(old, &old.replace("six", "ten").replace("station", "town"));
        assert_eq!(before, "…hall opens at six on weekdays and…has left the station for good.");
        assert_eq!(after, "…hall opens at ten on weekdays and…has left the town for good.");
    }
}
