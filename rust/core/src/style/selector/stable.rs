//! Which of a page's names are likely to be the same on its next visit.

const MAX_NAME_BYTES: usize = 60;

/// How frameworks begin the ids and classes that they make up.
const GENERATED_PREFIXES: [&str; 14] = [
    "css-",
    "sc-",
    "jsx-",
    "svelte-",
    "astro-",
    "ng-",
    "radix-",
    "headlessui-",
    "react-aria",
    "mui-",
    "yui_",
    "ext-gen",
    "_r_",
    "_R_",
];
const COUNTED_PREFIXES: [&str; 5] = ["ember", "jss", "ui-id-", "react-select-", "mat-input-"];

/// Classes that come and go as the page is used.
const STATES: [&str; 16] = [
    "active", "current", "selected", "open", "opened", "closed", "show", "hidden", "visible", "focus", "focused",
    "hover", "checked", "disabled", "loaded", "loading",
];

/// Whether an id or a test id looks chosen by a person.
pub fn is_stable_name(name: &str) -> bool {
    let is_counted =
        |prefix| name.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()));
    (1..=MAX_NAME_BYTES).contains(&name.len())
        && !name.contains(|c: char| c.is_control() || matches!(c, '>' | '«' | char::REPLACEMENT_CHARACTER))
        && !name.ends_with([':', ' '])
        && !GENERATED_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        && !COUNTED_PREFIXES.into_iter().any(is_counted)
        && !name.split(|c: char| !c.is_ascii_alphanumeric()).any(is_hash)
}

/// Classes are held to more: there are many, and those with digits or punctuation mostly describe looks.
pub fn is_stable_class(class: &str) -> bool {
    class.len() > 2
        && class.starts_with(|c: char| c.is_ascii_alphabetic())
        && class.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-' || byte == b'_')
        && !class.starts_with("is-")
        && !class.rsplit(['-', '_']).next().is_some_and(|word| STATES.contains(&word))
        && is_stable_name(class)
}

/// A long number, or a word that keeps switching between letters and digits or between cases.
fn is_hash(word: &str) -> bool {
    let pairs = || word.as_bytes().windows(2);
    let digit_switches = pairs().filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit()).count();
    let humps = pairs().filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count();
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    digits >= 9 || digit_switches >= 3 || (digit_switches == 2 && digits >= 4) || (humps >= 2 && humps * 4 > word.len())
}
