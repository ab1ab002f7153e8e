//! Rows of coloured cells, such as what each worker did when.

use itertools::Itertools;

use super::plot::Plot;
use super::style::fill;
use crate::canvas::{Canvas, Pen, Stripe};

const ROW_HEIGHT: f64 = 10.0;
const LEAST_HEIGHT: f64 = 40.0;
const MOST_HEIGHT: f64 = 420.0;
/// Rows at least this high are set apart by a gap.
const PARTED_HEIGHT: f64 = 3.0;
const PARTED_THICKNESS: f64 = 0.85;

/// Rows of equally many cells, the first row at the top.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lanes {
    /// The value of x at which the last cell ends. The first begins at zero.
    pub end: f64,
    /// The look of each cell of each row.
    pub rows: Vec<Vec<usize>>,
    /// The look that is laid under all the others, and so takes little room in the file.
    pub ground: usize,
}

impl Lanes {
    /// Each run of equal cells that must be drawn, with its look.
    pub(crate) fn stripes(&self) -> impl Iterator<Item = (usize, Stripe)> {
        let runs = self.rows.iter().enumerate().flat_map(|(row, cells)| {
            cells.chunk_by(usize::eq).scan(0, move |next, run| {
                let start = std::mem::replace(next, *next + run.len());
                Some((run[0], Stripe { row, cells: start..*next }))
            })
        });
        runs.filter(|&(look, _)| look != self.ground)
    }

    pub(super) fn height(&self) -> f64 {
        (self.rows.len() as f64 * ROW_HEIGHT).clamp(LEAST_HEIGHT, MOST_HEIGHT)
    }
}

impl Plot<'_> {
    pub(super) fn draw_lanes(&self, canvas: &mut Canvas, lanes: &Lanes) {
        let (left, height) = (self.across.offset(0.0), self.up.length);
        let (corner, width) = (self.spot(left, height), self.across.offset(lanes.end) - left);
        let columns = lanes.rows.first().map_or(1, Vec::len);
        let cell = (width / columns as f64, height / lanes.rows.len() as f64);
        let thickness = if cell.1 < PARTED_HEIGHT { 1.0 } else { PARTED_THICKNESS };
        let ground = (0..lanes.rows.len()).map(|row| Stripe { row, cells: 0..columns }).collect();
        let others = lanes.stripes().into_group_map().into_iter().sorted_by_key(|&(look, _)| look);
        for (look, stripes) in std::iter::once((lanes.ground, ground)).chain(others) {
            canvas.stripes(corner, cell, &stripes, Pen::solid(fill(look), thickness));
        }
    }
}
