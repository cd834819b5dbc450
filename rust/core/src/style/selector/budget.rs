//! The limits on the work of styling a page. Whatever is left undone for one of them is reported.

use std::cell::Cell;

use crate::dom::Dom;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Work,
    Selector,
    HasDepth,
    Nesting,
    Imports,
    Sheets,
}

impl Limit {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Work => {
                "matching takes too much work (the limit is about 10 million steps, and 100 more for each node)"
            }
            Self::Selector => "a selector has more than 64 combinators or 10 levels of brackets",
            Self::HasDepth => ":has looks more than 32 levels down, within :nth-child or across a shadow root",
            Self::Nesting => "rules are nested more than 24 deep, or their selectors grow to more than 4,096 bytes",
            Self::Imports => "imports are nested more than 8 deep",
            Self::Sheets => "the page has more than 256 stylesheets, or more than 50 MB of them",
        }
    }
}

/// Steps of work that are left. Some selectors take quadratic or exponential time, and a page may hold any of them.
#[derive(Debug)]
pub struct MatchBudget {
    steps: Cell<usize>,
    skipped_for: Cell<Option<Limit>>,
}

impl MatchBudget {
    /// Far more than any real page needs, and still in proportion to this one.
    pub fn for_page(dom: &Dom) -> Self {
        let steps = 10_000_000 + 100 * dom.node_count() + 4 * dom.source().len();
        Self { steps: Cell::new(steps), skipped_for: Cell::new(None) }
    }

    /// A caller's selector may be a long list, and each part of it is tried on every element.
    pub fn for_selector(dom: &Dom, selector_bytes: usize) -> Self {
        let budget = Self::for_page(dom);
        budget.steps.set(budget.steps.get() + selector_bytes.saturating_mul(dom.node_count()).min(200_000_000));
        budget
    }

    /// Notes that a sheet or a rule was left out.
    pub fn skip(&self, limit: Limit) {
        self.skipped_for.set(Some(limit));
    }

    pub fn limit_reached(&self) -> Option<Limit> {
        if self.is_spent() { Some(Limit::Work) } else { self.skipped_for.get() }
    }

    /// Takes some steps, and says whether there were enough.
    #[inline]
    pub fn spend(&self, steps: usize) -> bool {
        self.steps.set(self.steps.get().saturating_sub(steps));
        !self.is_spent()
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.steps.get() == 0
    }
}
