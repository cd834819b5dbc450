//! The names that a page's elements bear, numbered, so that a rule for a name that it lacks costs one look-up.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

use super::attribute_values::AttributeValues;
use super::numbering::Numbering;
use crate::base::bytes::Words;
use crate::dom::{Attr, ClassListId, Dom, Node, Scope, Tag};
use crate::style::css::lowercase;
use crate::style::selector::MatchBudget;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyName<'a> {
    Tag(&'a str),
    Class(&'a str),
    Id(&'a str),
    /// Borne by the elements whose attribute of this name holds this text.
    Attribute(&'a str, &'a str),
    /// Borne by the elements that pass a stage of a selector, given as written, after the stage with that key.
    Stage(&'a str, Option<Key>, bool),
    /// Borne by every element.
    Any,
    /// Borne by the elements of other trees that a tree's rules can reach.
    Host,
    Slotted,
    Part,
}

/// A name within one document or shadow tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key(u32);

impl Key {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Keys<'a> {
    by_hash: Numbering,
    /// Roughly how many elements bear each key.
    counts: Vec<u32>,
    ignores_case: bool,
    /// The keys of each class list, as a range of `class_keys`. The main document's come first, in the tree's order.
    class_lists: Vec<Range<u32>>,
    class_keys: Vec<Key>,
    lists_of_other_scopes: FxHashMap<(Scope, ClassListId), usize>,
    attribute_values: AttributeValues<'a>,
    /// A linked list for each element: a key, and the number of the link before it. Links are numbered from one.
    attribute_keys: Vec<(Key, u32)>,
    /// By node, once there are any links.
    last_links: Vec<u32>,
    dom: &'a Dom,
    budget: &'a MatchBudget,
}

/// The main document's listed tags are keys as they stand, and `Tag::Other` stands for [`KeyName::Any`].
const TAG_KEYS: usize = 256;
/// Priced by the memory that a link takes.
const STEPS_TO_LINK: usize = 4;

impl<'a> Keys<'a> {
    /// Without rules to match, no name is worth numbering.
    pub fn of_page(dom: &'a Dom, has_rules: bool, budget: &'a MatchBudget) -> Self {
        let expected = (dom.element_count() / 2).min(4096);
        let mut keys = Self {
            by_hash: Numbering::with_capacity(if has_rules { expected } else { 0 }),
            counts: Vec::with_capacity(TAG_KEYS + expected * 2),
            attribute_values: AttributeValues::new(dom, budget),
            attribute_keys: Vec::new(),
            budget,
            ignores_case: dom.is_quirks(),
            class_lists: Vec::with_capacity(dom.class_lists().len()),
            class_keys: Vec::with_capacity(if has_rules { expected * 4 } else { 0 }),
            lists_of_other_scopes: FxHashMap::default(),
            last_links: Vec::new(),
            dom,
        };
        keys.counts.resize(TAG_KEYS, 0);
        if has_rules {
            dom.class_lists().for_each(|text| keys.add_class_list(Scope::default(), text));
            let mut bearers = vec![0; keys.class_lists.len()];
            for element in dom.elements() {
                keys.add_names_of(element);
                element.class_list().inspect(|list| bearers[list.index()] += 1);
            }
            for (list, bearers) in keys.class_lists.iter().zip(bearers) {
                let classes = &keys.class_keys[list.start as usize..list.end as usize];
                classes.iter().for_each(|key| keys.counts[key.index()] += bearers);
            }
        }
        keys
    }

    #[inline(always)]
    fn add_names_of(&mut self, element: Node) {
        let scope = element.scope();
        match listed_tag(scope, element.tag()) {
            Some(key) => self.counts[key.index()] += 1,
            None => _ = self.add(scope, KeyName::Tag(element.name())),
        }
        if let Some(id) = element.attr(Attr::Id) {
            self.add(scope, KeyName::Id(id));
        }
        if scope != Scope::default()
            && let Some(list) = element.class_list()
            && let Entry::Vacant(entry) = self.lists_of_other_scopes.entry((scope, list))
        {
            entry.insert(self.class_lists.len());
            self.add_class_list(scope, element.attr(Attr::Class).unwrap_or_default());
        }
    }

    fn add_class_list(&mut self, scope: Scope, text: &str) {
        let start = self.class_keys.len() as u32;
        for class in Words(text) {
            let key = self.add(scope, KeyName::Class(class));
            self.class_keys.push(key);
        }
        self.class_lists.push(start..self.class_keys.len() as u32);
    }

    /// A number below [`Self::list_count`] that elements share if their classes mean the same.
    #[inline(always)]
    pub fn list_of(&self, element: Node) -> Option<usize> {
        let list = element.class_list()?;
        let apart =
            (element.scope() != Scope::default()).then(|| self.lists_of_other_scopes.get(&(element.scope(), list)));
        Some(apart.flatten().map_or(list.index(), |&number| number))
    }

    pub fn list_count(&self) -> usize {
        self.class_lists.len().max(self.dom.class_lists().len())
    }

    #[inline(always)]
    fn hash(&self, scope: Scope, name: KeyName) -> u64 {
        let (kind, text) = match name {
            KeyName::Class(text) => (0, text),
            KeyName::Id(text) => (1, text),
            KeyName::Tag(text) => (2, text),
            KeyName::Attribute(text, _) => (3, text),
            KeyName::Any => (4, ""),
            KeyName::Host => (5, ""),
            KeyName::Slotted => (6, ""),
            KeyName::Part => (7, ""),
            KeyName::Stage(text, ..) => (8, text),
        };
        let mut hasher = FxHasher::default();
        hasher.write_u64(u64::from(scope.0) << 4 | kind);
        if self.ignores_case && kind <= 1 {
            hasher.write(lowercase(text).as_bytes());
        } else {
            hasher.write(text.as_bytes());
        }
        match name {
            KeyName::Attribute(_, part) => hasher.write(part.as_bytes()),
            KeyName::Stage(_, after, follows_parent) => (after.map(Key::index), follows_parent).hash(&mut hasher),
            _ => {}
        }
        hasher.finish()
    }

    #[inline(always)]
    pub fn add(&mut self, scope: Scope, name: KeyName) -> Key {
        if name == KeyName::Any && scope == Scope::default() {
            return Key(0);
        }
        let key = Key(TAG_KEYS as u32 + self.by_hash.add(self.hash(scope, name)));
        if key.index() == self.counts.len() {
            self.counts.push(0);
        }
        self.counts[key.index()] += 1;
        key
    }

    /// As [`Self::get`], for a name and a part of its value in lower case. Its bearers are found when first asked for.
    pub fn of_attribute(&mut self, scope: Scope, name: &str, part: &str) -> Option<Key> {
        let key = self.get(scope, KeyName::Attribute(name, part)).unwrap_or_else(|| {
            let key = self.add(scope, KeyName::Attribute(name, part));
            let mut holders = self.attribute_values.holders(scope, name, part);
            if !self.budget.spend(STEPS_TO_LINK * holders.len()) {
                holders.clear();
            }
            self.counts[key.index()] = holders.len() as u32;
            for holder in holders {
                self.last_links.resize(self.dom.node_count(), 0);
                let last = &mut self.last_links[holder.index()];
                self.attribute_keys.push((key, *last));
                *last = self.attribute_keys.len() as u32;
            }
            key
        });
        (self.count(key) > 0).then_some(key)
    }

    /// Calls `bear` with the keys of an element, some of them perhaps twice.
    #[inline(always)]
    pub fn for_each_of(&self, element: Node, mut bear: impl FnMut(Key)) {
        let scope = element.scope();
        let tag = listed_tag(scope, element.tag()).or_else(|| self.get(scope, KeyName::Tag(element.name())));
        let id = element.attr(Attr::Id).and_then(|id| self.get(scope, KeyName::Id(id)));
        self.get(scope, KeyName::Any).into_iter().chain(tag).chain(id).for_each(&mut bear);
        if let Some(list) = self.list_of(element) {
            let Range { start, end } = self.class_lists[list];
            self.class_keys[start as usize..end as usize].iter().copied().for_each(&mut bear);
        }
        let mut link_number = self.last_links.get(element.id().index()).map_or(0, |&last| last as usize);
        while let Some(link) = link_number.checked_sub(1) {
            let (key, before) = self.attribute_keys[link];
            bear(key);
            link_number = before as usize;
        }
    }

    /// `None` if nothing in that tree bears the name.
    #[inline(always)]
    pub fn get(&self, scope: Scope, name: KeyName) -> Option<Key> {
        match name {
            KeyName::Any if scope == Scope::default() => return Some(Key(0)),
            KeyName::Tag(tag) => {
                if let Some(key) = listed_tag(scope, Tag::from_name(tag)) {
                    return (self.count(key) > 0).then_some(key);
                }
            }
            _ => {}
        }
        self.by_hash.get(self.hash(scope, name)).map(|number| Key(TAG_KEYS as u32 + number))
    }

    /// The key of a stage that these names must all be borne to pass.
    pub fn add_stage(&mut self, scope: Scope, stage: KeyName, names: &[Key]) -> Key {
        let key = self.add(scope, stage);
        self.counts[key.index()] = names.iter().map(|&name| self.count(name)).min().unwrap_or(u32::MAX);
        key
    }

    pub fn count(&self, key: Key) -> u32 {
        self.counts[key.index()]
    }

    pub fn len(&self) -> usize {
        self.counts.len()
    }

    /// Drops from the class lists the keys that no rule asks about.
    pub fn retain_classes(&mut self, is_used: impl Fn(Key) -> bool) {
        for list in &mut self.class_lists {
            let mut end = list.start as usize;
            for index in list.clone() {
                self.class_keys[end] = self.class_keys[index as usize];
                end += usize::from(is_used(self.class_keys[end]));
            }
            list.end = end as u32;
        }
    }
}

#[inline]
fn listed_tag(scope: Scope, tag: Tag) -> Option<Key> {
    (scope == Scope::default() && tag != Tag::Other).then_some(Key(tag as u32))
}
