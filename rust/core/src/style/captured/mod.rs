//! Facts from a browser's capture: the cascade of the page's own sheets, corrected by whatever the browser reported.
//!
//! The cascade is still needed, since a snapshot may lack styles, and has none for what was not laid out.

mod covered_inputs;
mod geometry;

use rustc_hash::FxHashMap;

use super::cascade::Cascade;
use super::facts::{Fact, Facts};
use super::judge::FactSource;
use crate::dom::{Attr, Computed, Dom, Namespace, Node, NodeKind, Tag};
use geometry::{Geometry, Surroundings};

/// The browser repeats these on every descendant. The judge wants them where they start, as a stylesheet has them.
const INHERITED: [Fact; 9] = [
    Fact::INVISIBLE,
    Fact::FONT_ZERO,
    Fact::FAR_INDENT,
    Fact::FILL_TRANSPARENT,
    Fact::TEXT_SHADOW,
    Fact::KEEPS_SPACES,
    Fact::KEEPS_NEWLINES,
    Fact::MONOSPACE,
    Fact::POINTER,
];

pub struct Captured<'a> {
    dom: &'a Dom,
    cascade: Cascade<'a>,
    geometry: Geometry<'a>,
    by_style: FxHashMap<u32, Facts>,
    open: Vec<Open>,
    /// Those of the latest element.
    facts: Facts,
}

/// What an element passes on to its children.
#[derive(Clone, Copy, Default)]
struct Open {
    computed: Facts,
    surroundings: Surroundings,
    /// Whether the browser skipped the layout of the content, so that a missing box says nothing about it.
    is_skipped: bool,
}

impl<'a> Captured<'a> {
    pub fn new(dom: &'a Dom, cascade: Cascade<'a>) -> Self {
        Self {
            dom,
            cascade,
            geometry: Geometry::new(dom),
            by_style: FxHashMap::default(),
            open: Vec::new(),
            facts: Facts::NONE,
        }
    }

    /// An element with `display: contents` has no box, but the boxes of its text carry its values.
    fn computed(&mut self, element: Node) -> Option<Facts> {
        let style = |node: Node| self.dom.captured(node.id())?.style;
        let style =
            style(element).or_else(|| element.children().filter(|child| child.text().is_some()).find_map(style))?;
        Some(*self.by_style.entry(style).or_insert_with(|| {
            let mut facts = Facts::default();
            self.dom.computed_values(style).for_each(|(property, value)| facts.declare(property, value));
            facts
        }))
    }

    fn skips_content(&self, element: Node) -> bool {
        let is_deferred = || match self.dom.computed(element.id(), Computed::ContentVisibility) {
            Some(value) => value != "visible",
            None => self.geometry.may_defer_content(element),
        };
        match element.tag() {
            Tag::Details => !element.has_attr(Attr::Open),
            Tag::Canvas | Tag::Map | Tag::Object | Tag::Select => true,
            _ => element.namespace() == Namespace::MathMl || (!self.geometry.has_box_below(element) && is_deferred()),
        }
    }
}

impl<'a> FactSource<'a> for Captured<'a> {
    fn enter(&mut self, element: Node<'a>) -> &Facts {
        let mut facts = *self.cascade.enter(element);
        let around = match element.parent().filter(|parent| parent.kind() == NodeKind::Document) {
            Some(document) => Open { is_skipped: !self.geometry.has_box_below(document), ..Open::default() },
            None => self.open.last().copied().unwrap_or_default(),
        };
        let mut own = Open { is_skipped: true, ..around };
        if self.dom.bounds(element.id()).is_some() || self.geometry.has_box_below(element) {
            facts.set(Fact::DISPLAY_NONE, false);
            facts.set(Fact::DISPLAY_GUESSED, false);
            if let Some(computed) = self.computed(element) {
                facts.overlay(&without_inherited(computed, &around.computed));
                own.computed = computed;
            }
            own.surroundings = self.geometry.measure(element, &mut facts, around.surroundings);
            covered_inputs::reveal(element, &mut facts);
            own.is_skipped = self.skips_content(element);
        } else if !around.is_skipped {
            facts.set(Fact::DISPLAY_NONE, true);
            facts.set(Fact::DISPLAY_GUESSED, false);
        }
        self.open.push(own);
        self.facts = facts;
        &self.facts
    }

    fn leave(&mut self) {
        self.cascade.leave();
        self.open.pop();
    }
}

fn without_inherited(mut computed: Facts, parent: &Facts) -> Facts {
    if computed.color.is_some() && computed.get(Fact::FONT_ZERO).is_some() {
        computed.set(Fact::SHEET_MISSING, false);
    }
    for fact in INHERITED {
        if computed.get(fact) == Some(parent.has(fact)) {
            computed.set(fact, None);
        }
    }
    if computed.color == parent.color && computed.color.is_some_and(|color| color.is_transparent()) {
        computed.color = Some(super::css::Color::Inherited);
    }
    computed
}
