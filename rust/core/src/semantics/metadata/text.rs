//! Tidying and comparing short texts.

use crate::read::html;

/// No field is longer than this. It also bounds the work of comparing two of them.
pub(super) const MAX_CHARS: usize = 1000;

/// The text on one line, or `None` if there is none.
pub(super) fn tidy(text: &str) -> Option<String> {
    let words = text.trim_start().split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    let is_visible = |c: &char| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}' | '\u{e0000}'..='\u{e007f}');
    let line: String = words.flat_map(|word| word.chars().filter(is_visible).chain([' '])).take(MAX_CHARS).collect();
    Some(line.trim().to_owned()).filter(|line| !line.is_empty())
}

/// The same for a text written for machines, which templates often escape once too often.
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
