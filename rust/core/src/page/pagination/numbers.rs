//! Rows of page numbers, as in "1 2 [3] 4 5 … 20", and which of their links follows the current page.

use rustc_hash::FxHashSet;

use super::label::{Label, number};
use super::{Control, address, markup};
use crate::flatten::{ContainerKind, Extent};
use crate::page::Page;

/// The most text between two numbers of one row, which leaves room for the current number and an ellipsis.
const MOST_GAP_BYTES: u32 = 40;
const DAYS_OF_A_WEEK: u32 = 7;

#[derive(Default)]
pub struct PageNumbers {
    next_nodes: FxHashSet<usize>,
    next_targets: FxHashSet<String>,
    /// Where the other numbers of those rows lead.
    other_targets: FxHashSet<String>,
}

struct Numbered<'a, 'b> {
    control: &'b Control<'a>,
    number: u32,
    text: Extent,
    /// The unlinked text just before it.
    before: &'b str,
}

impl PageNumbers {
    pub fn new(page: &Page, controls: &[Control]) -> Self {
        let (flow, mut links, mut previous_end) = (&page.flow, Vec::new(), 0);
        for control in controls {
            let node = &page.nodes().all[control.node];
            let container = flow.container_of(&flow.blocks[node.block as usize]);
            if let Label::Number(number) = control.label
                && container.kind != (ContainerKind::Table { columns: DAYS_OF_A_WEEK })
            {
                let before = flow.str(Extent { start: node.text.start.min(previous_end), end: node.text.start });
                links.push(Numbered { control, number, text: node.text, before });
            }
            previous_end = node.text.end;
        }
        let mut found = Self::default();
        for row in links.chunk_by(|a, b| a.number < b.number && b.text.start <= a.text.end + MOST_GAP_BYTES) {
            found.add(row);
        }
        found
    }

    fn add(&mut self, row: &[Numbered]) {
        let marked = row.iter().find(|link| markup::is_current(link.control.element)).map(|link| link.number);
        let follows_current = |link: &&Numbered| match marked {
            Some(current) => link.number - current.min(link.number) == 1,
            None => link.number > 1 && ends_with_number(link.before, link.number - 1),
        };
        let next = row.iter().find(follows_current);
        // Sizes, ratings and steps come in rows too, but their addresses are not those of a series.
        let is_series = |next: &Numbered| match next.control.target.as_deref() {
            Some(target) if address::is_paged(target) => true,
            Some(target) if targets(row).any(|other| address::differ_in_digits(target, other)) => true,
            _ => markup::Markup::read(next.control.element).is_in_pager,
        };
        let next = next.filter(|next| is_series(next));
        self.next_nodes.extend(next.map(|next| next.control.node));
        self.next_targets.extend(next.and_then(|next| next.control.target.as_deref()).map(str::to_owned));
        if next.is_some() || marked.is_some() {
            self.other_targets.extend(targets(row).map(str::to_owned));
        }
    }

    pub fn leads_to_next(&self, control: &Control) -> bool {
        self.next_nodes.contains(&control.node)
            || control.target.as_deref().is_some_and(|target| self.next_targets.contains(target))
    }

    pub fn leads_to_other(&self, control: &Control) -> bool {
        control.target.as_deref().is_some_and(|target| self.other_targets.contains(target))
    }
}

fn targets<'a>(row: &'a [Numbered]) -> impl Iterator<Item = &'a str> {
    row.iter().filter_map(|link| link.control.target.as_deref())
}

/// Blocks lie end to end in the flow, so the digits before these may belong to another number.
fn ends_with_number(text: &str, wanted: u32) -> bool {
    let text = text.trim_end_matches(|c: char| !c.is_alphanumeric());
    let start = text.char_indices().rev().nth(wanted.ilog10() as usize);
    start.and_then(|(start, _)| number(&text[start..])) == Some(wanted)
}
