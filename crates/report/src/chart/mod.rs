//! The description of a chart: what it shows, with nothing about where it goes on the page.
//!
//! ```
//! use plylab_report::{Axis, Chart, Guide, Panel, Point, Scale, Series};
//!
//! let axis = |label: &str| Axis { label: label.into(), scale: Scale::Log2, ..Axis::default() };
//! let points = [(1.0, 1.0), (2.0, 1.9), (4.0, 3.4)].map(|(x, y)| Point { x, y, interval: None });
//! let panel = Panel {
//!     title: "Othello".into(),
//!     series: vec![Series { name: "ybwc".into(), points: points.into(), ..Series::default() }],
//!     guides: vec![Guide::Diagonal { name: "ideal".into() }],
//! };
//! let chart = Chart { x: axis("Workers"), y: axis("Speedup"), panels: vec![panel], ..Chart::default() };
//! assert!(chart.draw().pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), plylab_report::DrawError>(())
//! ```

mod drawable;
mod lanes;
mod layout;
mod legend;
mod numerals;
mod plot;
mod ruler;
mod stacks;
mod style;
#[cfg(test)]
mod tests;
mod ticks;

pub use self::lanes::Lanes;
use crate::drawing::Drawing;

/// A figure: a grid of panels with the same axes, and one legend.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    /// What was varied.
    pub x: Axis,
    /// What was observed.
    pub y: Axis,
    /// The panels, in reading order.
    pub panels: Vec<Panel>,
    /// The width in print. The height follows from the content.
    pub width: Width,
    /// A line or two of small print under the figure.
    pub note: Option<String>,
    /// What stands for the data.
    pub marks: Marks,
}

/// What stands for a chart's data.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Marks {
    /// Markers, joined by lines unless x has categories.
    #[default]
    Lines,
    /// An upright bar for each category of x and each source, with a part for each series. Positive parts are stacked
    /// up from zero and negative ones down, and a series' look picks its fill.
    Stacks {
        /// How many panels stand side by side, if that has a meaning.
        columns: Option<usize>,
    },
    /// Rows of coloured cells. The series have no points, and only name the fills.
    Lanes(Lanes),
}

impl Chart {
    /// Draws the chart, always to the same bytes.
    ///
    /// A point with no place on the axes is left out, and counted in the note: one that is not finite, is not
    /// positive on a logarithmic axis, or names no category.
    pub fn draw(&self) -> Drawing {
        layout::draw(&drawable::part_of(self))
    }

    /// The names of the categories, if the chart is a dot-and-whisker plot.
    fn categories(&self) -> Option<&[String]> {
        match &self.x.scale {
            Scale::Categories(names) if self.marks == Marks::Lines => Some(names),
            _ => None,
        }
    }
}

/// The width of a figure on a two-column page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Width {
    /// One column: 3.4 inches.
    #[default]
    Single,
    /// Both columns: 7 inches.
    Double,
}

/// How one quantity is shown. Its range and ticks follow from the data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Axis {
    /// The name of the quantity, written once for the whole figure.
    pub label: String,
    /// How values are spaced.
    pub scale: Scale,
    /// Whether 0.25 is labelled 25%.
    pub percent: bool,
    /// Whether all panels have the same range.
    pub shared: bool,
}

/// How values are spaced along an axis.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    /// Evenly.
    #[default]
    Linear,
    /// Logarithmically, with ticks at powers of two.
    Log2,
    /// Logarithmically, with ticks at powers of ten.
    Log10,
    /// A point's x is an index into these names, and a chart of lines is turned sideways as a dot-and-whisker plot,
    /// with the names down the left. On y, this is the same as `Linear`.
    Categories(Vec<String>),
}

impl Scale {
    /// The base, if the scale is logarithmic.
    fn base(&self) -> Option<f64> {
        match self {
            Self::Log2 => Some(2.0),
            Self::Log10 => Some(10.0),
            Self::Linear | Self::Categories(_) => None,
        }
    }
}

/// One plot in the grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    /// Written above the plot; may be empty.
    pub title: String,
    /// The data.
    pub series: Vec<Series>,
    /// Lines to compare the data with.
    pub guides: Vec<Guide>,
}

/// Points joined by a line, in order of x.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// The legend has one entry for each name and look, unless the name is empty.
    pub name: String,
    /// Picks a colour and a marker. The first 12 looks differ in both, and the first 144 in one or the other.
    pub look: usize,
    /// Picks the kind of line, and whether markers are filled.
    pub source: Source,
    /// The points, in any order.
    pub points: Vec<Point>,
}

/// Where the numbers of a series come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// A real machine: a solid line with filled markers.
    #[default]
    Measured,
    /// The simulated machine: a dashed line with open markers.
    Simulated,
    /// A formula or published figures: a dotted line with small crosses.
    Reference,
}

/// One observation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The value on the x axis, or the index of a category.
    pub x: f64,
    /// The value on the y axis.
    pub y: f64,
    /// Bounds on y, drawn as a band along a line or as a whisker. One that is off the scale runs to the panel's edge.
    pub interval: Option<(f64, f64)>,
}

/// A thin grey line, named in the legend.
#[derive(Clone, Debug, PartialEq)]
pub enum Guide {
    /// A constant y, which the axis stretches to include.
    Level {
        /// The constant.
        y: f64,
        /// The entry in the legend.
        name: String,
    },
    /// The part of y = x that crosses the panel, such as ideal speedup. It is not drawn among categories.
    Diagonal {
        /// The entry in the legend.
        name: String,
    },
}

impl Guide {
    fn name(&self) -> &str {
        let (Self::Level { name, .. } | Self::Diagonal { name }) = self;
        name
    }
}
