//! What each group has of a policy's terms: in its head, in the heads above it, and in all of it.

use super::input::RankInput;
use super::matches::{Coverage, Matches, UnitMatch};
use crate::flatten::Extent;
use crate::groups::GroupKind;
use crate::prune::heads;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct GroupMatch {
    pub units: Extent,
    /// The best unit of its head, with what all the head has.
    pub head: UnitMatch,
    pub head_units: Extent,
    /// What its head and those above it have.
    pub path: Coverage,
    /// What any of its units has.
    pub whole: Coverage,
    /// The greatest worth of one of its units.
    pub best: u8,
    /// The innermost of it and those around it that has a head, that is a list or table, and that is a section.
    pub headed: u32,
    pub list: u32,
    pub section: u32,
}

/// By group. The page is the first, and stands for "none".
pub(super) fn find(input: &RankInput<'_>, matches: &Matches) -> Vec<GroupMatch> {
    let groups = input.page.groups();
    let mut all = vec![GroupMatch::default(); groups.all.len()];
    for (unit, own) in matches.of_unit.iter().enumerate().filter(|(_, own)| own.worth > 0) {
        let group = &mut all[groups.of_block[input.block(unit)] as usize];
        (group.whole, group.best) = (group.whole.or(own.coverage), group.best.max(own.worth));
    }
    for index in (1..all.len()).rev() {
        let GroupMatch { whole, best, .. } = all[index];
        let outer = &mut all[groups.all[index].parent as usize];
        (outer.whole, outer.best) = (outer.whole.or(whole), outer.best.max(best));
    }
    all[0].units = Extent::new(0, input.units.len());
    for (index, group) in groups.all.iter().enumerate().skip(1) {
        let outer = all[if group.kind == GroupKind::Landmark { 0 } else { group.parent as usize }];
        let own = &mut all[index];
        own.units = input.units.of_blocks(group.blocks);
        if !group.head.is_empty() {
            own.head_units = heads::of_group(input.page, input.units, group);
            let head = &matches.of_unit[own.head_units.range()];
            own.head = head.iter().copied().max_by_key(|unit| unit.worth).unwrap_or_default();
            own.head.coverage = head.iter().fold(Coverage::default(), |all, unit| all.or(unit.coverage));
            own.head.worth = own.head.coverage.sum();
        }
        let this_if = |is: bool, otherwise: u32| if is { index as u32 } else { otherwise };
        own.path = outer.path.or(own.head.coverage);
        // A line that acts as a heading is the head of its section and of its list, and counts once.
        own.headed =
            this_if(!group.head.is_empty() && group.head != groups.all[outer.headed as usize].head, outer.headed);
        own.list = this_if(matches!(group.kind, GroupKind::List | GroupKind::Table), outer.list);
        own.section = this_if(
            matches!(group.kind, GroupKind::Section | GroupKind::Card | GroupKind::Post | GroupKind::Panel),
            outer.section,
        );
    }
    all
}
