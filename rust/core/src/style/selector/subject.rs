//! An element of our tree, as the `selectors` crate asks about it.

use std::iter::{once, successors};
use std::ptr::{NonNull, without_provenance_mut};

use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::MatchingContext;
use selectors::matching::ElementSelectorFlags;
use selectors::{Element, OpaqueElement};

use super::budget::{Limit, MatchBudget};
use super::scopes;
use super::syntax::{Dialect, Name, NoPseudoElement, State};
use crate::base::bytes::Words;
use crate::dom::{Attr, Namespace, Node, Tag};

/// An element whose relatives vanish when the budget is spent, which ends any search.
#[derive(Debug, Clone, Copy)]
pub struct Subject<'a> {
    pub node: Node<'a>,
    pub budget: &'a MatchBudget,
    /// How many levels the crate has gone down to reach it.
    descents: u8,
}

/// The crate takes stack for each level that `:has` goes down. Only the rare selectors that are left to it meet this.
const MAX_DESCENTS: u8 = 32;

impl<'a> Subject<'a> {
    pub fn new(node: Node<'a>, budget: &'a MatchBudget) -> Self {
        Self { node, budget, descents: 0 }
    }

    pub fn first_child(self) -> Option<Self> {
        if self.node.tag() == Tag::Template { None } else { self.first_peer(self.node.children()) }
    }

    #[inline]
    fn step(self, to: Option<Node<'a>>) -> Option<Self> {
        to.filter(|_| self.budget.spend(1)).map(|node| Self { node, ..self })
    }

    #[inline]
    fn first_peer(self, nodes: impl Iterator<Item = Node<'a>>) -> Option<Self> {
        let mut nodes = nodes.take_while(|_| self.budget.spend(1));
        self.step(nodes.find(|node| node.is_element() && node.scope() == self.node.scope()))
    }

    /// An attribute's value, paid for by its length.
    #[inline]
    fn read(self, value: Option<&'a str>) -> Option<&'a str> {
        value.filter(|value| self.budget.spend(1 + value.len() / 16))
    }

    fn attribute(self, name: &str) -> Option<&'a str> {
        self.budget.spend(self.node.attr_keys().len()).then(|| self.read(self.node.attr_named(name)))?
    }

    fn inherited(self, name: &str) -> Option<&'a str> {
        once(self.node).chain(self.node.ancestors()).find_map(|node| self.step(Some(node))?.attribute(name))
    }

    fn is_field(self) -> bool {
        matches!(self.node.tag(), Tag::Input | Tag::Select | Tag::Textarea)
    }

    fn is_editable(self) -> bool {
        match self.node.tag() {
            Tag::Input | Tag::Textarea => !self.node.has_attr(Attr::Disabled) && self.attribute("readonly").is_none(),
            _ => self.inherited("contenteditable").is_some_and(|editable| editable != "false"),
        }
    }

    fn can_be_disabled(self) -> bool {
        self.is_field() || matches!(self.node.tag(), Tag::Button | Tag::Fieldset | Tag::Optgroup | Tag::Option)
    }
}

impl Element for Subject<'_> {
    type Impl = Dialect;

    fn opaque(&self) -> OpaqueElement {
        let address = without_provenance_mut(self.node.id().index() + 1);
        OpaqueElement::from_ptr(NonNull::new(address).unwrap_or(NonNull::dangling()))
    }

    fn parent_element(&self) -> Option<Self> {
        self.step(scopes::parent(self.node))
    }

    fn parent_node_is_shadow_root(&self) -> bool {
        scopes::parent(self.node).is_none() && !scopes::is_document_element(self.node)
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        // Not a step: the crate relies on the host of a slot being found.
        scopes::host(self.node).filter(|host| host.tag() != Tag::Iframe).map(|node| Self { node, ..*self })
    }

    fn assigned_slot(&self) -> Option<Self> {
        let slot = self.node.parent().filter(|slot| slot.tag() == Tag::Slot && slot.scope() != self.node.scope());
        self.step(slot).filter(|slot| slot.containing_shadow_host().is_some())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.first_peer(successors(self.node.previous_sibling(), |node| node.previous_sibling()))
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.first_peer(successors(self.node.next_sibling(), |node| node.next_sibling()))
    }

    fn first_element_child(&self) -> Option<Self> {
        let child = self.first_child()?;
        if self.descents == MAX_DESCENTS {
            self.budget.skip(Limit::HasDepth);
            return None;
        }
        Some(Self { descents: self.descents + 1, ..child })
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    /// True of SVG too, because our tree keeps every name in lower case.
    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.name() == name
    }

    fn has_namespace(&self, _: &str) -> bool {
        false
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.node.name() == other.node.name()
    }

    fn attr_matches(&self, _: &NamespaceConstraint<&Name>, name: &Name, test: &AttrSelectorOperation<&Name>) -> bool {
        self.attribute(&name.0).is_some_and(|value| test.eval_str(value))
    }

    fn match_non_ts_pseudo_class(&self, state: &State, _: &mut MatchingContext<Dialect>) -> bool {
        let has = |key| self.node.has_attr(key);
        match state {
            State::Always => true,
            State::Never => false,
            State::Link => self.is_link(),
            State::Checked if self.node.tag() == Tag::Option => has(Attr::Selected),
            State::Checked => self.node.tag() == Tag::Input && has(Attr::Checked),
            State::Disabled => self.can_be_disabled() && has(Attr::Disabled),
            State::Enabled => self.can_be_disabled() && !has(Attr::Disabled),
            State::Required => self.is_field() && has(Attr::Required),
            State::Optional => self.is_field() && !has(Attr::Required),
            State::Open => matches!(self.node.tag(), Tag::Details | Tag::Dialog) && has(Attr::Open),
            State::ReadOnly => !self.is_editable(),
            State::ReadWrite => self.is_editable(),
            State::Valid => {
                self.is_field()
                    && (!has(Attr::Required) || self.node.attr(Attr::Value).is_some_and(|value| !value.is_empty()))
            }
            State::PlaceholderShown => {
                has(Attr::Placeholder) && self.node.attr(Attr::Value).is_none_or(str::is_empty) && self.is_empty()
            }
            State::Lang(wanted) => self.inherited("lang").is_some_and(|lang| {
                let split = lang.split_at_checked(wanted.0.len());
                split.is_some_and(|(head, rest)| {
                    head.eq_ignore_ascii_case(&wanted.0) && (rest.is_empty() || rest.starts_with('-'))
                })
            }),
            State::Dir(wanted) => self.inherited("dir").unwrap_or("ltr").eq_ignore_ascii_case(&wanted.0),
        }
    }

    fn match_pseudo_element(&self, pseudo: &NoPseudoElement, _: &mut MatchingContext<Dialect>) -> bool {
        match *pseudo {}
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_link(&self) -> bool {
        matches!(self.node.tag(), Tag::A | Tag::Area) && self.node.has_attr(Attr::Href)
    }

    fn is_html_slot_element(&self) -> bool {
        self.node.tag() == Tag::Slot && self.node.namespace() == Namespace::Html
    }

    fn has_id(&self, id: &Name, case: CaseSensitivity) -> bool {
        self.node.attr(Attr::Id).is_some_and(|own| case.eq(own.as_bytes(), id.0.as_bytes()))
    }

    fn has_class(&self, name: &Name, case: CaseSensitivity) -> bool {
        let classes = self.read(self.node.attr(Attr::Class)).unwrap_or_default();
        Words(classes).any(|own| case.eq(own.as_bytes(), name.0.as_bytes()))
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, name: &Name) -> bool {
        self.attribute("part").is_some_and(|parts| parts.split_ascii_whitespace().any(|part| part == &*name.0))
    }

    fn is_empty(&self) -> bool {
        let mut children = self.node.children().take_while(|_| self.budget.spend(1));
        !children.any(|child| child.is_element() || child.text().is_some_and(|text| !text.is_empty()))
    }

    fn is_root(&self) -> bool {
        scopes::is_document_element(self.node)
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
