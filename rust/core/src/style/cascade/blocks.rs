//! Blocks of declarations, each read when an element first needs it, and the custom properties that they set.

use std::borrow::Cow;
use std::cell::Cell;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::numbering::Numbering;
use crate::base::bytes::ByteSet;
use crate::style::css::{self, closing_bracket, lowercase};
use crate::style::facts::Facts;
use crate::style::properties::{self, PropertyReader};
use crate::style::selector::MatchBudget;

/// Variables can refer to each other in a circle, or double in length at each step.
const MAX_SUBSTITUTIONS: u8 = 16;
const MAX_VALUE_BYTES: usize = 512;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockId(u32);

#[derive(Clone, Default)]
pub struct DeclarationBlock {
    /// A range of [`DeclarationBlocks::steps`].
    steps: Range<u32>,
    pub has_important: bool,
    pub sets_variables: bool,
}

impl DeclarationBlock {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && !self.sets_variables
    }
}

enum Step<'a> {
    /// A run of plain declarations.
    Known(Facts),
    /// A declaration that depends on the element, through `var()`.
    /// It keeps what it came to last, with the [`Variables::version`] that it came to that under.
    Variable(PropertyReader, Cow<'a, str>, Cell<Option<(u32, Facts)>>),
}

pub struct DeclarationBlocks<'a> {
    blocks: Vec<(&'a str, Option<DeclarationBlock>)>,
    /// Each with whether it is `!important`.
    steps: Vec<(Step<'a>, bool)>,
    by_text: Numbering,
    /// By the block and a hash of the name.
    variables: FxHashMap<(BlockId, u64), Cow<'a, str>>,
}

impl<'a> DeclarationBlocks<'a> {
    pub fn new() -> Self {
        let (by_text, variables) = (Numbering::with_capacity(200), FxHashMap::default());
        Self { blocks: Vec::with_capacity(256), steps: Vec::with_capacity(128), by_text, variables }
    }

    /// The block of a rule or a `style` attribute. Pages repeat both.
    pub fn add(&mut self, text: &'a str) -> BlockId {
        let id = self.by_text.add(FxBuildHasher.hash_one(text));
        if id as usize == self.blocks.len() {
            self.blocks.push((text, None));
        }
        BlockId(id)
    }

    #[inline(always)]
    pub fn get(&mut self, id: BlockId) -> DeclarationBlock {
        match &self.blocks[id.0 as usize] {
            (_, Some(block)) => block.clone(),
            (text, None) => self.read(id, text),
        }
    }

    #[inline(never)]
    fn read(&mut self, id: BlockId, text: &'a str) -> DeclarationBlock {
        let (start, mut block) = (self.steps.len(), DeclarationBlock::default());
        for declaration in css::declarations(text) {
            let name = &declaration.name;
            if name.starts_with("--") {
                self.variables.insert((id, FxBuildHasher.hash_one(&**name)), declaration.value().0);
                block.sets_variables = true;
                continue;
            }
            let Some(read) = properties::reader(name) else { continue };
            let (value, important) = declaration.value();
            block.has_important |= important;
            if value.ends_with(')') && properties::resolves_variables(name) && find_variable(&value).is_some() {
                self.steps.push((Step::Variable(read, value, Cell::new(None)), important));
                continue;
            }
            match self.steps[start..].last_mut() {
                Some((Step::Known(facts), was_important)) if *was_important == important => {
                    read(facts, &lowercase(&value))
                }
                _ => {
                    let mut facts = Facts::default();
                    read(&mut facts, &lowercase(&value));
                    self.steps.push((Step::Known(facts), important));
                }
            }
        }
        block.steps = start as u32..self.steps.len() as u32;
        self.blocks[id.0 as usize].1 = Some(block.clone());
        block
    }

    /// Lays a block's normal or important declarations over `facts`.
    #[inline]
    pub fn apply(&self, block: &DeclarationBlock, important: bool, facts: &mut Facts, variables: Variables) {
        if !variables.budget.spend(block.steps.len()) && block.steps.len() > 4 {
            return;
        }
        for (step, _) in
            self.steps[block.steps.start as usize..block.steps.end as usize].iter().filter(|step| step.1 == important)
        {
            match step {
                Step::Known(known) => facts.overlay(known),
                Step::Variable(read, value, last) => {
                    let known = last.get().filter(|(version, _)| *version == variables.version).map(|(_, known)| known);
                    let known = known.unwrap_or_else(|| self.resolve(*read, value, variables));
                    last.set(Some((variables.version, known)));
                    facts.overlay(&known);
                }
            }
        }
    }

    #[inline(never)]
    fn resolve(&self, read: PropertyReader, value: &str, variables: Variables) -> Facts {
        let mut facts = Facts::default();
        // The missing variable may be in a sheet that we lack, so nothing is concluded from its absence.
        read(&mut facts, &lowercase(self.substitute(value, variables).as_deref().unwrap_or("revert")));
        facts
    }

    /// <https://drafts.csswg.org/css-variables/#substitute-a-var>
    fn substitute<'v>(&'v self, value: &'v str, variables: Variables) -> Option<Cow<'v, str>> {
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
            value = match self.variable(name.trim_ascii(), variables) {
                Some(found) if found.len() > MAX_VALUE_BYTES => break,
                Some(found) if before.is_empty() && after.is_empty() => found.into(),
                found => [before, found.or(fallback)?.trim_ascii(), after].concat().into(),
            };
        }
        None
    }

    fn variable(&self, name: &str, variables: Variables) -> Option<&str> {
        let name = FxBuildHasher.hash_one(name);
        let mut blocks = variables.blocks.iter().rev().take_while(|_| variables.budget.spend(1));
        let value = blocks.find_map(|&block| self.variables.get(&(block, name)).filter(|value| *value != "inherit"))?;
        Some(&**value).filter(|value| *value != "initial")
    }
}

/// Where an element's custom properties come from.
#[derive(Clone, Copy)]
pub struct Variables<'b> {
    /// The blocks that set any on it or on its ancestors, weakest first.
    pub blocks: &'b [BlockId],
    /// Differs between any two lists of blocks that differ.
    pub version: u32,
    pub budget: &'b MatchBudget,
}

fn find_variable(value: &str) -> Option<usize> {
    let bytes = value.as_bytes();
    let mut names = ByteSet::of(b"(").find_all(bytes).filter_map(|bracket| bracket.checked_sub(3));
    names.find(|&name| bytes[name..name + 3].eq_ignore_ascii_case(b"var"))
}
