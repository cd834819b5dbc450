//! Turns the tree into a [`Flow`]: drops what is hidden, and flattens wrappers into blocks, marks and containers.
//!
//! The walk keeps its own stack, so no page can overflow the thread's.

mod classes;
mod code;
mod containers;
mod element;
mod flow;
mod grid;
mod icons;
mod inline;
mod lists;
mod table;
mod tabs;
mod widgets;
mod writer;

use rustc_hash::FxHashSet;

pub use code::code_language;
pub use flow::{
    Block, BlockKind, CELL_BREAK, Container, ContainerKind, Extent, FlatPage, Flow, Fold, HiddenNode, Mark, MarkKind,
    OBJECT, Tab, TextSource,
};
pub use inline::InlineSink;
pub use lists::{DONE, NOT_DONE};

use crate::base::{Limits, Quantity, Result};
use crate::dom::{Dom, Node, NodeId, NodeKind};
use crate::semantics::aria::References;
use crate::style::{Hidden, Styles, Visibility};
use writer::{ControlEvidence, FlowWriter, Gap};

/// Which part of the tree is the page.
#[derive(Default)]
pub struct FlattenOptions {
    /// In document order.
    pub select: Option<Vec<NodeId>>,
    pub exclude: Vec<NodeId>,
    pub include_hidden: bool,
    pub limits: Limits,
}

pub fn flatten(dom: &Dom, styles: &Styles, references: &References, options: &FlattenOptions) -> Result<Flow> {
    let most_size = options.limits.most(Quantity::Blocks);
    let mut walker = Walker {
        styles,
        references,
        include_hidden: options.include_hidden,
        skipped: options.exclude.iter().copied().chain(code::toolbar_labels(dom)).collect(),
        writer: FlowWriter::new(containers::empty_flow(dom, most_size), most_size),
        next: None,
        steps: Vec::with_capacity(64),
        inherited: Inherited::default(),
        classes: classes::ClassNames::new(dom),
        lists: lists::Lists::new(dom),
        tabs: Vec::new(),
        checkbox_end: usize::MAX,
        table: table::OpenTable::default(),
    };
    match &options.select {
        None => walker.walk(dom.root()),
        Some(selected) => {
            let all: FxHashSet<NodeId> = selected.iter().copied().collect();
            for root in selected.iter().map(|&id| dom.node(id)) {
                if !root.ancestors().any(|outer| all.contains(&outer.id()) || walker.is_left_out(outer)) {
                    walker.walk(root);
                }
            }
        }
    }
    walker.close_container();
    options.limits.check(Quantity::Blocks, walker.writer.flow.size())?;
    Ok(Flow { tabs: tabs::pair(dom, references, &walker.writer.flow, &walker.tabs), ..walker.writer.flow })
}

struct Walker<'a> {
    styles: &'a Styles,
    references: &'a References,
    include_hidden: bool,
    /// Excluded by the caller, or found to be line numbers, the label of a toolbar or the marker of an item.
    skipped: FxHashSet<NodeId>,
    writer: FlowWriter,
    /// The node to visit before any step, and then its later siblings. Most of the walk needs no more than this.
    next: Option<NodeId>,
    steps: Vec<Step<'a>>,
    inherited: Inherited,
    classes: classes::ClassNames,
    lists: lists::Lists,
    tabs: Vec<tabs::TabControl>,
    /// Where the latest checkbox that starts an item ends. Its words join it there, though they start a block.
    checkbox_end: usize,
    table: table::OpenTable,
}

/// What an element passes down to its children.
#[derive(Clone, Copy, Default)]
struct Inherited {
    text_hidden: Option<Hidden>,
    keeps_newlines: bool,
    in_flat_list: bool,
    in_signature: bool,
    /// Inside a cell, heading or button, blocks cannot start; this gap stands in for their edges.
    block_edge: Option<Gap>,
}

enum Step<'a> {
    /// This node, and then its later siblings.
    Siblings(NodeId),
    One(Node<'a>),
    Leave(Exit),
    /// The summary of a closed `details` is done, and the rest is its panel.
    OpenPanel(Node<'a>),
    CloseContainer,
    Table(table::TableStep<'a>),
}

/// What must be undone when an element ends.
struct Exit {
    inherited: Inherited,
    /// The kind and element of the block around this one.
    block: Option<(BlockKind, NodeId)>,
    containers: u8,
    control: Option<ControlEvidence>,
    marks: u8,
    suffix: Option<char>,
    gap: Gap,
    /// Where the walk goes on.
    next: Option<NodeId>,
}

impl<'a> Walker<'a> {
    fn walk(&mut self, root: Node<'a>) {
        self.writer.element = root.id();
        self.steps.push(Step::One(root));
        while let Some(step) = self.steps.pop().filter(|_| !self.writer.is_over_limit()) {
            match step {
                Step::Leave(exit) => self.leave(&exit),
                Step::Siblings(node) => self.next = Some(node),
                Step::One(node) => self.visit(node),
                Step::OpenPanel(details) => self.open_details_panel(details),
                Step::CloseContainer => self.close_container(),
                Step::Table(step) => self.table_step(step),
            }
            while let Some(node) = self.next.map(|id| root.dom().node(id)) {
                self.next = node.next_sibling().map(Node::id);
                self.visit(node);
            }
        }
        self.writer.end_block();
    }

    #[inline(always)]
    fn visit(&mut self, node: Node<'a>) {
        match node.kind() {
            NodeKind::Element => self.enter(node),
            NodeKind::Text => self.visit_text(node),
            NodeKind::Document => {
                self.steps.extend(self.next.map(Step::Siblings));
                self.visit_children(node);
            }
            NodeKind::Doctype | NodeKind::Comment => {}
        }
    }

    /// Whatever came next must have been put among the steps.
    #[inline(always)]
    fn visit_children(&mut self, parent: Node<'a>) {
        self.next = parent.first_child().map(Node::id);
    }

    #[inline(always)]
    fn visit_text(&mut self, node: Node<'a>) {
        match node.is_known_blank() && !self.inherited.keeps_newlines {
            true => self.writer.gap(Gap::Space),
            false => self.write_text(node),
        }
    }

    fn write_text(&mut self, node: Node<'a>) {
        let (text, parent) = (node.text().unwrap_or_default(), node.parent().map_or(NodeId::ROOT, Node::id));
        if let Some(reason) = self.inherited.text_hidden {
            self.writer.gap(Gap::Space);
            if !text.trim_ascii().is_empty() {
                self.note_hidden(node, reason);
            }
        } else if self.is_skipped(node) {
            self.writer.gap(Gap::Space);
        } else if self.inherited.keeps_newlines {
            for (index, line) in text.split('\n').enumerate() {
                if index > 0 {
                    self.line_break();
                }
                self.writer.text_in(parent, line);
            }
        } else {
            self.writer.text_in(parent, text);
        }
    }

    fn line_break(&mut self) {
        match self.inherited.block_edge {
            Some(Gap::Space) => self.writer.gap(Gap::Space),
            edge => self.writer.line_break(edge.is_none()),
        }
    }

    fn block_edge(&mut self) {
        match self.inherited.block_edge {
            Some(gap) => self.writer.gap(gap),
            None if self.checkbox_end == self.writer.flow.text.len() => self.writer.gap(Gap::Space),
            None => self.writer.end_block(),
        }
    }

    fn leave(&mut self, exit: &Exit) {
        if let Some(suffix) = exit.suffix {
            self.writer.text(suffix.encode_utf8(&mut [0; 4]));
        }
        for _ in 0..exit.marks {
            self.writer.close_mark();
        }
        if let Some(evidence) = exit.control {
            self.writer.close_control(evidence);
        }
        self.inherited = exit.inherited;
        if let Some(outer) = exit.block {
            self.block_edge();
            (self.writer.kind, self.writer.element) = outer;
        }
        for _ in 0..exit.containers {
            self.close_container();
        }
        self.writer.gap(exit.gap);
        self.next = exit.next;
    }

    /// Why this element and all below it are hidden, if they are.
    fn hidden_reason(&self, element: Node<'_>) -> Option<Hidden> {
        match self.styles.of(element.id()).visibility {
            Visibility::Hidden(reason) if !self.include_hidden || reason == Hidden::NeverRendered => Some(reason),
            _ => None,
        }
    }

    fn is_skipped(&self, node: Node<'_>) -> bool {
        !self.skipped.is_empty() && self.skipped.contains(&node.id())
    }

    fn is_left_out(&self, node: Node<'_>) -> bool {
        node.is_element() && (self.is_skipped(node) || self.hidden_reason(node).is_some())
    }

    fn text_hidden(&self, element: Node<'_>) -> Option<Hidden> {
        self.styles.of(element.id()).text_hidden.filter(|_| !self.include_hidden)
    }

    fn note_hidden(&mut self, node: Node<'_>, reason: Hidden) {
        if reason != Hidden::NeverRendered {
            let flow = &mut self.writer.flow;
            flow.hidden.push(HiddenNode { node: node.id(), reason, block: flow.blocks.len() as u32 });
        }
    }
}
