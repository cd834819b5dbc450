//! Attributes that stand for styles, and that any rule overrides.
//! <https://html.spec.whatwg.org/multipage/rendering.html#presentational-hints>

use crate::dom::{Attr, Namespace, Node, Tag};
use crate::style::facts::{Fact, Facts};

#[inline(always)]
pub fn may_have(element: Node) -> bool {
    use Tag::*;
    element.namespace() == Namespace::Svg
        || (element.has_attr(Attr::Other) && matches!(element.tag(), Body | Table | Tr | Td | Th))
        || matches!(element.tag(), Font | Iframe)
}

#[inline(never)]
pub fn declare(element: Node, facts: &mut Facts) {
    match element.tag() {
        _ if element.namespace() == Namespace::Svg => {
            for name in element.attr_names().filter(|name| matches!(*name, "display" | "visibility" | "opacity")) {
                facts.declare(name, element.attr_named(name).unwrap_or_default());
            }
        }
        Tag::Font => element.attr(Attr::Color).into_iter().for_each(|color| facts.declare("color", color)),
        Tag::Body | Tag::Table | Tag::Tr | Tag::Td | Tag::Th => {
            for (name, value) in element.attrs() {
                match name {
                    "bgcolor" => facts.declare("background-color", value),
                    "background" => facts.set(Fact::BACKGROUND_IMAGE, true),
                    "text" if element.tag() == Tag::Body => facts.declare("color", value),
                    _ => {}
                }
            }
        }
        Tag::Iframe => {
            facts.declare("overflow", "clip");
            element
                .attrs()
                .filter(|(name, _)| matches!(*name, "width" | "height"))
                .for_each(|(name, size)| facts.declare(name, size));
        }
        _ => {}
    }
}
