//! Custom properties, and putting their values in place of `var()`. <https://drafts.csswg.org/css-variables/>

use std::borrow::Cow;
use std::cell::OnceCell;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::bytes::ByteSet;
use crate::style::css::{self, closing_bracket};
use crate::style::selector::MatchBudget;

/// Variables can refer to each other in a circle, or double in length at each step.
const MAX_SUBSTITUTIONS: u8 = 32;
const MAX_VALUE_BYTES: usize = 512;
const EXPECTED_VARIABLES: usize = 200;

/// The variables of the current element and its ancestors.
#[derive(Default)]
pub struct Variables<'a> {
    /// By the number of the block that sets it, and a hash of the name.
    values: FxHashMap<(u32, u64), Cow<'a, str>>,
    /// What each `@property` holds, by a hash of the name, and what that comes to.
    registered: FxHashMap<u64, (&'a str, OnceCell<Registration<'a>>)>,
    /// The blocks that set any, weakest first, each with a hash of the list up to it.
    open: Vec<(u32, u64)>,
    /// Where the element's own blocks begin.
    own: usize,
}

/// <https://drafts.css-houdini.org/css-properties-values-api/#at-property-rule>
struct Registration<'a> {
    inherits: bool,
    initial: Option<Cow<'a, str>>,
}

impl<'a> Variables<'a> {
    pub fn declare(&mut self, block: u32, name: &str, value: Cow<'a, str>) {
        // Growing by steps from nothing would take longer than filling it.
        self.values.reserve(if self.values.is_empty() { EXPECTED_VARIABLES } else { 0 });
        self.values.insert((block, FxBuildHasher.hash_one(name)), value);
    }

    pub fn register(&mut self, name: &str, descriptors: &'a str) {
        self.registered.insert(FxBuildHasher.hash_one(name), (descriptors, OnceCell::new()));
    }

    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    /// Starts an element, with the blocks that set its variables.
    #[inline]
    pub fn open(&mut self, blocks: impl Iterator<Item = u32>) {
        self.own = self.open.len();
        for block in blocks {
            self.open.push((block, FxBuildHasher.hash_one((self.open.last(), block))));
        }
    }

    pub fn close_to(&mut self, count: usize) {
        self.open.truncate(count);
    }

    /// The same for elements that have the same variables, as like siblings do.
    pub fn version(&self) -> u64 {
        self.open.last().map_or(0, |(_, hash)| hash.wrapping_add(self.own as u64))
    }

    /// <https://drafts.csswg.org/css-variables/#substitute-a-var>
    pub fn substitute<'v>(&'v self, value: &'v str, budget: &MatchBudget) -> Option<Cow<'v, str>> {
        let mut value = Cow::Borrowed(value);
        for _ in 0..MAX_SUBSTITUTIONS {
            let Some(start) = find_variable(&value) else { return Some(value) };
            if value.len() > MAX_VALUE_BYTES {
                break;
            }
            let close = start + 3 + closing_bracket(&value[start + 3..]);
            let arguments = &value[start + 4..close];
            let (name, fallback) =
                arguments.split_once(',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
            let (before, after) = (&value[..start], value.get(close + 1..).unwrap_or_default());
            value = match self.get(name.trim_ascii(), budget) {
                Some(found) if found.len() > MAX_VALUE_BYTES => break,
                Some(found) if before.is_empty() && after.is_empty() => found.into(),
                // The space keeps `var(--x)var(--y)` two values.
                found => [before, found.or(fallback)?.trim_ascii(), " ", after].concat().into(),
            };
        }
        None
    }

    fn get(&self, name: &str, budget: &MatchBudget) -> Option<&str> {
        let name = FxBuildHasher.hash_one(name);
        let registration = self.registered.get(&name).map(|(text, read)| read.get_or_init(|| Registration::read(text)));
        let first = if registration.is_none_or(|registration| registration.inherits) { 0 } else { self.own };
        let mut blocks = self.open[first..].iter().rev().take_while(|_| budget.spend(1));
        let value = blocks.find_map(|&(block, _)| self.values.get(&(block, name)).filter(|value| *value != "inherit"));
        value.map(|value| &**value).filter(|value| *value != "initial").or_else(|| registration?.initial.as_deref())
    }
}

impl<'a> Registration<'a> {
    fn read(descriptors: &'a str) -> Self {
        let value = |name: &str| Some(css::declarations(descriptors).find(|found| found.name == name)?.value().0);
        Self { inherits: value("inherits").is_none_or(|inherits| inherits != "false"), initial: value("initial-value") }
    }
}

pub fn find_variable(value: &str) -> Option<usize> {
    let bytes = value.as_bytes();
    let mut names = ByteSet::of(b"(").find_all(bytes).filter_map(|bracket| bracket.checked_sub(3));
    names.find(|&name| bytes[name..name + 3].eq_ignore_ascii_case(b"var"))
}
