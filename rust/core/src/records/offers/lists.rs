//! Offers that are no cards: the rows and columns of tables, the lines of price lists, and a plan that stands alone.

use super::Sighting;
use super::context::period_in_label;
use super::tags::PriceTag;
use crate::flatten::{BlockKind, Container, Extent, Mark};
use crate::groups::cards::{best_name, is_label};
use crate::groups::markup::each;
use crate::groups::posts::Phrase;
use crate::records::Records;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use crate::semantics::values::vocabulary::{count_words, words};

const MOST_HEAD_BYTES: usize = 600;
const MOST_NAME_WORDS: usize = 12;
/// How far above a list its heading is looked for.
const MOST_LINES_ABOVE: u32 = 6;

/// A line that ends in one of these before its amount is a sentence.
const JOINING_WORDS: [&str; 22] = [
    "for", "of", "is", "are", "to", "and", "or", "about", "around", "with", "by", "a", "than", "be", "was", "get",
    "für", "von", "um", "pour", "por", "para",
];

impl Records<'_> {
    /// `tags` are those of one table.
    pub(super) fn table_offers<'t>(&self, table: &Container, tags: &[PriceTag<'t>], found: &mut Vec<Sighting<'t>>) {
        let (flow, top) = (&self.page.flow, table.blocks.start);
        let heads: Vec<Extent> = self.cells(top).collect();
        let name_of = |block: u32, cell: Extent| {
            let end =
                self.markup.prices(block, cell).next().map_or(cell.end, |price| cell.start + price.span.start as u32);
            // The head of a column may end in a button.
            let is_button =
                |link: &&Mark| link.text.start > cell.start && link.text.end == end && is_label(flow.str(link.text));
            let end =
                self.markup.link_at(block, end.saturating_sub(1)).filter(is_button).map_or(end, |link| link.text.start);
            self.as_name(Phrase { block, text: self.first_named_line(Extent { end, ..cell }) })
        };
        let says_price = |text: Extent| text.len() < 60 && is_about_price(flow.str(text));
        let is_titled = self.is_under_price_heading(top);
        let has_priced_row = each(table.blocks).any(|block| {
            self.cells(block).next().is_some_and(|cell| block != top && says_price(cell) && is_label(flow.str(cell)))
        });
        let has_priced_head = tags.iter().filter(|tag| tag.block() == top).count() > 1
            && self.markup.block(top).kind == BlockKind::HeaderRow;
        for (at, tag) in tags.iter().enumerate().filter(|(_, tag)| !tag.price.is_in_prose) {
            let (block, cells) = (tag.block(), self.cells(tag.block()));
            let Some((column, cell)) =
                cells.clone().enumerate().find(|(_, cell)| cell.contains(tag.price.at.text.start as usize))
            else {
                continue;
            };
            let head = heads.get(column).copied().filter(|head| head.len() <= MOST_HEAD_BYTES).unwrap_or_default();
            let first = cells.clone().next().filter(|_| column > 0);
            let by_row = cells.take(column).find_map(|cell| name_of(block, cell));
            let is_price_row = first.is_some_and(|first| says_price(first) && is_label(flow.str(first)));
            let is_aside = flow.str(Extent { end: tag.price.at.text.start, ..cell }).ends_with('(');
            let name = match by_row {
                _ if is_aside => None,
                _ if is_price_row || (block == top && has_priced_head) => name_of(top, head),
                // The other rows of a comparison are features, whose amounts are limits and extras.
                _ if has_priced_row || has_priced_head => None,
                Some(name) => {
                    Some(name).filter(|_| (says_price(head) && block != top) || is_titled || tag.period().is_some())
                }
                None => name_of(top, head).filter(|_| is_titled || tag.period().is_some()),
            };
            let is_other = PRICE_WORDS.in_text(flow.str(head)).intersects(PriceWord::FORMER | PriceWord::DELIVERY)
                || flow.str(head).contains("Sav");
            let period = [head, first.filter(|_| is_price_row).unwrap_or_default()]
                .into_iter()
                .find_map(|label| period_in_label(flow.str(label)));
            let blocks = Extent { start: block, end: block + 1 };
            let label = self.as_name(Phrase { block, text: Extent { end: tag.price.at.text.start, ..tag.price.line } });
            let is_matrix = || {
                tags[at.saturating_sub(1)..tags.len().min(at + 2)].iter().filter(|other| other.block() == block).count()
                    > 1
            };
            let qualifier = by_row
                .and(label.or_else(|| name_of(top, head).filter(|_| block != top && is_matrix())))
                .filter(|_| name == by_row);
            found.extend(name.filter(|name| !(is_other && name.block != top)).map(|name| Sighting {
                period: tag.period().or(period),
                qualifier,
                ..Sighting::new(name, *tag, blocks)
            }));
        }
    }

    /// A line such as "Espresso … $3", among others like it or under a heading about prices.
    pub(super) fn line_offer<'t>(&self, tags: &[PriceTag<'t>], at: usize) -> Option<Sighting<'t>> {
        let name_of = |tag: &PriceTag<'_>| {
            let first = &tag.amounts[0];
            let rest =
                Extent { start: tag.amounts[tag.amounts.len() - 1].at.text.end.min(first.line.end), ..first.line };
            let is_short =
                count_words(self.page.flow.str(rest)) <= 4 && !self.page.flow.str(rest).ends_with(['?', '!']);
            let is_first = self
                .markup
                .prices(first.at.block, first.line)
                .next()
                .is_some_and(|price| first.line.start + price.span.start as u32 == first.at.text.start);
            self.as_name(Phrase { block: first.at.block, text: Extent { end: first.at.text.start, ..first.line } })
                .filter(|_| is_short && is_first)
        };
        let (tag, block) = (&tags[at], tags[at].block());
        let name = name_of(tag)?;
        let is_like = |other: &PriceTag<'_>| {
            let template = |block| self.markup.template(self.markup.block(block).element);
            other.block().abs_diff(block) <= 4 && template(other.block()) == template(block) && name_of(other).is_some()
        };
        let alike = tags[at.saturating_sub(2)..tags.len().min(at + 3)].iter().filter(|other| is_like(other)).count();
        let is_listed =
            alike >= 3 || tag.price.is_named_price || self.is_set_apart(tag) && self.is_under_price_heading(block);
        is_listed.then(|| Sighting::new(name, *tag, Extent { start: block, end: block + 1 }))
    }

    /// A price on a line of its own takes the name of the smallest box that has one, and no other price.
    pub(super) fn lone_offer<'t>(&self, tags: &[PriceTag<'t>], at: usize) -> Option<Sighting<'t>> {
        const MOST_BLOCKS: usize = 30;
        let (tag, tree) = (&tags[at], self.markup.tree);
        let (block, line) = (tag.block(), self.page.flow.str(tag.price.line));
        let other_words = words(line).filter(|word| word.len() > 3 && PRICE_WORDS.in_run(word).is_empty()).count();
        let is_price = tag.price.is_named_price
            || tag.period().is_some()
            || line.contains('/')
            || is_about_price(line)
            || self.is_under_price_heading(block);
        if other_words > 1 || !is_price {
            return None;
        }
        let start = at.checked_sub(1).map_or(0, |previous| tags[previous].block() + 1).min(block);
        let free = Extent { start, end: tags.get(at + 1).map_or(u32::MAX, |next| next.block()).max(block + 1) };
        let around =
            tree.around(block).map(|index| tree.get(index).blocks).take_while(|blocks| blocks.len() <= MOST_BLOCKS);
        let mut named = around.map(|blocks| blocks.intersect(free)).filter_map(|blocks| {
            Some((blocks, best_name(&self.markup, Extent { end: block + 1, ..blocks }, Some(block), &[])?))
        });
        // In a grid of plain boxes, a row has its name first and its price last.
        let is_in_grid = || {
            tags.get(at + 1).or(at.checked_sub(1).map(|previous| &tags[previous])).is_some_and(|other| {
                let [one, other] = [block, other.block()].map(|block| tree.get(tree.of_block[block as usize]));
                (2..=5).contains(&one.blocks.start.abs_diff(other.blocks.start))
                    && one.parent == other.parent
                    && self.markup.template(one.element) == self.markup.template(other.element)
            })
        };
        let (blocks, name) = match is_in_grid() {
            true => Some(Extent { start: start.max(block.saturating_sub(4)), end: block + 1 })
                .and_then(|row| Some((row, best_name(&self.markup, row, Some(block), &[])?)))?,
            false => named.find(|(_, name)| name.is_marked && name.block != block)?,
        };
        let text = self.markup.words(name.block);
        if name.block == block
            || text.ends_with(['?', '.'])
            || self.markup.prices(name.block, self.whole_line(name.block).text).next().is_some()
        {
            return None;
        }
        Some(Sighting::new(self.as_name(self.name_in(name.block))?, *tag, blocks))
    }

    /// The words before a price, less the dots and labels that lead to it, if they can name something for sale.
    pub(super) fn as_name(&self, phrase: Phrase) -> Option<Phrase> {
        let is_leader = |c: char| {
            c <= ' ' || matches!(c, '.' | ':' | '-' | '–' | '—' | '…' | '|' | '(' | '=' | '：' | ',' | '*' | '•' | '·')
        };
        let text = self.page.flow.trim(phrase.text);
        let whole = self.page.flow.str(text);
        let mut name = whole.trim_end_matches(is_leader);
        if let Some((own, _)) =
            name.rsplit_once([':', '–', '—', '|']).or(name.rsplit_once(" - ")).filter(|(_, label)| is_label(label))
        {
            name = own.trim_end_matches(is_leader);
        }
        let leads_on =
            name.len() == whole.len() && name.rsplit(' ').next().is_some_and(|last| JOINING_WORDS.contains(&last));
        let is_charge = PRICE_WORDS.in_text(name).intersects(PriceWord::DELIVERY)
            || words(name).next_back().is_some_and(|last| {
                ["fee", "fees", "total", "subtotal", "deposit"].iter().any(|word| word.eq_ignore_ascii_case(last))
            });
        (!is_label(name) && count_words(name) <= MOST_NAME_WORDS && !leads_on && !is_charge)
            .then_some(Phrase { text: Extent { end: text.start + name.len() as u32, ..text }, ..phrase })
    }

    /// Whether punctuation or an element of its own parts a price from the words before it.
    pub(super) fn is_set_apart(&self, tag: &PriceTag<'_>) -> bool {
        let first = &tag.amounts[0];
        let before = self.page.flow.str(Extent { end: first.at.text.start, ..first.line });
        let label = before
            .rsplit([':', '-', '–', '—', '|', '(', '.', '…', '：'])
            .next()
            .filter(|label| label.len() < before.len());
        let source =
            self.markup.source_at(first.at.block, first.at.text.start).map(|source| self.page.flow.str(source.text));
        first.is_named_price || label.is_some_and(is_label) || source.is_some_and(|text| count_words(text) <= 2)
    }

    fn is_under_price_heading(&self, block: u32) -> bool {
        let above = || (0..block).rev();
        let is_heading = |&line: &u32| matches!(self.markup.block(line).kind, BlockKind::Heading(_));
        let is_short = |&line: &u32| self.markup.words(line).len() <= 60;
        let mut titles =
            above().take(MOST_LINES_ABOVE as usize).chain(above().take(60).filter(is_heading).take(2)).filter(is_short);
        titles.any(|line| is_about_price(self.markup.words(line)))
    }
}

fn is_about_price(text: &str) -> bool {
    let is_charge =
        |word: &str| ["fee", "fees", "rate", "packages", "menu"].iter().any(|charge| charge.eq_ignore_ascii_case(word));
    words(text).any(|word| {
        PRICE_WORDS.in_run(word).intersects(PriceWord::PRICE | PriceWord::RECURRING) && !word.starts_with("annual")
            || is_charge(word)
    })
}
