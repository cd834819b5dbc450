//! Cards: like siblings that each show one product, plan or story under its name.

mod name;

use smallvec::SmallVec;

pub use name::{Name, best_name, is_label};

use super::markup::{Markup, Within, each};
use super::posts::Post;
use super::purpose::Purpose;
use crate::dom::NodeId;
use crate::flatten::{BlockKind, ContainerKind, Extent, MarkKind};
use crate::semantics::values::price::STARTS_OF_DIGITS;
use crate::semantics::values::vocabulary::count_words;

/// A plan lists its features, so a card with a price may be larger than a teaser: so many blocks and bytes of text.
const MOST_PRICED: (usize, usize) = (120, 4000);
const MOST_UNPRICED: (usize, usize) = (40, 1500);
/// A longer block is prose, and so is a line with more words.
const MOST_PRICE_BYTES: usize = 300;
const MOST_PLAIN_BYTES: usize = 100;
const MOST_PRICE_WORDS: usize = 9;

#[derive(Debug, Clone)]
pub struct Card {
    pub element: NodeId,
    pub blocks: Extent,
    /// The block of its name, wherever in the card that stands.
    pub name: Extent,
    /// The first block with a price.
    pub price: Option<u32>,
    /// The same for all the cards of one run of like siblings.
    pub run: u32,
    /// Whether markup sets the name apart, as a heading or link does.
    has_marked_name: bool,
}

/// The cards outside `posts`, in document order. None is inside another.
pub fn find(markup: &Markup<'_>, posts: &[Post]) -> Vec<Card> {
    let mut finder = Finder::new(markup, posts);
    // Inner boxes come first, so that a row or section of cards is not taken for a card.
    for parent in (0..markup.tree.boxes.len() as u32).rev() {
        if markup.tree.get(parent).blocks.len() >= 4 {
            finder.visit(parent);
        }
    }
    finder.cards.sort_unstable_by_key(|card| card.blocks.start);
    finder.cards
}

struct Finder<'a> {
    markup: &'a Markup<'a>,
    /// By block, with one more at the end: the first block from there on that shows a price.
    next_price: Vec<u32>,
    /// By box.
    holds: Vec<Holds>,
    cards: Vec<Card>,
}

/// What has been found inside a box. A box may be a card in place of what it holds, if it would be the surer one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Nothing,
    Teasers,
    PricesWithPlainNames,
    PricesWithMarkedNames,
    Posts,
}

impl<'a> Finder<'a> {
    fn new(markup: &'a Markup<'a>, posts: &[Post]) -> Self {
        let count = markup.flow.blocks.len() as u32;
        let mut next_price = vec![count; count as usize + 1];
        for block in (0..count).rev() {
            next_price[block as usize] =
                if shows_price(markup, block) { block } else { next_price[block as usize + 1] };
        }
        let mut finder =
            Self { markup, next_price, holds: vec![Holds::Nothing; markup.tree.boxes.len()], cards: Vec::new() };
        for block in posts.iter().flat_map(|post| each(post.blocks)) {
            finder.note(markup.tree.of_block[block as usize], Holds::Posts);
        }
        finder
    }

    fn note(&mut self, index: u32, holds: Holds) {
        for outer in self.markup.tree.outward(index) {
            if self.holds[outer as usize] >= holds {
                break;
            }
            self.holds[outer as usize] = holds;
        }
    }

    fn price_in(&self, index: u32) -> Option<u32> {
        let blocks = self.markup.tree.get(index).blocks;
        Some(self.next_price[blocks.start as usize]).filter(|&block| block < blocks.end)
    }

    fn fits(&self, index: u32, (most_blocks, most_bytes): (usize, usize)) -> bool {
        let blocks = self.markup.tree.get(index).blocks;
        (2..=most_blocks).contains(&blocks.len())
            && self.markup.text_of(blocks).len() <= most_bytes
            && !self.markup.within(blocks.start).contains(Within::NAVIGATION)
            && !self.is_price_table(blocks)
    }

    /// A table's rows have names of their own.
    fn is_price_table(&self, blocks: Extent) -> bool {
        let next = |block: u32| Some(self.next_price[block as usize]).filter(|&block| block < blocks.end);
        let priced = std::iter::successors(next(blocks.start), |&block| next(block + 1));
        priced.take(3).filter(|&block| self.markup.block(block).kind.is_row()).count() == 3
    }

    fn visit(&mut self, parent: u32) {
        let tree = self.markup.tree;
        let is_free =
            |&child: &u32| self.holds[child as usize] < Holds::PricesWithMarkedNames && self.fits(child, MOST_PRICED);
        let mut free: SmallVec<[u32; 32]> = tree.children(parent).filter(is_free).collect();
        if free.len() < 2 && self.holds[parent as usize] == Holds::Nothing {
            return;
        }
        // Each pass takes the siblings that are like the first of those left. Real pages mix only a few kinds.
        for _ in 0..6 {
            let Some(&model) = free.iter().find(|&&child| self.price_in(child).is_some()).or(free.first()) else {
                break;
            };
            let like: SmallVec<[u32; 32]> =
                free.iter().copied().filter(|&other| self.are_alike(model, other)).collect();
            free.retain(|child| like.binary_search(child).is_err());
            if like.len() > 1 || self.holds[parent as usize] > Holds::Nothing && self.ends_a_grid(model, parent) {
                self.try_run(&like, parent);
            }
        }
    }

    /// A plan that is picked out often has other classes than the rest, and the same markup for its price.
    fn are_alike(&self, one: u32, other: u32) -> bool {
        let Markup { tree, dom, .. } = self.markup;
        let template = |element| self.markup.template(element);
        let of_price = |index| {
            let block = self.price_in(index)?;
            let depth = tree.around(block).position(|outer| outer == index)?;
            Some((template(self.markup.block(block).element), depth))
        };
        let (first, second) = (tree.get(one), tree.get(other));
        one == other
            || template(first.element) == template(second.element)
            || (dom.node(first.element).tag() == dom.node(second.element).tag()
                && of_price(one).is_some_and(|price| Some(price) == of_price(other)))
    }

    /// Whether a box is alone in the last row of a grid, and so is like the cards of the row before.
    fn ends_a_grid(&self, index: u32, parent: u32) -> bool {
        let Markup { tree, dom, .. } = self.markup;
        let is_before = |card: &&Card| card.blocks.end == tree.get(index).blocks.start && card.run != parent;
        let row = self.cards.iter().rev().take(64).find(is_before);
        row.is_some_and(|card| {
            let template = self.markup.template(card.element);
            dom.node(card.element).class_list().is_some()
                && tree.elements(dom, index).any(|element| self.markup.template(element.id()) == template)
        })
    }

    fn try_run(&mut self, boxes: &[u32], run: u32) {
        let tree = self.markup.tree;
        let priced = boxes.iter().filter(|&&index| self.price_in(index).is_some()).count();
        let is_priced = priced >= 2 || (priced == 1 && boxes.len() <= 3);
        let blocks_of = |at: usize| tree.get(boxes[at]).blocks;
        let mut found: SmallVec<[(u32, Card); 16]> = SmallVec::new();
        for (at, &index) in boxes.iter().enumerate() {
            let (blocks, holds, price) = (blocks_of(at), self.holds[index as usize], self.price_in(index));
            if price.is_none() && (holds > Holds::Nothing || !is_priced && !self.may_be_teaser(index)) {
                continue;
            }
            let others = [0, boxes.len() / 2, boxes.len() - 1, (at + 1) % boxes.len()];
            let others: SmallVec<[Extent; 4]> =
                others.into_iter().filter(|&other| other != at).map(blocks_of).collect();
            let Some(name) = best_name(self.markup, blocks, price, &others) else { continue };
            let is_card = match price {
                Some(_) if is_priced => name.is_marked || holds < Holds::PricesWithPlainNames,
                _ if is_priced => name.is_marked || boxes.len() <= 6,
                _ => holds == Holds::Nothing && name.is_marked && self.is_teaser(blocks, &name, boxes.len()),
            };
            let (element, has_marked_name) = (tree.get(index).element, name.is_marked);
            let name = Extent { start: name.block, end: name.block + 1 };
            found.extend(is_card.then_some((index, Card { element, blocks, name, price, run, has_marked_name })));
        }
        let priced = found.iter().filter(|(_, card)| card.price.is_some()).count();
        if found.len() < boxes.len().min(2) || (is_priced && priced == 0) || (priced == 1 && !self.names_match(&found))
        {
            return;
        }
        if found.iter().any(|(index, _)| self.holds[*index as usize] > Holds::Nothing) {
            self.drop_cards_inside(&found, tree.get(run).blocks);
        }
        for (index, card) in found {
            let holds = match card.price {
                None => Holds::Teasers,
                Some(_) if card.has_marked_name => Holds::PricesWithMarkedNames,
                Some(_) => Holds::PricesWithPlainNames,
            };
            self.note(index, holds);
            self.cards.push(card);
        }
    }

    /// `outer` are in order, and are all in `parent`, whose cards were the last to be found.
    fn drop_cards_inside(&mut self, outer: &[(u32, Card)], parent: Extent) {
        let first = self.cards.iter().rposition(|card| card.blocks.start >= parent.end).map_or(0, |at| at + 1);
        let is_outside = |inner: &Card| {
            let around = outer.get(outer.partition_point(|(_, card)| card.blocks.end <= inner.blocks.start));
            around.is_none_or(|(_, card)| card.blocks.start > inner.blocks.start)
        };
        let kept: Vec<Card> = self.cards.drain(first..).filter(is_outside).collect();
        self.cards.extend(kept);
    }

    /// With only one price among them, siblings may be the columns of a layout. Cards have their names in like elements.
    fn names_match(&self, found: &[(u32, Card)]) -> bool {
        let of_name = |card: &Card| self.markup.template(self.markup.block(card.name.start).element);
        found.iter().all(|(_, card)| card.has_marked_name && of_name(card) == of_name(&found[0].1))
    }

    /// A quick test, before the search for a name: it is small, has a link or picture, and is no column of a menu.
    fn may_be_teaser(&self, index: u32) -> bool {
        let Markup { flow, tree, .. } = self.markup;
        let blocks = tree.get(index).blocks;
        let marks = &flow.marks[self.markup.block(blocks.start).marks.start as usize
            ..self.markup.block(blocks.end - 1).marks.end as usize];
        let is_menu_item = |&block: &u32| {
            let container = flow.container_of(self.markup.block(block));
            matches!(container.kind, ContainerKind::Item { .. })
                && container.blocks.len() == 1
                && self.markup.links(block).next().is_some()
        };
        self.fits(index, MOST_UNPRICED)
            && !self.markup.within(blocks.start).intersects(Within::FOOTER | Within::HEADER)
            && marks.iter().any(|mark| matches!(mark.kind, MarkKind::Image | MarkKind::Control { .. }))
            && each(blocks).filter(is_menu_item).count() * 2 < blocks.len()
    }

    /// It leads to another page, or is a few lines with a picture or a link. Two of those may be a layout's columns.
    fn is_teaser(&self, blocks: Extent, name: &Name, siblings: usize) -> bool {
        const MOST_CAPTION_BYTES: usize = 600;
        let markup = self.markup;
        let leads_away = |block| markup.links(block).any(|link| !markup.href(link).starts_with('#'));
        let has_picture =
            |block| markup.flow.marks_of(markup.block(block)).iter().any(|mark| mark.kind == MarkKind::Image);
        let is_link_line = |block| {
            markup.links(block).any(|link| link.text.len() + 2 >= markup.block(block).text.len() && leads_away(block))
        };
        leads_away(name.block)
            || (siblings > 2
                && markup.text_of(blocks).len() <= MOST_CAPTION_BYTES
                && each(blocks).any(|block| has_picture(block) || is_link_line(block)))
    }
}

/// Whether a block has a price that stands on its own, and not in a sentence.
fn shows_price(markup: &Markup<'_>, index: u32) -> bool {
    let block = markup.block(index);
    if block.text.len() > MOST_PRICE_BYTES
        || block.kind == BlockKind::Code
        || markup.within(index).contains(Within::NAVIGATION)
        || markup.within(index).contains(Within::PAGE_EDGE | Within::FOOTER)
    {
        return false;
    }
    let text = markup.flow.str(block.text);
    if STARTS_OF_DIGITS.find(text.as_bytes()).is_none() {
        return false;
    }
    // A long line with no sign, or with no part set apart, is prose, also where it names a currency.
    let is_signless = || text.is_ascii() && !text.contains('$');
    let is_prose = match block.sources.len() {
        1 => text.len() > MOST_PLAIN_BYTES || text.len() > MOST_PLAIN_BYTES / 2 && is_signless(),
        _ => text.len() > MOST_PLAIN_BYTES && is_signless(),
    };
    if is_prose {
        return false;
    }
    let is_named_price = |offset: usize| {
        let source = markup.source_at(index, block.text.start + offset as u32);
        (markup.block_purpose(index) | source.map_or(Purpose::empty(), |source| markup.inline_purpose(index, source)))
            .contains(Purpose::PRICE)
    };
    match markup.prices(index, block.text).next() {
        Some(price) => {
            let source = markup.source_at(index, block.text.start + price.span.start as u32);
            count_words(text) <= MOST_PRICE_WORDS
                || is_named_price(price.span.start)
                || (!text.ends_with('.') && source.is_some_and(|source| source.text.len() <= price.span.len()))
        }
        // Its currency may be a picture, or come from a style.
        None => text.len() <= 12 && text.bytes().all(|byte| !byte.is_ascii_alphabetic()) && is_named_price(0),
    }
}
