//! MHTML, a page with its frames and stylesheets in one file: <https://www.rfc-editor.org/rfc/rfc2557>

mod mime;
mod transfer;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use mime::Entity;
use rustc_hash::FxHashMap;
use url::Url;

use super::document::{Document, is_address};
use super::{decode, html};
use crate::base::{Error, Limits, Result};
use crate::dom::{Attr, Node};

/// Every relative address copies the base, so a huge one would multiply the archive.
const LONGEST_BASE: usize = 4096;
/// How far to look for the headers that mark an archive.
const LONGEST_HEADER: usize = 1 << 16;

pub(crate) fn is_archive(bytes: &[u8]) -> bool {
    if bytes.starts_with(b"<") {
        return false;
    }
    let start = with_line_feeds(&bytes[..bytes.len().min(LONGEST_HEADER)]);
    let message = message(&start);
    let is_multipart = message.media_type().starts_with("multipart/");
    // An archive of one file has no parts. Chromium writes its own headers before the content type.
    is_multipart
        || (message.header("mime-version").is_some() && is_page(&message))
        || message.header("snapshot-content-location").is_some()
}

/// `encoding` is what the caller says the page's own part is in.
pub(crate) fn read(bytes: &[u8], encoding: Option<&'static Encoding>, limits: Limits) -> Result<Document> {
    let bytes = with_line_feeds(bytes);
    let message = message(&bytes);
    let (start, recorded_url) = (message.parameter("start"), message.header("snapshot-content-location"));
    let outer_base = message.location().and_then(|location| as_base(&location));
    let parts = message.into_leaves()?;
    let is_start = |part: &Entity| start.is_some() && part.header("content-id") == start && is_page(part);
    let root = parts.iter().position(is_start).or_else(|| parts.iter().position(is_page));
    let root = root.ok_or_else(|| Error::Input("the MHTML archive holds no HTML page".into()))?;
    let location = parts[root].location().map(|location| absolute(&location, outer_base.as_ref()));
    let url = location.into_iter().chain(recorded_url).find(|url| is_address(url));
    let page_base = url.as_deref().and_then(as_base);
    // https://www.rfc-editor.org/rfc/rfc2557#section-5
    let part_base = outer_base.as_ref().or(page_base.as_ref());

    let (mut stylesheets, mut frames, mut frame_at) = (FxHashMap::default(), Vec::new(), FxHashMap::default());
    for (_, part) in parts.iter().enumerate().filter(|&(index, _)| index != root) {
        let by_id = part.header("content-id").map(|id| format!("cid:{}", id.trim_matches(['<', '>'])));
        let mut addresses: Vec<_> = part.location().into_iter().chain(by_id).collect();
        if part.media_type() == "text/css" {
            // A link may spell an address as the header does, with spaces or accents that parsing would escape.
            addresses = addresses.into_iter().flat_map(|address| [absolute(&address, part_base), address]).collect();
            addresses.dedup();
            let sheet = text(part, None)?;
            stylesheets.extend(addresses.into_iter().map(|address| (address, sheet.clone())));
        } else if is_page(part) {
            frame_at.extend(addresses.iter().map(|address| (absolute(address, part_base), frames.len())));
            frames.push(Some(text(part, None)?));
        }
    }
    // Each part is given out once, so frames cannot form a cycle or multiply the page.
    let load = |frame: Node| frames[*frame_at.get(&absolute(frame.attr(Attr::Src)?, page_base.as_ref()))?].take();
    let dom = html::parse_with_frames(text(&parts[root], encoding)?.into(), limits, load);
    Ok(Document { dom, url, stylesheets, is_all_content: false })
}

fn as_base(url: &str) -> Option<Url> {
    (url.len() <= LONGEST_BASE).then(|| Url::parse(url).ok())?
}

/// The address by which a part is known, which has no fragment.
fn absolute(address: &str, base: Option<&Url>) -> String {
    let address = address.split('#').next().unwrap_or_default();
    Url::options().base_url(base).parse(address).map_or_else(|_| address.to_owned(), String::from)
}

/// Mends lines that end in a carriage return alone, or in two, as when an archive is written as text on Windows.
fn with_line_feeds(bytes: &[u8]) -> Cow<'_, [u8]> {
    match memchr::memchr(b'\n', bytes) {
        None if bytes.contains(&b'\r') => bytes.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }).collect(),
        Some(end) if bytes[..end].ends_with(b"\r\r") => bytes.iter().copied().filter(|&byte| byte != b'\r').collect(),
        _ => Cow::Borrowed(bytes),
    }
}

fn message(bytes: &[u8]) -> Entity<'_> {
    Entity::parse(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start())
}

fn is_page(part: &Entity) -> bool {
    matches!(part.media_type().as_str(), "text/html" | "application/xhtml+xml")
}

fn text(part: &Entity, given: Option<&'static Encoding>) -> Result<String> {
    let bytes = part.content()?;
    let declared = part.parameter("charset").and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    // As with `meta`, valid UTF-8 wins over a label that may be stale.
    let declared = declared.filter(|_| bytes.is_ascii() || simdutf8::basic::from_utf8(&bytes).is_err());
    let fallback = (!is_page(part)).then_some(UTF_8);
    Ok(decode::decode(&bytes, given.or(declared).or(fallback)).into_owned())
}

fn damaged(cause: &str) -> Error {
    Error::Input(format!("the MHTML archive is damaged: {cause}"))
}
