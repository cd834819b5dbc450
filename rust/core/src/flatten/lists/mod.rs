//! Opens lists and their items, and gives each item its number, letter or tick.

mod flat;
mod markers;

use super::{ContainerKind, Fold, Walker};
use crate::dom::{Attr, ByClassList, Dom, Node, Tag};
use crate::semantics::html::integer;
use flat::FlatList;
pub use markers::{DONE, NOT_DONE};

pub(super) struct Lists {
    open: Vec<OpenList>,
    /// The flat lists that have an item open, and the latest one that has none.
    open_flat: Vec<FlatList>,
    last_flat: FlatList,
    task_names: ByClassList<bool>,
}

impl Lists {
    pub fn new(dom: &Dom) -> Self {
        let (open, open_flat, last_flat) = Default::default();
        Self { open, open_flat, last_flat, task_names: ByClassList::new(dom) }
    }
}

struct OpenList {
    container: u32,
    /// The container to return to, which is not the list's parent if the list is misnested.
    outer: u32,
    /// The next number and the step to the one after it.
    counter: Option<(i32, i32)>,
    /// `a`, `A`, `i` or `I`, if the items have letters in place of numbers.
    letters: Option<u8>,
    last_item: Option<u32>,
}

impl<'a> Walker<'a> {
    /// False for a list whose items open their own containers.
    pub(super) fn open_list(&mut self, list: Node<'a>) -> bool {
        self.writer.end_block();
        self.inherited.in_flat_list = flat::is_flat(list);
        if self.inherited.in_flat_list {
            return false;
        }
        let outer = self.writer.container;
        // A list directly inside a list is drawn under the item before it.
        if let Some(OpenList { container, last_item: Some(item), .. }) = self.lists.open.last()
            && *container == outer
            && self.writer.flow.containers[*item as usize].blocks.end as usize == self.writer.flow.blocks.len()
        {
            self.writer.container = *item;
        }
        self.open_container(ContainerKind::List, list, Fold::Open);
        let letters = markers::letters(list, &self.styles.of(list.id()));
        let counter = (list.tag() == Tag::Ol || letters.is_some()).then(|| {
            let start = integer(list, Attr::Start);
            let items = || list.children().filter(|&child| child.tag() == Tag::Li && !self.is_left_out(child)).count();
            match list.has_attr(Attr::Reversed) {
                true => (start.unwrap_or_else(|| items() as i32), -1),
                false => (start.unwrap_or(1), 1),
            }
        });
        self.lists.open.push(OpenList { container: self.writer.container, outer, counter, letters, last_item: None });
        true
    }

    pub(super) fn open_item(&mut self, item: Node<'a>) {
        if self.inherited.in_flat_list {
            return self.open_flat_item(item);
        }
        let list = self.lists.open.last_mut();
        let letters = list.as_ref().and_then(|list| list.letters);
        let number = list.and_then(|list| list.counter.as_mut()).map(|(next, step)| {
            let number = integer(item, Attr::Value).unwrap_or(*next);
            *next = number.saturating_add(*step);
            number
        });
        self.open_marked_item(item, number, letters);
    }

    /// Markdown has no letters or ticks of its own for an item, so they are the start of its text.
    fn open_marked_item(&mut self, item: Node<'a>, number: Option<i32>, letters: Option<u8>) {
        let letters = number.and_then(|_| markers::letters(item, &self.styles.of(item.id())).or(letters));
        let label = number.zip(letters).and_then(|(number, letters)| markers::label(number, letters));
        self.open_container(ContainerKind::Item { number: number.filter(|_| label.is_none()) }, item, Fold::Open);
        self.writer.prefix.extend(label);
        if let Some(tick) = markers::tick(item, self.styles, &mut self.lists.task_names) {
            self.writer.prefix.extend([tick, ' ']);
        }
    }

    /// Follows the closing of a list or an item, which is gone if it was empty.
    pub(super) fn close_list_part(&mut self, index: u32, parent: u32, is_empty: bool) {
        self.writer.prefix.clear();
        let flow = &mut self.writer.flow;
        if let Some(list) = self.lists.open.pop_if(|list| list.container == index) {
            flow.containers[parent as usize].blocks.end = flow.blocks.len() as u32;
            self.writer.container = list.outer;
        } else if let Some(list) = self.lists.open_flat.pop_if(|list| list.open_item() == Some(index)) {
            self.close_flat_item(list, is_empty);
        } else if let Some(list) = self.lists.open.last_mut().filter(|list| list.container == parent && !is_empty) {
            list.last_item = Some(index);
        }
    }
}
