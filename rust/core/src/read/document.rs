//! What every reader gives.

use rustc_hash::FxHashMap;

use crate::dom::Dom;

#[derive(Debug)]
pub struct Document {
    pub dom: Dom,
    /// The page's address, where the source records it.
    pub url: Option<String>,
    /// The stylesheets that the source holds besides the page, by absolute URL.
    pub stylesheets: FxHashMap<String, String>,
    /// Whether the source has no menus or other boilerplate around its content, as a Markdown file has none.
    pub is_all_content: bool,
}

/// Whether a recorded URL says where a page is, as `about:blank` and `data:` URLs do not.
pub fn is_address(url: &str) -> bool {
    url::Url::parse(url).is_ok_and(|url| !url.cannot_be_a_base())
}
