//! Running totals over a page's units, so that any run of them is summed in one step.

use super::input::RankInput;
use super::matches::Matches;
use crate::base::scale::share;
use crate::flatten::Extent;
use crate::prune::units::Shape;
use crate::semantics::values::ValueKinds;

/// How much of a text is looked at to tell its kind.
const SAMPLE_BYTES: usize = 96;

/// By byte: a one in the first, second or third byte for a capital, a digit or a space, so that one sum counts all three.
const TALLIES: [u32; 256] = {
    let (mut tallies, mut byte) = ([0; 256], 0_u8);
    while byte < 128 {
        tallies[byte as usize] =
            u32::from_le_bytes([byte.is_ascii_uppercase() as u8, byte.is_ascii_digit() as u8, (byte == b' ') as u8, 0]);
        byte += 1;
    }
    tallies
};

/// What a unit's text is like, or the sum of that over units.
#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub bytes: u32,
    pub capitals: u32,
    pub digits: u32,
    pub links: u32,
    pub values: u32,
    pub worth: u32,
    pub matched: u32,
}

/// Of the units before each, and then of all.
pub(super) struct RunningTotals(Vec<Totals>);

impl RunningTotals {
    pub fn new(input: &RankInput<'_>, matches: &Matches, kinds: ValueKinds) -> Self {
        let mut sum = Totals::default();
        let mut totals = Vec::with_capacity(input.units.len() + 1);
        totals.push(sum);
        for unit in 0..input.units.len() {
            let words = input.words(unit);
            let sample = &words.as_bytes()[..words.len().min(SAMPLE_BYTES)];
            let tallies: u32 = sample.iter().map(|&byte| TALLIES[usize::from(byte)]).sum();
            let [capitals, digits, spaces, _] = tallies.to_le_bytes().map(u32::from);
            sum.bytes += words.len() as u32;
            sum.capitals = sum.capitals.wrapping_add(share(capitals, 2 * spaces + 2).into());
            sum.digits = sum.digits.wrapping_add(share(digits, sample.len() as u32).into());
            sum.links += u32::from(input.shape(unit) == Shape::Link || input.has_links(unit));
            sum.values += u32::from(!kinds.is_empty() && (kinds.is_in(words) || links_to(input, unit, kinds)));
            sum.worth = sum.worth.wrapping_add(matches.of_unit[unit].worth.into());
            sum.matched += u32::from(matches.of_unit[unit].strength > 0);
            totals.push(sum);
        }
        Self(totals)
    }

    /// Of the units before this one, which may be one past the last.
    pub fn before(&self, unit: usize) -> Totals {
        self.0[unit]
    }

    pub fn sum(&self, units: Extent) -> Totals {
        let (from, to) = (self.0[units.start as usize], self.0[units.end as usize]);
        Totals {
            bytes: to.bytes - from.bytes,
            capitals: to.capitals.wrapping_sub(from.capitals),
            digits: to.digits.wrapping_sub(from.digits),
            links: to.links - from.links,
            values: to.values - from.values,
            worth: to.worth.wrapping_sub(from.worth),
            matched: to.matched - from.matched,
        }
    }
}

/// Whether a link dials a number or writes a letter, where one of those is wanted.
fn links_to(input: &RankInput<'_>, unit: usize, kinds: ValueKinds) -> bool {
    input.href(unit).is_some_and(|href| {
        (kinds.contains(ValueKinds::PHONE) && href.starts_with("tel:"))
            || (kinds.contains(ValueKinds::EMAIL) && href.starts_with("mailto:"))
    })
}
