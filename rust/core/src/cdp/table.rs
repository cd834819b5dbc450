//! A capture's strings, each copied into the tree when it is first used. One that is never used, such as a password,
//! is never copied.

use super::columns::Strings;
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

pub struct Table<'a> {
    strings: &'a Strings,
    /// Each has one more entry than `strings`, in front, for the index -1.
    spans: Vec<Option<Span>>,
    names: Vec<Option<Name>>,
}

impl<'a> Table<'a> {
    pub fn new(strings: &'a Strings) -> Self {
        Self { strings, spans: vec![None; strings.len() + 1], names: vec![None; strings.len() + 1] }
    }

    pub fn strings(&self) -> &'a Strings {
        self.strings
    }

    pub fn get(&self, index: StringIndex) -> &'a str {
        self.strings.get(index)
    }

    #[inline]
    pub fn span(&mut self, index: StringIndex, dom: &mut Dom) -> Span {
        *self.spans[(index + 1) as usize].get_or_insert_with(|| {
            // Only a script can put a NUL in a page, and later stages count on there being none.
            let text = self.strings.get(index);
            if text.contains('\0') { dom.store(&text.replace('\0', "")) } else { dom.store(text) }
        })
    }

    #[inline]
    pub fn name(&mut self, index: StringIndex, dom: &mut Dom) -> Name {
        *self.names[(index + 1) as usize].get_or_insert_with(|| {
            let written = self.strings.get(index);
            let name = written.to_ascii_lowercase();
            let is_upper_case = !written.bytes().any(|byte| byte.is_ascii_lowercase());
            Name { tag: Tag::from_name(&name), key: Attr::from_name(&name), span: dom.store(&name), is_upper_case }
        })
    }
}
