//! Writes the surviving blocks as columns, with their text escaped for one format. Python lays the columns out.

mod json;
mod markdown;
mod plain;
mod structure;
mod tabs;
mod view;

pub use json::describe;
#[cfg(feature = "dev")]
pub use plain::words_of;
pub use structure::structure;

use crate::base::Result;
use crate::flatten::{Block, BlockKind, ContainerKind};
use crate::page::Page;
use crate::prune::Selection;
use crate::view::{Format, RenderOptions, USUAL_BLOCK_BYTES};

/// What an entry of [`Columns`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    /// A run of lines that needs no more laying out.
    Text,
    /// The first line of the text is the language.
    Code,
    /// Starts a table. Cells are separated by tabs.
    HeaderRow,
    /// More rows of the table, one a line.
    Row,
}

#[derive(Debug)]
pub struct Columns {
    pub kinds: Vec<u8>,
    /// The entries that stand in a list item or a quote, each with what starts its later lines.
    pub indents: Vec<(usize, String)>,
    /// How many semantic nodes were printed.
    pub nodes: usize,
    text: String,
    ends: Vec<usize>,
}

impl Columns {
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        let start = |index: usize| index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        self.ends.iter().enumerate().map(move |(index, &end)| &self.text[start(index)..end])
    }

    fn push(&mut self, kind: Kind, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
        self.kinds.push(kind as u8);
    }

    /// Adds a line to the last entry if that is of this kind. Each entry costs Python as much as a block costs us.
    #[inline(always)]
    fn add_line(&mut self, kind: Kind, line: &str) {
        if self.kinds.last() == Some(&(kind as u8)) { self.lengthen(["\n", line]) } else { self.push(kind, line) }
    }

    /// Adds to the run of text that is the last entry, or starts one.
    #[inline(always)]
    fn write<const N: usize>(&mut self, texts: [&str; N]) {
        if self.kinds.last() != Some(&(Kind::Text as u8)) {
            self.push(Kind::Text, "");
        }
        self.lengthen(texts);
    }

    #[inline(always)]
    fn lengthen<const N: usize>(&mut self, texts: [&str; N]) {
        for text in texts.into_iter().filter(|text| !text.is_empty()) {
            self.text.push_str(text);
        }
        if let Some(end) = self.ends.last_mut() {
            *end = self.text.len();
        }
    }

    /// Indents the entries that `add` adds.
    fn indented(&mut self, indent: &str, add: impl FnOnce(&mut Self)) {
        let first = self.kinds.len();
        add(self);
        if !indent.is_empty() {
            self.indents.extend((first..self.kinds.len()).map(|entry| (entry, indent.to_owned())));
        }
    }

    /// Adds a row, less the columns that its table gave up.
    fn push_kept_cells(&mut self, selection: &Selection, block: &Block, row: &str, starts_table: Option<usize>) {
        let narrowed = &selection.narrowed;
        let width = |all: usize| narrowed.columns_of(block).map_or(all, |kept| kept.count_ones() as usize + 1);
        self.push_row(&narrowed.printed_cells(block, row), block.kind == BlockKind::HeaderRow, starts_table.map(width));
    }

    /// Adds a row. One that starts a table gets a header of the table's full width, empty if there is none.
    fn push_row(&mut self, row: &str, is_header: bool, starts_table: Option<usize>) {
        match starts_table {
            Some(columns) if is_header => {
                let missing = columns.saturating_sub(row.split('\t').count());
                self.push(Kind::HeaderRow, &[row, &"\t".repeat(missing)].concat());
            }
            Some(columns) => {
                self.push(Kind::HeaderRow, &"\t".repeat(columns.saturating_sub(1)));
                self.push(Kind::Row, row);
            }
            None => self.add_line(Kind::Row, row),
        }
    }
}

pub fn render(page: &Page, selection: &Selection, options: RenderOptions) -> Result<Columns> {
    let entries = selection.pieces.len();
    // Markup and addresses add less than this to nearly every page.
    let bytes = page.flow.text.len().min(entries.saturating_mul(USUAL_BLOCK_BYTES)) + entries * 128;
    let (kinds, ends) = (Vec::with_capacity(entries), Vec::with_capacity(entries));
    let mut columns = Columns { kinds, indents: Vec::new(), nodes: 0, text: String::with_capacity(bytes), ends };
    match options.format {
        Format::Semantic => view::render(page, selection, options, &mut columns),
        Format::Markdown => markdown::render(page, selection, options, &mut columns),
        Format::Text => plain::render(page, selection, &mut columns),
        Format::Json => json::render(page, selection, options, &mut columns)?,
    }
    Ok(columns)
}

/// Follows which table the rows are in.
#[derive(Default)]
struct Tables(Option<u32>);

impl Tables {
    /// The number of columns, if this block is a row that does not continue the table of the block before it.
    fn starts(&mut self, page: &Page, block: &Block) -> Option<usize> {
        let previous = std::mem::replace(&mut self.0, block.kind.is_row().then_some(block.container));
        match page.flow.container_of(block).kind {
            ContainerKind::Table { columns } if previous != self.0 => Some(columns as usize),
            _ => None,
        }
    }
}
