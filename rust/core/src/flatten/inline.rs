//! Reads a stretch of a block as text with marks that open and close, which is how every format writes it.

use super::{Block, Extent, Flow};

/// Marks are given by their index in [`Flow::marks`].
pub trait InlineSink<'a> {
    fn open(&mut self, mark: usize);
    fn text(&mut self, text: &'a str);
    fn close(&mut self, mark: usize);
}

impl Flow {
    /// Feeds `sink` the part `text` of `block`. Marks that reach outside it are cut to fit.
    pub fn read_inline<'a>(&'a self, block: &Block, text: Extent, sink: &mut impl InlineSink<'a>) {
        let before = self.marks_of(block).partition_point(|mark| mark.text.start < text.start);
        let first = block.marks.start as usize + before;
        let mut reader = InlineReader { flow: self, sink, position: text.start, innermost: None };
        if before > 0 {
            reader.open_around(first as u32 - 1);
        }
        for index in first..block.marks.end as usize {
            let mark = &self.marks[index];
            if mark.text.start >= text.end {
                break;
            }
            reader.close_up_to(mark.parent, text.end);
            reader.advance(mark.text.start);
            reader.open(index as u32);
        }
        reader.close_up_to(None, text.end);
        reader.advance(text.end);
    }
}

struct InlineReader<'a, 's, S> {
    flow: &'a Flow,
    sink: &'s mut S,
    position: u32,
    innermost: Option<u32>,
}

impl<'a, S: InlineSink<'a>> InlineReader<'a, '_, S> {
    /// Opens, outermost first, those of `index` and its parents that are still running.
    fn open_around(&mut self, index: u32) {
        let mark = &self.flow.marks[index as usize];
        if let Some(parent) = mark.parent {
            self.open_around(parent);
        }
        if mark.text.end > self.position {
            self.open(index);
        }
    }

    fn open(&mut self, index: u32) {
        self.sink.open(index as usize);
        self.innermost = Some(index);
    }

    fn close_up_to(&mut self, parent: Option<u32>, limit: u32) {
        while let Some(index) = self.innermost.filter(|&index| Some(index) != parent) {
            let mark = &self.flow.marks[index as usize];
            self.advance(mark.text.end.min(limit));
            self.sink.close(index as usize);
            self.innermost = mark.parent;
        }
    }

    fn advance(&mut self, to: u32) {
        if to > self.position {
            self.sink.text(self.flow.str(Extent { start: self.position, end: to }));
            self.position = to;
        }
    }
}
