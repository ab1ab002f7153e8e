//! An axis fitted to its data and to a length on the page: where values go, and which are labelled.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::drawable::SMALLEST;
use super::numerals::{self, Pattern};
use super::{Axis, ticks};
use crate::text::{BODY_SIZE, Label};

/// How far a label may reach past the end of a horizontal ruler.
pub const OVERHANG: f64 = 6.0;
/// Room between the outermost values and the ends, so that their markers are whole.
const PADDING: f64 = 7.0;
/// The least room between two labels.
const LABEL_GAP: f64 = 5.0;
/// The least room between the names of two slots.
const SLOT_GAP: f64 = 1.5;
/// The size of the names of crowded slots.
const SMALL_SIZE: f64 = 5.5;
/// The least room between two unlabelled ticks.
const MINOR_GAP: f64 = 1.3;
/// With fewer labels than this, a less natural set of ticks is worth trying.
const ENOUGH_LABELS: usize = 3;
/// Values that differ by a smaller fraction than this are equal, but for rounding.
const RESOLUTION: f64 = 1e-9;

/// Which way a ruler runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Across,
    Up,
}

/// A labelled place on a ruler.
#[derive(Clone, Debug)]
pub struct Tick {
    pub value: f64,
    pub offset: f64,
    pub label: Label,
}

/// A map from values to offsets, in points from the left or bottom of a panel.
#[derive(Clone, Debug)]
pub struct Ruler {
    pub length: f64,
    pub ticks: Vec<Tick>,
    pub minor_offsets: Vec<f64>,
    pub logarithmic: bool,
    /// The values at the two ends, or their logarithms.
    ends: (f64, f64),
}

impl Ruler {
    /// A ruler that spans the values, all of which the axis must admit.
    pub fn fit(axis: &Axis, values: &[f64], length: f64, direction: Direction) -> Self {
        let logarithmic = axis.scale.base().is_some();
        let whole = !axis.percent && values.iter().all(|value| value.fract() == 0.0);
        let (low, high) = span(values, logarithmic, whole);
        let (low, high) = if logarithmic { (low.ln(), high.ln()) } else { (low, high) };
        let padding = (high - low) * PADDING / (length - 2.0 * PADDING);
        let ends = (low - padding, high + padding);
        let mut ruler = Self { length, ticks: Vec::new(), minor_offsets: Vec::new(), logarithmic, ends };

        let range = ruler.range();
        let allowed = |value: &f64| !whole || value.fract() == 0.0;
        ruler.ticks = ticks::candidates(&axis.scale, &range)
            .into_iter()
            .map(|(pattern, values)| (pattern, values.into_iter().filter(allowed).collect::<Vec<_>>()))
            .filter_map(|(pattern, values)| ruler.label(&values, pattern, axis.percent, direction))
            .min_by_key(|ticks| Reverse(ticks.len().min(ENOUGH_LABELS)))
            .unwrap_or_default();
        ruler.minor_offsets = ticks::minor_candidates(&axis.scale, &range)
            .into_iter()
            .map(|values| values.into_iter().filter(allowed).map(|value| ruler.offset(value)).collect::<Vec<_>>())
            .find(|offsets| offsets.is_sorted_by(|first, second| second - first >= MINOR_GAP))
            .unwrap_or_default();
        ruler
    }

    /// An upright ruler with an equal row for each name, the first at the top.
    pub fn of_categories(names: &[Label], length: f64) -> Self {
        let ends = (names.len().max(1) as f64 - 0.5, -0.5);
        let ruler = Self { length, ticks: Vec::new(), minor_offsets: Vec::new(), logarithmic: false, ends };
        let tick = |(index, name): (usize, &Label)| Tick {
            value: index as f64,
            offset: ruler.offset(index as f64),
            label: name.clone(),
        };
        Self { ticks: names.iter().enumerate().map(tick).collect(), ..ruler }
    }

    /// A ruler with an equal slot for each name, the first at the left or the top. Crowded names are set smaller, and
    /// if that is not enough only every second, fourth, eighth... is written.
    pub fn of_slots(names: &[String], length: f64, direction: Direction) -> Self {
        let slot = length / names.len().max(1) as f64;
        let labels = |size| names.iter().map(|name| Label::new(name, size)).collect::<Vec<_>>();
        let room = |labels: &[Label]| match direction {
            Direction::Across => labels.iter().map(Label::width).fold(0.0, f64::max) + SLOT_GAP,
            Direction::Up => BODY_SIZE + SLOT_GAP,
        };
        let fitting = [BODY_SIZE, SMALL_SIZE].map(labels).into_iter().find(|labels| room(labels) <= slot);
        let labels = fitting.unwrap_or_else(|| labels(BODY_SIZE));
        let stride = ((room(&labels) / slot).ceil() as usize).next_power_of_two();

        let mut ruler = Self::of_categories(&labels, length);
        if direction == Direction::Across {
            ruler.ends = (ruler.ends.1, ruler.ends.0);
            ruler.ticks.iter_mut().for_each(|tick| tick.offset = length - tick.offset);
        }
        Self { ticks: ruler.ticks.into_iter().step_by(stride).collect(), ..ruler }
    }

    /// Where a value lies. One that is off the scale lies at the nearer end.
    pub fn offset(&self, value: f64) -> f64 {
        let (start, end) = self.ends;
        let value = if self.logarithmic { value.max(0.0).ln() } else { value };
        ((value - start) / (end - start)).clamp(0.0, 1.0) * self.length
    }

    /// The value that lies at an offset.
    pub fn value(&self, offset: f64) -> f64 {
        let (start, end) = self.ends;
        let value = start + (end - start) * offset / self.length;
        if self.logarithmic { value.exp() } else { value }
    }

    /// The values from one end to the other.
    pub fn range(&self) -> RangeInclusive<f64> {
        self.value(0.0)..=self.value(self.length)
    }

    /// Ticks at the values, unless their labels would crowd each other.
    fn label(&self, values: &[f64], pattern: Pattern, percent: bool, direction: Direction) -> Option<Vec<Tick>> {
        let reach = |tick: &Tick| match direction {
            Direction::Across => tick.label.width() / 2.0,
            Direction::Up => tick.label.height() / 2.0,
        };
        let ticks: Vec<_> = std::iter::zip(values, numerals::labels(values, pattern, percent))
            .map(|(&value, numeral)| Tick { value, offset: self.offset(value), label: Label::new(&numeral, BODY_SIZE) })
            .filter(|tick| reach(tick) <= tick.offset.min(self.length - tick.offset) + OVERHANG)
            .collect();
        let apart =
            |first: &Tick, second: &Tick| second.offset - first.offset >= reach(first) + LABEL_GAP + reach(second);
        ticks.is_sorted_by(apart).then_some(ticks)
    }
}

/// The least and greatest values, moved apart if they are the same.
fn span(values: &[f64], logarithmic: bool, whole: bool) -> (f64, f64) {
    let low = values.iter().copied().reduce(f64::min).unwrap_or(1.0);
    let high = values.iter().copied().fold(low, f64::max);
    let negligible = (high.abs() * RESOLUTION).max(SMALLEST);
    if high - low > negligible {
        (low, high)
    } else if logarithmic {
        (low / 2.0, high * 2.0)
    } else {
        let tenth = high.abs() / 10.0;
        let margin = if whole || tenth <= negligible { tenth.max(1.0) } else { tenth };
        (low - margin, high + margin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chart::Scale;

    fn labels(scale: Scale, values: &[f64], direction: Direction) -> Vec<String> {
        let ruler = Ruler::fit(&Axis { scale, ..Axis::default() }, values, 130.0, direction);
        ruler.ticks.iter().flat_map(|tick| tick.label.lines()).map(|(line, _)| line.to_owned()).collect()
    }

    #[test]
    fn logarithmic_axes_are_labelled_however_narrow_or_wide() {
        let up = |scale, values: [f64; 2]| labels(scale, &values, Direction::Up).join(" ");
        assert_eq!(up(Scale::Log2, [1.0, 64.0]), "1 2 4 8 16 32 64");
        assert_eq!(up(Scale::Log10, [1.05, 1.8]), "1.2 1.4 1.6 1.8");
        assert_eq!(up(Scale::Log10, [2000.0, 9000.0]), "2,000 4,000 6,000 8,000");
        assert_eq!(up(Scale::Log10, [1.0, 20.0]), "1 2 5 10 20");
        assert_eq!(up(Scale::Log10, [1.0, 1e12]), "10⁰ 10² 10⁴ 10⁶ 10⁸ 10¹⁰ 10¹²");
    }

    #[test]
    fn whole_values_get_whole_ticks() {
        assert_eq!(labels(Scale::Linear, &[3.0, 4.0], Direction::Across), ["3", "4"]);
        assert_eq!(labels(Scale::Linear, &[8.0], Direction::Across), ["7", "8", "9"]);
        assert_eq!(labels(Scale::Log2, &[1.0, 2.0], Direction::Across), ["1", "2"]);
    }

    #[test]
    fn a_short_axis_with_long_numerals_is_labelled_at_its_ends() {
        let ruler = Ruler::fit(&Axis::default(), &[2000.0, 9000.0], 70.0, Direction::Across);
        assert_eq!(ruler.ticks.iter().map(|tick| ruler.value(tick.offset).round()).collect::<Vec<_>>(), [2e3, 9e3]);
    }

    #[test]
    fn every_range_gets_at_least_two_different_labels() {
        for scale in [Scale::Linear, Scale::Log2, Scale::Log10] {
            for low in [1e-140, 3e-7, 0.3, 1.0, 17.0, 999.0, 123_456.0, 7e17, 1e130] {
                for ratio in [1.0, 1.0 + 1e-14, 1.0 + 1e-7, 1.01, 1.7, 4.5, 30.0, 1e15] {
                    let labels = labels(scale.clone(), &[low, low * ratio], Direction::Up);
                    assert!(labels.len() >= 2 && labels[0] != labels[1], "{scale:?} {low} {ratio}: {labels:?}");
                }
            }
        }
    }
}
