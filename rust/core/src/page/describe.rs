//! What a node is called and what state it is in, worked out only for the nodes that are printed.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::OnceLock;

use super::{Page, SemanticNode};
use crate::base::bytes::ByteSet;
use crate::base::text::{has_all_words, normalise};
use crate::dom::{Attr, NodeId, Tag};
use crate::flatten::{ContainerKind, MarkKind};
use crate::semantics::aria::{Role, State, StateValue};
use crate::semantics::math;

/// Which delimiters a script would turn into formulas once the page ran.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TexDelimiters {
    None,
    Standard,
    WithSingleDollars,
}

impl Page {
    /// The name that the view prints. A card's is its own line, since the lines around it print the rest.
    pub fn name_of(&self, node: &SemanticNode) -> Cow<'_, str> {
        let is_part = |mark: u32| matches!(self.flow.marks[mark as usize].kind, MarkKind::Control { whole: false, .. });
        let own_line =
            (node.mark.is_some_and(is_part) && !node.role.is_field()).then(|| normalise(self.flow.str(node.text)));
        own_line.filter(|line| !line.is_empty()).unwrap_or_else(|| self.without_echo(node, self.whole_name_of(node)))
    }

    /// A picture beside a control's words often says them again, or has the name of an icon.
    fn without_echo<'a>(&'a self, node: &SemanticNode, name: Cow<'a, str>) -> Cow<'a, str> {
        let words = self.flow.str(self.flow.trim(node.text));
        if words.is_empty() || name.len() <= words.len() + 1 {
            return name;
        }
        let before = name.strip_suffix(words).and_then(|rest| rest.strip_suffix(' '));
        let rest = before.or_else(|| name.strip_prefix(words)?.strip_prefix(' '));
        let is_echo =
            |rest: &str| is_icon_name(rest) || (rest.contains(char::is_alphabetic) && has_all_words(words, rest));
        if rest.is_some_and(is_echo) { words.into() } else { name }
    }

    /// The accessible name of a control or image; the words of any other node, on one line.
    pub fn whole_name_of(&self, node: &SemanticNode) -> Cow<'_, str> {
        let Some(mark) = node.mark else {
            let words = normalise(self.flow.str(node.text));
            return if words.is_empty() && node.role == Role::Heading {
                self.computed_name(node).into()
            } else {
                words
            };
        };
        match self.flow.marks[mark as usize].kind {
            MarkKind::Control { role: Role::Link, .. } if self.is_named_by_its_words(node) => {
                self.flow.str(node.text).into()
            }
            MarkKind::Image => self.image_text(node.element),
            _ => {
                // Ranking, the search for repetitions and each try at a budget all ask for it.
                let names = self.control_names.get_or_init(|| vec![OnceLock::new(); self.flow.marks.len()]);
                Cow::Borrowed(names[mark as usize].get_or_init(|| self.control_name(node).into()))
            }
        }
    }

    fn computed_name(&self, node: &SemanticNode) -> String {
        normalise(&self.names().name(self.dom.node(node.element), node.role)).into_owned()
    }

    fn control_name(&self, control: &SemanticNode) -> String {
        let visible = || normalise(self.flow.str(control.text));
        match self.computed_name(control) {
            name if !name.is_empty() => name,
            _ if !control.role.is_field() && !visible().is_empty() => visible().into_owned(),
            _ => normalise(&self.names().guessed_name(self.dom.node(control.element))).into_owned(),
        }
    }

    /// Whether a link holds one text and nothing else, as most do, so that no name needs working out.
    fn is_named_by_its_words(&self, link: &SemanticNode) -> bool {
        let mut node = self.dom.node(link.element);
        while matches!(node.tag(), Tag::A | Tag::Span) && !node.has_any_attr(&[Attr::AriaLabel, Attr::AriaLabelledby]) {
            match node.first_child().filter(|child| child.next_sibling().is_none()) {
                Some(only) => node = only,
                None => return false,
            }
        }
        let words = self.flow.str(link.text);
        // An icon font's word has underscores.
        let is_words = |text: &str| text.trim_ascii() == words && ByteSet::of(b"_\n").find(words.as_bytes()).is_none();
        !self.dom.is_captured() && node.text().is_some_and(is_words)
    }

    /// The states of a control. `text` is among them where neither `name` nor its value says what it shows.
    pub fn states_of(&self, node: &SemanticNode, name: &str) -> Vec<State> {
        if node.mark.is_none() || node.role == Role::Image {
            return Vec::new();
        }
        let mut states = self.names().states(self.dom.node(node.element), node.role);
        if self.opens_panel(node.element) && !states.iter().any(|state| state.key == "expanded") {
            states.push(State { key: "expanded", value: StateValue::Flag(false) });
        }
        if self.flow.str(node.text) == name {
            return states;
        }
        let visible = normalise(self.flow.str(node.text));
        let says_it = |state: &State| matches!(&state.value, StateValue::Text(value) if has_all_words(value, &visible));
        if !visible.is_empty()
            && !is_icon_name(&visible)
            && !has_all_words(name, &visible)
            && !states.iter().any(says_it)
        {
            states.insert(0, State { key: "text", value: StateValue::Text(visible.into_owned()) });
        }
        states
    }

    fn opens_panel(&self, control: NodeId) -> bool {
        let openers = self.openers.get_or_init(|| {
            let panels = self.flow.containers.iter().filter(|container| container.kind == ContainerKind::Panel);
            panels.filter_map(|panel| self.styles.opener(panel.element)).collect()
        });
        openers.contains(&control)
    }

    /// What an image says. A file name, a UUID or a word such as "image" says nothing.
    pub fn image_text(&self, image: NodeId) -> Cow<'_, str> {
        const FILLERS: [&str; 8] = ["image", "img", "icon", "photo", "picture", "alt", "null", "undefined"];
        const FILE_TYPES: [&str; 7] = ["jpg", "jpeg", "png", "gif", "svg", "webp", "avif"];
        let image = self.dom.node(image);
        let text = match image.attr(Attr::Alt) {
            Some(alt) if image.tag() == Tag::Img => normalise(alt),
            _ => Cow::Owned(normalise(&self.names().name(image, Role::Image)).into_owned()),
        };
        let is_among = |word: &str, words: &[&str]| words.iter().any(|other| other.eq_ignore_ascii_case(word));
        let is_file = text.rsplit_once('.').is_some_and(|(_, ending)| is_among(ending, &FILE_TYPES));
        let is_serial = text.len() >= 20 && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
        if is_file || is_serial || is_among(&text, &FILLERS) { Cow::Borrowed("") } else { text }
    }

    /// The formulas in `text` that MathJax or KaTeX would typeset: each one's whole range, its TeX, and whether it is
    /// displayed. A page that loads neither has none.
    pub fn waiting_tex(&self, text: &str) -> Vec<(Range<usize>, Range<usize>, bool)> {
        if math::delimited_with_dollars(text).next().is_none() {
            return Vec::new();
        }
        let delimiters = self.tex_delimiters.get_or_init(|| {
            let mentions = |name: &str| memchr::memmem::find(self.dom.source().as_bytes(), name.as_bytes()).is_some();
            match ["MathJax", "mathjax", "katex", "KaTeX"].into_iter().any(mentions) {
                false => TexDelimiters::None,
                true if math::uses_single_dollars(&self.dom) => TexDelimiters::WithSingleDollars,
                true => TexDelimiters::Standard,
            }
        });
        match delimiters {
            TexDelimiters::None => Vec::new(),
            TexDelimiters::Standard => math::delimited(text).collect(),
            TexDelimiters::WithSingleDollars => math::delimited_with_dollars(text).collect(),
        }
    }
}

/// An icon font draws a word such as "heart_outlined" as a picture.
fn is_icon_name(word: &str) -> bool {
    word.contains('_') && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}
