use semdom_core::dev::aria::{State, StateValue, role};

use crate::inspect;

#[track_caller]
fn assert_states(cases: &[(&str, &str)]) {
    let describe = |State { key, value }| match value {
        StateValue::Flag(flag) => format!("{key}={flag}"),
        StateValue::Text(text) => format!("{key}={text}"),
        StateValue::List(items) => format!("{key}={}", items.join("/")),
    };
    for &(page, expected) in cases {
        let states = inspect(page, |names, element| names.states(element, role(element)));
        assert_eq!(states.into_iter().map(describe).collect::<Vec<_>>().join("; "), expected, "{page}");
    }
}

#[test]
fn values() {
    assert_states(&[
        ("<input it value=Ann required readonly>", "value=Ann; readonly=true; required=true"),
        ("<textarea it>a\nb</textarea>", "value=a\nb"),
        ("<textarea it value=typed>first</textarea>", "value=typed"),
        ("<div it contenteditable>Dear <b>Bo</b></div>", "value=Dear Bo"),
        ("<div it role=slider aria-valuenow=2 aria-valuetext=Medium></div>", "value=Medium"),
        ("<input it type=range value=2 aria-valuetext=Medium>", "value=Medium"),
        ("<input it type=number value=2 aria-valuenow=1>", "value=2"),
        ("<progress it value=3 max=10></progress>", "value=3/10"),
        ("<input it type=submit value=Go>", ""),
        ("<input it type=date>", "type=date"),
    ]);
}

#[test]
fn options() {
    assert_states(&[
        ("<select it><option disabled>Pick<option> S <option>M</select>", "value=S; options=Pick/S/M"),
        ("<select it><optgroup><option selected>S<option selected label=M>x</select>", "value=M; options=S/M"),
        ("<select it multiple><option selected>S<option>M<option selected>L</select>", "value=S, L; options=S/M/L"),
        ("<select it><optgroup disabled><option>S</optgroup><option>M</select>", "value=M; options=S/M"),
        ("<select it size=2><option>S<option hidden>M</select>", "options=S"),
        ("<input it list=l><datalist id=l><option value=Oslo><option>Rome</datalist>", "options=Oslo/Rome"),
    ]);
}

#[test]
fn toggles_are_given_when_false_too() {
    assert_states(&[
        ("<input it type=checkbox value=on>", "checked=false"),
        ("<input it type=radio checked>", "checked=true"),
        ("<div it role=checkbox aria-checked=mixed></div>", "checked=mixed"),
        ("<div it role=switch aria-checked=mixed></div>", "checked=false"),
        ("<button it aria-pressed=false aria-expanded=true></button>", "pressed=false; expanded=true"),
        ("<div it role=tab></div>", "selected=false"),
        ("<details><summary it>x</summary></details>", "expanded=false"),
        ("<a it href=/ aria-current=page></a>", "current=true"),
        ("<a it href=/ aria-current=false></a>", ""),
    ]);
}

#[test]
fn a_disabled_fieldset_spares_its_legend() {
    assert_states(&[
        ("<fieldset disabled><p><button it></button></fieldset>", "disabled=true"),
        ("<fieldset disabled><legend><button it></button></legend></fieldset>", ""),
    ]);
}

#[test]
fn aria_disabled_reaches_the_controls_inside() {
    assert_states(&[("<div role=group aria-disabled=true><p><button it></button></div>", "disabled=true")]);
}

#[test]
fn a_password_is_only_filled() {
    assert_states(&[
        ("<input it type=password aria-label=Password value=hunter2>", "filled=true"),
        ("<input it type=password aria-label=PIN>", "filled=false; type=password"),
        ("<input it type=hidden role=textbox value=hunter2>", "filled=true"),
    ]);
}

#[test]
fn an_invalid_field_gives_its_visible_message() {
    assert_states(&[
        ("<input it aria-invalid=true aria-describedby=e><p id=e>Too short", "invalid=true; error=Too short"),
        ("<input it aria-invalid=true aria-errormessage=e><p id=e hidden>Obey me", "invalid=true"),
        ("<input it aria-invalid=false aria-describedby=e><p id=e>A hint", ""),
    ]);
}

#[test]
fn a_placeholder_is_given_where_it_adds_to_the_name() {
    assert_states(&[
        ("<input it aria-label=Email placeholder=you@example.com>", "placeholder=you@example.com"),
        ("<input it aria-label='Search docs' placeholder='search…'>", ""),
        ("<input it placeholder=Email>", ""),
    ]);
}
