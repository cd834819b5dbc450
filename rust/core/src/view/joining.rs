//! Which neighbouring nodes share a line of the view, and so save the syntax of one each.

use crate::base::bytes::ByteSet;
use crate::flatten::{BlockKind, ContainerKind, Extent};
use crate::groups::GroupKind;
use crate::page::Page;
use crate::semantics::aria::Role;

/// One token, and the word after it keeps its space. A comma or semicolon would be taken for the page's own.
pub const SEPARATOR: &str = " · ";
/// The syntax of a longer line is a small part of its cost.
const MOST_BYTES: usize = 600;

/// What may share a line, besides the short texts of one group.
#[derive(Debug, Clone, Copy, Default)]
pub struct Joining {
    /// Links in a row, unless a link is what the task is after.
    pub links: bool,
    /// All that is kept of a card, its name included, where there are too many cards for more.
    pub cards: bool,
}

/// Neighbours share a line if their keys are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JoinKey {
    /// A group, and the first block of its head, of an item that has several blocks, or of a live region. Else its end.
    /// Outside all groups, only the links of one block are joined.
    Part(u32, u32),
    Card(u32),
}

/// One of the nodes that share a line.
#[derive(Debug, Clone, Copy)]
pub struct Joined {
    pub node: usize,
    /// All of its text, except in a card.
    pub text: Extent,
    pub follows_cut: bool,
}

impl Joining {
    /// None for a node that always has a line of its own.
    #[inline]
    pub fn key(self, page: &Page, index: usize) -> Option<JoinKey> {
        let (flow, groups, node) = (&page.flow, page.groups(), &page.nodes().all[index]);
        let at = node.block as usize;
        if node.text.len() > MOST_BYTES || !matches!(node.role, Role::Text | Role::Link | Role::Heading) {
            return None;
        }
        if self.cards
            && let Some((card, _)) = groups.around(at).find(|(_, group)| group.kind == GroupKind::Card)
        {
            return (!flow.blocks[at].kind.is_row()).then_some(JoinKey::Card(card as u32));
        }
        let (block, mut group) = (&flow.blocks[at], groups.of_block[at] as usize);
        let is_link = node.role == Role::Link;
        if block.kind != BlockKind::Paragraph || !(if is_link { self.links } else { group > 0 }) {
            return None;
        }
        let (mut own, container) = (&groups.all[group], flow.container_of(block));
        let is_item = matches!(container.kind, ContainerKind::Item { .. });
        let is_alone = page.nodes().of_block(at).len() == 1;
        // A menu's links run on through its submenus.
        if is_link && is_alone && is_item && (container.blocks.len() == 1 || own.head.contains(at)) {
            let menu = groups.around(at).take_while(|(_, list)| list.kind == GroupKind::List).last();
            if let Some((menu, outermost)) = menu {
                return Some(JoinKey::Part(menu as u32, outermost.blocks.end));
            }
        }
        // Beside a text of several lines, a separator would seem to belong to one of them.
        if ByteSet::of(b"\n").find(flow.str(node.text).as_bytes()).is_some() {
            return None;
        }
        // The facts on a card are one run, whether or not some are set as a list or with a label.
        let is_plain = matches!(own.kind, GroupKind::List | GroupKind::Definition)
            && own.items.iter().take(1).all(|item| item.len() == 1);
        if is_plain && groups.all[own.parent as usize].kind == GroupKind::Card {
            (group, own) = (own.parent as usize, &groups.all[own.parent as usize]);
        }
        let is_label = || own.head.len() == 1 && is_alone && flow.str(node.text).ends_with(':');
        let part = match own.item_of(at).map(|item| own.items[item]) {
            _ if group == 0 => node.block,
            _ if own.head.contains(at) && own.kind != GroupKind::Definition && !is_label() => own.head.start,
            _ if matches!(container.kind, ContainerKind::Region(Role::Alert | Role::Status)) => container.blocks.start,
            Some(item) if item.len() > 1 || (is_link && !is_alone) => item.start,
            _ => own.blocks.end,
        };
        Some(JoinKey::Part(group as u32, part))
    }
}
