//! A block's text as runs of words, with what every format puts between them.

use crate::base::bytes::ByteSet;
use crate::flatten::{Block, CELL_BREAK, Extent, MarkKind, OBJECT};
use crate::page::Page;

/// What follows a run of words inside a block.
#[derive(Clone, Copy)]
pub enum Break {
    Line,
    Cell,
    /// An object, or the end of the text.
    None,
}

pub fn runs(text: &str) -> impl Iterator<Item = (&str, Break)> {
    const BREAKS: ByteSet<3> = ByteSet::of(&[b'\n', CELL_BREAK as u8, OBJECT as u8]);
    let mut rest = Some(text);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let text = rest.take()?;
            let Some(at) = BREAKS.find(text.as_bytes()) else {
                return Some((text, Break::None));
            };
            rest = Some(&text[at + 1..]);
            let after = match char::from(text.as_bytes()[at]) {
                '\n' => Break::Line,
                CELL_BREAK => Break::Cell,
                _ => Break::None,
            };
            Some((&text[..at], after))
        },
    )
}

/// The sign that keeps a raised or lowered number from fusing with what it follows, in a format with no markup for it.
pub fn script_sign(kind: MarkKind, before: &str, script: &str) -> Option<char> {
    let last = before.chars().next_back()?;
    let is_number = script.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '−'));
    let is_variable = script.len() == 1 && script.starts_with(|c: char| c.is_ascii_lowercase());
    match kind {
        MarkKind::Superscript if last.is_ascii_digit() && (is_number || is_variable) => Some('^'),
        MarkKind::Subscript if last.is_ascii_digit() && is_number => Some('_'),
        _ => None,
    }
}

/// The cell breaks that put a part of a row in its own column.
pub fn skipped_cells(page: &Page, block: &Block, text: Extent) -> String {
    let before = &page.flow.text[block.text.start as usize..text.start as usize];
    "\t".repeat(memchr::memchr_iter(b'\t', before.as_bytes()).count())
}
