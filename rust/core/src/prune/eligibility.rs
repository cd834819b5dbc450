//! Which blocks may be printed at all, before any ranking or budget, and why not the others.

use rustc_hash::{FxHashMap, FxHashSet};

use super::repetition::{self, Repetition};
use super::selection::Piece;
use super::units::{Shape, Unit};
use super::{Outcome, Request, Task, heads, panels};
use crate::flatten::{BlockKind, ContainerKind, Extent, Fold};
use crate::groups::{Group, GroupKind};
use crate::page::Page;
use crate::semantics::aria::Role;
use crate::view::Format;

#[derive(Default)]
pub(super) struct Eligibility {
    /// By block.
    pub outcomes: Vec<Outcome>,
    /// By node, or empty where repetitions are kept.
    repetitions: Vec<Repetition>,
    /// See [`panels::openers`].
    openers: FxHashMap<u32, u32>,
    opening_nodes: FxHashSet<u32>,
    /// By container: whether a control that the view shows opens it, or a panel around it.
    has_control: Vec<bool>,
    /// The node that was asked for.
    pub focus: Option<usize>,
    /// The block that reading starts at. Those before it are printed only as its heads.
    pub first_block: usize,
    /// The text before the focus in its own block.
    skipped: Extent,
    /// The nodes that markers must lead to, if they are left out.
    pub marked: Extent,
    /// Whether panels that have a control are left out with no marker.
    pub is_overview: bool,
    pub is_ranked: bool,
    /// Whether a list is an answer, and not a menu of which one link is wanted.
    wants_lists: bool,
    pub has_ids: bool,
    pub prints_images: bool,
}

impl Eligibility {
    pub fn new(page: &Page, request: &Request<'_>, focus: Option<usize>) -> Self {
        let flow = &page.flow;
        let (format, task) = (request.render.format, request.policy.map(|policy| policy.task));
        // JSON is for programs, which expect every node.
        let is_complete = format == Format::Json && task.is_none();
        let modal = page.modal().filter(|_| format.has_ids() && focus.is_none() && !is_complete);
        let is_ranked = task.is_some_and(|task| task != Task::Read) && focus.is_none();
        let mut this = Self {
            outcomes: vec![Outcome::Kept; flow.blocks.len()],
            is_ranked,
            wants_lists: !is_ranked || matches!(task, Some(Task::Find | Task::Pricing)),
            has_ids: format.has_ids(),
            prints_images: request.render.images && format != Format::Text,
            ..Self::default()
        };
        if format.has_ids() || is_ranked || focus.is_some() {
            this.openers = panels::openers(page);
            this.opening_nodes = this.openers.values().copied().collect();
            this.marked = page.nodes().of_blocks(modal.unwrap_or(&flow.containers[0]).blocks);
        }
        if let Some(node) = focus {
            this.focus_on(page, node);
            return this;
        }
        if let Some(modal) = modal {
            this.keep_only(Outcome::Blocked, |block| modal.blocks.contains(block));
        } else if task == Some(Task::Read) {
            let main = page.main_blocks(&request.content);
            this.keep_only(Outcome::Boilerplate, |block| main[block]);
        }
        if (task.is_none() && !is_complete) || (modal.is_some() && !is_ranked) {
            // Collapsed panels are content, so only the formats that can open them leave them shut.
            let most = if format.has_ids() { modal.map_or(Fold::Open, |modal| modal.fold) } else { Fold::Collapsed };
            this.keep_only(Outcome::Collapsed, |block| flow.container_of(&flow.blocks[block]).fold <= most);
            this.is_overview = true;
            this.find_controls(page);
        }
        if is_ranked || format == Format::Semantic {
            this.repetitions = repetition::find(page, &this.openers, this.is_overview && modal.is_none());
        }
        this
    }

    fn find_controls(&mut self, page: &Page) {
        let containers = &page.flow.containers;
        let is_shown = |&node: &u32| self.outcomes[page.nodes().all[node as usize].block as usize] == Outcome::Kept;
        let mut has = vec![false; containers.len()];
        for (index, container) in containers.iter().enumerate().filter(|(_, container)| container.fold != Fold::Open) {
            has[index] = has[container.parent as usize] || self.openers.get(&(index as u32)).is_some_and(is_shown);
        }
        self.has_control = has;
    }

    fn keep_only(&mut self, otherwise: Outcome, keeps: impl Fn(usize) -> bool) {
        for (block, outcome) in self.outcomes.iter_mut().enumerate() {
            if *outcome == Outcome::Kept && !keeps(block) {
                *outcome = otherwise;
            }
        }
    }

    /// Keeps a heading's section, a control with its panels, or else all that follows, under its heads.
    /// Nothing in them stays collapsed.
    fn focus_on(&mut self, page: &Page, index: usize) {
        let (flow, nodes) = (&page.flow, page.nodes());
        let node = &nodes.all[index];
        let (first, block) = (node.block as usize, &flow.blocks[node.block as usize]);
        let panels: Vec<Extent> = (self.openers.iter().filter(|&(_, &opener)| opener as usize == index))
            .map(|(&panel, _)| flow.containers[panel as usize].blocks)
            .collect();
        let last = page.modal().filter(|modal| modal.blocks.contains(first)).unwrap_or(&flow.containers[0]).blocks.end
            as usize;
        let section =
            page.groups().headed_by(first).filter(|group| node.role == Role::Heading && group.blocks.len() > 1);
        let shown = match section {
            _ if !panels.is_empty() => Extent::new(first, first + 1),
            Some(section) => section.blocks.intersect(Extent::new(0, last)),
            None => Extent::new(first, last),
        };
        self.outcomes.fill(Outcome::OffIntent);
        panels.iter().chain([&shown]).for_each(|blocks| self.outcomes[blocks.range()].fill(Outcome::Kept));
        self.first_block = panels.iter().fold(shown.start, |start, panel| start.min(panel.start)) as usize;
        let mut start = index;
        if section.is_none() && panels.is_empty() {
            heads::groups_over(page, first).for_each(|group| self.outcomes[group.head.range()].fill(Outcome::Kept));
            let first_head = first_head(page, first);
            self.outcomes[first_head..first].fill(Outcome::Kept);
            if index == nodes.of_block(first).start as usize {
                start = nodes.of_block(first_head).start as usize;
            }
        }
        if block.kind == BlockKind::Paragraph && shown.start as usize == first {
            self.skipped = Extent { start: block.text.start, end: node.text.start };
        }
        if self.first_block < first {
            start = nodes.of_block(self.first_block).start as usize;
        }
        self.marked = Extent::new(start, nodes.of_blocks(Extent::new(0, last)).end as usize);
        self.focus = Some(index);
    }

    pub fn repetition(&self, node: usize) -> Repetition {
        self.repetitions.get(node).copied().unwrap_or(Repetition::None)
    }

    pub fn is_copy(&self, node: usize) -> bool {
        self.repetition(node) == Repetition::Copy
    }

    pub fn is_repeat(&self, node: usize) -> bool {
        self.repetition(node) == Repetition::Repeat
    }

    pub fn opens_panel(&self, node: usize) -> bool {
        self.opening_nodes.contains(&(node as u32))
    }

    /// Whether a unit may be printed.
    #[inline]
    pub fn prints(&self, unit: &Unit) -> bool {
        self.outcomes[unit.block as usize] == Outcome::Kept
            && (unit.text.is_empty() || !self.past_focus(unit.text).is_empty())
            && (unit.shape == Shape::Silent || self.repetition(unit.node as usize) == Repetition::None)
    }

    /// Whether a unit that may be printed leaves a gap if it is not.
    #[inline]
    pub fn leaves_gap(&self, unit: &Unit) -> bool {
        unit.shape != Shape::Silent && (unit.shape != Shape::Image || self.prints_images) && self.prints(unit)
    }

    /// Whether leaving out part of a block is a cut that must show. What is no content is not missed, a collapsed control
    /// says that it has more, and the header says that a dialog blocks the page.
    #[inline]
    pub fn marks_cuts_in(&self, page: &Page, block: usize) -> bool {
        match self.outcomes[block] {
            Outcome::Blocked => false,
            Outcome::Boilerplate => self.has_ids,
            Outcome::Collapsed => self.has_ids && !self.has_control[page.flow.blocks[block].container as usize],
            _ => true,
        }
    }

    /// The list or table that says how many of its items are missing, if this block is kept: the innermost one.
    #[inline]
    pub fn counted_by(&self, page: &Page, block: usize) -> Option<usize> {
        let is_list = |group: &Group| group.kind == GroupKind::Table || group.items.len() > 1;
        let (list, group) =
            page.groups().around(block).find(|(_, group)| is_list(group) && !group.head.contains(block))?;
        // Of a menu, one link is wanted.
        let is_menu = || {
            let mut around = page.flow.containers_around(&page.flow.blocks[group.blocks.start as usize]).take(8);
            around.any(|(_, outer)| {
                outer.fold == Fold::Menu
                    || matches!(outer.kind, ContainerKind::Region(Role::Navigation | Role::Banner | Role::ContentInfo))
            })
        };
        (group.kind == GroupKind::Table || self.wants_lists && !(self.is_ranked && is_menu())).then_some(list)
    }

    /// `text` without what comes before the focus in its block.
    pub fn past_focus(&self, text: Extent) -> Extent {
        if self.skipped.contains(text.start as usize) { Extent { start: self.skipped.end, ..text } } else { text }
    }

    /// All that is eligible.
    pub fn pieces(&self, page: &Page) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(self.outcomes.len());
        for (index, block) in
            page.flow.blocks.iter().enumerate().filter(|&(index, _)| self.outcomes[index] == Outcome::Kept)
        {
            let mut rest = self.past_focus(block.text);
            let nodes = if self.repetitions.is_empty() { 0..0 } else { page.nodes().of_block(index).range() };
            let mut push = |text: Extent| {
                if !text.is_empty() || block.text.is_empty() {
                    pieces.push(Piece::Text { block: index as u32, text });
                }
            };
            for repetition in
                nodes.filter(|&node| self.repetitions[node] != Repetition::None).map(|node| page.nodes().all[node].text)
            {
                push(Extent { start: rest.start, end: repetition.start });
                rest.start = rest.start.max(repetition.end);
            }
            push(rest);
        }
        pieces
    }
}

/// The first of the heads that stand directly above a block, or else the block itself.
pub(super) fn first_head(page: &Page, block: usize) -> usize {
    let is_above =
        |first: usize, group: &Group| if group.head.end as usize == first { group.head.start as usize } else { first };
    page.groups().headed_around(block).fold(block, is_above)
}
