//! Tags and their attributes: <https://html.spec.whatwg.org/multipage/parsing.html#tag-name-state>

use std::borrow::Cow;

use super::references::{self, Context};
use super::scan::{NOT_PLAIN_IN_NAME, find, is_space, short_name};
use super::{TagToken, Tokenizer};
use crate::base::bytes::{LANES, find_either, skip_spaces};
use crate::dom::{Attr, Attribute, AttributeList, Dom, Span, Tag, name_prefix};

/// Below this length, putting off the decoding of a value costs more than it saves.
const WORTH_DEFERRING: usize = 48;

/// An attribute, a hash of its name, and the offset after it.
type ReadAttribute = (Attribute, usize, usize);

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
        let chunk = bytes[start..].first_chunk();
        let (tag, name, end) = match chunk.and_then(|chunk| Some((chunk, short_name(*chunk)?))) {
            Some((chunk, (length, name))) if ends_tag_name(chunk[length]) => {
                (Tag::from_short_name(name), self.span(start, start + length), start + length)
            }
            _ => {
                let (name, end) = self.unusual_name(start, ends_tag_name, dom);
                (Tag::from_name(dom.str(name)), name, end)
            }
        };
        if bytes.get(end) == Some(&b'>') {
            self.at = end + 1;
            return Some(TagToken { name, ..TagToken::implied(tag) });
        }
        // Stamping the names spares most tags the search for repeats. A stamp that has come round only costs a search.
        self.tag_number = self.tag_number.wrapping_add(1);
        self.pass_returns(end);
        let mut attributes = dom.begin_attributes();
        let end = self.usual_attributes(end, &mut attributes, dom);
        let self_closing = if bytes.get(end) == Some(&b'>') {
            self.at = end + 1;
            false
        } else {
            self.other_attributes(end, &mut attributes, dom)?
        };
        Some(TagToken { tag, self_closing, name, attributes: dom.newest_attributes(&attributes) })
    }

    /// Reads attributes while each is a space and `name="value"`, with a plain new name and nothing to decode, as most
    /// are. Returns where it stopped. Anything more in this loop would crowd its values out of the registers.
    #[inline(never)]
    fn usual_attributes(&mut self, mut at: usize, list: &mut AttributeList, dom: &mut Dom) -> usize {
        let bytes = if self.has_nul { &[] } else { self.input.as_bytes() };
        while let Some([space, window @ ..]) = bytes.get(at..).and_then(<[u8]>::first_chunk::<{ 2 * LANES + 3 }>)
            && is_space(*space)
        {
            let (halves, start) = (window.as_chunks::<LANES>().0, at + 1);
            let (key, length, hash) = match short_name(halves[0]) {
                Some((0, _)) => break,
                Some((length, name)) => (Attr::from_short_name(name), length, Attr::hash_of(name, length)),
                None => {
                    let Some((more, _)) = short_name(halves[1]) else { break };
                    let (key, hash) = key_and_hash(&self.input[start..start + LANES + more]);
                    (key, LANES + more, hash)
                }
            };
            let (stamp, value) = (&mut self.name_stamps[hash % Attr::HASHES], start + length + 2);
            if window[length..length + 2] != *b"=\"" || *stamp == self.tag_number {
                break;
            }
            let end = find_either(bytes, value, b'"', b'&');
            if bytes.get(end) != Some(&b'"') || self.next_return.get() < end {
                break;
            }
            *stamp = self.tag_number;
            dom.push_attribute(list, Attribute::new(key, self.span(start, start + length), self.span(value, end)));
            at = end + 1;
        }
        at
    }

    /// Reads the rest of a tag, and returns whether it closes itself.
    #[inline(never)]
    fn other_attributes(&mut self, mut at: usize, list: &mut AttributeList, dom: &mut Dom) -> Option<bool> {
        let (bytes, mut self_closing, mut may_repeat) = (self.input.as_bytes(), false, false);
        self.at = bytes.len();
        loop {
            at = match bytes.get(at..)? {
                [b'>', ..] => break,
                [b'/', rest @ ..] => {
                    (at, self_closing) = (at + 1, rest.starts_with(b">"));
                    continue;
                }
                [space, next, ..] if is_space(*space) && is_space(*next) => {
                    let last_space = skip_spaces(bytes, at) - 1;
                    self.pass_returns(last_space);
                    last_space
                }
                [space, ..] if is_space(*space) => {
                    at += 1;
                    continue;
                }
                [_, ..] => {
                    let (attribute, hash, end) = self.any_attribute(at, dom)?;
                    let stamp = &mut self.name_stamps[hash % Attr::HASHES];
                    may_repeat |= std::mem::replace(stamp, self.tag_number) == self.tag_number;
                    dom.push_attribute(list, attribute);
                    end
                }
                [] => return None,
            };
            at = self.usual_attributes(at, list, dom);
        }
        if may_repeat {
            dom.drop_repeated_attributes(list);
        }
        self.at = at + 1;
        Some(self_closing)
    }

    #[inline(always)]
    fn any_attribute(&self, start: usize, dom: &mut Dom) -> Option<ReadAttribute> {
        let bytes = self.input.as_bytes();
        let ((key, hash), name, end) = match bytes[start..].first_chunk().copied().and_then(short_name) {
            Some((length @ 1.., name)) if ends_attribute_name(bytes[start + length]) => (
                (Attr::from_short_name(name), Attr::hash_of(name, length)),
                self.span(start, start + length),
                start + length,
            ),
            _ => {
                let (name, end) = self.unusual_name(start, ends_attribute_name, dom);
                (key_and_hash(dom.str(name)), name, end)
            }
        };
        let (value, after) = self.attribute_value(end)?;
        Some((self.attribute(key, name, value, dom), hash, after))
    }

    /// Reads a name that is long, or has capitals or NULs, and returns it with the offset after it.
    #[inline(never)]
    fn unusual_name(&self, start: usize, is_end: impl Fn(u8) -> bool, dom: &mut Dom) -> (Span, usize) {
        let bytes = self.input.as_bytes();
        let plain = NOT_PLAIN_IN_NAME.find(&bytes[start..]).map_or(bytes.len(), |length| start + length);
        let from = plain.max(start + 1);
        let end = from + bytes[from..].iter().take_while(|&&byte| !is_end(byte)).count();
        let name = &self.input[start..end];
        if !bytes[plain..end].iter().any(u8::is_ascii_uppercase) {
            return (self.literal(start, end, dom), end);
        }
        let lower = dom.store_with(|out| {
            let from = out.len();
            out.push_str(&if self.has_nul { name.replace('\0', "\u{FFFD}").into() } else { Cow::Borrowed(name) });
            out[from..].make_ascii_lowercase();
        });
        (lower, end)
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
            Attribute::new(key, name, self.lines(start, end, dom))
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

#[cold]
#[inline(never)]
fn key_and_hash(name: &str) -> (Attr, usize) {
    (Attr::from_name(name), Attr::hash_of(name_prefix(name.as_bytes()), name.len()))
}
