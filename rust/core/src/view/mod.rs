//! A node's line in the semantic view, which is also what the node costs, and the options of every format.

mod joining;
mod line;
mod option_filter;
mod runs;

pub use joining::{JoinKey, Joined, Joining};
pub use line::{ViewWriter, escape};
pub use option_filter::OptionFilter;
pub use runs::{Break, runs, script_sign, skipped_cells};

/// Room for all but the longest blocks, so that a writer's buffer seldom grows.
pub const USUAL_BLOCK_BYTES: usize = 2048;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Semantic,
    Markdown,
    Text,
    Json,
}

impl Format {
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "semantic" => Self::Semantic,
            "markdown" => Self::Markdown,
            "text" => Self::Text,
            "json" => Self::Json,
            _ => return None,
        })
    }

    /// Whether the format prints nodes that an agent can act on, rather than the content alone.
    pub fn has_ids(self) -> bool {
        matches!(self, Self::Semantic | Self::Json)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct RenderOptions {
    pub format: Format,
    pub urls: bool,
    pub images: bool,
}
