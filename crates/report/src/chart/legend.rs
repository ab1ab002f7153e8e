//! The one legend of a figure: its series and guides, then the key to measured and simulated data.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::style::{FILL_OUTLINE, Style, fill, guide_pen};
use super::{Chart, Guide, Marks, Series, Source};
use crate::canvas::{Anchor, Canvas, Pen, Spot};
use crate::text::{BODY_SIZE, Label};

const SAMPLE_LENGTH: f64 = 18.0;
/// From the start of a sample to the start of its name.
const NAME_INDENT: f64 = SAMPLE_LENGTH + 4.0;
const SWATCH_HEIGHT: f64 = 6.0;
pub const COLUMN_GAP: f64 = 10.0;
const ROW_GAP: f64 = 1.5;
/// Room above each table of entries.
pub const TABLE_GAP: f64 = 3.0;

/// What an entry shows of the thing that it names.
#[derive(Clone, Copy)]
pub enum Sample {
    Line(Pen),
    MarkedLine(Pen, Style),
    Marker(Style),
    Fill(&'static str),
}

#[derive(Clone)]
pub struct Entry {
    pub sample: Sample,
    pub name: Label,
}

impl Entry {
    fn draw(&self, canvas: &mut Canvas, (left, y): Spot) {
        if let Sample::Line(pen) | Sample::MarkedLine(pen, _) = self.sample {
            canvas.line(&[(left, y), (left + SAMPLE_LENGTH, y)], pen);
        }
        if let Sample::Marker(style) | Sample::MarkedLine(_, style) = self.sample {
            style.mark(canvas, (left + SAMPLE_LENGTH / 2.0, y));
        }
        if let Sample::Fill(colour) = self.sample {
            canvas.rectangle(
                (left, y - SWATCH_HEIGHT / 2.0),
                (SAMPLE_LENGTH, SWATCH_HEIGHT),
                0.0,
                colour,
                FILL_OUTLINE,
            );
        }
        canvas.write(&self.name, (left + NAME_INDENT, y), Anchor::Start);
    }
}

/// The pen for each name among the chart's guides, so that a guide is the same in every panel.
pub fn guide_pens(chart: &Chart) -> Vec<(&str, Pen)> {
    let names = chart.panels.iter().flat_map(|panel| &panel.guides).map(Guide::name).unique();
    names.enumerate().map(|(index, name)| (name, guide_pen(index))).collect()
}

/// Draws the legend centred below a spot, no wider than `width`, and returns its height.
pub fn draw(canvas: &mut Canvas, chart: &Chart, (centre, top): Spot, width: f64) -> f64 {
    tables(chart, width).iter().fold(0.0, |height, (entries, widths)| {
        height + TABLE_GAP + draw_table(canvas, entries, widths, (centre, top + height + TABLE_GAP))
    })
}

/// The legend's one or two tables: the entries, and the widths of the columns that set them in the fewest rows.
pub fn tables(chart: &Chart, width: f64) -> Vec<(Vec<Entry>, Vec<f64>)> {
    let entry = |name: &str, sample| Entry { sample, name: Label::wrapped(name, BODY_SIZE, width - NAME_INDENT) };
    let marked = |style: Style| match chart.marks {
        Marks::Lines if chart.categories().is_some() => Sample::MarkedLine(style.thin_pen(), style),
        Marks::Lines => Sample::MarkedLine(style.pen(), style),
        _ => Sample::Marker(style),
    };
    let sample = |series: &Series| match chart.marks {
        Marks::Lines => marked(Style::of(series)),
        _ => Sample::Fill(fill(series.look)),
    };
    let series: Vec<&Series> = chart.panels.iter().flat_map(|panel| &panel.series).collect();

    let names: Vec<_> = representatives(&series)
        .map(|series| entry(&series.name, sample(series)))
        .chain(guide_pens(chart).into_iter().map(|(name, pen)| entry(name, Sample::Line(pen))))
        .filter(|entry| entry.name.height() > 0.0)
        .collect();
    let key: Vec<_> =
        keyed_sources(chart, &series).map(|source| entry(source.word(), marked(Style::neutral(source)))).collect();

    let together = [names.as_slice(), &key].concat();
    let tables =
        if total(&column_widths(&together, together.len())) <= width { vec![together] } else { vec![names, key] };
    let fitted = |entries: Vec<Entry>| {
        let mut choices = (1..=entries.len()).map(|rows| column_widths(&entries, entries.len().div_ceil(rows)));
        let widths = choices.find(|widths| widths.len() == 1 || total(widths) <= width)?;
        Some((entries, widths))
    };
    tables.into_iter().filter_map(fitted).collect()
}

/// One series for each name and look, in order of appearance: the measured one, if there is one.
fn representatives<'a>(all: &[&'a Series]) -> impl Iterator<Item = &'a Series> {
    let identity = |series: &'a Series| (&series.name, series.look);
    all.iter().copied().map(identity).unique().filter_map(move |wanted| {
        all.iter().copied().filter(|series| identity(series) == wanted).min_by_key(|series| series.source)
    })
}

/// The sources that need explaining. Simulated data is labelled so even when there is no other, and so is
/// the marker over a bar. Lanes have no markers, and leave it to their title.
fn keyed_sources(chart: &Chart, all: &[&Series]) -> impl Iterator<Item = Source> {
    let sources: BTreeSet<_> = all.iter().map(|series| series.source).collect();
    let needed = match chart.marks {
        Marks::Lines => sources.len() > 1 || sources.contains(&Source::Simulated),
        Marks::Stacks { .. } => true,
        Marks::Lanes(_) => false,
    };
    sources.into_iter().filter(move |_| needed)
}

/// Returns the table's height.
fn draw_table(canvas: &mut Canvas, entries: &[Entry], widths: &[f64], (centre, top): Spot) -> f64 {
    let mut height = 0.0;
    for row in entries.chunks(widths.len()) {
        let row_height = row.iter().map(|entry| entry.name.height()).fold(0.0, f64::max) + ROW_GAP;
        let mut left = centre - total(widths) / 2.0;
        for (entry, width) in row.iter().zip(widths) {
            entry.draw(canvas, (left, top + height + row_height / 2.0));
            left += width + COLUMN_GAP;
        }
        height += row_height;
    }
    height
}

fn column_widths(entries: &[Entry], columns: usize) -> Vec<f64> {
    let widest = |column| entries[column..].iter().step_by(columns).map(|entry| entry.name.width()).fold(0.0, f64::max);
    (0..columns).map(|column| NAME_INDENT + widest(column)).collect()
}

fn total(widths: &[f64]) -> f64 {
    widths.iter().map(|width| width + COLUMN_GAP).sum::<f64>() - COLUMN_GAP
}
