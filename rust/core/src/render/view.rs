//! The semantic view: one node a line, with roles and ids.

use super::{Columns, Kind, Tables};
use crate::flatten::{BlockKind, Extent};
use crate::page::Page;
use crate::prune::{Piece, Selection};
use crate::semantics::aria::Role;
use crate::view::RenderOptions;
use crate::view::ViewWriter;

pub(super) fn render(page: &Page, selection: &Selection, options: RenderOptions, columns: &mut Columns) {
    let mut writer = ViewWriter::new(page, options).filtering(&selection.option_filter);
    let mut tables = Tables::default();
    for piece in &selection.pieces {
        match *piece {
            Piece::More { node, ref label } => {
                tables = Tables::default();
                columns.extend(Kind::Text, 0, "\n", writer.more(node as usize, label));
            }
            Piece::Text { block: index, text } => {
                let block = &page.flow.blocks[index as usize];
                for (node, text) in nodes_in(page, index, text, options) {
                    columns.nodes += 1;
                    if page.nodes().all[node].inline {
                        continue;
                    }
                    let starts_table = tables.starts(page, block);
                    let line = writer.line(node, text);
                    match block.kind.is_row() {
                        true => columns.push_row(line, block.kind == BlockKind::HeaderRow, starts_table, 0),
                        false => columns.extend(Kind::Text, 0, "\n", line),
                    }
                }
            }
        }
    }
}

/// The nodes that a stretch of a block touches, each with its part of that stretch.
pub(super) fn nodes_in(
    page: &Page,
    block: u32,
    text: Extent,
    options: RenderOptions,
) -> impl Iterator<Item = (usize, Extent)> {
    let nodes = page.nodes();
    let mut range = nodes.of_block(block as usize).range();
    if page.flow.blocks[block as usize].kind == BlockKind::Paragraph {
        // A paragraph can hold thousands of nodes, of which each piece wants a few.
        let all = &nodes.all[range.clone()];
        let from = all.partition_point(|node| node.text.start < text.start);
        let line = all[..from].iter().rposition(|node| !node.inline).unwrap_or(0);
        range = range.start + line..range.start + all.partition_point(|node| node.text.start < text.end);
    }
    range
        .filter(move |&index| options.images || nodes.all[index].role != Role::Image)
        .map(move |index| (index, nodes.all[index].text.intersect(text)))
        .filter(|(_, part)| !part.is_empty())
}
