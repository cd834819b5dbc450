//! What an element is, what it is called and what state it is in, by ARIA, HTML-AAM and AccName.

mod borrowed;
mod content;
mod index;
mod mapping;
mod name;
mod phrase;
mod role;
mod state;
mod value;

pub use index::Index;
pub use mapping::role;
pub use name::Names;
pub use role::Role;
pub use state::{State, StateValue};
pub use value::{is_secret, shown_value};

use crate::dom::{Attr, Node};

/// An attribute that holds more than whitespace. AccName treats any other as absent.
fn filled_attr<'a>(node: Node<'a>, key: Attr) -> Option<&'a str> {
    node.attr(key).filter(|value| !value.trim_start().is_empty())
}
