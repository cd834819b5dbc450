//! The words of a name within its line, and the link that goes with it.

use super::Records;
use crate::base::text::normalise;
use crate::dom::Attr;
use crate::flatten::{BlockKind, Extent, Mark, MarkKind, TextSource};
use crate::groups::cards::{Card, is_label};
use crate::groups::markup::each;
use crate::groups::posts::Phrase;
use crate::groups::purpose::Purpose;

impl<'a> Records<'a> {
    /// A line may also hold a badge, a code or a count. Markup says which part is the name.
    pub(super) fn name_in(&self, block: u32) -> Phrase {
        let (markup, flow) = (&self.markup, &self.page.flow);
        let whole = self.whole_line(block).text;
        let is_heading = matches!(markup.block(block).kind, BlockKind::Heading(_));
        let span_of = |is_wanted: &dyn Fn(Purpose) -> bool| {
            let mut sources =
                markup.sources(block).iter().take(16).filter(|source| is_wanted(markup.inline_purpose(block, source)));
            let first: &TextSource = sources.next()?;
            Some(Extent { end: sources.last().unwrap_or(first).text.end, ..first.text })
        };
        let others = Purpose::DETAIL | Purpose::PRICE | Purpose::SCREEN_READER | Purpose::AUTHOR | Purpose::DATE;
        let titled =
            span_of(&|purpose| purpose.intersects(Purpose::TITLE | Purpose::NAME) && !purpose.intersects(others));
        let linked = markup.links(block).map(|link| flow.trim(link.text)).max_by_key(|text| text.len());
        let is_most = |part: &Extent| part.len() * 2 >= whole.len();
        let text = (titled.filter(|part| !is_heading || is_most(part)))
            .or(linked.filter(|part| is_most(part) || (!is_heading && part.start == whole.start && !part.is_empty())))
            .unwrap_or(whole);
        let unhidden =
            span_of(&|purpose| !purpose.intersects(others - Purpose::DETAIL)).map(|span| span.intersect(text));
        let text = unhidden.filter(|text| !text.is_empty() && markup.sources(block).len() <= 16).unwrap_or(text);
        Phrase { block, text: self.first_named_line(text) }
    }

    /// The first of the lines between `br` that is more than a badge.
    pub(super) fn first_named_line(&self, text: Extent) -> Extent {
        let mut start = text.start as usize;
        for line in self.page.flow.str(text).split(['\n', '\t']) {
            if !is_label(line) {
                return self.page.flow.trim(Extent::new(start, start + line.len()));
            }
            start += line.len() + 1;
        }
        text
    }

    /// A name may be a picture's text. One that the page cut short is often whole in its link's `title`.
    pub(super) fn whole_name(&self, name: Phrase) -> String {
        let shown = self.line(name);
        if shown.is_empty() {
            let picture =
                self.page.flow.marks_of(self.markup.block(name.block)).iter().find(|mark| mark.kind == MarkKind::Image);
            return picture.map(|picture| self.page.image_text(picture.element).into_owned()).unwrap_or_default();
        }
        let whole = shown.strip_suffix("...").or(shown.strip_suffix('…')).and_then(|start| {
            let link = self.markup.link_at(name.block, name.text.start)?;
            let title = normalise(self.page.dom.node(link.element).attr(Attr::Title)?);
            title.starts_with(start.trim_end()).then(|| title.into_owned())
        });
        whole.unwrap_or(shown)
    }

    /// Whether a card stands for a thing with a page or a picture of its own, and is not a choice on this page.
    pub(super) fn leads_to_a_product(&self, card: &Card) -> bool {
        const MOST_CHOICE_BLOCKS: usize = 12;
        self.link_of(self.name_in(card.name.start), Extent::default()).is_some()
            || self.picture_in(card.blocks).is_some()
            || card.blocks.len() > MOST_CHOICE_BLOCKS
    }

    /// The link of a name, or else the first in its card that leads to another page and is no detail's.
    pub(super) fn link_of(&self, name: Phrase, card: Extent) -> Option<&'a Mark> {
        let markup = &self.markup;
        let leads_away =
            |link: &&Mark| !markup.href(link).starts_with('#') && self.page.link_target(link.element).is_some();
        let in_block = |block| {
            let is_own = move |link: &&Mark| {
                !(markup.block_purpose(block) | markup.purpose(markup.dom.node(link.element)))
                    .intersects(Purpose::DETAIL | Purpose::AUTHOR)
            };
            markup.links(block).filter(is_own)
        };
        markup
            .link_at(name.block, name.text.start)
            .filter(leads_away)
            .or_else(|| each(card).flat_map(in_block).find(leads_away))
    }
}
