//! Bags of hashed tokens, from the markup of each part and the words of each passage. The model has a weight for each.

use super::grouping::Grouping;
use super::hints::Hints;
use super::parts::{Part, PartTree};
use super::passage::Passages;
use super::words::{self, Word, mix};
use crate::base::bytes::ByteSet;
use crate::base::scale::{share, signed_log};
use crate::dom::{Attr, Node, Tag};
use crate::flatten::{BlockKind, Extent, FlatPage, MarkKind};
use crate::semantics::aria::Role;

/// Where a word stands. The same word is another token in each place.
#[derive(Clone, Copy, PartialEq)]
enum TokenKind {
    Markup = 1,
    /// The markup of a part that holds most of the page, where `sidebar` means that there is one.
    Wrapper,
    Target,
    Label,
    Sentence,
    Opening,
    Whole,
    Heading,
    Shape,
    /// Two words in a row in the markup of a part, as in `related-products`.
    Pair,
}

/// The bags of all parts, then of all passages, then of all passages as headings of what follows, then of their shapes.
pub struct Bags {
    /// Hashes of 24 bits.
    pub tokens: Vec<u32>,
    pub ends: Vec<u32>,
}

impl Bags {
    #[inline]
    fn add(&mut self, kind: TokenKind, word: Word) {
        self.tokens.push((mix((kind as u64) << 32, mix(0, word) >> 8) >> 40) as u32);
    }

    fn close(&mut self) {
        self.ends.push(self.tokens.len() as u32);
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.tokens[std::mem::replace(&mut start, end as usize)..end as usize])
    }
}

/// What a part's elements are called.
#[derive(Clone, Copy, Default)]
pub struct Markup {
    pub hints: Hints,
    /// The same for parts that one template made: a hash of the outermost tag and the start of its class.
    pub signature: u64,
    /// A hash of the signatures of every element from the root down.
    pub path: u64,
}

pub fn read(
    page: &FlatPage<'_>,
    passages: &Passages,
    tree: &PartTree,
    grouping: &Grouping,
    is_menu_link: &[bool],
    title: Option<usize>,
) -> (Bags, Vec<Markup>) {
    let mut bags = Bags {
        tokens: Vec::with_capacity(tree.elements.len() * 12 + passages.words.len() + passages.all.len() * 12),
        ends: Vec::with_capacity(tree.parts.len() + 3 * passages.all.len()),
    };
    let page_size = passages.sum(passages.whole()).size;
    let mut markups: Vec<Markup> = Vec::with_capacity(tree.parts.len());
    let mut classes = vec![None; page.dom.class_lists().len()];
    for part in &tree.parts {
        let is_wrapper = passages.sum(part.passages).size > page_size / 2;
        let path = markups.get(part.parent as usize).map_or(0, |parent| parent.path);
        let kind = if is_wrapper { TokenKind::Wrapper } else { TokenKind::Markup };
        let markup = Markup { path, ..Markup::default() };
        let mut reader = MarkupReader { bags: &mut bags, classes: &mut classes, kind, markup };
        // No model is asked about a link in a menu.
        let is_read = part.passages.len() != 1 || !is_menu_link[part.passages.start as usize];
        for &element in tree.elements[part.elements.range()].iter().filter(|_| is_read) {
            reader.read_wrapper(page.dom.node(element));
        }
        if part.passages.len() == 1 && is_read {
            reader.read_inline(page, passages, part);
        }
        markups.push(reader.markup);
        bags.close();
    }
    read_words(passages, &mut bags);
    read_shapes(passages, tree, grouping, is_menu_link, title, &mut bags);
    (bags, markups)
}

fn read_words(passages: &Passages, bags: &mut Bags) {
    const MOST_WORDS: usize = 32;
    const MOST_IN_LABEL: usize = 8;
    for passage in &passages.all {
        let words = passages.words_of(passage);
        let kind = if words.len() <= MOST_IN_LABEL { TokenKind::Label } else { TokenKind::Sentence };
        words.iter().take(MOST_WORDS).for_each(|&word| bags.add(kind, word));
        let hash = |count| words.iter().take(count).fold(0, |hash, &word| mix(hash, word));
        bags.add(TokenKind::Opening, hash(1));
        bags.add(TokenKind::Whole, if words.len() <= 4 { hash(4) } else { !hash(2) });
        bags.close();
    }
    for passage in &passages.all {
        if matches!(passage.kind, BlockKind::Heading(_)) {
            passages.words_of(passage).iter().take(MOST_IN_LABEL).for_each(|&word| bags.add(TokenKind::Heading, word));
        }
        bags.close();
    }
}

/// A few measures, cut into steps. With these in the sum, a word's weight is what it says beyond the obvious.
fn read_shapes(
    passages: &Passages,
    tree: &PartTree,
    grouping: &Grouping,
    is_menu_link: &[bool],
    title: Option<usize>,
    bags: &mut Bags,
) {
    let total = passages.sum(passages.whole());
    for (index, passage) in passages.all.iter().enumerate() {
        if is_menu_link[index] {
            bags.close();
            continue;
        }
        let [size, linked, kind, ending] = passage.basics;
        let [parent, grandparent, _] = tree.parts_around(index).map(|part| passages.sum(tree.parts[part].passages));
        let from_title = title.map_or(0, |title| signed_log(index as i64 - title as i64) / 4);
        let steps = [
            [size / 8, linked / 64],
            [kind, ending],
            [grouping.members[index].part as u8, grouping.groups[grouping.members[index].group as usize].kind as u8],
            [from_title, passage.copies.1.min(1) as u8],
            [share(parent.prose, total.prose) / 32, share(parent.linked, parent.size) / 64],
            [share(grandparent.prose, total.prose) / 32, share(grandparent.linked, grandparent.size) / 64],
            [share(passages.sum(Extent::new(0, index)).prose, total.prose) / 16, u8::from(passage.amounts.prose > 0)],
        ];
        for (measure, [first, second]) in (0..).zip(steps) {
            bags.add(TokenKind::Shape, u32::from_le_bytes([measure, first, second, 1]).into());
        }
        bags.close();
    }
}

/// What an attribute such as `class` says.
#[derive(Clone, Copy)]
struct Name {
    tokens: Extent,
    hints: Hints,
    /// Its first words, or zeros.
    opening: [Word; 2],
}

struct MarkupReader<'a> {
    bags: &'a mut Bags,
    /// By class list.
    classes: &'a mut [Option<Name>],
    kind: TokenKind,
    markup: Markup,
}

impl MarkupReader<'_> {
    fn read_wrapper(&mut self, element: Node<'_>) {
        let signature = self.read(element);
        self.markup.path = mix(self.markup.path, signature);
        if self.markup.signature == 0 {
            self.markup.signature = signature;
        }
    }

    /// A short passage is often all one `span` or link, which says more than the block around it.
    fn read_inline(&mut self, page: &FlatPage<'_>, passages: &Passages, leaf: &Part) {
        const MOST_SIZE: u32 = 120;
        let passage = &passages.all[leaf.passages.start as usize];
        if passage.amounts.size > MOST_SIZE {
            return;
        }
        let block = &page.flow.blocks[passage.block as usize];
        if !leaf.elements.is_empty() {
            for inner in page.dom.node(block.element).descendants().take(6).filter(|node| node.is_element()).take(2) {
                self.read(inner);
            }
        }
        let is_link = |kind| matches!(kind, MarkKind::Control { role: Role::Link, .. });
        let link = page.flow.marks_of(block).iter().find(|mark| is_link(mark.kind));
        if let Some(target) = link.and_then(|link| page.dom.node(link.element).attr(Attr::Href)) {
            self.bags.add(TokenKind::Target, target.bytes().next().unwrap_or_default().into());
            let target = after_slashes(target);
            words::of_name(target, |word| self.bags.add(TokenKind::Target, word));
        }
    }

    /// Adds an element's tokens and hints, and returns its signature.
    fn read(&mut self, element: Node<'_>) -> u64 {
        let tag = words::word(element.name());
        let mut signature = mix(1, tag);
        if element.tag() != Tag::Div {
            self.bags.add(self.kind, !tag);
        }
        // The classes of the body tell what kind of page this is, not what part of it.
        let names_part = !matches!(element.tag(), Tag::Html | Tag::Body);
        if names_part {
            self.markup.hints.add(tag);
        }
        let mut hints = Hints::default();
        for key in element.attr_keys() {
            match key {
                Attr::Class => {
                    let class = self.read_class(element);
                    hints |= class.hints;
                    signature = class.opening.into_iter().take_while(|&word| word != 0).fold(signature, mix);
                }
                Attr::Id | Attr::Role | Attr::Itemprop | Attr::DataTestid | Attr::Rel => {
                    hints |= self.read_name(element.attr(key).unwrap_or_default()).hints;
                }
                // A label is a phrase, so only the words that are seldom anything else count.
                Attr::AriaLabel if matches!(element.tag(), Tag::Div | Tag::Section | Tag::Aside) => {
                    let mut named = Hints::default();
                    words::of_name(element.attr(key).unwrap_or_default(), |word| named.add(word));
                    hints |= named & (Hints::LEGAL | Hints::CONSENT);
                }
                _ => {}
            }
        }
        if names_part {
            self.markup.hints |= hints;
        }
        signature
    }

    /// Most elements repeat the classes of an earlier one, whose tokens are copied.
    fn read_class(&mut self, element: Node<'_>) -> Name {
        let list = element.class_list().filter(|_| self.kind == TokenKind::Markup).map(|list| list.index());
        if let Some(known) = list.and_then(|list| self.classes[list]) {
            self.bags.tokens.extend_from_within(known.tokens.range());
            return known;
        }
        let class = self.read_name(element.attr(Attr::Class).unwrap_or_default());
        if let Some(list) = list {
            self.classes[list] = Some(class);
        }
        class
    }

    fn read_name(&mut self, name: &str) -> Name {
        let start = self.bags.tokens.len();
        let (mut hints, mut opening, mut last) = (Hints::default(), [0; 2], 0);
        words::of_name(name, |word| {
            if last != 0 && self.kind == TokenKind::Markup {
                self.bags.add(TokenKind::Pair, mix(mix(0, last), word));
            }
            if opening[1] == 0 {
                opening[usize::from(last != 0)] = word;
            }
            last = word;
            self.bags.add(self.kind, word);
            hints.add(word);
        });
        Name { tokens: Extent::new(start, self.bags.tokens.len()), hints, opening }
    }
}

/// What follows the first `//`, or all of an address that has none. `split_once` takes long to set its search up.
fn after_slashes(address: &str) -> &str {
    let mut slashes = ByteSet::of(b"/").find_all(address.as_bytes());
    slashes.find_map(|at| address[at..].strip_prefix("//")).unwrap_or(address)
}
