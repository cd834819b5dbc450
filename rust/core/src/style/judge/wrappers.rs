//! Where a page's content lies, for telling a wrapper that waits for a script from something that is meant to be hidden.

use std::cell::{Cell, OnceCell};
use std::iter::{once, successors};

use rustc_hash::FxHashSet;

use super::purpose::{has_role, is_dialog};
use crate::dom::{Attr, Dom, Node, NodeId, Tag};

/// Bytes of text from which a page counts as long, and below which a `noscript` may be a mere notice.
const LONG_PAGE: u32 = 2000;
const LONGEST_NOTICE: u32 = 600;
/// How far into a `noscript` the words of a notice are looked for.
const NOTICE_NODES: usize = 400;

pub struct Wrappers<'a> {
    dom: &'a Dom,
    landmarks: OnceCell<Landmarks>,
    /// How far the page's prose has been measured: the next node, and the bytes before it.
    measured: Cell<(Option<Node<'a>>, u32)>,
    /// Elements are measured one by one until this many nodes have been visited, which takes nested ones.
    visits_left: Cell<usize>,
    /// From then on: for each node, the bytes of prose below it.
    prose: OnceCell<Vec<u32>>,
}

struct Landmarks {
    main: Option<NodeId>,
    /// The elements that hold every `main`, and those that hold the only `h1`.
    around_main: FxHashSet<NodeId>,
    around_h1: FxHashSet<NodeId>,
}

impl<'a> Wrappers<'a> {
    pub fn new(dom: &'a Dom) -> Self {
        let (measured, visits_left) = (Cell::new((dom.root().first_child(), 0)), Cell::new(2 * dom.node_count()));
        Self { dom, landmarks: OnceCell::new(), measured, visits_left, prose: OnceCell::new() }
    }

    /// Whether it is the body, or holds `main` or the only `h1`.
    pub fn holds_landmark(&self, element: Node) -> bool {
        if matches!(element.tag(), Tag::Html | Tag::Body) {
            return true;
        }
        let landmarks = self.landmarks();
        landmarks.around_main.contains(&element.id())
            || (landmarks.around_h1.contains(&element.id()) && !is_dialog(element))
    }

    /// Whether it holds most of a long page's text. What lies beside a `main` with some text of its own never does.
    pub fn holds_most_text(&self, element: Node) -> bool {
        let own = self.prose_of(element);
        let is_beside = |main: NodeId| {
            self.prose_of(self.dom.node(main)) >= LONG_PAGE / 4 && !element.ancestors().any(|above| above.id() == main)
        };
        own > LONG_PAGE / 2
            && !self.page_has(own.saturating_mul(2))
            && self.page_has(LONG_PAGE)
            && !is_dialog(element)
            && !self.landmarks().main.is_some_and(is_beside)
    }

    /// Whether a `noscript` holds the page's content, and not a notice or a copy of a lazy image.
    pub fn is_content(&self, noscript: Node) -> bool {
        let own = self.prose_of(noscript);
        if own == 0 {
            return false;
        }
        let is_notice = || {
            let texts = noscript.descendants().take(NOTICE_NODES).filter_map(Node::text);
            let mut texts = texts.filter(|text| text.len() < 4 * LONGEST_NOTICE as usize).map(str::to_ascii_lowercase);
            texts.any(|text| ["javascript", "enable js", "scripting", "browser"].iter().any(|word| text.contains(word)))
        };
        if own < LONGEST_NOTICE {
            (!self.page_has(own * 2) || self.landmarks().around_main.contains(&noscript.id())) && !is_notice()
        } else {
            !self.page_has(own.saturating_mul(4)) || self.holds_landmark(noscript)
        }
    }

    fn landmarks(&self) -> &Landmarks {
        self.landmarks.get_or_init(|| {
            let (mut mains, mut headings) = (Vec::new(), Vec::new());
            for element in self.dom.elements_among([Tag::H1, Tag::Main], [Attr::Role]) {
                if element.tag() == Tag::H1 && headings.len() < 2 && element.is_in_page(&[Tag::Iframe, Tag::Noscript]) {
                    headings.push(element);
                } else if is_main(element) && element.is_in_page(&[Tag::Iframe]) {
                    mains.push(element);
                }
            }
            let around = |main: Option<&Node>| -> FxHashSet<NodeId> {
                main.into_iter().flat_map(|&main| once(main).chain(main.ancestors())).map(Node::id).collect()
            };
            Landmarks {
                main: mains.first().map(|main| main.id()),
                around_main: &around(mains.first()) & &around(mains.last()),
                around_h1: if let [only] = headings[..] {
                    only.ancestors().map(Node::id).collect()
                } else {
                    FxHashSet::default()
                },
            }
        })
    }

    /// Whether the page has this many bytes of prose. It is read no further than that takes.
    fn page_has(&self, bytes: u32) -> bool {
        let (mut next, mut seen) = self.measured.get();
        while let Some(node) = next.filter(|_| seen < bytes) {
            (next, seen) = (next_prose_node(node, self.dom.root()), seen + prose_bytes(node));
        }
        self.measured.set((next, seen));
        seen >= bytes
    }

    fn prose_of(&self, node: Node) -> u32 {
        let (mut visits_left, mut bytes) = (self.visits_left.get(), 0);
        if visits_left > 0 {
            if node.first_child().is_none() || once(node).chain(node.ancestors()).any(is_opaque) {
                return 0;
            }
            for below in prose_nodes(node) {
                (visits_left, bytes) = (visits_left.saturating_sub(1), bytes + prose_bytes(below));
            }
            self.visits_left.set(visits_left);
            return bytes;
        }
        let sizes = self.prose.get_or_init(|| {
            let mut sizes = vec![0u32; self.dom.node_count()];
            let nodes: Vec<Node> = prose_nodes(self.dom.root()).collect();
            for node in nodes.into_iter().rev() {
                let size = sizes[node.id().index()] + prose_bytes(node);
                node.parent().inspect(|parent| sizes[parent.id().index()] += size);
            }
            sizes
        });
        sizes[node.id().index()]
    }
}

fn is_main(element: Node) -> bool {
    element.tag() == Tag::Main
        || (matches!(element.tag(), Tag::Div | Tag::Section | Tag::Article) && has_role(element, &["main"]))
}

fn prose_nodes(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    successors(root.first_child(), move |&node| next_prose_node(node, root))
}

#[inline(always)]
fn next_prose_node<'a>(node: Node<'a>, root: Node<'a>) -> Option<Node<'a>> {
    node.first_child().filter(|_| !is_opaque(node)).or_else(|| node.next_outside(root))
}

/// Links, lists of options, drawings and code for the browser hold no prose. Menus would otherwise outweigh the content.
#[inline(always)]
fn is_opaque(node: Node) -> bool {
    use Tag::*;
    matches!(node.tag(), Head | Script | Style | Template | Svg | Select | Textarea | Nav)
        || (node.tag() == A && node.has_attr(Attr::Href))
}

/// Data that a page parks in a hidden element for its scripts is not prose.
#[inline(always)]
fn prose_bytes(node: Node) -> u32 {
    let text = if node.is_known_blank() { "" } else { node.text().unwrap_or_default().trim_ascii() };
    if text.starts_with(['{', '[', '<']) { 0 } else { text.len() as u32 }
}
