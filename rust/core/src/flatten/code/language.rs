//! The language of a code block, from the names that highlighters leave in the markup.

use crate::dom::{Attr, Node, Tag};

#[rustfmt::skip]
const WELL_KNOWN: [&str; 30] = [
    "bash", "c", "cpp", "csharp", "css", "diff", "go", "haskell", "html", "java", "javascript", "js", "json", "kotlin",
    "lua", "perl", "php", "powershell", "python", "r", "ruby", "rust", "scala", "shell", "sql", "swift", "toml",
    "typescript", "xml", "yaml",
];

/// The language that a code block, its `code` child or a wrapper names.
pub fn code_language(block: Node<'_>) -> Option<&str> {
    let inner = block.descendants().take(40).filter(|node| matches!(node.tag(), Tag::Code | Tag::Pre));
    let is_name = |name: &&str| {
        (1..=24).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#-_.".contains(&byte))
            && !matches!(*name, "none" | "default" | "text" | "plain" | "plaintext" | "undefined" | "auto")
    };
    let own = inner.chain([block]).map(|element| named_language(element, true));
    own.chain(block.ancestors().take(3).map(|wrapper| named_language(wrapper, false))).flatten().find(is_name)
}

fn named_language(element: Node<'_>, is_code: bool) -> Option<&str> {
    let after = |marker: &str| element.classes().skip_while(|class| *class != marker).nth(1);
    let prefixed = |prefix: &str| element.classes().find_map(|class| class.strip_prefix(prefix));
    let is_sphinx = || element.classes().any(|class| class == "notranslate") || element.classes().count() == 1;
    // A bare word, as a class or in `lang`, is only believed if it is a well-known language.
    let bare = || element.attr(Attr::Lang).into_iter().chain(element.classes()).find(|word| WELL_KNOWN.contains(word));
    // Any number of code blocks may share one wrapper.
    let is_long = element.attr(Attr::Class).is_some_and(|classes| classes.len() > 1024);
    if is_long || matches!(element.tag(), Tag::Html | Tag::Body) {
        return None;
    }
    (element.attr(Attr::DataLanguage).or_else(|| element.attr(Attr::DataLang)))
        .or_else(|| prefixed("language-"))
        .or_else(|| prefixed("highlight-source-"))
        .or_else(|| prefixed("mw-highlight-lang-"))
        .or_else(|| {
            prefixed("highlight-").filter(|name| is_sphinx() && !matches!(*name, "wrapper" | "container" | "wrap"))
        })
        .or_else(|| {
            let own = prefixed("lang-")
                .or_else(|| prefixed("lang:"))
                .or_else(|| prefixed("brush:").filter(|n| !n.is_empty()));
            own.or_else(|| after("brush:"))
                .or_else(|| after("sourceCode"))
                .or_else(|| after("hljs"))
                .or_else(bare)
                .filter(|_| is_code)
        })
        .map(|name| name.trim_end_matches(';'))
}
