//! All that is known of a page before any model has looked at it.

use rustc_hash::FxHashMap;

use super::grouping::Grouping;
use super::head::HeadTags;
use super::hints::{self, Hints};
use super::parts::PartTree;
use super::passage::{Passage, Passages};
use super::tokens::{self, Bags, Markup};
use super::words::{WordSet, mix};
use crate::base::scale::share;
use crate::dom::Tag;
use crate::flatten::{BlockKind, ContainerKind, Extent, FlatPage, Flow};
use crate::groups::Groups;
use crate::semantics::aria::Role;

struct HeadingRun {
    /// From a heading to the next one.
    own: Extent,
    /// From a heading to the next of its rank or higher.
    whole: Extent,
    /// The section that this is a subsection of, or else itself. A level-one heading is over everything, and does not count.
    parent: usize,
}

pub struct Measurements {
    pub passages: Passages,
    pub tree: PartTree,
    pub grouping: Grouping,
    /// The part that is an `article` element with the title in it.
    pub article: Option<usize>,
    pub bags: Bags,
    pub markups: Vec<Markup>,
    /// For each part and hint, how much of the page the nearest part with that hint holds, or zero if there is none.
    pub hints: Vec<[u8; hints::COUNT]>,
    pub head: HeadTags,
    /// For each passage, whether it is a link in a navigation or footer landmark, which no model need judge.
    pub is_menu_link: Vec<bool>,
    /// The passage that is most likely the page's title.
    pub title: Option<usize>,
    sections: Vec<HeadingRun>,
    section_of: Vec<u32>,
    /// For each passage, the first one that has the same path from the root: its peers play the same role.
    pub first_peer: Vec<u32>,
    /// For each part, how many children of its parent signature like it.
    pub like_siblings: Vec<u32>,
}

impl Measurements {
    pub fn new(page: &FlatPage<'_>, groups: &Groups) -> Self {
        let passages = Passages::new(page.flow);
        let tree = PartTree::new(page, &passages);

        let is_menu_link = find_menu_links(page.flow, &passages);
        let head = HeadTags::new(page);
        let title = find_title(&passages, &head);
        let grouping = Grouping::new(groups, &passages);
        let is_article = |&part: &usize| {
            tree.elements[tree.parts[part].elements.range()]
                .iter()
                .any(|&element| page.dom.node(element).tag() == Tag::Article)
        };
        let article = title.and_then(|title| tree.outward(title).find(is_article));
        let (bags, markups) = tokens::read(page, &passages, &tree, &grouping, &is_menu_link, title);
        let hints = inherit_hints(&passages, &tree, &markups);
        let (sections, section_of) = find_sections(&passages);
        let first_peer = first_alike(tree.leaves.iter().map(|&leaf| markups[leaf as usize].path));
        let signatures =
            tree.parts.iter().zip(&markups).map(|(part, markup)| mix(markup.signature, part.parent.into()));
        let mut like_siblings = first_alike(signatures);
        let mut counts = vec![0; like_siblings.len()];
        like_siblings.iter().for_each(|&first| counts[first as usize] += 1);
        like_siblings.iter_mut().for_each(|first| *first = counts[*first as usize]);
        Self {
            passages,
            tree,
            grouping,
            article,
            bags,
            markups,
            hints,
            head,
            is_menu_link,
            title,
            sections,
            section_of,
            first_peer,
            like_siblings,
        }
    }

    /// The passages from the last heading to the next.
    pub fn section(&self, passage: usize) -> Extent {
        self.sections[self.section_of[passage] as usize].own
    }

    /// The passages under the heading above that one, such as "Reviews" above the title of each review.
    pub fn chapter(&self, passage: usize) -> Extent {
        self.sections[self.sections[self.section_of[passage] as usize].parent].whole
    }

    /// Whether a passage is in a part with one of these hints. A part that holds much of the page does not count.
    pub fn is_in(&self, passage: usize, hints: Hints) -> bool {
        hints.numbers().any(|hint| (1..100).contains(&self.hints[self.tree.leaves[passage] as usize][hint]))
    }

    /// The bags that bear on a passage: its words and shape, its headings', and the markup of every part around it.
    #[cfg(feature = "dev")]
    pub fn bags_of(&self, passage: usize) -> impl Iterator<Item = usize> {
        self.tree.outward(passage).chain(self.own_bags(passage))
    }

    pub fn word_bag(&self, passage: usize) -> usize {
        self.tree.parts.len() + passage
    }

    /// The bags of a passage's words, its section's heading, its chapter's heading and its shape.
    pub fn own_bags(&self, passage: usize) -> [usize; 4] {
        let count = self.passages.all.len();
        let [section, chapter] = [self.section(passage), self.chapter(passage)].map(|run| count + run.start as usize);

        [passage, section, chapter, 2 * count + passage].map(|offset| self.word_bag(offset))
    }
}

/// How many of a passage's words are in a set.
pub fn words_in(set: &WordSet, passages: &Passages, passage: &Passage) -> u32 {
    passages.words_of(passage).iter().filter(|&&word| set.contains(word)).count() as u32
}

fn find_title(passages: &Passages, head: &HeadTags) -> Option<usize> {
    let points_of = |passage: &Passage| {
        let BlockKind::Heading(level) = passage.kind else { return 0 };
        let shared = words_in(&head.title, passages, passage);
        let likeness = u32::from(share(2 * shared, head.title.len + passage.words.len() as u32));
        match level {
            1 => likeness + 100,
            _ if likeness > 110 => likeness,
            _ => 0,
        }
    };
    let points = passages.all.iter().map(points_of).enumerate().filter(|&(_, points)| points > 0);
    points.rev().max_by_key(|&(_, points)| points).map(|(index, _)| index)
}

fn find_menu_links(flow: &Flow, passages: &Passages) -> Vec<bool> {
    let page_prose = passages.sum(passages.whole()).prose;
    let mut in_landmark = Vec::with_capacity(flow.containers.len());
    for container in &flow.containers {
        // A landmark that was left unclosed holds the content too.
        let is_menu_link = matches!(container.kind, ContainerKind::Region(Role::Navigation | Role::ContentInfo))
            && passages.sum(passages.within(container.blocks)).prose <= page_prose / 2;
        in_landmark.push(is_menu_link || in_landmark.get(container.parent as usize) == Some(&true));
    }
    let is_menu_link = |passage: &Passage| {
        in_landmark[flow.blocks[passage.block as usize].container as usize]
            && passage.amounts.linked * 2 > passage.amounts.size
    };
    passages.all.iter().map(is_menu_link).collect()
}

fn inherit_hints(passages: &Passages, tree: &PartTree, markups: &[Markup]) -> Vec<[u8; hints::COUNT]> {
    let page_size = passages.sum(passages.whole()).size;
    let mut all: Vec<[u8; hints::COUNT]> = Vec::with_capacity(markups.len());
    for (part, markup) in tree.parts.iter().zip(markups) {
        let mut hints = all.get(part.parent as usize).copied().unwrap_or_default();
        let held = share(passages.sum(part.passages).size, page_size).max(1);
        markup.hints.numbers().for_each(|hint| hints[hint] = held);
        all.push(hints);
    }
    all
}

fn find_sections(passages: &Passages) -> (Vec<HeadingRun>, Vec<u32>) {
    let (mut sections, mut section_of) = (Vec::<HeadingRun>::new(), Vec::with_capacity(passages.all.len()));
    // The level and section of each heading that is still in force.
    let mut open: Vec<(u8, usize)> = Vec::new();
    for (index, passage) in passages.all.iter().enumerate() {
        let level = match passage.kind {
            BlockKind::Heading(level) => Some(level),
            _ => (index == 0).then_some(u8::MAX),
        };
        if let Some(level) = level {
            open.retain(|&(outer, _)| outer < level);
            let parent = open.last().filter(|&&(outer, _)| outer > 1).map_or(sections.len(), |&(_, section)| section);
            open.push((level, sections.len()));
            sections.push(HeadingRun { own: Extent::new(index, index), whole: Extent::new(index, index), parent });
        }
        let current = sections.len() - 1;
        sections[current].own.end += 1;
        open.iter().for_each(|&(_, section)| sections[section].whole.end += 1);
        section_of.push(current as u32);
    }
    (sections, section_of)
}

/// For each key, the index of the first that equals it.
fn first_alike(keys: impl ExactSizeIterator<Item = u64>) -> Vec<u32> {
    let mut firsts = FxHashMap::with_capacity_and_hasher(keys.len(), Default::default());
    keys.enumerate().map(|(index, key)| *firsts.entry(key).or_insert(index as u32)).collect()
}
