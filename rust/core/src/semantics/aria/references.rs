//! The references between elements: ids and labels.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::quality::RandomState;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::mapping::{input_type, role};
use super::widgets::{Widget, Widgets};
use crate::dom::{Attr, Dom, Node, NodeId, Tag};
use crate::style::Styles;

/// Look-up tables for one [`Dom`], most of them built when they are first needed.
#[derive(Debug, Default)]
pub struct References {
    /// Keyed at random, so that no page can make its ids collide.
    hasher: RandomState,
    /// By the hash of a scope and an id, which spares a copy of each id.
    ids: OnceLock<FxHashMap<u64, NodeId>>,
    /// Each control with one of its labels, sorted.
    labels: OnceLock<Vec<(NodeId, NodeId)>>,
    widgets: Option<Box<Widgets>>,
}

impl References {
    pub fn new(dom: &Dom, styles: &Styles) -> Self {
        Self { widgets: dom.viewport().map(|_| Box::new(Widgets::find(dom, styles))), ..Self::default() }
    }

    /// `None` unless a browser laid the page out.
    #[inline]
    pub fn widgets(&self) -> Option<&Widgets> {
        self.widgets.as_deref()
    }

    /// The widget of which this is the element or the field.
    #[inline]
    pub(super) fn widget(&self, part: Node) -> Option<&Widget> {
        self.widgets()?.of(part.id())
    }

    /// The first element with this id in the document or shadow tree that holds `from`.
    pub fn by_id<'a>(&self, from: Node<'a>, id: &str) -> Option<Node<'a>> {
        let ids = self.ids.get_or_init(|| self.collect_ids(from.dom()));
        let found = from.dom().node(*ids.get(&self.hasher.hash_one((from.scope(), id)))?);
        (!id.is_empty() && found.attr(Attr::Id) == Some(id) && found.is_in_page(&[])).then_some(found)
    }

    /// <https://html.spec.whatwg.org/multipage/forms.html#labeled-control>
    pub fn labelled_control<'a>(&self, label: Node<'a>) -> Option<Node<'a>> {
        let control = match label.attr(Attr::For) {
            Some(id) => self.by_id(label, id).filter(|&node| is_labelable(node) || self.is_drawn_field(node)),
            // A label inside a label is one that was left open, and what follows it is its own.
            None => label.descendants().take_while(|node| node.tag() != Tag::Label).find(|&node| is_labelable(node)),
        }?;
        Some(self.widget(control).map_or(control, |widget| label.dom().node(widget.element)))
    }

    /// HTML does not let a label point at a `div`, but libraries do, and a person reads it as that field's label.
    pub(super) fn is_drawn_field(&self, node: Node) -> bool {
        node.dom().is_captured() && (self.widget(node).is_some() || role(node).is_field())
    }

    /// The `label` elements of a control.
    pub(super) fn labels<'a>(&'a self, control: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let dom = control.dom();
        let pairs = self.labels.get_or_init(|| self.collect_labels(dom));
        let first = pairs.partition_point(|&(labelled, _)| labelled < control.id());
        pairs[first..].iter().take_while(move |pair| pair.0 == control.id()).map(|pair| dom.node(pair.1))
    }

    fn collect_ids(&self, dom: &Dom) -> FxHashMap<u64, NodeId> {
        let mut ids = FxHashMap::with_capacity_and_hasher(dom.elements_among([], [Attr::Id]).count(), FxBuildHasher);
        for (node, id) in dom.elements_among([], [Attr::Id]).filter_map(|node| Some((node, node.attr(Attr::Id)?))) {
            let first = ids.entry(self.hasher.hash_one((node.scope(), id))).or_insert(node.id());
            if *first != node.id() && !dom.node(*first).is_in_page(&[]) {
                *first = node.id();
            }
        }
        ids
    }

    fn collect_labels(&self, dom: &Dom) -> Vec<(NodeId, NodeId)> {
        let labels = dom.elements_among([Tag::Label], []).filter(|&node| node.is_in_page(&[]));
        let mut pairs: Vec<_> =
            labels.filter_map(|label| Some((self.labelled_control(label)?.id(), label.id()))).collect();
        let is_decoration = |label: NodeId| dom.node(label).attr_is(Attr::AriaHidden, "true");
        pairs.sort_unstable_by_key(|&(control, label)| (control, is_decoration(label), label));
        // A label that floats up from its field is often a second copy.
        pairs.dedup_by(|later, kept| later.0 == kept.0 && is_decoration(later.1) && !is_decoration(kept.1));
        pairs
    }
}

/// <https://html.spec.whatwg.org/multipage/forms.html#category-label>
pub(super) fn is_labelable(node: Node) -> bool {
    match node.tag() {
        Tag::Button | Tag::Meter | Tag::Output | Tag::Progress | Tag::Select | Tag::Textarea => true,
        Tag::Input => input_type(node) != "hidden",
        _ => false,
    }
}
