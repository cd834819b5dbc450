//! Reading CSS text. Most of a sheet concerns elements that the page lacks, so it is skipped by its braces, not tokenized.

mod calc;
mod color;
mod condition;
mod scan;
mod sheet;
mod supports;
mod units;
mod values;

pub use color::Color;
pub use condition::{Applies, media_applies};
pub use scan::{Braces, closing_bracket, declarations, skip_opaque, split};
pub use sheet::{Definition, Layer, Layers, Rule, Sink, imports, read};
pub use units::VIEWPORT_WIDTH;
pub use values::{Length, arguments, fraction, function, lowercase, sides, words};
