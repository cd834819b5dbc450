//! A tree as text, in the format of html5lib's tree-construction tests. For comparing parsers.

use super::doctype::Doctype;
use crate::dom::{Dom, Namespace, Node, NodeKind, Tag};

/// The names whose capitals a parser restores. The tree keeps every name in lower case.
const SVG_ELEMENTS: &str = "altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath \
    feBlend feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap \
    feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge feMergeNode \
    feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence foreignObject glyphRef \
    linearGradient radialGradient textPath";
const SVG_ATTRIBUTES: &str = "attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits \
    diffuseConstant edgeMode filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength \
    keyPoints keySplines keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth \
    maskContentUnits maskUnits numOctaves pathLength patternContentUnits patternTransform patternUnits pointsAtX \
    pointsAtY pointsAtZ preserveAlpha preserveAspectRatio primitiveUnits refX refY repeatCount repeatDur \
    requiredExtensions requiredFeatures specularConstant specularExponent spreadMethod startOffset stdDeviation \
    stitchTiles surfaceScale systemLanguage tableValues targetX targetY textLength viewBox viewTarget \
    xChannelSelector yChannelSelector zoomAndPan";
const MATHML_ATTRIBUTES: &str = "definitionURL";
const NAMESPACED_ATTRIBUTES: &str = "xlink:actuate xlink:arcrole xlink:href xlink:role xlink:show xlink:title \
    xlink:type xml:lang xml:space xmlns:xlink";

/// One line for each node and attribute, with adjacent text joined. A frame's document is `#document`.
pub fn dump(dom: &Dom) -> String {
    let mut out = String::new();
    let mut line = |depth: usize, text: &str| out.extend(["| ", &"  ".repeat(depth), text, "\n"]);
    let mut unwritten: Vec<_> = dom.root().first_child().map(|node| (node, 0)).into_iter().collect();
    while let Some((mut node, depth)) = unwritten.pop() {
        let mut child_depth = depth + 1;
        match node.kind() {
            NodeKind::Document => line(depth, "#document"),
            NodeKind::Doctype => line(depth, &doctype(node)),
            NodeKind::Comment => line(depth, &format!("<!-- {} -->", node.data())),
            NodeKind::Text => {
                let mut text = node.data().to_owned();
                while let Some(next) = node.next_sibling().filter(|next| next.kind() == NodeKind::Text) {
                    text.push_str(next.data());
                    node = next;
                }
                line(depth, &format!("\"{text}\""));
            }
            NodeKind::Element => {
                line(depth, &element(node));
                for (name, value) in attributes(node) {
                    line(depth + 1, &format!("{name}=\"{value}\""));
                }
                if node.tag() == Tag::Template && node.namespace() == Namespace::Html {
                    line(depth + 1, "content");
                    child_depth += 1;
                }
            }
        }
        unwritten.extend(node.next_sibling().map(|next| (next, depth)));
        unwritten.extend(node.first_child().map(|child| (child, child_depth)));
    }
    out
}

fn doctype(node: Node) -> String {
    let doctype = Doctype::parse(node.data());
    let name = doctype.name.to_ascii_lowercase();
    match (doctype.public_id.unwrap_or_default(), doctype.system_id.unwrap_or_default()) {
        ("", "") => format!("<!DOCTYPE {name}>"),
        (public_id, system_id) => format!("<!DOCTYPE {name} \"{public_id}\" \"{system_id}\">"),
    }
}

fn element(node: Node) -> String {
    match node.namespace() {
        Namespace::Html => format!("<{}>", node.name()),
        Namespace::Svg => format!("<svg {}>", restore_case(node.name(), SVG_ELEMENTS)),
        Namespace::MathMl => format!("<math {}>", node.name()),
    }
}

fn attributes(node: Node<'_>) -> Vec<(String, &str)> {
    let spell = |name: &str| match node.namespace() {
        Namespace::Html => name.to_owned(),
        _ if NAMESPACED_ATTRIBUTES.split(' ').any(|known| known == name) => name.replace(':', " "),
        Namespace::Svg => restore_case(name, SVG_ATTRIBUTES).to_owned(),
        Namespace::MathMl => restore_case(name, MATHML_ATTRIBUTES).to_owned(),
    };
    let mut attributes: Vec<_> = node.attrs().map(|(name, value)| (spell(name), value)).collect();
    attributes.sort();
    attributes
}

fn restore_case<'a>(name: &'a str, spellings: &'a str) -> &'a str {
    spellings.split(' ').find(|spelling| spelling.eq_ignore_ascii_case(name)).unwrap_or(name)
}
