//! What a live session asks about a page: its fields and buttons, and where its own content starts.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::{Page, SemanticNode};
use crate::flatten::{ContainerKind, Fold};
use crate::semantics::aria::Role;

/// A field or a button.
pub struct Control {
    pub id: u32,
    /// As the view prints it.
    pub role: &'static str,
    pub name: String,
    pub is_field: bool,
}

impl Page {
    /// The fields and buttons that a person can see.
    pub fn controls(&self) -> Vec<Control> {
        let listed = self.open_nodes().filter(|(_, node)| node.role.is_field() || node.role == Role::Button);
        listed.map(|(index, node)| self.control(index, node)).collect()
    }

    /// Each invalid field with its error, which is empty where the page gives none.
    pub fn invalid_fields(&self) -> Vec<(Control, String)> {
        let fields = self.open_nodes().filter(|(_, node)| node.role.is_field());
        let invalid = fields.filter_map(|(index, node)| {
            let error = self.names().error(self.dom.node(node.element))?;
            Some((self.control(index, node), error.unwrap_or_default().into_owned()))
        });
        invalid.collect()
    }

    /// The id at which this page starts to say something new, if many lines before it only repeat the site's frame.
    pub fn id_after_repeated_top(&self, earlier: &Self) -> Option<u32> {
        const LEAST_REPEATED: usize = 6;
        const MOST_LINES: usize = 400;
        let lines = |page: &'_ Self| {
            let lines = page.open_nodes().filter(|(_, node)| !node.inline).take(MOST_LINES);
            lines.map(|(index, node)| (index, page.name_of(node).into_owned())).collect::<Vec<_>>()
        };
        let known: FxHashSet<_> = lines(earlier).into_iter().map(|(_, name)| name).collect();
        // A focus on a heading shows only its section, so the view then starts a line earlier.
        let (mut repeated, mut start) = (0, 0);
        for (index, name) in lines(self) {
            let node = &self.nodes().all[index];
            start = if node.role == Role::Heading { start } else { index };
            let innermost = self.flow.blocks[node.block as usize].container;
            let containers =
                successors(Some(innermost), |&inner| (inner > 0).then(|| self.flow.containers[inner as usize].parent));
            let is_in = |roles: &[Role]| {
                containers.clone().any(|outer| matches!(self.flow.containers[outer as usize].kind, ContainerKind::Region(role) if roles.contains(&role)))
            };
            // Breadcrumbs differ from page to page, and are still part of the frame.
            let is_frame = is_in(&[Role::Banner, Role::Navigation]);
            if is_in(&[Role::Alert, Role::Status])
                || (!is_frame && (is_in(&[Role::Main, Role::Form]) || !known.contains(&name)))
            {
                return (repeated >= LEAST_REPEATED).then(|| self.id_of(start));
            }
            repeated += usize::from(known.contains(&name));
        }
        None
    }

    fn open_nodes(&self) -> impl Iterator<Item = (usize, &SemanticNode)> {
        let modal = self.modal().map(|modal| modal.blocks.range());
        self.nodes().all.iter().enumerate().filter(move |(_, node)| {
            self.flow.container_of(&self.flow.blocks[node.block as usize]).fold == Fold::Open
                && modal.as_ref().is_none_or(|blocks| blocks.contains(&(node.block as usize)))
        })
    }

    fn control(&self, index: usize, node: &SemanticNode) -> Control {
        let name = self.name_of(node).into_owned();
        Control { id: self.id_of(index), role: node.role.label(), name, is_field: node.role.is_field() }
    }
}
