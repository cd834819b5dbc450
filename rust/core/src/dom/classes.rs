//! The values of the `class` attribute, numbered as they are read. A page repeats each about five times, so later
//! stages work out each once, and find its text at its first place, which is likely still in the cache.

use std::hash::Hasher;
use std::num::NonZeroU32;

use rustc_hash::FxHasher;

use super::{Attr, AttributeList, Dom, Span};
use crate::base::numbering::Numbering;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassListId(NonZeroU32);

impl ClassListId {
    /// Its place in [`Dom::class_lists`].
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Debug, Clone)]
pub(super) struct ClassLists {
    by_text: Numbering,
    pub spans: Vec<Span>,
}

impl ClassLists {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { by_text: Numbering::with_capacity(capacity), spans: Vec::with_capacity(capacity * 2) }
    }
}

impl Dom {
    /// Each distinct value of the `class` attribute.
    pub fn class_lists(&self) -> impl ExactSizeIterator<Item = &str> {
        self.class_lists.spans.iter().map(|&span| self.str(span))
    }

    #[inline(always)]
    pub(super) fn number_classes(&mut self, attributes: AttributeList) -> Option<ClassListId> {
        if !attributes.may_have(Attr::Class) {
            return None;
        }
        let span = self.attribute_span(attributes, Attr::Class)?;
        let mut hasher = FxHasher::default();
        hasher.write(self.bytes(span));
        let number = self.class_lists.by_text.add(hasher.finish());
        if number as usize == self.class_lists.spans.len() {
            self.class_lists.spans.push(span);
        }
        Some(ClassListId(NonZeroU32::MIN.saturating_add(number)))
    }
}
