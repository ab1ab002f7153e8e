//! Writes the numbers of an axis, all in one notation.

use crate::text::SUPERSCRIPTS;

/// Plain numerals are used up to the length of `1,000`, even if another notation is shorter.
const PLAIN_LENGTH: usize = 5;
const SUFFIXES: [(f64, &str); 2] = [(1e6, "M"), (1e3, "k")];

/// What the values of a set of ticks have in common.
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// A constant difference, so that they read best with equally many decimals.
    Steps,
    /// All are powers of this base.
    Powers(f64),
    /// A few to each power of ten.
    Multiples,
}

/// A label for each value.
pub fn labels(values: &[f64], pattern: Pattern, percent: bool) -> Vec<String> {
    let (factor, unit) = if percent { (100.0, "%") } else { (1.0, "") };
    let values: Vec<f64> = values.iter().map(|value| tidy(value * factor)).collect();
    let write = |notation: &dyn Fn(f64) -> String| values.iter().map(|&value| notation(value)).collect::<Vec<_>>();
    let length = |labels: &Vec<String>| labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);

    let common_decimals = values.iter().map(|&value| decimals(value)).max().unwrap_or(0);
    let plain = match pattern {
        Pattern::Steps => write(&|value| grouped(value, common_decimals)),
        _ => write(&|value| grouped(value, decimals(value))),
    };
    let chosen = match pattern {
        _ if length(&plain) <= PLAIN_LENGTH => plain,
        Pattern::Powers(base) if !percent => write(&|value| power(base, value.log(base).round() as i32)),
        _ => [plain, write(&suffixed), write(&scientific)].into_iter().min_by_key(length).unwrap_or_default(),
    };
    chosen.iter().map(|label| label.replace('-', "−") + unit).collect()
}

/// Rounds away the error of binary arithmetic, so that 3 × 0.1 is 0.3, and drops the sign of zero.
pub fn tidy(value: f64) -> f64 {
    format!("{value:.12e}").parse().unwrap_or(value) + 0.0
}

fn decimals(value: f64) -> usize {
    value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

/// `12,500.5`
fn grouped(value: f64, decimals: usize) -> String {
    let mut numeral = format!("{value:.decimals$}");
    let first_digit = usize::from(value < 0.0);
    let point = numeral.find('.').unwrap_or(numeral.len());
    for place in (first_digit + 1..point).rev().skip(2).step_by(3) {
        numeral.insert(place, ',');
    }
    numeral
}

/// `12.5k`
fn suffixed(value: f64) -> String {
    let (unit, suffix) = SUFFIXES.into_iter().find(|&(unit, _)| value.abs() >= unit).unwrap_or((1.0, ""));
    let count = tidy(value / unit);
    grouped(count, decimals(count)) + suffix
}

/// `1.25×10⁴`
fn scientific(value: f64) -> String {
    if value == 0.0 {
        return "0".to_owned();
    }
    let exponent = tidy(value.abs().log10()).floor() as i32;
    format!("{}×{}", tidy(value / 10f64.powi(exponent)), power(10.0, exponent))
}

/// `10⁴`
fn power(base: f64, exponent: i32) -> String {
    let raise = |character: char| character.to_digit(10).map_or('⁻', |digit| SUPERSCRIPTS[digit as usize]);
    format!("{base}{}", exponent.to_string().chars().map(raise).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numerals_are_round_and_short() {
        let cases: [(&[f64], _, _); 8] = [
            (&[0.5, 64.0, 1024.0], Pattern::Powers(2.0), "0.5 64 1,024"),
            (&[1.0, 1_048_576.0], Pattern::Powers(2.0), "2⁰ 2²⁰"),
            (&[1e-6, 1e12], Pattern::Powers(10.0), "10⁻⁶ 10¹²"),
            (&[-0.1, -0.0, 3.0 * 0.1], Pattern::Steps, "−0.1 0.0 0.3"),
            (&[-100.0, 1000.0], Pattern::Steps, "−100 1,000"),
            (&[0.0, 5e5, 1.5e6], Pattern::Steps, "0 500k 1.5M"),
            (&[1_000_001.0, 1_000_002.0], Pattern::Steps, "1,000,001 1,000,002"),
            (&[2e12, 5e12], Pattern::Multiples, "2×10¹² 5×10¹²"),
        ];
        for (values, pattern, expected) in cases {
            assert_eq!(labels(values, pattern, false).join(" "), expected);
        }
    }

    #[test]
    fn fractions_are_written_as_percentages() {
        assert_eq!(labels(&[0.07, 0.25, 1.0], Pattern::Steps, true), ["7%", "25%", "100%"]);
    }
}
