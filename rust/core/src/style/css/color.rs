//! Colours, as far as telling two apart needs. <https://drafts.csswg.org/css-color/>

use cssparser::color::{parse_hash_color, parse_named_color};

use super::scan::split;
use super::values::{arguments, fraction, function, words};

/// Channels this close cannot be told apart on a screen.
const SAME_CHANNEL: u8 = 6;
const FAINTEST_ALPHA: u8 = 12;
/// Mixes can be nested, and each level takes stack.
const MAX_MIX_BYTES: usize = 256;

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
            Some((
                name @ ("rgb" | "rgba" | "hsl" | "hsla" | "hwb" | "lab" | "lch" | "oklab" | "oklch" | "color"),
                text,
            )) => Some(from_function(name, text).unwrap_or_default()),
            Some(("color-mix", text)) if text.len() > MAX_MIX_BYTES => Some(Self::Unknown),
            Some(("color-mix", text)) => Some(from_mix(text).unwrap_or_default()),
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
    let alpha = text.rsplit_once('/').and_then(|(_, alpha)| fraction(alpha.trim_ascii()));
    if alpha == Some(0.0) {
        return Some(Color::TRANSPARENT);
    }
    let mut parts = arguments(text);
    let [first, second, third] = [parts.next()?, parts.next()?, parts.next()?];
    let alpha = parts.next().map_or(Some(1.0), fraction)?;
    // A component as a share of the number that 100% stands for.
    let share =
        |part: &str, whole: f32| fraction(part).map(|number| if part.contains('%') { number } else { number / whole });
    let degrees = |part: &str| fraction(part.trim_end_matches("deg"));
    let [red, green, blue] = match name {
        "rgb" | "rgba" => [share(first, 255.0)?, share(second, 255.0)?, share(third, 255.0)?],
        "hsl" | "hsla" => from_hsl(degrees(first)?, share(second, 100.0)?, share(third, 100.0)?),
        "oklab" => from_oklab(fraction(first)?, 0.4 * share(second, 0.4)?, 0.4 * share(third, 0.4)?),
        "oklch" => {
            let (chroma, (sine, cosine)) = (0.4 * share(second, 0.4)?, degrees(third)?.to_radians().sin_cos());
            from_oklab(fraction(first)?, chroma * cosine, chroma * sine)
        }
        _ => return None,
    };
    Some(Color::Rgba([red, green, blue, alpha].map(channel)))
}

/// Only a colour that is thinned with `transparent`, which comes to the same in every colour space.
fn from_mix(text: &str) -> Option<Color> {
    let mut parts = split(text, b',').skip(1);
    let mut own = words(parts.next()?);
    let (color, share) = (own.next()?, own.next().map_or(Some(0.5), fraction)?);
    match (Color::parse(color), parts.next()?.trim_ascii()) {
        (_, "transparent") if share == 0.0 => Some(Color::TRANSPARENT),
        (Some(Color::Rgba([red, green, blue, alpha])), "transparent") => {
            Some(Color::Rgba([red, green, blue, (f32::from(alpha) * share) as u8]))
        }
        _ => None,
    }
}

/// <https://drafts.csswg.org/css-color/#color-conversion-code>, with the matrices to linear sRGB multiplied out.
fn from_oklab(lightness: f32, a: f32, b: f32) -> [f32; 3] {
    let cones = [[0.396_338, 0.215_804], [-0.105_561, -0.063_854], [-0.089_484, -1.291_486]];
    let [long, medium, short] = cones.map(|[of_a, of_b]: [f32; 2]| (lightness + of_a * a + of_b * b).powi(3));
    let primaries =
        [[4.076_742, -3.307_712, 0.230_970], [-1.268_438, 2.609_757, -0.341_319], [-0.004_196, -0.703_419, 1.707_615]];
    primaries.map(|[of_long, of_medium, of_short]: [f32; 3]| {
        let linear = of_long * long + of_medium * medium + of_short * short;
        if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
    })
}

/// <https://drafts.csswg.org/css-color/#hsl-to-rgb>
fn from_hsl(hue: f32, saturation: f32, lightness: f32) -> [f32; 3] {
    let reach = saturation * lightness.min(1.0 - lightness);
    [0.0, 8.0, 4.0].map(|offset: f32| {
        let angle = (offset + hue / 30.0).rem_euclid(12.0);
        lightness - reach * (angle - 3.0).min(9.0 - angle).clamp(-1.0, 1.0)
    })
}
