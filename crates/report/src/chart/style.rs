//! The colours, markers and lines that tell series apart, in colour and in grey.

use std::f64::consts::TAU;

use super::{Series, Source};
use crate::canvas::{Canvas, PAPER, Pen, Spot};

/// Okabe and Ito's palette without its yellow, then the darker colours of Tol's "muted" scheme.
const COLOURS: [&str; LOOKS] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#882255", "#999933", "#332288",
    "#117733", "#aa4499",
];
/// Sized to look equally heavy, and ordered so that the first few are the least alike.
const SHAPES: [Shape; LOOKS] = [
    Shape::Circle,
    Shape::Polygon { corners: 4, turn: 0.125, radii: &[1.25] },
    Shape::Polygon { corners: 3, turn: 0.0, radii: &[1.35] },
    Shape::Polygon { corners: 4, turn: 0.0, radii: &[1.25] },
    Shape::Polygon { corners: 3, turn: 0.5, radii: &[1.35] },
    Shape::Polygon { corners: 10, turn: 0.0, radii: &[1.45, 0.7] },
    Shape::Polygon { corners: 3, turn: 0.25, radii: &[1.35] },
    Shape::Polygon { corners: 12, turn: -0.05, radii: &[1.25, 1.25, 0.6] },
    Shape::Polygon { corners: 3, turn: 0.75, radii: &[1.35] },
    Shape::Polygon { corners: 5, turn: 0.0, radii: &[1.15] },
    Shape::Polygon { corners: 8, turn: 0.125, radii: &[1.5, 0.6] },
    Shape::Polygon { corners: 4, turn: 0.0, radii: &[1.5, 0.8] },
];
/// How many colours there are, and how many shapes.
pub const LOOKS: usize = 12;
/// For areas. Each differs from every other in lightness, so they need no colour vision and survive a grey print.
const FILLS: [&str; 5] = ["#0072b2", "#e08a00", "#e8c0d8", "#4d1230", "#f0f0f0"];
/// Around a filled area, so that the palest stands out from the paper.
pub const FILL_OUTLINE: Pen = Pen::solid(NEUTRAL_COLOUR, 0.25);
const NEUTRAL_COLOUR: &str = "#444";
const GUIDE_COLOUR: &str = "#8c8c8c";
const GUIDE_DASHES: [&[f64]; 4] = [&[], &[7.0, 2.5], &[5.0, 2.0, 0.5, 2.0], &[1.5, 2.0]];

const LINE_WIDTH: f64 = 0.9;
const THIN_WIDTH: f64 = 0.65;
/// A rim of paper around filled markers, which keeps those that overlap apart.
pub const RIM: Pen = Pen::solid(PAPER, 0.3);
/// A filled marker fits inside an open one, so that both show where a measurement agrees with the simulation.
pub const FILLED_RADIUS: f64 = 1.95;
pub const OPEN_RADIUS: f64 = 2.7;
/// A cross reaches past a filled marker, so that it shows where a measurement agrees with it.
pub const CROSS_REACH: f64 = 2.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Circle,
    /// Corners evenly spaced in angle, at each of the radii in rotation, the first `turn` of a circle from the top.
    Polygon {
        corners: u8,
        turn: f64,
        radii: &'static [f64],
    },
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub colour: &'static str,
    pub shape: Shape,
    pub source: Source,
}

impl Style {
    /// When the colours run out they come round again, with other shapes.
    pub fn of(series: &Series) -> Self {
        Self { colour: COLOURS[series.look % LOOKS], shape: SHAPES[shape_of(series.look)], source: series.source }
    }

    /// The style that stands for a source, rather than for any one series.
    pub fn neutral(source: Source) -> Self {
        Self { colour: NEUTRAL_COLOUR, shape: Shape::Circle, source }
    }

    /// The pen that joins the points.
    pub fn pen(self) -> Pen {
        let dashes: &[f64] = match self.source {
            Source::Measured => &[],
            Source::Simulated => &[2.6, 2.4],
            Source::Reference => &[0.1, 1.9],
        };
        Pen { colour: self.colour, width: LINE_WIDTH, dashes }
    }

    /// The pen for whiskers and outlines.
    pub fn thin_pen(self) -> Pen {
        Pen::solid(self.colour, THIN_WIDTH)
    }

    /// Draws one marker.
    pub fn mark(self, canvas: &mut Canvas, (x, y): Spot) {
        match self.source {
            Source::Measured => self.shape.draw(canvas, (x, y), FILLED_RADIUS, self.colour, RIM),
            Source::Simulated => self.shape.draw(canvas, (x, y), OPEN_RADIUS, PAPER, self.thin_pen()),
            Source::Reference => {
                for rise in [-CROSS_REACH, CROSS_REACH] {
                    canvas.line(&[(x - CROSS_REACH, y - rise), (x + CROSS_REACH, y + rise)], self.thin_pen());
                }
            }
        }
    }
}

impl Shape {
    /// The corners about the centre, for a size of one, with y running down. A circle has none.
    pub fn corners(self) -> Option<Vec<Spot>> {
        let Self::Polygon { corners, turn, radii } = self else { return None };
        let corner = |(index, radius): (u8, &f64)| {
            let (sine, cosine) = (TAU * (turn + f64::from(index) / f64::from(corners))).sin_cos();
            (radius * sine, -radius * cosine)
        };
        Some((0..corners).zip(radii.iter().cycle()).map(corner).collect())
    }

    fn draw(self, canvas: &mut Canvas, (x, y): Spot, size: f64, fill: &str, outline: Pen) {
        let Some(corners) = self.corners() else { return canvas.circle((x, y), size, fill, outline) };
        let corners: Vec<_> = corners.iter().map(|(across, down)| (x + size * across, y + size * down)).collect();
        canvas.polygon(&corners, fill, outline);
    }
}

/// The number of a look's shape.
pub fn shape_of(look: usize) -> usize {
    (look % LOOKS + look / LOOKS) % LOOKS
}

/// The colour of an area with this look.
pub fn fill(look: usize) -> &'static str {
    FILLS[look % FILLS.len()]
}

/// The pen for the figure's `index`th guide.
pub fn guide_pen(index: usize) -> Pen {
    Pen { colour: GUIDE_COLOUR, width: THIN_WIDTH, dashes: GUIDE_DASHES[index % GUIDE_DASHES.len()] }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn style(look: usize) -> Style {
        Style::of(&Series { look, ..Series::default() })
    }

    #[test]
    fn fills_differ_in_grey() {
        let grey = |colour: &str| {
            let [_, red, green, blue] = u32::from_str_radix(&colour[1..], 16).unwrap().to_be_bytes().map(u32::from);
            (299 * red + 587 * green + 114 * blue) / 1000
        };
        let mut greys = FILLS.map(grey);
        greys.sort_unstable();
        assert!(greys.is_sorted_by(|darker, lighter| lighter - darker >= 32), "{greys:?}");
    }

    #[test]
    fn twelve_looks_differ_in_both_colour_and_shape_and_many_more_in_one() {
        for (later, earlier) in (0..LOOKS * LOOKS).flat_map(|later| (0..later).map(move |earlier| (later, earlier))) {
            let (first, second) = (style(earlier), style(later));
            assert_ne!(first, second);
            assert!(later >= LOOKS || (first.colour != second.colour && first.shape != second.shape));
        }
    }
}
