//! As much of MIME as web archives use: <https://www.rfc-editor.org/rfc/rfc2045> and
//! <https://www.rfc-editor.org/rfc/rfc2046#section-5.1>

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

/// A message, or one of its parts.
pub struct Entity<'a> {
    /// Each name, and its value with any continuation lines.
    headers: Vec<(&'a [u8], &'a [u8])>,
    body: &'a [u8],
}

/// The parts of a multipart body.
pub struct Parts<'a> {
    pub entities: Vec<Entity<'a>>,
    /// Whether the closing boundary was there.
    pub is_complete: bool,
}

impl<'a> Entity<'a> {
    /// Reads headers up to a blank line, or up to the first line that is not one.
    pub fn parse(bytes: &'a [u8]) -> Self {
        let mut headers = Vec::new();
        let mut rest = bytes;
        loop {
            let name_length = rest.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'-').count();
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

    /// The content type in lower case, without its parameters.
    pub fn media_type(&self) -> String {
        let value = self.header("content-type").unwrap_or_default();
        value.split(';').next().unwrap_or_default().trim_ascii().to_ascii_lowercase()
    }

    /// A parameter of the content type.
    pub fn parameter(&self, name: &str) -> Option<String> {
        let value = self.header("content-type")?;
        let mut pairs = value.split(';').filter_map(|pair| pair.split_once('='));
        let (_, value) = pairs.find(|(candidate, _)| candidate.trim_ascii().eq_ignore_ascii_case(name))?;
        Some(value.trim_ascii().trim_matches('"').to_owned())
    }

    pub fn parts(&self, boundary: &str) -> Parts<'a> {
        let (body, delimiter) = (self.body, format!("--{boundary}"));
        let mut parts = Parts { entities: Vec::new(), is_complete: false };
        let mut start = None;
        for at in memchr::memmem::find_iter(body, &delimiter).filter(|&at| at == 0 || body[at - 1] == b'\n') {
            let after = &body[at + delimiter.len()..];
            let padding = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            let next = strip_line_end(&after[padding..]);
            parts.is_complete = after.starts_with(b"--");
            if next.is_none() && !parts.is_complete {
                continue;
            }
            if let Some(start) = std::mem::replace(&mut start, next.map(|next| body.len() - next.len())) {
                // The line end before a boundary belongs to the boundary.
                let part = &body[start..at];
                let part = part.strip_suffix(b"\r\n").or_else(|| part.strip_suffix(b"\n")).unwrap_or(part);
                parts.entities.push(Self::parse(part));
            }
            if parts.is_complete {
                break;
            }
        }
        parts
    }

    /// The body without its transfer encoding. `None` if that is damaged.
    pub fn content(&self) -> Option<Cow<'a, [u8]>> {
        match self.header("content-transfer-encoding").unwrap_or_default().to_ascii_lowercase().as_str() {
            "quoted-printable" => Some(decode_quoted_printable(self.body).into()),
            "base64" => {
                let digits: Vec<u8> =
                    self.body.iter().copied().filter(|&byte| byte != b'=' && !byte.is_ascii_whitespace()).collect();
                STANDARD_NO_PAD.decode(digits).ok().map(Cow::Owned)
            }
            _ => Some(self.body.into()),
        }
    }
}

fn strip_line_end(bytes: &[u8]) -> Option<&[u8]> {
    bytes.strip_prefix(b"\r\n").or_else(|| bytes.strip_prefix(b"\n"))
}

/// <https://www.rfc-editor.org/rfc/rfc2045#section-6.7>
fn decode_quoted_printable(mut rest: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(rest.len());
    while let Some(at) = memchr::memchr(b'=', rest) {
        decoded.extend_from_slice(&rest[..at]);
        rest = &rest[at + 1..];
        let digit = |index: usize| char::from(*rest.get(index)?).to_digit(16);
        let padding = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        if let (Some(high), Some(low)) = (digit(0), digit(1)) {
            decoded.push((high * 16 + low) as u8);
            rest = &rest[2..];
        } else if let Some(next_line) = strip_line_end(&rest[padding..]) {
            rest = next_line;
        } else if !rest.is_empty() {
            decoded.push(b'=');
        }
    }
    decoded.extend_from_slice(rest);
    decoded
}
