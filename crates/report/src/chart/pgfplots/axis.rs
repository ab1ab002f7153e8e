//! A panel as an `axis` environment: its place, ranges and ticks.

use itertools::Itertools;

use super::styles::{Styles, length};
use super::{font, lines, spot};
use crate::Marks;
use crate::chart::plot::{NO_DATA, Place, Plot};
use crate::chart::ruler::Ruler;
use crate::text::{BODY_SIZE, Label};

/// The significant digits of a number on an axis that starts near zero.
const DIGITS: f64 = 5.0;
const PLACES_ON_A_LINE: usize = 6;

impl Plot<'_> {
    pub(super) fn axis(&self, title: &Label, styles: &mut Styles) -> String {
        let (width, height) = (length(self.across.length), length(self.up.length));
        let mut options = vec![format!("panel, at={{{}}}, width={width}, height={height}", spot(self.origin))];
        options.extend((title.height() > 0.0).then(|| format!("title={{{}}}", lines(title))));
        options.extend(ruler_options('x', self.across, true));
        options.extend(ruler_options('y', self.up, self.labelled));
        let content = match &self.chart.marks {
            Marks::Lanes(lanes) => self.lanes_source(lanes, styles),
            _ if self.panel.points().next().is_none() => format!("  \\node at (rel axis cs:0.5,0.5) {{{NO_DATA}}};\n"),
            marks => {
                options.push(if self.sideways() { "xmajorgrids" } else { "grid=major" }.to_owned());
                if *marks != Marks::Lines {
                    options.push(format!("ybar stacked, bar width={}", length(self.spread_bars().0)));
                }
                let backdrop = self.backdrop_source(styles);
                backdrop + &if *marks == Marks::Lines { self.series_source(styles) } else { self.stacks_source(styles) }
            }
        };
        format!("\n\\begin{{axis}}[{}]\n{content}\\end{{axis}}\n", options.join(",\n  "))
    }

    /// `(x,y)`
    pub(super) fn pair(&self, (across, up): Place) -> String {
        format!("({},{})", number(self.across, across), number(self.up, up))
    }

    pub(super) fn coordinates(&self, places: &[Place]) -> String {
        let mut lines =
            places.chunks(PLACES_ON_A_LINE).map(|line| line.iter().map(|&place| self.pair(place)).join(" "));
        format!("coordinates {{{}}}", lines.join("\n    "))
    }
}

fn ruler_options(axis: char, ruler: &Ruler, is_labelled: bool) -> Vec<String> {
    let (start, end) = ruler.range().into_inner();
    let (least, most) = (number(ruler, start.min(end)), number(ruler, start.max(end)));
    let mode = if ruler.logarithmic { format!("{axis}mode=log, ") } else { String::new() };
    let direction = if start > end { format!(", {axis} dir=reverse") } else { String::new() };
    let mut options = vec![format!("{mode}{axis}min={least}, {axis}max={most}{direction}")];

    let Some(first) = ruler.ticks.first() else { return [options, vec![format!("{axis}tick=\\empty")]].concat() };
    let values = ruler.ticks.iter().map(|tick| number(ruler, tick.value)).join(",");
    let labels = ruler.ticks.iter().filter(|_| is_labelled).map(|tick| format!("{{{}}}", lines(&tick.label))).join(",");
    // The comma keeps the braces of a lone label from being taken for the list's.
    let end = if ruler.ticks.len() == 1 { "," } else { "" };
    options.push(format!("{axis}tick={{{values}}}, {axis}ticklabels={{{labels}{end}}}"));
    if first.label.size() != BODY_SIZE {
        options.push(format!("{axis}ticklabel style={{font={}}}", font(first.label.size())));
    }
    let is_minor = |&&offset: &&f64| ruler.ticks.iter().all(|tick| tick.offset != offset);
    let minor = ruler.minor_offsets.iter().filter(is_minor).map(|&offset| number(ruler, ruler.value(offset))).join(",");
    options.extend((!minor.is_empty()).then(|| format!("minor {axis}tick={{{minor}}}")));
    options
}

/// A value with the digits that its place on the ruler needs. One that is off the scale lies at the nearer end.
pub(super) fn number(ruler: &Ruler, value: f64) -> String {
    let (start, end) = ruler.range().into_inner();
    let (value, span) = (value.clamp(start.min(end), start.max(end)), (end - start).abs());
    if !ruler.logarithmic && value.abs() < span * 10f64.powf(-2.0 * DIGITS) {
        return "0".to_owned();
    }
    let decimals = (DIGITS - 1.0 + (start.abs().max(end.abs()) / span).log10().round().max(0.0)) as usize;
    let rounded: f64 = format!("{value:.decimals$e}").parse().unwrap_or(value);
    if (1e-4..1e7).contains(&rounded.abs()) { rounded.to_string() } else { format!("{rounded:e}") }
}
