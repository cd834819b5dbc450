//! The tree of the elements that hold passages: wrappers around one child are merged, and whatever has no words is gone.

use super::passage::Passages;
use crate::base::lists::starting_with;
use crate::dom::NodeId;
use crate::flatten::{Extent, FlatPage};

/// One passage, or an element that holds several parts.
pub struct Part {
    /// The root is its own parent.
    pub parent: u32,
    pub passages: Extent,
    /// The nested elements that hold just these passages, outermost first, in [`PartTree::elements`]. Loose text has none.
    pub elements: Extent,
    pub depth: u32,
    pub children: u32,
}

pub struct PartTree {
    /// Parents come before their children. The first is the root.
    pub parts: Vec<Part>,
    pub elements: Vec<NodeId>,
    /// The part that each passage is.
    pub leaves: Vec<u32>,
    /// For each node of the DOM, one more than its place in `elements`, or zero.
    places: Vec<u32>,
    part_of_element: Vec<u32>,
}

impl PartTree {
    pub fn new(page: &FlatPage<'_>, passages: &Passages) -> Self {
        let count = passages.all.len();
        let mut places = vec![0; page.dom.node_count()];
        places[NodeId::ROOT.index()] = 1;
        let mut elements = starting_with(NodeId::ROOT, 3 * count);
        // For each element, the place of its parent and the passages that it holds.
        let mut spans = starting_with((0, Extent::new(0, count)), 3 * count);
        let mut holders = Vec::with_capacity(count);
        for (index, passage) in passages.all.iter().enumerate() {
            let known = elements.len();
            let mut node = page.dom.node(page.flow.blocks[passage.block as usize].element);
            while places[node.id().index()] == 0 {
                elements.push(node.id());
                node = node.parent().unwrap_or(page.dom.root());
            }
            elements[known..].reverse();
            let mut holder = places[node.id().index()] as usize - 1;
            for (place, element) in elements.iter().enumerate().skip(known) {
                places[element.index()] = place as u32 + 1;
                spans.push((std::mem::replace(&mut holder, place), Extent::new(index, index)));
            }
            spans[holder].1.end = spans[holder].1.end.max(index as u32 + 1);
            holders.push(holder);
        }
        for place in (1..spans.len()).rev() {
            let (parent, Extent { end, .. }) = spans[place];
            spans[parent].1.end = spans[parent].1.end.max(end);
        }

        let root = Part { parent: 0, passages: spans[0].1, elements: Extent::new(0, 1), depth: 0, children: 0 };
        let (parts, part_of_element) = (starting_with(root, 2 * count), starting_with(0, elements.len()));
        let mut tree = Self { parts, elements, leaves: Vec::with_capacity(count), places, part_of_element };
        for (place, &(parent, held)) in spans.iter().enumerate().skip(1) {
            let part = tree.part_for(tree.part_of_element[parent], held, place);
            tree.parts[part as usize].elements.end = place as u32 + 1;
            tree.part_of_element.push(part);
        }
        for (index, holder) in holders.into_iter().enumerate() {
            let leaf = tree.part_for(tree.part_of_element[holder], Extent::new(index, index + 1), 0);
            tree.leaves.push(leaf);
        }
        tree
    }

    /// `outer` if it holds just these passages, or else a new child of it.
    fn part_for(&mut self, outer: u32, passages: Extent, first_element: usize) -> u32 {
        let parent = &mut self.parts[outer as usize];
        if parent.passages == passages {
            return outer;
        }
        parent.children += 1;
        let (depth, elements) = (parent.depth + 1, Extent::new(first_element, first_element));
        self.parts.push(Part { parent: outer, passages, elements, depth, children: 0 });
        self.parts.len() as u32 - 1
    }

    pub fn parent(&self, part: usize) -> usize {
        self.parts[part].parent as usize
    }

    /// The part that a passage is, and then those around it up to the root.
    pub fn outward(&self, passage: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(self.leaves[passage] as usize), |&part| (part != 0).then(|| self.parent(part)))
    }

    /// The three parts around a passage, innermost first. The root stands in for any that are missing.
    pub fn parts_around(&self, passage: usize) -> [usize; 3] {
        let mut part = self.leaves[passage] as usize;
        [(); 3].map(|()| {
            part = self.parent(part);
            part
        })
    }

    /// The part that an element belongs to, if it holds any passage.
    pub fn part_of(&self, element: NodeId) -> Option<usize> {
        let place = self.places[element.index()].checked_sub(1)?;
        Some(self.part_of_element[place as usize] as usize)
    }

    /// For each part, the largest part around it that is off the path from the root to `target`, or else itself.
    /// Below `target`, that is one of its children.
    pub fn branches_from(&self, target: usize) -> Vec<u32> {
        let aim = &self.parts[target];
        let is_on_path = |part: &Part| part.depth <= aim.depth && part.passages.contains(aim.passages.start as usize);
        let mut branches = Vec::with_capacity(self.parts.len());
        for (index, part) in self.parts.iter().enumerate() {
            let starts_branch = index == 0 || is_on_path(&self.parts[part.parent as usize]);
            branches.push(if starts_branch { index as u32 } else { branches[part.parent as usize] });
        }
        branches
    }
}
