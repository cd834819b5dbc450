//! Tabs, accordions and menus: hidden panels that a control opens.

use std::cell::OnceCell;
use std::iter::once;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::purpose::{class_mentions, has_role, is_dialog};
use super::rendered_element;
use crate::dom::{Attr, Dom, Node, Scope, Tag};
use crate::style::Styles;

/// A panel may have one control for phones and another for desktops, but not many more.
const MAX_OPENERS: usize = 6;
/// How far into a header its control is looked for, and how far up from a panel a navigation bar.
const NEAR_NODES: usize = 24;
const NEAR_ANCESTORS: usize = 10;

const TAB_CLASSES: [&str; 8] =
    ["tab-pane", "tabpane", "tab_pane", "tabs-pane", "tabs__pane", "tab-content", "tabcontent", "tabs__content"];
const ACCORDION_CLASSES: [&str; 8] =
    ["accordion", "collaps", "faq", "answer", "toggle", "spoiler", "expand", "disclosure"];
const MENU_CLASSES: [&str; 6] = ["menu", "dropdown", "drop-down", "subnav", "sub-nav", "flyout"];

pub struct Panel<'a> {
    /// The controls that may open it. One of them must prove visible.
    openers: Vec<Node<'a>>,
    /// It is known to be a panel though no control was found.
    pub needs_no_opener: bool,
    pub is_menu: bool,
}

impl<'a> Panel<'a> {
    pub fn visible_opener(&self, panel: Node<'a>, styles: &Styles) -> Option<Node<'a>> {
        let is_outside = |opener: Node<'a>| once(opener).chain(opener.ancestors()).all(|node| node != panel);
        self.openers.iter().copied().find(|&opener| !styles.is_hidden(opener) && is_outside(opener))
    }
}

/// The page's controls, by the id that they refer to.
pub struct Controls<'a> {
    dom: &'a Dom,
    /// Those that say that they open something, and those together with every plain link, which takes longer.
    toggles: OnceCell<ControlIndex<'a>>,
    all: OnceCell<ControlIndex<'a>>,
}

#[derive(Default)]
struct ControlIndex<'a> {
    by_target: FxHashMap<(Scope, &'a str), SmallVec<[Node<'a>; 1]>>,
    tabs_by_id: FxHashMap<(Scope, &'a str), Node<'a>>,
}

impl<'a> Controls<'a> {
    pub fn new(dom: &'a Dom) -> Self {
        Self { dom, toggles: OnceCell::new(), all: OnceCell::new() }
    }

    /// What opens this hidden element, if it is a panel.
    pub fn panel(&self, element: Node<'a>) -> Option<Panel<'a>> {
        let until_found = element.attr_is(Attr::Hidden, "until-found");
        let is_control =
            matches!(element.tag(), Tag::A | Tag::Button | Tag::Svg | Tag::Label | Tag::Option | Tag::Select);
        if element.first_child().is_none() || is_control || (!until_found && is_dialog(element)) {
            return None;
        }
        let is_tab = is_tab_panel(element);
        let mut openers = self.named_openers(element, is_tab);
        if openers.is_empty() && !is_tab {
            openers.extend(opener_before(element));
        }
        let is_among_tabs = || [before(element), after(element)].into_iter().flatten().any(is_tab_panel);
        let needs_no_opener = until_found || (is_tab && openers.is_empty() && is_among_tabs());
        (needs_no_opener || !openers.is_empty()).then(|| Panel {
            is_menu: is_menu(element, &openers, is_tab),
            openers,
            needs_no_opener,
        })
    }

    /// The controls that name the panel, or a box that is all but the same as it.
    fn named_openers(&self, panel: Node<'a>, is_tab: bool) -> Vec<Node<'a>> {
        let inner = panel.children().take(NEAR_NODES).find_map(rendered_element).filter(is_alone);
        let outer = panel.parent().filter(|_| is_alone(&panel));
        let mut openers = Vec::new();
        for id in [Some(panel), inner, outer].into_iter().flatten().filter_map(|node| node.attr(Attr::Id)) {
            // A plain link to a hidden element opens nothing, unless that is plainly a panel.
            let index = if is_tab || class_mentions(panel, &ACCORDION_CLASSES) { self.all() } else { self.toggles() };
            openers.extend(index.by_target.get(&(panel.scope(), id)).into_iter().flatten());
        }
        if let Some(id) = panel.attr(Attr::AriaLabelledby) {
            openers.extend(self.toggles().tabs_by_id.get(&(panel.scope(), id)));
        }
        openers
    }

    fn toggles(&self) -> &ControlIndex<'a> {
        use Attr::*;
        let keys = [
            AriaControls,
            AriaExpanded,
            AriaHaspopup,
            AriaSelected,
            DataBsTarget,
            DataBsToggle,
            DataTarget,
            DataToggle,
            Popovertarget,
            Role,
        ];
        self.toggles.get_or_init(|| ControlIndex::of(self.dom.elements_among([], keys), is_toggle))
    }

    fn all(&self) -> &ControlIndex<'a> {
        use Attr::*;
        let keys = [AriaControls, AriaOwns, DataBsTarget, DataTarget, Href, Popovertarget];
        self.all.get_or_init(|| ControlIndex::of(self.dom.elements_among([], keys), |_| true))
    }
}

impl<'a> ControlIndex<'a> {
    fn of(controls: impl Iterator<Item = Node<'a>>, may_open: fn(Node) -> bool) -> Self {
        let mut index = Self::default();
        for control in controls {
            for key in control.attr_keys() {
                let value = || control.attr(key).unwrap_or_default();
                let ids = match key {
                    Attr::AriaControls | Attr::AriaOwns | Attr::Popovertarget => value(),
                    Attr::DataTarget | Attr::DataBsTarget => value().trim_start_matches('#'),
                    Attr::Href if value().starts_with('#') => &value()[1..],
                    Attr::AriaSelected | Attr::AriaExpanded => {
                        index.tabs_by_id.extend(control.attr(Attr::Id).map(|id| ((control.scope(), id), control)));
                        continue;
                    }
                    _ => continue,
                };
                for id in ids.split_ascii_whitespace().take_while(|_| may_open(control)) {
                    let controls = index.by_target.entry((control.scope(), id)).or_default();
                    if controls.len() < MAX_OPENERS {
                        controls.push(control);
                    }
                }
            }
        }
        index
    }
}

fn before(node: Node<'_>) -> Option<Node<'_>> {
    node.previous_siblings().take(NEAR_NODES).find_map(rendered_element)
}

fn after(node: Node<'_>) -> Option<Node<'_>> {
    node.next_siblings().take(NEAR_NODES).find_map(rendered_element)
}

/// Whether its parent holds nothing else.
fn is_alone(node: &Node) -> bool {
    let is_content = |other: &Node| {
        rendered_element(*other).is_some() || other.text().is_some_and(|text| !text.trim_ascii().is_empty())
    };
    node.parent().is_some_and(|parent| parent.children().take(NEAR_NODES).filter(is_content).eq([*node]))
}

fn is_tab_panel(element: Node) -> bool {
    has_role(element, &["tabpanel"]) || class_mentions(element, &TAB_CLASSES)
}

/// Whether it says that it opens something.
fn is_toggle(control: Node) -> bool {
    use Attr::*;
    has_role(control, &["tab"])
        || control.attr_keys().any(|key| {
            matches!(
                key,
                AriaExpanded
                    | AriaHaspopup
                    | AriaControls
                    | DataToggle
                    | DataBsToggle
                    | DataTarget
                    | DataBsTarget
                    | Popovertarget
            )
        })
}

/// The control in the header just before a panel, where nothing names the panel.
fn opener_before(panel: Node<'_>) -> Option<Node<'_>> {
    // Components wrap a panel in a box or two for its animation.
    let outer = once(panel).chain(panel.ancestors()).take(3).find(|node| !is_alone(node))?;
    let header = before(outer)?;
    // Anything larger is a neighbour with a control of its own.
    if header.descendants().nth(NEAR_NODES).is_some() {
        return None;
    }
    let names_no_panel = |node: &Node| {
        (node.has_attr(Attr::AriaExpanded)
            || node.has_attr(Attr::AriaHaspopup)
            || node.has_attr(Attr::DataToggle)
            || node.has_attr(Attr::DataBsToggle))
            && !node.has_attr(Attr::AriaControls)
    };
    if let Some(toggle) = parts(header).find(names_no_panel) {
        return Some(toggle);
    }
    let control = parts(header)
        .find(|node| matches!(node.tag(), Tag::Button | Tag::A | Tag::Label) || has_role(*node, &["button"]));
    let is_checkbox_accordion =
        header.tag() == Tag::Label && before(header).is_some_and(|input| input.attr_is(Attr::Type, "checkbox"));
    let is_accordion = [panel, header].into_iter().any(|node| class_mentions(node, &ACCORDION_CLASSES))
        || (is_checkbox_accordion
            && panel.has_attr(Attr::Class)
            && class_mentions(panel, &["content", "panel", "body"]));
    let is_item = before(header).is_none() && after(outer).is_none();
    let is_accordion = is_accordion || (is_item && class_mentions(outer.parent()?, &ACCORDION_CLASSES));
    let is_submenu = control.is_some()
        && (class_mentions(panel, &MENU_CLASSES) || (panel.tag() == Tag::Ul && panel.parent()?.tag() == Tag::Li));
    // In a run of like items, the one before is not a header.
    let is_peer = header.tag() == panel.tag() && header.classes().next() == panel.classes().next();
    (((is_accordion || is_submenu) && !is_peer) || (is_item && is_accordion_header(header, outer.parent()?)))
        .then(|| control.unwrap_or(header))
}

/// Whether `item`, which is a header and a panel and nothing else, is one of an accordion, whatever its classes.
fn is_accordion_header(header: Node, item: Node) -> bool {
    let is_question =
        |header: Node| parts(header).filter_map(Node::text).any(|text| text.trim_end().ends_with(['?', '？', '؟']));
    let is_button = |node: Node| node.tag() == Tag::Button || has_role(node, &["button"]);
    let is_heading = |node: Node| matches!(node.tag(), Tag::H2 | Tag::H3 | Tag::H4 | Tag::H5 | Tag::H6);
    let is_pressed_heading = parts(header).any(|node| {
        (is_button(node) && parts(node).any(is_heading))
            || (is_heading(node) && node.child_elements().take(2).any(|child| is_button(child) && is_alone(&child)))
    });
    // Generated classes name nothing, but they are the same on every question of a list.
    let is_in_list = || {
        let mut others =
            [before(item), after(item)].into_iter().flatten().filter_map(|item| item.child_elements().next());
        header.has_attr(Attr::Class)
            && others.any(|other| other.attr(Attr::Class) == header.attr(Attr::Class) && is_question(other))
    };
    is_pressed_heading
        || (is_question(header)
            && (parts(header).any(|node| is_button(node) || node.tag() == Tag::Svg) || is_in_list()))
}

fn parts(header: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    once(header).chain(header.descendants()).take(NEAR_NODES)
}

fn is_menu(panel: Node, openers: &[Node], is_tab: bool) -> bool {
    let is_navigation =
        |node: Node| node.tag() == Tag::Nav || has_role(node, &["navigation", "menu", "menubar", "listbox", "banner"]);
    let pops_up = |opener: &Node| opener.has_attr(Attr::AriaHaspopup) && !opener.attr_is(Attr::AriaHaspopup, "false");
    let is_list_of_links = || panel.tag() == Tag::Ul && panel.parent().is_some_and(|parent| parent.tag() == Tag::Li);
    once(panel)
        .chain(panel.ancestors())
        .take(NEAR_ANCESTORS)
        .any(|node| is_navigation(node) || node.tag() == Tag::Header)
        || (!is_tab
            && (openers.iter().any(pops_up)
                || class_mentions(panel, &MENU_CLASSES)
                || is_list_of_links()
                || panel.descendants().take(4).any(is_navigation)))
}
