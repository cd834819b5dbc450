//! Hashes for the records of a batch. Python's `hashlib` would load OpenSSL, at 3 MB in each worker.

use pyo3::prelude::*;
use sha2::{Digest, Sha256};

#[pyfunction]
pub fn sha256(data: &[u8]) -> [u8; 32] {
    Sha256::digest(data).into()
}
