//! An answer for each distinct `class` attribute, worked out when it is first met.

use super::{Attr, Dom, Node};

pub struct ByClassList<T>(Vec<Option<T>>);

impl<T: Copy + Default> ByClassList<T> {
    pub fn new(dom: &Dom) -> Self {
        Self(vec![None; dom.class_lists().len()])
    }

    /// The default for an element without classes.
    #[inline(always)]
    pub fn get(&mut self, element: Node<'_>, read: impl FnOnce(&str) -> T) -> T {
        let Some(list) = element.class_list() else { return T::default() };
        match self.0[list.index()] {
            Some(known) => known,
            None => *self.0[list.index()].insert(read(element.attr(Attr::Class).unwrap_or_default())),
        }
    }
}
