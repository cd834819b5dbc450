//! What elements and words mean: roles and names, formulas, metadata, and values such as prices and dates.

pub mod aria;
pub mod embeds;
pub mod html;
pub mod math;
pub mod metadata;
pub mod values;
