//! Lists of words in many languages, looked up in any case.

use std::ops::BitOr;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::base::letters::{is_alphabetic, is_unspaced};

/// No listed word is longer.
const MOST_BYTES: usize = 32;

/// Words with what each means. A word that is listed twice has both meanings.
pub struct Vocabulary<T> {
    words: FxHashMap<&'static [u8], T>,
    /// Words of scripts without spaces, which are searched for, in the order of their first letters.
    unspaced: Vec<(char, &'static str, T)>,
    /// By [`ends_of`] a word: a bit for each length that a listed word with those ends has.
    lengths: Box<[u32; 1024]>,
}

/// The low bits of the first and last byte, which the case of an ASCII word does not change.
#[inline]
fn ends_of(word: &[u8]) -> usize {
    usize::from(word[0] & 31) << 5 | usize::from(word[word.len() - 1] & 31)
}

impl<T: Copy + Default + BitOr<Output = T>> Vocabulary<T> {
    /// Each list has its words in lower case, with spaces between.
    pub fn new(lists: &[(T, &'static str)]) -> Self {
        let mut vocabulary = Self { words: FxHashMap::default(), unspaced: Vec::new(), lengths: Box::new([0; 1024]) };
        for &(meaning, list) in lists {
            for word in list.split_ascii_whitespace() {
                let known = vocabulary.words.entry(word.as_bytes()).or_default();
                *known = *known | meaning;
                vocabulary.lengths[ends_of(word.as_bytes())] |= 1_u32.unbounded_shl(word.len() as u32);
                let first = word.chars().next().filter(|&first| is_unspaced(first));
                vocabulary.unspaced.extend(first.map(|first| (first, word, meaning)));
            }
        }
        vocabulary.unspaced.sort_by_key(|&(first, ..)| first);
        vocabulary
    }

    #[inline]
    pub fn get(&self, word: &str) -> T {
        if word.is_ascii() { self.get_ascii(word.as_bytes()) } else { self.get_other(word) }
    }

    /// `word` is all ASCII. Most words are in no list, and their length and their ends show that at once.
    #[inline]
    pub fn get_ascii(&self, word: &[u8]) -> T {
        if !(1..MOST_BYTES).contains(&word.len()) || self.lengths[ends_of(word)] >> word.len() & 1 == 0 {
            return T::default();
        }
        self.words.get(word).copied().unwrap_or_else(|| {
            let mut buffer = [0; MOST_BYTES];
            buffer[..word.len()].copy_from_slice(word);
            buffer.make_ascii_lowercase();
            self.words.get(&buffer[..word.len()]).copied().unwrap_or_default()
        })
    }

    fn get_other(&self, word: &str) -> T {
        if word.len() > MOST_BYTES {
            return T::default();
        }
        let mut lower = SmallVec::<[u8; MOST_BYTES]>::new();
        // The first letter alone, since the Turkish İ would gain a second dot.
        for c in word.chars().filter_map(|c| c.to_lowercase().next()) {
            lower.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
        self.words.get(&lower[..]).copied().unwrap_or_default()
    }

    /// What a run of letters means, which in a script without spaces may be several words.
    #[inline]
    pub fn in_run(&self, run: &str) -> T {
        match run.is_ascii() {
            true => self.get_ascii(run.as_bytes()),
            false if run.contains(is_unspaced) => self.in_unspaced(run),
            false => self.get_other(run),
        }
    }

    fn in_unspaced(&self, run: &str) -> T {
        let mut all = T::default();
        for (at, c) in run.char_indices() {
            let from = &self.unspaced[self.unspaced.partition_point(|&(first, ..)| first < c)..];
            let found = from.iter().take_while(|(first, ..)| *first == c).filter(|own| run[at..].starts_with(own.1));
            all = found.fold(all, |all, &(.., own)| all | own);
        }
        all
    }

    /// All that the words of a text mean.
    pub fn in_text(&self, text: &str) -> T {
        words(text).fold(T::default(), |all, run| all | self.in_run(run))
    }
}

/// The runs of letters in a text.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    Runs(text)
}

#[derive(Clone)]
struct Runs<'a>(&'a str);

/// Unicode does not call the tone marks of Thai or the virama of Hindi letters, though they are inside words.
#[inline]
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || !c.is_ascii() && (is_alphabetic(c) || matches!(c, '\u{e47}'..='\u{e4e}' | '\u{94d}'))
}

/// How many bytes at the start of a text are letters, or are not.
#[inline(always)]
fn span_of(text: &str, letters: bool) -> usize {
    let ascii = text.bytes().take_while(|byte| byte.is_ascii() && byte.is_ascii_alphabetic() == letters).count();
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return ascii;
    }
    text[ascii..].find(|c| is_letter(c) != letters).map_or(text.len(), |at| ascii + at)
}

impl<'a> Iterator for Runs<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let text = &self.0[span_of(self.0, false)..];
        let (run, rest) = text.split_at(span_of(text, true));
        self.0 = rest;
        Some(run).filter(|run| !run.is_empty())
    }
}

impl DoubleEndedIterator for Runs<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let text = self.0.trim_end_matches(|c| !is_letter(c));
        self.0 = text.trim_end_matches(is_letter);
        Some(&text[self.0.len()..]).filter(|run| !run.is_empty())
    }
}

/// About how many words a text has, in any script.
pub fn count_words(text: &str) -> usize {
    let count = |run: &str| if run.starts_with(is_unspaced) { run.chars().count().div_ceil(2) } else { 1 };
    words(text).map(count).sum()
}
