//! Draws one panel: its grid, guides, intervals, lines, markers and axes, each over the last.

use std::cmp::Reverse;

use itertools::Itertools;

use super::ruler::Ruler;
use super::style::Style;
use super::{Chart, Guide, Marks, Panel, Point, Series, legend};
use crate::canvas::{Anchor, Canvas, Pen, Spot};
use crate::text::{BODY_SIZE, Label};

/// From an axis to its labels.
pub const LABEL_DISTANCE: f64 = 4.5;
/// From one series to the next within a category.
pub const DOT_PITCH: f64 = 5.5;

const TICK_LENGTH: f64 = 2.5;
const MINOR_TICK_LENGTH: f64 = 1.4;
const AXIS_PEN: Pen = Pen::solid("#222", 0.5);
const GRID_PEN: Pen = Pen::solid("#e4e4e4", 0.35);
const STRIPE_OPACITY: f64 = 0.045;
const BAND_OPACITY: f64 = 0.16;
const CAP_REACH: f64 = 1.4;
/// A longer line is marked only at every so many points, or the markers would hide it.
const MOST_MARKERS: usize = 40;
/// The diagonal is a curve when only one axis is logarithmic.
const DIAGONAL_SEGMENTS: u8 = 32;

/// A panel in its place on the page.
pub struct Plot<'a> {
    pub chart: &'a Chart,
    pub panel: &'a Panel,
    /// The bottom left corner.
    pub origin: Spot,
    pub across: &'a Ruler,
    pub up: &'a Ruler,
    /// Whether the upright axis has labels, rather than relying on those of the first panel in its row.
    pub labelled: bool,
}

impl Plot<'_> {
    /// Draws everything but the title.
    pub fn draw(&self, canvas: &mut Canvas) {
        if let Marks::Lanes(lanes) = &self.chart.marks {
            self.draw_lanes(canvas, lanes);
        } else if self.panel.series.iter().all(|series| series.points.is_empty()) {
            let centre = self.spot(self.across.length / 2.0, self.up.length / 2.0);
            canvas.write(&Label::new("no data", BODY_SIZE), centre, Anchor::Middle);
        } else {
            self.draw_grid(canvas);
            self.draw_guides(canvas);
            match self.chart.marks {
                Marks::Stacks { .. } => self.draw_stacks(canvas),
                _ => self.draw_series(canvas),
            }
        }
        self.draw_axes(canvas);
    }

    fn draw_series(&self, canvas: &mut Canvas) {
        // Measurements go last, so that nothing hides them.
        let layers = self.panel.series.iter().enumerate().sorted_by_key(|(_, series)| Reverse(series.source));
        for (index, series) in layers.clone() {
            self.draw_intervals(canvas, index, series);
        }
        for (index, series) in layers.clone().filter(|(_, series)| self.joins(&series.points)) {
            let spots = series.points.iter().map(|point| self.place(index, point.x, point.y));
            canvas.line(&spots.collect_vec(), Style::of(series).pen());
        }
        for (index, series) in layers {
            let stride = if self.joins(&series.points) { series.points.len().div_ceil(MOST_MARKERS) } else { 1 };
            for point in series.points.iter().step_by(stride) {
                Style::of(series).mark(canvas, self.place(index, point.x, point.y));
            }
        }
    }

    fn sideways(&self) -> bool {
        self.chart.categories().is_some()
    }

    /// Whether the points make a line.
    fn joins(&self, points: &[Point]) -> bool {
        !self.sideways() && points.iter().any(|point| point.x != points[0].x)
    }

    pub(super) fn spot(&self, across: f64, up: f64) -> Spot {
        (self.origin.0 + across, self.origin.1 - up)
    }

    /// Where the `index`th series shows (x, y). The series present in a category are spread about its middle.
    fn place(&self, index: usize, x: f64, y: f64) -> Spot {
        if !self.sideways() {
            return self.spot(self.across.offset(x), self.up.offset(y));
        }
        let (above, below) = (&self.panel.series[..index], &self.panel.series[index + 1..]);
        let shift = (present_at(below, x) as f64 - present_at(above, x) as f64) * DOT_PITCH / 2.0;
        self.spot(self.across.offset(y), self.up.offset(x) + shift)
    }

    fn upright_line(&self, across: f64) -> [Spot; 2] {
        [self.spot(across, 0.0), self.spot(across, self.up.length)]
    }

    pub(super) fn level_line(&self, up: f64) -> [Spot; 2] {
        [self.spot(0.0, up), self.spot(self.across.length, up)]
    }

    fn draw_grid(&self, canvas: &mut Canvas) {
        for tick in &self.across.ticks {
            canvas.line(&self.upright_line(tick.offset), GRID_PEN);
        }
        for (row, tick) in self.up.ticks.iter().enumerate() {
            if !self.sideways() {
                canvas.line(&self.level_line(tick.offset), GRID_PEN);
            } else if row % 2 == 0 {
                let reach = self.up.length / self.up.ticks.len() as f64 / 2.0;
                let (top, bottom) = (self.level_line(tick.offset + reach), self.level_line(tick.offset - reach));
                canvas.tint(&[top[0], top[1], bottom[1], bottom[0]], AXIS_PEN.colour, STRIPE_OPACITY);
            }
        }
    }

    fn draw_axes(&self, canvas: &mut Canvas) {
        canvas.line(&self.upright_line(0.0), AXIS_PEN);
        canvas.line(&self.level_line(0.0), AXIS_PEN);
        for (across, length) in tick_marks(self.across) {
            canvas.line(&[self.spot(across, 0.0), self.spot(across, -length)], AXIS_PEN);
        }
        for (up, length) in tick_marks(self.up) {
            canvas.line(&[self.spot(0.0, up), self.spot(-length, up)], AXIS_PEN);
        }
        for tick in &self.across.ticks {
            canvas.write(&tick.label, self.spot(tick.offset, -LABEL_DISTANCE - BODY_SIZE / 2.0), Anchor::Middle);
        }
        for tick in self.up.ticks.iter().filter(|_| self.labelled) {
            canvas.write(&tick.label, self.spot(-LABEL_DISTANCE, tick.offset), Anchor::End);
        }
    }

    fn draw_guides(&self, canvas: &mut Canvas) {
        for (name, pen) in legend::guide_pens(self.chart) {
            for guide in self.panel.guides.iter().filter(|guide| guide.name() == name) {
                match *guide {
                    Guide::Level { y, .. } if self.sideways() => {
                        canvas.line(&self.upright_line(self.across.offset(y)), pen)
                    }
                    Guide::Level { y, .. } => canvas.line(&self.level_line(self.up.offset(y)), pen),
                    Guide::Diagonal { .. } => self.draw_diagonal(canvas, pen),
                }
            }
        }
    }

    fn draw_diagonal(&self, canvas: &mut Canvas, pen: Pen) {
        let (low, high) = self.up.range().into_inner();
        let (start, end) = (self.across.offset(low), self.across.offset(high));
        if start < end {
            let spots = (0..=DIAGONAL_SEGMENTS)
                .map(|step| start + (end - start) * f64::from(step) / f64::from(DIAGONAL_SEGMENTS))
                .map(|across| self.spot(across, self.up.offset(self.across.value(across))));
            canvas.line(&spots.collect_vec(), pen);
        }
    }

    /// A band along each stretch of line whose points all have intervals, and whiskers on the other points.
    fn draw_intervals(&self, canvas: &mut Canvas, index: usize, series: &Series) {
        let style = Style::of(series);
        let ends = |point: &Point| {
            point.interval.map(|bounds| <[f64; 2]>::from(bounds).map(|y| self.place(index, point.x, y)))
        };
        for stretch in series.points.split(|point| point.interval.is_none()) {
            let whiskers = stretch.iter().filter_map(ends);
            if self.joins(stretch) {
                let outline = whiskers.clone().map(|[low, _]| low).chain(whiskers.rev().map(|[_, high]| high));
                canvas.tint(&outline.collect_vec(), style.colour, BAND_OPACITY);
            } else {
                whiskers.for_each(|whisker| self.draw_whisker(canvas, whisker, style.thin_pen()));
            }
        }
    }

    fn draw_whisker(&self, canvas: &mut Canvas, ends: [Spot; 2], pen: Pen) {
        let (across, down) = if self.sideways() { (0.0, CAP_REACH) } else { (CAP_REACH, 0.0) };
        let cap = |(x, y): Spot| [(x, y), (x - across, y - down), (x + across, y + down), (x, y)];
        canvas.line(ends.map(cap).as_flattened(), pen);
    }
}

/// How many of the series have a point at x.
pub fn present_at(series: &[Series], x: f64) -> usize {
    series.iter().filter(|series| series.points.iter().any(|point| point.x == x)).count()
}

/// The offset and length of each mark along a ruler.
fn tick_marks(ruler: &Ruler) -> impl Iterator<Item = (f64, f64)> {
    let major = ruler.ticks.iter().map(|tick| (tick.offset, TICK_LENGTH));
    let minor = ruler.minor_offsets.iter().map(|&offset| (offset, MINOR_TICK_LENGTH));
    major.chain(minor).unique_by(|(offset, _)| offset.to_bits())
}
