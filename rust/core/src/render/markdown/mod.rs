//! The Markdown format: each block's inline text, and the list items and quotes that open around it.

mod emphasis;
mod escape;
mod inline;

use super::tabs::TabLabels;
use super::{Columns, Kind, Tables};
use crate::base::bytes::ByteSet;
use crate::base::text::normalise;
use crate::flatten::{Block, BlockKind, ContainerKind, Flow, code_language};
use crate::page::Page;
use crate::prune::{Piece, Selection};
use crate::view::RenderOptions;
use inline::Inline;

pub(super) fn render(page: &Page, selection: &Selection, options: RenderOptions, columns: &mut Columns) {
    let flow = &page.flow;
    let mut inline = Inline::new(page, options);
    let mut nesting = Nesting::new(page);
    let mut tables = Tables::default();
    let mut tabs = TabLabels::new(flow, selection);
    for piece in &selection.pieces {
        let &Piece::Text { block, text } = piece else {
            if *piece == Piece::CutRows && tables.0.is_some() {
                columns.push(Kind::Row, nesting.open.len(), "…");
            } else {
                tables = Tables::default();
                let depth = nesting.open_around(0, columns);
                columns.extend(Kind::Text, depth, "\n\n", "…");
            }
            continue;
        };
        while let Some(tab) = tabs.next_before(block) {
            let mut around = flow.containers_around(&flow.blocks[tab.panel.start as usize]);
            let outside = around.find(|(_, container)| container.blocks.start < tab.panel.start);
            let depth = nesting.open_around(outside.map_or(0, |(index, _)| index as u32), columns);
            columns.push(Kind::Text, depth, inline.bold(&normalise(flow.str(tab.label))));
        }
        if tabs.has_moved(block) {
            continue;
        }
        let block = &flow.blocks[block as usize];
        let written = match block.kind {
            BlockKind::Code | BlockKind::Rule => flow.str(text),
            _ => inline.write(block, text),
        };
        let is_blank = written.bytes().all(|byte| byte == b'\t');
        // A rule is only worth printing between other blocks, and as an item's first block it would replace the bullet.
        if is_blank && (block.kind != BlockKind::Rule || columns.kinds.is_empty() || nesting.is_nested(block)) {
            continue;
        }
        let starts_table = tables.starts(page, block);
        let is_line = block.kind == BlockKind::Paragraph && ByteSet::of(b"\n").find(written.as_bytes()).is_none();
        if is_line && nesting.open_next_bullet(block) {
            columns.extend(Kind::Bullets, nesting.open.len() - 1, "\n- ", written);
            continue;
        }
        let depth = nesting.open_around(block.container, columns);
        match block.kind {
            BlockKind::Paragraph | BlockKind::Heading(_) if depth == 0 => {
                columns.extend(Kind::Text, 0, "\n\n", written)
            }
            BlockKind::Paragraph if is_line && columns.fill_bullet(written) => {}
            BlockKind::Paragraph => columns.push(Kind::Text, depth, written),
            BlockKind::Heading(_) => columns.push(Kind::Heading, depth, written),
            BlockKind::Rule => columns.push(Kind::Rule, depth, ""),
            BlockKind::Code => {
                let language = code_language(page.dom.node(block.element)).unwrap_or_default();
                columns.push(Kind::Code, depth, &[language, written].join("\n"));
            }
            BlockKind::HeaderRow | BlockKind::Row => {
                let skipped = crate::view::skipped_cells(page, block, text);
                let row = if skipped.is_empty() { written } else { &(skipped + written) };
                columns.push_kept_cells(selection, block, row, starts_table, depth);
            }
        }
    }
}

/// The items and quotes that are open, as indexes of containers.
struct Nesting<'a> {
    flow: &'a Flow,
    /// See [`Page::indents`].
    printed: &'a [(u32, u8)],
    open: Vec<u32>,
    opening: Vec<u32>,
}

impl<'a> Nesting<'a> {
    fn new(page: &'a Page) -> Self {
        Self { flow: &page.flow, printed: page.indents(), open: Vec::new(), opening: Vec::new() }
    }

    fn is_nested(&self, block: &Block) -> bool {
        self.printed[block.container as usize].1 > 0
    }

    /// Moves on to the item that `block` starts, if that is the next bullet of the innermost open list.
    fn open_next_bullet(&mut self, block: &Block) -> bool {
        let (item, containers) = (self.printed[block.container as usize].0, &self.flow.containers);
        let is_bullet = |index: u32| containers[index as usize].kind == ContainerKind::Item { number: None };
        let Some(open) = self.open.last_mut().filter(|open| **open != item && is_bullet(item) && is_bullet(**open))
        else {
            return false;
        };
        let follows = containers[*open as usize].parent == containers[item as usize].parent;
        *open = if follows { item } else { *open };
        follows
    }

    /// Opens what is not open yet around the content of a container, and returns its depth.
    fn open_around(&mut self, container: u32, columns: &mut Columns) -> usize {
        let containers = &self.flow.containers;
        let (mut inner, depth) = self.printed[container as usize];
        let mut shared = usize::from(depth);
        while shared > 0 && self.open.get(shared - 1) != Some(&inner) {
            self.opening.push(inner);
            inner = self.printed[containers[inner as usize].parent as usize].0;
            shared -= 1;
        }
        let mut sibling = self.open.get(shared).map(|&index| &containers[index as usize]);
        self.open.truncate(shared);
        while let Some(index) = self.opening.pop() {
            let container = &containers[index as usize];
            if let ContainerKind::Item { number } = container.kind {
                // Renderers count on from a list's first number, so a jump has to start a new list.
                let before = ContainerKind::Item { number: number.map(|number| number.saturating_sub(1)) };
                let continues = sibling.is_some_and(|item| item.parent == container.parent && item.kind == before);
                let number = number.filter(|number| (0..=999_999_999).contains(number));
                let kind = if continues && (number != Some(0)) { Kind::Item } else { Kind::FirstItem };
                columns.push(kind, self.open.len(), &number.map(|number| number.to_string()).unwrap_or_default());
            } else {
                columns.push(Kind::Quote, self.open.len(), "");
            }
            self.open.push(index);
            sibling = None;
        }
        usize::from(depth)
    }
}
