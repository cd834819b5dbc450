//! Cookie notices, known by their markup or by their words.

use super::{Rules, Story};
use crate::content::hints::Hints;
use crate::content::measurements::Measurements;
use crate::content::words::{Word, words};
use crate::dom::Tag;
use crate::flatten::Extent;

const MOST_PASSAGES: usize = 12;

/// Most languages borrow the English word. A word counts by its first eight bytes.
#[rustfmt::skip]
const COOKIE_WORDS: &[Word] = &words([
    "cookie", "cookies", "cookieer", "informasjonskapsler", "kakor", "evästeitä", "evästeet", "ciasteczka", "sütiket",
    "çerezleri", "çerezler", "slapukus", "sīkdatnes", "küpsiseid", "kolačiće", "piškotke", "galetes", "куки",
    "бисквитки",
]);

fn mentions_cookies(words: &[Word]) -> bool {
    words.iter().any(|word| COOKIE_WORDS.contains(word))
}

impl Rules<'_> {
    /// A page may be about cookies of either kind. A notice stands apart from the text, or asks for an answer.
    pub(super) fn is_cookie_notice(&self, part: usize) -> bool {
        let Measurements { passages, tree, markups, title, .. } = self.measured;
        if !markups[part].hints.contains(Hints::CONSENT) {
            return false;
        }
        let (run, held) = (tree.parts[part].passages, passages.sum(tree.parts[part].passages));
        let is_in_story = self.story.is_some_and(|story| {
            (story.is_article || story.passages != passages.whole()) && story.passages.contains(run.start as usize)
        });
        let is_subject = title.is_some_and(|title| mentions_cookies(passages.words_of(&passages.all[title])));
        let is_text = self.elements(part).any(|element| element.tag() == Tag::Article)
            || title.is_some_and(|title| run.start as usize == title + 1)
            || ((is_in_story || is_subject) && held.controls == 0)
            || self.is_section(run);
        !is_text && (held.controls + held.linked > 0 || self.prose_without(passages.whole(), run).paragraphs > 0)
    }

    /// A small box apart from the story, with a button and a paragraph about cookies.
    pub(super) fn mark_unnamed_cookie_notices(&self, story: Story, is_boilerplate: &mut [bool]) {
        let Measurements { passages, tree, title: Some(title), .. } = self.measured else { return };
        for (index, passage) in passages.all.iter().enumerate() {
            let is_in_story = story.passages.contains(index) && story.passages != passages.whole();
            if is_in_story
                || self.prose(Extent::new(index, index + 1)).paragraphs == 0
                || !mentions_cookies(passages.words_of(passage))
            {
                continue;
            }
            let boxes = tree.outward(index).map(|part| tree.parts[part].passages);
            let Some(run) = boxes.take_while(|run| !run.contains(*title)).last() else { continue };
            if run.len() <= MOST_PASSAGES
                && passages.sum(run).controls > 0
                && !self.is_section(run)
                && self.prose_without(story.passages, run).is_text()
            {
                is_boilerplate[run.range()].fill(true);
            }
        }
    }
}
