//! From whatever the caller has to a [`Document`]. The content decides the format; a file's name does not.

mod binary;
mod gzip;

use std::borrow::Cow;

use encoding_rs::Encoding;
use rustc_hash::FxHashMap;

use crate::dom::{Dom, NodeKind};
use crate::{Error, Result, decode, html};

pub const DEFAULT_MAX_BYTES: usize = 100_000_000;
/// Spans have 32 bits, and decoding can triple a page.
const HIGHEST_MAX_BYTES: usize = 1_000_000_000;

#[derive(Debug, Clone, Copy)]
pub enum Input<'a> {
    Bytes(&'a [u8]),
    /// Already decoded, so whatever it says of its own encoding is ignored.
    Text(&'a str),
}

#[derive(Debug, Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    pub encoding: Option<&'a str>,
    /// The limit after decompression; `None` is [`DEFAULT_MAX_BYTES`].
    pub max_bytes: Option<usize>,
}

#[derive(Debug)]
pub struct Document {
    pub dom: Dom,
    /// The page's address, where the source records it.
    pub url: Option<String>,
    /// The stylesheets that the source holds besides the page, by absolute URL.
    pub stylesheets: FxHashMap<String, String>,
}

pub fn read(input: Input, options: &ReadOptions) -> Result<Document> {
    let limit = options.max_bytes.unwrap_or(DEFAULT_MAX_BYTES).min(HIGHEST_MAX_BYTES);
    let encoding = options.encoding.map(decode::encoding_named).transpose()?;
    let document = match input {
        Input::Bytes(bytes) if bytes.len() <= limit => read_bytes(&gzip::unwrap(bytes, limit)?, encoding),
        Input::Text(text) if text.len() <= limit => read_text(Cow::Borrowed(text.trim_start_matches('\u{FEFF}'))),
        _ => Err(Error::TooLarge { limit }),
    }?;
    if document.dom.overflowed() {
        return Err(Error::Input("the page holds more than 4 GB of text once decoded".into()));
    }
    Ok(document)
}

fn read_bytes(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<Document> {
    binary::refuse(bytes, encoding)?;
    read_text(decode::decode(bytes, encoding))
}

fn read_text(text: Cow<str>) -> Result<Document> {
    let dom = html::parse(text.into_owned());
    Ok(Document { url: saved_from(&dom), dom, stylesheets: FxHashMap::default() })
}

/// The address in the comment that browsers put atop a saved page: `<!-- saved from url=(0019)https://example.com -->`.
fn saved_from(dom: &Dom) -> Option<String> {
    let before_html = dom.root().children();
    let before_head = dom.root().child_elements().flat_map(|html| html.children());
    before_html.chain(before_head).filter(|node| node.kind() == NodeKind::Comment).find_map(|comment| {
        let (_length, url) = comment.data().trim_ascii().strip_prefix("saved from url=(")?.split_once(')')?;
        url::Url::parse(url).is_ok_and(|url| !url.cannot_be_a_base()).then(|| url.to_owned())
    })
}
