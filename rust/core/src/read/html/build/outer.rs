//! The insertion modes outside the body: before it, after it, and in a frameset or a template.

use Tag::*;

use super::super::doctype::Doctype;
use super::{Builder, Mode, TagToken, Token};
use crate::dom::{NodeKind, Tag};

/// Whether a start tag follows the rules of "in head" wherever it stands.
#[inline]
pub fn belongs_in_head(tag: Tag) -> bool {
    matches!(tag, Base | Basefont | Bgsound | Link | Meta | Noframes | Script | Style | Template | Title)
}

impl Builder<'_> {
    pub(super) fn initial(&mut self, token: Token) {
        match self.split_space(token).1 {
            None => {}
            Some(Token::Comment(text)) => self.insert_comment(text),
            Some(Token::Doctype(text)) => {
                self.quirks = Doctype::parse(self.dom.str(text)).is_quirky();
                if self.xhtml {
                    self.tokenizer.skip_internal_subset(self.dom.str(text));
                }
                let doctype = self.dom.create(NodeKind::Doctype, text);
                self.place(doctype);
                self.mode = Mode::BeforeHtml;
            }
            Some(token) => {
                // A frame's document is made before it is parsed; one from `srcdoc` needs no doctype.
                self.quirks = self.dom.node(self.open.current().id).parent().is_none();
                self.reprocess(Mode::BeforeHtml, token);
            }
        }
    }

    pub(super) fn before_html(&mut self, token: Token) {
        self.before(Html, Mode::BeforeHead, token);
    }

    pub(super) fn before_head(&mut self, token: Token) {
        self.before(Head, Mode::InHead, token);
    }

    /// Waits for the start tag of `html` or `head`, and implies it if anything else comes.
    fn before(&mut self, awaited: Tag, next: Mode, token: Token) {
        let (start, rest) = match self.split_space(token).1 {
            None | Some(Token::Doctype(_)) => return,
            Some(Token::Comment(text)) => return self.insert_comment(text),
            Some(Token::Start(start)) if start.tag == awaited => (start, None),
            Some(Token::Start(start)) if start.tag == Html => return self.in_body(token),
            Some(Token::End(end)) if !matches!(end.tag, Head | Body | Html | Br) => return,
            rest => (TagToken::implied(awaited), rest),
        };
        let element = self.insert(start);
        self.head = (awaited == Head).then_some(element);
        self.mode = next;
        if let Some(token) = rest {
            self.process(token);
        }
    }

    pub(super) fn in_head(&mut self, token: Token) {
        let Some(token) = self.insert_space(token) else { return };
        match token {
            Token::Comment(text) => self.insert_comment(text),
            Token::Doctype(_) | Token::Start(TagToken { tag: Head, .. }) => {}
            Token::Start(TagToken { tag: Html, .. }) => self.in_body(token),
            Token::Start(start) if belongs_in_head(start.tag) => self.head_element(start),
            Token::Start(start) if start.tag == Noscript => {
                self.insert(start);
                self.mode = Mode::InHeadNoscript;
            }
            Token::End(TagToken { tag: Head, .. }) => {
                self.open.pop();
                self.mode = Mode::AfterHead;
            }
            Token::End(TagToken { tag: Template, .. }) => self.close_template(),
            Token::End(end) if !matches!(end.tag, Body | Html | Br) => {}
            _ => {
                self.open.pop();
                self.reprocess(Mode::AfterHead, token);
            }
        }
    }

    /// Handles a start tag that [`belongs_in_head`].
    pub(super) fn head_element(&mut self, start: TagToken) {
        match start.tag {
            Noframes | Script | Style | Title => _ = self.insert_raw_text(start),
            Template => {
                let parent = self.open.current().id;
                let template = self.insert(start);
                self.pending.templates.push((parent, template));
                self.formatting.push_marker();
                self.frameset_ok = false;
                self.mode = Mode::InTemplate;
                self.template_modes.push(Mode::InTemplate);
            }
            _ => _ = self.insert_void(start),
        }
    }

    pub(super) fn close_template(&mut self) {
        if self.open.has(Template) {
            self.open.close(self.open.innermost(Template));
            self.formatting.clear_to_marker();
            self.template_modes.pop();
            self.reset_mode();
        }
    }

    pub(super) fn in_head_noscript(&mut self, token: Token) {
        let Some(token) = self.insert_space(token) else { return };
        match token {
            Token::Doctype(_) | Token::Start(TagToken { tag: Head | Noscript, .. }) => {}
            Token::Comment(_)
            | Token::Start(TagToken { tag: Html | Basefont | Bgsound | Link | Meta | Noframes | Style, .. }) => {
                self.in_head(token)
            }
            Token::End(TagToken { tag: Noscript, .. }) => {
                self.open.pop();
                self.mode = Mode::InHead;
            }
            Token::End(end) if end.tag != Br => {}
            _ => {
                self.open.pop();
                self.reprocess(Mode::InHead, token);
            }
        }
    }

    pub(super) fn after_head(&mut self, token: Token) {
        let Some(token) = self.insert_space(token) else { return };
        match token {
            Token::Comment(text) => self.insert_comment(text),
            Token::Doctype(_) | Token::Start(TagToken { tag: Head, .. }) => {}
            Token::Start(TagToken { tag: Html, .. }) => self.in_body(token),
            Token::Start(start) if start.tag == Body => {
                self.insert(start);
                self.frameset_ok = false;
                self.mode = Mode::InBody;
            }
            Token::Start(start) if start.tag == Frameset => {
                self.insert(start);
                self.mode = Mode::InFrameset;
            }
            Token::Start(start) if belongs_in_head(start.tag) => {
                let Some(head) = self.head else { return };
                self.open.push(head, Head, super::Content::Html);
                self.head_element(start);
                self.open.remove(self.open.innermost(Head));
            }
            Token::End(end) if !matches!(end.tag, Body | Html | Br) => {}
            _ => {
                self.insert(TagToken::implied(Body));
                self.frameset_ok = true;
                self.reprocess(Mode::InBody, token);
            }
        }
    }

    pub(super) fn in_template(&mut self, token: Token) {
        match token {
            Token::Start(start) if belongs_in_head(start.tag) => self.head_element(start),
            Token::Start(start) => {
                let mode = match start.tag {
                    Caption | Colgroup | Tbody | Tfoot | Thead => Mode::InTable,
                    Col => Mode::InColumnGroup,
                    Tr => Mode::InTableBody,
                    Td | Th => Mode::InRow,
                    _ => Mode::InBody,
                };
                self.template_modes.pop();
                self.template_modes.push(mode);
                self.reprocess(mode, token);
            }
            Token::End(end) if end.tag != Template => {}
            _ => self.in_body(token),
        }
    }

    /// "After body" and "after after body".
    pub(super) fn after_body(&mut self, token: Token) {
        match token {
            Token::Comment(text) => self.append_comment(usize::from(self.mode == Mode::AfterBody), text),
            Token::Doctype(_) | Token::Eof => {}
            Token::Text(text) if self.is_blank(text) => self.in_body(token),
            Token::Start(TagToken { tag: Html, .. }) => self.in_body(token),
            Token::End(TagToken { tag: Html, .. }) => self.mode = Mode::AfterAfterBody,
            _ => self.reprocess(Mode::InBody, token),
        }
    }

    /// "In frameset", "after frameset" and "after after frameset".
    pub(super) fn in_or_after_frameset(&mut self, token: Token) {
        match (self.mode, token) {
            (Mode::AfterAfterFrameset, Token::Comment(text)) => self.append_comment(0, text),
            (Mode::AfterAfterFrameset, Token::Text(text)) => {
                let space = self.only_space(text);
                self.body_text(space);
            }
            (_, Token::Comment(text)) => self.insert_comment(text),
            (_, Token::Text(text)) => self.insert_only_space(text),
            (_, Token::Start(TagToken { tag: Html | Noframes, .. })) => self.in_body(token),
            (Mode::InFrameset, Token::Start(start)) if start.tag == Frameset => _ = self.insert(start),
            (Mode::InFrameset, Token::Start(start)) if start.tag == Frame => {
                let frame = self.insert_void(start);
                self.pending.frames.push(frame);
            }
            (Mode::InFrameset, Token::End(TagToken { tag: Frameset, .. })) => {
                self.open.pop();
                if self.open.current().tag != Frameset {
                    self.mode = Mode::AfterFrameset;
                }
            }
            (Mode::AfterFrameset, Token::End(TagToken { tag: Html, .. })) => self.mode = Mode::AfterAfterFrameset,
            _ => {}
        }
    }
}
