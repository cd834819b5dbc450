//! The tree as far as it groups blocks: nested wrappers are one box, and whatever shows nothing is gone.

use std::iter::successors;

use crate::dom::{Dom, Node, NodeId};
use crate::flatten::{Block, Extent, Flow, MarkKind};

/// The nested elements that hold just these blocks, or one block of loose text.
#[derive(Debug, Clone)]
pub struct LayoutBox {
    /// The root is its own parent.
    pub parent: u32,
    /// The first box that is not inside this one.
    pub end: u32,
    pub blocks: Extent,
    /// The outermost of the elements. For loose text it is the element around it, which holds more.
    pub element: NodeId,
    /// The innermost.
    pub inner: NodeId,
    pub is_loose: bool,
}

#[derive(Debug, Default)]
pub struct BoxTree {
    /// In document order, each before those inside it. The first is the root.
    pub boxes: Vec<LayoutBox>,
    /// For each block, the box that holds it alone.
    pub of_block: Vec<u32>,
}

/// An element that holds blocks.
struct Holder {
    element: NodeId,
    parent: u32,
    blocks: Extent,
}

impl BoxTree {
    pub fn new(dom: &Dom, flow: &Flow) -> Self {
        let (holders, holder_of_block) = holders(dom, flow);
        let (root, blocks) = (NodeId::ROOT, holders[0].blocks);
        let mut tree = Self { boxes: Vec::with_capacity(flow.blocks.len() * 2), of_block: holder_of_block };
        tree.boxes.push(LayoutBox { parent: 0, end: 1, blocks, element: root, inner: root, is_loose: false });
        let mut box_of_holder = Vec::with_capacity(holders.len());
        box_of_holder.push(0);
        for block in 0..flow.blocks.len() {
            while let Some(holder) = holders.get(box_of_holder.len()).filter(|next| next.blocks.start as usize == block)
            {
                let index = tree.box_for(box_of_holder[holder.parent as usize], holder.blocks, holder.element, false);
                tree.boxes[index as usize].inner = holder.element;
                box_of_holder.push(index);
            }
            let holder = tree.of_block[block] as usize;
            let own = Extent::new(block, block + 1);
            tree.of_block[block] = tree.box_for(box_of_holder[holder], own, holders[holder].element, true);
        }
        for index in (1..tree.boxes.len()).rev() {
            let LayoutBox { parent, end, .. } = tree.boxes[index];
            let parent = &mut tree.boxes[parent as usize];
            parent.end = parent.end.max(end);
        }
        tree
    }

    /// `outer` if it holds just these blocks, or else a new box inside it.
    #[inline]
    fn box_for(&mut self, outer: u32, blocks: Extent, element: NodeId, is_loose: bool) -> u32 {
        if self.boxes[outer as usize].blocks == blocks {
            return outer;
        }
        let index = self.boxes.len() as u32;
        self.boxes.push(LayoutBox { parent: outer, end: index + 1, blocks, element, inner: element, is_loose });
        index
    }

    #[inline]
    pub fn get(&self, index: u32) -> &LayoutBox {
        &self.boxes[index as usize]
    }

    pub fn children(&self, index: u32) -> impl Iterator<Item = u32> + Clone {
        let inside = move |child: u32| (child < self.get(index).end).then_some(child);
        successors(inside(index + 1), move |&child| inside(self.get(child).end))
    }

    /// This box, and then those around it up to the root.
    pub fn outward(&self, index: u32) -> impl Iterator<Item = u32> + Clone {
        successors(Some(index), |&index| (index > 0).then(|| self.get(index).parent))
    }

    /// The boxes that hold a block, innermost first.
    pub fn around(&self, block: u32) -> impl Iterator<Item = u32> + Clone {
        self.outward(self.of_block[block as usize])
    }

    /// The smallest box that holds both blocks.
    pub fn around_both(&self, one: u32, other: u32) -> u32 {
        self.around(one).find(|&index| self.get(index).blocks.contains(other as usize)).unwrap_or(0)
    }

    /// The elements of a box, innermost first.
    pub fn elements<'a>(&self, dom: &'a Dom, index: u32) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
        let LayoutBox { element, inner, is_loose, .. } = *self.get(index);
        let first = (!is_loose).then(|| dom.node(inner));
        successors(first, move |node| if node.id() == element { None } else { node.parent() })
    }
}

/// The elements that hold blocks, in document order, and for each block the place of the innermost.
fn holders(dom: &Dom, flow: &Flow) -> (Vec<Holder>, Vec<u32>) {
    let mut holders = Vec::with_capacity(flow.blocks.len() * 3 + 1);
    holders.push(Holder { element: NodeId::ROOT, parent: 0, blocks: Extent::new(0, flow.blocks.len()) });
    // For each node, one more than its place among the holders, or zero.
    let mut places = vec![0_u32; dom.node_count()];
    places[NodeId::ROOT.index()] = 1;
    let mut of_block = Vec::with_capacity(flow.blocks.len());
    for (index, block) in flow.blocks.iter().enumerate() {
        let (known, own) = (holders.len(), Extent::new(index, index + 1));
        let mut node = innermost_around(dom, flow, block);
        while places[node.id().index()] == 0 {
            holders.push(Holder { element: node.id(), parent: 0, blocks: own });
            node = node.parent().unwrap_or(dom.root());
        }
        holders[known..].reverse();
        let mut last = places[node.id().index()] - 1;
        holders[last as usize].blocks.end = holders[last as usize].blocks.end.max(own.end);
        for (place, holder) in holders.iter_mut().enumerate().skip(known) {
            places[holder.element.index()] = place as u32 + 1;
            holder.parent = std::mem::replace(&mut last, place as u32);
        }
        of_block.push(last);
    }
    for place in (1..holders.len()).rev() {
        let Holder { parent, blocks, .. } = holders[place];
        let parent = &mut holders[parent as usize].blocks;
        parent.end = parent.end.max(blocks.end);
    }
    (holders, of_block)
}

/// The smallest element around all of a block. It may be inline, as the link around a card's loose picture is.
fn innermost_around<'a>(dom: &'a Dom, flow: &Flow, block: &Block) -> Node<'a> {
    /// Inline elements nest deeper than this only by mistake.
    const MOST_INLINE_DEPTH: usize = 8;
    let element = dom.node(block.element);
    let ends = match (flow.sources_of(block), flow.marks_of(block)) {
        _ if block.kind.is_row() => return element,
        ([first, .., last], _) => [first.parent, last.parent],
        ([only], _) => [only.parent; 2],
        // A label's mark has its field for element, which may be anywhere.
        ([], marks) if marks.iter().any(|mark| mark.kind == MarkKind::Label) => return element,
        ([], [first, .., last]) => [first.element, last.element],
        ([], [only]) => [only.element; 2],
        ([], []) => return element,
    };
    if ends[0] == block.element || ends[1] == block.element {
        return element;
    }
    if ends[0] == ends[1] && dom.node(ends[0]).parent() == Some(element) {
        return dom.node(ends[0]);
    }
    let inline = |id| {
        let outward = successors(Some(dom.node(id)), |node| node.parent());
        outward.take(MOST_INLINE_DEPTH).take_while(|node| node.id() != block.element)
    };
    let common = inline(ends[0]).find(|&node| inline(ends[1]).any(|other| other == node));
    let is_inside = |node: &Node<'_>| node.ancestors().take(MOST_INLINE_DEPTH).any(|outer| outer == element);
    common.filter(is_inside).unwrap_or(element)
}
