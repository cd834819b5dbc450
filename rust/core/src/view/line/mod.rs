//! One node as a line of the view.

mod joined;

use super::{Break, OptionFilter, RenderOptions, USUAL_BLOCK_BYTES, runs, script_sign};
use crate::base::bytes::ByteSet;
use crate::base::text::{mentions, normalise};
use crate::dom::Attr;
use crate::flatten::{BlockKind, ContainerKind, Extent, InlineSink, MarkKind};
use crate::page::{MarkUse, Page};
use crate::semantics::aria::{Role, State, StateValue};

/// Appends page text so that it cannot end its string, open a node or start a line.
pub fn escape(out: &mut String, text: &str, in_cell: bool) {
    const SPECIAL: ByteSet<6> = ByteSet::of(b"\"\\[]\n|");
    let (bytes, mut copied) = (text.as_bytes(), 0);
    for at in SPECIAL.find_all(bytes).filter(|&at| in_cell || bytes[at] != b'|') {
        out.push_str(&text[copied..at]);
        out.push('\\');
        out.push(if bytes[at] == b'\n' { 'n' } else { char::from(bytes[at]) });
        copied = at + 1;
    }
    out.push_str(&text[copied..]);
}

fn is_quoted(page: &Page, block: usize) -> bool {
    let container = page.flow.container_of(&page.flow.blocks[block]);
    // Some forums set each post's own words in a `blockquote`.
    let is_post = |class| mentions(class, &["message", "postcontent"]);
    container.kind == ContainerKind::Quote && !page.dom.node(container.element).attr(Attr::Class).is_some_and(is_post)
}

pub struct ViewWriter<'a> {
    page: &'a Page,
    options: RenderOptions,
    numbered: bool,
    option_filter: Option<&'a OptionFilter>,
    out: String,
    in_cell: bool,
    /// Where the text of the line, cell or link starts. No gap is written there.
    run_start: usize,
    gap: Option<char>,
    /// The mark whose text is being left out, because a node has printed it.
    silent: Option<usize>,
    muted: Option<usize>,
    in_link: bool,
}

impl<'a> ViewWriter<'a> {
    pub fn new(page: &'a Page, options: RenderOptions) -> Self {
        let out = String::with_capacity(USUAL_BLOCK_BYTES);
        Self {
            page,
            options,
            numbered: true,
            option_filter: None,
            out,
            in_cell: false,
            run_start: 0,
            gap: None,
            silent: None,
            muted: None,
            in_link: false,
        }
    }

    /// Prints only some of a long list of options.
    pub fn filtering(self, option_filter: &'a OptionFilter) -> Self {
        Self { option_filter: Some(option_filter), ..self }
    }

    /// Leaves out ids and item numbers, which change when something else on the page does.
    pub fn unnumbered(self) -> Self {
        Self { numbered: false, ..self }
    }

    /// The node at `index`, cut to `text` if it is made of text. A row is its cells, separated by tabs.
    pub fn line(&mut self, index: usize, text: Extent) -> &str {
        self.out.clear();
        self.append(index, text);
        &self.out
    }

    fn append(&mut self, index: usize, text: Extent) {
        let flow = &self.page.flow;
        let node = &self.page.nodes().all[index];
        let block = &flow.blocks[node.block as usize];
        self.in_cell = node.role == Role::Row;
        match (node.role, block.kind) {
            _ if node.mark.is_some() => self.control(index),
            (Role::Row, _) => {
                self.out.push_str(&super::skipped_cells(self.page, block, text));
                self.out.extend((text.start > node.text.start).then_some('…'));
                self.inline(index, text);
                self.out.extend((text.end < node.text.end).then_some('…'));
            }
            (Role::Code, _) => {
                self.out.push_str("[Code: ");
                let cut = |is_cut: bool| if is_cut { "…" } else { "" };
                self.quoted(
                    &[cut(text.start > node.text.start), flow.str(text), cut(text.end < node.text.end)].concat(),
                );
                self.out.push(']');
            }
            (_, BlockKind::Heading(level)) => {
                self.out.push_str("[Heading(");
                self.out.push(char::from(b'0' + level));
                self.out.push_str("): \"");
                self.inline(index, text);
                if self.out.len() == self.run_start {
                    escape(&mut self.out, &self.page.name_of(node), false);
                }
                self.out.extend((text.end < node.text.end).then_some('…'));
                self.out.push('"');
                self.id(index);
                self.out.push(']');
            }
            _ => {
                self.out.push_str("[Text: \"");
                self.opening(index, text);
                self.out.extend((text.start > node.text.start).then_some('…'));
                self.inline(index, text);
                self.out.extend((text.end < node.text.end).then_some('…'));
                self.out.push_str("\"]");
            }
        }
    }

    /// The number of the item that a text opens, or a sign that it is quoted, so that it is not taken for the page's own.
    fn opening(&mut self, index: usize, text: Extent) {
        let (flow, node) = (&self.page.flow, &self.page.nodes().all[index]);
        let is_start = || self.numbered && text.start <= flow.trim(flow.blocks[node.block as usize].text).start;
        if let Some(number) = flow.item_number(node.block as usize).filter(|_| is_start()) {
            self.out.extend([itoa::Buffer::new().format(number), ". "]);
        } else if is_quoted(self.page, node.block as usize) && is_start() {
            self.out.push_str("> ");
        }
    }

    /// A line that says whose panel follows.
    pub fn label(&mut self, words: &str) -> &str {
        self.out.clear();
        self.out.push_str("[Text: \"");
        escape(&mut self.out, &normalise(words), false);
        self.out.push_str(":\"]");
        &self.out
    }

    pub fn more(&mut self, index: usize, label: &str) -> &str {
        self.out.clear();
        self.in_cell = false;
        self.out.push_str("[More: ");
        self.quoted(&normalise(label));
        self.id(index);
        self.out.push(']');
        &self.out
    }

    fn inline(&mut self, index: usize, text: Extent) {
        let flow = &self.page.flow;
        (self.run_start, self.gap) = (self.out.len(), None);
        let start = self.run_start;
        flow.read_inline(&flow.blocks[self.page.nodes().all[index].block as usize], text, self);
        self.run_start = start;
    }

    fn control(&mut self, index: usize) {
        let node = &self.page.nodes().all[index];
        let name = self.page.name_of(node);
        self.out.push('[');
        self.out.push_str(node.role.label());
        self.out.push_str(": ");
        self.quoted(&name);
        if node.role != Role::Image {
            self.id(index);
        }
        for mut state in self.page.states_of(node, &name) {
            let left_out = match (&mut state.value, self.option_filter) {
                (StateValue::List(options), Some(option_filter)) => option_filter.apply(index, options),
                _ => 0,
            };
            self.state(&state);
            if left_out > 0 {
                self.out.extend([", more_options=", itoa::Buffer::new().format(left_out)]);
            }
        }
        if self.options.urls {
            let (key, url) = match node.role {
                Role::Image => ("src", self.page.image_source(node.element)),
                _ => ("href", self.page.link_target(node.element)),
            };
            if let Some(url) = url {
                self.state(&State { key, value: StateValue::Text(url.into_owned()) });
            }
        }
        self.out.push(']');
    }

    fn state(&mut self, state: &State) {
        match &state.value {
            StateValue::Flag(true) => self.out.extend([", ", state.key]),
            StateValue::Flag(false) if state.key == "expanded" => self.out.push_str(", collapsed"),
            StateValue::Flag(false) => {}
            StateValue::Text(value) => {
                self.out.extend([", ", state.key, "="]);
                self.quoted(&value.lines().map(normalise).collect::<Vec<_>>().join("\n"));
            }
            StateValue::List(values) => {
                self.out.extend([", ", state.key, "=["]);
                for (index, value) in values.iter().enumerate() {
                    self.out.push_str(if index > 0 { ", " } else { "" });
                    self.quoted(&normalise(value));
                }
                self.out.push(']');
            }
        }
    }

    fn quoted(&mut self, text: &str) {
        self.out.push('"');
        escape(&mut self.out, text, self.in_cell);
        self.out.push('"');
    }

    fn id(&mut self, index: usize) {
        if self.numbered {
            self.out.push_str(", id=");
            self.out.push_str(itoa::Buffer::new().format(self.page.id_of(index)));
        }
    }

    fn begin_content(&mut self) {
        match self.gap.take().filter(|_| self.out.len() > self.run_start) {
            Some('\n') => self.out.push_str("\\n"),
            Some(space) => self.out.push(space),
            None => {}
        }
    }

    fn is_quiet(&self) -> bool {
        self.silent.is_some() || (self.muted.is_some() && !self.in_link)
    }

    fn words(&mut self, text: &str) {
        if text.starts_with(' ') {
            self.gap = self.gap.or(Some(' '));
        }
        let words = text.trim_ascii();
        if !words.is_empty() {
            self.begin_content();
            escape(&mut self.out, words, self.in_cell);
            self.gap = text.ends_with(' ').then_some(' ');
        }
    }

    /// The delimiter of a mark that changes what its text means.
    fn delimiter(&self, mark: usize) -> Option<&'static str> {
        let mark = &self.page.flow.marks[mark];
        match mark.kind {
            MarkKind::Struck if !self.page.flow.trim(mark.text).is_empty() => Some("~~"),
            MarkKind::Math { display } => Some(if display { "$$" } else { "$" }),
            _ => None,
        }
    }
}

impl<'a> InlineSink<'a> for ViewWriter<'a> {
    fn open(&mut self, mark: usize) {
        let nodes = self.page.nodes();
        match nodes.mark_uses[mark] {
            _ if self.silent.is_some() => {}
            MarkUse::Muted => self.muted = self.muted.or(Some(mark)),
            MarkUse::Node(index) if nodes.all[index as usize].inline => {
                let role = nodes.all[index as usize].role;
                if role == Role::Link {
                    self.begin_content();
                    self.out.push('[');
                    (self.run_start, self.in_link) = (self.out.len(), true);
                } else if role != Role::Image || self.options.images {
                    self.begin_content();
                    self.control(index as usize);
                    self.silent = Some(mark);
                }
            }
            _ if self.is_quiet() => {}
            _ => {
                if let Some(delimiter) = self.delimiter(mark) {
                    self.begin_content();
                    self.out.push_str(delimiter);
                } else if self.gap.is_none() {
                    let mark = &self.page.flow.marks[mark];
                    self.out.extend(script_sign(mark.kind, &self.out, self.page.flow.str(mark.text)));
                }
            }
        }
    }

    fn text(&mut self, text: &'a str) {
        if self.is_quiet() {
            return;
        }
        for (words, after) in runs(text) {
            self.words(words);
            match after {
                Break::Line => self.gap = Some(if self.in_link { ' ' } else { '\n' }),
                Break::Cell => {
                    self.out.push('\t');
                    (self.gap, self.run_start) = (None, self.out.len());
                }
                Break::None => {}
            }
        }
    }

    fn close(&mut self, mark: usize) {
        let nodes = self.page.nodes();
        match nodes.mark_uses[mark] {
            _ if self.silent.is_some() => self.silent = self.silent.filter(|&silent| silent != mark),
            MarkUse::Muted => self.muted = self.muted.filter(|&muted| muted != mark),
            MarkUse::Node(index) if self.in_link && nodes.all[index as usize].role == Role::Link => {
                let link = &nodes.all[index as usize];
                if self.out.len() == self.run_start {
                    escape(&mut self.out, &self.page.name_of(link), self.in_cell);
                }
                self.out.push_str("](#");
                if self.numbered {
                    self.out.push_str(itoa::Buffer::new().format(self.page.id_of(index as usize)));
                }
                if let Some(url) = self.options.urls.then(|| self.page.link_target(link.element)).flatten() {
                    self.out.push(' ');
                    self.quoted(&normalise(&url));
                }
                self.out.push(')');
                self.in_link = false;
            }
            _ if self.is_quiet() => {}
            _ => self.out.push_str(self.delimiter(mark).unwrap_or_default()),
        }
    }
}
