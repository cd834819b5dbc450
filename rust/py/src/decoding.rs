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
    py.detach(|| {
        let spaced: Vec<u8> = encoded.iter().map(|&byte| if byte == b'+' { b' ' } else { byte }).collect();
        percent_encoding::percent_decode(&spaced).collect()
    })
}
