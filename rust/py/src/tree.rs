//! The tree that a source becomes, as text, for tests of the readers.

use pyo3::prelude::*;
use semdom_core::dev::{decode, html, read};
use semdom_core::{Input, ReadOptions};

use crate::errors::to_python;

/// With `light`, the source is HTML and the tree is as the standard's parser leaves it.
#[pyfunction]
#[pyo3(signature = (source, *, light = false, encoding = None))]
pub fn dump_tree(source: &[u8], light: bool, encoding: Option<&str>) -> PyResult<String> {
    let dom = if light {
        let encoding = encoding.map(decode::encoding_named).transpose().map_err(to_python)?;
        html::parse_light_tree(decode::decode(source, encoding).into_owned())
    } else {
        read(Input::Bytes(source.into()), &ReadOptions { encoding, ..ReadOptions::default() }).map_err(to_python)?.dom
    };
    Ok(html::dump(&dom))
}
