//! Reading CSS text. Most of a sheet concerns elements that the page lacks, so it is skipped by its braces, not tokenized.

mod color;
mod condition;
mod scan;
mod sheet;
mod values;

pub use color::Color;
pub use condition::media_matches;
pub use scan::{closing_bracket, declarations, split};
pub use sheet::{Layer, Layers, Rule, Sink, imports, read};
pub use values::{Length, arguments, fraction, function, lowercase, sides, words};
