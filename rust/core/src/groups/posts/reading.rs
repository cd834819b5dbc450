//! Reads one post around an anchor: where it ends, and its author, date and body.

use std::iter::successors;

use rustc_hash::{FxHashMap, FxHashSet};

use super::byline::Phrase;
use super::{Finder, Post, body, byline};
use crate::flatten::{BlockKind, Extent};
use crate::groups::markup::each;
use crate::groups::purpose::Purpose;

/// So many blocks around its byline and body may be a post's own, and more are the page's.
const MOST_SPARE_BLOCKS: usize = 40;
/// How many of a thread's posts are asked where their authors' names are.
const MOST_VOTERS: usize = 12;
/// What a name gains by having the markup that the thread's authors have.
const USUAL_MARKUP: f32 = 4.0;

impl Finder<'_> {
    /// `neighbours` are the blocks of the anchors of this kind before and after this one.
    pub(super) fn read_between(&self, anchor: u32, neighbours: [Option<u32>; 2]) -> Option<Post> {
        let tree = self.markup.tree;
        let is_alone =
            |&index: &u32| neighbours.iter().flatten().all(|&other| !tree.get(index).blocks.contains(other as usize));
        let alone = tree.around(anchor).take_while(is_alone);
        let own = alone.clone().last()?;
        // The only comment on an answer has no neighbour in the answer, and so needs its class to say where it ends.
        let named =
            alone.skip(1).find(|&index| index != own && self.markup.box_purpose(index).contains(Purpose::WHOLE_POST));
        let is_whole = |post: &Post| post.has_marked_author() && post.date.is_some() && self.has_named_body(post);
        (named.and_then(|index| self.read(tree.get(index).blocks, anchor, None)).filter(is_whole))
            .or_else(|| self.read(tree.get(own).blocks, anchor, None))
            .or_else(|| self.read(self.with_later_siblings(own, neighbours[1]), anchor, None))
    }

    /// A byline and its body may be siblings, with no box around the two.
    fn with_later_siblings(&self, own: u32, next_anchor: Option<u32>) -> Extent {
        let tree = self.markup.tree;
        let parent = tree.get(tree.get(own).parent);
        let later = successors(Some(own), |&index| Some(tree.get(index).end).filter(|&next| next < parent.end));
        let goes_on = |&index: &u32| {
            let blocks = tree.get(index).blocks;
            next_anchor.is_none_or(|next| blocks.end <= next)
                && (index == own || !matches!(self.markup.block(blocks.start).kind, BlockKind::Heading(_)))
        };
        let last = later.take_while(goes_on).last().unwrap_or(own);
        Extent { end: tree.get(last).blocks.end, ..tree.get(own).blocks }
    }

    /// `usual` is the kind of markup that the thread's other authors have.
    pub(super) fn read(&self, blocks: Extent, anchor: u32, usual: Option<u32>) -> Option<Post> {
        let (markup, tree) = (self.markup, self.markup.tree);
        let date = byline::date(markup, &self.dates, blocks, anchor, &self.is_taken);
        let rank = |name: &byline::Name| name.rank + if Some(name.kind) == usual { USUAL_MARKUP } else { 0.0 };
        let names = byline::names(markup, blocks, anchor, date, &self.is_taken);
        let author = names.into_iter().reduce(|best, next| if rank(&next) > rank(&best) { next } else { best })?;
        let (body, body_box) = body::find(markup, blocks, author.phrase, date, &self.dates, &self.is_taken)?;
        // An article's byline has its date where a post has its text.
        let is_date = |date: Phrase| date.text.len() == markup.words(date.block).len();
        if body.len() == 1 && byline::dates_in(&self.dates, body).any(is_date) {
            return None;
        }
        // Rows with a name and a date are more often a list of topics.
        if markup.block(body.start).kind.is_row() && body.len() == 1 && author.score < byline::MARKED {
            return None;
        }
        let ends = [author.phrase.block, date.map_or(body.start, |date| date.block), body.start, body.end - 1];
        let core = tree.around_both(ends.into_iter().min()?, ends.into_iter().max()?);
        let is_own = |&index: &u32| {
            let (outer, inner) = (tree.get(index).blocks, tree.get(core).blocks);
            let has_title = || {
                each(Extent { end: inner.start, ..outer })
                    .any(|block| markup.block(block).kind == BlockKind::Heading(1))
            };
            outer.intersect(blocks) == outer && outer.len() <= inner.len() + MOST_SPARE_BLOCKS && !has_title()
        };
        let layout_box = tree.outward(core).take_while(is_own).last().unwrap_or(core);
        let (element, blocks) = (tree.get(layout_box).element, tree.get(layout_box).blocks.intersect(blocks));
        Some(Post {
            element,
            blocks,
            author: author.phrase,
            date,
            body,
            run: 0,
            layout_box,
            body_box,
            author_score: author.score,
        })
    }

    /// A thread has its authors in one kind of element, whose words vary, unlike those of a rank or a button.
    pub(super) fn with_usual_author(&self, found: Vec<(u32, Post)>) -> Vec<Post> {
        let markup = self.markup;
        let kind_of = |post: &Post| {
            let source = markup.source_at(post.author.block, post.author.text.start);
            source.map(|source| byline::kind_of(markup, source.parent))
        };
        let agrees = |(_, post): &(u32, Post)| post.has_marked_author() && kind_of(post) == kind_of(&found[0].1);
        let name = |(_, post): &(u32, Post)| markup.flow.str(post.author.text);
        if found.iter().all(agrees) && found.iter().any(|post| name(post) != name(&found[0])) {
            return found.into_iter().map(|(_, post)| post).collect();
        }
        let mut kinds: FxHashMap<u32, (f32, f32, FxHashSet<&str>)> = FxHashMap::default();
        for (anchor, post) in found.iter().take(if found.len() > 2 { MOST_VOTERS } else { 0 }) {
            let mut seen = FxHashSet::default();
            for name in byline::names(markup, post.blocks, *anchor, post.date, &self.is_taken)
                .into_iter()
                .filter(|name| seen.insert(name.kind))
            {
                let (total, count, texts) = kinds.entry(name.kind).or_default();
                (*total, *count) = (*total + (name.rank + 3.0).max(0.1), *count + 1.0);
                texts.insert(markup.flow.str(name.phrase.text));
            }
        }
        let votes = kinds
            .into_iter()
            .map(|(kind, (total, count, texts))| (total * (0.4 + 0.6 * texts.len() as f32 / count), kind));
        let usual = votes.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, kind)| kind);
        let corrected = |(anchor, post): (u32, Post)| {
            let kind = kind_of(&post);
            if usual.is_none() || kind == usual { post } else { self.read(post.blocks, anchor, usual).unwrap_or(post) }
        };
        found.into_iter().map(corrected).collect()
    }
}
