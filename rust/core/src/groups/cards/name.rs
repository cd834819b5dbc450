//! Which line of a card is its name, among its badges, brand, subtitle, price and buttons.

use smallvec::SmallVec;

use crate::dom::Attr;
use crate::flatten::{BlockKind, ContainerKind, Extent, Mark, MarkKind};
use crate::groups::markup::{Markup, each};
use crate::groups::purpose::Purpose;
use crate::semantics::aria::Role;
use crate::semantics::values::DIGITS;
use crate::semantics::values::price_words::{PRICE_WORDS, PriceWord};
use crate::semantics::values::timestamp::find_timestamp;
use crate::semantics::values::vocabulary::words;

/// A name comes early. Only so many lines with words are looked at.
const MOST_LINES: usize = 14;
const MOST_BYTES: usize = 400;

const HEADING: f32 = 5.5;
const EACH_HEADING_LEVEL: f32 = -0.2;
const CLASS_SAYS_TITLE: f32 = 4.0;
const CLASS_SAYS_OTHER: f32 = -3.5;
const LINK: f32 = 3.0;
/// The link leads where the card's picture does, or its words are the picture's.
const SAME_AS_PICTURE: f32 = 2.0;
const BOLD: f32 = 1.0;
const BUTTON: f32 = -5.0;
const SENTENCE: f32 = -3.0;
const LIST_ITEM: f32 = -3.0;
const ONE_OF_LIKE_LINKS: f32 = -7.0;
const ON_PICTURE: f32 = -1.0;
const IN_EVERY_CARD: f32 = -4.5;
const WITH_PRICE: f32 = -2.0;
const AFTER_PRICE: f32 = -1.5;
const EACH_LINE_DOWN: f32 = -0.2;
/// From this score on, markup sets the name apart.
const MARKED: f32 = 2.5;
const LEAST: f32 = -3.0;

pub struct Name {
    pub block: u32,
    pub is_marked: bool,
}

/// The name among `blocks`. `others` are like cards: what all of them say names none.
pub fn best_name(markup: &Markup<'_>, blocks: Extent, price: Option<u32>, others: &[Extent]) -> Option<Name> {
    let picture = Picture::first_in(markup, blocks);
    let lines = each(blocks).filter(|&block| (1..=MOST_BYTES).contains(&markup.words(block).len()));
    let line = |(place, block): (usize, u32)| {
        let by_place = EACH_LINE_DOWN * place as f32
            + when(price.is_some_and(|price| price < block), AFTER_PRICE)
            + when(price == Some(block) && blocks.len() > 2, WITH_PRICE);
        Line { block, by_place, by_form: form_score(markup, block, blocks, &picture) }
    };
    // Classes and words cost the most to read, so they are read only of the lines that may still win.
    let mut lines: SmallVec<[Line; MOST_LINES]> = lines.take(MOST_LINES).enumerate().map(line).collect();
    lines.sort_by(|one, other| (other.by_form + other.by_place).total_cmp(&(one.by_form + one.by_place)));
    let (mut best, mut least) = (None, LEAST);
    for Line { block, by_place, by_form } in lines {
        if by_form + by_place + CLASS_SAYS_TITLE <= least {
            break;
        }
        let own = by_form + class_score(markup, block);
        if own + by_place <= least {
            continue;
        }
        let own = own + when(is_one_of_like_links(markup, block, blocks), ONE_OF_LIKE_LINKS);
        let words = markup.words(block);
        let says_it = |&other: &Extent| {
            each(other).any(|line| markup.block(line).text.len() >= words.len() && markup.words(line) == words)
        };
        let score = own + by_place + when(!others.is_empty() && others.iter().all(says_it), IN_EVERY_CARD);
        if score > least && may_name(markup, block) {
            (best, least) = (Some(Name { block, is_marked: own >= MARKED }), score);
        }
    }
    // A card with a price may leave its name to its picture.
    let pictured = || {
        Some(Name { block: picture.block, is_marked: true }).filter(|_| {
            price.is_some()
                && picture.href.is_some()
                && !is_label(picture.alt)
                && markup.words(picture.block).is_empty()
        })
    };
    best.or_else(pictured)
}

struct Line {
    block: u32,
    by_place: f32,
    by_form: f32,
}

fn when(holds: bool, weight: f32) -> f32 {
    if holds { weight } else { 0.0 }
}

#[derive(Default)]
struct Picture<'a> {
    block: u32,
    href: Option<&'a str>,
    alt: &'a str,
}

impl<'a> Picture<'a> {
    fn first_in(markup: &Markup<'a>, blocks: Extent) -> Self {
        let in_block = |block| {
            let image = markup.flow.marks_of(markup.block(block)).iter().find(|mark| mark.kind == MarkKind::Image)?;
            let href = markup.link_at(block, image.text.start).map(|link| markup.href(link));
            Some(Self {
                block,
                href,
                alt: markup.dom.node(image.element).attr(Attr::Alt).unwrap_or_default().trim_ascii(),
            })
        };
        each(blocks).take(MOST_LINES).find_map(in_block).unwrap_or_default()
    }
}

/// The link that is most of a line.
fn main_link<'a>(markup: &Markup<'a>, block: u32) -> Option<&'a Mark> {
    markup.links(block).find(|link| markup.flow.trim(link.text).len() * 2 >= markup.words(block).len())
}

/// What the classes around a line say. It is at most `CLASS_SAYS_TITLE`.
fn class_score(markup: &Markup<'_>, index: u32) -> f32 {
    let is_title = |purpose: Purpose| purpose.intersects(Purpose::TITLE | Purpose::NAME);
    let others = Purpose::DETAIL | Purpose::AUTHOR | Purpose::DATE;
    let purpose = markup.block_purpose(index);
    let has_title_inside = || {
        let mut inline = markup.sources(index).iter().take(4).map(|source| markup.inline_purpose(index, source));
        inline.any(|purpose| is_title(purpose) && !purpose.intersects(others | Purpose::PRICE))
    };
    when(is_title(purpose) || has_title_inside(), CLASS_SAYS_TITLE)
        + when(purpose.intersects(others), CLASS_SAYS_OTHER)
        + when(purpose.contains(Purpose::ACTIONS) && !matches!(markup.block(index).kind, BlockKind::Heading(_)), BUTTON)
}

/// What a line's tags, links and punctuation say.
fn form_score(markup: &Markup<'_>, index: u32, card: Extent, picture: &Picture<'_>) -> f32 {
    let (block, text) = (markup.block(index), markup.words(index));
    let covers = |extent: Extent| extent.len() * 2 >= text.len();
    let (marks, link) = (markup.flow.marks_of(block), main_link(markup, index));
    let is_button = |kind| matches!(kind, MarkKind::Control { role: Role::Button, whole: true });
    let container = markup.flow.container_of(block);
    let is_listed = matches!(container.kind, ContainerKind::Item { .. })
        && container.blocks.len() < card.len()
        && markup.flow.containers[container.parent as usize].blocks.start > card.start;
    let heading = match block.kind {
        BlockKind::Heading(level) => HEADING + EACH_HEADING_LEVEL * f32::from(level),
        _ => 0.0,
    };
    let is_sentence = text.len() > 160 || (text.len() > 50 && text.ends_with(['.', '…'])) || text.ends_with([':', '!']);
    heading
        + link.map_or(0.0, |link| {
            let href = markup.href(link);
            when(!href.starts_with('#'), LINK)
                + when(picture.href == Some(href), SAME_AS_PICTURE / 2.0)
                + text.len().min(60) as f32 / 60.0
        })
        + when(
            picture.alt.len() > 3 && (picture.alt == text || text.len() > 12 && picture.alt.starts_with(text)),
            SAME_AS_PICTURE,
        )
        + when(marks.iter().any(|mark| mark.kind == MarkKind::Strong && covers(mark.text)), BOLD)
        + when(heading == 0.0 && marks.iter().any(|mark| is_button(mark.kind) && covers(mark.text)), BUTTON)
        + when(is_sentence, if link.is_some() { SENTENCE / 2.0 } else { SENTENCE })
        + when(is_listed, LIST_ITEM)
        + when(heading == 0.0 && marks.iter().any(|mark| mark.kind == MarkKind::Image), ON_PICTURE)
}

/// Whether a line is one of three links made alike, as those under a heading are.
fn is_one_of_like_links(markup: &Markup<'_>, index: u32, card: Extent) -> bool {
    if card.len() < 3 || matches!(markup.block(index).kind, BlockKind::Heading(_)) {
        return false;
    }
    let Some(link) = main_link(markup, index) else { return false };
    let templates =
        |block: u32, link: &Mark| [link.element, markup.block(block).element].map(|element| markup.template(element));
    let is_like = |&block: &u32| {
        let is_other = |other: &Mark| markup.href(other) != markup.href(link) && !markup.words(block).is_empty();
        markup
            .links(block)
            .next()
            .is_some_and(|other| templates(block, other) == templates(index, link) && is_other(other))
    };
    each(Extent { start: index.saturating_sub(2), end: index + 3 }.intersect(card))
        .filter(|&block| block != index)
        .filter(is_like)
        .count()
        >= 2
}

/// Whether a line has words besides a price, a date and those that go with them.
fn may_name(markup: &Markup<'_>, block: u32) -> bool {
    let extent = markup.flow.trim(markup.block(block).text);
    let text = markup.flow.str(extent);
    if text.len() <= 32 && PRICE_WORDS.in_text(text).contains(PriceWord::FREE | PriceWord::DELIVERY) {
        return false;
    }
    if DIGITS.find(text.as_bytes()).is_none() {
        return !is_label(text);
    }
    match markup.prices(block, extent).next() {
        Some(price) => {
            let after = &text[price.span.end..];
            !is_label(&text[..price.span.start])
                || (price.span.start == 0 && words(after).count() > 3 && !is_label(after))
        }
        None => !is_label(text) && find_timestamp(text).is_none_or(|date| date.len() * 2 < text.len()),
    }
}

/// Whether a text has only the words of prices, badges and buttons, as "Most popular" and "Starts at" do.
pub fn is_label(text: &str) -> bool {
    // These are also the names of plans.
    let is_plan = |meaning: PriceWord| meaning.intersects(PriceWord::FREE | PriceWord::RECURRING);
    words(text).all(|word| {
        let meaning = PRICE_WORDS.get(word);
        (!meaning.is_empty() || is_compound_label(word))
            && !(word.len() == text.len() && (is_plan(meaning) || is_common_plan(word)))
    })
}

/// Scripts without spaces run the words of a label together, as in 販売価格.
fn is_compound_label(run: &str) -> bool {
    const MOST_BYTES: usize = 27;
    let of_labels = PriceWord::PRICE | PriceWord::FORMER | PriceWord::TAX | PriceWord::DELIVERY;
    !run.is_ascii() && run.len() <= MOST_BYTES && PRICE_WORDS.in_run(run).intersects(of_labels)
}

fn is_common_plan(word: &str) -> bool {
    ["pro", "plus", "total", "value", "regular", "start", "select", "extra", "member", "day", "club", "prime", "s", "z"]
        .iter()
        .any(|plan| plan.eq_ignore_ascii_case(word))
}
