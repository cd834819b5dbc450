//! Stylesheets that were saved with a page. Nothing outside the page's own folder is read, unless the caller
//! gives the root of its site.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path};

use percent_encoding::percent_decode_str;

/// For all the sheets of a page. A larger one is read only until it is seen to be too large.
pub const MOST_BYTES: usize = 50_000_000;

/// The text of the sheet that `href` names, if it is a file in `folder` or below, or anywhere below `root`.
pub fn read_saved(folder: &Path, root: Option<&Path>, href: &str) -> Option<String> {
    let href = href.trim().split(['?', '#']).next()?;
    if href.starts_with("//") || href.contains(':') {
        return None;
    }
    let decoded = percent_decode_str(href).decode_utf8_lossy();
    let relative = Path::new(decoded.trim_start_matches('/'));
    if relative.components().any(|part| matches!(part, Component::Prefix(_) | Component::RootDir)) {
        return None;
    }
    // Canonical paths, so that neither `..` nor a symbolic link leads outside.
    let folder = folder.canonicalize().ok()?;
    let root = root.and_then(|root| root.canonicalize().ok()).filter(|root| folder.starts_with(root));
    let root = root.as_ref().unwrap_or(&folder);
    // A mirror may hold several sites, so `/` can stand for any folder from the root down to the page's own.
    let levels = if decoded.starts_with('/') { usize::MAX } else { 1 };
    let bases: Vec<_> = folder.ancestors().take_while(|above| above.starts_with(root)).take(levels).collect();
    let path = bases.iter().rev().find_map(|base| base.join(relative).canonicalize().ok())?;
    let metadata = path.metadata().ok()?;
    if !path.starts_with(root) || !metadata.is_file() {
        return None;
    }
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MOST_BYTES as u64 + 4).read_to_end(&mut bytes).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
