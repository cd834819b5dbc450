//! What an element's classes call it. A saved page seldom brings the stylesheet that would show it.

use crate::base::text::mentions;
use crate::dom::{Dom, Node, Tag};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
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

/// The answer for each distinct `class` attribute, worked out when it is first met.
pub struct ClassNames(Vec<Option<Named>>);

impl ClassNames {
    pub fn new(dom: &Dom) -> Self {
        Self(vec![None; dom.class_lists().len()])
    }

    #[inline(always)]
    pub fn of(&mut self, element: Node<'_>) -> Named {
        let may_be_named =
            !matches!(element.tag(), Tag::A | Tag::Li | Tag::Ul | Tag::Img | Tag::Svg | Tag::Button | Tag::I);
        element
            .class_list()
            .filter(|_| may_be_named)
            .map_or(Named::empty(), |list| *self.0[list.index()].get_or_insert_with(|| read(element)))
    }
}

fn read(element: Node<'_>) -> Named {
    const MOST_CLASSES: usize = 8;
    const MOST_BYTES: usize = 60;
    let classes = element.classes().take(MOST_CLASSES).filter(|class| class.len() <= MOST_BYTES && may_matter(class));
    classes.map(read_class).collect()
}

/// A quick test that few classes pass: whether one holds a part of a name that [`read_class`] knows.
fn may_matter(class: &str) -> bool {
    let mut last = 0_u32;
    class.bytes().any(|byte| {
        last = last << 8 | u32::from(byte | 0x20);
        let part = &last.to_be_bytes();
        matches!(part, b"code" | b"hljs" | b"high" | b"lang" | b"prog" | b"pret" | b"frag" | b"cm-c" | b"w-li")
            || matches!(part, [_, b's', b'i', b'g'] | b"prot" | b"pric" | b"stri")
    })
}

fn read_class(class: &str) -> Named {
    let name: String = class.chars().filter(char::is_ascii_alphabetic).map(|c| c.to_ascii_lowercase()).collect();
    match name.as_str() {
        "sig" | "sigobject" | "memproto" | "funcprototype" => Named::SIGNATURE,
        // One tool calls a signature this, and others the bar above a block of code.
        "codeheader" | "signature" | "prototype" => Named::MAYBE_SIGNATURE,
        "code" | "hljs" | "prettyprint" | "programlisting" | "cmcontent" | "codemirrorcode" | "viewlines" | "wcode" => {
            Named::CODE_BLOCK
        }
        "blockcode" => Named::CODE_BLOCK,
        "highlight" | "fragment" => Named::MAYBE_CODE_BLOCK,
        "strike" | "strikethrough" | "atextstrike" => Named::STRUCK,
        _ if mentions(&name, &["membersignature", "methodsignature", "functionsignature", "apisignature"]) => {
            Named::SIGNATURE
        }
        _ if name.ends_with("signature") => Named::MAYBE_SIGNATURE,
        _ if is_code_block_name(class) => Named::CODE_BLOCK,
        _ if name.starts_with("lang") => Named::MAYBE_CODE_BLOCK,
        _ if ["oldprice", "priceold", "wasprice", "pricewas", "strikeprice", "pricestrike"]
            .contains(&name.as_str()) =>
        {
            Named::PRICE | Named::STRUCK
        }
        _ if name.contains("price") => Named::PRICE,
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
