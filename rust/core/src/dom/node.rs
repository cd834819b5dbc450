//! Reading the tree.

use std::iter::successors;

use super::{Attr, Attribute, ClassListId, Dom, KeyFilter, Namespace, NodeData, NodeId, NodeKind, Scope, Tag};
use crate::base::bytes::Words;

/// A node together with its arena: cheap to copy, and able to reach its relatives.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    dom: &'a Dom,
    data: &'a NodeData,
    id: NodeId,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl std::fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}({:?})", self.kind(), if self.is_element() { self.name() } else { self.data() })
    }
}

impl<'a> Node<'a> {
    #[inline(always)]
    pub(super) fn new(dom: &'a Dom, id: NodeId) -> Self {
        Self { dom, data: &dom.nodes[id.index()], id }
    }

    pub fn id(self) -> NodeId {
        self.id
    }

    pub fn dom(self) -> &'a Dom {
        self.dom
    }

    pub fn kind(self) -> NodeKind {
        self.data.kind
    }

    pub fn is_element(self) -> bool {
        self.data.kind == NodeKind::Element
    }

    /// `Tag::Other` for an unlisted element, and for any node that is not an element.
    pub fn tag(self) -> Tag {
        self.data.tag
    }

    pub fn namespace(self) -> Namespace {
        self.data.namespace
    }

    pub fn scope(self) -> Scope {
        self.dom.scopes.get(self.id.index()).copied().unwrap_or_default()
    }

    /// An element's local name, in lower case.
    pub fn name(self) -> &'a str {
        if self.is_element() && self.tag() == Tag::Other {
            self.dom.element_name(self.data.attributes)
        } else {
            self.tag().as_str()
        }
    }

    /// The data of a text node, a comment or a doctype.
    pub fn data(self) -> &'a str {
        if self.is_element() { "" } else { self.dom.str(self.data.attributes.held_data()) }
    }

    /// A text node's text.
    #[inline(always)]
    pub fn text(self) -> Option<&'a str> {
        if self.data.kind == NodeKind::Text { Some(self.dom.str(self.data.attributes.held_data())) } else { None }
    }

    /// True only of a text that is all white space, though not of every such text.
    #[inline]
    pub fn is_known_blank(self) -> bool {
        self.data.is_blank
    }

    /// All the text below this node, as it is written and whether or not it is visible.
    pub fn text_content(self) -> String {
        self.descendants().filter_map(Node::text).collect()
    }

    #[inline]
    fn attribute_list(self) -> &'a [Attribute] {
        if self.is_element() { self.dom.attributes(self.data.attributes) } else { &[] }
    }

    #[inline(always)]
    pub fn attr(self, key: Attr) -> Option<&'a str> {
        match key {
            Attr::Class => Some(self.dom.str(self.dom.class_lists.spans[self.class_list()?.index()])),
            _ if self.data.attributes.may_have(key) => self.dom.find_attribute(&self.data.attributes, key),
            _ => None,
        }
    }

    #[inline]
    pub fn class_list(self) -> Option<ClassListId> {
        self.data.class_list
    }

    #[inline(always)]
    pub fn has_attr(self, key: Attr) -> bool {
        self.data.attributes.may_have(key) && (KeyFilter::is_exact_for(key) || self.attr_keys().any(|own| own == key))
    }

    #[inline(always)]
    pub fn has_any_attr(self, keys: &[Attr]) -> bool {
        keys.iter().fold(false, |any, &key| any | self.data.attributes.may_have(key))
            && self.attr_keys().any(|key| keys.contains(&key))
    }

    /// Whether an attribute holds this keyword, in any case.
    #[inline]
    pub fn attr_is(self, key: Attr, keyword: &str) -> bool {
        self.attr(key).is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    /// The keys of the attributes, for deciding in one pass which of them to read.
    #[inline]
    pub fn attr_keys(self) -> impl ExactSizeIterator<Item = Attr> + use<'a> {
        self.attribute_list().iter().map(|attribute| attribute.key)
    }

    /// Every attribute's name. Cheaper than [`Self::attrs`], which may have to decode long values.
    pub fn attr_names(self) -> impl Iterator<Item = &'a str> {
        self.attribute_list().iter().map(move |attribute| attribute.name(self.dom))
    }

    /// The names of the attributes that [`Attr`] does not list.
    #[inline]
    pub fn unlisted_attr_names(self) -> impl Iterator<Item = &'a str> {
        let list = if self.has_attr(Attr::Other) { self.attribute_list() } else { &[] };
        list.iter().filter(|attribute| attribute.key == Attr::Other).map(move |attribute| attribute.name(self.dom))
    }

    /// Every attribute's name and value.
    pub fn attrs(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.attribute_list().iter().map(move |attribute| (attribute.name(self.dom), attribute.value(self.dom)))
    }

    /// An attribute by its lower-case name, whether or not [`Attr`] lists it.
    pub fn attr_named(self, name: &str) -> Option<&'a str> {
        let found = self.attribute_list().iter().find(|attribute| attribute.name(self.dom) == name)?;
        Some(found.value(self.dom))
    }

    pub fn classes(self) -> impl Iterator<Item = &'a str> {
        Words(self.attr(Attr::Class).unwrap_or_default())
    }

    pub fn has_class(self, name: &str) -> bool {
        self.classes().any(|class| class == name)
    }

    #[inline(always)]
    fn relative(self, id: Option<NodeId>) -> Option<Self> {
        Some(Self::new(self.dom, id?))
    }

    #[inline(always)]
    pub fn parent(self) -> Option<Self> {
        self.relative(self.data.parent)
    }

    #[inline(always)]
    pub fn first_child(self) -> Option<Self> {
        self.relative(self.data.first_child)
    }

    #[inline(always)]
    pub fn last_child(self) -> Option<Self> {
        self.relative(self.data.last_child)
    }

    #[inline(always)]
    pub fn previous_sibling(self) -> Option<Self> {
        self.relative(self.data.previous)
    }

    #[inline(always)]
    pub fn next_sibling(self) -> Option<Self> {
        self.relative(self.data.next)
    }

    /// The nearest first.
    #[inline]
    pub fn previous_siblings(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.previous_sibling(), |node| node.previous_sibling())
    }

    #[inline]
    pub fn next_siblings(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.next_sibling(), |node| node.next_sibling())
    }

    #[inline]
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.first_child(), |node| node.next_sibling())
    }

    pub fn child_elements(self) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(|node| node.is_element())
    }

    /// The parent first and the root last.
    #[inline]
    pub fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.parent(), |node| node.parent())
    }

    /// Whether the node hangs from the root, and not in a template or in an element with one of the tags in `apart`.
    pub fn is_in_page(self, apart: &[Tag]) -> bool {
        let is_barrier = |above: &Self| above.tag() == Tag::Template || apart.contains(&above.tag());
        self.ancestors().take_while(|above| !is_barrier(above)).any(|above| above.id == NodeId::ROOT)
    }

    /// Everything below this node, in document order.
    pub fn descendants(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.first_child(), move |node| node.first_child().or_else(|| node.next_outside(self)))
    }

    /// The next node in document order that is not below this one, without leaving `root`.
    #[inline]
    pub fn next_outside(self, root: Self) -> Option<Self> {
        let mut node = self;
        while node != root {
            if let Some(next) = node.next_sibling() {
                return Some(next);
            }
            node = node.parent()?;
        }
        None
    }
}
