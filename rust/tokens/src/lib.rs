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
mod recent;
mod vocabulary;

/// A longer word, or run of spaces or signs, is counted in parts, since merging takes 50 times its size in memory.
const MOST_PIECE_BYTES: usize = 4_000_000;

/// The text of a special token, such as `<|endoftext|>`, counts as ordinary text.
pub fn count(text: &str) -> usize {
    let mut merger = merge::Merger::default();
    let pieces = pieces::split(text).flat_map(|piece| piece.as_bytes().chunks(MOST_PIECE_BYTES));
    recent::with(|recent| pieces.map(|piece| recent.get_or(piece, || merger.count(piece))).sum())
}
