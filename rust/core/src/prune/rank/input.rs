//! What every ranker reads, and what it offers.

use crate::dom::Attr;
use crate::flatten::{ContainerKind, Extent, Fold};
use crate::page::Page;
use crate::prune::eligibility::Eligibility;
use crate::prune::units::{Shape, Units};
use crate::semantics::aria::Role;

/// Units that are worth printing, all or none. Their heads come with them.
#[derive(Debug, Clone, Copy)]
pub struct Pick {
    pub units: Extent,
    /// A unit that it makes no sense without, and that no group makes its head, such as a lone price's product.
    pub partner: Option<u32>,
    /// Whether it is printed only if its partner already is.
    follows: bool,
    pub score: f32,
    /// Whether it is only there because a budget has room for it.
    pub is_filler: bool,
}

impl Pick {
    pub(super) fn new(unit: usize, score: f32) -> Self {
        Self::of_run(Extent::new(unit, unit + 1), score)
    }

    pub(super) fn of_run(units: Extent, score: f32) -> Self {
        Self { units, partner: None, follows: false, score, is_filler: false }
    }

    pub(super) fn with(self, partner: Option<usize>) -> Self {
        Self { partner: partner.map(|unit| unit as u32), ..self }
    }

    pub(super) fn after(self, leader: usize) -> Self {
        Self { follows: true, ..self.with(Some(leader)) }
    }

    pub(super) fn filler_if(self, is_filler: bool) -> Self {
        Self { is_filler: self.is_filler || is_filler, ..self }
    }

    pub(super) fn times(self, factor: f32) -> Self {
        Self { score: self.score * factor, ..self }
    }

    pub(super) fn first(&self) -> usize {
        self.units.start as usize
    }

    /// The unit that must be printed before this one is worth printing.
    pub fn leader(&self) -> Option<usize> {
        self.partner.filter(|_| self.follows).map(|unit| unit as usize)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Body,
    Aside,
    Dialog,
    /// The banner or any navigation.
    Navigation,
    Footer,
}

pub(super) struct RankInput<'a> {
    pub page: &'a Page,
    pub units: &'a Units,
    pub eligibility: &'a Eligibility,
    /// By container.
    zones: Vec<Zone>,
    /// The blocks of the `main` landmark.
    main: Option<Extent>,
    /// The unit of the page's first `h1` that is no part of a banner or menu.
    pub title: Option<usize>,
}

impl<'a> RankInput<'a> {
    pub fn new(page: &'a Page, units: &'a Units, eligibility: &'a Eligibility) -> Self {
        let containers = &page.flow.containers;
        let mut zones = vec![Zone::Body; containers.len()];
        for (index, container) in containers.iter().enumerate().skip(1) {
            let outer = zones[container.parent as usize];
            zones[index] = match container.kind {
                ContainerKind::Region(Role::Main) => Zone::Body,
                _ if outer == Zone::Footer => Zone::Footer,
                ContainerKind::Region(Role::Banner | Role::Navigation) => Zone::Navigation,
                ContainerKind::Region(Role::ContentInfo) => Zone::Footer,
                ContainerKind::Region(Role::Complementary) => Zone::Aside,
                ContainerKind::Region(Role::Dialog | Role::AlertDialog) => Zone::Dialog,
                _ if container.fold == Fold::Menu => Zone::Navigation,
                _ => outer,
            };
        }
        let main =
            containers.iter().find(|main| main.kind == ContainerKind::Region(Role::Main)).map(|main| main.blocks);
        let input = Self { page, units, eligibility, zones, main, title: None };
        let is_title = |&unit: &usize| input.shape(unit) == Shape::Heading(1) && input.zone(unit) == Zone::Body;
        Self { title: (0..units.len()).find(is_title), ..input }
    }

    /// None on a page that has no `main` landmark.
    pub fn is_in_main(&self, unit: usize) -> Option<bool> {
        self.main.map(|main| main.contains(self.block(unit)))
    }

    pub fn block(&self, unit: usize) -> usize {
        self.units[unit].block as usize
    }

    pub fn words(&self, unit: usize) -> &'a str {
        self.page.flow.str(self.page.flow.trim(self.units[unit].text))
    }

    /// The address of a unit that is a link, as it is written.
    pub fn href(&self, unit: usize) -> Option<&'a str> {
        let link = (self.shape(unit) == Shape::Link).then(|| &self.page.nodes().all[self.units[unit].node as usize])?;
        self.page.dom.node(link.element).attr(Attr::Href)
    }

    pub fn shape(&self, unit: usize) -> Shape {
        self.units[unit].shape
    }

    pub fn zone(&self, unit: usize) -> Zone {
        self.zones[self.page.flow.blocks[self.block(unit)].container as usize]
    }

    pub fn fold(&self, unit: usize) -> Fold {
        self.page.flow.container_of(&self.page.flow.blocks[self.block(unit)]).fold
    }

    /// Whether links print inside a unit's line.
    pub fn has_links(&self, unit: usize) -> bool {
        self.page.nodes().all.get(self.units[unit].node as usize + 1).is_some_and(|next| next.inline)
    }

    /// Whether a unit is eligible and no repetition.
    pub fn is_open(&self, unit: usize) -> bool {
        self.eligibility.prints(&self.units[unit])
    }

    pub fn is_printable(&self, unit: usize) -> bool {
        self.is_open(unit) && (self.shape(unit) != Shape::Silent || !self.eligibility.has_ids)
    }

    /// The units that can be picked.
    pub fn printable(&self) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(|&unit| self.is_printable(unit))
    }

    /// The unit whose line holds a node.
    pub fn unit_of(&self, node: usize) -> usize {
        let node = &self.page.nodes().all[node];
        let own = self.units.of_block(node.block as usize);
        let before = self.units[own.range()].partition_point(|unit| unit.text.end <= node.text.start);
        own.start as usize + before.min(own.len() - 1)
    }
}
