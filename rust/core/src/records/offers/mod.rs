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
use crate::semantics::values::vocabulary::words;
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
        let own = self.own_offer(&tags, &declared).filter(|own| !is_article || own.is_sure);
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
            let url =
                offer.url.clone().filter(|_| offer.period.is_none() && self.picture_in(offer.place.blocks).is_some());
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

    fn sightings<'t>(&self, tags: &[PriceTag<'t>], own: Option<&Own<'_>>, reads_lists: bool) -> Vec<Sighting<'t>> {
        let markup = &self.markup;
        let own_block = own.and_then(|own| own.tag).map(|tag| tag.block());
        let is_shown = |tag: &PriceTag<'_>| {
            !markup.within(tag.block()).intersects(Within::FOOTER | Within::DIALOG) && !self.is_in_filter(tag)
        };
        let tags: Vec<PriceTag<'t>> = tags.iter().copied().filter(is_shown).collect();
        let tags_in = |blocks: Extent| {
            &tags[tags.partition_point(|tag| tag.block() < blocks.start)
                ..tags.partition_point(|tag| tag.block() < blocks.end)]
        };
        let mut found = Vec::new();
        for run in self
            .cards
            .chunk_by(|one, next| one.run == next.run)
            .filter(|run| run.iter().any(|card| card.price.is_some()) && !self.has_one_plain_name(run))
        {
            for card in run.iter().filter(|card| own_block.is_none_or(|own| !card.blocks.contains(own as usize))) {
                self.card_offers(card, tags_in(card.blocks), &mut found);
            }
        }
        if let Some(own) = own.filter(|own| own.is_sure) {
            // The boxes beside a product's price are its options and services. Another product has a page or a picture.
            let is_product = |other: &Sighting<'_>| {
                self.picture_in(other.blocks).is_some() && self.link_of(other.name, other.blocks).is_some()
                    || markup.link_at(other.name.block, other.name.text.start).is_some()
                    || other.period.is_some()
                    || other.blocks.len() > 8
            };
            let is_own = |other: &Sighting<'_>| {
                other.tag.is_some_and(|tag| Some(tag.price.value) == own.value())
                    && markup.link_at(other.name.block, other.name.text.start).is_none()
            };
            found.retain(|other| is_product(other) && !is_own(other));
        } else if reads_lists {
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

    /// Boxes that are all headed "Pros" or "Example" are not named by that.
    fn has_one_plain_name(&self, run: &[Card]) -> bool {
        let name = |card: &Card| self.markup.words(card.name.start);
        run.len() > 1
            && self.markup.links(run[0].name.start).next().is_none()
            && self.picture_in(run[0].blocks).is_none()
            && run.iter().all(|card| name(card) == name(&run[0]))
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
        let is_feature = |block| {
            let container = self.page.flow.container_of(self.markup.block(block));
            matches!(container.kind, ContainerKind::Item { .. }) && container.blocks.len() == 1
        };
        let is_free = |&block: &u32| {
            let first_word = self.markup.words(block).split(' ').next().unwrap_or_default();
            PRICE_WORDS.get(first_word).contains(PriceWord::FREE)
                && matches!(&self.markup.words(block)[first_word.len()..], "" | " forever")
        };
        let free = each(card.blocks).take(8).rfind(is_free).filter(|&free| {
            first.is_none_or(|tag| {
                tag.price.value > 0.0 && (tag.block() > free + 4 || tag.block() > free && is_feature(tag.block()))
            })
        });
        if let Some(price_block) = free {
            return found.push(Sighting {
                name: whole,
                tag: None,
                price_block,
                period: None,
                blocks: card.blocks,
                qualifier: None,
            });
        }
        // A headline may mention a sum.
        let Some(first) = first.filter(|tag| tag.block() != whole.block || self.is_set_apart(tag)) else { return };
        let name = match shares_line.filter(|_| first.block() == whole.block) {
            Some(amount) => self.as_name(Phrase { text: Extent { end: amount.at.text.start, ..whole.text }, ..whole }),
            // A plain line with a price of its own is not the name of another.
            None if shares_line.is_some() && self.markup.links(whole.block).next().is_none() => None,
            None => Some(whole),
        };
        let is_other_term = |tag: &&PriceTag<'_>| {
            let is_rate =
                first.period().is_some() && tag.period() == first.period() && tag.price.meaning == Meaning::Price;
            let is_earlier = |other: &PriceTag<'_>| {
                other.amounts.iter().any(|amount| amount.value == tag.price.value && amount.meaning != Meaning::Price)
            };
            is_rate
                && !tags.iter().take(8).any(is_earlier)
                && tag.block() > first.block()
                && tag.block() <= first.block() + 6
                && !tag.price.is_in_prose
                && !is_feature(tag.block())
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
            name: Some(match sighting.qualifier {
                Some(qualifier) => format!("{} ({})", self.whole_name(name), self.line(qualifier)),
                None => self.whole_name(name),
            }),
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
