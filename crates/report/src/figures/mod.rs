//! From summaries to charts: the figures that need no configuration, and those that an experiment declares.

mod account;
mod axes;
mod coordinates;
mod layout;
mod looks;
mod note;
mod published;
pub mod timeline;

use plylab_lab::{Dimension, Figure, Kind, Measure, Summary, free_name};

use crate::Chart;

/// A chart with the stem of its files.
pub(crate) struct Named {
    pub name: String,
    pub chart: Chart,
    /// Whether its numbers are in the summary for a terminal, which must stay short.
    pub is_printed: bool,
}

/// The `declared` figures, and the usual ones that they leave to be drawn.
pub(crate) fn charts(summaries: &[Summary], declared: &[Figure]) -> Vec<Named> {
    let is_needed = |usual: &Figure| declared.iter().all(|figure| figure.name != usual.name && figure.y != usual.y);
    let usual = usual(summaries, declared.is_empty()).into_iter().filter(is_needed);
    let mut charts: Vec<Named> = Vec::new();
    let usual = usual.map(|figure| (!figure.stacked && figure.y != [Measure::Efficiency], figure));
    for (is_printed, figure) in usual.chain(declared.iter().map(|figure| (true, figure.clone()))) {
        let name = free_name(&figure.name, |name| charts.iter().any(|other| other.name.eq_ignore_ascii_case(name)));
        let chart = if figure.stacked { account::chart(&figure, summaries) } else { layout::chart(&figure, summaries) };
        charts.push(Named { name, chart, is_printed });
    }
    charts
}

fn usual(summaries: &[Summary], stands_alone: bool) -> Vec<Figure> {
    let any = |measure, test: fn(&Summary) -> bool| {
        summaries.iter().any(|summary| summary.measure == measure && test(summary))
    };
    let only = |dimension, value: &str| vec![(dimension, vec![value.to_owned()])];
    let is_sequential =
        |summary: &Summary| summary.kind == Kind::Search && summary.machine == plylab_lab::MachineKind::Sequential;
    let mut figures = Vec::new();
    if any(Measure::LeavesOverMinimal, is_sequential) {
        let figure = Figure::new("pruning", vec![Measure::LeavesOverMinimal], Dimension::Depth);
        figures.push(Figure { filter: only(Dimension::Machine, "sequential"), ..figure });
    }
    let is_parallel = |summary: &Summary| summary.workers > 1 && !summary.oversubscribed;
    for measure in [Measure::Speedup, Measure::Efficiency] {
        if any(measure, is_parallel) {
            figures.push(Figure::new(&measure.to_string(), vec![measure], Dimension::Workers));
        }
    }
    if any(Measure::UsefulShare, is_parallel) {
        figures.push(Figure::account());
    }
    if figures.is_empty() && stands_alone {
        let has_depths = summaries.iter().all(|summary| summary.depth.is_some());
        let (measure, x) = if has_depths {
            (Measure::Leaves, Dimension::Depth)
        } else {
            (Measure::DepthReached, Dimension::Algorithm)
        };
        figures.push(Figure::new(&measure.to_string(), vec![measure], x));
    }
    figures
}
