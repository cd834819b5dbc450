//! All that is known of a page before any model has looked at it.

use rustc_hash::FxHashMap;

use super::hints::{self, Hint};
use super::outline::Outline;
use super::passage::{Passage, Passages};
use super::scale::share;
use super::tokens::{self, Bags, Markup};
use super::words::{WordSet, mix};
use crate::dom::{Attr, Tag};
use crate::page::{BlockKind, Extent, Page};

pub struct Survey {
    pub passages: Passages,
    pub outline: Outline,
    pub bags: Bags,
    pub markups: Vec<Markup>,
    /// For each part and hint, how much of the page the nearest part with that hint holds, or zero if there is none.
    pub hints: Vec<[u8; hints::COUNT]>,
    pub head: Head,
    /// The passage that is most likely the page's title.
    pub title: Option<usize>,
    /// The runs of passages from each heading to the next.
    pub sections: Vec<Extent>,
    pub section_of: Vec<u32>,
    /// For each passage, the first one that has the same path from the root: its peers play the same role.
    pub first_peer: Vec<u32>,
    /// For each part, how many children of its parent look like it.
    pub lookalikes: Vec<u32>,
}

impl Survey {
    pub fn new(page: &Page) -> Self {
        let passages = Passages::new(&page.flow);
        let outline = Outline::new(page, &passages);
        let (bags, markups) = tokens::read(page, &passages, &outline);
        let hints = inherit_hints(&passages, &outline, &markups);
        let head = Head::new(page);
        let title = find_title(&passages, &head);
        let (sections, section_of) = divide(&passages);
        let first_peer = first_alike(outline.leaves.iter().map(|&leaf| markups[leaf as usize].path));
        let looks = outline.parts.iter().zip(&markups).map(|(part, markup)| mix(markup.look, part.parent.into()));
        let mut lookalikes = first_alike(looks);
        let mut counts = vec![0; lookalikes.len()];
        lookalikes.iter().for_each(|&first| counts[first as usize] += 1);
        lookalikes.iter_mut().for_each(|first| *first = counts[*first as usize]);
        Self { passages, outline, bags, markups, hints, head, title, sections, section_of, first_peer, lookalikes }
    }

    pub fn section(&self, passage: usize) -> Extent {
        self.sections[self.section_of[passage] as usize]
    }

    /// Whether a passage is in a part with this hint. A wrapper around half of the page is not named after itself.
    pub fn is_in(&self, passage: usize, hint: Hint) -> bool {
        (1..100).contains(&self.hints[self.outline.leaves[passage] as usize][hint as usize])
    }

    /// The bags that bear on a passage: its words, its heading's, and the markup of every part around it.
    pub fn bags_of(&self, passage: usize) -> impl Iterator<Item = usize> {
        let leaf = self.outline.leaves[passage] as usize;
        let parts = std::iter::successors(Some(leaf), |&part| (part != 0).then(|| self.outline.parent(part)));
        parts.chain([self.word_bag(passage), self.heading_bag(passage)])
    }

    pub fn word_bag(&self, passage: usize) -> usize {
        self.outline.parts.len() + passage
    }

    pub fn heading_bag(&self, passage: usize) -> usize {
        self.word_bag(self.passages.all.len()) + self.section(passage).start as usize
    }
}

/// What the page says of itself.
#[derive(Default)]
pub struct Head {
    pub title: WordSet,
    pub description: WordSet,
    /// Open Graph's type: none, another, a product or an article.
    pub kind: u8,
    pub is_dated: bool,
}

impl Head {
    fn new(page: &Page) -> Self {
        const MOST_ELEMENTS: usize = 400;
        let mut head = Self::default();
        head.title.add(&page.title);
        for meta in page.dom.elements().take(MOST_ELEMENTS).filter(|element| element.tag() == Tag::Meta) {
            let content = meta.attr(Attr::Content).unwrap_or_default();
            match meta.attr(Attr::Property).or(meta.attr(Attr::Name)).unwrap_or_default() {
                "og:title" => head.title.add(content),
                "description" | "og:description" => head.description.add(content),
                "og:type" => head.kind = 1 + u8::from(content.contains("product")) + 2 * u8::from(content == "article"),
                "article:published_time" => head.is_dated = true,
                _ => {}
            }
        }
        head
    }
}

/// How many of a passage's words are in a set.
pub fn words_in(set: &WordSet, passages: &Passages, passage: &Passage) -> u32 {
    passages.words_of(passage).iter().filter(|&&word| set.contains(word)).count() as u32
}

fn find_title(passages: &Passages, head: &Head) -> Option<usize> {
    let merit = |passage: &Passage| {
        let BlockKind::Heading(level) = passage.kind else { return 0 };
        let shared = words_in(&head.title, passages, passage);
        let likeness = u32::from(share(2 * shared, head.title.len + passage.words.len() as u32));
        match level {
            1 => likeness + 100,
            _ if likeness > 110 => likeness,
            _ => 0,
        }
    };
    let merits = passages.all.iter().map(merit).enumerate().filter(|&(_, merit)| merit > 0);
    merits.rev().max_by_key(|&(_, merit)| merit).map(|(index, _)| index)
}

fn inherit_hints(passages: &Passages, outline: &Outline, markups: &[Markup]) -> Vec<[u8; hints::COUNT]> {
    let page_size = passages.sum(passages.whole()).size;
    let mut all: Vec<[u8; hints::COUNT]> = Vec::with_capacity(markups.len());
    for (part, markup) in outline.parts.iter().zip(markups) {
        let mut hints = all.get(part.parent as usize).copied().unwrap_or_default();
        let held = share(passages.sum(part.passages).size, page_size).max(1);
        markup.hints.numbers().for_each(|hint| hints[hint] = held);
        all.push(hints);
    }
    all
}

fn divide(passages: &Passages) -> (Vec<Extent>, Vec<u32>) {
    let (mut sections, mut section_of) = (Vec::<Extent>::new(), Vec::with_capacity(passages.all.len()));
    for (index, passage) in passages.all.iter().enumerate() {
        match sections.last_mut() {
            Some(section) if passage.amounts.headings == 0 => section.end += 1,
            _ => sections.push(Extent::new(index, index + 1)),
        }
        section_of.push(sections.len() as u32 - 1);
    }
    (sections, section_of)
}

/// For each key, the index of the first that equals it.
fn first_alike(keys: impl ExactSizeIterator<Item = u64>) -> Vec<u32> {
    let mut firsts = FxHashMap::with_capacity_and_hasher(keys.len(), Default::default());
    keys.enumerate().map(|(index, key)| *firsts.entry(key).or_insert(index as u32)).collect()
}
