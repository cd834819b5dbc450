//! Tidying and comparing short texts.

use rustc_hash::{FxBuildHasher, FxHashSet};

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
    let mut letters = String::with_capacity(text.len());
    for c in text.chars().filter(|c| c.is_alphanumeric()) {
        if c.is_ascii() { letters.push(c.to_ascii_lowercase()) } else { letters.extend(c.to_lowercase()) }
    }
    letters
}

/// The runs of three letters in a text, by which texts can be compared that have no spaces between words.
pub struct LetterRuns(FxHashSet<u64>);

impl LetterRuns {
    pub fn of(text: &str) -> Self {
        const LETTER_BITS: u32 = 21;
        let (mut runs, mut run) = (FxHashSet::with_capacity_and_hasher(text.len().min(MAX_CHARS), FxBuildHasher), 0);
        for (at, letter) in letters(text).chars().chain([' ', ' ']).enumerate() {
            run = (run << LETTER_BITS | u64::from(letter)) & ((1 << (3 * LETTER_BITS)) - 1);
            if at >= 2 {
                runs.insert(run);
            }
        }
        Self(runs)
    }

    /// How alike two texts are, from 0 to 1.
    pub fn likeness(&self, other: &Self) -> f32 {
        2.0 * self.0.intersection(&other.0).count() as f32 / (self.0.len() + other.0.len()).max(1) as f32
    }
}
