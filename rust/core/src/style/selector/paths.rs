//! Writing a short selector that matches one element and no other.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHasher};

use super::stable::{is_stable_class, is_stable_name};
use super::{PIERCE, elements, scopes};
use crate::dom::{Attr, Dom, MAX_DEPTH, Namespace, Node, NodeId, Scope, Tag};

const TEST_IDS: [&str; 5] = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

/// One thing that a selector can say about an element. Values of fields and addresses of links are never among them,
/// as they may be secrets.
#[derive(Clone, Copy)]
enum Mark<'a> {
    Id(&'a str),
    Attribute(&'a str, &'a str),
    Tag(&'a str),
    Class(&'a str),
}

/// Where an element stands.
#[derive(Clone, Copy, Default)]
struct Place {
    /// Its number in document order, and that of its last descendant.
    order: u32,
    last: u32,
    /// Its number among the siblings of its type, or 0 if it is the only one. Without a portable tag, among them all.
    nth: u32,
}

/// An index of a page's names, from which each selector takes time in proportion to its own length.
pub struct Paths {
    places: Vec<Place>,
    /// The elements that bear each mark, by their order. Marks that collide merely look less unique than they are.
    bearers: FxHashMap<u64, Vec<u32>>,
    /// The selectors of the elements that bear a mark which no other element of their tree does.
    anchors: FxHashMap<NodeId, String>,
}

impl Paths {
    pub fn new(dom: &Dom) -> Self {
        let dom = as_saved(dom);
        let places = vec![Place::default(); dom.node_count()];
        let mut paths = Self { places, bearers: FxHashMap::default(), anchors: FxHashMap::default() };
        let mut all = Vec::with_capacity(dom.element_count());
        for (element, order) in elements(dom).zip(1..) {
            all.push(element.id());
            paths.places[element.id().index()] = Place { order, last: order, nth: 0 };
            for mark in marks(element) {
                let bearers = paths.bearers.entry(mark.key(element.scope())).or_default();
                if bearers.last() != Some(&order) {
                    bearers.push(order);
                }
            }
        }
        for element in all.iter().rev().map(|&id| dom.node(id)) {
            if let Some(mark) = paths.unique_mark(element, 0, u32::MAX) {
                paths.anchors.insert(element.id(), mark.to_css(element));
            }
            if let Some(parent) = element.parent() {
                let last = paths.place(element).last.max(paths.place(parent).last);
                paths.places[parent.id().index()].last = last;
            }
        }
        paths.number_siblings(dom, all);
        paths
    }

    fn number_siblings(&mut self, dom: &Dom, mut all: Vec<NodeId>) {
        // A parent element, or the top of a tree.
        let family = |&id: &NodeId| (dom.node(id).scope().0, scopes::parent(dom.node(id)).map(Node::id));
        // Slots reorder a host's children, and selectors count them as they were written.
        let if_slotted = |&id: &NodeId| {
            let element = dom.node(id);
            element.parent().filter(|parent| parent.scope() != element.scope()).map(|_| id)
        };
        all.sort_by_cached_key(|id| (family(id), if_slotted(id)));
        let name = |&id: &NodeId| dom.node(id).name();
        for siblings in all.chunk_by_mut(|one, next| family(one) == family(next)) {
            siblings.iter().zip(1..).for_each(|(id, nth)| self.places[id.index()].nth = nth);
            siblings.sort_by_key(name);
            for of_type in siblings.chunk_by(|one, next| name(one) == name(next)) {
                for (id, nth) in of_type.iter().zip(1..).filter(|&(&id, _)| !portable_tag(dom.node(id)).is_empty()) {
                    self.places[id.index()].nth = if of_type.len() == 1 { 0 } else { nth };
                }
            }
        }
    }

    /// A selector for this element (for any other node, its parent's): by id, then test id, then a short stable path.
    /// Inside a shadow tree or a frame, it follows the selector of the host and ` >>> `.
    pub fn unique(&self, dom: &Dom, node: NodeId) -> String {
        let node = as_saved(dom).node(node);
        let element = std::iter::once(node).chain(node.ancestors()).find(|node| node.is_element());
        let hosts = std::iter::successors(element, |&element| scopes::host(element));
        // Flattening leaves trees within trees as deep as they were written.
        let mut segments: Vec<String> = hosts.take(MAX_DEPTH).map(|element| self.within_tree(element)).collect();
        segments.reverse();
        if segments.is_empty() { ":root".into() } else { segments.join(&format!(" {PIERCE} ")) }
    }

    fn within_tree(&self, element: Node) -> String {
        let lineage = std::iter::successors(Some(element), |&node| scopes::parent(node));
        let anchor = lineage.clone().find_map(|node| Some((node, self.anchors.get(&node.id())?)));
        let mut steps = Vec::new();
        for node in lineage {
            if let Some((anchor, anchor_css)) = anchor {
                if node == anchor {
                    steps.push(anchor_css.clone());
                    break;
                }
                let place = self.place(anchor);
                if let Some(mark) = self.unique_mark(node, place.order + 1, place.last) {
                    steps.push(format!("{anchor_css} {}", mark.to_css(node)));
                    break;
                }
            }
            if scopes::is_document_element(node) {
                steps.push(":root".into());
                break;
            }
            steps.push(self.among_siblings(node));
            if scopes::parent(node).is_none() {
                steps.push(":host".into());
            }
        }
        steps.reverse();
        steps.join(" > ")
    }

    fn among_siblings(&self, element: Node) -> String {
        let (place, tag) = (self.place(element), portable_tag(element));
        if place.nth == 0 {
            return tag.into();
        }
        let parent = scopes::parent(element).map(|parent| self.place(parent));
        match parent.and_then(|parent| self.unique_mark(element, parent.order + 1, parent.last)) {
            Some(mark) => mark.to_css(element),
            None if tag.is_empty() => format!(":nth-child({})", place.nth),
            None => format!("{tag}:nth-of-type({})", place.nth),
        }
    }

    /// The best stable mark that no other element from `first` to `last` bears.
    fn unique_mark<'a>(&self, element: Node<'a>, first: u32, last: u32) -> Option<Mark<'a>> {
        marks(element).find(|mark| {
            let bearers = self.bearers.get(&mark.key(element.scope())).map_or(&[][..], Vec::as_slice);
            let start = bearers.partition_point(|&order| order < first);
            bearers.get(start + 1).is_none_or(|&second| second > last) && mark.is_stable(element)
        })
    }

    fn place(&self, element: Node) -> Place {
        self.places[element.id().index()]
    }
}

/// Other tools will look for the element in the markup.
fn as_saved(dom: &Dom) -> &Dom {
    dom.as_saved().unwrap_or(dom)
}

/// An element's marks, best first.
fn marks(element: Node<'_>) -> impl Iterator<Item = Mark<'_>> {
    let test_ids = element.attr_names().filter(|name| TEST_IDS.contains(name));
    let test_ids = test_ids.filter_map(move |name| Some(Mark::Attribute(name, element.attr_named(name)?)));
    (element.attr(Attr::Id).map(Mark::Id).into_iter())
        .chain(test_ids)
        .chain(element.attr(Attr::Name).map(|name| Mark::Attribute("name", name)))
        .chain([Mark::Tag(element.name())])
        .chain(element.classes().map(Mark::Class))
}

/// The tag name, or nothing where engines disagree on how to match it, as with SVG's mixed-case names.
fn portable_tag(element: Node<'_>) -> &str {
    let name = element.name();
    let is_plain = name.len() <= 40 && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    let keeps_case = element.namespace() != Namespace::Svg || !matches!(element.tag(), Tag::Other | Tag::Foreignobject);
    if is_plain && keeps_case { name } else { "" }
}

impl Mark<'_> {
    /// Ignores case, because quirks mode does.
    fn key(self, scope: Scope) -> u64 {
        let (kind, text) = match self {
            Self::Id(id) => ("#", id),
            Self::Attribute(name, value) => (name, value),
            Self::Tag(name) => ("", name),
            Self::Class(class) => (".", class),
        };
        let mut hasher = FxHasher::default();
        (scope, kind).hash(&mut hasher);
        if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
            text.to_ascii_lowercase().hash(&mut hasher);
        } else {
            text.hash(&mut hasher);
        }
        hasher.finish()
    }

    fn is_stable(self, element: Node) -> bool {
        match self {
            Self::Id(name) | Self::Attribute(_, name) => is_stable_name(name),
            Self::Tag(_) => !portable_tag(element).is_empty(),
            Self::Class(class) => is_stable_class(class),
        }
    }

    fn to_css(self, element: Node) -> String {
        let tag = portable_tag(element);
        match self {
            Self::Id(id) if is_plain_identifier(id) => format!("#{id}"),
            Self::Id(id) => attribute_selector("id", id),
            Self::Attribute("name", value) => format!("{tag}{}", attribute_selector("name", value)),
            Self::Attribute(name, value) => attribute_selector(name, value),
            Self::Tag(_) => tag.into(),
            Self::Class(class) => format!("{tag}.{class}"),
        }
    }
}

fn is_plain_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_')
}

/// Stable names hold no control characters, so only quotes and backslashes need escapes.
fn attribute_selector(name: &str, value: &str) -> String {
    format!("[{name}=\"{}\"]", value.replace('\\', "\\\\").replace('"', "\\\""))
}
