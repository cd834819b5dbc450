//! About how many tokens a unit takes, without a tokenizer.

use super::units::{Shape, Unit};
use crate::dom::Tag;
use crate::flatten::MarkKind;
use crate::page::Page;
use crate::semantics::aria;
use crate::view::{OptionFilter, RenderOptions, ViewWriter};

/// What `[Text: "…"]` and its line break cost, which a sentence saves by joining the one beside it.
const LINE_TOKENS: usize = 5;

pub(super) struct Costs<'a> {
    page: &'a Page,
    options: RenderOptions,
    writer: ViewWriter<'a>,
}

impl<'a> Costs<'a> {
    pub fn new(page: &'a Page, options: RenderOptions, option_filter: &'a OptionFilter) -> Self {
        Self { page, options, writer: ViewWriter::new(page, options).filtering(option_filter) }
    }

    /// `joins` says that another sentence of the same line is printed next to this one.
    pub fn of(&mut self, unit: &Unit, joins: bool) -> usize {
        let flow = &self.page.flow;
        // Finding the column of a part of a row takes a pass over the row.
        let is_part_of_row = unit.shape == Shape::Row && unit.text != flow.blocks[unit.block as usize].text;
        if !self.options.format.has_ids() || is_part_of_row {
            return estimate(flow.str(unit.text)) + self.additions(unit) + usize::from(!joins);
        }
        if unit.shape == Shape::Silent || (unit.shape == Shape::Image && !self.options.images) {
            return 0;
        }
        let text = self.page.nodes().all[unit.node as usize].text.intersect(unit.text);
        let tokens = estimate(self.writer.line(unit.node as usize, text));
        if joins { tokens.saturating_sub(LINE_TOKENS).max(1) } else { tokens }
    }

    /// What Markdown adds for links, images and the values of fields.
    fn additions(&self, unit: &Unit) -> usize {
        let (page, options) = (self.page, self.options);
        let marks = page.flow.marks_of(&page.flow.blocks[unit.block as usize]);
        let from = marks.partition_point(|mark| mark.text.start < unit.text.start);
        let own = marks[from..].iter().take_while(|mark| mark.text.start < unit.text.end);
        own.filter_map(|mark| match mark.kind {
            MarkKind::Control { .. } if page.dom.node(mark.element).tag() != Tag::A => {
                Some(estimate(&aria::shown_value(page.dom.node(mark.element))?))
            }
            MarkKind::Control { .. } if options.urls => Some(estimate(&page.link_target(mark.element)?) + 2),
            MarkKind::Image if options.urls && options.images => Some(estimate(&page.image_source(mark.element)?) + 2),
            _ => None,
        })
        .sum()
    }
}

/// Follows how o200k_base splits text: a common word is one token, and so are three digits or a few signs.
pub fn estimate(text: &str) -> usize {
    #[derive(PartialEq)]
    enum Class {
        Space,
        Letter,
        Digit,
        Sign,
        Other,
    }
    let class = |byte: &u8| match byte {
        b' ' => Class::Space,
        b'a'..=b'z' | b'A'..=b'Z' => Class::Letter,
        b'0'..=b'9' => Class::Digit,
        0x80.. => Class::Other,
        _ => Class::Sign,
    };
    let tenths = |run: &[u8]| match class(&run[0]) {
        Class::Space => run.len() - 1,
        Class::Letter => 10 + run.len().saturating_sub(7) * 2,
        Class::Digit => run.len().div_ceil(3) * 10 + 2,
        Class::Sign => run.len().div_ceil(3) * 9,
        Class::Other => run.len() * 5 / 2,
    };
    text.as_bytes().chunk_by(|a, b| class(a) == class(b)).map(tenths).sum::<usize>().div_ceil(10)
}
