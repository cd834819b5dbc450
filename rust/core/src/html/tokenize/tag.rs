//! Tags and their attributes: <https://html.spec.whatwg.org/multipage/parsing.html#tag-name-state>

use super::references::{self, Context};
use super::scan::{find, find_either, is_space, short_name};
use super::{TagToken, Tokenizer};
use crate::dom::{Attr, Attribute, Dom, Span, Tag};

/// Below this length, putting off the decoding of a value costs more than it saves.
const WORTH_DEFERRING: usize = 48;

/// Where an attribute's value lies in the input.
#[derive(Default)]
struct RawValue {
    start: usize,
    end: usize,
    has_reference: bool,
}

impl Tokenizer<'_> {
    /// Reads the tag whose name is at `start`. A tag that the input ends in is dropped.
    #[inline(always)]
    pub(super) fn tag(&mut self, start: usize, dom: &mut Dom) -> Option<TagToken> {
        let bytes = self.input.as_bytes();
        let (tag, name, end) = match short_name(bytes, start) {
            Some((length, name)) if ends_tag_name(bytes[start + length]) => {
                (Tag::from_short_name(name), self.span(start, start + length), start + length)
            }
            _ => {
                let (name, end) = self.unusual_name(start, ends_tag_name, dom);
                (Tag::from_name(dom.str(name)), name, end)
            }
        };
        let mut token = TagToken { name, ..TagToken::implied(tag) };
        if bytes.get(end) == Some(&b'>') {
            self.at = end + 1;
            return Some(token);
        }
        let end = self.attributes(end, &mut token, dom);
        self.at = end.unwrap_or(bytes.len());
        end.map(|_| token)
    }

    /// Reads the rest of a tag, and returns the offset after it.
    fn attributes(&self, mut at: usize, token: &mut TagToken, dom: &mut Dom) -> Option<usize> {
        let bytes = self.input.as_bytes();
        let mut list = dom.begin_attributes();
        // A one-word Bloom filter of the names spares most tags the search for repeats.
        let (mut seen, mut repeated) = (0u64, 0u64);
        loop {
            match *bytes.get(at)? {
                b'>' => break,
                b'/' => {
                    at += 1;
                    token.self_closing = bytes.get(at) == Some(&b'>');
                }
                byte if is_space(byte) => at += 1,
                _ => {
                    let (key, name, end) = self.attribute_name(at, dom);
                    let hash = if key == Attr::Other {
                        name.len() + usize::from(bytes[end - 1] | 0x20) * 5
                    } else {
                        key as usize
                    };
                    repeated |= seen & 1 << (hash % 64);
                    seen |= 1 << (hash % 64);
                    let value;
                    (value, at) = self.attribute_value(end)?;
                    let attribute = self.attribute(key, name, value, dom);
                    dom.push_attribute(&mut list, attribute);
                }
            }
        }
        if repeated != 0 || self.has_nul {
            dom.drop_repeated_attributes(&mut list);
        }
        token.attributes = list;
        Some(at + 1)
    }

    #[inline(always)]
    fn attribute_name(&self, start: usize, dom: &mut Dom) -> (Attr, Span, usize) {
        let bytes = self.input.as_bytes();
        match short_name(bytes, start) {
            Some((length @ 1.., name)) if ends_attribute_name(bytes[start + length]) => {
                (Attr::from_short_name(name), self.span(start, start + length), start + length)
            }
            _ => {
                let (name, end) = self.unusual_name(start, ends_attribute_name, dom);
                (Attr::from_name(dom.str(name)), name, end)
            }
        }
    }

    /// Reads a name that is long, or has capitals or NULs, and returns it with the offset after it.
    #[inline(never)]
    fn unusual_name(&self, start: usize, is_end: impl Fn(u8) -> bool, dom: &mut Dom) -> (Span, usize) {
        let bytes = self.input.as_bytes();
        let end = start + 1 + bytes[start + 1..].iter().take_while(|&&byte| !is_end(byte)).count();
        let name = &self.input[start..end];
        if !name.bytes().fold(false, |found, byte| found | byte.is_ascii_uppercase()) {
            return (self.literal(start, end, dom), end);
        }
        let normalise =
            |letter: char| if letter == '\0' { char::REPLACEMENT_CHARACTER } else { letter.to_ascii_lowercase() };
        (dom.store_with(|out| out.extend(name.chars().map(normalise))), end)
    }

    /// Reads what follows an attribute's name, and returns the value with the offset after it.
    #[inline(always)]
    fn attribute_value(&self, mut at: usize) -> Option<(RawValue, usize)> {
        let bytes = self.input.as_bytes();
        if bytes.get(at..at + 2) != Some(b"=\"") {
            at = skip_spaces(bytes, at);
            if *bytes.get(at)? != b'=' {
                return Some((RawValue::default(), at));
            }
            at = skip_spaces(bytes, at + 1);
        } else {
            at += 1;
        }
        let quote = *bytes.get(at)?;
        if quote != b'"' && quote != b'\'' {
            let end = at + bytes[at..].iter().position(|&byte| byte == b'>' || is_space(byte))?;
            return Some((RawValue { start: at, end, has_reference: bytes[at..end].contains(&b'&') }, end));
        }
        let stop = find_either(bytes, at + 1, quote, b'&');
        let has_reference = *bytes.get(stop)? == b'&';
        let end = if has_reference { find(bytes, stop, quote) } else { stop };
        Some((RawValue { start: at + 1, end, has_reference }, end + 1))
    }

    #[inline(always)]
    fn attribute(&self, key: Attr, name: Span, value: RawValue, dom: &mut Dom) -> Attribute {
        let RawValue { start, end, has_reference } = value;
        if !has_reference && !self.has_nul {
            Attribute::new(key, name, self.span(start, end))
        } else if key == Attr::Other && end - start >= WORTH_DEFERRING {
            let raw = self.literal(start, end, dom);
            dom.defer_attribute(name, raw, references::decode_attribute)
        } else {
            Attribute::new(key, name, self.decoded(start, end, Context::Attribute, dom))
        }
    }
}

#[inline(always)]
pub(super) fn ends_tag_name(byte: u8) -> bool {
    byte == b'>' || byte == b'/' || is_space(byte)
}

#[inline(always)]
fn ends_attribute_name(byte: u8) -> bool {
    byte == b'=' || ends_tag_name(byte)
}

fn skip_spaces(bytes: &[u8], at: usize) -> usize {
    at + bytes[at..].iter().take_while(|&&byte| is_space(byte)).count()
}
