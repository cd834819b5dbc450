//! Character references: <https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state>

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::base::bytes::find_either;

const LONGEST_NAME: usize = "CounterClockwiseContourIntegral".len();
/// The longest of the names that may be written without a semicolon.
const LONGEST_BARE_NAME: usize = "frac12".len();

static NAMED: LazyLock<FxHashMap<&[u8], &str>> = LazyLock::new(|| {
    entities::ENTITIES.iter().map(|entity| (&entity.entity.as_bytes()[1..], entity.characters)).collect()
});

#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Text,
    Attribute,
}

/// Appends `raw` with its character references decoded.
pub fn decode(raw: &str, context: Context, out: &mut String) {
    let bytes = raw.as_bytes();
    let mut at = 0;
    loop {
        let ampersand = find_either(bytes, at, b'&', b'&');
        out.push_str(&raw[at..ampersand]);
        let Some(rest) = bytes.get(ampersand + 1..) else { return };
        let length = reference(rest, context, out);
        if length.is_none() {
            out.push('&');
        }
        at = ampersand + 1 + length.unwrap_or(0);
    }
}

pub fn decode_attribute(raw: &str) -> String {
    let mut value = String::with_capacity(raw.len());
    decode(raw, Context::Attribute, &mut value);
    value
}

/// Appends the reference that `rest` starts with, and returns its length.
#[inline]
fn reference(rest: &[u8], context: Context, out: &mut String) -> Option<usize> {
    if rest.first() == Some(&b'#') { numeric(rest, out) } else { named(rest, context, out) }
}

fn named(rest: &[u8], context: Context, out: &mut String) -> Option<usize> {
    let (character, length) = match rest {
        [b'a', b'm', b'p', b';', ..] => ('&', 4),
        [b'l', b't', b';', ..] => ('<', 3),
        [b'g', b't', b';', ..] => ('>', 3),
        [b'q', b'u', b'o', b't', b';', ..] => ('"', 5),
        [b'n', b'b', b's', b'p', b';', ..] => ('\u{A0}', 5),
        _ => {
            let (characters, length) = look_up(rest, context)?;
            out.push_str(characters);
            return Some(length);
        }
    };
    out.push(character);
    Some(length)
}

fn look_up(rest: &[u8], context: Context) -> Option<(&'static str, usize)> {
    let entry = |length: usize| Some((*NAMED.get(&rest[..length])?, length));
    let letters = rest.iter().take(LONGEST_NAME).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let terminated = if rest.get(letters) == Some(&b';') { entry(letters + 1) } else { None };
    terminated.or_else(|| match context {
        Context::Text => (2..=letters.min(LONGEST_BARE_NAME)).rev().find_map(entry),
        // `?a=1&copy=2` is a query, not a copyright sign.
        Context::Attribute if rest.get(letters) == Some(&b'=') => None,
        Context::Attribute => entry(letters),
    })
}

fn numeric(rest: &[u8], out: &mut String) -> Option<usize> {
    let (radix, start) = if matches!(rest.get(1), Some(b'x' | b'X')) { (16, 2) } else { (10, 1) };
    let digits = rest[start..].iter().map_while(|&byte| char::from(byte).to_digit(radix));
    let (code, end) =
        digits.fold((0u32, start), |(code, end), digit| (code.saturating_mul(radix).saturating_add(digit), end + 1));
    if end == start {
        return None;
    }
    match code {
        0 => out.push(char::REPLACEMENT_CHARACTER),
        0x80..=0x9F => out.push_str(&encoding_rs::WINDOWS_1252.decode_without_bom_handling(&[code as u8]).0),
        _ => out.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)),
    }
    Some(end + usize::from(rest.get(end) == Some(&b';')))
}

/// The length of the reference to a line feed that `bytes` starts with, if it does.
pub fn line_feed_length(bytes: &[u8]) -> Option<usize> {
    let rest = bytes.strip_prefix(b"&")?;
    let mut decoded = String::new();
    let length = reference(rest, Context::Text, &mut decoded)?;
    (decoded == "\n").then_some(1 + length)
}
