//! What is worked out once about a page's markup, and kept for every stage that reads it.

use std::iter::repeat_with;
use std::sync::atomic::{AtomicU32, Ordering};

use super::boxes::BoxTree;
use crate::dom::Dom;
use crate::flatten::{ContainerKind, Flow, Fold};
use crate::semantics::aria::Role;

bitflags::bitflags! {
    /// The containers that a block is in.
    #[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
    pub struct Within: u16 {
        const NAVIGATION = 1;
        const HEADER = 1 << 1;
        const FOOTER = 1 << 2;
        const SIDEBAR = 1 << 3;
        const DIALOG = 1 << 4;
        const QUOTATION = 1 << 5;
        const COLLAPSED = 1 << 6;
        const MAIN = 1 << 7;
        /// A header or footer that is too long to be a post's, and too short to be the page.
        const PAGE_EDGE = 1 << 8;
    }
}

const LEAST_EDGE_BLOCKS: usize = 16;

#[derive(Debug, Default)]
pub struct Survey {
    /// By container.
    pub(super) within: Vec<Within>,
    /// By list of classes.
    pub(super) class_purposes: Memo,
    pub(super) class_templates: Memo,
    /// By box.
    pub(super) box_purposes: Memo,
}

impl Survey {
    pub fn new(dom: &Dom, flow: &Flow, tree: &BoxTree) -> Self {
        let mut within: Vec<Within> = Vec::with_capacity(flow.containers.len());
        for container in &flow.containers {
            let own = match (container.kind, container.fold) {
                (ContainerKind::Region(Role::Navigation), _) | (_, Fold::Menu) => Within::NAVIGATION,
                (ContainerKind::Region(Role::Banner), _) => Within::HEADER,
                (ContainerKind::Region(Role::ContentInfo), _) => Within::FOOTER,
                (ContainerKind::Region(Role::Complementary), _) => Within::SIDEBAR,
                (ContainerKind::Region(Role::Dialog | Role::AlertDialog), _) => Within::DIALOG,
                (ContainerKind::Region(Role::Main), _) => Within::MAIN,
                (ContainerKind::Quote, _) => Within::QUOTATION,
                (ContainerKind::Panel, _) => Within::COLLAPSED,
                _ => Within::empty(),
            };
            let is_edge = own.intersects(Within::HEADER | Within::FOOTER)
                && (LEAST_EDGE_BLOCKS..flow.blocks.len() / 2).contains(&container.blocks.len());
            let own = if is_edge { own | Within::PAGE_EDGE } else { own };
            // A header or menu that is never closed has the main content inside it.
            let outer = within.get(container.parent as usize).copied().filter(|_| own != Within::MAIN);
            within.push(own | outer.unwrap_or_default());
        }
        let lists = dom.class_lists().len();
        Self {
            within,
            class_purposes: Memo::new(lists),
            class_templates: Memo::new(lists),
            box_purposes: Memo::new(tree.boxes.len()),
        }
    }
}

/// Values of 31 bits, each worked out on first use. Threads that share a page would work out the same ones.
#[derive(Debug, Default)]
pub(super) struct Memo(Vec<AtomicU32>);

impl Memo {
    const KNOWN: u32 = 1 << 31;

    fn new(length: usize) -> Self {
        Self(repeat_with(AtomicU32::default).take(length).collect())
    }

    #[inline]
    pub fn get_or(&self, index: usize, work_out: impl FnOnce() -> u32) -> u32 {
        let mut value = self.0[index].load(Ordering::Relaxed);
        if value == 0 {
            value = work_out() | Self::KNOWN;
            self.0[index].store(value, Ordering::Relaxed);
        }
        value & !Self::KNOWN
    }
}
