//! Tags and their attributes: <https://html.spec.whatwg.org/multipage/parsing.html#tag-name-state>

use super::references::{self, Context};
use super::scan::{NOT_PLAIN_IN_NAME, find, is_space, short_name};
use super::{TagToken, Tokenizer};
use crate::base::bytes::{LANES, find_either, skip_spaces};
use crate::dom::{Attr, Attribute, AttributeList, Dom, Span, Tag};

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
        self.at = bytes.len();
        let (attributes, self_closing) = self.attributes(end, dom)?;
        Some(TagToken { tag, self_closing, name, attributes })
    }

    /// Reads the rest of a tag: its attributes, and whether it closes itself.
    #[inline(never)]
    fn attributes(&mut self, mut at: usize, dom: &mut Dom) -> Option<(AttributeList, bool)> {
        let bytes = self.input.as_bytes();
        let (mut list, mut self_closing) = (dom.begin_attributes(), false);
        // A one-word Bloom filter of the names spares most tags the search for repeats.
        let (mut seen, mut repeated) = (0u64, 0u64);
        loop {
            let (attribute, name_hash);
            (attribute, name_hash, at) = match bytes.get(at..)? {
                [b'>', ..] => break,
                [b' ', b'a'..=b'z', ..] => match self.usual_attribute(at + 1) {
                    Some(read) => read,
                    None => self.any_attribute(at + 1, dom)?,
                },
                [b'/', rest @ ..] => {
                    (at, self_closing) = (at + 1, rest.starts_with(b">"));
                    continue;
                }
                [space, ..] if is_space(*space) => {
                    // The last of a run of spaces is left to the arm above.
                    at = (skip_spaces(bytes, at) - 1).max(at + 1);
                    continue;
                }
                [_, ..] => self.any_attribute(at, dom)?,
                [] => return None,
            };
            repeated |= seen & 1 << (name_hash % 64);
            seen |= 1 << (name_hash % 64);
            dom.push_attribute(&mut list, attribute);
        }
        if repeated != 0 || self.has_nul {
            dom.drop_repeated_attributes(&mut list);
        }
        self.at = at + 1;
        Some((list, self_closing))
    }

    /// Reads `name="value"` with a plain name and nothing to decode, which is most attributes.
    #[inline(always)]
    fn usual_attribute(&self, start: usize) -> Option<ReadAttribute> {
        let bytes = self.input.as_bytes();
        let window: &[u8; 2 * LANES + 2] = bytes[start..].first_chunk()?;
        let (key, length) = match short_name(*window.first_chunk()?) {
            Some((length, name)) => (Attr::from_short_name(name), length),
            None => {
                let length = LANES + short_name(*window[LANES..].first_chunk()?)?.0;
                (Attr::from_name(&self.input[start..start + length]), length)
            }
        };
        if window[length..length + 2] != *b"=\"" || self.has_nul {
            return None;
        }
        let value = start + length + 2;
        let end = find_either(bytes, value, b'"', b'&');
        let attribute = Attribute::new(key, self.span(start, start + length), self.span(value, end));
        (bytes.get(end) == Some(&b'"') && !self.has_return_in(value, end))
            .then(|| (attribute, name_hash(&window[..length]), end + 1))
    }

    #[inline(never)]
    fn any_attribute(&self, start: usize, dom: &mut Dom) -> Option<ReadAttribute> {
        let bytes = self.input.as_bytes();
        let (key, name, end) = match bytes[start..].first_chunk().copied().and_then(short_name) {
            Some((length @ 1.., name)) if ends_attribute_name(bytes[start + length]) => {
                (Attr::from_short_name(name), self.span(start, start + length), start + length)
            }
            _ => {
                let (name, end) = self.unusual_name(start, ends_attribute_name, dom);
                (Attr::from_name(dom.str(name)), name, end)
            }
        };
        let (value, after) = self.attribute_value(end)?;
        Some((self.attribute(key, name, value, dom), name_hash(&bytes[start..end]), after))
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

/// The same for a name in any case.
#[inline(always)]
fn name_hash(name: &[u8]) -> usize {
    let letter = |letter: Option<&u8>| letter.map_or(0, |letter| usize::from(letter | 0x20));
    name.len() + letter(name.first()) * 11 + letter(name.last()) * 5
}
