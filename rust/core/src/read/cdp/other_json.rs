//! Telling JSON from markup, and saying what is wrong with JSON that is not a snapshot.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::error::Category;

use super::{FORMAT_VERSION, damaged};
use crate::base::Error;

/// What else people save from a browser, by a key that gives it away.
const KINDS: &[(&str, &str)] = &[
    ("log", "a HAR file"),
    ("nodes", "an accessibility tree"),
    ("role", "an accessibility tree"),
    ("root", "the result of DOM.getDocument"),
    ("domNodes", "the result of the retired DOMSnapshot.getSnapshot"),
    ("traceEvents", "a performance trace"),
    ("error", "an error reply"),
];

/// How much of a file's start is searched for the keys that say what it is.
const OPENING: usize = 256;

/// Whether a text is JSON, even damaged JSON, and not a page that happens to open with a bracket.
pub fn looks_like_json(text: &str) -> bool {
    let opening = &text.as_bytes()[..text.len().min(OPENING)];
    if !opening.iter().take_while(|&&byte| byte != b'<').any(|&byte| byte == b'{') && !opening.trim_ascii().is_empty() {
        return false;
    }
    // Whatever has a snapshot's keys may hold passwords, and must never be printed as text, even in a code fence.
    let has = |key: &str| memchr::memmem::find(text.as_bytes(), key.as_bytes()).is_some();
    let mut marks = text.bytes().filter(|byte| !byte.is_ascii_whitespace());
    match [marks.next(), marks.next()] {
        [Some(b'<'), _] => false,
        [Some(b'{'), Some(b'"' | b'}')] | [Some(b'['), Some(b'{')] => {
            has("\"documents\"")
                || has("\"strings\"")
                || is_json_lines(text)
                || serde_json::from_str::<IgnoredAny>(text).map_or_else(|error| error.is_eof(), |_| true)
        }
        _ => has("documents") && has("parentIndex") && has("nodeType"),
    }
}

fn is_json_lines(text: &str) -> bool {
    text.trim_ascii_start().split_once('\n').is_some_and(|(line, rest)| {
        line.starts_with('{')
            && rest.trim_ascii_start().starts_with('{')
            && serde_json::from_str::<IgnoredAny>(line).is_ok()
    })
}

/// The `data` of a saved reply, which is where `Page.captureSnapshot` puts its MHTML.
pub fn reply_data(json: &str) -> Option<String> {
    #[derive(Deserialize)]
    struct Reply<Inner> {
        data: Option<String>,
        result: Option<Inner>,
    }
    memchr::memmem::find(&json.as_bytes()[..json.len().min(OPENING)], b"\"data\"")?;
    let reply: Reply<Reply<IgnoredAny>> = serde_json::from_str(json).ok()?;
    reply.data.or_else(|| reply.result?.data)
}

/// Why a text is not a snapshot. Never quotes the text, or the parser's message about it, since it may hold passwords.
pub fn explain(json: &str, failed_at: Option<usize>) -> Error {
    #[derive(Deserialize, Default)]
    struct Envelope {
        semdom: Option<u32>,
        result: Option<FxHashMap<String, IgnoredAny>>,
    }
    let place = |error: &serde_json::Error| format!("line {}, column {}", error.line(), error.column());
    let keys = match serde_json::from_str::<FxHashMap<String, IgnoredAny>>(json) {
        Ok(keys) => keys,
        Err(error) => match error.classify() {
            Category::Eof => return Error::Input(format!("the JSON is cut off at {}", place(&error))),
            Category::Syntax if is_json_lines(json) => {
                return Error::Input("the input is JSON Lines, not one page: convert it with `semdom batch`".into());
            }
            Category::Syntax => return Error::Input(format!("the JSON is not valid at {}", place(&error))),
            Category::Data | Category::Io => FxHashMap::default(),
        },
    };
    let envelope: Envelope = serde_json::from_str(json).unwrap_or_default();
    if let Some(version) = envelope.semdom.filter(|&version| version > FORMAT_VERSION) {
        return Error::Input(format!("the snapshot is in format {version}, from a newer semdom; upgrade to read it"));
    }
    let keys = envelope.result.unwrap_or(keys);
    match (keys.contains_key("documents"), keys.contains_key("strings"), failed_at) {
        (true, true, Some(at)) => damaged(format_args!("a value is of the wrong type near byte {at}")),
        (true, false, None) => damaged("it has no strings"),
        (false, true, None) => damaged("it has no documents"),
        _ => {
            let kind =
                KINDS.iter().find(|(key, _)| keys.contains_key(*key)).map_or("some other JSON", |(_, kind)| kind);
            Error::Input(format!("the input is {kind}, not a snapshot from DOMSnapshot.captureSnapshot"))
        }
    }
}
