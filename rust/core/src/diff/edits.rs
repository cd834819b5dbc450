//! What differs between two lines that are the same line.

use super::excerpt::excerpts;
use super::lines::{inner_nodes, target_as_written};
use super::place::Places;
use super::sequence::Sequences;
use crate::flatten::{BlockKind, CELL_BREAK, InlineSink, MarkKind, OBJECT};
use crate::page::Page;
use crate::semantics::aria::{Role, StateValue};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Field {
    Text,
    /// A cell, by its column's header or number.
    Cell(String),
    /// `name`, `value`, `href`, `state.checked` and the like.
    Named(String),
}

#[derive(Debug, Clone)]
pub struct Edit {
    pub field: Field,
    pub old: String,
    pub new: String,
    /// The two values, cut down to what changed.
    pub excerpts: (String, String),
}

/// About a node, by its index in the new page; or in the old one, if it was removed.
pub enum Found {
    Edited(usize, Vec<Edit>),
    Added(usize),
    Removed(usize),
}

type NodeOf<'a> = (&'a Page, usize);

/// `places` are those of the new page.
pub fn between(old: NodeOf<'_>, new: NodeOf<'_>, is_equal: bool, live: bool, places: &mut Places) -> Vec<Found> {
    let (old_inner, new_inner) = (inner_nodes(old.0, old.1), inner_nodes(new.0, new.1));
    let keeps_id = |(before, after)| !node(new.0, after).role.is_control() || old.0.id_of(before) == new.0.id_of(after);
    if is_equal && keeps_id((old.1, new.1)) && old_inner.clone().zip(new_inner.clone()).all(keeps_id) {
        return Vec::new();
    }
    let mut own = field_edits(old, new, live);
    if node(new.0, new.1).mark.is_none() {
        own.extend(text_edits(old, new, places));
    }
    let text_changed = !own.is_empty();
    let mut found = Vec::from_iter(text_changed.then_some(Found::Edited(new.1, own)));

    let labels = |page: &Page, nodes: std::ops::Range<usize>| -> Vec<String> {
        nodes.map(|index| format!("{}{}", node(page, index).role.label(), page.name_of(node(page, index)))).collect()
    };
    let (old_labels, new_labels) = (labels(old.0, old_inner.clone()), labels(new.0, new_inner.clone()));
    let hunks = Sequences::new(old_labels.iter().map(String::as_str), new_labels.iter().map(String::as_str)).hunks();
    let (mut before, mut after) = (old_inner.start, new_inner.start);
    for (old_hunk, new_hunk) in hunks.into_iter().chain([(old_labels.len()..old_labels.len(), 0..new_labels.len())]) {
        let (old_end, new_end) = (old_inner.start + old_hunk.end, new_inner.start + new_hunk.end);
        while before < old_end && after < new_end && node(old.0, before).role == node(new.0, after).role {
            let mut edits = field_edits((old.0, before), (new.0, after), live);
            // The line's own edit has already shown a name that is part of its text.
            let is_shown = text_changed && !new.0.flow.trim(node(new.0, after).text).is_empty();
            edits.retain(|edit| !(is_shown && matches!(&edit.field, Field::Named(key) if key == "name")));
            found.extend((!edits.is_empty()).then_some(Found::Edited(after, edits)));
            (before, after) = (before + 1, after + 1);
        }
        found.extend((before..old_end).map(Found::Removed).chain((after..new_end).map(Found::Added)));
        (before, after) = (old_end, new_end);
    }
    let same_targets = std::iter::once((old.1, new.1)).chain(old_inner.zip(new_inner)).all(|(before, after)| {
        target_as_written(old.0, node(old.0, before)) == target_as_written(new.0, node(new.0, after))
    });
    if found.is_empty() && !is_equal && same_targets {
        // Something that has no field of its own differs, such as where a link sits among equal words.
        found.extend([Found::Removed(old.1), Found::Added(new.1)]);
    }
    found
}

fn node(page: &Page, index: usize) -> &crate::page::SemanticNode {
    &page.nodes().all[index]
}

fn edit(field: Field, old: String, new: String) -> Option<Edit> {
    (old != new).then(|| Edit { field, excerpts: excerpts(&old, &new), old, new })
}

fn field_edits(old: NodeOf<'_>, new: NodeOf<'_>, live: bool) -> Vec<Edit> {
    let (before, after) = (fields(old, live), fields(new, live));
    let only_before = before.iter().filter(|(key, ..)| after.iter().all(|(other, ..)| other != key));
    let same_target = target_as_written(old.0, node(old.0, old.1)) == target_as_written(new.0, node(new.0, new.1));
    let keys = after.iter().chain(only_before).filter(|(key, ..)| !(same_target && matches!(&**key, "href" | "src")));
    keys.filter_map(|(key, _, if_absent)| {
        let value = |fields: &[(String, String, &str)]| {
            fields
                .iter()
                .find(|(other, ..)| other == key)
                .map_or((*if_absent).to_owned(), |(_, value, _)| value.clone())
        };
        edit(Field::Named(key.clone()), value(&before), value(&after))
    })
    .collect()
}

/// Each field's key and value, and the value to show where a node lacks it.
fn fields((page, index): NodeOf<'_>, live: bool) -> Vec<(String, String, &'static str)> {
    let node = node(page, index);
    let mut fields = Vec::new();
    let mut add = |key: &str, value: String, if_absent| fields.push((key.to_owned(), value, if_absent));
    if let (Role::Heading, BlockKind::Heading(level)) = (node.role, page.flow.blocks[node.block as usize].kind) {
        add("level", level.to_string(), "");
    }
    if node.mark.is_none() {
        return fields;
    }
    let name = page.name_of(node);
    add("name", name.to_string(), "");
    match node.role {
        Role::Image => add("src", page.image_source(node.element).unwrap_or_default().into(), ""),
        _ => add("href", page.link_target(node.element).unwrap_or_default().into(), ""),
    }
    if live && node.role.is_control() {
        add("id", page.id_of(index).to_string(), "");
    }
    for state in page.states_of(node, &name) {
        let key = if state.key == "value" { "value".to_owned() } else { format!("state.{}", state.key) };
        match state.value {
            StateValue::Flag(flag) => add(&key, flag.to_string(), if state.key == "expanded" { "" } else { "false" }),
            StateValue::Text(text) => add(&key, text, ""),
            StateValue::List(texts) => add(&key, texts.join(", "), ""),
        }
    }
    fields
}

fn text_edits(old: NodeOf<'_>, new: NodeOf<'_>, places: &mut Places) -> Vec<Edit> {
    let (before, after) = (words_of(old), words_of(new));
    if node(new.0, new.1).role != Role::Row {
        return Vec::from_iter(edit(Field::Text, before.trim().to_owned(), after.trim().to_owned()));
    }
    let (before, after): (Vec<_>, Vec<_>) = (before.split(CELL_BREAK).collect(), after.split(CELL_BREAK).collect());
    let edits = (0..before.len().max(after.len())).filter_map(|column| {
        let cell = |cells: &[&str]| cells.get(column).map_or("", |cell| cell.trim()).to_owned();
        edit(Field::Cell(places.column_name(new.1, column)), cell(&before), cell(&after))
    });
    edits.collect()
}

/// A line's text, with what is struck out marked as the view marks it.
fn words_of((page, index): NodeOf<'_>) -> String {
    struct Words<'a>(&'a Page, String);
    impl InlineSink<'_> for Words<'_> {
        fn open(&mut self, mark: usize) {
            if self.0.flow.marks[mark].kind == MarkKind::Struck {
                self.1.push_str("~~");
            }
        }
        fn text(&mut self, text: &str) {
            self.1.extend(text.split(OBJECT));
        }
        fn close(&mut self, mark: usize) {
            self.open(mark);
        }
    }
    let node = node(page, index);
    if page.flow.trim(node.text).is_empty() && node.role == Role::Heading {
        return page.name_of(node).into_owned();
    }
    let mut words = Words(page, String::new());
    page.flow.read_inline(&page.flow.blocks[node.block as usize], node.text, &mut words);
    words.1
}
