//! Where a page's content lies, for telling a wrapper that waits for a script from something that is meant to be hidden.

use std::cell::OnceCell;
use std::iter::{once, successors};

use rustc_hash::FxHashSet;

use super::purpose::{has_role, is_dialog};
use crate::dom::{Attr, Dom, Node, NodeId, Tag};

/// Bytes of text from which a page counts as long, and below which a `noscript` may be a mere notice.
const LONG_PAGE: u32 = 2000;
const LONGEST_NOTICE: u32 = 600;
/// An element with no more nodes than this is measured by itself, which spares measuring most pages at all.
const PROBE_NODES: usize = 400;

pub struct Wrappers<'a> {
    dom: &'a Dom,
    landmarks: OnceCell<Landmarks>,
    /// For each node, the bytes of prose below it.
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
        Self { dom, landmarks: OnceCell::new(), prose: OnceCell::new() }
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
        if is_short(element, LONG_PAGE / 2) {
            return false;
        }
        let (own, page) = (self.prose_of(element), self.prose_of(self.dom.root()));
        let is_beside = |main: NodeId| {
            self.prose_of(self.dom.node(main)) >= LONG_PAGE / 4 && !element.ancestors().any(|above| above.id() == main)
        };
        page >= LONG_PAGE && own > page / 2 && !is_dialog(element) && !self.landmarks().main.is_some_and(is_beside)
    }

    /// Whether a `noscript` holds the page's content, and not a notice or a copy of a lazy image.
    pub fn is_content(&self, noscript: Node) -> bool {
        if is_short(noscript, 1) {
            return false;
        }
        let (own, page) = (self.prose_of(noscript), self.prose_of(self.dom.root()));
        let is_notice = || {
            let texts = noscript.descendants().take(PROBE_NODES).filter_map(Node::text);
            let mut texts = texts.filter(|text| text.len() < 4 * LONGEST_NOTICE as usize).map(str::to_ascii_lowercase);
            texts.any(|text| ["javascript", "enable js", "scripting", "browser"].iter().any(|word| text.contains(word)))
        };
        if own < LONGEST_NOTICE {
            (own > page / 2 || self.landmarks().around_main.contains(&noscript.id())) && !is_notice()
        } else {
            own > page / 4 || self.holds_landmark(noscript)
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

    fn prose_of(&self, node: Node) -> u32 {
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

/// Whether a quick look shows that it has less prose than this.
fn is_short(element: Node, bytes: u32) -> bool {
    let mut nodes = prose_nodes(element);
    let seen: u32 = nodes.by_ref().take(PROBE_NODES).map(prose_bytes).sum();
    seen < bytes && nodes.next().is_none()
}

/// The nodes below `root`, less what is in links, lists of options, drawings and code for the browser. Menus would
/// otherwise outweigh the content.
fn prose_nodes(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    successors(root.first_child(), move |node| {
        let is_opaque = match node.tag() {
            Tag::Head
            | Tag::Script
            | Tag::Style
            | Tag::Template
            | Tag::Svg
            | Tag::Select
            | Tag::Textarea
            | Tag::Nav => true,
            Tag::A => node.has_attr(Attr::Href),
            _ => false,
        };
        node.first_child().filter(|_| !is_opaque).or_else(|| node.next_outside(root))
    })
}

/// Data that a page parks in a hidden element for its scripts is not prose.
fn prose_bytes(node: Node) -> u32 {
    let text = if node.is_known_blank() { "" } else { node.text().unwrap_or_default().trim_ascii() };
    if text.starts_with(['{', '[', '<']) { 0 } else { text.len() as u32 }
}
