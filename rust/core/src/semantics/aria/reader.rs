//! Gathers the words of a subtree for a name, within a budget where they are another element's.

use std::borrow::Cow;
use std::iter::successors;

use super::guessed::is_ligature_icon;
use super::mapping::{declared_role, svg_title};
use super::phrase::{Phrase, collapse};
use super::value::{button_label, range_value};
use super::{Names, Role, role, shown_value};
use crate::dom::{Attr, Namespace, Node, Tag};
use crate::semantics::html::is_block_tag;
use crate::semantics::math;
use crate::semantics::values::currency::COMMON_SIGNS;
use crate::style::{Display, Hidden, Visibility};

/// Where a name taken from another element stops. Any number of controls can point at one long element.
pub(super) const LABEL_CHARS: usize = 200;

/// The most that text put out of sight behind a picture may add: enough for a label, too little for a prompt.
const REPLACED_WORDS: usize = 6;
const REPLACED_BYTES: usize = 60;

/// The work that one name may spend on other elements, in bytes read.
const LABEL_BUDGET: usize = 8_000;
/// What a visit to a node, or a look at one of its attributes, counts for.
const STEP_COST: usize = 8;

pub(super) fn is_few_words(text: &str) -> bool {
    text.len() <= REPLACED_BYTES && text.split(' ').count() <= REPLACED_WORDS
}

/// How much hidden text enters a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reveal {
    Nothing,
    /// Text that makes way for a picture, or is marked as decoration.
    Replaced,
    All,
}

impl Reveal {
    fn shows(self, hidden: Option<Hidden>) -> bool {
        match hidden {
            None => true,
            Some(Hidden::NeverRendered | Hidden::Noscript) => false,
            Some(Hidden::FontSize | Hidden::TextIndent | Hidden::OffScreen | Hidden::Clipped) => self != Self::Nothing,
            Some(_) => self == Self::All,
        }
    }
}

/// Walks subtrees without recursion and gathers their words.
pub(super) struct NameReader<'a> {
    names: Names<'a>,
    /// The element whose name is sought. It adds no value to its own label.
    named: Node<'a>,
    phrase: Phrase<'a>,
    /// What is left to spend, where the text is another element's. Such a reader follows no further references.
    budget: Option<usize>,
    /// The open elements that have a `title`, and the phrase's length when each was entered.
    titled: Vec<(Node<'a>, usize)>,
    /// Whether to leave out all that is under `aria-hidden`, as AccName does.
    pub obeys_aria_hidden: bool,
    /// Whether anything under `aria-hidden` was read.
    pub read_aria_hidden: bool,
}

impl<'a> NameReader<'a> {
    pub fn unlimited(names: Names<'a>, named: Node<'a>) -> Self {
        Self {
            names,
            named,
            phrase: Phrase::default(),
            budget: None,
            titled: Vec::new(),
            obeys_aria_hidden: false,
            read_aria_hidden: false,
        }
    }

    pub fn limited(names: Names<'a>, named: Node<'a>) -> Self {
        Self { budget: Some(LABEL_BUDGET), ..Self::unlimited(names, named) }
    }

    pub fn finish(self) -> Option<Cow<'a, str>> {
        self.phrase.finish()
    }

    pub fn is_spent(&self) -> bool {
        self.budget.is_some_and(|left| left == 0 || self.phrase.len() > LABEL_CHARS * char::MAX.len_utf8())
    }

    /// Adds a text of its own, and tells whether there was one.
    fn add(&mut self, text: Option<Cow<'a, str>>) -> bool {
        text.map(|text| self.phrase.push_apart(text)).is_some()
    }

    /// Reads an element and what it holds, and tells whether that gave any words.
    pub fn read(&mut self, element: Node<'a>, reveal: Reveal) -> bool {
        let length = self.phrase.len();
        self.phrase.space();
        // Finding a label, and whether it is hidden, takes a walk up the tree.
        self.spend(16 * STEP_COST);
        if self.can_afford_attributes(element) && self.open(element, reveal) {
            self.read_children(element, reveal);
            self.close(element);
        }
        self.phrase.len() > length
    }

    /// Reads an element again for the few words that a picture has replaced, on what is left of the budget.
    pub fn read_replaced(&mut self, element: Node<'a>) {
        let mut again = Self { budget: self.budget, ..Self::unlimited(self.names, self.named) };
        again.read(element, Reveal::Replaced);
        self.budget = again.budget;
        self.add(again.finish().filter(|text| is_few_words(text)));
    }

    pub fn read_children(&mut self, root: Node<'a>, reveal: Reveal) {
        let Some(mut node) = root.first_child() else { return };
        while !self.is_spent() {
            if self.enter(node, reveal) {
                if let Some(child) = node.first_child() {
                    node = child;
                    continue;
                }
                self.close(node);
            }
            node = loop {
                if let Some(sibling) = node.next_sibling() {
                    break sibling;
                }
                let Some(parent) = node.parent().filter(|&parent| parent != root) else { return };
                self.close(parent);
                node = parent;
            };
        }
    }

    /// Reads a node below the root, and tells whether its children are to be read.
    fn enter(&mut self, node: Node<'a>, reveal: Reveal) -> bool {
        let styles = self.names.styles;
        if node.is_known_blank() && self.budget.is_none() {
            self.phrase.space();
            return false;
        }
        if let Some(text) = node.text() {
            let text = self.affordable(text);
            if node
                .parent()
                .is_some_and(|parent| reveal.shows(styles.of(parent.id()).text_hidden) && !self.is_folded(node))
            {
                self.phrase.push(text);
            } else {
                self.phrase.space();
            }
            return false;
        }
        if !self.can_afford_attributes(node) || !node.is_element() || node == self.named {
            return false;
        }
        let is_shown = match styles.of(node.id()).visibility {
            Visibility::Hidden(why) => reveal.shows(Some(why)),
            Visibility::Collapsed | Visibility::CollapsedMenu => reveal == Reveal::All || node.tag() == Tag::Details,
            Visibility::Visible => !self.is_folded(node),
            Visibility::ScreenReaderOnly => {
                self.phrase.space();
                true
            }
        };
        is_shown && !self.is_left_out(node, reveal) && self.open(node, reveal)
    }

    /// Whether the element is no part of the name of what holds it.
    fn is_left_out(&mut self, element: Node, reveal: Reveal) -> bool {
        if reveal == Reveal::All || !element.attr_keys().any(|key| matches!(key, Attr::Role | Attr::AriaHidden)) {
            return false;
        }
        let is_for_screen_readers =
            |node: Node| self.names.styles.of(node.id()).visibility == Visibility::ScreenReaderOnly;
        let has_screen_reader_copy = || {
            let before = successors(element.previous_sibling(), |node| node.previous_sibling()).take(2);
            before
                .chain(successors(element.next_sibling(), |node| node.next_sibling()).take(2))
                .any(is_for_screen_readers)
        };

        let is_aria_hidden = reveal == Reveal::Nothing && element.attr_is(Attr::AriaHidden, "true");
        let is_left_out = is_widget(element)
            || (is_aria_hidden && (self.obeys_aria_hidden || is_decoration(element) || has_screen_reader_copy()));
        self.read_aria_hidden |= is_aria_hidden && !is_left_out;
        is_left_out
    }

    /// Whether the node is in the part of a closed `details` that does not show.
    fn is_folded(&self, node: Node) -> bool {
        let is_closed = |parent: Node| parent.tag() == Tag::Details && !parent.has_attr(Attr::Open);
        node.parent().is_some_and(is_closed) && node.tag() != Tag::Summary
    }

    /// Adds what stands for the element, or else tells that its children do.
    fn open(&mut self, element: Node<'a>, reveal: Reveal) -> bool {
        if self.is_block(element) {
            self.phrase.space();
        }
        if matches!(element.tag(), Tag::Script | Tag::Style | Tag::Template | Tag::Desc | Tag::Rp) {
            return false;
        }
        if !reveal.shows(self.names.styles.of(element.id()).text_hidden.filter(|why| why.hides_box())) {
            return true;
        }
        let replacement = self.replacement(element);
        if self.add(replacement)
            || matches!(element.tag(), Tag::Select | Tag::Textarea | Tag::Iframe | Tag::Video | Tag::Audio)
        {
            return false;
        }
        // As in Chromium, a wrapper's tooltip is left out. It is better than no name at all, though.
        let takes_title = match element.tag() {
            Tag::Img => !element.has_attr(Attr::Alt),
            Tag::A | Tag::Button | Tag::Svg => true,
            _ => reveal == Reveal::Replaced,
        };
        if takes_title && element.has_attr(Attr::Title) {
            self.titled.push((element, self.phrase.len()));
        }
        true
    }

    fn close(&mut self, element: Node<'a>) {
        if self.titled.pop_if(|(titled, _)| *titled == element).is_some_and(|(_, length)| length == self.phrase.len()) {
            let title = self.attribute(element, Attr::Title);
            self.add(title);
        }
        if self.is_block(element) || self.names.styles.of(element.id()).visibility == Visibility::ScreenReaderOnly {
            self.phrase.space();
        }
    }

    /// The text that takes the place of an element's content.
    fn replacement(&mut self, element: Node<'a>) -> Option<Cow<'a, str>> {
        let is_field = matches!(element.tag(), Tag::Input | Tag::Select | Tag::Textarea)
            || matches!(declared_role(element), Some(Role::Slider | Role::Spinbutton));
        let labelled = self.budget.is_none().then(|| self.names.labelled_by(element)).flatten();
        labelled
            .or_else(|| {
                (is_field && element != self.named && self.can_afford_whole(element))
                    .then(|| embedded_value(element))?
            })
            .or_else(|| self.attribute(element, Attr::AriaLabel))
            .or_else(|| match element.tag() {
                Tag::Img if declared_role(element) != Some(Role::Presentation) => self.attribute(element, Attr::Alt),
                _ if element.namespace() == Namespace::Svg => collapse(self.affordable(svg_title(element)?)),
                _ if math::may_be_formula(element) && self.can_afford_whole(element) => {
                    Some(math::formula(element)?.tex.into())
                }
                _ => None,
            })
    }

    fn is_block(&self, element: Node) -> bool {
        match self.names.styles.of(element.id()).display {
            Display::Block => true,
            Display::Inline => element.tag() == Tag::Br,
            Display::Default => {
                is_block_tag(element.tag()) || matches!(element.tag(), Tag::Br | Tag::Button | Tag::Hr | Tag::Option)
            }
        }
    }

    fn attribute(&mut self, element: Node<'a>, key: Attr) -> Option<Cow<'a, str>> {
        collapse(self.affordable(element.attr(key)?))
    }

    /// Pays for some work, and tells whether anything is left.
    fn spend(&mut self, cost: usize) -> bool {
        self.budget = self.budget.map(|left| left.saturating_sub(cost));
        self.budget != Some(0)
    }

    /// As much of a text as the budget allows.
    fn affordable(&mut self, text: &'a str) -> &'a str {
        let Some(left) = self.budget else { return text };
        self.spend(STEP_COST + text.len());
        let end = (0..=left.min(text.len())).rev().find(|&end| text.is_char_boundary(end));
        &text[..end.unwrap_or_default()]
    }

    fn can_afford_attributes(&mut self, node: Node) -> bool {
        self.budget.is_none()
            || (self.spend(STEP_COST * (1 + node.attr_keys().size_hint().0))
                && self.spend(node.attr(Attr::Class).map_or(0, str::len) / STEP_COST))
    }

    fn can_afford_whole(&mut self, element: Node) -> bool {
        let cost = |node: Node| {
            node.text().map_or(0, str::len) + node.attrs().map(|(_, value)| 1 + value.len()).sum::<usize>()
        };
        self.budget.is_none()
            || std::iter::once(element).chain(element.descendants()).all(|node| self.spend(1 + cost(node)))
    }
}

/// <https://www.w3.org/TR/accname-1.2/#comp_embedded_control>
fn embedded_value<'a>(field: Node<'a>) -> Option<Cow<'a, str>> {
    match role(field) {
        Role::Slider | Role::Spinbutton => range_value(field),
        role if role.takes_value() => shown_value(field),
        _ => button_label(field),
    }
}

/// Whether the element holds controls of its own, as the submenu in a menu item does.
fn is_widget(element: Node) -> bool {
    match declared_role(element) {
        Some(Role::Group) => element.parent().and_then(declared_role) == Some(Role::TreeItem),
        role => matches!(
            role,
            Some(Role::Menu | Role::MenuBar | Role::Tree | Role::Listbox | Role::TabPanel | Role::Dialog)
        ),
    }
}

fn is_decoration(element: Node) -> bool {
    let is_sign = |text: &str| {
        text.len() < 64 && !text.contains(|c: char| c.is_alphanumeric() || c == '%' || COMMON_SIGNS.contains(&c))
    };
    let only_text = element.first_child().filter(|child| child.next_sibling().is_none()).and_then(Node::text);
    matches!(element.tag(), Tag::Svg | Tag::Img | Tag::Picture | Tag::I)
        || element.first_child().is_none()
        || only_text.is_some_and(is_sign)
        || is_ligature_icon(element)
}
