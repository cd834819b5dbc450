//! A product page's own offer, among the prices of its accessories, bundles, cart and recommendations.

use super::amounts::Amount;
use super::context::Meaning;
use super::declared::{Declared, Product};
use super::subject::Subject;
use super::tags::PriceTag;
use crate::dom::Attr;
use crate::flatten::{BlockKind, Extent, Mark, MarkKind};
use crate::groups::cards::is_label;
use crate::groups::markup::Within;
use crate::groups::posts::Phrase;
use crate::groups::purpose::Purpose;
use crate::records::Records;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use crate::semantics::values::vocabulary::words;

const SAME_AS_DECLARED: f32 = 4.0;
const CLASS_SAYS_PRICE: f32 = 1.5;
const MICRODATA_SAYS_PRICE: f32 = 1.0;
const HAS_EARLIER_PRICE: f32 = 0.5;
const LABEL_SAYS_PRICE: f32 = 1.0;
/// Alone on the line under the page's main heading.
const UNDER_TITLE: f32 = 1.0;
const NEAR_BUY_BUTTON: f32 = 1.5;
/// Beside the name, less so much for each doubling of the lines between them.
const AFTER_NAME: (f32, f32) = (4.5, -0.6);
const BEFORE_NAME: (f32, f32) = (3.5, -0.9);
/// For each doubling of the box that holds the name and the price, past the size of a usual one.
const APART_FROM_NAME: f32 = -0.4;
const IN_OTHER_CARD: f32 = -7.0;
/// In a card that leads nowhere, which may be one of the product's own sizes.
const IN_VARIANT: f32 = -1.5;
const IN_PROSE: f32 = -4.0;
const AMONG_WORDS: f32 = -1.5;
const BESIDE_SUBJECT: f32 = -3.5;
const OUT_OF_SIGHT: f32 = -1.5;
const IN_FILTER: f32 = -4.0;
/// What a price must score where the page is known to sell one thing, where it may, and where it is probably a list.
const LEAST_ON_PRODUCT_PAGE: f32 = 0.5;
const LEAST_WHERE_UNSURE: f32 = 2.8;
const LEAST_AMONG_CARDS: f32 = 4.6;
/// And to win against a declared price that is shown nowhere.
const LEAST_AGAINST_DECLARED: f32 = 4.0;
/// A page with more cards than this may be a category.
const MOST_OTHER_CARDS: usize = 6;

pub struct Own<'a> {
    pub name: Option<Phrase>,
    pub tag: Option<PriceTag<'a>>,
    pub declared: Option<&'a Product>,
    /// Whether the page says that it sells this one thing, so that its other loose prices are not offers.
    pub is_sure: bool,
}

impl Own<'_> {
    /// Whether its price is on one of the first lines under its name.
    pub fn is_under_name(&self) -> bool {
        self.name.zip(self.tag).is_some_and(|(name, tag)| (name.block..name.block + 6).contains(&tag.block()))
    }

    pub fn value(&self) -> Option<f64> {
        self.tag.map(|tag| tag.price.value).or_else(|| Some(self.declared?.prices.first()?.value))
    }
}

impl Records<'_> {
    pub(super) fn own_offer<'t>(&self, tags: &[PriceTag<'t>], declared: &'t Declared) -> Option<Own<'t>> {
        if tags.is_empty() && declared.products.is_empty() {
            return None;
        }
        let subject = self.subject(declared);
        let (is_sure, cards) = (subject.is_for_sale(), self.cards.iter().filter(|card| card.price.is_some()).count());
        let least = match (is_sure, subject.is_declared || cards < MOST_OTHER_CARDS) {
            (true, true) => LEAST_ON_PRODUCT_PAGE,
            (true, false) | (false, true) => LEAST_WHERE_UNSURE,
            (false, false) => LEAST_AMONG_CARDS,
        };
        let priced = subject.products.iter().copied().find(|product| !product.prices.is_empty());
        let is_enough = |(score, tag): &(f32, PriceTag<'_>)| {
            *score >= if priced.is_none() || is_declared(tag, &subject) { least } else { LEAST_AGAINST_DECLARED }
        };
        let scored =
            tags.iter().filter(|tag| tag.price.value > 0.0).map(|tag| (self.score(tag, &subject, is_sure), *tag));
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).filter(is_enough);
        let tag = best
            .map(|(_, tag)| with_declared_tax(tag, &subject))
            .filter(|tag| is_sure || self.stands_under(tag, &subject.names));
        // A category or a page of plans declares its lowest price as if it were one product.
        let is_of_card = |tag: &PriceTag<'_>| self.card_at(tag.block()).is_some() && subject.declares(tag.price.value);
        let is_list =
            || cards >= 2 && !declared.is_product_page && subject.buy_buttons.is_empty() && tags.iter().any(is_of_card);
        let declared = priced.or(subject.products.first().copied());
        (tag.is_some() || (priced.is_some() && !is_list())).then_some(Own {
            name: subject.name,
            tag,
            declared,
            is_sure,
        })
    }

    /// Whether a price belongs to the page's name, and not to a later heading or to a column of a table.
    fn stands_under(&self, tag: &PriceTag<'_>, names: &[u32]) -> bool {
        const MOST_SUBTITLES: u32 = 3;
        let (markup, block) = (&self.markup, tag.block());
        let is_other_name =
            |between| matches!(markup.block(between).kind, BlockKind::Heading(_)) && !is_label(markup.words(between));
        let is_under = |&name: &u32| {
            name.abs_diff(block) < 80
                && (tag.price.is_named_price && tag.period().is_none()
                    || !(name + 1 + MOST_SUBTITLES..block).any(is_other_name))
        };
        let has_own_name = self
            .as_name(Phrase {
                block,
                text: Extent { end: tag.amounts[0].at.text.start.max(tag.price.line.start), ..tag.price.line },
            })
            .is_some();
        names.iter().any(is_under)
            && (!has_own_name || tag.price.is_named_price)
            && (!markup.block(block).kind.is_row() || self.cells(block).nth(2).is_none())
    }

    /// A category offers ranges of prices to narrow it by, as links or boxes to tick.
    pub(super) fn is_in_filter(&self, tag: &PriceTag<'_>) -> bool {
        let (markup, block) = (&self.markup, tag.block());
        let is_choice = |mark: &Mark| matches!(mark.kind, MarkKind::Label | MarkKind::Control { .. });
        let is_round = tag.price.value % 5.0 == 0.0 || tag.amounts.len() > 1 && tag.was.is_none();
        let is_bound = tag.amounts.len() > 1 && tag.was.is_none()
            || PRICE_WORDS.in_text(markup.flow.str(tag.price.line)).contains(PriceWord::TO);
        let is_named_filter =
            || markup.tree.around(block).take(2).any(|index| markup.box_purpose(index).contains(Purpose::MENU));
        (tag.amounts.len() > 1 && tag.was.is_none() && is_named_filter())
            || is_round
                && is_bound
                && markup.marks_at(block, tag.price.at.text.start).any(is_choice)
                && self.card_at(block).is_none_or(|card| {
                    markup.link_at(card.name.start, markup.block(card.name.start).text.start).is_none()
                        && self.picture_in(card.blocks).is_none()
                })
    }

    fn score(&self, tag: &PriceTag<'_>, subject: &Subject<'_>, is_for_sale: bool) -> f32 {
        const USUAL_BOX_BLOCKS: usize = 40;
        /// How many lines a buy button may be above a price, and below it.
        const NEAR_LINES: (u32, u32) = (3, 14);
        let (markup, tree, block) = (&self.markup, self.markup.tree, tag.block());
        let when = |holds: bool, weight: f32| if holds { weight } else { 0.0 };
        let by_name = |&name: &u32| {
            let (near, step) = if name <= block { AFTER_NAME } else { BEFORE_NAME };
            let shared = tree.around_both(block, name);
            let mut between = tree.around(block).take_while(|&index| index > shared);
            let is_beside = between.any(|index| markup.box_purpose(index).intersects(Purpose::ASIDE | Purpose::MENU));
            near + step * (1.0 + subject.lines_between(name, block) as f32).log2()
                + APART_FROM_NAME
                    * (tree.get(shared).blocks.len().max(USUAL_BOX_BLOCKS) as f32 / USUAL_BOX_BLOCKS as f32).log2()
                + when(is_beside, BESIDE_SUBJECT)
        };
        let is_near = |&button: &u32| {
            subject.lines_between(button, block) <= if button < block { NEAR_LINES.0 } else { NEAR_LINES.1 }
        };
        let card =
            self.card_at(block).filter(|card| !subject.names.iter().any(|&name| card.blocks.contains(name as usize)));
        let source = markup.source_at(block, tag.price.at.text.end - 1);
        let mut around = source.into_iter().flat_map(|source| markup.outward(source.parent).take(3));
        let has_property =
            around.any(|outer| outer.attr(Attr::Itemprop).is_some_and(|name| matches!(name, "price" | "lowPrice")));
        let other_words = words(markup.flow.str(tag.price.line))
            .filter(|word| word.len() > 3 && PRICE_WORDS.in_run(word).is_empty())
            .count();
        let within = markup.within(block);
        let label =
            markup.flow.str(Extent { end: tag.price.at.text.start.max(tag.price.line.start), ..tag.price.line });
        let is_labelled = label.trim_end().ends_with([':', '：'])
            && is_label(label)
            && PRICE_WORDS.in_text(label).contains(PriceWord::PRICE);
        let is_under_title = |&name: &u32| {
            markup.block(name).kind == BlockKind::Heading(1) && name < block && subject.lines_between(name, block) == 1
        };
        subject.names.iter().map(by_name).reduce(f32::max).unwrap_or(0.0)
            + when(is_declared(tag, subject), SAME_AS_DECLARED)
            + when(tag.price.is_named_price, CLASS_SAYS_PRICE)
            + when(is_labelled && !tag.price.is_named_price, LABEL_SAYS_PRICE)
            + when(card.is_none() && other_words == 0 && subject.names.iter().any(is_under_title), UNDER_TITLE)
            + when(has_property, MICRODATA_SAYS_PRICE)
            + when(tag.was.is_some(), HAS_EARLIER_PRICE)
            + when(subject.buy_buttons.iter().any(is_near), NEAR_BUY_BUTTON)
            + card.map_or(
                0.0,
                |card| if is_for_sale && !self.leads_to_a_product(card) { IN_VARIANT } else { IN_OTHER_CARD },
            )
            + when(card.is_none() && markup.link_at(block, tag.price.at.text.start).is_some(), AMONG_WORDS)
            + when(tag.price.is_in_prose, IN_PROSE)
            + when(self.is_in_filter(tag), IN_FILTER)
            + when(other_words > 1 && !tag.price.is_named_price, AMONG_WORDS)
            + when(tag.price.meaning != Meaning::Price, AMONG_WORDS)
            + when(within.intersects(Within::FOOTER | Within::DIALOG), BESIDE_SUBJECT)
            + when(within.intersects(Within::COLLAPSED | Within::SIDEBAR), OUT_OF_SIGHT)
    }
}

/// A shop may declare the price before tax, or before a reduction, and still mean this tag.
fn is_declared(tag: &PriceTag<'_>, subject: &Subject<'_>) -> bool {
    tag.amounts.iter().take(8).any(|amount| subject.declares(amount.value))
}

/// A shop for the trade shows its price without tax first, and declares that one.
fn with_declared_tax<'t>(tag: PriceTag<'t>, subject: &Subject<'_>) -> PriceTag<'t> {
    let is_meant = |first: &&Amount| {
        first.meaning == Meaning::Price && first.tax != tag.price.tax && subject.declares(first.value)
    };
    tag.amounts.first().filter(is_meant).map_or(tag, |price| PriceTag { price, was: None, ..tag })
}
