//! What a `More` says of the nodes that it stands for, such as "45 rows" or "3 sections: Routes, Repairs, Reviews".

use super::eligibility::Eligibility;
use crate::base::text::clip;
use crate::flatten::ContainerKind;
use crate::page::Page;
use crate::semantics::aria::Role;

/// About what each heading adds that a marker names.
const NAME_TOKENS: usize = 6;
const MOST_NAMES: usize = 3;
const MOST_NAME_CHARS: usize = 28;

pub(super) struct Labeller<'a> {
    pub page: &'a Page,
    pub eligibility: &'a Eligibility,
    /// The tokens that are left for names.
    pub spare: usize,
}

pub(super) fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Labeller<'_> {
    pub fn label(&mut self, left_out: &[u32]) -> String {
        let Self { page, eligibility, spare } = self;
        let (flow, nodes) = (&page.flow, &page.nodes().all);
        let all = || left_out.iter().map(|&node| &nodes[node as usize]);
        let lines = || all().filter(|node| !node.inline);
        let headings = || all().filter(|node| node.role == Role::Heading && !flow.trim(node.text).is_empty());
        let opens_item = |block: u32| {
            let container = flow.container_of(&flow.blocks[block as usize]);
            matches!(container.kind, ContainerKind::Item { .. }) && container.blocks.len() == 1
        };
        if left_out.iter().all(|&node| eligibility.is_repeat(node as usize)) {
            return format!("{} more of the same", left_out.len());
        }
        if headings().next().is_some() && *spare >= NAME_TOKENS {
            let names: Vec<_> = (headings().take(MOST_NAMES.min(*spare / NAME_TOKENS)))
                .map(|heading| clip_words(&page.name_of(heading), MOST_NAME_CHARS))
                .collect();
            *spare -= names.len() * NAME_TOKENS;
            let sections = headings().count();
            let rest = if sections > names.len() && !names.last().is_some_and(|name| name.ends_with('…')) {
                "…"
            } else {
                ""
            };
            return format!("{}: {}{rest}", count(sections, "section"), names.join(", "));
        }
        match lines().count() {
            0 => count(left_out.len(), "link"),
            rows if lines().all(|node| node.role == Role::Row) => count(rows, "row"),
            links if lines().all(|node| node.role == Role::Link) => count(links, "link"),
            items if lines().all(|node| opens_item(node.block)) => count(items, "item"),
            _ => count(left_out.len(), "node"),
        }
    }
}

fn clip_words(text: &str, chars: usize) -> String {
    let clipped = clip(text, chars);
    match clipped.rsplit_once(' ').filter(|_| clipped != text) {
        Some((words, _)) => format!("{words}…"),
        None => clipped.into_owned(),
    }
}
