//! A capture's strings, each copied into the tree when it is first used. One that is never used, such as a password,
//! is never copied.

use std::borrow::Cow;

use super::columns::Strings;
use super::escapes::unescape;
use super::format::StringIndex;
use crate::dom::{Attr, Dom, Span, Tag};

#[derive(Clone, Copy)]
pub struct Name {
    pub tag: Tag,
    pub key: Attr,
    /// The name in lower case.
    pub span: Span,
    /// The DOM gives the names of HTML elements in capitals, and those of foreign ones as they are.
    pub is_upper_case: bool,
}

pub struct StringTable<'a> {
    json: &'a str,
    strings: &'a Strings,
    /// Each has one more entry than `strings`, in front, for the index -1.
    spans: Vec<Option<Span>>,
    names: Vec<Option<Name>>,
}

impl<'a> StringTable<'a> {
    pub fn new(json: &'a str, strings: &'a Strings) -> Self {
        Self { json, strings, spans: vec![None; strings.len() + 1], names: vec![None; strings.len() + 1] }
    }

    pub fn get(&self, index: StringIndex) -> Cow<'a, str> {
        self.strings.get(self.json, index)
    }

    pub fn is_empty(&self, index: StringIndex) -> bool {
        self.strings.raw(self.json, index).is_empty()
    }

    #[inline]
    pub fn span(&mut self, index: StringIndex, dom: &mut Dom) -> Span {
        let store = || dom.store_with(|out| unescape(self.strings.raw(self.json, index), out));
        *self.spans[(index + 1) as usize].get_or_insert_with(store)
    }

    #[inline]
    pub fn name(&mut self, index: StringIndex, dom: &mut Dom) -> Name {
        *self.names[(index + 1) as usize].get_or_insert_with(|| {
            let written = self.strings.get(self.json, index);
            let name = written.to_ascii_lowercase();
            let is_upper_case = !written.bytes().any(|byte| byte.is_ascii_lowercase());
            Name { tag: Tag::from_name(&name), key: Attr::from_name(&name), span: dom.store(&name), is_upper_case }
        })
    }
}
