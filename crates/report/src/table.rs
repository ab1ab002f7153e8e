//! Tables for people: in a terminal, and on the page.

use std::fmt;

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::{Chart, Marks, Panel, Scale, Series, Source};

/// Rows of text under a header.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    /// The columns' names.
    pub header: Vec<String>,
    /// The cells.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// The numbers behind one panel of `chart`: a row for each series, or for each category or bar if it has them.
    pub(crate) fn of(chart: &Chart, panel: &Panel) -> Self {
        let places: Vec<f64> = panel
            .series
            .iter()
            .flat_map(|series| &series.points)
            .map(|point| point.x)
            .sorted_by(f64::total_cmp)
            .dedup()
            .collect();
        let cell = |series: &Series, place: f64| {
            let point = series.points.iter().find(|point| point.x == place);
            point.map_or_else(String::new, |point| {
                if chart.y.percent { format!("{:.1}%", 100.0 * point.y) } else { short(point.y) }
            })
        };
        let name = |series: &Series| labelled(&series.name, series.source);
        let line = |first: String, rest: Vec<String>| [vec![first], rest].concat();
        let title = panel.title.clone();
        if let (Marks::Stacks { .. }, Scale::Categories(names)) = (&chart.marks, &chart.x.scale) {
            let sources = panel.series.iter().map(|series| series.source).sorted().dedup();
            let row = |(source, &place): (Source, &f64)| {
                let parts = panel.series.iter().filter(|series| series.source == source);
                let cells = parts.map(|series| cell(series, place)).collect_vec();
                cells.iter().any(|cell| !cell.is_empty()).then(|| line(labelled(&names[place as usize], source), cells))
            };
            return Self {
                header: line(title, panel.series.iter().map(|series| series.name.clone()).unique().collect()),
                rows: sources.cartesian_product(&places).filter_map(row).collect(),
            };
        }
        if let Scale::Categories(names) = &chart.x.scale {
            let row = |&place: &f64| {
                line(names[place as usize].clone(), panel.series.iter().map(|series| cell(series, place)).collect())
            };
            return Self {
                header: line(title, panel.series.iter().map(name).collect()),
                rows: places.iter().map(row).collect(),
            };
        }
        let row = |series: &Series| line(name(series), places.iter().map(|&place| cell(series, place)).collect());
        Self {
            header: line(title, places.iter().map(f64::to_string).collect()),
            rows: panel.series.iter().map(row).collect(),
        }
    }

    /// Whether a column holds numbers, and so is set flush right.
    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        let is_number = |cell: &String| cell.is_empty() || cell.replace([',', '%'], "").parse::<f64>().is_ok();
        column > 0 && self.rows.iter().all(|row| is_number(&row[column]))
    }
}

impl fmt::Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = || std::iter::once(&self.header).chain(&self.rows);
        let column =
            |column: usize| (lines().map(|line| line[column].width()).max().unwrap_or(0), self.is_numeric(column));
        let columns: Vec<(usize, bool)> = (0..self.header.len()).map(column).collect();
        for line in lines() {
            let padded = line.iter().zip(&columns).map(|(cell, &(width, is_numeric))| {
                // A control character in a user's text must not reach the terminal.
                let (cell, padding) = (cell.replace(char::is_control, "?"), " ".repeat(width - cell.width()));
                if is_numeric { padding + &cell } else { cell + &padding }
            });
            writeln!(formatter, "{}", padded.format("  ").to_string().trim_end())?;
        }
        Ok(())
    }
}

fn labelled(name: &str, source: Source) -> String {
    if source == Source::Simulated { format!("{name} (simulated)") } else { name.to_owned() }
}

/// A count with its thousands set apart: `1,234,567`.
pub fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// Three significant digits, or all those before the point.
fn short(value: f64) -> String {
    if value >= 100.0 {
        return grouped(value.round() as u64);
    }
    let decimals = if value == 0.0 { 0.0 } else { 2.0 - value.abs().log10().floor().min(1.0) };
    format!("{value:.0$}", if (0.1..1.0).contains(&value) { 2 } else { decimals as usize })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_what_a_reader_needs() {
        assert_eq!(
            [0.0, 0.00123456, 0.987, 1.0, 12.34, 1234567.8].map(short),
            ["0", "0.00123", "0.99", "1.00", "12.3", "1,234,568"]
        );
    }

    #[test]
    fn numbers_stand_flush_right_and_text_flush_left() {
        let line = |cells: [&str; 3]| cells.map(str::to_owned).to_vec();
        let table = Table {
            header: line(["id", "nodes", "move"]),
            rows: vec![line(["αβ", "1,000", "e4"]), line(["b", "7", "Nxf7"])],
        };
        assert_eq!(table.to_string(), "id  nodes  move\nαβ  1,000  e4\nb       7  Nxf7\n");
    }
}
