//! Keeps the footnotes that the content refers to.

use rustc_hash::FxHashSet;

use super::hints::Hints;
use super::measurements::Measurements;
use crate::base::text::mentions;
use crate::dom::{Attr, NodeId};
use crate::flatten::{FlatPage, Flow, MarkKind};
use crate::semantics::aria::Role;

const MOST_MARKER_BYTES: usize = 6;
/// Notes that nothing links to come this soon after the content.
const MOST_PASSAGES_BETWEEN: usize = 3;

pub fn keep(page: &FlatPage<'_>, measured: &Measurements, kept: &mut [bool]) {
    keep_numbered(page.flow, measured, kept);
    keep_linked(page, measured, kept);
    keep_named(page, measured, kept);
}

/// Keeps what is called footnotes and follows the content, since a script or a font may be all that marks the places.
fn keep_named(page: &FlatPage<'_>, measured: &Measurements, kept: &mut [bool]) {
    let Measurements { passages, tree, markups, .. } = measured;
    let follows_content = |kept: &[bool], at: usize| kept[at.saturating_sub(MOST_PASSAGES_BETWEEN)..at].contains(&true);
    let is_named = |&element: &NodeId| {
        let mut names =
            [Attr::Class, Attr::Id, Attr::Role].into_iter().filter_map(|key| page.dom.node(element).attr(key));
        names.any(|name| mentions(name, &["footnotes", "endnotes"]))
    };
    let mut done = 0;
    for (part, markup) in tree.parts.iter().zip(markups) {
        if markup.hints.contains(Hints::NOTE)
            && part.passages.start >= done
            && follows_content(kept, part.passages.start as usize)
            && tree.elements[part.elements.range()].iter().any(is_named)
        {
            kept[part.passages.range()].fill(true);
            done = part.passages.end;
        }
    }
    for (index, passage) in passages.all.iter().enumerate() {
        let text = page.flow.str(page.flow.blocks[passage.block as usize].text);
        kept[index] |= text.starts_with(['¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹']) && follows_content(kept, index);
    }
}

/// Keeps the notes that start with a number or sign that stands raised, or in brackets as a link, in the content.
fn keep_numbered(flow: &Flow, measured: &Measurements, kept: &mut [bool]) {
    let mut wanted = FxHashSet::default();
    let mut last_kept = 0;
    for (index, passage) in measured.passages.all.iter().enumerate() {
        let block = &flow.blocks[passage.block as usize];
        if kept[index] {
            last_kept = index;
            let in_text = flow
                .marks_of(block)
                .iter()
                .filter(|mark| mark.text.start > block.text.start && mark.text.len() <= MOST_MARKER_BYTES);
            let markers = in_text
                .filter(|mark| mark.kind == MarkKind::Superscript || flow.str(mark.text).starts_with(['[', '*', '†']));
            wanted.extend(markers.filter_map(|mark| leading_marker(flow.str(mark.text))));
        } else if !wanted.is_empty() && !measured.is_menu_link[index] {
            let is_named = measured.is_in(index, Hints::NOTE);
            let is_near = index - last_kept <= MOST_PASSAGES_BETWEEN
                && passage.amounts.linked * 2 < passage.amounts.size
                && passage.words.len() > 3;
            let number = flow.item_number(passage.block as usize).map(|number| number.to_string());
            let marker = number.as_deref().or_else(|| leading_marker(flow.str(flow.trim(block.text))));
            let is_wanted = marker.is_some_and(|marker| wanted.contains(marker));
            // The number of a note may be a block of its own.
            let follows_number =
                is_named && last_kept + 1 == index && measured.passages.all[last_kept].words.len() <= 1;
            if (is_wanted && (is_named || is_near) && passage.amounts.headings == 0) || follows_number {
                (kept[index], last_kept) = (true, index);
            }
        }
    }
}

/// The number or sign that a text starts with, without its brackets.
fn leading_marker(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(['[', '(', '^', ' ']);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '*' | '†' | '‡'));
    Some(&text[..text.len() - rest.len()]).filter(|marker| (1..=3).contains(&marker.len()))
}

/// Keeps the notes that the content refers to by a link such as `[1]` or `*`.
fn keep_linked(page: &FlatPage<'_>, measured: &Measurements, kept: &mut [bool]) {
    const MOST_PASSAGES: usize = 5;
    let (flow, tree) = (page.flow, &measured.tree);
    let mut wanted = FxHashSet::default();
    for part in tree.parts.iter().filter(|part| part.passages.len() <= MOST_PASSAGES) {
        let Some(first) = measured.passages.all.get(part.passages.start as usize) else { continue };
        let marks = flow.marks_of(&flow.blocks[first.block as usize]);
        // A note's id is on its own element, or on the link back that opens it.
        let mut elements = tree.elements[part.elements.range()].iter().chain(marks.first().map(|mark| &mark.element));
        let is_wanted = |&element| {
            [Attr::Id, Attr::Name]
                .into_iter()
                .filter_map(|key| page.dom.node(element).attr(key))
                .any(|id| wanted.contains(id))
        };
        if !wanted.is_empty() && first.amounts.headings == 0 && elements.any(is_wanted) {
            kept[part.passages.range()].fill(true);
        } else if part.passages.len() == 1
            && kept[part.passages.start as usize]
            && first.amounts.linked * 2 < first.amounts.size
        {
            let is_marker =
                |text: &str| text.len() <= MOST_MARKER_BYTES && text.chars().filter(|c| c.is_alphabetic()).count() <= 1;
            let links = marks.iter().filter(|mark| matches!(mark.kind, MarkKind::Control { role: Role::Link, .. }));
            let markers = links.filter(|link| is_marker(flow.str(link.text)));
            wanted.extend(markers.filter_map(|link| page.dom.node(link.element).attr(Attr::Href)?.strip_prefix('#')));
        }
    }
}
