//! What an address says about the place of its page in a series.

/// What stands before the number of a page, as in `?page=2`, `/seite/2` or `list-p2.html`.
const PAGE_KEYS: &[&str] = &[
    "p",
    "pg",
    "pn",
    "pag",
    "page",
    "paged",
    "pages",
    "pagina",
    "pagine",
    "pagen",
    "pageno",
    "pagenum",
    "pagenumber",
    "pageindex",
    "seite",
    "sida",
    "side",
    "sivu",
    "strona",
    "strana",
    "stranka",
    "stranica",
    "oldal",
    "sayfa",
    "trang",
    "halaman",
    "index",
    "cpage",
    "currentpage",
    "curpage",
];
/// The same for the number of a page's first item.
const OFFSET_KEYS: &[&str] = &["start", "offset", "limitstart", "skip", "from", "st", "startrow", "startindex"];
/// Parameters that say where to go on without a number.
const CURSOR_KEYS: &[&str] = &["after=", "cursor=", "updated-max=", "pagetoken=", "page_token=", "max_id="];
/// A longer number is the id of an article, as in WordPress's `?p=48213`.
const MOST_DIGITS_AFTER_P: usize = 3;

#[derive(Debug, PartialEq)]
struct Position {
    number: i64,
    is_offset: bool,
    /// The address without the key, the number and any punctuation.
    rest: String,
}

pub fn is_paged(address: &str) -> bool {
    let query = address.split_once('?').map_or("", |(_, query)| query).to_ascii_lowercase();
    position(address).is_some() || query.split('&').any(|pair| CURSOR_KEYS.iter().any(|key| pair.starts_with(key)))
}

/// How many pages `to` lies after `from`, if they belong to one series. Offsets tell only the direction, as 2 or -2.
pub fn step(from: &str, to: &str) -> Option<i64> {
    let to = position(to)?;
    let first =
        || Position { number: i64::from(!to.is_offset), is_offset: to.is_offset, rest: letters(path_and_query(from)) };
    let from = position(from).unwrap_or_else(first);
    let step = to.number - from.number;
    (from.rest == to.rest).then_some(if to.is_offset { 2 * step.signum() } else { step })
}

pub fn is_same(one: &str, other: &str) -> bool {
    let bare = |address| path_and_query(address).trim_end_matches('/');
    bare(one) == bare(other) && !is_other_site(one, other)
}

pub fn is_other_site(one: &str, other: &str) -> bool {
    let site = |address| split_host(address).0.trim_start_matches("www.");
    !site(one).is_empty() && !site(other).is_empty() && !site(one).eq_ignore_ascii_case(site(other))
}

/// Whether two addresses differ in their digits and in nothing else.
pub fn differ_in_digits(one: &str, other: &str) -> bool {
    let is_kept = |c: &char| !c.is_ascii_digit();
    one != other && one.chars().filter(is_kept).eq(other.chars().filter(is_kept))
}

/// The last number of an address that follows one of the keys.
fn position(address: &str) -> Option<Position> {
    let text = path_and_query(address).to_ascii_lowercase();
    let mut end = text.len();
    loop {
        end = text[..end].rfind(|c: char| c.is_ascii_digit())? + 1;
        let before = text[..end].trim_end_matches(|c: char| c.is_ascii_digit());
        let with_key = before.strip_suffix(['=', '/', '-', '_', ':', ',', '.']).unwrap_or(before);
        // Bitrix numbers its pagers, as in `PAGEN_1=2`.
        let with_key = with_key
            .trim_end_matches(|c: char| c.is_ascii_digit())
            .strip_suffix('_')
            .filter(|key| key.ends_with("pagen"))
            .unwrap_or(with_key);
        let head = with_key.trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let (key, digits) = (&with_key[head.len()..], &text[before.len()..end]);
        let is_id = (key == "p" && digits.len() > MOST_DIGITS_AFTER_P)
            || text[end..].starts_with(|c: char| c.is_ascii_alphabetic());
        let is_offset = OFFSET_KEYS.contains(&key);
        let is_size = head.ends_with("per_") || head.ends_with("per-");
        if let (true, Ok(number)) =
            ((is_offset || PAGE_KEYS.contains(&key)) && !is_id && !is_size, digits.parse::<u32>())
        {
            return Some(Position { number: number.into(), is_offset, rest: letters(&[head, &text[end..]].concat()) });
        }
        end = before.len();
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

fn path_and_query(address: &str) -> &str {
    split_host(address).1.split('#').next().unwrap_or_default()
}

/// The host is empty where the address is relative.
fn split_host(address: &str) -> (&str, &str) {
    match ["https://", "http://", "//"].iter().find_map(|start| address.strip_prefix(start)) {
        Some(rest) => rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len())),
        None => ("", address),
    }
}
