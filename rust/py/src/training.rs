//! What `corpus/train` needs of the content scorer.

use pyo3::prelude::*;
use semdom_core::dev::{Sample, block_text};

use crate::errors::to_python;
use crate::page::Page;

#[pyclass(frozen, module = "semdom._core")]
pub struct ContentSample {
    sample: Sample,
    #[pyo3(get)]
    texts: Vec<String>,
}

#[pymethods]
impl ContentSample {
    #[new]
    fn new(page: &Page) -> Self {
        let sample = Sample::new(&page.0.flat(), page.0.groups());
        Self { texts: sample.blocks().map(|block| block_text(&page.0, block)).collect(), sample }
    }

    /// For each passage, whether it is in an element that the selector matches.
    fn within(&self, page: &Page, selector: &str) -> PyResult<Vec<bool>> {
        self.sample.within(&page.0.flat(), selector).map_err(to_python)
    }

    fn peers(&self) -> &[u32] {
        self.sample.peers()
    }

    /// As little-endian `u32`s: the bags' tokens, the bags' ends, the passages' bags and the passages' ends.
    fn bags(&self) -> (Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>) {
        let pack = |numbers: &[u32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let ((tokens, bag_ends), (bags, passage_ends)) = (self.sample.bags(), self.sample.bags_of_passages());
        (pack(tokens), pack(bag_ends), pack(&bags), pack(&passage_ends))
    }

    fn table(&self, model: &[u8]) -> PyResult<(Vec<u8>, Vec<f32>, Vec<bool>)> {
        let table = self.sample.table(model).map_err(to_python)?;
        Ok((table.features, table.logits, table.open))
    }
}

#[pyfunction]
pub fn score_content_with(page: &Page, model: &[u8]) -> PyResult<()> {
    page.0.score_content_with(model).map_err(to_python)
}
