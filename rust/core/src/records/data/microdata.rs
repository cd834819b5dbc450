//! Microdata in the shape of JSON-LD: <https://html.spec.whatwg.org/multipage/microdata.html>.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use crate::base::text::normalise;
use crate::dom::{Attr, Node, NodeId, Tag};
use crate::page::Page;

const MOST_DEPTH: usize = 24;

/// Adds the top-level items to `objects`. False if some of them had to be left out.
pub fn read(page: &Page, objects: &mut Vec<Value>) -> bool {
    let dom = &page.dom;
    if dom.elements_among([], [Attr::Itemprop]).next().is_none() {
        return true;
    }
    // Nested properties each repeat their text, and `itemref` repeats items, so output could outgrow any page.
    let budget = 8 * (dom.source().len() + dom.node_count()) + 100_000;
    let mut reader = Reader { page, budget, is_whole: true, open: Vec::new(), by_id: OnceCell::new() };
    let is_top = |item: &Node<'_>| !item.has_attr(Attr::Itemprop) || !item.ancestors().any(is_item);
    for item in dom.elements_among([], [Attr::Other]).filter(|&element| is_item(element)).filter(is_top) {
        if item.is_in_page(&[Tag::Iframe, Tag::Frame]) {
            objects.push(reader.item(item));
        }
    }
    reader.is_whole
}

fn is_item(element: Node<'_>) -> bool {
    element.has_attr(Attr::Other) && element.attr_names().any(|name| name == "itemscope")
}

struct Reader<'a> {
    page: &'a Page,
    /// In nodes visited and bytes written.
    budget: usize,
    is_whole: bool,
    /// The items that are being read, outermost first.
    open: Vec<NodeId>,
    by_id: OnceCell<FxHashMap<&'a str, NodeId>>,
}

impl<'a> Reader<'a> {
    fn spend(&mut self, cost: usize) -> bool {
        self.budget = self.budget.saturating_sub(cost);
        self.is_whole &= self.budget > 0;
        self.budget > 0
    }

    fn item(&mut self, item: Node<'a>) -> Value {
        let mut object = Map::new();
        for kind in item.attr_named("itemtype").unwrap_or_default().split_ascii_whitespace() {
            let (context, name) = kind.rsplit_once(['/', '#']).unwrap_or(("", kind));
            if !context.is_empty() {
                object.entry("@context").or_insert_with(|| context.into());
            }
            add(&mut object, "@type", name.into());
        }
        if let Some(id) = item.attr_named("itemid") {
            object.insert("@id".to_owned(), id.trim().into());
        }
        self.open.push(item.id());
        let referred: Vec<Node<'a>> = item
            .attr_named("itemref")
            .unwrap_or_default()
            .split_ascii_whitespace()
            .filter_map(|id| self.with_id(id))
            .collect();
        for root in item.child_elements().chain(referred) {
            let mut next = Some(root);
            while let Some(node) = next.filter(|_| self.spend(1)) {
                for name in node.attr(Attr::Itemprop).unwrap_or_default().split_ascii_whitespace() {
                    self.value(node).into_iter().for_each(|value| add(&mut object, name, value));
                }
                let is_apart = is_item(node) || matches!(node.tag(), Tag::Template | Tag::Iframe);
                next = node.first_child().filter(|_| !is_apart).or_else(|| node.next_outside(root));
            }
        }
        self.open.pop();
        Value::Object(object)
    }

    fn with_id(&self, id: &str) -> Option<Node<'a>> {
        let dom = &self.page.dom;
        let by_id = self.by_id.get_or_init(|| {
            let mut by_id = FxHashMap::default();
            for element in dom.elements_among([], [Attr::Id]) {
                by_id.entry(element.attr(Attr::Id).unwrap_or_default()).or_insert(element.id());
            }
            by_id
        });
        by_id.get(id).map(|&element| dom.node(element))
    }

    /// <https://html.spec.whatwg.org/multipage/microdata.html#values>. Search engines read `content` on any element.
    fn value(&mut self, element: Node<'a>) -> Option<Value> {
        if is_item(element) {
            self.is_whole &= self.open.len() < MOST_DEPTH;
            return (self.open.len() < MOST_DEPTH && !self.open.contains(&element.id()) && self.spend(16))
                .then(|| self.item(element));
        }
        let address = |name| Some(self.page.resolve(element.attr_named(name).unwrap_or_default().trim()).into_owned());
        let written = element.attr(Attr::Content).map(str::to_owned).or_else(|| match element.tag() {
            Tag::A | Tag::Area | Tag::Link => address("href"),
            Tag::Audio | Tag::Embed | Tag::Iframe | Tag::Img | Tag::Source | Tag::Track | Tag::Video => address("src"),
            Tag::Object => address("data"),
            Tag::Data | Tag::Meter => element.attr(Attr::Value).map(str::to_owned),
            Tag::Time => element.attr(Attr::Datetime).map(str::to_owned),
            _ => None,
        });
        let text = written.unwrap_or_else(|| self.text_of(element));
        self.spend(text.len() + 16).then(|| normalise(&text).into())
    }

    fn text_of(&mut self, element: Node<'a>) -> String {
        let mut text = String::new();
        for node in element.descendants() {
            if !self.spend(1) {
                break;
            }
            match node.tag() {
                Tag::Br | Tag::P | Tag::Div | Tag::Li | Tag::Td => text.push(' '),
                _ if node.parent().is_some_and(|parent| matches!(parent.tag(), Tag::Script | Tag::Style)) => {}
                _ => text.push_str(node.text().unwrap_or_default()),
            }
        }
        text
    }
}

/// A property that is given twice has a list of values.
fn add(object: &mut Map<String, Value>, name: &str, value: Value) {
    match object.get_mut(name) {
        None => _ = object.insert(name.to_owned(), value),
        Some(Value::Array(values)) => values.push(value),
        Some(first) => *first = Value::Array(vec![first.take(), value]),
    }
}
