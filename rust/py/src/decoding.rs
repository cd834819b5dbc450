//! Bytes to text, for what comes over HTTP beside a page.

use pyo3::prelude::*;
use semdom_core::encoding_named;

/// Decodes as the core decodes a page. An unknown `charset` is ignored, as browsers ignore it.
#[pyfunction]
pub fn decode(py: Python<'_>, bytes: &[u8], charset: Option<&str>) -> String {
    py.detach(|| semdom_core::decode(bytes, charset.and_then(|name| encoding_named(name).ok())).into_owned())
}

/// A name or value of a URL-encoded form. It stays as bytes, since a posted file may be in any encoding.
#[pyfunction]
pub fn decode_form_value(py: Python<'_>, encoded: &[u8]) -> Vec<u8> {
    py.detach(|| form_decoded(encoded))
}

/// <https://url.spec.whatwg.org/#urlencoded-parsing>. A third of an encoded page is escapes, on which the
/// percent-encoding crate takes three times as long.
fn form_decoded(encoded: &[u8]) -> Vec<u8> {
    const NO_DIGIT: u8 = 16;
    let digits: [u8; 256] =
        std::array::from_fn(|byte| char::from(byte as u8).to_digit(16).map_or(NO_DIGIT, |digit| digit as u8));
    let digit = |at: usize| encoded.get(at).map_or(NO_DIGIT, |&byte| digits[usize::from(byte)]);
    let (mut decoded, mut at) = (Vec::with_capacity(encoded.len()), 0);
    while let Some(&byte) = encoded.get(at) {
        if byte == b'%' && (digit(at + 1) | digit(at + 2)) < NO_DIGIT {
            decoded.push(digit(at + 1) << 4 | digit(at + 2));
            at += 3;
        } else {
            decoded.push(if byte == b'+' { b' ' } else { byte });
            at += 1;
        }
    }
    decoded
}
