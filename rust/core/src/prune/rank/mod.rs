//! Ranks a page's units and groups for a search.
//!
//! `matches` finds the policy's terms. For a question or a link, a trained model (`learned`) turns those and the page's
//! groups into scores. Rules do better for a page's `prices` and `forms`, and `outline` needs no match. Every number
//! that a rule uses is in `weights`.

mod columns;
mod control_labels;
mod features;
mod forms;
mod group_matches;
mod input;
mod learned;
mod matches;
mod outline;
mod prices;
mod rows;
mod safeguards;
#[cfg(feature = "dev")]
pub mod sample;
mod surroundings;
mod totals;
mod weights;

pub(super) use columns::TableColumns;
pub(super) use input::Pick;

use super::eligibility::Eligibility;
use super::policy::AnswerKinds;
use super::units::Units;
use super::{Policy, Task};
use crate::flatten::Extent;
use crate::page::Page;
use crate::semantics::values::ValueKinds;
use crate::view::Joining;
use input::RankInput;
use matches::Matches;

pub(super) struct Ranking {
    /// The best first, and all fillers last.
    pub picks: Vec<Pick>,
    /// The tables that may give up columns.
    pub tables: Vec<TableColumns>,
    /// Whether nothing matched.
    pub is_outline: bool,
    pub joining: Joining,
    /// The units that are printed only in part, in order, each with that part.
    pub excerpts: Vec<(usize, Extent)>,
    pub absent_terms: Vec<usize>,
}

impl Ranking {
    pub fn new(page: &Page, units: &Units, eligibility: &Eligibility, policy: &Policy) -> Self {
        let input = RankInput::new(page, units, eligibility);
        let matches = Matches::new(&input, policy);
        let mut ranking = Self {
            picks: Vec::new(),
            tables: Vec::new(),
            excerpts: Vec::new(),
            is_outline: false,
            joining: Joining { links: policy.task == Task::Find, cards: false },
            absent_terms: matches.absent_terms.clone(),
        };
        ranking.pick_for_task(&input, &matches, policy);
        if eligibility.has_ids && page.modal().is_some() {
            ranking.picks.iter_mut().for_each(|pick| (pick.is_filler, pick.score) = (false, pick.score + 1.0));
            ranking.picks.extend(outline::dialog(&input));
            (ranking.is_outline, ranking.absent_terms) = (false, Vec::new());
        } else if ranking.is_outline || ranking.picks.is_empty() {
            (ranking.is_outline, ranking.tables) = (true, Vec::new());
            ranking.picks = ranking.picks.iter().map(|guess| guess.times(weights::GUESS)).collect();
            ranking.picks.extend(outline::page(&input));
            if policy.task == Task::Form && eligibility.has_ids {
                ranking.picks.extend(forms::likeliest(&input));
            }
            if policy.task == Task::Navigate && eligibility.has_ids {
                // The way on is likely there under another name.
                ranking.picks.extend(outline::site_links(&input).map(|link| link.times(weights::UNNAMED_LINK)));
            }
        }
        ranking.picks.sort_by(|a, b| a.is_filler.cmp(&b.is_filler).then(b.score.total_cmp(&a.score)));
        ranking
    }

    fn pick_for_task(&mut self, input: &RankInput<'_>, matches: &Matches, policy: &Policy) {
        if policy.answers.contains(AnswerKinds::NEXT_PAGE) {
            self.picks = outline::next_page(input);
            if !self.picks.is_empty() {
                return self.absent_terms.clear();
            }
        }
        let is_quoted = policy.subjects > 0 && (0..policy.subjects).all(|term| policy.matcher.is_literal(term));
        let mut search = |offers: &[prices::Offer]| {
            let values = learned::values(input, matches, policy, offers);
            if matches!(policy.task, Task::Find | Task::Pricing) {
                self.tables = columns::of_tables(input, matches, policy, &values);
            }
            learned::picks(input, matches, policy, &values)
        };
        self.picks = match policy.task {
            Task::Find if is_quoted => Vec::new(),
            Task::Pricing => {
                let offers = prices::offers(input);
                self.joining.cards = offers.len() > weights::MOST_SPACED_OFFERS && !matches.has_subject;
                self.excerpts = prices::excerpts(input, if self.joining.cards { &offers } else { &[] });
                prices::pick(input, matches, policy, &offers, search)
            }
            Task::Form => forms::pick(input, matches, policy, search(&[])),
            Task::Navigate if policy.subjects == 0 => outline::site_links(input).collect(),
            _ => {
                let mut picks = search(&[]);
                picks.extend(forms::rest_of_forms(input, &picks));
                // A phone number answers by itself, but any other value needs a word that ties it to the subject.
                self.is_outline =
                    policy.subjects > 0 && !matches.is_firm && !policy.values.intersects(ValueKinds::CONTACT);
                picks
            }
        };
        // A form is found by any of its parts, so the lack of one word says nothing.
        if policy.task == Task::Form && !self.picks.is_empty() {
            self.absent_terms.retain(|&term| policy.matcher.is_literal(term));
        }
        let literals = (0..policy.subjects).filter(|&term| policy.matcher.is_literal(term));
        let quoted = literals.flat_map(|term| matches.terms[term].iter().enumerate());
        self.picks.extend(quoted.map(|(rank, &(unit, _))| Pick::new(unit as usize, weights::quoted(rank))));
    }

    /// By block: its best score as a share of the page's best, and whether a pick that is no filler asks for it.
    pub fn by_block(&self, page: &Page, units: &Units) -> Vec<(f32, bool)> {
        let best = self.picks.first().map_or(1.0, |pick| pick.score);
        let mut blocks = vec![(0.0_f32, false); page.flow.blocks.len()];
        for (pick, unit) in self.picks.iter().flat_map(|pick| pick.units.range().map(move |unit| (pick, unit))) {
            let (score, is_wanted) = &mut blocks[units[unit].block as usize];
            (*score, *is_wanted) = (score.max((pick.score / best).min(1.0)), *is_wanted || !pick.is_filler);
        }
        blocks
    }
}
