//! The page as `stats` and `explain` show it: what each stage was given, and what was dropped before pruning.

use crate::base::text::{clip, normalise};
use crate::dom::{Node, Tag};
use crate::flatten::{BlockKind, CELL_BREAK};
use crate::page::Page;
use crate::style::Visibility;

/// Enough to recognise what was hidden.
const MOST_HIDDEN_CHARS: usize = 400;

/// A block, or a hidden node in the place where it would have been.
pub struct Entry {
    /// None for a hidden node.
    pub block: Option<usize>,
    /// The id of the block's first node.
    pub id: Option<u32>,
    /// The role of the block's first node, or the reason that a node is hidden.
    pub label: &'static str,
    pub text: String,
}

pub fn entries(page: &Page) -> Vec<Entry> {
    let mut hidden = page.flow.hidden.iter().peekable();
    let mut entries = Vec::new();
    for block in 0..=page.flow.blocks.len() {
        while let Some(node) = hidden.next_if(|node| node.block as usize <= block) {
            let text = hidden_text(page.dom.node(node.node));
            entries.extend((!text.is_empty()).then(|| Entry {
                block: None,
                id: None,
                label: node.reason.reason(),
                text,
            }));
        }
        entries.extend((block < page.flow.blocks.len()).then(|| block_entry(page, block)).flatten());
    }
    entries
}

fn block_entry(page: &Page, index: usize) -> Option<Entry> {
    let block = &page.flow.blocks[index];
    let nodes = page.nodes().of_block(index);
    let lines = || page.nodes().all[nodes.range()].iter().filter(|node| !node.inline);
    let label = lines().next()?.role.label();
    let text = match block.kind {
        BlockKind::Code => page.flow.str(block.text).to_owned(),
        kind if kind.is_row() => {
            page.flow.str(block.text).split(CELL_BREAK).map(normalise).collect::<Vec<_>>().join(" | ")
        }
        _ => lines().map(|node| page.name_of(node)).collect::<Vec<_>>().join(" · "),
    };
    Some(Entry { block: Some(index), id: Some(page.id_of(nodes.start as usize)), label, text })
}

fn hidden_text(node: Node<'_>) -> String {
    let is_prose =
        |text: &Node<'_>| !text.parent().is_some_and(|parent| matches!(parent.tag(), Tag::Script | Tag::Style));
    let texts: Vec<&str> =
        std::iter::once(node).chain(node.descendants()).filter(is_prose).filter_map(Node::text).collect();
    clip(&normalise(&texts.join(" ")), MOST_HIDDEN_CHARS).into_owned()
}

/// The tree as markup, with the number of its nodes. It is only for counting tokens, so nothing is escaped.
pub fn markup(page: &Page, visible_only: bool) -> (String, usize) {
    let (mut out, mut count) = (String::new(), 0);
    let is_hidden = |node: Node<'_>| match node.parent() {
        _ if node.is_element() => matches!(page.styles.of(node.id()).visibility, Visibility::Hidden(_)),
        Some(parent) if node.text().is_some() => page.styles.of(parent.id()).text_hidden.is_some(),
        _ => node.first_child().is_none(),
    };
    let root = page.dom.root();
    let mut next = root.first_child();
    while let Some(node) = next {
        if visible_only && is_hidden(node) {
            next = node.next_outside(root);
            continue;
        }
        count += 1;
        out.push_str(node.text().unwrap_or_default());
        if node.is_element() {
            out.extend(["<", node.name()]);
            node.attrs().for_each(|(name, value)| out.extend([" ", name, "=\"", value, "\""]));
            out.push('>');
            // An end tag costs the same tokens wherever it stands.
            out.extend(node.first_child().map(|_| ["</", node.name(), ">"]).into_iter().flatten());
        }
        next = node.first_child().or_else(|| node.next_outside(root));
    }
    (out, count)
}
