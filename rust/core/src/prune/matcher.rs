//! Finds a policy's terms in one pass over a text, whatever their case, punctuation or ending.
//!
//! The page is never stemmed. Each phrase is sought by the part that all its inflections share, and only the words
//! found that way are looked at.

use std::borrow::Cow;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rust_stemmers::{Algorithm, Stemmer};

use crate::page::Extent;
use crate::{Error, Result};

/// How well a word matches when it has the same stem, and when it only starts alike.
const SAME_STEM: f32 = 0.92;
const SAME_START: f32 = 0.5;
/// A root shorter than this starts too many unrelated words.
const LEAST_ROOT_CHARS: usize = 5;
/// Bounds the work for one match, and is longer than any real ending.
const MOST_ENDING_BYTES: usize = 24;

/// The stem of a lower-case English word. Any other word is its own stem.
pub fn stem(word: &str) -> Cow<'_, str> {
    if word.is_ascii() { Stemmer::create(Algorithm::English).stem(word) } else { Cow::Borrowed(word) }
}

/// One way to say a term.
#[derive(Debug)]
pub(super) struct Form {
    /// The phrase, less the ending of its last word.
    root: String,
    /// Where the last word starts.
    last: usize,
    word: String,
    stem: String,
    term: usize,
    weight: f32,
}

impl Form {
    pub fn new(phrase: &str, term: usize, weight: f32) -> Option<Self> {
        let phrase = fold(phrase).split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let last = phrase.rfind(' ').map_or(0, |space| space + 1);
        let word = &phrase[last..];
        let stem = stem(word);
        let kept = match word.chars().count() {
            _ if word.is_ascii() => word.bytes().zip(stem.bytes()).take_while(|(a, b)| a == b).count(),
            // Other languages inflect by their last letters too.
            chars if chars > LEAST_ROOT_CHARS && !word.ends_with(is_unspaced) => {
                word.char_indices().nth(LEAST_ROOT_CHARS.max(chars - 2)).map_or(word.len(), |(at, _)| at)
            }
            _ => word.len(),
        };
        let root = phrase[..last + kept].to_owned();
        (kept > 0).then(|| Self { root, last, word: word.into(), stem: stem.into(), term, weight })
    }

    /// How well `word`, which starts as this form's last word does, matches it.
    fn likeness(&self, word: &str) -> f32 {
        if word == self.word {
            1.0
        } else if stem(word) == self.stem {
            SAME_STEM
        } else if self.root.chars().count() >= LEAST_ROOT_CHARS {
            SAME_START
        } else {
            0.0
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Hit {
    /// The index of the span that it is in.
    pub span: u32,
    pub term: u32,
    pub strength: f32,
    pub text: Extent,
}

#[derive(Debug, Clone)]
pub(super) struct Matcher {
    forms: std::sync::Arc<[Form]>,
    roots: AhoCorasick,
    pub terms: usize,
}

impl Matcher {
    pub fn new(forms: Vec<Form>, terms: usize) -> Result<Self> {
        const MOST_DFA_FORMS: usize = 500;
        let roots = AhoCorasick::builder()
            .kind((forms.len() <= MOST_DFA_FORMS).then_some(AhoCorasickKind::DFA))
            .prefilter(false)
            .build(forms.iter().map(|form| &form.root))
            .map_err(|_| Error::Option("the intent has too many terms".into()))?;
        Ok(Self { forms: forms.into(), roots, terms })
    }

    /// The hits in `text`, in order. `spans` are sorted and apart, and a word ends where its span does.
    pub fn find(&self, text: &str, spans: impl Iterator<Item = Extent>) -> Vec<Hit> {
        let mut hits = Vec::new();
        if self.forms.is_empty() {
            return hits;
        }
        let folded = fold(text);
        let mut spans = spans.enumerate().peekable();
        for found in self.roots.find_overlapping_iter(&folded) {
            while spans.next_if(|(_, span)| (span.end as usize) < found.end()).is_some() {}
            let Some(&(index, span)) = spans.peek() else { break };
            let is_edge = |at: usize| at == span.start as usize || at == span.end as usize || is_break(text, at);
            if found.start() < span.start as usize || !is_edge(found.start()) {
                continue;
            }
            let form = &self.forms[found.pattern()];
            let mut ends = (found.end()..=span.end as usize).take(MOST_ENDING_BYTES);
            let Some(end) = ends.find(|&at| text.is_char_boundary(at) && is_edge(at)) else { continue };
            let strength = form.weight * form.likeness(&folded[found.start() + form.last..end]);
            if strength > 0.0 {
                let text = Extent::new(found.start(), end);
                hits.push(Hit { span: index as u32, term: form.term as u32, strength, text });
            }
        }
        hits
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.find(text, std::iter::once(Extent::new(0, text.len()))).is_empty()
    }
}

/// `text` in lower case, with spaces for punctuation, and every character where it was.
fn fold(text: &str) -> String {
    let ascii = |byte: u8| {
        // Free of branches, so that it runs on vector instructions.
        let (is_letter, is_digit) = ((byte | 0x20).wrapping_sub(b'a') < 26, byte.wrapping_sub(b'0') < 10);
        let kept = if is_letter | is_digit | (byte >= 0x80) { byte } else { 0 };
        kept | if byte < 0x80 { 0x20 } else { 0 }
    };
    let mut bytes: Vec<u8> = text.as_bytes().iter().copied().map(ascii).collect();
    let mut done = 0;
    while let Some(at) = next_non_ascii(text, done) {
        let Some(c) = text[at..].chars().next() else { break };
        done = at + c.len_utf8();
        if !is_in_word(c) {
            bytes[at..done].fill(b' ');
        } else if let Some(lower) = c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()) {
            lower.encode_utf8(&mut bytes[at..done]);
        }
    }
    String::from_utf8(bytes).expect("whole characters were replaced by others of their length")
}

fn next_non_ascii(text: &str, from: usize) -> Option<usize> {
    let rest = &text.as_bytes()[from..];
    let skipped = rest.chunks_exact(16).take_while(|chunk| chunk.is_ascii()).count() * 16;
    rest[skipped..].iter().position(|byte| !byte.is_ascii()).map(|at| from + skipped + at)
}

/// Letters and digits, with combining accents and the signs of Indic and South-East Asian scripts.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{966}'..='\u{eff}')
}

/// Whether a script runs its words together, or as Korean does, joins particles to them.
pub(super) fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{d7af}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether a word may start or end at `at`. "maxLength" and "100g" are two words each.
fn is_break(text: &str, at: usize) -> bool {
    let (Some(before), Some(after)) = (text[..at].chars().next_back(), text[at..].chars().next()) else { return true };
    [before, after].into_iter().any(|c| !is_in_word(c) || is_unspaced(c))
        || (before.is_lowercase() && after.is_uppercase())
        || before.is_ascii_digit() != after.is_ascii_digit()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strength(phrase: &str, text: &str) -> f32 {
        let matcher = Matcher::new(Form::new(phrase, 0, 1.0).into_iter().collect(), 1).unwrap();
        matcher.find(text, std::iter::once(Extent::new(0, text.len()))).first().map_or(0.0, |hit| hit.strength)
    }

    #[test]
    fn matches_across_case_punctuation_and_scripts() {
        for (phrase, text) in [
            ("money back", "A Money-Back promise"),
            ("length", "maxLength"),
            ("доставка", "«ДОСТАВКА»"),
            ("价格", "产品价格表"),
            ("giá", "Bảng GIÁ"),
            ("youtube", "YouTube"),
        ] {
            assert_eq!(strength(phrase, text), 1.0, "{phrase}");
        }
    }

    #[test]
    fn endings_weaken_a_match_and_other_words_do_not_match() {
        assert_eq!(strength("policy", "Our policies"), SAME_STEM);
        assert_eq!(strength("undergrad", "Undergraduate"), SAME_START);
        assert_eq!(strength("car", "carpet scar"), 0.0);
    }
}
