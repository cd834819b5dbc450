//! Markdown, as GitHub and the generators of documentation sites read it. It may hold HTML, so it becomes HTML first.

mod callouts;
mod front_matter;
mod headings;

use pulldown_cmark::{BlockQuoteKind, Event, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

use crate::base::text::escape_html;
use front_matter::FrontMatter;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM);

/// Elements that would swallow the text after them, which is why GitHub shows most of their tags as text:
/// <https://github.github.com/gfm/#disallowed-raw-html-extension->
const SWALLOWING_TAGS: [&str; 12] = [
    "title",
    "textarea",
    "style",
    "xmp",
    "iframe",
    "noembed",
    "noframes",
    "script",
    "plaintext",
    "template",
    "select",
    "noscript",
];

pub fn to_html(source: &str) -> String {
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let (front_matter, body) = FrontMatter::split(&source);
    let body = callouts::as_quotes(body);
    let mut events = events(&body);
    let first_h1 = headings::add_anchors(&mut events);

    let mut html = String::with_capacity(source.len() * 3 / 2);
    html.push_str("<!doctype html>");
    front_matter.write_head(&mut html, first_h1.as_deref());
    html.push_str("<body>");
    front_matter.write_body(&mut html, first_h1.is_some());
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

fn events(markdown: &str) -> Vec<Event<'_>> {
    let lower = markdown.to_ascii_lowercase();
    let unclosed: Vec<_> = SWALLOWING_TAGS.into_iter().filter(|name| !lower.contains(&format!("</{name}"))).collect();
    let mut events = Vec::new();
    for (event, range) in TextMergeWithOffset::new(Parser::new_ext(markdown, EXTENSIONS).into_offset_iter()) {
        match event {
            // Pandoc's rule, which keeps "$5-$10" a pair of prices.
            Event::InlineMath(_) if markdown[range.end..].starts_with(|c: char| c.is_ascii_digit()) => {
                events.push(Event::Text(markdown[range].into()));
            }
            Event::InlineMath(tex) => events.push(formula(&tex, "inline")),
            Event::DisplayMath(tex) => events.push(formula(&tex, "block")),
            Event::InlineHtml(tag) if is_tag_among(&tag, &SWALLOWING_TAGS) => events.push(Event::Text(tag)),
            Event::Html(line) if is_tag_among(&line, &unclosed) => events.push(Event::Text(line)),
            Event::Start(Tag::BlockQuote(Some(kind))) => {
                events.extend([Event::Start(Tag::BlockQuote(None)), Event::Html(alert_title(kind).into())]);
            }
            Event::FootnoteReference(label) => {
                let link = format!("<sup><a href=\"#fn-{0}\" role=doc-noteref>{0}</a></sup>", escape_html(&label));
                events.push(Event::InlineHtml(link.into()));
            }
            Event::Start(Tag::FootnoteDefinition(label)) => {
                let start = format!("<div id=\"fn-{0}\" role=doc-footnote><p><sup>{0}</sup> ", escape_html(&label));
                events.push(Event::Html(start.into()));
            }
            Event::End(TagEnd::FootnoteDefinition) => events.push(Event::Html("</div>".into())),
            // A footnote's first paragraph goes on the line of its label.
            Event::Start(Tag::Paragraph) if matches!(events.last(), Some(Event::Html(html)) if html.ends_with("</sup> ")) =>
                {}
            event => events.push(event),
        }
    }
    events
}

fn formula(tex: &str, display: &str) -> Event<'static> {
    let annotation = format!("<annotation encoding=application/x-tex>{}</annotation>", escape_html(tex));
    Event::InlineHtml(format!("<math display={display}><semantics><mrow></mrow>{annotation}</semantics></math>").into())
}

fn is_tag_among(html: &str, names: &[&str]) -> bool {
    let Some(tag) = html.trim_start().strip_prefix('<') else { return false };
    let name = tag.trim_start_matches('/').split([' ', '\t', '\n', '/', '>']).next().unwrap_or_default();
    names.iter().any(|listed| listed.eq_ignore_ascii_case(name))
}

/// What GitHub shows for `> [!NOTE]` and its like.
fn alert_title(kind: BlockQuoteKind) -> String {
    let title = match kind {
        BlockQuoteKind::Note => "Note",
        BlockQuoteKind::Tip => "Tip",
        BlockQuoteKind::Important => "Important",
        BlockQuoteKind::Warning => "Warning",
        BlockQuoteKind::Caution => "Caution",
    };
    format!("<p><strong>{title}</strong></p>")
}
