//! The snapshot's long arrays, read without an allocation for each item.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error, SeqAccess, Visitor};

/// An array of arrays.
#[derive(Default)]
pub struct Rows<T> {
    items: Vec<T>,
    ends: Vec<usize>,
}

/// An array of strings.
#[derive(Default)]
pub struct Strings {
    text: String,
    ends: Vec<usize>,
}

fn range(ends: &[usize], index: usize) -> Option<std::ops::Range<usize>> {
    let end = *ends.get(index)?;
    Some(index.checked_sub(1).map_or(0, |before| ends[before])..end)
}

impl<T> Rows<T> {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Empty for a row that does not exist.
    pub fn get(&self, index: usize) -> &[T] {
        range(&self.ends, index).map_or(&[], |range| &self.items[range])
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl Strings {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// The protocol writes an empty string as -1.
    pub fn get(&self, index: i32) -> &str {
        usize::try_from(index).ok().and_then(|index| range(&self.ends, index)).map_or("", |range| &self.text[range])
    }
}

/// A table that grows by one entry for each item of an array.
trait Table<'de>: Default {
    fn read_entry<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error>;
}

struct Whole<T>(PhantomData<T>);
struct Entry<'a, T>(&'a mut T);

impl<'de, T: Table<'de>> Visitor<'de> for Whole<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<T, A::Error> {
        let mut table = T::default();
        while entries.next_element_seed(Entry(&mut table))?.is_some() {}
        Ok(table)
    }
}

impl<'de, T: Table<'de>> DeserializeSeed<'de> for Entry<'_, T> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.read_entry(deserializer)
    }
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for Rows<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Whole(PhantomData))
    }
}

impl<'de, T: Deserialize<'de> + Default> Table<'de> for Rows<T> {
    fn read_entry<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for &mut Rows<T> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut row: A) -> Result<(), A::Error> {
        while let Some(item) = row.next_element()? {
            self.items.push(item);
        }
        self.ends.push(self.items.len());
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Strings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Whole(PhantomData))
    }
}

impl<'de> Table<'de> for Strings {
    /// Read as bytes, because a script can leave half a surrogate pair in a page, which no `str` may hold.
    fn read_entry<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_bytes(self)
    }
}

impl Visitor<'_> for &mut Strings {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<(), E> {
        match simdutf8::basic::from_utf8(bytes) {
            Ok(text) => self.text.push_str(text),
            Err(_) => {
                // A lone surrogate arrives as three bytes, of which only the first is 0xED.
                for chunk in bytes.utf8_chunks() {
                    self.text.push_str(chunk.valid());
                    self.text.extend(chunk.invalid().starts_with(&[0xED]).then_some(char::REPLACEMENT_CHARACTER));
                }
            }
        }
        self.ends.push(self.text.len());
        Ok(())
    }
}
