//! About how many tokens a unit takes, without a tokenizer.

use super::markers::{COUNT_TOKENS, CUT_TOKENS};
use super::selection::NarrowedTables;
use super::units::{Shape, Unit};
use crate::dom::Tag;
use crate::flatten::{BlockKind, MarkKind};
use crate::page::Page;
use crate::semantics::aria;
use crate::view::{Format, JoinKey, Joining, OptionFilter, RenderOptions, ViewWriter};

/// What `[Text: "…"]` and its line break cost, which a text saves by joining the one beside it.
pub(super) const LINE_TOKENS: usize = 5;

pub(super) struct Costs<'a> {
    page: &'a Page,
    options: RenderOptions,
    joining: Joining,
    writer: ViewWriter<'a>,
}

impl<'a> Costs<'a> {
    pub fn new(page: &'a Page, options: RenderOptions, option_filter: &'a OptionFilter, joining: Joining) -> Self {
        Self { page, options, joining, writer: ViewWriter::new(page, options).filtering(option_filter) }
    }

    /// What a unit costs on a line of its own.
    pub fn of(&mut self, unit: &Unit, narrowed: &NarrowedTables) -> usize {
        let flow = &self.page.flow;
        let block = &flow.blocks[unit.block as usize];
        // Finding the column of a part of a row takes a pass over the row.
        let is_part_of_row = unit.shape == Shape::Row && unit.text != block.text;
        if is_part_of_row {
            return estimate(flow.str(unit.text)) + self.additions(unit) + 1;
        }
        if !self.options.format.has_ids() {
            return estimate(&narrowed.printed_cells(block, flow.str(unit.text))) + self.additions(unit) + 1;
        }
        if unit.shape == Shape::Silent || (unit.shape == Shape::Image && !self.options.images) {
            return 0;
        }
        let text = self.page.nodes().all[unit.node as usize].text.intersect(unit.text);
        let line = narrowed.printed_cells(block, self.writer.line(unit.node as usize, text));
        let cells = || line.split('\t').count();
        estimate(&line)
            + match block.kind {
                BlockKind::Row => 2,
                BlockKind::HeaderRow => 3 + 2 * cells(),
                _ => 0,
            }
            - self.saved_in_card(unit)
    }

    /// In a card that is one line, only the name pays for the line.
    fn saved_in_card(&self, unit: &Unit) -> usize {
        let key = self.joining.cards.then(|| self.joining.key(self.page, unit.node as usize)).flatten();
        let Some(JoinKey::Card(card)) = key else { return 0 };
        let is_name = self.page.groups().all[card as usize].head.contains(unit.block as usize);
        if is_name && !unit.shape.is_heading() { 0 } else { LINE_TOKENS - 1 }
    }

    /// What a unit saves where the one next to it is printed too.
    pub fn saved_beside(&self, unit: &Unit, other: &Unit) -> usize {
        let is_one_node = (unit.block, unit.node) == (other.block, other.node) && unit.shape == other.shape;
        let key =
            |unit: &Unit| (unit.shape != Shape::Silent).then(|| self.joining.key(self.page, unit.node as usize))?;
        match self.options.format {
            Format::Markdown | Format::Text => usize::from(is_one_node),
            _ if is_one_node => LINE_TOKENS,
            Format::Semantic
                if key(unit).is_some_and(|own| Some(own) == key(other) && !matches!(own, JoinKey::Card(_))) =>
            {
                LINE_TOKENS - 1
            }
            _ => 0,
        }
    }

    /// Only the formats with ids count what a list lacks.
    pub fn of_count_marker(&self) -> usize {
        if self.options.format.has_ids() { COUNT_TOKENS - CUT_TOKENS } else { 0 }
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
    #[derive(Clone, Copy, PartialEq)]
    enum Class {
        Space,
        Letter,
        Digit,
        Sign,
        Other,
    }
    const CLASSES: [Class; 256] = {
        let (mut classes, mut byte) = ([Class::Other; 256], 0_u8);
        while byte < 128 {
            classes[byte as usize] = match byte {
                b' ' => Class::Space,
                b'a'..=b'z' | b'A'..=b'Z' => Class::Letter,
                b'0'..=b'9' => Class::Digit,
                _ => Class::Sign,
            };
            byte += 1;
        }
        classes
    };
    let class = |&byte: &u8| CLASSES[usize::from(byte)];
    let tenths = |run: &[u8]| match class(&run[0]) {
        Class::Space => run.len() - 1,
        Class::Letter => 10 + run.len().saturating_sub(7) * 2,
        Class::Digit => run.len().div_ceil(3) * 10 + 2,
        Class::Sign => run.len().div_ceil(3) * 9,
        Class::Other => run.len() * 5 / 2,
    };
    text.as_bytes().chunk_by(|a, b| class(a) == class(b)).map(tenths).sum::<usize>().div_ceil(10)
}
