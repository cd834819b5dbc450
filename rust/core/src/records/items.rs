//! The page's main list: stories, search results, jobs or products, each with its title and link.
//!
//! Every card, and every link that opens a line, may be an item. They are sorted by the markup of their titles. The kind
//! with the most to show is the list, and other kinds join it if they are as good and lead to like addresses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::dates::Dates;
use super::{Place, Records};
use crate::dom::Tag;
use crate::flatten::{BlockKind, Extent, Mark, MarkKind};
use crate::groups::cards::is_label;
use crate::groups::markup::{Template, Within, each};
use crate::groups::posts::{Phrase, date_in};
use crate::groups::purpose::Purpose;
use crate::semantics::values::timestamp::find_timestamp;
use crate::semantics::values::vocabulary::count_words;

/// The least that the titles of the main list are worth together.
const LEAST_WORTH: f32 = 2.0;
/// Another kind joins the list if its titles are worth this share of the list's, each for each.
const LEAST_SHARE: f32 = 0.55;
/// A page with this many times more prose outside the list than text in it is an article, and its list is related links.
const MOST_PROSE: usize = 2;
/// A plain link that is less likely than this to be main content is in a menu.
const LEAST_CONTENT_SCORE: f32 = 0.05;
/// A longer list under a product is the page's subject, and the product is only featured.
const MOST_RELATED: usize = 20;
/// An item with no box of its own ends after so many blocks.
const MOST_BLOCKS: u32 = 40;

#[derive(Debug, Clone)]
pub struct Item {
    pub title: String,
    pub url: String,
    pub text: Option<String>,
    pub image: Option<String>,
    pub date: Option<String>,
    pub place: Place,
}

struct Candidate<'a> {
    title: Phrase,
    link: &'a Mark,
    href: &'a str,
    card: Option<Extent>,
    kind: (Template, Template),
    /// Whether it is a heading, a card's name, or called a title.
    is_marked: bool,
    is_priced: bool,
    worth: f32,
}

impl<'a> Records<'a> {
    pub fn items(&self) -> Vec<Item> {
        let chosen = self.main_list(self.candidates());
        let extents: Vec<Extent> = (0..chosen.len()).map(|at| self.extent_of(&chosen, at)).collect();
        // An article has one main heading, and a blog's page of whole entries has one for each.
        let is_main_heading = |item: &Candidate<'_>| self.markup.block(item.title.block).kind == BlockKind::Heading(1);
        if extents.first().is_none_or(|first| self.is_product_above(first.start) && extents.len() < MOST_RELATED)
            || self.is_article_around(&extents) && !chosen.iter().all(is_main_heading)
        {
            return Vec::new();
        }
        let shown = |(item, &blocks): (&Candidate<'_>, &Extent)| {
            let mut dates = each(blocks).filter_map(|block| date_in(&self.markup, block));
            dates.find(|date| date.text.intersect(item.title.text).is_empty())
        };
        let shown: Vec<Option<Phrase>> = chosen.iter().zip(&extents).map(shown).collect();
        let dates = Dates::new(self, shown.iter().flatten().copied());
        let item = |((item, &blocks), date): ((&Candidate<'_>, &Extent), &Option<Phrase>)| {
            Some(Item {
                title: self.whole_name(item.title),
                url: self.page.link_target(item.link.element)?.into_owned(),
                text: self.summary(blocks, item.title),
                image: self.picture_in(blocks),
                date: date.and_then(|date| dates.of_phrase(date)),
                place: self.place(blocks, item.title),
            })
        };
        chosen.iter().zip(&extents).zip(&shown).filter_map(item).collect()
    }

    fn candidates(&self) -> Vec<Candidate<'a>> {
        let (markup, is_in_post) = (&self.markup, self.blocks_in_posts());
        let surroundings = self.surroundings();
        let candidate = |block: u32| {
            let within = markup.within(block);
            if is_in_post[block as usize] || within.intersects(Within::NAVIGATION | Within::FOOTER | Within::DIALOG) {
                return None;
            }
            let card = self.card_at(block);
            let is_heading = matches!(markup.block(block).kind, BlockKind::Heading(_));
            let defined = self.defined_title(block);
            let (title, link) = match card {
                Some(card) if card.name.start == block && defined.is_none() => {
                    let title = self.name_in(block);
                    (title, self.link_of(title, card.blocks)?)
                }
                _ if defined.is_some() => defined?,
                Some(_) if !is_heading => return None,
                _ => self.opening_link(block)?,
            };
            let is_in_card = card.is_some();
            let is_priced = card.is_some_and(|card| card.price.is_some());
            let card = card.filter(|card| card.name.start == block).map(|card| card.blocks);
            let source = markup.source_at(block, title.text.start)?;
            let purpose = markup.block_purpose(block) | markup.inline_purpose(block, source);
            let is_marked = is_heading || card.is_some() || purpose.contains(Purpose::TITLE);
            let around = surroundings[markup.tree.of_block[block as usize] as usize];
            let factor = |holds: bool, factor: f32| if holds { factor } else { 1.0 };
            let worth = (0.4 + title.text.len().min(50) as f32 / 50.0 * 0.6)
                * (0.5 + self.page.scores()[block as usize])
                * factor(is_marked, 2.0)
                * factor(!is_marked && self.page.scores()[block as usize] < LEAST_CONTENT_SCORE, 0.1)
                * factor(!is_marked && count_words(markup.flow.str(title.text)) < 3, 0.3)
                * factor(
                    within.intersects(Within::SIDEBAR | Within::HEADER | Within::COLLAPSED)
                        && !(is_marked && within - Within::PAGE_EDGE == Within::HEADER),
                    0.3,
                )
                * factor(around.intersects(Purpose::ASIDE | Purpose::MENU), 0.3)
                * factor(
                    (!is_heading || is_in_card && card.is_none())
                        && purpose.intersects(Purpose::AUTHOR | Purpose::DETAIL | Purpose::ACTIONS),
                    0.3,
                );
            let kind = (markup.template(source.parent), markup.template(markup.block(block).element));
            Some(Candidate { title, link, href: markup.href(link), card, kind, is_marked, is_priced, worth })
        };
        (0..markup.flow.blocks.len() as u32).filter_map(candidate).collect()
    }

    /// In a list of definitions the term may have the link, and the first line of its definition the title.
    fn defined_title(&self, block: u32) -> Option<(Phrase, &'a Mark)> {
        let (markup, term) = (&self.markup, block.checked_sub(1)?);
        let is_title = || markup.links(block).next().is_none() && markup.block_purpose(block).contains(Purpose::TITLE);
        if markup.dom.node(markup.block(term).element).tag() != Tag::Dt || !is_title() {
            return None;
        }
        let line = self.whole_line(block);
        let label = markup
            .sources(block)
            .first()
            .filter(|label| self.page.flow.str(label.text).ends_with(':') && label.text.end < line.text.end);
        let text =
            self.page.flow.trim(Extent { start: label.map_or(line.text.start, |label| label.text.end), ..line.text });
        Some((Phrase { text, ..line }, self.link_of(line, Extent { start: term, end: block })?))
    }

    /// The longest link of a line, where little but a number or a date comes before it.
    fn opening_link(&self, block: u32) -> Option<(Phrase, &'a Mark)> {
        let (markup, flow) = (&self.markup, &self.page.flow);
        let line = self.whole_line(block).text;
        let link = markup.links(block).take(6).max_by_key(|link| flow.trim(link.text).len())?;
        let text = flow.trim(link.text);
        let words = flow.str(text);
        let before = flow.str(Extent { end: text.start.max(line.start), ..line });
        let is_rest = matches!(link.kind, MarkKind::ControlRest(_));
        let is_date = || find_timestamp(words).is_some_and(|date| date.len() * 2 > words.len());
        let opens = count_words(before.rsplit('\t').next().unwrap_or_default()) <= 2;
        if words.len() > 300 || is_rest || !opens || markup.href(link).starts_with('#') || is_label(words) || is_date()
        {
            return None;
        }
        let named = self.name_in(block).text.intersect(text);
        Some((Phrase { block, text: if named.is_empty() { self.first_named_line(text) } else { named } }, link))
    }

    fn main_list(&self, candidates: Vec<Candidate<'a>>) -> Vec<Candidate<'a>> {
        let mut kinds: FxHashMap<(Template, Template), Kind<'_>> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for candidate in &candidates {
            let title = self.page.flow.str(candidate.title.text);
            if seen.insert((candidate.kind, candidate.href)) && seen.insert((candidate.kind, title)) {
                kinds.entry(candidate.kind).or_default().add(candidate);
            }
        }
        let by_worth = |one: &(_, &Kind<'_>), other: &(_, &Kind<'_>)| one.1.worth.total_cmp(&other.1.worth);
        let best = kinds.iter().filter(|(_, kind)| kind.count > 1 && kind.worth >= LEAST_WORTH).max_by(by_worth);
        let Some((&best_kind, best)) = best else { return Vec::new() };
        let joins = |candidate: &Candidate<'_>| {
            let kind = &kinds[&candidate.kind];
            let is_alike = best.addresses.contains(&address_pattern(candidate.href))
                && (candidate.is_priced || best.priced * 2 < best.count);
            candidate.is_marked
                && is_alike
                && kind.worth / kind.count as f32 >= LEAST_SHARE * best.worth / best.count as f32
        };
        let is_chosen = |candidate: &Candidate<'_>| {
            candidate.kind == best_kind || (kinds.contains_key(&candidate.kind) && joins(candidate))
        };
        let mut chosen: Vec<Candidate<'_>> = candidates.into_iter().filter(is_chosen).collect();
        // A story that is listed twice counts where the main list has it.
        let listed: FxHashSet<&str> =
            chosen.iter().filter(|item| item.kind == best_kind).map(|item| item.href).collect();
        let mut seen = FxHashSet::default();
        chosen.retain(|item| (item.kind == best_kind || !listed.contains(item.href)) && seen.insert(item.href));
        chosen
    }

    /// Its card, or the largest box that holds no other item, or else the blocks up to the next item.
    fn extent_of(&self, items: &[Candidate<'_>], at: usize) -> Extent {
        let (tree, block) = (self.markup.tree, items[at].title.block);
        let start = at
            .checked_sub(1)
            .map_or(0, |previous| items[previous].title.block + 1)
            .max(block.saturating_sub(MOST_BLOCKS));
        let end = items.get(at + 1).map_or(u32::MAX, |next| next.title.block).min(block + MOST_BLOCKS);
        let free = Extent { start, end };
        let mut around = tree.around(block).map(|index| tree.get(index).blocks);
        let own = items[at].card.or(around.clone().take_while(|&blocks| blocks.intersect(free) == blocks).last());
        own.filter(|own| own.len() > 1).unwrap_or_else(|| {
            let outer = around.find(|blocks| blocks.len() > 1).map_or(block + 1, |outer| outer.end);
            let is_heading = |&later: &u32| matches!(self.markup.block(later).kind, BlockKind::Heading(_));
            // Nothing marks the end of the last item, so it is as long as the one before.
            let end = if at + 1 == items.len() { end.min(2 * block + 1 - start.min(block)) } else { end }.min(outer);
            Extent { start: block, end: (block + 1..end).find(is_heading).unwrap_or(end) }
        })
    }

    fn is_article_around(&self, items: &[Extent]) -> bool {
        const LEAST_PROSE_BYTES: usize = 120;
        let mut is_listed = vec![false; self.page.flow.blocks.len()];
        items.iter().for_each(|item| is_listed[item.range()].fill(true));
        let (mut prose, mut listed) = (0, 0);
        // Shops and directories put an essay under the list, where an article has its related links last.
        let end = items.last().map_or(0, |last| last.end as usize);
        for (index, block) in self.page.flow.blocks.iter().enumerate().take(end) {
            match is_listed[index] {
                true => listed += block.text.len().min(LEAST_PROSE_BYTES),
                false if block.text.len() >= LEAST_PROSE_BYTES && self.page.scores()[index] > 0.5 => {
                    prose += block.text.len()
                }
                false => {}
            }
        }
        prose > MOST_PROSE * listed
    }

    /// The longest line besides the title, if it reads as a phrase.
    fn summary(&self, blocks: Extent, title: Phrase) -> Option<String> {
        let part = |block: u32| {
            let line = self.whole_line(block).text;
            Phrase {
                block,
                text: if block == title.block { Extent { start: title.text.end.min(line.end), ..line } } else { line },
            }
        };
        let is_summary = |line: &Phrase| {
            let text = self.page.flow.str(line.text);
            let is_detail = || date_in(&self.markup, line.block).is_some_and(|date| date.text.len() * 5 > text.len());
            text != self.page.flow.str(title.text) && count_words(text) >= 5 && !is_label(text) && !is_detail()
        };
        let longest = each(blocks).map(part).filter(is_summary).max_by_key(|line| line.text.len())?;
        Some(self.line(longest).trim_start_matches([' ', ',', ':', '-', '–', '—', '|']).to_owned())
    }
}

/// The candidates whose titles have the same markup.
#[derive(Default)]
struct Kind<'a> {
    count: usize,
    priced: usize,
    worth: f32,
    addresses: FxHashSet<(&'a str, usize)>,
}

impl<'a> Kind<'a> {
    fn add(&mut self, candidate: &Candidate<'a>) {
        self.count += 1;
        self.priced += usize::from(candidate.is_priced);
        self.worth += candidate.worth;
        self.addresses.insert(address_pattern(candidate.href));
    }
}

/// An address's host, and how many parts its path has.
fn address_pattern(href: &str) -> (&str, usize) {
    let href = href.split(['?', '#']).next().unwrap_or_default();
    let (host, path) = href.split_once("//").map_or(("", href), |(_, rest)| rest.split_once('/').unwrap_or((rest, "")));
    (host, path.split('/').filter(|part| !part.is_empty()).count())
}
