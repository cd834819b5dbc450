//! Searching names for any of a fixed list of parts, in one pass whatever their number.

use super::text::mentions;

/// So many letters of each part are followed. Few names hold them without the rest.
const OPENING: usize = 4;

/// What [`mentions`] finds, sooner where the list is long. This is the shift-and automaton: a bit stands for a letter
/// of a part, and is set while the text so far ends with that part up to that letter.
pub struct Parts {
    parts: &'static [&'static str],
    /// By byte: the letters that it is.
    letters: [u64; 256],
    firsts: u64,
    lasts: u64,
}

impl Parts {
    /// They are in lower case. A list that is too long for one word of bits does not compile.
    pub const fn of(parts: &'static [&'static str]) -> Self {
        let (mut this, mut rest, mut bit) = (Self { parts, letters: [0; 256], firsts: 0, lasts: 0 }, parts, 0);
        while let [part, later @ ..] = rest {
            this.firsts |= 1 << bit;
            let mut at = 0;
            while at < part.len() && at < OPENING {
                this.letters[part.as_bytes()[at] as usize] |= 1 << bit;
                this.letters[part.as_bytes()[at].to_ascii_uppercase() as usize] |= 1 << bit;
                (at, bit) = (at + 1, bit + 1);
            }
            this.lasts |= 1 << (bit - 1);
            // A bit is left free after each part, so that adding `firsts` never carries.
            (rest, bit) = (later, bit + 1);
        }
        this
    }

    #[inline]
    pub fn are_in(&self, text: &str) -> bool {
        self.may_be_in(text) && mentions(text, self.parts)
    }

    /// Whether the opening of any of them is in `text`.
    pub fn may_be_in(&self, text: &str) -> bool {
        let (mut running, mut seen) = (0u64, 0);
        for &byte in text.as_bytes() {
            running = (running << 1).wrapping_add(self.firsts) & self.letters[usize::from(byte)];
            seen |= running;
        }
        seen & self.lasts != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_whole_parts_in_any_case_and_none_across_two() {
        const PARTS: Parts = Parts::of(&["by", "title", "note"]);
        for text in ["By", "x-tiTLe", "nonote", "titititle-x"] {
            assert!(PARTS.are_in(text), "{text}");
        }
        for text in ["", "b", "titl", "titlote", "b-y", "not e"] {
            assert!(!PARTS.are_in(text), "{text}");
        }
    }
}
