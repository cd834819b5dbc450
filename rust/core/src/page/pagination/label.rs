//! What the words or the arrow of a control say about where it leads.

use std::sync::LazyLock;

use crate::base::letters::{fold, is_unspaced};
use crate::dom::{Attr, Node};

/// A longer label is a title or a sentence, in which "next" is only a word.
const MOST_BYTES: usize = 90;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// "Next page", or "Next 20 results".
    NextPage,
    Next,
    /// "Older posts".
    Older,
    /// "Load more".
    More,
    /// "Next article", or "Next slide".
    NextThing,
    Arrow,
    /// It may also lead to the last page.
    DoubleArrow,
    Back,
    Last,
    Number(u32),
    /// Several words that say nothing of direction.
    Title,
    /// Nothing, or a word or two that we do not know.
    Other,
}

impl Label {
    /// The most telling of a control's text, its accessible name and its tooltip.
    pub fn read(text: &str, name: &str, element: Node) -> Self {
        let shown = Self::of_text(text);
        if matches!(shown, Self::Number(_) | Self::NextPage | Self::Back | Self::Last | Self::Title) {
            return shown;
        }
        // Forums go on to say which results those are: "Next Page - Results 21 to 40 of 201".
        let described = [Some(name), element.attr(Attr::Title)].into_iter().flatten().filter(|&other| other != text);
        described.map(|other| Self::of_text(other.split(" - ").next().unwrap_or(other))).fold(shown, |best, other| {
            match (best, other) {
                (Self::Next, Self::NextPage | Self::NextThing) => other,
                (Self::Arrow | Self::DoubleArrow | Self::Other, Self::Other | Self::Title) => best,
                (Self::Arrow | Self::DoubleArrow, Self::Number(_)) => best,
                (Self::Arrow | Self::DoubleArrow | Self::Other, _) => other,
                _ => best,
            }
        })
    }

    fn of_text(text: &str) -> Self {
        if text.len() > MOST_BYTES {
            return Self::Title;
        }
        let words = Words::read(text);
        let has = |meaning| words.meanings.contains(&meaning);
        match words.unknown {
            0 if has("last") => Self::Last,
            0 | 1 if has("back") && !has("next") => Self::Back,
            0 | 1 if has("next") && has("page") => Self::NextPage,
            0 if has("next") && (has("items") || words.number.is_some()) => Self::NextPage,
            0 if has("next") => Self::Next,
            1 if has("next") => Self::NextThing,
            0 | 1 if has("older") && (words.unknown == 0 || has("items")) => Self::Older,
            0 if has("more") => Self::More,
            0 => words.number.map_or_else(|| Self::of_signs(text), Self::Number),
            1 | 2 => Self::Other,
            _ => Self::Title,
        }
    }

    fn of_signs(text: &str) -> Self {
        let count = |signs: &str| text.chars().filter(|&c| signs.contains(c)).count();
        let forward = count(">›→⟩〉❯❭＞▶►▸▹⇒➔➜➝➡⟶˃") + 2 * count("»≫》⟫⏩");
        match forward {
            _ if count("<‹←⟨〈❮❬＜◀◄◂◃⇐⟵«≪《") > 0 => Self::Back,
            0 => Self::Other,
            _ if count("|") > 0 => Self::Last,
            1 => Self::Arrow,
            _ => Self::DoubleArrow,
        }
    }
}

/// The words of a label, sorted by what they mean.
#[derive(Default)]
struct Words {
    meanings: Vec<&'static str>,
    number: Option<u32>,
    unknown: usize,
}

struct Vocabulary {
    /// Each maps a word to its meaning.
    whole: rustc_hash::FxHashMap<String, &'static str>,
    starts: Vec<(String, &'static str)>,
    /// Longest first.
    unspaced: Vec<(String, &'static str)>,
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let mut all = Vocabulary { whole: Default::default(), starts: Vec::new(), unspaced: Vec::new() };
    let lines = include_str!("words.txt").lines().filter(|line| !line.starts_with('#'));
    for (meaning, words) in lines.filter_map(|line| line.split_once(": ")) {
        for word in words.split(' ') {
            let folded = fold(word).text.trim_end().to_owned();
            match word {
                _ if word.starts_with(is_unspaced) => all.unspaced.push((folded, meaning)),
                _ if word.ends_with('*') => all.starts.push((folded, meaning)),
                _ => _ = all.whole.insert(folded, meaning),
            }
        }
    }
    all.unspaced.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
    all
});

impl Words {
    fn read(text: &str) -> Self {
        let (mut words, mut text) = (Self::default(), fold(text).text);
        if text.contains(is_unspaced) {
            for (word, meaning) in &VOCABULARY.unspaced {
                if text.contains(word) {
                    text = text.replace(word, " ");
                    words.meanings.push(meaning);
                }
            }
        }
        for word in text.split_whitespace() {
            let by_start =
                || VOCABULARY.starts.iter().find(|(start, _)| word.starts_with(start)).map(|(_, meaning)| meaning);
            if let Some(number) = number(word) {
                // The groups of "1,024" come as two words.
                let thousands = words.number.filter(|_| word.len() == 3);
                words.unknown += usize::from(words.number.is_some() && thousands.is_none());
                words.number = Some(thousands.unwrap_or(0).saturating_mul(1000).saturating_add(number));
            } else if let Some(meaning) = VOCABULARY.whole.get(word).or_else(by_start) {
                words.meanings.push(meaning);
            } else {
                // Scripts without spaces have a word in about every two letters.
                words.unknown += word.chars().filter(|&c| is_unspaced(c)).count().div_ceil(2).max(1);
            }
        }
        words
    }
}

/// A number in the digits of any of the scripts that pagers use.
pub fn number(word: &str) -> Option<u32> {
    const ZEROS: [char; 7] = ['0', '٠', '۰', '०', '০', '๐', '０'];
    let digit =
        |c: char| ZEROS.iter().find_map(|&zero| (c as u32).checked_sub(zero as u32).filter(|&digit| digit < 10));
    word.chars().try_fold(0u32, |number, c| number.checked_mul(10)?.checked_add(digit(c)?)).filter(|_| !word.is_empty())
}
