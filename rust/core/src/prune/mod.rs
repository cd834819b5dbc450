//! Chooses what of a page is printed.
//!
//! A [`Plan`] first limits the page to what is eligible: visible, in focus or main content. A search then ranks its
//! units and groups. A budget is spent on the best of them, or on the first, and a marker shows each gap.

mod by_rank;
mod cost;
mod eligibility;
mod gaps;
mod heads;
mod in_order;
mod literal;
mod marker_labels;
mod markers;
mod matcher;
mod panels;
mod picker;
mod policy;
mod rank;
mod repetition;
mod roots;
mod selection;
mod sentences;
mod units;

use std::sync::{Arc, OnceLock};

pub use cost::estimate as estimate_tokens;
pub use matcher::stem;
pub use policy::{Policy, Task, Term};
#[cfg(feature = "dev")]
pub use rank::sample::RankingSample;
pub use selection::{Piece, Selection};
pub use sentences::first_end as first_sentence_end;

use crate::base::{Error, Result};
use crate::content;
use crate::flatten::ContainerKind;
use crate::page::Page;
use crate::semantics::aria::Role;
use crate::view::{Format, Joining, OptionFilter, RenderOptions};
use cost::Costs;
use eligibility::Eligibility;
use gaps::Gaps;
use picker::Picker;
use rank::Ranking;
use repetition::Repetition;
use units::Units;

/// What became of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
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

impl Outcome {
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
    units: OnceLock<Units>,
    ranking: Option<Ranking>,
    /// The order in which blocks are printed, where that is not the document's.
    order: Option<Vec<u32>>,
    option_filter: OptionFilter,
    joining: Joining,
    render: RenderOptions,
}

impl Plan {
    pub fn new(page: &Page, request: Request<'_>) -> Result<Self> {
        if request.policy.is_some() {
            page.check_analysable()?;
        }
        let unknown = |id| Error::Option(format!("the page has no node with id {id}"));
        let focus = request.focus.map(|id| page.node_with_id(id).ok_or_else(|| unknown(id))).transpose()?;
        Ok(Self::for_node(page, &request, focus))
    }

    fn for_node(page: &Page, request: &Request<'_>, focus: Option<usize>) -> Self {
        let (eligibility, units) = (Eligibility::new(page, request, focus), OnceLock::new());
        let (render, search) = (request.render, request.policy.filter(|_| eligibility.is_ranked));
        let ranking =
            search.map(|policy| Ranking::new(page, units.get_or_init(|| Units::new(page)), &eligibility, policy));
        let matcher = search.map(|policy| policy.matcher.clone());
        let is_sought = matcher.map(|terms| Arc::new(move |option: &str| terms.is_in(option)) as _);
        let is_reordered = render.format == Format::Semantic || request.policy.is_some();
        Self {
            eligibility,
            units,
            joining: ranking.as_ref().map_or(Joining { links: true, cards: false }, |ranking| ranking.joining),
            ranking,
            order: is_reordered.then(|| heads::heads_first(page)).flatten(),
            option_filter: OptionFilter { opened: None, is_sought },
            render,
        }
    }

    /// Whether a search found nothing, so that the selection is the page's outline.
    pub fn is_outline(&self) -> bool {
        self.ranking.as_ref().is_some_and(|ranking| ranking.is_outline)
    }

    /// The places, among the policy's terms, of those that are nowhere on the page.
    pub fn absent_terms(&self) -> &[usize] {
        self.ranking.as_ref().map_or(&[], |ranking| &ranking.absent_terms)
    }

    /// The best that fits in about `budget` tokens, markers included.
    pub fn select(&self, page: &Page, budget: Option<usize>) -> Selection {
        const TOKENS_PER_OPTION: usize = 6;
        let (eligibility, format) = (&self.eligibility, self.render.format);
        let options =
            budget.map_or(usize::MAX, |budget| budget.saturating_sub(2 * markers::MORE_TOKENS) / TOKENS_PER_OPTION);
        let option_filter =
            OptionFilter { opened: eligibility.focus.map(|node| (node, options)), ..self.option_filter.clone() };
        let mut selection = Selection { joining: self.joining, ..Selection::default() };
        let mut spare = None;
        let pieces = if self.ranking.is_none() && budget.is_none() {
            eligibility.pieces(page)
        } else {
            let units = self.units.get_or_init(|| Units::new(page));
            let costs = Costs::new(page, self.render, &option_filter, self.joining);
            let mut picker = Picker::new(page, eligibility, units, costs, budget);
            match &self.ranking {
                Some(ranking) => by_rank::take(&mut picker, ranking, format),
                None => in_order::take(&mut picker, format.has_ids()),
            }
            let extra = budget.map(|budget| markers::reserve(budget) - markers::MORE_TOKENS);
            spare = match self.ranking {
                Some(_) => picker.left().zip(extra).map(|(left, extra)| left.min(extra + markers::MORE_TOKENS)),
                None => extra.filter(|_| picker.is_full),
            };
            (selection.is_cut, selection.spent) = (picker.is_full, picker.spent());
            selection.narrowed = std::mem::take(&mut picker.narrowed);
            picker.pieces()
        };
        let may_have_gaps =
            format.has_ids() || eligibility.is_ranked || selection.is_cut || eligibility.focus.is_some();
        selection.pieces = if may_have_gaps || self.order.is_some() {
            let gaps = Gaps::new(page, eligibility, &pieces, self.order.as_deref());
            markers::insert(page, eligibility, gaps, &selection.narrowed, format, spare)
        } else {
            pieces
        };
        Selection { option_filter, ..selection }
    }

    /// By block: what became of it under `budget`, and its rank from 0 to 1 if there was a search.
    pub fn outcomes(&self, page: &Page, budget: Option<usize>) -> Vec<(Outcome, Option<f32>)> {
        let (kept, unlimited) = (self.kept_bytes(page, budget), self.kept_bytes(page, None));
        let scores = self.ranking.as_ref().zip(self.units.get()).map(|(ranking, units)| ranking.by_block(page, units));
        let outcome = |index: usize| {
            let mut nodes = page.nodes().of_block(index).range().peekable();
            let score = scores.as_ref().map(|scores| scores[index]);
            let outcome = match kept[index] {
                Some(bytes) if bytes == page.flow.blocks[index].text.len() => Outcome::Kept,
                _ if nodes.peek().is_some()
                    && nodes.all(|node| self.eligibility.repetition(node) != Repetition::None) =>
                {
                    Outcome::Duplicate
                }
                Some(_) => Outcome::PartlyKept,
                None if self.eligibility.outcomes[index] != Outcome::Kept => self.eligibility.outcomes[index],
                None if unlimited[index].is_some() => Outcome::OverBudget,
                None if score.is_some_and(|(_, is_wanted)| is_wanted) => Outcome::Duplicate,
                None => Outcome::OffIntent,
            };
            (outcome, score.map(|(score, _)| score))
        };
        (0..kept.len()).map(outcome).collect()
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
        for pick in ranking.picks.iter().filter(|pick| !pick.is_filler) {
            let heads = heads::of_unit(page, units, pick.units.start as usize);
            let all = pick.units.range().chain(pick.partner.map(|unit| unit as usize)).chain(heads);
            all.for_each(|unit| relevant[units[unit].block as usize] = true);
        }
    }
    // What a page announces is the outcome of an action, whatever the task.
    let is_announced = |kind| matches!(kind, ContainerKind::Region(Role::Alert | Role::Status));
    for region in page.flow.containers.iter().filter(|region| is_announced(region.kind)) {
        relevant[region.blocks.range()].fill(true);
    }
    relevant
}
