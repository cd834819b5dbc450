//! A first look at a selector: which names it needs, and whether the page has them. Most selectors end here, and for
//! many of the rest the names are the whole of it, so few are ever parsed.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use super::keys::{Key, KeyName, Keys};
use crate::base::bytes::ByteSet;
use crate::dom::Scope;
use crate::style::css::{closing_bracket, lowercase, split};

const MAX_BRACKETS: u8 = 3;

/// Specificities, in the units of the `selectors` crate.
const ID: u32 = 1 << 20;
const CLASS: u32 = 1 << 10;
const TAG: u32 = 1;

#[derive(Default)]
pub struct RequiredNames {
    /// Names that the element must bear, and that its ancestors must bear between them.
    pub subject: SmallVec<[Key; 8]>,
    pub ancestors: SmallVec<[Key; 8]>,
    /// The stages that the element's ancestors must pass, outermost first, and its own.
    pub earlier: Vec<Stage>,
    pub last: Stage,
    /// Set if the element lies in another tree.
    pub reach: Option<KeyName<'static>>,
    has_pseudo: bool,
}

/// A part of a selector between descendant or child combinators.
#[derive(Default, Clone)]
pub struct Stage {
    pub text: Range<usize>,
    /// Where the names of an earlier stage are among [`RequiredNames::ancestors`].
    pub names: Range<usize>,
    /// The names that the element must not bear.
    pub lacks: SmallVec<[Key; 4]>,
    /// The names of which it must bear one, if there are any.
    pub choices: SmallVec<[Key; 4]>,
    /// Whether the stage before it must be passed by the parent, and not by just any ancestor.
    pub follows_parent: bool,
    /// Whether its names decide the match. Only then is `specificity` right.
    pub is_exact: bool,
    pub specificity: u32,
}

impl Stage {
    fn at(start: usize, follows_parent: bool) -> Self {
        Self { text: start..start, follows_parent, is_exact: true, ..Self::default() }
    }

    fn end(&mut self, end: usize) {
        self.text.end = end;
        self.is_exact &= !self.text.is_empty();
    }
}

impl RequiredNames {
    /// Reads the first selector of a list. Returns its length, or else, if it cannot match, how far it was read.
    #[inline]
    pub fn read(&mut self, list: &str, keys: &mut Keys, scope: Scope) -> Result<usize, usize> {
        self.clear();
        self.read_at(list, keys, scope, 0)
    }

    fn clear(&mut self) {
        self.subject.clear();
        self.ancestors.clear();
        self.earlier.clear();
        (self.reach, self.has_pseudo) = (None, false);
    }

    /// Whether the selector is one class and nothing else.
    pub fn lone_class(&self) -> Option<Key> {
        let is_lone =
            self.last.is_exact && self.last.specificity == CLASS && self.earlier.is_empty() && !self.has_pseudo;
        self.subject.first().copied().filter(|_| is_lone)
    }

    fn read_at(&mut self, text: &str, keys: &mut Keys, scope: Scope, depth: u8) -> Result<usize, usize> {
        let bytes = text.as_bytes();
        let mut position = bytes.len() - text.trim_ascii_start().len();
        let first = position;
        self.last = Stage::at(first, false);
        while let Some(&byte) = bytes.get(position).filter(|&&byte| byte != b',') {
            let start = position;
            match byte {
                b'.' | b'#' => {
                    let name = identifier(text, start + 1, &mut position).ok_or(start)?;
                    let (name, weight) =
                        if byte == b'.' { (KeyName::Class(&name), CLASS) } else { (KeyName::Id(&name), ID) };
                    self.require(keys.get(scope, name).ok_or(position)?, weight);
                }
                b'[' => position = self.attribute(text, start, keys, scope)?,
                b':' => position = self.pseudo(text, start, keys, scope, depth)?,
                // Any namespace, and the root where no rule is around it.
                b'*' | b'&' if byte == b'&' || bytes.get(start + 1) == Some(&b'|') => {
                    position += if byte == b'&' { 1 } else { 2 };
                    self.last.is_exact = false;
                }
                b'*' if start == first || is_combinator(bytes[start - 1]) || bytes[start - 1] == b'|' => position += 1,
                _ if is_combinator(byte) => {
                    position += bytes[start..].iter().take_while(|&&byte| is_combinator(byte)).count();
                    let combinator = text[start..position].trim_ascii();
                    if !combinator.is_empty() || bytes.get(position).is_some_and(|&next| next != b',') {
                        self.combine(combinator, start..position);
                    }
                }
                _ => {
                    let name = identifier(text, start, &mut position).ok_or(start)?;
                    self.last.is_exact &= start == self.last.text.start;
                    self.require(keys.get(scope, KeyName::Tag(&lowercase(&name))).ok_or(position)?, TAG);
                }
            }
        }
        self.last.end(position);
        if position == first { Err(position) } else { Ok(position) }
    }

    fn require(&mut self, key: Key, weight: u32) {
        self.subject.push(key);
        self.last.specificity = self.last.specificity.saturating_add(weight);
    }

    fn combine(&mut self, combinator: &str, place: Range<usize>) {
        if matches!(combinator, "" | ">") {
            let mut stage = std::mem::replace(&mut self.last, Stage::at(place.end, combinator == ">"));
            stage.end(place.start);
            stage.names = self.ancestors.len()..self.ancestors.len() + self.subject.len();
            self.ancestors.append(&mut self.subject);
            self.earlier.push(stage);
        } else {
            self.subject.clear();
            self.last.lacks.clear();
            self.last.choices.clear();
            self.last.is_exact = false;
        }
        self.reach = None;
    }

    /// Reads the attribute selector at `start`, and returns its end.
    fn attribute(&mut self, text: &str, start: usize, keys: &mut Keys, scope: Scope) -> Result<usize, usize> {
        let close = start + closing_bracket(&text[start..]);
        let (end, mut after_name) = ((close + 1).min(text.len()), start);
        let name = identifier(&text[..close], start + 1, &mut after_name);
        self.last.is_exact &= name.is_some() && after_name == close;
        if let Some(name) = name {
            let part = wanted_part(&text[after_name..close]).unwrap_or_default();
            self.require(keys.of_attribute(scope, &lowercase(&name), &lowercase(part)).ok_or(end)?, CLASS);
        }
        Ok(end)
    }

    /// Reads the pseudo-class or pseudo-element at `start`, and returns its end.
    fn pseudo(&mut self, text: &str, start: usize, keys: &mut Keys, scope: Scope, depth: u8) -> Result<usize, usize> {
        let is_element = text[start..].starts_with("::");
        let mut end = start;
        let name = identifier(text, start + 1 + usize::from(is_element), &mut end).ok_or(start)?;
        let mut arguments = "";
        if text[end..].starts_with('(') {
            let close = end + closing_bracket(&text[end..]);
            (arguments, end) = (&text[end + 1..close], (close + 1).min(text.len()));
        }
        self.has_pseudo = true;
        match (&*lowercase(&name), is_element) {
            ("root", false) if scope == Scope::default() => {
                self.require(keys.get(scope, KeyName::Tag("html")).ok_or(end)?, CLASS);
                return Ok(end);
            }
            ("host", false) => self.reach = Some(KeyName::Host),
            ("slotted", true) => self.reach = Some(KeyName::Slotted),
            ("part", true) => self.reach = Some(KeyName::Part),
            (name, _) if is_never_matched(name, is_element) => return Err(end),
            (name @ ("is" | "where"), _) if depth < MAX_BRACKETS => {
                self.any_of(arguments, name == "is", keys, scope, depth).ok_or(end)?;
                return Ok(end);
            }
            ("not", _) if depth < MAX_BRACKETS && self.lack(arguments, keys, scope, depth).is_some() => return Ok(end),
            ("disabled", _) => self.subject.push(keys.of_attribute(scope, "disabled", "").ok_or(end)?),
            // What it looks for must at least be on the page.
            ("has", _) if depth < MAX_BRACKETS => {
                split(arguments, b',')
                    .find(|inner| Self::default().read_at(inner, keys, scope, depth + 1).is_ok())
                    .ok_or(end)?;
            }
            _ => {}
        }
        self.last.is_exact = false;
        Ok(end)
    }

    /// Reads the arguments of `:is` or `:where`. `None` if none of them can match.
    fn any_of(&mut self, list: &str, has_weight: bool, keys: &mut Keys, scope: Scope, depth: u8) -> Option<()> {
        let (mut inner, mut only) = (Self::default(), None);
        let (mut choices, mut count, mut is_exact) = (SmallVec::<[Key; 4]>::new(), 0, !has_weight);
        for selector in split(list, b',') {
            inner.clear();
            if inner.read_at(selector, keys, scope, depth + 1).is_ok() {
                count += 1;
                choices.extend(inner.subject.iter().copied().min_by_key(|&key| keys.count(key)));
                is_exact &= inner.is_one_exact_stage() && (count == 1 || inner.is_one_name());
                if count == 1 {
                    only = Some(std::mem::take(&mut inner));
                }
            }
        }
        let only = only?;
        if count == 1 {
            self.subject.extend_from_slice(&only.subject);
            self.ancestors.extend_from_slice(&only.ancestors);
            self.last.lacks.extend_from_slice(&only.last.lacks);
        } else if choices.len() == count && self.last.choices.is_empty() {
            is_exact &= only.is_one_name();
            self.last.choices = choices;
        } else {
            is_exact = false;
        }
        self.last.is_exact &= is_exact;
        Some(())
    }

    /// Reads the argument of `:not`, if it is one name.
    fn lack(&mut self, argument: &str, keys: &mut Keys, scope: Scope, depth: u8) -> Option<()> {
        let (weight, name) = match argument.as_bytes() {
            [b'#', name @ ..] => (ID, name),
            [b'.', name @ ..] | [b'[', name @ .., b']'] => (CLASS, name),
            name => (TAG, name),
        };
        if !name.first()?.is_ascii_alphabetic() || ENDS_NAME.find(name).is_some() {
            return None;
        }
        let mut inner = Self::default();
        _ = inner.read_at(argument, keys, scope, depth + 1);
        self.last.lacks.extend(inner.subject);
        self.last.specificity = self.last.specificity.saturating_add(weight);
        Some(())
    }

    fn is_one_exact_stage(&self) -> bool {
        self.last.is_exact && self.earlier.is_empty() && self.last.choices.is_empty()
    }

    fn is_one_name(&self) -> bool {
        self.subject.len() == 1 && self.last.lacks.is_empty()
    }
}

/// Whether a pseudo-element or pseudo-class, in lower case, matches nothing on a page that nobody has touched.
#[inline]
pub fn is_never_matched(name: &str, is_element: bool) -> bool {
    if is_element {
        return !matches!(name, "slotted" | "part");
    }
    matches!(name, "before" | "after" | "hover" | "focus" | "active" | "focus-visible" | "focus-within" | "visited")
}

/// Whether a list holds another browser's pseudo-class or pseudo-element, for which Chromium drops all of it.
pub fn is_for_another_browser(list: &str) -> bool {
    let mut pseudos = ByteSet::of(b":(").find_all(list.as_bytes()).map(|start| &list[start..]);
    // Within `:is` or `:where`, it would be forgiven.
    pseudos
        .find(|rest| ["(", ":-moz-", ":-ms-", ":-o-"].iter().any(|mark| rest.starts_with(mark)))
        .is_some_and(|rest| rest.starts_with(':'))
}

fn is_combinator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'>' | b'+' | b'~')
}

/// What a value must hold to pass a test such as `^="icon-"`, whatever its operator. `None` if that is not plain.
fn wanted_part(test: &str) -> Option<&str> {
    let value = test.split_once('=')?.1.trim_ascii_start();
    let part = match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split(quote).next(),
        _ => value.split_ascii_whitespace().next(),
    };
    part.filter(|part| !part.contains('\\'))
}

const ENDS_NAME: ByteSet<2, 4> =
    ByteSet::of(b"-_").with_ranges([(b'a', b'z'), (b'A', b'Z'), (b'0', b'9'), (0x80, 0xff)]).inverted();

/// The identifier at `start`, with its escapes resolved. Sets `end` to where it ends.
#[inline(always)]
pub fn identifier<'a>(text: &'a str, start: usize, end: &mut usize) -> Option<Cow<'a, str>> {
    let rest = text.get(start..)?;
    let length = ENDS_NAME.find(rest.as_bytes()).unwrap_or(rest.len());
    if matches!(rest.as_bytes(), [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]) {
        return None;
    }
    if rest.as_bytes().get(length) == Some(&b'\\') {
        let (name, length) = escaped_identifier(rest)?;
        *end = start + length;
        return Some(name.into());
    }
    *end = start + length;
    Some(&rest[..length]).filter(|name| !matches!(*name, "" | "-")).map(Cow::from)
}

/// The identifier that `text` starts with, and its length as written.
#[inline(never)]
fn escaped_identifier(text: &str) -> Option<(String, usize)> {
    // Utility frameworks escape punctuation in most of their classes, so that form has a short cut.
    let (bytes, mut name, mut position) = (text.as_bytes(), String::with_capacity(64), 0);
    loop {
        let plain = ENDS_NAME.find(&bytes[position..]).unwrap_or(bytes.len() - position);
        name.push_str(&text[position..position + plain]);
        position += plain;
        match bytes[position..] {
            [b'\\', byte, ..] if byte.is_ascii_punctuation() => name.push(char::from(byte)),
            [b'\\', ..] => break,
            _ => return Some((name, position)),
        }
        position += 2;
    }
    let mut parser = cssparser::Parser::new(text);
    let name = parser.expect_ident().ok()?.to_string();
    Some((name, parser.position().byte_index()))
}
