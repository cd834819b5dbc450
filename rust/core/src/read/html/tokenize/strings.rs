//! The strings of tokens. Line ends are normalised here, string by string, so that a page with carriage returns need not
//! be copied whole: <https://html.spec.whatwg.org/multipage/parsing.html#preprocessing-the-input-stream>

use super::Tokenizer;
use super::references::{self, Context};
use crate::base::bytes::find_either;
use crate::dom::{Dom, Span};

impl Tokenizer<'_> {
    /// A part of the input as it stands.
    #[inline(always)]
    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        Span { start: self.base + start as u32, end: self.base + end as u32 }
    }

    /// Strings are asked about in the order of the input, so each stretch between two returns is searched once.
    #[inline(always)]
    pub(super) fn has_return_in(&self, start: usize, end: usize) -> bool {
        self.next_return.get() < end && self.find_return(start) < end
    }

    /// Makes [`Self::next_return`] the first from an offset on.
    #[inline(always)]
    pub(super) fn pass_returns(&self, to: usize) {
        self.has_return_in(to, to);
    }

    #[inline(never)]
    fn find_return(&self, from: usize) -> usize {
        self.next_return.set(find_either(self.input.as_bytes(), from, b'\r', b'\r'));
        self.next_return.get()
    }

    /// A part of the input in which only line ends are normalised.
    #[inline(always)]
    pub(super) fn lines(&self, start: usize, end: usize, dom: &mut Dom) -> Span {
        if self.has_return_in(start, end) { self.lines_with_returns(start, end, dom) } else { self.span(start, end) }
    }

    fn lines_with_returns(&self, start: usize, end: usize, dom: &mut Dom) -> Span {
        let raw = &self.input[start..end];
        // Most are the indentation between two tags.
        if raw.starts_with("\r\n") && !self.has_return_in(start + 2, end) {
            return self.span(start + 1, end);
        }
        dom.store_with(|out| push_lines(out, raw))
    }

    /// As [`Self::lines`], with NULs replaced too.
    #[inline]
    pub(super) fn literal(&self, start: usize, end: usize, dom: &mut Dom) -> Span {
        if self.has_nul && self.input[start..end].contains('\0') {
            return dom.store_with(|out| push_lines(out, &self.input[start..end].replace('\0', "\u{FFFD}")));
        }
        self.lines(start, end, dom)
    }

    /// As [`Self::literal`], with character references decoded too.
    pub(super) fn decoded(&self, start: usize, end: usize, context: Context, dom: &mut Dom) -> Span {
        let (raw, has_return) = (&self.input[start..end], self.has_return_in(start, end));
        match self.has_nul {
            true => self.store_decoded(&raw.replace('\0', "\u{FFFD}"), has_return, context, dom),
            false => self.store_decoded(raw, has_return, context, dom),
        }
    }

    /// A carriage return that is written as a reference stays.
    pub(super) fn store_decoded(&self, raw: &str, has_return: bool, context: Context, dom: &mut Dom) -> Span {
        if !has_return {
            return dom.store_with(|out| references::decode(raw, context, out));
        }
        let mut lines = String::with_capacity(raw.len());
        push_lines(&mut lines, raw);
        dom.store_with(|out| references::decode(&lines, context, out))
    }
}

fn push_lines(out: &mut String, text: &str) {
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        out.push_str(&text[start..at]);
        start = at + 1;
        if text.as_bytes().get(start) != Some(&b'\n') {
            out.push('\n');
        }
    }
    out.push_str(&text[start..]);
}
