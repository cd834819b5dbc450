//! SVG and MathML: <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign>

use Tag::*;

use super::stack::SEARCH_LIMIT;
use super::{Builder, Content, TagToken, Token, is_space};
use crate::dom::{Attr, Namespace, Tag};

impl Builder<'_> {
    #[inline(always)]
    pub(super) fn is_foreign(&self, token: Token) -> bool {
        match (self.open.current().content, token) {
            (Content::Html, _) => false,
            (Content::MathText, Token::Start(start)) => matches!(start.tag, Mglyph | Malignmark),
            (Content::Annotation, Token::Start(start)) => start.tag != Svg,
            (Content::MathText | Content::HtmlIntegration, Token::Start(_) | Token::Text(_)) => false,
            _ => true,
        }
    }

    pub(super) fn in_foreign_content(&mut self, token: Token) {
        match token {
            Token::Text(text) => {
                self.frameset_ok =
                    self.frameset_ok && self.dom.str(text).bytes().all(|byte| byte == 0 || is_space(byte));
                let text = self.replace_nuls(text, "\u{FFFD}");
                self.insert_text(text);
            }
            Token::Comment(text) => self.insert_comment(text),
            Token::Doctype(_) | Token::Eof => {}
            Token::Start(start) if self.is_only_html(start) => self.break_out(token),
            Token::End(TagToken { tag: Br | P, .. }) => self.break_out(token),
            Token::Start(start) => self.insert_foreign(start, self.dom.node(self.open.current().id).namespace()),
            Token::End(end) => {
                let is_foreign = |&position: &usize| self.open.at(position).content != Content::Html;
                let has_name = |&position: &usize| {
                    let element = self.dom.node(self.open.at(position).id);
                    element.tag() == end.tag && (end.tag != Other || element.name() == self.dom.str(end.name))
                };
                let found = (1..=self.open.height()).rev().take(SEARCH_LIMIT).take_while(is_foreign).find(has_name);
                if !self.close(found) {
                    self.process(token);
                }
            }
        }
    }

    pub(super) fn insert_foreign(&mut self, start: TagToken, namespace: Namespace) {
        let id = self.dom.create_element(start.tag, start.name, namespace, start.attributes);
        self.place(id);
        if start.self_closing {
            return;
        }
        let has_encoding = |encoding| self.dom.node(id).attr_is(Attr::Encoding, encoding);
        let content = match (namespace, start.tag) {
            (Namespace::Svg, Foreignobject | Desc | Title) => Content::HtmlIntegration,
            (Namespace::MathMl, Mi | Mo | Mn | Ms | Mtext) => Content::MathText,
            (Namespace::MathMl, AnnotationXml)
                if has_encoding("text/html") || has_encoding("application/xhtml+xml") =>
            {
                Content::HtmlIntegration
            }
            (Namespace::MathMl, AnnotationXml) => Content::Annotation,
            _ => Content::Foreign,
        };
        self.open.push(id, Other, content);
    }

    /// Whether a start tag shows that the foreign element was left unclosed.
    fn is_only_html(&self, start: TagToken) -> bool {
        match start.tag {
            B | Big | Blockquote | Body | Br | Center | Code | Dd | Div | Dl | Dt | Em | Embed | H1 | H2 | H3 | H4
            | H5 | H6 | Head | Hr | I | Img | Li | Listing | Menu | Meta | Nobr | Ol | P | Pre | Ruby | S | Small
            | Span | Strong | Strike | Sub | Sup | Table | Tt | U | Ul | Var => true,
            Font => {
                let attributes = self.dom.attributes(start.attributes);
                attributes.iter().any(|attribute| matches!(attribute.name(self.dom), "color" | "face" | "size"))
            }
            _ => false,
        }
    }

    fn break_out(&mut self, token: Token) {
        while matches!(self.open.current().content, Content::Foreign | Content::Annotation) {
            self.open.pop();
        }
        self.process(token);
    }
}
