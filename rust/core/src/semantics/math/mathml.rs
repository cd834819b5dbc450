//! Presentation MathML as TeX: <https://www.w3.org/TR/MathML3/chapter3.html>.
//!
//! MathJax 3 draws with one element for each of MathML's, so its HTML and SVG are read here too.

use super::symbols;
use crate::dom::{Attr, Node};

/// Below this depth only the symbols are written, so that no formula can overflow the stack.
const MAX_DEPTH: usize = 40;

pub(super) fn to_tex(math: Node) -> String {
    let mut writer = TexWriter::default();
    writer.row(math);
    writer.tex
}

/// The name of the MathML element that this one is, or draws.
fn kind<'a>(node: Node<'a>) -> &'a str {
    node.attr_named("data-mml-node").unwrap_or_else(|| node.name().trim_start_matches("mjx-"))
}

fn is_token(node: Node) -> bool {
    matches!(kind(node), "mi" | "mn" | "mo" | "ms" | "mtext")
}

/// Whether MathJax added this element for the sake of layout.
fn is_layout_only(node: Node) -> bool {
    let is_drawn = node.name().starts_with("mjx-") || matches!(node.name(), "g" | "svg" | "rect" | "line");
    let kind = kind(node);
    let is_lower_half = kind == "munder" && node.ancestors().take(2).map(Node::name).eq(["mjx-box", "mjx-munderover"]);
    is_drawn && !kind.starts_with('m') && !kind.eq_ignore_ascii_case("texatom") || kind == "mark" || is_lower_half
}

/// The element's children, seen through those that only serve layout.
fn arguments(parent: Node<'_>) -> Vec<Node<'_>> {
    let mut found = Vec::new();
    let mut next = parent.first_child();
    while let Some(node) = next {
        let is_argument = node.is_element() && !is_layout_only(node);
        if is_argument {
            found.push(node);
        }
        // The radical sign is drawn, and is no argument.
        let is_entered = !is_argument && node.name() != "mjx-surd";
        next = node.first_child().filter(|_| is_entered).or_else(|| node.next_outside(parent));
    }
    // MathJax writes what is on top first.
    let is_stacked = parent.attr_named("limits") != Some("false");
    match (parent.name(), kind(parent), found.len()) {
        ("mjx-mover" | "mjx-mroot", _, 2) if is_stacked => found.swap(0, 1),
        ("mjx-munderover", _, 3) if is_stacked => found.rotate_left(1),
        ("mjx-msubsup" | "mjx-munderover", _, 3) | ("g", "msubsup", 3) => found.swap(1, 2),
        ("g", "msqrt" | "mroot", _) => drop(found.pop()),
        _ => {}
    }
    found
}

/// The characters of a token. MathJax gives each glyph's code point in an attribute or a class.
fn characters(token: Node) -> String {
    let mut text = String::new();
    for node in token.descendants() {
        let class =
            || node.classes().find_map(|class| class.strip_prefix("mjx-c")).filter(|_| node.first_child().is_none());
        let code = node.attr_named("data-c").or_else(class).and_then(|hex| u32::from_str_radix(hex, 16).ok());
        text.extend(
            code.and_then(char::from_u32)
                .into_iter()
                .chain(node.text().unwrap_or_default().chars())
                .map(symbols::upright),
        );
    }
    text
}

#[derive(Default)]
struct TexWriter {
    tex: String,
    depth: usize,
    /// Whether the TeX ends in a command that a letter would run into.
    after_command: bool,
}

impl TexWriter {
    fn write(&mut self, piece: &str) {
        if piece.is_empty() {
            return;
        }
        if self.after_command && piece.starts_with(char::is_alphabetic) {
            self.tex.push(' ');
        }
        self.tex.push_str(piece);
        self.after_command = piece.starts_with('\\') && piece.ends_with(char::is_alphabetic);
    }

    fn symbols(&mut self, text: &str) {
        for c in text.chars().filter(|c| !c.is_whitespace()) {
            self.write(symbols::command(c).unwrap_or(c.encode_utf8(&mut [0; 4])));
        }
    }

    fn row(&mut self, parent: Node) {
        if parent.child_elements().next().is_none() {
            self.symbols(&parent.text_content());
        }
        arguments(parent).into_iter().for_each(|node| self.element(node));
    }

    /// Writes `prefix{node}`.
    fn group(&mut self, prefix: &str, node: Node) {
        self.write(prefix);
        self.write("{");
        self.element(node);
        self.write("}");
    }

    fn element(&mut self, node: Node) {
        if is_token(node) {
            self.token(node);
        } else if self.depth == MAX_DEPTH {
            self.symbols(&characters(node));
        } else {
            self.depth += 1;
            self.layout(node);
            self.depth -= 1;
        }
    }

    fn token(&mut self, token: Node) {
        let characters = characters(token);
        let text = characters.trim();
        let is_word = text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
        let font = token.attr_named("mathvariant").and_then(symbols::font).or(is_word.then_some(r"\mathrm"));
        if matches!(kind(token), "mtext" | "ms") {
            self.prose(&characters);
        } else if is_word && symbols::is_function(text) {
            self.write(&format!("\\{text}"));
        } else if let Some(font) = font {
            self.write(font);
            self.write("{");
            self.symbols(text);
            self.write("}");
        } else {
            self.symbols(text);
        }
    }

    fn prose(&mut self, text: &str) {
        if text.trim().is_empty() {
            return self.write(if text.is_empty() { "" } else { r"\;" });
        }
        self.write(r"\text{");
        for c in text.chars() {
            match c {
                '\\' => self.tex.push_str(r"\textbackslash{}"),
                '^' | '~' => self.tex.extend(['\\', c, '{', '}']),
                '{' | '}' | '#' | '$' | '%' | '&' | '_' => self.tex.extend(['\\', c]),
                _ => self.tex.push(c),
            }
        }
        self.write("}");
    }

    fn layout(&mut self, node: Node) {
        match (kind(node), &arguments(node)[..]) {
            ("annotation" | "annotation-xml" | "mphantom" | "none", _) => {}
            ("semantics" | "maction", &[shown, ..]) => self.element(shown),
            ("mspace", _) => self.write(r"\,"),
            ("mglyph", _) => self.prose(node.attr(Attr::Alt).unwrap_or_default()),
            ("mfrac", &[above, below]) => {
                let has_no_bar = matches!(node.attr_named("linethickness"), Some("0" | "0px" | "0pt" | "0em"));
                self.group(if has_no_bar { r"\genfrac{}{}{0pt}{}" } else { r"\frac" }, above);
                self.group("", below);
            }
            ("msqrt", _) => {
                self.write(r"\sqrt{");
                self.row(node);
                self.write("}");
            }
            ("mroot", &[base, index]) => {
                self.write(r"\sqrt[");
                self.element(index);
                self.group("]", base);
            }
            ("msub", &[base, sub]) => self.scripts(base, Some(sub), None),
            ("msup", &[base, sup]) => self.scripts(base, None, Some(sup)),
            ("msubsup", &[base, sub, sup]) => self.scripts(base, Some(sub), Some(sup)),
            ("munder", &[base, under]) => self.stack(base, Some(under), None),
            ("mover", &[base, over]) => self.stack(base, None, Some(over)),
            ("munderover", &[base, under, over]) => self.stack(base, Some(under), Some(over)),
            ("mmultiscripts", &[base, ref scripts @ ..]) => self.multiscripts(base, scripts),
            ("mfenced", items) => self.fenced(node, items),
            ("mtable", rows) => {
                self.write(r"\begin{matrix}");
                self.separated(rows, r" \\ ");
                self.write(r"\end{matrix}");
            }
            ("mtr" | "mlabeledtr", cells) => self.separated(cells, " & "),
            _ => self.row(node),
        }
    }

    fn separated(&mut self, items: &[Node], separator: &str) {
        for (position, &item) in items.iter().enumerate() {
            self.write(if position == 0 { "" } else { separator });
            self.element(item);
        }
    }

    fn scripts(&mut self, base: Node, sub: Option<Node>, sup: Option<Node>) {
        let length = self.tex.len();
        if is_token(base) {
            self.element(base)
        } else {
            self.group("", base)
        }
        if self.tex.len() == length {
            self.write("{}");
        }
        for (sign, script) in [("_", sub), ("^", sup)] {
            script.into_iter().for_each(|script| self.group(sign, script));
        }
    }

    fn stack(&mut self, base: Node, under: Option<Node>, over: Option<Node>) {
        let symbol = |node: Node| if is_token(node) { characters(node).trim().to_owned() } else { String::new() };
        if symbols::takes_limits(&symbol(base)) {
            return self.scripts(base, under, over);
        }
        let marks = [(over, true, r"\overset"), (under, false, r"\underset")];
        for (mark, is_over, command) in marks {
            let Some(mark) = mark else { continue };
            match symbols::accent(&symbol(mark), is_over) {
                Some(accent) => self.write(accent),
                None => self.group(command, mark),
            }
            self.write("{");
        }
        self.element(base);
        under.iter().chain(&over).for_each(|_| self.write("}"));
    }

    fn multiscripts(&mut self, base: Node, scripts: &[Node]) {
        let mut sides = scripts.splitn(2, |&node| kind(node) == "mprescripts");
        let (after, before) = (sides.next().unwrap_or_default(), sides.next().unwrap_or_default());
        self.script_pairs(before);
        self.element(base);
        self.script_pairs(after);
    }

    fn script_pairs(&mut self, scripts: &[Node]) {
        for pair in scripts.chunks(2) {
            self.write("{}");
            let present = ["_", "^"].into_iter().zip(pair).filter(|&(_, &script)| kind(script) != "none");
            present.for_each(|(sign, &script)| self.group(sign, script));
        }
    }

    fn fenced(&mut self, node: Node, items: &[Node]) {
        let mut separators = node.attr_named("separators").unwrap_or(",").chars().filter(|c| !c.is_whitespace());
        let mut separator = String::new();
        self.symbols(node.attr(Attr::Open).unwrap_or("("));
        for &item in items {
            self.symbols(&separator);
            self.element(item);
            // The last separator repeats.
            separator = separators.next().map_or(separator, String::from);
        }
        self.symbols(node.attr_named("close").unwrap_or(")"));
    }
}
