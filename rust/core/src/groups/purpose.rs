//! What an element is for, as far as its author's class names, id and microdata say.

use std::sync::LazyLock;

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
    }
}

#[rustfmt::skip]
static WORDS: LazyLock<Vocabulary<Purpose>> = LazyLock::new(|| Vocabulary::new(&[
    (Purpose::TITLE, "title titles headline heading hed subject titel titre titulo titolo"),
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
    (Purpose::BODY, "body content text cooked md prose copy commtext"),
    (Purpose::QUOTE, "quote quotebox blockquote quoted"),
    (Purpose::SIGNATURE, "signature sig signatur signaturecontainer"),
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
const FIRST_HALVES: [&str; 8] = ["post", "product", "comment", "user", "item", "price", "big", "review"];

/// Classes that say how an element looks or what it is filed under, and not what it is.
const PASSED_OVER: [&str; 14] = [
    "text-",
    "bg-",
    "has-",
    "no-",
    "tag-",
    "category-",
    "product_cat-",
    "product_tag-",
    "justify-",
    "font-",
    "border-",
    "group-",
    "shipping-t",
    "status-",
];

impl Purpose {
    /// Of a list of classes, an id or an `itemprop`.
    pub fn of_names(names: &str) -> Self {
        /// Long lists are utility classes, or a shop's record of every category.
        const MOST_NAMES: usize = 8;
        let says_what =
            |name: &&str| !name.contains([':', '[']) && !PASSED_OVER.iter().any(|start| name.starts_with(start));
        let names = names.split_ascii_whitespace().take(MOST_NAMES).filter(says_what);
        names.fold(Self::empty(), |all, name| all | Self::of_name(name))
    }

    fn of_name(name: &str) -> Self {
        let (all, last) = words(name).fold((Self::empty(), ""), |(all, _), word| (all | Self::of_word(word), word));
        // `message` is a post's text, and `message-footer` is not.
        let mut all = if last.ends_with("message") || last.ends_with("msg") { all | Self::BODY } else { all };
        all.set(
            Self::WHOLE_POST,
            all.contains(Self::POST) && WORDS.get(last).contains(Self::POST) && !last.ends_with('s'),
        );
        // A script's hook, such as `js-selectToQuote` or `SelectQuoteContainer`, says what can be done to an element.
        if name.starts_with("js-") || name.starts_with("Select") { all - Self::QUOTE - Self::ACTIONS } else { all }
    }

    fn of_word(word: &str) -> Self {
        let whole = WORDS.get(word);
        if !whole.is_empty() || word.len() < 7 {
            return whole;
        }
        let starts = FIRST_HALVES.iter().find(|half| word.starts_with(*half)).map(|half| half.len());
        let split = starts.or(word.strip_suffix("price").or(word.strip_suffix("title")).map(str::len));
        split.map_or(whole, |at| WORDS.get(&word[..at]) | WORDS.get(&word[at..]))
    }
}

/// The words of a name in `kebab-case`, `snake_case` or `camelCase`.
fn words(name: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut end) = (name.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = end + bytes[end..].iter().position(u8::is_ascii_alphabetic)?;
        end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_uppercase()).count();
        end += bytes[end..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
        Some(&name[start..end])
    })
}
