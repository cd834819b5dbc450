//! The dialect of selectors that we read, in the terms of the `selectors` crate.

use std::borrow::Borrow;
use std::fmt;

use cssparser::{BasicParseErrorKind, ParseError, ParseErrorKind, ToCss, match_ignore_ascii_case};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{ParseRelative, SelectorParseErrorKind as Fault};

pub type List = selectors::SelectorList<Dialect>;

/// Matching takes stack for each compound and each level of brackets, so both are capped.
const MAX_COMPOUNDS: usize = 64;
const MAX_BRACKETS: u8 = 10;

pub const TOO_LONG: &str = "it has more than 64 combinators";
pub const TOO_DEEP: &str = "it is nested too deeply, by more than 10 brackets";

/// Parses a list of selectors, or says what is wrong with it.
pub fn parse(text: &str) -> Result<List, &'static str> {
    if text.len() > 2 * MAX_COMPOUNDS && longest_chain(text) > MAX_COMPOUNDS {
        return Err(TOO_LONG);
    }
    let mut input = cssparser::Parser::new(text);
    input.set_nested_block_limit(MAX_BRACKETS);
    input.parse_entirely(|input| List::parse(&Dialect, input, ParseRelative::No)).map_err(|error| match error.kind {
        ParseErrorKind::Basic(BasicParseErrorKind::TooManyNestedBlocks) => TOO_DEEP,
        ParseErrorKind::Basic(BasicParseErrorKind::EndOfInput) => "it ends too soon",
        ParseErrorKind::Custom(Fault::EmptySelector) => "a name, class, id or attribute is missing",
        ParseErrorKind::Custom(Fault::DanglingCombinator) => "nothing valid follows a combinator",
        ParseErrorKind::Custom(Fault::ClassNeedsIdent) => "a class name must follow the dot",
        ParseErrorKind::Custom(Fault::UnsupportedPseudoClassOrElement) => "unknown pseudo-class, or a pseudo-element",
        ParseErrorKind::Custom(Fault::BadValueInAttr) => "an attribute's value needs quotes",
        ParseErrorKind::Custom(Fault::ExpectedNamespace) => "namespaces are not supported",
        _ => "it holds a character that is out of place",
    })
}

/// An upper bound on the compounds that one attempt to match can have open at once.
fn longest_chain(text: &str) -> usize {
    let (mut longest, mut chain, mut brackets, mut after_combinator) = (0, 0, 0usize, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        let is_combinator = byte.is_ascii_whitespace() || b">+~".contains(&byte);
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' | b'\'' => {
                while let Some(inner) = bytes.next().filter(|&inner| inner != byte) {
                    if inner == b'\\' {
                        bytes.next();
                    }
                }
            }
            // A comment could hide a bracket or a quote, so from there on everything counts.
            b'/' => {
                return longest
                    .max(chain + bytes.filter(|byte| byte.is_ascii_whitespace() || b">+~".contains(byte)).count());
            }
            b'(' => brackets += 1,
            b')' => brackets = brackets.saturating_sub(1),
            b',' if brackets == 0 => chain = 0,
            _ => chain += usize::from(is_combinator && !after_combinator),
        }
        after_combinator = is_combinator || byte == b',';
        longest = longest.max(chain);
    }
    longest
}

#[derive(Debug, Clone)]
pub struct Dialect;

impl selectors::SelectorImpl for Dialect {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = str;
    type BorrowedLocalName = str;
    type NonTSPseudoClass = State;
    type PseudoElement = NoPseudoElement;
}

impl<'i> selectors::Parser<'i> for Dialect {
    type Impl = Self;
    type Error = Fault;

    fn parse_slotted(&self) -> bool {
        true
    }

    fn parse_part(&self) -> bool {
        true
    }

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_host(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<State, ParseError<Fault>> {
        Ok(match_ignore_ascii_case! { name,
            "link" | "any-link" => State::Link,
            "checked" => State::Checked,
            "disabled" => State::Disabled,
            "enabled" => State::Enabled,
            "required" => State::Required,
            "optional" => State::Optional,
            "open" => State::Open,
            "read-only" => State::ReadOnly,
            "read-write" => State::ReadWrite,
            "valid" => State::Valid,
            "placeholder-shown" => State::PlaceholderShown,
            "defined" => State::Always,
            "hover" | "active" | "focus" | "focus-within" | "focus-visible" | "visited" | "target" | "popover-open"
            | "modal" | "fullscreen" | "autofill" | "indeterminate" | "invalid" | "user-invalid" | "user-valid" => State::Never,
            _ => return Err(ParseError::custom(Fault::UnsupportedPseudoClassOrElement)),
        })
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        arguments: &mut cssparser::Parser<'i>,
        _after_part: bool,
    ) -> Result<State, ParseError<Fault>> {
        Ok(match_ignore_ascii_case! { name,
            "lang" => State::Lang(Name::from(&**arguments.expect_ident_or_string()?)),
            "dir" => State::Dir(Name::from(&**arguments.expect_ident()?)),
            _ => return Err(ParseError::custom(Fault::UnsupportedPseudoClassOrElement)),
        })
    }
}

/// A pseudo-class, on a page that has loaded and that nobody has touched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum State {
    Always,
    Never,
    Link,
    Checked,
    Disabled,
    Enabled,
    Required,
    Optional,
    Open,
    ReadOnly,
    ReadWrite,
    Valid,
    PlaceholderShown,
    Lang(Name),
    Dir(Name),
}

impl selectors::parser::NonTSPseudoClass for State {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

impl ToCss for State {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        match self {
            Self::Always => out.write_str(":defined"),
            Self::Never => out.write_str(":hover"),
            Self::PlaceholderShown => out.write_str(":placeholder-shown"),
            Self::ReadOnly => out.write_str(":read-only"),
            Self::ReadWrite => out.write_str(":read-write"),
            Self::Lang(name) => write!(out, ":lang({})", name.to_css_string()),
            Self::Dir(name) => write!(out, ":dir({})", name.to_css_string()),
            _ => write!(out, ":{self:?}"),
        }
    }
}

/// Generated content is not in the tree, so selectors for it do not parse.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum NoPseudoElement {}

impl selectors::parser::PseudoElement for NoPseudoElement {}

impl ToCss for NoPseudoElement {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        match *self {}
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Name(pub Box<str>);

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        if self.0.is_empty() { out.write_str("\"\"") } else { cssparser::serialize_identifier(&self.0, out) }
    }
}

impl PrecomputedHash for Name {
    /// Only Bloom filters read this, and we keep none.
    fn precomputed_hash(&self) -> u32 {
        0
    }
}
