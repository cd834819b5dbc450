//! The posts of a thread, with their text and what each replies to.

use super::dates::Dates;
use super::{Place, Records};
use crate::flatten::{BlockKind, Container, ContainerKind, Extent};
use crate::groups::markup::each;
use crate::groups::posts::Post as Found;
use crate::groups::purpose::Purpose;

#[derive(Debug, Clone)]
pub struct Post {
    pub author: String,
    pub date: Option<String>,
    pub text: String,
    /// The id of the post that it is nested under.
    pub parent: Option<u32>,
    pub place: Place,
}

impl Records<'_> {
    pub fn posts(&self) -> Vec<Post> {
        let dates = Dates::new(self, self.posts.iter().filter_map(|post| post.date));
        let mut posts: Vec<Post> = Vec::with_capacity(self.posts.len());
        for (post, parent) in self.posts.iter().zip(self.parents()) {
            let element = self.page.dom.node(post.element);
            let is_alone = self.markup.tree.get(post.layout_box).blocks == post.blocks;
            let date = post.date.and_then(|date| dates.of_phrase(date));
            posts.push(Post {
                author: self.line(post.author),
                date: date.or_else(|| dates.within(Some(element).filter(|_| is_alone)?)),
                text: self.text_of_post(post),
                parent: parent.and_then(|parent| posts[parent].place.id),
                place: self.place(post.blocks, post.author),
            });
        }
        posts
    }

    /// Paragraphs with a blank line between, and `> ` before each line that is quoted.
    fn text_of_post(&self, post: &Found) -> String {
        let (markup, tree) = (&self.markup, self.markup.tree);
        let (mut text, mut was_listed) = (String::new(), false);
        for block in each(post.body) {
            let own = self.plain(self.without_byline(post, block));
            if own.is_empty() || markup.block(block).kind == BlockKind::Rule {
                continue;
            }
            let is_inside = |blocks: Extent| blocks.intersect(post.body) == blocks && blocks != post.body;
            let mut containers =
                markup.flow.containers_around(markup.block(block)).take_while(|(_, outer)| is_inside(outer.blocks));
            let mut boxes = tree.around(block).take_while(|&index| is_inside(tree.get(index).blocks));
            let is_listed = markup.block(block).kind.is_row()
                || containers.by_ref().take(1).any(|(_, own)| matches!(own.kind, ContainerKind::Item { .. }));
            // Some forums set each message as a quotation.
            let is_body = |quote: &Container| {
                markup.purpose(markup.dom.node(quote.element)) & (Purpose::BODY | Purpose::QUOTE) == Purpose::BODY
            };
            let is_quoted = markup
                .flow
                .containers_around(markup.block(block))
                .any(|(_, outer)| outer.kind == ContainerKind::Quote && is_inside(outer.blocks) && !is_body(outer))
                || boxes.any(|index| markup.box_purpose(index).contains(Purpose::QUOTE));
            if !text.is_empty() {
                text.push_str(if is_listed && was_listed { "\n" } else { "\n\n" });
            }
            text.push_str(&if is_quoted { format!("> {}", own.replace('\n', "\n> ")) } else { own });
            was_listed = is_listed;
        }
        // vBulletin and phpBB draw a line of 17 or 18 underscores above a signature.
        let is_rule = |line: &str| matches!(line.len(), 17 | 18) && line.bytes().all(|byte| byte == b'_');
        let own = text.split_inclusive('\n').take_while(|line| !is_rule(line.trim_end())).map(str::len).sum();
        text.truncate(text[..own].trim_end().len());
        text
    }

    /// Where a block holds the byline too, its longest part that does not.
    fn without_byline(&self, post: &Found, block: u32) -> Extent {
        let whole = self.markup.block(block).text;
        let parts = [Some(post.author), post.date].into_iter().flatten().filter(|part| part.block == block);
        let Some(byline) = parts
            .map(|part| part.text)
            .reduce(|one, other| Extent { start: one.start.min(other.start), end: one.end.max(other.end) })
        else {
            return whole;
        };
        let other_cells = self.cells(block).filter(|cell| cell.intersect(byline).is_empty());
        let after = Extent { start: byline.end, ..whole };
        let next_line = self
            .page
            .flow
            .str(after)
            .find('\n')
            .filter(|&at| at < 40)
            .map_or(after, |at| Extent { start: after.start + at as u32, ..after });
        let longest = |parts: &mut dyn Iterator<Item = Extent>| parts.max_by_key(|part| part.len());
        let in_cell = longest(&mut { other_cells }).filter(|cell| !self.page.flow.trim(*cell).is_empty());
        in_cell
            .or_else(|| longest(&mut [Extent { end: byline.start, ..whole }, next_line].into_iter()))
            .unwrap_or(whole)
    }

    /// For each post, the place of the one that it lies inside, or that opens the branch that it is in.
    fn parents(&self) -> Vec<Option<usize>> {
        let tree = self.markup.tree;
        let depth = |post: &Found| self.markup.outward(self.markup.block(post.author.block).element).count();
        let depths: Vec<usize> = self.posts.iter().map(depth).collect();
        // The posts whose branches are open, with the block where each branch ends.
        let mut open: Vec<(usize, u32)> = Vec::new();
        let mut parents = Vec::with_capacity(self.posts.len());
        for (index, post) in self.posts.iter().enumerate() {
            let is_under = |&(earlier, end): &(usize, u32)| {
                let other = &self.posts[earlier];
                post.blocks.start < other.blocks.end
                    || (post.blocks.start < end && other.run == post.run && depths[earlier] < depths[index])
            };
            while open.last().is_some_and(|last| !is_under(last)) {
                open.pop();
            }
            parents.push(open.last().map(|&(earlier, _)| earlier));
            let branch =
                tree.outward(post.layout_box).map(|outer| tree.get(outer).blocks).find(|&blocks| blocks != post.blocks);
            let previous_end = index.checked_sub(1).map_or(0, |previous| self.posts[previous].body.end);
            let opens = branch.filter(|branch| branch.start >= previous_end && post.blocks.start - branch.start <= 4);
            open.push((index, opens.map_or(post.blocks.end, |branch| branch.end)));
        }
        parents
    }
}
