//! Writes text into blocks: collapses whitespace, and keeps marks tight around what they cover.

use super::{Block, BlockKind, CELL_BREAK, Extent, Flow, Mark, MarkKind, OBJECT, TextSource};
use crate::base::text::{CharClass, classify, normal_prefix};
use crate::dom::NodeId;
use crate::semantics::aria::Role;
use crate::semantics::values::currency::COMMON_SIGNS;

/// More open marks than any real page has. Each is reopened in every block, so there must be a bound.
const MOST_OPEN_MARKS: usize = 24;

/// What goes between the text so far and whatever comes next. The widest one asked for wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    /// A space if two words would otherwise fuse.
    IfFused,
    Space,
    Line,
    /// Nothing, whatever else is asked for: the two sides are parts of one number.
    Joined,
}

/// A mark whose element is open. It starts with the first content, and again in each later block.
struct OpenMark {
    kind: MarkKind,
    element: NodeId,
    running: Option<u32>,
    /// Whether this is no mark, but a break in the open one of its kind.
    is_break: bool,
    /// For a control: the part that will stand for it, with that part's rank, and how many parts it has.
    best_part: Option<(PartRank, u32)>,
    parts: u32,
    /// For a control: the mark of the last control inside it.
    inner_control: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum PartRank {
    Object,
    Text,
    Heading,
}

/// How sure we are that an element is a control.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ControlEvidence {
    Role,
    Listener,
    Cursor,
}

pub struct FlowWriter {
    pub flow: Flow,
    /// What the next block will be.
    pub kind: BlockKind,
    pub element: NodeId,
    pub container: u32,
    /// Written before the next content, in whichever block that is.
    pub prefix: String,
    block_start: usize,
    first_mark: usize,
    /// Where the block or its current cell starts. No gap is written there.
    run_start: usize,
    gap: Gap,
    open: Vec<OpenMark>,
    /// How many of `open`, from the outermost, have been started since they were last suspended.
    started: usize,
    most_size: usize,
}

impl FlowWriter {
    pub fn new(flow: Flow, most_size: usize) -> Self {
        Self {
            flow,
            kind: BlockKind::Paragraph,
            element: NodeId::ROOT,
            container: 0,
            prefix: String::new(),
            block_start: 0,
            first_mark: 0,
            run_start: 0,
            gap: Gap::None,
            open: Vec::new(),
            started: 0,
            most_size,
        }
    }

    /// From then on no text is written, and the flow is fit only to be refused.
    #[inline]
    pub fn is_over_limit(&self) -> bool {
        self.flow.size() > self.most_size
    }

    pub fn gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// A line break. The second in a row ends a paragraph, which is what authors mean by it.
    pub fn line_break(&mut self, may_end_block: bool) {
        if self.gap == Gap::Line && may_end_block {
            self.end_block();
        }
        self.gap = Gap::Line;
    }

    pub fn text(&mut self, mut text: &str) {
        while !self.is_over_limit() {
            let words = text.trim_ascii_start();
            if words.len() < text.len() {
                self.gap(Gap::Space);
            }
            let Some(first) = words.chars().next() else { return };
            let mut length = normal_prefix(words);
            if length > 0 {
                self.begin_content(first);
                self.flow.text.push_str(&words[..length]);
            } else {
                length = first.len_utf8();
                if classify(first) == CharClass::Space {
                    self.gap(Gap::Space);
                }
            }
            text = &words[length..];
        }
    }

    /// Writes a text node's text, and notes where it came from.
    pub fn text_in(&mut self, parent: NodeId, text: &str) {
        let start = self.flow.text.len();
        self.text(text);
        if let Some(&first) = self.flow.text.as_bytes().get(start) {
            let text = Extent::new(start + usize::from(first <= b' '), self.flow.text.len());
            self.flow.sources.push(TextSource { text, parent });
        }
    }

    /// Something with no text of its own.
    pub fn object(&mut self) {
        self.begin_content(OBJECT);
        self.flow.text.push(OBJECT);
    }

    /// A block whose text is kept as it is, and has no marks.
    pub fn verbatim_block(&mut self, kind: BlockKind, element: NodeId, text: &str) {
        if !self.prefix.is_empty() {
            let prefix = std::mem::take(&mut self.prefix);
            self.text(&prefix);
        }
        self.end_block();
        self.flow.text.push_str(text);
        self.push_block(kind, element);
    }

    pub fn next_cell(&mut self) {
        self.suspend_marks();
        self.flow.text.push(CELL_BREAK);
        self.run_start = self.flow.text.len();
    }

    #[inline(always)]
    pub fn end_block(&mut self) {
        self.gap = Gap::None;
        if self.flow.text.len() > self.block_start {
            self.end_written_block();
        }
    }

    fn end_written_block(&mut self) {
        self.suspend_marks();
        if self.flow.text[self.block_start..].bytes().all(|byte| byte == CELL_BREAK as u8) {
            self.flow.text.truncate(self.block_start);
            self.run_start = self.block_start;
        } else {
            self.push_block(self.kind, self.element);
        }
    }

    fn push_block(&mut self, kind: BlockKind, element: NodeId) {
        let text = Extent::new(self.block_start, self.flow.text.len());
        let marks = Extent::new(self.first_mark, self.flow.marks.len());
        let first_source = self.flow.blocks.last().map_or(0, |block| block.sources.end as usize);
        let sources = Extent::new(first_source, self.flow.sources.len());
        self.flow.blocks.push(Block { kind, element, container: self.container, text, marks, sources });
        (self.block_start, self.run_start, self.first_mark) =
            (text.end as usize, text.end as usize, marks.end as usize);
    }

    /// Opens a mark, unless it would add nothing. The caller closes it only if it was opened.
    pub fn open_mark(&mut self, kind: MarkKind, element: NodeId) -> bool {
        let is_style =
            !matches!(kind, MarkKind::ControlRest(_) | MarkKind::Image | MarkKind::Embed | MarkKind::Math { .. });
        if is_style && (self.open.len() >= MOST_OPEN_MARKS / 2 || self.is_open(kind)) {
            return false;
        }
        self.open.push(OpenMark {
            kind,
            element,
            running: None,
            is_break: false,
            best_part: None,
            parts: 0,
            inner_control: None,
        });
        true
    }

    pub fn is_open(&self, kind: MarkKind) -> bool {
        self.open.iter().rfind(|open| open.kind == kind).is_some_and(|open| !open.is_break)
    }

    /// Turns an open style off until [`Self::close_mark`], and tells whether it did. A control is never cut for that.
    pub fn interrupt(&mut self, kind: MarkKind) -> bool {
        let interrupts = self.is_open(kind) && !self.in_control() && self.open.len() < MOST_OPEN_MARKS / 2;
        if interrupts {
            self.suspend_marks();
            let element = self.element;
            self.open.push(OpenMark {
                kind,
                element,
                running: None,
                is_break: true,
                best_part: None,
                parts: 0,
                inner_control: None,
            });
        }
        interrupts
    }

    /// The text of the block or cell so far.
    pub fn current_run(&self) -> &str {
        &self.flow.text[self.run_start..]
    }

    pub fn close_mark(&mut self) {
        if self.started == self.open.len() {
            self.stop_innermost();
        }
        if self.open.pop().is_some_and(|open| open.is_break) {
            self.suspend_marks();
        }
    }

    pub fn in_control(&self) -> bool {
        self.innermost_control().is_some()
    }

    fn innermost_control(&self) -> Option<usize> {
        self.open.iter().rposition(|open| matches!(open.kind, MarkKind::ControlRest(_)))
    }

    pub fn open_control(&mut self, role: Role, element: NodeId) -> bool {
        if self.open.len() >= MOST_OPEN_MARKS {
            return false;
        }
        if self.in_control() {
            self.suspend_marks();
        }
        let follows_control = || {
            let recent = self.flow.marks[self.first_mark..].iter().rev().take(4);
            recent.into_iter().any(|mark| {
                matches!(mark.kind, MarkKind::Control { .. }) && mark.text.end as usize == self.flow.text.len()
            })
        };
        if self.gap < Gap::Space && follows_control() {
            self.gap = Gap::Space;
        }
        self.open_mark(MarkKind::ControlRest(role), element)
    }

    /// Closes a control, and decides which of its parts stands for it.
    pub fn close_control(&mut self, evidence: ControlEvidence) {
        /// An element with a listener and more parts than this is a panel that watches for clicks.
        const MOST_PARTS_OF_A_CARD: u32 = 12;
        let Some(at) = self.innermost_control() else { return };
        let is_empty = self.open[at].parts == 0 && self.open[at].inner_control.is_none();
        if is_empty && evidence != ControlEvidence::Cursor {
            self.object();
        }
        if self.started == self.open.len() {
            self.stop_innermost();
        }
        let Some(OpenMark { kind: MarkKind::ControlRest(role), element, best_part, parts, inner_control, .. }) =
            self.open.pop()
        else {
            return;
        };
        let is_control = match evidence {
            ControlEvidence::Role => true,
            ControlEvidence::Listener => parts <= MOST_PARTS_OF_A_CARD,
            ControlEvidence::Cursor => parts <= MOST_PARTS_OF_A_CARD && inner_control.is_none(),
        };
        let mut last_control = inner_control;
        if let Some((_, part)) = best_part.filter(|_| is_control) {
            self.flow.marks[part as usize].kind =
                MarkKind::Control { role, whole: parts == 1 && inner_control.is_none() };
            last_control = Some(part);
        } else if let Some(inner) = inner_control.map(|inner| &mut self.flow.marks[inner as usize])
            && role == Role::Link
            && matches!(inner.kind, MarkKind::Control { role: Role::Button, .. })
        {
            // A button that only gives a link its looks.
            (inner.kind, inner.element) = (MarkKind::Control { role, whole: true }, element);
        }
        if let Some(outer) = self.innermost_control() {
            self.suspend_marks();
            self.open[outer].inner_control = last_control.or(self.open[outer].inner_control);
        }
    }

    #[inline(always)]
    fn begin_content(&mut self, first: char) {
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        if self.flow.text.len() > self.run_start {
            match gap {
                Gap::Line => self.flow.text.push('\n'),
                Gap::Space => self.flow.text.push(' '),
                Gap::IfFused if self.flow.text.chars().next_back().is_some_and(|last| would_fuse(last, first)) => {
                    self.flow.text.push(' ');
                }
                _ => {}
            }
        }
        if !self.prefix.is_empty() {
            self.flow.text.push_str(&std::mem::take(&mut self.prefix));
        }
        if self.started < self.open.len() {
            self.start_marks();
        }
    }

    fn start_marks(&mut self) {
        let position = self.flow.text.len() as u32;
        let control = self.innermost_control();
        let mut parent = self.open[..self.started].iter().rev().find_map(|open| open.running);
        for at in self.started..self.open.len() {
            let OpenMark { kind, element, .. } = self.open[at];
            let is_off = self.open[at..].iter().any(|later| later.is_break && later.kind == kind);
            if is_off || (matches!(kind, MarkKind::ControlRest(_)) && Some(at) != control) {
                continue;
            }
            let index = self.touching_mark(kind, parent).unwrap_or_else(|| {
                self.flow.marks.push(Mark { kind, element, text: Extent { start: position, end: position }, parent });
                self.flow.marks.len() as u32 - 1
            });
            self.open[at].parts += 1;
            self.open[at].running = Some(index);
            parent = Some(index);
        }
        self.started = self.open.len();
    }

    /// A style that ended right here, and can run on.
    fn touching_mark(&self, kind: MarkKind, parent: Option<u32>) -> Option<u32> {
        if !matches!(kind, MarkKind::Strong | MarkKind::Emphasis | MarkKind::Struck | MarkKind::Code) {
            return None;
        }
        let marks = &self.flow.marks;
        let last = (self.first_mark..marks.len()).next_back().map(|index| index as u32);
        let sibling = std::iter::successors(last, |&index| marks[index as usize].parent)
            .find(|&index| marks[index as usize].parent == parent)?;
        let mark = &marks[sibling as usize];
        (mark.kind == kind && mark.text.end as usize == self.flow.text.len()).then_some(sibling)
    }

    fn suspend_marks(&mut self) {
        while self.started > 0 {
            self.stop_innermost();
        }
    }

    fn stop_innermost(&mut self) {
        self.started -= 1;
        let open = &mut self.open[self.started];
        let Some(index) = open.running.take() else { return };
        let mark = &mut self.flow.marks[index as usize];
        mark.text.end = self.flow.text.len() as u32;
        if matches!(open.kind, MarkKind::ControlRest(_)) {
            let rank = match self.kind {
                _ if self.flow.text[mark.text.range()].bytes().all(|byte| byte <= b' ') => PartRank::Object,
                BlockKind::Heading(_) => PartRank::Heading,
                _ => PartRank::Text,
            };
            if open.best_part.is_none_or(|(best, _)| rank > best) {
                open.best_part = Some((rank, index));
            }
        }
    }
}

/// Whether two characters are plainly of different words, as in "PlansPricing" or "12comments".
fn would_fuse(last: char, next: char) -> bool {
    let is_cased = |c: char| c.is_lowercase() || c.is_uppercase();
    ((last.is_lowercase() || matches!(last, '.' | ':' | '!' | '?' | ')' | '%')) && next.is_uppercase())
        || (last.is_ascii_digit() && (is_cased(next) || next == '$'))
        || (last.is_lowercase() && (next.is_ascii_digit() || COMMON_SIGNS.contains(&next)))
}
