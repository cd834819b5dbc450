//! What markup and place show to be no content, however much it reads like an article.
//!
//! The labelled pages have few sidebars of prose, and no cookie notice in most languages, so these are rules.

mod cookies;
mod names;
mod teasers;

use super::grouping::RecordPart;
use super::hints::Hints;
use super::measurements::Measurements;
use super::passage::Passage;
use crate::dom::{Dom, Node, Tag};
use crate::flatten::{BlockKind, Extent};
use names::{is_dialog, is_footer, is_sidebar};

/// A text is at least this many likely paragraphs, with this much in them.
const LEAST_PARAGRAPHS: u32 = 2;
const LEAST_PROSE: u32 = 250;
const LIKELY: f32 = 0.4;

/// The likely paragraphs outside cards in a run of passages.
#[derive(Clone, Copy, Default)]
struct Prose {
    paragraphs: u32,
    size: u32,
}

impl Prose {
    fn is_text(self) -> bool {
        self.paragraphs >= LEAST_PARAGRAPHS && self.size >= LEAST_PROSE
    }

    fn less(self, part: Self) -> Self {
        Self { paragraphs: self.paragraphs - part.paragraphs, size: self.size - part.size }
    }
}

/// The smallest part that holds the title and a text after it.
#[derive(Clone, Copy)]
struct Story {
    passages: Extent,
    /// Whether the markup calls it an article or a post.
    is_article: bool,
}

struct Rules<'a> {
    dom: &'a Dom,
    measured: &'a Measurements,
    /// Before each passage, and then in the page.
    running: Vec<Prose>,
    /// At the first of each set of peers, the last.
    last_peer: Vec<u32>,
    story: Option<Story>,
}

/// For each passage, whether a rule says that it is boilerplate. No rule says so of a whole page.
pub fn find(dom: &Dom, measured: &Measurements, scores: &[f32]) -> Vec<bool> {
    let Measurements { tree, grouping, markups, title, .. } = measured;
    let rules = Rules::new(dom, measured, scores);
    let mut is_boilerplate = vec![false; scores.len()];
    let mut done = 0;
    for (index, part) in tree.parts.iter().enumerate().filter(|&(index, _)| !markups[index].hints.is_empty()) {
        // A term's id is made of its own words, as in `id="http.cookies.Morsel"`.
        let is_head =
            grouping.groups[grouping.members[part.passages.start as usize].headed as usize].head == part.passages;
        let is_open =
            part.passages.start >= done && !is_head && !title.is_some_and(|title| part.passages.contains(title));
        if is_open && (rules.is_cookie_notice(index) || rules.story.is_some_and(|story| rules.is_beside(story, index)))
        {
            is_boilerplate[part.passages.range()].fill(true);
            done = part.passages.end;
        }
    }
    if let Some(story) = rules.story {
        rules.mark_teasers(story, &mut is_boilerplate);
        rules.mark_unnamed_cookie_notices(story, &mut is_boilerplate);
    }
    if !is_boilerplate.contains(&false) {
        is_boilerplate.fill(false);
    }
    is_boilerplate
}

impl<'a> Rules<'a> {
    fn new(dom: &'a Dom, measured: &'a Measurements, scores: &[f32]) -> Self {
        let Measurements { passages, tree, grouping, hints, head, .. } = measured;
        let (mut running, mut last_peer) = (vec![Prose::default()], vec![0; scores.len()]);
        for (index, (passage, member)) in passages.all.iter().zip(&grouping.members).enumerate() {
            let is_own = scores[index] > LIKELY && matches!(member.part, RecordPart::None | RecordPart::PostBody);
            let (Prose { paragraphs, size }, own) = (running[index], if is_own { passage.amounts.prose } else { 0 });
            running.push(Prose { paragraphs: paragraphs + u32::from(own > 0), size: size + own });
            last_peer[measured.first_peer[index] as usize] = index as u32;
        }
        let mut rules = Self { dom, measured, running, last_peer, story: None };
        rules.story = measured.title.and_then(|title| {
            let has_text =
                |&part: &usize| rules.prose(Extent { start: title as u32, ..tree.parts[part].passages }).is_text();
            let part = tree.outward(title).find(has_text)?;
            let is_article = hints[part][Hints::ARTICLE.number()] > 0 || head.is_dated;
            Some(Story { passages: tree.parts[part].passages, is_article })
        });
        rules
    }

    fn prose(&self, run: Extent) -> Prose {
        if run.is_empty() {
            Prose::default()
        } else {
            self.running[run.end as usize].less(self.running[run.start as usize])
        }
    }

    fn prose_without(&self, outer: Extent, inner: Extent) -> Prose {
        self.prose(outer).less(self.prose(inner.intersect(outer)))
    }

    fn elements(&self, part: usize) -> impl Iterator<Item = Node<'a>> {
        let tree = &self.measured.tree;
        tree.elements[tree.parts[part].elements.range()].iter().map(|&element| self.dom.node(element))
    }

    /// Whether a part is named as something that stands beside the story, which is whole without it.
    fn is_beside(&self, story: Story, part: usize) -> bool {
        let Measurements { passages, tree, markups, article, .. } = self.measured;
        let (run, hints) = (tree.parts[part].passages, markups[part].hints);
        let is_outside = !story.passages.contains(run.start as usize);
        // With no wrapper around it, the story is the whole page.
        let may_be_outside = is_outside
            || (story.passages == passages.whole()
                && !story.is_article
                && self.prose(Extent { start: run.end, ..story.passages }).paragraphs == 0);
        let is_other_article = || {
            let mut first = passages.all[run.range()].iter().take(4);
            first.any(|passage| passage.kind == BlockKind::Heading(1))
                && self.elements(part).any(|element| element.tag() == Tag::Article)
        };
        let is_mostly_teasers = || {
            let is_link = |passage: &&Passage| passage.amounts.linked * 8 > passage.amounts.size;
            let links = passages.all[run.range()].iter().filter(is_link).count();
            links >= 2 && links * 5 >= run.len() && self.prose(run).paragraphs as usize <= links
        };
        let is_forum = || {
            self.measured.hints[part][Hints::THREAD.number()] > 0
                || self.measured.grouping.members[(run.start as usize).saturating_sub(1)].series > 0
        };
        self.prose_without(story.passages, run).is_text()
            && ((hints.contains(Hints::LEGAL) && (is_outside || !story.is_article) && !self.is_section(run))
                || (hints.contains(Hints::ASIDE) && may_be_outside && self.elements(part).any(is_sidebar))
                || (hints.contains(Hints::FOOTER) && run.start >= story.passages.end && self.is_page_footer(part))
                || (hints.contains(Hints::OVERLAY) && may_be_outside && self.elements(part).any(is_dialog))
                || (hints.contains(Hints::COMMENT)
                    && run.start >= story.passages.end
                    && story.is_article
                    && !is_forum()
                    && !self.is_post(story))
                || (hints.contains(Hints::RELATED)
                    && story.is_article
                    && !hints.contains(Hints::THREAD)
                    && is_mostly_teasers())
                || (hints.contains(Hints::ARTICLE) && is_outside && article.is_some() && is_other_article()))
    }

    /// A card or a section has a footer too, and one that was left unclosed may hold anything.
    fn is_page_footer(&self, part: usize) -> bool {
        let Measurements { tree, title, .. } = self.measured;
        title.is_some_and(|title| tree.parts[tree.parent(part)].passages.contains(title))
            && self.prose(tree.parts[part].passages).size * 2 < self.prose(tree.parts[0].passages).size
            && self.elements(part).any(is_footer)
    }

    /// Whether the story is the opening post of a thread.
    fn is_post(&self, story: Story) -> bool {
        self.measured.grouping.members[story.passages.range()].iter().any(|member| member.part == RecordPart::PostBody)
    }

    /// Whether a run is one of several sections. Generators name each after its heading, as in `id="cookies"`.
    fn is_section(&self, run: Extent) -> bool {
        let Measurements { passages, first_peer, title, .. } = self.measured;
        let (first, peer) = (run.start as usize, first_peer[run.start as usize]);
        matches!(passages.all[first].kind, BlockKind::Heading(_))
            && title.is_some_and(|title| title < first)
            && (peer < run.start || self.last_peer[peer as usize] >= run.end)
    }
}
