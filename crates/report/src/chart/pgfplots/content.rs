//! What an `axis` holds: guides, series, stacked bars or lanes.

use itertools::Itertools;

use super::axis::number;
use super::styles::{Styles, decimal, length};
use crate::chart::LIMIT_MARK;
use crate::chart::plot::{AXIS_PEN, FLAG_DISTANCE, Place, Plot, STRIPE_OPACITY};
use crate::chart::stacks::{Bar, FLAG_HEIGHT, MARKER_DISTANCE};
use crate::chart::style::{FILL_OUTLINE, Style, fill};
use crate::{Lanes, latex};

const RUNS_ON_A_LINE: usize = 20;

impl Plot<'_> {
    /// The tint behind every other category, and the guides.
    pub(super) fn backdrop_source(&self, styles: &mut Styles) -> String {
        let mut source = String::new();
        let (left, right) = self.across.range().into_inner();
        for row in self.up.ticks.iter().step_by(2).filter(|_| self.sideways()) {
            let (from, to) = (self.pair((left, row.value - 0.5)), self.pair((right, row.value + 0.5)));
            let colour = styles.colour(AXIS_PEN.colour);
            source += &format!("  \\fill[{colour}, opacity={STRIPE_OPACITY}] {from} rectangle {to};\n");
        }
        for (name, pen, course) in self.guides() {
            source += &format!("  \\addplot[{}] {};\n", styles.guide(pen, name), self.coordinates(&course));
        }
        source
    }

    pub(super) fn series_source(&self, styles: &mut Styles) -> String {
        let (mut intervals, mut points) = (String::new(), String::new());
        for trace in self.traces() {
            let (style, colour) = (styles.series(trace.style, trace.name), styles.colour(trace.style.colour));
            let name = format!("{} ({})", latex::escape(trace.name), trace.style.source.word());
            if !trace.bands.is_empty() || !trace.whiskers.is_empty() {
                intervals += &format!("  % Intervals of {name}\n");
            }
            for band in &trace.bands {
                intervals += &format!("  \\addplot[band, fill={colour}] {} -- cycle;\n", self.coordinates(band));
            }
            let (pen, cap) = (styles.pen(trace.style.thin_pen()), if self.sideways() { '|' } else { '-' });
            for whisker in &trace.whiskers {
                let ends = self.coordinates(whisker);
                intervals += &format!("  \\draw[whisker, {pen}] plot[mark={cap}] {ends};\n");
            }
            points += &format!("  % {name}\n");
            let repeat = if trace.stride > 1 { format!(", mark repeat={}", trace.stride) } else { String::new() };
            for (places, options) in [(&trace.line, repeat.as_str()), (&trace.loose, ", only marks")] {
                if !places.is_empty() {
                    points += &format!("  \\addplot[{style}{options}] {};\n", self.coordinates(places));
                }
            }
            points.extend(trace.flagged.iter().map(|&place| self.flag(place, FLAG_DISTANCE)));
        }
        intervals + &points
    }

    pub(super) fn stacks_source(&self, styles: &mut Styles) -> String {
        let (_, bars) = self.spread_bars();
        let mut source = String::new();
        for series in self.panel.series.iter().unique_by(|series| series.look) {
            // Stacked plots must all have the same places along x, so a part that a bar lacks is zero.
            let part = |bar: &Bar| {
                let parts = bar.parts.iter().filter(|part| part.0 == series.look);
                (bar.x, parts.map(|(_, start, end)| end - start).sum())
            };
            source += &format!(
                "  % {}\n  \\addplot[{}] {};\n",
                latex::escape(&series.name),
                styles.area(fill(series.look), &series.name),
                self.coordinates(&bars.iter().map(part).collect_vec())
            );
        }
        for kind in bars.iter().map(|bar| bar.source).unique() {
            let summits = bars.iter().filter(|bar| bar.source == kind).map(|bar| (bar.x, bar.summit())).collect_vec();
            let (style, lift) = (styles.series(Style::neutral(kind), kind.word()), length(MARKER_DISTANCE));
            let marks = summits
                .iter()
                .map(|&summit| self.pair(summit).replace('(', &format!("([yshift={lift}]axis cs:")))
                .join(" ");
            source += &format!("  \\path[{style}] plot[only marks] coordinates {{{marks}}};\n");
        }
        let flagged = bars.iter().filter(|bar| bar.is_limited);
        source.extend(flagged.map(|bar| self.flag((bar.x, bar.summit()), (0.0, FLAG_HEIGHT))));
        let (left, right) = self.across.range().into_inner();
        let (left, right) = (self.pair((left, 0.0)), self.pair((right, 0.0)));
        source + &format!("  \\draw[{}] {left} -- {right};\n", styles.pen(FILL_OUTLINE))
    }

    /// Stripes are TeX's own rules. As paths, those of a busy timeline would take more memory than TeX has.
    pub(super) fn lanes_source(&self, lanes: &Lanes, styles: &mut Styles) -> String {
        let ((width, height), thickness) = self.cell(lanes);
        let [width, thickness, height] = [width, height * thickness, height].map(|length| decimal(length, 5));
        let mut source = format!(
            "  % A lane is a row of cells, given as runs: so many skipped + so many coloured.\n  \
             \\def\\lane#1{{\\vbox to {height}bp{{\\vss\\hbox{{\\runs#1.}}\\vss}}\\nointerlineskip}}\n  \
             \\def\\runs#1{{\\ifx#1.\\else\\expandafter\\run\\expandafter#1\\fi}}\n  \
             \\def\\run#1+#2 {{\\kern#1\\dimexpr{width}bp\\relax\\vrule height {thickness}bp width#2\\dimexpr{width}bp\\relax\\runs}}\n"
        );
        let corner = format!("(0,{})", number(self.up, -0.5));
        for (look, stripes) in lanes.layers() {
            let series = self.panel.series.iter().find(|series| series.look == look);
            source += &format!(
                "  % {}\n  \\node[anchor=north west, inner sep=0, outer sep=0, text={}] at {corner} {{\\vbox{{\n",
                latex::escape(series.map_or("", |series| &series.name)),
                styles.colour(fill(look))
            );
            let mut rows = stripes.into_iter().into_group_map_by(|stripe| stripe.row);
            for row in 0..lanes.rows.len() {
                let (mut runs, mut end) = (String::new(), 0);
                for (count, stripe) in (1..).zip(rows.remove(&row).unwrap_or_default()) {
                    let space = if count % RUNS_ON_A_LINE == 0 { "\n      " } else { " " };
                    runs += &format!("{}+{}{space}", stripe.cells.start - end, stripe.cells.len());
                    end = stripe.cells.end;
                }
                source += &format!("    \\lane{{{runs}}}\n");
            }
            source += "  }};\n";
        }
        source
    }

    fn flag(&self, place: Place, (across, up): (f64, f64)) -> String {
        let (across, up, mark) = (length(across), length(up), latex::escape(LIMIT_MARK));
        format!("  \\node[inner sep=0, xshift={across}, yshift={up}] at {} {{{mark}}};\n", self.pair(place))
    }
}
