//! The language of a code block, from the names that highlighters leave in the markup.

use crate::base::text::mentions;
use crate::dom::{Attr, Node, Tag};

#[rustfmt::skip]
const WELL_KNOWN: &[&str] = &[
    "bash", "c", "c#", "c++", "clojure", "cmake", "console", "cpp", "csharp", "css", "dart", "diff", "dockerfile",
    "elixir", "emacs-lisp", "erlang", "go", "golang", "graphql", "groovy", "haskell", "hcl", "html", "ini", "java",
    "javascript", "js", "json", "jsx", "julia", "kotlin", "latex", "lisp", "lua", "makefile", "markdown", "matlab",
    "nginx", "objc", "ocaml", "perl", "php", "powershell", "py", "python", "r", "ruby", "rust", "scala", "scss", "sh",
    "shell", "sql", "swift", "toml", "ts", "tsx", "typescript", "vue", "xml", "yaml", "yml", "zig", "zsh",
];

/// A word that may be anything is believed only if it names a well-known language.
pub(super) fn known_language(word: &str) -> Option<&'static str> {
    WELL_KNOWN.iter().copied().find(|name| name.eq_ignore_ascii_case(word))
}

/// The language that a code block, its `code` child or a wrapper names.
pub(super) fn stated_language(block: Node<'_>) -> Option<&str> {
    let inner = block.descendants().take(40).filter(|node| matches!(node.tag(), Tag::Code | Tag::Pre));
    let is_name = |name: &&str| {
        (1..=24).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+#-_.".contains(&byte))
            && !matches!(*name, "none" | "default" | "text" | "plain" | "plaintext" | "undefined" | "auto")
    };
    let own = inner.clone().chain([block]).map(|element| named_language(element, true));
    let wrappers = || block.ancestors().take(3).filter(|wrapper| !matches!(wrapper.tag(), Tag::Html | Tag::Body));
    (own.chain(wrappers().map(|wrapper| named_language(wrapper, false))).flatten().find(is_name))
        .or_else(|| inner.chain([block]).chain(wrappers()).find_map(mentioned_language))
}

/// A well-known language in an attribute or class of any name, as in `data-code-language` or `src-python`.
fn mentioned_language(element: Node<'_>) -> Option<&'static str> {
    const MOST_READ: usize = 12;
    let in_attribute = |name: &str| {
        let is_setting = mentions(name, &["lang", "syntax", "mode", "lexer", "brush"]);
        let value = element.attr_named(name).filter(|value| is_setting && value.len() <= 256)?;
        known_language(value.split_once("brush:").map_or(value, |(_, rest)| rest).split(';').next()?.trim())
    };
    let classes = || element.classes().take(MOST_READ).filter(|class| class.len() <= 64);
    let is_code = matches!(element.tag(), Tag::Pre | Tag::Code)
        || classes().any(|class| mentions(class, &["code", "highlight", "syntax"]));
    let in_class = |class: &str| match class.rsplit_once(['-', '_']) {
        Some((prefix, name)) if prefix == "sh" || mentions(prefix, &["lang", "src", "source", "code", "syntax"]) => {
            known_language(name)
        }
        _ => known_language(class).filter(|_| is_code),
    };
    element.attr_names().take(MOST_READ).find_map(in_attribute).or_else(|| classes().find_map(in_class))
}

fn named_language(element: Node<'_>, is_code: bool) -> Option<&str> {
    let after = |marker: &str| element.classes().skip_while(|class| *class != marker).nth(1);
    let prefixed = |prefix: &str| element.classes().find_map(|class| class.strip_prefix(prefix));
    let is_sphinx = || element.classes().any(|class| class == "notranslate") || element.classes().count() == 1;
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
                .filter(|_| is_code)
        })
        .and_then(|name| name.split(';').next())
}
