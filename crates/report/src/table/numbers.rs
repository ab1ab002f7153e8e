//! The numbers behind a chart: for a paper, for a program, and in brief for a terminal.

use itertools::Itertools;

use super::{NO_VALUE, Table, grouped, short};
use crate::chart::LIMIT_MARK;
use crate::{Chart, Marks, Panel, Point, Sample, Scale, Series, Source};

const LONGEST_HEADER: usize = 12;

/// A point, and where it belongs.
#[derive(Clone, Copy)]
struct Datum<'chart> {
    panel: &'chart Panel,
    series: &'chart Series,
    point: &'chart Point,
}

type Cell<'chart> = &'chart dyn Fn(Datum) -> Option<String>;

impl Chart {
    /// A row for each point, rounded for people. Columns that no row fills are left out.
    pub fn table(&self) -> Table {
        let is_lanes = matches!(self.marks, Marks::Lanes(_));
        let (x, y) = if is_lanes { (self.y.label.as_str(), "Share of time") } else { (self.x_name(), self.y_name()) };
        let amount = |value: f64| amount(value, self.y.percent || is_lanes);
        let text = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let count = |datum: Datum, of: fn(Sample) -> usize| datum.point.sample.map(|sample| grouped(of(sample) as u64));
        let any = |of: fn(Sample) -> usize| self.points().filter_map(|point| point.sample).any(|sample| of(sample) > 0);
        let (any_limited, any_forced) = (any(|sample| sample.limited), any(|sample| sample.forced));
        let columns: [(&str, Cell); 10] = [
            ("Panel", &|datum| text(&datum.panel.title)),
            ("Series", &|datum| text(&labelled(&datum.series.name, datum.series.source))),
            (x, &|datum| Some(self.place(datum.point.x))),
            (y, &|datum| Some(marked(datum.point, self.y.percent || is_lanes))),
            ("95% low", &|datum| Some(amount(datum.point.interval?.0))),
            ("95% high", &|datum| Some(amount(datum.point.interval?.1))),
            ("Of totals", &|datum| Some(amount(datum.point.sample?.of_totals?))),
            ("n", &|datum| count(datum, |sample| sample.n)),
            ("Limited", &|datum| count(datum, |sample| sample.limited).filter(|_| any_limited)),
            ("Forced", &|datum| count(datum, |sample| sample.forced).filter(|_| any_forced)),
        ];
        let is_filled = |(name, cell): &(&str, Cell)| *name == y || self.data().any(|datum| cell(datum).is_some());
        self.tabulate(&columns.into_iter().filter(is_filled).collect_vec())
    }

    /// A row for each point, unrounded, with the same columns for every chart. A percentage is a fraction.
    pub fn exact_table(&self) -> Table {
        let exact = |value: f64| value.is_finite().then(|| value.to_string());
        self.tabulate(&[
            ("panel", &|datum| Some(datum.panel.title.clone())),
            ("series", &|datum| Some(datum.series.name.clone())),
            ("source", &|datum| Some(datum.series.source.word().to_owned())),
            ("x", &|datum| Some(self.place(datum.point.x))),
            ("y", &|datum| exact(datum.point.y)),
            ("low", &|datum| exact(datum.point.interval?.0)),
            ("high", &|datum| exact(datum.point.interval?.1)),
            ("of_totals", &|datum| exact(datum.point.sample?.of_totals?)),
            ("n", &|datum| Some(datum.point.sample?.n.to_string())),
            ("limited", &|datum| Some(datum.point.sample?.limited.to_string())),
            ("forced", &|datum| Some(datum.point.sample?.forced.to_string())),
        ])
    }

    /// The values of one panel: a row for each series, or for each category or bar if it has them.
    pub(crate) fn brief_table(&self, panel: &Panel) -> Table {
        let points = panel.series.iter().flat_map(|series| &series.points);
        let places = points.map(|point| point.x).sorted_by(f64::total_cmp).dedup().collect_vec();
        let cell = |series: &Series, place: f64| {
            let point = series.points.iter().find(|point| point.x == place);
            point.map_or_else(String::new, |point| marked(point, self.y.percent))
        };
        let name = |series: &Series| labelled(&series.name, series.source);
        let line = |first: String, rest: Vec<String>| [vec![first], rest].concat();
        let (header, rows) = match (&self.marks, &self.x.scale) {
            (Marks::Stacks { .. }, _) => {
                let sources = panel.series.iter().map(|series| series.source).sorted().dedup();
                let row = |(source, &place): (Source, &f64)| {
                    let parts = panel.series.iter().filter(|series| series.source == source);
                    let cells = parts.map(|series| cell(series, place)).collect_vec();
                    cells.iter().any(|cell| !cell.is_empty()).then(|| line(labelled(&self.place(place), source), cells))
                };
                let parts = panel.series.iter().map(|series| series.name.clone()).unique();
                (parts.collect(), sources.cartesian_product(&places).filter_map(row).collect())
            }
            (_, Scale::Categories(_)) => {
                let row = |&place: &f64| {
                    line(self.place(place), panel.series.iter().map(|series| cell(series, place)).collect())
                };
                (panel.series.iter().map(name).collect(), places.iter().map(row).collect())
            }
            _ => {
                let row = |series| line(name(series), places.iter().map(|&place| cell(series, place)).collect());
                (places.iter().map(f64::to_string).collect(), panel.series.iter().map(row).collect())
            }
        };
        Table { header: line(panel.title.clone(), header), rows }
    }

    fn data(&self) -> impl Iterator<Item = Datum<'_>> {
        let series = self.panels.iter().flat_map(|panel| panel.series.iter().map(move |series| (panel, series)));
        series.flat_map(|(panel, series)| series.points.iter().map(move |point| Datum { panel, series, point }))
    }

    fn tabulate(&self, columns: &[(&str, Cell)]) -> Table {
        let row = |datum| columns.iter().map(|(_, cell)| cell(datum).unwrap_or_default()).collect();
        Table {
            header: columns.iter().map(|&(name, _)| name.to_owned()).collect(),
            rows: self.data().map(row).collect(),
        }
    }

    /// Categories need no label in a figure, but every column needs a header.
    fn x_name(&self) -> &str {
        if self.x.label.is_empty() { "Name" } else { &self.x.label }
    }

    /// A long label would make its column wide, and the table's title has it.
    fn y_name(&self) -> &str {
        if self.y.label.chars().count() <= LONGEST_HEADER { &self.y.label } else { "Value" }
    }

    /// The value of x, or the name of its category.
    fn place(&self, x: f64) -> String {
        match &self.x.scale {
            Scale::Categories(names) if let Some(name) = names.get(x as usize) => name.clone(),
            _ => x.to_string(),
        }
    }
}

/// A value for people.
pub(crate) fn amount(value: f64, is_percentage: bool) -> String {
    match value {
        _ if !value.is_finite() => NO_VALUE.to_owned(),
        // Adding zero drops the sign of what rounds to nothing.
        _ if is_percentage => format!("{:.1}%", (1000.0 * value).round() / 10.0 + 0.0),
        _ => short(value),
    }
    .replace('-', "−")
}

fn marked(point: &Point, is_percentage: bool) -> String {
    amount(point.y, is_percentage) + if point.is_limited() { LIMIT_MARK } else { "" }
}

fn labelled(name: &str, source: Source) -> String {
    if source == Source::Simulated { format!("{name} (simulated)").trim_start().to_owned() } else { name.to_owned() }
}
