//! Native inputs that a library makes invisible, and lays over its own drawing of them.

use crate::dom::{Attr, Node, Rect, Tag};
use crate::style::facts::{Fact, Facts};

/// The sides of a drawn checkbox, switch or slider's thumb.
const SIDES: std::ops::RangeInclusive<f32> = 8.0..=128.0;

/// Takes back what conceals such an input, since a person sees it and uses it. It need not have a label.
pub fn reveal(element: Node, facts: &mut Facts) {
    if !matches!(element.tag(), Tag::Input | Tag::Select) || element.attr_is(Attr::AriaHidden, "true") {
        return;
    }
    let is = |kind| element.attr_is(Attr::Type, kind);
    let bounds = |node: Node| node.dom().bounds(node.id());
    let (Some(own), Some(parent)) = (bounds(element), element.parent()) else { return };
    let is_control_itself =
        ["checkbox", "radio", "switch", "slider"].into_iter().any(|role| parent.attr_is(Attr::Role, role));
    let Some(drawing) = bounds(parent).filter(|_| !is_control_itself) else { return };
    let is_small = |drawing: Rect| SIDES.contains(&drawing.width) && SIDES.contains(&drawing.height);
    let covers_it = own.width.min(own.height) >= *SIDES.start() && own.overlap(drawing) >= drawing.area() / 4.0;
    if (is("checkbox") || is("radio") || is("range")) && is_small(drawing) && own.x >= 0.0 {
        let clips = [Fact::CLIP_RECT_EMPTY, Fact::CLIP_PATH_EMPTY, Fact::TINY_WIDTH, Fact::TINY_HEIGHT];
        clips.into_iter().chain([Fact::OPACITY_ZERO]).for_each(|fact| facts.set(fact, false));
    } else if covers_it && (element.tag() == Tag::Select || ["checkbox", "radio", "range", "file"].into_iter().any(is))
    {
        facts.set(Fact::OPACITY_ZERO, false);
    }
}
