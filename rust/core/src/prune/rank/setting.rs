//! Where each unit stands: in which part of the page, under which heading, and how close to its neighbours.

use crate::dom::NodeId;
use crate::flatten::{ContainerKind, Extent, Fold};
use crate::page::Page;
use crate::prune::eligibility::{Eligibility, header_row};
use crate::prune::units::{self, Shape, Unit};
use crate::semantics::aria::Role;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Body,
    /// The banner or any navigation.
    Navigation,
    Footer,
    Aside,
    Dialog,
}

#[derive(Debug, Clone)]
pub(super) struct Setting {
    pub zone: Zone,
    pub fold: Fold,
    /// The unit that titles it: a heading, or the control that opens its panel.
    pub title: Option<u32>,
    /// The header of its table.
    pub header: Option<u32>,
    /// The depth of the innermost element that holds both it and the unit before.
    pub bond: u16,
}

/// By unit.
pub(super) fn survey(page: &Page, units: &[Unit], eligibility: &Eligibility) -> Vec<Setting> {
    let flow = &page.flow;
    let places = places(page, units, eligibility);
    let mut path = Path { page, elements: Vec::new(), depths: vec![0; page.dom.node_count()], climbed: Vec::new() };
    // Each open heading's level and unit, and the block that its reach ends at.
    let mut headings: Vec<(u8, u32, u32)> = Vec::new();
    let mut settings: Vec<Setting> = Vec::with_capacity(units.len());
    for (index, unit) in units.iter().enumerate() {
        if let Some(before) = settings.last().filter(|_| units[index - 1].block == unit.block) {
            settings.push(Setting { bond: u16::MAX, ..*before });
            continue;
        }
        let block = &flow.blocks[unit.block as usize];
        let place = &places[block.container as usize];
        while headings.pop_if(|&mut (_, _, end)| end <= unit.block).is_some() {}
        if let Shape::Heading(level) = unit.shape {
            while headings.pop_if(|&mut (other, _, end)| other >= level && end <= place.reach.end).is_some() {}
        }
        let heading = headings.last().map(|&(_, heading, _)| heading);
        let is_inside = |&heading: &u32| units[heading as usize].block >= place.reach.start;
        let title = match place.opener {
            Some(opener) => heading.filter(is_inside).or(Some(opener)),
            None => heading.filter(|heading| place.zone == Zone::Body || is_inside(heading)),
        };
        if let Shape::Heading(level) = unit.shape {
            headings.push((level, index as u32, place.reach.end));
        }
        let header = block.kind.is_row().then(|| header_row(page, unit.block as usize)).flatten();
        settings.push(Setting {
            zone: place.zone,
            fold: flow.container_of(block).fold,
            title: title.filter(|&title| (title as usize) < index),
            header: header.map(|row| units::of_blocks(units, Extent::new(row, row + 1)).start),
            bond: path.move_to(block.element),
        });
    }
    settings
}

#[derive(Clone, Copy)]
struct Place {
    zone: Zone,
    /// The blocks that a heading in this container can title.
    reach: Extent,
    /// The unit that opens the panel that it is in.
    opener: Option<u32>,
}

/// By container.
fn places(page: &Page, units: &[Unit], eligibility: &Eligibility) -> Vec<Place> {
    let containers = &page.flow.containers;
    let mut places = vec![Place { zone: Zone::Body, reach: containers[0].blocks, opener: None }; containers.len()];
    for (index, container) in containers.iter().enumerate().skip(1) {
        let outer = places[container.parent as usize];
        let zone = match container.kind {
            ContainerKind::Region(Role::Main) => Zone::Body,
            _ if outer.zone == Zone::Footer => Zone::Footer,
            ContainerKind::Region(Role::Banner | Role::Navigation) => Zone::Navigation,
            ContainerKind::Region(Role::ContentInfo) => Zone::Footer,
            ContainerKind::Region(Role::Complementary) => Zone::Aside,
            ContainerKind::Region(Role::Dialog | Role::AlertDialog) => Zone::Dialog,
            _ if container.fold == Fold::Menu => Zone::Navigation,
            _ => outer.zone,
        };
        let confines = zone != outer.zone
            || matches!(container.kind, ContainerKind::Panel | ContainerKind::Item { .. } | ContainerKind::Quote);
        let opener = eligibility.openers.get(&(index as u32)).map(|&node| page.nodes().all[node as usize].text.start);
        let opener = opener.map(|at| units::at(units, at) as u32).or(outer.opener);
        let is_own_title = container.kind == ContainerKind::Panel || zone != outer.zone;
        let start = if is_own_title { container.blocks.start } else { outer.reach.start };
        let end = if confines { container.blocks.end } else { outer.reach.end };
        places[index] = Place { zone, reach: Extent { start, end }, opener };
    }
    places
}

/// The ancestors of the current block.
struct Path<'a> {
    page: &'a Page,
    elements: Vec<NodeId>,
    /// By node: its place on the path counting from 1, or 0.
    depths: Vec<u16>,
    climbed: Vec<NodeId>,
}

impl Path<'_> {
    /// Returns how much of the path is shared with the one before.
    fn move_to(&mut self, element: NodeId) -> u16 {
        let line = std::iter::successors(Some(self.page.dom.node(element)), |node| node.parent());
        let mut shared = 0;
        for node in line {
            shared = self.depths[node.id().index()];
            if shared > 0 {
                break;
            }
            self.climbed.push(node.id());
        }
        self.elements.drain(usize::from(shared)..).for_each(|left| self.depths[left.index()] = 0);
        for entered in self.climbed.drain(..).rev() {
            self.elements.push(entered);
            self.depths[entered.index()] = self.elements.len() as u16;
        }
        shared
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

/// The units around one, from its own element outwards, each with the depth of the element that the two share. Within
/// one element `first` comes first, and neither side goes further than `reach`.
pub(super) fn outwards(
    settings: &[Setting],
    unit: usize,
    first: Side,
    reach: usize,
) -> impl Iterator<Item = (usize, u16)> {
    let weakest = |depth: &mut u16, (other, bond): (usize, u16)| {
        *depth = bond.min(*depth);
        Some((other, *depth))
    };
    let before = (0..unit).rev().map(|other| (other, settings[other + 1].bond));
    let after = (unit + 1..settings.len()).map(|other| (other, settings[other].bond));
    let mut before = before.take(reach).scan(u16::MAX, weakest).peekable();
    let mut after = after.take(reach).scan(u16::MAX, weakest).peekable();
    std::iter::from_fn(move || {
        let (left, right) = (before.peek().map(|near| near.1), after.peek().map(|near| near.1));
        if left > right || (left == right && first == Side::Before) { before.next() } else { after.next() }
    })
}
