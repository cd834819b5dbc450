//! Lists of words in many languages, looked up in any case.

use std::ops::BitOr;

use rustc_hash::FxHashMap;

use crate::base::letters::is_unspaced;

/// No listed word is longer.
const MOST_BYTES: usize = 32;

/// Words with what each means. A word that is listed twice has both meanings.
pub struct Vocabulary<T> {
    words: FxHashMap<&'static [u8], T>,
    /// Words of scripts without spaces, which are searched for.
    unspaced: Vec<(&'static str, T)>,
}

impl<T: Copy + Default + BitOr<Output = T>> Vocabulary<T> {
    /// Each list has its words in lower case, with spaces between.
    pub fn new(lists: &[(T, &'static str)]) -> Self {
        let mut vocabulary = Self { words: FxHashMap::default(), unspaced: Vec::new() };
        for &(meaning, list) in lists {
            for word in list.split_ascii_whitespace() {
                let known = vocabulary.words.entry(word.as_bytes()).or_default();
                *known = *known | meaning;
                vocabulary.unspaced.extend(word.starts_with(is_unspaced).then_some((word, meaning)));
            }
        }
        vocabulary
    }

    pub fn get(&self, word: &str) -> T {
        let mut buffer = [0; MOST_BYTES];
        let found = match buffer.get_mut(..word.len()) {
            None => None,
            Some(lower) if word.is_ascii() => {
                lower.iter_mut().zip(word.bytes()).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
                self.words.get(&*lower)
            }
            Some(_) => self.words.get(word.to_lowercase().as_bytes()),
        };
        found.copied().unwrap_or_default()
    }

    /// What a run of letters means, which in a script without spaces may be several words.
    pub fn in_run(&self, run: &str) -> T {
        if run.is_ascii() || !run.contains(is_unspaced) {
            return self.get(run);
        }
        self.unspaced.iter().filter(|(word, _)| run.contains(word)).fold(T::default(), |all, &(_, own)| all | own)
    }

    /// All that the words of a text mean.
    pub fn in_text(&self, text: &str) -> T {
        words(text).fold(T::default(), |all, run| all | self.in_run(run))
    }
}

/// The runs of letters in a text.
pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// About how many words a text has, in any script.
pub fn count_words(text: &str) -> usize {
    let count = |run: &str| if run.starts_with(is_unspaced) { run.chars().count().div_ceil(2) } else { 1 };
    words(text).map(count).sum()
}
