//! Gives each price tag a name: its card's, or that of its row or line.

use super::Sighting;
use super::context::Meaning;
use super::product::Own;
use super::tags::PriceTag;
use crate::flatten::{ContainerKind, Extent};
use crate::groups::cards::Card;
use crate::groups::markup::{Within, each};
use crate::groups::posts::Phrase;
use crate::records::Records;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};

impl Records<'_> {
    /// All but the page's own offer. Without `reads_lists`, only those of cards.
    pub(super) fn sightings<'t>(
        &self,
        tags: &[PriceTag<'t>],
        own: Option<&Own<'_>>,
        reads_lists: bool,
    ) -> Vec<Sighting<'t>> {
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
        // The answers of a FAQ mention prices.
        if self.page.flow.str(whole.text).ends_with('?') && self.picture_in(card.blocks).is_none() {
            return;
        }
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
}
