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
    /// By the low bits of a first byte, which its case does not change: a bit for each length that a word has.
    lengths: [u32; 32],
}

impl<T: Copy + Default + BitOr<Output = T>> Vocabulary<T> {
    /// Each list has its words in lower case, with spaces between.
    pub fn new(lists: &[(T, &'static str)]) -> Self {
        let mut vocabulary = Self { words: FxHashMap::default(), unspaced: Vec::new(), lengths: [0; 32] };
        for &(meaning, list) in lists {
            for word in list.split_ascii_whitespace() {
                let known = vocabulary.words.entry(word.as_bytes()).or_default();
                *known = *known | meaning;
                vocabulary.lengths[usize::from(word.as_bytes()[0] & 31)] |= 1_u32.unbounded_shl(word.len() as u32);
                vocabulary.unspaced.extend(word.starts_with(is_unspaced).then_some((word, meaning)));
            }
        }
        vocabulary
    }

    pub fn get(&self, word: &str) -> T {
        match word.len() {
            _ if word.is_ascii() => self.get_ascii(word.as_bytes()),
            ..=MOST_BYTES => self.words.get(word.to_lowercase().as_bytes()).copied().unwrap_or_default(),
            _ => T::default(),
        }
    }

    /// `word` is all ASCII. Most words are in no list, and their length and first letter show that at once.
    #[inline]
    pub fn get_ascii(&self, word: &[u8]) -> T {
        let Some(first) = word.first().filter(|_| word.len() < MOST_BYTES) else { return T::default() };
        if self.lengths[usize::from(first & 31)] >> word.len() & 1 == 0 {
            return T::default();
        }
        let mut buffer = [0; MOST_BYTES];
        buffer[..word.len()].copy_from_slice(word);
        buffer[..word.len()].make_ascii_lowercase();
        self.words.get(&buffer[..word.len()]).copied().unwrap_or_default()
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
