//! The list items and quotes around a block: their markers, and the indentation of the lines inside them.

use crate::base::bytes::ByteSet;
use crate::flatten::{Block, ContainerKind, Flow};
use crate::page::Page;
use crate::render::Columns;

/// What was written last, and in how many items and quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Nothing,
    /// That of an item or a quote. What comes next goes on its line.
    Marker,
    Paragraph(usize),
    OtherBlock(usize),
}

pub(super) struct Nesting<'a> {
    flow: &'a Flow,
    /// See [`Page::indents`].
    printed: &'a [(u32, u8)],
    /// The containers of the open items and quotes, each with the length of the indent outside it.
    open: Vec<(u32, usize)>,
    opening: Vec<u32>,
    indent: String,
    /// By depth: the marker of the latest list, without its number.
    markers: Vec<&'static str>,
    last: Last,
}

impl<'a> Nesting<'a> {
    pub fn new(page: &'a Page) -> Self {
        let (open, opening, indent, markers) = Default::default();
        Self { flow: &page.flow, printed: page.indents(), open, opening, indent, markers, last: Last::Nothing }
    }

    pub fn has_written(&self) -> bool {
        self.last != Last::Nothing
    }

    pub fn is_nested(&self, block: &Block) -> bool {
        self.printed[block.container as usize].1 > 0
    }

    /// What starts each line of the latest block but its first.
    pub fn indent(&self) -> &str {
        &self.indent
    }

    pub fn write_paragraph(&mut self, container: u32, text: &str, columns: &mut Columns) {
        self.write_block(container, text, columns);
        self.last = Last::Paragraph(self.open.len());
    }

    pub fn write_block(&mut self, container: u32, text: &str, columns: &mut Columns) {
        self.start_block(container, columns);
        let mut copied = 0;
        if !self.indent.is_empty() {
            for end in ByteSet::of(b"\n").find_all(text.as_bytes()).map(|at| at + 1) {
                let is_empty = matches!(text.as_bytes().get(end), None | Some(b'\n'));
                columns.write([&text[copied..end], if is_empty { self.indent.trim_ascii_end() } else { &self.indent }]);
                copied = end;
            }
        }
        columns.write([&text[copied..]]);
    }

    /// Writes all that goes before a block in this container: the markers of what is not open yet, or a blank line.
    pub fn start_block(&mut self, container: u32, columns: &mut Columns) {
        let containers = &self.flow.containers;
        let (mut inner, depth) = self.printed[container as usize];
        let mut shared = usize::from(depth);
        while shared > 0 && self.open.get(shared - 1).is_none_or(|&(open, _)| open != inner) {
            self.opening.push(inner);
            inner = self.printed[containers[inner as usize].parent as usize].0;
            shared -= 1;
        }
        let mut sibling = self.open.get(shared).map(|&(index, outer_indent)| {
            self.indent.truncate(outer_indent);
            index
        });
        self.open.truncate(shared);
        while let Some(index) = self.opening.pop() {
            self.open_one(index, sibling.take(), columns);
        }
        self.start_line(true, columns);
        self.last = Last::OtherBlock(self.open.len());
    }

    /// `sibling` is the item or quote that has just ended at this depth.
    fn open_one(&mut self, index: u32, sibling: Option<u32>, columns: &mut Columns) {
        let (containers, depth, outer_indent) = (&self.flow.containers, self.open.len(), self.indent.len());
        let container = &containers[index as usize];
        self.markers.resize(self.markers.len().max(depth + 1), "");
        if let ContainerKind::Item { number } = container.kind {
            // Renderers count on from a list's first number, so a jump has to start a new list.
            let before = ContainerKind::Item { number: number.map(|number| number.saturating_sub(1)) };
            let sibling = sibling.map(|sibling| &containers[sibling as usize]);
            let number = number.filter(|number| (0..=999_999_999).contains(number));
            let continues =
                sibling.is_some_and(|item| item.parent == container.parent && item.kind == before) && number != Some(0);
            if !continues {
                self.markers[depth] = self.new_marker(number.is_some());
            }
            // A nested list may follow its item's text directly, unless it starts at a number other than 1.
            let follows_text = depth > 0 && self.last == Last::Paragraph(depth) && matches!(number, None | Some(1));
            self.start_line(!continues && !follows_text, columns);
            let mut digits = itoa::Buffer::new();
            let (number, marker) = (number.map_or("", |number| digits.format(number)), self.markers[depth]);
            columns.write([number, marker]);
            self.indent.extend(std::iter::repeat_n(' ', number.len() + marker.len()));
        } else {
            self.start_line(true, columns);
            columns.write(["> "]);
            self.indent.push_str("> ");
            self.markers[depth] = "";
        }
        self.open.push((index, outer_indent));
        self.last = Last::Marker;
    }

    /// Two lists in a row would merge into one unless their markers differ.
    fn new_marker(&self, is_numbered: bool) -> &'static str {
        let (depth, [usual, other]) = (self.open.len(), if is_numbered { [". ", ") "] } else { ["- ", "* "] });
        let was_inside = matches!(self.last, Last::Paragraph(last) | Last::OtherBlock(last) if last > depth);
        if was_inside && self.markers[depth] == usual { other } else { usual }
    }

    #[inline]
    fn start_line(&self, after_blank_line: bool, columns: &mut Columns) {
        if matches!(self.last, Last::Nothing | Last::Marker) {
            return;
        }
        if after_blank_line {
            columns.write(["\n", self.indent.trim_ascii_end()]);
        }
        columns.write(["\n", &self.indent]);
    }
}
