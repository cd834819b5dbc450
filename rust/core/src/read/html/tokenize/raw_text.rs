//! Elements that hold text and no markup. Scripts are over a third of a typical page, and are only skipped.

use super::references::Context;
use super::scan::find;
use super::tag::ends_tag_name;
use super::{Tokenizer, starts_with_ignoring_case};
use crate::dom::{Dom, Span, Tag};

impl Tokenizer<'_> {
    /// Reads the content and the end tag of a raw text or RCDATA element.
    pub fn raw_text(&mut self, tag: Tag, dom: &mut Dom) -> Span {
        let (bytes, start) = (self.input.as_bytes(), self.at);
        let end = self.raw_text_end(tag);
        let text = match tag {
            Tag::Title | Tag::Textarea => self.decoded(start, end, Context::Text, dom),
            _ => self.literal(start, end, dom),
        };
        self.at = end;
        if end < bytes.len() {
            self.likely_end_tag(tag, dom);
        }
        text
    }

    /// Whether such an element would take in all the rest of the page.
    pub fn lacks_end_tag(&self, tag: Tag) -> bool {
        self.raw_text_end(tag) == self.input.len()
    }

    fn raw_text_end(&self, tag: Tag) -> usize {
        let bytes = self.input.as_bytes();
        match tag {
            Tag::Script => script_end(bytes, self.at),
            Tag::Plaintext => bytes.len(),
            _ => text_end(bytes, self.at, tag),
        }
    }
}

#[inline]
fn is_name_at(bytes: &[u8], at: usize, tag: Tag) -> bool {
    let name = tag.as_str();
    bytes.get(at + name.len()).is_some_and(|&byte| ends_tag_name(byte)) && starts_with_ignoring_case(&bytes[at..], name)
}

#[inline]
fn is_end_tag_at(bytes: &[u8], at: usize, tag: Tag) -> bool {
    bytes[at..].starts_with(b"</") && is_name_at(bytes, at + 2, tag)
}

fn text_end(bytes: &[u8], start: usize, tag: Tag) -> usize {
    let mut candidates = memchr::memchr_iter(b'<', &bytes[start..]).map(|offset| start + offset);
    candidates.find(|&at| is_end_tag_at(bytes, at, tag)).unwrap_or(bytes.len())
}

/// <https://html.spec.whatwg.org/multipage/parsing.html#script-data-state>
fn script_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = find(bytes, at, b'<');
        if at == bytes.len() || is_end_tag_at(bytes, at, Tag::Script) {
            return at;
        }
        at = if bytes[at..].starts_with(b"<!--") { escape_end(bytes, at + "<!--".len()) } else { at + 1 };
    }
}

/// After `<!--`, a script may hold whole `<script>` elements. Returns where that stops being so.
fn escape_end(bytes: &[u8], start: usize) -> usize {
    let mut in_inner_script = false;
    for at in memchr::memchr2_iter(b'<', b'>', &bytes[start..]).map(|offset| start + offset) {
        if bytes[..=at].ends_with(b"-->") {
            return at;
        } else if is_end_tag_at(bytes, at, Tag::Script) {
            if !in_inner_script {
                return at;
            }
            in_inner_script = false;
        } else if bytes[at] == b'<' && is_name_at(bytes, at + 1, Tag::Script) {
            in_inner_script = true;
        }
    }
    bytes.len()
}
