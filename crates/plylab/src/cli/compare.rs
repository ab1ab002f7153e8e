//! `compare`: two results folders side by side.

use std::path::PathBuf;

use clap::Args;
use plylab_lab::{Comparison, Error, Measure, Results};
use plylab_report::Contrast;

use super::arguments::{Format, Output};
use super::{print, publish, say, tell};

#[derive(Args)]
pub(super) struct CompareArguments {
    /// The results folder to compare with
    a: PathBuf,
    /// The one that is set against it
    b: PathBuf,
    /// A measure of summary.csv; may be repeated [default: the main ones, and all in CSV and JSON]
    #[arg(long)]
    measure: Vec<Measure>,
    /// Also write figures, tables and a page into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn compare(CompareArguments { a, b, measure, out, output }: CompareArguments) -> Result<(), Error> {
    let [one, other] = [Results::rows(&a)?, Results::rows(&b)?];
    let [a, b] = [a, b].map(|path| path.display().to_string());
    let mut comparison = Comparison::new(&one.1, &other.1);
    if comparison.changes.is_empty() {
        return Err(Error::input(format!(
            "{a} and {b} have no search in common: the same game, position, algorithm, depth and workers"
        )));
    }
    if let Some(lacking) =
        measure.iter().find(|&&wanted| comparison.changes.iter().all(|change| change.measure != wanted))
    {
        return Err(Error::input(format!("no search that {a} and {b} share has the measure `{lacking}`")));
    }
    let shown = if measure.is_empty() { &Contrast::USUAL[..] } else { &measure };
    let contrast = Contrast::new([(a, &one.0), (b, &other.0)], &comparison, shown);
    if let Some(out) = out {
        publish(&out, &contrast.files()?)?;
    }
    if let Format::Text = output.format {
        return say(contrast);
    }
    contrast.caveats.iter().for_each(|caveat| tell(caveat));
    comparison.changes.retain(|change| measure.is_empty() || measure.contains(&change.measure));
    print::records(&comparison.changes, output.format)
}
