//! Token counts, from the vocabulary that tiktoken-rs carries.

use pyo3::prelude::*;

/// The number of o200k_base tokens in `text`. The vocabulary is loaded on the first call.
#[pyfunction]
pub fn count_tokens(py: Python<'_>, text: &str) -> usize {
    py.detach(|| tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len())
}
