//! Token counts, from the vocabulary that tiktoken-rs carries.

use pyo3::prelude::*;

/// About how many tokens `text` has, without loading the vocabulary.
#[pyfunction]
pub fn estimate_tokens(text: &str) -> usize {
    semdom_core::estimate_tokens(text)
}

/// The number of o200k_base tokens in `text`. The vocabulary is loaded on the first call.
#[pyfunction]
pub fn count_tokens(py: Python<'_>, text: &str) -> usize {
    py.detach(|| o200k_tokens(text))
}

pub fn o200k_tokens(text: &str) -> usize {
    parts(text).map(|part| tiktoken_rs::o200k_base_singleton().encode_ordinary(part).len()).sum()
}

/// `text` whole, unless it has a run of whitespace so long that tiktoken's pattern would overflow its stack.
fn parts(text: &str) -> impl Iterator<Item = &str> {
    const MOST_SPACES: usize = 1 << 17;
    let mut spaces = 0;
    text.split_inclusive(move |c: char| {
        spaces = if c.is_whitespace() { spaces % MOST_SPACES + 1 } else { 0 };
        spaces == MOST_SPACES
    })
}
