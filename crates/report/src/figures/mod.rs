//! From summaries to charts: the figures that need no configuration, and those that an experiment declares.

mod axes;
mod coordinates;
mod layout;
mod looks;
mod note;

use plylab_lab::{Dimension, Figure, Kind, Measure, Summary};

use crate::Chart;

/// A chart with the stem of its files.
pub(crate) struct Named {
    pub name: String,
    pub chart: Chart,
}

/// The `declared` figures, and the usual ones that they leave to be drawn.
pub(crate) fn charts(summaries: &[Summary], declared: &[Figure]) -> Vec<Named> {
    let is_needed = |usual: &Figure| declared.iter().all(|figure| figure.name != usual.name && figure.y != usual.y);
    let usual = usual(summaries, declared.is_empty()).into_iter().filter(is_needed);
    let mut charts: Vec<Named> = Vec::new();
    for figure in usual.chain(declared.iter().cloned()) {
        let is_free = |name: &String| charts.iter().all(|other| !other.name.eq_ignore_ascii_case(name));
        let name = std::iter::once(figure.name.clone())
            .chain((2..).map(|number| format!("{}-{number}", figure.name)))
            .find(is_free);
        charts.push(Named { name: name.expect("some number is free"), chart: layout::chart(&figure, summaries) });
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
    if any(Measure::Speedup, |summary| summary.workers > 1 && !summary.oversubscribed) {
        figures.push(Figure::new("speedup", vec![Measure::Speedup], Dimension::Workers));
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
