//! Cuts a page into pieces for retrieval, each within a number of tokens. See docs/chunks.md.
//!
//! `parts` divides the text into blocks and sentences, and measures them. `cuts` chooses the cheapest places to cut.
//! Each chunk is then printed and counted, and one that proves too large is planned again.

mod context;
mod cuts;
mod parts;
mod place;

use std::collections::VecDeque;

use crate::page::Page;
use crate::prune::Selection;
use crate::view::{Format, RenderOptions};
use cuts::Cuts;
use parts::{Part, Parts, character_start, word_start};
use place::Places;

const CHUNKS_TO_REPLAN: usize = 4;

/// The layout and the tokenizer, which are the caller's.
pub trait Printer {
    type Error;

    fn print(&mut self, selection: &Selection, options: RenderOptions) -> Result<String, Self::Error>;
    /// The tokens of each text.
    fn count(&mut self, texts: &[String]) -> Result<Vec<usize>, Self::Error>;
}

#[derive(Debug, Clone, Copy)]
pub struct ChunkOptions {
    pub max_tokens: usize,
    pub overlap: usize,
    pub render: RenderOptions,
}

#[derive(Debug)]
pub struct Chunk {
    pub text: String,
    /// Over `max_tokens` only where a single character is.
    pub tokens: usize,
    /// Outermost first.
    pub headings: Vec<String>,
    pub url: Option<String>,
    /// The id of its first node.
    pub id: Option<u32>,
}

pub fn chunks<P: Printer>(
    page: &Page,
    selection: &Selection,
    options: ChunkOptions,
    printer: &mut P,
) -> Result<Vec<Chunk>, P::Error> {
    let parts = Parts::new(page, selection, options, printer)?;
    let mut chunker = Chunker { parts, places: Places::new(page), printer, chunks: Vec::new() };
    chunker.measure_close_fits()?;
    chunker.run()?;
    Ok(chunker.chunks)
}

struct Chunker<'a, P> {
    parts: Parts<'a>,
    places: Places<'a>,
    printer: &'a mut P,
    chunks: Vec<Chunk>,
}

impl<P: Printer> Chunker<'_, P> {
    /// The sizes of parts add up to a little more than the size of their text. That must not cut a group that fits.
    fn measure_close_fits(&mut self) -> Result<(), P::Error> {
        const CLOSE: f32 = 1.25;
        let (limit, sums) = (self.parts.limit(), self.parts.sums());
        let mut measured_to = 0;
        for range in self.parts.of_groups() {
            let size = (sums[range.end] - sums[range.start]) as f32;
            if range.start >= measured_to && size > limit && size <= CLOSE * limit {
                let own = self.parts.all[range.clone()].to_vec();
                let (_, tokens) = self.print(&own, self.parts.options.render)?;
                if tokens as f32 <= limit {
                    measured_to = range.end;
                    self.parts.resize(range, tokens as f32 - 0.01);
                }
            }
        }
        Ok(())
    }

    fn run(&mut self) -> Result<(), P::Error> {
        let cuts = Cuts::new(&self.parts);
        let mut waiting: VecDeque<_> = cuts.plan(&self.parts, 0..self.parts.all.len()).into();
        while let Some(range) = waiting.pop_front() {
            let context = context::before(&self.parts, range.start);
            let own = self.parts.all[range.clone()].to_vec();
            let (text, tokens) =
                self.print(&[&context.parts[..], &own].concat(), self.parts.render_options(&own[0]))?;
            if tokens <= self.parts.options.max_tokens {
                self.add(text, tokens, &own);
            } else if let [part] = own[..] {
                self.add_oversized(part)?;
            } else {
                self.parts.resize(range.clone(), tokens as f32 - context.size);
                // What is left over may fit in the next chunks.
                let end =
                    waiting.drain(..waiting.len().min(CHUNKS_TO_REPLAN)).next_back().map_or(range.end, |next| next.end);
                let mut again = cuts.plan(&self.parts, range.start..end);
                if again[0].end >= range.end {
                    let middle = range.start.midpoint(range.end);
                    again = vec![range.start..middle, middle..end];
                }
                again.into_iter().rev().for_each(|range| waiting.push_front(range));
            }
        }
        Ok(())
    }

    /// Gives up the repeated text, then the addresses, and then the markup.
    fn add_oversized(&mut self, part: Part) -> Result<(), P::Error> {
        let render = self.parts.render_options(&part);
        for options in [render, RenderOptions { urls: false, ..render }] {
            let (text, tokens) = self.print(&[part], options)?;
            if tokens <= self.parts.options.max_tokens {
                self.add(text, tokens, &[part]);
                return Ok(());
            }
        }
        let (text, _) = self.print(&[part], RenderOptions { format: Format::Text, ..render })?;
        // A format with ids prints a label as the name of its field, and plain text prints no names.
        let (page, nodes) = (self.parts.page, self.parts.page.nodes());
        let own = nodes.touching(&page.flow, part.block as usize, part.text).map(|(index, _)| &nodes.all[index]);
        let fields = own.filter(|node| render.format.has_ids() && node.role.is_field());
        let names = fields.map(|field| page.whole_name_of(field)).filter(|name| !text.contains(&**name));
        let names: String = names.map(|name| format!("{name} ")).collect();
        self.add_plain(&(names + &text), part)
    }

    /// The last resort, which also cuts what the flow cannot, such as the long value of a field.
    fn add_plain(&mut self, plain: &str, part: Part) -> Result<(), P::Error> {
        let plain = plain.trim();
        let text = match self.parts.options.render.format {
            Format::Json if !plain.is_empty() => serde_json::json!({"role": "text", "name": plain}).to_string(),
            _ => plain.to_owned(),
        };
        let tokens = self.printer.count(std::slice::from_ref(&text))?[0];
        let half = plain.len() / 2;
        let middle = || {
            word_start(plain, half)
                .or_else(|| plain.rfind([' ', '\n', '\t']))
                .or_else(|| character_start(plain, half))
                .or_else(|| character_start(plain, 1))
        };
        match (tokens > self.parts.options.max_tokens).then(middle).flatten() {
            Some(middle) => {
                [&plain[..middle], &plain[middle..]].into_iter().try_for_each(|half| self.add_plain(half, part))?
            }
            None => self.add(text, tokens, &[part]),
        }
        Ok(())
    }

    fn print(&mut self, parts: &[Part], options: RenderOptions) -> Result<(String, usize), P::Error> {
        let text = self.printer.print(&self.parts.selection(parts), options)?;
        let tokens = self.printer.count(std::slice::from_ref(&text))?[0];
        Ok((text, tokens))
    }

    fn add(&mut self, text: String, tokens: usize, own: &[Part]) {
        if !text.trim().is_empty() {
            let (headings, url) = self.places.of(own);
            self.chunks.push(Chunk { text, tokens, headings, url, id: self.places.first_id(own) });
        }
    }
}
