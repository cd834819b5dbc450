//! Says where a node is: in which row or card, under which heading, or in which landmark.

use rustc_hash::FxHashMap;

use crate::base::text::{clip, normalise};
use crate::dom::{Attr, Node, NodeId, Tag};
use crate::flatten::{BlockKind, CELL_BREAK, Container, ContainerKind};
use crate::page::Page;
use crate::semantics::aria::{self, Role};
use crate::view::escape;

const MOST_CHARS: usize = 50;
const MOST_COLUMN_CHARS: usize = 40;
/// How much of a name is remembered: more than is ever shown.
const KEPT_CHARS: usize = 2 * MOST_CHARS;
/// A card is a few lines, and its lines are a few wrappers deep.
const MOST_CARD_LINES: usize = 12;
const MOST_CARD_DEPTH: usize = 6;

pub struct Places<'a> {
    page: &'a Page,
    /// The blocks that are headings, with their levels and the heading that each is under.
    headings: Vec<(usize, u8, Option<usize>)>,
    // Any number of changes can share one long heading, row or card, so each is read once.
    names: FxHashMap<usize, String>,
    rows: FxHashMap<usize, Row>,
    repeated: FxHashMap<NodeId, bool>,
}

struct Row {
    cells: Vec<String>,
    /// Its first two cells that say anything.
    name: String,
}

impl<'a> Places<'a> {
    pub fn new(page: &'a Page) -> Self {
        let mut headings: Vec<(usize, u8, Option<usize>)> = Vec::new();
        for (index, block) in page.flow.blocks.iter().enumerate() {
            if let BlockKind::Heading(level) = block.kind {
                let mut earlier = std::iter::successors(headings.len().checked_sub(1), |&at| headings[at].2);
                headings.push((index, level, earlier.find(|&at| headings[at].1 < level)));
            }
        }
        let (names, rows, repeated) = Default::default();
        Self { page, headings, names, rows, repeated }
    }

    /// A row is its own place only if `names_own_row`, as when just one of its cells is shown.
    pub fn describe(&mut self, index: usize, names_own_row: bool) -> String {
        let flow = &self.page.flow;
        let node = &self.page.nodes().all[index];
        let block = &flow.blocks[node.block as usize];
        if block.kind.is_row() && (names_own_row || node.role != Role::Row) {
            return quote("in row", &self.row(node.block as usize).name);
        }
        let region = flow.containers_around(block).find(|(_, container)| region_word(container).is_some());
        let region = region.map(|(_, container)| container);
        let heading = self.heading_over(node.block as usize, node.role == Role::Heading);
        let heading = heading.filter(|&heading| region.is_none_or(|region| region.blocks.contains(heading)));
        match (self.card_title(index).filter(|&title| heading.is_none_or(|heading| heading < title)), heading) {
            (Some(title), _) if node.role != Role::Heading => quote("in", self.block_name(title)),
            (_, Some(heading)) => quote("under", self.block_name(heading)),
            _ => region.and_then(region_word).map(|word| format!("in the {word}")).unwrap_or_default(),
        }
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

    fn heading_over(&self, block: usize, is_heading: bool) -> Option<usize> {
        let latest = self.headings.partition_point(|&(heading, ..)| heading <= block).checked_sub(1)?;
        let over = if is_heading { self.headings[latest].2? } else { latest };
        Some(self.headings[over].0)
    }

    /// The first block of the smallest repeated item that holds this node after some other text.
    fn card_title(&mut self, index: usize) -> Option<usize> {
        let (page, node) = (self.page, &self.page.nodes().all[index]);
        let around = page.dom.node(node.element).ancestors().take(MOST_CARD_DEPTH);
        let mut cards = around.filter(|&outer| *self.repeated.entry(outer.id()).or_insert_with(|| is_repeated(outer)));
        cards.find_map(|card| {
            let is_inside = |other: &usize| {
                let element = page.dom.node(page.nodes().all[*other].element);
                element == card || element.ancestors().take(2 * MOST_CARD_DEPTH).any(|outer| outer == card)
            };
            let earlier = (index.saturating_sub(MOST_CARD_LINES)..index).rev().take_while(is_inside);
            let first = earlier.filter(|&other| !page.flow.trim(page.nodes().all[other].text).is_empty()).last()?;
            (index - first < MOST_CARD_LINES).then(|| page.nodes().all[first].block as usize)
        })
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

/// A block-level live region has lines of its own, so it says nothing of the text beside it.
fn is_div_like(element: Node<'_>) -> bool {
    matches!(element.tag(), Tag::Div | Tag::P | Tag::Section | Tag::Ul)
}

fn is_repeated(element: Node<'_>) -> bool {
    fn first_class(node: Node<'_>) -> Option<&str> {
        node.attr(Attr::Class)?.split_ascii_whitespace().next()
    }
    let before = std::iter::successors(element.previous_sibling(), |node| node.previous_sibling()).take(3);
    let after = std::iter::successors(element.next_sibling(), |node| node.next_sibling()).take(3);
    matches!(element.tag(), Tag::Li | Tag::Article)
        || before.chain(after).any(|other| {
            other.is_element() && other.tag() == element.tag() && first_class(other) == first_class(element)
        })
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
