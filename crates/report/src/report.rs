//! All that is shown of one run.

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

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

    /// The page and the figures, by their paths within a results folder. The traces that `folder` holds are drawn too.
    pub fn files(&self, folder: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let mut drawings: Vec<(String, Drawing)> =
            self.charts.par_iter().map(|named| (named.name.clone(), named.chart.draw())).collect();
        // One at a time, since a trace may be large.
        for path in Results::traces(folder)? {
            let name = format!("{}{}", Figure::TIMELINE_PREFIX, path.file_stem().unwrap_or_default().display());
            drawings.push((name, timeline_chart(&Timeline::read(&path)?).draw()));
        }
        let encode = |(name, drawing): &(String, Drawing)| {
            ["svg", "pdf", "png"].map(|format| {
                let path = Path::new(Results::FIGURES).join(format!("{name}.{format}"));
                drawing.encode(&path).map(|bytes| (path, bytes))
            })
        };
        let mut files: Vec<_> = drawings.par_iter().flat_map_iter(encode).collect::<Result<_, _>>()?;
        let drawings: Vec<Drawing> = drawings.into_iter().map(|(_, drawing)| drawing).collect();
        let (drawings, timelines) = drawings.split_at(self.charts.len());
        files.push((Results::PAGE.into(), page::page(self, drawings, timelines).into()));
        Ok(files)
    }
}

impl Drawing {
    /// Writes the drawing to `path`: as PDF or PNG if its name ends so, and otherwise as SVG.
    pub fn save(&self, path: &Path) -> Result<(), Error> {
        fs::write(path, self.encode(path)?).map_err(Error::file(path))
    }

    fn encode(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let bytes = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => self.pdf(),
            Some(extension) if extension == "png" => self.png(),
            _ => Ok(self.svg().into()),
        };
        bytes.map_err(std::io::Error::other).map_err(Error::file(path))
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
