//! Chooses how to write emphasis once its neighbours are known.
//!
//! Asterisks only work where they are "flanking" (<https://spec.commonmark.org/0.31.2/#emphasis-and-strong-emphasis>),
//! which they are not between a letter and punctuation, as is usual in Chinese and Japanese. There we write HTML.

use crate::flatten::MarkKind;

/// Where a stretch of emphasis opens or closes in text that does not hold its delimiters yet.
#[derive(Clone, Copy)]
pub struct Delimiter {
    pub at: usize,
    pub kind: MarkKind,
    pub opens: bool,
}

/// Appends `text` to `out` with the delimiters put in.
pub fn insert(out: &mut String, text: &str, delimiters: &[Delimiter]) {
    let mut copied = 0;
    let mut rest = delimiters;
    while !rest.is_empty() {
        let (group, later) = rest.split_at(group_length(rest));
        let as_asterisks = asterisks_work(text, group);
        for (index, delimiter) in group.iter().enumerate() {
            out.push_str(&text[copied..delimiter.at]);
            copied = delimiter.at;
            let touches_other = |other: Option<&Delimiter>| other.is_some_and(|other| other.at == delimiter.at);
            let (outside, inside) = neighbours(text, delimiter);
            let inner = if delimiter.opens { group.get(index + 1) } else { index.checked_sub(1).map(|i| &group[i]) };
            let flanks = is_boundary(outside) || (inside.is_some_and(char::is_alphanumeric) && !touches_other(inner));
            out.push_str(match (delimiter.kind, delimiter.opens) {
                (MarkKind::Struck, _) if flanks || as_asterisks => "~~",
                // An empty comment counts as punctuation, which makes the delimiter beside it flank.
                (MarkKind::Struck, true) => "<!-- -->~~",
                (MarkKind::Struck, false) => "~~<!-- -->",
                (MarkKind::Strong, _) if as_asterisks => "**",
                (MarkKind::Strong, true) => "<b>",
                (MarkKind::Strong, false) => "</b>",
                _ if as_asterisks => "*",
                (_, true) => "<i>",
                (_, false) => "</i>",
            });
        }
        rest = later;
    }
    out.push_str(&text[copied..]);
}

/// How many delimiters are nested in or touch the first, and so must be decided together.
fn group_length(delimiters: &[Delimiter]) -> usize {
    let mut depth = 0;
    let ends_group = |index: &usize| {
        depth += if delimiters[*index].opens { 1 } else { -1 };
        depth == 0 && delimiters.get(index + 1).is_none_or(|next| next.at > delimiters[*index].at)
    };
    (0..delimiters.len()).find(ends_group).map_or(delimiters.len(), |index| index + 1)
}

fn asterisks_work(text: &str, group: &[Delimiter]) -> bool {
    group.chunk_by(|a, b| a.at == b.at).all(|run| {
        let (outside, inside) = neighbours(text, &run[0]);
        let is_alone = group.len() == 2;
        // Inside a word only a single stretch is safe: nested delimiters there could pair with the wrong one.
        let is_in_word = is_alone && inside.is_some_and(char::is_alphanumeric);
        let is_ambiguous =
            !is_alone && outside.is_some_and(|c| !c.is_whitespace()) && !inside.is_some_and(char::is_alphanumeric);
        run.iter().all(|delimiter| delimiter.opens == run[0].opens)
            && (is_in_word || (is_boundary(outside) && !is_ambiguous))
    })
}

/// The characters outside and inside a delimiter.
fn neighbours(text: &str, delimiter: &Delimiter) -> (Option<char>, Option<char>) {
    let (before, after) = (text[..delimiter.at].chars().next_back(), text[delimiter.at..].chars().next());
    if delimiter.opens { (before, after) } else { (after, before) }
}

/// Whether a character is surely whitespace or punctuation, in every version of CommonMark.
fn is_boundary(c: Option<char>) -> bool {
    c.is_none_or(|c| {
        c.is_whitespace()
            || c.is_ascii_punctuation()
            || matches!(c, '«' | '»' | '¡' | '¿' | '‐'..='‧' | '、' | '。' | '〈'..='】' | '！' | '（' | '）' | '，' | '：' | '；' | '？')
    })
}
