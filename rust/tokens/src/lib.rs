//! Counts tokens exactly as tiktoken's o200k_base does.
//!
//! The tokenizer libraries build or deserialise their tables on first use, which takes about as long as all the rest of
//! a command. These tables are written by `build.rs`, and read where they lie in the binary.

macro_rules! table {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

mod layout;
mod merge;
mod pieces;
mod vocabulary;

/// The text of a special token, such as `<|endoftext|>`, counts as ordinary text.
pub fn count(text: &str) -> usize {
    let mut merger = merge::Merger::default();
    pieces::split(text).map(|piece| merger.count(piece.as_bytes())).sum()
}
