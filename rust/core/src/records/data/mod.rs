//! What a page declares for machines, in JSON-LD and microdata.

mod microdata;

use serde_json::Value;

use crate::dom::{Attr, Tag};
use crate::page::Page;
use crate::semantics::metadata::{MAX_JSON_LD_BYTES, parse_json_ld};

impl Page {
    /// The top-level objects, those of JSON-LD first, and whether all could be read.
    pub fn declared_data(&self) -> (Vec<Value>, bool) {
        let dom = &self.dom;
        let is_linked_data = |kind: &str| {
            kind.split(';').next().is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/ld+json"))
        };
        let scripts =
            dom.elements_among([Tag::Script], []).filter(|script| script.attr(Attr::Type).is_some_and(is_linked_data));
        let (mut objects, mut is_whole, mut room) = (Vec::new(), true, MAX_JSON_LD_BYTES);
        for script in scripts.filter(|script| script.is_in_page(&[Tag::Iframe, Tag::Frame])) {
            let json = script.text_content();
            let values = parse_json_ld(&json, &mut room);
            is_whole &= !values.is_empty() || json.trim().is_empty();
            values.into_iter().for_each(|value| add_objects(value, None, &mut objects, &mut room));
        }
        is_whole &= microdata::read(self, &mut objects) && room > 0;
        (objects, is_whole)
    }
}

/// A list or a `@graph` only wraps objects. Each takes the context of its graph, while there is `room` for copies.
fn add_objects(value: Value, context: Option<&Value>, objects: &mut Vec<Value>, room: &mut usize) {
    match value {
        Value::Array(values) => values.into_iter().for_each(|value| add_objects(value, context, objects, room)),
        Value::Object(mut object)
            if object.contains_key("@graph") && object.keys().all(|key| matches!(&**key, "@graph" | "@context")) =>
        {
            let graph = object.remove("@graph").unwrap_or_default();
            add_objects(graph, object.get("@context").or(context), objects, room);
        }
        Value::Object(mut object) => {
            if let Some(context) = context.filter(|_| *room > 0 && !object.contains_key("@context")) {
                *room = room.saturating_sub(context.to_string().len());
                object.shift_insert(0, "@context".to_owned(), context.clone());
            }
            objects.push(Value::Object(object));
        }
        _ => {}
    }
}
