//! Accessible names: <https://www.w3.org/TR/accname-1.2/#computation-steps>.

use std::borrow::Cow;

use super::mapping::{input_type, svg_title};
use super::phrase::collapse;
use super::references::is_labelable;
use super::value::button_label;
use super::widgets::{Widget, WidgetKind};
use super::{Names, Role, nearby};
use crate::dom::{Attr, Namespace, Node, Tag};

impl<'a> Names<'a> {
    /// The element's accessible name, with its whitespace collapsed. Empty where it has none.
    pub fn name(self, node: Node<'a>, role: Role) -> Cow<'a, str> {
        if let Some(widget) = self.references.widget(node).filter(|widget| widget.element == node.id()) {
            return self.widget_name(node, widget).unwrap_or_default();
        }
        if let Some(name) = self.references.widgets().and_then(|widgets| widgets.name(node.id())) {
            return name.into();
        }
        let from_content = role.is_named_by_content();
        // A drawn select's `aria-label` is often its value.
        let is_drawn_select = role == Role::Combobox && !is_labelable(node) && node.dom().is_captured();
        self.labelled_by(node)
            .or_else(|| is_drawn_select.then(|| self.native_name(node))?)
            .or_else(|| node.attr(Attr::AriaLabel).and_then(collapse))
            .or_else(|| self.native_name(node))
            .or_else(|| from_content.then(|| self.visible_text(node))?)
            .or_else(|| from_content.then(|| self.replaced_text(node))?)
            .or_else(|| node.attr(Attr::Title).and_then(collapse))
            .or_else(|| placeholder(node))
            .or_else(|| default_name(node).map(Cow::Borrowed))
            .unwrap_or_default()
    }

    /// A widget's own `aria-labelledby` often points at its value, and its `title` repeats it, so both come late.
    fn widget_name(self, element: Node<'a>, widget: &Widget) -> Option<Cow<'a, str>> {
        let field = element.dom().node(widget.field);
        let by_label = || self.text_of_labels(element, self.references.labels(element));
        let by_author =
            |node: Node<'a>| self.labelled_by(node).or_else(|| node.attr(Attr::AriaLabel).and_then(collapse));
        let frame_title = || {
            collapse(
                element.dom().scope_owner(element.scope()).filter(|_| element.tag() == Tag::Body)?.attr(Attr::Title)?,
            )
        };
        match widget.kind {
            WidgetKind::Select { .. } if field != element => {
                by_author(field).or_else(by_label).or_else(|| element.attr(Attr::AriaLabel).and_then(collapse))
            }
            // The `aria-label` of its input may only say what a click does, as "Open" does.
            WidgetKind::Select { .. } => {
                self.labelled_by(field).or_else(by_label).or_else(|| by_author(field)).or_else(|| placeholder(field))
            }
            WidgetKind::Editor(_) => nearby::replaced_textarea(element)
                .and_then(|textarea| self.native_name(textarea).or_else(|| by_author(textarea)))
                .or_else(|| by_author(element))
                .or_else(by_label)
                .or_else(|| {
                    nearby::label(element, false, self.styles)
                        .filter(|label| label.is_label_element)
                        .map(|label| label.text.into())
                })
                .or_else(|| by_author(field))
                .or_else(|| element.attr(Attr::Title).and_then(collapse))
                .or_else(|| placeholder(field))
                .or_else(frame_title),
        }
    }

    /// <https://www.w3.org/TR/html-aam-1.0/#accessible-name-computations-by-html-element>
    fn native_name(self, node: Node<'a>) -> Option<Cow<'a, str>> {
        let child = |tag| self.text_of_labels(node, node.children().find(|child| child.tag() == tag).into_iter());
        match node.tag() {
            _ if node.namespace() == Namespace::Svg => svg_title(node).and_then(collapse),
            _ if is_labelable(node) || self.references.is_drawn_field(node) => {
                self.text_of_labels(node, self.references.labels(node)).or_else(|| button_label(node))
            }
            Tag::Img | Tag::Area => node.attr(Attr::Alt).and_then(collapse),
            Tag::Option | Tag::Optgroup => node.attr(Attr::Label).and_then(collapse),
            Tag::Fieldset => child(Tag::Legend),
            Tag::Figure => child(Tag::Figcaption),
            Tag::Table => child(Tag::Caption),
            _ => None,
        }
    }
}

pub(super) fn placeholder<'a>(node: Node<'a>) -> Option<Cow<'a, str>> {
    let native = node.attr(Attr::Placeholder).filter(|_| matches!(node.tag(), Tag::Input | Tag::Textarea));
    native.or_else(|| node.attr_named("aria-placeholder")).and_then(collapse)
}

/// What a browser calls an element that the page left without words.
fn default_name(node: Node) -> Option<&'static str> {
    match input_type(node) {
        "image" => Some("Submit"),
        "file" => Some("Choose File"),
        _ => None,
    }
}
