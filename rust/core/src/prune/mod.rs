//! Chooses what of a page is printed.

mod policy;

pub use policy::{Policy, Task};

use crate::page::{Extent, Fold, Page};
use crate::render::{Format, RenderOptions};
use crate::{Error, Result, content};

/// What survives, in document order.
#[derive(Debug, Default)]
pub struct Selection {
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Piece {
    /// All or part of a block's text. The view prints the nodes that this text touches.
    Text { block: u32, text: Extent },
    /// Marks what was left out, from this node on.
    More { node: u32, label: String },
}

/// What is wanted of a page.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub policy: Option<&'a Policy>,
    /// The id of the node to open.
    pub focus: Option<u32>,
    /// How a [`Task::Read`] finds the main content.
    pub content: content::Options,
    pub render: RenderOptions,
}

/// A page ranked for one request, from which a selection can be made for any budget.
pub struct Plan {
    blocks: Vec<u32>,
}

impl Plan {
    pub fn new(page: &Page, request: Request<'_>) -> Result<Self> {
        let unknown = |id| Error::Option(format!("the page has no node with id {id}"));
        let focus = request.focus.map(|id| page.node_with_id(id).ok_or_else(|| unknown(id))).transpose()?;
        let first = focus.map_or(0, |node| page.nodes().all[node].block);
        let policy = request.policy.filter(|_| page.modal().is_none() && focus.is_none());
        let wanted = policy.map(|policy| match policy.task {
            Task::Read => content::main_blocks(page, &request.content),
            _ => relevant(page, policy),
        });
        let blocks = match wanted.filter(|wanted| wanted.contains(&true)) {
            Some(wanted) => (0..wanted.len() as u32).filter(|&block| wanted[block as usize]).collect(),
            None => visible_blocks(page, request.render.format).filter(|&block| block >= first).collect(),
        };
        Ok(Self { blocks })
    }

    /// The best that fits in about `budget` tokens.
    pub fn select(&self, page: &Page, budget: Option<usize>) -> Selection {
        let mut spent = 0;
        let pieces = (self.blocks.iter().map(|&block| (block, page.flow.blocks[block as usize].text)))
            .take_while(|(_, text)| {
                spent += text.len() / 4 + 6;
                budget.is_none_or(|budget| spent <= budget)
            })
            .map(|(block, text)| Piece::Text { block, text });
        Selection { pieces: pieces.collect() }
    }
}

/// For each block, whether it matters to a task that has no budget.
pub fn relevant(page: &Page, policy: &Policy) -> Vec<bool> {
    if policy.task == Task::Read {
        return content::main_blocks(page, &content::Options::default());
    }
    let matches = |text: String| policy.terms.iter().any(|term| text.contains(term));
    page.flow.blocks.iter().map(|block| matches(page.flow.str(block.text).to_lowercase())).collect()
}

/// Everything that a reader sees. Collapsed panels are content, so only the formats that can open them leave them shut.
pub fn visible(page: &Page, format: Format) -> Selection {
    let whole = |block| Piece::Text { block, text: page.flow.blocks[block as usize].text };
    Selection { pieces: visible_blocks(page, format).map(whole).collect() }
}

fn visible_blocks(page: &Page, format: Format) -> impl Iterator<Item = u32> {
    let flow = &page.flow;
    let modal = page.modal().filter(|_| format.has_ids());
    let most_folded = if format.has_ids() { modal.map_or(Fold::Open, |modal| modal.fold) } else { Fold::Collapsed };
    (modal.unwrap_or(&flow.containers[0]).blocks.range())
        .filter(move |&index| flow.container_of(&flow.blocks[index]).fold <= most_folded)
        .map(|index| index as u32)
}
