//! The landmarks that the view's header lists.

use std::fmt::Write;

use crate::base::text::{clip, normalise};
use crate::flatten::{ContainerKind, Fold};
use crate::page::Page;
use crate::semantics::aria::Role;
use crate::view::escape;

const MOST_LANDMARKS: usize = 8;
const MOST_NAME_CHARS: usize = 40;

/// One line for each of the page's outermost landmarks, or for the largest where there are many.
pub fn structure(page: &Page) -> Vec<String> {
    let flow = &page.flow;
    let mut landmarks = Vec::new();
    let mut outer_end = 0;
    for container in flow.containers.iter().filter(|container| container.fold == Fold::Open) {
        let ContainerKind::Region(role) = container.kind else { continue };
        let is_inner = container.blocks.start < outer_end;
        if role.is_landmark() && !matches!(role, Role::Region | Role::Form) && (!is_inner || role == Role::Main) {
            outer_end = outer_end.max(container.blocks.end);
            landmarks.push((role, container, page.nodes().of_blocks(container.blocks).len()));
        }
    }
    let rank = |&(role, _, nodes): &(Role, _, usize)| if role == Role::Main { usize::MAX } else { nodes };
    let mut sizes: Vec<usize> = landmarks.iter().map(rank).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let too_small = sizes.get(MOST_LANDMARKS).copied().unwrap_or(0);
    let describe = |(role, container, nodes): (Role, &crate::flatten::Container, usize)| {
        let mut line = format!("**{}**", role.as_str());
        let name = page.names().name(page.dom.node(container.element), role);
        if !name.is_empty() {
            line.push_str(": \"");
            escape(&mut line, &clip(&normalise(&name), MOST_NAME_CHARS), false);
            line.push('"');
        }
        let _ = write!(line, " ({nodes} node{})", if nodes == 1 { "" } else { "s" });
        line
    };
    landmarks.into_iter().filter(|landmark| rank(landmark) > too_small).map(describe).collect()
}
