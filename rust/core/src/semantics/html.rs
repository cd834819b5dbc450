//! What HTML itself says of its tags and attributes.

use crate::dom::{Attr, Node, Tag};

pub fn heading_rank(tag: Tag) -> Option<u8> {
    [Tag::H1, Tag::H2, Tag::H3, Tag::H4, Tag::H5, Tag::H6]
        .iter()
        .zip(1..)
        .find(|pair| *pair.0 == tag)
        .map(|pair| pair.1)
}

/// <https://html.spec.whatwg.org/#rendering>: the elements that are not inline unless a style says so.
#[rustfmt::skip]
pub fn is_block_tag(tag: Tag) -> bool {
    use Tag::*;
    matches!(
        tag,
        Address | Article | Aside | Blockquote | Body | Caption | Center | Dd | Details | Dialog | Dir | Div | Dl | Dt
            | Fieldset | Figcaption | Figure | Footer | Foreignobject | Form | Frame | H1 | H2 | H3 | H4 | H5 | H6
            | Header | Hgroup | Html | Legend | Li | Listing | Main | Menu | Nav | Ol | P | Plaintext | Pre | Search
            | Section | Summary | Table | Tbody | Td | Text | Tfoot | Th | Thead | Tr | Ul | Xmp
    )
}

/// <https://html.spec.whatwg.org/#rules-for-parsing-integers>: whatever follows the digits is ignored.
pub fn integer(element: Node<'_>, key: Attr) -> Option<i32> {
    let value = element.attr(key)?.trim_ascii_start();
    let sign = usize::from(value.starts_with(['-', '+']));
    value[..sign + value[sign..].bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}
