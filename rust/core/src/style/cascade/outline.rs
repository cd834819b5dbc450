//! The pages of a site link the same sheets. A sheet that comes a second time is compiled to an outline, which says
//! where each rule is and which names it needs. From then on a page reads only the rules whose names it has.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

use rustc_hash::FxBuildHasher;

use super::keys::Keys;
use super::unmatched::unmatched_prelude;
use crate::dom::Scope;
use crate::style::css::{self, Braces};

/// A smaller sheet is read as fast as it is looked up, and a larger one would push out too many others.
const SHEET_BYTES: std::ops::Range<usize> = 4096..4_000_000;
const MAX_BYTES: usize = 32_000_000;
const MAX_SHEETS: usize = 256;
/// Follows the names of each selector.
const END: u64 = 0;

/// Sheets by a hash of their length and their start, the latest last. One that was seen only once has no outline.
static RECENT: Mutex<VecDeque<(u64, Option<Arc<Outline>>)>> = Mutex::new(VecDeque::new());

pub struct Outline {
    text: Box<str>,
    /// The style rules that have no others within them, in order.
    rules: Vec<OutlinedRule>,
    /// The hashes of the classes and ids in each selector of each rule.
    names: Vec<u64>,
}

struct OutlinedRule {
    /// Its text, from just after the brace before it.
    start: u32,
    end: u32,
    names: std::ops::Range<u32>,
}

impl Outline {
    /// `None` for a sheet that is not worth one. No thread waits for another here, and so no forked process can hang.
    pub fn of(text: &str) -> Option<Arc<Self>> {
        let opening = text.as_bytes().get(..SHEET_BYTES.start).filter(|_| SHEET_BYTES.contains(&text.len()))?;
        let key = FxBuildHasher.hash_one((text.len(), opening));
        let seen = RECENT.try_lock().ok()?.iter().find(|(own, _)| *own == key).map(|(_, outline)| outline.clone());
        let outline = seen.map(|outline| {
            outline.filter(|outline| *outline.text == *text).unwrap_or_else(|| Arc::new(Self::compile(text)))
        });
        if let Ok(mut recent) = RECENT.try_lock() {
            recent.retain(|(own, _)| *own != key);
            recent.push_back((key, outline.clone()));
            let bytes = |(_, outline): &(u64, Option<Arc<Self>>)| outline.as_deref().map_or(0, Self::bytes);
            while recent.len() > MAX_SHEETS || recent.iter().map(bytes).sum::<usize>() > MAX_BYTES {
                recent.pop_front();
            }
        }
        outline
    }

    fn bytes(&self) -> usize {
        self.text.len() + self.rules.capacity() * size_of::<OutlinedRule>() + self.names.capacity() * size_of::<u64>()
    }

    fn compile(text: &str) -> Self {
        let (mut rules, mut names, mut braces) = (Vec::new(), Vec::new(), Braces::new(text));
        while !braces.is_done() {
            let start = braces.position() as u32;
            let (prelude, opens) = braces.next();
            // With no name on the page, only a list that is plain and needs some name in each selector is unmatched.
            if opens
                && unmatched_prelude(&text[start as usize..braces.position()], |_| false).is_some()
                && braces.skip_flat_block()
            {
                let first = names.len() as u32;
                css::split(prelude, b',').for_each(|selector| push_names(selector, &mut names));
                rules.push(OutlinedRule { start, end: braces.position() as u32, names: first..names.len() as u32 });
            }
        }
        Self { text: text.into(), rules, names }
    }

    /// Where the run of rules from `position` on ends that match nothing in the main document. `next` is the first
    /// rule that may begin there, and is moved on.
    #[inline]
    pub fn skip_unmatched(&self, mut position: usize, next: &mut usize, keys: &Keys) -> usize {
        while let Some(rule) = self.rules.get(*next).filter(|rule| rule.start as usize <= position) {
            *next += 1;
            if rule.start as usize == position {
                let names = &self.names[rule.names.start as usize..rule.names.end as usize];
                let mut selectors = names.split_inclusive(|&name| name == END);
                if selectors.any(|names| names.iter().all(|&name| name == END || keys.has_hash(name))) {
                    break;
                }
                position = rule.end as usize;
            }
        }
        position
    }
}

/// Adds nothing for a selector that can match on no page.
fn push_names(selector: &str, names: &mut Vec<u64>) {
    let first = names.len();
    let never_matches = unmatched_prelude(&format!("{selector}{{"), |name| {
        names.push(name.hash(Scope::default(), false));
        true
    });
    match never_matches {
        Some(_) => names.truncate(first),
        None => names.push(END),
    }
}
