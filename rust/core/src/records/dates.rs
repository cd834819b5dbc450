//! The date of a post or an item, from what is shown and what its markup says for machines.

use super::Records;
use super::locale::Locale;
use crate::dom::{Attr, Node, Tag};
use crate::groups::posts::Phrase;
use crate::groups::purpose::Purpose;
use crate::semantics::values::timestamp::day_of;

pub struct Dates<'a> {
    records: &'a Records<'a>,
    is_month_first: bool,
}

impl<'a> Dates<'a> {
    /// One of `shown`, such as `25/03/2020`, may settle the order of day and month for all.
    pub fn new(records: &'a Records<'a>, mut shown: impl Iterator<Item = Phrase>) -> Self {
        let settles = |date: Phrase| {
            let (first, rest) = records.page.flow.str(date.text).split_once(['/', '-'])?;
            let [first, second] = [first, rest.split(['/', '-']).next()?].map(|part| part.parse::<u8>().ok());
            Some(second? > 12).filter(|&is_month_first| is_month_first != (first > Some(12)) && first.is_some())
        };
        let is_month_first = shown.find_map(settles).unwrap_or_else(|| Locale::of(records.page).is_month_first());
        Self { records, is_month_first }
    }

    /// In ISO 8601, with the time where markup gives it. "2 days ago" alone is no date.
    pub fn of_phrase(&self, shown: Phrase) -> Option<String> {
        let markup = &self.records.markup;
        let day = day_of(markup.flow.str(shown.text), self.is_month_first);
        let sources = markup.sources(shown.block).iter().filter(|source| !source.text.intersect(shown.text).is_empty());
        let declared = sources
            .flat_map(|source| markup.outward(source.parent).take(3))
            .find_map(|element| self.of_attributes(element));
        match (day, declared) {
            // Time zones move a day by one. Any other difference is the markup's mistake.
            (Some(day), Some(declared))
                if !are_neighbours(&day, &declared) && !markup.flow.str(shown.text).contains('/') =>
            {
                Some(day)
            }
            (day, declared) => declared.or(day),
        }
    }

    /// From an element that shows no date, since a script would write it.
    pub fn within(&self, element: Node<'_>) -> Option<String> {
        const MOST_NODES: usize = 400;
        let is_date = |node: &Node<'_>| {
            let is_edit = node.attr(Attr::Itemprop).is_some_and(|name| name.contains("Modified"));
            node.is_element()
                && !is_edit
                && self.records.markup.purpose(*node) & (Purpose::DATE | Purpose::PROFILE | Purpose::ACTIONS)
                    == Purpose::DATE
        };
        let is_in_reply = |node: &Node<'_>| node.ancestors().take(4).any(|outer| outer.tag() == Tag::Blockquote);
        let mut dates = element.descendants().take(MOST_NODES).filter(is_date).filter(|node| !is_in_reply(node));
        dates.find_map(|node| self.of_attributes(node))
    }

    fn of_attributes(&self, element: Node<'_>) -> Option<String> {
        let is_date = self.records.markup.purpose(element).contains(Purpose::DATE);
        let is_of_time =
            |name: &str| name.starts_with("data-") && (is_date || name.contains("time") || name.contains("date"));
        let data = element.attrs().filter(|(name, _)| is_of_time(name)).map(|(_, value)| value);
        let mut values =
            [Attr::Datetime, Attr::Content, Attr::Title].into_iter().filter_map(|key| element.attr(key)).chain(data);
        values.find_map(|value| {
            let value = value.trim();
            let day = day_of(Some(value).filter(|value| value.len() <= 64)?, self.is_month_first)?;
            let time = value.strip_prefix(&day).and_then(time_of_day);
            Some(time.map_or(day.clone(), |time| format!("{day}T{time}")))
        })
    }
}

/// What follows the day in an ISO timestamp, as `hh:mm:ss` and its offset if it has one.
fn time_of_day(rest: &str) -> Option<String> {
    let rest = rest.strip_prefix(['T', ' '])?;
    let (clock, zone) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && !matches!(c, ':' | '.')).unwrap_or(rest.len()));
    let mut parts = clock.split('.').next()?.split(':').map(|part| part.parse::<u8>().ok());
    let (hour, minute, second) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?);
    let zone = match zone.trim().replace(':', "").as_bytes() {
        [] => String::new(),
        b"Z" | b"UTC" => "+00:00".to_owned(),
        &[sign @ (b'+' | b'-'), a @ b'0'..=b'1', b @ b'0'..=b'9', c @ b'0'..=b'5', d @ b'0'..=b'9'] => {
            [sign, a, b, b':', c, d].map(char::from).iter().collect()
        }
        _ => return None,
    };
    (hour < 24 && minute < 60 && second < 60).then(|| format!("{hour:02}:{minute:02}:{second:02}{zone}"))
}

/// Whether two ISO dates are within a few days, which spares knowing the lengths of months.
fn are_neighbours(one: &str, other: &str) -> bool {
    let days = |date: &str| {
        [(0..4, 372), (5..7, 31), (8..10, 1)]
            .into_iter()
            .map(|(part, days)| date[part].parse().unwrap_or(0) * days)
            .sum::<i32>()
    };
    (days(one) - days(other)).abs() <= 4
}
