//! What a page shows to its reader: headings, bylines and dates.

use std::cell::RefCell;

use super::text::{MAX_CHARS, tidy};
use crate::base::parts::Parts;
use crate::dom::{Attr, Dom, Node, Tag};
use crate::semantics::aria::{self, Role};
use crate::style::{Display, Styles, Visibility};

/// A heading or byline with more nodes than this is a wrapper around something else.
const LINE_NODES: usize = 120;

/// Parts of the classes and ids of boxes whose names and dates belong to other pages or people.
static ASIDES: Parts =
    Parts::of(&["related", "comment-list", "comments-area", "commentlist", "recent-", "cookie", "breadcrumb"]);

/// A visible node outside the navigation.
#[derive(Clone, Copy)]
pub(super) struct VisibleNode<'a> {
    pub node: Node<'a>,
    /// How many bytes of visible text come before it.
    pub position: usize,
    index: usize,
}

/// The elements and the text that is not blank, in document order. Most pages say all near their title, so the tree is
/// walked only as far as it is asked about.
pub(super) struct VisibleText<'a> {
    styles: &'a Styles,
    walk: RefCell<Walk<'a>>,
    /// The tag of each `h1`, `h2` and `h3`, visible or not, so that a search for them knows when it has seen the last.
    headings: Vec<Tag>,
}

struct Walk<'a> {
    nodes: Vec<VisibleNode<'a>>,
    next: Option<Node<'a>>,
    position: usize,
}

impl<'a> VisibleText<'a> {
    pub fn new(dom: &'a Dom, styles: &'a Styles) -> Self {
        let walk = Walk { nodes: Vec::new(), next: dom.root().first_child(), position: 0 };
        let headings = dom.elements_among([Tag::H1, Tag::H2, Tag::H3], []).map(Node::tag).collect();
        Self { styles, walk: RefCell::new(walk), headings }
    }

    fn get(&self, index: usize) -> Option<VisibleNode<'a>> {
        let Walk { nodes, next, position } = &mut *self.walk.borrow_mut();
        while let Some(node) = next.filter(|_| nodes.len() <= index) {
            let is_entered = node.is_element() && self.is_visible(node) && !is_unrelated(node);
            let length = self.own_text(node).filter(|_| !node.is_known_blank()).map_or(0, |text| text.trim().len());
            if is_entered || length > 0 {
                nodes.push(VisibleNode { node, position: *position, index: nodes.len() });
            }
            *position += length;
            *next = node.first_child().filter(|_| is_entered).or_else(|| node.next_outside(node.dom().root()));
        }
        nodes.get(index).copied()
    }

    fn nodes_from(&self, start: usize) -> impl Iterator<Item = VisibleNode<'a>> {
        (start..).map_while(|index| self.get(index))
    }

    /// The headings with one of these tags, which are among `h1`, `h2` and `h3`.
    pub fn headings(&self, tags: &'static [Tag]) -> impl Iterator<Item = VisibleNode<'a>> {
        let count = self.headings.iter().filter(|tag| tags.contains(tag)).count();
        self.nodes_from(0).filter(|visible| tags.contains(&visible.node.tag())).take(count)
    }

    /// The nodes from `before` bytes of text ahead of a position to `after` bytes past it: those past it first.
    /// The position is 0, or that of a node which has been given out.
    pub fn around(&self, position: usize, before: usize, after: usize) -> impl Iterator<Item = VisibleNode<'a>> {
        let index = |position: usize| self.walk.borrow().nodes.partition_point(|visible| visible.position < position);
        let (start, middle, end) =
            (index(position.saturating_sub(before)), index(position), position.saturating_add(after));
        let past = self.nodes_from(middle).take_while(move |visible| visible.position < end);
        past.chain(self.nodes_from(start).take(middle - start))
    }

    fn is_visible(&self, element: Node) -> bool {
        !matches!(self.styles.of(element.id()).visibility, Visibility::Hidden(_) | Visibility::CollapsedMenu)
    }

    fn own_text(&self, node: Node<'a>) -> Option<&'a str> {
        node.text().filter(|_| node.parent().is_some_and(|parent| self.styles.of(parent.id()).text_hidden.is_none()))
    }

    /// The visible texts from this node on, in document order.
    pub fn texts_from(&self, start: VisibleNode<'a>) -> impl Iterator<Item = Node<'a>> {
        self.nodes_from(start.index).take(LINE_NODES).map(|visible| visible.node).filter(|node| node.text().is_some())
    }

    /// The visible text just before a node.
    pub fn text_before(&self, start: VisibleNode<'a>) -> Option<&'a str> {
        (0..start.index).rev().take(6).find_map(|index| self.get(index)?.node.text())
    }

    /// The visible text of a small element, on one line.
    pub fn text(&self, element: Node<'a>) -> Option<String> {
        self.text_up_to(element, usize::MAX)
    }

    /// The same, unless it is longer than `most_bytes`, which is found out early.
    pub fn text_up_to(&self, element: Node<'a>, most_bytes: usize) -> Option<String> {
        let (mut text, mut letters) = (String::new(), 0);
        let mut next = element.first_child();
        for _ in 0..LINE_NODES {
            let Some(node) = next else { return tidy(&text).filter(|text| text.len() <= most_bytes) };
            if self.is_block(node) || node.previous_sibling().is_some_and(|previous| self.is_block(previous)) {
                text.push(' ');
            }
            let own = self.own_text(node).unwrap_or_default();
            let own = if own.len() > MAX_CHARS {
                &own[..own.char_indices().nth(MAX_CHARS).map_or(own.len(), |(at, _)| at)]
            } else {
                own
            };
            letters += own.bytes().filter(u8::is_ascii_graphic).count();
            if letters > most_bytes {
                return None;
            }
            text.push_str(own);
            let is_extra = matches!(node.tag(), Tag::Svg | Tag::Button | Tag::Time)
                || self.styles.of(node.id()).visibility == Visibility::ScreenReaderOnly && !text.trim().is_empty();
            next = node
                .first_child()
                .filter(|_| self.is_visible(node) && !is_extra)
                .or_else(|| node.next_outside(element));
        }
        None
    }

    fn is_block(&self, node: Node) -> bool {
        use Tag::*;
        self.styles.of(node.id()).display == Display::Block
            || matches!(node.tag(), Br | Dd | Div | Dt | H1 | H2 | H3 | H4 | H5 | H6 | Li | P | Td)
    }
}

fn is_unrelated(element: Node) -> bool {
    let names_aside = |name: &str| ASIDES.are_in(name);
    let is_box = matches!(element.tag(), Tag::Div | Tag::Section | Tag::Ol | Tag::Ul | Tag::Aside);
    matches!(element.tag(), Tag::Iframe | Tag::Svg | Tag::Select | Tag::Pre)
        || matches!(aria::role(element), Role::Navigation | Role::Dialog | Role::Menu)
        || (is_box && element.classes().next().into_iter().chain(element.attr(Attr::Id)).any(names_aside))
}
