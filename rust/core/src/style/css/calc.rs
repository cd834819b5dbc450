//! `calc()`, `min()`, `max()` and `clamp()`. <https://drafts.csswg.org/css-values/#math>

use super::scan::closing_bracket;
use super::units::pixels_per;

const MAX_BRACKETS: u8 = 8;

/// What a math function comes to, in pixels or as a number, if 100% is `whole`. `None` if it is not understood.
pub fn evaluate(function: &str, whole: f32) -> Option<f32> {
    let mut parser = Parser { rest: function, whole, depth: 0 };
    parser.operand().filter(|result| parser.rest.is_empty() && !result.is_nan())
}

struct Parser<'a> {
    rest: &'a str,
    whole: f32,
    depth: u8,
}

impl Parser<'_> {
    fn take(&mut self, signs: &[char]) -> Option<char> {
        self.rest = self.rest.trim_ascii_start();
        let sign = self.rest.chars().next().filter(|sign| signs.contains(sign))?;
        self.rest = &self.rest[1..];
        Some(sign)
    }

    fn sum(&mut self) -> Option<f32> {
        let mut total = self.product()?;
        while let Some(sign) = self.take(&['+', '-']) {
            total += if sign == '+' { self.product()? } else { -self.product()? };
        }
        Some(total)
    }

    fn product(&mut self) -> Option<f32> {
        let mut total = self.operand()?;
        while let Some(sign) = self.take(&['*', '/']) {
            total = match (sign, self.operand()?) {
                ('/', divisor) => total / divisor,
                // Even of a variable, as in Tailwind's `calc(var(--spacing) * 0)`.
                (_, factor) if factor == 0.0 || total == 0.0 => 0.0,
                (_, factor) => total * factor,
            };
        }
        Some(total)
    }

    /// A variable that was not resolved is NaN.
    fn operand(&mut self) -> Option<f32> {
        let text = self.rest.trim_ascii_start();
        let end = text.bytes().position(|byte| byte.is_ascii_whitespace() || b"()*/,".contains(&byte));
        let word;
        (word, self.rest) = text.split_at(end.unwrap_or(text.len()));
        if !self.rest.starts_with('(') {
            let (number, unit) = word.split_at(word.bytes().rposition(|byte| byte.is_ascii_digit())? + 1);
            let number: f32 = number.parse().ok()?;
            return Some(if unit == "%" { number * self.whole / 100.0 } else { number * pixels_per(unit)? });
        }
        if word == "var" {
            self.rest = self.rest.get(closing_bracket(self.rest) + 1..)?;
            return Some(f32::NAN);
        }
        self.depth = Some(self.depth + 1).filter(|&depth| depth <= MAX_BRACKETS)?;
        self.take(&['(']);
        let first = self.sum()?;
        let (mut result, mut count) = (first, 1);
        while self.take(&[',', ')'])? == ',' {
            let next = self.sum().filter(|next| !next.is_nan() && !result.is_nan())?;
            result = match (word, count) {
                ("max", _) | ("clamp", 1) => result.max(next),
                ("min", _) => result.min(next),
                ("clamp", 2) => result.min(next).max(first),
                _ => return None,
            };
            count += 1;
        }
        self.depth -= 1;
        matches!(word, "" | "calc" | "-webkit-calc" | "min" | "max" | "clamp").then_some(result)
    }
}
