//! What a person can point at although no role says so: icons, things to drag, places to drop them, and cells.

use std::iter::once;

use super::Widgets;
use crate::dom::{Attr, Computed, Dom, Listeners, Node, Tag};
use crate::semantics::aria::drawn::{computed, drawn, has_class_word, scripted_tooltip};
use crate::semantics::aria::mapping::{declared_role, svg_title};
use crate::semantics::aria::{Role, filled_attr, role};

/// An element with more text than this is a container, whatever it listens for.
const LONGEST_ITEM: u32 = 300;
const LARGEST_ICON: f32 = 96.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Button,
    Draggable,
    DropZone,
    /// A cell of a grid that takes clicks and keys.
    Cell,
}

/// What an element holds, itself aside.
#[derive(Clone, Copy, Default)]
struct Content {
    /// The bytes of the texts that have a letter or a digit.
    words: u32,
    labelled_icons: u32,
    has_control: bool,
    has_heading: bool,
    has_list: bool,
    has_handle: bool,
}

/// What an element is inside of.
#[derive(Clone, Copy, Default)]
struct Around {
    /// A native control or a widget, in which nothing is a target of its own.
    is_closed: bool,
    is_in_control: bool,
    is_in_icon: bool,
    is_in_draggable: bool,
    /// What a list or table listens for on behalf of its items.
    delegated: Listeners,
}

pub fn find(dom: &Dom, widgets: &mut Widgets) {
    let nodes: Vec<_> = dom.root().descendants().collect();
    let contents = measure(dom, &nodes);
    let mut arounds = vec![Around::default(); dom.node_count()];
    for &element in nodes.iter().filter(|node| node.is_element()) {
        let around = element.parent().map(|parent| arounds[parent.id().index()]).unwrap_or_default();
        let (content, role) = (contents[element.id().index()], role(element));
        let is_open = !around.is_closed && widgets.replacing(element.id()).is_none();
        let target = (is_open && drawn(element).is_some()).then(|| target(element, role, content, around)).flatten();
        widgets.targets.extend(target.map(|target| (element.id(), target)));
        let is_control = role.is_control() || (dom.is_clickable(element.id()) && !content.has_list);
        let own = listeners(element);
        arounds[element.id().index()] = Around {
            is_closed: !is_open
                || (role.is_control() && !element.has_attr(Attr::Role))
                || element.tag() == Tag::Label
                || role == Role::Slider
                || role.is_checkable(),
            is_in_control: around.is_in_control || is_control || target == Some(Target::Button),
            is_in_icon: around.is_in_icon || (content.words == 0 && (is_control || target.is_some())),
            is_in_draggable: around.is_in_draggable || target == Some(Target::Draggable),
            delegated: match target {
                Some(_) => Listeners::empty(),
                None if matches!(element.tag(), Tag::Html | Tag::Body) => Listeners::empty(),
                // What is in an item of a tree is part of that item.
                None if role.is_control() && role != Role::Listbox => Listeners::empty(),
                // Only the children themselves are sorted.
                None => own | (around.delegated & (Listeners::DOUBLE_CLICK | Listeners::CONTEXT_MENU)),
            },
        };
    }
}

fn measure(dom: &Dom, nodes: &[Node]) -> Vec<Content> {
    let mut contents = vec![Content::default(); dom.node_count()];
    for &node in nodes.iter().rev() {
        let Some(parent) = node.parent() else { continue };
        let mut own = contents[node.id().index()];
        if let Some(text) = node.text() {
            let counts = dom.bounds(node.id()).is_some() && text.contains(char::is_alphanumeric);
            own.words = if counts { text.trim_ascii().len() as u32 } else { 0 };
        } else if node.is_element() && dom.bounds(node.id()).is_some() {
            let role = role(node);
            own.has_control |= role.is_control() || dom.is_clickable(node.id());
            own.has_heading |= role == Role::Heading;
            own.has_list |= matches!(role, Role::List | Role::Table | Role::TabList | Role::Tree | Role::Menu);
            if own.words == 0 {
                own.has_handle = role != Role::Slider && !own.has_control && own.has_handle
                    || (role != Role::Slider && is_dragged(node) && !has_class_word(node, &["slider"]));
                own.labelled_icons = own.labelled_icons.max(u32::from(has_label(node)));
            } else {
                own.has_handle = false;
            }
        }
        let sum = &mut contents[parent.id().index()];
        sum.words = sum.words.saturating_add(own.words);
        sum.labelled_icons += own.labelled_icons;
        sum.has_control |= own.has_control;
        sum.has_heading |= own.has_heading;
        sum.has_list |= own.has_list;
        sum.has_handle |= own.has_handle;
    }
    contents
}

fn listeners(element: Node) -> Listeners {
    element.dom().captured(element.id()).map(|captured| captured.listeners).unwrap_or_default()
}

fn has_label(element: Node) -> bool {
    [Attr::AriaLabel, Attr::Title, Attr::Alt].into_iter().any(|key| filled_attr(element, key).is_some())
        || (element.tag() == Tag::Svg && svg_title(element).is_some())
        || scripted_tooltip(element).is_some()
}

fn starts_cursor(element: Node, kinds: &[&str]) -> bool {
    let has_it = |node: Node| kinds.contains(&computed(node, Computed::Cursor));
    has_it(element) && !element.parent().is_some_and(has_it)
}

fn is_dragged(element: Node) -> bool {
    let is_declared = || {
        element.attr_named("draggable") == Some("true") && !matches!(element.tag(), Tag::A | Tag::Img)
            || element.attr_named("aria-grabbed").is_some()
            || matches!(element.attr_named("aria-roledescription"), Some("sortable" | "draggable"))
    };
    starts_cursor(element, &["move", "grab", "grabbing", "-webkit-grab", "all-scroll"])
        || is_declared()
        || (has_class_word(element, &["handle"]) && has_class_word(element, &["drag", "sortable", "slider"]))
}

fn target(element: Node, role: Role, content: Content, around: Around) -> Option<Target> {
    let is_item = content.words <= LONGEST_ITEM
        && !matches!(element.tag(), Tag::Html | Tag::Body)
        && !role.is_landmark()
        && !matches!(role, Role::Dialog | Role::AlertDialog | Role::Table | Role::RowGroup | Role::List);
    let is_cell = matches!(role, Role::Cell | Role::RowHeader);
    let is_leaf = is_item && !content.has_control;
    // A handle with no words of its own makes the item around it draggable.
    let is_draggable = || {
        let is_sorted = around.delegated.contains(Listeners::DROP)
            && around.delegated.intersects(Listeners::POINTER_DOWN | Listeners::DRAG_START)
            && role != Role::Heading;
        (is_dragged(element) && (content.words > 0 || !content.has_control) && role != Role::Slider)
            || (content.words > 0 && (content.has_handle || is_sorted))
            || (is_leaf && has_class_word(element, &["draggable"]))
    };
    if is_item && !is_cell && !around.is_in_draggable && is_draggable() {
        return Some(Target::Draggable);
    }
    if role.is_control() {
        return None;
    }
    let own = listeners(element);
    if role == Role::Cell && !content.has_control && is_editable_cell(element, own | around.delegated) {
        return Some(Target::Cell);
    }
    let takes_drops = own.contains(Listeners::DROP) || has_class_word(element, &["droppable", "dropzone", "drop-zone"]);
    if takes_drops && !content.has_control && !content.has_heading && content.words <= LONGEST_ITEM && !is_cell {
        // The items of a list that is sorted are the places to drop on.
        let has_items = content.words > 0
            && (role == Role::List || own.intersects(Listeners::POINTER_DOWN | Listeners::DRAG_START));
        return (!has_items && !matches!(element.tag(), Tag::Html | Tag::Body)).then_some(Target::DropZone);
    }
    let menus = Listeners::DOUBLE_CLICK | Listeners::CONTEXT_MENU;
    let holds_items = || {
        content.has_list
            || matches!(role, Role::Group | Role::TabList | Role::MenuBar | Role::Menu)
            || is_repeated(element.child_elements().next())
    };
    let listens = (own.intersects(menus) && !holds_items())
        || (own.contains(Listeners::POINTER_DOWN) && is_leaf && content.words > 0 && !holds_items());
    let is_listened_for = around.delegated.intersects(menus)
        && content.words > 0
        && match role {
            Role::ListItem => true,
            Role::Row => !around.delegated.contains(Listeners::DOUBLE_CLICK),
            _ => {
                role == Role::Generic
                    && is_repeated(Some(element))
                    && element.parent().is_some_and(|parent| listeners(parent).intersects(menus))
            }
        };
    let is_button = is_item && !around.is_in_control && (listens || is_listened_for);
    let opens_menu = element.has_attr(Attr::AriaHaspopup) && !element.attr_is(Attr::AriaHaspopup, "false");
    (is_button || (is_leaf && (opens_menu && !around.is_in_control || is_icon(element, content, around))))
        .then_some(Target::Button)
}

/// Whether a sibling has the same tag and first class.
fn is_repeated(element: Option<Node>) -> bool {
    let Some(element) = element.filter(|element| !computed(*element, Computed::Display).eq("inline")) else {
        return false;
    };
    let earlier = std::iter::successors(element.previous_sibling(), |node| node.previous_sibling()).take(2);
    let later = std::iter::successors(element.next_sibling(), |node| node.next_sibling()).take(2);
    earlier.chain(later).any(|other| {
        other.is_element() && other.tag() == element.tag() && other.classes().next() == element.classes().next()
    })
}

fn is_editable_cell(cell: Node, listeners: Listeners) -> bool {
    let is_focusable = cell.has_attr(Attr::Tabindex) && (declared_role(cell).is_some() || cell.tag() == Tag::Td);
    let is_readonly =
        || once(cell).chain(cell.ancestors().take(6)).any(|node| node.attr_named("aria-readonly") == Some("true"));
    // A spreadsheet listens on the document, and takes the focus as a whole.
    let is_in_sheet = || {
        self::listeners(cell.dom().root()).contains(Listeners::DOUBLE_CLICK)
            && cell
                .ancestors()
                .take(6)
                .any(|outer| outer.attr(Attr::Tabindex).is_some_and(|index| !index.starts_with('-')))
    };
    (is_focusable
        || is_in_sheet()
        || listeners.contains(Listeners::DOUBLE_CLICK)
        || computed(cell, Computed::Cursor) == "cell")
        && !is_readonly()
}

fn is_icon(element: Node, content: Content, around: Around) -> bool {
    let is_small = drawn(element).is_some_and(|own| own.width.max(own.height) <= LARGEST_ICON);
    if content.words > 0 || !is_small || around.is_in_icon || content.labelled_icons > 1 {
        return false;
    }
    let is_labelled = content.labelled_icons == 1 || has_label(element);
    let is_focusable =
        element.tag() == Tag::A || element.attr(Attr::Tabindex).is_some_and(|index| !index.starts_with('-'));
    // A picture in a card has the card's cursor, and is no button of its own.
    let is_picture = || once(element).chain(element.descendants()).take(4).any(|part| part.tag() == Tag::Img);
    let draws_input = || {
        element.parent().is_some_and(|parent| {
            parent.child_elements().take(3).any(|sibling| sibling.tag() == Tag::Input && role(sibling).is_checkable())
        })
    };
    match starts_cursor(element, &["pointer"]) {
        true => is_labelled || !(around.is_in_control || draws_input()),
        false => is_labelled && (is_focusable || (computed(element, Computed::Cursor) == "pointer" && !is_picture())),
    }
}
