//! Sets aside what has no place on the axes, so that the rest of the drawing code meets only sound numbers.

use itertools::Itertools;

use super::{Chart, Guide, Marks, Panel, Scale};
use crate::grouped;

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
/// Where n differs from panel to panel, each title gives it.
pub fn part_of(chart: &Chart) -> Chart {
    let admits_x = |x: f64| match &chart.x.scale {
        Scale::Categories(names) => x.fract() == 0.0 && (0.0..names.len() as f64).contains(&x),
        scale => admits(scale, x),
    };
    let mut part = chart.clone();
    part.panels.resize_with(chart.panels.len().max(1), Default::default);
    let (mut left_out, n_varies) = (0, !chart.panels.iter().filter_map(sizes).all_equal());
    for panel in &mut part.panels {
        if let Some(range) = sizes(panel).filter(|_| n_varies) {
            let separator = if panel.title.is_empty() { "" } else { ", " };
            panel.title += &format!("{separator}{}", sample_size(range));
        }
        panel.guides.retain(|guide| match guide {
            Guide::Level { y, .. } => admits(&chart.y.scale, *y),
            Guide::Diagonal { .. } => chart.categories().is_none(),
        });
        for points in panel.series.iter_mut().map(|series| &mut series.points) {
            // The note on limits counts those without a mean.
            points
                .retain(|point| !(matches!(chart.marks, Marks::Lanes(_)) || (point.is_limited() && point.y.is_nan())));
            left_out += points.extract_if(.., |point| !admits_x(point.x) || !admits(&chart.y.scale, point.y)).count();
            points.sort_by(|first, second| first.x.total_cmp(&second.x));
            for point in points {
                point.interval.take_if(|(low, high)| low.is_nan() || high.is_nan());
            }
        }
    }
    if let Some(note) = chart.limit_note() {
        part.add_to_note(&note);
    }
    if left_out > 0 {
        let subject = if left_out == 1 { "point is" } else { "points are" };
        part.add_to_note(&format!("{left_out} {subject} not shown (undefined or off the scale)."));
    }
    part
}

/// `n = 8`, or `n = 6 to 20`.
pub fn sample_size((fewest, most): (usize, usize)) -> String {
    format!("n = {}", [fewest, most].into_iter().dedup().map(|n| grouped(n as u64)).format(" to "))
}

/// The least and greatest n.
fn sizes(panel: &Panel) -> Option<(usize, usize)> {
    panel.points().filter_map(|point| point.sample).map(|sample| sample.n).filter(|&n| n > 0).minmax().into_option()
}
