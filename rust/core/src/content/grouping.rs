//! The page's groups, as runs of passages.

use super::passage::Passages;
use crate::flatten::Extent;
use crate::groups::{GroupKind, Groups};

/// What a passage is in its card or post. Alike parts get near numbers, since a tree splits by size.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecordPart {
    #[default]
    None,
    CardText,
    CardPrice,
    CardName,
    PostExtra,
    PostByline,
    PostBody,
}

/// The cards or posts that one template made.
#[derive(Clone, Copy, Default)]
pub struct Series {
    /// From the first to the last.
    pub passages: Extent,
    pub count: u32,
    pub priced: u32,
    /// How many have a name that is a link.
    pub linked: u32,
    pub is_posts: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Membership {
    pub part: RecordPart,
    /// Zero for a passage in no card or post.
    pub series: u32,
    /// The innermost group, and the innermost that has a head.
    pub group: u32,
    pub headed: u32,
}

#[derive(Clone, Copy)]
pub struct PassageGroup {
    pub kind: GroupKind,
    pub passages: Extent,
    pub head: Extent,
}

pub struct Grouping {
    /// By passage.
    pub members: Vec<Membership>,
    /// The first stands for none.
    pub series: Vec<Series>,
    /// In the order of [`Groups::all`].
    pub groups: Vec<PassageGroup>,
    /// The cards and then the posts, each with the number of its series.
    pub records: Vec<(Extent, u32)>,
}

impl Grouping {
    pub fn new(groups: &Groups, passages: &Passages) -> Self {
        let mut headed: Vec<u32> = Vec::with_capacity(groups.all.len());
        let as_passages = |(index, group): (u32, &crate::groups::Group)| {
            let head = passages.within(group.head);
            let outer = headed.get(group.parent as usize).copied().filter(|_| group.kind != GroupKind::Landmark);
            headed.push(if head.is_empty() { outer.unwrap_or(0) } else { index });
            PassageGroup { kind: group.kind, passages: passages.within(group.blocks), head }
        };
        let all = (0..).zip(&groups.all).map(as_passages).collect();
        let member = |group: u32| Membership { group, headed: headed[group as usize], ..Membership::default() };
        let members = passages.all.iter().map(|passage| member(groups.of_block[passage.block as usize])).collect();
        let mut grouping = Self { members, series: vec![Series::default()], groups: all, records: Vec::new() };
        let mut known = rustc_hash::FxHashMap::default();
        for card in &groups.cards {
            let series = grouping.add(
                known.entry((true, card.run)).or_default(),
                passages.within(card.blocks),
                RecordPart::CardText,
            );
            let name = passages.sum(passages.within(card.name));
            series.priced += u32::from(card.price.is_some());
            series.linked += u32::from(name.linked * 2 > name.size);
            grouping.mark(card.price.map_or_else(Extent::default, |block| passages.at(block)), RecordPart::CardPrice);
            grouping.mark(passages.within(card.name), RecordPart::CardName);
        }
        for post in &groups.posts {
            grouping.add(
                known.entry((false, post.run)).or_default(),
                passages.within(post.blocks),
                RecordPart::PostExtra,
            );
            for phrase in post.date.into_iter().chain([post.author]) {
                grouping.mark(passages.at(phrase.block), RecordPart::PostByline);
            }
            grouping.mark(passages.within(post.body), RecordPart::PostBody);
        }
        grouping
    }

    /// Adds a card or post to the series with this number, or to a new one if the number is zero.
    fn add(&mut self, number: &mut u32, passages: Extent, part: RecordPart) -> &mut Series {
        if *number == 0 {
            *number = self.series.len() as u32;
            self.series.push(Series { passages, is_posts: part == RecordPart::PostExtra, ..Series::default() });
        }
        self.records.push((passages, *number));
        let series = &mut self.series[*number as usize];
        for member in &mut self.members[passages.range()] {
            *member = Membership { part, series: *number, ..*member };
        }
        series.passages.end = series.passages.end.max(passages.end);
        series.count += 1;
        series
    }

    fn mark(&mut self, passages: Extent, part: RecordPart) {
        self.members[passages.range()].iter_mut().for_each(|member| member.part = part);
    }

    /// The first passage of the nearest head above or beside a passage.
    pub fn head_of(&self, passage: usize) -> Option<usize> {
        let head = self.groups[self.members[passage].headed as usize].head;
        (!head.is_empty()).then_some(head.start as usize)
    }
}
