//! The ways in which MIME writes bytes as ASCII.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use encoding_rs::Encoding;

/// <https://www.rfc-editor.org/rfc/rfc2045#section-6.7>
pub fn quoted_printable(encoded: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(encoded.len());
    for line in encoded.split_inclusive(|&byte| byte == b'\n') {
        // Spaces at the end of a line were added on the way. Those that count are escaped.
        let words = line.trim_ascii_end();
        let continued = words.strip_suffix(b"=");
        unescape(continued.unwrap_or(words), &mut decoded);
        decoded.extend((continued.is_none() && line.ends_with(b"\n")).then_some(b'\n'));
    }
    decoded
}

/// Decodes each `=XX`, and keeps any other `=`.
fn unescape(mut rest: &[u8], decoded: &mut Vec<u8>) {
    while let Some(at) = memchr::memchr(b'=', rest) {
        decoded.extend_from_slice(&rest[..at]);
        rest = &rest[at + 1..];
        let digit = |index: usize| char::from(*rest.get(index)?).to_digit(16);
        let byte = digit(0).zip(digit(1)).map(|(high, low)| (high * 16 + low) as u8);
        decoded.push(byte.unwrap_or(b'='));
        rest = &rest[if byte.is_some() { 2 } else { 0 }..];
    }
    decoded.extend_from_slice(rest);
}

/// <https://www.rfc-editor.org/rfc/rfc2045#section-6.8>. Some programs pad each chunk that they write.
pub fn base64(encoded: &[u8]) -> Option<Vec<u8>> {
    let digits: Vec<u8> = encoded.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let mut decoded = Vec::new();
    for chunk in digits.split(|&byte| byte == b'=') {
        STANDARD_NO_PAD.decode_vec(chunk, &mut decoded).ok()?;
    }
    Some(decoded)
}

/// A header's value, if it is all words like `=?utf-8?Q?caf=C3=A9?=`: <https://www.rfc-editor.org/rfc/rfc2047>
pub fn encoded_words(header: &str) -> Option<String> {
    let (mut rest, mut text) = (header, String::new());
    while !rest.is_empty() {
        let (charset, word) = rest.strip_prefix("=?")?.split_once('?')?;
        let (method, word) = word.split_once('?')?;
        let (encoded, later) = word.split_once("?=")?;
        let bytes = match method {
            "B" | "b" => base64(encoded.as_bytes())?,
            "Q" | "q" => quoted_printable(encoded.replace('_', "=20").as_bytes()),
            _ => return None,
        };
        text.push_str(&Encoding::for_label(charset.as_bytes())?.decode_without_bom_handling(&bytes).0);
        rest = later.trim_ascii_start();
    }
    Some(text)
}
