//! What the trees see besides the features: how the tokens alone scored the passages around each one.

use super::features::Features;
use super::grouping::Series;
use super::measurements::Measurements;
use super::words::{Word, mix};
use crate::base::forest::FeatureRow;
use crate::base::lists::starting_with;
use crate::base::scale::{capped, fraction, log, odds, probability, share, signed_log};
use crate::flatten::Extent;

pub struct GuessFeatures<'a> {
    features: &'a Features<'a>,
    logits: &'a [f32],
    scores: Vec<f32>,
    /// The expected size of the content before each passage, and then in the page.
    running: Vec<f64>,
    /// The part that would be the best answer if it had to be taken whole.
    best_part: usize,
    best_branches: Vec<u32>,
    /// At the first of each set of peers: their expected content, and their size.
    peers: Vec<(f32, f32)>,
    /// For each passage, the nearest likely passages of prose before and after it.
    nearest_prose: Vec<[Option<u32>; 2]>,
    /// For each hash of a long word, how much of the content uses it.
    topic: Vec<u8>,
    gaps: Vec<[u8; 2]>,
    series: Vec<[u8; 5]>,
    page: [u8; 7],
}

const TOPIC_BITS: u32 = 13;

impl<'a> GuessFeatures<'a> {
    pub fn new(features: &'a Features<'a>, logits: &'a [f32]) -> Self {
        let Measurements { passages, tree, first_peer, .. } = features.measured;
        let scores: Vec<f32> = logits.iter().map(|&logit| probability(logit)).collect();
        let mut running = starting_with(0.0, scores.len());
        let mut peers = vec![(0.0, 0.0); scores.len()];
        let mut topic = vec![0u8; 1 << TOPIC_BITS];
        for (index, (passage, &score)) in passages.all.iter().zip(&scores).enumerate() {
            let size = passage.amounts.size as f32;
            running.push(running[index] + f64::from(size * score));
            let sums = &mut peers[first_peer[index] as usize];
            *sums = (sums.0 + size * score, sums.1 + size);
            if score > 0.5 {
                topic_slots(passages.words_of(passage)).for_each(|slot| topic[slot] = topic[slot].saturating_add(1));
            }
        }
        let mut nearest_prose = vec![[None; 2]; scores.len()];
        let if_prose =
            |index: usize| (scores[index] > 0.6 && passages.all[index].amounts.prose > 0).then_some(index as u32);
        for (forward, backward) in (1..scores.len()).zip((1..scores.len()).rev()) {
            nearest_prose[forward][0] = if_prose(forward - 1).or(nearest_prose[forward - 1][0]);
            nearest_prose[backward - 1][1] = if_prose(backward).or(nearest_prose[backward][1]);
        }
        let gaps = gaps_from_title(&scores, features.measured.title.unwrap_or(0));
        let mut guesses = Self {
            features,
            logits,
            scores,
            running,
            best_part: 0,
            best_branches: Vec::new(),
            peers,
            nearest_prose,
            topic,
            gaps,
            series: Vec::new(),
            page: [0; 7],
        };
        let expected = tree.parts.iter().map(|part| guesses.expected_f1(part.passages)).enumerate();
        guesses.best_part = expected.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(part, _)| part);
        guesses.best_branches = tree.branches_from(guesses.best_part);
        guesses.series =
            features.measured.grouping.series.iter().map(|series| guesses.describe_series(series)).collect();
        guesses.series[0] = [0; 5];
        guesses.page = guesses.describe_page();
        guesses
    }

    fn content(&self, run: Extent) -> f32 {
        (self.running[run.end as usize] - self.running[run.start as usize]) as f32
    }

    fn size(&self, run: Extent) -> f32 {
        self.features.measured.passages.sum(run).size as f32
    }

    fn mean(&self, run: Extent) -> u8 {
        fraction(self.content(run) / self.size(run).max(1.0))
    }

    fn all_content(&self) -> f32 {
        self.content(self.features.measured.passages.whole()).max(1.0)
    }

    /// The F1 to expect from keeping just this run.
    fn expected_f1(&self, run: Extent) -> f32 {
        2.0 * self.content(run) / (self.size(run) + self.all_content())
    }

    pub fn write(&self, index: usize, row: &mut FeatureRow) {
        let measured = self.features.measured;
        let Measurements { passages, tree, .. } = measured;
        let (passage, leaf) = (&passages.all[index], tree.leaves[index] as usize);
        let (size, all) = (passage.amounts.size as f32, self.all_content());
        let mean_of_others =
            |content: f32, whole: f32| fraction((content - size * self.scores[index] + 0.5) / (whole - size + 1.0));

        self.features.write(index, row);
        self.write_groups(index, row);
        row.put([0, -1, 1, -2, 2].map(|step| self.logits.get(index.wrapping_add_signed(step)).map_or(0, |&x| odds(x))));
        for reach in [4, 16] {
            row.put([self.mean(passages.around(index, reach, 0)), self.mean(passages.around(index + 1, 0, reach))]);
        }
        let [parent, grandparent, third] = tree.parts_around(index);
        let branch = self.best_branches[leaf] as usize;
        for part in [parent, grandparent, third, branch] {
            let run = tree.parts[part].passages;
            row.put([mean_of_others(self.content(run), self.size(run)), fraction(self.content(run) / all)]);
        }
        let series = tree.parts[tree.parent(self.features.repeated_parts[leaf] as usize)].passages;
        let (section, best_part) = (measured.section(index), &tree.parts[self.best_part]);
        let chapter = measured.chapter(index);
        let nearest_in_best = (index as u32).clamp(best_part.passages.start, best_part.passages.end - 1);
        let (peers_content, peers_size) = self.peers[measured.first_peer[index] as usize];
        row.put([
            self.mean(series),
            fraction(self.content(series) / all),
            mean_of_others(self.content(section), self.size(section)),
            odds(self.logits[section.start as usize]),
            odds(self.logits[tree.parts[parent].passages.start as usize]),
            mean_of_others(peers_content, peers_size),
            fraction(peers_content / all),
            signed_log(index as i64 - i64::from(nearest_in_best)),
            capped(tree.parts[leaf].depth - tree.parts[tree.parent(branch)].depth),
            fraction(self.expected_f1(best_part.passages)),
            log(all as u32) / 2,
            log(self.content(Extent::new(0, index)) as u32),
            log(self.content(Extent::new(index + 1, self.scores.len())) as u32),
            fraction(self.content(Extent::new(0, index)) / all),
            self.topic_overlap(index),
            mean_of_others(self.content(chapter), self.size(chapter)),
            odds(self.logits[chapter.start as usize]),
        ]);
        for prose in self.nearest_prose[index] {
            let is_peer = |prose: u32| measured.first_peer[prose as usize] == measured.first_peer[index];
            let is_sibling = |prose: u32| tree.parts[parent].passages.contains(prose as usize);
            row.put(prose.map_or([u8::MAX, 0], |prose| {
                [log(prose.abs_diff(index as u32)), 2 * u8::from(is_peer(prose)) + u8::from(is_sibling(prose))]
            }));
        }
    }

    /// What a passage's card or post, and the groups that it is in, say of it.
    fn write_groups(&self, index: usize, row: &mut FeatureRow) {
        let measured = self.features.measured;
        let Measurements { passages, grouping, .. } = measured;
        let (member, all) = (grouping.members[index], self.all_content());
        let (group, headed) = (grouping.groups[member.group as usize], grouping.groups[member.headed as usize]);
        let (own_size, head) = (passages.all[index].amounts.size as f32, grouping.head_of(index));
        let mean_of_others = |run| {
            fraction((self.content(run) - own_size * self.scores[index] + 0.5) / (self.size(run) - own_size + 1.0))
        };
        row.put(self.series[member.series as usize]);
        row.put([
            member.part as u8,
            group.kind as u8,
            mean_of_others(group.passages),
            mean_of_others(headed.passages),
            fraction(self.content(headed.passages) / all),
            head.map_or(0, |head| odds(self.logits[head])),
            head.map_or(0, |head| odds(2.0 * self.features.bag_weights[measured.word_bag(head)])),
        ]);
        let title = measured.title.unwrap_or(0);
        let from_title = Extent::new(title.min(index), title.max(index));
        row.put(self.gaps[index]);
        row.put([self.mean(from_title), log(self.content(from_title) as u32)]);
        row.put(self.page);
    }

    fn describe_series(&self, series: &Series) -> [u8; 5] {
        let Measurements { passages, title, .. } = self.features.measured;
        let prose_before = |end: usize| i64::from(passages.sum(Extent::new(0, end)).prose);
        let (start, title) = (series.passages.start as usize, title.unwrap_or(0));
        [
            log(series.count),
            share(passages.sum(series.passages).size, passages.sum(passages.whole()).size),
            fraction(self.content(series.passages) / self.all_content()),
            signed_log(start as i64 - title as i64),
            signed_log(prose_before(start) - prose_before(title)),
        ]
    }

    /// Signs of a listing or a shop, and of how plainly the page has one body.
    fn describe_page(&self) -> [u8; 7] {
        let Measurements { passages, grouping, tree, article, .. } = self.features.measured;
        let total = passages.sum(passages.whole());
        let cards = || grouping.series.iter().filter(|series| !series.is_posts);
        let prose_in_series: u32 = grouping.series.iter().map(|series| passages.sum(series.passages).prose).sum();
        [
            share(cards().map(|series| passages.sum(series.passages).size).sum(), total.size) / 8,
            log(cards().map(|series| series.priced).max().unwrap_or(0)) / 4,
            log(cards().map(|series| series.linked).max().unwrap_or(0)) / 4,
            log(total.prose.saturating_sub(prose_in_series)) / 4,
            fraction(cards().map(|series| self.content(series.passages)).sum::<f32>() / self.all_content()) / 8,
            article.map_or(0, |part| fraction(self.content(tree.parts[part].passages) / self.all_content())),
            self.mean(tree.parts[self.best_part].passages),
        ]
    }

    /// The share of a passage's long words that other content uses too.
    fn topic_overlap(&self, index: usize) -> u8 {
        let passages = &self.features.measured.passages;
        let own = u8::from(self.scores[index] > 0.5);
        let slots = topic_slots(passages.words_of(&passages.all[index]));
        let (shared, all) =
            slots.fold((0, 0), |(shared, all), slot| (shared + u32::from(self.topic[slot] > own), all + 1));
        share(2 * shared + 1, 2 * all + 2)
    }
}

fn topic_slots(words: &[Word]) -> impl Iterator<Item = usize> {
    words.iter().filter(|&&word| word >> 32 != 0).map(|&word| (mix(0, word) >> (64 - TOPIC_BITS)) as usize)
}

/// For each passage: the longest run of unlikely passages between the title and it, and the run that ends beside it.
fn gaps_from_title(scores: &[f32], title: usize) -> Vec<[u8; 2]> {
    let mut gaps = vec![[0; 2]; scores.len()];
    let mut walk = |order: &mut dyn Iterator<Item = usize>| {
        order.fold((0, 0), |(widest, gap), index| {
            gaps[index] = [log(widest), log(gap)];
            let gap = if scores[index] > 0.5 { 0 } else { gap + 1 };
            (widest.max(gap), gap)
        })
    };
    walk(&mut (title..scores.len()));
    walk(&mut (0..title).rev());
    gaps
}
