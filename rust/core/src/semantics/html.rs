//! What HTML itself says of its tags and attributes.

use crate::dom::{Attr, Node, Tag};

#[inline]
pub fn heading_rank(tag: Tag) -> Option<u8> {
    const { assert!(Tag::H6 as u8 - Tag::H1 as u8 == 5) };
    let above_first = (tag as u8).wrapping_sub(Tag::H1 as u8);
    (above_first < 6).then(|| above_first + 1)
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
