//! What a live session asks about a page's fields and buttons.

use super::{Page, SemanticNode};
use crate::flatten::Fold;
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
