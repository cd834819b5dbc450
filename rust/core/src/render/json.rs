//! The JSON format, and what `page.element` returns: each node with the way back to its element.

use std::ops::Not;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::view::nodes_in;
use super::{Columns, Kind};
use crate::base::text::{clip, normalise};
use crate::base::{Quantity, Result};
use crate::flatten::{BlockKind, CELL_BREAK, Extent, Fold};
use crate::page::Page;
use crate::prune::{Piece, Selection};
use crate::semantics::aria::{Role, StateValue};
use crate::view::RenderOptions;

/// The attributes that identify an element. `value` is not one, as it may be a secret.
const ATTRIBUTES: [&str; 7] = ["id", "name", "type", "href", "role", "aria-label", "data-testid"];

/// Every node repeats its headings, so they must be short for output to stay in proportion.
const MOST_HEADING_CHARS: usize = 100;

#[derive(Serialize)]
struct JsonNode<'a> {
    id: u32,
    role: &'static str,
    name: String,
    state: Map<String, Value>,
    attributes: Map<String, Value>,
    selector: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    headings: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Not::not")]
    collapsed: bool,
    #[serde(skip_serializing_if = "Not::not")]
    blocked: bool,
}

pub(super) fn render(page: &Page, selection: &Selection, options: RenderOptions, columns: &mut Columns) -> Result<()> {
    let modal = page.modal();
    let mut names = FxHashMap::default();
    for piece in &selection.pieces {
        match *piece {
            Piece::More { node, ref label } => {
                let more = json!({"id": page.id_of(node as usize), "role": "more", "name": label});
                columns.push(Kind::Text, &more.to_string());
            }
            Piece::Text { block, text } => {
                let headings = page.headings_over(block as usize).into_iter().map(|heading| {
                    let name = || page.name_of(&page.nodes().all[page.nodes().of_block(heading).start as usize]);
                    names.entry(heading).or_insert_with(|| clip(&name(), MOST_HEADING_CHARS).into_owned()).clone()
                });
                let headings: Vec<_> = headings.collect();
                let collapsed = page.flow.container_of(&page.flow.blocks[block as usize]).fold != Fold::Open;
                let blocked = modal.is_some_and(|modal| !modal.blocks.contains(block as usize));
                for (index, text) in nodes_in(page, block, text, options) {
                    let node =
                        JsonNode { headings: Some(&headings), collapsed, blocked, ..JsonNode::new(page, index, text) };
                    columns.nodes += 1;
                    columns.push(Kind::Text, &node.to_json());
                    // A selector is as long as its element is deep, so JSON can be far larger than the page.
                    page.limits.check(Quantity::OutputBytes, columns.text.len())?;
                }
            }
            Piece::Cut | Piece::CutRows => {}
        }
    }
    Ok(())
}

/// The node at `index` as a JSON object.
pub fn describe(page: &Page, index: usize) -> String {
    JsonNode::new(page, index, page.nodes().all[index].text).to_json()
}

impl JsonNode<'_> {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// The part `text` of the node at `index`, without what depends on its place in the page.
    fn new(page: &Page, index: usize, text: Extent) -> Self {
        let node = &page.nodes().all[index];
        let element = page.dom.node(node.element);
        let words = page.flow.marking_struck(&page.flow.blocks[node.block as usize], text);
        let cells = || words.split(CELL_BREAK).map(normalise).collect::<Vec<_>>();
        let name = match node.role {
            Role::Code => page.flow.str(text).into(),
            Role::Text => normalise(&words),
            Role::Heading if !page.flow.trim(text).is_empty() => normalise(&words),
            Role::Row => cells().join(" | ").into(),
            _ => page.whole_name_of(node),
        };
        let mut state: Map<_, _> = (page.states_of(node, &name).into_iter())
            .map(|state| match state.value {
                StateValue::Flag(flag) => (state.key.into(), flag.into()),
                StateValue::Text(text) => (state.key.into(), text.into()),
                StateValue::List(texts) => (state.key.into(), texts.into()),
            })
            .collect();
        match (node.role, page.flow.blocks[node.block as usize].kind) {
            (Role::Heading, BlockKind::Heading(level)) => _ = state.insert("level".into(), level.into()),
            (Role::Row, kind) => {
                state.insert("header".into(), (kind == BlockKind::HeaderRow).into());
                state.insert("cells".into(), cells().into());
            }
            _ => {}
        }
        let value_of = |key: &str| match key {
            "href" => page.link_target(node.element).or(element.attr_named(key).map(Into::into)),
            _ => element.attr_named(key).map(Into::into),
        };
        // Loose text shares its element with its neighbours, so that element's attributes are not its own.
        let keys =
            ATTRIBUTES.into_iter().filter(|_| node.role != Role::Text || element.child_elements().nth(8).is_none());
        let attributes: Map<_, _> = keys.filter_map(|key| Some((key.into(), value_of(key)?.into()))).collect();
        Self {
            id: page.id_of(index),
            role: node.role.as_str(),
            name: name.into_owned(),
            state,
            attributes,
            selector: page.selector_of(node.element),
            headings: None,
            collapsed: false,
            blocked: false,
        }
    }
}
