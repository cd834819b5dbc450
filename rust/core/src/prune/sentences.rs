//! Where a long text may be cut: between sentences if possible, and never inside a word, link, formula or code span.

use crate::base::bytes::ByteSet;
use crate::base::letters::is_unspaced;
use crate::flatten::{Block, BlockKind, Extent, Flow, MarkKind};

/// A shorter sentence stays with the next, as it seldom makes sense alone.
const LEAST_BYTES: usize = 40;
/// A longer sentence is cut at a comma or a space.
const MOST_BYTES: usize = 320;
/// Code is cut at blank lines, or else into runs of whole lines that are at least this long.
const LEAST_CODE_BYTES: usize = 120;

/// Where the first sentence of `text`, a part of `block`, ends.
pub fn first_end(flow: &Flow, block: &Block, text: Extent) -> u32 {
    let (all, start, end) = (flow.text.as_bytes(), text.start as usize, text.end as usize);
    let least = if block.kind == BlockKind::Code { LEAST_CODE_BYTES } else { LEAST_BYTES };
    if text.len() < least * 2 {
        return text.end;
    }
    if block.kind == BlockKind::Code {
        let near = &all[start + LEAST_BYTES / 2..end.min(start + MOST_BYTES)];
        let blank_line = near.windows(2).position(|pair| pair == b"\n\n").map(|at| start + LEAST_BYTES / 2 + at + 2);
        let line = || memchr::memchr(b'\n', &all[start + least..end]).map(|at| start + least + at + 1);
        return blank_line.or_else(line).map_or(text.end, |cut| cut as u32);
    }
    let window = start + least..(end - least / 2).min(start + MOST_BYTES);
    let may_cut = |&at: &usize| may_cut(flow, block, at);
    // The last bytes of the full stop and the full-width ! and ? of Chinese and Japanese are among these.
    const STOPS: ByteSet<8> = ByteSet::of(b".?!\n\t\x81\x82\x9f");
    let stops = STOPS.find_all(&all[window.clone()]).map(|at| window.start + at);
    if let Some(cut) = stops.filter_map(|at| sentence_end(&flow.text, at + 1)).find(may_cut) {
        return cut as u32;
    }
    if text.len() <= MOST_BYTES + least {
        return text.end;
    }
    let middle = start + MOST_BYTES / 2;
    let clause =
        (middle..window.end).rev().filter(|&at| matches!(all[at - 2..at], [b',' | b';' | b':', b' '])).find(may_cut);
    let word = || (middle..end).filter(|&at| is_between_words(&flow.text, at)).find(may_cut);
    clause.or_else(word).map_or(text.end, |cut| cut as u32)
}

/// The end of the longest start of `text` that has whole words and at most `bytes`.
pub(super) fn words_end(flow: &Flow, block: &Block, text: Extent, bytes: usize) -> Option<u32> {
    let cuts = (text.start as usize + 1..(text.start as usize + bytes).min(text.end as usize)).rev();
    cuts.filter(|&at| is_between_words(&flow.text, at)).find(|&at| may_cut(flow, block, at)).map(|at| at as u32)
}

/// Where the next sentence starts, if one ends just before `at`.
fn sentence_end(text: &str, at: usize) -> Option<usize> {
    let (before, after) = text.split_at_checked(at)?;
    if before.ends_with(['\n', '\t', '。', '！', '？']) {
        return Some(at);
    }
    let stem = before.strip_suffix(['.', '?', '!'])?;
    let next = after.strip_prefix(['"', '”', '’', ')']).unwrap_or(after).strip_prefix(' ')?;
    // "Dr. Lee" and "e.g. Paris" go on.
    let word = &stem[stem.len() - stem.bytes().rev().take(5).take_while(u8::is_ascii_alphabetic).count()..];
    let is_abbreviation = word.len() == 1
        || word == "vs"
        || (word.len() <= 3 && word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase));
    let goes_on = next.starts_with(char::is_lowercase) || (is_abbreviation && before.ends_with('.'));
    (!goes_on).then(|| text.len() - next.len())
}

fn is_between_words(text: &str, at: usize) -> bool {
    // Korean has spaces, and Thai puts marks on its letters.
    let is_ideographic = |c: char| is_unspaced(c) && matches!(c, '\u{3040}'..='\u{9fff}');
    text.split_at_checked(at).is_some_and(|(before, after)| {
        before.ends_with([' ', '\n']) || (before.ends_with(is_ideographic) && after.starts_with(is_ideographic))
    })
}

fn may_cut(flow: &Flow, block: &Block, at: usize) -> bool {
    let marks = flow.marks_of(block);
    let last = marks[..marks.partition_point(|mark| (mark.text.start as usize) < at)].last();
    let is_style = |kind| matches!(kind, MarkKind::Strong | MarkKind::Emphasis | MarkKind::Struck | MarkKind::Label);
    std::iter::successors(last, |mark| mark.parent.map(|parent| &flow.marks[parent as usize])).all(|mark| {
        mark.text.end as usize <= at || is_style(mark.kind) || matches!(mark.kind, MarkKind::ControlRest(_))
    })
}
