//! Where a chunk is in its page: under which headings, at which anchor, and at which node.

use std::iter::once;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use rustc_hash::FxHashMap;

use super::parts::Part;
use crate::base::text::{clip, normalise};
use crate::dom::{Attr, Node, NodeId, Scope, Tag};
use crate::flatten::{BlockKind, Flow};
use crate::groups::{Group, GroupKind};
use crate::page::Page;

/// Every chunk of a section repeats these, so long ones would let the output outgrow the page.
const MOST_HEADING_CHARS: usize = 200;
const MOST_ANCHOR_BYTES: usize = 200;
/// How far in and around a heading its anchor is looked for.
const NEAR_NODES: usize = 16;

/// <https://url.spec.whatwg.org/#fragment-percent-encode-set>, and the signs that would be misread.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`').add(b'%').add(b'#');

pub struct Places<'a> {
    page: &'a Page,
    /// The element that each fragment leads to, which is the first of that name.
    targets: FxHashMap<&'a str, NodeId>,
    /// By the block of a heading: its text and its anchor.
    known: FxHashMap<u32, (String, Option<&'a str>)>,
    /// The block of a heading that titles the whole page, although the next ones have its rank.
    title: Option<u32>,
}

impl<'a> Places<'a> {
    pub fn new(page: &'a Page) -> Self {
        let mut targets = FxHashMap::default();
        for element in
            page.dom.elements_among([], [Attr::Id, Attr::Name]).filter(|element| element.scope() == Scope::default())
        {
            names(element).for_each(|name| _ = targets.entry(name).or_insert(element.id()));
        }
        Self { page, targets, known: FxHashMap::default(), title: title_among_peers(page) }
    }

    /// The headings over the start of a chunk, outermost first, and the address of the innermost heading or term
    /// that has an anchor.
    pub fn of(&mut self, parts: &[Part]) -> (Vec<String>, Option<String>) {
        let (page, last) = (self.page, parts[parts.len() - 1].block as usize);
        let is_titled = |group: &Group| match group.kind {
            GroupKind::Section if self.is_heading(group.head.start) => true,
            // A label such as "Note" does not title the rest of a chunk that it happens to open.
            GroupKind::Section => group.blocks.contains(last) && !is_lead_in(&page.flow, group),
            GroupKind::Card | GroupKind::Post => group.blocks.contains(last) && self.is_heading(group.head.start),
            _ => false,
        };
        // A chunk that opens with "Guide" and "Install" is in "Install", unless it goes on into the next section.
        let first = parts[0].block;
        let opening = parts.iter().map(|part| part.block).take_while(|&block| self.is_heading(block));
        let holds_all =
            |&block: &u32| page.groups().headed_by(block as usize).is_some_and(|group| group.blocks.contains(last));
        let start = opening.filter(holds_all).last().unwrap_or(first);
        let around = page.groups().around(start as usize).map(|(_, group)| group);
        let mut heads: Vec<_> = around
            .take_while(|group| group.kind != GroupKind::Landmark)
            .filter(|group| !group.head.is_empty() && (is_titled(group) || is_term(page, group)))
            .map(|group| (group.head.start, group.kind != GroupKind::Definition))
            .collect();
        let is_above = |&title: &u32| title < start && heads.last().is_none_or(|&(outermost, _)| title < outermost);
        let title = self.title.filter(is_above).filter(|_| !is_in_landmark(page, start as usize));
        heads.extend(title.map(|block| (block, true)));

        let (mut headings, mut anchor) = (Vec::new(), None);
        for &(head, is_heading) in heads.iter().rev() {
            if !self.known.contains_key(&head) {
                let text = normalise(page.flow.str(page.flow.blocks[head as usize].text));
                self.known.insert(head, (clip(&text, MOST_HEADING_CHARS).into_owned(), self.anchor(head as usize)));
            }
            let (text, own_anchor) = &self.known[&head];
            headings.extend((is_heading && !text.is_empty()).then(|| text.clone()));
            anchor = own_anchor.or(anchor);
        }
        let address = page.url.as_deref();
        let with_anchor = |anchor| {
            let address = address.and_then(|address| address.split('#').next()).unwrap_or_default();
            format!("{address}#{}", utf8_percent_encode(anchor, ESCAPED))
        };
        (headings, anchor.map(with_anchor).or(address.map(str::to_owned)))
    }

    pub fn first_id(&self, parts: &[Part]) -> Option<u32> {
        let nodes = self.page.nodes();
        let first = parts.iter().find_map(|part| {
            let own = nodes.of_block(part.block as usize);
            own.range().find(|&node| nodes.all[node].text.end > part.text.start)
        });
        first.map(|node| self.page.id_of(node))
    }

    fn is_heading(&self, block: u32) -> bool {
        matches!(self.page.flow.blocks[block as usize].kind, BlockKind::Heading(_))
    }

    /// A name on the heading or in it, or else on an element that starts with it, or on an empty one just before.
    fn anchor(&self, block: usize) -> Option<&'a str> {
        let (dom, blocks) = (&self.page.dom, &self.page.flow.blocks);
        let heading = dom.node(blocks[block].element);
        let previous = block.checked_sub(1).map(|previous| dom.node(blocks[previous].element));
        let around_previous: Vec<_> =
            previous.into_iter().flat_map(|node| once(node).chain(node.ancestors())).collect();
        let starts_here = |node: &Node| !matches!(node.tag(), Tag::Body | Tag::Html) && !around_previous.contains(node);
        let starting = || once(heading).chain(heading.ancestors()).take(NEAR_NODES).take_while(starts_here);
        let inside = starting().take(1).flat_map(|heading| once(heading).chain(heading.descendants().take(NEAR_NODES)));
        let is_empty = |node: &Node| {
            let mut all = once(*node).chain(node.descendants());
            all.by_ref().take(NEAR_NODES).all(|node| node.text().is_none_or(|text| text.trim().is_empty()))
                && all.next().is_none()
        };
        let empty_before = starting().flat_map(|node| node.previous_siblings().take(NEAR_NODES).take_while(is_empty));
        let before = empty_before
            .flat_map(|node| once(node).chain(node.descendants()))
            .filter(|node| matches!(node.tag(), Tag::A | Tag::Span));
        let leads_to = |element: Node<'a>| {
            let is_usable =
                |name: &&str| name.len() <= MOST_ANCHOR_BYTES && self.targets.get(name) == Some(&element.id());
            names(element).find(is_usable)
        };
        inside.chain(starting()).chain(before).find_map(leads_to)
    }
}

/// DocBook gives the name of a reference page the same `h2` as its "Synopsis" and "Parameters".
fn title_among_peers(page: &Page) -> Option<u32> {
    let blocks = &page.flow.blocks;
    let mut headings = (0..blocks.len())
        .filter(|&block| matches!(blocks[block].kind, BlockKind::Heading(_)) && !is_in_landmark(page, block));
    let first = headings.next().filter(|&first| blocks[first].kind != BlockKind::Heading(1))?;
    (normalise(page.flow.str(blocks[first].text)) == page.title).then_some(first as u32)
}

fn is_in_landmark(page: &Page, block: usize) -> bool {
    page.groups().around(block).any(|(_, group)| group.kind == GroupKind::Landmark)
}

/// Whether a group is an entry of a `dl`. References give each function or setting an anchor there.
pub fn is_term(page: &Page, group: &Group) -> bool {
    group.kind == GroupKind::Definition && !group.head.is_empty() && {
        let head = page.dom.node(page.flow.blocks[group.head.start as usize].element);
        once(head).chain(head.ancestors().take(2)).any(|element| element.tag() == Tag::Dt)
    }
}

/// Whether a section's head is a line such as "You will need:", which chunks repeat in their text.
pub fn is_lead_in(flow: &Flow, section: &Group) -> bool {
    let head = &flow.blocks[section.head.start as usize];
    head.kind == BlockKind::Paragraph && flow.str(head.text).ends_with([':', '：'])
}

/// <https://html.spec.whatwg.org/multipage/browsing-the-web.html#find-a-potential-indicated-element>
fn names(element: Node<'_>) -> impl Iterator<Item = &str> {
    let name = element.attr(Attr::Name).filter(|_| element.tag() == Tag::A);
    element.attr(Attr::Id).into_iter().chain(name).filter(|name| !name.is_empty())
}
