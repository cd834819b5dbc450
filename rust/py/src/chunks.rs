//! Chunks, laid out by Python and counted by the caller's tokenizer or by our own.

use pyo3::prelude::*;
use semdom_core::{ChunkOptions, Format, Page, Printer, RenderOptions, Selection, render};

use crate::errors::to_python;
use crate::page::Columns;
use crate::prune::Plan;

/// The fields of `semdom.Chunk`.
type Chunk = (String, Vec<String>, Option<String>, usize, Option<u32>);

struct PythonPrinter<'a> {
    page: &'a Page,
    lay_out: Py<PyAny>,
    count: Option<Py<PyAny>>,
}

impl Printer for PythonPrinter<'_> {
    type Error = PyErr;

    fn print(&mut self, selection: &Selection, options: RenderOptions) -> PyResult<String> {
        let columns = render(self.page, selection, options).map_err(to_python)?;
        Python::attach(|py| {
            self.lay_out.call1(py, (Columns::new(py, &columns)?, options.format == Format::Text))?.extract(py)
        })
    }

    fn count(&mut self, texts: &[String]) -> PyResult<Vec<usize>> {
        match &self.count {
            Some(count) => {
                Python::attach(|py| texts.iter().map(|text| count.call1(py, (text,))?.extract(py)).collect())
            }
            None => Ok(texts.iter().map(|text| semdom_tokens::count(text)).collect()),
        }
    }
}

/// `lay_out` takes a chunk's columns, and whether they are plain text in place of the plan's format.
#[pyfunction]
pub fn chunks(
    py: Python<'_>,
    plan: &Plan,
    max_tokens: usize,
    overlap: usize,
    lay_out: Py<PyAny>,
    count: Option<Py<PyAny>>,
) -> PyResult<Vec<Chunk>> {
    let page = &plan.page.get().0;
    let mut printer = PythonPrinter { page, lay_out, count };
    let options = ChunkOptions { max_tokens, overlap, render: plan.options };
    let chunks = py.detach(|| semdom_core::chunks(page, &plan.plan.select(page, None), options, &mut printer))?;
    Ok(chunks.into_iter().map(|chunk| (chunk.text, chunk.headings, chunk.url, chunk.tokens, chunk.id)).collect())
}
