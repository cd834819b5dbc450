//! Text as it is searched: which letters count as the same, and where words start and end.

/// A text in lower case, with spaces for punctuation and no accents on Latin letters.
pub struct Folded {
    pub text: String,
    /// After each accent: the place in `text`, and how many bytes it has lost by then.
    losses: Vec<(u32, u32)>,
}

impl Folded {
    /// The place in the original text of a place in this one.
    pub fn origin(&self, at: usize) -> usize {
        let earlier = &self.losses[..self.losses.partition_point(|&(place, _)| place as usize <= at)];
        at + earlier.last().map_or(0, |&(_, lost)| lost as usize)
    }
}

pub fn fold(text: &str) -> Folded {
    let ascii = |byte: u8| {
        // Free of branches, so that it runs on vector instructions.
        let (is_letter, is_digit) = ((byte | 0x20).wrapping_sub(b'a') < 26, byte.wrapping_sub(b'0') < 10);
        let kept = if is_letter | is_digit | (byte >= 0x80) { byte } else { 0 };
        kept | if byte < 0x80 { 0x20 } else { 0 }
    };
    let mut bytes: Vec<u8> = text.as_bytes().iter().copied().map(ascii).collect();
    let (mut done, mut lost, mut losses) = (0, 0, Vec::new());
    while let Some(at) = next_non_ascii(text, done) {
        let Some(c) = text[at..].chars().next() else { break };
        if lost > 0 {
            bytes.copy_within(done..at, done - lost);
        }
        done = at + c.len_utf8();
        let to = at - lost;
        if let Some(letter) = bare_letter(c) {
            bytes[to] = letter;
            lost += c.len_utf8() - 1;
            losses.push(((done - lost) as u32, lost as u32));
        } else if is_combining(c) && bytes[..to].last().is_some_and(u8::is_ascii_lowercase) {
            lost += c.len_utf8();
            losses.push((to as u32, lost as u32));
        } else if is_in_word(c) {
            let lower = c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8());
            lower.unwrap_or(c).encode_utf8(&mut bytes[to..]);
        } else {
            bytes[to..done - lost].fill(b' ');
        }
    }
    bytes.drain(done - lost..done);
    Folded { text: String::from_utf8(bytes).expect("only whole characters were replaced"), losses }
}

/// The accented Latin letters of a text, in lower case, and the accents that follow their letter.
pub fn accents(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| bare_letter(c).is_some() || is_combining(c)).flat_map(char::to_lowercase)
}

pub fn is_combining(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}')
}

/// The lower-case ASCII letter under a letter's accents: the start of its canonical decomposition, or the letter that
/// has a stroke through it.
fn bare_letter(c: char) -> Option<u8> {
    const FROM_C0: &[u8] = b"\
        aaaaaa.ceeeeiiii.nooooo.ouuuuy..aaaaaa.ceeeeiiii.nooooo.ouuuuy.yaaaaaaccccccccddddeeeeeeeeeegggg\
        gggghhhhiiiiiiiiii..jjkk.llllll..llnnnnnn...oooooo..rrrrrrsssssssstttt..uuuuuuuuuuuuwwyyyzzzzzz.\
        ................................oo.............uu............................aaiioouuuuuuuuuu.aa\
        aa....ggkkoooo..j...gg..nnaa....aaaaeeeeiiiioooorrrruuuusstt..hh";
    const FROM_1E00: &[u8] = b"\
        aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooooooopppprrrrrrrr\
        ssssssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy......aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeee\
        eeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuuuuyyyyyyyy......";
    let in_table = |table: &[u8], first: usize| table.get((c as usize).checked_sub(first)?).copied();
    in_table(FROM_C0, 0xc0).or_else(|| in_table(FROM_1E00, 0x1e00)).filter(|&letter| letter != b'.')
}

fn next_non_ascii(text: &str, from: usize) -> Option<usize> {
    let rest = &text.as_bytes()[from..];
    let skipped = rest.chunks_exact(16).take_while(|chunk| chunk.is_ascii()).count() * 16;
    rest[skipped..].iter().position(|byte| !byte.is_ascii()).map(|at| from + skipped + at)
}

/// Letters and digits, with combining accents and the signs of Indic and South-East Asian scripts.
fn is_in_word(c: char) -> bool {
    is_alphabetic(c)
        || is_combining(c)
        || matches!(c, '\u{900}'..='\u{963}' | '\u{966}'..='\u{eff}')
        || (!is_punctuation(c) && c.is_numeric())
}

/// What [`char::is_alphabetic`] says, without its search of Unicode's tables for the commonest characters.
#[inline]
pub fn is_alphabetic(c: char) -> bool {
    matches!(c, 'à'..='ö' | 'А'..='я' | '\u{4e00}'..='\u{9fff}') || (!is_punctuation(c) && c.is_alphabetic())
}

/// Dashes, quotation marks, bullets and signs of currency.
fn is_punctuation(c: char) -> bool {
    matches!(c, '\u{a0}'..='©' | '\u{2000}'..='\u{206f}' | '\u{20a0}'..='\u{20cf}')
}

/// Whether a script runs its words together, or as Korean does, joins particles to them.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{d7af}' | '\u{20000}'..='\u{3ffff}')
}

/// Whether a word may start or end at `at`. "maxLength" and "100g" are two words each.
pub fn is_break(text: &str, at: usize) -> bool {
    let (Some(before), Some(after)) = (text[..at].chars().next_back(), text[at..].chars().next()) else { return true };
    [before, after].into_iter().any(|c| !is_in_word(c) || is_unspaced(c))
        || (before.is_lowercase() && after.is_uppercase())
        || before.is_ascii_digit() != after.is_ascii_digit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cuts_agree_with_unicode() {
        for c in '\0'..='\u{ffff}' {
            assert_eq!(is_alphabetic(c), c.is_alphabetic(), "{c:?}");
            assert!(!(is_punctuation(c) && c.is_numeric()), "{c:?}");
        }
    }
}
