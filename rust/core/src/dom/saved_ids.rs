//! The ids that a live session gave a page's nodes, as its snapshot saves them. See docs/snapshots.md.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// Leaves room to number the nodes that have no saved id.
const HIGHEST_ID: u32 = i32::MAX as u32;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedIds {
    /// Names the session. Ids can be compared only within one series.
    pub series: String,
    pub frames: Vec<SavedFrameIds>,
}

/// Columns, with a row for each node.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedFrameIds {
    pub frame_id: String,
    pub backend_node_id: Vec<u32>,
    /// Which of its element's nodes this is.
    pub part: Vec<u32>,
    pub id: Vec<u32>,
}

impl SavedIds {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("strings and numbers are valid JSON")
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let mut taken = FxHashSet::default();
        for frame in &self.frames {
            if frame.backend_node_id.len() != frame.id.len() || frame.part.len() != frame.id.len() {
                return Err("the columns of its ids differ in length".into());
            }
            for &id in &frame.id {
                if !(1..=HIGHEST_ID).contains(&id) {
                    return Err(format!("the id {id} is out of range"));
                }
                if !taken.insert(id) {
                    return Err(format!("two nodes have the id {id}"));
                }
            }
        }
        Ok(())
    }
}
