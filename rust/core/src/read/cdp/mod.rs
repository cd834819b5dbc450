//! The result of the Chrome DevTools Protocol's `DOMSnapshot.captureSnapshot`. See docs/snapshots.md.

mod check;
mod clickable;
mod columns;
mod controls;
mod escapes;
mod format;
mod json;
mod modal;
mod other_json;
mod scopes;
mod table;
mod tree;

use std::collections::VecDeque;

use columns::Strings;
use format::File;
pub(crate) use other_json::{looks_like_json, reply_data};
use rustc_hash::{FxHashMap, FxHashSet};
use table::StringTable;

use super::document::{Document, is_address};
use crate::base::{Error, Limits, Quantity, Result};
use crate::dom::{self, COMPUTED_STYLES, Dom, Listeners, SavedIds, SourceKey};

/// The newest version of semdom's own saved form, which is written under the key `semdom`.
pub const FORMAT_VERSION: u32 = 1;

/// One call's result: a process's documents, the first of which holds the others in its frames.
struct ProcessCapture {
    documents: Vec<format::Document>,
    strings: Strings,
    /// By backend node id.
    listeners: FxHashMap<u32, Listeners>,
}

struct Snapshot<'a> {
    json: &'a str,
    /// The page's own capture, then those of the frames in other processes.
    captures: Vec<ProcessCapture>,
    /// The frame id and backend node id of the element that holds each of those frames.
    owners: Vec<(String, u32)>,
    style_names: Option<Vec<String>>,
    ids: Option<SavedIds>,
}

/// `limit` bounds the page's text, which can far exceed the file's because nodes share their strings.
pub(crate) fn read(json: &str, limits: Limits) -> Result<Document> {
    let snapshot = Snapshot::parse(json)?;
    let mut dom = snapshot.build(limits)?;
    dom.limit_depth();
    dom.set_interaction(&clickable::find(&dom), modal::find(&dom));
    let page = &snapshot.captures[0];
    let url = page.documents[0].url.map(|url| page.strings.get(json, url)).filter(|url| is_address(url));
    Ok(Document { dom, url: url.map(Into::into), stylesheets: FxHashMap::default(), is_all_content: false })
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("the snapshot is damaged: {cause}"))
}

impl<'a> Snapshot<'a> {
    fn parse(json: &'a str) -> Result<Self> {
        let mut file: File<File<()>> = json::read(json).map_err(|at| other_json::explain(json, Some(at)))?;
        if let Some(inner) = file.result.take() {
            (file.documents, file.strings) = (inner.documents, inner.strings);
            file.semdom = file.semdom.or(inner.semdom);
            file.computed_styles = file.computed_styles.or(inner.computed_styles);
            file.frames.extend(inner.frames);
            file.ids = file.ids.or(inner.ids);
        }
        let (Some(documents), Some(strings), ..=FORMAT_VERSION) =
            (file.documents, file.strings, file.semdom.unwrap_or(0))
        else {
            return Err(other_json::explain(json, None));
        };
        let mut snapshot = Self {
            json,
            captures: vec![ProcessCapture { documents, strings, listeners: file.listeners.by_node() }],
            owners: Vec::new(),
            style_names: file.computed_styles.filter(|names| !names.is_empty()),
            ids: file.ids,
        };
        for frame in file.frames {
            snapshot.owners.push((frame.owner_frame_id, frame.owner_backend_node_id));
            snapshot.captures.push(ProcessCapture {
                documents: frame.documents,
                strings: frame.strings,
                listeners: frame.listeners.by_node(),
            });
        }
        snapshot.check()?;
        Ok(snapshot)
    }

    fn check(&self) -> Result<()> {
        for capture in &self.captures {
            if capture.documents.is_empty() {
                return Err(damaged("it has no documents"));
            }
            for (index, document) in capture.documents.iter().enumerate() {
                check::document(self.json, document, capture, self.style_names.as_ref().map(Vec::len))
                    .map_err(|cause| damaged(format_args!("in document {index}, {cause}")))?;
            }
        }
        self.ids.as_ref().map_or(Ok(()), SavedIds::check).map_err(damaged)
    }

    fn build(&self, limits: Limits) -> Result<Dom> {
        let (mut dom, mut facts) = (Dom::new(String::new().into(), limits), dom::Capture::default());
        let mut tables: Vec<_> =
            self.captures.iter().map(|capture| StringTable::new(self.json, &capture.strings)).collect();
        let names = self.style_names.as_deref().unwrap_or_default();
        let style_columns: Vec<_> =
            COMPUTED_STYLES.iter().map(|known| names.iter().position(|name| name == known)).collect();
        let page = &self.captures[0];
        let page_base = page.documents[0].base_url.map(|url| page.strings.get(self.json, url)).unwrap_or_default();
        let mut room = limits.most(Quantity::Bytes);

        let joined: FxHashMap<_, _> = (self.owners.iter().zip(1..))
            .map(|(&(ref frame_id, backend_node_id), capture)| (SourceKey { frame_id, backend_node_id }, capture))
            .collect();
        let mut placed = FxHashSet::default();
        let mut waiting = VecDeque::from([(0, 0, None)]);
        while let Some((capture, index, owner)) = waiting.pop_front() {
            if !placed.insert((capture, index)) {
                return Err(damaged(format_args!("the frames form a cycle, or share document {index}")));
            }
            let document = &self.captures[capture].documents[index];
            let builder = tree::TreeBuilder {
                dom: &mut dom,
                facts: &mut facts,
                table: &mut tables[capture],
                document,
                listeners: &self.captures[capture].listeners,
                style_columns: &style_columns,
                known_styles: vec![None; document.layout.styles.distinct.len()],
                page_base: &page_base,
                room: &mut room,
            };
            for (element, content) in builder.build(owner).ok_or_else(|| limits.exceeded(Quantity::Bytes))? {
                match (content, facts.source_key(element).and_then(|key| joined.get(&key))) {
                    (Some(index), _) => waiting.push_back((capture, index, Some(element))),
                    (None, Some(&capture)) => waiting.push_back((capture, 0, Some(element))),
                    (None, None) => {}
                }
            }
        }
        facts.saved_ids = self.ids.clone();
        dom.set_capture(facts);
        Ok(dom)
    }
}
