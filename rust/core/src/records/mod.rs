//! A page's offers, posts, items, tables, links and declared data, as records.
//!
//! What the page does not say is `None`. Where declared data disagrees with what a reader sees, the reader wins.

mod data;
mod dates;
mod items;
mod links;
mod locale;
mod names;
mod offers;
mod posts;
mod tables;
mod text;

use crate::flatten::Extent;
use crate::groups::cards::Card;
use crate::groups::markup::{Markup, Within};
use crate::groups::posts::Phrase;
use crate::groups::purpose::Purpose;
use crate::page::Page;

/// Where on its page a record is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Place {
    /// Empty for an offer that is only declared.
    pub blocks: Extent,
    /// The id of the node that names it.
    pub id: Option<u32>,
}

pub struct Records<'a> {
    page: &'a Page,
    markup: Markup<'a>,
    cards: &'a [Card],
    posts: &'a [crate::groups::posts::Post],
}

impl<'a> Records<'a> {
    pub fn new(page: &'a Page) -> Self {
        let groups = page.groups();
        Self {
            page,
            markup: Markup::new(&page.dom, &page.flow, &groups.boxes, &groups.survey),
            cards: &groups.cards,
            posts: &groups.posts,
        }
    }

    /// The place of a record, with the id of its name's link, or else of its name's line.
    fn place(&self, blocks: Extent, name: Phrase) -> Place {
        let nodes = self.page.nodes();
        let own = nodes.of_block(name.block as usize).range();
        let started = own.start + nodes.all[own.clone()].partition_point(|node| node.text.start <= name.text.start);
        let holding =
            (own.start..started).rev().take(4).find(|&node| nodes.all[node].text.contains(name.text.start as usize));
        // A label has no node of its own, and its field is next to it.
        let nearest = nodes.all.len().checked_sub(1).map(|last| own.start.min(last));
        Place { blocks, id: holding.or(nearest).map(|node| self.page.id_of(node)) }
    }

    fn card_at(&self, block: u32) -> Option<&'a Card> {
        let card = self.cards.get(self.cards.partition_point(|card| card.blocks.end <= block))?;
        card.blocks.contains(block as usize).then_some(card)
    }

    /// Whether two blocks are in one card, or both in none.
    fn have_same_card(&self, one: u32, other: u32) -> bool {
        self.card_at(one).map(|card| card.element) == self.card_at(other).map(|card| card.element)
    }

    /// By block: whether it is in a post.
    fn blocks_in_posts(&self) -> Vec<bool> {
        let mut is_in_post = vec![false; self.page.flow.blocks.len()];
        self.posts.iter().for_each(|post| is_in_post[post.blocks.range()].fill(true));
        is_in_post
    }

    fn whole_line(&self, block: u32) -> Phrase {
        Phrase { block, text: self.page.flow.trim(self.markup.block(block).text) }
    }

    /// By box: what it and the boxes around it are for. One that holds most of the page says nothing of its parts.
    fn surroundings(&self) -> Vec<Purpose> {
        let tree = self.markup.tree;
        let mut all = vec![Purpose::empty(); tree.boxes.len()];
        for (index, own) in tree.boxes.iter().enumerate().skip(1) {
            let is_part = self.markup.text_of(own.blocks).len() * 5 < self.page.flow.text.len() * 2;
            let is_shown = !self.markup.within(own.blocks.start).contains(Within::NAVIGATION);
            if is_part && is_shown && own.blocks.len() > 1 {
                all[index] = self.markup.box_purpose(index as u32);
            }
            all[index] = all[index] | all[own.parent as usize];
        }
        all
    }
}
