//! The states that an agent needs in order to use a control, and to see what using it did.

use std::borrow::Cow;

use super::drawn::drawn;
use super::mapping::{input_type, summarised};
use super::name::placeholder;
use super::phrase::{clip, collapse};
use super::reader::LABEL_CHARS;
use super::value::{option_label, options, range_value};
use super::widgets::{EditorText, Target, Widget, WidgetKind};
use super::{Names, Role, filled_attr, is_secret, nearby, shown_value};
use crate::dom::{Attr, Node, Tag};

/// Many inputs can share one datalist, so each looks at only this many of its nodes.
const DATALIST_NODES: usize = 64;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct State {
    pub key: &'static str,
    pub value: StateValue,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum StateValue {
    Flag(bool),
    Text(String),
    List(Vec<String>),
}

#[derive(Default)]
struct States(Vec<State>);

impl States {
    fn add(&mut self, key: &'static str, value: Option<StateValue>) {
        self.0.extend(value.map(|value| State { key, value }));
    }

    fn text(&mut self, key: &'static str, text: Option<Cow<str>>) {
        self.add(key, text.map(|text| StateValue::Text(text.into_owned())));
    }

    fn flag(&mut self, key: &'static str, flag: Option<bool>) {
        self.add(key, flag.map(StateValue::Flag));
    }

    /// A flag whose absence says as much as `false` would.
    fn mark(&mut self, key: &'static str, holds: bool) {
        self.flag(key, holds.then_some(true));
    }
}

impl<'a> Names<'a> {
    /// The element's states, in a fixed order. Those that toggle are there when false too; the rest only when true.
    pub fn states(self, node: Node<'a>, role: Role) -> Vec<State> {
        use Attr::{AriaCurrent, AriaDisabled, AriaExpanded, AriaPressed, AriaSelected};
        let may_have_state = node.has_any_attr(&[AriaCurrent, AriaDisabled, AriaExpanded, AriaPressed, AriaSelected]);
        if role == Role::Link && node.tag() == Tag::A && !may_have_state {
            return Vec::new();
        }
        let mut states = States::default();
        let widget = self.references.widget(node).filter(|widget| widget.element == node.id());
        if let Some(widget) = widget {
            return self.widget_states(node, widget, role);
        }
        states.text("value", self.value(node, role));
        states.add("options", self.option_labels(node).filter(|labels| !labels.is_empty()).map(StateValue::List));
        states.add("checked", checked(node, role));
        states.add("pressed", tristate(node, Attr::AriaPressed));
        states.flag("selected", selected(node, role));
        states.flag("expanded", expanded(node));
        states.mark("current", is_set(node, Attr::AriaCurrent));
        states.mark("disabled", is_disabled(node));
        if role.is_field() || input_type(node) == "file" {
            self.add_field_states(node, role, &mut states);
        }
        let target = self.references.widgets().and_then(|widgets| widgets.target(node.id()));
        states.mark("draggable", target == Some(Target::Draggable));
        states.mark("droppable", target == Some(Target::DropZone));
        states.0
    }

    fn widget_states(self, element: Node<'a>, widget: &'a Widget, role: Role) -> Vec<State> {
        const MOST_NODES: usize = 16;
        let (field, mut states) = (element.dom().node(widget.field), States::default());
        let filled = |text: &'a String| Some(Cow::Borrowed(text.as_str())).filter(|text| !text.is_empty());
        match &widget.kind {
            WidgetKind::Select { chosen, placeholder } => {
                // Where the library keeps the list, the native select holds only what was chosen.
                let has_unchosen =
                    |labels: &Vec<String>| labels.len() > 1 && Some(&labels.join(", ")) != chosen.as_ref();
                let typed = shown_value(field).filter(|_| field == element);
                states.text("value", chosen.as_ref().and_then(filled).or(typed.clone()));
                states.text("typed", typed.filter(|typed| chosen.as_ref().is_some_and(|chosen| chosen != typed)));
                states.add("options", self.option_labels(field).filter(has_unchosen).map(StateValue::List));
                let parts = std::iter::once(element).chain(element.descendants()).take(MOST_NODES);
                states.flag("expanded", parts.filter_map(expanded).reduce(|one, other| one || other));
                states.text("placeholder", placeholder.as_ref().and_then(filled).filter(|_| chosen.is_none()));
            }
            WidgetKind::Editor(EditorText::Plain(text) | EditorText::Rich(text)) => states.text("value", filled(text)),
            WidgetKind::Editor(EditorText::Code(_)) => states.text("type", Some("code editor".into())),
        }
        states.mark("disabled", is_disabled(field) || is_disabled(element));
        self.add_field_states(element, role, &mut states);
        // A select's input is read-only where it does not search.
        states.0.retain(|state| state.key != "readonly" || role != Role::Combobox);
        states.0
    }

    /// Whether a field is invalid, and if so what the page says of it, which may be nothing.
    pub fn error(self, node: Node<'a>) -> Option<Option<Cow<'a, str>>> {
        let field = self.references.widget(node).map_or(node, |widget| node.dom().node(widget.field));
        let is_marked = is_set(node, Attr::AriaInvalid) || is_set(field, Attr::AriaInvalid);
        let message = |ids: Option<&'a str>| self.visible_text_of(field, ids.filter(|_| is_marked)?);
        let beside = || {
            node.dom()
                .viewport()
                .and_then(|_| nearby::error(node, self.styles))
                .map(|text| clip(text.into(), LABEL_CHARS))
        };
        // `aria-describedby` often points at the help text, and at the error too or not at all.
        let error = message(field.attr_named("aria-errormessage"))
            .or_else(beside)
            .or_else(|| message(field.attr(Attr::AriaDescribedby)));
        (is_marked || error.is_some()).then_some(error)
    }

    fn add_field_states(self, node: Node<'a>, role: Role, states: &mut States) {
        let is_readonly = node.attr_named("aria-readonly").is_some_and(|value| value.eq_ignore_ascii_case("true"));
        states.mark("readonly", is_readonly || (role.takes_value() && node.has_attr(Attr::Readonly)));
        states.mark("required", node.has_attr(Attr::Required) || node.attr_is(Attr::AriaRequired, "true"));
        let error = self.error(node);
        states.mark("invalid", error.is_some());
        states.flag("filled", is_secret(node).then(|| node.attr(Attr::Value).is_some_and(|value| !value.is_empty())));
        states.text("error", error.flatten());
        let adds_to_name = |hint: &str| {
            let hint = hint.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
            !self.name(node, role).to_lowercase().contains(&hint)
        };
        states.text("placeholder", placeholder(node).filter(|hint| adds_to_name(hint)));
        let kind = input_type(node);
        let needs_type = match kind {
            "color" | "date" | "datetime-local" | "file" | "month" | "time" | "week" => true,
            "password" => adds_to_name(kind),
            _ => false,
        };
        states.text("type", needs_type.then_some(kind.into()));
    }

    fn value(self, node: Node<'a>, role: Role) -> Option<Cow<'a, str>> {
        match (node.tag(), role) {
            _ if is_secret(node) => None,
            (Tag::Input, Role::Button) => shown_value(node).filter(|_| input_type(node) == "file"),
            (Tag::Progress | Tag::Meter, _) => range_value(node).or_else(|| gauge_value(node)),
            (_, Role::Slider | Role::Spinbutton | Role::Progressbar | Role::Meter) => range_value(node),
            (Tag::Input | Tag::Select | Tag::Textarea, _) if role.takes_value() => shown_value(node),
            (_, Role::Textbox | Role::Searchbox | Role::Combobox) => self.visible_text(node),
            _ => None,
        }
    }

    fn option_labels(self, node: Node<'a>) -> Option<Vec<String>> {
        match node.tag() {
            Tag::Select => {
                let is_shown = |option: &Node| !option.has_attr(Attr::Hidden) && !self.starts_hidden(*option);
                Some(options(node).filter(is_shown).filter_map(option_label).map(Cow::into_owned).collect())
            }
            Tag::Input => {
                let list =
                    self.references.by_id(node, node.attr_named("list")?).filter(|list| list.tag() == Tag::Datalist)?;
                let suggestion = |option: Node<'a>| option.attr(Attr::Value).or_else(|| option.first_child()?.text());
                let near = list.descendants().take(DATALIST_NODES).filter(|node| node.tag() == Tag::Option);
                let short = near.filter_map(suggestion).filter(|text| text.len() <= 4 * LABEL_CHARS);
                Some(short.filter_map(collapse).map(|text| clip(text, LABEL_CHARS).into_owned()).collect())
            }
            _ => None,
        }
    }
}

fn gauge_value<'a>(gauge: Node<'a>) -> Option<Cow<'a, str>> {
    let value = collapse(gauge.attr(Attr::Value)?)?;
    Some(match gauge.attr_named("max").and_then(collapse) {
        Some(max) => format!("{value}/{max}").into(),
        None => value,
    })
}

/// Whether an attribute such as `aria-current` holds anything but `false`.
fn is_set(node: Node, key: Attr) -> bool {
    filled_attr(node, key).is_some_and(|value| !["false", "undefined"].iter().any(|no| value.eq_ignore_ascii_case(no)))
}

fn boolean(node: Node, key: Attr) -> Option<bool> {
    if node.attr_is(key, "true") { Some(true) } else { node.attr_is(key, "false").then_some(false) }
}

fn tristate(node: Node, key: Attr) -> Option<StateValue> {
    boolean(node, key)
        .map(StateValue::Flag)
        .or_else(|| node.attr_is(key, "mixed").then(|| StateValue::Text("mixed".into())))
}

fn checked(node: Node, role: Role) -> Option<StateValue> {
    // https://www.w3.org/TR/wai-aria-1.2/#aria-checked
    let may_be_mixed = !matches!(role, Role::Radio | Role::MenuItemRadio | Role::Switch);
    let flag = match input_type(node) {
        _ if may_be_mixed && node.attr_is(Attr::AriaChecked, "mixed") => return tristate(node, Attr::AriaChecked),
        // A script that cancels the click on a concealed input keeps the state in ARIA alone.
        "checkbox" | "radio" => boolean(node, Attr::AriaChecked)
            .filter(|_| node.has_attr(Attr::Role) && node.dom().viewport().is_some() && drawn(node).is_none())
            .or(Some(node.has_attr(Attr::Checked))),
        _ => boolean(node, Attr::AriaChecked).or_else(|| role.is_checkable().then_some(false)),
    };
    flag.map(StateValue::Flag)
}

fn selected(node: Node, role: Role) -> Option<bool> {
    if node.tag() == Tag::Option {
        return Some(node.has_attr(Attr::Selected));
    }
    boolean(node, Attr::AriaSelected).or_else(|| matches!(role, Role::Tab | Role::Option).then_some(false))
}

fn expanded(node: Node) -> Option<bool> {
    summarised(node).map(|details| details.has_attr(Attr::Open)).or_else(|| boolean(node, Attr::AriaExpanded))
}

/// <https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-fe-disabled>
fn is_disabled(node: Node) -> bool {
    let is_marked = |node: Node| node.attr_is(Attr::AriaDisabled, "true");
    // ARIA passes the mark down to links too, but they are too many to walk up from.
    if is_marked(node) || (node.tag() != Tag::A && node.ancestors().any(is_marked)) {
        return true;
    }
    let can_be_disabled =
        matches!(node.tag(), Tag::Button | Tag::Input | Tag::Select | Tag::Textarea | Tag::Option | Tag::Fieldset);
    let disables = |child: Node| {
        let is_disabled_group =
            |parent: Node| matches!(parent.tag(), Tag::Fieldset | Tag::Optgroup) && parent.has_attr(Attr::Disabled);
        child.tag() != Tag::Legend && child.parent().is_some_and(is_disabled_group)
    };
    can_be_disabled && (node.has_attr(Attr::Disabled) || disables(node) || node.ancestors().any(disables))
}
