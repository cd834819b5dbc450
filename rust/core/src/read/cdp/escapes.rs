//! Finding the end of a JSON string, and unescaping it. The two are apart because scripts are much of a snapshot, are
//! full of escapes, and are never read.

use std::borrow::Cow;

use wide::u8x16;

use crate::base::bytes::find_either;

/// The offset of the quote that ends the string whose content begins at `start`.
pub fn closing_quote(json: &[u8], start: usize) -> Option<usize> {
    let is_closing = |&at: &usize| json[start..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0;
    let mut at = start;
    while let Some(chunk) = json[at..].first_chunk() {
        let find = |byte| u8x16::new(*chunk).cmp_eq(u8x16::splat(byte)).move_mask();
        let backslashes = find(b'\\');
        // A quote after exactly one backslash is escaped. At the chunk's start that cannot be seen.
        let mut quotes = find(b'"') & !(backslashes << 1 & !(backslashes << 2) & !0b11);
        while quotes != 0 {
            let quote = at + quotes.trailing_zeros() as usize;
            if is_closing(&quote) {
                return Some(quote);
            }
            quotes &= quotes - 1;
        }
        at += chunk.len();
    }
    (at..json.len()).filter(|&at| json[at] == b'"').find(is_closing)
}

pub fn unescaped(raw: &str) -> Cow<'_, str> {
    if find_either(raw.as_bytes(), 0, b'\\', 0) == raw.len() {
        return Cow::Borrowed(raw);
    }
    let mut text = String::with_capacity(raw.len());
    unescape(raw, &mut text);
    Cow::Owned(text)
}

/// Appends a string's value, less any NULs: only a script can put one in a page, and later stages count on none.
pub fn unescape(raw: &str, out: &mut String) {
    let (bytes, mut at) = (raw.as_bytes(), 0);
    loop {
        let stop = find_either(bytes, at, b'\\', 0);
        out.push_str(&raw[at..stop]);
        let (character, length) = match bytes[stop..] {
            [] => return,
            [b'\\', b'u', ..] => unicode_escape(&bytes[stop..]).unwrap_or(('\\', 1)),
            [b'\\', b'b', ..] => ('\u{8}', 2),
            [b'\\', b'f', ..] => ('\u{C}', 2),
            [b'\\', b'n', ..] => ('\n', 2),
            [b'\\', b'r', ..] => ('\r', 2),
            [b'\\', b't', ..] => ('\t', 2),
            [b'\\', literal @ (b'"' | b'\\' | b'/'), ..] => (literal.into(), 2),
            [byte, ..] => (byte.into(), 1),
        };
        if character != '\0' {
            out.push(character);
        }
        at = stop + length;
    }
}

/// The character of a `\u` escape, and the escape's length. A script can leave half a surrogate pair in a page.
fn unicode_escape(bytes: &[u8]) -> Option<(char, usize)> {
    let unit = |at: usize| {
        let digits = bytes.get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0u16, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
    };
    let units = std::iter::once(unit(0)?).chain(std::iter::once(6).filter_map(unit));
    let character = char::decode_utf16(units).next()?.unwrap_or(char::REPLACEMENT_CHARACTER);
    Some((character, 6 * character.len_utf16()))
}
