//! What the trees see of a passage: itself, its neighbours, the groups around it, and the page.

use super::hints::Hint;
use super::model::Model;
use super::passage::Amounts;
use super::scale::{capped, log, odds, share, signed_log};
use super::survey::{Survey, words_in};
use crate::flatten::Extent;

/// The features of one passage, in the order that the model was trained on.
pub struct Row {
    pub values: [u8; 256],
    pub len: usize,
}

impl Row {
    pub fn new() -> Self {
        Self { values: [0; 256], len: 0 }
    }

    #[inline]
    pub fn put<const N: usize>(&mut self, values: [u8; N]) {
        self.values[self.len..self.len + N].copy_from_slice(&values);
        self.len += N;
    }
}

/// The weights of the markup from the root down to a part.
#[derive(Clone, Copy, Default)]
struct PathWeight {
    sum: f32,
    least: f32,
    most: f32,
}

pub struct Features<'a> {
    pub survey: &'a Survey,
    total: Amounts,
    bag_weights: Vec<f32>,
    path_weights: Vec<PathWeight>,
    /// The running sum of each passage's size times the weight of its words.
    word_weights: Vec<f64>,
    /// For each passage, the least weight of any heading between the title and it.
    worst_headings: Vec<f32>,
    /// The passage that the page's description quotes.
    summary: Option<usize>,
    /// The group with the most prose directly in it.
    core: usize,
    core_branches: Vec<u32>,
    title_branches: Vec<u32>,
    /// For each part, the nearest group around it that is one of a series, such as a post or a card; or the root.
    pub records: Vec<u32>,
    /// At the first of each set of peers: their number, size and linked size.
    peers: Vec<[u32; 3]>,
    profiles: Vec<[u8; 19]>,
    own: Vec<[u8; 35]>,
    page: [u8; 16],
}

impl<'a> Features<'a> {
    pub fn new(survey: &'a Survey, model: &Model<'_>) -> Self {
        let Survey { passages, outline, .. } = survey;
        let bag_weights: Vec<f32> = survey.bags.iter().map(|bag| model.weigh(bag)).collect();
        let mut path_weights: Vec<PathWeight> = Vec::with_capacity(outline.parts.len());
        let mut records = Vec::with_capacity(outline.parts.len());
        for (index, (part, &own)) in outline.parts.iter().zip(&bag_weights).enumerate() {
            let PathWeight { sum, least, most } = path_weights.get(part.parent as usize).copied().unwrap_or_default();
            path_weights.push(PathWeight { sum: sum + own, least: least.min(own), most: most.max(own) });
            let is_record = index == 0 || (part.children > 0 && survey.lookalikes[index] >= 3);
            records.push(if is_record { index as u32 } else { records[part.parent as usize] });
        }
        let mut word_weights = vec![0.0];
        let mut peers = vec![[0; 3]; passages.all.len()];
        for (index, passage) in passages.all.iter().enumerate() {
            let Amounts { size, linked, .. } = passage.amounts;
            word_weights.push(word_weights[index] + f64::from(size as f32 * bag_weights[survey.word_bag(index)]));
            let sums = &mut peers[survey.first_peer[index] as usize];
            *sums = [sums[0] + 1, sums[1] + size, sums[2] + linked];
        }
        let worst_headings = (0..passages.all.len())
            .scan(0.0f32, |worst, index| {
                *worst = if index > survey.title.unwrap_or(0) {
                    worst.min(bag_weights[survey.own_bags(index)[1]])
                } else {
                    0.0
                };
                Some(*worst)
            })
            .collect();
        let core = find_core(survey);
        let mut features = Self {
            survey,
            total: passages.sum(passages.whole()),
            bag_weights,
            path_weights,
            word_weights,
            worst_headings,
            summary: find_summary(survey),
            core,
            core_branches: outline.branches_from(core),
            title_branches: outline.branches_from(survey.title.map_or(0, |title| outline.leaves[title] as usize)),
            records,
            peers,
            profiles: Vec::new(),
            own: Vec::new(),
            page: [0; 16],
        };
        features.profiles = (0..outline.parts.len()).map(|part| features.profile(part)).collect();
        features.own = (0..passages.all.len()).map(|index| features.standing(index)).collect();
        features.page = features.page_profile();
        features
    }

    /// The log-odds from the tokens alone.
    pub fn token_logit(&self, index: usize) -> f32 {
        let own: f32 = self.survey.own_bags(index).iter().map(|&bag| self.bag_weights[bag]).sum();
        own + self.path_weights[self.survey.outline.leaves[index] as usize].sum
    }

    pub fn write(&self, index: usize, row: &mut Row) {
        let Survey { passages, outline, hints, .. } = self.survey;
        let (passage, leaf) = (&passages.all[index], outline.leaves[index] as usize);
        row.len = 0;
        row.put(passage.outward);
        row.put(passage.shape);
        row.put(self.own[index]);
        row.put(hints[leaf]);
        row.put(self.page);
        let [parent, grandparent, third] = outline.groups_around(index);
        for group in [parent, grandparent, third, self.core_branches[leaf] as usize] {
            row.put(self.profiles[group]);
        }
        let record = self.records[leaf] as usize;
        row.put(*self.profiles[record].first_chunk::<9>().unwrap_or(&[0; 9]));
        for other in [index.wrapping_sub(1), index + 1] {
            row.put(passages.all.get(other).map_or([0; 4], |passage| passage.outward));
            row.put(self.own.get(other).map_or([0; 2], |own| [own[0], own[1]]));
            row.put([u8::from(self.survey.first_peer.get(other) == Some(&self.survey.first_peer[index]))]);
        }
        for other in [index.wrapping_sub(2), index + 2] {
            row.put([passages.all.get(other).map_or(0, |passage| passage.outward[0])]);
        }
    }

    /// How a passage's tokens weigh, and how it stands to the title, the core, its section and its peers.
    fn standing(&self, index: usize) -> [u8; 35] {
        let survey = self.survey;
        let Survey { passages, outline, head, .. } = survey;
        let (passage, leaf) = (&passages.all[index], outline.leaves[index] as usize);
        let path = self.path_weights[leaf];
        let [words, heading, chapter, _] = survey.own_bags(index).map(|bag| self.bag_weights[bag]);
        let before = passages.sum(Extent::new(0, index));
        let title = survey.title.unwrap_or(0);
        let before_title = passages.sum(Extent::new(0, title));
        let with_title = &outline.parts[outline.parent(self.title_branches[leaf] as usize)];
        let with_core = &outline.parts[outline.parent(self.core_branches[leaf] as usize)];
        let core = &outline.parts[self.core];
        let nearest_in_core = (index as u32).clamp(core.passages.start, core.passages.end - 1);
        let section = survey.section(index);
        let in_section = passages.sum(section);
        let [peers, peers_size, peers_linked] = self.peers[survey.first_peer[index] as usize];
        let siblings = outline.parts[outline.parent(leaf)].passages;
        let word_count = passage.words.len() as u32;
        [
            odds(words * 2.0),
            odds(path.sum + words + heading + chapter),
            odds(self.bag_weights[leaf] * 2.0),
            odds(heading * 4.0),
            odds(chapter * 4.0),
            odds(self.worst_headings[index] * 4.0),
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
            signed_log(index as i64 - i64::from(nearest_in_core)),
            capped(core.depth - with_core.depth),
            capped(outline.parts[leaf].depth - with_core.depth),
            passages.all[section.start as usize].outward[2],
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

    fn profile(&self, index: usize) -> [u8; 19] {
        let survey = self.survey;
        let part = &survey.outline.parts[index];
        let (held, count) = (survey.passages.sum(part.passages), part.passages.len() as u32);
        let (first, end) = (part.passages.start as usize, part.passages.end as usize);
        let words = (self.word_weights[end] - self.word_weights[first]) as f32 / held.size.max(1) as f32;
        [
            log(held.size),
            share(held.linked, held.size),
            share(held.prose, held.size),
            log(count),
            log(survey.lookalikes[index]),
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
            [survey.title, self.summary].iter().fold(0, |holds, passage| {
                holds * 2 + u8::from(passage.is_some_and(|passage| part.passages.contains(passage)))
            }),
            odds(self.bag_weights[index] * 2.0),
            odds(words * 2.0),
            odds(self.bag_weights[survey.word_bag(first)] * 2.0),
        ]
    }

    /// Signs of what type of page this is.
    fn page_profile(&self) -> [u8; 16] {
        let Survey { passages, outline, head, hints, .. } = self.survey;
        let (total, count) = (self.total, passages.all.len() as u32);
        let hinted = |hint: Hint| {
            let sizes = passages.all.iter().zip(&outline.leaves);
            let sizes = sizes.filter(|&(_, &leaf)| hints[leaf as usize][hint as usize] > 0);
            share(sizes.map(|(passage, _)| passage.amounts.size).sum(), total.size)
        };
        [
            log(total.prose) / 2,
            share(total.prose, total.size) / 4,
            share(total.linked, total.size) / 4,
            share(total.prices, count),
            share(total.dates, count),
            head.kind,
            head.is_dated.into(),
            self.survey.title.is_some().into(),
            share(passages.sum(outline.parts[self.core].passages).prose, total.prose) / 4,
            hinted(Hint::Main) / 8,
            hinted(Hint::Article) / 8,
            hinted(Hint::Thread) / 8,
            hinted(Hint::Comment) / 8,
            hinted(Hint::Product) / 8,
            hinted(Hint::Card) / 8,
            odds(self.bag_weights[0] * 2.0),
        ]
    }
}

fn find_summary(survey: &Survey) -> Option<usize> {
    const COMPARED: usize = 12;
    survey.passages.all.iter().position(|passage| {
        let opening = survey.passages.words_of(passage).first_chunk::<COMPARED>();
        opening.is_some_and(|words| {
            words.iter().filter(|&&word| survey.head.description.contains(word)).count() >= COMPARED - 2
        })
    })
}

fn find_core(survey: &Survey) -> usize {
    let mut merits = vec![0u64; survey.outline.parts.len()];
    for (index, passage) in survey.passages.all.iter().enumerate() {
        let hints = &survey.hints[survey.outline.leaves[index] as usize];
        let is_aside = [Hint::Comment, Hint::Overlay, Hint::Footer].iter().any(|&hint| hints[hint as usize] > 0);
        let merit = u64::from(passage.amounts.prose) * if is_aside { 1 } else { 4 };
        for (group, weight) in survey.outline.groups_around(index).into_iter().zip([6, 3, 1]) {
            merits[group] += merit * weight;
            if group == 0 {
                break;
            }
        }
    }
    (0..merits.len()).max_by_key(|&part| merits[part]).unwrap_or(0)
}
