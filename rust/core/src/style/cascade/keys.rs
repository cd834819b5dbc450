//! The names that a page's elements bear, numbered, so that a rule for a name that it lacks costs one look-up.

use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};

use super::attribute_values::AttributeValues;
use super::utility;
use crate::base::bytes::Words;
use crate::base::numbering::Numbering;
use crate::dom::{Attr, ClassListId, Dom, Node, NodeId, Scope, Tag};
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

impl KeyName<'_> {
    #[inline(always)]
    pub fn hash(self, scope: Scope, ignores_case: bool) -> u64 {
        let (kind, text) = match self {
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
        if ignores_case && kind <= 1 {
            hasher.write(lowercase(text).as_bytes());
        } else {
            hasher.write(text.as_bytes());
        }
        match self {
            KeyName::Attribute(_, part) => hasher.write(part.as_bytes()),
            KeyName::Stage(_, after, follows_parent) => (after.map(Key::index), follows_parent).hash(&mut hasher),
            _ => {}
        }
        hasher.finish()
    }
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
    /// For each of those lists, whether it may hold a well-known class.
    may_have_utilities: Vec<bool>,
    lists_of_other_scopes: FxHashMap<(Scope, ClassListId), usize>,
    attribute_values: AttributeValues<'a>,
    /// The ids, and the other names that are neither a listed tag nor a class. Those that rules use become links.
    rare_names: Vec<(Key, NodeId)>,
    /// A linked list for each element: a key, and the number of the link before it. Links are numbered from one.
    links: Vec<(Key, u32)>,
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
        let expected = (dom.element_count() / 4 + dom.class_lists().len()).min(4096);
        let mut keys = Self {
            by_hash: Numbering::with_capacity(if has_rules { expected } else { 0 }),
            counts: Vec::with_capacity(TAG_KEYS + expected * 2),
            attribute_values: AttributeValues::new(dom, budget),
            rare_names: Vec::with_capacity(if has_rules { 256 } else { 0 }),
            links: Vec::new(),
            may_have_utilities: Vec::with_capacity(if has_rules { dom.class_lists().len() } else { 0 }),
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
                keys.counts[element.tag() as usize] += u32::from(element.scope() == Scope::default());
                if element.has_attr(Attr::Id) | listed_tag(element.scope(), element.tag()).is_none() {
                    keys.add_rare_names(element);
                }
                element.class_list().inspect(|list| bearers[list.index()] += 1);
            }
            for (list, bearers) in keys.class_lists.iter().zip(bearers) {
                let classes = &keys.class_keys[list.start as usize..list.end as usize];
                classes.iter().for_each(|key| keys.counts[key.index()] += bearers);
            }
        }
        keys
    }

    #[inline(never)]
    fn add_rare_names(&mut self, element: Node) {
        let scope = element.scope();
        let tag = listed_tag(scope, element.tag()).is_none().then(|| KeyName::Tag(element.name()));
        let any = (scope != Scope::default()).then_some(KeyName::Any);
        for name in [tag, any, element.attr(Attr::Id).map(KeyName::Id)].into_iter().flatten() {
            let key = self.add(scope, name);
            self.rare_names.push((key, element.id()));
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
        let (start, mut may_have_utilities) = (self.class_keys.len() as u32, false);
        for class in Words(text) {
            let key = self.add(scope, KeyName::Class(class));
            self.class_keys.push(key);
            may_have_utilities |= utility::could_be_known(class);
        }
        self.may_have_utilities.push(may_have_utilities);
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

    pub fn may_have_utilities(&self, list: usize) -> bool {
        self.may_have_utilities.get(list).is_none_or(|&may| may)
    }

    pub fn list_count(&self) -> usize {
        self.class_lists.len().max(self.dom.class_lists().len())
    }

    /// Whether the main document bears a class or an id, given by its [`KeyName::hash`] for a page that minds case.
    #[inline(always)]
    pub fn has_hash(&self, hash: u64) -> bool {
        self.by_hash.get(hash).is_some()
    }

    pub fn ignores_case(&self) -> bool {
        self.ignores_case
    }

    #[inline(always)]
    pub fn add(&mut self, scope: Scope, name: KeyName) -> Key {
        if name == KeyName::Any && scope == Scope::default() {
            return Key(0);
        }
        let key = Key(TAG_KEYS as u32 + self.by_hash.add(name.hash(scope, self.ignores_case)));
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
            holders.into_iter().for_each(|holder| self.link(key, holder));
            key
        });
        (self.count(key) > 0).then_some(key)
    }

    fn link(&mut self, key: Key, bearer: NodeId) {
        self.last_links.resize(self.dom.node_count(), 0);
        let last = &mut self.last_links[bearer.index()];
        self.links.push((key, *last));
        *last = self.links.len() as u32;
    }

    /// Calls `bear` with the keys of an element that has this list of classes, some of them perhaps twice.
    #[inline(always)]
    pub fn for_each_of(&self, element: Node, list: Option<usize>, mut bear: impl FnMut(Key)) {
        if element.scope() == Scope::default() {
            bear(Key(0));
            bear(Key(element.tag() as u32));
        }
        if let Some(list) = list {
            let Range { start, end } = self.class_lists[list];
            for &key in &self.class_keys[start as usize..end as usize] {
                bear(key);
            }
        }
        let mut link_number = self.last_links.get(element.id().index()).map_or(0, |&last| last as usize);
        while let Some(link) = link_number.checked_sub(1) {
            let (key, before) = self.links[link];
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
        self.by_hash.get(name.hash(scope, self.ignores_case)).map(|number| Key(TAG_KEYS as u32 + number))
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

    /// Leaves elements with only those of their classes and rare names that some rule asks about.
    pub fn retain(&mut self, is_used: impl Fn(Key) -> bool) {
        for (key, bearer) in std::mem::take(&mut self.rare_names).into_iter().filter(|&(key, _)| is_used(key)) {
            self.link(key, bearer);
        }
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
