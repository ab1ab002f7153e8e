//! The colours, markers and styles that a picture uses. Each is defined once at its head, for a person to change.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use crate::canvas::{PAPER, Pen};
use crate::chart::layout::TEXT_GAP;
use crate::chart::plot::{AXIS_PEN, BAND_OPACITY, CAP_REACH, GRID_PEN, LABEL_DISTANCE, MINOR_TICK_LENGTH, TICK_LENGTH};
use crate::chart::style::{CROSS_REACH, FILL_OUTLINE, FILLED_RADIUS, OPEN_RADIUS, RIM, Shape, Style};
use crate::{Source, latex};

#[derive(Default)]
pub struct Styles {
    colours: IndexSet<&'static str>,
    /// The path of each marker.
    markers: IndexSet<String>,
    /// By its options, each style's name and what it was first used for.
    named: IndexMap<String, (String, String)>,
}

impl Styles {
    /// The name of a colour.
    pub fn colour(&mut self, colour: &'static str) -> String {
        if colour == PAPER { "white".to_owned() } else { format!("colour{}", self.colours.insert_full(colour).0 + 1) }
    }

    /// The options that draw with a pen.
    pub fn pen(&mut self, pen: Pen) -> String {
        let dashes = pen.dashes.iter().zip(["on", "off"].iter().cycle());
        let dashes = dashes.map(|(&dash, word)| format!("{word} {}", length(dash))).join(" ");
        let pattern = if dashes.is_empty() { "solid".to_owned() } else { format!("dash pattern={dashes}") };
        format!("draw={}, line width={}, {pattern}", self.colour(pen.colour), length(pen.width))
    }

    /// The name of a series' style.
    pub fn series(&mut self, style: Style, purpose: &str) -> String {
        let (mark, size, fill, outline) = match style.source {
            Source::Measured => (self.marker(style.shape), FILLED_RADIUS, style.colour, RIM),
            Source::Simulated => (self.marker(style.shape), OPEN_RADIUS, PAPER, style.thin_pen()),
            Source::Reference => ("x".to_owned(), CROSS_REACH.hypot(CROSS_REACH), PAPER, style.thin_pen()),
        };
        let (line, size, fill, outline) = (self.pen(style.pen()), length(size), self.colour(fill), self.pen(outline));
        let options = format!("{line},\n    mark={mark}, mark size={size}, mark options={{fill={fill}, {outline}}}");
        self.name(style.source.word(), options, purpose)
    }

    /// The name of a guide's style.
    pub fn guide(&mut self, pen: Pen, purpose: &str) -> String {
        let options = self.pen(pen);
        self.name("guide", options, purpose)
    }

    /// The name of the style of a filled area.
    pub fn area(&mut self, colour: &'static str, purpose: &str) -> String {
        let options = format!("fill={}, {}", self.colour(colour), self.pen(FILL_OUTLINE));
        self.name("area", options, purpose)
    }

    fn name(&mut self, kind: &str, options: String, purpose: &str) -> String {
        let name = format!("{kind} {}", self.named.values().filter(|(name, _)| name.starts_with(kind)).count() + 1);
        self.named.entry(options).or_insert((name, latex::escape(purpose))).0.clone()
    }

    fn marker(&mut self, shape: Shape) -> String {
        let Some(corners) = shape.corners() else { return "*".to_owned() };
        let steps = corners.iter().enumerate().map(|(place, &(across, down))| {
            let (step, across, up) = (if place == 0 { "move" } else { "line" }, decimal(across, 3), decimal(-down, 3));
            format!("  \\pgfpath{step}to{{\\pgfqpoint{{{across}\\pgfplotmarksize}}{{{up}\\pgfplotmarksize}}}}%\n")
        });
        format!("shape {}", self.markers.insert_full(steps.collect()).0 + 1)
    }

    /// All that has been named, and the styles that every picture has.
    pub fn definitions(mut self) -> String {
        let (axis, grid) = (self.pen(AXIS_PEN), self.pen(GRID_PEN));
        let mut source = String::new();
        for (number, colour) in (1..).zip(&self.colours) {
            let digits = &colour[1..];
            let digits: String = digits.chars().flat_map(|digit| vec![digit; 6 / digits.len()]).collect();
            source += &format!("\\definecolor{{colour{number}}}{{HTML}}{{{}}}\n", digits.to_uppercase());
        }
        for (number, path) in (1..).zip(&self.markers) {
            source += &format!(
                "\\pgfdeclareplotmark{{shape {number}}}{{%\n{path}  \\pgfpathclose\\pgfusepathqfillstroke}}\n"
            );
        }
        source += "\\tikzset{\n  line cap=round, line join=round,\n";
        for (options, (name, purpose)) in &self.named {
            source += &format!("  % {purpose}\n  {name}/.style={{{options}}},\n");
        }
        let [cap, tick, minor, distance, gap] =
            [CAP_REACH, TICK_LENGTH, MINOR_TICK_LENGTH, LABEL_DISTANCE - TICK_LENGTH, TEXT_GAP].map(length);
        source
            + &format!(
                "  band/.style={{draw=none, fill opacity={BAND_OPACITY}}},\n  \
                 whisker/.style={{mark size={cap}}}}}\n\
                 \\pgfplotsset{{panel/.style={{\n  \
                 scale only axis, clip=false, axis lines*=left, axis line style={{{axis}}},\n  \
                 tick align=outside, tick style={{{axis}}},\n  \
                 major tick length={tick}, minor tick length={minor}, scaled ticks=false,\n  \
                 tick label style={{inner sep=0, outer sep={distance}, align=right}},\n  \
                 grid style={{{grid}}},\n  \
                 every axis title/.style={{heading, at={{(0.5,1)}}, anchor=south, yshift={gap}, text depth=0.4ex}}}}}}\n"
            )
    }
}

/// In PostScript points, as in the SVG.
pub fn length(points: f64) -> String {
    decimal(points, 2) + "bp"
}

/// With no more than so many decimals.
pub fn decimal(value: f64, decimals: i32) -> String {
    let scale = 10f64.powi(decimals);
    ((value * scale).round() / scale + 0.0).to_string()
}
