//! What a reader sees.

mod value;

pub use crate::selector::Selector;
pub use value::{Display, Hidden, Style, Visibility};

use crate::dom::{Attr, Dom, Node, NodeId, Tag};

#[derive(Debug)]
pub struct Styles {
    styles: Vec<Style>,
}

/// `load` gives the text of the saved stylesheet at a `link` or `@import` address.
pub fn resolve(dom: &Dom, _load: &dyn Fn(&str) -> Option<String>) -> Styles {
    let mut styles = vec![Style::default(); dom.node_count()];
    for element in dom.elements() {
        let inline = element.attr(Attr::Style).unwrap_or_default().replace(' ', "");
        styles[element.id().index()].visibility = match element.tag() {
            Tag::Head | Tag::Script | Tag::Style | Tag::Template | Tag::Datalist | Tag::Title => {
                Visibility::Hidden(Hidden::NeverRendered)
            }
            Tag::Noscript => Visibility::Hidden(Hidden::Noscript),
            Tag::Dialog if !element.has_attr(Attr::Open) => Visibility::Hidden(Hidden::ClosedDialog),
            _ if element.has_attr(Attr::Hidden) => Visibility::Hidden(Hidden::Attribute),
            _ if inline.contains("display:none") => Visibility::Hidden(Hidden::Display),
            Tag::Details if !element.has_attr(Attr::Open) => Visibility::Collapsed,
            _ => Visibility::Visible,
        };
    }
    Styles { styles }
}

impl Styles {
    #[inline]
    pub fn of(&self, node: NodeId) -> Style {
        self.styles[node.index()]
    }

    /// Whether this node is hidden, by itself or by an ancestor. Collapsed content is not hidden.
    pub fn is_hidden(&self, node: Node) -> bool {
        std::iter::once(node)
            .chain(node.ancestors())
            .any(|n| matches!(self.of(n.id()).visibility, Visibility::Hidden(_)))
    }

    /// The control that opens a collapsed panel.
    pub fn opener(&self, _panel: NodeId) -> Option<NodeId> {
        None
    }
}
