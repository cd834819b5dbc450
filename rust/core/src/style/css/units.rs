//! The units of length. <https://drafts.csswg.org/css-values/#lengths>

pub const VIEWPORT_WIDTH: f32 = 1280.0;
pub const VIEWPORT_HEIGHT: f32 = 720.0;

/// A font is taken to have the default size of 16px, and a container to be as large as the window.
pub fn pixels_per(unit: &str) -> Option<f32> {
    Some(match unit {
        "px" | "" => 1.0,
        "em" | "rem" | "pc" | "ic" | "ric" => 16.0,
        "ex" | "ch" | "rex" | "rch" => 8.0,
        "cap" | "rcap" => 11.0,
        "lh" | "rlh" => 18.0,
        "pt" => 96.0 / 72.0,
        "in" => 96.0,
        "cm" => 96.0 / 2.54,
        "mm" => 9.6 / 2.54,
        "q" => 2.4 / 2.54,
        _ => match ["v", "dv", "sv", "lv", "cq"].iter().find_map(|window| unit.strip_prefix(window))? {
            "w" | "i" | "max" => VIEWPORT_WIDTH / 100.0,
            "h" | "b" | "min" => VIEWPORT_HEIGHT / 100.0,
            _ => return None,
        },
    })
}
