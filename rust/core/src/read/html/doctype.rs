//! Doctypes, which matter only for choosing quirks mode.

use super::tokenize::starts_with_ignoring_case;

/// <https://html.spec.whatwg.org/multipage/parsing.html#doctype-state>
#[derive(Debug, Default)]
pub struct Doctype<'a> {
    pub name: &'a str,
    pub public_id: Option<&'a str>,
    pub system_id: Option<&'a str>,
    malformed: bool,
}

impl<'a> Doctype<'a> {
    /// Reads what stands between `<!DOCTYPE` and `>`.
    pub fn parse(text: &'a str) -> Self {
        let text = text.trim_ascii_start();
        let (name, rest) = text.split_once(|letter: char| letter.is_ascii_whitespace()).unwrap_or((text, ""));
        let mut doctype = Self { name, ..Self::default() };
        doctype.malformed = doctype.read_ids(rest.trim_ascii_start()).is_none();
        doctype
    }

    fn read_ids(&mut self, text: &'a str) -> Option<()> {
        let after = |keyword: &str| starts_with_ignoring_case(text.as_bytes(), keyword).then(|| &text[keyword.len()..]);
        if let Some(rest) = after("public") {
            let rest = read_quoted(rest, &mut self.public_id)?;
            if !rest.trim_ascii_start().is_empty() {
                read_quoted(rest, &mut self.system_id)?;
            }
        } else if !text.is_empty() {
            read_quoted(after("system")?, &mut self.system_id)?;
        }
        Some(())
    }

    /// <https://html.spec.whatwg.org/multipage/parsing.html#the-initial-insertion-mode>
    pub fn is_quirky(&self) -> bool {
        let public_id = self.public_id.unwrap_or_default();
        let has_prefix = |prefix: &&str| starts_with_ignoring_case(public_id.as_bytes(), prefix);
        self.malformed
            || !self.name.eq_ignore_ascii_case("html")
            || QUIRKY_IDS.iter().any(|id| id.eq_ignore_ascii_case(public_id))
            || QUIRKY_PREFIXES.iter().any(has_prefix)
            || match self.system_id {
                Some(id) => id.eq_ignore_ascii_case(QUIRKY_SYSTEM_ID),
                None => QUIRKY_PREFIXES_WITHOUT_SYSTEM_ID.iter().any(has_prefix),
            }
    }
}

/// Reads a quoted id, and returns what follows it. An id that is cut off is kept, but is an error.
fn read_quoted<'a>(text: &'a str, id: &mut Option<&'a str>) -> Option<&'a str> {
    let text = text.trim_ascii_start();
    let quote = text.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let parts = text[1..].split_once(quote);
    *id = Some(parts.map_or(&text[1..], |(id, _)| id));
    parts.map(|(_, rest)| rest)
}

const QUIRKY_SYSTEM_ID: &str = "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd";
const QUIRKY_IDS: &[&str] = &["-//W3O//DTD W3 HTML Strict 3.0//EN//", "-/W3C/DTD HTML 4.0 Transitional/EN", "HTML"];
const QUIRKY_PREFIXES_WITHOUT_SYSTEM_ID: &[&str] =
    &["-//W3C//DTD HTML 4.01 Frameset//", "-//W3C//DTD HTML 4.01 Transitional//"];
const QUIRKY_PREFIXES: &[&str] = &[
    "+//Silmaril//dtd html Pro v0r11 19970101//",
    "-//AS//DTD HTML 3.0 asWedit + extensions//",
    "-//AdvaSoft Ltd//DTD HTML 3.0 asWedit + extensions//",
    "-//IETF//DTD HTML 2.0 Level 1//",
    "-//IETF//DTD HTML 2.0 Level 2//",
    "-//IETF//DTD HTML 2.0 Strict Level 1//",
    "-//IETF//DTD HTML 2.0 Strict Level 2//",
    "-//IETF//DTD HTML 2.0 Strict//",
    "-//IETF//DTD HTML 2.0//",
    "-//IETF//DTD HTML 2.1E//",
    "-//IETF//DTD HTML 3.0//",
    "-//IETF//DTD HTML 3.2 Final//",
    "-//IETF//DTD HTML 3.2//",
    "-//IETF//DTD HTML 3//",
    "-//IETF//DTD HTML Level 0//",
    "-//IETF//DTD HTML Level 1//",
    "-//IETF//DTD HTML Level 2//",
    "-//IETF//DTD HTML Level 3//",
    "-//IETF//DTD HTML Strict Level 0//",
    "-//IETF//DTD HTML Strict Level 1//",
    "-//IETF//DTD HTML Strict Level 2//",
    "-//IETF//DTD HTML Strict Level 3//",
    "-//IETF//DTD HTML Strict//",
    "-//IETF//DTD HTML//",
    "-//Metrius//DTD Metrius Presentational//",
    "-//Microsoft//DTD Internet Explorer 2.0 HTML Strict//",
    "-//Microsoft//DTD Internet Explorer 2.0 HTML//",
    "-//Microsoft//DTD Internet Explorer 2.0 Tables//",
    "-//Microsoft//DTD Internet Explorer 3.0 HTML Strict//",
    "-//Microsoft//DTD Internet Explorer 3.0 HTML//",
    "-//Microsoft//DTD Internet Explorer 3.0 Tables//",
    "-//Netscape Comm. Corp.//DTD HTML//",
    "-//Netscape Comm. Corp.//DTD Strict HTML//",
    "-//O'Reilly and Associates//DTD HTML 2.0//",
    "-//O'Reilly and Associates//DTD HTML Extended 1.0//",
    "-//O'Reilly and Associates//DTD HTML Extended Relaxed 1.0//",
    "-//SQ//DTD HTML 2.0 HoTMetaL + extensions//",
    "-//SoftQuad Software//DTD HoTMetaL PRO 6.0::19990601::extensions to HTML 4.0//",
    "-//SoftQuad//DTD HoTMetaL PRO 4.0::19971010::extensions to HTML 4.0//",
    "-//Spyglass//DTD HTML 2.0 Extended//",
    "-//Sun Microsystems Corp.//DTD HotJava HTML//",
    "-//Sun Microsystems Corp.//DTD HotJava Strict HTML//",
    "-//W3C//DTD HTML 3 1995-03-24//",
    "-//W3C//DTD HTML 3.2 Draft//",
    "-//W3C//DTD HTML 3.2 Final//",
    "-//W3C//DTD HTML 3.2//",
    "-//W3C//DTD HTML 3.2S Draft//",
    "-//W3C//DTD HTML 4.0 Frameset//",
    "-//W3C//DTD HTML 4.0 Transitional//",
    "-//W3C//DTD HTML Experimental 19960712//",
    "-//W3C//DTD HTML Experimental 970421//",
    "-//W3C//DTD W3 HTML//",
    "-//W3O//DTD W3 HTML 3.0//",
    "-//WebTechs//DTD Mozilla HTML 2.0//",
    "-//WebTechs//DTD Mozilla HTML//",
];
