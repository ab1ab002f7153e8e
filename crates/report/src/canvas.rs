//! A page to draw on, which becomes an SVG document. Lengths are in points, from the top left corner.

use std::ops::Range;

use svg::node::element::{Circle, Element, Group, Path, Rectangle};
use svg::{Document, Node};

use crate::drawing::Drawing;
use crate::text::{FONT_STACK, Label};

/// The colour of the page.
pub const PAPER: &str = "#fff";
/// The colour of text, unless another is given.
const INK: &str = "#000";

/// A place on the page: across, then down.
pub type Spot = (f64, f64);

/// How a line is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    pub colour: &'static str,
    pub width: f64,
    /// Lengths drawn and skipped in turn; none for a solid line. The ends of each dash are round.
    pub dashes: &'static [f64],
}

impl Pen {
    /// A pen for unbroken lines.
    pub const fn solid(colour: &'static str, width: f64) -> Self {
        Self { colour, width, dashes: &[] }
    }
}

/// Which part of a label lies at the spot where it is written. Vertically, that is always its middle.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
    /// The middle, with the label turned to read upwards.
    Upwards,
}

/// Neighbouring cells in one row of a grid.
#[derive(Clone, Debug)]
pub struct Stripe {
    pub row: usize,
    pub cells: Range<usize>,
}

/// Shapes and text, each covering those drawn before.
#[derive(Debug, Default)]
pub struct Canvas {
    content: Group,
}

impl Canvas {
    /// Draws a line through the spots.
    pub fn line(&mut self, spots: &[Spot], pen: Pen) {
        self.content.append(stroked(path(spots, ""), pen).set("fill", "none"));
    }

    /// Fills a polygon, and draws its outline.
    pub fn polygon(&mut self, corners: &[Spot], fill: &str, outline: Pen) {
        self.content.append(stroked(path(corners, "z"), outline).set("fill", fill));
    }

    /// Fills a circle, and draws its outline.
    pub fn circle(&mut self, (x, y): Spot, radius: f64, fill: &str, outline: Pen) {
        let circle = Circle::new().set("cx", short(x)).set("cy", short(y));
        self.content.append(stroked(circle.set("r", short(radius)).set("fill", fill), outline));
    }

    /// Fills a rectangle whose corners have the radius `rounding`, and draws its outline.
    pub fn rectangle(&mut self, (x, y): Spot, (width, height): (f64, f64), rounding: f64, fill: &str, outline: Pen) {
        let lengths = [("x", x), ("y", y), ("width", width), ("height", height), ("rx", rounding)];
        let shape = lengths.into_iter().fold(Rectangle::new(), |shape, (name, length)| shape.set(name, short(length)));
        self.content.append(stroked(shape.set("fill", fill), outline));
    }

    /// Colours stripes of a grid whose top left corner is at a spot. The pen's width is a share of a cell's height.
    ///
    /// They make one path of whole, relative steps, so that each takes only a few bytes.
    pub fn stripes(&mut self, (x, y): Spot, (width, height): (f64, f64), stripes: &[Stripe], pen: Pen) {
        let mut steps = String::from("M0 0");
        let mut last = (0, 0);
        for Stripe { row, cells } in stripes {
            let (across, down) = (cells.start as isize - last.0, *row as isize - last.1);
            steps += &format!("m{across} {down}h{}", cells.len());
            last = (cells.end as isize, *row as isize);
        }
        let transform = format!("translate({} {}) scale({width:.6} {height:.6})", short(x), short(y + height / 2.0));
        let path = Path::new().set("d", steps).set("transform", transform).set("stroke-linecap", "butt");
        self.content.append(stroked(path, pen).set("fill", "none"));
    }

    /// Tints a polygon, letting what is beneath show through.
    pub fn tint(&mut self, corners: &[Spot], colour: &str, opacity: f64) {
        self.content.append(path(corners, "z").set("fill", colour).set("fill-opacity", opacity));
    }

    /// Writes a label in black, escaped for XML.
    pub fn write(&mut self, label: &Label, spot: Spot, anchor: Anchor) {
        self.write_in(INK, label, spot, anchor);
    }

    /// Writes a label in any colour.
    pub fn write_in(&mut self, colour: &str, label: &Label, (x, y): Spot, anchor: Anchor) {
        for (line, baseline) in label.lines() {
            let mut text = Element::new("text");
            text.assign("x", short(x));
            text.assign("y", short(y - label.height() / 2.0 + baseline));
            text.assign("font-size", label.size());
            if colour != INK {
                text.assign("fill", colour);
            }
            match anchor {
                Anchor::Start => {}
                Anchor::Middle | Anchor::Upwards => text.assign("text-anchor", "middle"),
                Anchor::End => text.assign("text-anchor", "end"),
            }
            if let Anchor::Upwards = anchor {
                text.assign("transform", format!("rotate(-90 {} {})", short(x), short(y)));
            }
            text.append(svg::node::Text::new(line));
            self.content.append(text);
        }
    }

    /// The finished page. It uses no ids or style sheets, so that any number can be inlined in one HTML file.
    pub fn finish(self, width: f64, height: f64) -> Drawing {
        let (width, height) = (short(width), short(height));
        let content = self.content.set("stroke-linecap", "round").set("stroke-linejoin", "round");
        let document = Document::new()
            .set("width", format!("{width}pt"))
            .set("height", format!("{height}pt"))
            .set("viewBox", (0, 0, width, height))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER))
            .add(content.set("font-family", FONT_STACK));
        Drawing::from_svg(format!("{document}\n"))
    }
}

fn path(spots: &[Spot], ending: &str) -> Path {
    let pairs: Vec<_> = spots.iter().map(|&(x, y)| format!("{},{}", short(x), short(y))).collect();
    Path::new().set("d", format!("M{}{ending}", pairs.join(" ")))
}

fn stroked<Shape: Node>(mut shape: Shape, pen: Pen) -> Shape {
    shape.assign("stroke", pen.colour);
    shape.assign("stroke-width", pen.width);
    if !pen.dashes.is_empty() {
        shape.assign("stroke-dasharray", pen.dashes.to_vec());
    }
    shape
}

/// Rounds to a hundredth of a point: finer than any printer, and too coarse to show how platforms' logarithms differ.
fn short(length: f64) -> f64 {
    (length * 100.0).round() / 100.0
}
