//! A run of neighbouring nodes as one line of the view.

use smallvec::SmallVec;

use super::{ViewWriter, escape};
use crate::flatten::ContainerKind;
use crate::semantics::aria::Role;
use crate::view::joining::{JoinKey, Joined, SEPARATOR};

impl ViewWriter<'_> {
    /// Nodes that have one key. They are one line, except for a link that has states to print.
    /// A card's line shows a cut at its end too.
    pub fn joined(&mut self, run: &[Joined], key: JoinKey, is_end_cut: bool) -> &str {
        let (page, nodes) = (self.page, &self.page.nodes().all);
        let is_link = |at: usize| nodes[run[at].node].role == Role::Link;
        let is_prose = |at: usize| {
            let is_item = matches!(
                page.flow.container_of(&page.flow.blocks[nodes[run[at].node].block as usize]).kind,
                ContainerKind::Item { .. }
            );
            !is_item && page.flow.str(run[at].text).ends_with(['.', '?', '!', '。'])
        };
        let is_label = |at: usize| {
            page.flow.str(run[at].text).ends_with(':')
                && page.groups().headed_by(nodes[run[at].node].block as usize).is_some()
        };
        let may_join_links = !self.options.urls && run.len() > 1;
        let plain_name = |at: usize| {
            let name = (may_join_links && is_link(at)).then(|| page.name_of(&nodes[run[at].node]));
            name.filter(|name| page.states_of(&nodes[run[at].node], name).is_empty())
        };
        let names: SmallVec<[_; 16]> = (0..run.len()).map(plain_name).collect();
        self.out.clear();
        self.in_cell = false;
        let mut start = 0;
        while start < run.len() {
            let end = (start..run.len()).find(|&at| is_link(at) && names[at].is_none()).unwrap_or(run.len());
            self.out.push_str(if start == 0 {
                ""
            } else if run[start].follows_cut {
                "\n[…]\n"
            } else {
                "\n"
            });
            if end <= start + 1 {
                self.append(run[start].node, run[start].text);
                start += 1;
                continue;
            }
            for at in start..end {
                self.out.push_str(match run[at] {
                    _ if at == start => "[Text: \"",
                    Joined { follows_cut: true, .. } => " … ",
                    // Their brackets set two links apart.
                    _ if is_link(at - 1) && is_link(at) => " ",
                    _ if is_label(at - 1) => " ",
                    // Sentences keep the break between their paragraphs.
                    _ if is_prose(at - 1) => "\\n",
                    _ => SEPARATOR,
                });
                let Some(name) = &names[at] else {
                    self.opening(run[at].node, run[at].text);
                    self.inline(run[at].node, run[at].text);
                    continue;
                };
                self.out.push('[');
                escape(&mut self.out, name, false);
                self.out.push_str("](#");
                self.out.push_str(itoa::Buffer::new().format(page.id_of(run[at].node)));
                self.out.push(')');
            }
            if is_end_cut && end == run.len() && matches!(key, JoinKey::Card(_)) {
                self.out.push_str(" …\"]");
                return &self.out;
            }
            self.out.push_str("\"]");
            start = end;
        }
        self.out.push_str(if is_end_cut { "\n[…]" } else { "" });
        &self.out
    }
}
