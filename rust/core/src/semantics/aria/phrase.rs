//! A name while it is put together.

use std::borrow::Cow;

use crate::base::text::normal_prefix;

/// Text with its whitespace collapsed and trimmed. It borrows from the page for as long as it is one clean piece.
#[derive(Default)]
pub(super) struct Phrase<'a> {
    text: Cow<'a, str>,
    space_is_due: bool,
}

impl<'a> Phrase<'a> {
    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn space(&mut self) {
        self.space_is_due = true;
    }

    pub fn push(&mut self, piece: &'a str) {
        let words = piece.trim_ascii().trim();
        if self.text.is_empty() && is_collapsed(words) {
            self.text = Cow::Borrowed(words);
            self.space_is_due = piece.ends_with(char::is_whitespace);
        } else {
            self.push_copy(piece);
        }
    }

    /// Adds a piece with a space on either side.
    pub fn push_apart(&mut self, piece: Cow<'a, str>) {
        self.space();
        match piece {
            Cow::Borrowed(piece) => self.push(piece),
            Cow::Owned(piece) => self.push_copy(&piece),
        }
        self.space();
    }

    fn push_copy(&mut self, piece: &str) {
        self.space_is_due |= piece.starts_with(char::is_whitespace);
        // Most pieces are all indentation, or have it only at their ends.
        let words = piece.trim_ascii();
        let (whole, rest) = if normal_prefix(words) == words.len() { (words, "") } else { ("", words) };
        for word in Some(whole).filter(|whole| !whole.is_empty()).into_iter().chain(rest.split_whitespace()) {
            let text = self.text.to_mut();
            text.reserve(piece.len().clamp(32, 256));
            if self.space_is_due && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(word);
            self.space_is_due = true;
        }
        if !piece.is_empty() {
            self.space_is_due = piece.ends_with(char::is_whitespace);
        }
    }

    /// The text, unless there is nothing in it to read.
    pub fn finish(self) -> Option<Cow<'a, str>> {
        self.text.chars().any(is_legible).then_some(self.text)
    }
}

/// One piece of text as a name.
pub(super) fn collapse(text: &str) -> Option<Cow<'_, str>> {
    let mut phrase = Phrase::default();
    phrase.push(text);
    phrase.finish()
}

/// Cuts a text to `limit` characters, the last of which is then an ellipsis.
pub(super) fn clip(text: Cow<'_, str>, limit: usize) -> Cow<'_, str> {
    let mut starts = text.char_indices().map(|(start, _)| start).skip(limit - 1);
    match (starts.next(), starts.next()) {
        (Some(end), Some(_)) => Cow::Owned(format!("{}…", text[..end].trim_end())),
        _ => text,
    }
}

fn is_collapsed(words: &str) -> bool {
    let mut after_space = false;
    normal_prefix(words) == words.len()
        || words.chars().all(|c| {
            let is_fine = if c == ' ' { !after_space } else { !c.is_whitespace() };
            after_space = c == ' ';
            is_fine
        })
}

/// False for what has no width, and for the private-use characters that only an icon font can draw.
fn is_legible(c: char) -> bool {
    !matches!(c, '\0'..=' ' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{e000}'..='\u{f8ff}' | '\u{e0000}'..)
}
