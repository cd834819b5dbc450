//! A name for a control that has none, from the hints that its markup gives.

use super::drawn::scripted_tooltip;
use super::mapping::{input_type, svg_title};
use super::phrase::clip;
use super::widgets::WidgetKind;
use super::{Names, nearby, role};
use crate::dom::{Attr, Node, Tag};

/// An icon is among the first nodes of its control.
const ICON_NODES: usize = 24;
const HINT_BYTES: usize = 120;
const NAME_CHARS: usize = 40;

/// The words that mark a class as an icon's, as in `fa-search` and `close-icon`.
#[rustfmt::skip]
const ICON_WORDS: &[&str] = &[
    "bi", "bx", "codicon", "dashicons", "fa", "feather", "genericon", "glyphicon", "ico", "icon", "icons", "ion",
    "lucide", "mdi", "octicon", "ri", "ti",
];

/// Words that say how an icon is drawn or that a control is one, and nothing of what it does.
#[rustfmt::skip]
const FILLER_WORDS: &[&str] = &[
    "alt", "black", "brands", "btn", "button", "container", "default", "duotone", "fill", "filled", "font", "fw",
    "image", "img", "inline", "inner", "js", "large", "lg", "light", "line", "link", "material", "md", "medium", "only",
    "outline", "outlined", "regular", "round", "rounded", "sharp", "size", "sm", "small", "solid", "sprite", "square",
    "svg", "symbols", "thin", "white", "wrap", "wrapper", "xl", "xs",
];

/// Words that say what a control does, wherever in its classes they stand.
#[rustfmt::skip]
const ACTION_WORDS: &[&str] = &[
    "back", "burger", "cart", "close", "copy", "delete", "dismiss", "download", "edit", "hamburger", "logo", "next",
    "pause", "play", "prev", "previous", "print", "remove", "search", "share", "submit", "toggle", "toggler",
    "wishlist",
];

impl<'a> Names<'a> {
    /// A stand-in for a missing name, from the control's icon, test id, `name`, `id` or `href`. May be empty.
    pub fn guessed_name(self, node: Node<'a>) -> String {
        let parts =
            || std::iter::once(node).chain(node.descendants().take(ICON_NODES)).filter(|part| part.is_element());
        let attribute = |name| node.attr_named(name).and_then(words);
        let choice = || attribute("value").filter(|_| matches!(input_type(node), "checkbox" | "radio"));
        let widget = self.references.widget(node).filter(|widget| widget.element == node.id());
        let is_field = node.dom().viewport().is_some() && (widget.is_some() || role(node).is_field());
        let outer = widget.map_or(node, |widget| node.dom().node(widget.root));
        let beside = is_field.then(|| nearby::label(outer, role(node).is_checkable(), self.styles)).flatten();
        // Other words beside a native field are printed anyway, and its `name` adds to them.
        let (first, last) = match beside {
            Some(label) if label.is_label_element || widget.is_some() || role(node).is_checkable() => {
                (Some(label.text), None)
            }
            beside => (None, beside.map(|label| label.text)),
        };
        if let Some(widget) = widget {
            let field = node.dom().node(widget.field);
            let hint = |name| node.attr_named(name).or_else(|| field.attr_named(name));
            let kind = || match &widget.kind {
                WidgetKind::Editor(_) => Some("editor".into()),
                WidgetKind::Select { placeholder, .. } => placeholder.clone(),
            };
            let name = first
                .or_else(|| hint("data-placeholder").map(Into::into))
                .or_else(|| hint("name").and_then(words))
                .or_else(kind)
                .or_else(|| hint("id").and_then(words));
            return clip(name.unwrap_or_default().into(), NAME_CHARS).into_owned();
        }
        let name = first
            .or_else(|| parts().find_map(scripted_tooltip).map(Into::into))
            .or_else(|| parts().find_map(icon_name))
            .or_else(|| parts().find_map(icon_class))
            .or_else(|| parts().find_map(image_name))
            .or_else(|| {
                ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"].into_iter().find_map(attribute)
            })
            .or_else(|| match (attribute("name"), choice()) {
                (Some(name), Some(choice)) => Some(format!("{name} {choice}")),
                (name, choice) => name.or(choice),
            })
            .or_else(|| attribute("id"))
            .or_else(|| node.attr(Attr::Href).and_then(destination))
            .or_else(|| parts().find_map(action_class))
            .or(last)
            .or_else(|| node.dom().is_captured().then(|| last_resort(node))?);
        clip(name.unwrap_or_default().into(), NAME_CHARS).into_owned()
    }
}

/// Whether the element's text is the name of a glyph, which an icon font draws in its place.
pub(super) fn is_ligature_icon(node: Node) -> bool {
    node.classes().any(|class| class.starts_with("material-icons") || class.starts_with("material-symbols"))
}

/// An agent must tell a page's controls apart, as it must the swatches of a palette.
fn last_resort(node: Node) -> Option<String> {
    let value = node.attr_named("data-value").map(str::trim).filter(|value| (1..=NAME_CHARS).contains(&value.len()));
    let handle = || node.classes().find(|class| class.ends_with("handle")).and_then(words);
    value.map(Into::into).or_else(handle).or_else(|| node.classes().filter_map(words).last())
}

/// The name that an icon gives itself.
fn icon_name(part: Node) -> Option<String> {
    let hint = match part.tag() {
        Tag::Use => part.attr(Attr::Href).or_else(|| part.attr_named("xlink:href"))?.rsplit('#').next(),
        Tag::Svg => svg_title(part).or_else(|| part.attr(Attr::DataTestid)),
        _ if is_ligature_icon(part) => part.first_child()?.text(),
        Tag::Other if part.name().ends_with("-icon") => part.attr(Attr::Name).or_else(|| part.attr_named("icon")),
        _ => None,
    };
    hint.or_else(|| part.attr_named("data-icon")).and_then(words)
}

fn icon_class(part: Node) -> Option<String> {
    let is_icon =
        |class: &&str| !class.contains([':', '[']) && class.split(['-', '_']).any(|word| ICON_WORDS.contains(&word));
    // The particular class follows the general ones, as in `social-icon icon-github`.
    part.classes().filter(is_icon).filter_map(words).last()
}

fn action_class(part: Node) -> Option<String> {
    let is_action = |class: &&str| class.split(['-', '_']).any(|word| ACTION_WORDS.contains(&word));
    part.classes().filter(is_action).find_map(words)
}

fn image_name(part: Node) -> Option<String> {
    let source = part.attr(Attr::Src).filter(|source| !source.starts_with("data:"))?;
    words(file_stem(source.split(['?', '#']).next()?))
}

fn file_stem(path: &str) -> &str {
    let file = path.trim_end_matches('/').rsplit('/').next().unwrap_or_default();
    file.split('.').next().unwrap_or_default()
}

/// Where a link leads, in a few words.
fn destination(href: &str) -> Option<String> {
    let href = href.trim();
    if let Some(fragment) = href.strip_prefix('#') {
        return words(fragment);
    }
    let address = href.split(['?', '#']).next()?;
    let (host, path) = match (address.split_once("//"), address.split_once(':')) {
        (Some((_, rest)), _) => rest.split_once('/').unwrap_or((rest, "")),
        (_, Some(("mailto" | "tel", target))) => return Some(target.split_whitespace().collect()),
        (_, Some(_)) => return None,
        _ if address == "/" => return Some("home".into()),
        _ => ("", address),
    };
    // What comes before an `@` is a user's name and password.
    let host = host.rsplit('@').next()?.trim_start_matches("www.");
    words(file_stem(path)).or_else(|| host.split_whitespace().next().map(str::to_owned))
}

/// The words of an identifier that mean something: `cartIcon-24` gives `cart`.
fn words(identifier: &str) -> Option<String> {
    if identifier.len() > HINT_BYTES {
        return None;
    }
    let mut spaced = String::new();
    // A piece with digits inside it is a hash or a size.
    let pieces = identifier.split(|c: char| !c.is_alphanumeric()).map(|piece| piece.trim_end_matches(char::is_numeric));
    for piece in pieces.filter(|piece| !piece.contains(char::is_numeric)) {
        let mut after_lower = true;
        spaced.push(' ');
        for c in piece.chars() {
            if after_lower && c.is_uppercase() {
                spaced.push(' ');
            }
            after_lower = c.is_lowercase();
            spaced.extend(c.to_lowercase());
        }
    }
    let says_something = |word: &&str| !ICON_WORDS.contains(word) && !FILLER_WORDS.contains(word);
    let kept: Vec<_> = spaced.split_whitespace().filter(says_something).collect();
    (kept.iter().any(|word| word.len() > 2) || kept == ["x"]).then(|| kept.join(" "))
}
