//! Code and rich-text editors, with their text.
//!
//! An editor is either an element that the browser lets a person edit, or a box that draws lines of its own and takes
//! the keys through an input that is kept out of sight at the caret.

use std::iter::once;

use super::{Widget, WidgetKind, Widgets};
use crate::dom::{Attr, Computed, Dom, Node, NodeId, Rect, Tag};
use crate::semantics::aria::drawn::{below, bounds, computed, conceals, drawn, floats, has_class_word};
use crate::semantics::aria::mapping::{declared_role, is_editing_host};
use crate::semantics::aria::{Role, role};
use crate::style::Styles;

/// Rich text that is longer is printed as the page's other text is, so that a budget can cut it.
const LONGEST_VALUE: usize = 1500;
/// Stands for the lines that an editor has not drawn, because they are scrolled out of view.
const UNDRAWN_LINES: &str = "…";
const MOST_BLANK_LINES: usize = 100;
const LEAST_BOX: (f32, f32) = (60.0, 12.0);

#[derive(Debug)]
pub enum EditorText {
    Code(String),
    /// Short prose, a line for each paragraph.
    Plain(String),
    /// The start of a text that is long, or has headings, lists, links or tables. Its elements are read as usual.
    Rich(String),
}

pub fn find(dom: &Dom, styles: &Styles, widgets: &mut Widgets) {
    let root = dom.root();
    let mut next = root.first_child();
    while let Some(node) = next {
        let found = match node.is_element() {
            true => around_caret(node, styles, widgets)
                .or_else(|| is_edited(node).then(|| (node, edited_text(node, styles)))),
            false => None,
        };
        // Nothing in an editor is looked at twice.
        next = match found {
            Some((outer, text)) => {
                let kept = if outer == node { Vec::new() } else { controls_in(outer, node) };
                let is_code = matches!(text, EditorText::Code(_));
                let with_numbers =
                    node.parent().filter(|&parent| outer == node && is_code && adds_only_line_numbers(parent, node));
                let (replaced, kind) = (with_numbers.unwrap_or(outer).id(), WidgetKind::Editor(text));
                widgets.add(Widget { root: replaced, element: outer.id(), field: node.id(), kind, kept });
                outer.next_outside(root)
            }
            None => node.first_child().or_else(|| node.next_outside(root)),
        };
    }
}

fn adds_only_line_numbers(parent: Node, editor: Node) -> bool {
    let is_number =
        |part: Node| part.text().is_none_or(|text| !text.contains(char::is_alphabetic)) && !role(part).is_field();
    let is_gutter =
        |other: Node| other.attr_is(Attr::AriaHidden, "true") && other.descendants().take(2000).all(is_number);
    parent.child_elements().nth(8).is_none()
        && parent.children().all(|other| other == editor || other.is_known_blank() || is_gutter(other))
}

/// The computed style also tells of an `EditContext` and of `designMode`, which have no attribute.
fn is_edited(element: Node) -> bool {
    let is_writable = computed(element, Computed::UserModify).starts_with("read-write");
    (is_writable || (element.has_attr(Attr::Contenteditable) && is_editing_host(element)))
        && !matches!(element.tag(), Tag::Html | Tag::Input | Tag::Textarea | Tag::Td | Tag::Th)
        && (declared_role(element).is_none_or(|declared| !declared.is_control() || declared == Role::Textbox))
        && drawn(element).is_some()
        && !once(element).chain(element.ancestors()).take(3).any(conceals)
}

fn is_monospace(node: Node) -> bool {
    let family = computed(node, Computed::FontFamily).to_ascii_lowercase();
    ["mono", "courier", "consolas", "menlo"].iter().any(|name| family.contains(name))
}

/// The box and the lines of the editor whose keys this element takes, if it is such an input.
fn around_caret<'a>(input: Node<'a>, styles: &Styles, widgets: &Widgets) -> Option<(Node<'a>, EditorText)> {
    if input.tag() != Tag::Textarea && !input.attr_is(Attr::Role, "textbox") {
        return None;
    }
    let is_large = |own: Rect| own.width >= LEAST_BOX.0 && own.height >= LEAST_BOX.1;
    let mut layers = once(input).chain(input.ancestors().take(1));
    let is_at_caret = layers.clone().any(floats)
        && layers.any(|layer| conceals(layer) || bounds(layer).is_some_and(|own| own.width < LEAST_BOX.0));
    let outer = input.ancestors().take(4).find(|&outer| drawn(outer).is_some_and(is_large)).filter(|_| is_at_caret)?;
    let has_text_cursor = |node: Node| {
        node != input
            && computed(node, Computed::Cursor) == "text"
            && (is_monospace(node)
                || node.tag() == Tag::Canvas
                || (node.tag() == Tag::Pre && computed(input, Computed::Visibility) == "visible"))
    };
    let is_editor = bounds(input).is_some()
        && !matches!(outer.tag(), Tag::Html | Tag::Body | Tag::Form | Tag::Main)
        && once(outer).chain(below(outer, 2000, |_| false)).any(has_text_cursor);
    let lines = is_editor.then(|| drawn_lines(outer, input, styles, widgets))?;
    // A terminal may paint its text, which must not pass for having none.
    let is_painted = lines.is_empty()
        && below(outer, 200, |_| false)
            .any(|part| part.tag() == Tag::Canvas && computed(part, Computed::Cursor) == "text");
    Some((outer, EditorText::Code(if is_painted { UNDRAWN_LINES.into() } else { lines })))
}

/// The lines from top to bottom, which is not their order in the tree. Line numbers have another cursor.
fn drawn_lines(outer: Node, input: Node, styles: &Styles, widgets: &Widgets) -> String {
    let is_left_out = |node: Node| {
        node == input
            || node.tag() == Tag::Textarea
            || widgets.replacing(node.id()).is_some()
            || (node.is_element() && (is_panel(node) || has_class_word(node, &["placeholder"])))
    };
    let is_code = |&node: &Node| {
        node.text().is_some()
            && bounds(node).is_some()
            && computed(node, Computed::Cursor) == "text"
            && !styles.is_hidden(node)
    };
    let mut lines: Vec<(Node, Rect, String)> = Vec::new();
    for text in below(outer, usize::MAX, is_left_out).filter(is_code) {
        let Some((line, own)) =
            text.ancestors().filter(|&above| !is_inline(above)).find_map(|line| Some((line, bounds(line)?)))
        else {
            continue;
        };
        if lines.last().is_none_or(|last| last.0 != line) {
            lines.push((line, own, String::new()));
        }
        lines.last_mut().into_iter().for_each(|last| push_code(&mut last.2, text.data()));
    }
    lines.retain(|line| !line.2.trim().is_empty());
    lines.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
    let (Some(first), Some(last), Some(view)) = (lines.first(), lines.last(), bounds(outer)) else {
        return String::new();
    };
    let height = lines.iter().map(|line| line.1.height).fold(f32::MAX, f32::min).max(1.0);
    let sheets = || first.0.ancestors().take_while(|&above| above != outer).filter_map(bounds);
    let mut out = Vec::new();
    if first.1.y <= view.y + 1.0 && sheets().any(|sheet| sheet.y < first.1.y - height) {
        out.push(UNDRAWN_LINES);
    }
    let mut end = first.1.y;
    for (_, own, text) in &lines {
        let blank = (((own.y - end) / height).round() as usize).min(MOST_BLANK_LINES);
        out.extend(std::iter::repeat_n("", blank).chain([text.trim_end()]));
        end = own.bottom();
    }
    if last.1.bottom() > view.bottom() - 1.0
        && sheets().any(|sheet| sheet.bottom() > last.1.bottom().max(view.bottom()) + 4.0 * height)
    {
        out.push(UNDRAWN_LINES);
    }
    out.join("\n")
}

fn is_inline(element: Node) -> bool {
    matches!(computed(element, Computed::Display), "" | "inline" | "inline-block" | "inline-flex" | "contents")
}

/// Editors draw spaces as no-break spaces, and hold empty lines open with a character of no width.
fn push_code(out: &mut String, text: &str) {
    out.extend(
        text.chars().filter(|c| !matches!(c, '\u{200b}' | '\u{feff}')).map(|c| if c == '\u{a0}' { ' ' } else { c }),
    );
}

fn is_panel(element: Node) -> bool {
    matches!(declared_role(element), Some(Role::Listbox | Role::Menu | Role::Dialog | Role::Tooltip))
}

/// The editor's suggestions, and the fields and buttons of its search panel.
fn controls_in(outer: Node, input: Node) -> Vec<NodeId> {
    let is_control = |node: Node| node.is_element() && (is_panel(node) || role(node).is_control());
    let inside =
        below(outer, usize::MAX, |node| node.parent().is_some_and(|parent| parent != outer && is_control(parent)));
    let is_in_view = |node: Node| {
        drawn(node).is_some_and(|own| own.width > 8.0 && bounds(outer).is_some_and(|view| own.bottom() > view.y))
    };
    inside
        .filter(|&node| node != input && node.tag() != Tag::Textarea && is_control(node) && is_in_view(node))
        .map(Node::id)
        .collect()
}

fn edited_text(host: Node, styles: &Styles) -> EditorText {
    const START_CHARS: usize = 60;
    let is_placeholder = |node: Node| {
        node.attr_is(Attr::Contenteditable, "false")
            && (node.attr_is(Attr::AriaHidden, "true") || has_class_word(node, &["placeholder"]) || floats(node))
    };
    let is_code = is_monospace(host) && computed(host, Computed::WhiteSpace) != "normal";
    let (mut text, mut has_structure) = (String::new(), false);
    let (mut line, mut is_line_open) = (host, false);
    for node in below(host, usize::MAX, is_placeholder).filter(|&node| bounds(node).is_some()) {
        // The editor of a long file leaves an empty box in place of the lines that are far out of view.
        let is_gap = is_code
            && node.is_element()
            && node.first_child().is_none()
            && bounds(node).is_some_and(|own| own.height > 100.0);
        has_structure |= node.is_element() && !matches!(role(node), Role::Generic | Role::Code | Role::Presentation)
            || node.tag() == Tag::Pre;
        if node.text().is_none() && node.tag() != Tag::Br && !is_gap || styles.is_hidden(node) {
            continue;
        }
        let own_line = once(node)
            .chain(node.ancestors())
            .find(|&above| above == host || (above.is_element() && !is_inline(above)))
            .unwrap_or(host);
        if std::mem::replace(&mut line, own_line) != own_line && is_line_open {
            text.push('\n');
        }
        is_line_open = node.tag() != Tag::Br;
        match node.text() {
            Some(words) if computed(node, Computed::WhiteSpace) == "normal" => {
                push_code(&mut text, &words.replace('\n', " "))
            }
            Some(words) => push_code(&mut text, words),
            None => text.push_str(if is_gap { UNDRAWN_LINES } else { "\n" }),
        }
    }
    text.truncate(text.trim_end().len());
    match () {
        () if is_code => EditorText::Code(text),
        () if text.len() <= LONGEST_VALUE && !has_structure => EditorText::Plain(text),
        () => {
            let start: String = text.trim_start().chars().take_while(|&c| c != '\n').take(START_CHARS).collect();
            EditorText::Rich(if start.len() < text.trim_start().len() { start + "…" } else { start })
        }
    }
}
