//! The shape of a snapshot: <https://chromedevtools.github.io/devtools-protocol/tot/DOMSnapshot/>, and what
//! docs/snapshots.md adds to it.

use rustc_hash::FxHashMap;

use super::columns::{Rows, Strings, StyleRows};
use super::json::{FromJson, Reader, object};
use crate::dom::{Listeners, SavedIds};

/// An index of a capture's strings, or -1 for an empty one.
pub type StringIndex = i32;

object! {
    /// The top of the file. `Inner` is what the protocol's envelope holds under `result`.
    File<Inner> {
        "result" => result: Option<Inner>,
        "documents" => documents: Option<Vec<Document>>,
        "strings" => strings: Option<Strings>,
        "semdom" => semdom: Option<u32>,
        "computedStyles" => computed_styles: Option<Vec<String>>,
        "frames" => frames: Vec<JoinedFrame>,
        "ids" => ids: Option<SavedIds>,
        "listeners" => listeners: ListenerIds,
    }
}

object! {
    /// The capture of a frame in another process, and the element that holds that frame.
    JoinedFrame {
        "ownerFrameId" => owner_frame_id: String,
        "ownerBackendNodeId" => owner_backend_node_id: u32,
        "documents" => documents: Vec<Document>,
        "strings" => strings: Strings,
        "listeners" => listeners: ListenerIds,
    }
}

object! {
    /// The backend node ids of the elements that listen for each event.
    ListenerIds {
        "dblclick" => double_click: Vec<u32>,
        "contextmenu" => context_menu: Vec<u32>,
        "pointerdown" => pointer_down: Vec<u32>,
        "dragstart" => drag_start: Vec<u32>,
        "drop" => drop: Vec<u32>,
    }
}

impl ListenerIds {
    pub fn by_node(&self) -> FxHashMap<u32, Listeners> {
        let mut by_node = FxHashMap::<u32, Listeners>::default();
        for (nodes, event) in [
            (&self.double_click, Listeners::DOUBLE_CLICK),
            (&self.context_menu, Listeners::CONTEXT_MENU),
            (&self.pointer_down, Listeners::POINTER_DOWN),
            (&self.drag_start, Listeners::DRAG_START),
            (&self.drop, Listeners::DROP),
        ] {
            nodes.iter().for_each(|&node| *by_node.entry(node).or_default() |= event);
        }
        by_node
    }
}

object! {
    Document {
        "documentURL" => url: Option<StringIndex>,
        "baseURL" => base_url: Option<StringIndex>,
        "frameId" => frame_id: Option<StringIndex>,
        "nodes" => nodes: Nodes,
        "layout" => layout: Layout,
        "scrollOffsetX" => scroll_offset_x: f32,
        "scrollOffsetY" => scroll_offset_y: f32,
    }
}

object! {
    /// The columns of the nodes, in document order. The protocol lets any of them be left out.
    Nodes {
        "parentIndex" => parent_index: Vec<i32>,
        "nodeType" => node_type: Vec<u8>,
        "nodeName" => node_name: Vec<StringIndex>,
        "nodeValue" => node_value: Vec<StringIndex>,
        "backendNodeId" => backend_node_id: Vec<u32>,
        /// Names and values in turn.
        "attributes" => attributes: Rows<StringIndex>,
        "shadowRootType" => shadow_root_type: Rare,
        "textValue" => text_value: Rare,
        "inputValue" => input_value: Rare,
        "contentDocumentIndex" => content_document_index: Rare,
        "pseudoType" => pseudo_type: Rare,
        "inputChecked" => input_checked: Option<Flags>,
        "optionSelected" => option_selected: Option<Flags>,
        "isClickable" => is_clickable: Flags,
    }
}

object! {
    /// A value that few nodes have.
    Rare {
        "index" => index: Vec<u32>,
        "value" => value: Vec<i32>,
    }
}

object! {
    Flags {
        "index" => index: Vec<u32>,
    }
}

object! {
    /// The columns of the boxes that were laid out.
    Layout {
        "nodeIndex" => node_index: Vec<u32>,
        "styles" => styles: StyleRows,
        "bounds" => bounds: Rows<f32>,
        "paintOrders" => paint_orders: Vec<u32>,
        "stackingContexts" => stacking_contexts: Flags,
    }
}

impl FromJson for SavedIds {
    fn read(reader: &mut Reader) -> Option<Self> {
        reader.through_serde()
    }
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
