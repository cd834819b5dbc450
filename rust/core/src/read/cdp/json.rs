//! A JSON reader for snapshots, which are mostly long arrays of small numbers. It says only where it failed;
//! [`super::other_json`] works out why.
//!
//! This is our own code because it is faster. On snapshots of real pages jiter 0.21 takes 1.6 to 1.9 times as long and
//! serde_json 3 to 4 times, which would add 11 to 15% and 33 to 50% to a whole conversion.

use std::ops::Range;

use serde::de::DeserializeOwned;

use super::escapes::{closing_quote, unescaped};
use crate::base::bytes::find_either;

pub struct Reader<'a> {
    text: &'a str,
    at: usize,
}

pub trait FromJson: Sized {
    fn read(reader: &mut Reader) -> Option<Self>;
}

/// Reads a whole text, or returns the offset at which that failed.
pub fn read<T: FromJson>(text: &str) -> Result<T, usize> {
    let mut reader = Reader { text, at: 0 };
    T::read(&mut reader).filter(|_| reader.peek().is_none()).ok_or(reader.at)
}

/// Declares a struct that is read from an object. Missing keys leave their defaults, and unknown ones are skipped.
macro_rules! object {
    ($(#[$doc:meta])* $name:ident $(<$inner:ident>)? { $($(#[$field_doc:meta])* $key:literal => $field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Default)]
        pub struct $name $(<$inner>)? {
            $($(#[$field_doc])* pub $field: $kind,)*
        }

        impl $(<$inner: FromJson + Default>)? FromJson for $name $(<$inner>)? {
            fn read(reader: &mut Reader) -> Option<Self> {
                let mut object = Self::default();
                reader.object(|key, reader| match key {
                    $($key => FromJson::read(reader).map(|value| object.$field = value),)*
                    _ => reader.skip_value(),
                })?;
                Some(object)
            }
        }
    };
}
pub(super) use object;

impl<'a> Reader<'a> {
    /// The next byte that is not whitespace.
    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline(always)]
    fn take(&mut self, byte: u8) -> Option<()> {
        (self.peek()? == byte).then(|| self.at += 1)
    }

    #[inline(always)]
    fn list(&mut self, open: u8, close: u8, mut item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.take(open)?;
        if self.take(close).is_some() {
            return Some(());
        }
        loop {
            item(self)?;
            if self.take(b',').is_none() {
                return self.take(close);
            }
        }
    }

    #[inline(always)]
    pub fn array(&mut self, item: impl FnMut(&mut Self) -> Option<()>) -> Option<()> {
        self.list(b'[', b']', item)
    }

    pub fn object(&mut self, mut member: impl FnMut(&str, &mut Self) -> Option<()>) -> Option<()> {
        self.list(b'{', b'}', |reader| {
            let key = unescaped(&reader.text[reader.string()?]);
            reader.take(b':')?;
            // Some clients write an absent member as null.
            if reader.peek()? == b'n' { reader.skip_value() } else { member(&key, reader) }
        })
    }

    /// The text of the array of numbers that comes next, which is not consumed.
    pub fn upcoming_numbers(&mut self) -> Option<&'a str> {
        self.peek()?;
        self.text.get(self.at..=find_either(self.text.as_bytes(), self.at, b']', b']'))
    }

    pub fn skip(&mut self, text: &str) {
        self.at += text.len();
    }

    /// Passes over a value by its brackets alone.
    pub fn skip_value(&mut self) -> Option<()> {
        let mut depth = 0usize;
        loop {
            match self.peek()? {
                b'"' => {
                    self.string()?;
                    continue;
                }
                b',' | b']' | b'}' if depth == 0 => return Some(()),
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            self.at += 1;
            let is_plain = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.' || (depth > 0 && **byte == b',');
            self.at += self.text.as_bytes()[self.at..].iter().take_while(is_plain).count();
        }
    }

    /// Where a string lies, between its quotes.
    pub fn string(&mut self) -> Option<Range<usize>> {
        self.take(b'"')?;
        let content = self.at..closing_quote(self.text.as_bytes(), self.at)?;
        self.at = content.end + 1;
        Some(content)
    }

    /// Reads up to eighteen digits, and returns their value and their count.
    #[inline(always)]
    fn digits(&mut self) -> Option<(i64, usize)> {
        let (bytes, start) = (self.text.as_bytes(), self.at);
        let (mut value, mut at) = (0i64, start);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            value = value.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            at += 1;
        }
        self.at = at;
        (1..=18).contains(&(at - start)).then_some((value, at - start))
    }

    /// For the small and irregular parts of a file.
    pub fn through_serde<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut values = serde_json::Deserializer::from_str(self.text.get(self.at..)?).into_iter();
        let value = values.next()?.ok()?;
        self.at += values.byte_offset();
        Some(value)
    }
}

macro_rules! integers {
    ($($kind:ty),*) => {$(
        impl FromJson for $kind {
            #[inline(always)]
            fn read(reader: &mut Reader) -> Option<Self> {
                let sign = if reader.take(b'-').is_some() { -1 } else { 1 };
                let value = sign * reader.digits()?.0;
                // Some clients know only one kind of number.
                if reader.text.as_bytes().get(reader.at..reader.at + 2) == Some(b".0") {
                    reader.at += 2;
                }
                value.try_into().ok()
            }
        }
    )*};
}
integers!(u8, u32, i32);

impl FromJson for f32 {
    #[inline]
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.peek()?;
        let start = reader.at;
        let next = |reader: &Reader| reader.text.as_bytes().get(reader.at).copied();
        match reader.digits() {
            Some((whole, _)) if !matches!(next(reader), Some(b'.' | b'e' | b'E')) => Some(whole as f32),
            _ => {
                while matches!(next(reader), Some(b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-')) {
                    reader.at += 1;
                }
                reader.text[start..reader.at].parse().ok()
            }
        }
    }
}

impl FromJson for String {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.string().map(|range| unescaped(&reader.text[range]).into_owned())
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn read(reader: &mut Reader) -> Option<Self> {
        let mut items = Self::new();
        reader.array(|reader| T::read(reader).map(|item| items.push(item)))?;
        Some(items)
    }
}

impl<T: FromJson> FromJson for Option<T> {
    fn read(reader: &mut Reader) -> Option<Self> {
        T::read(reader).map(Some)
    }
}

/// A value that is not wanted.
impl FromJson for () {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.skip_value()
    }
}
