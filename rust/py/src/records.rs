//! A page's records, as tuples in the order of the fields of `semdom.records`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use semdom_core::{Place, Records};

use crate::errors::to_python;
use crate::page::Page;

fn list<'py, T: Send, Row: IntoPyObject<'py>>(
    py: Python<'py>,
    page: &Page,
    find: impl FnOnce(&Records<'_>) -> Vec<T> + Send,
    row: impl FnMut(T) -> Row,
) -> PyResult<Bound<'py, PyList>> {
    page.0.check_analysable().map_err(to_python)?;
    PyList::new(py, py.detach(|| find(&Records::new(&page.0))).into_iter().map(row))
}

#[pyfunction]
pub fn record_fields<'py>(py: Python<'py>, page: &Page, kind: &str) -> PyResult<Bound<'py, PyList>> {
    match kind {
        "offers" => list(
            py,
            page,
            |all| all.offers(),
            |it| (it.name, it.amount, it.currency, it.period, it.was, it.sku, it.availability, it.url, it.place.id),
        ),
        "posts" => list(py, page, |all| all.posts(), |it| (it.author, it.date, it.text, it.parent, it.place.id)),
        "items" => list(py, page, |all| all.items(), |it| (it.title, it.url, it.text, it.image, it.date, it.place.id)),
        "tables" => list(py, page, |all| all.tables(), |it| (it.caption, it.header, it.rows, it.place.id)),
        "links" => list(py, page, |all| all.links(), |it| (it.text, it.url, it.part, it.place.id)),
        _ => Err(PyValueError::new_err(format!("unknown kind of record {kind:?}"))),
    }
}

/// The first block of each record, and the one after its last.
#[pyfunction]
pub fn record_blocks<'py>(py: Python<'py>, page: &Page, kind: &str) -> PyResult<Bound<'py, PyList>> {
    let ends = |place: Place| (place.blocks.start, place.blocks.end);
    match kind {
        "offers" => list(py, page, |all| all.offers(), |offer| ends(offer.place)),
        "posts" => list(py, page, |all| all.posts(), |post| ends(post.place)),
        "items" => list(py, page, |all| all.items(), |item| ends(item.place)),
        "tables" => list(py, page, |all| all.tables(), |table| ends(table.place)),
        _ => Err(PyValueError::new_err(format!("unknown kind of record {kind:?}"))),
    }
}

/// A JSON array, and whether all that the page declares is in it.
#[pyfunction]
pub fn declared_data(py: Python<'_>, page: &Page) -> (String, bool) {
    py.detach(|| {
        let (objects, is_whole) = page.0.declared_data();
        (serde_json::Value::Array(objects).to_string(), is_whole)
    })
}
