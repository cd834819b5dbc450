//! Posts: the messages of a thread, and answers, comments and reviews.
//!
//! One template writes every byline of a thread. So the dates and names on a page are sorted by the markup around them,
//! and each of a kind is widened to the largest box that holds no other of that kind. A kind is a thread if most of
//! its boxes have an author and a body.

mod anchors;
mod body;
mod byline;

use std::cmp::Reverse;

use super::markup::{Markup, Template, Within, each};
use super::purpose::Purpose;
use crate::dom::NodeId;
use crate::flatten::{BlockKind, Extent};
use anchors::Anchor;
pub use byline::{Phrase, date_in};

/// Each kind of anchor costs a pass over its boxes, so only the commonest are tried.
const MOST_KINDS: usize = 8;
/// How many anchors of no thread are tried as posts on their own.
const MOST_SINGLES: usize = 6;

#[derive(Debug, Clone)]
pub struct Post {
    pub element: NodeId,
    /// With its byline, signature and buttons. Comments on it may lie inside, after its body.
    pub blocks: Extent,
    pub author: Phrase,
    /// As shown, which may be "2 days ago".
    pub date: Option<Phrase>,
    pub body: Extent,
    /// The same for all the posts that one template made.
    pub run: u32,
    /// The smallest box that holds it.
    pub layout_box: u32,
    author_score: f32,
}

impl Post {
    /// The block of its author, with that of its date where the two are neighbours.
    pub fn head(&self) -> Extent {
        let author = self.author.block;
        let date = self.date.map(|date| date.block).filter(|date| date.abs_diff(author) == 1).unwrap_or(author);
        Extent { start: author.min(date), end: author.max(date) + 1 }
    }

    /// Whether markup says that the author is one.
    fn has_marked_author(&self) -> bool {
        self.author_score >= byline::MARKED
    }
}

/// The posts in document order, each before any that lie inside it.
pub fn find(markup: &Markup<'_>) -> Vec<Post> {
    let mut anchors = anchors::find(markup);
    if anchors.is_empty() {
        return Vec::new();
    }
    let mut finder = Finder { markup, posts: Vec::new(), is_taken: vec![false; markup.flow.blocks.len()], runs: 0 };
    anchors.sort_by_key(|anchor| anchor.kind);
    let mut kinds: Vec<&[Anchor]> =
        anchors.chunk_by(|one, other| one.kind == other.kind).filter(|kind| kind.len() > 1).collect();
    kinds.sort_by_key(|kind| (Reverse(kind.len()), !kind[0].is_date, kind[0].block));
    for kind in kinds.into_iter().take(MOST_KINDS) {
        finder.try_thread(kind);
    }
    anchors.retain(|anchor| !finder.is_taken[anchor.block as usize]);
    anchors.sort_by_key(|anchor| (!anchor.is_date, anchor.block));
    for anchor in anchors.iter().take(MOST_SINGLES) {
        finder.try_single(anchor.block);
    }
    finder.posts.sort_by_key(|post| (post.blocks.start, Reverse(post.blocks.end)));
    finder.posts
}

struct Finder<'a> {
    markup: &'a Markup<'a>,
    posts: Vec<Post>,
    /// By block: whether it is in a post.
    is_taken: Vec<bool>,
    runs: u32,
}

impl Finder<'_> {
    fn try_thread(&mut self, anchors: &[Anchor]) {
        let tree = self.markup.tree;
        let mut found = Vec::new();
        let (mut tried, mut teasers) = (0, 0);
        for (at, anchor) in anchors.iter().enumerate() {
            // Most kinds are no thread, and their first few boxes show it.
            if tried >= 4 && (found.len() * 3 < tried || teasers * 2 > tried) {
                return;
            }
            if self.is_taken[anchor.block as usize] {
                continue;
            }
            let previous = at.checked_sub(1).map(|at| anchors[at].block);
            let next = anchors.get(at + 1).map(|next| next.block);
            let is_alone = |&index: &u32| {
                [previous, next].iter().flatten().all(|&other| !tree.get(index).blocks.contains(other as usize))
            };
            let Some(own) = tree.around(anchor.block).take_while(is_alone).last() else { continue };
            let post = self
                .read(tree.get(own).blocks, anchor.block)
                .or_else(|| self.read(self.with_later_siblings(own, next), anchor.block));
            tried += 1;
            teasers += usize::from(post.as_ref().is_some_and(|post| self.is_teaser(post)));
            found.extend(post);
        }
        self.drop_strays(&mut found);
        let marked = found.iter().filter(|post| self.is_marked_as_post(post)).count();
        let is_thread = match found.len() {
            0 => false,
            // The rest of its kind belong to a thread already.
            1 => tried == 1 && marked == 1,
            count => count * 2 > tried && marked * 2 >= count,
        };
        if is_thread && teasers * 2 <= found.len() && !(found.len() == 1 && teasers == 1) {
            self.runs += 1;
            let template = self.class_template(found[found.len() / 2].element);
            found.into_iter().for_each(|post| self.accept(post));
            template.into_iter().for_each(|template| self.add_posts_without_anchor(template));
        }
    }

    /// A thread's heading names its starter and date too. It has not the body that nearly all the posts have.
    fn drop_strays(&self, found: &mut Vec<Post>) {
        const MOST_STRAY_BYTES: usize = 80;
        let Some(usual) = found.get(found.len() / 2).and_then(|post| self.body_template(post)) else { return };
        let is_usual = |post: &Post| self.body_template(post) == Some(usual) || self.has_named_body(post);
        if found.iter().filter(|post| is_usual(post)).count() * 2 >= found.len() {
            found.retain(|post| is_usual(post) || self.markup.text_of(post.body).len() > MOST_STRAY_BYTES);
        }
    }

    /// A post whose byline differs, as an edited one's may, is still made by the thread's template.
    fn add_posts_without_anchor(&mut self, template: Template) {
        let tree = self.markup.tree;
        for index in (1..tree.boxes.len() as u32).rev() {
            let own = tree.get(index);
            let is_free = || own.blocks.len() <= 200 && each(own.blocks).all(|block| !self.is_taken[block as usize]);
            if own.blocks.len() > 1
                && self.class_template(own.element) == Some(template)
                && is_free()
                && let Some(post) = self
                    .read(own.blocks, own.blocks.start)
                    .filter(|post| post.has_marked_author() && self.has_named_body(post))
            {
                self.accept(post);
            }
        }
    }

    /// None for an element with no class, which any template may have made.
    fn class_template(&self, element: NodeId) -> Option<Template> {
        self.markup.dom.node(element).class_list().map(|_| self.markup.template(element))
    }

    fn body_box(&self, post: &Post) -> u32 {
        self.markup.tree.around_both(post.body.start, post.body.end - 1)
    }

    fn body_template(&self, post: &Post) -> Option<Template> {
        self.class_template(self.markup.tree.get(self.body_box(post)).element)
    }

    fn has_named_body(&self, post: &Post) -> bool {
        self.markup.box_purpose(self.body_box(post)).contains(Purpose::BODY)
    }

    /// A byline and its body may be siblings, with no box around the two.
    fn with_later_siblings(&self, own: u32, next_anchor: Option<u32>) -> Extent {
        let tree = self.markup.tree;
        let template = |index| self.markup.template(tree.get(index).element);
        let parent = tree.get(tree.get(own).parent);
        let later =
            std::iter::successors(Some(own), |&index| Some(tree.get(index).end).filter(|&next| next < parent.end));
        let is_free = |&index: &u32| {
            next_anchor.is_none_or(|next| tree.get(index).blocks.end <= next)
                && (index == own
                    || !matches!(self.markup.block(tree.get(index).blocks.start).kind, BlockKind::Heading(_))
                    || template(index) == template(own))
        };
        let last = later.take_while(is_free).last().unwrap_or(own);
        Extent { end: tree.get(last).blocks.end, ..tree.get(own).blocks }
    }

    /// The opening post often has markup of its own, and a thread may have had no reply.
    fn try_single(&mut self, anchor: u32) {
        let tree = self.markup.tree;
        if self.is_taken[anchor as usize] || self.markup.within(anchor).intersects(Within::SIDEBAR | Within::DIALOG) {
            return;
        }
        let is_free = |&index: &u32| each(tree.get(index).blocks).all(|block| !self.is_taken[block as usize]);
        let is_named_post = |&index: &u32| self.markup.box_purpose(index).contains(Purpose::POST);
        if self.posts.is_empty() && !tree.around(anchor).take(8).any(|index| is_named_post(&index)) {
            return;
        }
        let is_whole = |post: &Post| {
            self.has_named_body(post) || (post.date.is_some() && self.markup.text_of(post.body).len() > 80)
        };
        let free = tree.around(anchor).skip(1).take(6).take_while(is_free);
        let posts = free.filter_map(|index| self.read(tree.get(index).blocks, anchor)).filter(is_whole);
        // The author's own box may stand beside the smallest one that seems whole.
        let Some(post) =
            posts.take(2).reduce(|inner, outer| if outer.author_score > inner.author_score { outer } else { inner })
        else {
            return;
        };
        let has_byline = post.has_marked_author() || post.date.is_some_and(|date| date.block == post.author.block);
        let is_like_others = has_byline
            && self
                .body_template(&post)
                .is_some_and(|own| self.posts.iter().take(4).any(|other| self.body_template(other) == Some(own)));
        let is_reply =
            post.has_marked_author() && post.date.is_some() && self.purpose_around(&post, 1).contains(Purpose::REPLY);
        let is_first = self.posts.iter().all(|other| other.blocks.start >= post.blocks.end);
        let opens = || is_first && post.has_marked_author() && declares_discussion(self.markup);
        if !self.is_teaser(&post) && (is_like_others || is_reply || opens()) {
            self.runs += 1;
            self.accept(post);
        }
    }

    fn read(&self, blocks: Extent, anchor: u32) -> Option<Post> {
        /// So many blocks around its byline and body may be a post's own, and more are the page's.
        const MOST_SPARE_BLOCKS: usize = 40;
        let Markup { tree, .. } = self.markup;
        let date = byline::date(self.markup, blocks, anchor, &self.is_taken);
        let (author, author_score) = byline::author(self.markup, blocks, anchor, date, &self.is_taken)?;
        let body = body::find(self.markup, blocks, author, date, &self.is_taken)?;
        let date = date.filter(|date| !body.contains(date.block as usize) || body.len() == 1);
        let ends = [author.block, date.map_or(author.block, |date| date.block), body.start, body.end - 1];
        let core = tree.around_both(ends.into_iter().min()?, ends.into_iter().max()?);
        let is_own = |&index: &u32| {
            let outer = tree.get(index).blocks;
            let has_title = || {
                each(Extent { end: tree.get(core).blocks.start, ..outer })
                    .any(|block| self.markup.block(block).kind == BlockKind::Heading(1))
            };
            outer.intersect(blocks) == outer
                && outer.len() <= tree.get(core).blocks.len() + MOST_SPARE_BLOCKS
                && !has_title()
        };
        let layout_box = tree.outward(core).take_while(is_own).last().unwrap_or(core);
        let (element, blocks) = (tree.get(layout_box).element, tree.get(layout_box).blocks.intersect(blocks));
        Some(Post { element, blocks, author, date, body, run: 0, layout_box, author_score })
    }

    fn accept(&mut self, post: Post) {
        self.is_taken[post.blocks.range()].fill(true);
        self.posts.push(Post { run: self.runs, ..post });
    }

    /// Of the boxes from a post's body out to so many around the post.
    fn purpose_around(&self, post: &Post, levels: usize) -> Purpose {
        let tree = self.markup.tree;
        let inside = tree.outward(self.body_box(post)).take_while(|&index| index > post.layout_box);
        inside
            .chain(tree.outward(post.layout_box).take(levels))
            .fold(Purpose::empty(), |all, index| all | self.markup.box_purpose(index))
    }

    fn is_marked_as_post(&self, post: &Post) -> bool {
        let purpose = self.purpose_around(post, 3);
        match (post.has_marked_author(), post.date) {
            (true, Some(_)) => true,
            (true, None) | (false, Some(_)) => purpose.contains(Purpose::POST),
            (false, None) => false,
        }
    }

    /// A teaser has an author and a date too, and a headline that leads to another page.
    fn is_teaser(&self, post: &Post) -> bool {
        let markup = self.markup;
        let is_headline = |block: u32| {
            let is_title = || {
                matches!(markup.block(block).kind, BlockKind::Heading(_))
                    || markup.block_purpose(block).contains(Purpose::TITLE)
            };
            markup.links(block).any(|link| {
                let text = markup.flow.trim(link.text);
                let is_byline = |phrase: Phrase| !phrase.text.intersect(text).is_empty();
                let is_alone = block < post.body.start || text.len() * 3 > markup.words(block).len() * 2;
                text.len() >= 12
                    && !is_byline(post.author)
                    && !post.date.is_some_and(is_byline)
                    && !markup.href(link).contains('#')
                    && !markup.flow.str(text).starts_with("Re:")
                    && markup.flow.str(text) != markup.flow.str(post.author.text)
                    && (is_title() || (text.len() >= 25 && is_alone && markup.flow.str(text).contains(' ')))
            })
        };
        let opening = Extent { end: post.body.start + 1, ..post.blocks };
        let is_review = || {
            post.has_marked_author()
                && self.markup.box_purpose(post.layout_box).contains(Purpose::REPLY)
                && self.markup.text_of(post.body).len() > 40
        };
        each(opening).any(is_headline) && !is_review()
    }
}

/// Whether the page's JSON-LD or microdata says that it is a thread or a question.
fn declares_discussion(markup: &Markup<'_>) -> bool {
    let source = markup.dom.source().as_bytes();
    ["DiscussionForumPosting", "QAPage"].iter().any(|kind| memchr::memmem::find(source, kind.as_bytes()).is_some())
}
