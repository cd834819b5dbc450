//! Bytes to text, as browsers do it: <https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding>
//!
//! One departure: valid UTF-8 wins over a `meta` element, which tools that save pages seldom bring up to date.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, REPLACEMENT, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};

use super::html;
use crate::base::{Error, Result};
use crate::dom::{Attr, Node, Tag};

/// Where the spec wants a declaration to be.
const PRESCAN_RANGE: usize = 1024;
/// As far as a long head may reach. A browser that meets a declaration so late starts again.
const HEAD_RANGE: usize = 1 << 18;
/// How many bytes the detector reads, from the first that is not ASCII.
const DETECTION_RANGE: usize = 1 << 16;
const ESCAPE: u8 = 0x1B;

/// Python's names for encodings that the Encoding Standard knows by others, without their punctuation.
const PYTHON_NAMES: &[(&str, &str)] = &[
    ("utf8sig", "utf-8"),
    ("u8", "utf-8"),
    ("utf16", "utf-16le"),
    ("utf16le", "utf-16le"),
    ("utf16be", "utf-16be"),
    ("latin", "latin1"),
    ("latin7", "iso-8859-13"),
    ("latin8", "iso-8859-14"),
    ("latin9", "iso-8859-15"),
    ("latin10", "iso-8859-16"),
    ("iso885916", "iso-8859-16"),
    ("cp874", "windows-874"),
    ("cp932", "shift_jis"),
    ("mskanji", "shift_jis"),
    ("shiftjis", "shift_jis"),
    ("cp936", "gbk"),
    ("euccn", "gbk"),
    ("cp949", "euc-kr"),
    ("uhc", "euc-kr"),
    ("euckr", "euc-kr"),
    ("eucjp", "euc-jp"),
    ("iso2022jp", "iso-2022-jp"),
    ("cp950", "big5"),
    ("big5hkscs", "big5"),
    ("koi8r", "koi8-r"),
    ("koi8u", "koi8-u"),
    ("macroman", "macintosh"),
    ("maccyrillic", "x-mac-cyrillic"),
];

/// The encoding that a caller means by a name: a label of the Encoding Standard, or Python's spelling of one.
pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    let bare: String = name.chars().filter(|letter| !"-_ ".contains(*letter)).collect::<String>().to_ascii_lowercase();
    let alias = PYTHON_NAMES.iter().find(|(python, _)| *python == bare).map_or(bare.as_str(), |(_, label)| label);
    [name, &name.replace('_', "-"), alias]
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or_else(|| {
            Error::Option(format!(
                "unknown encoding {name:?}; use a web encoding such as utf-8, windows-1252 or shift_jis"
            ))
        })
}

/// Decodes a page. `given` is what the caller or the transport says; only a byte order mark overrides it.
pub fn decode<'a>(bytes: &'a [u8], given: Option<&'static Encoding>) -> Cow<'a, str> {
    let (encoding, bytes) = match Encoding::for_bom(bytes) {
        Some((encoding, length)) => (Some(encoding), &bytes[length..]),
        None => (given.or_else(|| unmarked_utf16(bytes)), bytes),
    };
    if encoding.is_none_or(|encoding| encoding == UTF_8)
        && let Ok(text) = simdutf8::basic::from_utf8(bytes)
        && (encoding.is_some() || !may_be_iso_2022_jp(bytes))
    {
        return Cow::Borrowed(text);
    }
    encoding.unwrap_or_else(|| sniff(bytes)).decode_without_bom_handling(bytes).0
}

/// The encoding of a page that comes with no word of it.
pub fn sniff(bytes: &[u8]) -> &'static Encoding {
    if let Some(encoding) = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or_else(|| unmarked_utf16(bytes)) {
        return encoding;
    }
    // A download may have been cut off in the middle of a character.
    let valid = match simdutf8::compat::from_utf8(bytes) {
        Ok(_) => bytes,
        Err(error) if error.error_len().is_none() => &bytes[..error.valid_up_to()],
        Err(_) => &[],
    };
    if !valid.is_ascii() {
        return UTF_8;
    }
    declared(bytes).unwrap_or_else(|| detect(bytes))
}

/// UTF-16 without a byte order mark shows in the zero half of each ASCII character of the first tag.
pub fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// ISO-2022-JP is the one encoding that writes other scripts in ASCII bytes alone.
fn may_be_iso_2022_jp(bytes: &[u8]) -> bool {
    bytes.is_ascii() && memchr::memchr_iter(ESCAPE, bytes).any(|at| bytes.get(at + 1) == Some(&b'$'))
}

/// The encoding that a `meta` element or an XML declaration names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start =
        |range: usize| WINDOWS_1252.decode_without_bom_handling(&bytes[..bytes.len().min(range)]).0.into_owned();
    let encoding = (html::start_tags(start(PRESCAN_RANGE)).elements().find_map(meta_encoding))
        .or_else(|| html::parse_light_tree(start(HEAD_RANGE)).elements().find_map(meta_encoding))
        .or_else(|| xml_encoding(bytes))?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Some(if encoding == X_USER_DEFINED { WINDOWS_1252 } else { encoding.output_encoding() })
}

fn meta_encoding(element: Node) -> Option<&'static Encoding> {
    if element.tag() != Tag::Meta {
        return None;
    }
    let pragma = || element.attr(Attr::Content).filter(|_| element.attr_is(Attr::HttpEquiv, "content-type"));
    element.attr(Attr::Charset).and_then(usable).or_else(|| parameter_encoding(pragma()?, "charset"))
}

fn xml_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    parameter_encoding(str::from_utf8(declaration).ok()?, "encoding")
}

/// <https://html.spec.whatwg.org/multipage/urls-and-fetching.html#algorithm-for-extracting-a-character-encoding-from-a-meta-element>
fn parameter_encoding(text: &str, parameter: &str) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let value =
        text.split(parameter).skip(1).find_map(|rest| rest.trim_ascii_start().strip_prefix('='))?.trim_ascii_start();
    usable(match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].split_once(quote)?.0,
        _ => value.split(|letter: char| letter == ';' || letter.is_ascii_whitespace()).next()?,
    })
}

/// Browsers blank a page in an encoding that they have retired. A guess loses less.
fn usable(label: &str) -> Option<&'static Encoding> {
    Encoding::for_label(label.as_bytes()).filter(|&encoding| encoding != REPLACEMENT)
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    if is_damaged_utf8(bytes) {
        return UTF_8;
    }
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + DETECTION_RANGE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Allow);
    detector.feed(&bytes[..end], false);
    detector.guess(None, Utf8Detection::Deny)
}

/// Whether the bytes are UTF-8 but for a few strays. chardetng rules UTF-8 out at the first invalid byte, and has no
/// setting for this, so one stray would garble every other letter of the page.
fn is_damaged_utf8(bytes: &[u8]) -> bool {
    let (mut characters, mut errors) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        characters += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        errors += usize::from(!chunk.invalid().is_empty());
    }
    characters > 4 * errors
}
