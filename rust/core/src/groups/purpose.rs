//! What an element is for, as far as its author's class names, id and microdata say.

use std::sync::LazyLock;

use crate::base::bytes::Words;
use crate::semantics::values::vocabulary::Vocabulary;

bitflags::bitflags! {
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct Purpose: u32 {
        const TITLE = 1;
        const NAME = 1 << 1;
        /// Stands by a name and is not it: a brand, badge, category or rating.
        const DETAIL = 1 << 2;
        const PRICE = 1 << 3;
        const FORMER = 1 << 4;
        /// A saving, instalment, fee or price for each unit.
        const OTHER_AMOUNT = 1 << 5;
        const AUTHOR = 1 << 6;
        /// A fact about a member, such as a rank or a count of posts.
        const PROFILE = 1 << 7;
        const DATE = 1 << 8;
        const POST = 1 << 9;
        /// A post that is surely no article.
        const REPLY = 1 << 10;
        const BODY = 1 << 11;
        const QUOTE = 1 << 12;
        const SIGNATURE = 1 << 13;
        /// Buttons, tools and the lines that hold them.
        const ACTIONS = 1 << 14;
        /// Beside the page's subject: other products or stories, a sidebar, the shopping cart.
        const ASIDE = 1 << 15;
        const MENU = 1 << 16;
        const SCREEN_READER = 1 << 17;
        const PRODUCT = 1 << 18;
        /// A whole post, as `comment` is and `comment-meta` is not.
        const WHOLE_POST = 1 << 19;
        const MESSAGE = 1 << 20;
    }
}

impl Purpose {
    /// What a word means only at the end of a name.
    const AS_LAST_WORD: Self = Self::WHOLE_POST.union(Self::MESSAGE);
}

#[rustfmt::skip]
static WORDS: LazyLock<Vocabulary<Purpose>> = LazyLock::new(|| Vocabulary::new(&[
    (Purpose::TITLE, "title titles headline heading hed subject topictitle forumtitle titel titre titulo titolo"),
    (Purpose::NAME, "name fn nom nombre nome naam"),
    (Purpose::DETAIL, "subtitle subheading subhead brand vendor manufacturer badge badges tag tags category categories cat
        eyebrow kicker rubric rating stars sku excerpt desc description summary swatch swatches color colour ribbon flag
        sticker promo promotion company credit caption meta byline stock availability popular"),
    (Purpose::PRICE, "price prices pricing amount money cost preis prix precio preco prezzo prijs pris cena fiyat"),
    (Purpose::FORMER, "old was compare strike strikethrough striked struck crossed through rrp msrp mrp uvp original
        before previous former barre barrato"),
    (Purpose::OTHER_AMOUNT, "save saving savings saved insave installment installments instalment financing finance
        klarna afterpay affirm shipping delivery unit ppu coupon cashback ecotax deposit"),
    (Purpose::AUTHOR, "author user username nick nickname poster creator commenter commentator reviewer member profile
        byline autor auteur pseudo hnuser"),
    (Purpose::PROFILE, "rank location badge flair count counter avatar membergroup usergroup joined stats statistics reputation score
        karma status banner role mention mentions usertitle jobtitle points extras verified contacts website"),
    (Purpose::DATE, "date time timestamp timeago datetime published created age datum fecha relativetime"),
    (Purpose::POST, "post postbit blockpost topic question"),
    (Purpose::POST | Purpose::REPLY, "comment comments commentlist message msg reply replies answer review reviews comtr
        kommentar commentaire comentario avis"),
    (Purpose::WHOLE_POST, "post postbit blockpost topic question comment message msg reply answer review comtr kommentar
        commentaire comentario"),
    (Purpose::MESSAGE, "message msg"),
    (Purpose::BODY, "body content text cooked md prose copy commtext"),
    (Purpose::QUOTE, "quote quotebox blockquote quoted"),
    (Purpose::SIGNATURE, "signature sig signatur signaturecontainer likes"),
    (Purpose::ACTIONS, "actions action buttons button btn controls tools toolbar footer foot share reactions likes vote
        votes voting edit edited lastedit notice"),
    (Purpose::ASIDE, "related recommended recommendations recommendation similar upsell upsells crosssell recently sidebar
        aside widget trending popular minicart drawer accessories rail"),
    (Purpose::MENU, "nav navbar navigation menu megamenu submenu breadcrumb breadcrumbs pagination pager facet facets
        filter filters refinement refinements dropdown"),
    (Purpose::SCREEN_READER, "sr visually visuallyhidden screenreader reader offscreen"),
    (Purpose::PRODUCT, "product products produkt produit producto pdp"),
]));

/// Words that authors run together with another, as in `postbody` and `oldprice`.
const FIRST_HALVES: [&[u8]; 8] = [b"post", b"product", b"comment", b"user", b"item", b"price", b"big", b"review"];
const SECOND_HALVES: [&[u8]; 3] = [b"price", b"title", b"msg"];

impl Purpose {
    /// Of a list of classes, an id or an `itemprop`.
    pub fn of_names(names: &str) -> Self {
        /// Long lists are utility classes, or a shop's record of every category.
        const MOST_NAMES: usize = 6;
        Words(names).take(MOST_NAMES).fold(Self::empty(), |all, name| all | Self::of_name(name.as_bytes()))
    }

    fn of_name(name: &[u8]) -> Self {
        if says_how_it_looks(name) {
            return Self::empty();
        }
        let (mut all, mut last, mut at) = (Self::empty(), Self::empty(), 0);
        // The words of a name in `kebab-case`, `snake_case` or `camelCase`.
        while at < name.len() {
            let start = at;
            while at < name.len() && name[at].is_ascii_uppercase() {
                at += 1;
            }
            while at < name.len() && name[at].is_ascii_lowercase() {
                at += 1;
            }
            match name[start..at] {
                [] if matches!(name[at], b':' | b'[') => return Self::empty(),
                [] => at += 1,
                [_] => last = Self::empty(),
                ref word => {
                    last = Self::of_word(word);
                    all |= last - Self::AS_LAST_WORD;
                }
            }
        }
        // `promo-price` is a price, and no badge.
        all.set(Self::DETAIL, all.contains(Self::DETAIL) && !last.contains(Self::PRICE));
        // `message` is a post or its text, and `message-footer` is neither.
        all |= last & Self::WHOLE_POST;
        all.set(Self::BODY, all.contains(Self::BODY) || last.contains(Self::MESSAGE));
        // A script's hook, such as `js-selectToQuote` or `SelectQuoteContainer`, says what can be done to an element.
        if name.starts_with(b"js-") || name.starts_with(b"Select") { all - Self::QUOTE - Self::ACTIONS } else { all }
    }

    fn of_word(word: &[u8]) -> Self {
        let whole = WORDS.get_ascii(word);
        if !whole.is_empty() || word.len() < 7 {
            return whole;
        }
        let first =
            FIRST_HALVES.iter().find(|half| word[0] == half[0] && word.starts_with(half)).map(|half| half.len());
        let split = first.or_else(|| SECOND_HALVES.iter().find_map(|half| word.strip_suffix(*half)).map(<[u8]>::len));
        split.map_or(whole, |at| {
            (WORDS.get_ascii(&word[..at]) - Self::AS_LAST_WORD) | (WORDS.get_ascii(&word[at..]) - Self::WHOLE_POST)
        })
    }
}

/// Whether a class says how an element looks or what it is filed under, and not what it is.
fn says_how_it_looks(name: &[u8]) -> bool {
    let Some(dash) = name.iter().take(12).position(|&byte| byte == b'-') else { return false };
    matches!(
        &name[..dash],
        b"text" | b"bg" | b"has" | b"no" | b"tag" | b"category" | b"product_cat" | b"product_tag" | b"justify" | b"font"
            | b"border" | b"group" | b"status" | b"flex" | b"col" | b"items" | b"css" | b"sc" | b"w" | b"h" | b"p" if dash != 1 || name.len() < 8
    ) || name.starts_with(b"shipping-t")
}
