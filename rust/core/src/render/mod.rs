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

/// What an entry of [`Columns`] is. Python's layout compares these numbers, so their order matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    /// A paragraph, or a run of paragraphs or of the view's lines that needs no more laying out.
    Text = 0,
    /// The text starts with the `#`s of its level.
    Heading = 1,
    /// The first line of the text is the language.
    Code = 2,
    Rule = 3,
    /// Starts a table. Cells are separated by tabs.
    HeaderRow = 4,
    /// More rows of the table, one a line.
    Row = 5,
    /// More items of the bullet list that is open at this depth, one a line. All but the first have `- ` before them.
    Bullets = 6,
    /// The same, for items that start a list.
    FirstBullets = 7,
    /// Opens a list item around the entries that follow. The text is its number, if it has one.
    Item = 8,
    /// An item that does not continue the list before it.
    FirstItem = 9,
    Quote = 10,
}

#[derive(Debug)]
pub struct Columns {
    pub kinds: Vec<u8>,
    /// How many items and quotes each entry is in.
    pub depths: Vec<u8>,
    /// How many semantic nodes were printed.
    pub nodes: usize,
    text: String,
    ends: Vec<usize>,
}

impl Columns {
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        let start = |index: usize| index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        self.ends.iter().enumerate().map(move |(index, &end)| &self.text[start(index)..end])
    }

    fn push(&mut self, kind: Kind, depth: usize, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
        self.kinds.push(kind as u8);
        self.depths.push(depth as u8);
    }

    /// Adds to the last entry if it is of this kind and depth. Each entry costs Python as much as a block costs us.
    #[inline(always)]
    fn extend(&mut self, kind: Kind, depth: usize, separator: &str, text: &str) {
        let is_like = |&last: &u8| last == kind as u8 || (kind == Kind::Bullets && last == Kind::FirstBullets as u8);
        let continues = self.kinds.last().is_some_and(is_like) && self.depths.last() == Some(&(depth as u8));
        match self.ends.last_mut().filter(|_| continues) {
            Some(end) => {
                self.text.push_str(separator);
                self.text.push_str(text);
                *end = self.text.len();
            }
            None => self.push(kind, depth, text),
        }
    }

    /// Adds a line to the bullet that the last entry opens, so that the two are one entry. False if it opens none.
    fn fill_bullet(&mut self, line: &str) -> bool {
        let has_no_number = self.texts().next_back() == Some("");
        let (Some(kind), Some(end)) = (self.kinds.last_mut().filter(|_| has_no_number), self.ends.last_mut()) else {
            return false;
        };
        *kind = match *kind {
            kind if kind == Kind::Item as u8 => Kind::Bullets as u8,
            kind if kind == Kind::FirstItem as u8 => Kind::FirstBullets as u8,
            _ => return false,
        };
        self.text.push_str(line);
        *end = self.text.len();
        true
    }

    /// Adds a row, less the columns that its table gave up.
    fn push_kept_cells(
        &mut self,
        selection: &Selection,
        block: &Block,
        row: &str,
        starts_table: Option<usize>,
        depth: usize,
    ) {
        let narrowed = &selection.narrowed;
        let width = |all: usize| narrowed.columns_of(block).map_or(all, |kept| kept.count_ones() as usize + 1);
        self.push_row(
            &narrowed.printed_cells(block, row),
            block.kind == BlockKind::HeaderRow,
            starts_table.map(width),
            depth,
        );
    }

    /// Adds a row. One that starts a table gets a header of the table's full width, empty if there is none.
    fn push_row(&mut self, row: &str, is_header: bool, starts_table: Option<usize>, depth: usize) {
        match starts_table {
            Some(columns) if is_header => {
                let missing = columns.saturating_sub(row.split('\t').count());
                self.push(Kind::HeaderRow, depth, &[row, &"\t".repeat(missing)].concat());
            }
            Some(columns) => {
                self.push(Kind::HeaderRow, depth, &"\t".repeat(columns.saturating_sub(1)));
                self.push(Kind::Row, depth, row);
            }
            None => self.extend(Kind::Row, depth, "\n", row),
        }
    }
}

pub fn render(page: &Page, selection: &Selection, options: RenderOptions) -> Result<Columns> {
    let entries = selection.pieces.len();
    // Markup and addresses add less than this to nearly every page.
    let bytes = page.flow.text.len().min(entries.saturating_mul(USUAL_BLOCK_BYTES)) + entries * 128;
    let (kinds, depths, ends) = (Vec::with_capacity(entries), Vec::with_capacity(entries), Vec::with_capacity(entries));
    let mut columns = Columns { kinds, depths, nodes: 0, text: String::with_capacity(bytes), ends };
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
