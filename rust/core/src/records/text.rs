//! The text of a record's fields.

use super::Records;
use crate::base::text::normalise;
use crate::dom::Attr;
use crate::flatten::{CELL_BREAK, Extent, MarkKind, OBJECT};
use crate::groups::markup::each;
use crate::groups::posts::Phrase;

impl Records<'_> {
    /// On one line, with a space between words that only their styled elements set apart, such as a brand and a model.
    pub(super) fn line(&self, phrase: Phrase) -> String {
        let (flow, dom) = (&self.page.flow, &self.page.dom);
        let (mut line, mut written) = (String::new(), phrase.text.start);
        let sources = self.markup.sources(phrase.block);
        let first = sources.partition_point(|source| source.text.end <= phrase.text.start);
        for pair in sources[first..].windows(2).take_while(|pair| pair[1].text.start < phrase.text.end) {
            let is_word = |text: Extent| text.len() > 1 && flow.str(text).starts_with(char::is_uppercase);
            let is_styled =
                pair.iter().all(|source| dom.node(source.parent).class_list().is_some() && is_word(source.text));
            if pair[0].text.end == pair[1].text.start && pair[0].parent != pair[1].parent && is_styled {
                line.extend([flow.str(Extent { start: written, end: pair[1].text.start }), " "]);
                written = pair[1].text.start;
            }
        }
        line.push_str(flow.str(Extent { start: written, ..phrase.text }));
        normalise(&line).into_owned()
    }

    /// With its line breaks, and without pictures and fields.
    pub(super) fn plain(&self, text: Extent) -> String {
        let text = self.page.flow.str(self.page.flow.trim(text));
        if !text.contains(OBJECT) {
            return text.to_owned();
        }
        text.split('\n').map(normalise).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// The cells of a row, or the whole of any other block.
    pub(super) fn cells(&self, block: u32) -> impl Iterator<Item = Extent> + Clone {
        let block = self.markup.block(block);
        let mut start = block.text.start as usize;
        self.page.flow.str(block.text).split(|c| c == CELL_BREAK && block.kind.is_row()).map(move |cell| {
            let extent = Extent::new(start, start + cell.len());
            start += cell.len() + 1;
            extent
        })
    }

    /// The address of the first picture in these blocks that is no icon.
    pub(super) fn picture_in(&self, blocks: Extent) -> Option<String> {
        const LEAST_PIXELS: u32 = 48;
        let marks = each(blocks).flat_map(|block| self.page.flow.marks_of(self.markup.block(block)));
        let is_large = |element| {
            let width = self.page.dom.node(element).attr(Attr::Width).and_then(|width| width.parse::<u32>().ok());
            width.is_none_or(|width| width >= LEAST_PIXELS)
        };
        let mut pictures = marks.filter(|mark| mark.kind == MarkKind::Image && is_large(mark.element));
        pictures.find_map(|mark| self.page.image_source(mark.element)).map(Into::into)
    }
}
