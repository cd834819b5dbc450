//! What changed between two pages, line by line of their views. Python words the result.

mod edits;
mod excerpt;
mod lines;
mod matching;
mod myers;
mod place;
mod sequence;

pub use edits::{Edit, Field};

use crate::flatten::{Container, Extent};
use crate::page::Page;
use crate::semantics::aria::Role;
use crate::view::{Format, RenderOptions, ViewWriter, escape};
use lines::Lines;
use matching::Matching;
use place::Places;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChangeKind {
    Modified,
    Added,
    Moved,
    Removed,
}

#[derive(Debug, Clone)]
pub struct Change {
    pub kind: ChangeKind,
    pub role: Role,
    /// The id in the new page.
    pub id: Option<u32>,
    pub name: String,
    /// The node as the view prints it. Empty for one that was modified.
    pub line: String,
    pub edits: Vec<Edit>,
    /// Where it is, such as `under "Plans"`, escaped for the view. May be empty.
    pub place: String,
    /// In a live region: what the page wants its reader to notice.
    pub is_announcement: bool,
}

#[derive(Debug, Default)]
pub struct Diff {
    /// In the new page's order, and then what was removed in the old page's.
    pub changes: Vec<Change>,
    /// Whether so little is left of the old page that the new view says more than the changes do.
    pub mostly_changed: bool,
}

/// One of the two pages, and which of its blocks the caller cares about.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub page: &'a Page,
    pub relevant: Option<&'a [bool]>,
}

const VIEW: RenderOptions = RenderOptions { format: Format::Semantic, urls: false, images: true };

pub fn diff(old: Side<'_>, new: Side<'_>) -> Diff {
    let live = old.page.shares_ids_with(new.page);
    let (old_lines, new_lines) = (Lines::new(old.page, live), Lines::new(new.page, live));
    let matching = Matching::new(&old_lines, &new_lines, live);
    let mut before = Reporter::new(old, ViewWriter::new(old.page, VIEW).unnumbered());
    let mut after = Reporter::new(new, ViewWriter::new(new.page, VIEW));
    let mut changes = Vec::new();
    let (old_modal, new_modal) = (before.modal_name(), after.modal_name());
    let closed_modal = old.page.modal().filter(|_| old_modal != new_modal);
    if let Some(modal) = new.page.modal().filter(|_| old_modal != new_modal) {
        changes.push(after.dialog(ChangeKind::Added, modal));
    }

    let (mut fresh, mut survives) = (0, vec![false; old_lines.all.len()]);
    for (line, pair) in new_lines.all.iter().zip(&matching.of_new) {
        // Opening a panel adds its lines, and closing it removes them.
        let Some(pair) = pair.filter(|pair| old_lines.all[pair.old].is_open == line.is_open) else {
            if line.is_open || pair.is_none() {
                fresh += 1;
                changes.extend(after.is_relevant(line.node).then(|| after.whole(ChangeKind::Added, line.node)));
            }
            if let Some(pair) = pair {
                survives[pair.old] = line.is_open;
            }
            continue;
        };
        survives[pair.old] = true;
        let old_node = old_lines.all[pair.old].node;
        if !after.is_relevant(line.node) && !before.is_relevant(old_node) {
            continue;
        }
        if !pair.is_equal || live {
            for found in
                edits::between((old.page, old_node), (new.page, line.node), pair.is_equal, live, &mut after.places)
            {
                changes.push(match found {
                    edits::Found::Edited(node, edits) => after.modified(node, edits),
                    edits::Found::Added(node) => after.whole(ChangeKind::Added, node),
                    edits::Found::Removed(node) => before.whole(ChangeKind::Removed, node),
                });
            }
        }
        if pair.has_moved {
            changes.push(after.whole(ChangeKind::Moved, line.node));
        }
    }

    let gone = || old_lines.all.iter().zip(&survives).filter(|(_, survives)| !**survives).map(|(line, _)| line.node);
    let closed = closed_modal.map_or(Extent::default(), |modal| old.page.nodes().of_blocks(modal.blocks));
    changes.extend(closed_modal.map(|modal| before.dialog(ChangeKind::Removed, modal)));
    for node in gone().filter(|&node| !closed.contains(node)) {
        changes.extend(before.is_relevant(node).then(|| before.whole(ChangeKind::Removed, node)));
    }
    let rewritten = matching.of_new.iter().flatten().filter(|pair| !pair.is_equal && !pair.is_alike).count();
    let is_most = |changed: usize, lines: &Lines<'_>| (changed + rewritten) * 10 > lines.all.len() * 6;
    // A short list of changes is always the better answer.
    let mostly_changed = changes.len() > 12 && is_most(fresh, &new_lines) && is_most(gone().count(), &old_lines);
    Diff { changes, mostly_changed }
}

/// Describes the nodes of one side.
struct Reporter<'a> {
    side: Side<'a>,
    writer: ViewWriter<'a>,
    places: Places<'a>,
}

impl<'a> Reporter<'a> {
    fn new(side: Side<'a>, writer: ViewWriter<'a>) -> Self {
        Self { side, writer, places: Places::new(side.page) }
    }

    fn is_relevant(&self, node: usize) -> bool {
        self.side.relevant.is_none_or(|blocks| blocks[self.side.page.nodes().all[node].block as usize])
    }

    fn modified(&mut self, index: usize, edits: Vec<Edit>) -> Change {
        let page = self.side.page;
        let node = &page.nodes().all[index];
        Change {
            kind: ChangeKind::Modified,
            role: node.role,
            id: Some(page.id_of(index)),
            name: page.name_of(node).into_owned(),
            line: String::new(),
            edits,
            place: self.places.describe(index, node.role == Role::Row),
            is_announcement: self.places.is_announcement(index),
        }
    }

    fn whole(&mut self, kind: ChangeKind, index: usize) -> Change {
        let change = self.modified(index, Vec::new());
        Change {
            kind,
            id: change.id.filter(|_| kind != ChangeKind::Removed),
            line: self.writer.line(index, self.side.page.nodes().all[index].text).to_owned(),
            place: if change.role == Role::Row { self.places.describe(index, false) } else { change.place },
            is_announcement: change.is_announcement && kind != ChangeKind::Removed,
            ..change
        }
    }

    fn modal_name(&mut self) -> Option<String> {
        self.side.page.modal().map(|modal| self.places.name_of(modal))
    }

    fn dialog(&mut self, kind: ChangeKind, modal: &Container) -> Change {
        let name = self.places.name_of(modal);
        let mut line = String::from("[Dialog: \"");
        escape(&mut line, &name, false);
        line.push_str("\"]");
        let is_announcement = kind == ChangeKind::Added;
        let place = if is_announcement { "modal: the rest of the page is blocked" } else { "" }.to_owned();
        Change { kind, role: Role::Dialog, id: None, name, line, edits: Vec::new(), place, is_announcement }
    }
}
