//! Blocks of declarations, each read when an element first needs it.

use std::borrow::Cow;
use std::cell::Cell;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::variables::{Variables, find_variable};
use crate::base::numbering::Numbering;
use crate::style::css::{self, lowercase};
use crate::style::facts::Facts;
use crate::style::properties::{self, PropertyReader, UNKNOWN_VALUE};
use crate::style::selector::MatchBudget;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct BlockId(pub u32);

#[derive(Clone, Default)]
pub struct DeclarationBlock {
    /// A range of [`DeclarationBlocks::steps`].
    steps: Range<u32>,
    pub has_important: bool,
    pub sets_variables: bool,
}

/// Whether a block sets a variable, or any property that bears on what is seen.
pub fn matters(block: &str) -> bool {
    css::declarations(block).any(|found| found.name.starts_with("--") || properties::reader(&found.name).is_some())
}

enum Step<'a> {
    /// A run of plain declarations.
    Known(Facts),
    /// A declaration that depends on the element, through `var()`.
    /// It keeps what it came to last, with the [`Variables::version`] that it came to that under.
    Variable(PropertyReader, Cow<'a, str>, Cell<Option<(u64, Facts)>>),
}

pub struct DeclarationBlocks<'a> {
    blocks: Vec<(&'a str, Option<DeclarationBlock>)>,
    /// Each with whether it is `!important`.
    steps: Vec<(Step<'a>, bool)>,
    by_text: Numbering,
    pub variables: Variables<'a>,
}

impl<'a> DeclarationBlocks<'a> {
    pub fn new() -> Self {
        let (by_text, variables) = (Numbering::with_capacity(200), Variables::default());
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
                self.variables.declare(id.0, name, declaration.value().0);
                block.sets_variables = true;
                continue;
            }
            let Some(read) = properties::reader(name) else { continue };
            if let Some(value) = declaration.plain_value() {
                read(self.known_step(start, false), value);
                continue;
            }
            let (value, important) = declaration.value();
            block.has_important |= important;
            if find_variable(&value).is_some() && properties::resolves_variables(name) {
                self.steps.push((Step::Variable(read, value, Cell::new(None)), important));
            } else {
                read(self.known_step(start, important), &lowercase(&value));
            }
        }
        block.steps = start as u32..self.steps.len() as u32;
        self.blocks[id.0 as usize].1 = Some(block.clone());
        block
    }

    /// The facts that the next plain declaration goes into, in the block whose steps begin at `start`.
    #[inline(always)]
    fn known_step(&mut self, start: usize, important: bool) -> &mut Facts {
        if !matches!(self.steps[start..].last(), Some((Step::Known(_), was_important)) if *was_important == important) {
            self.steps.push((Step::Known(Facts::NONE), important));
        }
        let Some((Step::Known(facts), _)) = self.steps.last_mut() else { unreachable!("one was just found or added") };
        facts
    }

    /// Lays a block's normal or important declarations over `facts`.
    #[inline]
    pub fn apply(&self, block: &DeclarationBlock, important: bool, facts: &mut Facts, budget: &MatchBudget) {
        if !budget.spend(block.steps.len()) && block.steps.len() > 4 {
            return;
        }
        for (step, _) in
            self.steps[block.steps.start as usize..block.steps.end as usize].iter().filter(|step| step.1 == important)
        {
            match step {
                Step::Known(known) => facts.overlay(known),
                Step::Variable(read, value, last) => {
                    let version = self.variables.version();
                    let known = last.get().filter(|(earlier, _)| *earlier == version).map(|(_, known)| known);
                    let known = known.unwrap_or_else(|| self.resolve(*read, value, budget));
                    last.set(Some((version, known)));
                    facts.overlay(&known);
                }
            }
        }
    }

    #[inline(never)]
    fn resolve(&self, read: PropertyReader, value: &str, budget: &MatchBudget) -> Facts {
        let mut facts = Facts::default();
        // The missing variable may be in a sheet that we lack, so nothing is concluded from its absence.
        let value = self.variables.substitute(value, budget);
        read(&mut facts, &lowercase(value.as_deref().map_or(UNKNOWN_VALUE, str::trim_ascii)));
        facts
    }
}
