//! TeX in a page's text, waiting for a script to render it.

use std::ops::Range;

use memchr::{memchr2, memmem};

use crate::dom::{Dom, Node, Tag};

/// The environments that are maths without any other delimiter.
#[rustfmt::skip]
const ENVIRONMENTS: [&str; 23] = [
    "align", "align*", "alignat", "alignat*", "aligned", "array", "bmatrix", "cases", "displaymath", "eqnarray",
    "eqnarray*", "equation", "equation*", "flalign", "flalign*", "gather", "gather*", "matrix", "multline", "multline*",
    "pmatrix", "split", "vmatrix",
];

/// A formula with its delimiters, the TeX in it, and whether it stands on a line of its own.
type DelimitedTex = (Range<usize>, Range<usize>, bool);

/// The formulas between `\( \)`, `\[ \]` or `$$ $$`, and the environments, whose `\begin` and `\end` are part of the TeX.
pub fn delimited(text: &str) -> impl Iterator<Item = DelimitedTex> {
    TexScanner { text, at: 0, single_dollars: false, unclosed: Vec::new() }
}

/// The same as [`delimited`], and also the formulas between single dollars.
pub fn delimited_with_dollars(text: &str) -> impl Iterator<Item = DelimitedTex> {
    TexScanner { text, at: 0, single_dollars: true, unclosed: Vec::new() }
}

/// Whether the page tells MathJax or KaTeX to take single dollars as delimiters, which neither does by default.
pub fn uses_single_dollars(dom: &Dom) -> bool {
    let settings = [memmem::Finder::new("inlineMath"), memmem::Finder::new("delimiters")];
    let lists_dollar = |code: &str| {
        let mut starts = settings.iter().flat_map(|setting| setting.find_iter(code.as_bytes()));
        starts.any(|start| code.as_bytes()[start..].windows(3).take(300).any(|text| text == b"'$'" || text == b"\"$\""))
    };
    let mut scripts = dom.elements_among([Tag::Script], []);
    scripts.any(|script| script.children().filter_map(Node::text).chain(script.attr_named("onload")).any(lists_dollar))
}

/// Whether this could be a formula: it has one of TeX's signs, or else symbols and no words.
pub(super) fn looks_like_tex(text: &str) -> bool {
    let has_word = || text.split(|c: char| !c.is_alphabetic() || c.is_uppercase()).any(|letters| letters.len() > 3);
    text.contains(['\\', '^', '_', '=', '{']) || (text.contains(char::is_alphanumeric) && !has_word())
}

struct TexScanner<'a> {
    text: &'a str,
    at: usize,
    single_dollars: bool,
    /// The closing delimiters that the rest of the text lacks. Seeking one again would take quadratic time.
    unclosed: Vec<String>,
}

impl Iterator for TexScanner<'_> {
    type Item = DelimitedTex;

    fn next(&mut self) -> Option<DelimitedTex> {
        loop {
            let start = self.at + memchr2(b'\\', b'$', self.text.as_bytes().get(self.at..)?)?;
            self.at = start + 2;
            let found = match self.text.as_bytes()[start..] {
                [b'\\', b'(', ..] => self.bracketed(start, "\\)", false),
                [b'\\', b'[', ..] => self.bracketed(start, "\\]", true),
                [b'\\', b'b', ..] => self.environment(start),
                [b'$', ..] => self.between_dollars(start),
                _ => None,
            };
            if found.is_some() {
                return found;
            }
        }
    }
}

impl TexScanner<'_> {
    /// Moves past the next `closer`, and gives its start.
    fn close(&mut self, closer: &str) -> Option<usize> {
        if self.unclosed.iter().any(|missing| missing == closer) {
            return None;
        }
        let Some(offset) = self.text[self.at..].find(closer) else {
            self.unclosed.push(closer.to_owned());
            return None;
        };
        self.at += offset + closer.len();
        Some(self.at - closer.len())
    }

    fn bracketed(&mut self, start: usize, closer: &str, display: bool) -> Option<DelimitedTex> {
        let inner = start + 2..self.close(closer)?;
        looks_like_tex(&self.text[inner.clone()]).then_some((start..self.at, inner, display))
    }

    fn environment(&mut self, start: usize) -> Option<DelimitedTex> {
        let rest = self.text[start..].strip_prefix("\\begin{")?;
        let name =
            ENVIRONMENTS.iter().find(|&name| rest.strip_prefix(name).is_some_and(|after| after.starts_with('}')))?;
        self.close(&format!("\\end{{{name}}}"))?;
        Some((start..self.at, start..self.at, true))
    }

    fn dollars_at(&self, at: usize) -> usize {
        self.text[at..].bytes().take_while(|&byte| byte == b'$').count()
    }

    /// The next run of at least `width` dollars. A display may hold `\text{if $x$}`, so only two dollars end it.
    fn closing_dollars(&self, mut at: usize, width: usize) -> Option<usize> {
        loop {
            at += memchr2(b'\\', b'$', self.text.as_bytes().get(at..)?)?;
            match self.dollars_at(at) {
                0 => at += 2,
                run if run >= width => return Some(at),
                run => at += run,
            }
        }
    }

    fn between_dollars(&mut self, start: usize) -> Option<DelimitedTex> {
        let width = self.dollars_at(start);
        let opened = start + width;
        self.at = opened;
        if width > 2 || (width == 1 && !self.single_dollars) {
            return None;
        }
        let end = self.closing_dollars(opened, width)?;
        let (tex, after) = (&self.text[opened..end], &self.text[end + width..]);
        // Pandoc's rule, which leaves "$5 or $10" and "$5-$10" alone.
        let is_price = after.starts_with(|c: char| c.is_ascii_digit() || c == '$') || (width == 1 && tex.trim() != tex);
        if is_price || !looks_like_tex(tex) {
            return None;
        }
        self.at = end + width;
        Some((start..self.at, opened..end, width == 2))
    }
}
