//! Where to cut. Each place between two parts has a cost, and the plan is the series of chunks that costs least.

use std::ops::Range;

use super::context;
use super::parts::{Parts, running_sums};
use super::place::{is_lead_in, is_term};
use crate::flatten::{BlockKind, CELL_BREAK, Extent};
use crate::groups::GroupKind;

/// Every chunk costs this, so that small sections share one. A search favours short chunks, which answer less.
const CHUNK: f32 = 40.0;
/// This times the square of its share of the limit is added, so that the pieces of a long text are alike in size.
const UNEVENNESS: f32 = 30.0;
/// A chunk under this share of the limit says too little to be found.
const CRUMB_SHARE: f32 = 0.33;
const CRUMB: f32 = 60.0;
/// A chunk that holds a piece of one section and also text outside it is about two things, under the heading of one.
const STRADDLE: f32 = 30.0;

/// The cost of a cut through something that would fit in one chunk, and through something that would not.
const IN_SECTION: [f32; 2] = [140.0, 3.0];
const IN_GROUP: [f32; 2] = [170.0, 8.0];
const IN_ITEM: [f32; 2] = [140.0, 4.0];
/// An element of the page's layout. Where no group decides, the page's own boxes do.
const IN_BOX: [f32; 2] = [3.0, 0.0];
const IN_BLOCK: [f32; 2] = [150.0, 6.0];
/// And the cost of a cut inside a block, if it is not at the end of a line.
const AFTER_SENTENCE: f32 = 10.0;
const IN_SENTENCE: f32 = 60.0;
/// A short line that ends no sentence is a name, a label or an item, and seldom the end of a subject.
const AFTER_SHORT_LINE: f32 = 4.0;
/// A row whose first cell is empty goes on from the one above, which names it.
const IN_SPAN: f32 = 20.0;
const AFTER_HEAD: f32 = 300.0;
/// Parts that are printed in different formats must not share a chunk.
const BETWEEN_FORMATS: f32 = -1e4;

/// Only the cheapest cut is tried in each of this many stretches of a chunk, so that large chunks take no longer.
const STRETCHES: f64 = 128.0;
const MOST_HEADINGS_ABOVE: usize = 5;
const MOST_BOX_BLOCKS: usize = 64;
const MOST_SHORT_LINE_BYTES: usize = 60;

pub struct Cuts {
    /// By part, for the cut before it: its cost, and the parts of the innermost section or `dl` entry that it cuts.
    costs: Vec<f32>,
    sections: Vec<Range<usize>>,
}

impl Cuts {
    pub fn new(parts: &Parts) -> Self {
        let (flow, groups, count) = (&parts.page.flow, parts.page.groups(), parts.all.len());
        let (mut costs, mut sections) = (vec![0.0; count + 1], vec![0..count; count + 1]);
        let sums = parts.sums();
        let mut protect = |range: Range<usize>, [if_fits, otherwise]: [f32; 2]| {
            if range.len() > 1 {
                let size = (sums[range.end] - sums[range.start]) as f32;
                let cost = if size <= parts.limit() { if_fits } else { otherwise };
                costs[range.start + 1..range.end].iter_mut().for_each(|sum| *sum += cost);
            }
        };
        let of_blocks = |blocks: Extent| {
            let selected = parts.of_block[blocks.range()].iter().filter(|own| !own.is_empty());
            let (start, end) =
                selected.fold((u32::MAX, 0), |(start, end), own| (start.min(own.start), end.max(own.end)));
            start.min(end) as usize..end as usize
        };
        for (group, range) in groups.all.iter().zip(parts.of_groups()).skip(1).filter(|(_, range)| range.len() > 1) {
            let is_section = matches!(group.kind, GroupKind::Section | GroupKind::Landmark);
            protect(range.clone(), if is_section { IN_SECTION } else { IN_GROUP });
            group.items.iter().for_each(|&item| protect(of_blocks(item), IN_ITEM));
            let head = of_blocks(group.head);
            if !head.is_empty() && head.start <= range.start && range.start <= head.end {
                // A head that is too long to stay with its content is cut as any text is.
                let start = if sums[head.end] - sums[head.start] < f64::from(parts.limit()) / 2.0 {
                    head.start
                } else {
                    head.end - 1
                };
                protect(start..(head.end + 1).min(range.end), [AFTER_HEAD; 2]);
            }
            if (is_section && (group.head.is_empty() || !is_lead_in(flow, group))) || is_term(parts.page, group) {
                // The headings just above a section's own may share its first chunk.
                let above = parts.all[..range.start]
                    .iter()
                    .rev()
                    .take(MOST_HEADINGS_ABOVE)
                    .take_while(|part| matches!(flow.blocks[part.block as usize].kind, BlockKind::Heading(_)));
                sections[range.start + 1..range.end].fill(range.start - above.count()..range.end);
            }
        }
        groups
            .boxes
            .boxes
            .iter()
            .filter(|own| (2..MOST_BOX_BLOCKS).contains(&own.blocks.len()))
            .for_each(|own| protect(of_blocks(own.blocks), IN_BOX));
        parts.of_block.iter().for_each(|own| protect(own.range(), IN_BLOCK));
        for (pair, cost) in parts.all.windows(2).zip(&mut costs[1..]) {
            let before = flow.str(pair[0].text).trim_end_matches([' ', '"', '”', '’', ')']);
            if parts.render_options(&pair[0]).format != parts.render_options(&pair[1]).format {
                *cost = BETWEEN_FORMATS;
            } else if pair[0].block == pair[1].block && !before.ends_with(['\n', '\t']) {
                *cost +=
                    if before.ends_with(['.', '?', '!', '。', '？', '！']) { AFTER_SENTENCE } else { IN_SENTENCE };
            } else if flow.blocks[pair[1].block as usize].kind.is_row()
                && flow.str(pair[1].text).starts_with(CELL_BREAK)
            {
                *cost += IN_SPAN;
            } else if (1..MOST_SHORT_LINE_BYTES).contains(&before.len()) && before.ends_with(char::is_alphanumeric) {
                *cost += AFTER_SHORT_LINE;
            }
        }
        Self { costs, sections }
    }

    /// The chunks that these parts are best cut into.
    pub fn plan(&self, parts: &Parts, range: Range<usize>) -> Vec<Range<usize>> {
        let (limit, sums) = (parts.limit(), running_sums(&parts.all[range.clone()]));
        let sum = |place: usize| sums[place - range.start];
        let inner: Vec<usize> = range.clone().skip(1).collect();
        let stretch = |place: &usize| (sum(*place) * STRETCHES / f64::from(limit)) as u64;
        let cheapest =
            |places: &[usize]| places.iter().copied().min_by(|&a, &b| self.costs[a].total_cmp(&self.costs[b]));
        let mut places = vec![range.start];
        places.extend(inner.chunk_by(|a, b| stretch(a) == stretch(b)).filter_map(cheapest));
        places.extend((!range.is_empty()).then_some(range.end));

        // By place: the least cost of the chunks before it, and where the last of them starts.
        let mut best = vec![(f64::INFINITY, 0); places.len()];
        best[0].0 = 0.0;
        for (from, &start) in places.iter().enumerate().take(places.len() - 1) {
            let repeated = context::before(parts, start).size;
            for (to, &end) in places.iter().enumerate().skip(from + 1) {
                let own = (sum(end) - sum(start)) as f32;
                if own + repeated > limit && to > from + 1 {
                    break;
                }
                let crumb =
                    if own < CRUMB_SHARE * limit { CRUMB * (1.0 - own / (CRUMB_SHARE * limit) / 2.0) } else { 0.0 };
                let unevenness = UNEVENNESS * (own / limit).min(1.0).powi(2);
                let straddles = [end > self.sections[start].end, start < self.sections[end].start];
                let straddle = if straddles.contains(&true) { STRADDLE } else { 0.0 };
                let total = best[from].0 + f64::from(CHUNK + crumb + unevenness + straddle + self.costs[end]);
                if total < best[to].0 {
                    best[to] = (total, from);
                }
            }
        }
        let ends = std::iter::successors(Some(places.len() - 1), |&to| Some(best[to].1)).take_while(|&to| to > 0);
        let mut chunks: Vec<_> = ends.map(|to| places[best[to].1]..places[to]).collect();
        chunks.reverse();
        chunks
    }
}
