//! Finds the lines of the view that add nothing to another line.
//!
//! Two controls repeat each other only if they are plain links to one address. Any others may do different things.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::text::has_all_words;
use crate::dom::Attr;
use crate::flatten::{BlockKind, ContainerKind, Fold};
use crate::groups::GroupKind;
use crate::page::{Page, SemanticNode};
use crate::semantics::aria::Role;

/// How many nodes apart a picture and its title may be.
const CARD_NODES: usize = 6;
/// The same, inside what is known to be one card.
const MOST_CARD_NODES: usize = 24;
/// Fewer links than this may be repeated for the sake of the text beside them.
const LEAST_MENU_LINKS: usize = 3;
/// A shorter text may well be meant twice, as "Yes" is in a comparison.
const LEAST_COPY_BYTES: usize = 40;
const LEAST_REPEATS: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Repetition {
    None,
    /// Another line says all that it says.
    Copy,
    /// One of many equal lines in a row, whose number may matter.
    Repeat,
}

/// By node. Where the `whole` page is printed, a label can also give way to its control, and a menu to an equal one.
pub(super) fn find(page: &Page, openers: &FxHashMap<u32, u32>, whole: bool) -> Vec<Repetition> {
    let nodes = &page.nodes().all;
    let mut targets: Vec<&str> = nodes.iter().map(|node| plain_target(page, node).unwrap_or_default()).collect();
    openers.values().for_each(|&node| targets[node as usize] = "");
    let mut finder = Finder { page, nodes, targets, repetitions: vec![Repetition::None; nodes.len()] };
    finder.links_in_one_card();
    finder.captioned_images();
    finder.repeated_card_names();
    finder.repeated_lines();
    if whole {
        finder.repeated_menus();
        finder.repeated_names();
    }
    finder.repetitions
}

/// The address of a link that does nothing but lead there.
pub(super) fn plain_target<'a>(page: &'a Page, node: &SemanticNode) -> Option<&'a str> {
    let element = (node.role == Role::Link).then(|| page.dom.node(node.element))?;
    let does_more = element.has_any_attr(&[Attr::Onclick, Attr::AriaControls, Attr::AriaExpanded, Attr::AriaCurrent]);
    // Scripts give meaning to a bare fragment, and the same relative address differs between frames.
    let is_address = |href: &&str| {
        !href.is_empty()
            && !href.starts_with('#')
            && !href.ends_with('#')
            && !href
                .trim_ascii_start()
                .as_bytes()
                .get(..11)
                .is_some_and(|start| start.eq_ignore_ascii_case(b"javascript:"))
    };
    let href = element.attr(Attr::Href).filter(is_address)?;
    let has_method = || {
        element
            .unlisted_attr_names()
            .any(|name| name.ends_with("method") || name.starts_with("hx-") || name == "download")
    };
    (element.scope() == Default::default() && !does_more && !has_method()).then_some(href)
}

struct Finder<'a> {
    page: &'a Page,
    nodes: &'a [SemanticNode],
    /// By node; empty for all but plain links.
    targets: Vec<&'a str>,
    repetitions: Vec<Repetition>,
}

impl<'a> Finder<'a> {
    fn words(&self, node: usize) -> &'a str {
        self.page.flow.str(self.page.flow.trim(self.nodes[node].text))
    }

    fn fold(&self, node: usize) -> Fold {
        self.page.flow.container_of(&self.page.flow.blocks[self.nodes[node].block as usize]).fold
    }

    /// Whether leaving the node out leaves no hole in a sentence, heading or row.
    fn has_own_line(&self, node: usize) -> bool {
        let node = &self.nodes[node];
        !node.inline && self.page.flow.blocks[node.block as usize].kind == BlockKind::Paragraph
    }

    fn is_in_footer(&self, node: usize) -> bool {
        let flow = &self.page.flow;
        let mut around = flow.containers_around(&flow.blocks[self.nodes[node].block as usize]);
        around.any(|(_, container)| container.kind == ContainerKind::Region(Role::ContentInfo))
    }

    fn may_stand_for(&self, kept: usize, dropped: usize) -> bool {
        self.repetitions[kept] == Repetition::None
            && self.has_own_line(dropped)
            && self.fold(kept) <= self.fold(dropped)
    }

    fn links_in_one_card(&mut self) {
        for later in (0..self.nodes.len()).filter(|&node| !self.targets[node].is_empty()) {
            let same_target =
                |&node: &usize| self.targets[node] == self.targets[later] && self.repetitions[node] == Repetition::None;
            let mut around = self.page.groups().around(self.nodes[later].block as usize).take(2);
            let card = around
                .find(|(_, group)| group.kind == GroupKind::Card)
                .map(|(_, card)| self.page.nodes().of_blocks(card.blocks));
            let from = later.saturating_sub(
                card.map_or(0, |card| (later - card.start as usize).min(MOST_CARD_NODES)).max(CARD_NODES),
            );
            let Some(earlier) = (from..later).rfind(same_target) else { continue };
            let (first, second) = (self.words(earlier), self.words(later));
            let is_name = self.page.groups().headed_by(self.nodes[later].block as usize).is_some();
            if (first.is_empty() && !second.is_empty() || first == second && (self.nodes[later].inline || is_name))
                && self.may_stand_for(later, earlier)
            {
                self.repetitions[earlier] = Repetition::Copy;
            } else if (second.is_empty() || first == second) && self.may_stand_for(earlier, later) {
                self.repetitions[later] = Repetition::Copy;
            }
        }
    }

    /// An image whose text the line before or after it prints.
    fn captioned_images(&mut self) {
        const MOST_CAPTION_BYTES: usize = 400;
        for image in (0..self.nodes.len()).filter(|&node| self.nodes[node].role == Role::Image) {
            let alt = self.page.image_text(self.nodes[image].element);
            let says_it = |other: usize| {
                let words = self.words(other);
                (alt.len()..MOST_CAPTION_BYTES).contains(&words.len())
                    && alt.len() * 2 > words.len()
                    && has_all_words(words, &alt)
            };
            let mut near = image.saturating_sub(1)..(image + 3).min(self.nodes.len());
            if alt.contains(char::is_alphanumeric)
                && near.any(|other| other != image && self.may_stand_for(other, image) && says_it(other))
            {
                self.repetitions[image] = Repetition::Copy;
            }
        }
    }

    /// A line or an image in a card that only says the card's name again.
    fn repeated_card_names(&mut self) {
        const MOST_ADDED_BYTES: usize = 6;
        let page = self.page;
        for card in page.groups().all.iter().filter(|group| group.kind == GroupKind::Card && !group.head.is_empty()) {
            let head = page.nodes().of_blocks(card.head);
            let Some(named) =
                head.range().find(|&node| !self.words(node).is_empty() && self.repetitions[node] == Repetition::None)
            else {
                continue;
            };
            let name = self.words(named);
            for node in
                page.nodes().of_blocks(card.blocks).range().take(MOST_CARD_NODES).filter(|&node| !head.contains(node))
            {
                let has_links = || self.nodes.get(node + 1).is_some_and(|next| next.block == self.nodes[node].block);
                let is_copy = match self.nodes[node].role {
                    Role::Text | Role::Heading => self.words(node) == name && !has_links(),
                    Role::Image => {
                        {
                            let alt = page.image_text(self.nodes[node].element);
                            // "Oak chair 2" and "Oak chair photo" say no more than "Oak chair".
                            let adds_little = alt.len() <= name.len() + MOST_ADDED_BYTES && has_all_words(&alt, name);
                            self.has_own_line(node) && (adds_little || has_all_words(name, &alt))
                        }
                    }
                    _ => false,
                };
                if is_copy && self.fold(named) <= self.fold(node) {
                    self.repetitions[node] = Repetition::Copy;
                }
            }
        }
    }

    fn repeated_lines(&mut self) {
        let mut start = 0;
        while start < self.nodes.len() {
            let first = self.plain_line(start);
            let is_same = |&node: &usize| self.fold(node) == self.fold(start) && self.plain_line(node) == first;
            let repeats = if first.is_some() { (start + 1..self.nodes.len()).take_while(is_same).count() } else { 0 };
            let is_long = first.is_some_and(|(role, text)| role == Role::Image || text.len() >= LEAST_COPY_BYTES);
            let repetition = match repeats {
                LEAST_REPEATS.. => Repetition::Repeat,
                1 if is_long => Repetition::Copy,
                _ => Repetition::None,
            };
            if repetition != Repetition::None && self.repetitions[start] == Repetition::None {
                self.repetitions[start + 1..=start + repeats].fill(repetition);
            }
            start += repeats + 1;
        }
    }

    /// All that a line says, if it has no id, number or mark that would set it apart from an equal one.
    fn plain_line(&self, index: usize) -> Option<(Role, &'a str)> {
        let (flow, node) = (&self.page.flow, &self.nodes[index]);
        let is_plain =
            || flow.blocks[node.block as usize].marks.is_empty() && flow.item_number(node.block as usize).is_none();
        match node.role {
            Role::Text if is_plain() => Some((node.role, flow.str(node.text))),
            Role::Image if self.has_own_line(index) => {
                Some((node.role, self.page.dom.node(node.element).attr(Attr::Alt)?))
            }
            _ => None,
        }
    }

    /// A line of text that is the name of the control beside it.
    fn repeated_names(&mut self) {
        for control in (0..self.nodes.len()).filter(|&node| self.nodes[node].role.is_control()) {
            let node = &self.nodes[control];
            // Most links are named by their words, and working out a name takes time.
            let is_name = |text: &str| {
                (node.role != Role::Link || self.words(control) == text) && self.page.name_of(node) == text
            };
            let is_label = |&text: &usize| {
                self.nodes.get(text).is_some_and(|text| text.role == Role::Text)
                    && !self.nodes.get(text + 1).is_some_and(|next| next.inline)
                    && self.page.flow.item_number(self.nodes[text].block as usize).is_none()
                    && self.may_stand_for(control, text)
                    && is_name(self.words(text))
            };
            if let Some(label) =
                [control.wrapping_sub(1), control + 1].into_iter().filter(|_| !node.inline).find(is_label)
            {
                self.repetitions[label] = Repetition::Copy;
            }
        }
    }

    fn repeated_menus(&mut self) {
        let mut seen = FxHashSet::with_capacity_and_hasher(self.nodes.len() / 2, Default::default());
        let mut run = Vec::new();
        for node in 0..self.nodes.len() {
            if self.repetitions[node] != Repetition::None || self.fold(node) != Fold::Open {
                continue;
            }
            let target = self.targets[node];
            if !target.is_empty() && !seen.insert((target, self.words(node))) && self.has_own_line(node) {
                // No text beside it depends on a link in the footer.
                if self.is_in_footer(node) {
                    self.repetitions[node] = Repetition::Copy;
                }
                run.push(node);
                if run.len() >= LEAST_MENU_LINKS {
                    run[run.len() - LEAST_MENU_LINKS..]
                        .iter()
                        .for_each(|&link| self.repetitions[link] = Repetition::Copy);
                }
            } else {
                run.clear();
            }
        }
    }
}
