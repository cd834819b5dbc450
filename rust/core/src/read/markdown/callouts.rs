//! The call-outs and tabs of documentation sites, rewritten as quotes under a bold title.
//!
//! CommonMark would take the indented text of MkDocs for code:
//! <https://squidfunk.github.io/mkdocs-material/reference/admonitions/>.

const INDENT: usize = 4;
const MOST_DEPTH: usize = 8;
/// Of Docusaurus and VitePress. mkdocstrings puts the name of a module after the same colons, and never closes them.
const FENCED_KINDS: [&str; 8] = ["note", "tip", "info", "warning", "danger", "caution", "important", "details"];

#[derive(Clone, Copy)]
struct Callout {
    /// The spaces before its first line.
    margin: usize,
    /// It ends at a line of colons, and not with its indentation.
    is_fenced: bool,
}

pub fn as_quotes(markdown: &str) -> String {
    let mut out = String::with_capacity(markdown.len());
    let (mut open, mut code_fence) = (Vec::<Callout>::new(), None::<&str>);
    for mut line in markdown.split_inclusive('\n') {
        for (depth, callout) in open.iter().enumerate() {
            let Some(inner) = callout.content_of(line) else {
                open.truncate(depth);
                out.extend(["\n", &markers(&open)]);
                code_fence = None;
                break;
            };
            out.push_str(callout.marker());
            line = inner;
        }
        let (text, margin) = (line.trim(), spaces_before(line));
        if let Some(fence) = code_fence {
            code_fence = code_fence.filter(|_| !(text.starts_with(fence) && fence_of(text) == Some(text)));
        } else if let Some(fence) = fence_of(text) {
            code_fence = Some(fence);
        } else if is_closing(text) && open.pop_if(|callout| callout.is_fenced).is_some() {
            line = "\n";
        } else if let Some((title, is_fenced)) = opening(text).filter(|_| margin < INDENT && open.len() < MOST_DEPTH) {
            // The empty quoted line ends the title's paragraph.
            open.push(Callout { margin, is_fenced });
            out.push_str(&format!("\n{0}<strong>{title}</strong>\n{0}\n", markers(&open)));
            continue;
        }
        out.push_str(line);
    }
    out
}

fn markers(open: &[Callout]) -> String {
    open.iter().map(|callout| callout.marker()).collect()
}

impl Callout {
    fn marker(self) -> &'static str {
        &"   > "[INDENT - 1 - self.margin..]
    }

    /// The line without the indentation that puts it in this call-out, unless it is outside.
    fn content_of(self, line: &str) -> Option<&str> {
        let (spaces, wanted) = (spaces_before(line), self.margin + if self.is_fenced { 0 } else { INDENT });
        if spaces >= wanted || self.is_fenced || line.trim().is_empty() {
            return Some(&line[spaces.min(wanted)..]);
        }
        line[spaces..].strip_prefix('\t')
    }
}

/// The title of the call-out that a line opens, and whether that one is fenced.
fn opening(text: &str) -> Option<(String, bool)> {
    if text.starts_with(":::") {
        let rest = text.trim_start_matches(':').trim_start();
        let (kind, title) = rest.split_at(rest.find([' ', '[']).unwrap_or(rest.len()));
        let title = title.strip_prefix('[').and_then(|title| title.strip_suffix(']')).unwrap_or(title);
        return FENCED_KINDS.contains(&kind).then(|| (title_or_kind(title, kind), true));
    }
    let rest = ["!!! ", "??? ", "???+ ", "=== "].iter().find_map(|marker| text.strip_prefix(marker))?;
    let (kinds, title) = match rest.split_once('"') {
        Some((kinds, title)) => (kinds, title.strip_suffix('"')?),
        None => (rest, ""),
    };
    // Other words after the kind are classes, and there is no telling them from a sentence such as "!!! do not run".
    let kind = kinds.trim().trim_end_matches(" end").trim_end_matches(" inline");
    let is_kind = kind.chars().all(|c| c.is_alphanumeric() || c == '-') && (kind.is_empty() == text.starts_with('='));
    is_kind.then(|| (title_or_kind(title, kind), false))
}

fn title_or_kind(title: &str, kind: &str) -> String {
    let mut letters = kind.chars();
    match title.trim() {
        "" => letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(),
        title => title.to_owned(),
    }
}

fn is_closing(text: &str) -> bool {
    text.len() >= 3 && text.bytes().all(|byte| byte == b':')
}

/// The backticks or tildes with which a line opens or closes a block of code.
fn fence_of(text: &str) -> Option<&str> {
    let sign = text.chars().next().filter(|sign| matches!(sign, '`' | '~'))?;
    let (fence, rest) = text.split_at(text.len() - text.trim_start_matches(sign).len());
    (fence.len() >= 3 && !rest.contains('`')).then_some(fence)
}

fn spaces_before(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
