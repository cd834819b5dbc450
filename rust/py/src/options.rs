//! Checks the options that only the core can read, before there is a page to apply them to.

use pyo3::prelude::*;
use semdom_core::{Selector, encoding_named};

use crate::errors::to_python;

#[pyfunction]
pub fn check_selector(css: &str) -> PyResult<()> {
    Selector::parse(css).map(drop).map_err(to_python)
}

#[pyfunction]
pub fn check_encoding(name: &str) -> PyResult<()> {
    encoding_named(name).map(drop).map_err(to_python)
}
