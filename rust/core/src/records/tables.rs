//! The tables of data, cell by cell.

use super::{Place, Records};
use crate::flatten::{BlockKind, Container, ContainerKind, Extent, MarkKind};
use crate::groups::markup::each;

#[derive(Debug, Clone)]
pub struct Table {
    pub caption: Option<String>,
    pub header: Option<Vec<String>>,
    /// All as long as the header. A cell that spans others is in the first of them.
    pub rows: Vec<Vec<String>>,
    pub place: Place,
}

impl Records<'_> {
    pub fn tables(&self) -> Vec<Table> {
        let table = |container: &Container| {
            let ContainerKind::Table { columns } = container.kind else { return None };
            let first = container.blocks.start;
            let mut rows = each(container.blocks).map(|block| self.row(block, columns as usize));
            let header = (self.markup.block(first).kind == BlockKind::HeaderRow).then(|| rows.next()).flatten();
            let (caption, blocks) = (self.caption_of(container), container.blocks);
            let text = each(caption).map(|block| self.line(self.whole_line(block))).collect::<Vec<_>>().join(" ");
            let place = Place {
                blocks: Extent { start: caption.start, ..blocks },
                id: Some(self.page.id_of(self.page.nodes().of_blocks(blocks).start as usize)),
            };
            Some(Table { caption: Some(text).filter(|text| !text.is_empty()), header, rows: rows.collect(), place })
        };
        self.page.flow.containers.iter().filter_map(table).collect()
    }

    /// The blocks before a table's rows that are inside its element.
    pub(super) fn caption_of(&self, table: &Container) -> Extent {
        let is_inside = |&block: &u32| {
            self.markup.outward(self.markup.block(block).element).take(8).any(|outer| outer.id() == table.element)
        };
        let start = (0..table.blocks.start).rev().take_while(is_inside).last();
        Extent { start: start.unwrap_or(table.blocks.start), end: table.blocks.start }
    }

    fn row(&self, block: u32, columns: usize) -> Vec<String> {
        let marks = self.page.flow.marks_of(self.markup.block(block));
        let text = |cell: Extent| {
            let words = self.plain(cell);
            if !words.is_empty() {
                return words;
            }
            // A tick or a flag is all that some cells say.
            let own = marks[marks.partition_point(|mark| mark.text.start < cell.start)..]
                .iter()
                .take_while(|mark| mark.text.start < cell.end);
            let mut names =
                own.filter(|mark| mark.kind == MarkKind::Image).map(|mark| self.page.image_text(mark.element));
            names.find(|name| !name.is_empty()).unwrap_or_default().into_owned()
        };
        let mut cells: Vec<String> = self.cells(block).map(text).collect();
        cells.resize(columns.max(cells.len()), String::new());
        cells
    }
}
