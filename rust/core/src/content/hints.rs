//! What authors call the parts of a page, in tags, roles, classes and ids. The model learns what each hint is worth.

use super::words::{Word, mix, word};

macro_rules! hints {
    ($($hint:ident: $($name:literal)*,)*) => {
        #[derive(Debug, Clone, Copy)]
        pub enum Hint {
            $($hint,)*
        }

        pub const COUNT: usize = [$(Hint::$hint,)*].len();
        const NAMES: &[(&str, Hint)] = &[$($(($name, Hint::$hint),)*)*];
    };
}

hints! {
    Main: "main" "primary" "maincontent" "hauptinhalt",
    Article: "article" "post" "entry" "story" "hentry" "blog" "artikel" "beitrag" "articulo",
    Body: "content" "body" "text" "prose" "richtext" "rich" "wysiwyg" "markdown" "articlebody" "rte" "inhalt",
    Navigation: "nav" "navigation" "navbar" "menu" "menubar" "submenu" "dropdown" "megamenu" "navi" "skip",
    Trail: "breadcrumb" "crumbs" "pagination" "pager" "paging" "prev" "previous" "next" "toc",
    Header: "header" "banner" "masthead" "topbar" "hero" "head",
    Footer: "footer" "contentinfo" "colophon" "copyright" "foot" "legal" "disclaimer" "disclosure",
    Aside: "aside" "sidebar" "complementary" "side" "rail" "secondary",
    Widget: "widget" "widgets" "module",
    Comment: "comment" "comments" "commentlist" "disqus" "kommentar" "comentario" "responses",
    Thread: "thread" "topic" "forum" "message" "reply" "replies" "answer" "answers" "postbody" "discussion" "bbp",
    Review: "review" "reviews" "rating" "ratings" "testimonial" "stars",
    Related: "related" "recommended" "similar" "popular" "trending" "recent" "latest" "more" "upsell" "outbrain"
        "taboola" "recirc" "suggested" "yarpp" "readmore",
    Card: "card" "cards" "teaser" "tile" "excerpt" "preview" "thumb" "thumbnail",
    Share: "share" "sharing" "social" "sharedaddy" "shariff" "follow" "addthis" "likes" "print" "actions" "toolbar",
    Promotion: "newsletter" "subscribe" "subscription" "signup" "cta" "promo" "ad" "ads" "advert" "advertisement"
        "sponsor" "sponsored" "paywall" "donate" "optin" "werbung" "anzeige",
    Overlay: "cookie" "cookies" "consent" "gdpr" "modal" "popup" "dialog" "overlay" "onetrust" "drawer" "tooltip",
    Byline: "author" "authors" "byline" "bio" "autor" "avatar" "user" "username" "profile" "signature",
    Meta: "meta" "metadata" "date" "time" "timestamp" "published" "posted" "updated" "tags" "categories" "dateline",
    Figure: "figure" "gallery" "image" "photo" "video" "slideshow" "attachment",
    Caption: "figcaption" "caption" "credit" "credits" "bildunterschrift",
    Lead: "lead" "intro" "summary" "subtitle" "standfirst" "dek" "abstract" "subheadline" "description",
    Product: "product" "products" "price" "pricing" "offer" "offers" "sku",
    Form: "form" "search" "filter" "filters" "facet" "facets" "login" "cart" "sort" "fieldset" "respond",
    Carousel: "carousel" "slider" "swiper" "slick" "slide",
    Panel: "faq" "faqs" "accordion" "details" "tab" "tabs" "tabpanel" "collapse",
    Note: "footnote" "endnotes" "references" "reflist" "citation" "sources" "bibliography" "fn",
    Quote: "blockquote" "quote" "pullquote" "tweet" "embed",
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
        (words[slot], hints[slot]) = (word, NAMES[index].1 as u8);
        index += 1;
    }
    (words, hints)
};

#[derive(Debug, Clone, Copy, Default)]
pub struct Hints(u32);

impl Hints {
    pub fn add(&mut self, word: Word) {
        let mut slot = first_slot(word);
        while TABLE.0[slot] != 0 {
            if TABLE.0[slot] == word {
                self.0 |= 1 << TABLE.1[slot];
                return;
            }
            slot = (slot + 1) % SLOTS;
        }
    }

    pub fn has(self, hint: Hint) -> bool {
        self.0 >> hint as u8 & 1 == 1
    }

    /// The number of each hint that is present.
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        let present = |bits: u32| (bits != 0).then_some(bits);
        std::iter::successors(present(self.0), move |bits| present(bits & (bits - 1)))
            .map(|bits| bits.trailing_zeros() as usize)
    }
}
