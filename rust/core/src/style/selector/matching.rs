//! Matching selectors against our tree, within a budget of work.

use selectors::Element;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::matches_selector;
use selectors::parser::Selector;

use super::budget::MatchBudget;
use super::search::{Answers, Chain, Search};
use super::subject::Subject;
use super::syntax::Dialect;
use crate::dom::{Dom, Node};

/// One selector of a list, ready to match. It must outlive any [`Matcher`] that has seen it.
#[derive(Debug, Clone)]
pub struct Compiled {
    selector: Selector<Dialect>,
    chain: Option<Chain>,
}

impl Compiled {
    pub fn new(selector: &Selector<Dialect>) -> Self {
        Self { selector: selector.clone(), chain: Chain::of(selector) }
    }

    pub fn specificity(&self) -> u32 {
        self.selector.specificity()
    }
}

pub struct Matcher<'a> {
    pub budget: &'a MatchBudget,
    answers: Answers,
    caches: SelectorCaches,
    quirks: QuirksMode,
}

impl<'a> Matcher<'a> {
    pub fn new(dom: &Dom, budget: &'a MatchBudget) -> Self {
        let quirks = if dom.is_quirks() { QuirksMode::Quirks } else { QuirksMode::NoQuirks };
        Self { budget, answers: Answers::default(), caches: SelectorCaches::default(), quirks }
    }

    /// `host` is the host of the shadow tree that the selector belongs to. Nothing matches once the budget is spent.
    #[inline(never)]
    pub fn matches(&mut self, compiled: &Compiled, node: Node, host: Option<Node>) -> bool {
        let Compiled { selector, chain } = compiled;
        let (budget, subject) = (self.budget, Subject::new(node, self.budget));
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            &mut self.caches,
            self.quirks,
            NeedsSelectorFlags::No,
            MatchingForInvalidation::No,
        );
        context.current_host = host.map(|node| Subject::new(node, budget).opaque());
        budget.spend(selector.len())
            && match chain {
                Some(chain) => Search { context: &mut context, answers: &mut self.answers }.matches(chain, subject),
                None => matches_selector(selector, 0, None, subject, &mut context),
            }
            && !budget.is_spent()
    }
}
