//! What well-known classes do, for pages that were saved without their stylesheets.

use smallvec::SmallVec;

use crate::base::bytes::{ByteSet, Words};
use crate::style::facts::{Fact, Facts};

/// What a list of classes would do at a desktop's width.
#[derive(Debug, Clone, Copy, Default)]
pub struct Utilities {
    /// Any rule that we did read overrides these.
    pub weak: Facts,
    /// From classes with a breakpoint, which come last in their framework's sheet.
    pub strong: Facts,
}

type Declarations = &'static [(&'static str, &'static str)];

const NONE: Declarations = &[("display", "none")];
const BLOCK: Declarations = &[("display", "block")];
const SCREEN_READER_ONLY: Declarations = &[("position", "absolute"), ("clip", "rect(0,0,0,0)")];

/// A breakpoint of a site's own naming, which we take to be a desktop's when it shows something.
const UNKNOWN_BREAKPOINT: u16 = 1;
const DESKTOP_WIDTH: u16 = 1280;

impl Utilities {
    /// `None` if no class is well known. Those that a sheet defines are left to it.
    pub fn read(classes: &str, is_defined: impl Fn(&str) -> bool) -> Option<Self> {
        let mut found: SmallVec<[(u16, Declarations); 4]> = SmallVec::new();
        for class in Words(classes).filter(|class| could_be_known(class)) {
            if let Some(utility) = utility(class).or_else(|| component(class, classes))
                && !found.contains(&utility)
                && found.len() < 32
                && !is_defined(class)
            {
                found.push(utility);
            }
        }
        if found.is_empty() {
            return None;
        }
        // At one breakpoint, hiding wins.
        found.sort_by_key(|&(from_width, declarations)| (from_width, declarations == NONE));
        let mut utilities = Self::default();
        for (from_width, declarations) in found {
            let facts = if from_width == 0 { &mut utilities.weak } else { &mut utilities.strong };
            declarations.iter().for_each(|(property, value)| facts.declare(property, value));
            if facts.has(Fact::DISPLAY_NONE) {
                facts.set(Fact::DISPLAY_GUESSED, true);
            }
        }
        Some(utilities)
    }
}

/// Rules out most classes at a glance, by their last four bytes.
#[inline(always)]
pub fn could_be_known(class: &str) -> bool {
    const ENDINGS: [bool; 2048] = {
        let mut known: &[&[&str]] = &[NAMED, SHOWN, COMPONENTS, &["d-none"]];
        let mut endings = [false; 2048];
        while let [names, later @ ..] = known {
            let mut index = 0;
            while index < names.len() {
                endings[ending(names[index].as_bytes())] = true;
                index += 1;
            }
            known = later;
        }
        endings
    };
    ENDINGS[ending(class.as_bytes())] || class.ends_with('!')
}

#[inline(always)]
const fn ending(class: &[u8]) -> usize {
    match class.last_chunk() {
        Some(last) => (u32::from_le_bytes(*last).wrapping_mul(0x9e37_79b1) >> 21) as usize,
        None => 0,
    }
}

/// Defines a function from a class to what it means, and the list of the classes that it knows.
macro_rules! classes {
    ($(#[$doc:meta])* $names:ident, fn $function:ident -> $meaning:ty { $($($class:literal)|+ => $value:expr,)* }) => {
        const $names: &[&str] = &[$($($class),+),*];

        $(#[$doc])*
        fn $function(class: &str) -> Option<$meaning> {
            match class {
                $($($class)|+ => Some($value),)*
                _ => None,
            }
        }
    };
}

/// What a class declares, and from which width on. `None` also if it does not apply on a desktop.
fn utility(class: &str) -> Option<(u16, Declarations)> {
    let is_marked = ByteSet::of(b":!").find(class.as_bytes()).is_some();
    if is_marked && let Some(colon) = class.rfind(':') {
        let declarations = plain(class[colon + 1..].trim_matches('!'))?;
        let from_width =
            class[..colon].split(':').try_fold(0, |widest, variant| Some(tailwind_breakpoint(variant)?.max(widest)))?;
        let hides = declarations == NONE || declarations == SCREEN_READER_ONLY || class.ends_with("invisible");
        return (from_width != UNKNOWN_BREAKPOINT || !hides).then_some((from_width, declarations));
    }
    let Some(rest) = class.strip_prefix("d-") else {
        return Some((0, plain(if is_marked { class.trim_matches('!') } else { class })?));
    };
    let (from_width, value) = match rest.split_once('-') {
        Some(("sm", value)) => (576, value),
        Some(("md", value)) => (768, value),
        Some(("lg", value)) => (992, value),
        Some(("xl", value)) => (1200, value),
        _ => (0, rest),
    };
    Some((from_width, if value == "none" { NONE } else { shown(value)? }))
}

fn tailwind_breakpoint(variant: &str) -> Option<u16> {
    const STATES: [&str; 22] = [
        "hover", "focus", "active", "group", "peer", "dark", "print", "max-", "data-", "aria-", "open", "checked",
        "before", "after", "first", "last", "empty", "has-", "not-", "in-", "rtl", "mobile",
    ];
    let pixels = |text: &str| text.strip_prefix('[')?.strip_suffix("px]")?.parse::<u16>().ok();
    let from_width = match variant {
        "sm" => 640,
        "md" => 768,
        "lg" => 1024,
        "xl" => 1280,
        "2xl" | "3xl" => return None,
        "max-2xl" | "tw" => 2,
        _ if variant.starts_with("min-[") => pixels(&variant[4..]).unwrap_or(UNKNOWN_BREAKPOINT),
        _ if variant.starts_with(['[', '*']) || STATES.iter().any(|state| variant.starts_with(state)) => return None,
        _ => UNKNOWN_BREAKPOINT,
    };
    (from_width <= DESKTOP_WIDTH).then_some(from_width)
}

classes! {
    SHOWN, fn shown -> Declarations {
        "block" | "table" | "table-cell" | "table-row" | "flow-root" | "list-item" => BLOCK,
        "flex" => &[("display", "flex")],
        "grid" => &[("display", "grid")],
        "inline" => &[("display", "inline")],
        "inline-block" => &[("display", "inline-block")],
        "inline-flex" | "inline-grid" => &[("display", "inline-flex")],
        "contents" | "table-header-group" | "table-row-group" => &[("display", "contents")],
    }
}

fn plain(class: &str) -> Option<Declarations> {
    let class = class.strip_prefix("tw-").unwrap_or(class);
    shown(class).or_else(|| named(class))
}

classes! {
    /// Tailwind, Bootstrap, Bulma, Foundation, UIkit, WordPress, Drupal, Elementor and Angular.
    NAMED, fn named -> Declarations {
        "hidden"
        | "hide"
        | "is-hidden"
        | "u-hidden"
        | "uk-hidden"
        | "ng-hide"
        | "display-none"
        | "w-condition-invisible"
        | "w-hidden"
        | "w-form-done"
        | "w-form-fail" => NONE,
        "hidden-lg"
        | "hidden-lg-up"
        | "hidden-md-up"
        | "hidden-sm-up"
        | "hidden-desktop"
        | "is-hidden-desktop"
        | "is-hidden-tablet"
        | "hide-for-large"
        | "hide-for-medium"
        | "show-for-small-only"
        | "uk-hidden@s"
        | "uk-hidden@m"
        | "uk-hidden@l"
        | "elementor-hidden-desktop"
        | "visible-print"
        | "visible-print-block" => NONE,
        "sr-only"
        | "visually-hidden"
        | "visuallyhidden"
        | "screen-reader-text"
        | "screen-reader-only"
        | "is-sr-only"
        | "show-for-sr"
        | "element-invisible"
        | "elementor-screen-only"
        | "sr-only-focusable"
        | "visually-hidden-focusable" => SCREEN_READER_ONLY,
        "not-sr-only" => &[("position", "static"), ("clip", "auto")],
        "invisible" | "is-invisible" => &[("visibility", "hidden")],
        "visible" => &[("visibility", "visible")],
        "line-through" | "text-decoration-line-through" => &[("text-decoration", "line-through")],
        "cursor-pointer" => &[("cursor", "pointer")],
        "whitespace-pre" | "whitespace-pre-wrap" | "whitespace-break-spaces" => &[("white-space", "pre-wrap")],
        "whitespace-pre-line" => &[("white-space", "pre-line")],
        "font-mono" | "font-monospace" => &[("font-family", "monospace")],
    }
}

classes! {
    /// Bootstrap's classes that hide an element unless it has one of these others.
    COMPONENTS, fn hides_unless -> &'static [&'static str] {
        "visible-xs" | "visible-sm" | "visible-md" | "visible-xs-block" => &["visible-lg", "visible-lg-block"],
        "collapse" => &["show", "in", "navbar-collapse", "row"],
        "tab-pane" => &["active", "show"],
        "dropdown-menu" => &["show"],
        "modal" => &["show", "in", "open", "active", "is-active", "is-open"],
    }
}

fn component(class: &str, classes: &str) -> Option<(u16, Declarations)> {
    let unless = hides_unless(class)?;
    // No real list is longer, and reading it again for each class must not take quadratic time.
    let has = |wanted: &[&str]| classes.split_ascii_whitespace().take(32).any(|other| wanted.contains(&other));
    (!has(unless) && (class != "modal" || has(&["fade"]))).then_some((0, NONE))
}
