//! What the boxes of a capture show: content that has no size, or lies off the page.

use crate::dom::{Computed, Dom, Namespace, Node, NodeKind, Rect, Tag};
use crate::style::facts::{Fact, Facts};
use crate::style::properties::{FAR_AFTER, FAR_BEFORE};

/// Bounds are in the screen's own pixels, and a capture does not say how many of those make one of CSS.
const LARGEST_PIXEL: f32 = 3.0;

pub struct Geometry<'a> {
    dom: &'a Dom,
    below: Vec<Below>,
}

/// What the boxes below a node have, within its own document.
#[derive(Clone, Copy, Default)]
struct Below {
    any: bool,
    on_page: bool,
    /// These escape the clipping of most ancestors.
    fixed: bool,
    absolute: bool,
}

/// What the boxes around an element are like.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    /// An ancestor clips, so content may have been scrolled or slid out of it, and can come back.
    clips: bool,
    /// The nearest box begins before the page does, as the content of a scrolled pane may.
    starts_off_page: bool,
}

impl<'a> Geometry<'a> {
    pub fn new(dom: &'a Dom) -> Self {
        let mut below = vec![Below::default(); dom.node_count()];
        let nodes: Vec<_> = dom.root().descendants().collect();
        for node in nodes.into_iter().rev().filter(|node| node.kind() != NodeKind::Document) {
            let Some(parent) = node.parent() else { continue };
            let (own, bounds) = (below[node.id().index()], dom.bounds(node.id()));
            let has_area = bounds.filter(|bounds| bounds.area() > 1.0);
            let position =
                has_area.filter(|_| node.is_element()).and_then(|_| dom.computed(node.id(), Computed::Position));
            let sum = &mut below[parent.id().index()];
            sum.any |= own.any || bounds.is_some();
            sum.on_page |=
                own.on_page || has_area.is_some_and(|bounds| !is_before_page(bounds) && bounds.x < FAR_AFTER);
            sum.fixed |= own.fixed || position == Some("fixed");
            sum.absolute |= own.absolute || position == Some("absolute");
        }
        Self { dom, below }
    }

    pub fn has_box_below(&self, node: Node) -> bool {
        self.below[node.id().index()].any
    }

    /// Without styles, `content-visibility: auto` shows as a stacking context that is out of view.
    pub fn may_defer_content(&self, element: Node) -> bool {
        let (Some(node), Some(viewport)) = (self.dom.captured(element.id()), self.dom.viewport()) else { return false };
        node.is_stacking_context
            && node.bounds.is_some_and(|bounds| bounds.y >= viewport.bottom() || bounds.bottom() < viewport.y)
    }

    /// Replaces what the styles suggest about an element's size and place with what was measured.
    pub fn measure(&self, element: Node, facts: &mut Facts, around: Surroundings) -> Surroundings {
        // The root's overflow is the window's, and a drawing has its own coordinates.
        let is_measurable = !matches!(element.tag(), Tag::Html | Tag::Body) && element.namespace() == Namespace::Html;
        let Some(bounds) = self.dom.bounds(element.id()).filter(|_| is_measurable) else { return around };
        // A picture that has not loaded has no size yet, and a rule has none to speak of.
        if !matches!(element.tag(), Tag::Img | Tag::Hr) {
            self.measure_size(element, bounds, facts);
        }
        self.measure_place(element, bounds, facts, around);
        Surroundings {
            clips: around.clips || facts.has(Fact::CLIPS_X) || facts.has(Fact::CLIPS_Y),
            starts_off_page: bounds.x < 0.0 || bounds.y < 0.0,
        }
    }

    fn measure_size(&self, element: Node, bounds: Rect, facts: &mut Facts) {
        let below = self.below[element.id().index()];
        let is_escaped = below.fixed || (below.absolute && !facts.has(Fact::POSITIONED));
        for fact in [
            Fact::TINY_MAX_WIDTH,
            Fact::TINY_MAX_HEIGHT,
            Fact::MIN_WIDTH,
            Fact::MIN_HEIGHT,
            Fact::PADDING_TOP,
            Fact::PADDING_BOTTOM,
        ] {
            facts.set(fact, false);
        }
        // A capture has no computed `scale`, but its boxes show the effect.
        if bounds.width.min(bounds.height) > LARGEST_PIXEL {
            facts.set(Fact::SCALE_ZERO, false);
        }
        facts.set(Fact::TINY_WIDTH, bounds.width <= LARGEST_PIXEL && !is_escaped);
        facts.set(Fact::TINY_HEIGHT, bounds.height <= LARGEST_PIXEL && !is_escaped);
        // Nothing but the pattern for screen readers puts content in exactly one pixel.
        let is_one_pixel = bounds.width == bounds.height && (1.0..=LARGEST_PIXEL).contains(&bounds.width);
        if is_one_pixel && below.any && facts.get(Fact::CLIPS_X).is_none() {
            facts.set(Fact::CLIPS_X, true);
            facts.set(Fact::OUT_OF_FLOW, true);
        }
    }

    fn measure_place(&self, element: Node, bounds: Rect, facts: &mut Facts, around: Surroundings) {
        let is_outside = (is_before_page(bounds) || bounds.x >= FAR_AFTER) && !self.below[element.id().index()].on_page;
        let is_drawer = facts.has(Fact::FIXED)
            && bounds.width > 0.0
            && self.dom.viewport().is_some_and(|view| bounds.right() <= view.x || bounds.x >= view.right());
        if !is_outside {
            facts.set(Fact::OFF_SCREEN, false);
            facts.set(Fact::ASIDE_LEFT, is_drawer);
            return;
        }
        let (far_left, far_top) = (bounds.x <= FAR_BEFORE, bounds.y <= FAR_BEFORE);
        let was_moved_away = if facts.has(Fact::OUT_OF_FLOW) {
            far_left || far_top || !around.clips
        } else {
            (far_left || (far_top && !around.clips)) && !self.has_neighbour_off_page(element, bounds)
        };
        if is_drawer || (was_moved_away && !around.starts_off_page) {
            facts.set(Fact::POSITIONED, true);
            facts.set(Fact::FAR_LEFT, true);
        }
    }

    /// Rows that were scrolled out of view lie side by side. What was moved away lies alone, or in a heap.
    fn has_neighbour_off_page(&self, element: Node, bounds: Rect) -> bool {
        let siblings = element.next_siblings().take(8);
        let next = siblings.filter(|node| node.is_element()).find_map(|node| self.dom.bounds(node.id()));
        next.is_some_and(|next| (next.x < 0.0 && next.x > bounds.x) || (next.y < 0.0 && next.y > bounds.y))
    }
}

fn is_before_page(bounds: Rect) -> bool {
    (bounds.x < 0.0 && bounds.right() <= 0.0) || (bounds.y < 0.0 && bounds.bottom() <= 0.0)
}
