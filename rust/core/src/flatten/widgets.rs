//! Writes a select or an editor that a script draws with many elements as the one field that it is.

use super::writer::{ControlEvidence, Gap};
use super::{BlockKind, Step, Walker};
use crate::dom::Node;
use crate::semantics::aria::{EditorText, Role, Target, WidgetKind};
use crate::semantics::html::is_block_tag;

impl<'a> Walker<'a> {
    /// False if the element is no widget.
    pub(super) fn write_widget(&mut self, root: Node<'a>) -> bool {
        let Some(widget) = self.references.widgets().and_then(|all| all.replacing(root.id())) else {
            return false;
        };
        let is_editor = matches!(widget.kind, WidgetKind::Editor(_));
        // A select's input is concealed by design, but an editor must not bring hidden text into the view.
        let is_unseen = self.inherited.text_hidden.is_some() || (is_editor && self.text_hidden(root).is_some());
        if is_unseen || (widget.element != widget.field || is_editor) && self.hidden_reason(root).is_some() {
            return false;
        }
        let may_start_blocks = self.inherited.block_edge.is_none();
        let (role, text) = match &widget.kind {
            WidgetKind::Select { chosen, .. } => (Role::Combobox, chosen.as_deref().unwrap_or_default()),
            WidgetKind::Editor(EditorText::Plain(text)) => (Role::Textbox, text.as_str()),
            WidgetKind::Editor(EditorText::Code(text)) if !may_start_blocks => (Role::Textbox, text.as_str()),
            WidgetKind::Editor(_) => (Role::Textbox, ""),
        };
        let is_block = is_editor && is_block_tag(root.tag());
        self.set_apart(is_block);
        if self.writer.open_control(role, widget.element) {
            for line in text.lines() {
                self.writer.text_in(root.id(), line);
                self.writer.gap(Gap::Space);
            }
            self.writer.close_control(ControlEvidence::Role);
        }
        self.set_apart(is_block);

        self.steps.extend(self.next.take().map(Step::Siblings));
        self.steps.extend(widget.kept.iter().rev().map(|&kept| Step::One(root.dom().node(kept))));
        match &widget.kind {
            WidgetKind::Editor(EditorText::Code(code)) if may_start_blocks && !code.is_empty() => {
                self.writer.verbatim_block(BlockKind::Code, root.id(), code);
            }
            WidgetKind::Editor(EditorText::Rich(_)) => {
                let mut exit = self.exit_here();
                exit.block = Some((self.writer.kind, self.writer.element));
                self.steps.push(Step::Leave(exit));
                self.visit_children(root);
            }
            _ => {}
        }
        true
    }

    fn set_apart(&mut self, is_block: bool) {
        if is_block { self.block_edge() } else { self.writer.gap(Gap::Space) }
    }

    /// The role of an element that can be pointed at, although its own role does not say so.
    #[inline]
    pub(super) fn target_role(&self, element: Node<'a>) -> Option<Role> {
        let target = self.references.widgets()?.target(element.id())?;
        Some(if target == Target::Cell { Role::Cell } else { Role::Button })
    }
}
