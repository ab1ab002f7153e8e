//! Shares out the page: from the top, the grid of panels, the title of the horizontal axis, the legend and the note.

use itertools::{Itertools, izip};

use super::drawable::admits;
use super::plot::{LABEL_DISTANCE, Plot};
use super::ruler::{Direction, OVERHANG, Ruler};
use super::trace::{DOT_PITCH, present_at};
use super::{Axis, Chart, Guide, Marks, Panel, Scale, Width, legend, stacks};
use crate::canvas::{Anchor, Canvas, Spot};
use crate::drawing::Drawing;
use crate::text::{self, BODY_SIZE, Label, TITLE_SIZE};

const SINGLE_WIDTH: f64 = 3.4 * 72.0;
const DOUBLE_WIDTH: f64 = 7.0 * 72.0;
pub const NOTE_SIZE: f64 = 6.5;
pub const MARGIN: f64 = 2.0;
/// Between a title or note and what it describes.
pub const TEXT_GAP: f64 = 3.0;
const ROW_GAP: f64 = 7.0;
/// Room for the labels of two neighbouring panels to overhang.
const COLUMN_GAP: f64 = 2.0 * OVERHANG + 1.0;

/// The height of a panel, as a fraction of its share of the page's width.
const ASPECT: f64 = 0.75;
const MOST_HEIGHT: f64 = 145.0;
/// What the rows of panels share, so that many still fit on a page.
const ROWS_HEIGHT: f64 = 420.0;
const LEAST_HEIGHT: f64 = 64.0;
/// More panels than this stand four abreast.
const MOST_IN_THREE_COLUMNS: usize = 12;
/// The panels grow taller before the upright title takes many more lines than this.
const UPRIGHT_TITLE_LINES: f64 = 2.0;
/// An upright title up to this long stays on one line.
const SHORT_TITLE_LENGTH: f64 = 80.0;
/// The most of the page's width that the names of categories may take.
const CATEGORY_SHARE: f64 = 0.36;
/// Room in a category's row besides its name or its dots.
const CATEGORY_GAP: f64 = 5.0;
const LEAST_CATEGORY_HEIGHT: f64 = 30.0;

/// Draws a chart that has at least one panel, and only points that its axes admit.
pub fn draw(chart: &Chart) -> Drawing {
    let (width, grid) = (page_width(chart), Grid::new(chart));
    let mut canvas = Canvas::default();
    let Placed { plots, upright_title, across_title, mut bottom } = grid.placed();
    for (plot, title) in &plots {
        let above = plot.spot(plot.across.length / 2.0, plot.up.length + TEXT_GAP + title.height() / 2.0);
        canvas.write(title, above, Anchor::Middle);
        plot.draw(&mut canvas);
    }
    canvas.write(upright_title.0, upright_title.1, Anchor::Upwards);
    canvas.write(across_title.0, across_title.1, Anchor::Middle);
    bottom += legend::draw(&mut canvas, chart, (width / 2.0, bottom), width - 2.0 * MARGIN);
    if let Some(note) = &chart.note {
        let note = Label::wrapped(note, NOTE_SIZE, width - 2.0 * MARGIN);
        canvas.write(&note, (MARGIN, bottom + TEXT_GAP + note.height() / 2.0), Anchor::Start);
        bottom += room_for(&note);
    }
    canvas.finish(width, bottom + MARGIN)
}

/// A grid on the page.
pub struct Placed<'a> {
    /// Each panel, with its title.
    pub plots: Vec<(Plot<'a>, Label)>,
    /// The title of the upright axis, and its centre.
    pub upright_title: (&'a Label, Spot),
    pub across_title: (&'a Label, Spot),
    /// How far down it all reaches.
    pub bottom: f64,
}

/// Panels of equal size, with their rulers and the titles of their axes.
pub struct Grid<'a> {
    chart: &'a Chart,
    columns: usize,
    /// The left edge of the first column of panels.
    left: f64,
    /// From the left edge of one column to that of the next.
    pitch: f64,
    /// Whether the first panel of each row labels the upright axis for the rest.
    shared_labels: bool,
    upright_title: Label,
    across_title: Label,
    up: Vec<Ruler>,
    across: Vec<Ruler>,
}

impl<'a> Grid<'a> {
    /// Heights are settled first, since the labels up the side decide how much width is left.
    pub fn new(chart: &'a Chart) -> Self {
        let width = page_width(chart);
        let columns = columns(chart);
        let rows = chart.panels.len().div_ceil(columns) as f64;
        let sideways = chart.categories().is_some();
        let (upright_axis, across_axis) = if sideways { (&chart.x, &chart.y) } else { (&chart.y, &chart.x) };

        let title_length = text::width(&upright_axis.label, TITLE_SIZE);
        let least_height = (title_length / UPRIGHT_TITLE_LINES).max(title_length.min(SHORT_TITLE_LENGTH)).ceil() / rows;
        let height = (width / columns as f64 * ASPECT).min(MOST_HEIGHT).min(ROWS_HEIGHT / rows);
        let height = height.max(LEAST_HEIGHT).max(least_height);
        let alike = |ruler| vec![ruler; chart.panels.len()];
        let up = match (&chart.marks, chart.categories()) {
            (Marks::Lines, Some(names)) => alike(category_ruler(chart, names, least_height)),
            (Marks::Lines, None) => rulers(chart, &chart.y, y_values, height, Direction::Up),
            (Marks::Stacks { .. }, _) => rulers(chart, &chart.y, stacks::extent, height, Direction::Up),
            (Marks::Lanes(lanes), _) => {
                let numbers = (0..lanes.rows.len()).map(|row| row.to_string()).collect_vec();
                alike(Ruler::of_slots(&numbers, lanes.height(), Direction::Up))
            }
        };
        let upright_title = Label::wrapped(&upright_axis.label, TITLE_SIZE, up[0].length * rows);

        let labels = up.iter().flat_map(|ruler| &ruler.ticks).map(|tick| tick.label.width());
        let gutter = LABEL_DISTANCE + labels.fold(0.0, f64::max);
        let shared_labels = sideways || chart.y.shared;
        let gap = if shared_labels { COLUMN_GAP } else { COLUMN_GAP.max(OVERHANG + gutter) };
        let left = MARGIN + room_for(&upright_title) + gutter;
        let grid_width = width - left - OVERHANG - MARGIN;
        let pitch = (grid_width + gap) / columns as f64;

        let (length, direction) = (pitch - gap, Direction::Across);
        let across = match (&chart.marks, &chart.x.scale) {
            (Marks::Stacks { .. }, Scale::Categories(names)) => alike(Ruler::of_slots(names, length, direction)),
            (Marks::Lanes(lanes), _) => alike(Ruler::fit(&chart.x, &[0.0, lanes.end], length, direction)),
            _ => rulers(chart, across_axis, if sideways { y_values } else { x_values }, length, direction),
        };
        let across_title = Label::wrapped(&across_axis.label, TITLE_SIZE, grid_width);
        Self { chart, columns, left, pitch, shared_labels, upright_title, across_title, up, across }
    }

    /// Lays it out from the top of the page.
    pub fn placed(&self) -> Placed<'_> {
        let (chart, width, height) = (self.chart, self.across[0].length, self.up[0].length);
        let titles = chart.panels.iter().map(|panel| Label::wrapped(&panel.title, TITLE_SIZE, width));
        let cells = izip!(&chart.panels, titles, &self.across, &self.up).collect_vec();
        let (mut plots, mut tops) = (Vec::new(), Vec::new());
        let mut bottom = MARGIN - ROW_GAP;
        for row in cells.chunks(self.columns) {
            let top = bottom + ROW_GAP + row.iter().map(|(_, title, ..)| room_for(title)).fold(TEXT_GAP, f64::max);
            for (column, &(panel, ref title, across, up)) in row.iter().enumerate() {
                let left = self.left + column as f64 * self.pitch;
                let labelled = column == 0 || !self.shared_labels;
                plots.push((Plot { chart, panel, origin: (left, top + height), across, up, labelled }, title.clone()));
            }
            tops.push(top);
            bottom = top + height + LABEL_DISTANCE + BODY_SIZE;
        }

        let middle = (tops[0] + tops[tops.len() - 1] + height) / 2.0;
        let centre = self.left + ((self.columns - 1) as f64 * self.pitch + width) / 2.0;
        Placed {
            plots,
            upright_title: (&self.upright_title, (MARGIN + self.upright_title.height() / 2.0, middle)),
            across_title: (&self.across_title, (centre, bottom + TEXT_GAP + self.across_title.height() / 2.0)),
            bottom: bottom + room_for(&self.across_title),
        }
    }
}

pub fn page_width(chart: &Chart) -> f64 {
    match chart.width {
        Width::Single => SINGLE_WIDTH,
        Width::Double => DOUBLE_WIDTH,
    }
}

fn columns(chart: &Chart) -> usize {
    if let (Width::Double, Marks::Stacks { columns: Some(columns @ 1..) }) = (chart.width, &chart.marks) {
        return *columns;
    }
    match (chart.width, chart.panels.len()) {
        (Width::Double, 4) => 2,
        (Width::Double, panels) if panels > MOST_IN_THREE_COLUMNS && chart.categories().is_none() => 4,
        (Width::Double, panels) => panels.min(3),
        (Width::Single, 4..) if chart.categories().is_none() => 2,
        (Width::Single, _) => 1,
    }
}

/// The height of a label and the gap beside it, or nothing if it is blank.
fn room_for(label: &Label) -> f64 {
    if label.height() > 0.0 { label.height() + TEXT_GAP } else { 0.0 }
}

/// A ruler for each panel.
fn rulers(chart: &Chart, axis: &Axis, values: fn(&Panel) -> Vec<f64>, length: f64, direction: Direction) -> Vec<Ruler> {
    let fit = |panels: &[Panel]| {
        let values = panels.iter().flat_map(values).filter(|&value| admits(&axis.scale, value));
        Ruler::fit(axis, &values.collect_vec(), length, direction)
    };
    if axis.shared { vec![fit(&chart.panels); chart.panels.len()] } else { chart.panels.chunks(1).map(fit).collect() }
}

/// A ruler whose rows have room for the tallest name, and for the most dots in any category.
fn category_ruler(chart: &Chart, names: &[String], least_height: f64) -> Ruler {
    let names =
        names.iter().map(|name| Label::wrapped(name, BODY_SIZE, page_width(chart) * CATEGORY_SHARE)).collect_vec();
    let cells = chart.panels.iter().cartesian_product(0..names.len());
    let dots = cells.map(|(panel, index)| present_at(&panel.series, index as f64)).max().unwrap_or(0);
    let row = names.iter().map(Label::height).fold(dots as f64 * DOT_PITCH, f64::max) + CATEGORY_GAP;
    Ruler::of_categories(&names, (row * names.len() as f64).max(least_height).max(LEAST_CATEGORY_HEIGHT))
}

fn x_values(panel: &Panel) -> Vec<f64> {
    panel.points().map(|point| point.x).collect()
}

fn y_values(panel: &Panel) -> Vec<f64> {
    let bounds = panel.points().filter_map(|point| point.interval).flat_map(<[f64; 2]>::from);
    let levels = panel.guides.iter().filter_map(|guide| match guide {
        Guide::Level { y, .. } => Some(*y),
        // Its lowest point, or the legend might name a line that is nowhere to be seen.
        Guide::Diagonal { .. } => x_values(panel).into_iter().reduce(f64::min),
    });
    panel.points().map(|point| point.y).chain(bounds).chain(levels).collect()
}
