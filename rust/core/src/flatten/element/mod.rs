//! What each element becomes: nothing, a block, a mark, a control or an object.

mod emphasis;
mod joined;
mod objects;
mod omitted;
mod spacing;

use super::classes::Named;
use super::tabs::{self, TabControl};
use super::writer::{ControlEvidence, Gap};
use super::{BlockKind, ContainerKind, Fold, MarkKind};
use super::{Exit, Step, Walker, code};
use crate::dom::{Attr, Namespace, Node, NodeKind, Tag};
use crate::semantics::aria::{self, Role};
use crate::semantics::html::{heading_rank, integer, is_block_tag};
use crate::semantics::{embeds, math};
use crate::style::{Display, Style, Visibility};

impl<'a> Walker<'a> {
    pub(super) fn enter(&mut self, element: Node<'a>) {
        if self.is_skipped(element) || (math::may_be_formula(element) && self.write_formula(element)) {
            return;
        }
        if element.dom().is_captured() && self.write_widget(element) {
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
            _ if embeds::may_be_embed(element) && self.write_embed(element) => return,
            Tag::Br => return self.line_break(),
            Tag::Hr => return self.write_rule(element),
            Tag::Rp | Tag::Wbr | Tag::Video | Tag::Audio | Tag::Noembed | Tag::Noframes => return,
            Tag::Path | Tag::Defs | Tag::Symbol | Tag::Desc | Tag::Title if element.namespace() == Namespace::Svg => {
                return;
            }
            _ => {}
        }
        let role = aria::role(element);
        let is_plain = role == Role::Generic && !style.pointer && style.visibility == Visibility::Visible;
        if self.is_omitted(element, role, &style) || (is_plain && self.write_joined(element, &style)) {
            return;
        }
        let named = self.classes.of(element);

        let mut exit = self.exit_here();
        (self.inherited.text_hidden, self.inherited.keeps_newlines) = (text_hidden, style.keeps_newlines);
        self.open_box(element, role, &style, &mut exit);
        if named.contains(Named::PRICE) && joined::is_split_price(element) {
            self.inherited.block_edge = Some(Gap::Space);
        }
        let is_signature = !self.inherited.in_signature && code::is_signature(element, named);
        if is_signature {
            (self.inherited.block_edge, self.inherited.in_signature) = (Some(Gap::Space), true);
        }
        if has_box {
            self.open_control(element, role, &style, &mut exit);
        }
        if is_signature {
            exit.marks += u8::from(self.writer.open_mark(MarkKind::Code, element.id()));
        }
        self.open_marks(element, &style, named, &mut exit);
        self.steps.push(Step::Leave(exit));
        self.next = None;
        self.plan_content(element, role, &style, named, has_box);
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
            false => match (self.target_role(element), self.acts_as_button(element, role, style)) {
                (Some(role), _) => (role, ControlEvidence::Listener),
                (None, Some(evidence)) => (Role::Button, evidence),
                (None, None) => return,
            },
        };
        if evidence == ControlEvidence::Role && role != Role::Link {
            self.writer.gap(Gap::Space);
            exit.gap = Gap::Space;
            if is_one_line(element, 40) {
                self.inherited.block_edge = Some(Gap::Space);
            }
        }
        if role != Role::Radio && tabs::is_tab(element, role) {
            let marks_before = self.writer.flow.marks.len();
            self.tabs.push(TabControl { element: element.id(), marked: element.id(), marks_before });
        } else if role == Role::Checkbox && self.starts_item() {
            self.checkbox_end = self.writer.flow.text.len() + 1;
        }
        exit.control = self.writer.open_control(role, element.id()).then_some(evidence);
    }

    fn starts_item(&self) -> bool {
        let container = &self.writer.flow.containers[self.writer.container as usize];
        matches!(container.kind, ContainerKind::Item { .. })
            && container.blocks.start as usize == self.writer.flow.blocks.len()
            && self.writer.current_run().is_empty()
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
    fn open_marks(&mut self, element: Node<'a>, style: &Style, named: Named, exit: &mut Exit) {
        let marks_before = self.writer.flow.marks.len();
        if style.struck || named.contains(Named::STRUCK) {
            exit.marks += u8::from(self.writer.open_mark(MarkKind::Struck, element.id()));
        }
        self.open_emphasis(element, style, exit);
        let mut open = |kind, element: Node<'_>| exit.marks += u8::from(self.writer.open_mark(kind, element.id()));
        match element.tag() {
            Tag::S | Tag::Del | Tag::Strike => open(MarkKind::Struck, element),
            Tag::Code | Tag::Kbd | Tag::Samp | Tag::Tt => open(MarkKind::Code, element),
            Tag::Sub => open(MarkKind::Subscript, element),
            Tag::Sup => open(MarkKind::Superscript, element),
            Tag::Label => {
                if let Some(field) = self.references.labelled_control(element) {
                    open(MarkKind::Label, field);
                    if field.attr_is(Attr::Type, "radio") && tabs::is_tab(element, Role::Radio) {
                        self.tabs.push(TabControl { element: element.id(), marked: field.id(), marks_before });
                    }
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
    fn plan_content(&mut self, element: Node<'a>, role: Role, style: &Style, named: Named, has_box: bool) {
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
            _ if !self.inherited.in_signature && code::is_code_block(element, style, named) => self.write_code(element),
            _ if role == Role::Table && may_start_blocks && (self.plan_grid(element) || self.plan_table(element)) => {}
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
