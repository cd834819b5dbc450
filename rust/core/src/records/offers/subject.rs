//! What a page may be selling: where its name and its buy buttons are, and which declared products are it.

use std::cell::LazyCell;

use super::declared::{Declared, Product};
use crate::base::parts::Parts;
use crate::dom::{Attr, Node};
use crate::flatten::{BlockKind, Mark, MarkKind};
use crate::groups::markup::Within;
use crate::groups::posts::Phrase;
use crate::groups::purpose::Purpose;
use crate::records::Records;
use crate::semantics::aria::Role;
use crate::semantics::metadata::LetterRuns;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use crate::semantics::values::vocabulary::words;

const MOST_PRODUCTS: usize = 40;
/// A buy button further than so many lines from the name is another thing's.
const MOST_LINES_TO_BUTTON: u32 = 60;

pub struct Subject<'a> {
    /// The blocks that give its name, the surest first.
    pub names: Vec<u32>,
    pub name: Option<Phrase>,
    pub buy_buttons: Vec<u32>,
    /// The best match first.
    pub products: Vec<&'a Product>,
    pub is_declared: bool,
    /// By block: how many before it have words.
    lines_before: Vec<u32>,
}

impl Subject<'_> {
    pub fn lines_between(&self, one: u32, other: u32) -> u32 {
        self.lines_before[one as usize].abs_diff(self.lines_before[other as usize])
    }

    /// Whether the page says that it sells one thing, in its declared data or by a button.
    pub fn is_for_sale(&self) -> bool {
        let is_near_name =
            |&button: &u32| self.names.iter().any(|&name| self.lines_between(name, button) < MOST_LINES_TO_BUTTON);
        self.is_declared
            || self.buy_buttons.iter().any(is_near_name)
            || (self.names.is_empty() && self.buy_buttons.len() == 1)
    }

    pub fn declares(&self, value: f64) -> bool {
        self.products.iter().flat_map(|product| &product.prices).any(|price| price.value == value)
    }
}

impl Records<'_> {
    pub(super) fn subject<'d>(&self, declared: &'d Declared) -> Subject<'d> {
        let products: Vec<&Product> =
            declared.products.iter().filter(|product| !product.is_listed).take(MOST_PRODUCTS).collect();
        let (names, buy_buttons) = (self.product_names(&products), self.buy_buttons());
        let name = names.first().map(|&block| self.name_in(block));
        let is_only = products.iter().all(|product| product.name == products[0].name)
            && (declared.is_product_page || !buy_buttons.is_empty());
        let products = if is_only { products } else { self.best_matches(products, name) };
        let has_words = |block| u32::from(!self.markup.words(block).is_empty());
        let blocks = 0..self.page.flow.blocks.len() as u32;
        let lines_before =
            blocks.scan(0, |count, block| Some(std::mem::replace(count, *count + has_words(block)))).collect();
        Subject {
            names,
            name,
            buy_buttons,
            is_declared: declared.is_product_page || !products.is_empty(),
            products,
            lines_before,
        }
    }

    /// Whether one product has its name and its buy button above a block, so that a list there is of related ones.
    pub(in crate::records) fn is_product_above(&self, block: u32) -> bool {
        let (buttons, declared) = (self.buy_buttons(), Declared::default());
        matches!(buttons[..], [first] | [first, _] if first < block) && {
            let subject = self.subject(&declared);
            subject.is_for_sale() && subject.names.first().is_some_and(|&name| name < buttons[0])
        }
    }

    /// Variants and related products are often declared too, under nearly the same name.
    fn best_matches<'d>(&self, products: Vec<&'d Product>, name: Option<Phrase>) -> Vec<&'d Product> {
        const NAMELESS: f32 = 0.6;
        const IN_TITLE: f32 = 0.7;
        const LEAST: f32 = 0.4;
        const AS_GOOD: f32 = 0.03;
        let texts = [Some(self.page.title.as_str()), name.map(|name| self.page.flow.str(name.text))];
        let runs = LazyCell::new(|| texts.map(|text| text.map(LetterRuns::of)));
        let fit = |product: &Product| {
            let Some(own) = product.name.as_deref() else { return NAMELESS };
            let (own_runs, least) = (LetterRuns::of(own), if self.page.title.contains(own) { IN_TITLE } else { 0.0 });
            runs.iter().flatten().map(|runs| runs.likeness(&own_runs)).fold(least, f32::max)
        };
        let mut fits: Vec<(f32, &Product)> = products.into_iter().map(|product| (fit(product), product)).collect();
        fits.sort_by(|one, other| one.1.is_open_graph.cmp(&other.1.is_open_graph).then(other.0.total_cmp(&one.0)));
        let best = fits.iter().find(|(_, product)| !product.prices.is_empty()).map_or(0.0, |(fit, _)| *fit);
        let is_match =
            |(fit, product): &(f32, &Product)| *fit > LEAST && (*fit >= best - AS_GOOD || product.is_open_graph);
        fits.into_iter().filter(is_match).map(|(_, product)| product).collect()
    }

    /// The heading that is most like the page's title or the declared name, and any that repeat it.
    fn product_names(&self, products: &[&Product]) -> Vec<u32> {
        const MOST_CANDIDATES: usize = 24;
        let markup = &self.markup;
        let declared = products.iter().take(2).filter_map(|product| product.name.as_deref());
        let titles: Vec<&str> = declared.chain([&*self.page.title]).collect();
        let title_runs = LazyCell::new(|| titles.iter().copied().map(LetterRuns::of).collect::<Vec<_>>());
        let score = |block: u32| {
            let is_heading = matches!(markup.block(block).kind, BlockKind::Heading(_));
            if markup.within(block).intersects(Within::NAVIGATION | Within::FOOTER)
                || !is_heading && markup.links(block).next().is_some()
            {
                return None;
            }
            // An old shop has the name, the price and the rest as the lines of one block.
            let text = markup.words(block);
            let text = text.split_once('\n').filter(|_| !is_heading).map_or(text, |(first, _)| first);
            if !(2..=300).contains(&text.len()) {
                return None;
            }
            let is_in_title = || {
                titles.iter().any(|title| {
                    (title.starts_with(text) || title.ends_with(text) && markup.words(block) != text)
                        && text.len() * 3 > title.len()
                        || (16..=title.len()).contains(&text.len()) && title.contains(text)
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
                _ if is_in_title() => -0.1,
                _ => return None,
            };
            let runs = LetterRuns::of(text);
            let like = titles
                .iter()
                .zip(&*title_runs)
                .map(|(title, own)| own.likeness(&runs).max(if title.contains(text) { 0.5 } else { 0.0 }))
                .fold(0.0, f32::max);
            let is_logo = like < 0.6
                && markup
                    .links(block)
                    .next()
                    .is_some_and(|link| is_home(markup.href(link)) || markup.within(block).contains(Within::HEADER))
                || (text.len() * 2 < self.page.title.len() && self.page.title.ends_with(text));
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
            !markup.within(block).intersects(Within::NAVIGATION | Within::HEADER | Within::FOOTER | Within::DIALOG)
                && markup.flow.marks_of(markup.block(block)).iter().any(|mark| self.is_buy_button(mark))
                && self.card_at(block).is_none_or(|card| !self.leads_to_a_product(card))
        };
        let mut buttons: Vec<u32> = (0..markup.flow.blocks.len() as u32).filter(has_button).take(MOST).collect();
        // Cards that each have a button are each for sale.
        if buttons.iter().filter(|&&block| self.card_at(block).is_some()).count() > 1 {
            buttons.retain(|&block| self.card_at(block).is_none());
        }
        buttons
    }

    pub(super) fn is_above_buy_button(&self, block: u32) -> bool {
        const MOST_LINES: usize = 4;
        let below = self.page.flow.blocks[block as usize..].iter().take(1 + MOST_LINES);
        let mut marks = below.flat_map(|below| self.page.flow.marks_of(below).iter().take(8));
        marks.any(|mark| self.is_buy_button(mark)) && !self.markup.block_purpose(block).contains(Purpose::DETAIL)
    }

    fn is_buy_button(&self, mark: &Mark) -> bool {
        const MOST_LABEL_BYTES: usize = 48;
        let MarkKind::Control { role: role @ (Role::Button | Role::Link), .. } = mark.kind else { return false };
        let (flow, element) = (&self.page.flow, self.page.dom.node(mark.element));
        let hidden_label = || element.attr(Attr::Value).or(element.attr(Attr::Alt)).unwrap_or_default();
        let label = Some(flow.str(flow.trim(mark.text))).filter(|label| !label.is_empty()).unwrap_or_else(hidden_label);
        let starts_with = |starts: &[&str]| {
            words(label).next().is_some_and(|first| starts.iter().any(|start| start.eq_ignore_ascii_case(first)))
        };
        label.len() <= MOST_LABEL_BYTES
            && (role == Role::Button
                || starts_with(&["add"])
                || self.markup.purpose(element).contains(Purpose::ACTIONS))
            && !starts_with(&["view", "my", "go", "cart", "basket", "bag", "shopping"])
            && (PRICE_WORDS.in_text(label).contains(PriceWord::BUY) || is_named_add_to_cart(element))
    }
}

fn is_home(href: &str) -> bool {
    href.split_once("//").map_or(href, |(_, rest)| rest.find('/').map_or("/", |path| &rest[path..])) == "/"
}

/// Programmers name the button in English, whatever language the shop is in.
fn is_named_add_to_cart(button: Node<'_>) -> bool {
    let mut names = [Attr::Class, Attr::Id, Attr::Name].into_iter().filter_map(|key| button.attr(key));
    static PARTS: Parts =
        Parts::of(&["tocart", "to-cart", "to_cart", "tobasket", "to-basket", "button-cart", "btn-cart", "buy"]);
    names.any(|name| PARTS.are_in(name))
}
