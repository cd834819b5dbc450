//! Finds a quoted phrase as it is typed: signs and endings count, and case and the shape of quotation marks do not.

use crate::base::letters::is_break;
use crate::base::text::normalise;
use crate::flatten::Extent;

/// The text between the double quotes around a phrase, if it has them.
pub(super) fn unquote(phrase: &str) -> Option<String> {
    let inner = phrase.strip_prefix('"')?.strip_suffix('"')?;
    Some(normalise(inner).chars().map(plain).collect::<String>()).filter(|literal| !literal.is_empty())
}

/// Each place in `text` where a phrase from [`unquote`] stands, and not inside a longer word.
pub(super) fn find<'a>(literal: &'a str, text: &'a str) -> impl Iterator<Item = Extent> + 'a {
    let first = literal.chars().next();
    let starts = text.char_indices().filter(move |&(_, c)| Some(plain(c)) == first);
    starts.filter_map(move |(start, _)| {
        let mut rest = text[start..].chars();
        let is_equal = literal.chars().all(|wanted| rest.next().map(plain) == Some(wanted));
        let end = text.len() - rest.as_str().len();
        // Blocks follow each other with nothing between, so the caller checks a match that is not at a word's edge.
        is_equal.then(|| Extent::new(start, end))
    })
}

/// Whether a match in a span of `text` is whole words.
pub(super) fn is_whole(text: &str, found: Extent, span: Extent, last_span: Extent) -> bool {
    (found.start == span.start || is_break(text, found.start as usize))
        && (found.end == last_span.end || is_break(text, found.end as usize))
}

fn plain(c: char) -> char {
    match c {
        '\n' | '\t' => ' ',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}
