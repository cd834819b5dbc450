//! What counts as a space, and which characters never reach any output.

use std::borrow::Cow;

use crate::base::bytes::{ByteSet, find_in_step, find_opening};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CharClass {
    Printed,
    Space,
    /// Control characters, and invisible ones that only split words or smuggle text.
    Dropped,
}

pub fn classify(c: char) -> CharClass {
    match c {
        ' ' | '\t'..='\r' | '\u{85}' | '\u{a0}' | '\u{2000}'..='\u{200a}' => CharClass::Space,
        '\u{2028}' | '\u{2029}' | '\u{202f}' | '\u{205f}' | '\u{3000}' | '\u{1680}' => CharClass::Space,
        '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => CharClass::Dropped,
        // Private use, which is icon fonts; and Unicode's tag characters, an invisible copy of ASCII.
        '\u{e000}'..='\u{f8ff}' | '\u{e0000}'..='\u{e007f}' => CharClass::Dropped,
        _ => CharClass::Printed,
    }
}

/// Bytes that may start a character other than a printed one.
#[inline(always)]
fn may_not_print(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | 0x7f | 0xc2 | 0xe1..=0xe3 | 0xee | 0xef | 0xf3)
}

/// The length of the start of `text` that is normal as it stands: printed characters, and single spaces between them.
#[inline]
pub fn normal_prefix(text: &str) -> usize {
    let bytes = text.as_bytes();
    let prints_at = |at: usize| match bytes.get(at) {
        Some(&byte) if may_not_print(byte) => byte >= 0x80 && is_printed_at(text, at),
        other => other.is_some(),
    };
    let mut at = if bytes.first() == Some(&b' ') { 0 } else { normal_ascii_prefix(bytes) };
    while at < bytes.len() && (prints_at(at) || (at > 0 && bytes.get(at) == Some(&b' ') && prints_at(at + 1))) {
        at += 1;
        at += normal_ascii_prefix(&bytes[at..]);
    }
    at
}

#[inline(never)]
fn is_printed_at(text: &str, at: usize) -> bool {
    text[at..].chars().next().is_some_and(|c| classify(c) == CharClass::Printed)
}

/// How many bytes are surely normal: printed ASCII, or a space before that.
#[inline(always)]
fn normal_ascii_prefix(bytes: &[u8]) -> usize {
    const PRINTED: ByteSet<0, 1> = ByteSet::of(b"").with_ranges([(b'!', b'~')]);
    let Some((last, before_last)) = bytes.split_last() else { return 0 };
    let odd = find_in_step(
        [before_last, &bytes[1..]],
        #[inline(always)]
        |[these, next]| 0xffff ^ (PRINTED.hits(these) | (ByteSet::of(b" ").hits(these) & PRINTED.hits(next))),
    );
    odd.unwrap_or(before_last.len() + usize::from(last.is_ascii_graphic()))
}

/// `text` on one line, with single spaces and nothing unprintable.
pub fn normalise(text: &str) -> Cow<'_, str> {
    let (mut normal, mut rest, mut is_space_due) = (Cow::Borrowed(""), text, false);
    while let Some(first) = rest.chars().next() {
        let (words, after) = rest.split_at(normal_prefix(rest));
        if words.is_empty() {
            is_space_due |= classify(first) == CharClass::Space;
            rest = &rest[first.len_utf8()..];
            continue;
        }
        if normal.is_empty() {
            normal = words.into();
        } else {
            normal.to_mut().extend([if is_space_due { " " } else { "" }, words]);
        }
        (rest, is_space_due) = (after, false);
    }
    normal
}

/// At most `chars` characters of `text`, with an ellipsis where more followed.
pub fn clip(text: &str, chars: usize) -> Cow<'_, str> {
    match text.char_indices().nth(chars) {
        Some((end, _)) => Cow::Owned(format!("{}…", text[..end].trim_end())),
        None => Cow::Borrowed(text),
    }
}

/// `text` as it is written in HTML, between tags or in double quotes.
pub fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// Whether `text` holds one of these, in any case. They are given in lower case.
#[inline(always)]
pub fn mentions(text: &str, parts: &[&str]) -> bool {
    // Inlined, the search for a few parts compiles to a few comparisons, and most texts end there.
    next_opening(text.as_bytes(), parts).is_some_and(|at| mentions_from(&text.as_bytes()[at..], parts))
}

#[inline(always)]
fn next_opening(bytes: &[u8], parts: &[&str]) -> Option<usize> {
    if parts.iter().any(|part| part.len() < 3) { (!bytes.is_empty()).then_some(0) } else { find_opening(bytes, parts) }
}

#[inline(never)]
fn mentions_from(mut rest: &[u8], parts: &[&str]) -> bool {
    while !parts.iter().any(|part| rest.get(..part.len()).is_some_and(|own| own.eq_ignore_ascii_case(part.as_bytes())))
    {
        let Some(at) = next_opening(&rest[1..], parts) else { return false };
        rest = &rest[1 + at..];
    }
    true
}

/// Whether the words of `part` are all in `whole`, in order, whatever their case.
pub fn has_all_words(whole: &str, part: &str) -> bool {
    if whole == part {
        return true;
    }
    // Short texts in ASCII, as most names are, need no copies in lower case.
    if whole.len() <= 200 && whole.is_ascii() && part.is_ascii() {
        let mut rest = whole.as_bytes();
        return part.as_bytes().split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).all(
            |word| {
                let at = rest.windows(word.len()).position(|own| own.eq_ignore_ascii_case(word));
                at.inspect(|at| rest = &rest[at + word.len()..]).is_some()
            },
        );
    }
    let whole = whole.to_lowercase();
    let mut rest = whole.as_str();
    part.to_lowercase().split(|c: char| !c.is_alphanumeric()).all(|word| match rest.find(word) {
        Some(at) => {
            rest = &rest[at + word.len()..];
            true
        }
        None => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalises_spaces_and_drops_the_unprintable() {
        assert_eq!(normalise(" a\u{a0}\n b\u{ad}c\u{2028}d\u{e0041}\0 "), "a bc d");
    }

    #[test]
    fn the_normal_prefix_ends_at_the_same_place_at_every_alignment() {
        for length in 1..40 {
            for tail in ["", " ", "  x", "\nx", " \nx", "\u{7f}", " \u{a0}x", " \u{7f}"] {
                let head = "a b".repeat(length)[..length].trim_end().to_owned();
                assert_eq!(normal_prefix(&format!("{head}{tail}")), head.len());
                assert_eq!(normal_prefix(&format!("{head}{tail}\n padding to fill a chunk")), head.len());
            }
        }
    }

    #[test]
    fn finds_a_part_at_every_place_and_in_any_case() {
        for before in 0..40 {
            for after in [0, 1, 20] {
                let text =
                    |middle: &str| ["tit".repeat(14)[..before].to_owned(), middle.into(), "x".repeat(after)].concat();
                assert!(mentions(&text("Title"), &["hero", "title"]) && mentions(&text("SUB"), &["sub"]));
                assert!(mentions(&text("By"), &["by"]) && !mentions(&text("call\rout"), &["call-out", "title"]));
            }
        }
    }

    #[test]
    fn finds_words_in_order() {
        assert!(has_all_words("Go to the next page", "Next →"));
        assert!(!has_all_words("Close", "Not now"));
    }
}
