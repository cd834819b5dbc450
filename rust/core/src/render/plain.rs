//! The text format: the words alone.

use super::{Columns, Kind};
use crate::flatten::{BlockKind, ContainerKind, InlineSink, MarkKind, OBJECT};
use crate::page::Page;
use crate::prune::{Piece, Selection};
use crate::view::script_sign;

pub(super) fn render(page: &Page, selection: &Selection, columns: &mut Columns) {
    let flow = &page.flow;
    let mut words = Words { page, out: String::new() };
    let mut previous_group = None;
    for piece in &selection.pieces {
        let &Piece::Text { block, text } = piece else { continue };
        let block = &flow.blocks[block as usize];
        words.out.clear();
        match block.kind {
            BlockKind::Code => words.out.push_str(flow.str(text)),
            _ => flow.read_inline(block, text, &mut words),
        }
        let line = words.out.trim_end().trim_start_matches('\n');
        if line.is_empty() {
            continue;
        }
        // The rows of a table and the items of a list are lines of one paragraph.
        let container = flow.container_of(block);
        let group = match container.kind {
            ContainerKind::Table { .. } => Some(block.container),
            ContainerKind::Item { .. } if container.blocks.len() == 1 => Some(container.parent),
            _ => None,
        };
        columns.push(if group.is_some() && group == previous_group { Kind::Row } else { Kind::Text }, 0, line);
        previous_group = group;
    }
}

struct Words<'a> {
    page: &'a Page,
    out: String,
}

impl<'a> InlineSink<'a> for Words<'a> {
    fn open(&mut self, mark: usize) {
        let mark = &self.page.flow.marks[mark];
        match mark.kind {
            MarkKind::Math { display } => self.out.push_str(if display { "$$" } else { "$" }),
            MarkKind::Control { role, .. } if role != crate::semantics::aria::Role::Link => {
                let value = crate::semantics::aria::shown_value(self.page.dom.node(mark.element));
                self.out.push_str(&crate::base::text::normalise(&value.unwrap_or_default()));
            }
            kind => self.out.extend(script_sign(kind, &self.out, self.page.flow.str(mark.text))),
        }
    }

    fn text(&mut self, text: &'a str) {
        for part in text.split(OBJECT) {
            let starts_line = self.out.is_empty() || self.out.ends_with([' ', '\n', '\t']);
            if part.starts_with(['\n', '\t']) && self.out.ends_with(' ') {
                self.out.pop();
            }
            self.out.push_str(if starts_line { part.trim_start_matches(' ') } else { part });
        }
    }

    fn close(&mut self, mark: usize) {
        if let MarkKind::Math { display } = self.page.flow.marks[mark].kind {
            self.out.push_str(if display { "$$" } else { "$" });
        }
    }
}
