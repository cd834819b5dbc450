//! Formatting elements, which carry on past the blocks that cut them off:
//! <https://html.spec.whatwg.org/multipage/parsing.html#the-list-of-active-formatting-elements>

use super::stack::{Open, SEARCH_LIMIT};
use super::{Builder, Content, TagToken};
use crate::dom::{Dom, NodeId, Tag};

/// How many formatting elements can be active at once. The spec has no limit, and is quadratic without one.
const MOST_ACTIVE: usize = 64;
/// What a copy of an element takes from the budget, besides the bytes of its attributes.
const COPY_COST: usize = 32;
/// Elements with more attributes than this are not compared.
const MOST_COMPARED: usize = 32;

#[derive(Clone, Copy, PartialEq)]
struct Active {
    id: NodeId,
    tag: Tag,
}

#[derive(Default)]
pub struct ActiveFormatting {
    /// `None` is a marker.
    entries: Vec<Option<Active>>,
}

impl ActiveFormatting {
    pub fn push_marker(&mut self) {
        self.entries.push(None);
    }

    pub fn clear_to_marker(&mut self) {
        while let Some(Some(_)) = self.entries.pop() {}
    }

    #[inline(always)]
    pub fn pop_if_newest(&mut self, id: NodeId) -> bool {
        self.entries.pop_if(|newest| newest.is_some_and(|active| active.id == id)).is_some()
    }

    /// The entries after the last marker with their indexes, newest first.
    #[inline]
    fn recent(&self) -> impl Iterator<Item = (usize, Active)> + Clone {
        self.entries.iter().enumerate().rev().map_while(|(index, entry)| Some((index, (*entry)?)))
    }

    #[inline]
    fn newest(&self, tag: Tag) -> Option<(usize, Active)> {
        self.recent().find(|(_, active)| active.tag == tag)
    }

    fn index(&self, id: NodeId) -> Option<usize> {
        let mut entries = self.entries.iter().enumerate().rev().take(SEARCH_LIMIT);
        entries.find(|(_, entry)| entry.is_some_and(|active| active.id == id)).map(|(index, _)| index)
    }

    #[inline]
    fn push(&mut self, new: Active, dom: &Dom) {
        if self.entries.len() >= 3 {
            self.make_room(new, dom);
        }
        self.entries.push(Some(new));
    }

    /// The Noah's Ark clause, which keeps three of a kind, and our own limit.
    fn make_room(&mut self, new: Active, dom: &Dom) {
        let is_alike = |(_, active): &(usize, Active)| active.tag == new.tag && same_attributes(dom, active.id, new.id);
        let evicted = self.recent().filter(is_alike).nth(2).or_else(|| self.recent().nth(MOST_ACTIVE - 1));
        if let Some((index, _)) = evicted {
            self.entries.remove(index);
        }
    }
}

fn same_attributes(dom: &Dom, first: NodeId, second: NodeId) -> bool {
    let count = |id| dom.attributes(dom.attributes_of(id)).len();
    count(first) == count(second)
        && count(first) <= MOST_COMPARED
        && dom.node(second).attrs().all(|(name, value)| dom.node(first).attr_named(name) == Some(value))
}

impl Builder<'_> {
    #[inline]
    pub(super) fn open_formatting(&mut self, start: TagToken) {
        if start.tag == Tag::A
            && let Some((_, link)) = self.formatting.newest(Tag::A)
        {
            self.adoption_agency(start);
            if let Some(index) = self.formatting.index(link.id) {
                self.formatting.entries.remove(index);
            }
            if let Some(position) = self.open.position(link.id, Tag::A)
                && self.budget.spend(self.open.height() - position)
            {
                self.open.remove(position);
            }
        }
        self.reopen_formatting();
        if start.tag == Tag::Nobr && self.has_in_scope(Tag::Nobr) {
            self.adoption_agency(start);
            self.reopen_formatting();
        }
        let id = self.insert(start);
        self.formatting.push(Active { id, tag: start.tag }, self.dom);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#reconstruct-the-active-formatting-elements>
    #[inline(always)]
    pub(super) fn reopen_formatting(&mut self) {
        if let Some(&Some(newest)) = self.formatting.entries.last()
            && self.open.at(self.open.innermost(newest.tag)).id != newest.id
        {
            self.reopen_closed_formatting();
        }
    }

    #[cold]
    fn reopen_closed_formatting(&mut self) {
        let is_closed = |(_, active): &(usize, Active)| self.open.position(active.id, active.tag).is_none();
        let Some((first, _)) = self.formatting.recent().take_while(is_closed).last() else { return };
        for index in first..self.formatting.entries.len() {
            let Some(Active { id, tag }) = self.formatting.entries[index] else { continue };
            if !self.budget.spend(self.copy_cost(id)) {
                return self.formatting.entries.truncate(index);
            }
            let id = self.dom.copy(id);
            self.place(id);
            self.open.push(id, tag, Content::Html);
            self.formatting.entries[index] = Some(Active { id, tag });
        }
    }

    /// Copies share their attributes, but every later stage reads, and may print, those of each.
    fn copy_cost(&self, element: NodeId) -> usize {
        let sizes = self.dom.node(element).attrs().map(|(name, value)| name.len() + value.len());
        if self.budget.is_spent() { usize::MAX / 2 } else { COPY_COST + sizes.sum::<usize>() }
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#adoption-agency-algorithm>
    pub(super) fn adoption_agency(&mut self, end: TagToken) {
        let current = self.open.current();
        if current.tag == end.tag && self.formatting.index(current.id).is_none() {
            return self.open.pop();
        }
        for _ in 0..8 {
            let Some((index, active)) = self.formatting.newest(end.tag) else { return self.close_inline(end) };
            match self.open.position(active.id, active.tag) {
                Some(position) if !self.open.is_in_scope(position) => return,
                Some(position) if self.open.innermost_special() < position => self.open.close(position),
                Some(position) if self.budget.spend(self.open.height() - position + self.copy_cost(active.id)) => {
                    self.move_inside_block(position, active);
                    continue;
                }
                _ => {}
            }
            self.formatting.entries.remove(index);
            return;
        }
    }

    /// One round of the adoption agency: turns `<b><p>` into `<b></b><p><b>`.
    fn move_inside_block(&mut self, position: usize, active: Active) {
        let inner = self.open.split_off(position);
        let block_index = inner.iter().position(Open::is_special).unwrap_or(inner.len() - 1);
        let block = inner[block_index];

        // Of the elements in between, up to three active ones are copied around the block.
        let mut copies: Vec<Open> = Vec::new();
        let mut outermost = block.id;
        self.dom.detach(block.id);
        for (count, between) in inner[1..block_index].iter().rev().enumerate() {
            let Some(index) = self.formatting.index(between.id) else { continue };
            if count >= 3 || !self.budget.spend(self.copy_cost(between.id)) {
                self.formatting.entries.remove(index);
                continue;
            }
            let mut copy = *between;
            copy.id = self.dom.copy(between.id);
            self.formatting.entries[index] = Some(Active { id: copy.id, tag: copy.tag });
            self.dom.append(copy.id, outermost);
            outermost = copy.id;
            copies.insert(0, copy);
        }
        self.place(outermost);

        let copy = Active { id: self.dom.copy(active.id), ..active };
        self.dom.move_children(block.id, copy.id);
        self.dom.append(block.id, copy.id);
        let bookmark = copies.last().map_or(active.id, |innermost| innermost.id);
        if let Some(index) = self.formatting.index(bookmark) {
            self.formatting.entries.insert(index + 1, Some(copy));
        }
        if let Some(index) = self.formatting.index(active.id) {
            self.formatting.entries.remove(index);
        }

        self.open.extend(&copies);
        self.open.extend(&[block]);
        self.open.push(copy.id, copy.tag, Content::Html);
        self.open.extend(&inner[block_index + 1..]);
    }
}
