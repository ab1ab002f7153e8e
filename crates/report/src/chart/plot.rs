//! Draws one panel: its grid, guides, intervals, lines, markers and axes, each over the last.

use itertools::Itertools;

use super::ruler::Ruler;
use super::{Chart, Guide, LIMIT_MARK, Marks, Panel, legend};
use crate::canvas::{Anchor, Canvas, Pen, Spot};
use crate::text::{BODY_SIZE, Label};

/// From an axis to its labels.
pub const LABEL_DISTANCE: f64 = 4.5;
/// From a marker to its flag, across and up.
pub const FLAG_DISTANCE: Spot = (5.0, 2.5);

pub const TICK_LENGTH: f64 = 2.5;
pub const MINOR_TICK_LENGTH: f64 = 1.4;
pub const AXIS_PEN: Pen = Pen::solid("#222", 0.5);
pub const GRID_PEN: Pen = Pen::solid("#e4e4e4", 0.35);
pub const STRIPE_OPACITY: f64 = 0.045;
pub const BAND_OPACITY: f64 = 0.16;
pub const CAP_REACH: f64 = 1.4;
/// The diagonal is a curve when only one axis is logarithmic.
const DIAGONAL_SEGMENTS: u8 = 32;
/// What an empty panel says.
pub const NO_DATA: &str = "no data";

/// A place in a panel, by the values of its two rulers: across, then up.
pub type Place = (f64, f64);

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
        } else if self.panel.points().next().is_none() {
            let centre = self.spot(self.across.length / 2.0, self.up.length / 2.0);
            canvas.write(&Label::new(NO_DATA, BODY_SIZE), centre, Anchor::Middle);
        } else {
            self.draw_grid(canvas);
            for (_, pen, line) in self.guides() {
                canvas.line(&self.spots(&line), pen);
            }
            match self.chart.marks {
                Marks::Stacks { .. } => self.draw_stacks(canvas),
                _ => self.draw_series(canvas),
            }
        }
        self.draw_axes(canvas);
    }

    fn draw_series(&self, canvas: &mut Canvas) {
        let traces = self.traces();
        for trace in &traces {
            trace.bands.iter().for_each(|band| canvas.tint(&self.spots(band), trace.style.colour, BAND_OPACITY));
            for whisker in &trace.whiskers {
                self.draw_whisker(canvas, whisker.map(|end| self.spot_of(end)), trace.style.thin_pen());
            }
        }
        for trace in traces.iter().filter(|trace| !trace.line.is_empty()) {
            canvas.line(&self.spots(&trace.line), trace.style.pen());
        }
        for trace in &traces {
            let marked = trace.line.iter().step_by(trace.stride).chain(&trace.loose);
            marked.for_each(|&place| trace.style.mark(canvas, self.spot_of(place)));
        }
        for (x, y) in traces.iter().flat_map(|trace| self.spots(&trace.flagged)) {
            canvas.write(
                &Label::new(LIMIT_MARK, BODY_SIZE),
                (x + FLAG_DISTANCE.0, y - FLAG_DISTANCE.1),
                Anchor::Middle,
            );
        }
    }

    pub(super) fn sideways(&self) -> bool {
        self.chart.categories().is_some()
    }

    pub(super) fn spot(&self, across: f64, up: f64) -> Spot {
        (self.origin.0 + across, self.origin.1 - up)
    }

    pub(super) fn spot_of(&self, (across, up): Place) -> Spot {
        self.spot(self.across.offset(across), self.up.offset(up))
    }

    fn spots(&self, places: &[Place]) -> Vec<Spot> {
        places.iter().map(|&place| self.spot_of(place)).collect()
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

    /// The name, pen and course of each guide that crosses the panel.
    pub(super) fn guides(&self) -> Vec<(&str, Pen, Vec<Place>)> {
        let [(left, right), (bottom, top)] = [self.across, self.up].map(|ruler| ruler.range().into_inner());
        let course = |guide: &Guide| match *guide {
            Guide::Level { y, .. } if self.sideways() => Some(vec![(y, bottom), (y, top)]),
            Guide::Level { y, .. } => Some(vec![(left, y), (right, y)]),
            Guide::Diagonal { .. } => {
                let (start, end) = (self.across.offset(bottom), self.across.offset(top));
                let segments = if self.across.logarithmic == self.up.logarithmic { 1 } else { DIAGONAL_SEGMENTS };
                let value = |step| self.across.value(start + (end - start) * f64::from(step) / f64::from(segments));
                (start < end).then(|| (0..=segments).map(value).map(|value| (value, value)).collect())
            }
        };
        let guides = legend::guide_pens(self.chart).into_iter().cartesian_product(&self.panel.guides);
        let guides = guides.filter(|((name, _), guide)| guide.name() == *name);
        guides.filter_map(|((name, pen), guide)| Some((name, pen, course(guide)?))).collect()
    }

    fn draw_whisker(&self, canvas: &mut Canvas, ends: [Spot; 2], pen: Pen) {
        let (across, down) = if self.sideways() { (0.0, CAP_REACH) } else { (CAP_REACH, 0.0) };
        let cap = |(x, y): Spot| [(x, y), (x - across, y - down), (x + across, y + down), (x, y)];
        canvas.line(ends.map(cap).as_flattened(), pen);
    }
}

/// The offset and length of each mark along a ruler.
fn tick_marks(ruler: &Ruler) -> impl Iterator<Item = (f64, f64)> {
    let major = ruler.ticks.iter().map(|tick| (tick.offset, TICK_LENGTH));
    let minor = ruler.minor_offsets.iter().map(|&offset| (offset, MINOR_TICK_LENGTH));
    major.chain(minor).unique_by(|(offset, _)| offset.to_bits())
}
