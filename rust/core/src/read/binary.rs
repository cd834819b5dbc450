//! Telling a page from the files that get mistaken for one.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::decode;
use crate::base::{Error, Result};

/// Each format's name, and the bytes that it has at an offset.
const SIGNATURES: &[(&str, usize, &[u8])] = &[
    ("a PDF", 0, b"%PDF-"),
    ("a PostScript file", 0, b"%!PS-"),
    ("an RTF document", 0, b"{\\rtf"),
    ("a PNG image", 0, b"\x89PNG"),
    ("a JPEG image", 0, b"\xFF\xD8\xFF"),
    ("a GIF image", 0, b"GIF87a"),
    ("a GIF image", 0, b"GIF89a"),
    ("a WebP image", 8, b"WEBPVP8"),
    ("a TIFF image", 0, b"II*\0"),
    ("a TIFF image", 0, b"MM\0*"),
    ("an icon", 0, b"\0\0\x01\0"),
    ("an AVIF image", 4, b"ftypavif"),
    ("a HEIC image", 4, b"ftypheic"),
    ("an MP4 video", 3, b"\x18ftyp"),
    ("an MP4 video", 3, b"\x20ftyp"),
    ("a WebM video", 0, b"\x1A\x45\xDF\xA3"),
    ("a ZIP archive (or a DOCX, XLSX or EPUB file)", 0, b"PK\x03\x04"),
    ("an old Microsoft Office document", 0, b"\xD0\xCF\x11\xE0"),
    ("a tar archive", 257, b"ustar\0"),
    ("a tar archive", 257, b"ustar  \0"),
    ("a 7z archive", 0, b"7z\xBC\xAF"),
    ("a RAR archive", 0, b"Rar!\x1A"),
    ("compressed with bzip2", 4, b"1AY&SY"),
    ("compressed with xz", 0, b"\xFD7zXZ"),
    ("compressed with Zstandard", 0, b"\x28\xB5\x2F\xFD"),
    ("a WARC archive", 0, b"WARC/1."),
    ("a Safari web archive", 0, b"bplist00"),
    ("a Parquet file", 0, b"PAR1\x15"),
    ("an SQLite database", 0, b"SQLite format 3\0"),
    ("a program", 0, b"\x7FELF"),
    ("text in UTF-32", 0, b"\xFF\xFE\0\0"),
    ("text in UTF-32", 0, b"\0\0\xFE\xFF"),
    ("text in UTF-32", 0, b"<\0\0\0"),
];

/// How much of the start is searched for control bytes.
const SAMPLE: usize = 1024;

pub fn refuse(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<()> {
    let matches = |offset: usize, signature| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    let format = match SIGNATURES.iter().find(|(_, offset, signature)| matches(*offset, signature)) {
        Some((format, ..)) => format,
        None if is_binary(bytes, encoding) => "binary data",
        None => return Ok(()),
    };
    Err(Error::Input(format!("the input is {format}, not a web page that semdom can read")))
}

/// Compressed or random bytes are one tenth control codes. Text has a stray one at most, and markup opens with a tag.
fn is_binary(bytes: &[u8], encoding: Option<&'static Encoding>) -> bool {
    let encoding =
        Encoding::for_bom(bytes).map(|(marked, _)| marked).or(encoding).or_else(|| decode::unmarked_utf16(bytes));
    let sample = bytes[..bytes.len().min(SAMPLE)].trim_ascii_start();
    if encoding == Some(UTF_16LE) || encoding == Some(UTF_16BE) || opens_with_tag(sample) {
        return false;
    }
    // https://mimesniff.spec.whatwg.org/#binary-data-byte
    let controls = sample.iter().filter(|byte| matches!(byte, 0..=0x08 | 0x0B | 0x0E..=0x1A | 0x1C..=0x1F)).count();
    controls > 4 && controls > sample.len() / 20
}

fn opens_with_tag(sample: &[u8]) -> bool {
    matches!(
        sample.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(sample),
        [b'<', b'!' | b'?' | b'a'..=b'z' | b'A'..=b'Z', ..]
    )
}
