//! The blocks that have words, measured in ways that hold in any language.

use rustc_hash::FxHashMap;

use super::words::{self, Word};
use crate::base::scale::{capped, log, share};
use crate::flatten::{Block, BlockKind, ContainerKind, Extent, Flow, Fold, MarkKind};
use crate::semantics::aria::Role;
use crate::semantics::values::currency::MODEL_SIGNS;

/// Amounts that add up over a run of passages. Sizes are in Latin letters or what says as much.
#[derive(Debug, Clone, Copy, Default)]
pub struct Amounts {
    pub size: u32,
    pub linked: u32,
    /// The size of unlinked running text.
    pub prose: u32,
    pub headings: u32,
    pub images: u32,
    /// Buttons and fields.
    pub controls: u32,
    pub prices: u32,
    pub dates: u32,
    /// The size of text that the page has had before.
    pub repeated: u32,
}

impl Amounts {
    #[inline(always)]
    fn combine(self, other: Self, with: impl Fn(u32, u32) -> u32) -> Self {
        Self {
            size: with(self.size, other.size),
            linked: with(self.linked, other.linked),
            prose: with(self.prose, other.prose),
            headings: with(self.headings, other.headings),
            images: with(self.images, other.images),
            controls: with(self.controls, other.controls),
            prices: with(self.prices, other.prices),
            dates: with(self.dates, other.dates),
            repeated: with(self.repeated, other.repeated),
        }
    }
}

pub struct Passage {
    pub block: u32,
    pub kind: BlockKind,
    pub amounts: Amounts,
    /// The size of the labels of buttons and fields.
    pub control_labels: u32,
    /// The first words, in [`Passages::words`].
    pub words: Extent,
    /// The features that neighbours see too.
    pub basics: [u8; 4],
    pub shape: [u8; 18],
    /// How many passages have this text, and how many of them come earlier.
    pub copies: (u32, u32),
}

impl Passage {
    pub fn starts_with_link(&self) -> bool {
        self.shape[0] == 0
    }
}

pub struct Passages {
    pub all: Vec<Passage>,
    pub words: Vec<Word>,
    /// The amounts before each passage, and then the page's.
    running: Vec<Amounts>,
    /// How many passages come before each block, and then how many there are.
    before_block: Vec<u32>,
}

impl Passages {
    pub fn new(flow: &Flow) -> Self {
        let count = flow.blocks.len();
        let mut all: Vec<Passage> = Vec::with_capacity(count);
        let mut words = Vec::with_capacity((flow.text.len() / 5).min(count * 32));
        let mut before_block = Vec::with_capacity(count + 1);
        let mut wordless = Amounts::default();
        for (index, block) in flow.blocks.iter().enumerate() {
            before_block.push(all.len() as u32);
            if flow.container_of(block).fold == Fold::Menu {
                continue;
            }
            let marked = MarkTotals::new(flow, block);
            wordless.images += marked.images;
            wordless.controls += marked.buttons + marked.fields;
            let text = flow.str(flow.trim(block.text));
            if !text.is_empty() {
                all.push(measure(flow, index, text, &marked, std::mem::take(&mut wordless), &mut words));
            }
        }
        before_block.push(all.len() as u32);
        count_copies(flow, &mut all);
        let mut running = Vec::with_capacity(all.len() + 1);
        running.push(Amounts::default());
        for (index, passage) in all.iter().enumerate() {
            running.push(running[index].combine(passage.amounts, u32::wrapping_add));
        }
        Self { all, words, running, before_block }
    }

    #[inline(always)]
    pub fn sum(&self, run: Extent) -> Amounts {
        self.running[run.end as usize].combine(self.running[run.start as usize], u32::wrapping_sub)
    }

    pub fn whole(&self) -> Extent {
        Extent::new(0, self.all.len())
    }

    /// The passages from `before` places before one to `after` places after it, as far as there are any.
    pub fn around(&self, index: usize, before: usize, after: usize) -> Extent {
        Extent::new(index.saturating_sub(before), (index + after).min(self.all.len()))
    }

    /// The passages among these blocks.
    pub fn within(&self, blocks: Extent) -> Extent {
        Extent { start: self.before_block[blocks.start as usize], end: self.before_block[blocks.end as usize] }
    }

    /// The passage that a block is, or none.
    pub fn at(&self, block: u32) -> Extent {
        self.within(Extent { start: block, end: block + 1 })
    }

    pub fn words_of(&self, passage: &Passage) -> &[Word] {
        &self.words[passage.words.range()]
    }
}

fn count_copies(flow: &Flow, passages: &mut [Passage]) {
    let mut first_with_text = FxHashMap::with_capacity_and_hasher(passages.len(), Default::default());
    let mut firsts = Vec::with_capacity(passages.len());
    for index in 0..passages.len() {
        let text = flow.str(flow.trim(flow.blocks[passages[index].block as usize].text));
        let first = *first_with_text.entry(text).or_insert(index);
        passages[index].copies.1 = passages[first].copies.0;
        passages[first].copies.0 += 1;
        if first != index {
            passages[index].amounts.repeated = passages[index].amounts.size;
        }
        firsts.push(first);
    }
    for (index, first) in firsts.into_iter().enumerate() {
        passages[index].copies.0 = passages[first].copies.0;
    }
}

/// How many bytes of a block each kind of mark covers, or how many such marks there are.
#[derive(Default)]
struct MarkTotals {
    linked: u32,
    strong: u32,
    emphasised: u32,
    control_labels: u32,
    links: u32,
    images: u32,
    buttons: u32,
    fields: u32,
    in_card: bool,
    /// From the start of the first link to the end of the last.
    link_span: Option<Extent>,
}

impl MarkTotals {
    fn new(flow: &Flow, block: &Block) -> Self {
        let mut marked = Self::default();
        for mark in flow.marks_of(block) {
            let bytes = mark.text.len() as u32;
            match mark.kind {
                MarkKind::Control { role: Role::Link, whole } => {
                    marked.linked += bytes;
                    marked.links += 1;
                    marked.link_span = Some(Extent { end: mark.text.end, ..marked.link_span.unwrap_or(mark.text) });
                    marked.in_card |= !whole;
                }
                MarkKind::ControlRest(Role::Link) => {
                    marked.linked += bytes;
                    marked.in_card = true;
                }
                MarkKind::Control { role: Role::Button | Role::Tab | Role::MenuItem, .. } => {
                    marked.control_labels += bytes;
                    marked.buttons += 1;
                }
                MarkKind::Control { .. } => marked.fields += 1,
                MarkKind::Label => marked.control_labels += bytes,
                MarkKind::Strong => marked.strong += bytes,
                MarkKind::Emphasis => marked.emphasised += bytes,
                MarkKind::Image => marked.images += 1,
                _ => {}
            }
        }
        marked
    }
}

/// So many bytes show a text's shape, and each kind of them can be counted in one byte.
const SAMPLE: usize = 255;

/// For each byte, a one in the byte that counts its kind: see [`measure`] for the order.
const TALLIES: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            b'A'..=b'Z' => 1,
            b'0'..=b'9' => 1 << 8,
            b',' | b';' => 1 << 16,
            b'.' | b'!' | b'?' => 1 << 24,
            b'|' | b'/' | b':' | b'(' | b'[' | b'>' | b'#' | b'@' | b'=' | b'_' | b'{' => 1 << 32,
            b'\n' | b'\t' => 1 << 40,
            0x80..0xC0 => 1 << 48,
            0xE3..=0xED => 1 << 56,
            _ => 0,
        };
        byte += 1;
    }
    table
};

fn measure(
    flow: &Flow,
    index: usize,
    text: &str,
    marked: &MarkTotals,
    wordless: Amounts,
    words: &mut Vec<Word>,
) -> Passage {
    let block = &flow.blocks[index];
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    let [capitals, digits, mut commas, mut stops, signs, breaks, continuations, ideographs] =
        sample.iter().map(|&byte| TALLIES[byte as usize]).sum::<u64>().to_le_bytes().map(u32::from);
    let (bytes, sampled) = (text.len() as u32, sample.len() as u32);
    let letters = sampled - continuations + 2 * ideographs;
    let size = (u64::from(bytes) * u64::from(letters) / u64::from(sampled)) as u32;

    let first_word = words.len();
    let (mut is_price, mut has_year) = (false, false);
    words::of_text(sample, |word| {
        words.push(word);
        match word {
            _ if digits > 0 && const { words::signs(MODEL_SIGNS) }.contains(&word) => is_price = true,
            // 、 ， and 。 as `of_text` packs them.
            0xE3_8081 | 0xEF_BC8C => commas += 1,
            0xE3_8082 => stops += 1,
            _ => has_year |= word == const { words::word("0000") },
        }
    });
    let ending = ending(text);
    let size_of = |part: u32| (u64::from(size) * u64::from(part.min(bytes)) / u64::from(bytes)) as u32;
    let linked = size_of(marked.linked);
    let is_heading = matches!(block.kind, BlockKind::Heading(_));
    let is_prose = !is_heading && linked * 2 < size && size >= if ending == Ending::Sentence { 50 } else { 140 };
    let amounts = Amounts {
        size,
        linked,
        prose: if is_prose { size - linked } else { 0 },
        headings: is_heading.into(),
        prices: (is_price && size < 100).into(),
        dates: (has_year && !is_price && size < 80).into(),
        ..wordless
    };
    let container = flow.container_of(block);
    // "Read more: A link" has a short label before its link, and nothing after it.
    let [before_links, after_links, is_labelled] = marked.link_span.map_or([u8::MAX, u8::MAX, 0], |span| {
        let label = flow.str(Extent { end: span.start, ..block.text });
        [
            log(label.len() as u32),
            log(block.text.end - span.end),
            label.trim_end().ends_with([':', '：', '>', '|']).into(),
        ]
    });
    let shape = [
        before_links,
        after_links,
        is_labelled,
        share(capitals, letters),
        share(digits, letters),
        capped(commas),
        capped(stops),
        share(signs, letters),
        capped(breaks),
        share(marked.strong, bytes),
        share(marked.emphasised, bytes),
        share(marked.control_labels, bytes),
        capped(marked.links),
        capped(wordless.images),
        capped(wordless.controls),
        u8::from(marked.in_card),
        (amounts.prices * 2 + amounts.dates) as u8,
        container.fold as u8,
    ];
    Passage {
        block: index as u32,
        kind: block.kind,
        amounts,
        control_labels: size_of(marked.control_labels),
        words: Extent::new(first_word, words.len()),
        basics: [log(size), share(linked, size), kind_number(block.kind, container.kind), ending as u8],
        shape,
        copies: (0, 0),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    /// As a teaser ends.
    Trailing,
    Other,
    Letter,
    Colon,
    Question,
    Sentence,
}

fn ending(text: &str) -> Ending {
    let text = text.trim_end_matches(['"', '\'', '”', '“', '’', ')', ']', '」', '』']);
    match text.chars().next_back() {
        Some('…' | '→' | '›' | '>') => Ending::Trailing,
        Some('.') if text.ends_with("...") => Ending::Trailing,
        Some('.' | '!' | '。' | '！' | '।' | '۔' | '።') => Ending::Sentence,
        Some('?' | '？' | '؟') => Ending::Question,
        Some(':' | '：') => Ending::Colon,
        Some(last) if last.is_alphabetic() => Ending::Letter,
        _ => Ending::Other,
    }
}

/// Alike kinds get near numbers, since a tree splits by size.
fn kind_number(kind: BlockKind, container: ContainerKind) -> u8 {
    match (kind, container) {
        (BlockKind::Heading(level), _) => level,
        (BlockKind::Code, _) => 13,
        (BlockKind::HeaderRow | BlockKind::Row, _) => 12,
        (_, ContainerKind::Item { number: None }) => 7,
        (_, ContainerKind::Item { .. }) => 8,
        (_, ContainerKind::Quote) => 11,
        _ => 10,
    }
}
