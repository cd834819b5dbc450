//! Every amount of money on a page, with what the words and markup around it say that it is.

use super::context::{Context, Meaning, end_of, period_after, period_before, period_of, start_of, tax_in};
use crate::base::bytes::ByteSet;
use crate::dom::Tag;
use crate::flatten::{BlockKind, Extent, MarkKind};
use crate::groups::cards::is_label;
use crate::groups::markup::Within;
use crate::groups::posts::Phrase;
use crate::groups::purpose::Purpose;
use crate::records::Records;
use crate::semantics::values::currency::Currency;
use crate::semantics::values::price::{Price, STARTS_OF_DIGITS, bare_price, prices};
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use crate::semantics::values::vocabulary::{count_words, words};

/// A longer line is prose, unless markup calls its amounts prices.
const MOST_LINE_BYTES: usize = 400;
/// Each price of a row is read with the row's other cells, so a row must be small.
const MOST_ROW_BYTES: usize = 2000;
/// Of a block that is only a sign, or the units or cents of a price.
const MOST_PART_BYTES: usize = 16;
const MOST_PARTS: usize = 4;

#[derive(Debug, Clone)]
pub struct Amount {
    pub at: Phrase,
    /// The line or cell that it is in.
    pub line: Extent,
    pub digits: String,
    pub value: f64,
    pub currency: Option<Currency>,
    pub meaning: Meaning,
    pub period: Option<&'static str>,
    /// What the words beside it say of tax.
    pub tax: PriceWord,
    pub is_named_price: bool,
    pub is_in_prose: bool,
}

impl Records<'_> {
    pub(super) fn amounts(&self, point_is_decimal: bool) -> Vec<Amount> {
        let (markup, is_in_post) = (&self.markup, self.blocks_in_posts());
        let (mut amounts, mut read_up_to) = (Vec::new(), 0);
        for (index, block) in (0..).zip(&markup.flow.blocks) {
            if index < read_up_to
                || block.kind == BlockKind::Code
                || (block.kind.is_row() && block.text.len() > MOST_ROW_BYTES)
                || is_in_post[index as usize]
                || markup.within(index).contains(Within::NAVIGATION)
                || !self.may_start_amount(index)
            {
                continue;
            }
            if let Some((blocks, price)) = self.price_across_blocks(index) {
                amounts.extend(self.amount(blocks.end - 1, markup.text_of(blocks), &[price], 0, point_is_decimal));
                read_up_to = blocks.end;
                continue;
            }
            let (whole, mut start) = (markup.flow.str(block.text), block.text.start as usize);
            for end in ByteSet::of(b"\n\t").find_all(whole.as_bytes()).chain([whole.len()]) {
                let line = Extent::new(start, block.text.start as usize + end);
                let text = markup.flow.str(line);
                start = line.end as usize + 1;
                if text.len() <= MOST_LINE_BYTES && STARTS_OF_DIGITS.find(text.as_bytes()).is_some() {
                    let mut prices: Vec<Price> = markup.prices(index, line).collect();
                    prices.extend(prices.is_empty().then(|| self.price_without_currency(index, line)).flatten());
                    amounts.extend(
                        (0..prices.len()).filter_map(|at| self.amount(index, line, &prices, at, point_is_decimal)),
                    );
                }
            }
        }
        self.set_aside_by_neighbours(&mut amounts);
        amounts
    }

    /// Whether a block has a digit, or is short and has one in the few blocks after it, as a lone sign does.
    fn may_start_amount(&self, block: u32) -> bool {
        let markup = &self.markup;
        let is_short = |&block: &u32| markup.block(block).text.len() <= MOST_PART_BYTES;
        let parts = (block..markup.flow.blocks.len() as u32).take(MOST_PARTS).take_while(is_short).count() as u32;
        let text = markup.text_of(Extent { start: block, end: block + parts.max(1) });
        STARTS_OF_DIGITS.find(markup.flow.str(text).as_bytes()).is_some()
    }

    /// The sign, the units and the cents may each be a block, which only a stylesheet puts on one line.
    fn price_across_blocks(&self, first: u32) -> Option<(Extent, Price)> {
        let (markup, tree) = (&self.markup, self.markup.tree);
        let is_part = |&block: &u32| {
            let text = markup.flow.str(markup.block(block).text);
            (1..=MOST_PART_BYTES).contains(&text.len())
                && text.bytes().filter(u8::is_ascii_alphabetic).count() <= 4
                && count_words(markup.words(block)) <= 1
                && !markup.block(block).kind.is_row()
        };
        let around = Some(first).filter(is_part).and_then(|_| tree.around(first).nth(1))?;
        let parts = (first..tree.get(around).blocks.end).take(MOST_PARTS).take_while(is_part).count() as u32;
        (2..=parts).rev().find_map(|count| {
            let blocks = Extent { start: first, end: first + count };
            let text = markup.text_of(blocks);
            let starts_part =
                |at: usize| (blocks.start..blocks.end).any(|block| markup.starts_source(block, text.start + at as u32));
            let price =
                prices(markup.flow.str(text), starts_part).next().filter(|price| price.span == (0..text.len()))?;
            // "$20" and "5" in a grid's next cell are not $205.
            let fuses = |block: u32| {
                markup.words(block - 1).ends_with(char::is_numeric)
                    && markup.words(block).starts_with(char::is_numeric)
                    && (markup.words(block).len() != 2 || tree.get(around).blocks.len() > 5)
            };
            (!(first + 1..blocks.end).any(fuses)).then_some((blocks, price))
        })
    }

    /// A number that a class or a label calls a price.
    fn price_without_currency(&self, block: u32, line: Extent) -> Option<Price> {
        let (markup, text) = (&self.markup, self.page.flow.str(line));
        let opens = |text: &&str| STARTS_OF_DIGITS.find(text.as_bytes()).is_some_and(|at| is_label(&text[..at]));
        let price = bare_price(Some(text).filter(|text| text.len() <= 48).filter(opens)?, |at| {
            markup.starts_source(block, line.start + at as u32)
        })?;
        let (before, after) = (&text[..price.span.start], &text[price.span.end..]);
        let source = markup.source_at(block, line.start + price.span.start as u32)?;
        let mut classes = markup.outward(source.parent).take(2).map(|element| markup.purpose(element));
        let is_named = classes.find(|purpose| !purpose.is_empty()).is_some_and(|purpose| {
            purpose.contains(Purpose::PRICE) && !purpose.intersects(Purpose::DETAIL | Purpose::MENU)
        });
        let is_alone = source.text.len() <= price.span.len() + 2
            || is_label(after)
            || (count_words(after) == 1 && (price.span.len() > 3 || !after.is_ascii()));
        let is_labelled = before.trim_end().ends_with(':')
            && PRICE_WORDS.in_text(before).contains(PriceWord::PRICE)
            && count_words(after) <= 1;
        let is_measure = words(after).next().is_some_and(|unit| PRICE_WORDS.get(unit).contains(PriceWord::MEASURE))
            && !after.contains('/');
        // A font may draw the sign from a letter.
        let is_by_button = || {
            let has_form = price.has_money_form() && (price.span.len() > 4 || price.currency.is_some());
            has_form
                && before.is_empty()
                && after.trim_matches([' ', '.']).chars().count() <= 1
                && self.is_above_buy_button(block)
        };
        let is_called_price = is_named && is_alone && count_words(after) <= 3 || is_labelled;
        (!is_measure && (is_called_price || is_by_button())).then_some(price)
    }

    /// Of the elements around a text, out to so many boxes around its block that hold little else.
    fn purpose_of(&self, block: u32, offset: u32, levels: usize) -> Purpose {
        let (markup, tree) = (&self.markup, self.markup.tree);
        let inline =
            markup.source_at(block, offset).map_or(Purpose::empty(), |source| markup.inline_purpose(block, source));
        let boxes = tree.around(block).take(levels + 1).take_while(|&index| tree.get(index).blocks.len() <= 4);
        boxes.fold(inline, |all, index| all | markup.box_purpose(index))
    }

    fn amount(&self, block: u32, line: Extent, prices: &[Price], at: usize, point_is_decimal: bool) -> Option<Amount> {
        let (markup, price) = (&self.markup, &prices[at]);
        let text = markup.flow.str(line);
        let digits = price.amount(point_is_decimal)?;
        let own = Extent::new(line.start as usize + price.span.start, line.start as usize + price.span.end);
        let first_digit = own.start + markup.flow.str(own).find(char::is_numeric).unwrap_or(0) as u32;
        let mut context = Context {
            before: &text[at.checked_sub(1).map_or(0, |previous| prices[previous].span.end)..price.span.start],
            after: &text[price.span.end..prices.get(at + 1).map_or(text.len(), |next| next.span.start)],
            follows_amount: at > 0,
        };
        let wide = self.purpose_of(block, first_digit, 1);
        let is_named_price = wide.contains(Purpose::PRICE);
        let source = markup.source_at(block, first_digit).map_or(line, |source| source.text.intersect(line));
        let other_words =
            |text: &str| words(text).filter(|word| PRICE_WORDS.in_run(word).is_empty()).map(count_words).sum::<usize>();
        let in_source = other_words(markup.flow.str(source));
        let in_line = if source == line { in_source } else { other_words(text) };
        let is_sentence = in_line > 6 && (text.ends_with(['.', '!', '?']) || in_source > 2 || in_line > 24);
        let is_in_prose = in_source > 8 || (is_sentence && !(is_named_price && in_source <= 1));
        if price.currency.is_none_or(|currency| currency.is_doubtful) && !is_named_price && in_line > 1 {
            return None;
        }
        if at == 0 && !context.before.contains(char::is_alphabetic) {
            context.before = self.label_above(block, line).unwrap_or(context.before);
        }
        let is_struck =
            price.is_struck || markup.marks_at(block, first_digit).any(|mark| mark.kind == MarkKind::Struck);
        let goes_on = markup.source_at(block, own.end - 1).is_some_and(|source| source.text.end > own.end)
            || words(context.after).count() == 1;
        let meaning = match (is_struck, context.meaning(goes_on), self.meaning_by_class(block, first_digit)) {
            (true, ..) => Meaning::Struck,
            (_, Some(meaning), None | Some(Meaning::Former)) | (_, _, Some(meaning)) => meaning,
            (_, None, None) => Meaning::Price,
        };
        let tax = tax_in(start_of(context.after, 24)) | tax_in(if at == 0 { end_of(context.before, 24) } else { "" });
        let period = period_after(context.after).or_else(|| period_before(context.before).filter(|_| at == 0));
        let period =
            period.or_else(|| self.period_below(block, line).filter(|_| words(&text[price.span.end..]).count() <= 3));
        let (value, currency) = (digits.parse().ok()?, price.currency);
        Some(Amount {
            at: Phrase { block, text: own },
            line,
            digits,
            value,
            currency,
            meaning,
            period,
            tax,
            is_named_price,
            is_in_prose,
        })
    }

    /// The nearest class decides, since the box around two prices is often named for one of them.
    fn meaning_by_class(&self, block: u32, offset: u32) -> Option<Meaning> {
        let markup = &self.markup;
        let source = markup.source_at(block, offset)?;
        let leaf = markup.tree.of_block[block as usize];
        let elements = markup.inline_around(block, source).chain(markup.tree.elements(markup.dom, leaf).take(3));
        let mut purposes = elements.map(|element| markup.purpose(element));
        let said = purposes.find(|purpose| purpose.intersects(Purpose::FORMER | Purpose::OTHER_AMOUNT))?;
        Some(if said.contains(Purpose::FORMER) { Meaning::Former } else { Meaning::Secondary })
    }

    /// A term such as "You save" may have a block or a cell of its own.
    fn label_above(&self, block: u32, line: Extent) -> Option<&str> {
        if self.markup.block(block).kind.is_row() {
            let mut cells = self.cells(block);
            let (label, value) = (cells.next()?, cells.next()?);
            return (value.start == line.start && cells.next().is_none())
                .then(|| self.page.flow.str(label))
                .filter(|label| is_term(label));
        }
        let (markup, above) = (&self.markup, block.checked_sub(1)?);
        let label = markup.words(above);
        let is_paired =
            || markup.tree.get(markup.tree.around_both(above, block)).blocks.len() == 2 || label.ends_with(':');
        let is_defined = || markup.dom.node(markup.block(above).element).tag() == Tag::Dt;
        let is_first = line.start == markup.block(block).text.start;
        (is_first && label.len() <= 32 && is_term(label) && (is_paired() || is_defined())).then_some(label)
    }

    /// "per month" often has a line of its own, perhaps after the earlier price or "per user".
    fn period_below(&self, block: u32, line: Extent) -> Option<&'static str> {
        let markup = &self.markup;
        let rest = start_of(markup.flow.str(Extent { start: line.end, ..markup.block(block).text }), MOST_LINE_BYTES)
            .split('\t')
            .next()?;
        let is_near = |&later: &u32| !markup.block(block).kind.is_row() && self.have_same_card(later, block);
        let later =
            (block + 1..markup.flow.blocks.len() as u32).take(3).take_while(is_near).map(|later| markup.words(later));
        let mut follows_slash = markup.flow.str(line).ends_with('/');
        for text in rest.split('\n').skip(1).take(2).chain(later) {
            let first = words(text).next().map(|word| PRICE_WORDS.in_run(word));
            if let Some(period) = first.filter(|_| follows_slash).and_then(period_of) {
                return Some(period);
            }
            follows_slash = text == "/";
            let is_rate = text.starts_with('/')
                || first.is_some_and(|word| {
                    word.contains(PriceWord::PER) || word.contains(PriceWord::RECURRING) && words(text).count() == 1
                });
            match period_after(text) {
                Some(period) if is_rate && !text.starts_with(|c: char| c.is_numeric() || c == '$') => {
                    return Some(period);
                }
                None if is_rate || first.is_none() || text.len() <= 3 => {}
                _ => return None,
            }
        }
        None
    }
}

/// Whether a few words say what the amount after them is, as "You save" and "Dealer discount" do, and name no product.
pub(super) fn is_term(text: &str) -> bool {
    let telling = PriceWord::PRICE | PriceWord::OTHER_BEFORE;
    let ends_so = || words(text).next_back().is_some_and(|last| PRICE_WORDS.in_run(last).intersects(telling));
    !text.contains(char::is_numeric)
        && words(text).next().is_some()
        && (is_label(text) || words(text).count() <= 2 && ends_so())
}
