//! Reads the page in a line of JSONL, or in a request to the service.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// The UTF-8 that a JSON string stands for.
#[pyfunction]
pub fn unquote_json<'py>(py: Python<'py>, literal: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    let text = py.detach(|| serde_json::from_slice::<String>(literal));
    let text = text.map_err(|error| PyValueError::new_err(error.to_string()))?;
    Ok(PyBytes::new(py, text.as_bytes()))
}
