//! Tree construction, with scripting off: <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction>

mod body;
mod foreign;
mod formatting;
mod outer;
mod stack;
mod table;

use formatting::ActiveFormatting;
use stack::{Content, OpenElements};

use super::tokenize::{Ahead, TagToken, Token, Tokenizer, is_space};
use super::{CopyBudget, Pending};
use crate::dom::{AttributeList, Dom, Namespace, Node, NodeId, NodeKind, Span, Tag};

/// The insertion modes. "Text" and "in table text" are absent, because the tokenizer gives text in whole runs.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Mode {
    Initial,
    BeforeHtml,
    BeforeHead,
    InHead,
    InHeadNoscript,
    AfterHead,
    InBody,
    InTable,
    InCaption,
    InColumnGroup,
    InTableBody,
    InRow,
    InCell,
    InTemplate,
    AfterBody,
    InFrameset,
    AfterFrameset,
    AfterAfterBody,
    AfterAfterFrameset,
}

pub struct Builder<'a> {
    dom: &'a mut Dom,
    tokenizer: Tokenizer<'a>,
    budget: &'a mut CopyBudget,
    pending: Pending,
    mode: Mode,
    template_modes: Vec<Mode>,
    open: OpenElements,
    formatting: ActiveFormatting,
    head: Option<NodeId>,
    form: Option<NodeId>,
    /// The attributes of repeated `html` and `body` tags, merged once at the end to keep the work linear.
    late_attributes: [(Option<NodeId>, Vec<AttributeList>); 2],
    quirks: bool,
    frameset_ok: bool,
    foster_parenting: bool,
    /// Whether the page was written as XHTML, and so means `<script/>` and CDATA as XML does.
    xhtml: bool,
    /// Whether to keep a `noscript` from swallowing the page, which the standard's tests do not expect.
    pub as_rendered: bool,
}

impl<'a> Builder<'a> {
    pub fn new(dom: &'a mut Dom, document: NodeId, tokenizer: Tokenizer<'a>, budget: &'a mut CopyBudget) -> Self {
        Self {
            dom,
            xhtml: tokenizer.opens_as_xml(),
            tokenizer,
            budget,
            pending: Pending::default(),
            mode: Mode::Initial,
            template_modes: Vec::new(),
            open: OpenElements::new(document),
            formatting: ActiveFormatting::default(),
            head: None,
            form: None,
            late_attributes: Default::default(),
            quirks: false,
            frameset_ok: true,
            foster_parenting: false,
            as_rendered: true,
        }
    }

    pub fn run(mut self) -> Pending {
        while !self.dom.is_over_limit() {
            if matches!(self.mode, Mode::InBody | Mode::InCell) {
                self.read_blanks_and_closings();
            }
            match self.tokenizer.ahead() {
                Ahead::StartTag => {
                    if let Some(start) = self.tokenizer.start_tag(self.dom) {
                        self.dispatch(Token::Start(start));
                    }
                }
                Ahead::EndTag => {
                    if let Some(end) = self.tokenizer.likely_end_tag(self.open.current().tag, self.dom) {
                        self.dispatch(Token::End(end));
                    }
                }
                Ahead::Text => {
                    let text = self.tokenizer.text(self.dom);
                    self.dispatch(Token::Text(text));
                }
                Ahead::Declaration => {
                    let in_foreign = self.open.current().content != Content::Html;
                    if let Some(token) = self.tokenizer.declaration(self.dom, in_foreign || self.xhtml) {
                        self.dispatch(token);
                    }
                }
                Ahead::Eof => break,
            }
        }
        self.finish()
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher>
    #[inline(always)]
    fn dispatch(&mut self, token: Token) {
        match token {
            _ if self.is_foreign(token) => self.in_foreign_content(token),
            Token::Start(start) if self.xhtml && start.self_closing => self.empty_xml_element(start),
            _ if self.mode == Mode::InBody => self.in_body(token),
            _ => self.process(token),
        }
    }

    fn empty_xml_element(&mut self, start: TagToken) {
        let before = self.dom.node_count();
        self.process(Token::Start(start));
        let current = self.open.current();
        if current.id.index() >= before && current.tag == start.tag && current.content == Content::Html {
            self.process(Token::End(start));
        }
    }

    fn finish(mut self) -> Pending {
        while self.open.has(Tag::Template) {
            self.close_template();
        }
        self.process(Token::Eof);
        for (element, lists) in &self.late_attributes {
            if let Some(element) = *element {
                self.dom.merge_attributes(element, lists);
            }
        }
        Pending { quirks: self.quirks, depth_bound: self.open.depth_bound() + 1, ..self.pending }
    }

    fn process(&mut self, token: Token) {
        match self.mode {
            Mode::Initial => self.initial(token),
            Mode::BeforeHtml => self.before_html(token),
            Mode::BeforeHead => self.before_head(token),
            Mode::InHead => self.in_head(token),
            Mode::InHeadNoscript => self.in_head_noscript(token),
            Mode::AfterHead => self.after_head(token),
            Mode::InBody => self.in_body(token),
            Mode::InTable => self.in_table(token),
            Mode::InCaption => self.in_caption(token),
            Mode::InColumnGroup => self.in_column_group(token),
            Mode::InTableBody => self.in_table_body(token),
            Mode::InRow => self.in_row(token),
            Mode::InCell => self.in_cell(token),
            Mode::InTemplate => self.in_template(token),
            Mode::AfterBody | Mode::AfterAfterBody => self.after_body(token),
            Mode::InFrameset | Mode::AfterFrameset | Mode::AfterAfterFrameset => self.in_or_after_frameset(token),
        }
    }

    fn reprocess(&mut self, mode: Mode, token: Token) {
        self.mode = mode;
        self.process(token);
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#reset-the-insertion-mode-appropriately>
    fn reset_mode(&mut self) {
        use Tag::*;
        let deciders = [Td, Th, Tr, Tbody, Thead, Tfoot, Caption, Colgroup, Table, Template, Head, Body, Frameset];
        self.mode = match self.open.at(self.open.innermost_of(&deciders)).tag {
            Td | Th => Mode::InCell,
            Tr => Mode::InRow,
            Tbody | Thead | Tfoot => Mode::InTableBody,
            Caption => Mode::InCaption,
            Colgroup => Mode::InColumnGroup,
            Table => Mode::InTable,
            Template => self.template_modes.last().copied().unwrap_or(Mode::InBody),
            Head => Mode::InHead,
            Body => Mode::InBody,
            Frameset => Mode::InFrameset,
            _ => Mode::AfterHead,
        };
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#appropriate-place-for-inserting-a-node>
    #[inline(always)]
    fn place(&mut self, node: NodeId) {
        if self.foster_parenting && table::holds_only_table_parts(self.open.current().tag) {
            self.foster(node);
        } else {
            self.dom.append(self.open.current().id, node);
        }
    }

    /// Puts a node that may not stand in a table before that table.
    #[cold]
    fn foster(&mut self, node: NodeId) {
        let holder = *self.open.at(self.open.innermost_of(&[Tag::Table, Tag::Template, Tag::Html]));
        match self.dom.node(holder.id).parent().map(Node::id) {
            Some(parent) if holder.tag == Tag::Table => self.dom.insert(parent, node, Some(holder.id)),
            _ => self.dom.append(holder.id, node),
        }
    }

    /// Inserts an HTML element without opening it.
    fn insert_void(&mut self, token: TagToken) -> NodeId {
        self.create_and_place(token)
    }

    #[inline(always)]
    fn create_and_place(&mut self, token: TagToken) -> NodeId {
        let element = self.dom.create_element(token.tag, token.name, Namespace::Html, token.attributes);
        self.place(element);
        element
    }

    #[inline(never)]
    fn insert(&mut self, token: TagToken) -> NodeId {
        let element = self.create_and_place(token);
        self.open.push(element, token.tag, Content::Html);
        element
    }

    /// Inserts an element that holds no markup, together with its text.
    fn insert_raw_text(&mut self, token: TagToken) -> NodeId {
        let element = self.insert_void(token);
        self.xhtml = self.xhtml || (token.self_closing && self.is_undeclared_xhtml(token.tag));
        if !(self.xhtml && token.self_closing) {
            let mut text = self.tokenizer.raw_text(token.tag, self.dom);
            if self.xhtml && self.dom.str(text).contains("<![CDATA[") {
                text = self.dom.store(&self.dom.str(text).replace("<![CDATA[", "").replace("]]>", ""));
            }
            if !text.is_empty() {
                self.dom.append_text(element, text, false);
            }
        }
        element
    }

    /// XML needs no declaration. Without one, a `<title/>` that would swallow the page shows that this is XHTML.
    fn is_undeclared_xhtml(&self, self_closed: Tag) -> bool {
        let root = self.dom.node(self.open.at(self.open.innermost(Tag::Html)).id);
        root.attr_named("xmlns") == Some("http://www.w3.org/1999/xhtml") && self.tokenizer.lacks_end_tag(self_closed)
    }

    /// Text is not joined to text before it, since that would mean copying both.
    #[inline]
    fn insert_text(&mut self, text: Span) {
        if !text.is_empty() {
            self.place_text(text, false);
        }
    }

    #[inline(always)]
    fn place_text(&mut self, text: Span, is_blank: bool) {
        if self.foster_parenting {
            let node = self.dom.create(NodeKind::Text, text);
            self.place(node);
        } else {
            self.dom.append_text(self.open.current().id, text, is_blank);
        }
    }

    fn insert_comment(&mut self, text: Span) {
        self.append_comment(self.open.height(), text);
    }

    fn append_comment(&mut self, position: usize, text: Span) {
        let node = self.dom.create(NodeKind::Comment, text);
        self.dom.append(self.open.at(position).id, node);
    }

    fn is_blank(&self, text: Span) -> bool {
        self.dom.str(text).bytes().all(is_space)
    }

    /// A text token's leading whitespace, and a token for whatever follows it. Any other token is returned whole.
    fn split_space(&self, token: Token) -> (Span, Option<Token>) {
        let Token::Text(text) = token else { return (Span::default(), Some(token)) };
        let (space, rest) = text.split_at(self.dom.str(text).bytes().take_while(|&byte| is_space(byte)).count());
        (space, (!rest.is_empty()).then_some(Token::Text(rest)))
    }

    /// Inserts a token's leading whitespace, and returns the rest of it.
    fn insert_space(&mut self, token: Token) -> Option<Token> {
        let (space, rest) = self.split_space(token);
        self.insert_text(space);
        rest
    }

    /// Inserts the whitespace of a text, in a place that allows no other characters.
    fn insert_only_space(&mut self, text: Span) {
        let space = self.only_space(text);
        self.insert_text(space);
    }

    fn only_space(&mut self, text: Span) -> Span {
        let space: String = self.dom.str(text).chars().filter(char::is_ascii_whitespace).collect();
        self.dom.store(&space)
    }

    #[inline(always)]
    fn replace_nuls(&mut self, text: Span, with: &str) -> Span {
        if self.tokenizer.has_nul && self.dom.str(text).contains('\0') {
            return self.dom.store(&self.dom.str(text).replace('\0', with));
        }
        text
    }
}
