//! Passing over the rules that cannot match, as most cannot, on one look at their classes and ids.

use super::keys::KeyName;
use super::prefilter::{identifier, is_never_matched};
use crate::base::bytes::ByteSet;
use crate::style::css::{lowercase, skip_opaque};

/// Commas, brackets, quotes, escapes and comments, and whatever ends a list of selectors.
const STRUCTURE: ByteSet<7, 2> = ByteSet::of(b"\"/,;@{}").with_ranges([(b'\'', b')'), (b'[', b']')]);
/// The same, with what begins a class, an id or a pseudo-class.
const STRUCTURE_AND_NAMES: ByteSet<4, 5> =
    ByteSet::of(b",@{}").with_ranges([(b'"', b'#'), (b'\'', b')'), (b'.', b'/'), (b':', b';'), (b'[', b']')]);

/// If `sheet` begins with a style rule that matches nothing on the page, the place of its opening brace.
#[inline(always)]
pub fn unmatched_prelude(sheet: &str, mut page_has: impl FnMut(KeyName) -> bool) -> Option<usize> {
    let bytes = sheet.as_bytes();
    let (mut position, mut brackets, mut may_match) = (0, 0usize, true);
    let mut ignored_bracket = usize::MAX;
    loop {
        let rest = bytes.get(position..)?;
        let start = position
            + match rest {
                [b'.', ..] if may_match && brackets == 0 => 0,
                [b'{', ..] => 0,
                _ if may_match && brackets == 0 => STRUCTURE_AND_NAMES.find(rest)?,
                _ => STRUCTURE.find(rest)?,
            };
        position = start + 1;
        match bytes[start] {
            sign @ (b'.' | b'#') => {
                let name = identifier(sheet, position, &mut position)?;
                may_match = page_has(if sign == b'.' { KeyName::Class(&name) } else { KeyName::Id(&name) });
            }
            b':' => {
                let is_element = bytes.get(position) == Some(&b':');
                let name = identifier(sheet, position + usize::from(is_element), &mut position)?;
                may_match = !is_never_matched(&lowercase(&name), is_element);
                // With one plain selector in it, its names are needed as any others are.
                if matches!(&*name, "is" | "where") && bytes.get(position) == Some(&b'(') {
                    let close = position + 1 + STRUCTURE.find(&bytes[position + 1..])?;
                    if bytes[close] == b')' {
                        (position, ignored_bracket) = (position + 1, close);
                    }
                }
            }
            b'{' if !may_match && brackets == 0 => return Some(start),
            b',' if brackets > 0 => {}
            b',' if !may_match => may_match = true,
            b'(' | b'[' => brackets += 1,
            b')' if start == ignored_bracket => {}
            b')' | b']' => brackets = brackets.checked_sub(1)?,
            b'"' | b'\'' | b'/' | b'\\' => position = skip_opaque(bytes, start),
            _ => return None,
        }
    }
}
