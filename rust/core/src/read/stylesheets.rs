//! Stylesheets that were saved with a page. Nothing outside the page's own folder is read.

use std::path::{Component, Path};

use percent_encoding::percent_decode_str;

const MOST_BYTES: u64 = 20_000_000;

/// The text of the sheet that `href` names, if it is a file in `folder` or below.
pub fn read_saved(folder: &Path, href: &str) -> Option<String> {
    let href = href.trim().split(['?', '#']).next()?;
    if href.starts_with("//") || href.contains(':') {
        return None;
    }
    let decoded = percent_decode_str(href).decode_utf8_lossy();
    // A mirrored site's root is the nearest thing to the page's folder.
    let relative = Path::new(decoded.trim_start_matches('/'));
    if relative.components().any(|part| matches!(part, Component::Prefix(_) | Component::RootDir)) {
        return None;
    }
    // Canonical paths, so that neither `..` nor a symbolic link leads outside.
    let path = folder.join(relative).canonicalize().ok()?;
    let metadata = path.metadata().ok()?;
    if !path.starts_with(folder.canonicalize().ok()?) || !metadata.is_file() || metadata.len() > MOST_BYTES {
        return None;
    }
    let bytes = std::fs::read(path).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
