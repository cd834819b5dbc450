//! Ranks a page's units for a search. Each kind of task offers picks, and the best come first.

mod forms;
mod labels;
mod outline;
mod passages;
mod prices;
mod relevance;
mod setting;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::eligibility::Eligibility;
use super::twins::{Twin, plain_target};
use super::units::{Shape, Unit};
use super::{Fate, Policy, Task};
use crate::flatten::{ContainerKind, Extent, Fold};
use crate::page::Page;
use crate::semantics::aria::Role;
use crate::semantics::values::ValueKinds;
use crate::view::Format;
use relevance::Relevance;
use setting::{Setting, Zone};

/// A pick that scores less than this share of the best one only fills room that is left over.
const LEAST_SHARE: f32 = 0.2;

/// A unit that is worth printing.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pick {
    pub unit: u32,
    /// A unit that it makes no sense without, such as a price's product or a value's label.
    partner: Option<u32>,
    /// Whether it is printed only if its partner already is.
    follows: bool,
    /// Whether it is printed under its heading.
    is_titled: bool,
    score: f32,
    /// Whether it is only there because a budget has room for it.
    pub is_filler: bool,
}

impl Pick {
    fn new(unit: usize, score: f32) -> Self {
        Self { unit: unit as u32, partner: None, follows: false, is_titled: true, score, is_filler: false }
    }

    fn with(self, partner: Option<usize>) -> Self {
        Self { partner: partner.map(|unit| unit as u32), ..self }
    }

    fn after(self, leader: usize) -> Self {
        Self { follows: true, ..self.with(Some(leader)).bare() }
    }

    /// The unit that must be printed before this one is worth printing.
    pub fn leader(&self) -> Option<usize> {
        self.partner.filter(|_| self.follows).map(|unit| unit as usize)
    }

    fn bare(self) -> Self {
        Self { is_titled: false, ..self }
    }

    fn filler(self) -> Self {
        Self { is_filler: true, ..self }
    }
}

pub(super) struct Ranking {
    /// The best first, and all fillers last.
    pub picks: Vec<Pick>,
    /// Whether nothing matched.
    pub is_outline: bool,
    settings: Vec<Setting>,
}

/// What every ranker reads.
struct RankInput<'a> {
    page: &'a Page,
    units: &'a [Unit],
    eligibility: &'a Eligibility,
    settings: Vec<Setting>,
    format: Format,
    /// The blocks that are taken for the main content, where the content model is not worth its time.
    main: Option<Extent>,
}

impl<'a> RankInput<'a> {
    fn words(&self, unit: usize) -> &'a str {
        self.page.flow.str(self.page.flow.trim(self.units[unit].text))
    }

    /// Whether links print inside a unit's line.
    fn has_links(&self, unit: usize) -> bool {
        self.page.nodes().all.get(self.units[unit].node as usize + 1).is_some_and(|next| next.inline)
    }

    fn shape(&self, unit: usize) -> Shape {
        self.units[unit].shape
    }

    /// Whether a unit is eligible and no twin.
    fn is_open(&self, unit: usize) -> bool {
        let unit = &self.units[unit];
        self.eligibility.fates[unit.block as usize] == Fate::Kept
            && (unit.shape == Shape::Silent || self.eligibility.twin(unit.node as usize) == Twin::No)
    }

    /// The units that can be picked.
    fn printable(&self) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(|&unit| self.is_printable(unit))
    }

    fn is_printable(&self, unit: usize) -> bool {
        self.is_open(unit) && (self.shape(unit) != Shape::Silent || !self.format.has_ids())
    }

    /// The probability that a unit is main content.
    fn content(&self, unit: usize) -> f32 {
        let block = self.units[unit].block as usize;
        match self.main {
            Some(main) if main.contains(block) && self.settings[unit].zone == Zone::Body => 0.9,
            Some(_) => 0.1,
            None => self.page.scores()[block],
        }
    }

    /// What is shown wins over its equal in a panel or menu.
    fn prominence(&self, unit: usize) -> f32 {
        match self.settings[unit].fold {
            Fold::Open => 1.0,
            Fold::Collapsed => 0.95,
            Fold::Menu => 0.85,
        }
    }
}

impl Ranking {
    pub fn new(page: &Page, units: &[Unit], eligibility: &Eligibility, policy: &Policy, format: Format) -> Self {
        let mut survey = RankInput {
            page,
            units,
            eligibility,
            settings: setting::survey(page, units, eligibility),
            format,
            main: None,
        };
        let relevance = Relevance::new(&survey, policy);
        let mut picks = match policy.task {
            Task::Pricing => {
                let is_price = prices::find(&survey, policy);
                // Scoring the content takes as long as parsing, and adds little here unless there are prices to tell
                // apart on a page that does not mark its main part.
                let main = page.flow.containers.iter().find(|main| main.kind == ContainerKind::Region(Role::Main));
                let whole = (!is_price.contains(&true)).then_some(&page.flow.containers[0]);
                survey.main = main.or(whole).map(|main| main.blocks);
                prices::pick(&survey, &relevance, policy, is_price)
            }
            Task::Form => forms::pick(&survey, &relevance, policy),
            _ => passages::pick(&survey, &relevance, policy),
        };
        let is_modal = format.has_ids() && page.modal().is_some();
        // A price or a phone number answers by itself, but any other value needs a word that ties it to the subject.
        let needs_words = matches!(policy.task, Task::Find | Task::Navigate)
            && policy.subjects > 0
            && !policy.values.intersects(ValueKinds::CONTACT);
        let is_outline = !is_modal && (picks.is_empty() || (needs_words && !relevance.is_firm));
        if is_modal {
            picks.iter_mut().for_each(|pick| (pick.is_filler, pick.score) = (false, pick.score + 1.0));
            picks.extend(outline::dialog(&survey));
        } else if is_outline {
            picks.retain(|pick| !pick.is_filler);
            picks.iter_mut().for_each(|guess| guess.score *= 0.9);
            picks.extend(outline::page(&survey));
            if policy.task == Task::Navigate && format.has_ids() {
                // The way on is likely there under another name, so the links rank with the outline's headings.
                let mut links = passages::site_links(&survey, true);
                normalise(&mut links);
                picks.extend(links.into_iter().map(|way| Pick { score: way.score * 0.75, ..way }));
            }
        } else if format.has_ids() && matches!(policy.task, Task::Find | Task::Navigate) {
            picks.extend(outline::navigation(&survey));
        }
        picks.retain(|pick| survey.is_printable(pick.unit as usize));
        picks.sort_by(|a, b| a.is_filler.cmp(&b.is_filler).then(b.score.total_cmp(&a.score)));
        let mut settings = survey.settings;
        let is_blocked = |unit: &u32| eligibility.fates[units[*unit as usize].block as usize] != Fate::Kept;
        settings.iter_mut().for_each(|setting| _ = setting.title.take_if(|title| is_blocked(title)));
        picks.iter_mut().for_each(|pick| _ = pick.partner.take_if(|partner| is_blocked(partner)));
        Self { picks, is_outline, settings }
    }

    /// A pick's unit, and those that are printed with it.
    pub fn bundle(&self, pick: &Pick) -> Vec<u32> {
        let mut bundle = Vec::with_capacity(4);
        let setting = &self.settings[pick.unit as usize];
        // What is collapsed cannot be used without the control that opens it.
        let title = setting.title.filter(|_| pick.is_titled || setting.fold != Fold::Open);
        for unit in [Some(pick.unit), pick.partner, setting.header, title].into_iter().flatten() {
            if !bundle.contains(&unit) {
                bundle.push(unit);
            }
        }
        bundle
    }

    /// A key that two picks share if the second would add nothing. None for a pick that is never a repeat.
    pub fn repeat_key(&self, page: &Page, units: &[Unit], pick: &Pick) -> Option<u64> {
        const SELF_CONTAINED_BYTES: usize = 60;
        let words = |unit: u32| page.flow.str(page.flow.trim(units[unit as usize].text));
        let (unit, own) = (&units[pick.unit as usize], words(pick.unit));
        let node = page.nodes().all.get(unit.node as usize)?;
        let has_links = page.nodes().all.get(unit.node as usize + 1).is_some_and(|next| next.inline);
        let context = match unit.shape {
            Shape::Link => (plain_target(page, node)?, ""),
            Shape::Text if pick.follows && own.len() < SELF_CONTAINED_BYTES => return None,
            Shape::Text if !has_links && own.len() >= SELF_CONTAINED_BYTES => ("", ""),
            Shape::Text if !has_links => (
                words(pick.partner?),
                self.settings[pick.unit as usize].title.filter(|_| pick.is_titled).map_or("", words),
            ),
            _ => return None,
        };
        Some(FxBuildHasher.hash_one((own, context)))
    }

    /// By block: its best score as a share of the page's best, and whether a pick that is no filler asks for it.
    pub fn by_block(&self, page: &Page, units: &[Unit]) -> Vec<(f32, bool)> {
        let best = self.picks.first().map_or(1.0, |pick| pick.score);
        let mut blocks = vec![(0.0_f32, false); page.flow.blocks.len()];
        for pick in &self.picks {
            let (score, is_wanted) = &mut blocks[units[pick.unit as usize].block as usize];
            (*score, *is_wanted) = (score.max((pick.score / best).min(1.0)), *is_wanted || !pick.is_filler);
        }
        blocks
    }
}

/// Scales scores so that the best is 1, and turns the weak picks into fillers.
fn normalise(picks: &mut [Pick]) {
    let best = picks.iter().map(|pick| pick.score).fold(f32::MIN_POSITIVE, f32::max);
    for pick in picks {
        pick.score /= best;
        pick.is_filler |= pick.score < LEAST_SHARE;
    }
}
