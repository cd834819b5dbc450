//! What each block is to the blocks after it: a heading, a line that acts as one, a lead-in, or none of these.

use super::boxes::BoxTree;
use crate::base::text::mentions;
use crate::dom::{Attr, Dom, Node, Tag};
use crate::flatten::{Block, BlockKind, ContainerKind, Flow, MarkKind};

/// A longer line is a sentence, however it is styled.
const MOST_TITLE_BYTES: usize = 90;
const MOST_LABEL_BYTES: usize = 48;

/// The ranks of lines that act as headings, below the six of real ones.
const STYLED_RANK: u8 = 7;
pub const LABEL_RANK: u8 = 8;

/// What the finders read.
pub struct Lines<'a> {
    pub dom: &'a Dom,
    pub flow: &'a Flow,
    pub boxes: &'a BoxTree,
    /// By block: the rank of a heading, or of a line that acts as one.
    pub ranks: Vec<Option<u8>>,
}

impl<'a> Lines<'a> {
    pub fn new(dom: &'a Dom, flow: &'a Flow, boxes: &'a BoxTree) -> Self {
        let mut lines = Self { dom, flow, boxes, ranks: Vec::new() };
        lines.ranks = (0..flow.blocks.len()).map(|block| lines.rank(block)).collect();
        // Bold lines in a row are a list of names or facts, and only the last can title anything.
        for block in 1..lines.ranks.len() {
            if lines.ranks[block - 1] >= Some(STYLED_RANK)
                && lines.ranks[block].is_some_and(|next| Some(next) <= lines.ranks[block - 1])
            {
                lines.ranks[block - 1] = None;
            }
        }
        lines
    }

    pub fn words(&self, block: usize) -> &'a str {
        self.flow.str(self.flow.trim(self.flow.blocks[block].text))
    }

    pub fn ends_in_colon(&self, block: usize) -> bool {
        self.words(block).ends_with([':', '：'])
    }

    /// How many bytes of text a run of blocks has.
    pub fn bytes(&self, start: u32, end: u32) -> usize {
        let blocks = &self.flow.blocks[start as usize..end as usize];
        blocks.first().zip(blocks.last()).map_or(0, |(first, last)| (last.text.end - first.text.start) as usize)
    }

    pub fn has_control(&self, block: usize) -> bool {
        self.flow.marks_of(&self.flow.blocks[block]).iter().any(|mark| matches!(mark.kind, MarkKind::Control { .. }))
    }

    /// The outermost element of a box.
    pub fn element(&self, layout_box: u32) -> Node<'a> {
        self.dom.node(self.boxes.get(layout_box).element)
    }

    fn rank(&self, index: usize) -> Option<u8> {
        let block = &self.flow.blocks[index];
        match block.kind {
            BlockKind::Heading(level) => return Some(level),
            BlockKind::Paragraph if block.text.len() <= MOST_TITLE_BYTES => {}
            _ => return None,
        }
        let (container, element) = (self.flow.container_of(block), self.dom.node(block.element));
        if container.blocks.end as usize == index + 1
            || matches!(element.tag(), Tag::Dt | Tag::Figcaption | Tag::Legend)
        {
            return None;
        }
        if element.tag() == Tag::Summary {
            return Some(STYLED_RANK);
        }
        let words = self.words(index);
        let is_label = self.ends_in_colon(index);
        let is_title = self.looks_like_title(block, element);
        // A price or a score is often set in bold, and titles nothing. A year may.
        let is_year = || words.len() == 4 && words.bytes().all(|byte| byte.is_ascii_digit());
        let is_name = || words.chars().filter(|c| c.is_alphabetic()).count() * 2 > words.chars().count() || is_year();
        let is_field =
            |kind| matches!(kind, MarkKind::Label) || matches!(kind, MarkKind::Control { role, .. } if role.is_field());
        if !(is_title || is_label && words.len() <= MOST_LABEL_BYTES)
            || words.contains('\n')
            || words.ends_with(['.', '!'])
            || !is_name()
            || self.flow.marks_of(block).iter().any(|mark| is_field(mark.kind))
            || (self.has_control(index) && !matches!(container.kind, ContainerKind::Root | ContainerKind::Region(_)))
        {
            return None;
        }
        Some(if is_title { STYLED_RANK } else { LABEL_RANK })
    }

    /// Saved pages seldom bring the styles that would say how large a line is, so markup and class names stand in.
    fn looks_like_title(&self, block: &Block, element: Node<'_>) -> bool {
        let text = self.flow.trim(block.text);
        let marks = self.flow.marks_of(block);
        let bold =
            marks.iter().filter(|mark| mark.kind == MarkKind::Strong).map(|mark| mark.text.intersect(text).len());
        let is_enlarged = |child: Node<'_>| {
            let size = child.attr_named("size").filter(|_| child.tag() == Tag::Font).unwrap_or_default();
            child.next_sibling().is_none() && (child.tag() == Tag::Big || size.starts_with(['+', '4', '5', '6', '7']))
        };
        let is_named_title =
            |class: &str| mentions(class, &["title", "heading", "headline"]) && !mentions(class, &["sub"]);
        // A colon may stand outside the bold words.
        (text.len() > 2 && bold.sum::<usize>() + 2 > text.len())
            || element
                .first_child()
                .is_some_and(|child| matches!(child.tag(), Tag::Big | Tag::Font) && is_enlarged(child))
            || (marks.is_empty() && element.attr(Attr::Class).is_some_and(is_named_title))
    }
}
