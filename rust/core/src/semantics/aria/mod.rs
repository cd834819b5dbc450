//! What an element is, what it is called and what state it is in, by ARIA, HTML-AAM and AccName.

mod content;
mod guessed;
mod index;
mod mapping;
mod name;
mod phrase;
mod role;
mod state;
mod value;

pub use index::Index;
pub use mapping::role;
pub use role::Role;
pub use state::{State, StateValue};
pub use value::{is_secret, shown_value};

use crate::dom::{Attr, Node};
use crate::style::Styles;

/// Gives the names and states of one page's elements.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    styles: &'a Styles,
    index: &'a Index,
}

impl<'a> Names<'a> {
    pub fn new(styles: &'a Styles, index: &'a Index) -> Self {
        Self { styles, index }
    }
}

/// An attribute that holds more than whitespace. AccName treats any other as absent.
fn filled_attr<'a>(node: Node<'a>, key: Attr) -> Option<&'a str> {
    node.attr(key).filter(|value| !value.trim_start().is_empty())
}
