use semdom_core::dev::aria::{Role, role};

use crate::inspect;

#[track_caller]
fn assert_roles(cases: &[(&str, Role)]) {
    for &(page, expected) in cases {
        assert_eq!(inspect(page, |_, element| role(element)), expected, "{page}");
    }
}

#[test]
fn native_elements() {
    assert_roles(&[
        ("<a it href=''>x</a>", Role::Link),
        ("<a it name=top>x</a>", Role::Generic),
        ("<details><summary it>x</summary></details>", Role::Button),
        ("<details><summary>x</summary><summary it>y</summary></details>", Role::Generic),
        ("<article><summary it>x</summary></article>", Role::Generic),
        ("<select it></select>", Role::Combobox),
        ("<select it size=3></select>", Role::Listbox),
        ("<select it multiple></select>", Role::Listbox),
        ("<form it></form>", Role::Form),
        ("<img it alt=''>", Role::Presentation),
        ("<img it>", Role::Image),
        ("<svg it></svg>", Role::Generic),
        ("<svg it><title>Logo</title></svg>", Role::Image),
        ("<svg><a it xlink:href=/x></a></svg>", Role::Link),
        ("<table><tr><th it>a<td>b</table>", Role::RowHeader),
        ("<table><tr><th it>a<th>b</table>", Role::ColumnHeader),
    ]);
}

#[test]
fn input_types() {
    assert_roles(&[
        ("<input it>", Role::Textbox),
        ("<input it type=unheard-of>", Role::Textbox),
        ("<input it type=SEARCH>", Role::Searchbox),
        ("<input it type=email list=l>", Role::Combobox),
        ("<input it type=number>", Role::Spinbutton),
        ("<input it type=range>", Role::Slider),
        ("<input it type=date>", Role::Textbox),
        ("<input it type=file>", Role::Button),
        ("<input it type=hidden>", Role::Generic),
    ]);
}

#[test]
fn landmarks_depend_on_their_place() {
    assert_roles(&[
        ("<div><header it></header></div>", Role::Banner),
        ("<article><header it></header></article>", Role::Generic),
        ("<div role=main><footer it></footer></div>", Role::Generic),
        ("<div role=region aria-label=Plans><footer it></footer></div>", Role::Generic),
        ("<header it role=sectionheader></header>", Role::Generic),
        ("<main><aside it></aside></main>", Role::Complementary),
        ("<article><aside it></aside></article>", Role::Generic),
        ("<section it></section>", Role::Generic),
        ("<section it aria-label=Plans></section>", Role::Region),
    ]);
}

#[test]
fn declared_roles() {
    assert_roles(&[
        ("<div it role='bogus TAB link'></div>", Role::Tab),
        ("<h2 it role=bogus></h2>", Role::Heading),
        ("<div it role=treegrid></div>", Role::Table),
        ("<table it role=none></table>", Role::Presentation),
        ("<button it role=presentation></button>", Role::Button),
        ("<div it contenteditable></div>", Role::Textbox),
        ("<div it contenteditable=false></div>", Role::Generic),
        ("<div it aria-live=polite></div>", Role::Status),
        ("<div it aria-live=off></div>", Role::Generic),
        ("<button it aria-live=polite></button>", Role::Button),
    ]);
}

#[test]
fn a_native_control_stays_a_control() {
    assert_roles(&[
        ("<input it role=search>", Role::Textbox),
        ("<a it href=/ role=listitem></a>", Role::Link),
        ("<button it role=group></button>", Role::Button),
        ("<a it href=/ role=tab></a>", Role::Tab),
        ("<a it href=/ role=row></a>", Role::Row),
    ]);
}

#[test]
fn tokens_and_labels_agree() {
    for &role in Role::ALL {
        assert_eq!(Role::from_token(role.as_str()), Some(role));
    }
    assert_eq!((Role::MenuItem.label(), Role::MenuItem.as_str()), ("MenuItem", "menuitem"));
}
