//! The stack of open elements: <https://html.spec.whatwg.org/multipage/parsing.html#the-stack-of-open-elements>
//!
//! The spec answers questions of scope by walking the stack, which is quadratic in a page's depth. Here each entry
//! records where such a walk would stop, and each tag its innermost element, so an answer is one comparison.

use std::iter::successors;

use crate::dom::{NodeId, Tag};

/// How far the few searches that remain will look.
pub const SEARCH_LIMIT: usize = 512;

/// How the tokens inside an element are read.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Content {
    Html,
    Foreign,
    /// A foreign element that holds HTML, such as `foreignObject`.
    HtmlIntegration,
    /// A MathML token element, such as `mi`.
    MathText,
    /// An `annotation-xml` that does not hold HTML.
    Annotation,
}

#[derive(Debug, Clone, Copy)]
pub struct Open {
    pub id: NodeId,
    /// `Other` for every foreign element.
    pub tag: Tag,
    pub content: Content,
    /// The position of the next element outwards with the same tag.
    outer_twin: u32,
    /// The positions of the innermost elements, this one included, that bound a scope, that are special, and that
    /// stop the search for an open list item.
    scope: u32,
    special: u32,
    item_scope: u32,
}

/// Position 0 holds the document, so that it can stand for "not open" and the stack is never empty.
pub struct OpenElements {
    below: Vec<Open>,
    current: Open,
    innermost: [u32; 256],
    /// No element that was ever open is deeper in the tree than `tallest + removed`.
    tallest: usize,
    removed: usize,
}

const SPECIAL: u8 = 1;
const ITEM_SCOPE: u8 = 2;
const SCOPE: u8 = 4;

#[inline(always)]
fn bounds(tag: Tag, content: Content) -> u8 {
    use Tag::*;
    match tag {
        Other if matches!(content, Content::Html | Content::Foreign) => 0,
        Other | Applet | Caption | Html | Marquee | Object | Select | Table | Td | Template | Th => {
            SPECIAL | ITEM_SCOPE | SCOPE
        }
        Address | Div | P => SPECIAL,
        // Void and raw text elements are special too, but never stay open.
        Article | Aside | Blockquote | Body | Button | Center | Colgroup | Dd | Details | Dir | Dl | Dt | Fieldset
        | Figcaption | Figure | Footer | Form | Frameset | H1 | H2 | H3 | H4 | H5 | H6 | Head | Header | Hgroup
        | Li | Listing | Main | Menu | Nav | Noscript | Ol | Plaintext | Pre | Search | Section | Summary | Tbody
        | Tfoot | Thead | Tr | Ul => SPECIAL | ITEM_SCOPE,
        _ => 0,
    }
}

impl Open {
    pub fn is_special(&self) -> bool {
        bounds(self.tag, self.content) & SPECIAL != 0
    }
}

impl OpenElements {
    pub fn new(document: NodeId) -> Self {
        let current = Open {
            id: document,
            tag: Tag::Other,
            content: Content::Html,
            outer_twin: 0,
            scope: 0,
            special: 0,
            item_scope: 0,
        };
        Self { below: Vec::with_capacity(64), current, innermost: [0; 256], tallest: 0, removed: 0 }
    }

    #[inline]
    pub fn current(&self) -> &Open {
        &self.current
    }

    /// The position of the current node.
    #[inline]
    pub fn height(&self) -> usize {
        self.below.len()
    }

    pub fn at(&self, position: usize) -> &Open {
        self.below.get(position).unwrap_or(&self.current)
    }

    pub fn depth_bound(&self) -> usize {
        self.tallest + self.removed
    }

    #[inline(always)]
    pub fn push(&mut self, id: NodeId, tag: Tag, content: Content) {
        let outer = self.current;
        self.below.push(outer);
        self.tallest = self.tallest.max(self.height());
        let (position, bounds) = (self.height() as u32, bounds(tag, content));
        let innermost = |bound: u8, outer: u32| if bounds & bound != 0 { position } else { outer };
        self.current = Open {
            id,
            tag,
            content,
            outer_twin: std::mem::replace(&mut self.innermost[tag as usize], position),
            scope: innermost(SCOPE, outer.scope),
            special: innermost(SPECIAL, outer.special),
            item_scope: innermost(ITEM_SCOPE, outer.item_scope),
        };
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(outer) = self.below.pop() {
            self.innermost[self.current.tag as usize] = self.current.outer_twin;
            self.current = outer;
        }
    }

    /// Pops the element at a position, and everything inside it.
    #[inline]
    pub fn close(&mut self, position: usize) {
        while self.height() >= position.max(1) {
            self.pop();
        }
    }

    /// Pops everything inside the innermost element with one of these tags, or else inside a template or the root.
    pub fn clear_back_to(&mut self, tags: &[Tag]) {
        self.close(self.innermost_of(tags).max(self.innermost(Tag::Template)).max(1) + 1);
    }

    /// Like [`Self::close`], but returns the elements, outermost first.
    pub fn split_off(&mut self, position: usize) -> Vec<Open> {
        let inner = (position..=self.height()).map(|position| *self.at(position)).collect();
        self.close(position);
        inner
    }

    pub fn extend(&mut self, elements: &[Open]) {
        elements.iter().for_each(|open| self.push(open.id, open.tag, open.content));
    }

    /// Takes out one element, and leaves those inside it open.
    pub fn remove(&mut self, position: usize) {
        self.removed += usize::from(position < self.height());
        let inner = self.split_off(position);
        self.extend(&inner[1..]);
    }

    /// The position of the innermost HTML element with this tag, or 0.
    #[inline]
    pub fn innermost(&self, tag: Tag) -> usize {
        self.innermost[tag as usize] as usize
    }

    #[inline]
    pub fn innermost_of(&self, tags: &[Tag]) -> usize {
        tags.iter().map(|&tag| self.innermost(tag)).max().unwrap_or(0)
    }

    #[inline]
    pub fn has(&self, tag: Tag) -> bool {
        self.innermost(tag) != 0
    }

    /// The positions of the elements with this tag, innermost first.
    #[inline]
    pub fn positions(&self, tag: Tag) -> impl Iterator<Item = usize> {
        let outwards = successors(Some(self.innermost(tag)), |&position| Some(self.at(position).outer_twin as usize));
        outwards.take_while(|&position| position != 0).take(SEARCH_LIMIT)
    }

    #[inline]
    pub fn position(&self, id: NodeId, tag: Tag) -> Option<usize> {
        self.positions(tag).find(|&position| self.at(position).id == id)
    }

    #[inline]
    pub fn is_in_scope(&self, position: usize) -> bool {
        position >= self.current.scope.max(1) as usize
    }

    /// The innermost element with one of these tags, if it is in scope and not outside an element of `also_bounds`.
    #[inline]
    pub fn in_scope(&self, tags: &[Tag], also_bounds: &[Tag]) -> Option<usize> {
        let position = self.innermost_of(tags);
        (self.is_in_scope(position) && position > self.innermost_of(also_bounds)).then_some(position)
    }

    #[inline]
    pub fn in_table_scope(&self, tags: &[Tag]) -> Option<usize> {
        let position = self.innermost_of(tags);
        (position >= self.innermost_of(&[Tag::Table, Tag::Template]).max(1)).then_some(position)
    }

    /// The list item that a new one closes.
    #[inline]
    pub fn open_item(&self, tags: &[Tag]) -> Option<usize> {
        let position = self.innermost_of(tags);
        (position >= self.current.item_scope.max(1) as usize).then_some(position)
    }

    #[inline]
    pub fn innermost_special(&self) -> usize {
        self.current.special as usize
    }
}
