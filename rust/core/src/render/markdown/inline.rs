//! One block's text as inline Markdown.

use std::borrow::Cow;

use super::emphasis::{self, Delimiter};
use super::escape::{self, Place};
use crate::base::bytes::ByteSet;
use crate::base::text::{clip, normalise};
use crate::dom::{Attr, Tag};
use crate::flatten::{Block, BlockKind, ContainerKind, DONE, Extent, InlineSink, Mark, MarkKind, NOT_DONE};
use crate::page::Page;
use crate::render::plain::task_tick;
use crate::semantics::aria::{self, Role};
use crate::semantics::embeds;
use crate::view::{Break, RenderOptions, USUAL_BLOCK_BYTES, runs};

const MOST_TITLE_CHARS: usize = 120;

pub struct Inline<'a> {
    page: &'a Page,
    options: RenderOptions,
    place: Place,
    starts_item: bool,
    has_breaks: bool,
    has_linked_code: bool,
    /// The text so far, without its emphasis.
    out: String,
    delimiters: Vec<Delimiter>,
    finished: String,
    /// Whitespace and marks wait for content, so that an image that prints nothing leaves nothing behind.
    gap: Option<char>,
    waiting: Vec<&'a Mark>,
    /// Where the current cell starts.
    run_start: usize,
    target: Option<Cow<'a, str>>,
    /// The innermost mark whose text is not prose, and code that has not been written yet.
    literal: Vec<MarkKind>,
    code: String,
    /// Whether the mark that `code` came from is still open.
    in_code_span: bool,
}

impl<'a> Inline<'a> {
    pub fn new(page: &'a Page, options: RenderOptions) -> Self {
        Self {
            page,
            options,
            place: Place { in_link: false, in_cell: false },
            starts_item: false,
            has_breaks: false,
            has_linked_code: false,
            out: String::with_capacity(USUAL_BLOCK_BYTES),
            delimiters: Vec::new(),
            finished: String::with_capacity(USUAL_BLOCK_BYTES),
            gap: None,
            waiting: Vec::new(),
            run_start: 0,
            target: None,
            literal: Vec::new(),
            code: String::new(),
            in_code_span: false,
        }
    }

    pub fn write(&mut self, block: &Block, text: Extent) -> &str {
        let flow = &self.page.flow;
        self.out.clear();
        self.delimiters.clear();
        (self.has_breaks, self.has_linked_code) = (false, false);
        (self.gap, self.run_start, self.place.in_cell) = (None, 0, block.kind.is_row());
        self.starts_item = matches!(flow.container_of(block).kind, ContainerKind::Item { .. });
        let text = self.tick(text);
        flow.read_inline(block, text, self);
        self.flush_code();
        if !self.delimiters.is_empty() {
            self.finished.clear();
            emphasis::insert(&mut self.finished, &self.out, &self.delimiters);
            std::mem::swap(&mut self.out, &mut self.finished);
        }
        // A cell that is cut at a line break keeps the break.
        if self.place.in_cell && text.end < block.text.end && self.gap == Some('\n') && self.out.len() > self.run_start
        {
            self.out.push_str("<br>");
        }
        match block.kind {
            BlockKind::Heading(level) if !self.out.is_empty() => self.finish_heading(level),
            BlockKind::Paragraph => self.finish_paragraph(),
            _ => {}
        }
        &self.out
    }

    /// Words that are in no block, in bold.
    pub fn bold(&mut self, words: &str) -> &str {
        self.out.clear();
        self.out.push_str("**");
        escape::text(&mut self.out, words, Place { in_link: false, in_cell: false });
        self.out.push_str("**");
        &self.out
    }

    /// Writes the ballot box that starts an item as a task's brackets, and returns the text after it.
    fn tick(&mut self, text: Extent) -> Extent {
        let first = self.page.flow.str(text).chars().next().filter(|_| self.starts_item && !self.place.in_cell);
        let Some(tick @ (DONE | NOT_DONE | '☒')) = first else { return text };
        self.out.push_str(if tick == NOT_DONE { "[ ]" } else { "[x]" });
        self.gap = Some(' ');
        Extent { start: text.start + tick.len_utf8() as u32, ..text }
    }

    fn finish_heading(&mut self, level: u8) {
        if self.out.contains('\n') {
            self.out = self.out.replace("  \n", " ");
        }
        let before_hashes = self.out.trim_end_matches('#');
        if before_hashes.len() < self.out.len() && (before_hashes.is_empty() || before_hashes.ends_with(' ')) {
            self.out.insert(before_hashes.len(), '\\');
        }
        self.out.insert_str(0, &"###### "[6 - usize::from(level)..]);
    }

    fn finish_paragraph(&mut self) {
        if self.has_linked_code && escape::is_like_definition(&self.out) {
            // An empty comment would start a block of HTML here.
            self.out.insert_str(0, "<i></i>");
        }
        if escape::block_start(&self.out).is_none() && !self.has_breaks {
            return;
        }
        self.finished.clear();
        for line in self.out.split_inclusive('\n') {
            match escape::block_start(line) {
                Some(at) => self.finished.extend([&line[..at], "\\", &line[at..]]),
                None => self.finished.push_str(line),
            }
        }
        std::mem::swap(&mut self.out, &mut self.finished);
    }

    /// Writes the whitespace and the openers that were waiting for content.
    fn begin_content(&mut self) {
        self.flush_code();
        match self.gap.take().filter(|_| self.out.len() > self.run_start) {
            Some('\n') => self.out.push_str(if self.place.in_cell { "<br>" } else { "  \n" }),
            Some(space) => self.out.push(space),
            None => {}
        }
        for index in 0..self.waiting.len() {
            match self.waiting[index].kind {
                MarkKind::Subscript => self.out.push_str("<sub>"),
                MarkKind::Superscript => self.out.push_str("<sup>"),
                MarkKind::Control { .. } => {
                    if self.out.ends_with('!') {
                        self.out.insert(self.out.len() - 1, '\\');
                        let end = self.out.len();
                        self.delimiters.iter_mut().rev().take_while(|d| d.at == end - 1).for_each(|d| d.at = end);
                    }
                    self.out.push('[');
                    self.place.in_link = true;
                }
                kind => self.open_emphasis(kind),
            }
        }
        self.waiting.clear();
    }

    fn open_emphasis(&mut self, kind: MarkKind) {
        let at = self.out.len();
        if self.delimiters.pop_if(|last| !last.opens && last.kind == kind && last.at == at).is_none() {
            self.delimiters.push(Delimiter { at, kind, opens: true });
        }
    }

    #[inline(always)]
    fn flush_code(&mut self) {
        if !self.code.is_empty() {
            escape::code_span(&mut self.out, &self.code, self.place);
            self.has_linked_code |= self.place.in_link;
            self.code.clear();
        }
    }

    /// Writes text that is on one line.
    fn words(&mut self, text: &str) {
        if text.starts_with(' ') {
            self.gap = self.gap.or(Some(' '));
        }
        let words = text.trim_ascii();
        if words.is_empty() {
            return;
        }
        match self.literal.last() {
            Some(&MarkKind::Math { display }) => {
                self.begin_content();
                escape::tex(&mut self.out, words, display, self.place);
            }
            Some(_) => self.code_words(words),
            None => {
                self.begin_content();
                self.prose(words);
            }
        }
        if text.ends_with(' ') {
            self.gap = Some(' ');
        }
    }

    /// Touching code is one span, as two would fuse their backticks.
    fn code_words(&mut self, words: &str) {
        if self.in_code_span && !self.code.is_empty() && self.waiting.is_empty() && self.gap == Some(' ') {
            self.code.extend(self.gap.take());
        } else if self.code.is_empty() || self.gap.is_some() || !self.waiting.is_empty() {
            self.begin_content();
        }
        self.in_code_span = true;
        self.code.push_str(words);
    }

    fn prose(&mut self, words: &str) {
        if escape::is_plain(words) {
            return self.out.push_str(words);
        }
        let mut copied = 0;
        if ByteSet::of(b"\\$").find(words.as_bytes()).is_some() {
            for (whole, tex, display) in self.page.waiting_tex(words) {
                escape::text(&mut self.out, &words[copied..whole.start], self.place);
                escape::tex(&mut self.out, &words[tex], display, self.place);
                copied = whole.end;
            }
        }
        escape::text(&mut self.out, &words[copied..], self.place);
    }

    fn image(&mut self, mark: &Mark) {
        let image = self.page.dom.node(mark.element);
        let source = || self.page.image_source(mark.element);
        match (self.options.images && self.options.urls).then(source).flatten() {
            Some(source) => {
                self.begin_content();
                self.out.push_str("![");
                let alt = normalise(image.attr(Attr::Alt).unwrap_or_default());
                escape::text(&mut self.out, &alt, Place { in_link: true, ..self.place });
                self.out.push_str("](");
                escape::destination(&mut self.out, &source);
                self.out.push(')');
            }
            None if self.options.images && image.tag() == Tag::Img => {
                let alt = self.page.image_text(mark.element);
                self.words(&if alt.is_empty() { String::new() } else { format!(" {alt} ") });
            }
            None => {}
        }
    }

    fn embed(&mut self, mark: &Mark) {
        let is_wanted = self.options.urls && self.options.images && self.target.is_none();
        let Some(source) = is_wanted.then(|| self.page.embed_source(mark.element)).flatten() else { return };
        let element = self.page.dom.node(mark.element);
        let title = normalise(element.attr(Attr::Title).or(element.attr(Attr::AriaLabel)).unwrap_or_default());
        let name =
            if title.is_empty() { embeds::kind_name(element, &source).into() } else { clip(&title, MOST_TITLE_CHARS) };
        self.begin_content();
        self.out.push('[');
        escape::text(&mut self.out, &name, Place { in_link: true, ..self.place });
        self.out.push_str("](");
        escape::destination(&mut self.out, &source);
        self.out.push(')');
    }

    /// Whether a mark is in a signature. Its links would cut the code into pieces that cannot be copied.
    fn is_in_signature(&self, mark: &Mark) -> bool {
        let marks = &self.page.flow.marks;
        let mut outer = std::iter::successors(mark.parent, |&index| marks[index as usize].parent)
            .map(|index| &marks[index as usize]);
        !self.literal.is_empty()
            && outer.any(|outer| {
                outer.kind == MarkKind::Code
                    && !matches!(self.page.dom.node(outer.element).tag(), Tag::Code | Tag::Kbd | Tag::Samp | Tag::Tt)
            })
    }

    fn field(&mut self, mark: &Mark, role: Role) {
        let field = self.page.dom.node(mark.element);
        if let Some(tick) = task_tick(field, role).filter(|_| self.starts_item && self.out.is_empty()) {
            self.out.push_str(tick);
            self.gap = Some(' ');
        } else if let Some(value) = aria::shown_value(field) {
            self.words(&normalise(&value));
        }
    }
}

impl<'a> InlineSink<'a> for Inline<'a> {
    fn open(&mut self, mark: usize) {
        let mark = &self.page.flow.marks[mark];
        match mark.kind {
            MarkKind::Code | MarkKind::Math { .. } => self.literal.push(mark.kind),
            MarkKind::Image => self.image(mark),
            MarkKind::Embed => self.embed(mark),
            MarkKind::Control { role, .. } if self.page.dom.node(mark.element).tag() != Tag::A => {
                self.field(mark, role)
            }
            MarkKind::Control { .. } if self.options.urls && !self.is_in_signature(mark) => {
                self.target = self.page.link_target(mark.element);
                self.waiting.extend(self.target.is_some().then_some(mark));
            }
            MarkKind::Strong | MarkKind::Emphasis | MarkKind::Struck if !self.literal.is_empty() => {}
            MarkKind::Control { .. } | MarkKind::ControlRest(_) | MarkKind::Label => {}
            _ => self.waiting.push(mark),
        }
    }

    fn text(&mut self, text: &'a str) {
        for (words, after) in runs(text) {
            self.words(words);
            match after {
                Break::Line => (self.gap, self.has_breaks) = (Some('\n'), true),
                Break::Cell => {
                    self.flush_code();
                    self.out.push('\t');
                    (self.gap, self.run_start) = (None, self.out.len());
                }
                Break::None => {}
            }
        }
    }

    fn close(&mut self, mark: usize) {
        let mark = &self.page.flow.marks[mark];
        if self.waiting.pop_if(|waiting| std::ptr::eq(*waiting, mark)).is_some() {
            self.target.take_if(|_| matches!(mark.kind, MarkKind::Control { .. }));
            return;
        }
        match mark.kind {
            MarkKind::Code | MarkKind::Math { .. } => (_, self.in_code_span) = (self.literal.pop(), false),
            MarkKind::Subscript | MarkKind::Superscript => {
                self.flush_code();
                self.out.push_str(if mark.kind == MarkKind::Subscript { "</sub>" } else { "</sup>" });
            }
            MarkKind::Control { .. } if self.place.in_link => {
                self.flush_code();
                self.out.push_str("](");
                escape::destination(&mut self.out, &self.target.take().unwrap_or_default());
                self.out.push(')');
                self.place.in_link = false;
            }
            MarkKind::Strong | MarkKind::Emphasis | MarkKind::Struck if self.literal.is_empty() => {
                self.flush_code();
                self.delimiters.push(Delimiter { at: self.out.len(), kind: mark.kind, opens: false });
            }
            _ => {}
        }
    }
}
