//! The features that `@supports` asks Chromium about. `None` for one that we know nothing of.

use crate::style::selector::syntax;

/// What sheets ask about in order to tell Safari, Firefox or an old Edge.
const OF_OTHER_BROWSERS: [&str; 13] = [
    "-moz-",
    "-ms-",
    "-o-",
    "-apple-",
    "-webkit-touch-callout",
    "-webkit-hyphens",
    "-webkit-overflow-scrolling",
    "-webkit-backdrop-filter",
    "-webkit-marquee",
    "-webkit-named-image",
    "-webkit-sticky",
    "hanging-punctuation",
    "margin-trim",
];

/// The first words of the properties that sheets ask about in order to tell a current browser from an old one.
const CURRENT: [&str; 42] = [
    "anchor",
    "animation",
    "appearance",
    "aspect",
    "backdrop",
    "background",
    "clip",
    "color",
    "column",
    "contain",
    "container",
    "content",
    "filter",
    "flex",
    "font",
    "gap",
    "grid",
    "height",
    "inset",
    "line",
    "margin",
    "mask",
    "max",
    "min",
    "mix",
    "object",
    "overflow",
    "overscroll",
    "padding",
    "rotate",
    "row",
    "scale",
    "scroll",
    "scrollbar",
    "shape",
    "text",
    "top",
    "transform",
    "transition",
    "translate",
    "view",
    "width",
];

/// For a declaration in lower case.
pub fn feature(declaration: &str) -> Option<bool> {
    if OF_OTHER_BROWSERS.iter().any(|mark| declaration.contains(mark)) {
        return Some(false);
    }
    let (property, value) = declaration.split_once(':')?;
    let is_current = match property.trim_ascii().trim_start_matches("-webkit-") {
        "display" => ["block", "flex", "grid", "contents", "flow-root", "-webkit-box"]
            .contains(&value.trim_ascii().trim_start_matches("inline-")),
        "position" => ["sticky", "fixed", "absolute", "relative"].contains(&value.trim_ascii()),
        property => property.starts_with("--") || CURRENT.contains(&property.split('-').next()?),
    };
    is_current.then_some(true)
}

pub fn selector(text: &str) -> Option<bool> {
    if text.contains(":-moz-") { Some(false) } else { syntax::parse(text).is_ok().then_some(true) }
}
