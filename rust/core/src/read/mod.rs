//! From whatever the caller has to a [`Document`]. The content tells HTML, MHTML and snapshots apart. Markdown
//! and plain text have no sure sign, so the caller names them.

mod binary;
pub mod cdp;
pub mod decode;
mod document;
mod gzip;
pub mod html;
mod markdown;
mod mhtml;
pub mod stylesheets;

use std::borrow::Cow;

pub use document::Document;
use document::is_address;
use encoding_rs::Encoding;
use rustc_hash::FxHashMap;

use crate::base::text::escape_html;
use crate::base::{Error, HIGHEST_MAX_BYTES, Limits, Quantity, Result, Shared};
use crate::dom::{Dom, NodeKind};

#[derive(Debug, Clone)]
pub enum Input {
    Bytes(Shared<[u8]>),
    /// Already decoded, so whatever it says of its own encoding is ignored.
    Text(Shared<str>),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum InputFormat {
    /// Also MHTML and snapshots.
    #[default]
    Html,
    Markdown,
    Text,
}

impl InputFormat {
    pub fn from_name(name: &str) -> Option<Self> {
        [("html", Self::Html), ("markdown", Self::Markdown), ("text", Self::Text)]
            .into_iter()
            .find_map(|(own, format)| (own == name).then_some(format))
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    pub format: InputFormat,
    pub encoding: Option<&'a str>,
    pub limits: Limits,
}

pub fn read(input: Input, options: &ReadOptions) -> Result<Document> {
    let limits = options.limits;
    let encoding = options.encoding.map(decode::encoding_named).transpose()?;
    let document = match input {
        Input::Bytes(bytes) if bytes.len() <= limits.most(Quantity::Bytes) => {
            read_bytes(bytes.try_map(|bytes| gzip::unwrap(bytes, limits))?, encoding, options.format, limits)
        }
        Input::Text(text) if text.len() <= limits.most(Quantity::Bytes) => {
            read_text(text.map(|text| Cow::Borrowed(text.trim_start_matches('\u{FEFF}'))), options.format, limits)
        }
        _ => Err(limits.exceeded(Quantity::Bytes)),
    }?;
    limits.check(Quantity::Nodes, document.dom.size())?;
    if document.dom.overflowed() {
        return Err(Error::Input("the page holds more than 4 GB of text once decoded".into()));
    }
    Ok(document)
}

fn read_bytes(
    bytes: Shared<[u8]>,
    encoding: Option<&'static Encoding>,
    format: InputFormat,
    limits: Limits,
) -> Result<Document> {
    // An archive's parts each have their own encoding, and may be binary.
    if format == InputFormat::Html && mhtml::is_archive(&bytes) {
        return mhtml::read(&bytes, encoding, limits);
    }
    binary::refuse(&bytes, encoding)?;
    read_text(bytes.map(|bytes| decode::decode(bytes, encoding)), format, limits)
}

fn read_text(text: Shared<str>, format: InputFormat, limits: Limits) -> Result<Document> {
    if format != InputFormat::Html && !is_whole_html_document(&text) {
        return read_prose(&text, format, limits);
    }
    if cdp::looks_like_json(&text) {
        return match cdp::reply_data(&text).filter(|data| mhtml::is_archive(data.as_bytes())) {
            Some(archive) => mhtml::read(archive.as_bytes(), None, limits),
            None => cdp::read(&text, limits),
        };
    }
    if mhtml::is_archive(text.as_bytes()) {
        return mhtml::read(text.as_bytes(), None, limits);
    }
    let dom = html::parse_with_frames(text, limits, |_| None);
    Ok(Document { url: saved_from(&dom), dom, stylesheets: FxHashMap::default(), is_all_content: false })
}

fn read_prose(text: &str, format: InputFormat, limits: Limits) -> Result<Document> {
    let markup = match format {
        InputFormat::Markdown => {
            let is_sign = |byte: &u8| {
                matches!(
                    byte,
                    b'\n' | b'\r' | b'*' | b'_' | b'`' | b'[' | b']' | b'<' | b'>' | b'&' | b'\\' | b'|' | b'~' | b'$'
                )
            };
            limits.check(Quantity::MarkdownSigns, text.bytes().filter(is_sign).count())?;
            markdown::to_html(text)
        }
        _ => format!("<pre>\n{}</pre>", escape_html(text)),
    };
    if markup.len() > HIGHEST_MAX_BYTES {
        return Err(Error::Input("the text takes more than 1 GB once it is written as HTML".into()));
    }
    let dom = html::parse_with_frames(markup.into(), limits, |_| None);
    Ok(Document { dom, url: None, stylesheets: FxHashMap::default(), is_all_content: true })
}

/// Servers and file names are often wrong about this.
fn is_whole_html_document(text: &str) -> bool {
    let opens_with =
        |tag: &str| text.trim_ascii_start().get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    opens_with("<html") || opens_with("<!doctype html")
}

/// The address in the comment that browsers put atop a saved page: `<!-- saved from url=(0019)https://example.com -->`.
pub(crate) fn saved_from(dom: &Dom) -> Option<String> {
    let before_html = dom.root().children();
    let before_head = dom.root().child_elements().flat_map(|html| html.children());
    before_html.chain(before_head).filter(|node| node.kind() == NodeKind::Comment).find_map(|comment| {
        let (_length, url) = comment.data().trim_ascii().strip_prefix("saved from url=(")?.split_once(')')?;
        is_address(url).then(|| url.to_owned())
    })
}
