//! Posts: the messages of a thread, and answers, comments and reviews.
//!
//! One template writes every byline of a thread. So the dates and names on a page are sorted by the markup around them,
//! and each of a kind is widened to the largest box that holds no other of that kind. A kind is a thread if most of
//! its boxes have an author and a body.

mod anchors;
mod body;
mod byline;
mod evidence;
mod reading;

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::markup::{Markup, Template, Within, each};
use super::purpose::Purpose;
use crate::dom::NodeId;
use crate::flatten::Extent;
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
    body_box: u32,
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
    let (mut anchors, dates) = anchors::find(markup);
    if anchors.is_empty() {
        return Vec::new();
    }
    let mut finder = Finder {
        markup,
        dates,
        posts: Vec::new(),
        is_taken: vec![false; markup.flow.blocks.len()],
        runs: 0,
        is_discussion: OnceCell::new(),
    };
    anchors.sort_by_key(|anchor| anchor.kind);
    anchors.dedup_by(|next, anchor| next.repeats(anchor, markup));
    let mut kinds: Vec<&[Anchor]> =
        anchors.chunk_by(|one, other| one.kind == other.kind).filter(|kind| kind.len() > 1).collect();
    // With no box around a post, it starts at its first anchor, and a date at its end would join the next author.
    let is_surest = |kind: &[Anchor]| kind[0].is_date && !kind[0].is_unboxed(&kind[1], markup);
    kinds.sort_by_key(|kind| (Reverse(kind.len()), !is_surest(kind), kind[0].block));
    for kind in kinds
        .into_iter()
        .take(MOST_KINDS)
        .filter(|kind| kind.iter().take(2).any(|anchor| anchor.may_be_in_post(markup)))
    {
        finder.try_thread(kind);
    }
    anchors.retain(|anchor| !finder.is_taken[anchor.block as usize]);
    let is_in_reply = |anchor: &Anchor| {
        markup
            .tree
            .around(anchor.block)
            .take(5)
            .any(|index| markup.box_purpose(index).contains(Purpose::REPLY | Purpose::WHOLE_POST))
    };
    // What is in no reply can only open a discussion.
    let first_post = finder.posts.iter().map(|post| post.blocks.start).min();
    let may_open = |anchor: &Anchor| {
        first_post.map_or_else(|| finder.is_declared_discussion(anchor.block), |first| anchor.block < first)
    };
    anchors.retain(|anchor| is_in_reply(anchor) || may_open(anchor));
    anchors.sort_by_cached_key(|anchor| (!is_in_reply(anchor), !anchor.is_date, anchor.block));
    for anchor in anchors.iter().take(MOST_SINGLES) {
        finder.try_single(anchor);
    }
    finder.posts.sort_by_key(|post| (post.blocks.start, Reverse(post.blocks.end)));
    finder.posts
}

struct Finder<'a> {
    markup: &'a Markup<'a>,
    /// In document order.
    dates: Vec<Phrase>,
    posts: Vec<Post>,
    /// By block: whether it is in a post.
    is_taken: Vec<bool>,
    runs: u32,
    /// Whether JSON-LD says so.
    is_discussion: OnceCell<bool>,
}

impl Finder<'_> {
    fn try_thread(&mut self, anchors: &[Anchor]) {
        let (mut found, mut tried, mut teasers) = (Vec::new(), 0, 0);
        for (at, anchor) in anchors.iter().enumerate().filter(|(_, anchor)| !self.is_taken[anchor.block as usize]) {
            // Most kinds are no thread, and their first few boxes show it.
            if tried >= 3 && (found.len() * 3 < tried || teasers * 2 > tried) {
                return;
            }
            let neighbours = [at.checked_sub(1), Some(at + 1)].map(|other| Some(anchors.get(other?)?.block));
            tried += 1;
            if found.is_empty() && self.is_under_headline(anchor.block, neighbours) {
                teasers += 1;
                continue;
            }
            let post = self.read_between(anchor.block, neighbours);
            teasers += usize::from(post.as_ref().is_some_and(|post| self.is_teaser(post)));
            found.extend(post.map(|post| (anchor.block, post)));
        }
        if found.len() * 2 <= tried || teasers * 2 > found.len() {
            return;
        }
        let mut found = self.with_usual_author(found);
        self.drop_strays(&mut found);
        let is_sound = match &found[..] {
            [] => false,
            // The rest of its kind belong to a thread already.
            [only] => tried == 1 && self.is_post_on_its_own(only),
            all => self.is_thread(all),
        };
        if is_sound {
            self.runs += 1;
            let template = self.class_template(self.markup.tree.get(found[found.len() / 2].layout_box).inner);
            found.into_iter().for_each(|post| self.accept(post));
            template.into_iter().for_each(|template| self.add_posts_without_anchor(template));
        }
    }

    /// A post whose byline differs, as an edited one's may, is still made by the thread's template.
    fn add_posts_without_anchor(&mut self, template: Template) {
        const MOST_BLOCKS: usize = 200;
        let tree = self.markup.tree;
        for own in tree.boxes.iter().rev().filter(|own| (2..=MOST_BLOCKS).contains(&own.blocks.len())) {
            if !self.is_taken[own.blocks.start as usize]
                && [own.element, own.inner].into_iter().any(|element| self.class_template(element) == Some(template))
                && self.is_free(own.blocks)
                && let Some(post) = self.read(own.blocks, own.blocks.start, None)
                && post.has_marked_author()
                && self.has_named_body(&post)
            {
                self.accept(post);
            }
        }
    }

    /// The opening post often has markup of its own, and a thread may have had no reply.
    fn try_single(&mut self, anchor: &Anchor) {
        let (markup, tree) = (self.markup, self.markup.tree);
        if self.is_taken[anchor.block as usize]
            || markup.within(anchor.block).intersects(Within::SIDEBAR | Within::DIALOG)
        {
            return;
        }
        let is_whole = |post: &Post| self.has_named_body(post) || (post.date.is_some() && self.says_something(post));
        let around = tree.around(anchor.block).skip(1).take(6);
        let named =
            around.clone().find(|&index| markup.box_purpose(index).contains(Purpose::REPLY | Purpose::WHOLE_POST));
        let boxes =
            around.filter(|&index| named.is_none_or(|named| index == named)).map(|index| tree.get(index).blocks);
        let posts = boxes
            .take_while(|&blocks| self.is_free(blocks))
            .filter_map(|blocks| self.read(blocks, anchor.block, None))
            .filter(is_whole);
        // The author's own box may stand beside the smallest one that seems whole.
        let post =
            posts.take(2).reduce(|inner, outer| if outer.author_score > inner.author_score { outer } else { inner });
        if let Some(post) = post.filter(|post| self.is_post_on_its_own(post)) {
            self.runs += 1;
            self.accept(post);
        }
    }

    fn is_free(&self, blocks: Extent) -> bool {
        each(blocks).all(|block| !self.is_taken[block as usize])
    }

    fn accept(&mut self, post: Post) {
        let tree = self.markup.tree;
        // Comments on it, which follow its body and byline, are left to be found.
        let own_end = post.body.end.max(post.author.block + 1).max(post.date.map_or(0, |date| date.block + 1));
        let is_comment = |&index: &u32| {
            tree.get(index).blocks.len() > 1
                && self.markup.box_purpose(index).contains(Purpose::REPLY | Purpose::WHOLE_POST)
        };
        let first_later = tree.of_block[own_end as usize - 1] + 1;
        let mut later =
            (first_later..tree.boxes.len() as u32).take_while(|&index| tree.get(index).blocks.start < post.blocks.end);
        let end = later.find(is_comment).map_or(post.blocks.end, |comment| tree.get(comment).blocks.start);
        self.is_taken[post.blocks.start as usize..end as usize].fill(true);
        self.posts.push(Post { run: self.runs, ..post });
    }
}
