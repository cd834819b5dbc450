//! A product page's own offer, among the prices of its accessories, bundles, cart and recommendations.

use super::declared::{Declared, Product};
use super::tags::PriceTag;
use crate::dom::Attr;
use crate::flatten::{BlockKind, Extent, MarkKind};
use crate::groups::cards::is_label;
use crate::groups::markup::{Within, each};
use crate::groups::posts::Phrase;
use crate::groups::purpose::Purpose;
use crate::records::Records;
use crate::semantics::aria::Role;
use crate::semantics::metadata::likeness;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use crate::semantics::values::vocabulary::words;

const SAME_AS_DECLARED: f32 = 4.0;
const CLASS_SAYS_PRICE: f32 = 1.5;
const MICRODATA_SAYS_PRICE: f32 = 1.0;
const HAS_EARLIER_PRICE: f32 = 0.5;
const NEAR_BUY_BUTTON: f32 = 1.5;
/// Beside the name, less so much for each doubling of the lines between them.
const AFTER_NAME: (f32, f32) = (4.5, -0.6);
const BEFORE_NAME: (f32, f32) = (3.5, -0.9);
/// For each doubling of the box that holds the name and the price, past the size of a usual one.
const APART_FROM_NAME: f32 = -0.4;
const IN_OTHER_CARD: f32 = -7.0;
const IN_VARIANT: f32 = -1.0;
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
const MOST_PRODUCTS: usize = 40;

pub struct Own<'a> {
    pub name: Option<Phrase>,
    pub tag: Option<PriceTag<'a>>,
    pub declared: Option<&'a Product>,
    /// Whether the page says that it sells this one thing, so that its other loose prices are not offers.
    pub is_sure: bool,
}

impl Own<'_> {
    pub fn value(&self) -> Option<f64> {
        self.tag.map(|tag| tag.price.value).or_else(|| Some(self.declared?.prices.first()?.value))
    }
}

/// What the page's prices are judged against.
struct Landmarks<'a> {
    /// The blocks that give the product's name.
    names: Vec<u32>,
    buy_buttons: Vec<u32>,
    products: Vec<&'a Product>,
    /// By block: how many before it have words.
    lines_before: Vec<u32>,
    is_sure: bool,
}

impl Records<'_> {
    pub(super) fn own_offer<'t>(&self, tags: &[PriceTag<'t>], declared: &'t Declared) -> Option<Own<'t>> {
        let mut products: Vec<&Product> = declared.products.iter().filter(|product| !product.is_listed).collect();
        if tags.is_empty() && products.is_empty() {
            return None;
        }
        let names = self.product_names(&products);
        let name = names.first().map(|&block| self.name_in(block));
        // Variants and related products are often declared too, under nearly the same name.
        let fit = |product: &Product| {
            let Some(own) = product.name.as_deref() else { return 0.6 };
            let of_name = name.map_or(0.0, |name| likeness(own, self.page.flow.str(name.text)));
            likeness(own, &self.page.title).max(of_name).max(if self.page.title.contains(own) { 0.7 } else { 0.0 })
        };
        let mut fits: Vec<(f32, &Product)> =
            products.iter().take(MOST_PRODUCTS).map(|&product| (fit(product), product)).collect();
        fits.sort_by(|one, other| one.1.is_open_graph.cmp(&other.1.is_open_graph).then(other.0.total_cmp(&one.0)));
        let buy_buttons = self.buy_buttons();
        let is_only = products.iter().all(|product| product.name == products[0].name)
            && (declared.is_product_page || !buy_buttons.is_empty());
        let best_fit = fits.iter().find(|(_, product)| !product.prices.is_empty()).map_or(0.0, |(fit, _)| *fit);
        let is_subject = |(fit, product): &(f32, &Product)| {
            is_only || (*fit > 0.4 && (*fit >= best_fit - 0.03 || product.is_open_graph))
        };
        products = fits.into_iter().filter(is_subject).map(|(_, product)| product).collect();
        let has_words = |block| u32::from(!self.markup.words(block).is_empty());
        let lines_before = (0..self.page.flow.blocks.len() as u32)
            .scan(0, |count, block| Some(std::mem::replace(count, *count + has_words(block))))
            .collect();
        let mut landmarks = Landmarks { names, buy_buttons, products, lines_before, is_sure: false };

        let priced = landmarks.products.iter().copied().find(|product| !product.prices.is_empty());
        let cards = self.cards.iter().filter(|card| card.price.is_some()).count();
        let is_declared = declared.is_product_page || !landmarks.products.is_empty();
        let is_near_name =
            |&button: &u32| landmarks.names.iter().any(|&name| landmarks.lines_between(name, button) < 60);
        let is_sure = is_declared || landmarks.buy_buttons.iter().any(is_near_name);
        landmarks.is_sure = is_sure;
        let scored = tags.iter().map(|tag| (self.score(tag, &landmarks), *tag));
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
        let least = match (is_sure, cards < MOST_OTHER_CARDS) {
            _ if is_declared => LEAST_ON_PRODUCT_PAGE,
            (true, true) => LEAST_ON_PRODUCT_PAGE,
            (true, false) | (false, true) => LEAST_WHERE_UNSURE,
            (false, false) => LEAST_AMONG_CARDS,
        };
        let is_enough = |(score, tag): &(f32, PriceTag<'_>)| {
            *score >= if priced.is_none() || landmarks.declares(tag) { least } else { LEAST_AGAINST_DECLARED }
        };
        let tag = best.filter(is_enough).filter(|(_, tag)| is_sure || self.stands_under(tag, &landmarks.names));
        // A category or a page of plans declares its lowest price as if it were one product.
        let is_listed = |product: &Product| {
            let is_shown = |tag: &PriceTag<'_>| {
                self.card_at(tag.block()).is_some() && product.prices.iter().any(|price| price.value == tag.price.value)
            };
            cards >= 2 && !declared.is_product_page && landmarks.buy_buttons.is_empty() && tags.iter().any(is_shown)
        };
        let tag = tag.map(|(_, tag)| tag);
        let declared = priced.or(landmarks.products.first().copied());
        (tag.is_some() || priced.is_some_and(|product| !is_listed(product))).then_some(Own {
            name,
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

    /// The heading that is most like the page's title or the declared name, and any that repeat it.
    fn product_names(&self, products: &[&Product]) -> Vec<u32> {
        const MOST_CANDIDATES: usize = 24;
        let markup = &self.markup;
        let declared = products.iter().take(2).filter_map(|product| product.name.as_deref());
        let titles: Vec<&str> = declared.chain([&*self.page.title]).collect();
        let score = |block: u32| {
            let text = markup.words(block);
            if !(2..=300).contains(&text.len()) || markup.within(block).intersects(Within::NAVIGATION | Within::FOOTER)
            {
                return None;
            }
            let is_in_title = || {
                titles.iter().any(|title| {
                    title.starts_with(text) && text.len() * 3 > title.len() || text.len() > 15 && title.contains(text)
                })
            };
            let rank = match markup.block(block).kind {
                BlockKind::Heading(1) => 0.7,
                BlockKind::Heading(_)
                    if is_in_title()
                        || markup.block_purpose(block).contains(Purpose::PRODUCT) && self.card_at(block).is_none() =>
                {
                    0.25
                }
                _ if is_in_title() && markup.links(block).next().is_none() => -0.1,
                _ => return None,
            };
            let like = titles
                .iter()
                .map(|title| likeness(title, text).max(if title.contains(text) { 0.5 } else { 0.0 }))
                .fold(0.0, f32::max);
            let is_logo =
                like < 0.6 && markup.links(block).next().is_some() && markup.within(block).contains(Within::HEADER);
            Some((rank + like - if is_logo { 0.7 } else { 0.0 }, block)).filter(|(score, _)| *score >= 0.5)
        };
        let candidates: Vec<(f32, u32)> =
            (0..markup.flow.blocks.len() as u32).filter_map(score).take(MOST_CANDIDATES).collect();
        let Some(&(_, best)) = candidates.iter().reduce(|best, next| if next.0 > best.0 { next } else { best }) else {
            return Vec::new();
        };
        let is_heading = |block| {
            matches!(markup.block(block).kind, BlockKind::Heading(_))
                || !matches!(markup.block(best).kind, BlockKind::Heading(_))
        };
        let repeats = |&block: &u32| {
            block != best
                && markup.words(block) == markup.words(best)
                && is_heading(block)
                && markup.links(block).next().is_none()
        };
        [best].into_iter().chain(candidates.iter().map(|&(_, block)| block).filter(repeats)).collect()
    }

    /// The blocks outside cards that have a control such as "Add to cart".
    fn buy_buttons(&self) -> Vec<u32> {
        const MOST: usize = 16;
        let markup = &self.markup;
        let has_button = |&block: &u32| {
            let buys = |mark: &crate::flatten::Mark| {
                let MarkKind::Control { role: role @ (Role::Button | Role::Link), .. } = mark.kind else {
                    return false;
                };
                let label =
                    markup.dom.node(mark.element).attr(Attr::Value).filter(|_| markup.flow.trim(mark.text).is_empty());
                let label = label.unwrap_or(markup.flow.str(mark.text));
                let is_action = || {
                    role == Role::Button
                        || words(label).next().is_some_and(|word| word.eq_ignore_ascii_case("add"))
                        || markup.purpose(markup.dom.node(mark.element)).contains(Purpose::ACTIONS)
                };
                label.len() <= 48 && PRICE_WORDS.in_text(label).contains(PriceWord::BUY) && is_action()
            };
            !markup.within(block).intersects(Within::NAVIGATION | Within::HEADER | Within::FOOTER | Within::DIALOG)
                && markup.flow.marks_of(markup.block(block)).iter().any(buys)
                && self.card_at(block).is_none()
        };
        (0..markup.flow.blocks.len() as u32).filter(has_button).take(MOST).collect()
    }

    /// A category offers ranges of prices to narrow it by, as links or boxes to tick.
    pub(super) fn is_in_filter(&self, tag: &PriceTag<'_>) -> bool {
        let (markup, block) = (&self.markup, tag.block());
        let is_choice = |mark: &crate::flatten::Mark| {
            matches!(mark.kind, MarkKind::Label | MarkKind::Control { .. })
                && !mark.text.intersect(tag.price.at.text).is_empty()
        };
        let is_round = tag.price.value % 5.0 == 0.0 || tag.amounts.len() > 1 && tag.was.is_none();
        let is_bound = tag.amounts.len() > 1 && tag.was.is_none()
            || PRICE_WORDS.in_text(markup.words(block)).contains(PriceWord::TO);
        is_round
            && is_bound
            && markup.flow.marks_of(markup.block(block)).iter().any(is_choice)
            && self.card_at(block).is_none_or(|card| {
                markup.link_at(card.name.start, markup.block(card.name.start).text.start).is_none()
                    && self.picture_in(card.blocks).is_none()
            })
    }

    fn score(&self, tag: &PriceTag<'_>, landmarks: &Landmarks<'_>) -> f32 {
        let (markup, tree, block) = (&self.markup, self.markup.tree, tag.block());
        if tag.price.value == 0.0 {
            return f32::MIN;
        }
        let when = |holds: bool, weight: f32| if holds { weight } else { 0.0 };
        let by_name = |&name: &u32| {
            let (near, step) = if name <= block { AFTER_NAME } else { BEFORE_NAME };
            let shared = tree.around_both(block, name);
            let mut between = tree.around(block).take_while(|&index| index > shared);
            let is_beside = between.any(|index| markup.box_purpose(index).intersects(Purpose::ASIDE | Purpose::MENU));
            near + step * (1.0 + landmarks.lines_between(name, block) as f32).log2()
                + APART_FROM_NAME * (tree.get(shared).blocks.len().max(40) as f32 / 40.0).log2()
                + when(is_beside, BESIDE_SUBJECT)
        };
        let is_near = |&button: &u32| landmarks.lines_between(button, block) <= if button < block { 3 } else { 14 };
        let card =
            self.card_at(block).filter(|card| !landmarks.names.iter().any(|&name| card.blocks.contains(name as usize)));
        let is_variant = card.is_some_and(|card| {
            let has_picture = each(card.blocks)
                .any(|block| markup.flow.marks_of(markup.block(block)).iter().any(|mark| mark.kind == MarkKind::Image));
            card.blocks.len() <= 8
                && !has_picture
                && markup.links(card.name.start).next().is_none()
                && landmarks.is_sure
        });
        let source = markup.source_at(block, tag.price.at.text.end - 1);
        let has_property = source.is_some_and(|source| {
            markup
                .outward(source.parent)
                .take(3)
                .any(|outer| outer.attr(Attr::Itemprop).is_some_and(|name| name.ends_with("rice")))
        });
        let other_words = words(markup.flow.str(tag.price.line))
            .filter(|word| word.len() > 3 && PRICE_WORDS.in_run(word).is_empty())
            .count();
        let within = markup.within(block);
        landmarks.names.iter().map(by_name).reduce(f32::max).unwrap_or(0.0)
            + when(landmarks.declares(tag), SAME_AS_DECLARED)
            + when(tag.price.is_named_price, CLASS_SAYS_PRICE)
            + when(has_property, MICRODATA_SAYS_PRICE)
            + when(tag.was.is_some(), HAS_EARLIER_PRICE)
            + when(landmarks.buy_buttons.iter().any(is_near), NEAR_BUY_BUTTON)
            + when(card.is_some(), if is_variant { IN_VARIANT } else { IN_OTHER_CARD })
            + when(card.is_none() && markup.link_at(block, tag.price.at.text.start).is_some(), AMONG_WORDS)
            + when(tag.price.is_in_prose, IN_PROSE)
            + when(self.is_in_filter(tag), IN_FILTER)
            + when(other_words > 1 && !tag.price.is_named_price, AMONG_WORDS)
            + when(tag.price.meaning != super::amounts::Meaning::Price, AMONG_WORDS)
            + when(within.intersects(Within::FOOTER | Within::DIALOG), BESIDE_SUBJECT)
            + when(within.intersects(Within::COLLAPSED | Within::SIDEBAR), OUT_OF_SIGHT)
    }
}

impl Landmarks<'_> {
    fn lines_between(&self, one: u32, other: u32) -> u32 {
        self.lines_before[one as usize].abs_diff(self.lines_before[other as usize])
    }

    /// A shop may declare the price before tax, or before a reduction, and still mean this tag.
    fn declares(&self, tag: &PriceTag<'_>) -> bool {
        let mut prices = self.products.iter().flat_map(|product| &product.prices);
        prices.any(|price| tag.amounts.iter().take(8).any(|amount| amount.value == price.value))
    }
}
