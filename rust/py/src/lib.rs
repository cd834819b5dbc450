//! Python bindings for `semdom-core`, and nothing else. `python/semdom/_core.pyi` gives their types.

mod errors;
mod page;
mod prune;
mod tokens;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    use super::page::{Columns, Page, escape};

    #[pymodule_export]
    use super::prune::{Plan, Policy};

    #[pymodule_export]
    use super::tokens::count_tokens;
}
