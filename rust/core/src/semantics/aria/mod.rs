//! What an element is, what it is called and what state it is in, by ARIA, HTML-AAM and AccName.

mod content;
mod drawn;
mod guessed;
mod mapping;
mod name;
mod nearby;
mod phrase;
mod reader;
mod references;
mod role;
mod state;
mod value;
mod widgets;

pub use mapping::role;
pub use references::References;
pub use role::Role;
pub use state::{State, StateValue};
pub use value::{is_secret, shown_value};
pub use widgets::{EditorText, Target, WidgetKind};

use crate::dom::{Attr, Node};
use crate::style::Styles;

/// Gives the names and states of one page's elements.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    styles: &'a Styles,
    references: &'a References,
}

impl<'a> Names<'a> {
    pub fn new(styles: &'a Styles, references: &'a References) -> Self {
        Self { styles, references }
    }
}

/// An attribute that holds more than whitespace. AccName treats any other as absent.
fn filled_attr<'a>(node: Node<'a>, key: Attr) -> Option<&'a str> {
    node.attr(key).filter(|value| !value.trim_start().is_empty())
}
