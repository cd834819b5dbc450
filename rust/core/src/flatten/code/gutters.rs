//! The line numbers beside a block of code.

use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};

pub(super) fn has_gutter_column(table: Node<'_>) -> bool {
    let first_cell = table.descendants().take(12).find(|node| matches!(node.tag(), Tag::Td | Tag::Th));
    first_cell.is_some_and(|cell| {
        let mut later =
            std::iter::successors(cell.next_sibling(), |node| node.next_sibling()).filter(|n| n.is_element());
        let has_pre = |cell: Node<'_>| cell.descendants().take(6).any(|node| node.tag() == Tag::Pre);
        let holds_code = |cell: Node<'_>| {
            has_pre(cell)
                || cell.attr(Attr::Class).is_some_and(|class| class.contains("code") || class.contains("line"))
        };
        later.next().is_some_and(holds_code) && (is_gutter(cell) || (has_pre(cell) && counts_lines(cell)))
    })
}

/// An element that is named as line numbers and holds nothing else. Names alone mislead: Prism puts one on the `pre`.
pub(super) fn is_gutter(element: Node<'_>) -> bool {
    const PARTS: [&str; 8] =
        ["lineno", "line-no", "linenum", "line-num", "line_num", "gutter", "blob-num", "ln-numbers"];
    let is_named = element.classes().any(|class| {
        ["ln", "lnt", "gl"].iter().any(|name| class.eq_ignore_ascii_case(name)) || mentions(class, &PARTS)
    });
    (is_named || has_inline_style(element, "user-select", "none"))
        && !matches!(element.tag(), Tag::Code)
        && element
            .descendants()
            .filter_map(Node::text)
            .all(|text| text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || matches!(c, '.' | ':' | '|')))
}

/// Whether an element's text is consecutive numbers and nothing else.
pub(super) fn counts_lines(element: Node<'_>) -> bool {
    let mut numbers =
        element.descendants().filter_map(Node::text).flat_map(str::split_whitespace).map(str::parse::<u64>);
    let Some(Ok(first)) = numbers.next() else { return false };
    numbers.zip(1..).all(|(number, offset)| number.ok() == first.checked_add(offset))
}

/// A line's number that no name gives away: it stands before the box that holds the line, and the next or the previous
/// row continues the count.
pub(super) fn is_unnamed_line_number(element: Node<'_>) -> bool {
    fn number_of(row: Node<'_>) -> Option<u32> {
        let cell = row.first_child()?;
        cell.next_sibling().filter(|&line| line.tag() == Tag::Div && Some(line) == row.last_child())?;
        cell.first_child().filter(|&text| Some(text) == cell.last_child())?.text()?.parse().ok()
    }
    let Some(row) = element.parent().filter(|row| row.first_child() == Some(element)) else { return false };
    number_of(row).is_some_and(|number| {
        let is_numbered =
            |row: Option<Node<'_>>, number: Option<u32>| number.is_some() && row.and_then(number_of) == number;
        is_numbered(row.next_sibling(), number.checked_add(1))
            || is_numbered(row.previous_sibling(), number.checked_sub(1))
    })
}

pub(super) fn has_inline_style(element: Node<'_>, property: &str, value: &str) -> bool {
    let mut declarations = element.attr(Attr::Style).unwrap_or_default().split(';').filter_map(|d| d.split_once(':'));
    declarations.any(|(name, given)| name.trim_end().ends_with(property) && given.trim() == value)
}
