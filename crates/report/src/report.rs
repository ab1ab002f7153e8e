//! All that is shown of one run.

use std::fmt;
use std::fs;
use std::path::Path;

use plylab_lab::{Error, Figure, Manifest, Results, Timeline};
use rayon::prelude::*;

use crate::figures::{Named, charts};
use crate::findings::findings;
use crate::{Chart, Drawing, Table, page, timeline_chart};

/// The findings and figures of a run. It prints as a short summary for a terminal.
pub struct Report {
    pub(crate) manifest: Manifest,
    pub(crate) findings: Vec<String>,
    pub(crate) charts: Vec<Named>,
}

impl Report {
    /// What `results` show.
    pub fn new(results: &Results) -> Self {
        let charts = charts(&results.summaries, &results.manifest.figures);
        Self { manifest: results.manifest.clone(), findings: findings(results), charts }
    }

    /// The charts, each with the stem of its files.
    pub fn charts(&self) -> impl Iterator<Item = (&str, &Chart)> {
        self.charts.iter().map(|named| (named.name.as_str(), &named.chart))
    }

    /// Writes the page, and each figure as SVG, PDF and PNG, into a results `folder`. The traces that it holds are
    /// drawn too.
    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        let figures = folder.join(Results::FIGURES);
        fs::create_dir_all(&figures).map_err(Error::file(&figures))?;
        let draw = |name: &str, chart: &Chart| {
            let drawing = chart.draw();
            ["svg", "pdf", "png"]
                .iter()
                .try_for_each(|format| drawing.save(&figures.join(format!("{name}.{format}"))))?;
            Ok(drawing)
        };
        let drawings: Vec<Drawing> =
            self.charts.par_iter().map(|named| draw(&named.name, &named.chart)).collect::<Result<_, Error>>()?;
        // One at a time, since a trace may be large.
        let mut timelines = Vec::new();
        for path in Results::traces(folder)? {
            let name = format!("{}{}", Figure::TIMELINE_PREFIX, path.file_stem().unwrap_or_default().display());
            timelines.push(draw(&name, &timeline_chart(&Timeline::read(&path)?))?);
        }
        let path = folder.join(Results::PAGE);
        fs::write(&path, page::page(self, &drawings, &timelines)).map_err(Error::file(&path))
    }
}

impl Drawing {
    /// Writes the drawing to `path`: as PDF or PNG if its name ends so, and otherwise as SVG.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        let bytes = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => self.pdf(),
            Some(extension) if extension == "png" => self.png(),
            _ => Ok(self.svg().into()),
        };
        bytes.map_err(std::io::Error::other).and_then(|bytes| fs::write(path, bytes)).map_err(Error::file(path))
    }
}

/// What a chart shows, in a few words.
pub(crate) fn heading(chart: &Chart) -> String {
    let mut letters = chart.x.label.chars();
    match letters.next() {
        Some(first) => format!("{}, by {}{}", chart.y.label, first.to_lowercase(), letters.as_str()),
        None => chart.y.label.clone(),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.manifest.title.replace(char::is_control, " "))?;
        for Named { chart, .. } in self.charts.iter().filter(|named| named.is_printed) {
            writeln!(formatter, "\n{}", heading(chart))?;
            for panel in &chart.panels {
                let mut table = Table::of(chart, panel);
                table.rows.iter_mut().for_each(|row| row[0].insert_str(0, "  "));
                table.to_string().lines().try_for_each(|line| writeln!(formatter, "  {line}"))?;
            }
        }
        writeln!(formatter)?;
        self.findings.iter().try_for_each(|finding| writeln!(formatter, "{finding}"))
    }
}
