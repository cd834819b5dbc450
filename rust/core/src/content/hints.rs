//! What authors call the parts of a page, in tags, roles, classes and ids. The model learns what each hint is worth.

use super::words::{Word, mix, word};

macro_rules! hints {
    ($($hint:ident: $($name:literal)*,)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Bit {
            $($hint,)*
        }

        bitflags::bitflags! {
            #[derive(Debug, Clone, Copy, Default)]
            pub struct Hints: u32 {
                $(const $hint = 1 << Bit::$hint as u8;)*
            }
        }

        pub const COUNT: usize = [$(Bit::$hint,)*].len();
        const NAMES: &[(&str, u8)] = &[$($(($name, Bit::$hint as u8),)*)*];
    };
}

hints! {
    MAIN: "main" "primary" "maincontent" "hauptinhalt",
    ARTICLE: "article" "post" "entry" "story" "hentry" "blog" "artikel" "beitrag" "articulo",
    BODY: "content" "body" "text" "prose" "richtext" "rich" "wysiwyg" "markdown" "articlebody" "rte" "inhalt",
    NAVIGATION: "nav" "navigation" "navbar" "menu" "menubar" "submenu" "dropdown" "megamenu" "navi" "skip",
    BREADCRUMB: "breadcrumb" "crumbs" "pagination" "pager" "paging" "prev" "previous" "next" "toc",
    HEADER: "header" "banner" "masthead" "topbar" "hero" "head",
    FOOTER: "footer" "contentinfo" "colophon" "foot",
    LEGAL: "copyright" "legal" "disclaimer" "disclosure" "fine" "fineprint" "smallprint" "legalese" "risk",
    ASIDE: "aside" "sidebar" "complementary" "side" "rail" "secondary",
    WIDGET: "widget" "widgets" "module",
    COMMENT: "comment" "comments" "commentlist" "disqus" "kommentar" "comentario" "responses",
    THREAD: "thread" "topic" "forum" "message" "reply" "replies" "answer" "answers" "postbody" "discussion" "bbp",
    REVIEW: "review" "reviews" "rating" "ratings" "testimonial" "stars",
    RELATED: "related" "recommended" "similar" "popular" "trending" "recent" "latest" "more" "upsell" "outbrain"
        "taboola" "recirc" "suggested" "yarpp" "readmore" "relatedposts" "relatedarticles" "relatedstories"
        "relatedcontent" "relatedlinks" "relatednews" "relateditems" "crp",
    CARD: "card" "cards" "teaser" "tile" "excerpt" "preview" "thumb" "thumbnail",
    SHARE: "share" "sharing" "social" "sharedaddy" "shariff" "follow" "addthis" "likes" "print" "actions" "toolbar",
    PROMOTION: "newsletter" "subscribe" "subscription" "signup" "cta" "promo" "ad" "ads" "advert" "advertisement"
        "sponsor" "sponsored" "paywall" "donate" "optin" "werbung" "anzeige",
    OVERLAY: "modal" "popup" "dialog" "overlay" "drawer" "tooltip",
    CONSENT: "cookie" "cookies" "consent" "gdpr" "onetrust" "cookiebot" "cookiebar" "cookiebanner" "cookienotice"
        "cookieconsent" "cookielaw" "cky" "cmplz" "didomi" "borlabs" "iubenda" "osano" "klaro" "usercentrics" "cmpbox"
        "tarteaucitron" "truste" "rgpd" "dsgvo",
    BYLINE: "author" "authors" "byline" "bio" "autor" "avatar" "user" "username" "profile" "signature",
    META: "meta" "metadata" "date" "time" "timestamp" "published" "posted" "updated" "tags" "categories" "dateline",
    FIGURE: "figure" "gallery" "image" "photo" "video" "slideshow" "attachment",
    CAPTION: "figcaption" "caption" "credit" "credits" "bildunterschrift",
    LEAD: "lead" "intro" "summary" "subtitle" "standfirst" "dek" "abstract" "subheadline" "description",
    PRODUCT: "product" "products" "price" "pricing" "offer" "offers" "sku",
    FORM: "form" "search" "filter" "filters" "facet" "facets" "login" "cart" "sort" "fieldset" "respond",
    CAROUSEL: "carousel" "slider" "swiper" "slick" "slide",
    PANEL: "faq" "faqs" "accordion" "details" "tab" "tabs" "tabpanel" "collapse",
    NOTE: "footnote" "endnotes" "references" "reflist" "citation" "sources" "bibliography" "fn",
    QUOTE: "blockquote" "quote" "pullquote" "tweet" "embed",
}

const SLOTS: usize = 2048;

const fn first_slot(word: Word) -> usize {
    (mix(0, word) >> (64 - SLOTS.ilog2())) as usize
}

static TABLE: ([Word; SLOTS], [u8; SLOTS]) = {
    let (mut words, mut hints, mut index) = ([0; SLOTS], [0; SLOTS], 0);
    while index < NAMES.len() {
        let word = word(NAMES[index].0);
        let mut slot = first_slot(word);
        while words[slot] != 0 {
            slot = (slot + 1) % SLOTS;
        }
        (words[slot], hints[slot]) = (word, NAMES[index].1);
        index += 1;
    }
    (words, hints)
};

impl Hints {
    #[inline]
    pub fn add(&mut self, word: Word) {
        let mut slot = first_slot(word);
        while TABLE.0[slot] != 0 {
            if TABLE.0[slot] == word {
                return self.insert(Self::from_bits_retain(1 << TABLE.1[slot]));
            }
            slot = (slot + 1) % SLOTS;
        }
    }

    /// The number of a single hint.
    pub fn number(self) -> usize {
        self.bits().trailing_zeros() as usize
    }

    /// The number of each hint that is present.
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        let present = |bits: u32| (bits != 0).then_some(bits);
        std::iter::successors(present(self.bits()), move |bits| present(bits & (bits - 1)))
            .map(|bits| bits.trailing_zeros() as usize)
    }
}
