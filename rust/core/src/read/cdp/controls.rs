//! Writing what the user has typed and chosen over what the markup said.

use super::format::StringIndex;
use super::table::StringTable;
use crate::dom::{Attr, Dom, Span, Tag};

/// Stands for a password, of which only the presence is kept.
const FILLED: &str = "*";

/// A control's state in the browser. `None` is a state that was not captured.
#[derive(Clone, Copy, Default)]
pub struct LiveState {
    pub value: Option<StringIndex>,
    pub checked: Option<bool>,
    pub selected: Option<bool>,
}

/// The attribute that holds a kind of state, and its value, or `None` where it must be absent.
pub type Override = (Attr, Option<Span>);

/// The attribute, if any, that a control's state replaces. `kind` is its `type`.
pub fn state_attribute(
    tag: Tag,
    state: LiveState,
    kind: Span,
    written_value: Option<StringIndex>,
    table: &mut StringTable,
    dom: &mut Dom,
) -> Option<Override> {
    let flag = |key: Attr, is_set: Option<bool>| Some((key, is_set?.then(Span::default)));
    match tag {
        Tag::Option => return flag(Attr::Selected, state.selected),
        Tag::Input => {}
        _ => return None,
    }
    let is = |kinds: &[&str]| kinds.iter().any(|known| dom.str(kind).eq_ignore_ascii_case(known));
    let filled = |value: Option<StringIndex>| value.filter(|&value| !table.is_empty(value));
    if is(&["hidden"]) {
        Some((Attr::Value, None))
    } else if is(&["password"]) {
        Some((Attr::Value, filled(state.value.or(written_value)).map(|_| dom.store(FILLED))))
    } else if is(&["checkbox", "radio"]) {
        flag(Attr::Checked, state.checked)
    } else if is(&["button", "image", "reset", "submit"]) {
        None
    } else {
        Some((Attr::Value, filled(Some(state.value?)).map(|value| table.span(value, dom))))
    }
}
