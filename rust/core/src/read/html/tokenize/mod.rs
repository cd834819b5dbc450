//! The tokenizer: <https://html.spec.whatwg.org/multipage/parsing.html#tokenization>
//!
//! The whole input is at hand, so there is no state machine: each token is scanned in one go, and its strings are
//! spans of the input unless decoding changes them.

mod raw_text;
mod references;
mod scan;
mod strings;
mod tag;

use std::cell::Cell;

use memchr::memmem;
use references::Context;
use scan::find;
pub use scan::is_space;

use crate::base::bytes::{find_either, skip_spaces};
use crate::dom::{Attr, AttributeList, Dom, Span, Tag};

#[derive(Debug, Clone, Copy)]
pub enum Token {
    /// Never empty. It may hold NULs, since what becomes of them depends on the place.
    Text(Span),
    Start(TagToken),
    End(TagToken),
    Comment(Span),
    /// Everything between `<!DOCTYPE` and `>`.
    Doctype(Span),
    Eof,
}

#[derive(Debug, Clone, Copy)]
pub struct TagToken {
    pub tag: Tag,
    pub self_closing: bool,
    /// Needed only where the tag is `Other`.
    pub name: Span,
    pub attributes: AttributeList,
}

impl TagToken {
    /// A tag that the markup leaves out.
    pub fn implied(tag: Tag) -> Self {
        Self { tag, self_closing: false, name: Span::default(), attributes: AttributeList::default() }
    }
}

/// What comes next. The builder asks before it reads, so that each kind of token has a path of its own.
pub enum Ahead {
    StartTag,
    EndTag,
    Declaration,
    Text,
    Eof,
}

pub struct Tokenizer<'a> {
    input: &'a str,
    /// Where the input lies among the strings of the `Dom`.
    base: u32,
    at: usize,
    pub has_nul: bool,
    /// No carriage return lies between the latest string and this offset.
    next_return: Cell<usize>,
    /// By the hash of an attribute's name: the [`Self::tag_number`] of the latest tag that had it.
    name_stamps: [u8; Attr::HASHES],
    tag_number: u8,
}

impl<'a> Tokenizer<'a> {
    pub fn new(input: &'a str, base: u32) -> Self {
        let first = memchr::memchr2(b'\r', 0, input.as_bytes());
        let has_nul = first.is_some_and(|first| memchr::memchr(0, &input.as_bytes()[first..]).is_some());
        let next_return = Cell::new(first.unwrap_or(input.len()));
        Self { input, base, at: 0, has_nul, next_return, name_stamps: [0; Attr::HASHES], tag_number: 0 }
    }

    pub fn opens_as_xml(&self) -> bool {
        self.input.trim_ascii_start().starts_with("<?xml ")
    }

    #[inline(always)]
    pub fn ahead(&self) -> Ahead {
        match self.input.as_bytes()[self.at..] {
            [] => Ahead::Eof,
            [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => Ahead::EndTag,
            [b'<', letter, ..] if letter.is_ascii_alphabetic() => Ahead::StartTag,
            [b'<', b'/', _, ..] | [b'<', b'!' | b'?', ..] => Ahead::Declaration,
            _ => Ahead::Text,
        }
    }

    #[inline(always)]
    pub fn start_tag(&mut self, dom: &mut Dom) -> Option<TagToken> {
        self.tag(self.at + "<".len(), dom)
    }

    #[inline(never)]
    pub fn end_tag(&mut self, dom: &mut Dom) -> Option<TagToken> {
        self.tag(self.at + "</".len(), dom)
    }

    /// As [`Self::end_tag`], but sooner if it is the one that is expected.
    #[inline(always)]
    pub fn likely_end_tag(&mut self, expected: Tag, dom: &mut Dom) -> Option<TagToken> {
        match self.end_tag_ahead(expected) {
            Some(length) => {
                self.skip(length);
                Some(TagToken::implied(expected))
            }
            None => self.end_tag(dom),
        }
    }

    /// The length of what comes next, if that is this end tag in its plainest form.
    #[inline(always)]
    pub fn end_tag_ahead(&self, tag: Tag) -> Option<usize> {
        tag.end_tag_at(self.input.as_bytes().get(self.at..)?.first_chunk()?)
    }

    #[inline(always)]
    pub fn skip(&mut self, length: usize) {
        self.at += length;
    }

    /// Reads the text ahead if it is nothing but white space, as half of all texts are.
    #[inline(always)]
    pub fn blank(&mut self, dom: &mut Dom) -> Option<Span> {
        let (bytes, start) = (self.input.as_bytes(), self.at);
        if !is_space(*bytes.get(start)?) {
            return None;
        }
        let end = skip_spaces(bytes, start);
        if !starts_markup(&bytes[end..]) {
            return None;
        }
        self.at = end;
        Some(self.lines(start, end, dom))
    }

    #[inline(always)]
    pub fn text(&mut self, dom: &mut Dom) -> Span {
        let (bytes, start) = (self.input.as_bytes(), self.at);
        let mut end = find_either(bytes, start, b'<', b'&');
        let mut has_reference = false;
        while end < bytes.len() && !starts_markup(&bytes[end..]) {
            has_reference |= bytes[end] == b'&';
            end = find_either(bytes, end + 1, b'<', if has_reference { b'<' } else { b'&' });
        }
        self.at = end;
        if has_reference {
            self.store_decoded(&self.input[start..end], self.has_return_in(start, end), Context::Text, dom)
        } else {
            self.lines(start, end, dom)
        }
    }

    /// Reads a comment, a doctype, a CDATA section, or the debris that counts as a comment.
    pub fn declaration(&mut self, dom: &mut Dom, allows_cdata: bool) -> Option<Token> {
        let (bytes, start) = (self.input.as_bytes(), self.at);
        let rest = &bytes[start..];
        if rest.starts_with(b"<!--") {
            return Some(Token::Comment(self.comment(start + "<!--".len(), dom)));
        }
        if allows_cdata && rest.starts_with(b"<![CDATA[") {
            let end = memmem::find(rest, b"]]>").map_or(bytes.len(), |offset| start + offset);
            self.at = bytes.len().min(end + "]]>".len());
            let text = self.lines(start + "<![CDATA[".len(), end, dom);
            return (!text.is_empty()).then_some(Token::Text(text));
        }
        let end = find(bytes, start, b'>');
        self.at = bytes.len().min(end + 1);
        match rest {
            [_, b'/', b'>', ..] => None,
            [_, b'?', ..] => Some(Token::Comment(self.literal(start + 1, end, dom))),
            _ if starts_with_ignoring_case(rest, "<!doctype") => {
                Some(Token::Doctype(self.literal(start + "<!doctype".len(), end, dom)))
            }
            _ => Some(Token::Comment(self.literal(start + 2, end, dom))),
        }
    }

    /// An XML doctype may hold declarations in brackets. To HTML, the first of their `>` has ended `doctype`.
    pub fn skip_internal_subset(&mut self, doctype: &str) {
        if doctype.contains('[') && doctype.contains('<') {
            let bytes = self.input.as_bytes();
            let mut ends = memchr::memchr_iter(b']', &bytes[self.at..]).map(|at| skip_spaces(bytes, self.at + at + 1));
            self.at = ends.find(|&end| bytes.get(end) == Some(&b'>')).map_or(self.at, |end| end + 1);
        }
    }

    fn comment(&mut self, start: usize, dom: &mut Dom) -> Span {
        let bytes = self.input.as_bytes();
        let mut close = find(bytes, start, b'>');
        let data = loop {
            let data = &self.input[start..close];
            if close == bytes.len() {
                break ["--!", "--", "-"].iter().find_map(|unfinished| data.strip_suffix(unfinished)).unwrap_or(data);
            }
            if matches!(data, "" | "-") {
                break "";
            }
            if let Some(data) = data.strip_suffix("--").or_else(|| data.strip_suffix("--!")) {
                break data;
            }
            close = find(bytes, close + 1, b'>');
        };
        self.at = bytes.len().min(close + 1);
        self.literal(start, start + data.len(), dom)
    }

    /// Skips the line feed that may follow `<pre>` or `<textarea>`, however it is written.
    pub fn skip_line_feed(&mut self) {
        let rest = &self.input[self.at..];
        if rest.starts_with("\r\n") {
            self.at += 2;
        } else if rest.starts_with(['\n', '\r']) {
            self.at += 1;
        } else if let Some(length) = references::line_feed_length(rest.as_bytes()) {
            self.at += length;
        }
    }
}

#[inline(always)]
fn starts_markup(rest: &[u8]) -> bool {
    matches!(rest, [b'<', b'/', _, ..] | [b'<', b'a'..=b'z' | b'A'..=b'Z' | b'!' | b'?', ..])
}

pub fn starts_with_ignoring_case(bytes: &[u8], prefix: &str) -> bool {
    bytes.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}
