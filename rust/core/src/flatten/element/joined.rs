//! Parts of one word or number that the markup sets apart: a drop cap, and the sign and cents of a price.

use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};
use crate::flatten::Walker;
use crate::flatten::writer::Gap;
use crate::semantics::values::currency::is_sign;
use crate::style::{Display, Style};

const NEAR_NODES: usize = 8;

impl<'a> Walker<'a> {
    /// Writes the element if it is such a part, and tells whether it was.
    #[inline(always)]
    pub(super) fn write_joined(&mut self, element: Node<'a>, style: &Style) -> bool {
        use Tag::*;
        let Some(child) = element.first_child().filter(|child| child.next_sibling().is_none()) else { return false };
        let text = child.text().unwrap_or_default().trim_ascii();
        (1..=5).contains(&text.len())
            && matches!(element.tag(), Span | Sup | Sub | Small | Div | B | Strong | Em | I | Font)
            && self.inherited.text_hidden.is_none()
            && style.text_hidden.is_none()
            && self.write_short_part(element, style, text)
    }

    fn write_short_part(&mut self, element: Node<'a>, style: &Style, text: &str) -> bool {
        let written = self.writer.current_run();
        if let Some(point) = decimal_point(written, element, text).filter(|_| !style.struck) {
            self.writer.gap(Gap::Joined);
            self.writer.text(point);
            self.writer.text_in(element.id(), text);
            return true;
        }
        // French shops write 24€99 with the sign and the cents raised together.
        if let Some(cents) = text.strip_prefix('€').filter(|cents| element.tag() == Tag::Sup && is_two_digits(cents))
            && written.ends_with(|c: char| c.is_ascii_digit())
        {
            self.writer.gap(Gap::Joined);
            self.writer.text_in(element.id(), &format!(",{cents} €"));
            return true;
        }
        let is_inline = element.tag() != Tag::Div || self.inherited.block_edge.is_some();
        if text.chars().all(is_sign) && is_inline && !written.ends_with(|c: char| c.is_ascii_digit()) {
            let opens_amount = text_after(element).trim_start().starts_with(|c: char| c.is_ascii_digit());
            if opens_amount {
                self.space_inline(element, style, &mut self.exit_here());
                self.writer.text_in(element.id(), text);
                self.writer.gap(Gap::Joined);
            }
            return opens_amount;
        }
        let is_apart = style.display == Display::Block || element.tag() == Tag::Div;
        let is_drop_cap = written.is_empty() && is_apart && starts_word(element, text);
        if is_drop_cap {
            self.writer.prefix.push_str(text);
        }
        is_drop_cap
    }

    /// Writes the letter that an image of a drop cap shows, and tells whether it is one.
    pub(super) fn write_pictured_letter(&mut self, image: Node<'a>, alt: &str) -> bool {
        let is_drop_cap = alt.len() <= 4 && self.writer.current_run().is_empty() && starts_word(image, alt);
        if is_drop_cap {
            self.writer.prefix.push_str(alt);
        }
        is_drop_cap
    }
}

/// Whether an element is only the pieces of one price, which a stylesheet puts on one line.
pub(super) fn is_split_price(element: Node<'_>) -> bool {
    const MOST_NODES: usize = 16;
    let is_piece =
        |text: &str| text.len() <= 10 && text.chars().all(|c| c.is_ascii_digit() || is_sign(c) || ".,".contains(c));
    let texts = || element.descendants().filter_map(Node::text).map(str::trim).filter(|text| !text.is_empty());
    element.descendants().nth(MOST_NODES).is_none()
        && texts().all(is_piece)
        && (2..=4).contains(&texts().count())
        && texts().filter(|text| text.contains(is_sign)).count() <= 1
}

fn is_two_digits(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', b'0'..=b'9'])
}

/// What must stand before `text` if it is the cents of the amount that `written` ends in.
fn decimal_point(written: &str, element: Node<'_>, text: &str) -> Option<&'static str> {
    const MOST_AMOUNT_BYTES: usize = 16;
    let digits = text.trim_start_matches(['.', ',']);
    let length =
        written.bytes().rev().take(MOST_AMOUNT_BYTES).take_while(|byte| b"0123456789.,".contains(byte)).count();
    let (before, amount) = written.split_at(written.len() - length);
    let whole = amount.trim_end_matches(['.', ',']);
    let has_cents = whole.rsplit_once(['.', ',']).is_some_and(|(_, last)| last.len() < 3);
    if !is_two_digits(digits) || whole.is_empty() || has_cents {
        return None;
    }
    let is_named = |node: Node<'_>, names| node.attr(Attr::Class).is_some_and(|class| mentions(class, names));
    let in_price = || element.ancestors().take(3).any(|outer| is_named(outer, &["price"]));
    let has_point = digits != text || whole != amount;
    let touches = element.previous_sibling().is_some_and(|previous| !previous.data().ends_with(char::is_whitespace));
    let is_cents = element.classes().any(|class| class.ends_with("cent") && !class.ends_with("ercent"))
        || is_named(element, &["cents", "fraction", "decimal", "pence"])
        || (touches && matches!(element.tag(), Tag::Sup | Tag::Sub | Tag::Small))
        || (touches
            && element.attr(Attr::Style).is_some_and(|style| mentions(style, &["vertical-align", "font-size"])))
        || digits != text
        || (touches
            && element.next_siblings().take(4).all(|next| !next.data().contains(char::is_alphabetic))
            && in_price());
    let is_money =
        || before.trim_end().ends_with(is_sign) || text_after(element).trim_start().starts_with(is_sign) || in_price();
    let is_note =
        element.ancestors().take(2).any(|outer| outer.tag() == Tag::A && outer.first_child() == Some(element));
    (is_cents && !is_note && is_money()).then_some(match whole.contains('.') {
        _ if has_point => "",
        true => ",",
        false => ".",
    })
}

/// Whether `text` is a capital, perhaps after a quotation mark, that the text after the element goes on from.
fn starts_word(element: Node<'_>, text: &str) -> bool {
    let mut letters = text.chars().skip_while(|c| "\"'“‘«„".contains(*c));
    if !letters.next().is_some_and(char::is_uppercase) || letters.next().is_some() {
        return false;
    }
    let is_named = element.attr(Attr::Class).is_some_and(|class| mentions(class, &["drop", "first", "lettrine"]));
    // An avatar's letter stands before a name in an element of its own.
    let is_in_paragraph = element.tag() != Tag::Img && element.parent().is_some_and(|parent| parent.tag() == Tag::P);
    let rest = if is_named || is_in_paragraph {
        text_after(element)
    } else {
        element.next_sibling().and_then(Node::text).unwrap_or_default()
    };
    let is_block = element.tag() == Tag::Div;
    let rest = if is_block && is_named { rest.trim_ascii_start() } else { rest };
    let continues = |c: char| {
        c.is_lowercase() || (c.is_uppercase() && !is_block && rest.chars().nth(1).is_some_and(|c| !c.is_lowercase()))
    };
    rest.starts_with(continues)
}

/// The first text after an element that is not blank, if one is near.
fn text_after(element: Node<'_>) -> &str {
    let root = element.dom().root();
    let onward = std::iter::successors(element.next_outside(root), |node| {
        node.first_child().or_else(|| node.next_outside(root))
    });
    onward.take(NEAR_NODES).filter_map(Node::text).find(|text| !text.trim_ascii().is_empty()).unwrap_or_default()
}
