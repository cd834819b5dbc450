//! Things for sale at their present prices.
//!
//! `amounts` finds each sum of money and `tags` reads those that stand together as one price. A tag then gets its name
//! from the page (`product`), from its card (`sightings`), or from its table or line (`lists`).

mod amounts;
mod context;
mod declared;
mod lists;
mod neighbours;
mod product;
mod sightings;
mod stock;
mod subject;
mod tags;

use rustc_hash::FxHashSet;

use super::locale::Locale;
use super::{Place, Records};
use crate::flatten::Extent;
use crate::groups::posts::Phrase;
use crate::semantics::values::currency::Currency;
use crate::semantics::values::vocabulary::words;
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
    /// The part of that block that says the price, with its "from", the end of its range and its period.
    pub words: Extent,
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
    /// What tells it from the other prices of the same row, such as "Student".
    qualifier: Option<Phrase>,
}

impl<'a> Sighting<'a> {
    fn new(name: Phrase, tag: PriceTag<'a>, blocks: Extent) -> Self {
        Self { name, tag: Some(tag), price_block: tag.block(), period: tag.period(), blocks, qualifier: None }
    }
}

impl Records<'_> {
    /// In document order, except that a product page's own offer is first.
    pub fn offers(&self) -> Vec<Offer> {
        let (locale, declared) = (Locale::of(self.page), self.declared());
        let amounts = self.amounts(locale.has_decimal_point());
        let tags = self.price_tags(&amounts);
        // An article's tables and lists report what things cost, and sell nothing.
        let is_article = !tags.is_empty() && self.is_article(&declared);
        let own = self.own_offer(&tags, &declared).filter(|own| !is_article || own.is_sure || own.is_under_name());
        let sightings = self.sightings(&tags, own.as_ref(), !is_article);
        let mut codes = declared.products.iter().flat_map(|product| &product.prices).filter_map(|price| price.currency);
        let only_code = codes.next().filter(|first| codes.all(|code| code == *first));
        let country = only_code.map(|code| &code[..2]).or(locale.country.as_deref());
        let code = |shown: Option<Currency>| {
            shown.map_or(only_code, |shown| {
                Some(country.and_then(|country| shown.code_in(country)).or(shown.code).unwrap_or(shown.shown))
            })
        };
        let mut offers: Vec<Offer> = sightings.iter().map(|sighting| self.offer(sighting, &code)).collect();
        self.add_stock(&mut offers, &declared);
        self.without_repeats(own.map(|own| self.offer_of_page(&own, &code)).into_iter().chain(offers))
    }

    /// Carousels and layouts for each size of screen repeat their cards, and a table repeats the plans above it.
    fn without_repeats(&self, offers: impl Iterator<Item = Offer>) -> Vec<Offer> {
        let mut seen = FxHashSet::default();
        let is_new = |offer: &Offer| {
            let name = offer.name.as_deref().unwrap_or_default().to_lowercase();
            let name = name
                .split(" (")
                .next()
                .filter(|_| offer.period.is_some())
                .unwrap_or(&name)
                .trim_end_matches(" plan")
                .to_owned();
            let key = (name, offer.amount.parse().map_or(0, f64::to_bits), offer.period);
            // Colours of one product share a name and a price, and each has its own page.
            let url = offer.url.clone().filter(|_| {
                offer.period.is_none() && offer.place.blocks.len() > 1 && self.picture_in(offer.place.blocks).is_some()
            });
            let is_new = seen.insert((key.clone(), url));
            seen.insert((key, None));
            is_new
        };
        offers.filter(is_new).collect()
    }

    /// Long prose that is declared an article, or whose title says that it discusses prices.
    fn is_article(&self, declared: &Declared) -> bool {
        const LEAST_PROSE_BYTES: usize = 4000;
        const LEAST_PARAGRAPH_BYTES: usize = 200;
        const EDITORIAL: [&str; 14] = [
            "how", "what", "why", "guide", "best", "top", "average", "vs", "review", "reviews", "trends", "data",
            "tips", "ways",
        ];
        let lengths = self.page.flow.blocks.iter().map(|block| block.text.len());
        let is_editorial =
            || words(&self.page.title).any(|word| EDITORIAL.iter().any(|own| own.eq_ignore_ascii_case(word)));
        lengths.filter(|&length| length >= LEAST_PARAGRAPH_BYTES).sum::<usize>() >= LEAST_PROSE_BYTES
            && (declared.is_article || is_editorial())
    }

    /// The same from what is shown alone, which is faster.
    pub fn visible_offers(&self) -> Vec<VisibleOffer> {
        let (amounts, declared) = (self.amounts(true), Declared::default());
        let tags = self.price_tags(&amounts);
        let own = self.own_offer(&tags, &declared);
        let others = self.sightings(&tags, own.as_ref(), true).into_iter();
        let own = own.and_then(|own| {
            let tag = own.tag?;
            Some(VisibleOffer {
                name: own.name.map(|name| name.block),
                price: tag.block(),
                words: self.words_of(&tag),
                is_own: true,
            })
        });
        own.into_iter()
            .chain(others.map(|other| VisibleOffer {
                name: Some(other.name.block),
                price: other.price_block,
                words: other.tag.map_or_else(|| self.whole_line(other.price_block).text, |tag| self.words_of(&tag)),
                is_own: false,
            }))
            .collect()
    }

    fn offer(&self, sighting: &Sighting<'_>, code: &impl Fn(Option<Currency>) -> Option<&'static str>) -> Offer {
        let Sighting { name, tag, period, blocks, .. } = *sighting;
        let link = self.link_of(name, if blocks.len() > 1 { blocks } else { Extent::default() });
        Offer {
            name: Some(match sighting.qualifier {
                Some(qualifier) => format!("{} ({})", self.whole_name(name), self.line(qualifier)),
                None => self.whole_name(name),
            })
            .filter(|name| !name.is_empty()),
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
