//! What a page's language and address settle: the order of a date, the decimal mark, and whose dollars or crowns.

use crate::dom::{Attr, Tag};
use crate::page::Page;

pub struct Locale {
    /// In lower case, and empty where the page names none.
    language: String,
    /// Two capital letters.
    pub country: Option<String>,
}

impl Locale {
    pub fn of(page: &Page) -> Self {
        let root = page.dom.root().child_elements().find(|element| element.tag() == Tag::Html);
        let tag = root.and_then(|html| html.attr(Attr::Lang)).unwrap_or_default().trim().to_ascii_lowercase();
        let mut subtags = tag.split(['-', '_']);
        let language = subtags.next().unwrap_or_default().to_owned();
        // Templates all over the world say `en-US`, so that names no country.
        let region = subtags.find(|subtag| subtag.len() == 2).filter(|region| *region != "us");
        let url = page.url.as_deref().and_then(|url| url::Url::parse(url).ok());
        let domain = url.as_ref().and_then(|url| url.host_str()?.rsplit('.').next());
        let domain = domain.filter(|domain| domain.len() == 2 && !matches!(*domain, "co" | "io" | "ai" | "me" | "tv"));
        let of_language = match &*language {
            "ja" => Some("jp"),
            "sv" => Some("se"),
            "da" => Some("dk"),
            "nb" | "nn" | "no" => Some("no"),
            "is" => Some("is"),
            _ => None,
        };
        let country = domain.or(region).or(of_language).map(str::to_ascii_uppercase);
        Self { language, country }
    }

    /// Whether `03/04/2020` is in March.
    pub fn is_month_first(&self) -> bool {
        matches!(&*self.language, "en" | "") && matches!(self.country.as_deref(), None | Some("US" | "CA" | "PH"))
    }

    /// Whether `$1.250` is a little over one dollar.
    pub fn has_decimal_point(&self) -> bool {
        self.language == "en" && !matches!(self.country.as_deref(), Some("AR" | "CL" | "CO" | "UY"))
    }
}
