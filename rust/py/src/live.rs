//! What a live session needs: lasting ids, and the way from an id to the browser's own name for its element.

use std::collections::HashMap;

use pyo3::prelude::*;
use semdom_core::SourceKey;

use crate::page::Page;

#[pyclass(module = "semdom._core")]
pub struct Registry(semdom_core::Registry);

#[pymethods]
impl Registry {
    #[new]
    fn new(series: String) -> Self {
        Self(semdom_core::Registry::new(series))
    }

    fn reserve(&mut self) -> u32 {
        self.0.reserve()
    }

    fn number(&mut self, page: &Page, documents: HashMap<String, String>) {
        self.0.number(&page.0, &documents.into_iter().collect());
    }
}

#[pyfunction]
pub fn source_of(page: &Page, id: u32) -> Option<(String, u32)> {
    page.0.source_of(id).map(|key| (key.frame_id.to_owned(), key.backend_node_id))
}

#[pyfunction]
pub fn first_id_within(page: &Page, frame_id: &str, backend_node_id: u32) -> Option<u32> {
    page.0.first_id_within(SourceKey { frame_id, backend_node_id })
}

/// The value of a snapshot's `ids`, as JSON.
#[pyfunction]
pub fn ids_to_save(page: &Page) -> Option<String> {
    page.0.ids_to_save().map(|ids| ids.to_json())
}

/// Each field and button as its id, role and name, and whether it is a field.
#[pyfunction]
pub fn controls_of(page: &Page) -> Vec<(u32, &'static str, String, bool)> {
    page.0.controls().into_iter().map(|control| (control.id, control.role, control.name, control.is_field)).collect()
}

/// Each invalid field as its id, role, name and error.
#[pyfunction]
pub fn invalid_fields(page: &Page) -> Vec<(u32, &'static str, String, String)> {
    page.0.invalid_fields().into_iter().map(|(field, error)| (field.id, field.role, field.name, error)).collect()
}

#[pyfunction]
pub fn id_after_repeated_top(page: &Page, earlier: &Page) -> Option<u32> {
    page.0.id_after_repeated_top(&earlier.0)
}
