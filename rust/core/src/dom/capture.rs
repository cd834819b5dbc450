//! What only a browser's capture knows about a page.

use rustc_hash::FxHashSet;

use super::{Dom, NodeId};

#[derive(Debug, Default)]
pub struct Capture {
    clickable: FxHashSet<NodeId>,
    modal: Option<NodeId>,
}

impl Dom {
    /// Whether a script listens for clicks on this element itself. Never known for saved HTML.
    #[inline]
    pub fn is_clickable(&self, id: NodeId) -> bool {
        self.capture.as_ref().is_some_and(|capture| capture.clickable.contains(&id))
    }

    /// The open modal dialog that blocks the rest of the page. Never known for saved HTML.
    pub fn modal(&self) -> Option<NodeId> {
        self.capture.as_ref()?.modal
    }
}
