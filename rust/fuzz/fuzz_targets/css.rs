//! Any text works as a stylesheet, a `style` attribute and a selector.
#![no_main]

use semdom_core::Selector;
use semdom_core::dev::{html, resolve_styles};

const BODY: &str = "<div id=a class='a b md:c'><p lang=en>x<a href=#a>y</a><input type=checkbox checked></p>\
    <ul><li>1<li class=b>2</ul><x-y><template shadowrootmode=open><slot></slot></template><i>z</i></x-y></div>";

libfuzzer_sys::fuzz_target!(|css: &str| {
    let inline = css.replace('"', "&quot;");
    let dom = html::parse(format!("<link rel=stylesheet href=a.css>{BODY}<p style=\"{inline}\">w"));
    resolve_styles(&dom, &|_| Some(css.to_owned()));
    if let Ok(selector) = Selector::parse(css) {
        _ = selector.select(&dom);
    }
});
