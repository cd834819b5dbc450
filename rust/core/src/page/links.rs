//! Where links and images point.

use std::borrow::Cow;

use url::{Position, Url};

use super::Page;
use crate::base::bytes::Words;
use crate::base::parts::Parts;
use crate::base::text::mentions;
use crate::dom::{Attr, Node, NodeId, Tag};
use crate::semantics::embeds;

/// The URL that relative ones are resolved against, if one is known.
pub(super) struct Base(Option<Url>);

impl Base {
    pub fn new(page_url: Option<&str>, base_href: Option<&str>) -> Self {
        // Every relative link repeats the base, so a long one would let output outgrow the page.
        const MOST_BYTES: usize = 2000;
        let page = page_url.and_then(|url| Url::parse(url).ok());
        let base = base_href.and_then(|href| Url::options().base_url(page.as_ref()).parse(href).ok());
        let is_usable = |url: &Url| !url.cannot_be_a_base() && url.as_str().len() <= MOST_BYTES;
        Self(base.filter(|url| is_usable(url) && is_followable(url.as_str())).or(page.filter(is_usable)))
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |url| url.as_str().len())
    }

    pub fn resolve<'a>(&self, href: &'a str) -> Cow<'a, str> {
        let Some(base) = self.0.as_ref().filter(|_| !href.starts_with("https://") && !href.starts_with("http://"))
        else {
            return Cow::Borrowed(href);
        };
        // Most links start at the root and have nothing to normalise, and parsing them would dominate rendering.
        if href.starts_with('/') && !href.starts_with("//") && !href.contains("/.") && !href.contains('\\') {
            return Cow::Owned([&base[..Position::BeforePath], href].concat());
        }
        base.join(href).map_or(Cow::Borrowed(href), |url| Cow::Owned(url.into()))
    }
}

impl Page {
    /// The content of the `meta` refresh that a browser with scripts would act on, and the page's base URL.
    pub fn refresh(&self) -> Option<(&str, Option<&str>)> {
        let is_active = |meta: &Node<'_>| {
            let mut above = meta.ancestors().take_while(|above| !matches!(above.tag(), Tag::Noscript | Tag::Template));
            meta.attr_is(Attr::HttpEquiv, "refresh") && above.any(|above| above.id() == NodeId::ROOT)
        };
        let mut metas = self.dom.elements_among([], [Attr::HttpEquiv]).filter(|meta| meta.tag() == Tag::Meta);
        let content = metas.find(is_active)?.attr(Attr::Content)?;
        Some((content, self.base.0.as_ref().map(Url::as_str)))
    }

    /// An address as the page's base makes it absolute.
    pub fn resolve<'a>(&self, href: &'a str) -> Cow<'a, str> {
        self.base.resolve(href)
    }

    /// Where a link leads. None for one that only runs a script or holds data.
    pub fn link_target(&self, link: NodeId) -> Option<Cow<'_, str>> {
        let href = trim(self.dom.node(link).attr(Attr::Href)?);
        (!matches!(href, "" | "#") && is_followable(href)).then(|| self.base.resolve(href))
    }

    /// The real address of an image, past any lazy-loading placeholder. None for one that is inline data.
    pub fn image_source(&self, image: NodeId) -> Option<Cow<'_, str>> {
        let image = self.dom.node(image);
        let in_noscript = || {
            let near = image.next_siblings().take(2).chain(image.previous_siblings().take(2));
            near.filter(|near| near.tag() == Tag::Noscript)
                .find_map(|noscript| real_source(noscript.child_elements().next()?))
        };
        let picture = || {
            let picture = image.parent().filter(|parent| parent.tag() == Tag::Picture)?;
            picture.child_elements().take(8).find_map(real_source)
        };
        let placeholder = || image.attr(Attr::Src).map(trim).filter(|source| is_usable(source));
        let source = real_source(image)
            .or_else(in_noscript)
            .or_else(picture)
            .or_else(|| in_any_attribute(image))
            .or_else(placeholder)?;
        let is_copy = self.has_saved_images && image.attr(Attr::Src) == Some(source) && !source.starts_with('/');
        Some(if is_copy { source.into() } else { self.base.resolve(source) })
    }

    /// The address of a video, recording or framed page.
    pub fn embed_source(&self, embed: NodeId) -> Option<String> {
        let address = embeds::address(self.dom.node(embed)).filter(|address| is_followable(address))?;
        Some(self.base.resolve(&address).into_owned())
    }
}

fn is_usable(source: &str) -> bool {
    !source.is_empty() && is_followable(source)
}

/// Whether the name of a file says that it only holds the place of an image until a script loads that.
fn is_placeholder(source: &str) -> bool {
    const NAMES: [&str; 11] =
        ["blank", "placeholder", "spacer", "lazy", "pixel", "1x1", "transparent", "loading", "loader", "grey", "empty"];
    let file = &source[memchr::memrchr(b'/', source.as_bytes()).map_or(0, |slash| slash + 1)..];
    file.len() <= 40 && NAMES.iter().any(|name| file.starts_with(name)) || file.contains("placeholder")
}

/// Every lazy loader has an attribute of its own, on the image or on the box around it.
fn in_any_attribute(image: Node<'_>) -> Option<&str> {
    static FILE_TYPES: Parts = Parts::of(&[".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg"]);
    let holders =
        std::iter::once(image).chain(image.parent().filter(|parent| parent.child_elements().nth(2).is_none()));
    let names = holders.flat_map(|holder| holder.attr_names().take(32).map(move |name| (holder, name)));
    names.filter(|(_, name)| name.contains('-') || matches!(*name, "original" | "file")).find_map(|(holder, name)| {
        let value = trim(holder.attr_named(name)?);
        let source = if name.contains("srcset") { largest_candidate(value)? } else { value };
        let is_address = source.contains('/') && !source.contains([' ', '{', '"', '<']) && is_usable(source);
        let is_image = || {
            FILE_TYPES.are_in(source)
                || mentions(name, &["src", "image", "img"])
                || (holder == image && name == "data-url")
        };
        (is_address && is_image() && !is_placeholder(source) && !mentions(name, &["fallback", "error", "placeholder"]))
            .then_some(source)
    })
}

fn real_source(image: Node<'_>) -> Option<&str> {
    let usable = |source: &&str| is_usable(source);
    let single = |key| image.attr(key).map(trim).filter(usable);
    let from_set = |key| image.attr(key).and_then(largest_candidate).filter(usable);
    single(Attr::DataSrc)
        .or_else(|| single(Attr::DataLazySrc))
        .or_else(|| single(Attr::DataOriginal))
        .or_else(|| image.attr_named("data-lazy").map(trim).filter(|source| source.contains('.')).filter(usable))
        .or_else(|| from_set(Attr::DataSrcset))
        .or_else(|| single(Attr::Src).filter(|source| !is_placeholder(source)))
        .or_else(|| from_set(Attr::Srcset))
}

/// <https://html.spec.whatwg.org/#parse-a-srcset-attribute>: a URL runs to the next space, and so may hold commas.
fn largest_candidate(mut srcset: &str) -> Option<&str> {
    let mut best: Option<(f32, &str)> = None;
    loop {
        srcset = srcset.trim_start_matches(|c: char| c == ',' || c.is_ascii_whitespace());
        if srcset.is_empty() {
            return best.map(|(_, url)| url);
        }
        let (url, rest) = srcset.split_at(Words(srcset).next().map_or(0, str::len));
        let (descriptor, rest) =
            if url.ends_with(',') { ("", rest) } else { rest.split_once(',').unwrap_or((rest, "")) };
        let size = descriptor.trim().trim_end_matches(['w', 'x']).parse().unwrap_or(1.0);
        if best.is_none_or(|(largest, _)| size > largest) {
            best = Some((size, url.trim_end_matches(',')));
        }
        srcset = rest;
    }
}

fn trim(url: &str) -> &str {
    url.trim_matches(|c| c <= ' ')
}

fn is_followable(url: &str) -> bool {
    // Browsers ignore tabs and newlines anywhere in a URL, the scheme included.
    let has_scheme = |scheme: &str| {
        let letters = url.bytes().filter(|byte| *byte >= b' ').map(|byte| byte.to_ascii_lowercase());
        letters.take(scheme.len()).eq(scheme.bytes())
    };
    url.starts_with(['h', '/']) || !["javascript:", "vbscript:", "data:", "blob:", "about:"].into_iter().any(has_scheme)
}
