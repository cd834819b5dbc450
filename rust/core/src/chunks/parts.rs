//! The units that chunks are made of: blocks, and the sentences, lines or words of a large one.

use std::iter::{once, successors};
use std::ops::Range;

use super::{ChunkOptions, Printer};
use crate::flatten::{BlockKind, ContainerKind, Extent, Flow, MarkKind, OBJECT};
use crate::page::Page;
use crate::prune::{Piece, Selection, first_sentence_end};
use crate::semantics::aria::shown_value;
use crate::view::{Format, RenderOptions};

/// A part that takes more than this share of a chunk is divided, in case it has to be cut.
const LARGEST_SHARE: f32 = 1.0 / 3.0;
/// A usual line of the JSON format, less its text.
const JSON_NODE: &str = r##"{"id":100,"role":"text","name":"","state":{},"attributes":{},"selector":"#main > p:nth-child(3)","headings":["One heading","Another"]}"##;
/// About what the `| --- |` of a table's column takes.
pub const TOKENS_PER_COLUMN: f32 = 3.0;

#[derive(Debug, Clone, Copy)]
pub struct Part {
    /// The piece of the selection that it comes from.
    pub piece: u32,
    pub block: u32,
    pub text: Extent,
    /// About how many tokens it adds to a chunk.
    pub size: f32,
}

pub struct Parts<'a> {
    pub page: &'a Page,
    pub options: ChunkOptions,
    pub all: Vec<Part>,
    /// By block: its parts, of which it has none if it is not selected.
    pub of_block: Vec<Extent>,
    selection: &'a Selection,
}

impl<'a> Parts<'a> {
    pub fn new<P: Printer>(
        page: &'a Page,
        selection: &'a Selection,
        options: ChunkOptions,
        printer: &mut P,
    ) -> Result<Self, P::Error> {
        let whole = (0..).zip(&selection.pieces).filter_map(|(piece, own)| match *own {
            Piece::Text { block, text } => Some(Part { piece, block, text, size: f32::NAN }),
            _ => None,
        });
        let mut parts = Self { page, options, all: whole.collect(), of_block: Vec::new(), selection };
        let limit = parts.limit();
        parts.measure(printer)?;
        for divide in [Part::sentences, Part::runs_of_words] {
            let divided = |part: &Part| match part.size > LARGEST_SHARE * limit {
                true => divide(part, &page.flow, limit),
                false => vec![*part],
            };
            parts.all = parts.all.iter().flat_map(divided).collect();
            parts.measure(printer)?;
        }
        parts.of_block = vec![Extent::default(); page.flow.blocks.len()];
        for (index, part) in parts.all.iter().enumerate() {
            let own = &mut parts.of_block[part.block as usize];
            *own = Extent::new(if own.is_empty() { index } else { own.start as usize }, index + 1);
        }
        Ok(parts)
    }

    pub fn limit(&self) -> f32 {
        self.options.max_tokens as f32
    }

    /// Gives a size to each part that has none yet.
    fn measure<P: Printer>(&mut self, printer: &mut P) -> Result<(), P::Error> {
        let texts: Vec<_> = self.all.iter().filter(|part| part.size.is_nan()).map(|part| self.likeness(part)).collect();
        for (part, tokens) in self.all.iter_mut().filter(|part| part.size.is_nan()).zip(printer.count(&texts)?) {
            part.size = tokens as f32;
        }
        Ok(())
    }

    /// A text with about the tokens that a part prints as. Printing each part by itself would take far longer.
    fn likeness(&self, part: &Part) -> String {
        let (page, flow, render) = (self.page, &self.page.flow, self.render_options(part));
        let block = &flow.blocks[part.block as usize];
        let (starts_block, has_markup) = (part.text.start == block.text.start, render.format != Format::Text);
        let mut text = flow.str(part.text).trim_end_matches(' ').replace(OBJECT, "");
        if starts_block && !text.is_empty() {
            text.insert_str(
                0,
                match (render.format, block.kind) {
                    (Format::Text, _) => "",
                    (Format::Json, _) => JSON_NODE,
                    (_, BlockKind::HeaderRow | BlockKind::Row) => "| ",
                    (Format::Semantic, _) => "[Text: \"\"] ",
                    (_, BlockKind::Heading(_)) => "## ",
                    (_, BlockKind::Code) => "```\n```\n",
                    _ if matches!(flow.container_of(block).kind, ContainerKind::Item { .. } | ContainerKind::Quote) => {
                        "- "
                    }
                    _ => "",
                },
            );
        }
        if let Some(number) = flow.item_number(part.block as usize).filter(|_| starts_block && has_markup) {
            text.insert_str(0, &format!("{number}."));
        }
        if render.format == Format::Markdown
            && flow
                .containers_around(block)
                .filter(|(_, around)| matches!(around.kind, ContainerKind::Item { .. } | ContainerKind::Quote))
                .nth(1)
                .is_some()
        {
            text.insert_str(0, "  ");
        }
        if has_markup && block.kind.is_row() {
            text = text.replace('\t', " | ") + " |";
        }
        if has_markup && starts_block && flow.container_of(block).blocks.start == part.block {
            text.push_str(&" --- |".repeat(self.columns(part)));
        }
        let marks = flow.marks_of(block);
        let from = marks.partition_point(|mark| mark.text.start < part.text.start);
        for mark in marks[from..].iter().take_while(|mark| mark.text.start < part.text.end) {
            let mut add = |addition: &str| text.push_str(addition);
            match mark.kind {
                MarkKind::Control { .. } => {
                    add(&shown_value(page.dom.node(mark.element)).unwrap_or_default());
                    add(match render.format {
                        Format::Semantic => ", id=100",
                        Format::Json => JSON_NODE,
                        _ => "",
                    });
                    if let Some(target) = page.link_target(mark.element).filter(|_| render.urls && has_markup) {
                        add(&format!(" []({target})"));
                    }
                }
                MarkKind::Image if render.images && has_markup => {
                    let source = page.image_source(mark.element).filter(|_| render.urls).unwrap_or_default();
                    add(&format!(" ![{}]({source})", page.image_text(mark.element)));
                }
                MarkKind::Strong | MarkKind::Emphasis | MarkKind::Code | MarkKind::Math { .. } if has_markup => {
                    add(" ** **")
                }
                _ => {}
            }
        }
        if part.text.end == block.text.end && !text.is_empty() {
            text.push('\n');
        }
        text
    }

    /// Of the table that a part is in, or 0.
    pub fn columns(&self, part: &Part) -> usize {
        match self.page.flow.container_of(&self.page.flow.blocks[part.block as usize]).kind {
            ContainerKind::Table { columns } => columns as usize,
            _ => 0,
        }
    }

    /// The rows of a table are plain text where its `| --- |` line alone would nearly fill a chunk.
    pub fn render_options(&self, part: &Part) -> RenderOptions {
        let render = self.options.render;
        let is_too_wide = self.columns(part) as f32 * TOKENS_PER_COLUMN > (1.0 - LARGEST_SHARE) * self.limit();
        if is_too_wide && render.format != Format::Json {
            RenderOptions { format: Format::Text, ..render }
        } else {
            render
        }
    }

    /// The size of all the parts before each, and of them all.
    pub fn sums(&self) -> Vec<f64> {
        running_sums(&self.all)
    }

    /// Scales these parts so that they add up to `size`.
    pub fn resize(&mut self, range: Range<usize>, size: f32) {
        let parts = &mut self.all[range];
        parts.iter_mut().for_each(|part| part.size = part.size.max(0.1));
        let factor = size.max(1.0) / parts.iter().map(|part| part.size).sum::<f32>();
        parts.iter_mut().for_each(|part| part.size *= factor);
    }

    /// By group: its parts, or an empty range.
    pub fn of_groups(&self) -> Vec<Range<usize>> {
        let groups = self.page.groups();
        let mut ranges = vec![0..0; groups.all.len()];
        for (index, part) in self.all.iter().enumerate() {
            for (group, _) in groups.around(part.block as usize) {
                ranges[group] = if ranges[group].is_empty() { index } else { ranges[group].start }..index + 1;
            }
        }
        ranges[0] = 0..self.all.len();
        ranges
    }

    /// These parts to be printed, with the marks of what the selection left out between them.
    pub fn selection(&self, parts: &[Part]) -> Selection {
        let (flow, mut pieces) = (&self.page.flow, Vec::new());
        for run in parts.chunk_by(|a, b| a.piece == b.piece && a.text.end == b.text.start) {
            let (first, last) = (run[0], run[run.len() - 1]);
            let earlier = &self.selection.pieces[..first.piece as usize];
            let marks = earlier.iter().rev().take_while(|piece| !matches!(piece, Piece::Text { .. })).count();
            if !pieces.is_empty() {
                pieces.extend_from_slice(&earlier[earlier.len() - marks..]);
            }
            let mut text = Extent { start: first.text.start, end: last.text.end };
            if text.end < flow.blocks[first.block as usize].text.end {
                // A line break in a cell is markup, and shows that the cell goes on.
                let is_row = flow.blocks[first.block as usize].kind.is_row();
                text.end =
                    text.start + flow.str(text).trim_end_matches([' ', if is_row { ' ' } else { '\n' }]).len() as u32;
            }
            pieces.push(Piece::Text { block: first.block, text });
        }
        Selection { pieces, option_filter: self.selection.option_filter.clone(), ..Selection::default() }
    }
}

pub fn running_sums(parts: &[Part]) -> Vec<f64> {
    let sums = parts.iter().scan(0.0, |sum, part| {
        *sum += f64::from(part.size);
        Some(*sum)
    });
    once(0.0).chain(sums).collect()
}

impl Part {
    /// Where each of its sentences starts, or each few lines of code.
    pub fn sentence_starts(self, flow: &Flow) -> impl Iterator<Item = u32> {
        let block = &flow.blocks[self.block as usize];
        let next = move |&start: &u32| Some(first_sentence_end(flow, block, Extent { start, ..self.text }));
        successors(Some(self.text.start), move |start| next(start).filter(|&end| end < self.text.end))
    }

    /// Its end from `start` on, with the size that it would have if all its text were alike.
    pub fn from(self, start: u32) -> Self {
        let text = Extent { start, ..self.text };
        Self { text, size: self.size * text.len() as f32 / self.text.len().max(1) as f32, ..self }
    }

    fn sentences(&self, flow: &Flow, _limit: f32) -> Vec<Self> {
        self.divided_at(self.sentence_starts(flow).collect())
    }

    /// A word is cut only if it is longer than a chunk, and so is a link, a formula or a span of code.
    fn runs_of_words(&self, flow: &Flow, limit: f32) -> Vec<Self> {
        let (text, marks) = (flow.str(self.text), flow.marks_of(&flow.blocks[self.block as usize]));
        let bytes_per_chunk = (text.len() as f32 * limit / self.size) as usize;
        let step = (bytes_per_chunk / 6).max(1);
        let is_in_mark = |at: usize| {
            let at = self.text.start + at as u32;
            let last = marks[..marks.partition_point(|mark| mark.text.start < at)].last();
            last.is_some_and(|mark| at < mark.text.end && mark.text.len() < bytes_per_chunk)
        };
        let next = |&start: &usize| {
            // Where the tokens are those of an address, cutting the words gains nothing.
            let reach = bytes_per_chunk.max(limit as usize);
            let rest = &text[start..];
            let near = &rest[..character_start(rest, reach).unwrap_or(rest.len())];
            let words = successors(word_start(near, step), |&at| word_start(near, at + 1));
            let anywhere =
                || word_start(near, step).or_else(|| word_start(near, 1)).or_else(|| character_start(rest, step));
            let end = words.into_iter().find(|at| !is_in_mark(start + at));
            end.or_else(|| anywhere().filter(|_| near.len() < rest.len())).map(|end| start + end)
        };
        self.divided_at(successors(Some(0), next).map(|at| self.text.start + at as u32).collect())
    }

    fn divided_at(self, starts: Vec<u32>) -> Vec<Self> {
        let ends = starts.iter().skip(1).chain([&self.text.end]);
        let size = if starts.len() == 1 { self.size } else { f32::NAN };
        starts.iter().zip(ends).map(|(&start, &end)| Self { text: Extent { start, end }, size, ..self }).collect()
    }
}

/// The first place from `from` on, other than the start and the end, that follows white space.
pub fn word_start(text: &str, from: usize) -> Option<usize> {
    (from.max(1)..text.len()).find(|&at| matches!(text.as_bytes()[at - 1], b' ' | b'\n' | b'\t'))
}

pub fn character_start(text: &str, from: usize) -> Option<usize> {
    (from.max(1)..text.len()).find(|&at| text.is_char_boundary(at))
}
