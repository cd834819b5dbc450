//! Custom properties, and putting their values in place of `var()`. <https://drafts.csswg.org/css-variables/>

use std::borrow::Cow;
use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::ops::Range;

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
    /// The blocks that set any, weakest first.
    open: Vec<OpenBlock>,
    /// Where the element's own blocks begin.
    own: usize,
}

struct OpenBlock {
    number: u32,
    /// Of the list up to here.
    hash: u64,
    /// The places in that list of all its element's blocks.
    element: Range<usize>,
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
        for number in blocks {
            let hash = FxBuildHasher.hash_one((self.version(), number));
            self.open.push(OpenBlock { number, hash, element: 0..0 });
        }
        let element = self.own..self.open.len();
        self.open[self.own..].iter_mut().for_each(|block| block.element = element.clone());
    }

    pub fn close_to(&mut self, count: usize) {
        self.open.truncate(count);
    }

    /// The same for elements that have the same variables, as like siblings do.
    pub fn version(&self) -> u64 {
        self.open.last().map_or(0, |block| block.hash.wrapping_add(self.own as u64))
    }

    /// <https://drafts.csswg.org/css-variables/#substitute-a-var>
    pub fn substitute<'v>(&'v self, value: &'v str, budget: &MatchBudget) -> Option<Cow<'v, str>> {
        self.substitute_at(value, self.own..self.open.len(), &mut { MAX_SUBSTITUTIONS }, budget)
    }

    /// For the element whose own blocks are at these places. A variable's value is worked out where it is set.
    fn substitute_at<'v>(
        &'v self,
        mut rest: &'v str,
        element: Range<usize>,
        left: &mut u8,
        budget: &MatchBudget,
    ) -> Option<Cow<'v, str>> {
        if rest.len() > MAX_VALUE_BYTES {
            return None;
        }
        let mut written = String::new();
        while let Some(start) = find_variable(rest) {
            *left = left.checked_sub(1)?;
            let close = start + 3 + closing_bracket(&rest[start + 3..]);
            let arguments = &rest[start + 4..close];
            let (name, fallback) =
                arguments.split_once(',').map_or((arguments, None), |(name, rest)| (name, Some(rest)));
            let (value, place) =
                self.get(name.trim_ascii(), element.clone(), budget).or_else(|| Some((fallback?, element.clone())))?;
            let value = self.substitute_at(value.trim_ascii(), place, left, budget)?;
            let (before, after) = (&rest[..start], rest.get(close + 1..).unwrap_or_default());
            if written.is_empty() && before.is_empty() && after.is_empty() {
                return Some(value);
            }
            // The space keeps `var(--x)var(--y)` two values.
            written.extend([before, &value, " "]);
            rest = after;
        }
        Some(if written.is_empty() { rest.into() } else { (written + rest).into() })
    }

    /// A variable's value as written, and the places of the blocks of the element that sets it.
    fn get(&self, name: &str, element: Range<usize>, budget: &MatchBudget) -> Option<(&str, Range<usize>)> {
        let name = FxBuildHasher.hash_one(name);
        let registration = self.registered.get(&name).map(|(text, read)| read.get_or_init(|| Registration::read(text)));
        let first = if registration.is_none_or(|registration| registration.inherits) { 0 } else { element.start };
        let blocks = self.open[first..element.end].iter().rev().take_while(|_| budget.spend(1));
        let mut values =
            blocks.filter_map(|block| Some((&**self.values.get(&(block.number, name))?, block.element.clone())));
        let value = values.find(|(value, _)| *value != "inherit").filter(|(value, _)| *value != "initial");
        value.or_else(|| Some((registration?.initial.as_deref()?, 0..0)))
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
