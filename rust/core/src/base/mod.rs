//! What every stage uses: errors, limits, byte scans and text helpers.

pub mod bytes;
mod error;
pub mod forest;
pub mod letters;
mod limits;
pub mod lists;
pub mod numbering;
pub mod parts;
pub mod scale;
mod shared;
pub mod text;

pub use error::{Error, Result};
pub use limits::{HIGHEST_MAX_BYTES, Limits, Quantity};
pub use shared::Shared;
