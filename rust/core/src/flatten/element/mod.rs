//! What each element becomes: nothing, a block, a mark, a control or an object.

mod objects;
mod omitted;
mod spacing;

use super::writer::{ControlEvidence, Gap};
use super::{BlockKind, ContainerKind, Fold, MarkKind};
use super::{Exit, Step, Walker, code};
use crate::dom::{Attr, Namespace, Node, NodeKind, Tag};
use crate::semantics::aria::{self, Role};
use crate::semantics::html::{heading_rank, integer, is_block_tag};
use crate::semantics::math;
use crate::style::{Display, Style, Visibility};

impl<'a> Walker<'a> {
    pub(super) fn enter(&mut self, element: Node<'a>) {
        if self.is_skipped(element) || (math::may_be_formula(element) && self.write_formula(element)) {
            return;
        }
        if let Some(reason) = self.hidden_reason(element) {
            match self.only_copy_of_image(element) {
                Some(image) => self.write_image(image),
                None => self.note_hidden(element, reason),
            }
            return;
        }
        let style = self.styles.of(element.id());
        let text_hidden = self.text_hidden(element);
        let has_box = !text_hidden.is_some_and(|reason| reason.hides_box());
        match element.tag() {
            Tag::Br => return self.line_break(),
            Tag::Hr => return self.write_rule(element),
            Tag::Rp | Tag::Wbr | Tag::Video | Tag::Audio | Tag::Noembed | Tag::Noframes => return,
            Tag::Path | Tag::Defs | Tag::Symbol | Tag::Desc | Tag::Title if element.namespace() == Namespace::Svg => {
                return;
            }
            _ => {}
        }
        let role = aria::role(element);
        if self.is_omitted(element, role, &style) {
            return;
        }

        let mut exit = self.exit_here();
        (self.inherited.text_hidden, self.inherited.keeps_newlines) = (text_hidden, style.keeps_newlines);
        self.open_box(element, role, &style, &mut exit);
        if has_box {
            self.open_control(element, role, &style, &mut exit);
        }
        self.open_marks(element, &style, &mut exit);
        self.steps.push(Step::Leave(exit));
        self.next = None;
        self.plan_content(element, role, &style, has_box);
    }

    pub(super) fn exit_here(&self) -> Exit {
        Exit {
            inherited: self.inherited,
            block: None,
            containers: 0,
            control: None,
            marks: 0,
            suffix: None,
            gap: Gap::None,
            next: self.next,
        }
    }

    /// Starts the block and the containers that the element is, or sets it apart from its neighbours.
    #[inline(always)]
    fn open_box(&mut self, element: Node<'a>, role: Role, style: &Style, exit: &mut Exit) {
        let tag = element.tag();
        let fold = match style.visibility {
            _ if self.include_hidden || tag == Tag::Details => Fold::Open,
            Visibility::Collapsed => Fold::Collapsed,
            Visibility::CollapsedMenu => Fold::Menu,
            _ => Fold::Open,
        };
        let is_block = (is_block_tag(tag) && !(style.display == Display::Inline && matches!(tag, Tag::Div | Tag::P)))
            || fold != Fold::Open
            || role.is_landmark()
            || matches!(
                role,
                Role::Heading | Role::ListItem | Role::Table | Role::Dialog | Role::AlertDialog | Role::Alert
            );
        if !is_block {
            return self.space_inline(element, style, exit);
        }
        // A table inside a cell is written a row a line.
        if self.inherited.block_edge.is_some() && matches!(tag, Tag::Td | Tag::Th) {
            self.writer.gap(Gap::Space);
            exit.gap = Gap::Space;
            return;
        }
        self.block_edge();
        exit.block = Some((self.writer.kind, self.writer.element));
        if self.inherited.block_edge.is_some() {
            return;
        }
        self.writer.element = element.id();
        if fold != Fold::Open {
            self.open_container(ContainerKind::Panel, element, fold);
            exit.containers += 1;
        }
        exit.containers += u8::from(self.open_container_for(element, role));
        self.writer.kind = BlockKind::Paragraph;
        if let Some(level) = heading_level(element, role) {
            self.writer.kind = BlockKind::Heading(level);
            // An unclosed heading can swallow the rest of the page, whose blocks must stay blocks.
            if is_one_line(element, 80) {
                self.inherited.block_edge = Some(Gap::Space);
            }
        }
    }

    #[inline(always)]
    pub(super) fn open_control(&mut self, element: Node<'a>, role: Role, style: &Style, exit: &mut Exit) {
        let (role, evidence) = match role.is_control() {
            true => (role, ControlEvidence::Role),
            false => match self.acts_as_button(element, role, style) {
                Some(evidence) => (Role::Button, evidence),
                None => return,
            },
        };
        if evidence == ControlEvidence::Role && role != Role::Link {
            self.writer.gap(Gap::Space);
            exit.gap = Gap::Space;
            if is_one_line(element, 40) {
                self.inherited.block_edge = Some(Gap::Space);
            }
        }
        exit.control = self.writer.open_control(role, element.id()).then_some(evidence);
    }

    fn acts_as_button(&self, element: Node<'a>, role: Role, style: &Style) -> Option<ControlEvidence> {
        let evidence = if element.has_attr(Attr::Onclick) || element.dom().is_clickable(element.id()) {
            ControlEvidence::Listener
        } else if style.pointer {
            ControlEvidence::Cursor
        } else {
            return None;
        };
        let is_part_of_control = self.writer.in_control() || self.writer.is_open(MarkKind::Label);
        let is_container = role.is_landmark()
            || matches!(role, Role::Dialog | Role::AlertDialog | Role::Form | Role::Table)
            || matches!(element.tag(), Tag::Html | Tag::Body | Tag::Label | Tag::Details);
        (!is_container && (evidence == ControlEvidence::Listener || !is_part_of_control)).then_some(evidence)
    }

    #[inline(always)]
    fn open_marks(&mut self, element: Node<'a>, style: &Style, exit: &mut Exit) {
        let mut open = |kind, element: Node<'_>| exit.marks += u8::from(self.writer.open_mark(kind, element.id()));
        if style.struck {
            open(MarkKind::Struck, element);
        }
        match element.tag() {
            Tag::B | Tag::Strong | Tag::Dt => open(MarkKind::Strong, element),
            Tag::I | Tag::Em => open(MarkKind::Emphasis, element),
            Tag::S | Tag::Del | Tag::Strike => open(MarkKind::Struck, element),
            Tag::Code | Tag::Kbd | Tag::Samp | Tag::Tt => open(MarkKind::Code, element),
            Tag::Sub => open(MarkKind::Subscript, element),
            Tag::Sup => open(MarkKind::Superscript, element),
            Tag::Label => {
                if let Some(field) = self.references.labelled_control(element) {
                    open(MarkKind::Label, field);
                }
            }
            Tag::Q => self.enclose("“", '”', exit),
            Tag::Rt => self.enclose("(", ')', exit),
            _ => {}
        }
    }

    #[inline(always)]
    fn enclose(&mut self, prefix: &str, suffix: char, exit: &mut Exit) {
        if self.inherited.text_hidden.is_none() {
            self.writer.text(prefix);
            exit.suffix = Some(suffix);
        }
    }

    #[inline(always)]
    fn plan_content(&mut self, element: Node<'a>, role: Role, style: &Style, has_box: bool) {
        let may_start_blocks = self.inherited.block_edge.is_none();
        match element.tag() {
            Tag::Input | Tag::Select | Tag::Textarea if element.namespace() == Namespace::Html => {}
            Tag::Img | Tag::Svg if role == Role::Image || element.tag() == Tag::Img => {
                if has_box {
                    self.write_image(element);
                }
                self.visit_children(element);
            }
            Tag::Iframe | Tag::Frame => {
                if has_box && element.first_child().is_some_and(|child| child.kind() == NodeKind::Document) {
                    self.visit_children(element);
                }
            }
            Tag::Details if style.visibility != Visibility::Visible && may_start_blocks && !self.include_hidden => {
                self.visit_closed_details(element);
            }
            _ if code::is_code_block(element, style) => self.write_code(element),
            _ if role == Role::Table && may_start_blocks && self.plan_table(element) => {}
            _ if role == Role::Image && has_box && element.descendants().take(20).all(|node| node.text().is_none()) => {
                if !element.descendants().take(20).any(|node| node.tag() == Tag::Img) {
                    self.write_image(element);
                }
                self.visit_children(element);
            }
            _ => self.visit_children(element),
        }
    }
}

fn heading_level(element: Node<'_>, role: Role) -> Option<u8> {
    let by_tag = heading_rank(element.tag()).map(i32::from);
    (role == Role::Heading || (by_tag.is_some() && role.is_control()))
        .then(|| integer(element, Attr::AriaLevel).or(by_tag).unwrap_or(2).clamp(1, 6) as u8)
}

/// Whether an element is small and has no structure worth keeping inside it.
fn is_one_line(element: Node<'_>, most_nodes: usize) -> bool {
    let mut next = element.first_child();
    for _ in 0..most_nodes {
        let Some(node) = next else { return true };
        if heading_rank(node.tag()).is_some() || matches!(node.tag(), Tag::Table | Tag::Pre | Tag::Ul | Tag::Ol) {
            return false;
        }
        next = node.first_child().filter(|_| node.tag() != Tag::Svg).or_else(|| node.next_outside(element));
    }
    next.is_none()
}
