//! Colours, as far as telling two apart needs. <https://drafts.csswg.org/css-color/>

use cssparser::color::{parse_hash_color, parse_named_color};

use super::values::{arguments, fraction, function};

/// Channels this close cannot be told apart on a screen.
const SAME_CHANNEL: u8 = 6;
const FAINTEST_ALPHA: u8 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Color {
    /// Some colour that we cannot name, and so take to be visible.
    #[default]
    Unknown,
    /// `inherit` or `currentcolor`.
    Inherited,
    Rgba([u8; 4]),
}

impl Color {
    pub const TRANSPARENT: Self = Self::Rgba([0; 4]);

    /// Reads a value in lower case. `None` if it is no colour.
    pub fn parse(value: &str) -> Option<Self> {
        if let Some(digits) = value.strip_prefix('#') {
            let (red, green, blue, alpha) = parse_hash_color(digits.as_bytes()).ok()?;
            return Some(Self::Rgba([red, green, blue, channel(alpha)]));
        }
        match function(value) {
            Some((name @ ("rgb" | "rgba" | "hsl" | "hsla"), text)) => {
                Some(from_function(name, text).unwrap_or_default())
            }
            Some(("hwb" | "lab" | "lch" | "oklab" | "oklch" | "color", text)) => {
                let alpha = text.rsplit_once('/').and_then(|(_, alpha)| fraction(alpha.trim_ascii()));
                Some(if alpha == Some(0.0) { Self::TRANSPARENT } else { Self::Unknown })
            }
            Some(_) => None,
            None if value == "transparent" => Some(Self::TRANSPARENT),
            None if matches!(value, "inherit" | "currentcolor" | "unset") => Some(Self::Inherited),
            None => parse_named_color(value).ok().map(|(red, green, blue)| Self::Rgba([red, green, blue, u8::MAX])),
        }
    }

    pub fn is_transparent(self) -> bool {
        matches!(self, Self::Rgba([.., alpha]) if alpha <= FAINTEST_ALPHA)
    }

    /// Whether text of this colour is lost on that background.
    pub fn vanishes_on(self, background: Self) -> bool {
        let (Self::Rgba(text), Self::Rgba(back @ [.., u8::MAX])) = (self, background) else { return false };
        (0..3).all(|index| text[index].abs_diff(back[index]) <= SAME_CHANNEL)
    }
}

fn channel(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

fn from_function(name: &str, text: &str) -> Option<Color> {
    let mut parts = arguments(text);
    let [first, second, third] = [parts.next()?, parts.next()?, parts.next()?];
    let alpha = parts.next().map_or(Some(1.0), fraction)?;
    let [red, green, blue] = if name.starts_with("rgb") {
        let share = |part: &str| fraction(part).map(|number| if part.ends_with('%') { number } else { number / 255.0 });
        [share(first)?, share(second)?, share(third)?]
    } else {
        let percent = |part: &str| fraction(part.trim_end_matches('%')).map(|percent| percent / 100.0);
        from_hsl(fraction(first.trim_end_matches("deg"))?, percent(second)?, percent(third)?)
    };
    Some(Color::Rgba([red, green, blue, alpha].map(channel)))
}

/// <https://drafts.csswg.org/css-color/#hsl-to-rgb>
fn from_hsl(hue: f32, saturation: f32, lightness: f32) -> [f32; 3] {
    let reach = saturation * lightness.min(1.0 - lightness);
    [0.0, 8.0, 4.0].map(|offset: f32| {
        let angle = (offset + hue / 30.0).rem_euclid(12.0);
        lightness - reach * (angle - 3.0).min(9.0 - angle).clamp(-1.0, 1.0)
    })
}
