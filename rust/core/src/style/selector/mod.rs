//! CSS selectors: finding the elements that one matches, and writing one for an element.

pub(crate) mod matching;
mod paths;
pub(crate) mod scopes;
mod stable;
pub(crate) mod syntax;

use std::iter::successors;

pub use paths::Paths;
use rustc_hash::FxHashSet;

use crate::base::{Error, Result};
use crate::dom::{Dom, Node, NodeId, Tag};
use matching::{MatchBudget, Matcher};

/// Leads from a shadow host or a frame into its tree.
const PIERCE: &str = ">>>";

/// A selector that a caller gave.
#[derive(Debug, Clone)]
pub struct Selector {
    /// The parts between [`PIERCE`]s, outermost first.
    segments: Vec<syntax::List>,
}

impl Selector {
    pub fn parse(text: &str) -> Result<Self> {
        let whole = syntax::parse(text).map(|list| vec![list]);
        match whole.or_else(|_| text.split(PIERCE).map(syntax::parse).collect()) {
            Ok(segments) => Ok(Self { segments }),
            Err(fault) => Err(Error::Option(format!("bad CSS selector {text:?}: {fault}"))),
        }
    }

    /// The matching elements in document order, in shadow trees and frames too. One that has moved since the page was
    /// saved may match in either place.
    pub fn select(&self, dom: &Dom) -> Vec<NodeId> {
        let Some(saved) = dom.as_saved() else { return self.matches_in(dom) };
        let matches: FxHashSet<NodeId> = [dom, saved].into_iter().flat_map(|tree| self.matches_in(tree)).collect();
        elements(dom).map(Node::id).filter(|id| matches.contains(id)).collect()
    }

    fn matches_in(&self, dom: &Dom) -> Vec<NodeId> {
        let budget = MatchBudget::for_page(dom);
        let mut matcher = Matcher::new(dom, &budget);
        let mut is_match = |element| {
            let mut subject = Some(element);
            self.segments.iter().rev().all(|list| {
                let Some(node) = subject else { return false };
                subject = scopes::host(node);
                list.slice().iter().any(|selector| matcher.matches(selector, node, subject))
            })
        };
        elements(dom).filter(|&element| is_match(element)).map(Node::id).collect()
    }
}

/// The elements that a selector can reach, in document order. Template contents are not among them.
fn elements(dom: &Dom) -> impl Iterator<Item = Node<'_>> {
    let root = dom.root();
    let nodes = successors(Some(root), move |node| {
        node.first_child().filter(|_| node.tag() != Tag::Template).or_else(|| node.next_outside(root))
    });
    nodes.filter(|node| node.is_element())
}
