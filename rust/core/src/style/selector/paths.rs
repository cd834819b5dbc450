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
    nth_child: u32,
    nth_of_type: u32,
}

/// An index of a page's names, from which each selector takes time in proportion to its own length.
pub struct Paths<'a> {
    dom: &'a Dom,
    places: Vec<Place>,
    /// The elements that bear each mark, by their order. Marks that collide merely look less unique than they are.
    bearers: FxHashMap<u64, Vec<u32>>,
    /// How many children of an element have a tag name.
    siblings: FxHashMap<(Family, &'a str), u32>,
    /// The mark that no other element of the tree bears.
    own_marks: Vec<Option<Mark<'a>>>,
}

/// A parent element, or the top of a tree.
type Family = (Scope, Option<NodeId>);

impl<'a> Paths<'a> {
    pub fn new(dom: &'a Dom) -> Self {
        // Other tools will look for the element in the markup.
        let dom = dom.as_saved().unwrap_or(dom);
        let mut paths = Self {
            dom,
            places: vec![Place::default(); dom.node_count()],
            bearers: FxHashMap::default(),
            siblings: FxHashMap::default(),
            own_marks: vec![None; dom.node_count()],
        };
        let mut all: Vec<Node> = elements(dom).collect();
        for (&element, order) in all.iter().zip(1..) {
            paths.places[element.id().index()] = Place { order, last: order, ..Place::default() };
            for mark in marks(element) {
                let bearers = paths.bearers.entry(mark.key(element.scope())).or_default();
                if bearers.last() != Some(&order) {
                    bearers.push(order);
                }
            }
        }
        for &element in all.iter().rev() {
            paths.own_marks[element.id().index()] = paths.unique_mark(element, 0, u32::MAX);
            if let Some(parent) = element.parent() {
                let last = paths.place(element).last.max(paths.place(parent).last);
                paths.places[parent.id().index()].last = last;
            }
        }
        // Slots reorder a host's children, and selectors count them as they were written.
        all.sort_by_key(|element| {
            element.parent().filter(|parent| parent.scope() != element.scope()).map(|_| element.id())
        });
        let mut children: FxHashMap<Family, u32> = FxHashMap::default();
        for element in all {
            let nth_child = children.entry(family(element)).or_default();
            let nth_of_type = paths.siblings.entry((family(element), element.name())).or_default();
            (*nth_child, *nth_of_type) = (*nth_child + 1, *nth_of_type + 1);
            let place = &mut paths.places[element.id().index()];
            (place.nth_child, place.nth_of_type) = (*nth_child, *nth_of_type);
        }
        paths
    }

    /// A selector for this element (for any other node, its parent's): by id, then test id, then a short stable path.
    /// Inside a shadow tree or a frame, it follows the selector of the host and ` >>> `.
    pub fn unique(&self, node: NodeId) -> String {
        let node = self.dom.node(node);
        let element = std::iter::once(node).chain(node.ancestors()).find(|node| node.is_element());
        let hosts = std::iter::successors(element, |&element| scopes::host(element));
        // Flattening leaves trees within trees as deep as they were written.
        let mut segments: Vec<String> = hosts.take(MAX_DEPTH).map(|element| self.within_tree(element)).collect();
        segments.reverse();
        if segments.is_empty() { ":root".into() } else { segments.join(&format!(" {PIERCE} ")) }
    }

    fn within_tree(&self, element: Node<'a>) -> String {
        let lineage = std::iter::successors(Some(element), |&node| scopes::parent(node));
        let anchor = lineage.clone().find_map(|node| Some((node, self.own_marks[node.id().index()]?)));
        let mut steps = Vec::new();
        for node in lineage {
            if let Some((anchor, anchor_mark)) = anchor {
                if node == anchor {
                    steps.push(anchor_mark.to_css(anchor));
                    break;
                }
                let place = self.place(anchor);
                if let Some(mark) = self.unique_mark(node, place.order + 1, place.last) {
                    steps.push(format!("{} {}", anchor_mark.to_css(anchor), mark.to_css(node)));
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

    fn among_siblings(&self, element: Node<'a>) -> String {
        let (place, tag) = (self.place(element), portable_tag(element));
        if !tag.is_empty() && self.siblings.get(&(family(element), element.name())) == Some(&1) {
            return tag.into();
        }
        let parent = scopes::parent(element).map(|parent| self.place(parent));
        match parent.and_then(|parent| self.unique_mark(element, parent.order + 1, parent.last)) {
            Some(mark) => mark.to_css(element),
            None if tag.is_empty() => format!(":nth-child({})", place.nth_child),
            None => format!("{tag}:nth-of-type({})", place.nth_of_type),
        }
    }

    /// The best stable mark that no other element from `first` to `last` bears.
    fn unique_mark(&self, element: Node<'a>, first: u32, last: u32) -> Option<Mark<'a>> {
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

fn family(element: Node) -> Family {
    (element.scope(), scopes::parent(element).map(Node::id))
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
