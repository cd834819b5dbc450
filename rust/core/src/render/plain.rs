//! The text format: the words alone.

use super::tabs::TabLabels;
use super::{Columns, Kind};
use crate::base::text::normalise;
use crate::dom::{Attr, Node};
use crate::flatten::{Block, BlockKind, ContainerKind, Extent, InlineSink, Mark, MarkKind, OBJECT};
use crate::page::Page;
use crate::prune::{Piece, Selection};
use crate::semantics::aria::{self, Role};
use crate::view::script_sign;

pub(super) fn render(page: &Page, selection: &Selection, columns: &mut Columns) {
    let flow = &page.flow;
    let mut words = Words { page, out: String::new(), in_item: false };
    let mut tabs = TabLabels::new(flow, selection);
    let mut previous_group = None;
    for piece in &selection.pieces {
        let &Piece::Text { block, text } = piece else {
            previous_group = previous_group.filter(|_| *piece == Piece::CutRows);
            columns.push(if previous_group.is_some() { Kind::Row } else { Kind::Text }, "…");
            continue;
        };
        while let Some(tab) = tabs.next_before(block) {
            columns.push(Kind::Text, &normalise(flow.str(tab.label)));
        }
        if tabs.has_moved(block) {
            continue;
        }
        let block = &flow.blocks[block as usize];
        let line = words.write(block, text);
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
        let line = selection.narrowed.printed_cells(block, line);
        if group.is_some() && group == previous_group {
            columns.add_line(Kind::Row, &line);
        } else {
            columns.push(Kind::Text, &line);
        }
        previous_group = group;
    }
}

struct Words<'a> {
    page: &'a Page,
    out: String,
    in_item: bool,
}

#[cfg(feature = "dev")]
pub fn words_of(page: &Page, block: &Block) -> String {
    Words { page, out: String::new(), in_item: false }.write(block, block.text).to_owned()
}

/// What a checkbox prints at the start of an item. One that a sheet uses to open a menu prints nothing.
pub fn task_tick(field: Node<'_>, role: Role) -> Option<&'static str> {
    let is_task = role == Role::Checkbox && !field.attr(Attr::Class).is_some_and(|class| class.contains("toggle"));
    is_task
        .then(|| if field.has_attr(Attr::Checked) || field.attr_is(Attr::AriaChecked, "true") { "[x]" } else { "[ ]" })
}

impl Words<'_> {
    fn write(&mut self, block: &Block, text: Extent) -> &str {
        let flow = &self.page.flow;
        self.out.clear();
        self.in_item = matches!(flow.container_of(block).kind, ContainerKind::Item { .. });
        match block.kind {
            BlockKind::Code => self.out.push_str(flow.str(text)),
            _ => flow.read_inline(block, text, self),
        }
        self.out.trim_end().trim_start_matches('\n')
    }

    /// The delimiter of a mark that changes what its text means.
    fn delimiter(&self, mark: &Mark) -> Option<&'static str> {
        match mark.kind {
            MarkKind::Struck if !self.page.flow.trim(mark.text).is_empty() => Some("~~"),
            MarkKind::Math { display } => Some(if display { "$$" } else { "$" }),
            _ => None,
        }
    }
}

impl<'a> InlineSink<'a> for Words<'a> {
    fn open(&mut self, mark: usize) {
        let mark = &self.page.flow.marks[mark];
        match mark.kind {
            MarkKind::Math { .. } | MarkKind::Struck => self.out.extend(self.delimiter(mark)),
            MarkKind::Control { role, .. } if role != Role::Link => {
                let field = self.page.dom.node(mark.element);
                match task_tick(field, role).filter(|_| self.in_item && self.out.is_empty()) {
                    Some(tick) => self.out.extend([tick, " "]),
                    None => self.out.push_str(&normalise(&aria::shown_value(field).unwrap_or_default())),
                }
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
        self.out.extend(self.delimiter(&self.page.flow.marks[mark]));
    }
}
