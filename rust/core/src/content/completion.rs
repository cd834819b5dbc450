//! Keeps whole what misleads in pieces: a run of content, a list, a definition, a card, a post.

use super::Lean;
use super::grouping::{PassageGroup, RecordPart};
use super::hints::Hints;
use super::measurements::Measurements;
use super::passage::Amounts;
use crate::flatten::{Block, BlockKind, ContainerKind, Extent, Flow, MarkKind};
use crate::groups::{GroupKind, Groups};

/// What stands inside a text and is no part of it.
const INSERTS: Hints = Hints::NAVIGATION
    .union(Hints::BREADCRUMB)
    .union(Hints::SHARE)
    .union(Hints::PROMOTION)
    .union(Hints::OVERLAY)
    .union(Hints::COMMENT)
    .union(Hints::LEGAL)
    .union(Hints::FOOTER);

/// The passages that are kept so far, and what decided that.
pub struct Choice<'a> {
    pub measured: &'a Measurements,
    pub scores: Vec<f32>,
    /// The least score that is kept on its own.
    pub cut: f32,
    pub kept: Vec<bool>,
    /// What a rule has called boilerplate, which nothing brings back.
    pub is_boilerplate: Vec<bool>,
}

/// The mean score of some passages, by size.
fn mean(measured: &Measurements, scores: &[f32], passages: impl Iterator<Item = usize>) -> f32 {
    let weighed = passages.map(|index| (scores[index], measured.passages.all[index].amounts.size as f32));
    let (content, size) = weighed.fold((0.0, 0.0), |sums, (score, size)| (sums.0 + score * size, sums.1 + size));
    content / f32::max(size, 1.0)
}

/// Gives all of a table, of a list of short items or of a post's text one score, so that it is kept whole or not at all.
pub fn share_scores(flow: &Flow, measured: &Measurements, scores: &mut [f32]) {
    let Measurements { passages, grouping, .. } = measured;
    let mut share = |run: Extent| {
        let mean = mean(measured, scores, run.range());
        scores[run.range()].fill(mean);
    };
    let is_pair = |group: &&PassageGroup| group.kind == GroupKind::Definition && group.passages.len() == 2;
    grouping.groups.iter().filter(is_pair).for_each(|pair| share(pair.passages));
    let mut items = vec![0; flow.containers.len()];
    for item in flow.containers.iter().filter(|container| matches!(container.kind, ContainerKind::Item { .. })) {
        items[item.parent as usize] += 1;
    }
    let mut shared_to = 0;
    for (container, items) in flow.containers.iter().zip(items) {
        let is_whole = match container.kind {
            ContainerKind::Table { .. } => true,
            // A longer item may be a post or a card, with boilerplate of its own.
            ContainerKind::List => container.blocks.len() <= items + items / 2,
            _ => false,
        };
        if is_whole && container.blocks.start >= shared_to {
            shared_to = container.blocks.end;
            share(passages.within(container.blocks));
        }
    }
    // These are also the lists that no markup declares.
    for list in grouping.groups.iter().filter(|group| group.kind == GroupKind::List) {
        let held = passages.sum(list.passages);
        if held.headings + held.prose == 0 && list.passages.range().all(|index| grouping.members[index].series == 0) {
            share(Extent { start: list.passages.start.max(list.head.end), ..list.passages });
        }
    }
}

/// The share of the cut that a dropped passage needs to be kept after all, by where it stands in the content.
struct FillLimits {
    in_middle: f32,
    /// In the middle, and made by the same markup as a kept passage.
    like_content: f32,
    at_edge: f32,
}

/// An article has advertisements and links to others between its paragraphs. A manual has only more of itself there.
const IN_ARTICLE: FillLimits = FillLimits { in_middle: 1.0, like_content: 0.5, at_edge: 1.0 };
const IN_MANUAL: FillLimits = FillLimits { in_middle: 0.0, like_content: 0.0, at_edge: 0.1 };

impl Choice<'_> {
    pub fn keep(&mut self, passages: impl IntoIterator<Item = usize>) {
        passages.into_iter().for_each(|index| self.kept[index] = !self.is_boilerplate[index]);
    }

    fn kept_size(&self, passages: impl Iterator<Item = usize>) -> u32 {
        passages.filter(|&index| self.kept[index]).map(|index| self.measured.passages.all[index].amounts.size).sum()
    }

    /// Keeps the doubtful passages that stand in a part that is mostly content.
    pub fn fill_gaps(&mut self, flow: &Flow, lean: Lean) {
        let Measurements { passages, tree, hints, grouping, first_peer, .. } = self.measured;
        let limits = if self.is_manual(flow) { IN_MANUAL } else { IN_ARTICLE };
        let (mut kept_before, mut has_kept_peer) = (vec![0], vec![false; self.kept.len()]);
        for (index, (passage, &is_kept)) in passages.all.iter().zip(&self.kept).enumerate() {
            kept_before.push(kept_before[index] + if is_kept { passage.amounts.size } else { 0 });
            has_kept_peer[first_peer[index] as usize] |= is_kept;
        }
        let kept_in = |run: Extent| u64::from(kept_before[run.end as usize] - kept_before[run.start as usize]);
        // For each part: the nearest one around it that has content, and the outermost that is mostly content.
        let mut around: Vec<(usize, Option<Extent>)> = Vec::with_capacity(tree.parts.len());
        for (index, part) in tree.parts.iter().enumerate() {
            let (holder, body) = around.get(part.parent as usize).copied().unwrap_or_default();
            let (kept, size) = (kept_in(part.passages), u64::from(passages.sum(part.passages).size));
            around.push((
                if kept > 0 { index } else { holder },
                body.or((kept * 5 >= size * 3).then_some(part.passages)),
            ));
        }
        for (index, passage) in passages.all.iter().enumerate() {
            let (leaf, at) = (tree.leaves[index] as usize, index as u32);
            let (holder, Some(body)) = around[leaf] else { continue };
            if self.kept[index]
                || INSERTS.numbers().any(|hint| hints[leaf][hint] != hints[holder][hint])
                || passage.control_labels * 2 > passage.amounts.size
                || grouping.members[index].part >= RecordPart::PostExtra
                || self.measured.is_menu_link[index]
                || self.measured.title == Some(index)
            {
                continue;
            }
            let is_middle = kept_in(Extent { end: at, ..body }) > 0 && kept_in(Extent { start: at, ..body }) > 0;
            let is_like_content =
                has_kept_peer[first_peer[index] as usize] && passage.amounts.linked * 2 < passage.amounts.size;
            let limit = match is_middle {
                true if is_like_content => limits.like_content,
                true => limits.in_middle,
                false if lean == Lean::Precision => 1.0,
                false => limits.at_edge,
            };
            if self.scores[index] >= self.cut * limit {
                self.keep([index]);
            }
        }
    }

    /// Whether the content has code throughout, or is nearly all of a page that sells nothing and is not made for
    /// search engines. A dated post and a thread are no manuals.
    fn is_manual(&self, flow: &Flow) -> bool {
        const LEAST_SIZE: u32 = 500;
        let Measurements { passages, grouping, head, .. } = self.measured;
        let kept = || (0..self.kept.len()).filter(|&index| self.kept[index]);
        let has_code = |block: &Block| {
            block.kind == BlockKind::Code || flow.marks_of(block).iter().any(|mark| mark.kind == MarkKind::Code)
        };
        let with_code = kept().filter(|&index| has_code(&flow.blocks[passages.all[index].block as usize])).count();
        let in_posts = kept().filter(|&index| grouping.members[index].part >= RecordPart::PostExtra).count();
        let (count, size, total) = (kept().count(), self.kept_size(kept()), passages.sum(passages.whole()));
        let is_bare = size >= LEAST_SIZE.max(total.size - total.size / 5)
            && head.kind == 0
            && head.description.len + total.prices == 0;
        ((with_code >= 2 && with_code * 20 >= count) || is_bare) && in_posts * 2 < count && !head.is_dated
    }

    /// Keeps each card or post with its name, price or byline, and a series whole if most of it is kept.
    pub fn complete_records(&mut self, flow: &Flow) {
        let Measurements { passages, grouping, .. } = self.measured;
        let part = |index: usize| grouping.members[index].part;
        let own =
            |(run, series): (Extent, u32)| run.range().filter(move |&index| grouping.members[index].series == series);
        let is_main = |index: &usize| !matches!(part(*index), RecordPart::PostExtra | RecordPart::PostByline);
        let sizes: Vec<u32> =
            grouping.records.iter().map(|&record| self.kept_size(own(record).filter(is_main))).collect();
        // By series: how many have something kept, and how much that is.
        let mut totals = vec![(0, 0); grouping.series.len()];
        for (&(_, series), &size) in grouping.records.iter().zip(&sizes) {
            let total = &mut totals[series as usize];
            *total = (total.0 + u32::from(size > 0), total.1 + size);
        }
        let in_posts =
            grouping.series.iter().zip(&totals).filter(|(series, _)| series.is_posts).map(|(_, total)| total.1);
        let all_kept = self.kept_size(0..self.kept.len());
        let is_thread = in_posts.sum::<u32>() * 2 >= all_kept;
        for (&record, size) in grouping.records.iter().zip(sizes) {
            let series = grouping.series[record.1 as usize];
            let (count_kept, size_kept) = totals[record.1 as usize];
            // Beside a long opening post, the replies look like an article's comments.
            let is_mostly_kept = count_kept * 2 >= series.count || (series.is_posts && size_kept * 2 > all_kept);
            let is_wanted = size > 0 || (is_mostly_kept && (is_thread || !series.is_posts));
            for index in own(record).filter(|&index| self.measured.title != Some(index)) {
                let passage = &passages.all[index];
                // What a post quotes stands on the page already, and a line that many posts have is the forum's.
                let is_own_text = || {
                    let mut around = flow.containers_around(&flow.blocks[passage.block as usize]);
                    passage.copies.0 <= 2
                        && !around.any(|(_, container)| container.kind == ContainerKind::Quote)
                        && !self.measured.is_in(index, Hints::QUOTE | Hints::PROMOTION | Hints::BYLINE | Hints::SHARE)
                };
                match part(index) {
                    _ if !is_wanted => self.kept[index] = false,
                    RecordPart::CardName | RecordPart::CardPrice | RecordPart::PostByline => self.keep([index]),
                    RecordPart::PostBody if is_thread && is_own_text() => self.keep([index]),
                    RecordPart::PostExtra => self.kept[index] &= passage.amounts.prose > 0,
                    _ => {}
                }
            }
        }
    }

    /// The caption of such a figure is the quotation's source.
    fn holds_quotation(&self, figure: &PassageGroup) -> bool {
        let grouping = &self.measured.grouping;
        grouping.groups[grouping.members[figure.passages.start as usize].group as usize].kind == GroupKind::Quotation
    }

    /// Whatever is kept of a group comes with its head, and a term or a quotation with all that belongs to it.
    pub fn complete_groups(&mut self, plain: bool) {
        /// A heading is kept if content starts this soon after it, and a term brings this much of its definition.
        const NEAR_PASSAGES: usize = 3;
        let Measurements { passages, grouping, title, .. } = self.measured;
        for group in grouping.groups.iter().skip(1).rev().filter(|group| !group.passages.is_empty()) {
            let body = || group.passages.range().filter(|&index| !group.head.contains(index));
            let kept = self.kept_size(body());
            let size = || body().map(|index| passages.all[index].amounts.size).sum::<u32>();
            let is_in_post = grouping.members[group.passages.start as usize].part >= RecordPart::PostExtra;
            let keeps_head = match group.kind {
                GroupKind::Definition if kept == 0 && self.kept_size(group.head.range()) > 0 => {
                    self.keep(body().take(NEAR_PASSAGES));
                    true
                }
                _ if kept == 0 => false,
                GroupKind::Quotation if !is_in_post && kept * 3 >= size() => {
                    self.keep(body());
                    true
                }
                GroupKind::Definition | GroupKind::Quotation => true,
                GroupKind::List | GroupKind::Table => kept * 2 >= size(),
                GroupKind::Figure => !plain || self.holds_quotation(group),
                GroupKind::Panel => group.head.end == group.passages.start && kept * 2 >= size(),
                GroupKind::Section => {
                    body().take(NEAR_PASSAGES).any(|index| self.kept[index])
                        && title.is_none_or(|title| title < group.head.start as usize)
                        && kept * 2 >= size()
                }
                _ => false,
            };
            self.keep(group.head.range().filter(|&index| keeps_head && *title != Some(index)));
        }
    }
}

/// Drops a heading or lead-in that has nothing left under it.
pub fn drop_orphans(groups: &Groups, measured: &Measurements, blocks: &mut [bool]) {
    const MOST_LABEL_SIZE: u32 = 60;
    let passages = &measured.passages;
    let title = measured.title.map(|title| passages.all[title].block);
    let mut left = blocks.iter().filter(|&&is_kept| is_kept).count();
    for group in groups.all.iter().rev().filter(|group| matches!(group.kind, GroupKind::Section | GroupKind::List)) {
        let (head, body) = (group.head.start as usize, Extent { start: group.head.end, ..group.blocks });
        if group.head.len() != 1 || !blocks[head] || title == Some(group.head.start) || left == 1 {
            continue;
        }
        let own = passages.at(group.head.start);
        let Amounts { size, linked, prose, .. } = passages.sum(own);
        // A linked heading is an entry of a listing, and a sentence says something on its own.
        let stands_alone = linked * 2 > size
            || prose > 0
            || size > MOST_LABEL_SIZE
            || own.range().any(|index| measured.grouping.members[index].series > 0);
        if !stands_alone && !passages.within(body).is_empty() && !blocks[body.range()].contains(&true) {
            (blocks[head], left) = (false, left - 1);
        }
    }
}
