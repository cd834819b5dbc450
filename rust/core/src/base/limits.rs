//! How large a page may be. At the default limits, converting one fits in 4 GB. See docs/limits.md.

use super::{Error, Result};

const DEFAULT_MAX_BYTES: usize = 100_000_000;
/// Spans have 32 bits, and decoding can triple a page.
pub const HIGHEST_MAX_BYTES: usize = 1_000_000_000;

/// What a page can have too much of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    /// After decompression.
    Bytes,
    /// The nodes of the tree and their attributes.
    Nodes,
    /// The blocks of the flow and their marks.
    Blocks,
    /// The same for an intent, records or a diff, which keep about a kilobyte for each.
    AnalysedBlocks,
    /// The characters of Markdown input at which its parser may keep an entry.
    MarkdownSigns,
    OutputBytes,
}

/// A `max_bytes` above the default raises the other limits in proportion. One below it leaves them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    max_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self::new(DEFAULT_MAX_BYTES)
    }
}

impl Limits {
    pub fn new(max_bytes: usize) -> Self {
        Self { max_bytes: max_bytes.min(HIGHEST_MAX_BYTES) }
    }

    pub fn most(self, quantity: Quantity) -> usize {
        let scale = self.max_bytes.max(DEFAULT_MAX_BYTES);
        match quantity {
            Quantity::Bytes => self.max_bytes,
            Quantity::Nodes => scale / 5,
            Quantity::Blocks | Quantity::MarkdownSigns => scale / 40,
            Quantity::AnalysedBlocks => scale / 100,
            Quantity::OutputBytes => scale.saturating_mul(5),
        }
    }

    pub fn check(self, quantity: Quantity, amount: usize) -> Result<()> {
        if amount > self.most(quantity) { Err(self.exceeded(quantity)) } else { Ok(()) }
    }

    #[cold]
    pub fn exceeded(self, quantity: Quantity) -> Error {
        let most = self.most(quantity);
        let fault = match quantity {
            Quantity::Bytes => format!("the page is larger than the limit of {most} bytes"),
            Quantity::Nodes => format!("the page is over the limit of {most} elements, texts and attributes"),
            Quantity::Blocks => format!("the page is over the limit of {most} blocks, links and other marks"),
            Quantity::AnalysedBlocks => format!(
                "the page is over the limit of {most} blocks, links and other marks for an intent, records or a diff"
            ),
            Quantity::MarkdownSigns => {
                format!("the Markdown is over the limit of {most} line ends and signs of markup")
            }
            Quantity::OutputBytes => format!("the output would be larger than the limit of {most} bytes"),
        };
        Error::TooLarge(match quantity {
            _ if self.max_bytes == HIGHEST_MAX_BYTES => format!("{fault}, which cannot be raised"),
            Quantity::Bytes => format!("{fault}; raise it with max_bytes (--max-bytes)"),
            _ => format!(
                "{fault}; raise it with a max_bytes (--max-bytes) above {}",
                self.max_bytes.max(DEFAULT_MAX_BYTES)
            ),
        })
    }
}
