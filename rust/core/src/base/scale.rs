//! Squeezes counts, shares and scores into the one byte that a feature has.
//!
//! Only operations that IEEE 754 defines exactly are used, so every platform gets the same bytes.

/// Eight steps for each doubling.
#[inline]
pub fn log(count: u32) -> u8 {
    let float = (count.saturating_add(1) as f32).to_bits();
    ((float >> 20) - (127 << 3)).min(255) as u8
}

/// Like [`log`], around 128 and keeping the sign.
pub fn signed_log(count: i64) -> u8 {
    let steps = log(count.unsigned_abs().min(u32::MAX.into()) as u32) / 2;
    if count < 0 { 128 - steps } else { 128 + steps }
}

#[inline]
pub fn share(part: u32, whole: u32) -> u8 {
    fraction(part as f32 / whole.max(1) as f32)
}

#[inline]
pub fn fraction(value: f32) -> u8 {
    (value * 255.0) as u8
}

pub fn capped(count: impl TryInto<u8>) -> u8 {
    count.try_into().unwrap_or(u8::MAX)
}

/// Log-odds from -8 to 8.
#[inline]
pub fn odds(logit: f32) -> u8 {
    (logit * 16.0 + 128.0) as u8
}

/// The logistic function, with `(1 + x/256)^256` for the exponential, whose last digit differs between platforms.
pub fn probability(logit: f32) -> f32 {
    let power = (0..8).fold(1.0 + logit.abs().min(16.0) / 256.0, |power, _| power * power);
    if logit < 0.0 { 1.0 / (1.0 + power) } else { power / (1.0 + power) }
}
