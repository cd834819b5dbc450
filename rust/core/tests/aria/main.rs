//! Roles, names and states. In each page, the element under test has the attribute `it`.

mod names;
mod roles;
mod states;

use semdom_core::dev::Node;
use semdom_core::dev::aria::{Names, References};
use semdom_core::dev::{html, resolve_styles};

fn inspect<T>(page: &str, look: impl for<'a> FnOnce(Names<'a>, Node<'a>) -> T) -> T {
    let dom = html::parse(page.to_owned());
    let (styles, index) = (resolve_styles(&dom, &|_| None), References::default());
    let element =
        dom.root().descendants().find(|node| node.attr_named("it").is_some()).expect("an element marked `it`");
    look(Names::new(&styles, &index), element)
}
