//! The semantic view: a line for each node, or for a run of short neighbours of one group.

use super::tabs::TabLabels;
use super::{Columns, Kind, Tables};
use crate::dom::Attr;
use crate::flatten::{Extent, Tab};
use crate::page::Page;
use crate::prune::{Piece, Selection};
use crate::semantics::aria::Role;
use crate::view::{JoinKey, Joined, RenderOptions, ViewWriter};

pub(super) fn render(page: &Page, selection: &Selection, options: RenderOptions, columns: &mut Columns) {
    let mut writer = ViewWriter::new(page, options).filtering(&selection.option_filter);
    let (mut tables, mut run) = (Tables::default(), Run::default());
    let (mut tabs, mut panel_end) = (TabLabels::new(&page.flow, selection), None);
    for piece in &selection.pieces {
        let &Piece::Text { block: index, text } = piece else {
            tables.0 = tables.0.filter(|_| *piece == Piece::CutRows);
            match *piece {
                Piece::More { node, ref label } => run.add_marker(node as usize, label),
                Piece::CutRows => columns.push(Kind::Row, "…"),
                _ => run.is_cut = true,
            }
            continue;
        };
        while let Some(tab) = tabs.next_before(index) {
            // The tabs stand together before all their panels, and only the first panel can be told by its tab's state.
            if panel_end.replace(tab.panel.end).is_some_and(|end| end == tab.panel.start) || !is_selected(page, tab) {
                run.end(&mut writer, columns);
                columns.add_line(Kind::Text, writer.label(page.flow.str(tab.label)));
            }
        }
        let block = &page.flow.blocks[index as usize];
        for (node, text) in nodes_in(page, index, text, options) {
            columns.nodes += 1;
            if page.nodes().all[node].inline || is_only_a_control(page, node) {
                continue;
            }
            let starts_table = tables.starts(page, block);
            let whole = page.nodes().all[node].text;
            let key = selection.joining.key(page, node).filter(|key| text == whole || matches!(key, JoinKey::Card(_)));
            if key != run.key || key.is_none() || (run.is_cut && !matches!(key, Some(JoinKey::Card(_)))) {
                run.end(&mut writer, columns);
            }
            run.key = key;
            if key.is_some() {
                run.nodes.push(Joined { node, text, follows_cut: run.is_cut || text.start > whole.start });
                (run.is_cut, run.is_marked) = (text.end < whole.end, false);
            } else if block.kind.is_row() {
                columns.push_kept_cells(selection, block, writer.line(node, text), starts_table);
            } else {
                columns.add_line(Kind::Text, writer.line(node, text));
            }
        }
    }
    run.end(&mut writer, columns);
}

fn is_selected(page: &Page, tab: &Tab) -> bool {
    let mut nodes = page.nodes().touching(&page.flow, tab.label_block as usize, tab.label);
    nodes.any(|(node, _)| page.dom.node(page.nodes().all[node].element).attr_is(Attr::AriaSelected, "true"))
}

/// Whether a node is a heading whose words are all its button's name, as in an accordion. The button's line says them.
fn is_only_a_control(page: &Page, index: usize) -> bool {
    let [heading, control, ..] = &page.nodes().all[index..] else { return false };
    heading.role == Role::Heading
        && matches!(control.role, Role::Button | Role::Tab)
        && control.block == heading.block
        && page.name_of(control) == page.flow.str(page.flow.trim(heading.text))
}

/// The nodes that will share a line.
#[derive(Default)]
struct Run<'a> {
    nodes: Vec<Joined>,
    key: Option<JoinKey>,
    /// Whether something is left out after the last.
    is_cut: bool,
    /// The `More` markers that follow the line, and whether one of them stands for what is after its last node.
    markers: Vec<(usize, &'a str)>,
    is_marked: bool,
}

impl<'a> Run<'a> {
    fn add_marker(&mut self, node: usize, label: &'a str) {
        self.markers.push((node, label));
        (self.is_cut, self.is_marked) = (true, true);
    }

    #[inline]
    fn end(&mut self, writer: &mut ViewWriter<'_>, columns: &mut Columns) {
        let is_cut = std::mem::take(&mut self.is_cut) & !std::mem::take(&mut self.is_marked);
        if let Some(key) = self.key.take() {
            columns.add_line(Kind::Text, writer.joined(&self.nodes, key, is_cut));
            self.nodes.clear();
        } else if is_cut {
            columns.add_line(Kind::Text, "[…]");
        }
        for (node, label) in self.markers.drain(..) {
            columns.add_line(Kind::Text, writer.more(node, label));
        }
    }
}

/// The nodes that are printed for a stretch of a block, each with its part of that stretch.
pub(super) fn nodes_in(
    page: &Page,
    block: u32,
    text: Extent,
    options: RenderOptions,
) -> impl Iterator<Item = (usize, Extent)> {
    let nodes = page.nodes();
    nodes
        .touching(&page.flow, block as usize, text)
        .filter(move |&(index, _)| options.images || nodes.all[index].role != Role::Image)
}
