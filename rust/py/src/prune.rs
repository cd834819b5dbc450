//! Policies, and a page ranked by one.

use pyo3::prelude::*;
use semdom_core::{ContentOptions, Error, Format, Lean, RenderOptions, Request, Task, Term, render};

use crate::errors::to_python;
use crate::page::{Columns, Page};

#[pyclass(frozen, module = "semdom._core")]
pub struct Policy(pub semdom_core::Policy);

#[pymethods]
impl Policy {
    #[new]
    fn new(task: &str, terms: Vec<Term>, hints: Vec<Term>, values: Vec<String>) -> PyResult<Self> {
        let task = Task::from_name(task).ok_or_else(|| unknown("task", task))?;
        semdom_core::Policy::new(task, &terms, &hints, &values).map(Self).map_err(to_python)
    }

    #[cfg(feature = "dev")]
    fn with_model(&self, model: Vec<u8>) -> Self {
        Self(self.0.with_model(model))
    }

    /// The features of each unit of a page, its text, and the names of its controls.
    #[cfg(feature = "dev")]
    fn sample(&self, page: &Page) -> (Vec<u8>, Vec<String>, Vec<Vec<String>>) {
        let sample = semdom_core::dev::RankingSample::new(&page.0, &self.0);
        (sample.features, sample.texts, sample.controls)
    }
}

#[pyclass(frozen, module = "semdom._core")]
pub struct Plan {
    pub page: Py<Page>,
    pub plan: semdom_core::Plan,
    pub options: RenderOptions,
}

#[pymethods]
impl Plan {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "one for each option of `Page.render` that the core applies")]
    fn new(
        py: Python<'_>,
        page: Py<Page>,
        policy: Option<&Policy>,
        focus: Option<u32>,
        format: &str,
        urls: bool,
        images: bool,
        comments: bool,
        lean: &str,
    ) -> PyResult<Self> {
        let format = Format::from_name(format).ok_or_else(|| unknown("format", format))?;
        let options = RenderOptions { format, urls, images };
        let lean = Lean::from_name(lean).ok_or_else(|| unknown("lean", lean))?;
        let content = ContentOptions { comments, lean, plain: format == Format::Text };
        let request = Request { policy: policy.map(|policy| &policy.0), focus, content, render: options };
        let plan = py.detach(|| semdom_core::Plan::new(&page.get().0, request)).map_err(to_python)?;
        Ok(Self { page, plan, options })
    }

    #[getter]
    fn is_outline(&self) -> bool {
        self.plan.is_outline()
    }

    #[getter]
    fn absent_terms(&self) -> Vec<usize> {
        self.plan.absent_terms().to_vec()
    }

    /// The columns for a budget, whether a larger one would add to them, and how much of the budget they take.
    fn render(&self, py: Python<'_>, budget: Option<usize>) -> PyResult<(Columns, bool, usize)> {
        let page = &self.page.get().0;
        let (columns, is_cut, spent) = py.detach(|| {
            let selection = self.plan.select(page, budget);
            (render(page, &selection, self.options), selection.is_cut, selection.spent)
        });
        Ok((Columns::new(py, &columns.map_err(to_python)?)?, is_cut, spent))
    }

    fn outcomes(&self, py: Python<'_>, budget: Option<usize>) -> Vec<(&'static str, Option<f32>)> {
        let outcomes = py.detach(|| self.plan.outcomes(&self.page.get().0, budget));
        outcomes.into_iter().map(|(outcome, score)| (outcome.as_str(), score)).collect()
    }
}

/// The stem of each word of a lower-case phrase.
#[pyfunction]
pub fn stem(phrase: &str) -> String {
    phrase.split(' ').map(semdom_core::stem).collect::<Vec<_>>().join(" ")
}

fn unknown(what: &str, name: &str) -> PyErr {
    to_python(Error::Option(format!("unknown {what} {name:?}")))
}
