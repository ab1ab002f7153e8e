//! A chart as pgfplots source, with the layout of its SVG: an `axis` for each panel, then the legend and the note.

mod axis;
mod content;
mod styles;

use itertools::Itertools;

use self::styles::{Styles, length};
use super::Chart;
use super::layout::{Grid, MARGIN, NOTE_SIZE, TEXT_GAP, page_width};
use super::legend::{self, COLUMN_GAP, Entry, Sample, TABLE_GAP};
use crate::canvas::Spot;
use crate::latex;
use crate::text::{BODY_SIZE, Label, TITLE_SIZE};

const POINTS_PER_INCH: f64 = 72.0;

/// The source of a chart that has at least one panel, and only points that its axes admit.
pub fn source(chart: &Chart) -> String {
    let (width, grid, mut styles) = (page_width(chart), Grid::new(chart), Styles::default());
    let placed = grid.placed();
    let mut body = format!("\\path (0,0) -- ({},0);\n", length(width));
    for (plot, title) in &placed.plots {
        body += &plot.axis(title, &mut styles);
    }
    body += "\n";
    for ((title, centre), options) in [(placed.upright_title, ", rotate=90"), (placed.across_title, "")] {
        if title.height() > 0.0 {
            body += &format!("\\node[heading{options}] at {} {{{}}};\n", spot(centre), lines(title));
        }
    }
    let inner = width - 2.0 * MARGIN;
    for (entries, widths) in legend::tables(chart, inner) {
        body += &below(width / 2.0, TABLE_GAP);
        body += &legend_table(&entries, widths.len(), &mut styles);
    }
    if let Some(note) = &chart.note {
        body += &below(MARGIN, TEXT_GAP);
        body += &format!(
            "\\node[anchor=north west, inner sep=0, align=flush left, text width={}, font={}] at (below)\n  {{{}}};\n",
            length(inner),
            font(NOTE_SIZE),
            latex::paragraph(note)
        );
    }
    format!(
        "% {}\n% Drawn by plylab, {} in wide, to be \\input in a figure. The preamble needs:\n\
         %   \\usepackage{{pgfplots}}\n%   \\pgfplotsset{{compat=1.16}}\n\
         \\begin{{tikzpicture}}[font={}]\n\\pgfplotsset{{compat=1.16}}\n\
         \\tikzset{{heading/.style={{font={}, align=center, inner sep=0}}}}\n{}{body}\\end{{tikzpicture}}%\n",
        latex::escape(&chart.heading()),
        styles::decimal(width / POINTS_PER_INCH, 1),
        font(BODY_SIZE),
        font(TITLE_SIZE),
        styles.definitions(),
    )
}

/// Names a spot under all that has been drawn, whose height depends on the paper's font.
fn below(across: f64, gap: f64) -> String {
    let (across, gap) = (length(across), length(gap));
    format!("\n\\coordinate (below) at ([yshift=-{gap}] {across},0 |- current bounding box.south);\n")
}

/// The legend serves all the panels, so it belongs to an axis of its own that shows nothing else.
fn legend_table(entries: &[Entry], columns: usize, styles: &mut Styles) -> String {
    let entry = |Entry { sample, name }: &Entry| {
        let text = name.lines().map(|(line, _)| line).join(" ");
        let image = match *sample {
            Sample::Line(pen) => styles.guide(pen, &text),
            Sample::MarkedLine(pen, style) if pen.dashes == style.pen().dashes => styles.series(style, &text),
            Sample::MarkedLine(_, style) => styles.series(style, &text) + ", solid",
            Sample::Marker(style) => styles.series(style, &text) + ", only marks",
            Sample::Fill(colour) => styles.area(colour, &text) + ", area legend",
        };
        format!("  \\addlegendimage{{{image}}} \\addlegendentry{{{}}}\n", lines(name))
    };
    format!(
        "\\begin{{axis}}[hide axis, scale only axis, width=1bp, height=1bp, xmin=0, xmax=1, ymin=0, ymax=1,\n  \
         at={{(below)}}, anchor=north, legend columns={columns}, legend cell align=left,\n  \
         legend style={{at={{(0.5,1)}}, anchor=north, draw=none, fill=none, inner sep=0, cells={{align=left}},\n    \
         nodes={{inner ysep=1.5bp}}, /tikz/every even column/.append style={{column sep={}}}}}]\n{}\\end{{axis}}\n",
        length(COLUMN_GAP / 2.0),
        entries.iter().map(entry).format("")
    )
}

fn spot((across, down): Spot) -> String {
    format!("({},{})", length(across), length(-down))
}

fn lines(label: &Label) -> String {
    label.lines().map(|(line, _)| latex::escape(line)).join("\\\\")
}

/// Whole sizes, since TeX's own fonts come in no others.
fn font(size: f64) -> String {
    format!("\\fontsize{{{}}}{{{}}}\\selectfont", size.round(), styles::decimal(1.2 * size.round(), 1))
}
