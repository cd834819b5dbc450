//! The TeX behind an image of a formula, from its `alt` or from the address of the program that drew it.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::delimited::{delimited_with_dollars, looks_like_tex};
use crate::base::parts::Parts;
use crate::base::text::mentions;
use crate::dom::{Attr, Node};

/// Parts of the addresses of such programs.
static PROGRAMS: Parts = Parts::of(&["latex", "tex.", "/tex", "cht=tx", "math", "equation", "formula"]);
/// The parameters in which they take TeX.
const PARAMETERS: [&str; 8] = ["latex", "chl", "math", "tex", "formula", "from", "eq", "inline"];
/// Those that take it as the whole query, or as the rest of the path.
const BEFORE_TEX: [&str; 8] = [
    ".latex?",
    ".image?",
    ".download?",
    "tex.cgi?",
    "upmath.me/svg/",
    "upmath.me/png/",
    "s2cms.ru/svg/",
    "/equation_images/",
];

/// The TeX, and whether it stands on a line of its own.
pub(super) fn source(image: Node<'_>) -> Option<(Cow<'_, str>, bool)> {
    let alt = image.attr(Attr::Alt).unwrap_or_default();
    let address = image
        .attr(Attr::DataSrc)
        .or(image.attr(Attr::Src))
        .filter(|address| !address.starts_with("data:"))
        .unwrap_or_default();
    let is_marked = |class: &str| {
        ["mwe-math-fallback", "ql-img-"].iter().any(|prefix| class.starts_with(prefix))
            || matches!(class, "latex" | "tex" | "math" | "equation" | "equation_image" | "formulaInl" | "formulaDsp")
    };
    let is_display = |class: &str| class.ends_with("-display") || class.contains("-displayed") || class == "formulaDsp";
    let in_address = in_address(address);
    let is_delimited = || {
        alt.starts_with(['$', '\\'])
            && delimited_with_dollars(alt).next().is_some_and(|(whole, ..)| whole.len() == alt.len())
    };
    let in_marked_box = || image.ancestors().take(2).any(|outer| outer.classes().next().is_some_and(is_marked));
    let alt_is_tex = match &in_address {
        Some(_) => alt.contains(['\\', '^', '_', '=', '{']),
        None if alt.contains('\\') => {
            image.classes().any(is_marked) || is_delimited() || in_marked_box() || PROGRAMS.are_in(address)
        }
        None => {
            !alt.is_empty()
                && (image.classes().any(is_marked) || is_delimited() || mentions(address, &["/math/render/"]))
                && looks_like_tex(alt)
        }
    };
    let tex = if alt_is_tex { alt.into() } else { Cow::Owned(in_address?) };
    Some((tex, image.classes().any(is_display)))
}

fn in_address(address: &str) -> Option<String> {
    if memchr::memchr2(b'?', b'%', address.as_bytes()).is_none() || !PROGRAMS.are_in(address) {
        return None;
    }
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    let tex = match BEFORE_TEX.iter().find_map(|before| Some((*before, address.split_once(before)?.1))) {
        // Canvas encodes it twice.
        Some(("/equation_images/", rest)) => decode(&decode(rest.split('?').next()?)),
        Some((_, rest)) => decode(rest).replace("&space;", " ").replace("&plus;", "+"),
        None => {
            let mut pairs = url::form_urlencoded::parse(address.split_once('?')?.1.as_bytes());
            let (key, tex) = pairs.find(|(key, _)| PARAMETERS.contains(&&**key))?;
            // `chl` also holds the labels of charts, and `from` may be anything.
            let is_tex = matches!(&*key, "latex" | "tex" | "math" | "formula")
                || address.contains("cht=tx")
                || tex.contains(['\\', '^']);
            is_tex.then(|| tex.into_owned())?
        }
    };
    Some(without_settings(&tex).to_owned())
}

/// CodeCogs takes its size and colour as commands before the formula.
fn without_settings(mut tex: &str) -> &str {
    loop {
        tex = tex.trim_start();
        let with_value =
            ["\\dpi{", "\\bg{", "\\fn{"].iter().find_map(|command| Some(tex.strip_prefix(command)?.split_once('}')?.1));
        let bare = || {
            ["\\inline", "\\bg_white", "\\large", "\\small"]
                .iter()
                .find_map(|command| tex.strip_prefix(command).filter(|rest| !rest.starts_with(char::is_alphabetic)))
        };
        let Some(rest) = with_value.or_else(bare) else { return tex };
        tex = rest;
    }
}
