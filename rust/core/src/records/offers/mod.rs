//! Things for sale at their present prices.
//!
//! `amounts` finds each sum of money and `tags` reads those that stand together as one price. A tag then gets its name
//! from the page (`product`), from its card, or from its table or line (`lists`).

mod amounts;
mod declared;
mod lists;
mod product;
mod stock;
mod tags;

use rustc_hash::FxHashSet;

use super::locale::Locale;
use super::{Place, Records};
use crate::flatten::{ContainerKind, Extent};
use crate::groups::cards::Card;
use crate::groups::markup::{Within, each};
use crate::groups::posts::Phrase;
use crate::semantics::values::currency::Currency;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use amounts::Meaning;
use declared::Declared;
use product::Own;
use tags::PriceTag;

#[derive(Debug, Clone, Default)]
pub struct Offer {
    pub name: Option<String>,
    /// Digits with a decimal point.
    pub amount: String,
    pub currency: Option<&'static str>,
    pub period: Option<&'static str>,
    pub was: Option<String>,
    pub sku: Option<String>,
    pub availability: Option<String>,
    pub url: Option<String>,
    pub place: Place,
}

/// Where the name and the price of an offer are shown.
#[derive(Debug, Clone, Copy)]
pub struct VisibleOffer {
    pub name: Option<u32>,
    pub price: u32,
    /// Whether it is what a product page sells.
    pub is_own: bool,
}

/// A name with its price, as a reader sees them.
struct Sighting<'a> {
    name: Phrase,
    /// None for "Free".
    tag: Option<PriceTag<'a>>,
    price_block: u32,
    period: Option<&'static str>,
    blocks: Extent,
}

impl<'a> Sighting<'a> {
    fn new(name: Phrase, tag: PriceTag<'a>, blocks: Extent) -> Self {
        Self { name, tag: Some(tag), price_block: tag.block(), period: tag.period(), blocks }
    }
}

impl Records<'_> {
    /// In document order, except that a product page's own offer is first.
    pub fn offers(&self) -> Vec<Offer> {
        let (locale, declared) = (Locale::of(self.page), self.declared());
        let amounts = self.amounts(locale.has_decimal_point());
        let tags = self.price_tags(&amounts);
        let own = self.own_offer(&tags, &declared);
        let sightings = self.sightings(&tags, own.as_ref());
        let declared_codes: FxHashSet<&str> =
            declared.products.iter().flat_map(|product| &product.prices).filter_map(|price| price.currency).collect();
        let only_code = declared
            .products
            .iter()
            .flat_map(|product| &product.prices)
            .find_map(|price| price.currency)
            .filter(|_| declared_codes.len() == 1);
        let code = |shown: Option<Currency>| match shown {
            None => only_code,
            Some(shown) => {
                let countries = only_code.map(|code| &code[..2]).into_iter().chain(locale.country.as_deref());
                Some(countries.take(1).find_map(|country| shown.code_in(country)).or(shown.code).unwrap_or(shown.shown))
            }
        };
        let mut offers: Vec<Offer> = sightings.iter().map(|sighting| self.offer(sighting, &code)).collect();
        self.add_stock(&mut offers, &declared);
        let own = own.map(|own| self.offer_of_page(&own, &code));
        // Carousels and layouts for each size of screen repeat their cards, and a table repeats the plans above it.
        let mut seen = FxHashSet::default();
        let key = |offer: &Offer, url: Option<&String>| {
            (
                offer.name.as_deref().map(str::to_lowercase),
                offer.amount.parse().map_or(0, f64::to_bits),
                offer.period,
                url.cloned(),
            )
        };
        let is_new = |offer: &Offer| {
            let is_product = offer.period.is_none() && self.picture_in(offer.place.blocks).is_some();
            let is_new = seen.insert(key(offer, offer.url.as_ref().filter(|_| is_product)));
            seen.insert(key(offer, None));
            is_new
        };
        own.into_iter().chain(offers).filter(is_new).collect()
    }

    /// The same from what is shown alone, which is faster.
    pub fn visible_offers(&self) -> Vec<VisibleOffer> {
        let (amounts, declared) = (self.amounts(true), Declared::default());
        let tags = self.price_tags(&amounts);
        let own = self.own_offer(&tags, &declared);
        let others = self.sightings(&tags, own.as_ref()).into_iter();
        let own = own.and_then(|own| {
            Some(VisibleOffer { name: own.name.map(|name| name.block), price: own.tag?.block(), is_own: true })
        });
        own.into_iter()
            .chain(others.map(|other| VisibleOffer {
                name: Some(other.name.block),
                price: other.price_block,
                is_own: false,
            }))
            .collect()
    }

    fn sightings<'t>(&self, tags: &[PriceTag<'t>], own: Option<&Own<'_>>) -> Vec<Sighting<'t>> {
        let markup = &self.markup;
        let own_block = own.and_then(|own| own.tag).map(|tag| tag.block());
        let is_shown = |tag: &PriceTag<'_>| !markup.within(tag.block()).intersects(Within::FOOTER | Within::DIALOG);
        let tags: Vec<PriceTag<'t>> = tags.iter().copied().filter(is_shown).collect();
        let tags_in = |blocks: Extent| {
            &tags[tags.partition_point(|tag| tag.block() < blocks.start)
                ..tags.partition_point(|tag| tag.block() < blocks.end)]
        };
        let mut found = Vec::new();
        for run in self
            .cards
            .chunk_by(|one, next| one.run == next.run)
            .filter(|run| run.iter().any(|card| card.price.is_some()))
        {
            for card in run.iter().filter(|card| own_block.is_none_or(|own| !card.blocks.contains(own as usize))) {
                self.card_offers(card, tags_in(card.blocks), &mut found);
            }
        }
        if own.is_none_or(|own| !own.is_sure) {
            let is_free = |tag: &&PriceTag<'_>| {
                Some(tag.block()) != own_block && self.card_at(tag.block()).is_none_or(|card| card.price.is_none())
            };
            let (rows, lines): (Vec<PriceTag<'t>>, Vec<_>) =
                tags.iter().filter(is_free).partition(|tag| markup.block(tag.block()).kind.is_row());
            for table in
                rows.chunk_by(|one, next| markup.block(one.block()).container == markup.block(next.block()).container)
            {
                let container = markup.flow.container_of(markup.block(table[0].block()));
                if matches!(container.kind, ContainerKind::Table { .. }) {
                    self.table_offers(container, table, &mut found);
                }
            }
            let is_plain = |&at: &usize| {
                !lines[at].price.is_in_prose
                    && lines[at].price.value > 0.0
                    && !markup.within(lines[at].block()).contains(Within::HEADER)
            };
            found.extend(
                (0..lines.len())
                    .filter(is_plain)
                    .filter_map(|at| self.line_offer(&lines, at).or_else(|| self.lone_offer(&lines, at))),
            );
        }
        found.sort_by_key(|sighting| sighting.price_block);
        found
    }

    /// A card's first price, and for a plan those of its other terms.
    fn card_offers<'t>(&self, card: &Card, tags: &[PriceTag<'t>], found: &mut Vec<Sighting<'t>>) {
        let whole = self.name_in(card.name.start);
        let shares_line = tags.iter().flat_map(|tag| tag.amounts).find(|amount| {
            whole.text.contains(amount.at.text.start as usize) && amount.at.text.start > whole.text.start
        });
        let rank = |tag: &&PriceTag<'_>| {
            (
                tag.price.meaning != Meaning::Price,
                tag.block() == whole.block && !tag.price.is_named_price,
                tag.price.value == 0.0 && tag.period().is_none(),
            )
        };
        let first = tags.iter().filter(|tag| !tag.price.is_in_prose).min_by_key(rank);
        let is_free = |&block: &u32| {
            let first_word = self.markup.words(block).split(' ').next().unwrap_or_default();
            PRICE_WORDS.get(first_word).contains(PriceWord::FREE)
                && matches!(&self.markup.words(block)[first_word.len()..], "" | " forever")
        };
        let free = each(card.blocks)
            .take(8)
            .rfind(is_free)
            .filter(|&free| first.is_none_or(|tag| tag.block() > free + 4 && tag.price.value > 0.0));
        if let Some(price_block) = free {
            return found.push(Sighting { name: whole, tag: None, price_block, period: None, blocks: card.blocks });
        }
        let Some(first) = first else { return };
        let name = match shares_line.filter(|_| first.block() == whole.block) {
            Some(amount) => self.as_name(Phrase { text: Extent { end: amount.at.text.start, ..whole.text }, ..whole }),
            None => Some(whole),
        };
        let is_other_term = |tag: &&PriceTag<'_>| {
            let is_rate =
                first.period().is_some() && tag.period() == first.period() && tag.price.meaning == Meaning::Price;
            is_rate
                && tag.block() > first.block()
                && tag.block() <= first.block() + 6
                && !tag.price.is_in_prose
                && !matches!(
                    self.page.flow.container_of(self.markup.block(tag.block())).kind,
                    ContainerKind::Item { .. }
                )
        };
        for tag in [first].into_iter().chain(tags.iter().filter(is_other_term)) {
            found.extend(name.map(|name| Sighting::new(name, *tag, card.blocks)));
        }
    }

    fn offer(&self, sighting: &Sighting<'_>, code: &impl Fn(Option<Currency>) -> Option<&'static str>) -> Offer {
        let Sighting { name, tag, period, blocks, .. } = *sighting;
        let link =
            self.link_of(name, if self.markup.block(name.block).kind.is_row() { Extent::default() } else { blocks });
        Offer {
            name: Some(self.whole_name(name)),
            amount: tag.map_or("0".to_owned(), |tag| tag.price.digits.clone()),
            currency: tag.and_then(|tag| code(tag.price.currency)),
            period,
            was: tag.and_then(|tag| tag.was).map(|was| was.digits.clone()),
            url: link.and_then(|link| self.page.link_target(link.element)).map(Into::into),
            place: self.place(blocks, name),
            ..Offer::default()
        }
    }

    fn offer_of_page(&self, own: &Own<'_>, code: &impl Fn(Option<Currency>) -> Option<&'static str>) -> Offer {
        let prices = own.declared.map_or(&[][..], |product| &product.prices);
        let same = prices.iter().find(|price| own.tag.is_some_and(|tag| tag.price.value == price.value));
        let declared = same.or(prices.first());
        let declared_name = own.declared.and_then(|product| product.name.clone());
        let ends = own.name.map(|name| name.block).into_iter().chain(own.tag.map(|tag| tag.block()));
        let blocks = ends
            .clone()
            .min()
            .zip(ends.max())
            .map_or(Extent::default(), |(start, last)| Extent { start, end: last + 1 });
        let around = Extent {
            start: blocks.start,
            end: (blocks.end + if blocks.is_empty() { 0 } else { 25 }).min(self.page.flow.blocks.len() as u32),
        };
        let (sku, availability) = self.shown_stock(around, true);
        Offer {
            name: own.name.map(|name| self.line(name)).or(declared_name).or_else(|| self.page.metadata().title.clone()),
            amount: own
                .tag
                .map(|tag| tag.price.digits.clone())
                .or(declared.map(|price| price.digits.clone()))
                .unwrap_or_default(),
            currency: own.tag.map_or(declared.and_then(|price| price.currency), |tag| code(tag.price.currency)),
            period: own.tag.and_then(|tag| tag.period()),
            was: own.tag.and_then(|tag| tag.was).map(|was| was.digits.clone()),
            sku: own
                .declared
                .and_then(|product| product.sku.clone())
                .or(declared.and_then(|price| price.sku.clone()))
                .or(sku),
            availability: declared.and_then(|price| price.availability.clone()).or(availability),
            url: self.page.url.clone(),
            place: own
                .name
                .or(own.tag.map(|tag| tag.price.at))
                .map_or(Place::default(), |name| self.place(blocks, name)),
        }
    }
}
