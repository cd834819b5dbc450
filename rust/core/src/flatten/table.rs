//! Tables: tells data from layout, and writes the data as rows whose cells stay under their own headers.

use super::writer::Gap;
use super::{BlockKind, ContainerKind, Extent, Fold};
use super::{Exit, Step, Walker};
use crate::base::text;
use crate::dom::{Attr, Dom, Node, NodeId, Tag};
use crate::semantics::aria::{self, Role};
use crate::semantics::html::{heading_rank, integer};
use crate::style::Hidden;

/// Header rows past this many are taken for data.
const MOST_HEADER_ROWS: usize = 4;

pub(super) enum TableStep<'a> {
    Open {
        table: Node<'a>,
        columns: usize,
    },
    /// The rest of the body. Each row is planned when its turn comes, since steps take much more room than rows.
    Rows(&'a Dom, Box<std::vec::IntoIter<TableRow>>),
    StartRow(Node<'a>, BlockKind),
    EndRow,
    /// Moves right by this many columns.
    Advance(usize),
    /// A header that spans columns is repeated over each. Its cell, which writes it first, is entered between these two.
    StartShared,
    EndShared(usize),
    RepeatShared(usize),
    /// A cell of the body.
    Cell(Node<'a>),
}

pub(super) struct TableRow {
    pub element: NodeId,
    /// The `thead`, `tbody` or the like, past which no cell spans.
    pub group: NodeId,
    pub cells: Vec<Cell>,
}

pub(super) struct Cell {
    pub element: NodeId,
    pub is_header: bool,
    column: u32,
    columns: u32,
}

impl Cell {
    pub fn new(element: NodeId, is_header: bool, column: usize, columns: usize) -> Self {
        Self { element, is_header, column: column as u32, columns: columns as u32 }
    }

    fn place(&mut self, column: usize, columns: usize) {
        *self = Self::new(self.element, self.is_header, column, columns);
    }

    pub fn column(&self) -> usize {
        self.column as usize
    }

    /// The first column that it does not span.
    fn end(&self) -> usize {
        self.column() + self.columns as usize
    }
}

struct TableParts<'a> {
    captions: Vec<Node<'a>>,
    rows: Vec<TableRow>,
    hidden: Vec<(Node<'a>, Hidden)>,
}

/// The data table that is being written. They never nest, as a cell cannot hold rows.
#[derive(Default)]
pub(super) struct OpenTable {
    row_exit: Option<Exit>,
    header_start: usize,
    /// The text of the latest cell of each header row.
    headers: [Extent; MOST_HEADER_ROWS],
}

impl<'a> Walker<'a> {
    /// Plans the steps that write a data table. False for a table that only lays out other content.
    pub(super) fn plan_table(&mut self, table: Node<'a>) -> bool {
        let Some(TableParts { captions, mut rows, hidden }) = self.read_rows(table) else { return false };
        let columns = place_cells(table.dom(), &mut rows);
        // A first row that is one cell across the table is its title.
        let has_title =
            columns > 1 && rows.len() > 2 && matches!(&rows[0].cells[..], [only] if only.columns as usize == columns);
        let title = has_title.then(|| table.dom().node(rows.remove(0).element));
        let is_planned = self.plan_rows(table, captions.into_iter().chain(title).collect(), rows, columns);
        for (node, reason) in hidden.into_iter().filter(|_| is_planned) {
            self.note_hidden(node, reason);
        }
        is_planned
    }

    /// The same for rows whose cells have their columns.
    pub(super) fn plan_rows(
        &mut self,
        table: Node<'a>,
        captions: Vec<Node<'a>>,
        rows: Vec<TableRow>,
        columns: usize,
    ) -> bool {
        let dom = table.dom();
        let header_rows = count_header_rows(dom, &rows);
        if !is_data(dom, &rows, columns, header_rows > 0) {
            return false;
        }
        let first = self.steps.len();
        self.steps.extend(captions.into_iter().map(Step::One));
        self.steps.push(Step::Table(TableStep::Open { table, columns }));
        self.plan_header(dom, &rows[..header_rows], columns);
        let mut body = Box::new(rows.into_iter());
        body.by_ref().take(header_rows).for_each(drop);
        self.steps.extend([Step::Table(TableStep::Rows(dom, body)), Step::CloseContainer]);
        self.steps[first..].reverse();
        true
    }

    fn plan_row(&mut self, dom: &'a Dom, row: &TableRow) {
        let first = self.steps.len();
        self.steps.push(Step::Table(TableStep::StartRow(dom.node(row.element), BlockKind::Row)));
        let mut column = 0;
        for cell in &row.cells {
            self.steps.extend([
                Step::Table(TableStep::Advance(cell.column() - column)),
                Step::Table(TableStep::Cell(dom.node(cell.element))),
            ]);
            column = cell.column();
        }
        self.steps.push(Step::Table(TableStep::EndRow));
        self.steps[first..].reverse();
    }

    /// Markdown has one header row, so each column's headers are joined, top to bottom.
    fn plan_header(&mut self, dom: &'a Dom, rows: &[TableRow], columns: usize) {
        let Some(first) = rows.first() else { return };
        self.steps.push(Step::Table(TableStep::StartRow(dom.node(first.element), BlockKind::HeaderRow)));
        let mut cells: Vec<_> = rows.iter().map(|row| row.cells.iter().peekable()).collect();
        for column in 0..columns {
            self.steps.push(Step::Table(TableStep::Advance(usize::from(column > 0))));
            for (row, cells) in cells.iter_mut().enumerate() {
                while cells.next_if(|cell| cell.end() <= column).is_some() {}
                match cells.peek() {
                    Some(cell) if cell.column() == column => self.steps.extend([
                        Step::Table(TableStep::StartShared),
                        Step::One(dom.node(cell.element)),
                        Step::Table(TableStep::EndShared(row)),
                    ]),
                    Some(cell) if cell.column() < column && rows.len() > 1 => {
                        self.steps.push(Step::Table(TableStep::RepeatShared(row)));
                    }
                    _ => {}
                }
            }
        }
        self.steps.push(Step::Table(TableStep::EndRow));
    }

    pub(super) fn table_step(&mut self, step: TableStep<'a>) {
        const MOST_REPEATED_CHARS: usize = 40;
        let written = self.writer.flow.text.len();
        match step {
            TableStep::Open { table, columns } => {
                self.open_container(ContainerKind::Table { columns: columns as u32 }, table, Fold::Open);
            }
            TableStep::Rows(dom, mut rows) => {
                if let Some(row) = rows.next() {
                    self.steps.push(Step::Table(TableStep::Rows(dom, rows)));
                    self.plan_row(dom, &row);
                }
            }
            TableStep::StartRow(row, kind) => {
                let mut exit = self.exit_here();
                exit.block = Some((self.writer.kind, self.writer.element));
                (self.writer.kind, self.writer.element) = (kind, row.id());
                if self.text_hidden(row).is_none() {
                    self.open_control(row, Role::Row, &self.styles.of(row.id()), &mut exit);
                }
                self.inherited.block_edge = Some(if kind == BlockKind::Row { Gap::Line } else { Gap::Space });
                self.table.row_exit = Some(exit);
            }
            TableStep::EndRow => self.steps.extend(self.table.row_exit.take().map(Step::Leave)),
            TableStep::Advance(columns) => (0..columns).for_each(|_| self.writer.next_cell()),
            TableStep::Cell(cell) => match self.icon_text(cell) {
                Some(text) => self.writer.text(&text),
                None => self.visit(cell),
            },
            TableStep::StartShared => self.table.header_start = written,
            TableStep::EndShared(row) => self.table.headers[row] = Extent::new(self.table.header_start, written),
            TableStep::RepeatShared(row) => {
                let header = self.writer.flow.str(self.table.headers[row]);
                let header = text::clip(header, MOST_REPEATED_CHARS).to_string();
                self.writer.text(&header);
                self.writer.gap(Gap::Space);
            }
        }
    }

    /// The captions and the visible rows, in the order they are drawn. None if anything else would be lost.
    fn read_rows(&self, table: Node<'a>) -> Option<TableParts<'a>> {
        let (mut captions, mut rows, mut hidden) = (Vec::new(), Vec::<TableRow>::new(), Vec::new());
        let mut row_end = None;
        let mut in_row = false;
        let mut next = table.first_child();
        while let Some(node) = next {
            in_row &= Some(node) != row_end;
            next = node.next_outside(table);
            if !node.is_element() {
                if node.text().is_some_and(|text| !text.trim().is_empty()) {
                    return None;
                }
                continue;
            }
            if self.is_left_out(node) {
                hidden.extend(self.hidden_reason(node).map(|reason| (node, reason)));
                continue;
            }
            let role = aria::role(node);
            match (node.tag(), role) {
                (Tag::Caption, _) => captions.push(node),
                (Tag::Td | Tag::Th, _) | (_, Role::Cell | Role::ColumnHeader | Role::RowHeader) => {
                    let is_header = node.tag() == Tag::Th || role == Role::ColumnHeader;
                    rows.last_mut().filter(|_| in_row)?.cells.push(Cell::new(node.id(), is_header, 0, 1));
                }
                (Tag::Tr, _) | (_, Role::Row) => {
                    let cells = Vec::with_capacity(rows.last().map_or(0, |row| row.cells.len()));
                    rows.push(TableRow { element: node.id(), group: node.parent()?.id(), cells });
                    (in_row, row_end) = (true, next);
                    next = node.first_child().or(next);
                }
                (Tag::Img, _) | (_, Role::Table) => return None,
                _ if role.is_control() => return None,
                _ => next = node.first_child().or(next),
            }
        }
        rows.retain(|row| !row.cells.is_empty());
        rows.sort_by_key(|row| match table.dom().node(row.group).tag() {
            Tag::Thead => 0,
            Tag::Tfoot => 2,
            _ => 1,
        });
        (!rows.is_empty()).then_some(TableParts { captions, rows, hidden })
    }
}

/// Gives each cell its column and returns how many there are. Columns in which no cell starts are left out.
fn place_cells(dom: &Dom, rows: &mut [TableRow]) -> usize {
    let cells: usize = rows.iter().map(|row| row.cells.len()).sum();
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let has_span = |cell: &Cell| dom.node(cell.element).has_any_attr(&[Attr::Colspan, Attr::Rowspan]);
    if rows.iter().flat_map(|row| &row.cells).any(has_span)
        && let Some(columns) = place_spanning_cells(dom, rows, 16 * cells + 1000)
    {
        return columns;
    }
    for (column, cell) in rows.iter_mut().flat_map(|row| row.cells.iter_mut().enumerate()) {
        cell.place(column, 1);
    }
    widest
}

/// <https://html.spec.whatwg.org/#forming-a-table>. Gives up past `most_slots`, so that output stays in proportion.
fn place_spanning_cells(dom: &Dom, rows: &mut [TableRow], most_slots: usize) -> Option<usize> {
    // Authors write a huge colspan to mean "the rest of the row".
    let most_span = rows.iter().map(|row| row.cells.len()).max()?.max(24);
    // For each column, the first row that no earlier cell covers.
    let mut free_from: Vec<usize> = Vec::new();
    let mut slots = 0;
    let mut group = rows.first()?.group;
    for (index, row) in rows.iter_mut().enumerate() {
        if std::mem::replace(&mut group, row.group) != row.group {
            free_from.clear();
        }
        let mut column = 0;
        for cell in &mut row.cells {
            while free_from.get(column).is_some_and(|&free| free > index) {
                column += 1;
            }
            let span =
                |key| integer(dom.node(cell.element), key).and_then(|span| usize::try_from(span).ok()).unwrap_or(1);
            let end_row = if span(Attr::Rowspan) == 0 { usize::MAX } else { index + span(Attr::Rowspan) };
            cell.place(column, span(Attr::Colspan).clamp(1, most_span));
            column = cell.end();
            if slots + column > most_slots {
                return None;
            }
            free_from.resize(free_from.len().max(column), 0);
            free_from[cell.column()..column].iter_mut().for_each(|free| *free = end_row.max(*free));
        }
        slots += column;
    }
    let mut starts: Vec<usize> = rows.iter().flat_map(|row| &row.cells).map(|cell| cell.column()).collect();
    starts.sort_unstable();
    starts.dedup();
    for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
        let [start, end] = [cell.column(), cell.end()].map(|edge| starts.partition_point(|&s| s < edge));
        cell.place(start, end - start);
    }
    Some(starts.len())
}

fn count_header_rows(dom: &Dom, rows: &[TableRow]) -> usize {
    let texts = |cell: NodeId| -> (usize, usize) {
        let cell = dom.node(cell);
        let texts = cell.descendants().take(20).filter(|node| node.text().is_some_and(|text| !text.trim().is_empty()));
        let is_bold = |text: Node<'_>| {
            text.ancestors().take_while(|&n| n != cell).any(|n| matches!(n.tag(), Tag::B | Tag::Strong))
        };
        texts.fold((0, 0), |(all, bold), text| (all + 1, bold + usize::from(is_bold(text))))
    };
    let is_header = |row: &&TableRow| {
        let is_corner = |(index, cell): (usize, &Cell)| index == 0 && texts(cell.element).0 == 0;
        dom.node(row.group).tag() == Tag::Thead
            || (row.cells.iter().any(|cell| cell.is_header)
                && row.cells.iter().enumerate().all(|cell| cell.1.is_header || is_corner(cell)))
    };
    let is_bold = |row: &TableRow| {
        let (all, bold) = row.cells.iter().map(|cell| texts(cell.element)).fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
        all > 1 && all == bold
    };
    match rows.iter().take_while(is_header).count() {
        0 => usize::from(rows.len() > 1 && is_bold(&rows[0]) && !is_bold(&rows[1])),
        count if count > MOST_HEADER_ROWS || count == rows.len() => 1,
        // A later row of one header is the title of a group of rows.
        count => 1 + rows[1..count].iter().take_while(|row| row.cells.len() > 1).count(),
    }
}

fn is_data(dom: &Dom, rows: &[TableRow], columns: usize, has_header: bool) -> bool {
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let is_declared = has_header || cells().any(|cell| cell.is_header);
    let is_grid = rows.len() > 1 && columns > 1;
    (is_grid || (has_header && (rows.len() > 1 || columns > 1)))
        && cells().all(|cell| fits_in_cell(dom.node(cell.element), is_declared))
}

/// Whether content is small and plain enough for a cell. A table with headers gets more benefit of the doubt.
fn fits_in_cell(cell: Node<'_>, has_headers: bool) -> bool {
    let (most_nodes, most_bytes, most_paragraphs) = if has_headers { (1000, 6000, 30) } else { (150, 1000, 3) };
    let (mut bytes, mut paragraphs) = (0, 0);
    cell.descendants().enumerate().all(|(count, node)| {
        let tag = node.tag();
        let is_code = node.parent().is_some_and(|parent| matches!(parent.tag(), Tag::Script | Tag::Style));
        bytes += node.text().filter(|_| !is_code).map_or(0, |text| text.trim_ascii().len());
        paragraphs += usize::from(tag == Tag::P);
        let is_structure =
            heading_rank(tag).is_some() || matches!(tag, Tag::Table | Tag::Pre | Tag::Blockquote | Tag::Hr);
        count < most_nodes && bytes <= most_bytes && paragraphs <= most_paragraphs && (has_headers || !is_structure)
    })
}
