//! Links to other stories, which come with a few lines that read like the story itself.

use super::{LEAST_PARAGRAPHS, Rules, Story};
use crate::content::grouping::{PassageGroup, Series};
use crate::content::hints::Hints;
use crate::content::measurements::Measurements;
use crate::content::passage::Passage;
use crate::content::words::{Word, words};
use crate::flatten::{BlockKind, Extent};
use crate::groups::GroupKind;

const MOST_TEASER_SIZE: u32 = 400;
const MOST_LABEL_WORDS: usize = 6;

/// The first two words of a label above links to other pages. An empty second word means that there is none.
#[rustfmt::skip]
const LABELS: &[Word] = &words([
    "related", "",  "related", "stories",  "related", "articles",  "related", "posts",  "related", "news",
    "related", "reading",  "related", "coverage",  "related", "content",  "read", "next",  "read", "also",
    "also", "read",  "up", "next",  "keep", "reading",  "more", "stories",  "more", "posts",  "more", "articles",
    "more", "like",  "similar", "posts",  "similar", "articles",  "recommended", "",  "recommended", "stories",
    "recommended", "articles",  "recommended", "reading",  "filed", "under",  "share", "this",  "lesen", "sie",
    "auch", "interessant",  "mehr", "zum",  "weitere", "artikel",  "lire", "aussi",  "lee", "también",
    "leggi", "anche",  "leia", "também",  "lees", "ook",
]);

/// The first three words of such a label.
#[rustfmt::skip]
const LONG_LABELS: &[Word] = &words([
    "you", "may", "also",  "you", "might", "also",  "you", "may", "like",  "you", "might", "like",
    "recommended", "for", "you",  "more", "on", "this",  "more", "from", "this",  "te", "puede", "interesar",
]);

fn is_label(words: &[Word]) -> bool {
    let first = |count: usize| [0, 1, 2].map(|at| words.get(at).copied().filter(|_| at < count).unwrap_or(0));
    words.len() <= MOST_LABEL_WORDS
        && (LABELS.as_chunks().0.iter().any(|&[one, two]| first(2) == [one, two, 0])
            || LONG_LABELS.as_chunks().0.contains(&first(3)))
}

impl Rules<'_> {
    pub(super) fn mark_teasers(&self, story: Story, is_boilerplate: &mut [bool]) {
        let Measurements { passages, grouping, title: Some(title), .. } = self.measured else { return };
        let feeds = grouping.series.iter().filter(|series| self.is_feed(story, series)).map(|series| series.passages);
        let lists = grouping.groups.iter().filter(|group| self.is_ticker(story, group)).map(|list| list.passages);
        feeds.chain(lists).for_each(|run| is_boilerplate[run.range()].fill(true));
        let mut next = title + 1;
        while next < passages.all.len() {
            let run = self.labelled_links(story, next).unwrap_or_default();
            is_boilerplate[run.range()].fill(true);
            next = (next + 1).max(run.end as usize);
        }
    }

    /// Whether cards are short teasers, outside or at the end of an article that has most of the page's own text.
    fn is_feed(&self, story: Story, series: &Series) -> bool {
        let passages = &self.measured.passages;
        let (own, size) = (self.prose(story.passages), passages.sum(series.passages).size);
        let is_last =
            || self.prose(Extent { start: series.passages.end, ..story.passages }).paragraphs == 0 && size < own.size;
        (story.is_article && series.linked >= 2 && series.priced == 0)
            && (own.paragraphs > LEAST_PARAGRAPHS && own.size * 2 > self.prose(passages.whole()).size)
            && (size <= series.count * MOST_TEASER_SIZE && self.prose(series.passages).paragraphs == 0)
            && (!story.passages.contains(series.passages.start as usize) || is_last())
    }

    /// Whether a list outside an article has a link at the start of each item.
    fn is_ticker(&self, story: Story, list: &PassageGroup) -> bool {
        let Measurements { passages, article, hints, tree, title, .. } = self.measured;
        let is_marked = article.is_some()
            || title.is_some_and(|title| hints[tree.leaves[title] as usize][Hints::ARTICLE.number()] > 0);
        let is_teaser = |passage: &Passage| passage.starts_with_link() && passage.amounts.size <= MOST_TEASER_SIZE;
        let items = Extent { start: list.passages.start.max(list.head.end), ..list.passages };
        (list.kind == GroupKind::List && is_marked && items.len() > 2)
            && list.passages.intersect(story.passages).is_empty()
            && self.prose(story.passages).paragraphs > LEAST_PARAGRAPHS
            && passages.all[items.range()].iter().all(is_teaser)
    }

    /// A label such as "Read next" and the links under it, as far as the point where the story goes on.
    fn labelled_links(&self, story: Story, label: usize) -> Option<Extent> {
        const MOST_PASSAGES: usize = 100;
        let Measurements { passages, grouping, first_peer, .. } = self.measured;
        let passage = &passages.all[label];
        let group = grouping.groups[grouping.members[label].headed as usize];
        let heads_group = group.head == Extent::new(label, label + 1);
        if !(heads_group || matches!(passage.kind, BlockKind::Heading(_))) || !is_label(passages.words_of(passage)) {
            return None;
        }
        let end = (label + MOST_PASSAGES).min(if heads_group { group.passages.end as usize } else { label + 1 });
        let goes_on = |&index: &usize| {
            let amounts = passages.all[index].amounts;
            (first_peer[index] as usize) < label && amounts.prose > 0
        };
        let run = Extent::new(label, (label + 1..end).find(goes_on).unwrap_or(end));
        let held = passages.sum(run);
        let links = passages.all[run.range()].iter().filter(|passage| passage.amounts.linked > 0).count() as u32;
        let is_bare = run.len() == 1 && run.end as usize == end;
        let are_teasers = links > 0 && held.size <= links * MOST_TEASER_SIZE;
        ((is_bare || are_teasers) && self.prose_without(story.passages, run).is_text()).then_some(run)
    }
}
