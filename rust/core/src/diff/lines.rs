//! A page as the lines that are compared.

use super::VIEW;
use crate::dom::Attr;
use crate::flatten::{Extent, Fold};
use crate::page::{Page, SemanticNode};
use crate::view::ViewWriter;

pub struct Line {
    pub node: usize,
    pub is_open: bool,
    content: Extent,
}

pub struct Lines<'a> {
    pub page: &'a Page,
    pub all: Vec<Line>,
    contents: String,
}

impl<'a> Lines<'a> {
    /// An agent at a live page has no use for what changes out of its sight, but a monitor has.
    pub fn new(page: &'a Page, open_only: bool) -> Self {
        let mut writer = ViewWriter::new(page, VIEW).unnumbered();
        let mut lines = Self { page, all: Vec::new(), contents: String::with_capacity(page.flow.text.len() * 2) };
        for (index, node) in page.nodes().all.iter().enumerate().filter(|(_, node)| !node.inline) {
            let is_open = page.flow.container_of(&page.flow.blocks[node.block as usize]).fold == Fold::Open;
            if !is_open && open_only {
                continue;
            }
            let start = lines.contents.len();
            lines.contents.push_str(writer.line(index, node.text));
            for part in std::iter::once(index).chain(inner_nodes(page, index)) {
                lines.contents.extend(["\n", target_as_written(page, &page.nodes().all[part])]);
            }
            lines.all.push(Line { node: index, is_open, content: Extent::new(start, lines.contents.len()) });
        }
        lines
    }

    /// All that a line says, without what depends on the lines around it. Equal content means no change.
    pub fn content(&self, line: usize) -> &str {
        &self.contents[self.all[line].content.range()]
    }

    pub fn contents(&self) -> impl Iterator<Item = &str> {
        (0..self.all.len()).map(|line| self.content(line))
    }

    pub fn node(&self, line: usize) -> &'a SemanticNode {
        &self.page.nodes().all[self.all[line].node]
    }
}

/// The nodes that print inside a line.
pub fn inner_nodes(page: &Page, line: usize) -> std::ops::Range<usize> {
    line + 1..line + 1 + page.nodes().all[line + 1..].iter().take_while(|node| node.inline).count()
}

/// Unresolved, so that a page whose own URL changed does not seem to have changed all its links.
pub fn target_as_written<'a>(page: &'a Page, node: &SemanticNode) -> &'a str {
    let element = page.dom.node(node.element);
    let image = || element.attr(Attr::DataSrc).or(element.attr(Attr::Src)).filter(|src| !src.starts_with("data:"));
    node.mark.and_then(|_| element.attr(Attr::Href).or_else(image)).unwrap_or_default()
}
