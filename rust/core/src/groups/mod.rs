//! What a reader takes as one thing: a run of blocks that misleads when it is cut or pulled apart.
//!
//! Each finder offers groups of its own kinds, and `tree` nests them. Pruning, main content, records, chunks and the
//! places in a diff all read the same groups.

pub mod boxes;
pub mod cards;
mod labelled;
mod lines;
mod lists;
pub mod markup;
pub mod posts;
pub mod purpose;
mod sections;
mod survey;
mod tree;

pub use tree::{Group, GroupKind, Groups};

use crate::dom::Dom;
use crate::flatten::Flow;
use crate::style::Styles;
use boxes::BoxTree;

impl Groups {
    pub fn new(dom: &Dom, styles: &Styles, flow: &Flow) -> Self {
        let boxes = BoxTree::new(dom, flow);
        let lines = lines::Lines::new(dom, flow, &boxes);
        let survey = survey::Survey::new(dom, flow, &boxes);
        let markup = markup::Markup::new(dom, flow, &boxes, &survey);
        let posts = posts::find(&markup);
        let cards = cards::find(&markup, &posts);
        let mut found: Vec<Group> =
            posts.iter().map(|post| Group::new(GroupKind::Post, post.blocks, post.head())).collect();
        found.extend(cards.iter().map(|card| Group::new(GroupKind::Card, card.blocks, card.name)));
        let runs = cards.chunk_by(|one, next| one.run == next.run).filter(|run| run.len() > 1);
        found.extend(runs.map(|run| Group::list(run.iter().map(|card| card.blocks).collect())));
        labelled::find(&lines, styles, &mut found);
        lists::find(&lines, &mut found);
        sections::find(&lines, &mut found);
        Self { cards, posts, survey, ..Self::nest(found, boxes) }
    }
}
