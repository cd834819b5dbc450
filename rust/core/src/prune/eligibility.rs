//! Which blocks may be printed at all, before any ranking or budget, and why not the others.

use rustc_hash::FxHashMap;

use super::twins::{self, Twin};
use super::{Fate, Piece, Request, Task, panels};
use crate::flatten::{BlockKind, ContainerKind, Extent, Fold};
use crate::page::Page;
use crate::semantics::aria::Role;
use crate::view::Format;

pub(super) struct Eligibility {
    /// By block.
    pub fates: Vec<Fate>,
    /// By node, or empty where twins are kept.
    twins: Vec<Twin>,
    /// See [`panels::openers`].
    pub openers: FxHashMap<u32, u32>,
    /// The node that was asked for.
    pub focus: Option<usize>,
    /// The text before the focus in its own block.
    skipped: Extent,
    /// The nodes that markers must lead to, if they are left out.
    pub marked: Extent,
    /// Whether twins, and panels that have a control, are left out with no marker.
    pub is_overview: bool,
}

impl Eligibility {
    pub fn new(page: &Page, request: &Request<'_>, focus: Option<usize>) -> Self {
        let flow = &page.flow;
        let (format, task) = (request.render.format, request.policy.map(|policy| policy.task));
        let modal = page.modal().filter(|_| format.has_ids() && focus.is_none());
        let is_ranked = task.is_some_and(|task| task != Task::Read) && focus.is_none();
        let mut eligibility = Self::of_everything(page);
        if format.has_ids() || is_ranked || focus.is_some() {
            eligibility.openers = panels::openers(page);
            eligibility.marked = page.nodes().of_blocks(modal.unwrap_or(&flow.containers[0]).blocks);
        }
        if let Some(node) = focus {
            eligibility.focus_on(page, node);
            return eligibility;
        }
        if let Some(modal) = modal {
            eligibility.keep_only(Fate::Blocked, |block| modal.blocks.contains(block));
        } else if task == Some(Task::Read) {
            let main = page.main_blocks(&request.content);
            eligibility.keep_only(Fate::Boilerplate, |block| main[block]);
        }
        if task.is_none() || (modal.is_some() && !is_ranked) {
            // Collapsed panels are content, so only the formats that can open them leave them shut.
            let most = if format.has_ids() { modal.map_or(Fold::Open, |modal| modal.fold) } else { Fold::Collapsed };
            eligibility.keep_only(Fate::Collapsed, |block| flow.container_of(&flow.blocks[block]).fold <= most);
            eligibility.is_overview = true;
        }
        // JSON is for programs, which expect every node.
        if is_ranked || format == Format::Semantic {
            eligibility.twins = twins::find(page, &eligibility.openers, eligibility.is_overview && modal.is_none());
        }
        eligibility
    }

    fn of_everything(page: &Page) -> Self {
        let fates = vec![Fate::Kept; page.flow.blocks.len()];
        let (twins, openers, skipped, marked) = Default::default();
        Self { fates, twins, openers, focus: None, skipped, marked, is_overview: false }
    }

    fn keep_only(&mut self, otherwise: Fate, keeps: impl Fn(usize) -> bool) {
        for (block, fate) in self.fates.iter_mut().enumerate() {
            if *fate == Fate::Kept && !keeps(block) {
                *fate = otherwise;
            }
        }
    }

    /// Keeps a heading's section, a control with its panels, or else all that follows. Nothing in them stays collapsed.
    fn focus_on(&mut self, page: &Page, index: usize) {
        let (flow, nodes) = (&page.flow, page.nodes());
        let node = &nodes.all[index];
        let (first, block) = (node.block as usize, &flow.blocks[node.block as usize]);
        let panels: Vec<Extent> = (self.openers.iter().filter(|&(_, &opener)| opener as usize == index))
            .map(|(&panel, _)| flow.containers[panel as usize].blocks)
            .collect();
        let last = page.modal().filter(|modal| modal.blocks.contains(first)).unwrap_or(&flow.containers[0]).blocks.end
            as usize;
        let end = match block.kind {
            _ if !panels.is_empty() => first + 1,
            BlockKind::Heading(level) if node.role == Role::Heading => (first + 1..last)
                .find(|&next| matches!(flow.blocks[next].kind, BlockKind::Heading(other) if other <= level))
                .unwrap_or(last),
            _ => last,
        };
        self.fates.fill(Fate::OffIntent);
        self.fates[first..end].fill(Fate::Kept);
        panels.iter().for_each(|panel| self.fates[panel.range()].fill(Fate::Kept));
        if let Some(header) = header_row(page, first) {
            self.fates[header] = Fate::Kept;
        }
        if block.kind == BlockKind::Paragraph {
            self.skipped = Extent { start: block.text.start, end: node.text.start };
        }
        let start = panels.iter().map(|&panel| nodes.of_blocks(panel).start).fold(index as u32, u32::min);
        self.marked = Extent { start, end: nodes.of_blocks(Extent::new(0, last)).end };
        self.focus = Some(index);
    }

    pub fn twin(&self, node: usize) -> Twin {
        self.twins.get(node).copied().unwrap_or(Twin::No)
    }

    /// `text` without what comes before the focus in its block.
    pub fn past_focus(&self, text: Extent) -> Extent {
        if self.skipped.contains(text.start as usize) { Extent { start: self.skipped.end, ..text } } else { text }
    }

    /// All that is eligible.
    pub fn pieces(&self, page: &Page) -> Vec<Piece> {
        let mut pieces = Vec::with_capacity(self.fates.len());
        for (index, block) in page.flow.blocks.iter().enumerate().filter(|&(index, _)| self.fates[index] == Fate::Kept)
        {
            let mut rest = self.past_focus(block.text);
            let nodes = if self.twins.is_empty() { 0..0 } else { page.nodes().of_block(index).range() };
            let mut push = |text: Extent| {
                if !text.is_empty() || block.text.is_empty() {
                    pieces.push(Piece::Text { block: index as u32, text });
                }
            };
            for twin in nodes.filter(|&node| self.twins[node] != Twin::No).map(|node| page.nodes().all[node].text) {
                push(Extent { start: rest.start, end: twin.start });
                rest.start = rest.start.max(twin.end);
            }
            push(rest);
        }
        pieces
    }
}

/// The header of the table that a block is a later row of.
pub(super) fn header_row(page: &Page, block: usize) -> Option<usize> {
    let table = page.flow.container_of(&page.flow.blocks[block]);
    let is_table = matches!(table.kind, ContainerKind::Table { .. });
    // A caption may come first.
    let mut before = (table.blocks.start as usize..block).take(2);
    before.find(|&row| is_table && page.flow.blocks[row].kind == BlockKind::HeaderRow)
}
