//! A first look at a selector: which names it needs, and whether the page has them. Most selectors end here, and for
//! many of the rest the names are the whole of it, so few are ever parsed.

use std::borrow::Cow;

use super::keys::{Key, Keys, Name};
use crate::dom::Scope;
use crate::style::css::{closing_bracket, lowercase, split};

const MAX_BRACKETS: u8 = 3;

/// Specificities, in the units of the `selectors` crate.
const ID: u32 = 1 << 20;
const CLASS: u32 = 1 << 10;
const TAG: u32 = 1;

#[derive(Default)]
pub struct Sketch {
    /// Names that the element must bear, and that its ancestors must bear between them.
    pub subject: Vec<Key>,
    pub ancestors: Vec<Key>,
    /// An attribute that the element must have.
    pub attribute: Option<String>,
    /// Set if the element lies in another tree.
    pub reach: Option<Name<'static>>,
    /// Whether those names decide the match. Only then is `specificity` right.
    pub is_exact: bool,
    pub specificity: u32,
}

impl Sketch {
    /// Reads the first selector of a list. Returns its length, or else, if it cannot match, how far it was read.
    pub fn read(&mut self, list: &str, keys: &Keys, scope: Scope) -> Result<usize, usize> {
        self.subject.clear();
        self.ancestors.clear();
        (self.attribute, self.reach, self.is_exact, self.specificity) = (None, None, true, 0);
        self.read_at(list, keys, scope, 0)
    }

    /// Whether the selector is one class and nothing else.
    pub fn lone_class(&self) -> Option<Key> {
        self.subject
            .first()
            .copied()
            .filter(|_| self.is_exact && self.specificity == CLASS && self.ancestors.is_empty())
    }

    fn read_at(&mut self, text: &str, keys: &Keys, scope: Scope, depth: u8) -> Result<usize, usize> {
        let bytes = text.as_bytes();
        let mut position = bytes.len() - text.trim_ascii_start().len();
        let first = position;
        while let Some(&byte) = bytes.get(position).filter(|&&byte| byte != b',') {
            let start = position;
            match byte {
                b'.' | b'#' => {
                    let name = identifier(text, start + 1, &mut position).ok_or(start)?;
                    let (name, weight) = if byte == b'.' { (Name::Class(&name), CLASS) } else { (Name::Id(&name), ID) };
                    self.require(keys.get(scope, name).ok_or(position)?, weight);
                }
                b'[' => {
                    let name = identifier(text, start + 1, &mut position);
                    self.attribute = name.map(|name| name.to_ascii_lowercase());
                    self.is_exact = false;
                    position = (start + closing_bracket(&text[start..]) + 1).min(bytes.len());
                }
                b':' => position = self.pseudo(text, start, keys, scope, depth)?,
                b'*' if start == first || is_combinator(bytes[start - 1]) => position += 1,
                _ if is_combinator(byte) => {
                    position += bytes[start..].iter().take_while(|&&byte| is_combinator(byte)).count();
                    let combinator = text[start..position].trim_ascii();
                    if !combinator.is_empty() || bytes.get(position).is_some_and(|&next| next != b',') {
                        self.combine(combinator);
                    }
                }
                _ => {
                    let name = identifier(text, start, &mut position).ok_or(start)?;
                    self.require(keys.get(scope, Name::Tag(&lowercase(&name))).ok_or(position)?, TAG);
                }
            }
        }
        if position == first { Err(position) } else { Ok(position) }
    }

    fn require(&mut self, key: Key, weight: u32) {
        self.subject.push(key);
        self.specificity = self.specificity.saturating_add(weight);
    }

    fn combine(&mut self, combinator: &str) {
        // The names of ancestors say nothing of their order, or of which bears which, so only one can be exact.
        self.is_exact &= combinator.is_empty() && self.subject.len() == 1 && self.ancestors.is_empty();
        if matches!(combinator, "" | ">") {
            self.ancestors.append(&mut self.subject);
        }
        self.subject.clear();
        (self.attribute, self.reach) = (None, None);
    }

    /// Reads the pseudo-class or pseudo-element at `start`, and returns its end.
    fn pseudo(&mut self, text: &str, start: usize, keys: &Keys, scope: Scope, depth: u8) -> Result<usize, usize> {
        let is_element = text[start..].starts_with("::");
        let mut end = start;
        let name = identifier(text, start + 1 + usize::from(is_element), &mut end).ok_or(start)?;
        let mut arguments = "";
        if text[end..].starts_with('(') {
            let close = end + closing_bracket(&text[end..]);
            (arguments, end) = (&text[end + 1..close], (close + 1).min(text.len()));
        }
        match (&*lowercase(&name), is_element) {
            ("root", false) if scope == Scope::default() => {
                self.require(keys.get(scope, Name::Tag("html")).ok_or(end)?, CLASS);
                return Ok(end);
            }
            ("host", false) => self.reach = Some(Name::Host),
            ("slotted", true) => self.reach = Some(Name::Slotted),
            ("part", true) => self.reach = Some(Name::Part),
            (_, true)
            | ("before" | "after" | "hover" | "focus" | "active" | "focus-visible" | "focus-within" | "visited", _) => {
                return Err(end);
            }
            ("is" | "where", _) if depth < MAX_BRACKETS => {
                let mut possible = split(arguments, b',').filter_map(|selector| {
                    let mut inner = Self::default();
                    inner.read_at(selector, keys, scope, depth + 1).ok().map(|_| inner)
                });
                let only = possible.next().ok_or(end)?;
                if possible.next().is_none() {
                    self.subject.extend(only.subject);
                    self.ancestors.extend(only.ancestors);
                    self.attribute = self.attribute.take().or(only.attribute);
                }
            }
            // What it looks for must at least be on the page.
            ("has", _) if depth < MAX_BRACKETS => {
                split(arguments, b',')
                    .find(|inner| Self::default().read_at(inner, keys, scope, depth + 1).is_ok())
                    .ok_or(end)?;
            }
            _ => {}
        }
        self.is_exact = false;
        Ok(end)
    }
}

fn is_combinator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'>' | b'+' | b'~')
}

const IN_NAME: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
        byte += 1;
    }
    table
};

/// The identifier at `start`, with its escapes resolved. Sets `end` to where it ends.
#[inline]
fn identifier<'a>(text: &'a str, start: usize, end: &mut usize) -> Option<Cow<'a, str>> {
    let rest = text.get(start..)?;
    let length = rest.bytes().position(|byte| !IN_NAME[usize::from(byte)]).unwrap_or(rest.len());
    if rest.as_bytes().get(length) == Some(&b'\\') {
        let (name, length) = escaped_identifier(rest)?;
        *end = start + length;
        return Some(name.into());
    }
    *end = start + length;
    (length > 0 && !rest.as_bytes()[0].is_ascii_digit()).then(|| rest[..length].into())
}

/// The identifier that `text` starts with, and its length as written.
fn escaped_identifier(text: &str) -> Option<(String, usize)> {
    // Utility frameworks escape punctuation in most of their classes, so that form has a short cut.
    let (bytes, mut name, mut position) = (text.as_bytes(), Vec::with_capacity(64), 0);
    loop {
        match bytes[position..] {
            [byte, ..] if IN_NAME[usize::from(byte)] => name.push(byte),
            [b'\\', byte, ..] if byte.is_ascii_punctuation() => {
                name.push(byte);
                position += 1;
            }
            [b'\\', ..] => break,
            _ => return Some((String::from_utf8(name).ok()?, position)),
        }
        position += 1;
    }
    let mut parser = cssparser::Parser::new(text);
    let name = parser.expect_ident().ok()?.to_string();
    Some((name, parser.position().byte_index()))
}
