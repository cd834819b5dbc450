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

/// Parts of classes and ids, in lower case. Every element is searched for them, so this takes one pass over a name.
pub(super) struct NameParts {
    parts: &'static [&'static str],
    /// For each first letter, a bit for each second letter that follows it in a part.
    openings: [u32; 32],
}

impl NameParts {
    pub const fn new(parts: &'static [&'static str]) -> Self {
        let (mut openings, mut index) = ([0; 32], 0);
        while index < parts.len() {
            let part = parts[index].as_bytes();
            openings[part[0] as usize % 32] |= 1 << (part[1] % 32);
            index += 1;
        }
        Self { parts, openings }
    }

    pub fn are_in(&self, name: &str) -> bool {
        let name = name.as_bytes();
        let is_at = |at: usize, part: &str| {
            name.get(at..at + part.len()).is_some_and(|found| found.eq_ignore_ascii_case(part.as_bytes()))
        };
        (1..name.len()).any(|second| {
            self.openings[name[second - 1] as usize % 32] >> (name[second] % 32) & 1 == 1
                && self.parts.iter().any(|part| is_at(second - 1, part))
        })
    }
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
