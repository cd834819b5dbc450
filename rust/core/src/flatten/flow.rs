//! A page's visible content as flat tables: blocks of normalised text, marks on that text, and the containers around it.

use std::borrow::Cow;
use std::ops::Range;

use crate::dom::{Dom, NodeId};
use crate::semantics::aria::Role;
use crate::style::Hidden;

/// Stands in the text for something that has none, such as an image or a field. Pages' control characters are dropped.
pub const OBJECT: char = '\u{1}';
/// Separates the cells of a row.
pub const CELL_BREAK: char = '\t';

#[derive(Debug, Default)]
pub struct Flow {
    /// The text of every block, end to end. Outside code, whitespace is single spaces and `\n` for line breaks.
    pub text: String,
    pub blocks: Vec<Block>,
    /// Properly nested, and sorted by start with the outer one first.
    pub marks: Vec<Mark>,
    /// In the order of the text. Code, formulas and objects have none.
    pub sources: Vec<TextSource>,
    /// In document order. The first is the root.
    pub containers: Vec<Container>,
    pub hidden: Vec<HiddenNode>,
    /// In the order of their panels.
    pub tabs: Vec<Tab>,
}

/// What is known of a page once it is flattened, for the stages that come before a `Page`.
pub struct FlatPage<'a> {
    pub dom: &'a Dom,
    pub flow: &'a Flow,
    pub title: &'a str,
}

/// A range of bytes or of rows in one of the tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Extent {
    pub start: u32,
    pub end: u32,
}

impl Extent {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn len(self) -> usize {
        self.range().len()
    }

    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    pub fn contains(self, index: usize) -> bool {
        self.range().contains(&index)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self { start: self.start.max(other.start), end: self.end.min(other.end) }
    }
}

/// A paragraph, heading, table row or the like.
#[derive(Debug, Clone)]
pub struct Block {
    pub kind: BlockKind,
    /// The nearest block-level element. Loose text around a nested block gives several blocks with one element.
    pub element: NodeId,
    /// The innermost container.
    pub container: u32,
    pub text: Extent,
    pub marks: Extent,
    pub sources: Extent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BlockKind {
    Paragraph,
    Heading(u8),
    Code,
    HeaderRow,
    Row,
    Rule,
}

impl BlockKind {
    pub fn is_row(self) -> bool {
        matches!(self, Self::HeaderRow | Self::Row)
    }
}

/// The text that one text node gave, and the element that holds that node.
#[derive(Debug, Clone, Copy)]
pub struct TextSource {
    pub text: Extent,
    pub parent: NodeId,
}

/// Something that is true of a stretch of one block's text, or of one cell's.
#[derive(Debug, Clone)]
pub struct Mark {
    pub kind: MarkKind,
    pub element: NodeId,
    pub text: Extent,
    /// The mark around this one.
    pub parent: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkKind {
    Strong,
    Emphasis,
    Struck,
    Code,
    Subscript,
    Superscript,
    /// The text is TeX.
    Math {
        display: bool,
    },
    /// The text is one [`OBJECT`].
    Image,
    /// A video, recording or framed page. The text is one [`OBJECT`].
    Embed,
    /// The text labels the field that is the mark's element.
    Label,
    /// Controls never nest. One that spans blocks, such as a card, is marked on its heading or first line alone.
    Control {
        role: Role,
        whole: bool,
    },
    /// The rest of a control that is marked elsewhere.
    ControlRest(Role),
}

#[derive(Debug, Clone)]
pub struct Container {
    pub kind: ContainerKind,
    pub element: NodeId,
    /// The root is its own parent.
    pub parent: u32,
    /// Never empty, except at the root.
    pub blocks: Extent,
    /// The innermost panel that this container is, or is in.
    pub fold: Fold,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ContainerKind {
    Root,
    /// A landmark, form, dialog, live region or fieldset.
    Region(Role),
    List,
    Item {
        number: Option<i32>,
    },
    Quote,
    Table {
        columns: u32,
    },
    /// Content that a visible control opens.
    Panel,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fold {
    Open,
    Collapsed,
    /// Collapsed navigation, which is not content.
    Menu,
}

/// The label of a tab, and the panel that it opens.
#[derive(Debug, Clone)]
pub struct Tab {
    pub label: Extent,
    /// The block that the label is in, which may hold the labels of the other tabs too.
    pub label_block: u32,
    pub panel: Extent,
}

/// An element or text node that was left out because nobody sees it.
#[derive(Debug, Clone)]
pub struct HiddenNode {
    pub node: NodeId,
    pub reason: Hidden,
    /// The block that it would have been in, or before.
    pub block: u32,
}

impl Flow {
    /// Blocks and marks, which is what the memory of later stages depends on.
    #[inline]
    pub fn size(&self) -> usize {
        self.blocks.len() + self.marks.len()
    }

    #[inline(always)]
    pub fn str(&self, text: Extent) -> &str {
        &self.text[text.range()]
    }

    pub fn marks_of(&self, block: &Block) -> &[Mark] {
        &self.marks[block.marks.range()]
    }

    pub fn sources_of(&self, block: &Block) -> &[TextSource] {
        &self.sources[block.sources.range()]
    }

    pub fn container_of(&self, block: &Block) -> &Container {
        &self.containers[block.container as usize]
    }

    /// The containers around a block with their indexes, innermost first, without the root.
    pub fn containers_around(&self, block: &Block) -> impl Iterator<Item = (usize, &Container)> {
        std::iter::successors(Some(block.container as usize), |&index| Some(self.containers[index].parent as usize))
            .take_while(|&index| index != 0)
            .map(|index| (index, &self.containers[index]))
    }

    /// The number that a block prints because it opens an item of a numbered list.
    pub fn item_number(&self, block: usize) -> Option<i32> {
        let container = self.container_of(&self.blocks[block]);
        match container.kind {
            ContainerKind::Item { number } if container.blocks.start as usize == block => number,
            _ => None,
        }
    }

    /// The part `text` of a block, with `~~` around what is struck through.
    pub fn marking_struck(&self, block: &Block, text: Extent) -> Cow<'_, str> {
        let (mut marked, mut copied) = (String::new(), text.start);
        for mark in self.marks_of(block).iter().filter(|mark| mark.kind == MarkKind::Struck) {
            let struck = mark.text.intersect(text);
            if !struck.is_empty() && !self.trim(struck).is_empty() {
                marked.extend([self.str(Extent { start: copied, end: struck.start }), "~~", self.str(struck), "~~"]);
                copied = struck.end;
            }
        }
        let rest = self.str(Extent { start: copied, ..text });
        if marked.is_empty() { rest.into() } else { (marked + rest).into() }
    }

    /// `text` without the whitespace and objects at its ends.
    #[inline(always)]
    pub fn trim(&self, text: Extent) -> Extent {
        match self.text.as_bytes()[text.range()] {
            [first, .., last] if first > b' ' && last > b' ' => text,
            _ => self.trim_slowly(text),
        }
    }

    #[inline(never)]
    fn trim_slowly(&self, text: Extent) -> Extent {
        let bytes = &self.text.as_bytes()[text.range()];
        let before = bytes.iter().take_while(|&&byte| byte <= b' ').count();
        let after = bytes[before..].iter().rev().take_while(|&&byte| byte <= b' ').count();
        Extent::new(text.start as usize + before, text.end as usize - after)
    }
}
