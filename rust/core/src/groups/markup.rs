//! What the finders of repeated structure ask of a page: which template made an element, what it is for, and where it is.

use std::cell::RefCell;
use std::iter::successors;

use rustc_hash::FxHashMap;

use super::boxes::BoxTree;
use super::purpose::Purpose;
use super::survey::Survey;
pub use super::survey::Within;
use crate::dom::{Attr, Dom, Node, NodeId, Tag};
use crate::flatten::{Block, Extent, Flow, Mark, MarkKind, TextSource};
use crate::semantics::aria::Role;
use crate::semantics::values::price::{Price, prices};

/// The same for elements that one line of a template made: their tag and first class, less any number in it.
pub type Template = u32;

pub struct Markup<'a> {
    pub dom: &'a Dom,
    pub flow: &'a Flow,
    pub tree: &'a BoxTree,
    survey: &'a Survey,
    /// The purposes of the elements that an id or microdata names, on first use.
    named: RefCell<FxHashMap<NodeId, Purpose>>,
}

impl<'a> Markup<'a> {
    pub fn new(dom: &'a Dom, flow: &'a Flow, tree: &'a BoxTree, survey: &'a Survey) -> Self {
        Self { dom, flow, tree, survey, named: RefCell::default() }
    }

    #[inline]
    pub fn block(&self, block: u32) -> &'a Block {
        &self.flow.blocks[block as usize]
    }

    #[inline]
    pub fn within(&self, block: u32) -> Within {
        self.survey.within[self.block(block).container as usize]
    }

    /// A block's text, without the pictures and fields at its ends.
    pub fn words(&self, block: u32) -> &'a str {
        self.flow.str(self.flow.trim(self.block(block).text))
    }

    /// The text of a run of blocks, which is not empty.
    pub fn text_of(&self, blocks: Extent) -> Extent {
        Extent { start: self.block(blocks.start).text.start, end: self.block(blocks.end - 1).text.end }
    }

    #[inline]
    pub fn sources(&self, block: u32) -> &'a [TextSource] {
        self.flow.sources_of(self.block(block))
    }

    /// The source of the text at an offset in a block.
    pub fn source_at(&self, block: u32, offset: u32) -> Option<&'a TextSource> {
        let sources = self.sources(block);
        sources.get(sources.partition_point(|source| source.text.end <= offset))
    }

    /// Whether a text node starts at an offset in a block.
    pub fn starts_source(&self, block: u32, offset: u32) -> bool {
        self.source_at(block, offset).is_some_and(|source| source.text.start == offset)
    }

    /// The prices in a part of a block. Their spans count from the start of that part.
    pub fn prices(&self, block: u32, text: Extent) -> impl Iterator<Item = Price> {
        prices(self.flow.str(text), move |at| self.starts_source(block, text.start + at as u32))
    }

    /// The marks of a block's links, also of those that go on in other blocks.
    pub fn links(&self, block: u32) -> impl Iterator<Item = &'a Mark> + Clone + use<'a> {
        self.flow.marks_of(self.block(block)).iter().filter(is_link)
    }

    /// The marks on the text at an offset in a block, innermost first.
    pub fn marks_at(&self, block: u32, offset: u32) -> impl Iterator<Item = &'a Mark> + use<'a> {
        let (flow, marks) = (self.flow, self.flow.marks_of(self.block(block)));
        let last = marks[..marks.partition_point(|mark| mark.text.start <= offset)].last();
        successors(last, |mark| mark.parent.map(|parent| &flow.marks[parent as usize]))
            .filter(move |mark| mark.text.contains(offset as usize))
    }

    pub fn link_at(&self, block: u32, offset: u32) -> Option<&'a Mark> {
        self.marks_at(block, offset).find(is_link)
    }

    pub fn href(&self, link: &Mark) -> &'a str {
        self.dom.node(link.element).attr(Attr::Href).unwrap_or_default().trim_ascii()
    }

    pub fn template(&self, element: NodeId) -> Template {
        let element = self.dom.node(element);
        let of_class = || {
            let classes = element.attr(Attr::Class).unwrap_or_default().trim_ascii_start();
            let first = classes.bytes().take_while(|&byte| byte > b' ').filter(u8::is_ascii_alphabetic);
            first.fold(0, |hash: u32, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
        };
        let class = element.class_list().map_or(0, |list| self.survey.class_templates.get_or(list.index(), of_class));
        class.wrapping_mul(257).wrapping_add(element.tag() as u32)
    }

    pub fn purpose(&self, element: Node<'_>) -> Purpose {
        let of_classes = element.class_list().map_or(Purpose::empty(), |list| {
            let read = || Purpose::of_names(element.attr(Attr::Class).unwrap_or_default()).bits();
            Purpose::from_bits_retain(self.survey.class_purposes.get_or(list.index(), read))
        });
        let mut all = if element.tag() == Tag::Time { of_classes | Purpose::DATE } else { of_classes };
        const NAMING: [Attr; 4] = [Attr::Itemprop, Attr::DataTestid, Attr::Id, Attr::Rel];
        if element.has_any_attr(&NAMING) {
            let of_names = || {
                NAMING
                    .into_iter()
                    .filter_map(|key| element.attr(key))
                    .fold(Purpose::empty(), |all, names| all | Purpose::of_names(names))
            };
            all |= *self.named.borrow_mut().entry(element.id()).or_insert_with(of_names);
        }
        all
    }

    /// Of all the elements of a box.
    pub fn box_purpose(&self, index: u32) -> Purpose {
        let read = || self.tree.elements(self.dom, index).fold(0, |all, element| all | self.purpose(element).bits());
        Purpose::from_bits_retain(self.survey.box_purposes.get_or(index as usize, read))
    }

    /// An element and those around it, innermost first.
    pub fn outward(&self, element: NodeId) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        successors(Some(self.dom.node(element)), |node| node.parent())
    }

    /// The elements around a text that hold only a part of its block, innermost first.
    pub fn inline_around(&self, block: u32, source: &TextSource) -> impl Iterator<Item = Node<'a>> + use<'a> {
        const MOST_DEPTH: usize = 6;
        let (inner, element) = (self.tree.get(self.tree.of_block[block as usize]).inner, self.block(block).element);
        self.outward(source.parent).take(MOST_DEPTH).take_while(move |node| node.id() != inner && node.id() != element)
    }

    pub fn inline_purpose(&self, block: u32, source: &TextSource) -> Purpose {
        self.inline_around(block, source).fold(Purpose::empty(), |all, element| all | self.purpose(element))
    }

    /// Of the elements that hold this block alone.
    pub fn block_purpose(&self, block: u32) -> Purpose {
        self.box_purpose(self.tree.of_block[block as usize])
    }
}

fn is_link(mark: &&Mark) -> bool {
    matches!(mark.kind, MarkKind::Control { role: Role::Link, .. } | MarkKind::ControlRest(Role::Link))
}

/// The numbers of a run of blocks.
pub fn each(blocks: Extent) -> std::ops::Range<u32> {
    blocks.start..blocks.end
}
