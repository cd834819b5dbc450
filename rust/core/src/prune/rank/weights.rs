//! The numbers of the rules that rank where the model does not. A score of 1 is the page's best pick.

use super::input::Zone;

/// Falls from 1 as `rank` grows, to a half at `half`.
pub fn decay(rank: usize, half: f32) -> f32 {
    half / (half + rank as f32)
}

// From the model's values to picks.

/// About what a pick costs besides its own text: a line's syntax, a mark for the gap, a share of its heading.
pub const PICK_TOKENS: f32 = 22.0;
/// What a group gains by being whole, since part of an answer is no answer.
pub const WHOLE_GROUP: f32 = 1.2;
/// Below this a pick only fills room that is left over, and below `PADDING` it does not serve the task at all.
pub const FILLER: f32 = 0.1;
pub const PADDING: f32 = 0.015;
/// The same for a pick that no match ties to the request.
pub const UNSUPPORTED: f32 = 0.25;
/// A unit with this share of the best match is plainly asked for, whatever the model makes of it.
pub const PLAIN_MATCH: f32 = 0.8;
/// A group with this share of the page's value is the best group, and comes first.
pub const BEST_GROUP_SHARE: f32 = 0.35;
pub const BEST_GROUP: f32 = 0.999;
/// The first and last rows of the best table, and those beside its named row.
pub const FRAME_ROW: f32 = 0.4;

/// A place where a quoted phrase stands. The first ones come before any other pick.
pub fn quoted(rank: usize) -> f32 {
    1.2 * decay(rank, 8.0)
}

/// A value such as an address, a date or a duration, where one is asked for.
pub fn wanted_value(earlier: usize) -> f32 {
    0.6 * decay(earlier, 1.5)
}

/// A heading is what was asked for if this share of it matches. Then its first sentences are worth this.
pub const NAMED_HEAD_SHARE: f32 = 0.45;

pub fn opening(earlier: usize) -> f32 {
    0.6 * decay(earlier, 1.0)
}

// Columns.

/// A column is needed if its header, or its cell in the best row, matches more strongly than this.
pub const NAMED_COLUMN: f32 = 0.45;
/// What a table costs besides its cells: its heading and its markers.
pub const TABLE_TOKENS: f32 = 45.0;

/// A table's share of the budget, for its share of the page's value.
pub const TABLE_ROOM: f32 = 2.0;

/// How likely a column is to hold the answer.
pub fn column(header_match: f32, is_first_name: bool, is_worded: bool, has_wanted_values: bool, is_first: bool) -> f32 {
    let parts = [(is_first_name, 1.0), (is_worded, 0.8), (has_wanted_values, 1.0), (is_first, 0.2), (true, 0.05)];
    2.0 * header_match + parts.iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight).sum::<f32>()
}

// Prices.

/// With more offers than this, each card is one line, so that a budget holds nearly twice as many.
pub const MOST_SPACED_OFFERS: usize = 10;
/// The price of what a product page sells.
pub const OWN_PRICE: f32 = 1.2;
pub const COLLAPSED_PRICE: f32 = 0.9;
pub const PRICE_BESIDE_CONTENT: f32 = 0.55;
pub const PRICE_IN_MENU: f32 = 0.25;
/// An amount that is no offer's price, one that is a saving or a threshold, and after how many each is worth half.
pub const OTHER_PRICE: f32 = 0.6;
pub const SAVING: f32 = 0.25;
pub const OTHER_PRICES_HALVING: f32 = 20.0;
/// What the lines around a price are worth beside it.
pub const TERMS: f32 = 0.9;
pub const LABEL: f32 = 0.6;
pub const BUTTON: f32 = 0.4;
pub const REST_OF_CARD: f32 = 0.3;
/// What a price is worth when the request names another thing, and when it names nothing that has a price.
pub const UNASKED_PRICE: f32 = 0.05;
pub const UNNAMED_PRICE: f32 = 0.8;
/// A price is asked for if it has this share of the best price's match.
pub const NAMED_PRICE_SHARE: f32 = 0.6;

pub fn named_price(share: f32, earlier: usize) -> f32 {
    1.1 * share * decay(earlier, 6.0)
}

pub fn later_offer(rank: usize) -> f32 {
    0.7 + 0.3 * decay(rank, 12.0)
}

// Forms.

/// Another form is printed too if it scores this share of the best, and a control that the request names with this.
pub const RIVAL_FORM: f32 = 0.6;
pub const RIVAL_CONTROL: f32 = 0.1;
pub const NAMED_CONTROL: f32 = 0.95;
/// The rest of a form, beside a field of it that answers a question.
pub const REST_OF_FORM: f32 = 0.7;
/// What a match counts for in the lines before a form, in a link or a text inside it, and in the form's attributes.
pub const BEFORE_FORM: f32 = 0.7;
pub const FORM_LINK: f32 = 0.5;
pub const FORM_TEXT: f32 = 0.8;
pub const FORM_ATTRIBUTE: f32 = 4.0;
/// How much of a named form's score depends on its looking like the page's own.
pub const OWN_FORM: f32 = 0.3;
/// The parts of a form, for when it is too long. One under `PART_FILLER` only fills room.
pub const SUBMIT: f32 = 1.0;
pub const FIELD: f32 = 0.99;
pub const OTHER_BUTTON: f32 = 0.85;
pub const FIELD_NOTE: f32 = 0.8;
pub const FORM_HEADING: f32 = 0.7;
pub const FORM_LEAD: f32 = 0.6;
pub const PART_FILLER: f32 = 0.5;
pub const FORM_PROSE: f32 = 0.3;
/// What a part gains by being at a match.
pub const NEAR_MATCH: f32 = 0.2;

/// A radio button or checkbox that has so many before it.
pub fn choice(earlier: usize) -> f32 {
    0.5 + 0.48 * decay(earlier, 12.0)
}

/// How likely a form is to be the page's own, by where it is and how many fields take text.
pub fn own_form(zone: Zone, is_shown: bool, fields: usize) -> f32 {
    let place = if matches!(zone, Zone::Body | Zone::Dialog) { 1.0 } else { 0.5 };
    place * if is_shown { 1.0 } else { 0.9 } * (1.0 - 0.8 * decay(fields, 2.0))
}

// The outline, when nothing matches. Each pair is a weight, and how many earlier ones halve it.

/// The model's guesses, the site's links where a link is wanted, and the page's own form where a form is.
pub const GUESS: f32 = 0.9;
pub const UNNAMED_LINK: f32 = 0.75;
pub const UNNAMED_FORM: f32 = 1.1;
pub const OUTLINE_CONTROL: (f32, f32) = (0.8, 6.0);
pub const OUTLINE_MENU_LINK: (f32, f32) = (0.9, 8.0);
pub const OUTLINE_LINK: (f32, f32) = (0.5, 8.0);
pub const OUTLINE_TEXT: (f32, f32) = (0.6, 4.0);
/// Anything in a sidebar or footer.
pub const OUTLINE_MARGIN: f32 = 0.2;
pub const OUTLINE_FILLER: f32 = 0.3;
pub const DIALOG_PROSE: f32 = 0.5;

pub fn outline_heading(level: u8) -> (f32, f32) {
    (1.1 - 0.1 * f32::from(level), 20.0)
}

pub fn site_link(zone: Zone, is_collapsed: bool, depth: usize, bytes: usize) -> f32 {
    let place = match zone {
        _ if is_collapsed => 0.3,
        Zone::Navigation => 1.0,
        Zone::Footer => 0.7,
        _ => 0.55,
    };
    place * decay(bytes.saturating_sub(16), 100.0) * decay(depth, 6.0)
}
