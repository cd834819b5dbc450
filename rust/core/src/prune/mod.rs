//! Chooses what of a page is printed.
//!
//! A [`Plan`] first limits the page to what is eligible: what is visible, in focus or main content. A search then
//! ranks those units. A budget is spent on the best of them, or on the first, and markers stand for the rest.

mod budget;
mod cost;
mod eligibility;
mod markers;
mod matcher;
mod panels;
mod policy;
mod rank;
mod sentences;
mod twins;
mod units;

use std::sync::{Arc, OnceLock};

pub use cost::estimate as estimate_tokens;
pub use matcher::stem;
pub use policy::{Policy, Task, Term};
pub use sentences::first_end as first_sentence_end;

use crate::base::{Error, Result};
use crate::content;
use crate::flatten::Extent;
use crate::page::Page;
use crate::view::OptionFilter;
use crate::view::{Format, RenderOptions};
use budget::Picker;
use cost::Costs;
use eligibility::Eligibility;
use rank::Ranking;
use twins::Twin;
use units::Unit;

/// What survives, in document order.
#[derive(Default)]
pub struct Selection {
    pub pieces: Vec<Piece>,
    pub option_filter: OptionFilter,
    /// Whether a larger budget would have kept more.
    pub is_cut: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece {
    /// All or part of a block's text. The view prints the nodes that this text touches.
    Text { block: u32, text: Extent },
    /// Marks what was left out, from this node on.
    More { node: u32, label: String },
}

/// What became of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    PartlyKept,
    Boilerplate,
    Duplicate,
    /// Not what the intent or the focus asked for.
    OffIntent,
    Collapsed,
    /// Behind a modal dialog.
    Blocked,
    OverBudget,
}

impl Fate {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Kept => "kept",
            Self::PartlyKept => "partly kept",
            Self::Boilerplate => "boilerplate",
            Self::Duplicate => "duplicate",
            Self::OffIntent => "off-intent",
            Self::Collapsed => "collapsed",
            Self::Blocked => "blocked",
            Self::OverBudget => "over budget",
        }
    }
}

/// What is wanted of a page.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub policy: Option<&'a Policy>,
    /// The id of the node to open. It overrides the policy.
    pub focus: Option<u32>,
    /// How a [`Task::Read`] finds the main content.
    pub content: content::Options,
    pub render: RenderOptions,
}

/// A page ranked for one request, from which a selection can be made for any budget.
pub struct Plan {
    eligibility: Eligibility,
    /// Only a search or a budget needs them.
    units: OnceLock<Vec<Unit>>,
    ranking: Option<Ranking>,
    option_filter: OptionFilter,
    render: RenderOptions,
}

impl Plan {
    pub fn new(page: &Page, request: Request<'_>) -> Result<Self> {
        let unknown = |id| Error::Option(format!("the page has no node with id {id}"));
        let focus = request.focus.map(|id| page.node_with_id(id).ok_or_else(|| unknown(id))).transpose()?;
        Ok(Self::for_node(page, &request, focus))
    }

    fn for_node(page: &Page, request: &Request<'_>, focus: Option<usize>) -> Self {
        let (eligibility, units) = (Eligibility::new(page, request, focus), OnceLock::new());
        let search = request.policy.filter(|policy| policy.task != Task::Read && focus.is_none());
        let ranking = search.map(|policy| {
            let units: &Vec<Unit> = units.get_or_init(|| units::cut(page));
            Ranking::new(page, units, &eligibility, policy, request.render.format)
        });
        let matcher = search.map(|policy| policy.matcher.clone());
        let is_sought = matcher.map(|terms| Arc::new(move |option: &str| terms.is_in(option)) as _);
        let option_filter = OptionFilter { opened: None, is_sought };
        Self { eligibility, units, ranking, option_filter, render: request.render }
    }

    /// Whether a search found nothing, so that the selection is the page's outline.
    pub fn is_outline(&self) -> bool {
        self.ranking.as_ref().is_some_and(|ranking| ranking.is_outline)
    }

    /// The best that fits in about `budget` tokens, markers included.
    pub fn select(&self, page: &Page, budget: Option<usize>) -> Selection {
        const TOKENS_PER_OPTION: usize = 6;
        let has_markers = self.render.format.has_ids();
        let allowance = budget.filter(|_| has_markers).map(markers::allowance);
        let room = budget.map(|budget| budget.saturating_sub(allowance.unwrap_or(0)));
        let opened =
            self.eligibility.focus.map(|node| (node, room.map_or(usize::MAX, |room| room / TOKENS_PER_OPTION)));
        let option_filter = OptionFilter { opened, ..self.option_filter.clone() };
        let (mut pieces, is_cut) = match (&self.ranking, room) {
            (None, None) => (self.eligibility.pieces(page), false),
            (ranking, _) => {
                let units = self.units.get_or_init(|| units::cut(page));
                let mut picker =
                    Picker::new(page, &self.eligibility, units, Costs::new(page, self.render, &option_filter), room);
                match ranking {
                    Some(ranking) => picker.take_best(ranking),
                    None => picker.take_in_order(has_markers && self.eligibility.is_overview),
                }
                let is_cut = picker.is_full;
                (picker.into_pieces(), is_cut)
            }
        };
        if has_markers {
            pieces = markers::insert(page, &self.eligibility, pieces, allowance);
        }
        Selection { pieces, option_filter, is_cut }
    }

    /// By block: what became of it under `budget`, and its rank from 0 to 1 if there was a search.
    pub fn fates(&self, page: &Page, budget: Option<usize>) -> Vec<(Fate, Option<f32>)> {
        let (kept, unlimited) = (self.kept_bytes(page, budget), self.kept_bytes(page, None));
        let scores = self.ranking.as_ref().zip(self.units.get()).map(|(ranking, units)| ranking.by_block(page, units));
        let fate = |index: usize| {
            let mut nodes = page.nodes().of_block(index).range().peekable();
            let score = scores.as_ref().map(|scores| scores[index]);
            let fate = match kept[index] {
                Some(bytes) if bytes == page.flow.blocks[index].text.len() => Fate::Kept,
                _ if nodes.peek().is_some() && nodes.all(|node| self.eligibility.twin(node) != Twin::No) => {
                    Fate::Duplicate
                }
                Some(_) => Fate::PartlyKept,
                None if self.eligibility.fates[index] != Fate::Kept => self.eligibility.fates[index],
                None if unlimited[index].is_some() => Fate::OverBudget,
                None if score.is_some_and(|(_, is_wanted)| is_wanted) => Fate::Duplicate,
                None => Fate::OffIntent,
            };
            (fate, score.map(|(score, _)| score))
        };
        (0..kept.len()).map(fate).collect()
    }

    /// By block.
    fn kept_bytes(&self, page: &Page, budget: Option<usize>) -> Vec<Option<usize>> {
        let mut kept = vec![None; page.flow.blocks.len()];
        for piece in self.select(page, budget).pieces {
            if let Piece::Text { block, text } = piece {
                *kept[block as usize].get_or_insert(0) += text.len();
            }
        }
        kept
    }
}

/// For each block, whether it matters to a task that has no budget. A modal dialog limits nothing here.
pub fn relevant(page: &Page, policy: &Policy) -> Vec<bool> {
    if policy.task == Task::Read {
        return page.main_blocks(&content::Options::default());
    }
    let render = RenderOptions { format: Format::Text, urls: false, images: true };
    let request = Request { policy: Some(policy), focus: None, content: content::Options::default(), render };
    let plan = Plan::for_node(page, &request, None);
    let mut relevant = vec![false; page.flow.blocks.len()];
    if let Some((ranking, units)) = plan.ranking.as_ref().zip(plan.units.get()).filter(|_| !plan.is_outline()) {
        let wanted = ranking.picks.iter().filter(|pick| !pick.is_filler);
        wanted
            .flat_map(|pick| ranking.bundle(pick))
            .for_each(|unit| relevant[units[unit as usize].block as usize] = true);
    }
    relevant
}
