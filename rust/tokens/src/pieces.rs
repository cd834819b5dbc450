//! Splits text where o200k_base's pattern does. No token spans two pieces.
//!
//! Each function returns the text after its match, and its comment gives its part of the pattern.

use crate::layout::BLOCK;
use crate::layout::class::{LINE_BREAK, LOWER, NUMBER, SIGN, SPACE, UPPER};

static BLOCK_NUMBERS: &[u8] = table!("block_numbers");
static BLOCKS: &[u8] = table!("blocks");

pub fn split(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece;
        (piece, text) = text.split_at(text.len() - after_piece(text)?.len());
        Some(piece)
    })
}

fn after_piece(text: &str) -> Option<&str> {
    let mut chars = text.chars();
    let first = chars.next()?;
    let rest = chars.as_str();
    Some(if is(first, UPPER | LOWER) {
        after_contraction(after_word(text))
    } else if is(first, NUMBER) {
        after_digits(text)
    } else if !is(first, LINE_BREAK) && rest.starts_with(|c| is(c, UPPER | LOWER)) {
        after_contraction(after_word(rest))
    } else if is(first, SIGN) || (first == ' ' && rest.starts_with(|c| is(c, SIGN))) {
        after_all(rest, SIGN).trim_start_matches(['\r', '\n', '/'])
    } else {
        after_spaces(text)
    })
}

/// `UPPER* LOWER+ | UPPER+ LOWER*`
fn after_word(text: &str) -> &str {
    let rest = after_all(text, UPPER);
    if rest.starts_with(|c| is(c, LOWER)) {
        return after_all(rest, LOWER);
    }
    // The first form still matches if the run has a letter without case, and then ends at the last of those.
    let to_last_caseless = text[..text.len() - rest.len()].trim_end_matches(|c| !is(c, LOWER));
    if to_last_caseless.is_empty() { rest } else { &text[to_last_caseless.len()..] }
}

/// `(?i:'s|'t|'re|'ve|'m|'ll|'d)?`, in which the long s is a form of `s`.
fn after_contraction(text: &str) -> &str {
    let Some(rest) = text.strip_prefix('\'') else { return text };
    let is_next = |ending: &&str| rest.get(..ending.len()).is_some_and(|next| next.eq_ignore_ascii_case(ending));
    ["s", "ſ", "t", "re", "ve", "m", "ll", "d"].into_iter().find(is_next).map_or(text, |ending| &rest[ending.len()..])
}

/// `NUMBER{1,3}`
fn after_digits(text: &str) -> &str {
    &text[text.chars().take(3).take_while(|&c| is(c, NUMBER)).map(char::len_utf8).sum()..]
}

/// `\s*[\r\n]+ | \s+(?!\S) | \s+`
fn after_spaces(text: &str) -> &str {
    let rest = after_all(text, SPACE);
    let spaces = &text[..text.len() - rest.len()];
    match (spaces.bytes().rposition(|byte| matches!(byte, b'\r' | b'\n')), spaces.char_indices().next_back()) {
        (Some(line_break), _) => &text[line_break + 1..],
        (None, Some((last @ 1.., _))) if !rest.is_empty() => &text[last..],
        _ => rest,
    }
}

fn after_all(text: &str, classes: u8) -> &str {
    text.trim_start_matches(|c| is(c, classes))
}

fn is(c: char, classes: u8) -> bool {
    let code = c as usize;
    BLOCKS[usize::from(BLOCK_NUMBERS[code / BLOCK]) * BLOCK + code % BLOCK] & classes != 0
}
