//! As much of MIME as web archives use: <https://www.rfc-editor.org/rfc/rfc2045> and
//! <https://www.rfc-editor.org/rfc/rfc2046#section-5.1>
//!
//! This is our own code because of what the libraries did to archives from Chromium. mail-parser 0.11 takes 5 to 12
//! times as long, which at least doubles a conversion. It also decodes a part as UTF-8 before its `meta` can be read,
//! and ends a part at a boundary in the middle of a line. mailparse 0.19 takes 3 times as long, and 10 seconds on a
//! header of 300 KB.

use std::borrow::Cow;

use super::{damaged, transfer};
use crate::base::{Error, Result};

/// Mail nests three multiparts. Each level reads the body again.
const MOST_LEVELS: usize = 8;

/// A message, or one of its parts.
pub struct Entity<'a> {
    /// Each name, and its value with any continuation lines.
    headers: Vec<(&'a [u8], &'a [u8])>,
    body: &'a [u8],
}

impl<'a> Entity<'a> {
    /// Reads headers up to a blank line, or up to the first line that is not one.
    pub fn parse(bytes: &'a [u8]) -> Self {
        let mut headers = Vec::new();
        let mut rest = bytes;
        loop {
            let name_length =
                rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)).count();
            if name_length == 0 || rest.get(name_length) != Some(&b':') {
                return Self { headers, body: strip_line_end(rest).unwrap_or(rest) };
            }
            let mut ends = memchr::memchr_iter(b'\n', rest).map(|at| at + 1);
            let end = ends.find(|&end| !matches!(rest.get(end), Some(b' ' | b'\t'))).unwrap_or(rest.len());
            headers.push((&rest[..name_length], &rest[name_length + 1..end]));
            rest = &rest[end..];
        }
    }

    /// A header's value, on one line.
    pub fn header(&self, name: &str) -> Option<String> {
        let (_, value) = self.headers.iter().find(|(candidate, _)| candidate.eq_ignore_ascii_case(name.as_bytes()))?;
        Some(String::from_utf8_lossy(value).lines().map(str::trim_ascii).collect())
    }

    /// The `Content-Location`: <https://www.rfc-editor.org/rfc/rfc2557#section-4.4>
    pub fn location(&self) -> Option<String> {
        self.header("content-location").map(|location| transfer::encoded_words(&location).unwrap_or(location))
    }

    /// The content type in lower case, without its parameters.
    pub fn media_type(&self) -> String {
        self.keyword("content-type")
    }

    /// A parameter of the content type.
    pub fn parameter(&self, name: &str) -> Option<String> {
        fields(&self.header("content-type")?).iter().find_map(|field| {
            let (candidate, value) = field.split_once('=')?;
            candidate.eq_ignore_ascii_case(name).then(|| value.to_owned())
        })
    }

    fn keyword(&self, header: &str) -> String {
        fields(&self.header(header).unwrap_or_default())[0].to_ascii_lowercase()
    }

    /// The parts that are not multiparts themselves, at any depth and in order.
    pub fn into_leaves(self) -> Result<Vec<Self>> {
        let mut leaves = Vec::new();
        self.add_leaves(&mut leaves, 0)?;
        Ok(leaves)
    }

    fn add_leaves(self, leaves: &mut Vec<Self>, level: usize) -> Result<()> {
        if !self.media_type().starts_with("multipart/") {
            leaves.push(self);
            return Ok(());
        }
        if level == MOST_LEVELS {
            return Err(damaged(&format!("its parts are nested more than {MOST_LEVELS} levels deep")));
        }
        self.parts()?.into_iter().try_for_each(|part| part.add_leaves(leaves, level + 1))
    }

    fn parts(&self) -> Result<Vec<Self>> {
        let boundary = self.parameter("boundary").filter(|boundary| !boundary.is_empty());
        let delimiter = format!("--{}", boundary.ok_or_else(|| damaged("its header names no boundary"))?);
        let (body, mut parts, mut start) = (self.body, Vec::new(), None);
        for at in memchr::memmem::find_iter(body, &delimiter).filter(|&at| at == 0 || body[at - 1] == b'\n') {
            let after = &body[at + delimiter.len()..];
            let padding = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            let (next, is_last) = (strip_line_end(&after[padding..]), after.starts_with(b"--"));
            if next.is_none() && !is_last {
                continue;
            }
            if let Some(start) = std::mem::replace(&mut start, next.map(|next| body.len() - next.len())) {
                // The line end before a boundary belongs to the boundary.
                let part = &body[start..at];
                let part = part.strip_suffix(b"\r\n").or_else(|| part.strip_suffix(b"\n")).unwrap_or(part);
                parts.push(Self::parse(part));
            }
            if is_last {
                return Ok(parts);
            }
        }
        Err(Error::Input("the MHTML archive is cut off: its closing boundary is missing".into()))
    }

    /// The body without its transfer encoding.
    pub fn content(&self) -> Result<Cow<'a, [u8]>> {
        match self.keyword("content-transfer-encoding").as_str() {
            "" | "7bit" | "8bit" | "7-bit" | "8-bit" | "binary" => Ok(self.body.into()),
            "quoted-printable" => Ok(transfer::quoted_printable(self.body).into()),
            "base64" => {
                transfer::base64(self.body).map(Cow::Owned).ok_or_else(|| damaged("a part is not valid base64"))
            }
            _ => Err(damaged("a part has an unknown Content-Transfer-Encoding")),
        }
    }
}

/// What stands between a header's semicolons, without comments, quotes or spaces outside quotes. Never empty.
/// <https://www.rfc-editor.org/rfc/rfc2045#section-5.1>
fn fields(header: &str) -> Vec<String> {
    let (mut fields, mut field) = (Vec::new(), String::new());
    let (mut in_quotes, mut comments) = (false, 0_usize);
    let mut characters = header.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' if in_quotes => field.extend(characters.next()),
            '"' if comments == 0 => in_quotes = !in_quotes,
            _ if in_quotes => field.push(character),
            '(' => comments += 1,
            ')' if comments > 0 => comments -= 1,
            _ if comments > 0 || character.is_ascii_whitespace() => {}
            ';' => fields.push(std::mem::take(&mut field)),
            _ => field.push(character),
        }
    }
    fields.push(field);
    fields
}

fn strip_line_end(bytes: &[u8]) -> Option<&[u8]> {
    bytes.strip_prefix(b"\r\n").or_else(|| bytes.strip_prefix(b"\n"))
}
