//! Maths, once, as TeX. A renderer leaves several copies of each formula in a page: glyphs, MathML and the source.

mod delimited;
mod images;
mod mathml;
mod symbols;

use std::iter::successors;

pub use delimited::{delimited, delimited_with_dollars, uses_single_dollars};

use crate::dom::{Attr, Node, Tag};

/// A renderer puts its source or MathML within this many nodes of its wrapper's start, or else last.
const NEARBY_NODES: usize = 12;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Formula {
    /// On one line and without delimiters. Empty for a copy of a formula that another element gives.
    pub tex: String,
    /// Whether it stands on a line of its own.
    pub display: bool,
}

/// A quick test that holds for every element for which [`formula`] can give something.
#[inline(always)]
pub fn may_be_formula(node: Node) -> bool {
    match node.tag() {
        Tag::Math => true,
        // Renderers write their own class first.
        Tag::Span | Tag::Div => node
            .attr(Attr::Class)
            .is_some_and(|class| matches!(class.as_bytes().first_chunk(), Some(b"kate" | b"Math" | b"mjx-" | b"mwe-"))),
        Tag::Script => script_language(node).is_some(),
        Tag::Img => true,
        Tag::Other => node.name() == "mjx-container",
        _ => false,
    }
}

/// The formula that this element and everything in it stand for.
pub fn formula(node: Node) -> Option<Formula> {
    match node.tag() {
        Tag::Math => from_mathml(node),
        Tag::Script => from_script(node),
        Tag::Img => from_image(node),
        Tag::Other if node.name() == "mjx-container" => from_mathjax_container(node),
        _ => match node.classes().next()? {
            "katex" => from_katex(node),
            "mwe-math-element" => from_wiki(node),
            _ if is_mathjax_output(node) => from_mathjax_output(node),
            _ => None,
        },
    }
}

impl Formula {
    /// `None` where the source holds no TeX.
    fn new(source: &str, display: bool) -> Option<Self> {
        let line = on_one_line(source);
        let (tex, display) = match delimited_with_dollars(&line).next() {
            Some((whole, inner, is_display)) if whole.len() == line.len() && whole != inner => {
                (&line[inner], display || is_display)
            }
            _ => (line.as_str(), display),
        };
        let tex = without_style_group(tex).trim();
        (!tex.is_empty()).then(|| Self { tex: tex.to_owned(), display })
    }
}

/// Joins the lines, less their comments, which would otherwise swallow the lines after them.
fn on_one_line(source: &str) -> String {
    // Jekyll wraps a formula in a CDATA section, and hides the opening mark from TeX in a comment.
    let source = source.trim();
    let source = source.strip_prefix("% <![CDATA[").and_then(|rest| rest.strip_suffix("%]]>")).unwrap_or(source);
    let mut words = Vec::new();
    let mut lines = source.lines().peekable();
    while let Some(line) = lines.next() {
        let comment = line.match_indices('%').map(|(at, _)| at).find(|&at| !line[..at].ends_with('\\'));
        words.extend(line[..comment.filter(|_| lines.peek().is_some()).unwrap_or(line.len())].split_whitespace());
    }
    words.join(" ")
}

/// MediaWiki wraps each formula in `{\displaystyle …}`.
fn without_style_group(tex: &str) -> &str {
    let opened = ["{\\displaystyle ", "{\\textstyle "].iter().find_map(|opening| tex.strip_prefix(opening));
    let Some(inner) = opened.and_then(|rest| rest.strip_suffix('}')) else { return tex };
    let mut bytes = inner.bytes();
    let mut depth = 0_usize;
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'{' => depth += 1,
            b'}' if depth == 0 => return tex,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    inner
}

fn has_class(node: Node, name: &str) -> bool {
    node.classes().any(|class| class == name)
}

/// The `math` element that a renderer keeps for screen readers, before or after its glyphs.
fn mathml_copy(wrapper: Node<'_>) -> Option<Node<'_>> {
    let last = successors(wrapper.child_elements().last(), |node| node.child_elements().last());
    wrapper.descendants().take(NEARBY_NODES).chain(last.take(3)).find(|node| node.tag() == Tag::Math)
}

/// The source that an editor or a renderer kept in an attribute.
fn source_attribute<'a>(node: Node<'a>) -> Option<&'a str> {
    ["data-latex", "data-tex", "data-math", "data-formula"].into_iter().find_map(|name| node.attr_named(name))
}

fn from_mathml(math: Node) -> Option<Formula> {
    let display = math.attr_is(Attr::Display, "block") || math.attr_named("mode") == Some("display");
    let is_tex = |node: &Node| {
        let encodings = ["application/x-tex", "application/x-latex", "tex", "latex"];
        node.tag() == Tag::Annotation && encodings.iter().any(|encoding| node.attr_is(Attr::Encoding, encoding))
    };
    // An annotation further down describes only a part.
    let whole = math.child_elements().next().filter(|_| math.child_elements().nth(1).is_none());
    let annotation = whole.and_then(|semantics| semantics.children().find(is_tex));
    // Publishers also use `alttext` for a description in words.
    let alttext = math.attr(Attr::Alttext).filter(|text| delimited::looks_like_tex(text));
    annotation
        .and_then(|annotation| Formula::new(&annotation.text_content(), display))
        .or_else(|| Formula::new(source_attribute(math).or(alttext)?, display))
        .or_else(|| Formula::new(&mathml::to_tex(math), display))
        .or_else(|| Formula::new(math.attr(Attr::Alttext)?, display))
}

/// The parent, unless it holds so much else that it cannot be about this node. Its source would be repeated for each.
fn wrapper_of(node: Node<'_>) -> Option<Node<'_>> {
    node.parent().filter(|parent| parent.children().nth(NEARBY_NODES).is_none())
}

fn from_katex(katex: Node) -> Option<Formula> {
    let wrapper = wrapper_of(katex);
    let display = wrapper.is_some_and(|wrapper| has_class(wrapper, "katex-display"));
    let first = katex.child_elements().next()?;
    if first.tag() == Tag::Math || has_class(first, "katex-mathml") {
        let formula = from_mathml(mathml_copy(katex)?)?;
        return Some(Formula { display: display || formula.display, ..formula });
    }
    Formula::new([wrapper, wrapper.and_then(wrapper_of)].into_iter().flatten().find_map(source_attribute)?, display)
}

fn from_wiki(wrapper: Node) -> Option<Formula> {
    let image = wrapper.child_elements().find(|child| child.tag() == Tag::Img);
    let formula = mathml_copy(wrapper).and_then(from_mathml).or_else(|| from_image(image?))?;
    let display = formula.display || image.is_some_and(|image| has_class(image, "mwe-math-fallback-image-display"));
    Some(Formula { display, ..formula })
}

/// What follows `math/` in the type of one of MathJax 2's scripts.
fn script_language<'a>(script: Node<'a>) -> Option<&'a str> {
    script.attr(Attr::Type)?.strip_prefix("math/")
}

fn is_source_script(node: Node) -> bool {
    node.tag() == Tag::Script && script_language(node).is_some_and(|language| !language.starts_with("mml"))
}

fn from_script(script: Node) -> Option<Formula> {
    let display = script_language(script)?.contains("mode=display");
    is_source_script(script).then(|| Formula::new(&script.text_content(), display))?
}

fn is_mathjax_output(node: Node) -> bool {
    let is_output = |class: &str| {
        let kinds =
            ["", "_Preview", "_Display", "_SVG", "_SVG_Display", "_CHTML", "_MathML", "_PHTML", "_PHTML_Display"];
        class == "mjx-chtml" || class.strip_prefix("MathJax").is_some_and(|kind| kinds.contains(&kind))
    };
    node.classes().next().is_some_and(is_output)
}

/// MathJax 2 writes a preview, then the rendered formula, then the script that holds the source.
fn from_mathjax_output(output: Node) -> Option<Formula> {
    let is_preview = has_class(output, "MathJax_Preview");
    let siblings = successors(output.next_sibling(), |node| node.next_sibling()).take(4);
    let mut following = siblings.filter(|node| node.text().is_none_or(|text| !text.trim_start().is_empty()));
    let next = following.next();
    if next.is_some_and(|next| is_source_script(next) || (is_preview && is_mathjax_output(next))) {
        return Some(Formula::default());
    }
    let display = output.classes().any(|class| class.ends_with("_Display") || class == "MJXc-display");
    let formula = from_mathml(mathml_copy(output)?)?;
    Some(Formula { display: display || formula.display, ..formula })
}

/// MathJax 3 and later keep no script, and MathML only where that is switched on.
fn from_mathjax_container(container: Node) -> Option<Formula> {
    let display = container.attr_is(Attr::Display, "true") || container.attr_is(Attr::Display, "block");
    let is_root = |node: &Node| node.name() == "mjx-math" || node.attr_named("data-mml-node") == Some("math");
    let drawn = container.descendants().find(is_root);
    let source = source_attribute(container).or_else(|| source_attribute(drawn?));
    source
        .and_then(|source| Formula::new(source, display))
        .or_else(|| Some(Formula { display, ..from_mathml(mathml_copy(container)?)? }))
        .or_else(|| Formula::new(&mathml::to_tex(drawn?), display))
}

fn from_image(image: Node) -> Option<Formula> {
    let (tex, display) = images::source(image)?;
    Formula::new(&tex, display)
}
