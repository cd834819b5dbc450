//! Tidying and comparing short texts.

use crate::read::html;

/// No field is longer than this. It also bounds the work of comparing two of them.
pub(super) const MAX_CHARS: usize = 1000;

/// The text on one line, or `None` if there is none.
pub(super) fn tidy(text: &str) -> Option<String> {
    let mut line = String::with_capacity(text.len().min(MAX_CHARS));
    let (mut in_word, mut chars) = (false, 0);
    for c in text.chars() {
        let is_gap = c.is_whitespace() || c.is_control();
        let is_invisible = matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}');
        if !is_invisible && (in_word || !is_gap) {
            line.push(if is_gap { ' ' } else { c });
            chars += 1;
        }
        in_word = !is_gap;
        if chars == MAX_CHARS {
            break;
        }
    }
    line.truncate(line.trim_end().len());
    line.drain(..line.len() - line.trim_start().len());
    Some(line).filter(|line| !line.is_empty())
}

/// As [`tidy`], for a text written for machines, which templates often escape once too often.
pub fn tidy_escaped(text: &str) -> Option<String> {
    let text = tidy(text)?;
    if !(text.contains('&') && text.contains(';')) {
        return Some(text);
    }
    tidy(&html::parse(text.replace('<', "&lt;")).root().text_content())
}

/// The letters and digits alone, in lower case, so that punctuation and spacing make no difference.
pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// How alike two texts are, from 0 to 1, by the runs of three letters that they share. That needs no spaces between words.
pub fn likeness(one: &str, other: &str) -> f32 {
    let runs = |text: &str| {
        let letters: Vec<char> = letters(text).chars().chain([' ', ' ']).collect();
        let mut runs: Vec<[char; 3]> = letters.windows(3).map(|run| [run[0], run[1], run[2]]).collect();
        runs.sort_unstable();
        runs.dedup();
        runs
    };
    let (one, other) = (runs(one), runs(other));
    let shared = one.iter().filter(|run| other.binary_search(run).is_ok()).count();
    2.0 * shared as f32 / (one.len() + other.len()).max(1) as f32
}
