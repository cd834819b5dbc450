//! Accessible names: <https://www.w3.org/TR/accname-1.2/#computation-steps>.

use std::borrow::Cow;
use std::collections::HashSet;

use super::content::{Reader, Reveal};
use super::index::is_labelable;
use super::mapping::{input_type, svg_title};
use super::phrase::{clip, collapse};
use super::{Index, Role, shown_value};
use crate::dom::{Attr, Namespace, Node, Tag};
use crate::style::{Styles, Visibility};

/// Where a name taken from another element stops. Any number of controls can point at one long element.
pub(super) const BORROWED_CHARS: usize = 200;

/// The most that text put out of sight behind a picture may add: enough for a label, too little for a prompt.
const REPLACED_WORDS: usize = 6;
const REPLACED_BYTES: usize = 60;

/// Gives the names and states of one page's elements.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub(super) styles: &'a Styles,
    pub(super) index: &'a Index,
}

impl<'a> Names<'a> {
    pub fn new(styles: &'a Styles, index: &'a Index) -> Self {
        Self { styles, index }
    }

    /// The element's accessible name, with its whitespace collapsed. Empty where it has none.
    pub fn name(self, node: Node<'a>, role: Role) -> Cow<'a, str> {
        let from_content = role.is_named_by_content();
        self.labelled_by(node)
            .or_else(|| node.attr(Attr::AriaLabel).and_then(collapse))
            .or_else(|| self.native_name(node))
            .or_else(|| from_content.then(|| self.visible_text(node))?)
            .or_else(|| from_content.then(|| self.replaced_text(node))?)
            .or_else(|| node.attr(Attr::Title).and_then(collapse))
            .or_else(|| placeholder(node))
            .or_else(|| default_name(node).map(Cow::Borrowed))
            .unwrap_or_default()
    }

    pub(super) fn labelled_by(self, node: Node<'a>) -> Option<Cow<'a, str>> {
        let ids = node.attr(Attr::AriaLabelledby)?;
        self.text_of_labels(node, self.referenced(node, ids))
    }

    /// <https://www.w3.org/TR/html-aam-1.0/#accessible-name-computations-by-html-element>
    fn native_name(self, node: Node<'a>) -> Option<Cow<'a, str>> {
        let child = |tag| self.text_of_labels(node, node.children().find(|child| child.tag() == tag).into_iter());
        match node.tag() {
            _ if node.namespace() == Namespace::Svg => svg_title(node).and_then(collapse),
            _ if is_labelable(node) => {
                self.text_of_labels(node, self.index.labels(node)).or_else(|| button_label(node))
            }
            Tag::Img | Tag::Area => node.attr(Attr::Alt).and_then(collapse),
            Tag::Option | Tag::Optgroup => node.attr(Attr::Label).and_then(collapse),
            Tag::Fieldset => child(Tag::Legend),
            Tag::Figure => child(Tag::Figcaption),
            Tag::Table => child(Tag::Caption),
            _ => None,
        }
    }

    /// What a reader sees inside the element. Words under `aria-hidden` stay, lest they be lost, unless the rest says them.
    pub(super) fn visible_text(self, node: Node<'a>) -> Option<Cow<'a, str>> {
        let mut reader = Reader::own(self, node);
        reader.read_children(node, Reveal::Nothing);
        if !reader.read_aria_hidden {
            return reader.finish();
        }
        let seen = reader.finish()?;
        let mut strict = Reader::own(self, node);
        strict.obeys_aria_hidden = true;
        strict.read_children(node, Reveal::Nothing);
        Some(strict.finish().filter(|spoken| words(&seen).is_subset(&words(spoken))).unwrap_or(seen))
    }

    /// The few words that a picture has taken the place of.
    fn replaced_text(self, node: Node<'a>) -> Option<Cow<'a, str>> {
        let mut reader = Reader::borrowing(self, node);
        reader.read_children(node, Reveal::Replaced);
        reader.finish().filter(|text| is_few_words(text))
    }

    /// The text of those of the listed elements that can be seen.
    pub(super) fn visible_text_of(self, from: Node<'a>, ids: &'a str) -> Option<Cow<'a, str>> {
        self.text_of_labels(from, self.referenced(from, ids).filter(|&node| !self.is_out_of_sight(node)))
    }

    fn referenced(self, from: Node<'a>, ids: &'a str) -> impl Iterator<Item = Node<'a>> {
        ids.split_ascii_whitespace().filter_map(move |id| self.index.by_id(from, id))
    }

    fn text_of_labels(self, named: Node<'a>, labels: impl Iterator<Item = Node<'a>>) -> Option<Cow<'a, str>> {
        let mut reader = Reader::borrowing(self, named);
        for label in labels {
            // A label that is itself hidden counts whole; a visible one counts without its hidden parts.
            let reveal = if label != named && self.is_out_of_sight(label) { Reveal::All } else { Reveal::Nothing };
            if !reader.read(label, reveal) && reveal == Reveal::Nothing {
                reader.read_replaced(label);
            }
            if reader.is_spent() {
                break;
            }
        }
        reader.finish().map(|text| clip(text, BORROWED_CHARS))
    }

    fn is_out_of_sight(self, node: Node) -> bool {
        self.styles.of(node.id()).text_hidden.is_some() || self.styles.is_hidden(node)
    }

    pub(super) fn starts_hidden(self, node: Node) -> bool {
        matches!(self.styles.of(node.id()).visibility, Visibility::Hidden(_))
    }
}

fn words(text: &str) -> HashSet<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

pub(super) fn is_few_words(text: &str) -> bool {
    text.len() <= REPLACED_BYTES && text.split(' ').count() <= REPLACED_WORDS
}

/// The words on an `input` that is a button.
pub(super) fn button_label<'a>(input: Node<'a>) -> Option<Cow<'a, str>> {
    match input_type(input) {
        "image" => [Attr::Alt, Attr::Value].into_iter().find_map(|key| collapse(input.attr(key)?)),
        "button" | "reset" | "submit" => match shown_value(input)? {
            Cow::Borrowed(label) => collapse(label),
            owned => Some(owned),
        },
        _ => None,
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
