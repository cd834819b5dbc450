//! Escapes only what CommonMark or GFM would read as syntax, since every backslash costs a token.

use crate::base::bytes::ByteSet;

/// Where text is being written.
#[derive(Clone, Copy)]
pub struct Place {
    pub in_link: bool,
    pub in_cell: bool,
}

const MAY_BE_SYNTAX: ByteSet<11> = ByteSet::of(b"\\*_`[](<&~|");

/// Whether text can be written as it stands, and holds no TeX.
#[inline(always)]
pub fn is_plain(text: &str) -> bool {
    ByteSet::of(b"$&(*<|~").with_ranges([(b'[', b'`')]).find(text.as_bytes()).is_none()
}

/// Appends `text`, which is one line with no space at its ends. What comes after it is unknown, and taken as the worst.
pub fn text(out: &mut String, text: &str, place: Place) {
    let bytes = text.as_bytes();
    let mut copied = 0;
    for at in MAY_BE_SYNTAX.find_all(bytes) {
        out.push_str(&text[copied..at]);
        copied = at;
        let (before, after) = (&text[..at], &text[at + 1..]);
        let is_syntax = match bytes[at] {
            b'\\' => after.bytes().next().is_none_or(|next| next.is_ascii_punctuation()),
            b'*' => !(before.ends_with(' ') && after.starts_with(' ')),
            b'_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            // No link reference is ever defined, so brackets are syntax only before "(", in a link, or as a definition.
            b'[' => place.in_link || out.is_empty() || out.ends_with('\n'),
            b']' => place.in_link,
            b'(' => out.ends_with(']'),
            b'<' => !after.starts_with(' '),
            b'&' => starts_like_entity(after),
            b'|' => place.in_cell,
            _ => true,
        };
        if is_syntax {
            out.push('\\');
        }
    }
    out.push_str(&text[copied..]);
}

fn starts_like_entity(after_ampersand: &str) -> bool {
    let mut rest = after_ampersand.bytes().take(40).skip_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'#');
    rest.next().is_none_or(|end| end == b';')
}

/// Where a line needs a backslash so as not to start a heading, list, quote, rule or table.
pub fn block_start(line: &str) -> Option<usize> {
    let ends_marker = |rest: &str| rest.is_empty() || rest.starts_with([' ', '\n']);
    match line.bytes().next()? {
        b'>' | b'=' | b'|' => Some(0),
        b'#' => ends_marker(line.trim_start_matches('#')).then_some(0),
        b'+' => ends_marker(&line[1..]).then_some(0),
        b'-' => (ends_marker(&line[1..]) || line[1..].starts_with(['-', '|', ':'])).then_some(0),
        b':' => line[1..].starts_with('-').then_some(0),
        b'0'..=b'9' => {
            let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
            rest.strip_prefix(['.', ')']).is_some_and(ends_marker).then_some(line.len() - rest.len())
        }
        _ => None,
    }
}

/// Whether a paragraph that opens with a link would be read as `[label]: address`. Only code in the link can do that,
/// since its brackets cannot be escaped: <https://spec.commonmark.org/0.31.2/#link-reference-definitions>
pub fn is_like_definition(paragraph: &str) -> bool {
    let Some(label) = paragraph.strip_prefix('[') else { return false };
    let mut bytes = label.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'[' => return false,
            b']' => return bytes.next() == Some(b':'),
            _ => {}
        }
    }
    false
}

pub fn code_span(out: &mut String, code: &str, place: Place) {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if code.starts_with('`') || code.ends_with('`') { " " } else { "" };
    let code = if place.in_cell { code.replace('|', "\\|").into() } else { std::borrow::Cow::Borrowed(code) };
    out.extend([&fence, padding, &code, padding, &fence]);
}

/// TeX is written as it is, but for spaces and spellings that mean the same in TeX and nothing in Markdown.
pub fn tex(out: &mut String, tex: &str, display: bool, place: Place) {
    let dollars = if display { "$$" } else { "$" };
    out.push_str(dollars);
    let mut escaped = false;
    let tex = tex.trim();
    // Without one of these after it, a `<` meets the closing dollar before it can be a tag or an autolink.
    let last_of_tag = tex.rfind(['>', '=', ':', '!', '?']).unwrap_or(0);
    for (at, c) in tex.char_indices() {
        match c {
            '<' if !escaped && at < last_of_tag => out.push_str("< "),
            '(' if out.ends_with(']') => out.push_str(" ("),
            '[' | ']' if place.in_link && !escaped => out.push_str(if c == '[' { "\\lbrack " } else { "\\rbrack " }),
            '|' if place.in_cell => out.push_str(if escaped { "Vert " } else { "\\vert " }),
            '$' | '`' if !escaped => out.extend(['\\', c]),
            ' ' if out.ends_with(' ') => {}
            c if c < ' ' => out.push(' '),
            c => out.push(c),
        }
        escaped = c == '\\' && !escaped;
    }
    if escaped {
        out.push(' ');
    } else if out.ends_with(' ') && !out.ends_with("\\ ") {
        out.pop();
    }
    out.push_str(dollars);
}

pub fn destination(out: &mut String, url: &str) {
    const NEEDS_CARE: ByteSet<8, 2> = ByteSet::of(b"()<>\\|`;").with_ranges([(0, b' '), (0x7f, 0xff)]);
    if NEEDS_CARE.find(url.as_bytes()).is_none() {
        return out.push_str(url);
    }
    let depth = url.bytes().try_fold(0, |depth, byte| match byte {
        b'(' => (depth < 3).then_some(depth + 1),
        b')' => (depth > 0).then_some(depth - 1),
        _ => Some(depth),
    });
    let mut copied = 0;
    for at in NEEDS_CARE.with_ranges([(0, b' '), (0x7f, 0xff), (b'&', b'&')]).find_all(url.as_bytes()) {
        let Some(c) = url.get(at..).and_then(|rest| rest.chars().next()) else { continue };
        out.push_str(&url[copied..at]);
        copied = at + c.len_utf8();
        match c {
            '\t' | '\n' | '\r' => {}
            '(' | ')' if depth != Some(0) => out.extend(['\\', c]),
            '&' if starts_like_entity(&url[at + 1..]) => out.push_str("\\&"),
            c if matches!(c, '<' | '>' | '\\' | '|' | '`')
                || crate::base::text::classify(c) != crate::base::text::CharClass::Printed =>
            {
                out.extend(c.encode_utf8(&mut [0; 4]).bytes().map(percent_encoding::percent_encode_byte));
            }
            c => out.push(c),
        }
    }
    out.push_str(&url[copied..]);
}
