//! Finding punctuation that is not inside a string, a comment or an escape.
//! <https://drafts.csswg.org/css-syntax/#tokenization>

use std::borrow::Cow;

use memchr::{memchr, memchr3};

use crate::base::bytes::{ByteSet, find_either};

/// Leaps from brace to brace.
#[derive(Clone)]
pub struct Braces<'a> {
    text: &'a str,
    position: usize,
    /// Where the next quote or backslash is, and the next comment. They are far rarer than braces.
    next_quote: usize,
    next_comment: usize,
    passed_comment: bool,
}

impl<'a> Braces<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            position: 0,
            passed_comment: false,
            next_quote: find_quote(text.as_bytes(), 0),
            next_comment: find_comment(text.as_bytes(), 0),
        }
    }

    pub fn is_done(&self) -> bool {
        self.position >= self.text.len()
    }

    /// Whether the text that was returned last holds a comment.
    pub fn passed_comment(&self) -> bool {
        self.passed_comment
    }

    /// The text up to the next brace, and whether that opens a block. The end of the text closes one.
    #[inline]
    pub fn next(&mut self) -> (&'a str, bool) {
        let (bytes, start) = (self.text.as_bytes(), self.position);
        self.passed_comment = false;
        loop {
            if self.next_quote < self.position {
                self.next_quote = find_quote(bytes, self.position);
            }
            if self.next_comment < self.position {
                self.next_comment = find_comment(bytes, self.position);
            }
            let plain_end = self.next_quote.min(self.next_comment);
            let brace = find_either(&bytes[..plain_end], self.position, b'{', b'}');
            if brace < plain_end {
                self.position = brace + 1;
                return (&self.text[start..brace], bytes[brace] == b'{');
            }
            if plain_end == bytes.len() {
                self.position = plain_end;
                return (&self.text[start..], false);
            }
            self.passed_comment |= plain_end == self.next_comment;
            self.position = skip_opaque(bytes, plain_end);
        }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    /// Moves on to just after a brace.
    pub fn jump_to(&mut self, position: usize) {
        self.position = position;
    }

    /// As [`Self::skip_block`], but only for a block with no other in it.
    #[inline(always)]
    pub fn skip_flat_block(&mut self) -> bool {
        self.skip_flat_rule(self.position)
    }

    /// As [`Self::skip_flat_block`], for a block whose content begins further on.
    #[inline(always)]
    pub fn skip_flat_rule(&mut self, content: usize) -> bool {
        let before = self.clone();
        self.position = content;
        let (_, opens) = self.next();
        if opens {
            *self = before;
        }
        !opens
    }

    /// Moves past the end of the block that was just opened, and returns what it holds.
    pub fn skip_block(&mut self) -> &'a str {
        let (start, mut depth) = (self.position, 1usize);
        while depth > 0 && !self.is_done() {
            depth = if self.next().1 { depth + 1 } else { depth - 1 };
        }
        let block = &self.text[start..self.position];
        block.strip_suffix('}').unwrap_or(block)
    }
}

fn find_quote(bytes: &[u8], from: usize) -> usize {
    memchr3(b'"', b'\'', b'\\', &bytes[from..]).map_or(bytes.len(), |offset| from + offset)
}

fn find_comment(bytes: &[u8], from: usize) -> usize {
    let mut before_stars = memchr::memchr_iter(b'*', &bytes[from..]).filter_map(|star| star.checked_sub(1));
    before_stars.find(|before| bytes[from + before] == b'/').map_or(bytes.len(), |slash| from + slash)
}

/// The end of the string, comment or escape that starts at `start`, or else of that one byte.
pub fn skip_opaque(bytes: &[u8], start: usize) -> usize {
    let end = match bytes[start] {
        b'\\' => start + 2,
        b'/' if bytes.get(start + 1) == Some(&b'*') => {
            let body = &bytes[start + 2..];
            let slash = memchr::memchr_iter(b'/', body).find(|&slash| slash > 0 && body[slash - 1] == b'*');
            slash.map_or(bytes.len(), |slash| start + 3 + slash)
        }
        quote @ (b'"' | b'\'') => {
            let mut position = start + 1;
            // A line break ends a string whose quote was never closed.
            while let Some(offset) = bytes.get(position..).and_then(|rest| memchr3(quote, b'\\', b'\n', rest)) {
                position += offset + 1;
                if bytes[position - 1] != b'\\' {
                    return position;
                }
                position += if bytes[position..].starts_with(b"\r\n") { 2 } else { 1 };
            }
            bytes.len()
        }
        _ => start + 1,
    };
    end.min(bytes.len())
}

/// The bytes that [`find_outside_brackets`] must look at, its separators among them.
const PUNCTUATION: ByteSet<4, 2> = ByteSet::of(b"\"/;,").with_ranges([(b'\'', b')'), (b'[', b']')]);

/// The first `wanted` (a semicolon, a comma or a closing bracket) that is not within brackets.
fn find_outside_brackets(bytes: &[u8], wanted: u8) -> Option<usize> {
    let (mut position, mut depth) = (0, 0usize);
    loop {
        position += PUNCTUATION.find(&bytes[position..])?;
        match bytes[position] {
            byte if byte == wanted && depth == 0 => return Some(position),
            // An address without quotes can be a whole image, and holds no punctuation that counts.
            b'(' if bytes[position + 1..].starts_with(b"data:") => position += memchr(b')', &bytes[position..])?,
            b'(' | b'[' => depth += 1,
            b')' | b']' => depth = depth.saturating_sub(1),
            _ => position = skip_opaque(bytes, position) - 1,
        }
        position += 1;
    }
}

/// Where the bracket that `text` starts with closes, or the length of the text.
pub fn closing_bracket(text: &str) -> usize {
    let closer = if text.starts_with('[') { b']' } else { b')' };
    find_outside_brackets(&text.as_bytes()[1..], closer).map_or(text.len(), |offset| offset + 1)
}

/// Splits at each `;` or `,` outside brackets.
pub fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find_outside_brackets(text.as_bytes(), separator);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// Without white space at either end, or comments at the start.
#[inline(always)]
pub fn trim(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii();
        text = match text.as_bytes() {
            [b'/', b'*', ..] => &text[skip_opaque(text.as_bytes(), 0)..],
            [b'<', b'!', b'-', b'-', ..] => &text[4..],
            [b'-', b'-', b'>', ..] => &text[3..],
            _ => return text,
        };
    }
}

pub fn without_comments(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    if find_comment(bytes, 0) == bytes.len() {
        return text.into();
    }
    let (mut kept, mut start, mut position) = (String::new(), 0, 0);
    while position < bytes.len() {
        let end = skip_opaque(bytes, position);
        if bytes[position..].starts_with(b"/*") {
            kept.push_str(&text[start..position]);
            start = end;
        }
        position = end;
    }
    if start == 0 { text.into() } else { (kept + &text[start..]).trim_ascii().to_owned().into() }
}

/// One `name: value`.
pub struct Declaration<'a> {
    /// In lower case, unless it is a custom property.
    pub name: Cow<'a, str>,
    value: &'a str,
}

pub fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    let mut rest = block;
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            // A semicolon that ends nothing lies in a string, an escape, a comment or an address.
            let end = match ByteSet::of(b";\"'\\/").find(rest.as_bytes()) {
                Some(mark) if rest.as_bytes()[mark] != b';' => find_outside_brackets(rest.as_bytes(), b';'),
                end => end,
            };
            let text = &rest[..end.unwrap_or(rest.len())];
            rest = rest.get(text.len() + 1..).unwrap_or_default();
            if let Some(declaration) = Declaration::read(text.trim_ascii_start()) {
                return Some(declaration);
            }
        }
        None
    })
}

impl<'a> Declaration<'a> {
    #[inline]
    fn read(text: &'a str) -> Option<Self> {
        let end =
            const { ByteSet::of(b"-").with_ranges([(b'a', b'z'), (b'0', b'9')]).inverted() }.find(text.as_bytes())?;
        if text.as_bytes()[end] == b':' {
            return Some(Self { name: text[..end].into(), value: &text[end + 1..] });
        }
        let text = trim(text);
        let colon = memchr(b':', text.as_bytes())?;
        let name = text[..colon].trim_ascii_end();
        let name = if name.starts_with("--") {
            name.into()
        } else {
            unescape(&without_comments(name)).to_ascii_lowercase().into()
        };
        Some(Self { name, value: &text[colon + 1..] })
    }

    /// The value, if it is in lower case and has no function, flag, comment or escape, as most have not.
    #[inline]
    pub fn plain_value(&self) -> Option<&'a str> {
        const MARKS: ByteSet<4, 1> = ByteSet::of(b"!*\\(").with_ranges([(b'A', b'Z')]);
        MARKS.find(self.value.as_bytes()).is_none().then(|| self.value.trim_ascii())
    }

    /// The value, and whether it is `!important`.
    pub fn value(&self) -> (Cow<'a, str>, bool) {
        let text = self.value.trim_ascii();
        let (text, important) =
            text.strip_suffix("!important").map_or((text, false), |text| (text.trim_ascii_end(), true));
        if ByteSet::of(b"!*\\").find(text.as_bytes()).is_none() {
            return (text.into(), important);
        }
        let text = without_comments(text);
        let flagged = text.rsplit_once('!').filter(|(_, flag)| flag.trim_ascii().eq_ignore_ascii_case("important"));
        let value = flagged.map_or(&*text, |(value, _)| value.trim_ascii_end());
        (unescape(value).into(), important || flagged.is_some())
    }
}

/// Resolves the escapes in a text that is one identifier, and leaves any other alone.
fn unescape(text: &str) -> String {
    if text.contains('\\') {
        let mut parser = cssparser::Parser::new(text);
        if let Some(name) = parser.expect_ident_cloned().ok().filter(|_| parser.is_exhausted()) {
            return name.to_string();
        }
    }
    text.to_owned()
}
