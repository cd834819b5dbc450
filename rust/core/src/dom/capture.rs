//! What only a browser's capture knows about a page. For any other source, every answer here is "unknown".

use super::{Dom, NodeId, SavedIds, Span};

/// What names a node in the browser that it was captured from. Backend ids repeat across processes, so both parts count.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct SourceKey<'a> {
    pub frame_id: &'a str,
    pub backend_node_id: u32,
}

/// A box in CSS pixels, from the top left corner of its own document.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn area(self) -> f32 {
        self.width * self.height
    }

    /// The area that two boxes share.
    pub fn overlap(self, other: Self) -> f32 {
        let width = self.right().min(other.right()) - self.x.max(other.x);
        let height = self.bottom().min(other.bottom()) - self.y.max(other.y);
        width.max(0.0) * height.max(0.0)
    }
}

macro_rules! computed_styles {
    ($($variant:ident = $name:literal,)*) => {
        /// The properties whose computed values are read.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Computed {
            $($variant,)*
        }

        /// What to ask `DOMSnapshot.captureSnapshot` for, in the order of [`Computed`].
        pub const COMPUTED_STYLES: &[&str] = &[$($name,)*];
    };
}

computed_styles! {
    Display = "display",
    Visibility = "visibility",
    Opacity = "opacity",
    Position = "position",
    OverflowX = "overflow-x",
    OverflowY = "overflow-y",
    Clip = "clip",
    ClipPath = "clip-path",
    FontSize = "font-size",
    Color = "color",
    TextFillColor = "-webkit-text-fill-color",
    BackgroundColor = "background-color",
    BackgroundImage = "background-image",
    BackgroundClip = "background-clip",
    Transform = "transform",
    TransitionDuration = "transition-duration",
    AnimationName = "animation-name",
    WhiteSpace = "white-space",
    FontFamily = "font-family",
    TextIndent = "text-indent",
    TextShadow = "text-shadow",
    TextStrokeWidth = "-webkit-text-stroke-width",
    TextDecorationLine = "text-decoration-line",
    MarginLeft = "margin-left",
    MarginRight = "margin-right",
    PaddingLeft = "padding-left",
    PaddingRight = "padding-right",
    ContentVisibility = "content-visibility",
    Cursor = "cursor",
    Overlay = "overlay",
    UserModify = "-webkit-user-modify",
}

/// One node's computed values. An empty span is a value that was not captured.
pub(crate) type StyleRow = [Span; COMPUTED_STYLES.len()];

bitflags::bitflags! {
    /// The events besides clicks that an element listens for. Only semdom's own captures record them.
    #[derive(Debug, Clone, Copy, Default)]
    pub struct Listeners: u8 {
        const DOUBLE_CLICK = 1;
        const CONTEXT_MENU = 1 << 1;
        const POINTER_DOWN = 1 << 2;
        const DRAG_START = 1 << 3;
        const DROP = 1 << 4;
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct CapturedNode {
    /// An index of `Capture::frame_ids`.
    pub frame: u32,
    pub backend_node_id: Option<u32>,
    pub bounds: Option<Rect>,
    /// An index of `Capture::styles`.
    pub style: Option<u32>,
    pub paint_order: u32,
    pub is_stacking_context: bool,
    /// What the browser says, which covers links, labels and the roots that frameworks delegate events to.
    pub responds_to_clicks: bool,
    pub is_clickable: bool,
    pub listeners: Listeners,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Capture {
    pub nodes: Vec<CapturedNode>,
    pub styles: Vec<StyleRow>,
    pub frame_ids: Vec<String>,
    pub saved_ids: Option<SavedIds>,
    /// The part of the page's own document that was on screen, if the capture has layout.
    pub viewport: Option<Rect>,
    pub modal: Option<NodeId>,
}

impl Capture {
    pub fn source_key(&self, id: NodeId) -> Option<SourceKey<'_>> {
        let node = self.nodes.get(id.index())?;
        Some(SourceKey { backend_node_id: node.backend_node_id?, frame_id: &self.frame_ids[node.frame as usize] })
    }
}

impl Dom {
    /// Whether the tree is a browser's capture, and so shows the page after its scripts have run.
    pub fn is_captured(&self) -> bool {
        self.capture.is_some()
    }

    /// The part of the page that was on screen. `None` means that nothing is known about layout.
    pub fn viewport(&self) -> Option<Rect> {
        self.capture.as_ref()?.viewport
    }

    #[inline]
    pub(crate) fn captured(&self, id: NodeId) -> Option<&CapturedNode> {
        self.capture.as_ref()?.nodes.get(id.index())
    }

    pub fn source_key(&self, id: NodeId) -> Option<SourceKey<'_>> {
        self.capture.as_ref()?.source_key(id)
    }

    /// The ids that a live page saved in its snapshot.
    pub fn saved_ids(&self) -> Option<&SavedIds> {
        self.capture.as_ref()?.saved_ids.as_ref()
    }

    /// The box of an element or a text. `None` if the browser laid out none.
    #[inline]
    pub fn bounds(&self, id: NodeId) -> Option<Rect> {
        self.captured(id)?.bounds
    }

    /// A computed value, if the node has a box and the property was captured. A text has its parent's values.
    #[inline]
    pub fn computed(&self, id: NodeId, property: Computed) -> Option<&str> {
        let value = self.capture.as_ref()?.styles[self.captured(id)?.style? as usize][property as usize];
        (!value.is_empty()).then(|| self.str(value))
    }

    /// Each captured property of a style, with its value. Nodes that look alike share a style.
    pub(crate) fn computed_values(&self, style: u32) -> impl Iterator<Item = (&'static str, &str)> {
        let values = self.capture.iter().flat_map(move |capture| capture.styles[style as usize]);
        COMPUTED_STYLES
            .iter()
            .zip(values)
            .filter(|(_, value)| !value.is_empty())
            .map(|(&name, value)| (name, self.str(value)))
    }

    /// Whether a script makes this element act as a button.
    #[inline]
    pub fn is_clickable(&self, id: NodeId) -> bool {
        self.captured(id).is_some_and(|node| node.is_clickable)
    }

    /// The open modal dialog that blocks the rest of the page.
    pub fn modal(&self) -> Option<NodeId> {
        self.capture.as_ref()?.modal
    }

    /// Finishes a tree that was built from a capture. Its strings become its source.
    pub(crate) fn set_capture(&mut self, capture: Capture) {
        debug_assert!(self.source.is_empty());
        self.source = std::mem::take(&mut self.stored).into();
        self.capture = Some(Box::new(capture));
    }

    pub(crate) fn set_interaction(&mut self, clickable: &[NodeId], modal: Option<NodeId>) {
        if let Some(capture) = &mut self.capture {
            clickable.iter().for_each(|id| capture.nodes[id.index()].is_clickable = true);
            capture.modal = modal;
        }
    }
}
