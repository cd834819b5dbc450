//! Policies, and a page ranked by one.

use pyo3::prelude::*;
use semdom_core::prune::{self, Request, Task};
use semdom_core::render::{self, Format, RenderOptions};
use semdom_core::{Error, content};

use crate::errors::to_python;
use crate::page::{Columns, Page};

#[pyclass(frozen, module = "semdom._core")]
pub struct Policy(pub prune::Policy);

#[pymethods]
impl Policy {
    #[new]
    fn new(task: &str, terms: Vec<Vec<String>>) -> PyResult<Self> {
        let task = Task::from_name(task).ok_or_else(|| unknown("task", task))?;
        Ok(Self(prune::Policy::new(task, &terms)))
    }
}

#[pyclass(frozen, module = "semdom._core")]
pub struct Plan {
    page: Py<Page>,
    plan: prune::Plan,
    options: RenderOptions,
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
        let lean = content::Lean::from_name(lean).ok_or_else(|| unknown("lean", lean))?;
        let content = content::Options { comments, lean, plain: format == Format::Text };
        let request = Request { policy: policy.map(|policy| &policy.0), focus, content, render: options };
        let plan = py.detach(|| prune::Plan::new(&page.get().0, request)).map_err(to_python)?;
        Ok(Self { page, plan, options })
    }

    fn render(&self, py: Python<'_>, budget: Option<usize>) -> PyResult<Columns> {
        let page = &self.page.get().0;
        Columns::new(py, &py.detach(|| render::render(page, &self.plan.select(page, budget), self.options)))
    }
}

fn unknown(what: &str, name: &str) -> PyErr {
    to_python(Error::Option(format!("unknown {what} {name:?}")))
}
