//! What an element's classes call it. A saved page seldom brings the stylesheet that would show it.

use smallvec::SmallVec;

use crate::base::bytes::Words;
use crate::base::parts::Parts;
use crate::base::text::mentions;
use crate::dom::{ByClassList, Dom, Node, Tag};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Default)]
    pub struct Named: u8 {
        const CODE_BLOCK = 1 << 0;
        /// A name that wrappers of prose have too, such as `highlight`.
        const MAYBE_CODE_BLOCK = 1 << 1;
        const SIGNATURE = 1 << 2;
        /// A forum's posts have a `signature` too.
        const MAYBE_SIGNATURE = 1 << 3;
        const PRICE = 1 << 4;
        const STRUCK = 1 << 5;
    }
}

pub struct ClassNames(ByClassList<Named>);

impl ClassNames {
    pub fn new(dom: &Dom) -> Self {
        Self(ByClassList::new(dom))
    }

    #[inline(always)]
    pub fn of(&mut self, element: Node<'_>) -> Named {
        let may_be_named =
            !matches!(element.tag(), Tag::A | Tag::Li | Tag::Ul | Tag::Img | Tag::Svg | Tag::Button | Tag::I);
        if may_be_named { self.0.get(element, read) } else { Named::empty() }
    }
}

/// Each name that [`read_class`] knows has one of these parts, which few classes have.
static PARTS: Parts =
    Parts::of(&["code", "hlj", "hlig", "lang", "ogr", "agm", "cm-", "w-li", "sig", "roto", "pric", "prin", "rik"]);

#[inline(never)]
fn read(classes: &str) -> Named {
    const MOST_CLASSES: usize = 8;
    const MOST_BYTES: usize = 60;
    if !PARTS.may_be_in(classes) {
        return Named::empty();
    }
    let classes = Words(classes).take(MOST_CLASSES).filter(|class| class.len() <= MOST_BYTES && PARTS.may_be_in(class));
    classes.map(read_class).collect()
}

fn read_class(class: &str) -> Named {
    let letters = class.bytes().filter(u8::is_ascii_alphabetic).map(|letter| letter | 0x20);
    let letters: SmallVec<[u8; 64]> = letters.collect();
    let name = str::from_utf8(&letters).unwrap_or_default();
    match name {
        "sig" | "sigobject" | "memproto" | "funcprototype" => Named::SIGNATURE,
        // One tool calls a signature this, and others the bar above a block of code.
        "codeheader" | "signature" | "prototype" => Named::MAYBE_SIGNATURE,
        "code" | "hljs" | "prettyprint" | "programlisting" | "cmcontent" | "codemirrorcode" | "viewlines" | "wcode" => {
            Named::CODE_BLOCK
        }
        "blockcode" => Named::CODE_BLOCK,
        "highlight" | "fragment" => Named::MAYBE_CODE_BLOCK,
        "strike" | "strikethrough" | "atextstrike" => Named::STRUCK,
        _ if mentions(name, &["membersignature", "methodsignature", "functionsignature", "apisignature"]) => {
            Named::SIGNATURE
        }
        _ if name.ends_with("signature") => Named::MAYBE_SIGNATURE,
        _ if mentions(class, &["code"]) && is_code_block_name(class) => Named::CODE_BLOCK,
        _ if name.starts_with("lang") => Named::MAYBE_CODE_BLOCK,
        _ if ["oldprice", "priceold", "wasprice", "pricewas", "strikeprice", "pricestrike"].contains(&name) => {
            Named::PRICE | Named::STRUCK
        }
        _ if mentions(name, &["price"]) => Named::PRICE,
        _ => Named::empty(),
    }
}

/// Such as `docs-code-block` and `codeBlock_x7Tq`, and not `code-block-title` or a forum's `bbCodeBlock`.
fn is_code_block_name(class: &str) -> bool {
    const NAMES: [&str; 8] =
        ["codeblock", "sourcecode", "codehilite", "codebox", "codelisting", "codesnippet", "codesample", "codeexample"];
    let name =
        class.to_ascii_lowercase().replace("code-", "code").replace("code_", "code").replace("source-", "source");
    NAMES.iter().filter_map(|known| name.split_once(known)).any(|(before, after)| {
        let is_hash = after.starts_with('_') && after.contains(|c: char| c.is_ascii_digit());
        !before.ends_with(char::is_alphabetic)
            && (is_hash || matches!(after.trim_start_matches(['-', '_']), "" | "content" | "body"))
    })
}
