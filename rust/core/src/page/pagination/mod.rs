//! The link to the next page of a list or an article, in any language. See docs/next-page.md.
//!
//! No single sign settles it: carousels say "Next", blogs give `rel=next` to another article, and `»` often leads to
//! the last page. So each control gets the sum of its signs.

mod address;
mod label;
mod markup;
mod numbers;

use std::borrow::Cow;

use super::{Page, SemanticNode};
use crate::dom::{Attr, Node, Tag};
use crate::semantics::aria::Role;
use label::Label;
use markup::Markup;
use numbers::PageNumbers;

/// The score from which a control is the link to the next page, and from which it is worth showing as a guess.
const SURE: i32 = 6;
const POSSIBLE: i32 = 3;
const MOST_GUESSES: usize = 3;

struct Control<'a> {
    /// Its index among the page's nodes.
    node: usize,
    element: Node<'a>,
    label: Label,
    /// None where it only runs a script, or stays on this page.
    target: Option<Cow<'a, str>>,
}

impl Page {
    /// The nodes that may lead to the next page, the likeliest first. Some may be mere guesses.
    pub fn next_links(&self) -> Vec<usize> {
        self.ranked_next_links().into_iter().map(|(_, control)| control.node).collect()
    }

    /// The address of the next page, where the page leaves little doubt of it.
    pub fn next_url(&self) -> Option<String> {
        let sure = self.ranked_next_links().into_iter().filter(|(score, _)| *score >= SURE);
        // A list that scrolls without end may name its next page only in its head.
        let declared = || self.declared_next().filter(|target| address::is_paged(target));
        sure.filter_map(|(_, control)| control.target).next().or_else(declared).map(Cow::into_owned)
    }

    fn ranked_next_links(&self) -> Vec<(i32, Control<'_>)> {
        let controls: Vec<_> =
            self.nodes().all.iter().enumerate().filter_map(|(index, node)| Control::new(self, index, node)).collect();
        let own_address = self.url.as_deref().or_else(|| self.declared_link("canonical")?.attr(Attr::Href));
        let numbers = PageNumbers::new(self, &controls);
        let scorer =
            Scorer { own_address, declared: self.declared_next(), numbers, is_post: markup::is_post(&self.dom) };
        let scored = controls.into_iter().filter_map(|control| Some((scorer.score(&control)?, control)));
        let mut scored: Vec<_> = scored.filter(|(score, _)| *score >= POSSIBLE).collect();
        scored.sort_by_key(|(score, _)| -score);
        let mut ranked: Vec<(i32, Control)> = Vec::new();
        for (score, control) in scored {
            // A pager often stands both above and below its list.
            let is_copy = |(_, other): &(i32, Control)| other.label == control.label && other.target == control.target;
            if ranked.len() < MOST_GUESSES && !ranked.iter().any(is_copy) {
                ranked.push((score, control));
            }
        }
        ranked
    }

    fn declared_link(&self, relation: &str) -> Option<Node<'_>> {
        self.dom
            .elements_among([Tag::Link], [])
            .find(|&link| markup::has_rel(link, relation) && link.is_in_page(&[Tag::Iframe]))
    }

    fn declared_next(&self) -> Option<Cow<'_, str>> {
        self.link_target(self.declared_link("next")?.id())
    }
}

impl<'a> Control<'a> {
    fn new(page: &'a Page, index: usize, node: &SemanticNode) -> Option<Self> {
        if node.mark.is_none() || !matches!(node.role, Role::Link | Role::Button | Role::MenuItem) {
            return None;
        }
        let element = page.dom.node(node.element);
        let is_elsewhere = element.attr(Attr::Href).is_some_and(|href| !href.trim_start().starts_with('#'));
        let target = page.link_target(node.element).filter(|_| is_elsewhere);
        let label = Label::read(page.flow.str(node.text), &page.names().name(element, node.role), element);
        Some(Self { node: index, element, label, target })
    }
}

struct Scorer<'a> {
    own_address: Option<&'a str>,
    /// The target of `<link rel=next>`.
    declared: Option<Cow<'a, str>>,
    numbers: PageNumbers,
    /// Whether the page is one post of a blog, where "Next" is another post. In a manual it is the next page.
    is_post: bool,
}

impl Scorer<'_> {
    /// None for a control that cannot be the link.
    fn score(&self, control: &Control) -> Option<i32> {
        let target = control.target.as_deref();
        let addresses = self.own_address.zip(target);
        let is_declared =
            markup::has_rel(control.element, "next") || (target.is_some() && target == self.declared.as_deref());
        let is_paged = target.is_some_and(address::is_paged);
        let step = addresses.filter(|_| is_paged).and_then(|(own, target)| address::step(own, target));
        let has_next_number = self.numbers.leads_to_next(control);
        let is_plausible = match control.label {
            Label::Last => false,
            Label::Back => is_paged,
            Label::Title => is_paged || is_declared,
            Label::Number(_) => is_declared || step == Some(1),
            _ => true,
        };
        if !is_plausible && !has_next_number {
            return None;
        }
        let markup = Markup::read(control.element);
        if markup.is_disabled || addresses.is_some_and(|(own, target)| address::is_same(own, target)) {
            return None;
        }
        let by_label = match control.label {
            Label::NextPage => 6,
            Label::Next => 4,
            Label::Older => 3,
            Label::Arrow | Label::More => 2,
            Label::DoubleArrow | Label::NextThing => 1,
            Label::Other => 0,
            Label::Number(_) | Label::Title | Label::Back | Label::Last => -1,
        };
        // WordPress gives "Older posts" the class `nav-previous`.
        let goes_back = markup.says_back && !matches!(control.label, Label::Older | Label::Next | Label::NextPage);
        let is_said = by_label > 0 || markup.says_next || is_declared || has_next_number || step == Some(1);
        let signs = [
            (is_declared, 3),
            (markup.says_next, 2),
            (markup.points_right && by_label <= 0, 2),
            (markup.is_in_pager, 2),
            (is_paged, 2),
            (has_next_number, 5),
            (step == Some(1), 2),
            (step.is_some_and(|step| step < 0), -3),
            (!has_next_number && self.numbers.leads_to_other(control), -3),
            (target.is_none() && !markup.is_in_pager, -2),
            (goes_back, -5),
            (markup.says_last && !markup.says_next && by_label < 3, -3),
            (markup.is_in_widget && !is_paged, -6),
            (markup.is_in_calendar, -8),
            (addresses.is_some_and(|(own, target)| address::is_other_site(own, target)), -2),
        ];
        let score = by_label + signs.iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<i32>();
        let is_in_series = is_paged || has_next_number || control.label == Label::NextPage;
        let is_other_article = self.is_post || markup.is_between_articles || control.label == Label::NextThing;
        // Some blogs call their second page "Previous", and others give the class `next` to the newer one.
        let is_doubtful = (is_other_article && !is_in_series) || (control.label == Label::Back && !has_next_number);
        (is_said || (markup.points_right && is_paged)).then_some(if is_doubtful { score.min(SURE - 1) } else { score })
    }
}
