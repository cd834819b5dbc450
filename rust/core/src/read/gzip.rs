//! Gzip, unpacked no further than the limit.

use std::borrow::Cow;
use std::io::{ErrorKind, Read};

use flate2::bufread::GzDecoder;

use crate::base::{Error, Limits, Quantity, Result};

const MAGIC: &[u8] = b"\x1F\x8B";
/// A gzipped response saved in a gzipped file has two layers. A file can also unpack to itself.
const MOST_LAYERS: usize = 3;

/// The bytes inside any gzip around them.
pub fn unwrap(bytes: &[u8], limits: Limits) -> Result<Cow<'_, [u8]>> {
    let mut bytes = Cow::Borrowed(bytes);
    for _ in 0..MOST_LAYERS {
        if bytes.starts_with(MAGIC) {
            bytes = Cow::Owned(inflate(&bytes, limits)?);
        }
    }
    if bytes.starts_with(MAGIC) {
        return Err(Error::Input(format!("the input is gzip within gzip, more than {MOST_LAYERS} layers deep")));
    }
    Ok(bytes)
}

fn inflate(mut packed: &[u8], limits: Limits) -> Result<Vec<u8>> {
    let limit = limits.most(Quantity::Bytes);
    let mut unpacked = Vec::with_capacity(limit.min(packed.len().saturating_mul(6)));
    while packed.starts_with(MAGIC) {
        let room = (limit + 1 - unpacked.len()) as u64;
        GzDecoder::new(&mut packed).take(room).read_to_end(&mut unpacked).map_err(|error| match error.kind() {
            ErrorKind::UnexpectedEof => Error::Input("the gzip data is cut off".into()),
            _ => Error::Input(format!("the gzip data is damaged: {error}")),
        })?;
        limits.check(Quantity::Bytes, unpacked.len())?;
    }
    if packed.iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace()) {
        return Err(Error::Input("the gzip data is damaged: other bytes follow its end".into()));
    }
    Ok(unpacked)
}
