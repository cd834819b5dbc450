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
use super::{Hidden, Style, Styles, Visibility};
use crate::dom::{Attr, Dom, Node, NodeId, NodeKind, Tag};
use collapsed::{Controls, Panel};
use text::Inherited;
use wrappers::Wrappers;

const MAX_WAITING_CLASSES: usize = 8;

/// Where facts come from. It is led through the tree in document order, and skips what cannot be shown.
pub trait FactSource<'a> {
    fn enter(&mut self, element: Node<'a>) -> Facts;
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
}

impl<'a> Judge<'a> {
    fn walk(&mut self, root: Node<'a>, source: &mut impl FactSource<'a>) {
        let mut above = Vec::with_capacity(64);
        let (mut parent, mut inherited, mut next) = (root, Inherited::default(), root.first_child());
        loop {
            let Some(node) = next else {
                if parent.is_element() {
                    source.leave();
                }
                next = parent.next_sibling();
                let Some(outer) = above.pop() else { return };
                (parent, inherited) = outer;
                continue;
            };
            next = node.next_sibling();
            let own = match node.kind() {
                NodeKind::Element => self.element(node, parent, &mut inherited, source),
                NodeKind::Document => Some(inherited.into_frame()),
                _ => None,
            };
            if let Some(own) = own {
                above.push((parent, inherited));
                (parent, inherited, next) = (node, own, node.first_child());
            }
        }
    }

    /// Styles an element. Returns what its children inherit, or `None` if the source is done with it.
    #[inline]
    fn element(
        &mut self,
        element: Node<'a>,
        parent: Node,
        above: &mut Inherited,
        source: &mut impl FactSource<'a>,
    ) -> Option<Inherited> {
        if boxes::is_never_rendered(element, parent) {
            self.styles.styles[element.id().index()].visibility = Visibility::Hidden(Hidden::NeverRendered);
            return None;
        }
        if boxes::is_svg_shape(element) {
            return None;
        }
        let facts = source.enter(element);
        let is_inline = boxes::is_inline(element, &facts, above.lays_out_items);
        let mut own = above.child(element, &facts, is_inline);
        let mut visibility = Visibility::Visible;
        let is_flat = || !above.flat_grid.is_empty() && boxes::is_in_flat_row(element, &facts, above.flat_grid);
        let reason = boxes::hiding_reason(element, &facts, is_inline).or_else(|| is_flat().then_some(Hidden::Clipped));
        if let Some(reason) = reason {
            visibility = self.after_exceptions(element, &facts, reason);
            // A panel is often hidden in several ways at once.
            own.show_text_as(above);
        } else if own.text_hidden().is_some() && own.text_hidden() != above.text_hidden() {
            visibility = self.text_after_exceptions(element, &facts, &mut own, above);
        }
        if visibility == Visibility::Visible && boxes::is_closed_disclosure(element) {
            visibility = Visibility::Collapsed;
        }
        if facts.has(Fact::OUT_OF_FLOW) && !matches!(visibility, Visibility::Hidden(_) | Visibility::ScreenReaderOnly) {
            above.cover_background();
        }
        self.styles.styles[element.id().index()] = Style {
            visibility,
            text_hidden: if boxes::holds_only_fallback(element) {
                Some(Hidden::NeverRendered)
            } else {
                own.text_hidden()
            },
            display: boxes::display(&facts, above.lays_out_items),
            preformatted: own.is_code,
            keeps_newlines: own.keeps_newlines(),
            struck: facts.has(Fact::STRUCK),
            pointer: facts.has(Fact::POINTER),
            bold: facts.get(Fact::BOLD),
            italic: facts.get(Fact::ITALIC),
            list_type: list_type(&facts),
        };
        if matches!(visibility, Visibility::Hidden(_)) {
            source.leave();
            self.mark_never_rendered(element);
            return None;
        }
        Some(own)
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

fn list_type(facts: &Facts) -> Option<NonZeroU8> {
    let first = if facts.has(Fact::LIST_ROMAN) { b'i' } else { facts.has(Fact::LIST_LETTERS).then_some(b'a')? };
    NonZeroU8::new(if facts.has(Fact::LIST_CAPITALS) { first.to_ascii_uppercase() } else { first })
}
