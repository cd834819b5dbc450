//! The numbered nodes of the semantic view: each block cut into lines, with the controls that sit inside them.

use rustc_hash::FxHashSet;

use super::Page;
use crate::base::text::has_all_words;
use crate::dom::NodeId;
use crate::flatten::{Block, BlockKind, ContainerKind, Extent, Flow, Mark, MarkKind};
use crate::semantics::aria::Role;

#[derive(Debug, Clone)]
pub struct SemanticNode {
    pub role: Role,
    pub element: NodeId,
    pub block: u32,
    pub text: Extent,
    /// The mark of a control or an image.
    pub mark: Option<u32>,
    /// Whether it prints inside the nearest earlier node that is not inline, as a link does in a sentence.
    pub inline: bool,
}

/// What a mark is in the view.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkUse {
    None,
    Node(u32),
    /// A label whose text its field prints as its name.
    Muted,
}

#[derive(Debug, Default)]
pub struct Nodes {
    /// In document order.
    pub all: Vec<SemanticNode>,
    /// By mark.
    pub mark_uses: Vec<MarkUse>,
    /// By block, with one more at the end.
    first_of_block: Vec<u32>,
}

impl Nodes {
    pub(super) fn new(page: &Page) -> Self {
        let flow = &page.flow;
        let is_field = |mark: &&Mark| matches!(mark.kind, MarkKind::Control { role, .. } if role != Role::Link);
        let mut cutter = Cutter {
            page,
            flow,
            fields: flow.marks.iter().filter(is_field).map(|mark| mark.element).collect(),
            nodes: Self {
                all: Vec::with_capacity(flow.blocks.len() + flow.marks.len()),
                mark_uses: vec![MarkUse::None; flow.marks.len()],
                first_of_block: Vec::with_capacity(flow.blocks.len() + 1),
            },
            block: 0,
            links: Vec::new(),
        };
        for (index, block) in flow.blocks.iter().enumerate() {
            cutter.block = index as u32;
            cutter.nodes.first_of_block.push(cutter.nodes.all.len() as u32);
            cutter.cut(block);
        }
        let mut nodes = cutter.nodes;
        nodes.first_of_block.push(nodes.all.len() as u32);
        nodes
    }

    /// The nodes of a run of blocks.
    pub fn of_blocks(&self, blocks: Extent) -> Extent {
        Extent { start: self.first_of_block[blocks.start as usize], end: self.first_of_block[blocks.end as usize] }
    }

    pub fn of_block(&self, block: usize) -> Extent {
        self.of_blocks(Extent::new(block, block + 1))
    }

    /// The nodes that a stretch of a block touches, each with its part of that stretch.
    #[inline]
    pub fn touching(&self, flow: &Flow, block: usize, text: Extent) -> impl Iterator<Item = (usize, Extent)> {
        let mut range = self.of_block(block).range();
        if flow.blocks[block].kind == BlockKind::Paragraph && flow.blocks[block].text != text {
            // A paragraph can hold thousands of nodes, of which each piece wants a few.
            let all = &self.all[range.clone()];
            let from = all.partition_point(|node| node.text.start < text.start);
            let line = all[..from].iter().rposition(|node| !node.inline).unwrap_or(0);
            range = range.start + line..range.start + all.partition_point(|node| node.text.start < text.end);
        }
        range.map(move |index| (index, self.all[index].text.intersect(text))).filter(|(_, part)| !part.is_empty())
    }
}

struct Cutter<'a> {
    page: &'a Page,
    flow: &'a Flow,
    fields: FxHashSet<NodeId>,
    nodes: Nodes,
    block: u32,
    /// The links of the stretch of text that has not been given its line yet.
    links: Vec<usize>,
}

impl Cutter<'_> {
    fn cut(&mut self, block: &Block) {
        match block.kind {
            BlockKind::Paragraph => self.cut_paragraph(block),
            BlockKind::Heading(_) => self.cut_heading(block),
            BlockKind::Code => self.push_line(Role::Code, block.element, block.text),
            BlockKind::HeaderRow | BlockKind::Row => self.cut_row(block),
            BlockKind::Rule => {}
        }
    }

    fn cut_paragraph(&mut self, block: &Block) {
        let mut start = block.text.start;
        for index in block.marks.range() {
            let mark = &self.flow.marks[index];
            let role = self.role_of(mark);
            if self.links.last().is_some_and(|&link| mark.text.start < self.flow.marks[link].text.end) {
                continue;
            }
            if role == Some(Role::Link) && mark.text.start >= start {
                self.links.push(index);
            } else if role.is_some() || self.mute(index) {
                self.end_stretch(block, Extent { start, end: mark.text.start.max(start) });
                start = start.max(mark.text.end);
                if let Some(role) = role {
                    self.push_mark(role, index, false);
                }
            }
        }
        self.end_stretch(block, Extent { start, end: block.text.end });
    }

    /// A sentence keeps its links inside it. Links with only separators between them get a line each.
    fn end_stretch(&mut self, block: &Block, stretch: Extent) {
        let mut links = std::mem::take(&mut self.links);
        let mut text = self.flow.trim(stretch);
        // Breadcrumbs and menus often make an item of each separator.
        let is_in_list = matches!(self.flow.container_of(block).kind, ContainerKind::Item { .. });
        let mut is_sentence =
            !(text.is_empty() || is_in_list && matches!(self.flow.str(text), "/" | "|" | ">" | "»" | "›" | "·" | "•"));
        if let (Some(&first), Some(&last)) = (links.first(), links.last()) {
            let extent = |link: usize| self.flow.marks[link].text;
            let starts = std::iter::once(stretch.start).chain(links.iter().map(|&link| extent(link).end));
            let ends = links.iter().map(|&link| extent(link).start).chain([stretch.end]);
            let mut gaps = starts.zip(ends).map(|(start, end)| self.flow.str(Extent { start, end }));
            is_sentence = gaps.any(|gap| !gap.chars().all(is_separator));
            text = Extent { start: text.start.min(extent(first).start), end: text.end.max(extent(last).end) };
        }
        if is_sentence {
            self.push_line(Role::Text, block.element, text);
        }
        for link in links.drain(..) {
            self.push_mark(Role::Link, link, is_sentence);
        }
        self.links = links;
    }

    fn cut_heading(&mut self, block: &Block) {
        self.push_line(Role::Heading, block.element, block.text);
        for inline in [true, false] {
            for index in block.marks.range() {
                if let MarkKind::Control { role, .. } = self.flow.marks[index].kind
                    && (role == Role::Link) == inline
                {
                    self.push_mark(role, index, inline);
                }
            }
        }
    }

    fn cut_row(&mut self, block: &Block) {
        self.push_line(Role::Row, block.element, block.text);
        for index in block.marks.range() {
            match self.role_of(&self.flow.marks[index]) {
                Some(role) => self.push_mark(role, index, true),
                None => _ = self.mute(index),
            }
        }
    }

    /// The role of a mark that is a node: a control, or an image that says something and does not name a control.
    fn role_of(&self, mark: &Mark) -> Option<Role> {
        match mark.kind {
            MarkKind::Control { role, .. } => Some(role),
            MarkKind::Image => {
                let parent = |mark: &Mark| mark.parent.map(|index| &self.flow.marks[index as usize]);
                let in_control = std::iter::successors(parent(mark), |mark| parent(mark))
                    .any(|outer| matches!(outer.kind, MarkKind::Control { .. }));
                (!in_control && !self.page.image_text(mark.element).is_empty()).then_some(Role::Image)
            }
            _ => None,
        }
    }

    /// Mutes a label if the name of its field says all that it says.
    fn mute(&mut self, index: usize) -> bool {
        let mark = &self.flow.marks[index];
        if mark.kind != MarkKind::Label || !self.fields.contains(&mark.element) {
            return false;
        }
        let field = self.page.dom.node(mark.element);
        let muted = has_all_words(
            &self.page.names().name(field, crate::semantics::aria::role(field)),
            self.flow.str(mark.text),
        );
        if muted {
            self.nodes.mark_uses[index] = MarkUse::Muted;
        }
        muted
    }

    fn push_line(&mut self, role: Role, element: NodeId, text: Extent) {
        self.nodes.all.push(SemanticNode { role, element, block: self.block, text, mark: None, inline: false });
    }

    fn push_mark(&mut self, role: Role, index: usize, inline: bool) {
        let Mark { element, text, .. } = self.flow.marks[index];
        self.nodes.mark_uses[index] = MarkUse::Node(self.nodes.all.len() as u32);
        self.nodes.all.push(SemanticNode { role, element, block: self.block, text, mark: Some(index as u32), inline });
    }
}

fn is_separator(c: char) -> bool {
    c <= ' ' || matches!(c, '|' | '·' | '•' | ',' | '/' | '-' | '–' | '—' | '>' | '»' | '›' | '、' | '｜')
}
