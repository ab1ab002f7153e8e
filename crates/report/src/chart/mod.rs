//! The description of a chart: what it shows, with nothing about where it goes on the page.
//!
//! ```
//! use plylab_report::{Axis, Chart, Guide, Panel, Point, Scale, Series};
//!
//! let axis = |label: &str| Axis { label: label.into(), scale: Scale::Log2, ..Axis::default() };
//! let points = [(1.0, 1.0), (2.0, 1.9), (4.0, 3.4)].map(|(x, y)| Point { x, y, ..Point::default() });
//! let panel = Panel {
//!     title: "Othello".into(),
//!     series: vec![Series { name: "ybwc".into(), points: points.into(), ..Series::default() }],
//!     guides: vec![Guide::Diagonal { name: "ideal".into() }],
//! };
//! let chart = Chart { x: axis("Workers"), y: axis("Speedup"), panels: vec![panel], ..Chart::default() };
//! assert!(chart.draw().pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), plylab_report::DrawError>(())
//! ```

mod abridge;
mod drawable;
mod lanes;
mod layout;
mod legend;
mod numerals;
mod pgfplots;
mod plot;
mod ruler;
mod stacks;
mod style;
#[cfg(test)]
mod tests;
mod ticks;
mod trace;

use plylab_lab::Summary;

pub(crate) use self::drawable::sample_size;
pub use self::lanes::Lanes;
pub(crate) use self::style::{LOOKS, shape_of};
use crate::drawing::Drawing;
use crate::{grouped, latex, text};

/// Flags a mean that lacks the positions that met a limit.
pub(crate) const LIMIT_MARK: &str = "†";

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
    /// Rows of coloured cells. The series name the fills. Their points are for tables alone: each row's number, and the
    /// share of it that has that fill.
    Lanes(Lanes),
}

impl Chart {
    /// Draws the chart, always to the same bytes.
    ///
    /// A point with no place on the axes is left out, and counted in the note: one that is not finite, is not
    /// positive on a logarithmic axis, or names no category. Of a chart too large to read, only the first panels,
    /// series or categories are drawn, and the note says so.
    pub fn draw(&self) -> Drawing {
        layout::draw(&drawable::part_of(&self.abridged()))
    }

    /// The same figure as a `tikzpicture` of pgfplots axes, to `\input` in a paper. It takes the paper's font.
    pub fn pgfplots(&self) -> String {
        pgfplots::source(&drawable::part_of(&self.abridged().spelled(latex::has_glyph)))
    }

    /// What the chart shows, in a few words.
    pub fn heading(&self) -> String {
        let mut letters = self.x.label.chars();
        match (&self.marks, letters.next(), self.panels.first()) {
            (Marks::Lanes(_), _, Some(panel)) => format!("Timeline of {}", panel.title),
            (_, Some(first), _) => format!("{}, by {}{}", self.y.label, first.to_lowercase(), letters.as_str()),
            _ => self.y.label.clone(),
        }
    }

    /// What the mark on a point that met a limit means, if there is one.
    pub(crate) fn limit_note(&self) -> Option<String> {
        // The parts of a bar all come from the same positions.
        let is_stacked = matches!(self.marks, Marks::Stacks { .. });
        let series = self.panels.iter().flat_map(|panel| {
            panel.series.iter().filter(move |series| !is_stacked || series.look == panel.series[0].look)
        });
        let limited = series.flat_map(|series| &series.points).filter(|point| point.is_limited());
        let (count, valueless) =
            limited.fold((0, 0), |(count, valueless), point| (count + 1, valueless + u64::from(point.y.is_nan())));
        let noun = if is_stacked { "bar" } else { "point" };
        let points = |count| format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" });
        let partial = (count > valueless).then(|| {
            let points = points(count - valueless);
            format!(" At {points} some positions met a limit: the mean is of the rest alone, and so is biased.")
        });
        let empty = (valueless > 0)
            .then(|| format!(" At {} every position met a limit, so there is no mean.", points(valueless)));
        (count > 0).then(|| format!("{LIMIT_MARK}{}{}", partial.unwrap_or_default(), empty.unwrap_or_default()))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = &Point> {
        self.panels.iter().flat_map(Panel::points)
    }

    /// The chart with the characters that a font lacks spelled out, so that the layout has room for them.
    pub(crate) fn spelled(mut self, has_glyph: fn(char) -> bool) -> Self {
        self.rewrite_labels(|label| text::spelled(label, has_glyph));
        self.note = self.note.map(|note| text::spelled(&note, has_glyph));
        self
    }

    fn rewrite_labels(&mut self, rewrite: impl Fn(&str) -> String) {
        let mut labels = vec![&mut self.x.label, &mut self.y.label];
        if let Scale::Categories(names) = &mut self.x.scale {
            labels.extend(names);
        }
        for Panel { title, series, guides } in &mut self.panels {
            labels.push(title);
            labels.extend(series.iter_mut().map(|series| &mut series.name));
            labels.extend(guides.iter_mut().map(|(Guide::Level { name, .. } | Guide::Diagonal { name })| name));
        }
        labels.into_iter().for_each(|label| *label = rewrite(label));
    }

    fn add_to_note(&mut self, sentence: &str) {
        self.note = Some(format!("{} {sentence}", self.note.as_deref().unwrap_or_default()).trim().to_owned());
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

impl Panel {
    fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Source {
    /// A real machine: a solid line with filled markers.
    #[default]
    Measured,
    /// The simulated machine: a dashed line with open markers.
    Simulated,
    /// A formula or published figures: a dotted line with small crosses.
    Reference,
}

impl Source {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Simulated => "simulated",
            Self::Reference => "reference",
        }
    }
}

/// One observation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// The value on the x axis, or the index of a category.
    pub x: f64,
    /// The value on the y axis, or NaN if there is none.
    pub y: f64,
    /// Bounds on y, drawn as a band along a line or as a whisker. One that is off the scale runs to the panel's edge.
    pub interval: Option<(f64, f64)>,
    /// The positions behind it, if it is a mean.
    pub sample: Option<Sample>,
}

impl Point {
    /// The summary's mean, at `x`.
    pub fn of(x: f64, summary: &Summary) -> Self {
        let &Summary { n, limited, forced, of_totals, .. } = summary;
        let sample = Some(Sample { n, limited, forced, of_totals });
        Self { x, y: summary.value.unwrap_or(f64::NAN), interval: summary.low.zip(summary.high), sample }
    }

    /// Whether a limit kept positions out of it. It is then flagged, and joined to no line.
    pub fn is_limited(&self) -> bool {
        self.sample.is_some_and(|sample| sample.limited > 0)
    }
}

/// The positions behind a mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// How many are in it.
    pub n: usize,
    /// How many are not, because they met a limit.
    pub limited: usize,
    /// How many are not, because a forced win has no distance in points.
    pub forced: usize,
    /// For a ratio or a share, the same of the totals.
    pub of_totals: Option<f64>,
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
    /// The part of y = x that crosses the panel, such as ideal speedup. The axis stretches to meet it. It is not drawn
    /// among categories.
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
