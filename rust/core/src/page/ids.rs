//! The ids that nodes print: their place in document order, or numbers that stay with their elements on a live page.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Page, SemanticNode};
use crate::dom::{SavedFrameIds, SavedIds, SourceKey};
use crate::semantics::aria::Role;

/// How many ids a [`Registry`] remembers for nodes that are not on the page, and may come back.
const SPARE_IDS: usize = 20_000;

/// A node's element, and which of that element's nodes it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct NodeKey<'a> {
    element: SourceKey<'a>,
    part: u32,
}

/// The ids of a live page, or of its saved snapshot.
#[derive(Debug)]
pub(super) struct LiveIds {
    series: String,
    by_node: Vec<u32>,
    nodes: FxHashMap<u32, usize>,
}

impl LiveIds {
    fn new(series: &str, by_node: Vec<u32>) -> Self {
        Self { series: series.to_owned(), nodes: by_node.iter().copied().zip(0..).collect(), by_node }
    }

    /// Nodes that have no saved id, as under `include_hidden`, are numbered after those that do.
    fn saved(page: &Page, saved: &SavedIds) -> Self {
        let mut ids = FxHashMap::default();
        for frame in &saved.frames {
            for ((&backend_node_id, &part), &id) in frame.backend_node_id.iter().zip(&frame.part).zip(&frame.id) {
                ids.insert(NodeKey { element: SourceKey { frame_id: &frame.frame_id, backend_node_id }, part }, id);
            }
        }
        let mut last = ids.values().copied().max().unwrap_or(0);
        let id_of = |key| {
            ids.get(&key).copied().unwrap_or_else(|| {
                last += 1;
                last
            })
        };
        Self::new(&saved.series, page.node_keys().map(id_of).collect())
    }
}

impl Page {
    /// The id that the node at this index prints.
    pub fn id_of(&self, node: usize) -> u32 {
        self.live_ids().map_or(node as u32 + 1, |ids| ids.by_node[node])
    }

    /// The index of the node that has this id.
    pub fn node_with_id(&self, id: u32) -> Option<usize> {
        match self.live_ids() {
            Some(ids) => ids.nodes.get(&id).copied(),
            None => (id as usize).checked_sub(1).filter(|&node| node < self.nodes().all.len()),
        }
    }

    /// Whether ids stay with their elements, rather than follow document order.
    pub fn has_live_ids(&self) -> bool {
        self.live_ids().is_some()
    }

    /// Whether an id means the same element on both pages, because one session numbered them.
    pub fn shares_ids_with(&self, other: &Self) -> bool {
        self.live_ids().zip(other.live_ids()).is_some_and(|(ours, theirs)| ours.series == theirs.series)
    }

    /// What the browser calls the element of the node that has this id.
    pub fn source_of(&self, id: u32) -> Option<SourceKey<'_>> {
        self.source_of_node(&self.nodes().all[self.node_with_id(id)?])
    }

    /// The id of the first node that is, or is inside, the element that the browser calls so.
    pub fn first_id_within(&self, element: SourceKey<'_>) -> Option<u32> {
        let outer = self.dom.elements().find(|node| self.dom.source_key(node.id()) == Some(element))?;
        let mut inside = vec![false; self.dom.node_count()];
        std::iter::once(outer).chain(outer.descendants()).for_each(|node| inside[node.id().index()] = true);
        self.nodes().all.iter().position(|node| inside[node.element.index()]).map(|node| self.id_of(node))
    }

    /// The live ids, as a snapshot saves them.
    pub fn ids_to_save(&self) -> Option<SavedIds> {
        let ids = self.live_ids()?;
        let (mut frames, mut places) = (Vec::new(), FxHashMap::default());
        for (NodeKey { element, part }, &id) in self.node_keys().zip(&ids.by_node) {
            let place = *places.entry(element.frame_id).or_insert_with(|| {
                frames.push(SavedFrameIds { frame_id: element.frame_id.to_owned(), ..Default::default() });
                frames.len() - 1
            });
            frames[place].backend_node_id.push(element.backend_node_id);
            frames[place].part.push(part);
            frames[place].id.push(id);
        }
        Some(SavedIds { series: ids.series.clone(), frames })
    }

    fn live_ids(&self) -> Option<&LiveIds> {
        self.ids.get_or_init(|| self.dom.saved_ids().map(|saved| LiveIds::saved(self, saved))).as_ref()
    }

    fn source_of_node(&self, node: &SemanticNode) -> Option<SourceKey<'_>> {
        let element = self.dom.node(node.element);
        std::iter::once(element).chain(element.ancestors()).find_map(|node| self.dom.source_key(node.id()))
    }

    /// A different key for each node. Controls, images and lines are counted apart, so that a control keeps its key
    /// when text comes and goes in its element.
    fn node_keys(&self) -> impl Iterator<Item = NodeKey<'_>> {
        const KINDS: u32 = 3;
        let mut counts = FxHashMap::<NodeKey, u32>::default();
        self.nodes().all.iter().map(move |node| {
            let element = self.source_of_node(node).unwrap_or(SourceKey { frame_id: "", backend_node_id: 0 });
            let kind = node.mark.map_or(2, |_| u32::from(node.role == Role::Image));
            let count = counts.entry(NodeKey { element, part: kind }).or_default();
            *count += 1;
            NodeKey { element, part: (*count - 1) * KINDS + kind }
        })
    }
}

/// Numbers the captures of one browsing session. An element keeps its id, and no id is given twice.
#[derive(Debug)]
pub struct Registry {
    series: String,
    last_id: u32,
    captures: u64,
    /// By the name of their document, then by backend node id and part.
    known: FxHashMap<String, FxHashMap<(u32, u32), Known>>,
}

#[derive(Debug, Clone, Copy)]
struct Known {
    id: u32,
    /// The last capture that had the node.
    seen: u64,
}

impl Registry {
    /// `series` tells this session's ids from any other's.
    pub fn new(series: String) -> Self {
        Self { series, last_id: 0, captures: 0, known: FxHashMap::default() }
    }

    /// An id for something that is not in the page, such as a button of the browser's own dialog.
    pub fn reserve(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    /// Gives a fresh page its ids. A frame keeps its id when it navigates, and backend node ids start again in a new
    /// process, so `documents` must name the document that each frame now holds.
    pub fn number(&mut self, page: &Page, documents: &FxHashMap<String, String>) {
        self.captures += 1;
        let mut by_node = Vec::with_capacity(page.nodes().all.len());
        let keys: Vec<_> = page.node_keys().collect();
        for run in keys.chunk_by(|a, b| a.element.frame_id == b.element.frame_id) {
            let frame_id = run[0].element.frame_id;
            let document = documents.get(frame_id).map_or(frame_id, String::as_str);
            let known = self.known.entry(document.to_owned()).or_default();
            for key in run {
                let known = match known.entry((key.element.backend_node_id, key.part)) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        self.last_id += 1;
                        entry.insert(Known { id: self.last_id, seen: 0 })
                    }
                };
                known.seen = self.captures;
                by_node.push(known.id);
            }
        }
        self.forget_oldest(by_node.len() + SPARE_IDS);
        page.ids.get_or_init(|| Some(LiveIds::new(&self.series, by_node)));
    }

    /// Keeps memory flat. The slack means that the work is rarely done.
    fn forget_oldest(&mut self, keep: usize) {
        if self.known.values().map(FxHashMap::len).sum::<usize>() <= keep + keep / 2 {
            return;
        }
        let mut ages: Vec<u64> = self.known.values().flat_map(FxHashMap::values).map(|known| known.seen).collect();
        let newest_dropped = *ages.select_nth_unstable_by(keep, |a, b| b.cmp(a)).1;
        self.known.retain(|_, nodes| {
            nodes.retain(|_, known| known.seen > newest_dropped);
            nodes.shrink_to_fit();
            !nodes.is_empty()
        });
    }
}
