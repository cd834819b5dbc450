//! The places on a page that may be in a byline: dates, and names that markup calls an author's.

use super::byline::{MOST_NAME_BYTES, Phrase, date_in, is_profile, is_quoted, kind_of};
use crate::dom::Attr;
use crate::flatten::{BlockKind, ContainerKind, TextSource};
use crate::groups::markup::{Markup, Within};
use crate::groups::purpose::Purpose;
use crate::semantics::values::currency::COMMON_SIGNS;
use crate::semantics::values::timestamp::{TIME_WORDS, TimeWord};

pub struct Anchor {
    pub block: u32,
    /// The same for anchors with like markup around them.
    pub kind: u32,
    pub is_date: bool,
}

impl Anchor {
    /// A plain date is a teaser's or an event's, unless a class or a link to a profile says more.
    pub fn may_be_in_post(&self, markup: &Markup<'_>) -> bool {
        const MOST_LEVELS: usize = 7;
        let text = markup.words(self.block);
        let near = self.block.saturating_sub(3)..(self.block + 3).min(markup.flow.blocks.len() as u32);
        !self.is_date
            || text.contains(':')
            || TIME_WORDS.in_text(text).intersects(TimeWord::AGO | TimeWord::BY)
            || markup
                .tree
                .around(self.block)
                .take(MOST_LEVELS)
                .any(|index| markup.box_purpose(index).intersects(Purpose::POST | Purpose::AUTHOR))
            || near.flat_map(|block| markup.links(block).take(4)).any(|link| is_profile(markup.href(link)))
            || is_under_replies_heading(markup, self.block)
    }

    /// Whether the blocks from this one to the `next` of its kind have no box of their own.
    pub fn is_unboxed(&self, next: &Self, markup: &Markup<'_>) -> bool {
        let tree = markup.tree;
        tree.get(tree.of_block[self.block as usize]).parent == tree.around_both(self.block, next.block)
    }

    /// Whether both are one post's byline, written once for wide screens and once for narrow ones.
    pub fn repeats(&self, earlier: &Self, markup: &Markup<'_>) -> bool {
        const MOST_BLOCKS_APART: u32 = 12;
        if self.kind != earlier.kind
            || self.block > earlier.block + MOST_BLOCKS_APART
            || markup.words(self.block) != markup.words(earlier.block)
        {
            return false;
        }
        let (tree, shared) = (markup.tree, markup.tree.around_both(self.block, earlier.block));
        let branch = |block| {
            tree.around(block)
                .take_while(|&index| index > shared)
                .last()
                .map(|index| markup.template(tree.get(index).element))
        };
        branch(self.block) != branch(earlier.block) && self.is_date && markup.words(self.block).len() > 16
    }
}

/// Whether the heading a little before a block is one such as "4 comments".
pub fn is_under_replies_heading(markup: &Markup<'_>, block: u32) -> bool {
    const MOST_BLOCKS: usize = 12;
    const MOST_BYTES: usize = 40;
    let is_heading = |&above: &u32| matches!(markup.block(above).kind, BlockKind::Heading(_));
    let mut headings = (0..block).rev().take(MOST_BLOCKS).filter(is_heading).take(2).map(|above| markup.words(above));
    headings.any(|text| text.len() <= MOST_BYTES && TIME_WORDS.in_text(text).contains(TimeWord::REPLIES))
}

/// Menus are most of a page's short lines.
fn is_in_list_of_links(markup: &Markup<'_>, block: u32) -> bool {
    const LEAST_ITEMS: usize = 5;
    let item = markup.flow.container_of(markup.block(block));
    let list = &markup.flow.containers[item.parent as usize];
    matches!(item.kind, ContainerKind::Item { .. })
        && item.blocks.len() == 1
        && list.blocks.len() >= LEAST_ITEMS
        && markup.sources(block).len() == 1
        && markup.links(block).next().is_some()
}

/// Whether a block and those around it are all links, as in a menu of plain boxes. A post has words of its own.
fn is_among_links(markup: &Markup<'_>, block: u32) -> bool {
    const REACH: u32 = 4;
    let is_link = |block: u32| {
        let (own, link) = (markup.block(block), markup.links(block).next());
        link.is_some_and(|link| link.text.len() + 2 >= own.text.len())
    };
    block >= REACH && block + REACH < markup.flow.blocks.len() as u32 && (block - REACH..=block + REACH).all(is_link)
}

/// The anchors, and the dates among them, both in document order.
pub fn find(markup: &Markup<'_>) -> (Vec<Anchor>, Vec<Phrase>) {
    let (mut anchors, mut dates) = (Vec::new(), Vec::new());
    for (index, block) in (0..).zip(&markup.flow.blocks) {
        let (sources, within) = (markup.sources(index), markup.within(index));
        if sources.is_empty()
            || (sources.len() == 1 && block.text.len() > 2 * MOST_NAME_BYTES)
            || within.intersects(Within::NAVIGATION | Within::QUOTATION | Within::PAGE_EDGE)
            || matches!(markup.flow.container_of(block).kind, ContainerKind::Table { columns: 4.. })
            || is_in_list_of_links(markup, index)
        {
            continue;
        }
        let date = date_in(markup, index);
        dates.extend(date);
        let date = date.and_then(|date| markup.source_at(index, date.text.start));
        let name = sources.first().filter(|first| {
            first.text.len() <= MOST_NAME_BYTES
                && block.text.len() <= 2 * MOST_NAME_BYTES
                && !within.contains(Within::FOOTER)
                && may_be_name(markup.flow.str(first.text))
                && !is_among_links(markup, index)
                && is_named_author(markup, first)
        });
        for (source, is_date) in [(date, true), (name, false)] {
            if let Some(source) = source.filter(|source| !is_quoted(markup, source.parent)) {
                let kind = kind_of(markup, source.parent) << 1 | u32::from(is_date);
                anchors.push(Anchor { block: index, kind, is_date });
            }
        }
    }
    (anchors, dates)
}

/// A quick test that spares reading the classes of sentences and prices.
fn may_be_name(text: &str) -> bool {
    const MOST_SPACES: usize = 4;
    !text.starts_with(COMMON_SIGNS) && text.bytes().filter(|&byte| byte == b' ').count() <= MOST_SPACES
}

/// By the two elements around a text, or by microdata further out.
fn is_named_author(markup: &Markup<'_>, source: &TextSource) -> bool {
    for (level, element) in markup.outward(source.parent).take(5).enumerate() {
        if (level < 2 || element.has_attr(Attr::Itemprop)) && markup.purpose(element).contains(Purpose::AUTHOR) {
            return true;
        }
    }
    false
}
