//! What every stage uses: errors, byte scans and text helpers.

pub mod bytes;
mod error;
pub mod forest;
pub mod letters;
pub mod scale;
mod shared;
pub mod text;

pub use error::{Error, Result};
pub use shared::Shared;
