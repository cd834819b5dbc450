//! The lists that editors export flat: each item stands beside the one before it, and only says how deep it is.
//!
//! Word writes a paragraph for each item. Google Docs writes a list for each level, and Notion one for each item.

use super::markers;
use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};
use crate::flatten::{ContainerKind, Fold, Walker};
use crate::semantics::html::integer;

const MOST_LEVELS: usize = 9;

#[derive(Default)]
pub(super) struct FlatList {
    /// The container that the items stand in, and the block after the latest of them.
    outer: u32,
    end: usize,
    /// How many containers there were before the latest item.
    containers_before: usize,
    levels: Vec<Level>,
}

/// The containers of the latest item at one depth.
struct Level {
    list: u32,
    item: u32,
    number: Option<i32>,
}

impl FlatList {
    pub fn open_item(&self) -> Option<u32> {
        self.levels.last().map(|level| level.item)
    }
}

/// How an item is numbered.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    None,
    Next,
    From(i32),
}

pub(super) fn is_flat(list: Node<'_>) -> bool {
    let is_exported =
        |class: &str| class.starts_with("lst-") || matches!(class, "bulleted-list" | "numbered-list" | "to-do-list");
    let is_nested = list.parent().is_some_and(|parent| parent.tag() == Tag::Li);
    let has_level = |item: Node<'_>| {
        item.tag() == Tag::Li
            && (item.has_attr(Attr::AriaLevel)
                || item.attr_names().any(|name| matches!(name, "data-aria-level" | "data-list")))
    };
    let is_indented = |item: Node<'_>| item.attr(Attr::Class).is_some_and(|class| class.starts_with("ql-indent-"));
    list.classes().take(3).any(is_exported)
        || (!is_nested && (list.child_elements().take(1).any(has_level) || list.children().any(is_indented)))
}

impl<'a> Walker<'a> {
    pub(super) fn open_flat_item(&mut self, item: Node<'a>) {
        let list = item.parent().unwrap_or(item);
        let suffix = |node: Node<'_>, prefix| {
            node.classes().find(|class| class.starts_with(prefix))?.rsplit('-').next()?.parse().ok()
        };
        let declared = integer(item, Attr::AriaLevel).or_else(|| item.attr_named("data-aria-level")?.parse().ok());
        let level = declared
            .map(|level| level.max(1) as usize - 1)
            .or_else(|| suffix(item, "ql-indent-").or_else(|| suffix(list, "lst-")));
        let is_first = item.previous_siblings().take(2).all(|node| !node.is_element());
        let count = match item.attr_named("data-list").map_or(list.tag() == Tag::Ol, |kind| kind == "ordered") {
            true => integer(list, Attr::Start).filter(|_| is_first).map_or(Count::Next, Count::From),
            false => Count::None,
        };
        self.open_at_level(item, level.unwrap_or(0), count, markers::letters(list, &self.styles.of(list.id())));
    }

    /// Opens an item if a paragraph is one of Word's, and tells whether it is.
    pub(in crate::flatten) fn open_word_item(&mut self, paragraph: Node<'a>) -> bool {
        let style = paragraph.attr(Attr::Style).unwrap_or_default();
        let is_named = paragraph
            .attr(Attr::Class)
            .is_some_and(|class| class.strip_prefix("gmail-").unwrap_or(class).starts_with("MsoList"));
        if !(is_named || mentions(style, &["mso-list"])) {
            return false;
        }
        let first =
            paragraph.descendants().take(12).find(|node| node.text().is_some_and(|text| !text.trim().is_empty()));
        let Some((node, marker)) = first.map(|node| (node, node.data().trim())).filter(|&(_, text)| is_marker(text))
        else {
            return false;
        };
        self.skipped.insert(node.id());
        let count = marker.trim_end_matches(['.', ')']).parse().map_or(Count::None, Count::From);
        self.open_at_level(paragraph, word_level(style), count, None);
        if count == Count::None && marker.chars().nth(1).is_some() {
            self.writer.prefix.extend([marker, " "]);
        }
        true
    }

    fn open_at_level(&mut self, item: Node<'a>, level: usize, count: Count, letters: Option<u8>) {
        self.writer.end_block();
        let mut list = std::mem::take(&mut self.lists.last_flat);
        if (list.outer, list.end) != (self.writer.container, self.writer.flow.blocks.len()) {
            list.levels.clear();
        }
        (list.outer, list.containers_before) = (self.writer.container, self.writer.flow.containers.len());
        let level = level.min(list.levels.len()).min(MOST_LEVELS);
        let before =
            list.levels.drain(level..).next().filter(|before| before.number.is_some() == (count != Count::None));
        let number = match count {
            Count::None => None,
            Count::Next => Some(before.as_ref().and_then(|before| before.number).unwrap_or(0).saturating_add(1)),
            Count::From(number) => Some(number),
        };
        self.writer.container = before.as_ref().map(|before| before.list).or(list.open_item()).unwrap_or(list.outer);
        if before.is_none() {
            self.open_container(ContainerKind::List, item, Fold::Open);
        }
        let container = self.writer.container;
        self.open_marked_item(item, number, letters);
        list.levels.push(Level { list: container, item: self.writer.container, number });
        self.lists.open_flat.push(list);
    }

    pub(super) fn close_flat_item(&mut self, mut list: FlatList, is_empty: bool) {
        let flow = &mut self.writer.flow;
        if is_empty {
            flow.containers.truncate(list.containers_before);
            list.levels.pop();
        }
        list.end = flow.blocks.len();
        for container in list.levels.iter().flat_map(|level| [level.list, level.item]) {
            flow.containers[container as usize].blocks.end = list.end as u32;
        }
        self.writer.container = list.outer;
        self.lists.last_flat = list;
    }
}

/// One character of a symbol font, or a label such as `3.`, `iv)` or `2.1`.
fn is_marker(text: &str) -> bool {
    let is_numbered =
        text.ends_with(['.', ')']) || (text.contains('.') && text.ends_with(|c: char| c.is_ascii_digit()));
    text.chars().nth(1).is_none() || (text.len() <= 8 && !text.contains(' ') && is_numbered)
}

/// The depth that a paragraph's style gives. Word's filtered HTML keeps only the margin, half an inch for each level.
fn word_level(style: &str) -> usize {
    let declared = style.split_once("level").and_then(|(_, rest)| rest.get(..1)?.parse::<usize>().ok());
    let by_margin = || {
        let margin = style.split_once("margin-left:")?.1.split(';').next()?.trim();
        let (size, unit) = margin.split_at_checked(margin.len().checked_sub(2)?)?;
        let (_, step) =
            [("in", 0.5), ("pt", 36.0), ("cm", 1.27), ("px", 48.0)].into_iter().find(|step| step.0 == unit)?;
        Some((size.parse::<f32>().ok()? / step).round() as usize)
    };
    declared.or_else(by_margin).unwrap_or(1).saturating_sub(1)
}
