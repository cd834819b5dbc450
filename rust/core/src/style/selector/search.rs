//! Selectors that search among an element's relatives, as `h2 ~ p` and `p:has(~ h2)` do. The `selectors` crate starts
//! each search afresh, which is quadratic. Here it tests single elements, and each search remembers where it has been.

use std::iter::successors;

use cssparser::ToCss;
use rustc_hash::FxHashMap;
use selectors::Element;
use selectors::context::MatchingContext;
use selectors::matching::{SubjectOrPseudoElement, matches_compound_selector};
use selectors::parser::{Combinator, Component, Selector};

use super::subject::Subject;
use super::syntax::{self, Dialect};
use crate::dom::NodeId;

/// Priced by the memory that an answer takes.
const STEPS_TO_REMEMBER: usize = 8;

/// What searches have found, by the address of a [`Compound`] and an element.
pub type Answers = FxHashMap<(usize, NodeId), bool>;

/// A selector's compounds, in the order that they are tested.
#[derive(Debug, Clone)]
pub struct Chain(Vec<Compound>);

#[derive(Debug, Clone)]
struct Compound {
    /// Where its element lies, seen from that of the compound before.
    place: Place,
    /// The simple selectors that do not search: a selector, and the offset of a compound in it.
    plain: Option<(Selector<Dialect>, usize)>,
    /// Each list has a chain that matches, or else none, as its flag says.
    lists: Vec<(bool, Vec<Chain>)>,
}

#[derive(Debug, Clone, Copy)]
enum Place {
    Same,
    Parent,
    Ancestor,
    Previous,
    Earlier,
    Child,
    Descendant,
    Next,
    Later,
}

impl Chain {
    /// `None` for a selector that is best left to the crate: it makes no search, or it leaps between trees.
    pub fn of(selector: &Selector<Dialect>) -> Option<Self> {
        let leaps = |part: &Component<Dialect>| matches!(part, Component::Host(_));
        (holds(selector, searches) && !holds(selector, leaps)).then(|| Self::new(selector, false))?
    }

    /// The argument of `:has` is followed from left to right, and any other selector from right to left.
    fn new(selector: &Selector<Dialect>, is_relative: bool) -> Option<Self> {
        let parts = selector.iter_raw_match_order().as_slice();
        let (mut compounds, mut offset) = (Vec::new(), 0usize);
        for simple in parts.split(Component::is_combinator) {
            let neighbour = if is_relative { Some(offset + simple.len()) } else { offset.checked_sub(1) };
            let combinator = neighbour.and_then(|index| parts.get(index)?.as_combinator());
            let place = match (combinator, is_relative) {
                // The anchor, which is the element that we start from.
                (None, true) => break,
                (None, false) => Place::Same,
                (Some(Combinator::Child), false) => Place::Parent,
                (Some(Combinator::Descendant), false) => Place::Ancestor,
                (Some(Combinator::NextSibling), false) => Place::Previous,
                (Some(Combinator::LaterSibling), false) => Place::Earlier,
                (Some(Combinator::Child), true) => Place::Child,
                (Some(Combinator::Descendant), true) => Place::Descendant,
                (Some(Combinator::NextSibling), true) => Place::Next,
                (Some(Combinator::LaterSibling), true) => Place::Later,
                _ => return None,
            };
            compounds.push(if simple.iter().any(searches_within) {
                Compound::taken_apart(place, simple)?
            } else {
                Compound { place, plain: Some((selector.clone(), offset)), lists: Vec::new() }
            });
            offset += simple.len() + 1;
        }
        if is_relative {
            compounds.reverse();
        }
        Some(Self(compounds))
    }
}

impl Compound {
    fn taken_apart(place: Place, simple: &[Component<Dialect>]) -> Option<Self> {
        let (mut plain, mut lists) = (String::new(), Vec::new());
        for part in simple {
            if searches_within(part) {
                let chains = arguments(part).map(|inner| Chain::new(inner, matches!(part, Component::Has(_))));
                lists.push((!matches!(part, Component::Negation(_)), chains.collect::<Option<_>>()?));
            } else if !matches!(part, Component::ExplicitUniversalType) {
                // The crate makes selectors only from text.
                part.to_css(&mut plain).ok()?;
            }
        }
        let plain = match &*plain {
            "" => None,
            text => Some((syntax::parse(text).ok()?.slice().first()?.clone(), 0)),
        };
        Some(Self { place, plain, lists })
    }
}

/// The selectors within `:is`, `:where`, `:not` or `:has`.
fn arguments(part: &Component<Dialect>) -> impl Iterator<Item = &Selector<Dialect>> {
    let (plain, relative) = match part {
        Component::Is(list) | Component::Where(list) | Component::Negation(list) => (list.slice(), &[][..]),
        Component::Has(list) => (&[][..], &list[..]),
        _ => (&[][..], &[][..]),
    };
    plain.iter().chain(relative.iter().map(|relative| &relative.selector))
}

fn holds(selector: &Selector<Dialect>, test: fn(&Component<Dialect>) -> bool) -> bool {
    selector.iter_raw_match_order().any(|part| test(part) || arguments(part).any(|inner| holds(inner, test)))
}

fn searches(part: &Component<Dialect>) -> bool {
    matches!(part, Component::Has(_) | Component::Combinator(Combinator::LaterSibling | Combinator::Descendant))
}

fn searches_within(part: &Component<Dialect>) -> bool {
    searches(part) || arguments(part).any(|inner| holds(inner, searches))
}

pub struct Search<'a, 'b> {
    pub context: &'a mut MatchingContext<'b, Dialect>,
    pub answers: &'a mut Answers,
}

impl Search<'_, '_> {
    pub fn matches(&mut self, chain: &Chain, element: Subject) -> bool {
        self.follow(&chain.0, element)
    }

    /// Whether the compounds match, with the first in its place as seen from `from`.
    fn follow(&mut self, compounds: &[Compound], from: Subject) -> bool {
        let Some(first) = compounds.first() else { return true };
        let only = match first.place {
            Place::Same => Some(from),
            Place::Parent => from.parent_element(),
            Place::Previous => from.prev_sibling_element(),
            Place::Next => from.next_sibling_element(),
            Place::Ancestor => return self.along(compounds, from, Subject::parent_element),
            Place::Earlier => return self.along(compounds, from, Subject::prev_sibling_element),
            Place::Later => return self.along(compounds, from, Subject::next_sibling_element),
            Place::Child => return self.below(compounds, from, false),
            Place::Descendant => return self.below(compounds, from, true),
        };
        only.is_some_and(|element| self.start_at(compounds, element))
    }

    fn start_at(&mut self, compounds: &[Compound], element: Subject) -> bool {
        let Compound { plain, lists, .. } = &compounds[0];
        let passes = |(selector, offset): &(Selector<Dialect>, usize)| {
            let simple = &mut selector.iter_from(*offset);
            matches_compound_selector(simple, element, self.context, SubjectOrPseudoElement::No).to_bool(false)
        };
        element.budget.spend(1)
            && plain.as_ref().is_none_or(passes)
            && lists.iter().all(|(wanted, chains)| chains.iter().any(|chain| self.matches(chain, element)) == *wanted)
            && self.follow(&compounds[1..], element)
    }

    /// Searches a line of elements. The answer holds for a search from any of those that it passes, too.
    fn along<'e>(
        &mut self,
        compounds: &[Compound],
        from: Subject<'e>,
        step: fn(&Subject<'e>) -> Option<Subject<'e>>,
    ) -> bool {
        let (mut passed, mut is_found) = (0, false);
        for element in successors(step(&from), step) {
            let known = self.recall(compounds, element);
            if let Some(answer) = known.or_else(|| self.start_at(compounds, element).then_some(true)) {
                is_found = answer;
                break;
            }
            passed += 1;
        }
        if passed > 0 {
            self.remember(compounds, successors(step(&from), step).take(passed), is_found);
        }
        is_found
    }

    /// Searches the children, or all the descendants. Its stack is its own, since a tree can be 512 levels deep.
    fn below(&mut self, compounds: &[Compound], from: Subject, at_any_depth: bool) -> bool {
        let Some(first) = from.first_child() else { return false };
        if let Some(known) = self.recall(compounds, from) {
            return known;
        }
        let (mut open, mut next) = (vec![from], Some(first));
        while let Some(&parent) = open.last() {
            let Some(child) = next else {
                self.remember(compounds, open.pop(), false);
                next = parent.next_sibling_element();
                continue;
            };
            let within = if at_any_depth { self.recall(compounds, child) } else { Some(false) };
            if within == Some(true) || self.start_at(compounds, child) {
                self.remember(compounds, open, true);
                return true;
            }
            next = within.is_none().then(|| child.first_child()).flatten();
            match next {
                Some(_) => open.push(child),
                None => next = child.next_sibling_element(),
            }
        }
        false
    }

    fn recall(&self, compounds: &[Compound], element: Subject) -> Option<bool> {
        self.answers.get(&(compounds.as_ptr().addr(), element.node.id())).copied()
    }

    fn remember<'e>(&mut self, compounds: &[Compound], elements: impl IntoIterator<Item = Subject<'e>>, answer: bool) {
        let affordable = elements.into_iter().take_while(|element| element.budget.spend(STEPS_TO_REMEMBER));
        self.answers.extend(affordable.map(|element| ((compounds.as_ptr().addr(), element.node.id()), answer)));
    }
}
