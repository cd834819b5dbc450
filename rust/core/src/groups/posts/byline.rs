//! Who wrote a post and when, told from a member's rank and joining date, an editor, and the person who is quoted.

use smallvec::SmallVec;

use crate::dom::{NodeId, Tag};
use crate::flatten::{BlockKind, Extent, TextSource};
use crate::groups::markup::{Markup, Within, each};
use crate::groups::purpose::Purpose;
use crate::semantics::values::currency::COMMON_SIGNS;
use crate::semantics::values::timestamp::{TIME_WORDS, TimeWord, find_timestamp};
use crate::semantics::values::vocabulary::{count_words, words};

pub const MOST_NAME_BYTES: usize = 48;
/// A byline is no longer, unless the post's text shares its block.
const MOST_LINE_BYTES: usize = 160;
/// How many blocks may stand between the parts of a byline. A member's profile can be long.
const REACH: u32 = 40;

const CLASS_SAYS_AUTHOR: f32 = 4.0;
const OUTER_CLASS_SAYS_AUTHOR: f32 = 2.0;
const CLASS_SAYS_NAME: f32 = 1.5;
const CLASS_SAYS_OTHER: f32 = -4.0;
const LINK: f32 = 1.0;
const LINK_TO_PROFILE: f32 = 3.5;
const SET_APART: f32 = 1.0;
const AFTER_BY: f32 = 3.5;
const BESIDE_DATE: f32 = 1.5;
const NUMBER_OR_INITIAL: f32 = -4.5;
const IN_SENTENCE: f32 = -5.0;
/// For each doubling of the box that holds the name and the date.
const APART_FROM_DATE: f32 = -0.5;
const EACH_EARLIER_NAME: f32 = -0.15;
/// From this score on, markup says that a name is the author's.
pub const MARKED: f32 = 3.9;
const LEAST: f32 = 0.0;

/// Some words of a block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Phrase {
    pub block: u32,
    pub text: Extent,
}

/// The first date or time in a block that may be when a post was written.
pub fn date_in(markup: &Markup<'_>, index: u32) -> Option<Phrase> {
    let (block, sources) = (markup.block(index), markup.sources(index));
    let in_text = |extent: Extent| {
        let found = find_timestamp(markup.flow.str(extent))?;
        Some(Extent::new(extent.start as usize + found.start, extent.start as usize + found.end))
    };
    let is_time = |source: &&TextSource| markup.dom.node(source.parent).tag() == Tag::Time;
    let is_plain = || block.text.len() > MOST_LINE_BYTES / 2 || markup.flow.str(block.text).starts_with(COMMON_SIGNS);
    let is_headline = || block.text.len() > MOST_NAME_BYTES && markup.links(index).next().is_some();
    if sources.len() == 1 && (is_plain() || is_headline()) {
        return None;
    }
    let is_of_writing = |found: &Extent| !is_of_other_event(markup, index, *found);
    let text = if block.text.len() <= MOST_LINE_BYTES {
        let line = markup.flow.trim(block.text);
        let is_in_prose = |found: &Extent| {
            let own = markup.source_at(index, found.start).map_or(block.text, |source| source.text);
            own.len() > found.len() + 30 && count_words(markup.flow.str(own)) > 9
        };
        // A row may have the day that a member joined before the day of the post.
        let on_later_line = |found: Extent| {
            let rest = markup.flow.str(Extent { start: found.end, ..line });
            in_text(Extent { start: found.end + rest.find(['\n', '\t'])? as u32, ..line })
        };
        let found = in_text(line)
            .and_then(|first| Some(first).filter(is_of_writing).or_else(|| on_later_line(first).filter(is_of_writing)));
        let marked = || sources.iter().take(8).find(is_time).map(|source| source.text).filter(is_of_writing);
        found.filter(|found| !is_in_prose(found)).or_else(marked)?
    } else {
        let first = if block.kind.is_row() { 8 } else { 3 };
        let ends = sources.iter().take(first).chain(sources.iter().skip(first).rev().take(3));
        let short = ends.filter(|source| source.text.len() <= MOST_NAME_BYTES + 16);
        short
            .filter_map(|source| {
                in_text(source.text)
                    .filter(|found| found.len() * if block.kind.is_row() { 3 } else { 2 } > source.text.len())
            })
            .find(is_of_writing)?
    };
    Some(Phrase { block: index, text })
}

/// Whether the words before a date say that it is an edit's, or a member's joining.
fn is_of_other_event(markup: &Markup<'_>, block: u32, date: Extent) -> bool {
    let before = markup.flow.str(Extent { start: markup.block(block).text.start, end: date.start });
    let line = before.rsplit(['\n', '\t']).next().unwrap_or_default();
    let label = match line.contains(char::is_alphabetic) || block == 0 {
        true => line,
        false => Some(markup.words(block - 1))
            .filter(|label| label.len() <= 16 && is_term(markup, block - 1))
            .unwrap_or_default(),
    };
    words(label).rev().take(5).any(|word| TIME_WORDS.in_run(word).contains(TimeWord::OTHER_EVENT))
}

/// Whether a block is the label of the next, as in a list of definitions.
fn is_term(markup: &Markup<'_>, block: u32) -> bool {
    markup.words(block).ends_with(':')
        || markup.dom.node(markup.block(block).element).tag() == Tag::Dt
        || markup.tree.get(markup.tree.around_both(block, block + 1)).blocks.len() == 2
}

fn near(blocks: Extent, anchor: u32) -> Extent {
    blocks.intersect(Extent { start: anchor.saturating_sub(REACH), end: anchor + REACH })
}

pub fn is_quoted(markup: &Markup<'_>, element: NodeId) -> bool {
    markup.outward(element).take(4).any(|outer| markup.purpose(outer).contains(Purpose::QUOTE))
}

fn is_in_quotation(markup: &Markup<'_>, block: u32) -> bool {
    markup.within(block).contains(Within::QUOTATION)
        || markup.sources(block).first().is_some_and(|source| is_quoted(markup, source.parent))
}

/// Those of a page's dates that are in these blocks.
pub fn dates_in(dates: &[Phrase], blocks: Extent) -> impl Iterator<Item = Phrase> {
    let from = dates.partition_point(|date| date.block < blocks.start);
    dates[from..].iter().copied().take_while(move |date| date.block < blocks.end)
}

pub fn date(markup: &Markup<'_>, dates: &[Phrase], blocks: Extent, anchor: u32, is_taken: &[bool]) -> Option<Phrase> {
    let score = |date: &Phrase| {
        let source = markup.source_at(date.block, date.text.start);
        let around = source.into_iter().flat_map(|source| markup.outward(source.parent).take(3));
        let purpose = around.fold(Purpose::empty(), |all, element| all | markup.purpose(element));
        let text = markup.words(date.block);
        3 * i32::from(date.block == anchor)
            + 2 * i32::from(purpose.contains(Purpose::DATE))
            + i32::from(markup.link_at(date.block, date.text.start).is_some())
            + i32::from(text.contains(':') || TIME_WORDS.in_text(text).intersects(TimeWord::FILLER | TimeWord::AGO))
            - 4 * i32::from(purpose.contains(Purpose::PROFILE))
    };
    let dates = dates_in(dates, near(blocks, anchor))
        .filter(|date| !is_taken[date.block as usize] && !is_in_quotation(markup, date.block));
    let apart =
        |date: &Phrase| markup.tree.get(markup.tree.around_both(date.block, anchor)).blocks.len().ilog2() as i32;
    let believed = dates.take(4).map(|date| (score(&date), date)).filter(|(score, _)| *score > 0);
    believed.min_by_key(|(score, date)| apart(date) - score).map(|(_, date)| date)
}

/// Words that may be the author's name.
pub struct Name {
    pub phrase: Phrase,
    /// How surely markup says that it is a name.
    pub score: f32,
    /// The same, with where it stands in the post.
    pub rank: f32,
    pub kind: u32,
}

/// The tags around an element, and the nearest class. Classes further out vary with the post, as `odd` and `even` do.
pub fn kind_of(markup: &Markup<'_>, element: NodeId) -> u32 {
    let around = markup.outward(element).take(4);
    let class =
        around.clone().find(|outer| outer.class_list().is_some()).map_or(0, |outer| markup.template(outer.id()));
    around.fold(class, |hash, outer| hash.wrapping_mul(131).wrapping_add(outer.tag() as u32))
}

pub fn names(
    markup: &Markup<'_>,
    blocks: Extent,
    anchor: u32,
    date: Option<Phrase>,
    is_taken: &[bool],
) -> SmallVec<[Name; 8]> {
    const MOST_SOURCES: usize = 8;
    const MOST_NAMES: usize = 8;
    let (mut names, mut edit_ends) = (SmallVec::<[Name; 8]>::new(), 0);
    for block in each(near(blocks, anchor)).filter(|&block| !is_taken[block as usize]) {
        let is_dated = date.is_some_and(|date| date.block == block);
        let is_short = markup.block(block).text.len() <= MOST_LINE_BYTES;
        // The name is among the first that come, or near a date that comes after the body.
        if names.len() >= MOST_NAMES && block.abs_diff(date.map_or(anchor, |date| date.block)) > 4 {
            continue;
        }
        let is_prose = markup.sources(block).iter().all(|source| source.text.len() > MOST_NAME_BYTES + 16);
        if is_prose && !is_dated {
            continue;
        }
        edit_ends = edit_ends.max(end_of_edit(markup, block, date));
        if block < edit_ends
            || !(is_short || is_dated || markup.block(block).kind.is_row())
            || is_in_quotation(markup, block)
        {
            continue;
        }
        let sources = markup.sources(block);
        let last = sources.iter().skip(MOST_SOURCES).rev().take(if is_dated { 4 } else { 0 });
        for source in sources.iter().take(MOST_SOURCES).chain(last) {
            let Some((text, follows_by)) = name_in(markup, block, source, date) else { continue };
            let own = score(markup, Phrase { block, text }, source, date) + if follows_by { AFTER_BY } else { 0.0 };
            let shared = markup.tree.get(markup.tree.around_both(block, date.map_or(anchor, |date| date.block))).blocks;
            let rank = own + APART_FROM_DATE * (shared.len() as f32).log2() + EACH_EARLIER_NAME * names.len() as f32;
            if own >= LEAST {
                names.push(Name {
                    phrase: Phrase { block, text },
                    score: own,
                    rank,
                    kind: kind_of(markup, source.parent),
                });
            }
        }
    }
    names
}

/// Where the box ends that starts with a line such as "edited 3 May", and so names an editor. Zero for any other line.
fn end_of_edit(markup: &Markup<'_>, block: u32, date: Option<Phrase>) -> u32 {
    let is_edit =
        || words(markup.words(block)).next().is_some_and(|word| TIME_WORDS.get(word).contains(TimeWord::OTHER_EVENT));
    let Some(date) = date.filter(|date| date.block != block && is_edit()) else { return 0 };
    let around = markup.tree.around(block).map(|index| markup.tree.get(index).blocks);
    around
        .take_while(|blocks| blocks.start == block && !blocks.contains(date.block as usize))
        .last()
        .map_or(0, |blocks| blocks.end)
}

/// The part of a text node that could be a name, less "Posted by", "says:" and the date, and whether "by" precedes it.
fn name_in(markup: &Markup<'_>, block: u32, source: &TextSource, date: Option<Phrase>) -> Option<(Extent, bool)> {
    let flow = markup.flow;
    let mut extent = source.text;
    if let Some(date) = date.map(|date| date.text).filter(|date| !date.intersect(extent).is_empty()) {
        let (before, after) = (
            Extent { end: date.start.max(extent.start), ..extent },
            Extent { start: date.end.min(extent.end), ..extent },
        );
        let has_name = |part: Extent| words(flow.str(part)).any(|word| TIME_WORDS.get(word).is_empty());
        extent = if has_name(before) { before } else { after };
    }
    if extent.len() > MOST_NAME_BYTES + 16 {
        return None;
    }
    let is_by = |word: &str| TIME_WORDS.get(word).contains(TimeWord::BY);
    let is_filler = |word: &str| TIME_WORDS.get(word.trim_end_matches([':', ','])).contains(TimeWord::FILLER);
    let is_mark = |c: char| c <= ' ' || matches!(c, '·' | '•' | '|' | '–' | '—' | '-' | ',' | '»' | '›' | ':' | '@');
    let whole = flow.str(extent);
    let by = whole.split(' ').take(3).find(|word| is_by(word.trim_end_matches(':')));
    let by = by.filter(|by| words(&whole[..offset_in(whole, by)]).all(is_filler));
    let mut name = by.map_or(whole, |by| &whole[offset_in(whole, by) + by.len()..]).trim_matches(is_mark);
    let is_linked = markup.link_at(block, extent.start).is_some();
    if is_linked && by.is_none() && extent == source.text {
        name = whole.trim_start_matches('@').trim_end_matches(':');
    }
    while let Some((rest, _)) = name.rsplit_once(' ').filter(|(_, last)| !is_linked && is_filler(last)) {
        name = rest.trim_end_matches(is_mark);
    }
    let is_label = whole.ends_with(':')
        && name.len() + 2 >= whole.len()
        && !is_linked
        && !markup.purpose(markup.dom.node(source.parent)).contains(Purpose::AUTHOR)
        || name.contains(": ");
    let is_word = |word| is_filler(word) || is_by(word);
    if !(1..=MOST_NAME_BYTES).contains(&name.len())
        || is_label
        || name.split(' ').count() > 6
        || name.starts_with(['#', '('])
        || name.ends_with(['?', '%'])
        || name.contains(COMMON_SIGNS) && name.contains(' ')
        || words(name).next().is_some_and(|first| {
            TIME_WORDS.get(first).contains(TimeWord::ACTION)
                && name.starts_with(first)
                && !name[first.len()..].starts_with(|c: char| c != ' ')
        })
        || (words(name).next().is_some() && words(name).all(is_word) && !is_linked)
        || !name.contains(char::is_alphanumeric)
    {
        return None;
    }
    let start = extent.start as usize + offset_in(whole, name);
    let before = flow.str(Extent::new(markup.block(block).text.start as usize, start)).trim_end_matches(is_mark);
    let mut earlier = before.rsplit(' ');
    let follows_by = earlier.next().is_some_and(is_by);
    let is_editor = follows_by && earlier.take(2).any(|word| TIME_WORDS.get(word).contains(TimeWord::OTHER_EVENT));
    (!is_editor).then_some((Extent::new(start, start + name.len()), follows_by))
}

fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}

fn score(markup: &Markup<'_>, name: Phrase, source: &TextSource, date: Option<Phrase>) -> f32 {
    let when = |holds: bool, weight: f32| if holds { weight } else { 0.0 };
    let (mut close, mut further, mut is_set_apart) = (Purpose::empty(), Purpose::empty(), false);
    for (level, element) in markup.outward(source.parent).take(5).enumerate() {
        // The nearest class that says anything decides, so that a rank inside the author's box is a rank.
        let says = Purpose::AUTHOR
            | Purpose::PROFILE
            | Purpose::DATE
            | Purpose::ACTIONS
            | Purpose::TITLE
            | Purpose::SIGNATURE
            | Purpose::BODY;
        *(if level < 3 && !close.intersects(says) { &mut close } else { &mut further }) |= markup.purpose(element);
        is_set_apart |= level < 3 && matches!(element.tag(), Tag::Cite | Tag::B | Tag::Strong);
    }
    let block = markup.block(name.block);
    let link = markup.link_at(name.block, name.text.start);
    let is_button =
        markup.marks_at(name.block, name.text.start).any(|mark| markup.dom.node(mark.element).tag() == Tag::Button);
    let is_dated = date.is_some_and(|date| date.block == name.block);
    let is_named_author = close.contains(Purpose::AUTHOR | Purpose::NAME);
    let is_other = close.intersects(Purpose::PRICE | Purpose::PROFILE | Purpose::ACTIONS | Purpose::SIGNATURE)
        || (close.intersects(Purpose::DATE | Purpose::TITLE) && !is_dated);
    let text = markup.flow.str(name.text);
    let is_in_sentence = !is_dated
        && !block.kind.is_row()
        && block.text.len() > name.text.len() + 12
        && count_words(markup.words(name.block)) > count_words(markup.flow.str(name.text)) + 5;
    when(close.contains(Purpose::AUTHOR), CLASS_SAYS_AUTHOR)
        + when(!close.contains(Purpose::AUTHOR) && further.contains(Purpose::AUTHOR), OUTER_CLASS_SAYS_AUTHOR)
        + when(close.contains(Purpose::NAME), CLASS_SAYS_NAME)
        + when(is_other && !is_named_author || is_button && !close.contains(Purpose::AUTHOR), CLASS_SAYS_OTHER)
        + link.map_or(0.0, |link| LINK + when(is_profile(markup.href(link)), LINK_TO_PROFILE))
        + when(is_set_apart || matches!(block.kind, BlockKind::Heading(3..)), SET_APART)
        + when(is_dated, BESIDE_DATE)
        + when(is_in_sentence, IN_SENTENCE)
        + when(text.len() == 1 || !text.contains(char::is_alphabetic), NUMBER_OR_INITIAL)
}

pub fn is_profile(href: &str) -> bool {
    const MOST_BYTES: usize = 200;
    const STARTS: [&[u8]; 9] = [b"user", b"uid", b"u/", b"member", b"profil", b"~", b"@", b"people/", b"author/"];
    let href = href.as_bytes();
    let is_part = |at: usize| {
        matches!(href.get(at), Some(b'u' | b'm' | b'p' | b'~' | b'@' | b'a'))
            && STARTS.iter().any(|start| href[at..].starts_with(start))
    };
    let mut parts = (1..href.len()).filter(|&at| matches!(href[at - 1], b'/' | b'?' | b'&' | b'=' | b'-' | b'_'));
    href.len() < MOST_BYTES && (is_part(0) || parts.any(is_part))
}
