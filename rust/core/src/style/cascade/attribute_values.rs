//! Which elements an attribute selector could match. Such a selector has no class to be filed under, so without this
//! `[class*=col-]` would be tried on nearly every element.

use std::cell::OnceCell;
use std::hash::BuildHasher;

use memchr::memmem::Finder;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::dom::{Attr, Dom, NodeId, Scope};
use crate::style::selector::matching::MatchBudget;

pub struct AttributeValues<'a> {
    dom: &'a Dom,
    budget: &'a MatchBudget,
    /// The bearers of the attributes that [`Dom::elements_among`] cannot find, each with a hash of scope and name.
    unlisted: OnceCell<Vec<(u64, NodeId)>>,
    columns: FxHashMap<(Scope, String), Column>,
}

/// Every value of one attribute, in lower case and end to end, so that one search covers them all.
#[derive(Default)]
struct Column {
    text: String,
    ends: Vec<(usize, NodeId)>,
}

impl<'a> AttributeValues<'a> {
    pub fn new(dom: &'a Dom, budget: &'a MatchBudget) -> Self {
        Self { dom, budget, unlisted: OnceCell::new(), columns: FxHashMap::default() }
    }

    /// The elements whose attribute holds `part`, in any case. Both are given in lower case.
    pub fn holders(&mut self, scope: Scope, name: &str, part: &str) -> Vec<NodeId> {
        if part.is_empty() {
            return self.bearers(scope, name);
        }
        let key = (scope, name.to_owned());
        let column = self.columns.remove(&key).unwrap_or_else(|| self.column(scope, name));
        let mut holders = Vec::new();
        if self.budget.spend(column.text.len() / 16) {
            let (finder, mut from) = (Finder::new(part), 0);
            while let Some(offset) = finder.find(&column.text.as_bytes()[from..]) {
                let (end, holder) = column.ends[column.ends.partition_point(|&(end, _)| end <= from + offset)];
                holders.push(holder);
                from = end;
            }
        }
        self.columns.insert(key, column);
        holders
    }

    fn column(&self, scope: Scope, name: &str) -> Column {
        let (key, mut column) = (Attr::from_name(name), Column::default());
        for element in self.bearers(scope, name).into_iter().map(|id| self.dom.node(id)) {
            let value = match key {
                Attr::Other => self.budget.spend(element.attr_keys().len()).then(|| element.attr_named(name)).flatten(),
                _ => element.attr(key),
            };
            column.text.push_str(value.unwrap_or_default());
            column.ends.push((column.text.len(), element.id()));
        }
        column.text.make_ascii_lowercase();
        column
    }

    fn bearers(&self, scope: Scope, name: &str) -> Vec<NodeId> {
        let is_listed = |scope, key| scope == Scope::default() && key != Attr::Other;
        let key = Attr::from_name(name);
        if is_listed(scope, key) {
            let mut bearers = Vec::with_capacity(self.dom.element_count());
            let in_scope = self.dom.elements_among([], [key]).filter(|element| element.scope() == scope);
            in_scope.for_each(|element| bearers.push(element.id()));
            return bearers;
        }
        let unlisted = self.unlisted.get_or_init(|| {
            let mut unlisted = Vec::with_capacity(self.dom.element_count());
            for element in self.dom.elements() {
                let scope = element.scope();
                if scope != Scope::default() || element.has_attr(Attr::Other) {
                    let names =
                        element.attr_keys().zip(element.attr_names()).filter(|&(key, _)| !is_listed(scope, key));
                    names.for_each(|(_, name)| unlisted.push((FxBuildHasher.hash_one((scope, name)), element.id())));
                }
            }
            unlisted
        });
        let wanted = FxBuildHasher.hash_one((scope, name));
        let affordable = if self.budget.spend(unlisted.len() / 16) { &unlisted[..] } else { &[] };
        affordable.iter().filter(|(hash, _)| *hash == wanted).map(|&(_, bearer)| bearer).collect()
    }
}
