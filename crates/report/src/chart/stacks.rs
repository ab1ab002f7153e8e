//! Stacked bars.

use itertools::Itertools;

use super::plot::Plot;
use super::style::{FILL_OUTLINE, Style, fill};
use super::{Panel, Source};
use crate::canvas::Canvas;

/// Room above the tallest bar for the marker of its source, as a share of its height.
const HEADROOM: f64 = 0.04;
/// How much of its slot the bars of one category take.
const SLOT_SHARE: f64 = 0.84;
const WIDEST_BAR: f64 = 16.0;
/// From the top of a bar to the marker of its source.
const MARKER_DISTANCE: f64 = 4.5;

/// The parts at one x from one source.
pub struct Bar {
    pub x: f64,
    pub source: Source,
    /// Each part's look, and the values at which it starts and ends.
    pub parts: Vec<(usize, f64, f64)>,
}

/// The bars of a panel, from left to right.
pub fn bars(panel: &Panel) -> Vec<Bar> {
    let points = panel.series.iter().flat_map(|series| series.points.iter().map(move |point| (series, point)));
    let points = points.sorted_by(|one, other| one.1.x.total_cmp(&other.1.x).then(one.0.source.cmp(&other.0.source)));
    let groups = points.chunk_by(|(series, point)| (point.x, series.source));
    let bars = groups.into_iter().map(|((x, source), points)| {
        let (mut bottom, mut top) = (0.0, 0.0);
        let parts = points.map(|(series, point)| {
            let end = if point.y < 0.0 { &mut bottom } else { &mut top };
            let start = *end;
            *end += point.y;
            (series.look, start, *end)
        });
        Bar { x, source, parts: parts.collect() }
    });
    bars.collect()
}

/// The values that the upright axis must span.
pub fn extent(panel: &Panel) -> Vec<f64> {
    let ends = bars(panel).into_iter().flat_map(|bar| bar.parts).map(|(_, _, end)| end);
    ends.flat_map(|end| [0.0, end, end.max(0.0) * (1.0 + HEADROOM)]).collect()
}

impl Plot<'_> {
    /// Draws the bars, each under the marker that stands for its source in every figure.
    pub(super) fn draw_stacks(&self, canvas: &mut Canvas) {
        let bars = bars(self.panel);
        let slot = self.across.offset(0.5) - self.across.offset(-0.5);
        for group in bars.chunk_by(|one, other| one.x == other.x) {
            let width = (slot * SLOT_SHARE / group.len() as f64).min(WIDEST_BAR);
            for (place, bar) in group.iter().enumerate() {
                let left = self.across.offset(bar.x) + (place as f64 - group.len() as f64 / 2.0) * width;
                let mut summit = self.up.offset(0.0);
                for &(look, start, end) in bar.parts.iter().filter(|(_, start, end)| start != end) {
                    let (bottom, top) = (self.up.offset(start.min(end)), self.up.offset(start.max(end)));
                    canvas.rectangle(self.spot(left, top), (width, top - bottom), 0.0, fill(look), FILL_OUTLINE);
                    summit = summit.max(top);
                }
                Style::neutral(bar.source).mark(canvas, self.spot(left + width / 2.0, summit + MARKER_DISTANCE));
            }
        }
        canvas.line(&self.level_line(self.up.offset(0.0)), FILL_OUTLINE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Point, Series};

    #[test]
    fn a_negative_part_hangs_below_zero_and_hides_no_other() {
        let part = |(look, y)| Series { look, points: vec![Point { y, ..Point::default() }], ..Series::default() };
        let panel = Panel { series: [(0, 1.0), (1, -0.25), (2, 0.25)].map(part).into(), ..Panel::default() };
        assert_eq!(bars(&panel)[0].parts, [(0, 0.0, 1.0), (1, 0.0, -0.25), (2, 1.0, 1.25)]);
        assert!(extent(&panel).contains(&-0.25));
    }
}
