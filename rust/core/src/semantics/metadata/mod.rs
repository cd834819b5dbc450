//! What a page says about itself: its title, authors, date, language, description, site and address.

mod author;
mod date;
mod declared;
mod json_ld;
mod names;
mod shown;
mod text;
mod title;

use url::Url;

use crate::dom::{Attr, Dom};
use crate::style::Styles;
use declared::Declared;
use json_ld::LinkedData;
pub use json_ld::{MAX_BYTES as MAX_JSON_LD_BYTES, parse as parse_json_ld};
use shown::VisibleText;
pub use text::{LetterRuns, tidy_escaped};

/// Each text is on one line, and absent rather than empty.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Metadata {
    /// Without the site's name.
    pub title: Option<String>,
    pub authors: Vec<String>,
    /// The day of publication, or else of the last change, as `YYYY-MM-DD` in the page's own time zone.
    pub date: Option<String>,
    /// A BCP 47 tag.
    pub language: Option<String>,
    pub description: Option<String>,
    pub site: Option<String>,
    /// An absolute HTTP or HTTPS address.
    pub canonical_url: Option<String>,
}

/// The three places where a page describes itself.
struct Sources<'a> {
    declared: Declared<'a>,
    linked: LinkedData,
    shown: VisibleText<'a>,
}

/// `url` is the page's address, against which a relative canonical link is resolved.
pub fn extract(dom: &Dom, styles: &Styles, url: Option<&str>, with_authors: bool) -> Metadata {
    let declared = Declared::gather(dom);
    let sources =
        Sources { linked: LinkedData::read(&declared.scripts), declared, shown: VisibleText::new(dom, styles) };
    let url = url.and_then(|url| Url::parse(url).ok());
    let canonical = canonical_url(&sources.declared, url.as_ref());
    let address = canonical.as_ref().or(url.as_ref());
    let host = address.and_then(Url::host_str).map(|host| host.trim_start_matches("www."));
    let site = site_name(&sources);
    let title = title::choose(&sources, site.as_deref(), host);
    let authors = || author::find(&sources, title.position, site.as_deref().or(title.site.as_deref()));
    Metadata {
        authors: with_authors.then(authors).unwrap_or_default(),
        date: date::find(&sources, title.position, address.map(Url::path)),
        language: language(&sources),
        description: description(&sources),
        site: site.or(title.site).or(host.map(str::to_owned)),
        title: title.text,
        canonical_url: canonical.map(String::from),
    }
}

fn canonical_url(declared: &Declared, url: Option<&Url>) -> Option<Url> {
    let base = declared.base.and_then(|base| Url::options().base_url(url).parse(base).ok());
    let resolve = |href: &str| Url::options().base_url(base.as_ref().or(url)).parse(href).ok();
    let written =
        declared.canonical.into_iter().chain(declared.values("og:url")).filter(|href| !href.trim().is_empty());
    written.filter_map(resolve).find(|url| matches!(url.scheme(), "http" | "https"))
}

fn site_name(sources: &Sources) -> Option<String> {
    let Sources { declared, linked, .. } = sources;
    declared
        .first(&["og:site_name"])
        .or_else(|| linked.site_name())
        .or_else(|| declared.first(&["application-name", "citation_journal_title", "dc.publisher"]))
}

fn description(sources: &Sources) -> Option<String> {
    let keys = ["description", "og:description", "twitter:description", "dc.description", "dcterms.description"];
    sources.declared.first(&keys).or_else(|| sources.linked.texts("description").next())
}

fn language(sources: &Sources) -> Option<String> {
    let Sources { declared, linked, .. } = sources;
    let on_root = declared.root.and_then(|html| html.attr(Attr::Lang).or_else(|| html.attr_named("xml:lang")));
    let in_meta =
        ["content-language", "og:locale", "dc.language", "language"].into_iter().flat_map(|key| declared.values(key));
    on_root
        .into_iter()
        .chain(in_meta)
        .find_map(language_tag)
        .or_else(|| linked.texts("inLanguage").find_map(|tag| language_tag(&tag)))
}

/// A well-formed tag in its usual case: <https://www.rfc-editor.org/rfc/rfc5646#section-2.1.1>.
fn language_tag(written: &str) -> Option<String> {
    let mut subtags = written.split(',').next()?.trim().split(['-', '_']);
    let is_language =
        |subtag: &&str| matches!(subtag.len(), 2 | 3) && subtag.bytes().all(|byte| byte.is_ascii_alphabetic());
    let mut tag = subtags.next().filter(is_language)?.to_ascii_lowercase();
    let is_subtag =
        |subtag: &&str| matches!(subtag.len(), 2..=8) && subtag.bytes().all(|byte| byte.is_ascii_alphanumeric());
    for subtag in subtags.take(3).take_while(is_subtag) {
        let capitals = match subtag.len() {
            2 => 2,
            4 => 1,
            _ => 0,
        };
        tag.extend(["-".into(), subtag[..capitals].to_ascii_uppercase(), subtag[capitals..].to_ascii_lowercase()]);
    }
    Some(tag)
}
