//! Token counts.

use pyo3::prelude::*;

/// About how many tokens `text` has, without looking any up.
#[pyfunction]
pub fn estimate_tokens(text: &str) -> usize {
    semdom_core::estimate_tokens(text)
}

/// The number of o200k_base tokens in `text`.
#[pyfunction]
pub fn count_tokens(py: Python<'_>, text: &str) -> usize {
    py.detach(|| semdom_tokens::count(text))
}
