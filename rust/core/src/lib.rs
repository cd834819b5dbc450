//! The core of semdom: from a page's bytes to the blocks that a task needs.

pub mod aria;
pub mod decode;
pub mod dom;
pub mod html;
pub mod source;

pub mod error;
pub mod math;
pub mod selector;
pub mod style;

pub use error::{Error, Result};
