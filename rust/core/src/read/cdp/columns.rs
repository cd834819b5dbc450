//! The snapshot's long arrays, read without an allocation for each item.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::escapes::unescaped;
use super::json::{FromJson, Reader};

/// An array of arrays.
#[derive(Default)]
pub struct Rows<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

/// The rows of computed styles. They are half of a snapshot and most repeat, so each distinct one is read once.
#[derive(Default)]
pub struct StyleRows {
    pub distinct: Rows<i32>,
    /// For each row, its index in `distinct`.
    pub indexes: Vec<usize>,
}

impl<T: FromJson> Rows<T> {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Empty for a row that does not exist.
    pub fn get(&self, index: usize) -> &[T] {
        let Some(&end) = self.ends.get(index) else { return &[] };
        &self.items[index.checked_sub(1).map_or(0, |before| self.ends[before])..end]
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| self.get(index))
    }

    #[inline]
    fn read_row(&mut self, reader: &mut Reader) -> Option<()> {
        reader.array(|reader| T::read(reader).map(|item| self.items.push(item)))?;
        self.ends.push(self.items.len());
        Some(())
    }
}

impl<T: FromJson + Default> FromJson for Rows<T> {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut rows = Self::default();
        reader.array(|reader| rows.read_row(reader))?;
        Some(rows)
    }
}

impl FromJson for StyleRows {
    fn read(reader: &mut Reader) -> Option<Self> {
        let (mut rows, mut known) = (Self::default(), FxHashMap::default());
        reader.array(|reader| {
            match known.entry(reader.upcoming_numbers()?) {
                Entry::Occupied(row) => {
                    reader.skip(row.key());
                    rows.indexes.push(*row.get());
                }
                Entry::Vacant(row) => {
                    rows.indexes.push(*row.insert(rows.distinct.len()));
                    rows.distinct.read_row(reader)?;
                }
            }
            Some(())
        })?;
        Some(rows)
    }
}

/// Where each of an array's strings lies in the JSON, between its quotes.
#[derive(Default)]
pub struct Strings(Vec<Range<usize>>);

impl Strings {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The protocol writes an empty string as -1.
    pub fn raw<'a>(&self, json: &'a str, index: i32) -> &'a str {
        usize::try_from(index).ok().and_then(|index| self.0.get(index)).map_or("", |range| &json[range.clone()])
    }

    pub fn get<'a>(&self, json: &'a str, index: i32) -> Cow<'a, str> {
        unescaped(self.raw(json, index))
    }
}

impl FromJson for Strings {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut ranges = Vec::new();
        reader.array(|reader| reader.string().map(|range| ranges.push(range)))?;
        Some(Self(ranges))
    }
}
