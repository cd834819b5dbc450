//! The signs, codes and words that name a currency.

/// The signs that nearly always stand for money, whatever is beside them.
pub const COMMON_SIGNS: [char; 4] = ['$', '€', '£', '¥'];

/// The signs that mark a price for the content model. A change here needs the model trained again.
pub const MODEL_SIGNS: [char; 6] = ['$', '€', '£', '¥', '₹', '円'];

/// Written before or after an amount, in this case.
#[rustfmt::skip]
pub(super) const CODES: &[&str] = &["USD", "EUR", "GBP", "CAD", "AUD", "NZD", "CHF", "JPY", "CNY", "RMB", "INR",
    "VND", "SEK", "NOK", "DKK", "PLN", "CZK", "HUF", "RON", "BGN", "BRL", "MXN", "ZAR", "SGD", "HKD", "AED", "SAR",
    "KRW", "RUB", "THB", "IDR", "MYR", "PKR", "NGN", "KES", "Rs", "Rp", "RM", "kr", "Kr", "Ksh", "лв"];

/// Written after an amount.
#[rustfmt::skip]
pub(super) const WORDS: &[&str] = &["dollar", "dollars", "euro", "euros", "cents", "pence", "rupees", "pesos",
    "dólares", "yen", "yuan", "zł", "kč", "lei", "руб", "грн", "đ", "đồng", "vnđ", "triệu", "元", "円", "块", "万元",
    "万円", "美元", "원"];

pub fn is_sign(c: char) -> bool {
    matches!(c, '$' | '¢'..='¥' | '₠'..='₿' | '฿' | '￥' | '＄')
}
