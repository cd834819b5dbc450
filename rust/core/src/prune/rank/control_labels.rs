//! What controls say outside the page's text: their names, placeholders, options and addresses.

use crate::base::bytes::ByteSet;
use crate::dom::{Attr, Node, Tag};
use crate::flatten::Extent;
use crate::page::{Page, SemanticNode};
use crate::prune::matcher::{Hit, Matcher};
use crate::prune::units::Unit;
use crate::semantics::aria::Role;

/// How much a match counts in each place, where one in the text counts 1.
const IN_ATTRIBUTE: f32 = 0.7;
const IN_ADDRESS: f32 = 0.55;
const IN_IMAGE: f32 = 0.5;
const MOST_LABEL_BYTES: usize = 2000;

struct Labels {
    text: String,
    /// Each label with its unit and weight.
    spans: Vec<(Extent, u32, f32)>,
}

/// The hits in every unit's labels. Their `span` is the unit, and their `text` is empty.
pub(super) fn find(page: &Page, units: &[Unit], matcher: &Matcher) -> Vec<Hit> {
    let marks = page.flow.marks.len();
    let mut labels = Labels { text: String::with_capacity(marks * 32), spans: Vec::with_capacity(marks * 2) };
    let mut unit = 0;
    for node in page.nodes().all.iter().filter(|node| node.mark.is_some()) {
        while unit + 1 < units.len() && units[unit].text.end <= node.text.start {
            unit += 1;
        }
        labels.describe(page, node, unit as u32);
    }
    let hits = matcher.find(&labels.text, labels.spans.iter().map(|span| span.0));
    let in_unit = |hit: Hit| {
        let (_, unit, weight) = labels.spans[hit.span as usize];
        Hit { span: unit, strength: hit.strength * weight, text: Extent::default(), ..hit }
    };
    hits.into_iter().map(in_unit).collect()
}

impl Labels {
    fn describe(&mut self, page: &Page, node: &SemanticNode, unit: u32) {
        let element = page.dom.node(node.element);
        let mut add = |label: Option<&str>, weight: f32| self.add(label.unwrap_or_default(), unit, weight);
        if node.role == Role::Image {
            return add(element.attr(Attr::Alt), IN_IMAGE);
        }
        let is_wordless = || !page.flow.str(node.text).contains(char::is_alphanumeric);
        if node.role.is_field() || element.has_attr(Attr::AriaLabel) || is_wordless() {
            add(Some(&page.name_of(node)), 1.0);
        }
        add(element.attr(Attr::Title), IN_ATTRIBUTE);
        if node.role == Role::Link {
            return add(element.attr(Attr::Href).map(telling_part), IN_ADDRESS);
        }
        if node.role.is_field() {
            add(element.attr(Attr::Placeholder), 1.0);
            add(element.attr(Attr::Type).filter(|&kind| kind != "text"), 1.0);
            add(element.attr(Attr::Autocomplete), IN_ATTRIBUTE);
            let options = element.descendants().filter(|_| element.tag() == Tag::Select).take(MOST_LABEL_BYTES);
            options.filter_map(Node::text).for_each(|option| add(Some(option), IN_ATTRIBUTE));
        }
        add(element.attr(Attr::Name), IN_ADDRESS);
        add(element.attr(Attr::Id), IN_ADDRESS);
    }

    fn add(&mut self, label: &str, unit: u32, weight: f32) {
        if (1..MOST_LABEL_BYTES).contains(&label.len()) {
            self.spans.push((Extent::new(self.text.len(), self.text.len() + label.len()), unit, weight));
            self.text.extend([label, " "]);
        }
    }
}

/// The end of an address's path, or its host if it has no path.
fn telling_part(href: &str) -> &str {
    let path = href[..ByteSet::of(b"?").find(href.as_bytes()).unwrap_or(href.len())].trim_end_matches('/');
    &path[memchr::memrchr(b'/', path.as_bytes()).map_or(0, |slash| slash + 1)..]
}
