//! A parsed page, and its rendering.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyList};
use semdom_core::{Input, InputFormat, Kind, Limits, Page as CorePage, ParseOptions, ReadOptions, Shared, normalise};

use crate::errors::to_python;

#[derive(FromPyObject)]
pub enum Source {
    Bytes(PyBackedBytes),
    Text(PyBackedStr),
}

#[pyclass(frozen, module = "semdom._core")]
pub struct Page(pub CorePage);

#[pymethods]
impl Page {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "one for each option of `semdom.parse`")]
    fn new(
        py: Python<'_>,
        source: Source,
        url: Option<&str>,
        encoding: Option<&str>,
        input_format: &str,
        folder: Option<PathBuf>,
        root: Option<PathBuf>,
        select: Option<&str>,
        exclude: Option<&str>,
        include_hidden: bool,
        max_bytes: usize,
        stylesheet_at: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let input = match source {
            Source::Bytes(bytes) => Input::Bytes(Shared::new(bytes)),
            Source::Text(text) => Input::Text(Shared::new(text)),
        };
        let format = InputFormat::from_name(input_format).unwrap_or_default();
        let (folder, root) = (folder.as_deref(), root.as_deref());
        let read = ReadOptions { format, encoding, limits: Limits::new(max_bytes) };
        let ask = stylesheet_at.map(|callback| {
            move |url: &str| Python::attach(|py| callback.bind(py).call1((url,)).and_then(|text| text.extract()).ok())
        });
        let stylesheet_at = ask.as_ref().map(|ask| ask as _);
        let options = ParseOptions { read, url, folder, root, stylesheet_at, select, exclude, include_hidden };
        py.detach(|| CorePage::parse(input, &options)).map(Self).map_err(to_python)
    }

    #[getter]
    fn title(&self) -> &str {
        &self.0.title
    }

    #[getter]
    fn url(&self) -> Option<&str> {
        self.0.url.as_deref()
    }

    #[getter]
    fn raw_nodes(&self) -> usize {
        self.0.dom.node_count() - 1
    }

    #[getter]
    fn is_empty(&self) -> bool {
        self.0.flow.blocks.is_empty()
    }

    #[getter]
    fn style_limit(&self) -> Option<&'static str> {
        self.0.style_limit()
    }

    #[getter]
    fn is_script_shell(&self) -> bool {
        self.0.is_script_shell()
    }

    #[getter]
    fn has_modal(&self) -> bool {
        self.0.modal().is_some()
    }

    fn linked_sheets(&self) -> Vec<(String, String)> {
        self.0.linked_sheets.clone()
    }

    fn refresh(&self) -> Option<(&str, Option<&str>)> {
        self.0.refresh()
    }

    fn next_url(&self, py: Python<'_>) -> Option<String> {
        py.detach(|| self.0.next_url())
    }

    fn next_links(&self) -> Vec<u32> {
        self.0.next_links().into_iter().map(|node| self.0.id_of(node)).collect()
    }

    fn metadata<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let found = py.detach(|| self.0.metadata());
        let fields = PyDict::new(py);
        fields.set_item("title", &found.title)?;
        fields.set_item("authors", &found.authors)?;
        fields.set_item("date", &found.date)?;
        fields.set_item("language", &found.language)?;
        fields.set_item("description", &found.description)?;
        fields.set_item("site", &found.site)?;
        fields.set_item("canonical_url", &found.canonical_url)?;
        Ok(fields)
    }

    fn title_language_and_date(&self, py: Python<'_>) -> (Option<String>, Option<String>, Option<String>) {
        let found = py.detach(|| self.0.metadata_without_authors());
        (found.title, found.language, found.date)
    }

    fn structure(&self) -> Vec<String> {
        semdom_core::structure(&self.0)
    }

    fn element(&self, py: Python<'_>, id: u32) -> Option<String> {
        py.detach(|| self.0.node_with_id(id).map(|node| semdom_core::describe(&self.0, node)))
    }
}

/// Python's name for each value in `Columns.kinds`.
pub const KINDS: &[(&str, Kind)] =
    &[("TEXT", Kind::Text), ("CODE", Kind::Code), ("HEADER_ROW", Kind::HeaderRow), ("ROW", Kind::Row)];

#[pyclass(frozen, get_all, module = "semdom._core")]
pub struct Columns {
    kinds: Py<PyBytes>,
    indents: Py<PyDict>,
    texts: Py<PyList>,
    nodes: usize,
}

impl Columns {
    pub fn new(py: Python<'_>, columns: &semdom_core::Columns) -> PyResult<Self> {
        Ok(Self {
            kinds: PyBytes::new(py, &columns.kinds).unbind(),
            indents: columns.indents.iter().into_py_dict(py)?.unbind(),
            texts: PyList::new(py, columns.texts())?.unbind(),
            nodes: columns.nodes,
        })
    }
}

/// Text on one line, escaped as the view escapes it.
#[pyfunction]
pub fn escape(line: &str) -> String {
    let mut out = String::new();
    semdom_core::escape(&mut out, &normalise(line), false);
    out
}
