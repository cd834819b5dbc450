//! One document of a snapshot, from columns to nodes.

use rustc_hash::FxHashMap;
use url::Url;

use super::controls::{self, LiveState};
use super::format::{Document, StringIndex, node_type};
use super::scopes::ShadowScopes;
use super::table::{Name, StringTable};
use crate::dom::{
    Attr, Attribute, AttributeList, Capture, CapturedNode, Dom, Listeners, Namespace, NodeId, NodeKind, Rect, Scope,
    Span, StyleRow, Tag,
};

/// How much of a computed value is kept. One may hold a whole picture, and be shared by every style on the page.
const LONGEST_VALUE: usize = 512;

pub struct TreeBuilder<'a, 'strings> {
    pub dom: &'a mut Dom,
    pub facts: &'a mut Capture,
    pub table: &'a mut StringTable<'strings>,
    pub document: &'a Document,
    pub listeners: &'a FxHashMap<u32, Listeners>,
    /// For each property that is read, its place in the capture's rows of styles.
    pub style_columns: &'a [Option<usize>],
    /// The index in `Capture::styles` of each of the document's distinct styles, once it has been met.
    pub known_styles: Vec<Option<u32>>,
    /// What the links of the page's own document are relative to.
    pub page_base: &'a str,
    /// How many more bytes of text the page may have.
    pub room: &'a mut usize,
}

/// An element that may hold a frame, and the index of that frame's document if it is in the same capture.
pub type FrameOwner = (NodeId, Option<usize>);

/// The rare columns and the layout, gathered by node.
#[derive(Clone, Copy, Default)]
struct Row {
    state: LiveState,
    shadow_kind: Option<StringIndex>,
    content_document: Option<u32>,
    layout: Option<u32>,
    is_pseudo: bool,
    is_stacking_context: bool,
    responds_to_clicks: bool,
}

impl TreeBuilder<'_, '_> {
    /// Builds the page's own document, or that of the frame in `owner`. `None` if the text outgrows its room.
    pub fn build(mut self, owner: Option<NodeId>) -> Option<Vec<FrameOwner>> {
        let (nodes, rows) = (&self.document.nodes, self.rows());
        let text = |index: Option<StringIndex>| index.map(|index| self.table.get(index)).unwrap_or_default();
        let (frame_id, base) = (text(self.document.frame_id), text(self.document.base_url));
        self.spend(frame_id.len() + base.len())?;
        self.facts.frame_ids.push(frame_id.into_owned());
        let base = Url::parse(&base).ok().filter(|_| base != self.page_base);
        let (root, scope) = self.root(owner, rows[0]);
        let mut scopes = ShadowScopes::new(scope);
        let mut owners = Vec::new();
        // Where each node's children go, or `None` if they are left out.
        let mut holders = Vec::with_capacity(rows.len());
        for (index, &row) in rows.iter().enumerate() {
            let parent = usize::try_from(nodes.parent_index[index]).map_or(Some(root), |parent| holders[parent]);
            let Some(parent) = parent.filter(|_| !row.is_pseudo) else {
                holders.push(None);
                continue;
            };
            let id = match nodes.node_type[index] {
                node_type::ELEMENT => self.element(index, row, parent, base.as_ref())?,
                node_type::TEXT | node_type::CDATA => self.leaf(NodeKind::Text, nodes.node_value.get(index))?,
                node_type::COMMENT => self.leaf(NodeKind::Comment, nodes.node_value.get(index))?,
                _ => {
                    holders.push(Some(parent));
                    continue;
                }
            };
            self.dom.append(parent, id);
            scopes.assign(self.dom, parent, id, row.shadow_kind);
            self.record(id, index, row);

            let tag = self.dom.node(id).tag();
            if row.content_document.is_some() || matches!(tag, Tag::Iframe | Tag::Frame | Tag::Object | Tag::Embed) {
                owners.push((id, row.content_document.map(|index| index as usize)));
            }
            let keeps_children = match tag {
                Tag::Textarea if row.state.value.is_some() => {
                    let typed = self.leaf(NodeKind::Text, row.state.value.as_ref())?;
                    self.dom.append(id, typed);
                    self.dom.set_scope(typed, self.dom.node(id).scope());
                    false
                }
                Tag::Script => self.dom.node(id).attr(Attr::Type).is_some_and(says_something),
                // With scripts on, these hold their markup as text that is never shown.
                Tag::Iframe => false,
                Tag::Noscript => row.layout.is_some() || nodes.node_type.get(index + 1) != Some(&node_type::TEXT),
                _ => true,
            };
            holders.push(keeps_children.then_some(id));
        }
        Some(owners)
    }

    fn rows(&self) -> Vec<Row> {
        let Document { nodes, layout, .. } = self.document;
        let (checked, selected) = (&nodes.input_checked, &nodes.option_selected);
        let state = LiveState {
            value: None,
            checked: checked.as_ref().map(|_| false),
            selected: selected.as_ref().map(|_| false),
        };
        let mut rows = vec![Row { state, ..Row::default() }; nodes.parent_index.len()];
        nodes
            .input_value
            .iter()
            .chain(nodes.text_value.iter())
            .for_each(|(node, value)| rows[node].state.value = Some(value));
        checked.iter().flat_map(|flags| flags.iter()).for_each(|node| rows[node].state.checked = Some(true));
        selected.iter().flat_map(|flags| flags.iter()).for_each(|node| rows[node].state.selected = Some(true));
        nodes.shadow_root_type.iter().for_each(|(node, kind)| rows[node].shadow_kind = Some(kind));
        nodes.content_document_index.iter().for_each(|(node, index)| rows[node].content_document = Some(index as u32));
        nodes.pseudo_type.iter().for_each(|(node, _)| rows[node].is_pseudo = true);
        nodes.is_clickable.iter().for_each(|node| rows[node].responds_to_clicks = true);
        layout.node_index.iter().zip(0..).for_each(|(&node, row)| _ = rows[node as usize].layout.get_or_insert(row));
        layout
            .stacking_contexts
            .iter()
            .for_each(|row| rows[layout.node_index[row] as usize].is_stacking_context = true);
        rows
    }

    fn root(&mut self, owner: Option<NodeId>, row: Row) -> (NodeId, Scope) {
        let Document { nodes, scroll_offset_x, scroll_offset_y, .. } = self.document;
        let Some(owner) = owner else {
            self.dom.set_quirks(!nodes.node_type.contains(&node_type::DOCTYPE));
            self.record(NodeId::ROOT, 0, row);
            let has_layout = !self.document.layout.node_index.is_empty();
            let size = self.facts.nodes[0].bounds.unwrap_or_default();
            self.facts.viewport = has_layout.then_some(Rect { x: *scroll_offset_x, y: *scroll_offset_y, ..size });
            return (NodeId::ROOT, Scope::default());
        };
        let (root, scope) = (self.dom.create(NodeKind::Document, Span::default()), self.dom.create_scope(owner));
        self.dom.detach_children(owner);
        self.dom.append(owner, root);
        self.dom.set_scope(root, scope);
        self.record(root, 0, row);
        (root, scope)
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        *self.room = self.room.checked_sub(bytes)?;
        Some(())
    }

    fn leaf(&mut self, kind: NodeKind, text: Option<&StringIndex>) -> Option<NodeId> {
        let text = text.map_or(Span::default(), |&text| self.table.span(text, self.dom));
        self.spend(text.len())?;
        Some(self.dom.create(kind, text))
    }

    fn element(&mut self, index: usize, row: Row, parent: NodeId, base: Option<&Url>) -> Option<NodeId> {
        let name = self.table.name(self.document.nodes.node_name[index], self.dom);
        self.spend(name.span.len())?;
        let attributes = self.attributes(index, name.tag, row.state, base)?;
        Some(self.dom.create_element(name.tag, name.span, self.namespace(name, parent), attributes))
    }

    fn namespace(&self, name: Name, parent: NodeId) -> Namespace {
        let parent = self.dom.node(parent);
        match name.tag {
            _ if name.is_upper_case => Namespace::Html,
            Tag::Svg => Namespace::Svg,
            Tag::Math => Namespace::MathMl,
            _ if parent.tag() == Tag::Foreignobject => Namespace::Html,
            _ => parent.namespace(),
        }
    }

    fn attributes(&mut self, index: usize, tag: Tag, state: LiveState, base: Option<&Url>) -> Option<AttributeList> {
        let pairs = self.document.nodes.attributes.get(index).chunks_exact(2);
        let mut written =
            |key| pairs.clone().find(|pair| self.table.name(pair[0], self.dom).key == key).map(|pair| pair[1]);
        let (kind, value) = if tag == Tag::Input { (written(Attr::Type), written(Attr::Value)) } else { (None, None) };
        let kind = kind.map_or(Span::default(), |kind| self.table.span(kind, self.dom));
        let live = controls::state_attribute(tag, state, kind, value, self.table, self.dom);

        let mut list = self.dom.begin_attributes();
        for pair in pairs.clone() {
            let Name { key, span: name, .. } = self.table.name(pair[0], self.dom);
            if live.is_some_and(|(replaced, _)| replaced == key) {
                continue;
            }
            let mut value = self.table.span(pair[1], self.dom);
            // Later stages know one base URL, so a frame's addresses are resolved here.
            if let Some(base) = base.filter(|_| matches!(key, Attr::Href | Attr::Src | Attr::Action) && tag != Tag::Use)
                && !self.dom.str(value).starts_with("data:")
            {
                self.spend(base.as_str().len() + value.len())?;
                value = base.join(self.dom.str(value)).map_or(value, |url| self.dom.store(url.as_str()));
            }
            self.spend(name.len() + value.len())?;
            self.dom.push_attribute(&mut list, Attribute::new(key, name, value));
        }
        if let Some((key, Some(value))) = live {
            self.spend(value.len())?;
            self.dom.push_attribute(&mut list, Attribute::new(key, Span::default(), value));
        }
        Some(list)
    }

    /// Keeps what the browser says of a node besides its markup.
    fn record(&mut self, id: NodeId, index: usize, row: Row) {
        let Document { nodes, layout, .. } = self.document;
        let mut node = CapturedNode {
            frame: self.facts.frame_ids.len() as u32 - 1,
            backend_node_id: nodes.backend_node_id.get(index).copied(),
            is_stacking_context: row.is_stacking_context,
            responds_to_clicks: row.responds_to_clicks,
            ..CapturedNode::default()
        };
        node.listeners = node.backend_node_id.and_then(|id| self.listeners.get(&id).copied()).unwrap_or_default();
        if let Some(row) = row.layout.map(|row| row as usize) {
            node.bounds = Some(match *layout.bounds.get(row) {
                [x, y, width, height] => Rect { x, y, width, height },
                _ => Rect::default(),
            });
            node.paint_order = layout.paint_orders.get(row).copied().unwrap_or(0);
            node.style = layout.styles.indexes.get(row).and_then(|&style| self.style(style));
        }
        self.facts.nodes.resize(id.index(), CapturedNode::default());
        self.facts.nodes.push(node);
    }

    fn style(&mut self, style: usize) -> Option<u32> {
        let values = self.document.layout.styles.distinct.get(style);
        if values.is_empty() || self.style_columns.iter().all(Option::is_none) {
            return None;
        }
        Some(*self.known_styles[style].get_or_insert_with(|| {
            let mut row = StyleRow::default();
            for (span, column) in row.iter_mut().zip(self.style_columns) {
                let whole = column.map_or(Span::default(), |column| self.table.span(values[column], self.dom));
                let text = self.dom.str(whole);
                let end = (0..=text.len().min(LONGEST_VALUE)).rfind(|&end| text.is_char_boundary(end));
                *span = whole.split_at(end.unwrap_or(0)).0;
            }
            self.facts.styles.push(row);
            self.facts.styles.len() as u32 - 1
        }))
    }
}

/// Whether a script of this type holds metadata or a formula. Any other has done its work, or has none to do.
fn says_something(script_type: &str) -> bool {
    let script_type = script_type.to_ascii_lowercase();
    script_type.contains("ld+json") || script_type.starts_with("math/")
}
