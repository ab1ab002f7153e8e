//! Stacked bars.

use itertools::Itertools;

use super::plot::Plot;
use super::style::{FILL_OUTLINE, Style, fill};
use super::{LIMIT_MARK, Panel, Source};
use crate::canvas::{Anchor, Canvas};
use crate::text::{BODY_SIZE, Label};

/// Room above the tallest bar for the marker of its source, as a share of its height.
const HEADROOM: f64 = 0.04;
/// The same, with room for a flag too.
const FLAGGED_HEADROOM: f64 = 0.2;
/// How much of its slot the bars of one category take.
const SLOT_SHARE: f64 = 0.84;
const WIDEST_BAR: f64 = 16.0;
/// From the top of a bar to the marker of its source.
pub const MARKER_DISTANCE: f64 = 4.5;
/// From the top of a bar to its flag.
pub const FLAG_HEIGHT: f64 = 11.0;

/// The parts at one x from one source.
pub struct Bar {
    pub x: f64,
    pub source: Source,
    /// Each part's look, and the values at which it starts and ends.
    pub parts: Vec<(usize, f64, f64)>,
    pub is_limited: bool,
}

impl Bar {
    pub fn summit(&self) -> f64 {
        self.parts.iter().map(|&(_, _, end)| end).fold(0.0, f64::max)
    }
}

/// The bars of a panel, from left to right.
pub fn bars(panel: &Panel) -> Vec<Bar> {
    let points = panel.series.iter().flat_map(|series| series.points.iter().map(move |point| (series, point)));
    let points = points.sorted_by(|one, other| one.1.x.total_cmp(&other.1.x).then(one.0.source.cmp(&other.0.source)));
    let groups = points.chunk_by(|(series, point)| (point.x, series.source));
    let bars = groups.into_iter().map(|((x, source), points)| {
        let (mut bottom, mut top, mut is_limited) = (0.0, 0.0, false);
        let parts = points.map(|(series, point)| {
            let end = if point.y < 0.0 { &mut bottom } else { &mut top };
            is_limited |= point.is_limited();
            let start = *end;
            *end += point.y;
            (series.look, start, *end)
        });
        Bar { x, source, parts: parts.collect(), is_limited }
    });
    bars.collect()
}

/// The values that the upright axis must span.
pub fn extent(panel: &Panel) -> Vec<f64> {
    let extent = |bar: Bar| {
        let top = bar.summit() * (1.0 + if bar.is_limited { FLAGGED_HEADROOM } else { HEADROOM });
        bar.parts.into_iter().map(|(_, _, end)| end).chain([0.0, top])
    };
    bars(panel).into_iter().flat_map(extent).collect()
}

impl Plot<'_> {
    /// The width of every bar, and the bars, with those of one category moved apart along x.
    pub(super) fn spread_bars(&self) -> (f64, Vec<Bar>) {
        let mut bars = bars(self.panel);
        let slot = self.across.offset(0.5) - self.across.offset(-0.5);
        let most = bars.chunk_by(|one, other| one.x == other.x).map(<[Bar]>::len).max().unwrap_or(1);
        let width = (slot * SLOT_SHARE / most as f64).min(WIDEST_BAR);
        for group in bars.chunk_by_mut(|one, other| one.x == other.x) {
            let middle = (group.len() - 1) as f64 / 2.0;
            for (place, bar) in group.iter_mut().enumerate() {
                bar.x = self.across.value(self.across.offset(bar.x) + (place as f64 - middle) * width);
            }
        }
        (width, bars)
    }

    /// Draws the bars, each under the marker that stands for its source in every figure.
    pub(super) fn draw_stacks(&self, canvas: &mut Canvas) {
        let (width, bars) = self.spread_bars();
        for bar in bars {
            let (centre, summit) = (self.across.offset(bar.x), self.up.offset(bar.summit()));
            for &(look, start, end) in bar.parts.iter().filter(|(_, start, end)| start != end) {
                let (bottom, top) = (self.up.offset(start.min(end)), self.up.offset(start.max(end)));
                let corner = self.spot(centre - width / 2.0, top);
                canvas.rectangle(corner, (width, top - bottom), 0.0, fill(look), FILL_OUTLINE);
            }
            Style::neutral(bar.source).mark(canvas, self.spot(centre, summit + MARKER_DISTANCE));
            if bar.is_limited {
                let flag = Label::new(LIMIT_MARK, BODY_SIZE);
                canvas.write(&flag, self.spot(centre, summit + FLAG_HEIGHT), Anchor::Middle);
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
