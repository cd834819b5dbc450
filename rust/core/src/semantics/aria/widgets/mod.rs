//! The controls that a script builds from plain elements, as far as a browser's capture shows them.
//!
//! They are found by ARIA, listeners, cursors and geometry, and never by the markup of one library.

mod editors;
mod selects;
mod targets;

use rustc_hash::FxHashMap;

pub use editors::EditorText;
pub use targets::Target;

use crate::dom::{Dom, NodeId};
use crate::style::Styles;

/// One field that is drawn with many elements.
#[derive(Debug)]
pub struct Widget {
    /// The outermost element that it replaces.
    pub root: NodeId,
    /// The element that has the id, and that actions are aimed at.
    pub element: NodeId,
    /// The element whose label and states the widget has: a hidden `select`, or the input that takes the keys.
    pub field: NodeId,
    pub kind: WidgetKind,
    /// What it holds that is read as usual, such as its open list.
    pub kept: Vec<NodeId>,
}

#[derive(Debug)]
pub enum WidgetKind {
    Select { chosen: Option<String>, placeholder: Option<String> },
    Editor(EditorText),
}

#[derive(Debug, Default)]
pub struct Widgets {
    all: Vec<Widget>,
    /// Indexes of `all`, by `root`.
    by_root: FxHashMap<NodeId, usize>,
    /// The same by `element`, by `field`, and by any other part that a label may point at.
    by_part: FxHashMap<NodeId, usize>,
    targets: FxHashMap<NodeId, Target>,
    /// For each button that takes a choice back, a name that says which.
    names: FxHashMap<NodeId, String>,
}

impl Widgets {
    pub fn find(dom: &Dom, styles: &Styles) -> Self {
        let mut widgets = Self::default();
        selects::find(dom, styles, &mut widgets);
        editors::find(dom, styles, &mut widgets);
        targets::find(dom, &mut widgets);
        widgets
    }

    /// The widget that is printed in place of this element and all that it holds.
    pub fn replacing(&self, root: NodeId) -> Option<&Widget> {
        self.by_root.get(&root).map(|&index| &self.all[index])
    }

    /// The widget of which this is a part.
    pub fn of(&self, part: NodeId) -> Option<&Widget> {
        self.by_part.get(&part).map(|&index| &self.all[index])
    }

    /// What can be done with an element whose role does not say so.
    pub fn target(&self, element: NodeId) -> Option<Target> {
        self.targets.get(&element).copied()
    }

    pub fn name(&self, button: NodeId) -> Option<&str> {
        self.names.get(&button).map(String::as_str)
    }

    /// The first widget to claim an element keeps it.
    fn add(&mut self, widget: Widget) {
        if !self.by_root.contains_key(&widget.root) {
            self.by_root.insert(widget.root, self.all.len());
            self.by_part.extend([(widget.element, self.all.len()), (widget.field, self.all.len())]);
            self.all.push(widget);
        }
    }
}
