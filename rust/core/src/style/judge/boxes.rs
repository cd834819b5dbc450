//! What hides an element with all that it holds, and how its box sits among its neighbours.

use super::purpose::class_mentions;
use super::rendered_element;
use crate::dom::{Attr, Namespace, Node, Tag};
use crate::style::facts::{Fact, Facts};
use crate::style::{Display, Hidden};

/// How far back the items before one are counted.
const NEAR_NODES: usize = 16;

/// <https://html.spec.whatwg.org/multipage/rendering.html#hidden-elements>
#[inline(always)]
pub fn is_never_rendered(element: Node, parent: Node) -> bool {
    use Tag::*;
    match element.tag() {
        Head | Script | Style | Template | Datalist | Title | Meta | Link | Base | Basefont | Noembed | Noframes
        | Param | Rp => true,
        Defs | Symbol | Desc => element.namespace() == Namespace::Svg,
        Other if element.namespace() == Namespace::Svg => {
            matches!(element.name(), "metadata" | "clippath" | "mask" | "pattern")
        }
        Input if element.attr_is(Attr::Type, "hidden") => true,
        Source | Track => false,
        _ => holds_only_fallback(parent),
    }
}

/// Whether nothing but its styles can hide it or change what it passes on, as is true of most elements.
#[inline(always)]
pub fn is_ordinary(element: Node) -> bool {
    const IS_SPECIAL: [bool; 256] = {
        use Tag::*;
        let mut tags: &[Tag] = &[
            Head, Script, Style, Template, Datalist, Title, Meta, Link, Base, Basefont, Noembed, Noframes, Param, Rp,
            Noscript, Details, Dialog, Video, Audio, Mark, Button, Input, Select, Textarea, Pre, Xmp, Listing,
            Plaintext, Code, Samp, Tt,
        ];
        let mut is_special = [false; 256];
        while let [tag, rest @ ..] = tags {
            (is_special[*tag as usize], tags) = (true, rest);
        }
        is_special
    };
    !IS_SPECIAL[element.tag() as usize] && !element.has_any_attr(&[Attr::Hidden, Attr::Popover])
}

/// What these hold is for browsers that cannot play them.
#[inline]
pub fn holds_only_fallback(element: Node) -> bool {
    matches!(element.tag(), Tag::Video | Tag::Audio)
}

/// A stroke of a drawing. Pages have hundreds, and none says anything.
#[inline]
pub fn is_svg_shape(element: Node) -> bool {
    element.namespace() == Namespace::Svg && element.first_child().is_none() && element.tag() != Tag::Svg
}

#[inline]
pub fn is_closed_disclosure(element: Node) -> bool {
    element.tag() == Tag::Details && !element.has_attr(Attr::Open)
}

/// Whether it flows as words do, so that sizes and indents have no effect on it.
#[inline]
pub fn is_inline(element: Node, facts: &Facts, is_item: bool) -> bool {
    use Tag::*;
    let by_tag = || {
        matches!(
            element.tag(),
            Span | A
                | B
                | I
                | Em
                | Strong
                | Small
                | Label
                | Code
                | Font
                | U
                | S
                | Sub
                | Sup
                | Abbr
                | Time
                | Kbd
                | Samp
                | Tt
        )
    };
    let is_boxed = facts.has(Fact::BLOCK | Fact::INLINE_BLOCK | Fact::OUT_OF_FLOW | Fact::FLOATED);
    !is_item && !is_boxed && (facts.has(Fact::INLINE) || by_tag())
}

#[inline]
pub fn display(facts: &Facts, is_item: bool) -> Display {
    let is_spaced = facts.has(Fact::MARGIN_LEFT | Fact::MARGIN_RIGHT | Fact::PADDING_LEFT | Fact::PADDING_RIGHT);
    if is_item || facts.has(Fact::BLOCK | Fact::FLOATED) || (facts.has(Fact::INLINE_BLOCK) && is_spaced) {
        Display::Block
    } else if facts.has(Fact::INLINE) && !facts.has(Fact::OUT_OF_FLOW) && !is_spaced {
        Display::Inline
    } else {
        Display::Default
    }
}

/// Why the element would not be seen, before any exception.
#[inline(always)]
pub fn hiding_reason(element: Node, facts: &Facts, is_inline: bool) -> Option<Hidden> {
    if element.tag() == Tag::Noscript {
        return Some(Hidden::Noscript);
    }
    // These are rules of the browser's own sheet, which a page's `display` overrides.
    if facts.get(Fact::DISPLAY_NONE) != Some(false) {
        if element.has_attr(Attr::Hidden) {
            return Some(Hidden::Attribute);
        }
        if element.has_attr(Attr::Popover) || (element.tag() == Tag::Dialog && !element.has_attr(Attr::Open)) {
            return Some(Hidden::ClosedDialog);
        }
    } else if element.attr_is(Attr::Hidden, "until-found") {
        return Some(Hidden::Attribute);
    }
    if facts.has(Fact::HIDES_BOX) { hiding_reason_in_styles(element, facts, is_inline) } else { None }
}

fn hiding_reason_in_styles(element: Node, facts: &Facts, is_inline: bool) -> Option<Hidden> {
    if facts.has(Fact::NO_BOX) {
        None
    } else if facts.has(Fact::DISPLAY_NONE) || (facts.has(Fact::CONTENT_HIDDEN) && !is_inline) {
        Some(if facts.has(Fact::DISPLAY_GUESSED) { Hidden::UtilityClass } else { Hidden::Display })
    } else if is_clipped(facts, is_inline) {
        Some(Hidden::Clipped)
    } else if is_off_screen(element, facts, is_inline) {
        Some(Hidden::OffScreen)
    } else {
        facts.has(Fact::FADED).then_some(Hidden::Opacity)
    }
}

fn is_clipped(facts: &Facts, is_inline: bool) -> bool {
    let has = |fact| facts.has(fact);
    let is_sized = !has(Fact::GROWS) || has(Fact::OUT_OF_FLOW);
    // Padding is how a box of height zero is given the shape of a picture or a video.
    let is_flat = ((has(Fact::TINY_HEIGHT) && is_sized) || has(Fact::TINY_MAX_HEIGHT))
        && !has(Fact::MIN_HEIGHT | Fact::PADDING_TOP | Fact::PADDING_BOTTOM);
    let is_narrow = ((has(Fact::TINY_WIDTH) && is_sized) || has(Fact::TINY_MAX_WIDTH)) && !has(Fact::MIN_WIDTH);
    let clips = |axis| has(axis | Fact::SCROLLS_X | Fact::SCROLLS_Y | Fact::CONTAINS_PAINT);
    let is_empty = (is_flat && clips(Fact::CLIPS_Y)) || (is_narrow && clips(Fact::CLIPS_X)) || has(Fact::SHRUNK);
    (is_empty && !is_inline) || (has(Fact::CLIP_RECT_EMPTY) && has(Fact::OUT_OF_FLOW)) || has(Fact::CLIP_PATH_EMPTY)
}

fn is_off_screen(element: Node, facts: &Facts, is_inline: bool) -> bool {
    let has = |fact| facts.has(fact);
    let is_placed_far = has(Fact::POSITIONED) && has(Fact::FAR_LEFT | Fact::FAR_RIGHT | Fact::FAR_TOP);
    // As much padding as margin stretches a background, and leaves the content where it was.
    let is_pulled_far = (has(Fact::FAR_MARGIN_LEFT) && !has(Fact::PADDING_LEFT))
        || (has(Fact::FAR_MARGIN_TOP) && !has(Fact::PADDING_TOP) && !is_inline);
    let slides_x = has(Fact::ASIDE_TRANSFORM_X | Fact::ASIDE_TRANSLATE_X);
    let slides_y = has(Fact::ASIDE_TRANSFORM_Y | Fact::ASIDE_TRANSLATE_Y);
    // Sliding by its own size takes a box off the screen only from an edge.
    let is_aside =
        if slides_x { !has(Fact::INSET_LEFT | Fact::INSET_RIGHT) } else { has(Fact::ASIDE_LEFT | Fact::ASIDE_RIGHT) };
    let is_drawer = has(Fact::FIXED) && (is_aside || (slides_y && !has(Fact::INSET_TOP | Fact::INSET_BOTTOM)));
    // A carousel moves its strip far aside to bring another part of it into view.
    let is_strip = || class_mentions(element, &["slid", "slick", "track", "carousel", "swiper", "owl-"]);
    is_drawer
        || ((is_placed_far || is_pulled_far || (has(Fact::FAR_TRANSFORM | Fact::FAR_TRANSLATE) && !is_inline))
            && !is_strip())
}

/// Whether it is a grid's item in a row of no height. `grid` is what holds for its parent.
pub fn is_in_flat_row(element: Node, facts: &Facts, grid: Fact) -> bool {
    let row = match element.previous_siblings().take(NEAR_NODES).filter_map(rendered_element).count() {
        0 => Fact::FLAT_FIRST_ROW,
        1 => Fact::FLAT_SECOND_ROW,
        _ => return false,
    };
    // Any other item holds its row open.
    let scrolls = facts.has(Fact::SCROLLS_X | Fact::SCROLLS_Y);
    let shrinks = facts.get(Fact::MIN_HEIGHT).map_or(scrolls, |has_least| !has_least);
    grid.contains(row)
        && shrinks
        && (scrolls || grid.intersects(Fact::CLIPS_Y))
        && facts.get(Fact::TINY_HEIGHT) != Some(false)
        && !facts.has(Fact::OUT_OF_FLOW | Fact::GRID_PLACED | Fact::PADDING_TOP | Fact::PADDING_BOTTOM | Fact::NO_BOX)
}

/// The one-pixel pattern, in any of its forms.
pub fn is_for_screen_readers(facts: &Facts, reason: Hidden) -> bool {
    let is_dot = facts.has(Fact::TINY_WIDTH) && facts.has(Fact::TINY_HEIGHT);
    matches!(reason, Hidden::Clipped | Hidden::OffScreen)
        && facts.has(Fact::OUT_OF_FLOW)
        && !facts.has(Fact::INVISIBLE)
        && (is_dot || facts.has(Fact::CLIP_RECT_EMPTY | Fact::CLIP_PATH_EMPTY))
}

/// Content that appears as it is scrolled to, or as it becomes ready.
pub fn fades_in(element: Node, facts: &Facts, reason: Hidden) -> bool {
    const MARKS: [&str; 7] =
        ["data-aos", "data-w-id", "data-anim", "data-framer-appear", "data-sal", "data-scroll", "data-wow"];
    let is_scripted = || {
        element.attr_names().any(|name| MARKS.iter().any(|mark| name.starts_with(mark)))
            || class_mentions(
                element,
                &["animat", "reveal", "fade-in", "fadein", "fade-up", "wow", "elementor-invisible", "lazy"],
            )
    };
    let is_moving = facts.has(Fact::TRANSFORM | Fact::TRANSLATE | Fact::SCALE | Fact::TRANSITION | Fact::ANIMATION);
    match reason {
        Hidden::Opacity if element.tag() == Tag::Img => is_moving || is_scripted() || element.has_attr(Attr::DataSrc),
        _ if facts.has(Fact::OUT_OF_FLOW) => false,
        Hidden::Opacity => (is_moving && !facts.has(Fact::INVISIBLE)) || is_scripted(),
        Hidden::Visibility => is_scripted(),
        // Gravity Forms hides a form until its script has applied the conditions on its fields.
        Hidden::Display => element.has_attr(Attr::Style) && class_mentions(element, &["gform_wrapper"]),
        _ => false,
    }
}

/// React sends each late part of a page as `<div hidden id="S:1">`, and a script moves it into place.
pub fn is_streamed_chunk(element: Node) -> bool {
    let is_chunk = |node: Node| {
        let number = node.attr(Attr::Id).and_then(|id| id.rsplit_once("S:")).map(|(_, number)| number);
        number.is_some_and(|number| !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_hexdigit()))
    };
    // Rows come wrapped in a table.
    let table_part = || element.descendants().take(2).any(is_chunk);
    element.has_attr(Attr::Hidden) && (is_chunk(element) || (element.tag() == Tag::Table && table_part()))
}

/// The one box after the summary of a closed `details`, which a sheet hides so as to animate its opening.
pub fn is_details_body(element: Node, reason: Hidden) -> bool {
    let is_body = |details: Node| {
        let mut parts = details.children().filter_map(rendered_element);
        parts.next().is_some_and(|first| first.tag() == Tag::Summary)
            && parts.next() == Some(element)
            && parts.next().is_none()
    };
    !matches!(reason, Hidden::Attribute | Hidden::UtilityClass | Hidden::ClosedDialog)
        && !element.has_attr(Attr::Style)
        && element.next_sibling().and_then(Node::next_sibling).is_none()
        && element.parent().is_some_and(|parent| is_closed_disclosure(parent) && is_body(parent))
}
