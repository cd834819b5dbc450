//! From each element's [`Facts`] to its [`Style`]: what hides it, and then whether an exception applies.
//! Saved pages and browser snapshots differ only in their [`FactSource`].

mod boxes;
mod collapsed;
mod labels;
mod purpose;
mod text;
mod wrappers;

use std::num::NonZeroU8;

use rustc_hash::FxHashMap;

use super::facts::{Fact, Facts};
use super::{Display, Hidden, Style, Styles, Visibility};
use crate::dom::{Attr, Dom, Namespace, Node, NodeId, NodeKind, Tag};
use collapsed::{Controls, Panel};
use text::Inherited;
use wrappers::Wrappers;

const MAX_WAITING_CLASSES: usize = 8;

/// Where facts come from. It is led through the tree in document order, and skips what cannot be shown.
pub trait FactSource<'a> {
    fn enter(&mut self, element: Node<'a>) -> &Facts;
    /// Ends the latest element that is still open.
    fn leave(&mut self) {}
}

pub fn judge<'a>(dom: &'a Dom, source: &mut impl FactSource<'a>) -> Styles {
    let mut judge = Judge {
        styles: Styles {
            styles: vec![Style::default(); dom.node_count()],
            openers: FxHashMap::default(),
            limit_reached: None,
        },
        wrappers: Wrappers::new(dom),
        controls: Controls::new(dom),
        pending: Vec::with_capacity(32),
        waiting_classes: Vec::new(),
        inherited: Inherited::default(),
        replaced: Vec::with_capacity(32),
    };
    judge.walk(dom.root(), source);
    judge.check_pending(dom);
    judge.styles
}

/// An exception that holds only if something else proves visible, which may come later in the page.
enum PendingException<'a> {
    Panel(Panel<'a>),
    LabelledInput,
    ScreenReaderText,
}

struct Judge<'a> {
    styles: Styles,
    wrappers: Wrappers<'a>,
    controls: Controls<'a>,
    /// Each with the reason that stands if the exception fails.
    pending: Vec<(Node<'a>, Hidden, PendingException<'a>)>,
    /// The classes by which a sheet hides a wrapper that waits for a script. That script shows the others too.
    waiting_classes: Vec<&'a str>,
    /// What the current element passes on.
    inherited: Inherited,
    /// The open nodes that changed `inherited`, which few do, each with what it was before.
    replaced: Vec<(NodeId, Inherited)>,
}

impl<'a> Judge<'a> {
    fn walk(&mut self, root: Node<'a>, source: &mut impl FactSource<'a>) {
        // Each open node, and whether it is an item of a flex or grid container.
        let mut open: Vec<(NodeId, bool)> = Vec::with_capacity(64);
        let (mut next, mut is_item) = (root.first_child(), false);
        loop {
            while let Some(node) = next {
                let lays_out_items = match node.kind() {
                    NodeKind::Element => self.element(node, is_item, source),
                    NodeKind::Document => {
                        self.pass_on(node, self.inherited.into_frame());
                        Some(false)
                    }
                    _ => None,
                };
                next = match lays_out_items {
                    Some(lays_out_items) => {
                        open.push((node.id(), std::mem::replace(&mut is_item, lays_out_items)));
                        node.first_child()
                    }
                    None => node.next_sibling(),
                };
            }
            let Some((id, was_item)) = open.pop() else { return };
            let closed = root.dom().node(id);
            if closed.is_element() {
                source.leave();
            }
            if let Some((_, before)) = self.replaced.pop_if(|(changer, _)| *changer == id) {
                self.inherited = before;
            }
            (next, is_item) = (closed.next_sibling(), was_item);
        }
    }

    /// Changes what is inherited, for the rest of an open node.
    fn pass_on(&mut self, node: Node, inherited: Inherited) {
        let before = std::mem::replace(&mut self.inherited, inherited);
        if self.replaced.last().is_none_or(|(changer, _)| *changer != node.id()) {
            self.replaced.push((node.id(), before));
        }
    }

    /// Styles an element. Returns whether it lays out its children as items, or `None` if the source is done with it.
    #[inline(always)]
    fn element(&mut self, element: Node<'a>, is_item: bool, source: &mut impl FactSource<'a>) -> Option<bool> {
        let is_ordinary = boxes::is_ordinary(element) && !self.inherited.has_special_children;
        if (!is_ordinary || element.namespace() == Namespace::Svg) && self.skips(element) {
            return None;
        }
        let facts = source.enter(element);
        let lays_out_items = facts.has(Fact::LAYS_OUT_ITEMS);
        if is_ordinary && !self.inherited.may_change(element, facts) {
            self.styles.styles[element.id().index()] = style_of(facts, &self.inherited, is_item);
        } else if !self.judge_in_full(element, facts, is_item) {
            source.leave();
            self.mark_never_rendered(element);
            return None;
        }
        Some(lays_out_items)
    }

    #[inline(never)]
    fn skips(&mut self, element: Node) -> bool {
        let is_never_rendered = boxes::is_never_rendered(element, element.parent().unwrap_or(element));
        if is_never_rendered {
            self.styles.styles[element.id().index()].visibility = Visibility::Hidden(Hidden::NeverRendered);
        }
        is_never_rendered || boxes::is_svg_shape(element)
    }

    /// Styles an element that may be hidden, or may change what is inherited. Returns false if it is hidden.
    #[inline(never)]
    fn judge_in_full(&mut self, element: Node<'a>, facts: &Facts, is_item: bool) -> bool {
        let above = self.inherited;
        let is_inline = boxes::is_inline(element, facts, is_item);
        let mut own = above.child(element, facts, is_inline);
        let mut visibility = Visibility::Visible;
        let is_flat = || !above.flat_grid.is_empty() && boxes::is_in_flat_row(element, facts, above.flat_grid);
        let reason = boxes::hiding_reason(element, facts, is_inline).or_else(|| is_flat().then_some(Hidden::Clipped));
        if let Some(reason) = reason {
            visibility = self.after_exceptions(element, facts, reason);
            // A panel is often hidden in several ways at once.
            own.show_text_as(&above);
        } else if own.text_hidden().is_some() && own.text_hidden() != above.text_hidden() {
            visibility = self.text_after_exceptions(element, facts, &mut own, &above);
        }
        if visibility == Visibility::Visible && boxes::is_closed_disclosure(element) {
            visibility = Visibility::Collapsed;
        }
        let is_hidden = matches!(visibility, Visibility::Hidden(_));
        if facts.has(Fact::OUT_OF_FLOW) && !is_hidden && visibility != Visibility::ScreenReaderOnly {
            self.pass_on(element.parent().unwrap_or(element), above.with_background_covered());
        }
        let mut style = Style { visibility, preformatted: own.is_code, ..style_of(facts, &own, is_item) };
        if boxes::holds_only_fallback(element) {
            style.text_hidden = Some(Hidden::NeverRendered);
        }
        self.styles.styles[element.id().index()] = style;
        if !is_hidden {
            self.pass_on(element, own);
        }
        !is_hidden
    }

    /// All that is asked about what lies below a hidden element, by those who read it anyway.
    fn mark_never_rendered(&mut self, hidden: Node) {
        for element in hidden.descendants().filter(|node| node.is_element()) {
            if boxes::is_never_rendered(element, element.parent().unwrap_or(hidden)) {
                self.styles.styles[element.id().index()].visibility = Visibility::Hidden(Hidden::NeverRendered);
            }
        }
    }

    /// The state of a hidden element, after the exceptions.
    fn after_exceptions(&mut self, element: Node<'a>, facts: &Facts, reason: Hidden) -> Visibility {
        if reason == Hidden::Noscript {
            return if self.wrappers.is_content(element) { Visibility::Visible } else { Visibility::Hidden(reason) };
        }
        if boxes::is_streamed_chunk(element) || boxes::is_details_body(element, reason) {
            return Visibility::Visible;
        }
        let is_invisible_by_sheet =
            matches!(reason, Hidden::Visibility | Hidden::Opacity) && !element.has_attr(Attr::Style);
        let hiding_classes = element.attr(Attr::Class).filter(|_| is_invisible_by_sheet);
        // Sheets hide custom elements until the script that defines them has run.
        let is_undefined =
            is_invisible_by_sheet && reason == Hidden::Visibility && purpose::is_content_custom_element(element);
        if is_undefined || hiding_classes.is_some_and(|classes| self.waiting_classes.contains(&classes)) {
            return Visibility::Visible;
        }
        if self.wrappers.holds_landmark(element) {
            return self.show_wrapper(hiding_classes);
        }
        let is_for_screen_readers = boxes::is_for_screen_readers(facts, reason);
        let (visibility, pending) = if labels::is_restyled_input(element) {
            (Visibility::Visible, PendingException::LabelledInput)
        } else if is_for_screen_readers && labels::is_a_few_words(element) {
            (Visibility::ScreenReaderOnly, PendingException::ScreenReaderText)
        } else if is_for_screen_readers && facts.has(Fact::TINY_WIDTH | Fact::CLIP_RECT_EMPTY) {
            // A `clip-path` by itself is also how a dropdown is rolled up.
            return Visibility::Hidden(reason);
        } else if let Some(panel) = self.controls.panel(element) {
            (
                if panel.is_menu { Visibility::CollapsedMenu } else { Visibility::Collapsed },
                PendingException::Panel(panel),
            )
        } else if boxes::fades_in(element, facts, reason) {
            return Visibility::Visible;
        } else if self.wrappers.holds_most_text(element) {
            return self.show_wrapper(hiding_classes);
        } else {
            return Visibility::Hidden(reason);
        };
        self.pending.push((element, reason, pending));
        visibility
    }

    fn show_wrapper(&mut self, hiding_classes: Option<&'a str>) -> Visibility {
        if self.waiting_classes.len() < MAX_WAITING_CLASSES {
            self.waiting_classes.extend(hiding_classes);
        }
        Visibility::Visible
    }

    /// As [`Self::after_exceptions`], for an element that starts to hide text. The result is never `Hidden`, because a
    /// descendant may show its own text.
    fn text_after_exceptions(
        &mut self,
        element: Node<'a>,
        facts: &Facts,
        own: &mut Inherited,
        above: &Inherited,
    ) -> Visibility {
        let visibility = match own.text_hidden() {
            Some(Hidden::Visibility) => self.after_exceptions(element, facts, Hidden::Visibility),
            _ if self.wrappers.holds_landmark(element) || self.wrappers.holds_most_text(element) => Visibility::Visible,
            _ => return Visibility::Visible,
        };
        if matches!(visibility, Visibility::Hidden(_)) {
            return Visibility::Visible;
        }
        own.show_text_as(above);
        visibility
    }

    fn check_pending(&mut self, dom: &'a Dom) {
        let mut labels = labels::VisibleLabels::new(dom);
        // Panels come first, since a label or a repeated text may lie in one.
        self.pending.sort_by_key(|(.., pending)| !matches!(pending, PendingException::Panel(_)));
        for (element, reason, pending) in std::mem::take(&mut self.pending) {
            let holds = match pending {
                PendingException::Panel(panel) => {
                    let opener: Option<NodeId> = panel.visible_opener(element, &self.styles).map(Node::id);
                    self.styles.openers.extend(opener.map(|opener| (element.id(), opener)));
                    opener.is_some() || panel.needs_no_opener
                }
                PendingException::LabelledInput => labels.has_visible(element, &self.styles),
                PendingException::ScreenReaderText => !labels::is_repeated_nearby(element, &self.styles),
            };
            if !holds {
                self.styles.styles[element.id().index()].visibility = Visibility::Hidden(reason);
            }
        }
    }
}

/// The node, if it is an element that takes up room.
fn rendered_element(node: Node<'_>) -> Option<Node<'_>> {
    Some(node)
        .filter(|node| node.is_element() && !matches!(node.tag(), Tag::Script | Tag::Style | Tag::Template | Tag::Link))
}

/// The style of a visible element that passes on `own`.
#[inline(always)]
fn style_of(facts: &Facts, own: &Inherited, is_item: bool) -> Style {
    let display = if is_item { Display::Block } else { Display::Default };
    let plain =
        Style { text_hidden: own.text_hidden(), keeps_newlines: own.keeps_newlines(), display, ..Style::default() };
    if !facts.mentions(!Fact::SHEET_MISSING) {
        return plain;
    }
    Style {
        display: boxes::display(facts, is_item),
        struck: facts.has(Fact::STRUCK),
        pointer: facts.has(Fact::POINTER),
        bold: facts.get(Fact::BOLD),
        italic: facts.get(Fact::ITALIC),
        list_type: list_type(facts),
        ..plain
    }
}

fn list_type(facts: &Facts) -> Option<NonZeroU8> {
    let first = if facts.has(Fact::LIST_ROMAN) { b'i' } else { facts.has(Fact::LIST_LETTERS).then_some(b'a')? };
    NonZeroU8::new(if facts.has(Fact::LIST_CAPITALS) { first.to_ascii_uppercase() } else { first })
}
