//! Which declarations win on each element of a saved page. <https://drafts.csswg.org/css-cascade-5/#cascade-sort>

mod animations;
mod attribute_values;
mod blocks;
mod hints;
mod index;
mod indexing;
mod keys;
mod outline;
mod prefilter;
mod sheets;
mod unmatched;
mod utility;
mod variables;

use super::facts::{Fact, Facts};
use super::judge::FactSource;
use crate::dom::{Attr, Dom, Node, Tag};
use crate::style::selector::matching::Matcher;
use crate::style::selector::{MatchBudget, scopes};
use blocks::{BlockId, DeclarationBlock, DeclarationBlocks};
use index::{Effect, Rule, RuleDeclarations, RuleIndex};
use keys::{Key, KeyName, Keys};
pub use sheets::Sheets;
use utility::Utilities;

/// Whose rule it is, weakest first. For `!important` the order is the reverse.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum RuleOrigin {
    Inner,
    Own,
    Outer,
}

struct Match {
    tree: RuleOrigin,
    is_inline: bool,
    layer: u32,
    specificity: u32,
    order: u32,
    is_certain: bool,
    id: BlockId,
    block: DeclarationBlock,
}

impl Match {
    /// What the cascade sorts by, as one number.
    #[inline(always)]
    fn rank(&self, important: bool) -> u128 {
        let (tree, layer) = if important { (!(self.tree as u8), !self.layer) } else { (self.tree as u8, self.layer) };
        let origin = u32::from(tree) << 1 | u32::from(self.is_inline);
        [origin, layer, self.specificity, self.order].into_iter().fold(0, |rank, part| rank << 32 | u128::from(part))
    }
}

/// How a key stands at the current element.
#[derive(Clone, Copy, Default)]
struct KeyState {
    /// How many ancestors bear it.
    above: u32,
    /// The number of the last element that bore it.
    last_element: u32,
    is_used: bool,
    /// For the key of a stage: that of the selector so far.
    specificity: u32,
}

/// Follows a walk of the tree, so that it always knows the names and variables of an element's ancestors.
pub struct Cascade<'a> {
    keys: Keys<'a>,
    index: RuleIndex<'a>,
    blocks: DeclarationBlocks<'a>,
    matcher: Matcher<'a>,
    budget: &'a MatchBudget,
    some_missing: bool,
    /// By class list, once it has been read: its place in `utilities`, if it has any.
    utility_of_list: Vec<Option<Option<u32>>>,
    utilities: Vec<Utilities>,

    element_number: u32,
    key_state: Vec<KeyState>,
    /// The keys of the open elements, and where each element's keys and variables begin.
    open_keys: Vec<Key>,
    open_elements: Vec<(u32, u32)>,
    matches: Vec<Match>,
    /// Those of the latest element that had any.
    facts: Facts,
}

impl<'a> Cascade<'a> {
    pub fn new(dom: &'a Dom, sheets: &'a Sheets<'a>, budget: &'a MatchBudget) -> Self {
        let mut keys = Keys::of_page(dom, !sheets.list.is_empty(), budget);
        let mut blocks = DeclarationBlocks::new();
        let index = RuleIndex::build(sheets, &mut keys, &mut blocks, budget);
        Self {
            utility_of_list: (0..keys.list_count())
                .map(|list| (!keys.may_have_utilities(list)).then_some(None))
                .collect(),
            utilities: Vec::with_capacity(64),
            key_state: index
                .entries
                .iter()
                .map(|entry| KeyState { is_used: entry.is_used, ..KeyState::default() })
                .collect(),
            keys,
            index,
            blocks,
            matcher: Matcher::new(dom, budget),
            budget,
            some_missing: sheets.some_missing,
            element_number: 0,
            open_keys: Vec::with_capacity(256),
            open_elements: Vec::with_capacity(64),
            matches: Vec::with_capacity(32),
            facts: Facts::NONE,
        }
    }

    #[inline(always)]
    fn match_rules(&mut self, element: Node<'a>, list: Option<usize>) {
        let first = self.open_keys.len();
        self.element_number += 1;
        self.keys.for_each_of(
            element,
            list,
            #[inline(always)]
            |key| {
                let key_state = &mut self.key_state[key.index()];
                if key_state.is_used && key_state.last_element != self.element_number {
                    key_state.last_element = self.element_number;
                    self.open_keys.push(key);
                }
            },
        );
        if self.open_keys.len() > first || self.index.crosses_trees {
            self.match_keys(element, first);
        }
    }

    /// Tries the rules of the open keys from `first` on, which are the element's.
    #[inline(never)]
    fn match_keys(&mut self, element: Node<'a>, first: usize) {
        let host = shadow_host(element);
        for index in first..self.open_keys.len() {
            self.try_rules(self.open_keys[index], element, host, RuleOrigin::Own);
        }
        if self.index.crosses_trees {
            self.match_other_trees(element, host);
        }
        for &key in &self.open_keys[first..] {
            let above = &mut self.key_state[key.index()].above;
            *above += 1;
            if *above == 1 {
                self.index.unlock(key, self.budget);
            }
        }
    }

    /// `:host`, `::slotted` and `::part`.
    fn match_other_trees(&mut self, element: Node<'a>, host: Option<Node<'a>>) {
        let is_foreign = |other: &Node| other.scope() != element.scope();
        let shadow = element.child_elements().next().filter(is_foreign).filter(|_| element.tag() != Tag::Slot);
        let slot = element.parent().filter(is_foreign).filter(|slot| slot.tag() == Tag::Slot);
        let outside = host.filter(|_| element.attr_named("part").is_some());
        for (other, name, tree) in [
            (shadow, KeyName::Host, RuleOrigin::Inner),
            (slot, KeyName::Slotted, RuleOrigin::Inner),
            (outside, KeyName::Part, RuleOrigin::Outer),
        ] {
            if let Some((other, key)) = other.and_then(|other| Some((other, self.keys.get(other.scope(), name)?))) {
                let host = shadow_host(other);
                self.try_rules(key, element, host, tree);
            }
        }
    }

    /// Most keys have no rules, which is worth knowing without a call.
    #[inline(always)]
    fn try_rules(&mut self, key: Key, element: Node, host: Option<Node>, tree: RuleOrigin) {
        let count = self.index.entries[key.index()].rules.len();
        if count > 0 && self.budget.spend(count) {
            self.try_each_rule(key, count, element, host, tree);
        }
    }

    fn try_each_rule(&mut self, key: Key, count: usize, element: Node, host: Option<Node>, tree: RuleOrigin) {
        for position in 0..count {
            let number = self.index.entries[key.index()].rules[position];
            let rule = &self.index.rules[number as usize];
            if !self.has_names(rule, element) {
                continue;
            }
            let (effect, after) = (rule.effect, rule.after);
            let Some(own) = self.index.rules[number as usize].test.run(&mut self.matcher, element, host) else {
                continue;
            };
            let specificity = after.map_or(0, |key| self.key_state[key.index()].specificity).saturating_add(own);
            match effect {
                Effect::Declares(number) => {
                    let RuleDeclarations { block: id, layer, order, is_certain } = self.index.declared[number as usize];
                    let (layer, block) = (self.index.layer_ranks[layer.0], self.blocks.get(id));
                    self.matches.push(Match {
                        tree,
                        is_inline: false,
                        layer,
                        specificity,
                        order,
                        is_certain,
                        id,
                        block,
                    });
                }
                Effect::Gives(key) => {
                    self.key_state[key.index()].specificity = specificity;
                    self.open_keys.push(key);
                }
            }
        }
    }

    /// Whether the element and its ancestors bear all the names that a rule needs.
    #[inline(always)]
    fn has_names(&self, rule: &Rule, element: Node) -> bool {
        let key_state = |key: &Key| self.key_state[key.index()];
        let is_borne = |key: &Key| key_state(key).last_element == self.element_number;
        let count = rule.subject.len() + rule.ancestors.len() + rule.lacks.len();
        (count == 0
            || (self.budget.spend(count)
                && self.index.needs(&rule.ancestors).iter().all(|key| key_state(key).above > 0)
                && self.index.needs(&rule.subject).iter().all(is_borne)
                && !self.index.needs(&rule.lacks).iter().any(is_borne)))
            && rule.after.is_none_or(|key| !rule.follows_parent || self.parent_has_key(element, key))
    }

    fn parent_has_key(&self, element: Node, key: Key) -> bool {
        // At a slot, the parent that selectors see is further out.
        let slots = element.ancestors().take_while(|above| above.scope() != element.scope()).count();
        let Some(place) = self.open_elements.len().checked_sub(slots + 2) else { return false };
        let keys = &self.open_keys[self.open_elements[place].0 as usize..self.open_elements[place + 1].0 as usize];
        self.budget.spend(slots + keys.len() / 8) && keys.contains(&key)
    }

    #[inline(always)]
    fn utilities_of(&mut self, element: Node, list: usize) -> Option<usize> {
        if self.utility_of_list[list].is_none() {
            self.read_utilities(element, list);
        }
        self.utility_of_list[list].flatten().map(|index| index as usize)
    }

    #[inline(never)]
    fn read_utilities(&mut self, element: Node, list: usize) {
        let is_defined = |class: &str| {
            self.keys
                .get(element.scope(), KeyName::Class(class))
                .is_some_and(|key| self.index.entries[key.index()].is_defined)
        };
        let utilities = Utilities::read(element.attr(Attr::Class).unwrap_or_default(), is_defined);
        self.utility_of_list[list] = Some(utilities.is_some().then_some(self.utilities.len() as u32));
        self.utilities.extend(utilities);
    }

    /// Lays the element's attributes, the utilities at that place and the matched blocks over each other, weakest first.
    #[inline(never)]
    fn find_facts(&mut self, element: Node<'a>, utilities: Option<usize>) {
        if let Some(text) = element.attr(Attr::Style) {
            let id = self.blocks.add(text);
            let (tree, block) = (RuleOrigin::Own, self.blocks.get(id));
            self.matches.push(Match {
                tree,
                is_inline: true,
                layer: 0,
                specificity: 0,
                order: 0,
                is_certain: true,
                id,
                block,
            });
        }
        let facts = &mut self.facts;
        *facts = Facts::NONE;
        if hints::may_have(element) {
            hints::declare(element, facts);
        }
        let utilities = utilities.map(|place| &self.utilities[place]);
        utilities.inspect(|utilities| facts.overlay(&utilities.weak));
        self.matches.sort_unstable_by_key(|m| m.rank(false));
        self.blocks
            .variables
            .open(self.matches.iter().filter(|m| m.block.sets_variables && m.is_certain).map(|m| m.id.0));
        let apply = |m: &Match, important, facts: &mut Facts| {
            if m.is_certain {
                return self.blocks.apply(&m.block, important, facts, self.budget);
            }
            let mut own = Facts::default();
            self.blocks.apply(&m.block, important, &mut own, self.budget);
            facts.overlay(&own.showing_only());
        };
        let (sheets, inline) =
            self.matches.split_at(self.matches.iter().position(|m| m.is_inline).unwrap_or(self.matches.len()));
        sheets.iter().for_each(|m| apply(m, false, facts));
        utilities.inspect(|utilities| facts.overlay(&utilities.strong));
        inline.iter().for_each(|m| apply(m, false, facts));

        if self.matches.iter().any(|m| m.block.has_important) {
            self.matches.sort_unstable_by_key(|m| m.rank(true));
            self.matches.iter().filter(|m| m.block.has_important).for_each(|m| apply(m, true, facts));
        }
        self.matches.clear();
        self.index.animations.reveal(facts, self.budget);
        if self.some_missing && element.class_list().is_some() {
            facts.set(Fact::SHEET_MISSING, true);
        }
    }
}

impl<'a> FactSource<'a> for Cascade<'a> {
    #[inline(always)]
    fn enter(&mut self, element: Node<'a>) -> &Facts {
        self.open_elements.push((self.open_keys.len() as u32, self.blocks.variables.open_count() as u32));
        let list = self.keys.list_of(element);
        if !self.index.rules.is_empty() {
            self.match_rules(element, list);
        }
        // A class that we only guess at must not undo the `hidden` attribute.
        let utilities =
            list.and_then(|list| self.utilities_of(element, list)).filter(|_| !element.has_attr(Attr::Hidden));
        if utilities.is_some() | !self.matches.is_empty() | element.has_attr(Attr::Style) | hints::may_have(element) {
            self.find_facts(element, utilities);
            &self.facts
        } else if self.some_missing & list.is_some() {
            const { &Facts::of(Fact::SHEET_MISSING) }
        } else {
            &Facts::NONE
        }
    }

    #[inline(always)]
    fn leave(&mut self) {
        let (keys, variables) = self.open_elements.pop().unwrap_or_default();
        self.blocks.variables.close_to(variables as usize);
        while self.open_keys.len() > keys as usize
            && let Some(key) = self.open_keys.pop()
        {
            let above = &mut self.key_state[key.index()].above;
            *above -= 1;
            if *above == 0 {
                self.index.lock(key, self.budget);
            }
        }
    }
}

#[inline]
fn shadow_host(element: Node<'_>) -> Option<Node<'_>> {
    scopes::host(element).filter(|host| host.tag() != Tag::Iframe)
}
