//! From an element to its role.

use std::iter::successors;

use super::{Role, filled_attr};
use crate::dom::{Attr, Namespace, Node, Tag};

/// The element's role: the one it declares, or else the one that HTML gives it.
#[inline]
pub fn role(node: Node) -> Role {
    if node.has_any_attr(&[Attr::Role, Attr::Contenteditable, Attr::AriaLive]) {
        authored_role(node)
    } else {
        native_role(node)
    }
}

fn authored_role(node: Node) -> Role {
    let native = native_role(node);
    let role = match declared_role(node) {
        Some(declared) if native.is_control() && !may_replace_control(declared) => native,
        Some(Role::Presentation) if !may_be_presentation(node) => native,
        Some(Role::Region) if !has_author_name(node) => native,
        // Safari's own token, which ARIA never took up.
        Some(Role::Text) | None => native,
        Some(declared) => declared,
    };
    match role {
        _ if !role.is_control() && is_editing_host(node) => Role::Textbox,
        Role::Generic if is_live(node) => Role::Status,
        _ => role,
    }
}

/// The first token that names a role: <https://www.w3.org/TR/wai-aria-1.2/#document-handling_author-errors_roles>.
pub(super) fn declared_role(node: Node) -> Option<Role> {
    // Many elements may ask about one ancestor, and no real list of roles is long.
    node.attr(Attr::Role)
        .filter(|tokens| tokens.len() <= 256)?
        .split_ascii_whitespace()
        .find_map(|token| Role::from_token(token).or_else(|| Role::from_token(&token.to_ascii_lowercase())))
}

/// A field or link works whatever its role says, as in `<input role=search>`, so it must stay in the view. Only the
/// roles that give a page its outline and a table its shape are worth more.
fn may_replace_control(declared: Role) -> bool {
    use Role::*;
    declared.is_control() || matches!(declared, Heading | Row | Cell | ColumnHeader | RowHeader)
}

/// <https://www.w3.org/TR/wai-aria-1.2/#conflict_resolution_presentation_none>
fn may_be_presentation(node: Node) -> bool {
    let overrules =
        |key| matches!(key, Attr::Tabindex | Attr::AriaLabel | Attr::AriaLabelledby | Attr::AriaDescribedby);
    !node.attr_keys().any(overrules)
}

pub(super) fn is_editing_host(node: Node) -> bool {
    let is_editable =
        |node| ["", "true", "plaintext-only"].iter().any(|on| Node::attr_is(node, Attr::Contenteditable, on));
    is_editable(node) && !node.parent().is_some_and(is_editable)
}

fn is_live(node: Node) -> bool {
    node.attr_is(Attr::AriaLive, "polite") || node.attr_is(Attr::AriaLive, "assertive")
}

fn has_author_name(node: Node) -> bool {
    [Attr::AriaLabel, Attr::AriaLabelledby, Attr::Title].into_iter().any(|key| filled_attr(node, key).is_some())
}

/// <https://www.w3.org/TR/html-aam-1.0/#html-element-role-mappings>
#[inline]
fn native_role(node: Node) -> Role {
    if node.namespace() != Namespace::Html {
        return foreign_role(node);
    }
    match node.tag() {
        Tag::A | Tag::Area if node.has_attr(Attr::Href) => Role::Link,
        Tag::Address | Tag::Details | Tag::Fieldset | Tag::Hgroup | Tag::Optgroup => Role::Group,
        Tag::Article => Role::Article,
        Tag::Aside if has_author_name(node) || !is_in_section(node, false) => Role::Complementary,
        Tag::Button => Role::Button,
        Tag::Code => Role::Code,
        Tag::Dialog => Role::Dialog,
        Tag::Dir | Tag::Menu | Tag::Ol | Tag::Ul => Role::List,
        Tag::Figure => Role::Figure,
        Tag::Footer if !is_in_section(node, true) => Role::ContentInfo,
        Tag::Form => Role::Form,
        Tag::H1 | Tag::H2 | Tag::H3 | Tag::H4 | Tag::H5 | Tag::H6 => Role::Heading,
        Tag::Header if !is_in_section(node, true) => Role::Banner,
        Tag::Hr => Role::Separator,
        Tag::Img if node.attr(Attr::Alt) == Some("") && !has_author_name(node) => Role::Presentation,
        Tag::Img => Role::Image,
        Tag::Input => input_role(node),
        Tag::Li => Role::ListItem,
        Tag::Main => Role::Main,
        Tag::Meter => Role::Meter,
        Tag::Nav => Role::Navigation,
        Tag::Option => Role::Option,
        Tag::Output => Role::Status,
        Tag::Progress => Role::Progressbar,
        Tag::Search => Role::Search,
        Tag::Section if has_author_name(node) => Role::Region,
        Tag::Select if is_list_box(node) => Role::Listbox,
        Tag::Select => Role::Combobox,
        Tag::Summary if summarised(node).is_some() => Role::Button,
        Tag::Table => Role::Table,
        Tag::Tbody | Tag::Tfoot | Tag::Thead => Role::RowGroup,
        Tag::Td => Role::Cell,
        Tag::Textarea => Role::Textbox,
        Tag::Th => header_role(node),
        Tag::Tr => Role::Row,
        _ => Role::Generic,
    }
}

/// <https://www.w3.org/TR/svg-aam-1.0/#mapping_role_table>
fn foreign_role(node: Node) -> Role {
    match node.tag() {
        Tag::Math => Role::Math,
        Tag::A if node.has_attr(Attr::Href) || node.attr_named("xlink:href").is_some() => Role::Link,
        Tag::Svg if has_author_name(node) || svg_title(node).is_some() => Role::Image,
        _ => Role::Generic,
    }
}

/// The text of the `title` child that names an SVG element.
pub(super) fn svg_title<'a>(node: Node<'a>) -> Option<&'a str> {
    // A title comes first but for a description or definitions, and a drawing may have thousands of children.
    let title = node.children().take(16).find(|child| child.tag() == Tag::Title)?;
    title.first_child()?.text().filter(|text| !text.trim_start().is_empty())
}

/// The `details` that this element opens: <https://html.spec.whatwg.org/#summary-for-its-parent-details>
pub(super) fn summarised(summary: Node<'_>) -> Option<Node<'_>> {
    let details = summary.parent().filter(|parent| summary.tag() == Tag::Summary && parent.tag() == Tag::Details)?;
    let mut earlier = successors(summary.previous_sibling(), |node| node.previous_sibling());
    earlier.all(|node| node.tag() != Tag::Summary).then_some(details)
}

/// Whether the element belongs to a part of the page, and so is no landmark of the whole.
fn is_in_section(node: Node, main_counts: bool) -> bool {
    node.ancestors().any(|ancestor| match (ancestor.tag(), declared_role(ancestor)) {
        (Tag::Article | Tag::Aside | Tag::Nav | Tag::Section, _) => true,
        (_, Some(Role::Article | Role::Complementary | Role::Navigation | Role::Region)) => true,
        (Tag::Main, _) | (_, Some(Role::Main)) => main_counts,
        _ => false,
    })
}

/// <https://html.spec.whatwg.org/multipage/form-elements.html#concept-select-size>
pub(super) fn is_list_box(select: Node) -> bool {
    let rows = select.attr_named("size").and_then(|size| size.trim().parse::<u32>().ok());
    select.has_attr(Attr::Multiple) || rows.is_some_and(|rows| rows > 1)
}

fn header_role(cell: Node) -> Role {
    let has_scope = |scopes: [&str; 2]| scopes.iter().any(|scope| cell.attr_is(Attr::Scope, scope));
    if has_scope(["row", "rowgroup"]) {
        return Role::RowHeader;
    }
    let Some(row) = cell.parent() else { return Role::ColumnHeader };
    if has_scope(["col", "colgroup"]) || row.parent().is_some_and(|group| group.tag() == Tag::Thead) {
        return Role::ColumnHeader;
    }
    // The row's last cell settles it without a pass over the row for each header in it.
    let last = successors(row.last_child(), |node| node.previous_sibling()).take(4).find(|node| node.is_element());
    if last.is_some_and(|last| last.tag() == Tag::Td) { Role::RowHeader } else { Role::ColumnHeader }
}

/// Each input type and its role. HTML-AAM gives none to passwords, files, colours and dates, so they take the nearest.
const INPUT_TYPES: [(&str, Role); 22] = [
    ("text", Role::Textbox),
    ("hidden", Role::Generic),
    ("checkbox", Role::Checkbox),
    ("radio", Role::Radio),
    ("submit", Role::Button),
    ("search", Role::Searchbox),
    ("email", Role::Textbox),
    ("password", Role::Textbox),
    ("button", Role::Button),
    ("number", Role::Spinbutton),
    ("tel", Role::Textbox),
    ("url", Role::Textbox),
    ("image", Role::Button),
    ("reset", Role::Button),
    ("file", Role::Button),
    ("range", Role::Slider),
    ("color", Role::Textbox),
    ("date", Role::Textbox),
    ("datetime-local", Role::Textbox),
    ("month", Role::Textbox),
    ("time", Role::Textbox),
    ("week", Role::Textbox),
];

fn input_entry(input: Node) -> (&'static str, Role) {
    let written = input.attr(Attr::Type).unwrap_or("text");
    *INPUT_TYPES.iter().find(|(name, _)| written.eq_ignore_ascii_case(name)).unwrap_or(&INPUT_TYPES[0])
}

/// An input's type in lower case, which is `text` where it is absent or unknown. Empty for any other element.
pub(super) fn input_type(node: Node) -> &'static str {
    if node.tag() == Tag::Input { input_entry(node).0 } else { "" }
}

fn input_role(input: Node) -> Role {
    match input_entry(input) {
        ("text" | "search" | "email" | "tel" | "url", _) if input.attr_named("list").is_some() => Role::Combobox,
        (_, role) => role,
    }
}
