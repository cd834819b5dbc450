//! The groups that markup declares: landmarks, panels, forms, figures, quotations and definitions.

use rustc_hash::FxHashMap;

use super::lines::Lines;
use super::{Group, GroupKind};
use crate::dom::{Attr, NodeId, Tag};
use crate::flatten::{BlockKind, Container, ContainerKind, Extent, MarkKind};
use crate::semantics::aria::Role;
use crate::style::Styles;

/// A label is shorter than this, and so is the value of a pair that is not marked up as one.
const MOST_LABEL_BYTES: usize = 40;
const MOST_VALUE_BYTES: usize = 200;

pub fn find(lines: &Lines<'_>, styles: &Styles, found: &mut Vec<Group>) {
    found.extend(lines.flow.containers.iter().filter_map(|container| of_container(lines, container)));
    panels(lines, styles, found);
    for index in (0..lines.boxes.boxes.len() as u32).filter(|&index| lines.boxes.get(index).blocks.len() > 1) {
        let blocks = lines.boxes.get(index).blocks;
        if lines.dom.node(lines.boxes.get(index).inner).tag() == Tag::Figure {
            found.push(Group::new(GroupKind::Figure, blocks, child_tagged(lines, index, &[Tag::Figcaption])));
        } else if !definitions(lines, index, found) && is_label_and_value(lines, blocks) {
            found.push(Group::new(GroupKind::Definition, blocks, Extent { end: blocks.start + 1, ..blocks }));
        }
    }
    introduced_blocks(lines, found);
}

fn of_container(lines: &Lines<'_>, container: &Container) -> Option<Group> {
    let blocks = container.blocks;
    let child = |tags: &[Tag]| child_tagged(lines, lines.boxes.around_both(blocks.start, blocks.end - 1), tags);
    match container.kind {
        ContainerKind::Region(
            Role::Banner
            | Role::Navigation
            | Role::Complementary
            | Role::ContentInfo
            | Role::Dialog
            | Role::AlertDialog,
        ) => Some(Group::new(GroupKind::Landmark, blocks, Extent::default())),
        ContainerKind::Region(Role::Form | Role::Search | Role::Group) => {
            Some(Group::new(GroupKind::Form, blocks, child(&[Tag::Legend])))
        }
        ContainerKind::Quote => {
            let is_source = |block: &u32| lines.words(*block as usize).starts_with(['—', '–', '―']);
            let outer_end = lines.flow.containers[container.parent as usize].blocks.end;
            let dashed =
                (blocks.end - 1..outer_end.min(blocks.end + 1)).find(is_source).filter(|&at| at > blocks.start);
            let source =
                dashed.map_or_else(|| child(&[Tag::Footer, Tag::Cite]), |start| Extent { start, end: start + 1 });
            Some(Group::new(GroupKind::Quotation, Extent { end: blocks.end.max(source.end), ..blocks }, source))
        }
        _ => None,
    }
}

/// The blocks of a box's first child that has one of these tags, or none.
fn child_tagged(lines: &Lines<'_>, parent: u32, tags: &[Tag]) -> Extent {
    let mut children = lines.boxes.children(parent).filter(|&child| !lines.boxes.get(child).is_loose);
    let found = children.find(|&child| tags.contains(&lines.element(child).tag()));
    found.map_or(Extent::default(), |child| lines.boxes.get(child).blocks)
}

/// Collapsed panels under the control that opens them, and open ones under their tab.
fn panels(lines: &Lines<'_>, styles: &Styles, found: &mut Vec<Group>) {
    let (dom, flow) = (lines.dom, lines.flow);
    let collapsed = flow.containers.iter().filter(|container| container.kind == ContainerKind::Panel);
    let mut panels: Vec<(Extent, Option<NodeId>)> =
        collapsed.map(|panel| (panel.blocks, styles.opener(panel.element))).collect();
    let is_tab = |kind| matches!(kind, MarkKind::Control { role: Role::Tab, .. });
    let tabs = flow.marks.iter().filter(|mark| is_tab(mark.kind)).map(|mark| dom.node(mark.element));
    let selected = tabs.filter(|tab| tab.attr_is(Attr::AriaSelected, "true"));
    let tab_of: FxHashMap<&str, NodeId> =
        selected.filter_map(|tab| Some((tab.attr(Attr::AriaControls)?, tab.id()))).collect();
    for index in (0..lines.boxes.boxes.len() as u32).filter(|_| !tab_of.is_empty()) {
        let tab = lines.boxes.elements(dom, index).find_map(|element| tab_of.get(element.attr(Attr::Id)?));
        panels.extend(tab.map(|&tab| (lines.boxes.get(index).blocks, Some(tab))));
    }
    let mut blocks_of: FxHashMap<NodeId, Extent> =
        panels.iter().filter_map(|&(_, control)| Some((control?, Extent::default()))).collect();
    for (index, block) in flow.blocks.iter().enumerate().rev().filter(|_| !panels.is_empty()) {
        for mark in flow.marks_of(block).iter().filter(|mark| matches!(mark.kind, MarkKind::Control { .. })) {
            blocks_of.entry(mark.element).and_modify(|blocks| *blocks = Extent::new(index, index + 1));
        }
    }
    for (blocks, control) in panels {
        // A closed `details` has its summary just before its panel.
        let before = blocks.start.checked_sub(1).map(|start| Extent { start, end: start + 1 });
        let is_summary = |line: &Extent| {
            lines
                .boxes
                .elements(dom, lines.boxes.of_block[line.start as usize])
                .any(|element| element.tag() == Tag::Summary)
        };
        let head = control.map(|control| blocks_of[&control]).or(before.filter(is_summary));
        found.push(Group { control, ..Group::new(GroupKind::Panel, blocks, head.unwrap_or_default()) });
    }
}

/// Each run of `dt` among a box's children, with the `dd` after it. False if there is none.
fn definitions(lines: &Lines<'_>, parent: u32, found: &mut Vec<Group>) -> bool {
    let before = found.len();
    let mut is_open = false;
    for child in lines.boxes.children(parent) {
        let (blocks, tag) = (lines.boxes.get(child).blocks, lines.element(child).tag());
        match (tag, found.last_mut().filter(|_| is_open)) {
            _ if lines.boxes.get(child).is_loose => is_open = false,
            (Tag::Dt, Some(group)) if group.head == group.blocks => {
                (group.head.end, group.blocks.end) = (blocks.end, blocks.end)
            }
            (Tag::Dt, _) => {
                found.push(Group::new(GroupKind::Definition, blocks, blocks));
                is_open = true;
            }
            (Tag::Dd, Some(group)) => group.blocks.end = blocks.end,
            _ => is_open = false,
        }
    }
    found.len() > before
}

/// A box of two plain lines that look different, the first of them a few words.
fn is_label_and_value(lines: &Lines<'_>, blocks: Extent) -> bool {
    let [label, value] = &lines.flow.blocks[blocks.range()] else { return false };
    let look = |element: NodeId| (lines.dom.node(element).tag(), lines.dom.node(element).class_list());
    let words = lines.words(blocks.start as usize);
    (label.kind, value.kind) == (BlockKind::Paragraph, BlockKind::Paragraph)
        && label.container == value.container
        && label.text.len() <= MOST_LABEL_BYTES
        && value.text.len() <= MOST_VALUE_BYTES
        && words.starts_with(char::is_alphabetic)
        && !words.ends_with(['.', '!'])
        && !lines.has_control(blocks.start as usize)
        && !lines.words(blocks.start as usize + 1).is_empty()
        && (look(label.element) != look(value.element)
            || lines.words(blocks.start as usize + 1).starts_with(|c: char| c.is_ascii_digit()))
}

/// Code or a quotation with the sentence that ends in a colon before it.
fn introduced_blocks(lines: &Lines<'_>, found: &mut Vec<Group>) {
    let flow = lines.flow;
    for (index, pair) in flow.blocks.windows(2).enumerate() {
        let next = flow.container_of(&pair[1]);
        let end = match next.kind {
            ContainerKind::Quote if next.blocks.start as usize == index + 1 => next.blocks.end as usize,
            _ if pair[1].kind == BlockKind::Code => index + 2,
            _ => continue,
        };
        let is_beside = flow.container_of(&pair[0]).blocks.end as usize >= end;
        if pair[0].kind == BlockKind::Paragraph
            && is_beside
            && lines.ranks[index].is_none()
            && lines.ends_in_colon(index)
        {
            found.push(Group::new(GroupKind::Definition, Extent::new(index, end), Extent::new(index, index + 1)));
        }
    }
}
