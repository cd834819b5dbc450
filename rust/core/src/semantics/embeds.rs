//! Videos, recordings and other pages that a page shows inside itself.

use std::borrow::Cow;

use super::html::integer;
use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};

/// Parts of the addresses of frames that advertise, count visitors or hold a button.
#[rustfmt::skip]
const NOT_CONTENT: &[&str] = &[
    "doubleclick.", "googlesyndication.", "googletagmanager.", "adsystem.", "/ads/", "//ads.", "//ad.", "adserver",
    "captcha", "challenges.", "/plugins/like", "/plugins/share", "_button", "-btn.", "/likes/", "consent", "/pixel",
    "tracking", "comment",
];

#[inline(always)]
pub fn may_be_embed(element: Node<'_>) -> bool {
    match element.tag() {
        Tag::Iframe | Tag::Video | Tag::Audio | Tag::Embed | Tag::Object => true,
        Tag::Other => element.name().starts_with("lite-") || element.name().starts_with("amp-"),
        _ => false,
    }
}

/// The address of what an element embeds, unless that is an advertisement, a tracker or a moving background.
pub fn address(element: Node<'_>) -> Option<Cow<'_, str>> {
    let is_tiny =
        [Attr::Width, Attr::Height].into_iter().any(|side| integer(element, side).is_some_and(|size| size < 10));
    let has = |name| element.attr_named(name).is_some();
    let is_background = element.tag() == Tag::Video && has("autoplay") && has("muted") && !has("controls");
    if is_tiny || is_background || element.attr_is(Attr::AriaHidden, "true") {
        return None;
    }
    let video = || element.attr_named("videoid").or_else(|| element.attr_named("data-videoid"));
    let address = match element.name() {
        "lite-youtube" | "amp-youtube" => format!("https://www.youtube.com/watch?v={}", video()?).into(),
        "lite-vimeo" | "amp-vimeo" => format!("https://vimeo.com/{}", video()?).into(),
        "amp-iframe" | "amp-video" | "amp-audio" | "iframe" | "video" | "audio" | "embed" | "object" => {
            let sources = element.child_elements().take(8).filter(|child| child.tag() == Tag::Source);
            Cow::Borrowed(std::iter::once(element).chain(sources).find_map(own_address)?)
        }
        _ => return None,
    };
    (!mentions(&address, NOT_CONTENT) && shows_content(element, &address)).then_some(address)
}

/// Scripts leave many frames in a page for their own purposes. One that an author put there has some sign of it.
fn shows_content(element: Node<'_>, address: &str) -> bool {
    let title = element.attr(Attr::Title).unwrap_or_default();
    let is_wide = || integer(element, Attr::Width).is_some_and(|width| width >= 100);
    let is_framed = |outer: Node<'_>| {
        outer.tag() == Tag::Figure
            || outer.attr(Attr::Class).is_some_and(|class| mentions(class, &["embed", "video", "media", "chart"]))
    };
    !mentions(title, &["advert", "sponsored", "ad content"])
        && (!matches!(element.name(), "iframe" | "amp-iframe" | "object")
            || !title.is_empty()
            || is_wide()
            || mentions(address, &["embed", "player", "video", "youtu", "chart", "map", ".pdf", "slide"])
            || element.ancestors().take(2).any(is_framed))
}

/// Lazy loaders and consent managers move `src` to an attribute of their own.
fn own_address(element: Node<'_>) -> Option<&str> {
    let is_source =
        |name: &&str| matches!(*name, "src" | "data") || (name.starts_with("data-") && name.contains("src"));
    let mut addresses =
        element.attr_names().filter(is_source).filter_map(|name| element.attr_named(name)).map(str::trim);
    addresses.find(|address| {
        address.contains(['/', '.'])
            && !["about:", "data:", "blob:", "javascript:"].iter().any(|scheme| address.starts_with(scheme))
    })
}

/// What to call an embed that has no title.
pub fn kind_name(element: Node<'_>, address: &str) -> &'static str {
    match element.tag() {
        Tag::Audio => "Audio",
        Tag::Video => "Video",
        _ if mentions(address, &["youtu", "vimeo", "video"]) => "Video",
        _ => "Embedded content",
    }
}
