//! The places on a page that may be in a byline: dates, and names that markup calls an author's.

use super::byline::{MOST_NAME_BYTES, date_in, is_quoted, kind_of};
use crate::dom::{Attr, Node};
use crate::flatten::ContainerKind;
use crate::groups::markup::{Markup, Within};
use crate::groups::purpose::Purpose;

pub struct Anchor {
    pub block: u32,
    /// The same for anchors with like markup around them.
    pub kind: u32,
    pub is_date: bool,
}

impl Anchor {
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

pub fn find(markup: &Markup<'_>) -> Vec<Anchor> {
    let mut anchors = Vec::new();
    for block in 0..markup.flow.blocks.len() as u32 {
        let sources = markup.sources(block);
        if sources.is_empty()
            || markup.within(block).intersects(Within::NAVIGATION | Within::QUOTATION)
            || is_in_list_of_links(markup, block)
        {
            continue;
        }
        let date = date_in(markup, block).and_then(|date| markup.source_at(block, date.text.start));
        let is_author = |(level, element): (usize, Node<'_>)| {
            (level < 2 || element.has_attr(Attr::Itemprop)) && markup.purpose(element).contains(Purpose::AUTHOR)
        };
        let name = sources.first().filter(|first| {
            first.text.len() <= MOST_NAME_BYTES
                && !markup.within(block).contains(Within::FOOTER)
                && markup.block(block).text.len() <= 2 * MOST_NAME_BYTES
                && markup.outward(first.parent).take(5).enumerate().any(is_author)
        });
        for (source, is_date) in [(date, true), (name, false)] {
            if let Some(source) = source.filter(|source| !is_quoted(markup, source.parent)) {
                anchors.push(Anchor { block, kind: kind_of(markup, source.parent) << 1 | u32::from(is_date), is_date });
            }
        }
    }
    anchors
}
