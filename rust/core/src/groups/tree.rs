//! The groups of a page, nested.

use std::cmp::Reverse;
use std::iter::successors;

use super::boxes::BoxTree;
use super::cards::Card;
use super::posts::Post;
use super::survey::Survey;
use crate::dom::NodeId;
use crate::flatten::Extent;

/// Deeper groups are left out, so that a walk outwards from each block stays in proportion to the page.
const MOST_DEPTH: usize = 32;

/// Of two groups with the same blocks, the kind that comes first here is the outer one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum GroupKind {
    Page,
    /// A banner, navigation, sidebar, footer or dialog. No heading outside it titles what is in it.
    Landmark,
    /// A tab panel or collapsed panel. Its head is its control, which may stand anywhere on the page.
    Panel,
    Post,
    Card,
    /// Its head is a heading, or a line that acts as one.
    Section,
    Form,
    Figure,
    Quotation,
    /// A term, label or lead-in, and what it introduces.
    Definition,
    List,
    Table,
}

#[derive(Debug, Clone)]
pub struct Group {
    pub kind: GroupKind,
    pub blocks: Extent,
    /// The blocks that say what the rest is. It may be empty, and need not come first.
    pub head: Extent,
    /// The page is its own parent.
    pub parent: u32,
    /// The blocks of each item of a list. A list of the lines of one block has none.
    pub items: Vec<Extent>,
    /// The control that opens a panel, since its block may hold several.
    pub control: Option<NodeId>,
}

impl Group {
    pub fn new(kind: GroupKind, blocks: Extent, head: Extent) -> Self {
        Self { kind, blocks, head, parent: 0, items: Vec::new(), control: None }
    }

    /// A list of these items, which are in order and at least one.
    pub fn list(items: Vec<Extent>) -> Self {
        let blocks = Extent { start: items[0].start, end: items[items.len() - 1].end };
        Self { items, ..Self::new(GroupKind::List, blocks, Extent::default()) }
    }

    /// Which item a block is in.
    pub fn item_of(&self, block: usize) -> Option<usize> {
        let item = self.items.partition_point(|item| item.end as usize <= block);
        self.items.get(item).is_some_and(|item| item.contains(block)).then_some(item)
    }
}

#[derive(Debug)]
pub struct Groups {
    /// In document order, each before those inside it. The first is the page.
    pub all: Vec<Group>,
    /// By block: the innermost group.
    pub of_block: Vec<u32>,
    pub boxes: BoxTree,
    pub survey: Survey,
    /// What is known of cards and posts besides their blocks and heads, in document order.
    pub cards: Vec<Card>,
    pub posts: Vec<Post>,
}

impl Groups {
    /// Where two groups overlap, a section gives way, and otherwise the later one does.
    pub(super) fn nest(mut found: Vec<Group>, boxes: BoxTree) -> Self {
        found.sort_by_key(|group| (group.blocks.start, Reverse(group.blocks.end), group.kind));
        found.dedup_by_key(|group| (group.blocks, group.kind));
        let whole = Extent::new(0, boxes.of_block.len());
        let mut all = Vec::with_capacity(found.len() + 1);
        all.push(Group::new(GroupKind::Page, whole, Extent::default()));
        let mut open = vec![0];
        for mut group in found.into_iter().filter(|group| !group.blocks.is_empty()) {
            while let Some(outer) = open.last().map(|&outer| &mut all[outer]) {
                let is_overlapped = outer.blocks.end < group.blocks.end && outer.blocks.start < group.blocks.start;
                if is_overlapped && outer.kind == GroupKind::Section && group.kind != GroupKind::Section {
                    outer.blocks.end = outer.blocks.end.min(group.blocks.start);
                }
                if outer.blocks.end > group.blocks.start {
                    break;
                }
                open.pop();
            }
            let parent = open[open.len() - 1];
            let end = group.blocks.end.min(all[parent].blocks.end);
            // A card's name titles all of the card, and needs no section of its own.
            let is_card_name = group.kind == GroupKind::Section
                && matches!(all[parent].kind, GroupKind::Card | GroupKind::Post)
                && all[parent].head.contains(group.head.start as usize);
            if is_card_name || open.len() > MOST_DEPTH {
                continue;
            }
            (group.parent, group.blocks.end) = (parent as u32, end);
            if group.kind != GroupKind::Panel {
                group.head =
                    Some(group.head.intersect(group.blocks)).filter(|head| !head.is_empty()).unwrap_or_default();
            }
            group.items.retain(|item| item.end <= end);
            open.push(all.len());
            all.push(group);
        }
        let mut of_block = vec![0; whole.len()];
        for (index, group) in all.iter().enumerate().skip(1) {
            of_block[group.blocks.range()].fill(index as u32);
        }
        Self { all, of_block, boxes, survey: Survey::default(), cards: Vec::new(), posts: Vec::new() }
    }

    /// The groups that hold a block, with their indexes, innermost first and without the page.
    pub fn around(&self, block: usize) -> impl Iterator<Item = (usize, &Group)> + Clone {
        successors(Some(self.of_block[block] as usize), |&index| Some(self.all[index].parent as usize))
            .take_while(|&index| index != 0)
            .map(|index| (index, &self.all[index]))
    }

    /// The groups whose heads say what a block is about, innermost first. One that the block heads is not among them.
    pub fn headed_around(&self, block: usize) -> impl Iterator<Item = &Group> + Clone {
        let mut is_outside_landmark = false;
        self.around(block).map(|(_, group)| group).filter(move |group| {
            is_outside_landmark |= group.kind == GroupKind::Landmark;
            // A collapsed menu cannot be used without its control, wherever that is.
            (!is_outside_landmark || group.kind == GroupKind::Panel)
                && !group.head.is_empty()
                && !group.head.contains(block)
        })
    }

    /// The outermost section, card or other group whose head holds a block.
    pub fn headed_by(&self, block: usize) -> Option<&Group> {
        self.around(block).map(|(_, group)| group).filter(|group| group.head.contains(block)).last()
    }
}
