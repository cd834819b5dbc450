//! Python bindings for `semdom-core`, and nothing else. `python/semdom/_core.pyi` gives their types.

mod chunks;
#[cfg(feature = "dev")]
mod controls;
mod decoding;
mod diff;
mod errors;
mod hashing;
mod json;
mod live;
mod options;
mod page;
mod prune;
mod records;
mod report;
mod tokens;
#[cfg(feature = "dev")]
mod training;
#[cfg(feature = "dev")]
mod tree;

// A conversion makes thousands of small allocations and a few large ones, which the system's allocator maps afresh.
// `.cargo/config.toml` has its settings.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pyo3::pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        super::page::KINDS.iter().try_for_each(|&(name, kind)| module.add(name, kind as u8))
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const HIGHEST_MAX_BYTES: usize = semdom_core::HIGHEST_MAX_BYTES;

    #[pymodule_export]
    const SNAPSHOT_VERSION: u32 = semdom_core::SNAPSHOT_VERSION;

    #[pymodule_export]
    const COMPUTED_STYLES: &[&str] = semdom_core::COMPUTED_STYLES;

    #[cfg(feature = "dev")]
    #[pymodule_export]
    use super::training::{ContentSample, score_content_with};

    #[cfg(feature = "dev")]
    #[pymodule_export]
    use super::tree::dump_tree;

    #[cfg(feature = "dev")]
    #[pymodule_export]
    use super::controls::dump_controls;

    #[pymodule_export]
    use super::live::{
        Registry, controls_of, first_id_within, id_after_repeated_top, ids_to_save, invalid_fields, source_of,
    };

    #[pymodule_export]
    use super::decoding::{decode, decode_form_value};

    #[pymodule_export]
    use super::chunks::chunks;

    #[pymodule_export]
    use super::diff::compare;

    #[pymodule_export]
    use super::options::{check_encoding, check_selector};

    #[pymodule_export]
    use super::records::{declared_data, record_blocks, record_fields};

    #[pymodule_export]
    use super::report::{audit_entries, audit_markup};

    #[pymodule_export]
    use super::page::{Columns, Page, escape};

    #[pymodule_export]
    use super::prune::{Plan, Policy, stem};

    #[pymodule_export]
    use super::hashing::sha256;

    #[pymodule_export]
    use super::json::unquote_json;

    #[pymodule_export]
    use super::tokens::{count_tokens, estimate_tokens};
}
