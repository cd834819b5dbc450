//! The "in body" insertion mode: <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody>

use Tag::*;

use super::{Builder, Content, Mode, TagToken, Token};
use crate::dom::{Attr, Namespace, Span, Tag};

const HEADINGS: &[Tag] = &[H1, H2, H3, H4, H5, H6];

impl Builder<'_> {
    #[inline(always)]
    pub(super) fn in_body(&mut self, token: Token) {
        match token {
            Token::Text(text) => self.body_text(text),
            Token::Start(start) => self.body_start_tag(start),
            Token::End(end) => self.body_end_tag(end),
            Token::Comment(text) => self.insert_comment(text),
            Token::Doctype(_) | Token::Eof => {}
        }
    }

    #[inline(always)]
    pub(super) fn body_text(&mut self, text: Span) {
        let text = self.replace_nuls(text, "");
        if !text.is_empty() {
            self.reopen_formatting();
            self.place_text(text, false);
            self.frameset_ok = self.frameset_ok && self.is_blank(text);
        }
    }

    /// The short way for half of all tokens: white space between tags, and end tags that only close the current element.
    #[inline(always)]
    pub(super) fn read_blanks_and_closings(&mut self) {
        while self.open.current().content == Content::Html {
            if let Some(blank) = self.tokenizer.blank(self.dom) {
                self.reopen_formatting();
                self.place_text(blank, true);
            }
            match self.tokenizer.end_tag_ahead(self.open.current().tag) {
                Some(length) if self.close_current() => self.tokenizer.skip(length),
                _ => return,
            }
        }
    }

    /// False for an element whose end tag has more to do.
    #[inline(always)]
    fn close_current(&mut self) -> bool {
        let (id, tag) = (self.open.current().id, self.open.current().tag);
        let is_formatting =
            || matches!(tag, A | B | Big | Code | Em | Font | I | Nobr | S | Small | Strike | Strong | Tt | U);
        let closes = !matches!(tag, Other | Applet | Body | Form | Html | Marquee | Object | Td | Template | Th)
            && (self.formatting.pop_if_newest(id) || !is_formatting());
        if closes {
            self.open.pop();
        }
        closes
    }

    fn body_start_tag(&mut self, start: TagToken) {
        if self.frameset_ok && self.rules_out_frameset(start) {
            self.frameset_ok = false;
        }
        match start.tag {
            Address | Article | Aside | Blockquote | Center | Details | Dialog | Dir | Div | Dl | Fieldset
            | Figcaption | Figure | Footer | Header | Hgroup | Main | Menu | Nav | Ol | P | Search | Section
            | Summary | Ul => {
                self.close_paragraph();
                self.insert(start);
            }
            A | B | Big | Code | Em | Font | I | Nobr | S | Small | Strike | Strong | Tt | U => {
                self.open_formatting(start)
            }
            Base | Basefont | Bgsound | Link | Meta | Noframes | Script | Style | Template | Title => {
                self.head_element(start)
            }
            Html | Body => self.repeated_root(start),
            Frameset => self.replace_body_with_frameset(start),
            H1 | H2 | H3 | H4 | H5 | H6 => {
                self.close_paragraph();
                if HEADINGS.contains(&self.open.current().tag) {
                    self.open.pop();
                }
                self.insert(start);
            }
            Pre | Listing => {
                self.close_paragraph();
                self.insert(start);
                self.tokenizer.skip_line_feed();
            }
            Form if self.form.is_some() && !self.open.has(Template) => {}
            Form => {
                self.close_paragraph();
                let form = self.insert(start);
                if !self.open.has(Template) {
                    self.form = Some(form);
                }
            }
            Li | Dd | Dt => {
                self.close(if start.tag == Li { self.open.open_item(&[Li]) } else { self.open.open_item(&[Dd, Dt]) });
                self.close_paragraph();
                self.insert(start);
            }
            Plaintext => {
                self.close_paragraph();
                self.insert(start);
                let text = self.tokenizer.raw_text(Plaintext, self.dom);
                self.body_text(text);
            }
            Button => {
                self.close_in_scope(Button);
                self.insert_inline(start);
            }
            Applet | Marquee | Object => {
                self.insert_inline(start);
                self.formatting.push_marker();
            }
            Table => {
                if !self.quirks {
                    self.close_paragraph();
                }
                self.insert(start);
                self.mode = Mode::InTable;
            }
            Area | Br | Embed | Img | Keygen | Wbr => self.insert_inline_void(start),
            Image => self.insert_inline_void(TagToken { tag: Img, ..start }),
            Input => {
                self.close_in_scope(Select);
                self.insert_inline_void(start);
            }
            Param | Source | Track => _ = self.insert_void(start),
            Hr => {
                self.close_paragraph();
                if self.has_in_scope(Select) {
                    self.imply_end_tags(Other);
                }
                self.insert_void(start);
            }
            Textarea => {
                self.tokenizer.skip_line_feed();
                self.insert_raw_text(start);
            }
            Xmp => {
                self.close_paragraph();
                self.reopen_formatting();
                self.insert_raw_text(start);
            }
            Iframe => {
                let is_empty = self.as_rendered && start.self_closing && self.open.has(Noscript);
                let frame = if is_empty { self.insert_void(start) } else { self.insert_raw_text(start) };
                self.pending.frames.push(frame);
            }
            Noembed => _ = self.insert_raw_text(start),
            Select if self.has_in_scope(Select) => _ = self.close_in_scope(Select),
            Option | Optgroup => {
                if self.has_in_scope(Select) {
                    self.imply_end_tags(if start.tag == Option { Optgroup } else { Other });
                } else if self.open.current().tag == Option {
                    self.open.pop();
                }
                self.insert_inline(start);
            }
            Selectedcontent if self.open.has(Select) => {
                let select = self.open.at(self.open.innermost(Select)).id;
                self.insert_inline(start);
                self.pending.selected_contents.push((select, self.open.current().id));
            }
            Rb | Rtc | Rp | Rt => {
                if self.has_in_scope(Ruby) {
                    self.imply_end_tags(if matches!(start.tag, Rp | Rt) { Rtc } else { Other });
                }
                self.insert(start);
            }
            Math | Svg => {
                self.reopen_formatting();
                self.insert_foreign(start, if start.tag == Svg { Namespace::Svg } else { Namespace::MathMl });
            }
            Caption | Col | Colgroup | Frame | Head | Tbody | Td | Tfoot | Th | Thead | Tr => {}
            _ => self.insert_inline(start),
        }
    }

    #[inline]
    fn body_end_tag(&mut self, end: TagToken) {
        match end.tag {
            Address | Article | Aside | Blockquote | Button | Center | Dd | Details | Dialog | Dir | Div | Dl | Dt
            | Fieldset | Figcaption | Figure | Footer | Header | Hgroup | Listing | Main | Menu | Nav | Ol | Pre
            | Search | Section | Select | Summary | Ul => _ = self.close_in_scope(end.tag),
            A | B | Big | Code | Em | Font | I | Nobr | S | Small | Strike | Strong | Tt | U => {
                self.adoption_agency(end)
            }
            Template => self.close_template(),
            Body if self.has_in_scope(Body) => self.mode = Mode::AfterBody,
            Html if self.has_in_scope(Body) => self.mode = Mode::AfterAfterBody,
            Body | Html => {}
            Form => self.close_form(),
            P => {
                if !self.close_paragraph() {
                    self.insert_void(TagToken::implied(P));
                }
            }
            Li => _ = self.close(self.open.in_scope(&[Li], &[Ol, Ul])),
            H1 | H2 | H3 | H4 | H5 | H6 => _ = self.close(self.open.in_scope(HEADINGS, &[])),
            Applet | Marquee | Object => {
                if self.close_in_scope(end.tag) {
                    self.formatting.clear_to_marker();
                }
            }
            Br => self.body_start_tag(TagToken::implied(Br)),
            _ => self.close_inline(end),
        }
    }

    /// The rule for "any other end tag".
    #[inline]
    pub(super) fn close_inline(&mut self, end: TagToken) {
        let has_name = |&position: &usize| {
            let open = self.open.at(position);
            end.tag != Other
                || (open.content == Content::Html && self.dom.node(open.id).name() == self.dom.str(end.name))
        };
        let reachable = |&position: &usize| position >= self.open.innermost_special();
        let found = self.open.positions(end.tag).take_while(reachable).find(has_name);
        self.close(found);
    }

    #[inline]
    fn insert_inline(&mut self, start: TagToken) {
        self.reopen_formatting();
        self.insert(start);
    }

    fn insert_inline_void(&mut self, start: TagToken) {
        self.reopen_formatting();
        self.insert_void(start);
    }

    #[inline]
    pub(super) fn has_in_scope(&self, tag: Tag) -> bool {
        self.open.in_scope(&[tag], &[]).is_some()
    }

    /// Closes the element at a position, if there is one, and says whether there was.
    #[inline]
    pub(super) fn close(&mut self, position: std::option::Option<usize>) -> bool {
        position.map(|position| self.open.close(position)).is_some()
    }

    #[inline]
    fn close_in_scope(&mut self, tag: Tag) -> bool {
        self.close(self.open.in_scope(&[tag], &[]))
    }

    #[inline]
    fn close_paragraph(&mut self) -> bool {
        self.close(self.open.in_scope(&[P], &[Button]))
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#generate-implied-end-tags>
    fn imply_end_tags(&mut self, except: Tag) {
        let is_implied =
            |tag| tag != except && matches!(tag, Dd | Dt | Li | Optgroup | Option | P | Rb | Rp | Rt | Rtc);
        while is_implied(self.open.current().tag) {
            self.open.pop();
        }
    }

    fn close_form(&mut self) {
        if self.open.has(Template) {
            self.close_in_scope(Form);
            return;
        }
        let position = self.form.take().and_then(|form| self.open.position(form, Form));
        if let Some(position) = position.filter(|&position| self.open.is_in_scope(position)) {
            self.imply_end_tags(Other);
            self.open.remove(position);
        }
    }

    /// A second `html` or `body` tag adds its attributes to the first.
    fn repeated_root(&mut self, start: TagToken) {
        if self.open.has(start.tag) && !self.open.has(Template) {
            let (element, lists) = &mut self.late_attributes[usize::from(start.tag == Body)];
            *element = Some(self.open.at(self.open.innermost(start.tag)).id);
            lists.push(start.attributes);
        }
    }

    fn replace_body_with_frameset(&mut self, start: TagToken) {
        if self.frameset_ok && self.open.has(Body) {
            let body = self.open.innermost(Body);
            self.dom.detach(self.open.at(body).id);
            self.open.close(body);
            self.insert(start);
            self.mode = Mode::InFrameset;
        }
    }

    /// Whether a start tag sets the frameset-ok flag to "not ok".
    fn rules_out_frameset(&self, start: TagToken) -> bool {
        match start.tag {
            Input => !self.is_hidden_input(start),
            Applet | Area | Body | Br | Button | Dd | Dt | Embed | Hr | Iframe | Image | Img | Keygen | Li
            | Listing | Marquee | Object | Pre | Select | Table | Textarea | Wbr | Xmp => true,
            _ => false,
        }
    }

    pub(super) fn is_hidden_input(&self, start: TagToken) -> bool {
        let kind = self.dom.attribute_span(start.attributes, Attr::Type);
        kind.is_some_and(|kind| self.dom.str(kind).eq_ignore_ascii_case("hidden"))
    }
}
