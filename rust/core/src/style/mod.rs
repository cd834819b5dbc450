//! What a reader sees: a person at a 1280×720 desktop browser, after the page has loaded.
//!
//! `css` reads stylesheets, `cascade` finds the declarations that win on each element, `properties` reduces them to
//! `facts`, and `judge` draws the conclusions and makes the exceptions. docs/visibility.md states the rules.

mod captured;
mod cascade;
mod css;
mod facts;
mod judge;
mod properties;
pub mod selector;
mod value;

use rustc_hash::FxHashMap;
pub use value::{Display, Hidden, Style, Visibility};

use crate::dom::{Dom, Node, NodeId};
pub use crate::style::selector::Selector;
use crate::style::selector::{Limit, MatchBudget};
use captured::Captured;
use cascade::{Cascade, Sheets};

/// The style of every element. Below a hidden one, only [`Hidden::NeverRendered`] is marked.
#[derive(Debug)]
pub struct Styles {
    styles: Vec<Style>,
    openers: FxHashMap<NodeId, NodeId>,
    /// Why some rules were not applied, if the sheets went beyond a limit.
    pub limit_reached: Option<&'static str>,
}

/// `load` gives the text of the saved stylesheet at a `link` or `@import` address.
pub fn resolve(dom: &Dom, load: &dyn Fn(&str) -> Option<String>) -> Styles {
    let budget = MatchBudget::for_page(dom);
    let sheets = Sheets::of_page(dom, load, &budget);
    let mut cascade = Cascade::new(dom, &sheets, &budget);
    let styles = match dom.viewport() {
        Some(_) => judge::judge(dom, &mut Captured::new(dom, cascade)),
        None => judge::judge(dom, &mut cascade),
    };
    Styles { limit_reached: budget.limit_reached().map(Limit::reason), ..styles }
}

impl Styles {
    #[inline]
    pub fn of(&self, node: NodeId) -> Style {
        self.styles[node.index()]
    }

    /// Whether an element or a text is hidden, by itself or by an ancestor. Collapsed content is not.
    pub fn is_hidden(&self, node: Node) -> bool {
        let is_unseen = match node.parent() {
            Some(parent) if !node.is_element() => self.of(parent.id()).text_hidden.is_some(),
            _ => self.of(node.id()).text_hidden == Some(Hidden::Visibility),
        };
        let mut lineage = std::iter::once(node).chain(node.ancestors());
        is_unseen || lineage.any(|node| matches!(self.of(node.id()).visibility, Visibility::Hidden(_)))
    }

    /// The control that opens a collapsed panel.
    pub fn opener(&self, panel: NodeId) -> Option<NodeId> {
        self.openers.get(&panel).copied()
    }
}
