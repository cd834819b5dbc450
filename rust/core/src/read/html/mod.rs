//! HTML to a tree, by the WHATWG algorithm. docs/parsing.md says why this is our own parser, and where it departs.

mod build;
mod doctype;
#[cfg(feature = "dev")]
mod dump;
mod selected_content;
mod shadow;
mod streamed;
mod tokenize;

use std::collections::VecDeque;

use build::Builder;
#[cfg(feature = "dev")]
pub use dump::dump;
use tokenize::{Ahead, Tokenizer};

use crate::base::{Limits, Shared};
use crate::dom::{Attr, Dom, MAX_DEPTH, Namespace, Node, NodeId, NodeKind, Tag};

/// Parses a page into the tree that a browser renders, with shadow trees, `srcdoc` frames and streamed parts in place.
pub fn parse(source: impl Into<Shared<str>>) -> Dom {
    parse_with_frames(source.into(), Limits::default(), |_| None)
}

/// Parses a page into the tree that the HTML standard's tests describe: shadow roots stay templates, frames stay
/// empty, and nesting has no limit.
pub fn parse_light_tree(source: String) -> Dom {
    let (mut dom, mut budget, pending) = parse_page(source.into(), Limits::default(), false);
    selected_content::fill(&mut dom, &pending.selected_contents, &mut budget);
    dom
}

/// Every start tag as a detached element, even those inside scripts, as the prescan for an encoding sees them.
pub(crate) fn start_tags(source: String) -> Dom {
    let source = Shared::from(source);
    let (mut dom, mut tokenizer) = (Dom::new(source.clone(), Limits::default()), Tokenizer::new(&source, 0));
    loop {
        match tokenizer.ahead() {
            Ahead::StartTag => {
                if let Some(start) = tokenizer.start_tag(&mut dom) {
                    dom.create_element(start.tag, start.name, Namespace::Html, start.attributes);
                }
            }
            Ahead::EndTag => _ = tokenizer.end_tag(&mut dom),
            Ahead::Declaration => _ = tokenizer.declaration(&mut dom, false),
            Ahead::Text => _ = tokenizer.text(&mut dom),
            Ahead::Eof => return dom,
        }
    }
}

/// Like [`parse`], but asks `load` for the markup of each frame element that has no `srcdoc`. It stops once
/// the tree is over its limit.
pub(crate) fn parse_with_frames(
    source: Shared<str>,
    limits: Limits,
    mut load: impl FnMut(Node) -> Option<String>,
) -> Dom {
    let (mut dom, mut budget, pending) = parse_page(source, limits, true);
    let is_shallow = pending.depth_bound <= MAX_DEPTH;
    let nodes_as_parsed = dom.node_count();
    let (mut has_shadow_trees, mut templates) = (false, Vec::new());
    let mut documents = VecDeque::from([pending]);
    while let Some(pending) = documents.pop_front().filter(|_| !dom.is_over_limit()) {
        selected_content::fill(&mut dom, &pending.selected_contents, &mut budget);
        has_shadow_trees |= shadow::attach(&mut dom, &pending.templates);
        templates.extend(pending.templates);
        for frame in pending.frames {
            let element = dom.node(frame);
            let markup = match element.attr(Attr::Srcdoc).filter(|_| element.tag() == Tag::Iframe) {
                Some(markup) => budget.spend(markup.len()).then(|| markup.to_owned()),
                None => load(element).inspect(|markup| budget.earn(markup.len())),
            };
            documents.extend(markup.map(|markup| parse_frame(&mut dom, frame, &markup, &mut budget)));
        }
    }
    if !is_shallow || has_shadow_trees || dom.node_count() > nodes_as_parsed {
        dom.limit_depth();
    }
    streamed::put_in_place(&mut dom, &mut budget, &templates);
    dom
}

/// What tree construction leaves to be done once a document is complete.
#[derive(Default)]
struct Pending {
    /// Each `template` after the element that it was written in.
    templates: Vec<(NodeId, NodeId)>,
    /// Each `selectedcontent` after its `select`.
    selected_contents: Vec<(NodeId, NodeId)>,
    frames: Vec<NodeId>,
    /// No element of the document is deeper than this.
    depth_bound: usize,
    quirks: bool,
}

/// The work, counted in bytes, that a page may cause beyond being read once: copying elements, and parsing `srcdoc`
/// frames within frames. The spec bounds neither, and no real page comes near this bound.
struct CopyBudget(usize);

impl CopyBudget {
    const ALLOWANCE: usize = 1 << 18;
    const PER_BYTE: usize = 4;

    fn earn(&mut self, bytes_of_input: usize) {
        self.0 = self.0.saturating_add(bytes_of_input.saturating_mul(Self::PER_BYTE));
    }

    /// Whether the cost could be paid. Asking for too much empties the budget, so that asking is bounded too.
    fn spend(&mut self, cost: usize) -> bool {
        let affordable = cost <= self.0;
        self.0 = self.0.saturating_sub(cost);
        affordable
    }

    fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

fn parse_page(source: Shared<str>, limits: Limits, as_rendered: bool) -> (Dom, CopyBudget, Pending) {
    let mut budget = CopyBudget(CopyBudget::ALLOWANCE);
    budget.earn(source.len());
    let mut dom = Dom::new(source.clone(), limits);
    let mut builder = Builder::new(&mut dom, NodeId::ROOT, Tokenizer::new(&source, 0), &mut budget);
    builder.as_rendered = as_rendered;
    let pending = builder.run();
    dom.set_quirks(pending.quirks);
    (dom, budget, pending)
}

fn parse_frame(dom: &mut Dom, frame: NodeId, markup: &str, budget: &mut CopyBudget) -> Pending {
    let stored = dom.store(markup);
    let document = dom.create(NodeKind::Document, Default::default());
    dom.detach_children(frame);
    dom.append(frame, document);
    // The span is empty if the tree had no room for the markup.
    let tokenizer = Tokenizer::new(&markup[..stored.len()], stored.start);
    let pending = Builder::new(dom, document, tokenizer, budget).run();
    let scope = dom.create_scope(frame);
    dom.set_scope_from(document, scope);
    pending
}
