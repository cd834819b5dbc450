//! Says where a node is: in which row or card, under which heading, or in which landmark.

use std::iter::once;

use rustc_hash::FxHashMap;

use crate::base::text::{clip, normalise};
use crate::dom::{Computed, Node, Tag};
use crate::flatten::{BlockKind, CELL_BREAK, Container, ContainerKind};
use crate::groups::GroupKind;
use crate::page::Page;
use crate::semantics::aria::{self, Role};
use crate::view::escape;

const MOST_CHARS: usize = 50;
const MOST_COLUMN_CHARS: usize = 40;
/// How much of a name is remembered: more than is ever shown.
const KEPT_CHARS: usize = 2 * MOST_CHARS;
/// The first line of a longer item does not say what its last is about.
const MOST_ITEM_LINES: usize = 12;

pub struct Places<'a> {
    page: &'a Page,
    // Any number of changes can share one long heading, row or card, so each is read once.
    names: FxHashMap<usize, String>,
    rows: FxHashMap<usize, Row>,
}

struct Row {
    cells: Vec<String>,
    /// Its first two cells that say anything.
    name: String,
}

impl<'a> Places<'a> {
    pub fn new(page: &'a Page) -> Self {
        Self { page, names: FxHashMap::default(), rows: FxHashMap::default() }
    }

    /// A row is its own place only if `names_own_row`, as when just one of its cells is shown.
    pub fn describe(&mut self, index: usize, names_own_row: bool) -> String {
        let flow = &self.page.flow;
        let node = &self.page.nodes().all[index];
        let block = &flow.blocks[node.block as usize];
        if block.kind.is_row() && (names_own_row || node.role != Role::Row) {
            return quote("in row", &self.row(node.block as usize).name);
        }
        // Wherever a pop-up is drawn, it is put at the end of the page, after a heading that is not its own.
        let popup = popup_around(self.page.dom.node(node.element));
        let is_with_node = |head: usize| {
            popup.is_none_or(|popup| popup_around(self.page.dom.node(flow.blocks[head].element)) == Some(popup))
        };
        let is_heading = |head: &usize| matches!(flow.blocks[*head].kind, BlockKind::Heading(_));
        for group in self.page.groups().headed_around(node.block as usize) {
            if !is_with_node(group.head.start as usize) {
                break;
            }
            let is_item = matches!(group.kind, GroupKind::Card | GroupKind::Post);
            match group.head.range().find(is_heading).filter(|_| group.kind != GroupKind::Panel) {
                _ if is_item => return quote("in", self.block_name(group.head.start as usize)),
                Some(heading) => {
                    return self.item_place(index, heading).unwrap_or_else(|| quote("under", self.block_name(heading)));
                }
                None => {}
            }
        }
        let region = || flow.containers_around(block).find_map(|(_, container)| region_word(container));
        self.item_place(index, 0).or_else(|| Some(format!("in the {}", region()?))).unwrap_or_default()
    }

    /// Names the smallest item of a list that holds this node after some other text, and starts at `from` or later.
    fn item_place(&mut self, index: usize, from: usize) -> Option<String> {
        let (page, nodes) = (self.page, self.page.nodes());
        let block = nodes.all[index].block as usize;
        let items = page.groups().around(block).filter_map(|(_, list)| Some(list.items[list.item_of(block)?]));
        let first_words = |item| {
            nodes
                .of_blocks(item)
                .range()
                .take(MOST_ITEM_LINES)
                .find(|&node| !page.flow.trim(nodes.all[node].text).is_empty())
        };
        // The first of a row of commands does not name the others.
        let kind = |node: usize| (nodes.all[node].role, page.dom.node(nodes.all[node].element).parent());
        let is_peer = |first: usize| nodes.all[first].role.is_control() && kind(first) == kind(index);
        let is_name = |&first: &usize| {
            (first + 1..first + MOST_ITEM_LINES).contains(&index) && !nodes.all[index].inline && !is_peer(first)
        };
        let first =
            items.take_while(|item| item.start as usize > from || from == 0).filter_map(first_words).find(is_name)?;
        Some(quote("in", self.block_name(nodes.all[first].block as usize)))
    }

    /// The header over a cell of the row at `index`, or else the cell's number.
    pub fn column_name(&mut self, index: usize, column: usize) -> String {
        let (flow, row) = (&self.page.flow, self.page.nodes().all[index].block as usize);
        let first = flow.container_of(&flow.blocks[row]).blocks.start as usize;
        let has_header = flow.blocks[first].kind == BlockKind::HeaderRow && first != row;
        let header = if has_header { self.row(first).cells.get(column) } else { None };
        match header.filter(|header| !header.is_empty()) {
            Some(header) => clip(header, MOST_COLUMN_CHARS).into(),
            None => format!("column {}", column + 1),
        }
    }

    pub fn is_announcement(&self, index: usize) -> bool {
        let element = self.page.dom.node(self.page.nodes().all[index].element);
        let is_live = |node: Node<'_>| node.is_element() && matches!(aria::role(node), Role::Alert | Role::Status);
        let block = &self.page.flow.blocks[self.page.nodes().all[index].block as usize];
        // A whole results list is often one live region, and is no announcement.
        let is_brief = |(_, container): (usize, &Container)| {
            matches!(container.kind, ContainerKind::Region(Role::Alert | Role::Status)) && container.blocks.len() <= 4
        };
        self.page.flow.containers_around(block).any(is_brief)
            || element
                .children()
                .take(8)
                .any(|child| is_live(child) && child.first_child().is_some() && !is_div_like(child))
    }

    /// A dialog's name, or else its first line.
    pub fn name_of(&mut self, dialog: &Container) -> String {
        let name = self.page.names().name(self.page.dom.node(dialog.element), Role::Dialog);
        let name =
            if name.is_empty() { self.block_name(dialog.blocks.start as usize).into() } else { normalise(&name) };
        clip(&name, MOST_CHARS).into_owned()
    }

    fn block_name(&mut self, block: usize) -> &str {
        let (page, nodes) = (self.page, self.page.nodes());
        self.names.entry(block).or_insert_with(|| {
            let first = nodes.all[nodes.of_block(block).range()].first();
            first.map(|node| clip(&page.name_of(node), KEPT_CHARS).into_owned()).unwrap_or_default()
        })
    }

    fn row(&mut self, block: usize) -> &Row {
        let flow = &self.page.flow;
        self.rows.entry(block).or_insert_with(|| {
            let cells = flow.str(flow.blocks[block].text).split(CELL_BREAK);
            let cells: Vec<_> = cells.map(|cell| clip(&normalise(cell), KEPT_CHARS).into_owned()).collect();
            let first: Vec<_> = cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).take(2).collect();
            Row { name: first.join(", "), cells }
        })
    }
}

/// The outermost box that floats over a captured page, among the element and the top levels of the body around it.
fn popup_around(element: Node<'_>) -> Option<Node<'_>> {
    const MOST_LEVELS: usize = 3;
    let dom = element.dom();
    dom.viewport()?;
    let layers: Vec<_> = once(element).chain(element.ancestors()).take_while(|node| node.tag() != Tag::Body).collect();
    let floats = |node: &Node| matches!(dom.computed(node.id(), Computed::Position), Some("absolute" | "fixed"));
    layers.into_iter().rev().take(MOST_LEVELS).find(floats)
}

/// A block-level live region has lines of its own, so it says nothing of the text beside it.
fn is_div_like(element: Node<'_>) -> bool {
    matches!(element.tag(), Tag::Div | Tag::P | Tag::Section | Tag::Ul)
}

fn region_word(container: &Container) -> Option<&'static str> {
    let ContainerKind::Region(role) = container.kind else { return None };
    Some(match role {
        Role::Banner => "header",
        Role::Navigation => "navigation",
        Role::Complementary => "sidebar",
        Role::ContentInfo => "footer",
        Role::Dialog | Role::AlertDialog => "dialog",
        _ => return None,
    })
}

fn quote(preposition: &str, name: &str) -> String {
    if name.is_empty() {
        return String::new();
    }
    let mut place = format!("{preposition} \"");
    escape(&mut place, &clip(name, MOST_CHARS), false);
    place + "\""
}
