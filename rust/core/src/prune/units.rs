//! The smallest parts of a page that are chosen or left: a line of the view, or a sentence of a long one.

use std::sync::atomic::AtomicU16;

use super::sentences;
use crate::flatten::{BlockKind, Extent};
use crate::page::{Page, SemanticNode};
use crate::semantics::aria::Role;

/// A longer row is prose in a table, and is cut as prose is.
const MOST_ROW_BYTES: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Text,
    Heading(u8),
    Row,
    Code,
    Link,
    /// A control that is neither a link nor a field.
    Button,
    Field,
    Image,
    /// A block that the view does not print, such as a rule, or a label that names its field.
    Silent,
}

impl Shape {
    pub fn is_control(self) -> bool {
        matches!(self, Self::Link | Self::Button | Self::Field)
    }

    pub fn is_heading(self) -> bool {
        matches!(self, Self::Heading(_))
    }
}

#[derive(Debug, Clone)]
pub(super) struct Unit {
    /// The units of a block cover all its text, so a field's holds the label before it.
    pub text: Extent,
    pub block: u32,
    /// The node whose line it is in. Means nothing for a silent unit.
    pub node: u32,
    pub shape: Shape,
}

/// The units of every block, in document order.
pub(super) struct Units {
    all: Vec<Unit>,
    /// By block, with one more at the end.
    first_of_block: Vec<u32>,
    /// By unit: what it costs, or 0 until that is known. An exact budget takes several tries.
    pub known_costs: Vec<AtomicU16>,
}

impl Units {
    pub fn new(page: &Page) -> Self {
        let all = cut(page);
        let starts = (0..all.len()).filter(|&unit| unit == 0 || all[unit - 1].block != all[unit].block);
        let known_costs = all.iter().map(|_| AtomicU16::new(0)).collect();
        Self { known_costs, first_of_block: starts.chain([all.len()]).map(|unit| unit as u32).collect(), all }
    }

    pub fn of_blocks(&self, blocks: Extent) -> Extent {
        Extent { start: self.first_of_block[blocks.start as usize], end: self.first_of_block[blocks.end as usize] }
    }

    pub fn of_block(&self, block: usize) -> Extent {
        self.of_blocks(Extent::new(block, block + 1))
    }
}

impl std::ops::Deref for Units {
    type Target = [Unit];

    fn deref(&self) -> &[Unit] {
        &self.all
    }
}

fn cut(page: &Page) -> Vec<Unit> {
    let (flow, nodes) = (&page.flow, page.nodes());
    let mut units: Vec<Unit> = Vec::with_capacity(nodes.all.len() + flow.text.len() / 128);
    for (index, block) in flow.blocks.iter().enumerate() {
        let own = nodes.of_block(index);
        let mut unit = Unit { text: block.text, block: index as u32, node: own.start, shape: Shape::Silent };
        let first = units.len();
        // The controls of a heading or row print with it.
        let most_lines = if block.kind == BlockKind::Paragraph { usize::MAX } else { 1 };
        for (number, node) in own.range().zip(&nodes.all[own.range()]).filter(|(_, node)| !node.inline).take(most_lines)
        {
            (unit.node, unit.shape) = (number as u32, shape_of(node, block.kind));
            while unit.text.start < node.text.end {
                let rest = Extent { start: unit.text.start.max(node.text.start), end: node.text.end };
                unit.text.end = match unit.shape {
                    Shape::Text | Shape::Code => sentences::first_end(flow, block, rest),
                    Shape::Row if node.text.len() > MOST_ROW_BYTES => sentences::first_end(flow, block, rest),
                    _ => rest.end,
                };
                units.push(unit.clone());
                unit.text.start = unit.text.end;
            }
        }
        match units[first..].last_mut() {
            Some(last) => last.text.end = block.text.end,
            None => units.push(Unit { text: block.text, shape: Shape::Silent, ..unit }),
        }
    }
    units
}

fn shape_of(node: &SemanticNode, block: BlockKind) -> Shape {
    match (block, node.role) {
        (BlockKind::Heading(level), _) => Shape::Heading(level),
        (_, Role::Text) => Shape::Text,
        (_, Role::Row) => Shape::Row,
        (_, Role::Code) => Shape::Code,
        (_, Role::Image) => Shape::Image,
        (_, Role::Link | Role::MenuItem | Role::TreeItem) => Shape::Link,
        (_, role) if role.is_field() => Shape::Field,
        _ => Shape::Button,
    }
}
