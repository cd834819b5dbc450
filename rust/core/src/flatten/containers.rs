//! Opens and closes the containers around blocks.

use super::{Container, ContainerKind, Extent, Flow, Fold};
use super::{Step, Walker};
use crate::dom::{Dom, Node, NodeId, Tag};
use crate::semantics::aria::Role;

pub(super) fn empty_flow(dom: &Dom, most_size: usize) -> Flow {
    let root = Container {
        kind: ContainerKind::Root,
        element: NodeId::ROOT,
        parent: 0,
        blocks: Extent::default(),
        fold: Fold::Open,
    };
    // Generous, since room that is never written to costs nothing, and growing means copying.
    let guess = dom.element_count().min(most_size + 1);
    let mut containers = Vec::with_capacity(guess / 2 + 1);
    containers.push(root);
    Flow {
        text: String::with_capacity(if dom.is_captured() { guess * 32 } else { dom.source().len() }),
        blocks: Vec::with_capacity(guess),
        sources: Vec::with_capacity(dom.element_count()),
        marks: Vec::with_capacity(guess),
        containers,
        hidden: Vec::new(),
        tabs: Vec::new(),
    }
}

impl<'a> Walker<'a> {
    /// Opens the container that a block-level element is, if it is one.
    pub(super) fn open_container_for(&mut self, element: Node<'a>, role: Role) -> bool {
        match (element.tag(), role) {
            (Tag::Ul | Tag::Ol | Tag::Menu | Tag::Dir, _) | (_, Role::List) if !role.is_landmark() => {
                return self.open_list(element);
            }
            (Tag::Li, _) | (_, Role::ListItem) => self.open_item(element),
            (Tag::P, _) if self.open_word_item(element) => {}
            (Tag::Blockquote, _) => self.open_container(ContainerKind::Quote, element, Fold::Open),
            (Tag::Fieldset, _) | (_, Role::Form | Role::Dialog | Role::AlertDialog | Role::Alert | Role::Status) => {
                self.open_container(ContainerKind::Region(role), element, Fold::Open);
            }
            _ if role.is_landmark() => self.open_container(ContainerKind::Region(role), element, Fold::Open),
            _ => return false,
        }
        true
    }

    pub(super) fn open_container(&mut self, kind: ContainerKind, element: Node<'_>, fold: Fold) {
        self.writer.end_block();
        let (parent, flow) = (self.writer.container, &mut self.writer.flow);
        let blocks = Extent::new(flow.blocks.len(), flow.blocks.len());
        let fold = fold.max(flow.containers[parent as usize].fold);
        self.writer.container = flow.containers.len() as u32;
        flow.containers.push(Container { kind, element: element.id(), parent, blocks, fold });
    }

    pub(super) fn close_container(&mut self) {
        self.writer.end_block();
        let (index, flow) = (self.writer.container, &mut self.writer.flow);
        let end = flow.blocks.len() as u32;
        let container = &mut flow.containers[index as usize];
        container.blocks.end = end;
        let (kind, parent, is_empty) = (container.kind, container.parent, container.blocks.is_empty());
        self.writer.container = parent;
        if is_empty && index != 0 {
            flow.containers.truncate(index as usize);
        }
        if matches!(kind, ContainerKind::List | ContainerKind::Item { .. }) {
            self.close_list_part(index, parent, is_empty);
        }
    }

    pub(super) fn open_details_panel(&mut self, details: Node<'a>) {
        self.open_container(ContainerKind::Panel, details, Fold::Collapsed);
    }

    /// Plans the children of a closed `details`: its summary in the open, and the rest in a panel.
    pub(super) fn visit_closed_details(&mut self, details: Node<'a>) {
        let summary = details.children().find(|child| child.tag() == Tag::Summary);
        self.steps.push(Step::CloseContainer);
        let backwards = std::iter::successors(details.last_child(), |child| child.previous_sibling());
        self.steps.extend(backwards.filter(|&child| Some(child) != summary).map(Step::One));
        self.steps.push(Step::OpenPanel(details));
        self.steps.extend(summary.map(Step::One));
    }
}
