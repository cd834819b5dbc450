//! Pairs the labels of tabs with their panels. The markup has all the labels first, and then all the panels.

use rustc_hash::FxHashMap;

use super::{BlockKind, Extent, Flow, Tab};
use crate::base::text::mentions;
use crate::dom::{Attr, Dom, Node, NodeId, Tag};
use crate::semantics::aria::{References, Role};

const MOST_LABEL_BYTES: usize = 80;
const MOST_TABS: usize = 40;

/// A tab that the walk has met.
pub(super) struct TabControl {
    pub element: NodeId,
    /// The element of its mark, which for a `label` is the radio button.
    pub marked: NodeId,
    /// How many marks there were before it.
    pub marks_before: usize,
}

/// Whether a control, or the label of a radio button, is a tab by its role or by the names in its markup.
#[inline(always)]
pub(super) fn is_tab(control: Node<'_>, role: Role) -> bool {
    let is_named = || {
        std::iter::once(control)
            .chain(control.ancestors().take(2))
            .filter(|node| mentions(node.attr(Attr::Class).unwrap_or_default(), &["tab"]))
            .any(|node| has_word(node, &["tab", "tabs", "tabbed", "tablinks"]))
    };
    match role {
        Role::Tab => true,
        Role::Link => control.attr(Attr::Href).is_some_and(|href| href.starts_with('#')) && is_named(),
        Role::Button | Role::Radio => is_named(),
        _ => false,
    }
}

fn has_word(element: Node<'_>, words: &[&str]) -> bool {
    let classes = element.attr(Attr::Class).filter(|classes| classes.len() <= 256 && mentions(classes, words));
    classes.is_some_and(|classes| classes.split([' ', '-', '_']).any(|word| words.contains(&word)))
}

pub(super) fn pair(dom: &Dom, references: &References, flow: &Flow, controls: &[TabControl]) -> Vec<Tab> {
    let holders = |control: &TabControl| {
        let parent = dom.node(control.element).parent();
        let wraps_one =
            parent.is_some_and(|parent| parent.child_elements().nth(1).is_none() || parent.tag() == Tag::Li);
        if wraps_one { parent.and_then(Node::parent) } else { parent }
    };
    let mut tabs = Vec::new();
    let mut tab_of_panel = FxHashMap::default();
    for row in controls.chunk_by(|one, next| holders(one) == holders(next)).filter(|row| row.len() <= MOST_TABS) {
        let by_id: Option<Vec<_>> = row.iter().map(|tab| named_panel(dom.node(tab.element), references)).collect();
        let panels = by_id.or_else(|| panels_after(dom.node(row[0].element), row.len())).unwrap_or_default();
        for (tab, panel) in
            row.iter().zip(panels).filter_map(|(control, panel)| Some((labelled(flow, control)?, panel)))
        {
            tab_of_panel.insert(panel.id(), tabs.len());
            tabs.push(tab);
        }
    }
    for (index, block) in
        flow.blocks.iter().enumerate().skip(tabs.first().map_or(usize::MAX, |tab| tab.label_block as usize))
    {
        let element = dom.node(block.element);
        for &tab in
            std::iter::once(element).chain(element.ancestors()).filter_map(|outer| tab_of_panel.get(&outer.id()))
        {
            let panel = &mut tabs[tab].panel;
            *panel = Extent::new(if panel.is_empty() { index } else { panel.start as usize }, index + 1);
        }
    }
    let is_line = |block: u32| flow.blocks[block as usize].kind == BlockKind::Paragraph;
    tabs.retain(|tab| !tab.panel.is_empty() && is_line(tab.label_block) && tab.label_block < tab.panel.start);
    tabs.sort_by_key(|tab| tab.panel.start);
    tabs
}

fn labelled(flow: &Flow, control: &TabControl) -> Option<Tab> {
    let mut marks = flow.marks.iter().enumerate().skip(control.marks_before).take(8);
    let (index, mark) = marks.find(|(_, mark)| mark.element == control.marked && !flow.trim(mark.text).is_empty())?;
    let label_block = flow.blocks.partition_point(|block| block.marks.end as usize <= index) as u32;
    (mark.text.len() <= MOST_LABEL_BYTES).then(|| Tab {
        label: flow.trim(mark.text),
        label_block,
        panel: Extent::default(),
    })
}

fn named_panel<'a>(tab: Node<'a>, references: &References) -> Option<Node<'a>> {
    let keys = [Attr::AriaControls, Attr::DataBsTarget, Attr::DataTarget, Attr::Href];
    let panel = keys.into_iter().find_map(|key| references.by_id(tab, tab.attr(key)?.trim_start_matches('#')))?;
    is_panel(panel).then_some(panel)
}

/// As many panels as there are tabs, side by side after the tabs or inside what follows them.
fn panels_after(first_tab: Node<'_>, count: usize) -> Option<Vec<Node<'_>>> {
    let is_box = |node: &Node<'_>| {
        node.is_element()
            && !matches!(node.tag(), Tag::Input | Tag::Label | Tag::Button | Tag::A | Tag::Script | Tag::Style)
    };
    let runs = std::iter::once(first_tab).chain(first_tab.ancestors().take(4)).flat_map(|outer| {
        let after = outer.next_siblings().take(8 * MOST_TABS).find(is_box);
        std::iter::successors(after, |node| node.children().take(8).find(is_box)).take(3)
    });
    runs.filter(|&first| count > 1 && is_panel(first)).find_map(|first| {
        let run = std::iter::once(first).chain(first.next_siblings().take(8 * MOST_TABS)).filter(is_box);
        Some(run.take_while(|node| node.tag() == first.tag()).collect::<Vec<_>>()).filter(|run| run.len() == count)
    })
}

fn is_panel(element: Node<'_>) -> bool {
    const WORDS: &[&str] = &["tab", "tabs", "tabbed", "tabcontent", "tabpanel", "pane", "panel", "panels", "blocks"];
    element.attr_is(Attr::Role, "tabpanel")
        || has_word(element, WORDS)
        || element.parent().is_some_and(|parent| has_word(parent, WORDS))
}
