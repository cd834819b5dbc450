//! A data grid on a captured page, read by where its cells are drawn.
//!
//! Its markup is often not in that order: pinned columns and the header have containers or tables of their own, and a
//! virtual grid holds only the rows that are in view, in the order in which it made them.

use std::iter::{once, successors};

use rustc_hash::FxHashMap;

use super::table::{Cell, TableRow};
use super::{BlockKind, Step, Walker};
use crate::dom::{Computed, Node, Rect, Tag};
use crate::semantics::aria::{self, Role};

/// Edges that are this close are the same edge.
const SLACK: f32 = 4.0;

/// The cells of one line, from every container that has some.
struct Line<'a> {
    row: Node<'a>,
    is_header: bool,
    number: Option<u32>,
    bounds: Rect,
    cells: Vec<(Node<'a>, Rect)>,
}

fn bounds(node: Node) -> Option<Rect> {
    node.dom().bounds(node.id())
}

fn number(node: Node, attribute: &str) -> Option<u32> {
    node.attr_named(attribute)?.trim().parse().ok()
}

fn is_cell(role: Role) -> bool {
    matches!(role, Role::Cell | Role::ColumnHeader | Role::RowHeader)
}

impl<'a> Walker<'a> {
    /// Plans the steps that write the grid as one table. False where the markup alone tells how to read it.
    pub(super) fn plan_grid(&mut self, grid: Node<'a>) -> bool {
        if grid.dom().viewport().is_none() {
            return false;
        }
        let body = if grid.tag() == Tag::Table { self.table_below_header(grid) } else { None };
        let is_native = grid.tag() == Tag::Table && body.is_none();
        if is_native && grid.attr_named("aria-rowcount").is_none() {
            return false;
        }
        let parts: Vec<_> = once(grid).chain(body).flat_map(|part| self.drawn_rows(part)).collect();
        let others = beside_rows(grid, &parts);
        let lines = joined(parts);
        let header_rows = lines.iter().take_while(|line| line.is_header).count();
        let note = unloaded_rows(body.unwrap_or(grid), &lines[..header_rows], &lines[header_rows..]);
        let placed = if is_native { None } else { place_cells(lines) };
        // What is in the grid besides its rows, such as a pager, follows the table.
        let first = self.steps.len();
        self.steps.extend(others.into_iter().rev().map(Step::One));
        let is_planned = placed.is_some_and(|(rows, columns)| self.plan_rows(grid, Vec::new(), rows, columns));
        if is_planned {
            self.skipped.extend(body.map(Node::id));
        } else {
            self.steps.truncate(first);
        }
        if let Some(note) = note {
            let outer = std::mem::replace(&mut self.writer.kind, BlockKind::Paragraph);
            self.writer.text(&note);
            self.writer.end_block();
            self.writer.kind = outer;
        }
        is_planned
    }

    /// The table that holds the rows of one that has only a header, so that they can scroll under it.
    fn table_below_header(&self, header: Node<'a>) -> Option<Node<'a>> {
        const MOST_NODES: usize = 40;
        let has_cells = |table: Node, tag: Tag| {
            let mut rows = table.child_elements().take(6).flat_map(|group| group.child_elements().take(2));
            rows.any(|row| {
                row.child_elements()
                    .take(2)
                    .any(|cell| cell.tag() == tag && bounds(cell).is_some_and(|own| own.height > SLACK))
            })
        };
        let above = bounds(header).filter(|_| has_cells(header, Tag::Th) && !has_cells(header, Tag::Td))?;
        let root = header.dom().root();
        let mut later =
            successors(header.next_outside(root), |node| node.first_child().or_else(|| node.next_outside(root)))
                .take(MOST_NODES);
        let body =
            later.find(|node| node.tag() == Tag::Table || node.text().is_some_and(|text| !text.trim().is_empty()))?;
        let is_in_line = bounds(body)
            .is_some_and(|own| (own.x - above.x).abs() <= SLACK && (own.width - above.width).abs() <= 6.0 * SLACK);
        (body.tag() == Tag::Table && is_in_line && has_cells(body, Tag::Td) && !self.styles.is_hidden(body))
            .then_some(body)
    }

    fn drawn_rows(&self, grid: Node<'a>) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        let mut next = grid.first_child();
        while let Some(node) = next {
            next = node.next_outside(grid);
            if !node.is_element() || self.is_left_out(node) {
                continue;
            }
            let role = aria::role(node);
            let cells = if role == Role::Row || node.tag() == Tag::Tr { self.drawn_cells(node) } else { Vec::new() };
            if let Some(&(first, bounds)) = cells.first() {
                let is_header = |cell: Node| aria::role(cell) == Role::ColumnHeader;
                let is_header = is_header(first) || cells.last().is_some_and(|last| is_header(last.0));
                lines.push(Line { row: node, is_header, number: number(node, "aria-rowindex"), bounds, cells });
            } else if role != Role::Table {
                next = node.first_child().or(next);
            }
        }
        lines
    }

    /// Whatever else a row shows counts as a cell, so that it is not lost.
    fn drawn_cells(&self, row: Node<'a>) -> Vec<(Node<'a>, Rect)> {
        const MOST_NODES: usize = 32;
        let (mut cells, mut has_real_cell) = (Vec::new(), false);
        let mut next = row.first_child();
        while let Some(node) = next {
            next = node.next_outside(row);
            if !node.is_element() || self.is_left_out(node) {
                continue;
            }
            let parts = || once(node).chain(node.descendants()).take(MOST_NODES);
            let is_real = |part: Node| {
                matches!(part.tag(), Tag::Td | Tag::Th) || (part.is_element() && is_cell(aria::role(part)))
            };
            if !is_real(node) && parts().any(is_real) {
                next = node.first_child();
            } else if let Some(own) =
                bounds(node).filter(|own| own.height > SLACK && (is_real(node) || parts().any(shows_something)))
            {
                has_real_cell |= is_real(node);
                cells.push((node, own));
            }
        }
        let is_placed = |cell: &(Node, Rect)| row.dom().computed(cell.0.id(), Computed::Position) == Some("absolute");
        if cells.iter().all(is_placed) {
            cells.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
        }
        if has_real_cell { cells } else { Vec::new() }
    }
}

/// The largest parts of the grid that hold no row, and that show something.
fn beside_rows<'a>(grid: Node<'a>, rows: &[Line<'a>]) -> Vec<Node<'a>> {
    let mut holds_rows: FxHashMap<_, _> = rows.iter().map(|line| (line.row.id(), false)).collect();
    for line in rows {
        _ = line
            .row
            .ancestors()
            .take_while(|&outer| outer != grid)
            .find(|outer| holds_rows.insert(outer.id(), true).is_some());
    }
    let next = |node: &Node<'a>| {
        node.first_child().filter(|_| holds_rows.get(&node.id()) == Some(&true)).or_else(|| node.next_outside(grid))
    };
    let parts = successors(grid.first_child(), next).filter(|node| !holds_rows.contains_key(&node.id()));
    parts.filter(|&part| once(part).chain(part.descendants()).any(shows_something)).collect()
}

fn shows_something(node: Node) -> bool {
    bounds(node).is_some() && node.text().map_or_else(|| aria::role(node).is_control(), |text| !text.trim().is_empty())
}

/// Puts the rows in order, and joins the parts of each.
fn joined(mut parts: Vec<Line<'_>>) -> Vec<Line<'_>> {
    // The rows of a scrolled grid pass under those that are pinned, so their numbers are the better guide.
    let are_numbered = parts.iter().all(|line| line.is_header || line.number.is_some());
    let key = |line: &Line| match line.number.filter(|_| are_numbered && !line.is_header) {
        Some(number) => f64::from(number) * 2.0 * f64::from(SLACK),
        None => f64::from(line.bounds.y),
    };
    parts.sort_by(|a, b| b.is_header.cmp(&a.is_header).then(key(a).total_cmp(&key(b))));
    let mut lines: Vec<Line> = Vec::with_capacity(parts.len());
    for part in parts {
        match lines.last_mut() {
            Some(last)
                if last.is_header == part.is_header
                    && key(&part) - key(last) <= f64::from(SLACK)
                    && last.row.parent() != part.row.parent() =>
            {
                let left = |line: &Line| {
                    line.row.ancestors().take(3).filter_map(bounds).map(|outer| outer.x).fold(f32::MIN, f32::max)
                };
                let place = if left(&part) < left(last) { 0 } else { last.cells.len() };
                last.cells.splice(place..place, part.cells);
            }
            _ => lines.push(part),
        }
    }
    lines
}

/// How many cells each line has, if all have the same. Their order then says more than their edges, which pass under
/// the pinned columns when the grid is scrolled sideways.
fn common_count(lines: &[Line]) -> Option<usize> {
    let cells = &lines.first()?.cells;
    let has_copy =
        cells.iter().skip(1).any(|(_, own)| (own.x - cells[0].1.x).abs() <= SLACK && own.width == cells[0].1.width);
    (!has_copy && lines.iter().all(|line| line.cells.len() == cells.len())).then_some(cells.len())
}

/// Gives each cell its column, by its number, its order or its left edge.
/// `None` if the rows have no columns in common.
fn place_cells(lines: Vec<Line<'_>>) -> Option<(Vec<TableRow>, usize)> {
    let all = || lines.iter().flat_map(|line| &line.cells);
    let are_numbered = all().all(|&(cell, _)| number(cell, "aria-colindex").is_some());
    if !are_numbered && let Some(columns) = common_count(&lines) {
        let rows = lines.into_iter().map(|Line { row, is_header, cells, .. }| {
            let cells = cells
                .into_iter()
                .enumerate()
                .map(|(column, (element, _))| Cell::new(element.id(), is_header, column, 1));
            TableRow { element: row.id(), group: row.id(), cells: cells.collect() }
        });
        return Some((rows.collect(), columns));
    }
    let edges = |&(cell, own): &(Node, Rect)| match number(cell, "aria-colindex").filter(|_| are_numbered) {
        Some(index) => {
            let span = number(cell, "aria-colspan").or_else(|| number(cell, "colspan")).unwrap_or(1);
            (index as f32 * 4.0 * SLACK, (index as f32 + span as f32) * 4.0 * SLACK)
        }
        None => (own.x, own.right()),
    };
    let mut starts: Vec<f32> = all().map(|cell| edges(cell).0).collect();
    starts.sort_by(f32::total_cmp);
    starts.dedup_by(|next, kept| *next - *kept <= SLACK);
    let is_mostly_empty = starts.len() * lines.len() > 16 * all().count() + 1000;
    if is_mostly_empty || starts.len() > lines.iter().map(|line| line.cells.len()).max()? + 1 {
        return None;
    }
    let rows = lines.into_iter().map(|line| {
        let place = |cell: &(Node<'_>, Rect)| {
            let (left, right) = edges(cell);
            let column = starts.partition_point(|&start| start <= left).saturating_sub(1);
            (column, starts.partition_point(|&start| start < right - SLACK).saturating_sub(column).max(1))
        };
        let cells = line.cells.iter().rev().map(|cell| {
            let (column, columns) = place(cell);
            Cell::new(cell.0.id(), line.is_header, column, columns)
        });
        let mut cells: Vec<_> = cells.collect();
        cells.sort_by_key(Cell::column);
        // A pinned copy is drawn over its original, and comes later.
        cells.dedup_by_key(|cell| cell.column());
        TableRow { element: line.row.id(), group: line.row.id(), cells }
    });
    Some((rows.collect(), starts.len()))
}

/// Says how many rows the grid has, where that is more than it holds.
fn unloaded_rows(grid: Node, header: &[Line], rows: &[Line]) -> Option<String> {
    let first = rows.first()?;
    let mut heights: Vec<_> = rows.iter().map(|line| line.row).filter_map(bounds).map(|own| own.height).collect();
    heights.sort_by(f32::total_cmp);
    let height = *heights.get(heights.len() / 2)?;
    // The box around the rows is as high as all of them would be, so that the scroll bar is right.
    let boxes = first.row.ancestors().take_while(|&outer| outer != grid).chain([grid]);
    let (holder, mut sheet) =
        boxes.filter_map(|outer| Some((outer, bounds(outer)?))).max_by(|a, b| a.1.height.total_cmp(&b.1.height))?;
    let inside = header.iter().filter(|line| line.row.ancestors().any(|outer| outer == holder));
    sheet.height -= inside.map(|line| line.bounds.height).sum::<f32>();
    let header_rows = header.len();
    let declared = number(grid, "aria-rowcount").map(|count| count as usize);
    let (total, about) = match declared {
        // Some libraries leave the header out of the count.
        Some(count) if count > rows.len() + header_rows => {
            let fits = ((sheet.height / height).round() as usize).abs_diff(count) == 0;
            (if fits { count } else { count - header_rows }, "")
        }
        None if rows.len() >= 5
            && height > SLACK
            && sheet.height > 2.0 * height * rows.len() as f32
            && sheet.height > 1500.0 =>
        {
            ((sheet.height / height).round() as usize, "about ")
        }
        None if grid.attr_named("aria-rowcount") == Some("-1")
            && sheet.height > height * (rows.len() + header_rows + 2) as f32
            && holder.ancestors().take(4).filter_map(bounds).any(|pane| pane.height + height < sheet.height) =>
        {
            return Some(format!("Only {} rows of this table are loaded. Scroll it for more.", rows.len()));
        }
        _ => return None,
    };
    Some(format!("This table has {about}{total} rows, of which {} are loaded. Scroll it for more.", rows.len()))
}
