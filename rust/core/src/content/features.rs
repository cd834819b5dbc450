//! What the trees see of a passage: itself, its neighbours, the parts around it, and the page.

use std::cell::OnceCell;

use super::hints::{self, Hints};
use super::measurements::{Measurements, words_in};
use super::model::Model;
use super::passage::Amounts;
use crate::base::forest::FeatureRow;
use crate::base::lists::starting_with;
use crate::base::scale::{capped, log, odds, share, signed_log};
use crate::flatten::Extent;

/// The weights of the markup from the root down to a part.
#[derive(Clone, Copy, Default)]
struct PathWeight {
    sum: f32,
    least: f32,
    most: f32,
}

pub struct Features<'a> {
    pub measured: &'a Measurements,
    total: Amounts,
    pub bag_weights: Vec<f32>,
    path_weights: Vec<PathWeight>,
    /// The running sum of each passage's size times the weight of its words.
    word_weights: Vec<f64>,
    /// For each passage, the least weight of any heading between the title and it.
    lowest_headings: Vec<f32>,
    /// The passage that the page's description quotes.
    summary: Option<usize>,
    /// The part with the most prose directly in it.
    densest: usize,
    densest_branches: Vec<u32>,
    title_branches: Vec<u32>,
    /// For each part, the nearest part around it that is one of a series, such as a post or a card; or the root.
    pub repeated_parts: Vec<u32>,
    /// At the first of each set of peers: their number, size and linked size.
    peers: Vec<[u32; 3]>,
    /// Few parts are ever asked for theirs.
    profiles: Vec<OnceCell<[u8; 19]>>,
    page: [u8; 16],
}

impl<'a> Features<'a> {
    pub fn new(measured: &'a Measurements, model: &Model<'_>) -> Self {
        let Measurements { passages, tree, .. } = measured;
        let bag_weights: Vec<f32> = measured.bags.iter().map(|bag| model.weigh(bag)).collect();
        let mut path_weights: Vec<PathWeight> = Vec::with_capacity(tree.parts.len());
        let mut repeated_parts = Vec::with_capacity(tree.parts.len());
        for (index, (part, &own)) in tree.parts.iter().zip(&bag_weights).enumerate() {
            let PathWeight { sum, least, most } = path_weights.get(part.parent as usize).copied().unwrap_or_default();
            path_weights.push(PathWeight { sum: sum + own, least: least.min(own), most: most.max(own) });
            let is_repeated = index == 0 || (part.children > 0 && measured.like_siblings[index] >= 3);
            repeated_parts.push(if is_repeated { index as u32 } else { repeated_parts[part.parent as usize] });
        }
        let mut word_weights = starting_with(0.0, passages.all.len());
        let mut peers = vec![[0; 3]; passages.all.len()];
        for (index, passage) in passages.all.iter().enumerate() {
            let Amounts { size, linked, .. } = passage.amounts;
            word_weights.push(word_weights[index] + f64::from(size as f32 * bag_weights[measured.word_bag(index)]));
            let sums = &mut peers[measured.first_peer[index] as usize];
            *sums = [sums[0] + 1, sums[1] + size, sums[2] + linked];
        }
        let lowest_headings = (0..passages.all.len())
            .scan(0.0f32, |worst, index| {
                *worst = if index > measured.title.unwrap_or(0) {
                    worst.min(bag_weights[measured.own_bags(index)[1]])
                } else {
                    0.0
                };
                Some(*worst)
            })
            .collect();
        let densest = find_densest(measured);
        let mut features = Self {
            measured,
            total: passages.sum(passages.whole()),
            bag_weights,
            path_weights,
            word_weights,
            lowest_headings,
            summary: find_summary(measured),
            densest,
            densest_branches: tree.branches_from(densest),
            title_branches: tree.branches_from(measured.title.map_or(0, |title| tree.leaves[title] as usize)),
            repeated_parts,
            peers,
            profiles: vec![OnceCell::new(); tree.parts.len()],
            page: [0; 16],
        };
        features.page = features.page_profile();
        features
    }

    /// The log-odds from the tokens alone.
    pub fn token_logit(&self, index: usize) -> f32 {
        let own: f32 = self.measured.own_bags(index).iter().map(|&bag| self.bag_weights[bag]).sum();
        own + self.path_weights[self.measured.tree.leaves[index] as usize].sum
    }

    pub fn write(&self, index: usize, row: &mut FeatureRow) {
        let Measurements { passages, tree, hints, .. } = self.measured;
        let (passage, leaf) = (&passages.all[index], tree.leaves[index] as usize);
        row.len = 0;
        row.put(passage.basics);
        row.put(passage.shape);
        row.put(self.weights(index));
        row.put(self.relative_features(index));
        row.put(hints[leaf]);
        row.put(self.page);
        let [parent, grandparent, third] = tree.parts_around(index);
        for part in [parent, grandparent, self.densest_branches[leaf] as usize] {
            row.put(*self.profile(part));
        }
        for part in [third, self.repeated_parts[leaf] as usize] {
            row.put(*self.profile(part).first_chunk::<9>().unwrap_or(&[0; 9]));
        }
        for other in [index.wrapping_sub(1), index + 1] {
            row.put(passages.all.get(other).map_or([0; 4], |passage| passage.basics));
            row.put(if other < passages.all.len() { self.weights(other) } else { [0; 2] });
            row.put([u8::from(self.measured.first_peer.get(other) == Some(&self.measured.first_peer[index]))]);
        }
        for other in [index.wrapping_sub(2), index + 2] {
            row.put([passages.all.get(other).map_or(0, |passage| passage.basics[0])]);
        }
    }

    /// The weight of a passage's words, and that of all its tokens but its shape.
    fn weights(&self, index: usize) -> [u8; 2] {
        let [words, heading, chapter, _] = self.measured.own_bags(index).map(|bag| self.bag_weights[bag]);
        let path = self.path_weights[self.measured.tree.leaves[index] as usize].sum;
        [odds(words * 2.0), odds(path + words + heading + chapter)]
    }

    /// How a passage's tokens weigh, and how it stands to the title, the densest part, its section and its peers.
    fn relative_features(&self, index: usize) -> [u8; 33] {
        let measured = self.measured;
        let Measurements { passages, tree, head, .. } = measured;
        let (passage, leaf) = (&passages.all[index], tree.leaves[index] as usize);
        let path = self.path_weights[leaf];
        let [_, heading, chapter, _] = measured.own_bags(index).map(|bag| self.bag_weights[bag]);
        let before = passages.sum(Extent::new(0, index));
        let title = measured.title.unwrap_or(0);
        let before_title = passages.sum(Extent::new(0, title));
        let with_title = &tree.parts[tree.parent(self.title_branches[leaf] as usize)];
        let with_densest = &tree.parts[tree.parent(self.densest_branches[leaf] as usize)];
        let densest = &tree.parts[self.densest];
        let nearest_in_densest = (index as u32).clamp(densest.passages.start, densest.passages.end - 1);
        let section = measured.section(index);
        let in_section = passages.sum(section);
        let [peers, peers_size, peers_linked] = self.peers[measured.first_peer[index] as usize];
        let siblings = tree.parts[tree.parent(leaf)].passages;
        let word_count = passage.words.len() as u32;
        [
            odds(self.bag_weights[leaf] * 2.0),
            odds(heading * 4.0),
            odds(chapter * 4.0),
            odds(self.lowest_headings[index] * 4.0),
            self.summary.map_or(0, |summary| signed_log(index as i64 - summary as i64)),
            log(before.headings.abs_diff(before_title.headings)),
            log(before.prices.abs_diff(before_title.prices)),
            odds(path.sum),
            odds(path.least * 2.0),
            odds(path.most * 2.0),
            share(words_in(&head.title, passages, passage), word_count + 1),
            share(words_in(&head.description, passages, passage), word_count + 2),
            capped(passage.copies.0),
            capped(passage.copies.1),
            share(before.size, self.total.size),
            share(before.prose, self.total.prose),
            signed_log(index as i64 - title as i64),
            signed_log(i64::from(before.prose) - i64::from(before_title.prose)),
            share(passages.sum(with_title.passages).size, self.total.size),
            signed_log(index as i64 - i64::from(nearest_in_densest)),
            capped(densest.depth - with_densest.depth),
            capped(tree.parts[leaf].depth - with_densest.depth),
            passages.all[section.start as usize].basics[2],
            log(index as u32 - section.start),
            log(in_section.prose),
            share(in_section.linked, in_section.size),
            log(peers),
            share(peers_size, self.total.size),
            share(peers_linked, peers_size),
            log(peers_size / peers),
            log(index as u32 - siblings.start),
            log(siblings.end - index as u32),
            log(passages.sum(passages.around(index, 4, 5)).prose),
        ]
    }

    fn profile(&self, part: usize) -> &[u8; 19] {
        self.profiles[part].get_or_init(|| self.describe_part(part))
    }

    fn describe_part(&self, index: usize) -> [u8; 19] {
        let measured = self.measured;
        let part = &measured.tree.parts[index];
        let (held, count) = (measured.passages.sum(part.passages), part.passages.len() as u32);
        let (first, end) = (part.passages.start as usize, part.passages.end as usize);
        let words = (self.word_weights[end] - self.word_weights[first]) as f32 / held.size.max(1) as f32;
        [
            log(held.size),
            share(held.linked, held.size),
            share(held.prose, held.size),
            log(count),
            log(measured.like_siblings[index]),
            share(held.headings, count),
            share(held.images, count * 2),
            share(held.prices, count),
            share(held.dates, count),
            share(held.size, self.total.size),
            share(held.prose, self.total.prose),
            log(held.size / count),
            log(part.children),
            share(held.controls, count * 2),
            share(held.repeated, held.size),
            [measured.title, self.summary].iter().fold(0, |holds, passage| {
                holds * 2 + u8::from(passage.is_some_and(|passage| part.passages.contains(passage)))
            }),
            odds(self.bag_weights[index] * 2.0),
            odds(words * 2.0),
            odds(self.bag_weights[measured.word_bag(first)] * 2.0),
        ]
    }

    /// Signs of what type of page this is.
    fn page_profile(&self) -> [u8; 16] {
        let Measurements { passages, tree, head, hints, markups, .. } = self.measured;
        let (total, count) = (self.total, passages.all.len() as u32);
        // By hint: the size of the outermost parts that have it.
        let mut sizes = [0; hints::COUNT];
        for (index, (part, markup)) in tree.parts.iter().zip(markups).enumerate() {
            for hint in markup.hints.numbers().filter(|&hint| index == 0 || hints[part.parent as usize][hint] == 0) {
                sizes[hint] += passages.sum(part.passages).size;
            }
        }
        let hinted = |hint: Hints| share(sizes[hint.number()], total.size);
        [
            log(total.prose) / 2,
            share(total.prose, total.size) / 4,
            share(total.linked, total.size) / 4,
            share(total.prices, count),
            share(total.dates, count),
            head.kind,
            head.is_dated.into(),
            self.measured.title.is_some().into(),
            share(passages.sum(tree.parts[self.densest].passages).prose, total.prose) / 4,
            hinted(Hints::MAIN) / 8,
            hinted(Hints::ARTICLE) / 8,
            hinted(Hints::THREAD) / 8,
            hinted(Hints::COMMENT) / 8,
            hinted(Hints::PRODUCT) / 8,
            hinted(Hints::CARD) / 8,
            odds(self.bag_weights[0] * 2.0),
        ]
    }
}

fn find_summary(measured: &Measurements) -> Option<usize> {
    const COMPARED: usize = 12;
    measured.passages.all.iter().position(|passage| {
        let opening = measured.passages.words_of(passage).first_chunk::<COMPARED>();
        opening.is_some_and(|words| {
            words.iter().filter(|&&word| measured.head.description.contains(word)).count() >= COMPARED - 2
        })
    })
}

fn find_densest(measured: &Measurements) -> usize {
    let mut points = vec![0u64; measured.tree.parts.len()];
    for (index, passage) in measured.passages.all.iter().enumerate() {
        if passage.amounts.prose == 0 {
            continue;
        }
        let hints = &measured.hints[measured.tree.leaves[index] as usize];
        let is_aside = (Hints::COMMENT | Hints::OVERLAY | Hints::CONSENT | Hints::FOOTER | Hints::LEGAL)
            .numbers()
            .any(|hint| hints[hint] > 0);
        let prose = u64::from(passage.amounts.prose) * if is_aside { 1 } else { 4 };
        for (part, weight) in measured.tree.parts_around(index).into_iter().zip([6, 3, 1]) {
            points[part] += prose * weight;
            if part == 0 {
                break;
            }
        }
    }
    (0..points.len()).max_by_key(|&part| points[part]).unwrap_or(0)
}
