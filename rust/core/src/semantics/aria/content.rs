//! A name from what an element holds: <https://www.w3.org/TR/accname-1.2/#comp_name_from_content>.

use std::borrow::Cow;
use std::collections::HashSet;

use super::mapping::declared_role;
use super::phrase::clip;
use super::reader::{LABEL_CHARS, NameReader, Reveal, is_few_words};
use super::{Names, Role};
use crate::dom::{Attr, Node};
use crate::style::Visibility;

impl<'a> Names<'a> {
    pub(super) fn labelled_by(self, node: Node<'a>) -> Option<Cow<'a, str>> {
        let ids = node.attr(Attr::AriaLabelledby)?;
        // A select names itself so that its value is read out, but the view prints that apart.
        let is_select = node.dom().is_captured() && declared_role(node) == Some(Role::Combobox);
        self.text_of_labels(node, self.referenced(node, ids).filter(|&label| !(is_select && label == node)))
    }

    /// What a reader sees inside the element. Words under `aria-hidden` stay, lest they be lost, unless the rest says them.
    pub(super) fn visible_text(self, node: Node<'a>) -> Option<Cow<'a, str>> {
        let mut reader = NameReader::unlimited(self, node);
        reader.read_children(node, Reveal::Nothing);
        if !reader.read_aria_hidden {
            return reader.finish();
        }
        let seen = reader.finish()?;
        let mut strict = NameReader::unlimited(self, node);
        strict.obeys_aria_hidden = true;
        strict.read_children(node, Reveal::Nothing);
        Some(strict.finish().filter(|spoken| words(&seen).is_subset(&words(spoken))).unwrap_or(seen))
    }

    /// The few words that a picture has taken the place of.
    pub(super) fn replaced_text(self, node: Node<'a>) -> Option<Cow<'a, str>> {
        let mut reader = NameReader::limited(self, node);
        reader.read_children(node, Reveal::Replaced);
        reader.finish().filter(|text| is_few_words(text))
    }

    /// The text of those of the listed elements that can be seen.
    pub(super) fn visible_text_of(self, from: Node<'a>, ids: &'a str) -> Option<Cow<'a, str>> {
        self.text_of_labels(from, self.referenced(from, ids).filter(|&node| !self.is_out_of_sight(node)))
    }

    fn referenced(self, from: Node<'a>, ids: &'a str) -> impl Iterator<Item = Node<'a>> {
        ids.split_ascii_whitespace().filter_map(move |id| self.references.by_id(from, id))
    }

    pub(super) fn text_of_labels(
        self,
        named: Node<'a>,
        labels: impl Iterator<Item = Node<'a>>,
    ) -> Option<Cow<'a, str>> {
        let mut reader = NameReader::limited(self, named);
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
        reader.finish().map(|text| clip(text, LABEL_CHARS))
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
