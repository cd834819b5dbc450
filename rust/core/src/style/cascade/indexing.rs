//! Reads a page's sheets into an [`RuleIndex`].

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::blocks::{self, BlockId, DeclarationBlocks};
use super::index::{Effect, KeyEntry, Rule, RuleDeclarations, RuleIndex, Test};
use super::keys::{Key, KeyName, Keys};
use super::outline::Outline;
use super::prefilter::{self, RequiredNames, Stage};
use super::sheets::{Sheet, Sheets, join};
use super::unmatched::unmatched_prelude;
use super::utility;
use crate::base::bytes::ByteSet;
use crate::base::numbering::Numbering;
use crate::dom::Scope;
use crate::style::css::{self, Applies, Braces, Definition, Layer, Layers};
use crate::style::selector::{Limit, MatchBudget};

const MAX_IMPORT_DEPTH: usize = 8;
const MAX_COPIES_OF_TEST: usize = 8;
const EXPECTED_RULES: usize = 512;
/// Priced by the memory that a rule takes.
const STEPS_TO_FILE: usize = 20;
/// Added to the order of a rule in an `@scope`.
const AFTER_UNSCOPED: u32 = 1 << 31;

impl<'a> RuleIndex<'a> {
    pub fn build(
        sheets: &'a Sheets<'a>,
        keys: &mut Keys<'a>,
        blocks: &mut DeclarationBlocks<'a>,
        budget: &MatchBudget,
    ) -> Self {
        let mut builder = IndexBuilder {
            index: Self {
                rules: Vec::with_capacity(EXPECTED_RULES),
                declared: Vec::with_capacity(EXPECTED_RULES),
                needs: Vec::with_capacity(EXPECTED_RULES),
                entries: Vec::with_capacity(keys.len() + EXPECTED_RULES),
                ..Self::default()
            },
            sheets,
            keys,
            blocks,
            budget,
            layers: Layers::default(),
            required: RequiredNames::default(),
            distinct: Numbering::with_capacity(EXPECTED_RULES / 4),
            order: 0,
            scope: Scope::default(),
            open_sheets: Vec::new(),
            outline: None,
        };
        for (scope, sheet) in without_repeats(&sheets.list) {
            builder.scope = *scope;
            match sheet {
                Sheet::Inline(text) => css::read(text, Layer::default(), Applies::Yes, &mut builder),
                Sheet::Linked(href) => builder.read_saved((*href).to_owned(), Layer::default(), Applies::Yes),
            }
        }
        let mut index = builder.index;
        index.entries.resize_with(builder.keys.len(), KeyEntry::default);
        index.layer_ranks = builder.layers.ranks();
        keys.retain(|key| index.entries[key.index()].is_used);
        index
    }
}

/// Components often repeat their sheet. Only the last copy can win, unless the first sets the order of layers.
fn without_repeats<'a>(sheets: &'a [(Scope, Sheet<'a>)]) -> impl Iterator<Item = &'a (Scope, Sheet<'a>)> {
    let (mut last_of_length, mut others) = (FxHashMap::default(), FxHashSet::default());
    let mut is_repeat = |scope: Scope, text: &'a str| {
        // Most sheets have a length of their own, which spares hashing them.
        let is_seen = match last_of_length.get(&(scope, text.len())) {
            Some(&last) => last == text || !others.insert((scope, text)),
            None => last_of_length.insert((scope, text.len()), text).is_some(),
        };
        is_seen && !text.contains("@layer")
    };
    let mut kept: Vec<_> = sheets.iter().rev().collect();
    kept.retain(|(scope, sheet)| !matches!(sheet, Sheet::Inline(text) if is_repeat(*scope, text)));
    kept.into_iter().rev()
}

struct IndexBuilder<'a, 'b> {
    index: RuleIndex<'a>,
    sheets: &'a Sheets<'a>,
    keys: &'b mut Keys<'a>,
    blocks: &'b mut DeclarationBlocks<'a>,
    budget: &'b MatchBudget,
    layers: Layers,
    required: RequiredNames,
    /// Each selector with its block, numbered as in [`RuleIndex::declared`], and how many have been read.
    distinct: Numbering,
    order: u32,
    scope: Scope,
    /// The addresses of the saved sheets that are being read, outermost first.
    open_sheets: Vec<String>,
    /// That of the sheet that is being read, with the number of its next rule.
    outline: Option<(Arc<Outline>, usize)>,
}

impl<'a> IndexBuilder<'a, '_> {
    fn read_saved(&mut self, href: String, layer: Layer, applies: Applies) {
        let Some(text) = self.sheets.saved(&href) else { return };
        if self.open_sheets.len() >= MAX_IMPORT_DEPTH {
            self.budget.skip(Limit::Imports);
        } else if !self.open_sheets.contains(&href) && self.budget.spend(100 + text.len() / 4) {
            self.open_sheets.push(href);
            let is_usable = self.scope == Scope::default() && !self.keys.ignores_case();
            let outline = is_usable.then(|| Outline::of(text)).flatten().map(|outline| (outline, 0));
            let outer = std::mem::replace(&mut self.outline, outline);
            css::read(text, layer, applies, self);
            self.outline = outer;
            self.open_sheets.pop();
        }
    }

    /// Numbers a rule, unless it was read before. Components repeat their rules, and then only the last place counts.
    fn declare(&mut self, selector: &str, block: BlockId, rule: &css::Rule) -> Option<u32> {
        self.order += 1;
        let (layer, is_certain) = (rule.layer, rule.applies == Applies::Yes);
        let order = self.order | if rule.is_scoped { AFTER_UNSCOPED } else { 0 };
        let number = self.distinct.add(FxBuildHasher.hash_one((self.scope, layer, is_certain, block, selector)));
        if let Some(earlier) = self.index.declared.get_mut(number as usize) {
            earlier.order = order;
            return None;
        }
        self.index.declared.push(RuleDeclarations { block, layer, order, is_certain });
        Some(number)
    }

    /// Files the selector that was just read, which lies at `start` in `list`.
    #[expect(clippy::ptr_arg, reason = "a borrowed list is kept without a copy")]
    fn file_selector(&mut self, list: &Cow<'a, str>, start: usize, effect: Effect) {
        let Self { index, keys, required, scope, budget, .. } = self;
        let place = |stage: &Stage| start + stage.text.start..start + stage.text.end;
        let test = |stage: &Stage| match list {
            _ if stage.is_exact => Test::Nothing { specificity: stage.specificity },
            Cow::Borrowed(list) => Test::Unparsed(list[place(stage)].into()),
            Cow::Owned(list) => Test::Unparsed(list[place(stage)].to_owned().into()),
        };
        let mut filer = StageFiler {
            index,
            keys,
            budget,
            scope: *scope,
            otherwise: required.reach.unwrap_or(KeyName::Any),
            after: None,
        };
        if required.reach.is_some() {
            required.subject.clear();
            required.last.lacks.clear();
            required.last.choices.clear();
            filer.index.crosses_trees = true;
        }
        // `:host`, `::slotted` and `::part` leap between trees, which stages cannot follow.
        if *scope != Scope::default() || required.reach.is_some() {
            let is_exact = required.last.is_exact && required.earlier.is_empty();
            let whole =
                Stage { text: 0..required.last.text.end, is_exact, follows_parent: false, ..required.last.clone() };
            return filer.file(&whole, test(&whole), effect, &required.subject, &required.ancestors);
        }
        for stage in required.earlier.iter().take_while(|_| budget.spend(STEPS_TO_FILE)) {
            let name = KeyName::Stage(&list[place(stage)], filer.after, stage.follows_parent);
            filer.after = Some(filer.keys.get(*scope, name).unwrap_or_else(|| {
                let names = &required.ancestors[stage.names.clone()];
                let key = filer.keys.add_stage(*scope, name, names);
                filer.file(stage, test(stage), Effect::Gives(key), names, &[]);
                key
            }));
        }
        let own_ancestors = &required.ancestors[required.earlier.last().map_or(0, |stage| stage.names.end)..];
        filer.file(&required.last, test(&required.last), effect, &required.subject, own_ancestors);
    }
}

/// What the stages of one selector have in common.
struct StageFiler<'a, 'b> {
    index: &'b mut RuleIndex<'a>,
    keys: &'b mut Keys<'a>,
    budget: &'b MatchBudget,
    scope: Scope,
    /// Where a rule that needs no name is filed.
    otherwise: KeyName<'static>,
    after: Option<Key>,
}

impl<'a> StageFiler<'a, '_> {
    /// A stage with a choice of names is filed once for each.
    fn file(&mut self, stage: &Stage, test: Test<'a>, effect: Effect, subject: &[Key], ancestors: &[Key]) {
        // Each copy of a test is parsed by itself, so one that another name makes rare is better left whole.
        let is_left_to_test = !stage.is_exact && (!subject.is_empty() || stage.choices.len() > MAX_COPIES_OF_TEST);
        if stage.choices.is_empty() || is_left_to_test {
            return self.file_once(stage, test, effect, subject, ancestors);
        }
        let steps = STEPS_TO_FILE + subject.len() + ancestors.len() + stage.lacks.len();
        for &choice in stage.choices.iter().take_while(|_| self.budget.spend(steps)) {
            self.file_once(stage, test.clone(), effect, &[subject, &[choice]].concat(), ancestors);
        }
    }

    fn file_once(&mut self, stage: &Stage, test: Test<'a>, effect: Effect, subject: &[Key], ancestors: &[Key]) {
        let Self { index, keys, after, .. } = self;
        let rarest = |among: &[Key]| among.iter().copied().min_by_key(|&key| keys.count(key));
        let (above, own) = (after.or_else(|| rarest(ancestors)), rarest(subject));
        // Unlocking a rule at each of many ancestors would cost more than trying it on a few elements.
        let unlocked_by = above.filter(|&above| own.is_none_or(|own| keys.count(above) <= keys.count(own)));
        let key = own.unwrap_or_else(|| keys.add(self.scope, self.otherwise));
        index.entries.resize_with(keys.len(), KeyEntry::default);
        index.entries[key.index()].is_used = true;
        let number = index.rules.len() as u32;
        match unlocked_by {
            Some(ancestor) => index.entries[ancestor.index()].unlocks.push(number),
            None => index.entries[key.index()].rules.push(number),
        }
        let subject = index.push_needs(subject.iter().copied().filter(|&other| other != key));
        let ancestors = index.push_needs(ancestors.iter().copied().chain(after.filter(|_| unlocked_by.is_none())));
        let (lacks, follows_parent) = (index.push_needs(stage.lacks.iter().copied()), stage.follows_parent);
        index.rules.push(Rule { test, effect, key, subject, ancestors, lacks, after: *after, follows_parent });
    }
}

impl<'a> css::Sink<'a> for IndexBuilder<'a, '_> {
    fn rule(&mut self, rule: css::Rule<'a, '_>) {
        let (list, applies): (&str, _) = (rule.selectors, rule.applies != Applies::No);
        // One list can be read again for each run of declarations between its nested rules.
        if !self.budget.spend(list.len() / 4)
            || (!applies && (!list.starts_with('.') || ByteSet::of(b" ").find(list.as_bytes()).is_some()))
        {
            return;
        }
        // A rule that does nothing still tells us that the page defines its classes.
        let applies = applies && blocks::matters(rule.declarations);
        if !applies && ByteSet::of(b".").find(list.as_bytes()).is_none() {
            return;
        }
        let (mut start, mut block) = (0, None);
        while start < list.len() {
            let rest = &list[start..];
            let length = match self.required.read(rest, self.keys, self.scope) {
                Ok(length) => length,
                Err(read) if ByteSet::of(b",").find(&rest.as_bytes()[read..]).is_none() => return,
                Err(read) => {
                    start += read + css::split(&rest[read..], b',').next().map_or(0, str::len) + 1;
                    continue;
                }
            };
            self.index.entries.resize_with(self.keys.len(), KeyEntry::default);
            if let Some(class) = self.required.lone_class() {
                self.index.entries[class.index()].is_defined = true;
            }
            if applies && self.budget.spend(STEPS_TO_FILE) {
                if block.is_none() && length < list.len() && prefilter::is_for_another_browser(list) {
                    return;
                }
                let block = *block.get_or_insert_with(|| self.blocks.add(rule.declarations));
                if let Some(number) = self.declare(&rest[..length], block, &rule) {
                    self.file_selector(rule.selectors, start, Effect::Declares(number));
                }
            }
            start += length + 1;
        }
    }

    #[inline(never)]
    fn skip_unmatched(&mut self, braces: &mut Braces<'a>, applies: Applies) {
        if let Some((outline, next)) = &mut self.outline {
            return braces.jump_to(outline.skip_unmatched(braces.position(), next, self.keys));
        }
        // All that a rule for another screen tells us is that the page defines a well-known class.
        let is_wanted = |name: KeyName| {
            (applies != Applies::No || matches!(name, KeyName::Class(class) if utility::could_be_known(class)))
                && self.keys.get(self.scope, name).is_some()
        };
        while let Some(brace) = unmatched_prelude(braces.rest(), is_wanted)
            && braces.skip_flat_rule(braces.position() + brace + 1)
        {}
    }

    fn define(&mut self, kind: Definition, name: &'a str, block: &'a str) {
        match kind {
            Definition::Keyframes => self.index.animations.define(name, block),
            Definition::Property => self.blocks.variables.register(name, block),
        }
    }

    fn import(&mut self, href: &str, layer: Layer, applies: Applies) {
        let href = self.open_sheets.last().map_or_else(|| href.to_owned(), |sheet| join(sheet, href));
        self.read_saved(href, layer, applies);
    }

    fn layers(&mut self) -> &mut Layers {
        &mut self.layers
    }

    fn spend(&self, steps: usize) -> bool {
        self.budget.spend(steps)
    }

    fn skip(&self) {
        self.budget.skip(Limit::Nesting);
    }
}
