//! Which elements an attribute selector could match. Such a selector has no class to be filed under, so without this
//! `[class*=col-]` would be tried on nearly every element.

use std::cell::OnceCell;
use std::hash::BuildHasher;
use std::iter::successors;

use memchr::memmem::Finder;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::dom::{Attr, Dom, NodeId, Scope};
use crate::style::selector::MatchBudget;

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
    /// Where each value ends, and its latest bearer. A list of classes is given once, however many elements have it.
    values: Vec<(usize, u32)>,
    /// Each with the bearer of the same value before it.
    bearers: Vec<(NodeId, Option<u32>)>,
    scans: usize,
    /// Every position in the text, sorted by the [`window`] there. Empty until the column has been scanned often.
    positions: Vec<u32>,
}

/// Sorting a column's positions takes about as long as this many scans.
const SCANS_BEFORE_SORTING: usize = 256;
const WINDOW_BYTES: usize = 8;

impl Column {
    fn value_at(&self, position: usize) -> (usize, u32) {
        self.values[self.values.partition_point(|&(end, _)| end <= position)]
    }

    /// The latest bearer of each value that holds `part`.
    fn scan(&mut self, part: &str, budget: &MatchBudget) -> Vec<u32> {
        self.scans += 1;
        let (finder, mut from, mut holders) = (Finder::new(part), 0, Vec::new());
        if budget.spend(self.text.len() / 128) {
            while let Some(offset) = finder.find(&self.text.as_bytes()[from..]) {
                let (end, holder) = self.value_at(from + offset);
                holders.push(holder);
                from = end;
            }
        }
        holders
    }

    /// As [`Self::scan`], but it looks only where the rarest window of `part` occurs.
    fn look_up(&mut self, part: &str, budget: &MatchBudget) -> Vec<u32> {
        let (text, part) = (self.text.as_bytes(), part.as_bytes());
        let width = part.len().min(WINDOW_BYTES);
        if self.positions.is_empty() {
            self.positions.extend(0..text.len() as u32);
            self.positions.sort_unstable_by_key(|&position| window(&text[position as usize..], WINDOW_BYTES));
        }
        let occurrences = |offset: usize| {
            let (wanted, at) = (window(&part[offset..], width), |position| window(&text[position as usize..], width));
            let rest = &self.positions[self.positions.partition_point(|&position| at(position) < wanted)..];
            (offset, &rest[..rest.partition_point(|&position| at(position) == wanted)])
        };
        let rarest = (0..=part.len() - width).map(occurrences).min_by_key(|(_, found)| found.len());
        let (offset, found) = rarest.filter(|(_, found)| budget.spend(found.len())).unwrap_or_default();
        let starts = found.iter().filter_map(|&position| (position as usize).checked_sub(offset));
        let mut holders: Vec<_> =
            starts.filter(|&start| text[start..].starts_with(part)).map(|start| self.value_at(start).1).collect();
        holders.sort_unstable();
        holders.dedup();
        holders
    }
}

/// The first `width` bytes, as a number that sorts as they do.
fn window(bytes: &[u8], width: usize) -> u64 {
    let first = bytes.first_chunk().copied();
    let first = first.unwrap_or_else(|| std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)));
    u64::from_be_bytes(first) >> (8 * (WINDOW_BYTES - width))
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
        let mut column = self.columns.remove(&key).unwrap_or_else(|| self.column(scope, name));
        let search = if column.scans < SCANS_BEFORE_SORTING { Column::scan } else { Column::look_up };
        let latest = search(&mut column, part, self.budget);
        let bearer = |number: u32| column.bearers[number as usize];
        let chain = |number| successors(Some(bearer(number)), |(_, before)| before.map(bearer));
        let holders = latest.into_iter().flat_map(chain).map(|(holder, _)| holder).collect();
        self.columns.insert(key, column);
        holders
    }

    fn column(&self, scope: Scope, name: &str) -> Column {
        let (key, mut column) = (Attr::from_name(name), Column::default());
        let mut value_of_list =
            vec![
                None::<usize>;
                if key == Attr::Class && scope == Scope::default() { self.dom.class_lists().len() } else { 0 }
            ];
        for (element, number) in self.bearers(scope, name).into_iter().map(|id| self.dom.node(id)).zip(0..) {
            if let Some(place) = element.class_list().and_then(|list| value_of_list.get_mut(list.index())) {
                if let Some(value) = *place {
                    let (_, latest) = &mut column.values[value];
                    column.bearers.push((element.id(), Some(std::mem::replace(latest, number))));
                    continue;
                }
                *place = Some(column.values.len());
            }
            let value = match key {
                Attr::Other => self.budget.spend(element.attr_keys().len()).then(|| element.attr_named(name)).flatten(),
                _ => element.attr(key),
            };
            column.text.push_str(value.unwrap_or_default());
            column.values.push((column.text.len(), number));
            column.bearers.push((element.id(), None));
        }
        column.text.make_ascii_lowercase();
        column
    }

    fn bearers(&self, scope: Scope, name: &str) -> Vec<NodeId> {
        let key = Attr::from_name(name);
        if scope == Scope::default() && key != Attr::Other {
            let mut bearers = Vec::with_capacity(self.dom.element_count());
            let in_scope = self.dom.elements_among([], [key]).filter(|element| element.scope() == scope);
            in_scope.for_each(|element| bearers.push(element.id()));
            return bearers;
        }
        let unlisted = self.unlisted.get_or_init(|| {
            let mut unlisted = Vec::with_capacity(self.dom.element_count());
            for element in self.dom.elements() {
                let scope = element.scope();
                let add = |name| unlisted.push((FxBuildHasher.hash_one((scope, name)), element.id()));
                match scope == Scope::default() {
                    true => element.unlisted_attr_names().for_each(add),
                    false => element.attr_names().for_each(add),
                }
            }
            unlisted
        });
        let wanted = FxBuildHasher.hash_one((scope, name));
        let affordable = if self.budget.spend(unlisted.len() / 16) { &unlisted[..] } else { &[] };
        affordable.iter().filter(|(hash, _)| *hash == wanted).map(|&(_, bearer)| bearer).collect()
    }
}
