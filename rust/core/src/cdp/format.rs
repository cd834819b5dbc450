//! The shape of a snapshot: <https://chromedevtools.github.io/devtools-protocol/tot/DOMSnapshot/>, and what
//! docs/snapshots.md adds to it.

use serde::Deserialize;

use super::columns::{Rows, Strings};
use crate::dom::SavedIds;

/// An index of a capture's strings, or -1 for an empty one.
pub type StringIndex = i32;

/// The top of the file. `Inner` is what the protocol's envelope holds under `result`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct File<Inner> {
    pub result: Option<Inner>,
    pub documents: Option<Vec<Document>>,
    pub strings: Option<Strings>,
    pub semdom: Option<u32>,
    pub computed_styles: Option<Vec<String>>,
    #[serde(default)]
    pub frames: Vec<JoinedFrame>,
    pub ids: Option<SavedIds>,
}

/// The capture of a frame in another process, and the element that holds that frame.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct JoinedFrame {
    pub owner_frame_id: String,
    pub owner_backend_node_id: u32,
    pub documents: Vec<Document>,
    pub strings: Strings,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Document {
    #[serde(rename = "documentURL")]
    pub url: Option<StringIndex>,
    #[serde(rename = "baseURL")]
    pub base_url: Option<StringIndex>,
    pub frame_id: Option<StringIndex>,
    pub nodes: Nodes,
    #[serde(default)]
    pub layout: Layout,
    #[serde(default)]
    pub scroll_offset_x: f32,
    #[serde(default)]
    pub scroll_offset_y: f32,
}

/// The columns of the nodes, in document order. The protocol lets any of them be left out.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct Nodes {
    pub parent_index: Vec<i32>,
    pub node_type: Vec<u8>,
    pub node_name: Vec<StringIndex>,
    pub node_value: Vec<StringIndex>,
    pub backend_node_id: Vec<u32>,
    /// Names and values in turn.
    pub attributes: Rows<StringIndex>,
    pub shadow_root_type: Rare,
    pub text_value: Rare,
    pub input_value: Rare,
    pub content_document_index: Rare,
    pub pseudo_type: Rare,
    pub input_checked: Option<Flags>,
    pub option_selected: Option<Flags>,
    pub is_clickable: Flags,
}

/// A value that few nodes have.
#[derive(Deserialize, Default)]
pub struct Rare {
    pub index: Vec<u32>,
    pub value: Vec<i32>,
}

#[derive(Deserialize, Default)]
pub struct Flags {
    pub index: Vec<u32>,
}

/// The columns of the boxes that were laid out.
#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
pub struct Layout {
    pub node_index: Vec<u32>,
    pub styles: Rows<StringIndex>,
    pub bounds: Rows<f32>,
    pub paint_orders: Vec<u32>,
    pub stacking_contexts: Flags,
}

impl Rare {
    pub fn iter(&self) -> impl Iterator<Item = (usize, i32)> {
        self.index.iter().zip(&self.value).map(|(&index, &value)| (index as usize, value))
    }
}

impl Flags {
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.index.iter().map(|&index| index as usize)
    }
}

/// <https://dom.spec.whatwg.org/#dom-node-nodetype>
pub mod node_type {
    pub const ELEMENT: u8 = 1;
    pub const TEXT: u8 = 3;
    pub const CDATA: u8 = 4;
    pub const COMMENT: u8 = 8;
    pub const DOCUMENT: u8 = 9;
    pub const DOCTYPE: u8 = 10;
    pub const FRAGMENT: u8 = 11;
}
