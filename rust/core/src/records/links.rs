//! The links that a reader can see or open, and the part of the page that each is in.

use super::{Place, Records};
use crate::content::Options;
use crate::flatten::Extent;
use crate::groups::markup::Within;
use crate::page::SemanticNode;
use crate::semantics::aria::Role;

/// A link in several of these is in the first.
const LANDMARKS: [(Within, &str); 5] = [
    (Within::DIALOG, "dialog"),
    (Within::FOOTER, "footer"),
    (Within::NAVIGATION, "navigation"),
    (Within::HEADER, "header"),
    (Within::SIDEBAR, "sidebar"),
];

#[derive(Debug, Clone)]
pub struct Link {
    pub text: Option<String>,
    pub url: String,
    /// `content`, a landmark, or `other`.
    pub part: &'static str,
    pub place: Place,
}

impl Records<'_> {
    pub fn links(&self) -> Vec<Link> {
        let page = self.page;
        let is_main = page.main_blocks(&Options { comments: true, ..Options::default() });
        let link = |(index, node): (usize, &SemanticNode)| {
            let url = page.link_target(Some(node.element).filter(|_| node.role == Role::Link)?)?.into_owned();
            let within = self.markup.within(node.block);
            let landmark =
                LANDMARKS.iter().find(|(landmark, _)| within.contains(*landmark)).map_or("other", |(_, name)| name);
            Some(Link {
                text: Some(page.name_of(node).into_owned()).filter(|text| !text.is_empty()),
                url,
                part: if is_main[node.block as usize] { "content" } else { landmark },
                place: Place { blocks: Extent { start: node.block, end: node.block + 1 }, id: Some(page.id_of(index)) },
            })
        };
        page.nodes().all.iter().enumerate().filter_map(link).collect()
    }
}
