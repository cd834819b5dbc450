//! Attributes lie in one table, and each element owns a run of it.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::{Attr, Dom, NodeId, Span};

/// Any number of nodes may search one ancestor's attributes, so past this many only new listed keys are kept.
const MOST_ATTRIBUTES: u32 = 256;

#[derive(Debug, Clone, Copy)]
pub struct Attribute {
    pub key: Attr,
    /// Whether `value.start` is an index of `Dom::deferred`. Only an unlisted attribute is ever deferred.
    deferred: bool,
    /// Needed only where the key is `Other`.
    name: Span,
    pub(super) value: Span,
}

/// A value that is decoded when it is first read. Pages keep megabytes of escaped JSON in `data-` attributes.
#[derive(Debug, Clone)]
pub(super) struct DeferredValue {
    raw: Span,
    decode: fn(&str) -> String,
    decoded: OnceLock<String>,
}

/// A run of the table of attributes. The copies of an element share one.
#[derive(Debug, Clone, Copy, Default)]
pub struct AttributeList {
    start: u32,
    end: u32,
    pub(super) keys: KeyFilter,
}

impl AttributeList {
    /// What stands in the list's place in a node that is not an element.
    #[inline(always)]
    pub(super) fn holding(data: Span) -> Self {
        Self { start: data.start, end: data.end, keys: KeyFilter::default() }
    }

    #[inline(always)]
    pub(super) fn held_data(self) -> Span {
        Span { start: self.start, end: self.end }
    }

    #[inline(always)]
    pub fn may_have(self, key: Attr) -> bool {
        self.keys.0 & key_bit(key) != 0
    }
}

/// A Bloom filter of keys. Most questions are about an attribute that the element lacks, and end here.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct KeyFilter(u32);

impl KeyFilter {
    #[inline(always)]
    pub fn of(keys: &[Attr]) -> Self {
        Self(keys.iter().fold(0, |bits, &key| bits | key_bit(key)))
    }

    /// Whether no other key shares this one's bit.
    #[inline(always)]
    pub fn is_exact_for(key: Attr) -> bool {
        key_bit(key) < 1 << COMMON_KEYS.len()
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// These have a bit each, so that they never stand for a rare one.
const COMMON_KEYS: [Attr; 12] = {
    use Attr::*;
    [Other, Class, Href, Id, Style, Src, Alt, Type, Role, Title, AriaLabel, AriaHidden]
};

#[inline(always)]
fn key_bit(key: Attr) -> u32 {
    const BITS: [u32; 256] = {
        let (mut bits, mut at) = ([0; 256], 0);
        while at < bits.len() {
            bits[at] = 1 << (COMMON_KEYS.len() + at % (32 - COMMON_KEYS.len()));
            at += 1;
        }
        at = 0;
        while at < COMMON_KEYS.len() {
            bits[COMMON_KEYS[at] as usize] = 1 << at;
            at += 1;
        }
        bits
    };
    BITS[key as usize]
}

impl Attribute {
    #[inline]
    pub fn new(key: Attr, name: Span, value: Span) -> Self {
        Self { key, deferred: false, name, value }
    }

    #[inline]
    pub fn name(self, dom: &Dom) -> &str {
        if self.key == Attr::Other { dom.str(self.name) } else { self.key.as_str() }
    }

    #[inline]
    pub fn value(self, dom: &Dom) -> &str {
        if !self.deferred {
            return dom.str(self.value);
        }
        let DeferredValue { raw, decode, decoded } = &dom.deferred[self.value.start as usize];
        decoded.get_or_init(|| decode(dom.str(*raw)))
    }
}

impl Dom {
    #[inline]
    pub(crate) fn attributes(&self, list: AttributeList) -> &[Attribute] {
        &self.attributes[list.start as usize..list.end as usize]
    }

    pub(crate) fn attributes_of(&self, element: NodeId) -> AttributeList {
        self.nodes[element.index()].attributes
    }

    /// Keeps the name of an unlisted element in the entry after its attributes, which spares every other node the room.
    pub(super) fn add_element_name(&mut self, mut list: AttributeList, name: Span) -> AttributeList {
        let end = self.attributes.len() as u32;
        if list.end != end {
            self.attributes.extend_from_within(list.start as usize..list.end as usize);
            (list.start, list.end) = (end, self.attributes.len() as u32);
        }
        self.attributes.push(Attribute::new(Attr::Other, name, Span::default()));
        list
    }

    pub(super) fn element_name(&self, list: AttributeList) -> &str {
        self.str(self.attributes[list.end as usize].name)
    }

    #[inline]
    pub(crate) fn attribute_span(&self, list: AttributeList, key: Attr) -> Option<Span> {
        self.attributes(list).iter().find(|attribute| attribute.key == key).map(|attribute| attribute.value)
    }

    #[inline(never)]
    pub(super) fn find_attribute(&self, list: &AttributeList, key: Attr) -> Option<&str> {
        Some(self.str(self.attribute_span(*list, key)?))
    }

    /// An empty list, which can grow until the next one is begun.
    #[inline]
    pub(crate) fn begin_attributes(&self) -> AttributeList {
        let end = self.attributes.len() as u32;
        AttributeList { start: end, end, keys: KeyFilter::default() }
    }

    /// A copy of the newest list. Copying it whole just after its fields were written would stall the processor.
    #[inline(always)]
    pub(crate) fn newest_attributes(&self, list: &AttributeList) -> AttributeList {
        AttributeList { start: list.start, end: self.attributes.len() as u32, keys: list.keys }
    }

    #[cold]
    fn is_new_key(&self, list: AttributeList, key: Attr) -> bool {
        key != Attr::Other && self.attribute_span(list, key).is_none()
    }

    #[inline(always)]
    pub(crate) fn push_attribute(&mut self, list: &mut AttributeList, attribute: Attribute) {
        if list.end - list.start >= MOST_ATTRIBUTES && !self.is_new_key(*list, attribute.key) {
            return;
        }
        self.attributes.push(attribute);
        list.end += 1;
        list.keys.0 |= key_bit(attribute.key);
    }

    /// An unlisted attribute whose value is `decode(raw)`.
    pub(crate) fn defer_attribute(&mut self, name: Span, raw: Span, decode: fn(&str) -> String) -> Attribute {
        let index = self.deferred.len() as u32;
        self.deferred.push(DeferredValue { raw, decode, decoded: OnceLock::new() });
        Attribute { key: Attr::Other, deferred: true, name, value: Span { start: index, end: index } }
    }

    /// Keeps the first attribute of each name in the newest list.
    pub(crate) fn drop_repeated_attributes(&mut self, list: &mut AttributeList) {
        const FEW: usize = 16;
        let all = self.attributes(*list);
        let is_repeat = |at: usize| {
            all[..at].iter().any(|earlier| earlier.key == all[at].key && earlier.name(self) == all[at].name(self))
        };
        if all.len() <= FEW && !(1..all.len()).any(is_repeat) {
            return;
        }
        let mut names = FxHashSet::default();
        let unique: Vec<_> = all.iter().copied().filter(|attribute| names.insert(attribute.name(self))).collect();
        self.attributes.truncate(list.start as usize);
        self.attributes.extend(unique);
        list.end = self.attributes.len() as u32;
    }

    /// Gives an element those of these attributes that it does not have yet.
    pub(crate) fn merge_attributes(&mut self, element: NodeId, lists: &[AttributeList]) {
        let mut merged = self.begin_attributes();
        for list in [self.attributes_of(element)].iter().chain(lists) {
            for at in list.start..list.end {
                self.push_attribute(&mut merged, self.attributes[at as usize]);
            }
        }
        self.drop_repeated_attributes(&mut merged);
        self.nodes[element.index()].attributes = merged;
        self.nodes[element.index()].class_list = self.number_classes(merged);
        let place = self.elements.partition_point(|listed| listed.id < element);
        self.elements[place].keys = merged.keys;
    }
}
