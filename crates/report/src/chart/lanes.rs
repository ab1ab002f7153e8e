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

    /// The stripes of each look, in reading order, the ground first.
    pub(super) fn layers(&self) -> impl Iterator<Item = (usize, Vec<Stripe>)> {
        let ground = (0..self.rows.len()).map(|row| Stripe { row, cells: 0..self.columns() }).collect();
        let others = self.stripes().into_group_map().into_iter().sorted_by_key(|&(look, _)| look);
        std::iter::once((self.ground, ground)).chain(others)
    }

    fn columns(&self) -> usize {
        self.rows.first().map_or(1, Vec::len)
    }

    pub(super) fn height(&self) -> f64 {
        (self.rows.len() as f64 * ROW_HEIGHT).clamp(LEAST_HEIGHT, MOST_HEIGHT)
    }
}

impl Plot<'_> {
    /// The width and height of a cell, and the share of that height which is coloured.
    pub(super) fn cell(&self, lanes: &Lanes) -> ((f64, f64), f64) {
        let width = self.across.offset(lanes.end) - self.across.offset(0.0);
        let cell = (width / lanes.columns() as f64, self.up.length / lanes.rows.len().max(1) as f64);
        (cell, if cell.1 < PARTED_HEIGHT { 1.0 } else { PARTED_THICKNESS })
    }

    pub(super) fn draw_lanes(&self, canvas: &mut Canvas, lanes: &Lanes) {
        let (corner, (cell, thickness)) = (self.spot(self.across.offset(0.0), self.up.length), self.cell(lanes));
        for (look, stripes) in lanes.layers() {
            canvas.stripes(corner, cell, &stripes, Pen::solid(fill(look), thickness));
        }
    }
}
