//! The insertion modes of tables: <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-intable>

use Tag::*;

use super::{Builder, Mode, TagToken, Token};
use crate::dom::Tag;

const SECTIONS: &[Tag] = &[Tbody, Tfoot, Thead];

#[inline]
pub fn holds_only_table_parts(tag: Tag) -> bool {
    matches!(tag, Table | Tbody | Tfoot | Thead | Tr)
}

#[inline]
fn is_table_part(tag: Tag) -> bool {
    matches!(tag, Caption | Col | Colgroup | Tbody | Td | Tfoot | Th | Thead | Tr)
}

impl Builder<'_> {
    pub(super) fn in_table(&mut self, token: Token) {
        let current = self.open.current().tag;
        match token {
            Token::Text(text) if holds_only_table_parts(current) => {
                let text = self.replace_nuls(text, "");
                if self.is_blank(text) { self.insert_text(text) } else { self.misplaced(Token::Text(text)) }
            }
            Token::Comment(text) => self.insert_comment(text),
            Token::Start(start) if is_table_part(start.tag) => self.start_table_part(start),
            Token::Start(TagToken { tag: Table, .. }) => {
                if self.close_table() {
                    self.process(token);
                }
            }
            Token::End(TagToken { tag: Table, .. }) => _ = self.close_table(),
            Token::End(end) if is_table_part(end.tag) || matches!(end.tag, Body | Html) => {}
            Token::Start(start) if matches!(start.tag, Style | Script | Template) => self.head_element(start),
            Token::Start(start) if start.tag == Input && self.is_hidden_input(start) => _ = self.insert_void(start),
            Token::Start(start) if start.tag == Form => {
                if self.open.has(Template) {
                    self.insert_void(start);
                } else if self.form.is_none() {
                    self.form = Some(self.insert_void(start));
                }
            }
            _ => self.misplaced(token),
        }
    }

    fn start_table_part(&mut self, start: TagToken) {
        self.open.clear_back_to(&[Table]);
        let (tag, mode) = match start.tag {
            Caption => (Caption, Mode::InCaption),
            Col | Colgroup => (Colgroup, Mode::InColumnGroup),
            Td | Th | Tr => (Tbody, Mode::InTableBody),
            section => (section, Mode::InTableBody),
        };
        if tag == Caption {
            self.formatting.push_marker();
        }
        self.enter(tag, mode, start);
    }

    /// Opens an element and switches mode. If `start` is not that element's own tag, it is read again inside.
    fn enter(&mut self, tag: Tag, mode: Mode, start: TagToken) {
        self.mode = mode;
        if start.tag == tag {
            self.insert(start);
        } else {
            self.insert(TagToken::implied(tag));
            self.process(Token::Start(start));
        }
    }

    fn misplaced(&mut self, token: Token) {
        self.foster_parenting = true;
        self.in_body(token);
        self.foster_parenting = false;
    }

    fn close_table(&mut self) -> bool {
        let closed = self.close(self.open.in_table_scope(&[Table]));
        if closed {
            self.reset_mode();
        }
        closed
    }

    /// Closes the open element with one of these tags, if there is one, and goes on in the mode of its parent. Unless
    /// the token is that element's own end tag, it is read again there.
    fn leave(&mut self, tags: &[Tag], mode: Mode, token: Token) {
        if !self.close(self.open.in_table_scope(tags)) {
            return;
        }
        if matches!(self.mode, Mode::InCaption | Mode::InCell) {
            self.formatting.clear_to_marker();
        }
        self.mode = mode;
        if !matches!(token, Token::End(end) if tags.contains(&end.tag)) {
            self.process(token);
        }
    }

    fn has_in_table_scope(&self, tag: Tag) -> bool {
        self.open.in_table_scope(&[tag]).is_some()
    }

    pub(super) fn in_caption(&mut self, token: Token) {
        match token {
            Token::Start(start) if is_table_part(start.tag) => self.leave(&[Caption], Mode::InTable, token),
            Token::End(TagToken { tag: Caption | Table, .. }) => self.leave(&[Caption], Mode::InTable, token),
            Token::End(end) if is_table_part(end.tag) || matches!(end.tag, Body | Html) => {}
            _ => self.in_body(token),
        }
    }

    pub(super) fn in_column_group(&mut self, token: Token) {
        let Some(token) = self.insert_space(token) else { return };
        match token {
            Token::Doctype(_) | Token::Eof | Token::End(TagToken { tag: Col, .. }) => {}
            Token::Comment(_)
            | Token::Start(TagToken { tag: Html | Template, .. })
            | Token::End(TagToken { tag: Template, .. }) => self.in_body(token),
            Token::Start(start) if start.tag == Col => _ = self.insert_void(start),
            _ if self.open.current().tag == Colgroup => self.leave(&[Colgroup], Mode::InTable, token),
            Token::Text(text) => self.insert_only_space(text),
            _ => {}
        }
    }

    pub(super) fn in_table_body(&mut self, token: Token) {
        match token {
            Token::Start(start) if matches!(start.tag, Tr | Td | Th) => {
                self.open.clear_back_to(SECTIONS);
                self.enter(Tr, Mode::InRow, start);
            }
            Token::Start(start) if is_table_part(start.tag) => self.leave(SECTIONS, Mode::InTable, token),
            Token::End(end) if SECTIONS.contains(&end.tag) => self.leave(&[end.tag], Mode::InTable, token),
            Token::End(TagToken { tag: Table, .. }) => self.leave(SECTIONS, Mode::InTable, token),
            _ => self.in_table(token),
        }
    }

    pub(super) fn in_row(&mut self, token: Token) {
        match token {
            Token::Start(start) if matches!(start.tag, Td | Th) => {
                self.open.clear_back_to(&[Tr]);
                self.enter(start.tag, Mode::InCell, start);
                self.formatting.push_marker();
            }
            Token::Start(start) if is_table_part(start.tag) => self.leave(&[Tr], Mode::InTableBody, token),
            Token::End(TagToken { tag: Tr | Table, .. }) => self.leave(&[Tr], Mode::InTableBody, token),
            Token::End(end) if SECTIONS.contains(&end.tag) && self.has_in_table_scope(end.tag) => {
                self.leave(&[Tr], Mode::InTableBody, token);
            }
            _ => self.in_table(token),
        }
    }

    pub(super) fn in_cell(&mut self, token: Token) {
        match token {
            Token::Start(start) if is_table_part(start.tag) => self.leave(&[Td, Th], Mode::InRow, token),
            Token::End(TagToken { tag: Body | Caption | Col | Colgroup | Html, .. }) => {}
            Token::End(end) if is_table_part(end.tag) || end.tag == Table => {
                if self.has_in_table_scope(end.tag) {
                    self.leave(&[Td, Th], Mode::InRow, token);
                }
            }
            _ => self.in_body(token),
        }
    }
}
