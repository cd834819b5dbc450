//! The rules that could match something on this page, filed by the names that they need.
//!
//! A selector such as `.menu > li a` is filed as a rule for each stage. An element that passes one bears a key that
//! unlocks the next below it, so no element ever searches its ancestors.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;

use super::animations::Animations;
use super::blocks::BlockId;
use super::keys::Key;
use crate::dom::Node;
use crate::style::css::Layer;
use crate::style::selector::matching::{Compiled, Matcher};
use crate::style::selector::{Limit, MatchBudget, syntax};

/// A selector or a stage of one.
#[derive(Clone)]
pub struct Rule<'a> {
    pub test: Test<'a>,
    pub effect: Effect,
    /// Where it is filed.
    pub key: Key,
    /// Ranges of [`RuleIndex::needs`].
    pub subject: Range<u32>,
    pub ancestors: Range<u32>,
    /// The names that the element must not bear.
    pub lacks: Range<u32>,
    /// The key of the stage before it, and whether the parent must bear that.
    pub after: Option<Key>,
    pub follows_parent: bool,
}

#[derive(Clone, Copy)]
pub enum Effect {
    /// An index of [`RuleIndex::declared`].
    Declares(u32),
    Gives(Key),
}

#[derive(Clone, Copy)]
pub struct RuleDeclarations {
    pub block: BlockId,
    pub layer: Layer,
    pub order: u32,
    /// False under a condition that we cannot answer.
    pub is_certain: bool,
}

/// What is left to check once an element and its ancestors bear the rule's names.
#[derive(Clone)]
pub enum Test<'a> {
    Nothing { specificity: u32 },
    Unparsed(Cow<'a, str>),
    Parsed(Compiled),
    Invalid,
}

impl Test<'_> {
    /// The specificity, if the element passes.
    #[inline(always)]
    pub fn run(&mut self, matcher: &mut Matcher, element: Node, host: Option<Node>) -> Option<u32> {
        if let Self::Unparsed(text) = self {
            *self = Self::parse(text, matcher.budget);
        }
        match self {
            Self::Nothing { specificity } => Some(*specificity),
            Self::Parsed(selector) => matcher.matches(selector, element, host).then(|| selector.specificity()),
            _ => None,
        }
    }

    #[inline(never)]
    fn parse(text: &str, budget: &MatchBudget) -> Self {
        let list = syntax::parse(text);
        if matches!(list, Err(syntax::TOO_LONG | syntax::TOO_DEEP)) {
            budget.skip(Limit::Selector);
        }
        list.ok().and_then(|list| list.slice().first().map(Compiled::new)).map_or(Self::Invalid, Self::Parsed)
    }
}

/// Indexes of [`RuleIndex::rules`]. Most keys have a few at most.
type Numbers = SmallVec<[u32; 4]>;

/// What is filed under one key.
#[derive(Default)]
pub struct KeyEntry {
    /// The rules to try on an element that bears it.
    pub rules: Numbers,
    /// The rules that are worth trying only below an element that bears it.
    pub unlocks: Numbers,
    pub is_used: bool,
    /// A sheet has a rule for this class alone, so we need not guess what it means.
    pub is_defined: bool,
}

#[derive(Default)]
pub struct RuleIndex<'a> {
    pub rules: Vec<Rule<'a>>,
    pub declared: Vec<RuleDeclarations>,
    pub needs: Vec<Key>,
    pub entries: Vec<KeyEntry>,
    pub layer_ranks: Vec<u32>,
    pub animations: Animations<'a>,
    /// Whether any rule reaches out of its own tree.
    pub crosses_trees: bool,
}

impl RuleIndex<'_> {
    /// Adds the rules that need an ancestor with this key to those that are tried.
    #[inline]
    pub fn unlock(&mut self, key: Key, budget: &MatchBudget) {
        let count = self.entries[key.index()].unlocks.len();
        if count > 0 && budget.spend(count) {
            for position in 0..count {
                let number = self.entries[key.index()].unlocks[position];
                self.entries[self.rules[number as usize].key.index()].rules.push(number);
            }
        }
    }

    /// Undoes the latest [`Self::unlock`]. Once the budget is spent no rule is tried again, so nothing needs undoing.
    #[inline]
    pub fn lock(&mut self, key: Key, budget: &MatchBudget) {
        let count = self.entries[key.index()].unlocks.len();
        if count > 0 && !budget.is_spent() {
            for position in 0..count {
                let number = self.entries[key.index()].unlocks[position];
                self.entries[self.rules[number as usize].key.index()].rules.pop();
            }
        }
    }

    pub fn needs(&self, range: &Range<u32>) -> &[Key] {
        &self.needs[range.start as usize..range.end as usize]
    }

    pub fn push_needs(&mut self, keys: impl Iterator<Item = Key>) -> Range<u32> {
        let start = self.needs.len() as u32;
        for key in keys {
            self.entries[key.index()].is_used = true;
            self.needs.push(key);
        }
        start..self.needs.len() as u32
    }
}
