//! Token counts, from the vocabulary that tiktoken-rs carries.

use pyo3::prelude::*;

/// About how many tokens `text` has, without loading the vocabulary.
#[pyfunction]
pub fn estimate_tokens(text: &str) -> usize {
    semdom_core::prune::estimate_tokens(text)
}

/// The number of o200k_base tokens in `text`. The vocabulary is loaded on the first call.
#[pyfunction]
pub fn count_tokens(py: Python<'_>, text: &str) -> usize {
    py.detach(|| tiktoken_rs::o200k_base_singleton().encode_ordinary(text).len())
}
