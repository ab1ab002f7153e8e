//! The sets of round values that could label a range. The ruler picks one whose labels fit.

use std::ops::RangeInclusive;

use super::Scale;
use super::numerals::{Pattern, tidy};

/// The leading digits of round numbers.
const ROUND_DIGITS: [f64; 3] = [1.0, 2.0, 5.0];
/// Nearly evenly spaced on a logarithmic axis, for one too short for even steps and too narrow for round digits.
const SPACED_DIGITS: [f64; 5] = [1.0, 2.0, 3.0, 5.0, 7.0];
const ALL_DIGITS: [f64; 9] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0];
/// How many powers there may be from one label to the next.
const STRIDES: [usize; 10] = [1, 2, 3, 4, 5, 10, 20, 50, 100, 200];
/// The most even steps that an axis is divided into.
const MOST_STEPS: f64 = 10.0;

type Range = RangeInclusive<f64>;

/// The sets that suit the scale, best first: powers, then their round multiples, then even steps; each dense first.
pub fn candidates(scale: &Scale, range: &Range) -> Vec<(Pattern, Vec<f64>)> {
    let mut sets = Vec::new();
    if let Some(base) = scale.base() {
        sets.extend(STRIDES.map(|stride| (Pattern::Powers(base), multiples(&[1.0], base, stride, range))));
    }
    if *scale == Scale::Log10 {
        sets.push((Pattern::Multiples, multiples(&ROUND_DIGITS, 10.0, 1, range)));
    }
    let span = range.end() - range.start();
    let steps = multiples(&ROUND_DIGITS, 10.0, 1, &(span / MOST_STEPS..=span));
    let even: Vec<_> = steps.into_iter().map(|step| even_steps(step, range)).collect();
    // A short axis may have room for nothing but a label near each end.
    let ends: Vec<_> = even.iter().filter_map(|values| Some(vec![*values.first()?, *values.last()?])).collect();
    sets.extend(even.into_iter().chain(ends).map(|values| (Pattern::Steps, values)));
    sets.extend((*scale == Scale::Log10).then(|| (Pattern::Multiples, multiples(&SPACED_DIGITS, 10.0, 1, range))));
    sets
}

/// The sets of unlabelled ticks that would show the scale to be logarithmic, dense first.
pub fn minor_candidates(scale: &Scale, range: &Range) -> Vec<Vec<f64>> {
    let digits = (*scale == Scale::Log10).then(|| multiples(&ALL_DIGITS, 10.0, 1, range));
    digits.into_iter().chain(scale.base().map(|base| multiples(&[1.0], base, 1, range))).collect()
}

/// Each digit times every `stride`th power of the base, counting from 1, within a positive range.
fn multiples(digits: &[f64], base: f64, stride: usize, range: &Range) -> Vec<f64> {
    let exponents = range.start().log(base).floor() as i32..=range.end().log(base).ceil() as i32;
    exponents
        .filter(|exponent| exponent % stride as i32 == 0)
        .flat_map(|exponent| digits.iter().map(move |digit| tidy(digit * base.powi(exponent))))
        .filter(|value| range.contains(value))
        .collect()
}

fn even_steps(step: f64, range: &Range) -> Vec<f64> {
    let counts = (range.start() / step).ceil() as i64..=(range.end() / step).floor() as i64;
    counts.map(|count| tidy(count as f64 * step)).collect()
}
