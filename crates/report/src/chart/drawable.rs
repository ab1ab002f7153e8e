//! Sets aside what has no place on the axes, so that the rest of the drawing code meets only sound numbers.

use super::{Chart, Guide, Scale};

/// Far beyond any result, yet far enough inside `f64` that ranges can be subtracted and padded.
const LARGEST: f64 = 1e150;
/// The least value on a logarithmic axis, and the least span of any axis.
pub const SMALLEST: f64 = 1.0 / LARGEST;

/// Whether the value has a place on the scale.
pub fn admits(scale: &Scale, value: f64) -> bool {
    let least = if scale.base().is_some() { SMALLEST } else { -LARGEST };
    (least..=LARGEST).contains(&value)
}

/// The chart with at least one panel, its points in order of x, and a note of how many could not be kept.
pub fn part_of(chart: &Chart) -> Chart {
    let admits_x = |x: f64| match &chart.x.scale {
        Scale::Categories(names) => x.fract() == 0.0 && (0.0..names.len() as f64).contains(&x),
        scale => admits(scale, x),
    };
    let mut part = chart.clone();
    part.panels.resize_with(chart.panels.len().max(1), Default::default);
    let mut left_out = 0;
    for panel in &mut part.panels {
        panel.guides.retain(|guide| match guide {
            Guide::Level { y, .. } => admits(&chart.y.scale, *y),
            Guide::Diagonal { .. } => chart.categories().is_none(),
        });
        for points in panel.series.iter_mut().map(|series| &mut series.points) {
            left_out += points.extract_if(.., |point| !admits_x(point.x) || !admits(&chart.y.scale, point.y)).count();
            points.sort_by(|first, second| first.x.total_cmp(&second.x));
            for point in points {
                point.interval.take_if(|(low, high)| low.is_nan() || high.is_nan());
            }
        }
    }
    if left_out > 0 {
        let subject = if left_out == 1 { "point is" } else { "points are" };
        let note = part.note.unwrap_or_default();
        part.note = Some(format!("{note} {left_out} {subject} not shown (undefined or off the scale)."));
    }
    part
}
