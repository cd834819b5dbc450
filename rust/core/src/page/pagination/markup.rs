//! What the classes, ids and icons in and around a control say about it.

use std::iter::once;

use crate::base::text::mentions;
use crate::dom::{Attr, Dom, Node, Tag};

/// How far into a control its icon is looked for, and how far up from it its pager.
const NEAR_NODES: usize = 8;
const NEAR_ANCESTORS: usize = 5;
const MOST_NAME_BYTES: usize = 300;

const PAGERS: &[&str] = &[
    "pagin",
    "pager",
    "paging",
    "pagenav",
    "page-nav",
    "page_nav",
    "page-numbers",
    "page-link",
    "pagelink",
    "pages",
    "pagebar",
    "load-more",
    "loadmore",
    "load_more",
];
const WIDGETS: &[&str] = &[
    "carousel",
    "slide",
    "slick",
    "swiper",
    "splide",
    "glide",
    "owl-",
    "flickity",
    "flex-direction",
    "lightbox",
    "gallery",
    "player",
    "wizard",
    "bx-",
];
const CALENDARS: &[&str] = &["calendar", "datepicker", "date-picker"];
const BETWEEN_ARTICLES: &[&str] = &[
    "post-nav",
    "post_nav",
    "postnav",
    "next-post",
    "next_post",
    "post-next",
    "nav-single",
    "single-nav",
    "adjacent",
    "article-nav",
    "next-article",
    "next-story",
    "next-product",
    "product-nav",
    "blog-post",
];

pub struct Markup {
    pub says_next: bool,
    pub says_back: bool,
    pub says_last: bool,
    /// It has an icon such as `chevron-right`.
    pub points_right: bool,
    pub is_disabled: bool,
    pub is_in_pager: bool,
    /// It is in a carousel, a player or the like, which has a "next" of its own.
    pub is_in_widget: bool,
    pub is_in_calendar: bool,
    pub is_between_articles: bool,
}

impl Markup {
    pub fn read(control: Node) -> Self {
        let inside = control.descendants().take(NEAR_NODES);
        let own = names(with_wrappers(control).chain(inside));
        let is_local = |above: &Node| !matches!(above.tag(), Tag::Body | Tag::Html | Tag::Main | Tag::Article);
        let around = || once(control).chain(control.ancestors().take(NEAR_ANCESTORS).take_while(is_local));
        let near = names(around());
        // A class such as `prev-next` names the pair.
        let (next, back) = (mentions(&own, &["next", "forward"]), mentions(&own, &["prev", "-left", "first"]));
        let is_disabled = |node: Node| {
            node.has_attr(Attr::Disabled)
                || node.attr_is(Attr::AriaDisabled, "true")
                || node.classes().any(|class| class.ends_with("disabled") && !class.contains(':'))
        };
        Self {
            says_next: next && (!own.contains("prev") || names(once(control)).contains("next")),
            says_back: (back && !next) || has_rel(control, "prev"),
            says_last: own.contains("last"),
            points_right: own.contains("right") && mentions(&own, &["arrow", "chevron", "angle", "caret"]),
            is_disabled: with_wrappers(control).any(is_disabled),
            is_in_pager: mentions(&near, PAGERS),
            is_in_widget: mentions(&near, WIDGETS),
            is_in_calendar: mentions(&near, CALENDARS),
            is_between_articles: mentions(&near, BETWEEN_ARTICLES),
        }
    }
}

/// Whether a page's number is marked as that of the page itself.
pub fn is_current(control: Node) -> bool {
    let is_marked = |class: &str| {
        let last_word = class.rsplit(['-', '_']).next().unwrap_or(class);
        !class.contains(':')
            && (matches!(last_word, "active" | "on" | "cur" | "now") || mentions(class, &["current", "selected"]))
    };
    with_wrappers(control).any(|node| {
        node.attr(Attr::AriaCurrent).is_some_and(|value| !matches!(value, "" | "false"))
            || node.classes().any(is_marked)
    })
}

pub fn is_post(dom: &Dom) -> bool {
    dom.elements_among([Tag::Body, Tag::Meta], [])
        .any(|element| element.has_class("single") || element.attr_is(Attr::Property, "article:published_time"))
}

pub fn has_rel(element: Node, relation: &str) -> bool {
    element
        .attr(Attr::Rel)
        .is_some_and(|rel| rel.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case(relation)))
}

/// The control, and the elements around it that hold no other control.
fn with_wrappers(control: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let holds_no_other = move |above: &Node| {
        let mut inside = above.descendants();
        let is_other = |node: Node| node != control && matches!(node.tag(), Tag::A | Tag::Button);
        !inside.by_ref().take(3 * NEAR_NODES).any(is_other) && inside.next().is_none()
    };
    once(control).chain(control.ancestors().take(2).take_while(holds_no_other))
}

/// The names that authors gave these elements, in lower case.
fn names<'a>(nodes: impl Iterator<Item = Node<'a>>) -> String {
    let mut names = String::new();
    for node in nodes {
        let file = node.attr(Attr::Src).and_then(|source| source.rsplit('/').next());
        let label = node.attr(Attr::AriaLabel).filter(|_| node.tag() == Tag::Nav);
        let given = [node.attr(Attr::Class), node.attr(Attr::Id), node.attr(Attr::DataTestid), file, label];
        for name in given.into_iter().flatten().filter(|name| name.len() <= MOST_NAME_BYTES) {
            names.extend([name, " "]);
        }
    }
    names.make_ascii_lowercase();
    names
}
