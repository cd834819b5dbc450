//! The Markdown format: each block's inline text, and the list items and quotes that open around it.

mod emphasis;
mod escape;
mod inline;
mod nesting;

use super::tabs::TabLabels;
use super::{Columns, Kind, Tables};
use crate::base::text::normalise;
use crate::flatten::{BlockKind, code_language};
use crate::page::Page;
use crate::prune::{Piece, Selection};
use crate::view::RenderOptions;
use inline::Inline;
use nesting::Nesting;

pub(super) fn render(page: &Page, selection: &Selection, options: RenderOptions, columns: &mut Columns) {
    let flow = &page.flow;
    let mut inline = Inline::new(page, options);
    let mut nesting = Nesting::new(page);
    let mut tables = Tables::default();
    let mut tabs = TabLabels::new(flow, selection);
    for piece in &selection.pieces {
        let &Piece::Text { block, text } = piece else {
            if *piece == Piece::CutRows && tables.0.is_some() {
                columns.indented(nesting.indent(), |columns| columns.push(Kind::Row, "…"));
            } else {
                tables = Tables::default();
                nesting.write_paragraph(0, "…", columns);
            }
            continue;
        };
        while let Some(tab) = tabs.next_before(block) {
            let mut around = flow.containers_around(&flow.blocks[tab.panel.start as usize]);
            let outside = around.find(|(_, container)| container.blocks.start < tab.panel.start);
            let container = outside.map_or(0, |(index, _)| index as u32);
            nesting.write_paragraph(container, inline.bold(&normalise(flow.str(tab.label))), columns);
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
        if is_blank && (block.kind != BlockKind::Rule || !nesting.has_written() || nesting.is_nested(block)) {
            continue;
        }
        let starts_table = tables.starts(page, block);
        match block.kind {
            BlockKind::Paragraph => nesting.write_paragraph(block.container, written, columns),
            BlockKind::Heading(_) => nesting.write_block(block.container, written, columns),
            BlockKind::Rule => nesting.write_block(block.container, "---", columns),
            BlockKind::Code => {
                let language = code_language(page.dom.node(block.element)).unwrap_or_default();
                nesting.start_block(block.container, columns);
                columns.indented(nesting.indent(), |columns| columns.push(Kind::Code, &[language, written].join("\n")));
            }
            BlockKind::HeaderRow | BlockKind::Row => {
                let skipped = crate::view::skipped_cells(page, block, text);
                let row = if skipped.is_empty() { written } else { &(skipped + written) };
                if starts_table.is_some() {
                    nesting.start_block(block.container, columns);
                }
                columns
                    .indented(nesting.indent(), |columns| columns.push_kept_cells(selection, block, row, starts_table));
            }
        }
    }
    if nesting.has_written() {
        columns.write(["\n"]);
    }
}
