//! Finds a policy's terms in one pass over a text, whatever their case, accents, punctuation or ending.
//!
//! The page is never stemmed. Each phrase is sought by the part that all its inflections share, and only the words
//! found that way are looked at.

use std::borrow::Cow;
use std::sync::Arc;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use super::literal;
use super::roots::Roots;
use crate::base::letters::{accents, fold, is_break, is_combining, is_unspaced};
use crate::base::{Error, Result};
use crate::flatten::Extent;

/// How well a word matches when it has the same stem, and when it only starts alike.
const SAME_STEM: f32 = 0.92;
const SAME_START: f32 = 0.5;
/// How well it matches when only the page's word has accents, when only the intent's has, and when they differ. People
/// often type none, but those who do may mean another word: "giá" is not "già".
const ACCENTS_UNTYPED: f32 = 0.9;
const ACCENTS_UNPRINTED: f32 = 0.6;
const OTHER_ACCENTS: f32 = 0.3;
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
struct Phrasing {
    /// The phrase, less the ending of its last word.
    root: String,
    /// Where the last word starts.
    last: usize,
    word: String,
    stem: String,
    /// Those that were folded out of the root.
    accents: String,
    term: usize,
    weight: f32,
}

impl Phrasing {
    fn new(phrase: &str, term: usize, weight: f32) -> Option<Self> {
        let (typed, folded) = (phrase, fold(phrase));
        let is_english = typed.split_whitespace().next_back().is_some_and(|word| accents(word).next().is_none());
        let phrase = folded.text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let last = phrase.rfind(' ').map_or(0, |space| space + 1);
        let word = &phrase[last..];
        let stem = stem(word);
        let kept = match word.chars().count() {
            _ if is_english && word.is_ascii() => word.bytes().zip(stem.bytes()).take_while(|(a, b)| a == b).count(),
            // Other languages inflect by their last letters too.
            chars if chars > LEAST_ROOT_CHARS && !word.ends_with(is_unspaced) => {
                word.char_indices().nth(LEAST_ROOT_CHARS.max(chars - 2)).map_or(word.len(), |(at, _)| at)
            }
            _ => word.len(),
        };
        let root = phrase[..last + kept].to_owned();
        let root_end = folded.text.trim_end().len() - (word.len() - kept);
        let accents = accents(&typed[..folded.origin(root_end)]).collect();
        (kept > 0).then(|| Self { root, last, word: word.into(), stem: stem.into(), accents, term, weight })
    }

    /// How well the accents agree with those of `root`, as the page writes it.
    fn agreement(&self, root: &str) -> f32 {
        if accents(root).eq(self.accents.chars()) {
            1.0
        } else if self.accents.is_empty() || root.contains(is_combining) {
            ACCENTS_UNTYPED
        } else if accents(root).next().is_none() {
            ACCENTS_UNPRINTED
        } else {
            OTHER_ACCENTS
        }
    }

    /// How well `word`, which starts as this phrasing's last word does, matches it.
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
    phrasings: Arc<[Phrasing]>,
    roots: Arc<Roots>,
    /// The quoted phrases, each with its term and weight.
    literals: Vec<(String, usize, f32)>,
    pub terms: usize,
}

impl Matcher {
    /// Each term is its phrases, with their weights.
    pub fn new<'a>(all: impl Iterator<Item = &'a Vec<(String, f32)>>) -> Result<Self> {
        let (mut phrasings, mut literals, mut terms) = (Vec::new(), Vec::new(), 0);
        for phrases in all {
            for (phrase, weight) in phrases {
                match literal::unquote(phrase) {
                    Some(literal) => literals.push((literal, terms, *weight)),
                    None => phrasings.extend(Phrasing::new(phrase, terms, *weight)),
                }
            }
            terms += 1;
        }
        let roots = Roots::new(phrasings.iter().map(|phrasing| phrasing.root.as_str()))
            .ok_or_else(|| Error::Option("the intent has too many terms".into()))?;
        Ok(Self { phrasings: phrasings.into(), roots: roots.into(), literals, terms })
    }

    pub fn is_literal(&self, term: usize) -> bool {
        self.literals.iter().any(|&(_, own, _)| own == term)
    }

    /// The hits in `text`, in order. `spans` are sorted and apart, and a word ends where its span does.
    pub fn find(&self, text: &str, spans: impl Iterator<Item = Extent> + Clone) -> Vec<Hit> {
        let mut hits = self.find_phrasings(text, spans.clone());
        if !self.literals.is_empty() {
            self.find_literals(text, &spans.collect::<Vec<_>>(), &mut hits);
            hits.sort_by_key(|hit| (hit.span, hit.text.end));
        }
        hits
    }

    /// A literal may run from one sentence into the next, and is then a hit in both.
    fn find_literals(&self, text: &str, spans: &[Extent], hits: &mut Vec<Hit>) {
        for (literal, term, weight) in &self.literals {
            for found in literal::find(literal, text) {
                let first = spans.partition_point(|span| span.end <= found.start);
                let end = spans.partition_point(|span| span.start < found.end);
                let touched = spans.get(first..end).unwrap_or_default();
                let is_joined = |pair: &[Extent]| {
                    text[..pair[1].start as usize].ends_with([' ', '\n', '\t']) && pair[0].end == pair[1].start
                };
                let is_whole = touched
                    .first()
                    .zip(touched.last())
                    .is_some_and(|(&one, &other)| literal::is_whole(text, found, one, other));
                if is_whole && touched.windows(2).all(is_joined) {
                    let hit = |span: usize| Hit {
                        span: span as u32,
                        term: *term as u32,
                        strength: *weight,
                        text: found.intersect(spans[span]),
                    };
                    hits.extend((first..end).map(hit));
                }
            }
        }
    }

    fn find_phrasings(&self, text: &str, spans: impl Iterator<Item = Extent>) -> Vec<Hit> {
        let mut hits = Vec::new();
        if self.phrasings.is_empty() {
            return hits;
        }
        let folded = fold(text);
        let mut spans = spans.enumerate().peekable();
        // Stemming is slow, and a page says the same words again and again.
        let mut likenesses = FxHashMap::default();
        self.roots.find(&folded.text, |found| {
            let (start, root_end) = (folded.origin(found.start), folded.origin(found.end));
            while spans.next_if(|(_, span)| (span.end as usize) < root_end).is_some() {}
            let Some(&(index, span)) = spans.peek() else { return };
            let is_edge = |at: usize| at == span.start as usize || at == span.end as usize || is_break(text, at);
            if start < span.start as usize || !is_edge(start) {
                return;
            }
            let phrasing = &self.phrasings[found.root];
            let ends = (found.end..=folded.text.len()).take(MOST_ENDING_BYTES).map(|at| (at, folded.origin(at)));
            let mut ends = ends.take_while(|&(_, end)| end <= span.end as usize);
            let Some((word_end, end)) = ends.find(|&(_, end)| text.is_char_boundary(end) && is_edge(end)) else {
                return;
            };
            let word = &folded.text[found.start + phrasing.last..word_end];
            let likeness = *likenesses.entry((found.root, word)).or_insert_with(|| phrasing.likeness(word));
            let strength = phrasing.weight * likeness * phrasing.agreement(&text[start..root_end]);
            if strength > 0.0 {
                hits.push(Hit {
                    span: index as u32,
                    term: phrasing.term as u32,
                    strength,
                    text: Extent::new(start, end),
                });
            }
        });
        hits
    }

    pub fn is_in(&self, text: &str) -> bool {
        !self.find(text, std::iter::once(Extent::new(0, text.len()))).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strength(phrase: &str, text: &str) -> f32 {
        let matcher = Matcher::new([vec![(phrase.to_owned(), 1.0)]].iter()).unwrap();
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
    fn accents_weaken_a_match_where_they_differ() {
        assert_eq!(strength("avila", "Él fue a Ávila"), ACCENTS_UNTYPED);
        assert_eq!(strength("lodz", "«Łódź»"), ACCENTS_UNTYPED);
        assert_eq!(strength("café", "un cafe\u{301} noir"), ACCENTS_UNTYPED);
        assert_eq!(strength("café", "the cafe"), ACCENTS_UNPRINTED);
        assert_eq!(strength("giá", "người già"), OTHER_ACCENTS);
        assert_eq!(strength("caf", "café"), 0.0);
    }

    #[test]
    fn a_hit_after_accents_is_where_the_page_has_it() {
        let text = "Việt — e\u{301}té à Zürich, später";
        let matcher = Matcher::new([vec![("zurich".to_owned(), 1.0)]].iter()).unwrap();
        let hits = matcher.find(text, std::iter::once(Extent::new(0, text.len())));
        assert_eq!(&text[hits[0].text.range()], "Zürich");
    }

    #[test]
    fn endings_weaken_a_match_and_other_words_do_not_match() {
        assert_eq!(strength("policy", "Our policies"), SAME_STEM);
        assert_eq!(strength("undergrad", "Undergraduate"), SAME_START);
        assert_eq!(strength("car", "carpet scar"), 0.0);
    }
}
