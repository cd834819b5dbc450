//! CSS selectors: finding the elements that one matches, and writing one for an element.

mod budget;
pub(crate) mod matching;
mod paths;
pub(crate) mod scopes;
mod search;
mod stable;
mod subject;
pub(crate) mod syntax;

use std::iter::successors;

pub use budget::{Limit, MatchBudget};
pub use paths::Paths;
use rustc_hash::FxHashSet;

use crate::base::{Error, Result};
use crate::dom::{Dom, Node, NodeId, Tag};
use matching::{Compiled, Matcher};

/// Leads from a shadow host or a frame into its tree.
const PIERCE: &str = ">>>";

/// A selector that a caller gave.
#[derive(Debug, Clone)]
pub struct Selector {
    /// The parts between [`PIERCE`]s, outermost first.
    segments: Vec<Vec<Compiled>>,
    bytes: usize,
}

impl Selector {
    pub fn parse(text: &str) -> Result<Self> {
        let compile = |list: &syntax::List| list.slice().iter().map(Compiled::new).collect();
        let whole = syntax::parse(text).map(|list| vec![list]);
        match whole.or_else(|_| text.split(PIERCE).map(syntax::parse).collect()) {
            Ok(segments) => Ok(Self { segments: segments.iter().map(compile).collect(), bytes: text.len() }),
            Err(fault) => Err(Error::Option(format!("bad CSS selector {text:?}: {fault}"))),
        }
    }

    /// The matching elements in document order, in shadow trees and frames too. One that has moved since the page was
    /// saved may match in either place.
    pub fn select(&self, dom: &Dom) -> Result<Vec<NodeId>> {
        let mut matches = self.matches_in(dom)?;
        if let Some(saved) = dom.as_saved() {
            let either: FxHashSet<NodeId> = matches.into_iter().chain(self.matches_in(saved)?).collect();
            matches = elements(dom).map(Node::id).filter(|id| either.contains(id)).collect();
        }
        Ok(matches)
    }

    fn matches_in(&self, dom: &Dom) -> Result<Vec<NodeId>> {
        let budget = MatchBudget::for_selector(dom, self.bytes);
        let mut matcher = Matcher::new(dom, &budget);
        let mut is_match = |element| {
            let mut subject = Some(element);
            self.segments.iter().rev().all(|list| {
                let Some(node) = subject else { return false };
                subject = scopes::host(node);
                list.iter().any(|selector| matcher.matches(selector, node, subject))
            })
        };
        let matches = elements(dom).filter(|&element| is_match(element)).map(Node::id).collect();
        match budget.limit_reached() {
            Some(limit) => Err(Error::Option(format!("use a simpler CSS selector on this page: {}", limit.reason()))),
            None => Ok(matches),
        }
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
