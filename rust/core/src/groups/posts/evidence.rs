//! Whether boxes with an author and a body are posts, and not teasers, products or an article with its byline.

use std::sync::LazyLock;

use memchr::memmem;
use rustc_hash::FxHashSet;

use super::anchors::is_under_replies_heading;
use super::body::unlinked_bytes;
use super::byline::Phrase;
use super::{Finder, Post};
use crate::dom::{Attr, Node, NodeId, Tag};
use crate::flatten::{BlockKind, Extent, MarkKind};
use crate::groups::markup::{Template, Within, each};
use crate::groups::purpose::Purpose;
use crate::semantics::aria::Role;
use crate::semantics::values::timestamp::{TIME_WORDS, TimeWord};

impl Finder<'_> {
    pub(super) fn is_thread(&self, posts: &[Post]) -> bool {
        const MOST_ASKED: usize = 20;
        let (markup, posts) = (self.markup, &posts[..posts.len().min(MOST_ASKED)]);
        let most = |holds: &dyn Fn(&Post) -> bool| posts.iter().filter(|post| holds(post)).count() * 2 > posts.len();
        let (middle, text) = (&posts[posts.len() / 2], |phrase: Phrase| markup.flow.str(phrase.text));
        let is_alike = |post: &Post| self.are_alike(post, middle);
        let is_reply = most(&|post| self.purpose_around(post, 3).contains(Purpose::REPLY));
        let is_other = |post: &Post| {
            let purpose = self.purpose_around(post, 1);
            purpose.contains(Purpose::MENU) && post.date.is_none() || purpose.contains(Purpose::PRODUCT) && !is_reply
        };
        let has_words = |post: &Post| {
            each(post.body)
                .any(|block| unlinked_bytes(markup, block) >= 12 && markup.words(block).contains([' ', '。']))
        };
        // The replies of a game may be a word each.
        let is_plainly_marked =
            || is_reply && most(&|post| post.has_marked_author() && post.date.is_some() && self.has_named_body(post));
        let is_article = |post: &Post| {
            each(self.opening_of(post)).any(|block| markup.block(block).kind == BlockKind::Heading(1)) && !is_reply
        };
        // A sidebar's latest comments are on other pages.
        let is_beside = markup.within(middle.body.start).contains(Within::SIDEBAR)
            && self.purpose_around(middle, 4).contains(Purpose::ASIDE);
        if is_beside
            || most(&is_article)
            || !most(&is_alike)
            || most(&is_other)
            || posts.iter().filter(|post| has_words(post)).count() * 2 < posts.len() && !is_plainly_marked()
        {
            return false;
        }
        let authors = posts.iter().map(|post| text(post.author)).collect::<FxHashSet<_>>().len();
        let titles = posts.iter().filter_map(|post| self.title_of(post)).collect::<FxHashSet<_>>().len();
        let is_untitled = is_reply || titles * 2 <= posts.len();
        let is_post = is_reply || most(&|post| self.purpose_around(post, 3).contains(Purpose::POST));
        let is_timed = |date: Phrase| {
            let rest = markup.flow.str(Extent { start: date.text.start, ..markup.block(date.block).text });
            rest.as_bytes().windows(3).take(32).any(|clock| matches!(clock, [b'0'..=b'9', b':', b'0'..=b'9']))
                || TIME_WORDS.in_text(text(date)).contains(TimeWord::AGO)
        };
        // A list of events has names and times too, and no sentences.
        let has_sentence = |post: &Post| {
            each(post.body).any(|block| {
                let words = markup.words(block);
                words.len() > 100 || words.ends_with(['.', '!', '?', '。', '！', '？', ')']) && !words.ends_with("...")
            })
        };
        let is_talk = || posts.iter().filter(|post| has_sentence(post)).count() * 3 > posts.len();
        let is_headed = || is_untitled && is_under_replies_heading(markup, posts[0].blocks.start) && is_talk();
        match (most(&Post::has_marked_author), most(&|post| post.date.is_some())) {
            (true, true) => {
                is_untitled && (is_reply || authors > 1 || is_post && posts.len() > 2)
                    || authors > 1 && is_headed()
                    || self.is_declared_discussion(posts[0].body.start)
            }
            (false, true) => {
                let is_chat = || {
                    authors > 2
                        && !most(&|post| matches!(markup.block(post.author.block).kind, BlockKind::Heading(..=3)))
                        && most(&|post| post.date.is_some_and(is_timed))
                        && is_talk()
                };
                is_untitled && (is_post && authors > 1 || is_chat()) || authors > 1 && is_headed()
            }
            (true, false) => {
                authors > 1 && (is_reply || is_post && is_untitled && most(&|post| self.has_named_body(post)))
            }
            (false, false) => false,
        }
    }

    /// A post with no like siblings must be made like the others, be called a reply, or open a declared discussion.
    pub(super) fn is_post_on_its_own(&self, post: &Post) -> bool {
        let has_byline = post.has_marked_author() || post.date.is_some_and(|date| date.block == post.author.block);
        let is_like = |other: &Post| self.body_template(other).is_some_and(|own| Some(own) == self.body_template(post));
        let is_like_others = has_byline
            && (post.date.is_some() || self.posts.iter().all(|other| other.date.is_none()))
            && self.posts.iter().take(4).any(is_like);
        let is_named_reply = |index| self.markup.box_purpose(index).contains(Purpose::REPLY | Purpose::WHOLE_POST);
        let signs = [post.has_marked_author(), post.date.is_some(), self.has_named_body(post)];
        let is_reply = signs.into_iter().filter(|&holds| holds).count() >= 2
            && (post.date.is_some() || self.says_something(post))
            && self
                .markup
                .tree
                .outward(post.body_box)
                .take_while(|&index| index >= post.layout_box)
                .any(is_named_reply);
        let is_first = self.posts.iter().all(|other| other.blocks.start >= post.blocks.end);
        let opens = || {
            is_first
                && post.has_marked_author()
                && self.says_something(post)
                && self.is_declared_discussion(post.body.start)
        };
        // An article's byline may have only the counts of its likes and comments under it.
        let text = self.markup.flow.str(self.markup.text_of(post.body));
        !self.is_teaser(post)
            && text.len() > 1
            && text.contains(char::is_alphabetic)
            && (is_like_others || is_reply || opens())
    }

    /// A thread's heading names its starter and date too. It has not the body that nearly all the posts have.
    pub(super) fn drop_strays(&self, found: &mut Vec<Post>) {
        let Some(middle) = found.get(found.len() / 2).cloned() else { return };
        found.retain(|post| self.are_alike(post, &middle) || self.says_something(post));
    }

    /// A reply with no replies of its own is one box with the list around it, so the innermost elements count too.
    fn are_alike(&self, one: &Post, other: &Post) -> bool {
        let templates = |post: &Post| {
            [post.element, self.markup.tree.get(post.layout_box).inner].map(|element| self.markup.template(element))
        };
        templates(one).iter().any(|own| templates(other).contains(own))
            || self.body_template(one).is_some_and(|own| Some(own) == self.body_template(other))
    }

    /// A teaser has an author and a date too, and a headline that leads to another page.
    pub(super) fn is_teaser(&self, post: &Post) -> bool {
        let markup = self.markup;
        let is_headline = |block: u32| {
            markup.links(block).any(|link| {
                let extent = markup.flow.trim(link.text);
                let text = markup.flow.str(extent);
                let is_byline = |phrase: Phrase| !phrase.text.intersect(extent).is_empty();
                let is_alone = block < post.body.start || text.len() * 3 > markup.words(block).len() * 2;
                let is_card = !matches!(link.kind, MarkKind::Control { role: Role::Link, whole: true })
                    && post.body.contains(block as usize);
                let is_titled = || {
                    markup.purpose(markup.dom.node(link.element))
                        & (Purpose::TITLE | Purpose::AUTHOR | Purpose::PROFILE)
                        == Purpose::TITLE
                };
                let least = if matches!(markup.block(block).kind, BlockKind::Heading(..=2)) { 4 } else { 12 };
                text.len() >= least
                    && !is_byline(post.author)
                    && !post.date.is_some_and(is_byline)
                    && !markup.href(link).contains('#')
                    && !text.starts_with("Re:")
                    && text != markup.flow.str(post.author.text)
                    && (is_card
                        || self.is_title(block)
                        || is_titled()
                        || (text.len() >= 25 && is_alone && text.contains(' ')))
            })
        };
        let is_review = || {
            post.has_marked_author()
                && markup.box_purpose(post.layout_box).contains(Purpose::REPLY)
                && self.says_something(post)
        };
        each(self.opening_of(post)).any(is_headline) && !is_review()
    }

    /// A quick test that spares reading most teasers: a heading that links to another page stands by the anchor.
    pub(super) fn is_under_headline(&self, anchor: u32, neighbours: [Option<u32>; 2]) -> bool {
        const MOST_BLOCKS: usize = 12;
        const LEAST_BYTES: usize = 28;
        let (markup, tree) = (self.markup, self.markup.tree);
        let is_alone = |&index: &u32| {
            tree.get(index).blocks.len() <= MOST_BLOCKS
                && neighbours.iter().flatten().all(|&other| !tree.get(index).blocks.contains(other as usize))
        };
        let is_headline = |block: u32| {
            matches!(markup.block(block).kind, BlockKind::Heading(_))
                && block != anchor
                && !markup.words(block).starts_with("Re:")
                && markup.links(block).any(|link| link.text.len() >= LEAST_BYTES && !markup.href(link).contains('#'))
        };
        tree.around(anchor).take_while(is_alone).last().is_some_and(|own| {
            each(tree.get(own).blocks).any(is_headline) && !markup.box_purpose(own).contains(Purpose::REPLY)
        })
    }

    /// Up to the start of its body, where a title would be.
    fn opening_of(&self, post: &Post) -> Extent {
        let lines = if self.has_named_body(post) && post.author.block < post.body.start { 1 } else { 3 };
        Extent { end: (post.body.start + lines).min(post.body.end), ..post.blocks }
    }

    fn is_title(&self, block: u32) -> bool {
        matches!(self.markup.block(block).kind, BlockKind::Heading(_))
            || self.markup.block_purpose(block) & (Purpose::TITLE | Purpose::PROFILE | Purpose::AUTHOR)
                == Purpose::TITLE
    }

    fn title_of(&self, post: &Post) -> Option<&str> {
        let is_byline = |block: u32| block == post.author.block || post.date.is_some_and(|date| date.block == block);
        let titles = each(self.opening_of(post)).filter(|&block| !is_byline(block) && self.is_title(block));
        titles.map(|block| self.markup.words(block)).find(|title| title.len() > 15 && !title.contains("Re:"))
    }

    /// Whether its body has a line of some length that is no link.
    pub(super) fn says_something(&self, post: &Post) -> bool {
        each(post.body).any(|block| unlinked_bytes(self.markup, block) >= 40)
    }

    /// None for an element with no class, which any template may have made.
    pub(super) fn class_template(&self, element: NodeId) -> Option<Template> {
        self.markup.dom.node(element).class_list().map(|_| self.markup.template(element))
    }

    fn body_template(&self, post: &Post) -> Option<Template> {
        self.class_template(self.markup.tree.get(post.body_box).element)
    }

    pub(super) fn has_named_body(&self, post: &Post) -> bool {
        self.markup.box_purpose(post.body_box).contains(Purpose::BODY)
    }

    /// Of the boxes from a post's body out to so many around the post.
    fn purpose_around(&self, post: &Post, levels: usize) -> Purpose {
        let tree = self.markup.tree;
        let inside = tree.outward(post.body_box).take_while(|&index| index > post.layout_box);
        inside
            .chain(tree.outward(post.layout_box).take(levels))
            .fold(Purpose::empty(), |all, index| all | self.markup.box_purpose(index))
    }

    /// Whether the page's JSON-LD, or the microdata around a block, says that it is a thread or a question.
    pub(super) fn is_declared_discussion(&self, block: u32) -> bool {
        const MOST_LEVELS: usize = 32;
        static KINDS: LazyLock<[memmem::Finder<'_>; 2]> =
            LazyLock::new(|| ["DiscussionForumPosting", "QAPage"].map(memmem::Finder::new));
        let names_one = |text: &str| KINDS.iter().any(|kind| kind.find(text.as_bytes()).is_some());
        let declares = |script: Node<'_>| {
            script.attr(Attr::Type).is_some_and(|kind| kind.contains("ld+json"))
                && script.children().filter_map(Node::text).any(names_one)
        };
        let mut around = self.markup.outward(self.markup.block(block).element).take(MOST_LEVELS);
        *self.is_discussion.get_or_init(|| self.markup.dom.elements_among([Tag::Script], []).any(declares))
            || around.any(|outer| outer.has_attr(Attr::Other) && outer.attr_named("itemtype").is_some_and(names_one))
    }
}
