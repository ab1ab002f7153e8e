//! Other people's numbers, set beside ours.

use indexmap::IndexMap;
use plylab_lab::Published;

use super::looks::Looks;
use crate::{Chart, Point, Scale, Series, Source};

/// Adds each series to the panels that it asks for. The note owns up to any that found no place.
pub(super) fn add(chart: &mut Chart, all: &[Published], looks: &mut Looks) {
    let ours = chart.panels.iter().flat_map(|panel| &panel.series);
    let ours: IndexMap<String, usize> = ours.map(|series| (series.name.clone(), series.look)).collect();
    let has_numbers = !matches!(chart.x.scale, Scale::Categories(_));
    let note = chart.note.get_or_insert_default();
    if all.iter().any(|published| !published.computed) {
        *note += " Published series keep their authors' conditions and baselines.";
    }
    if all.iter().any(|published| published.computed) {
        *note += " Computed series were worked out, not measured.";
    }
    for published in all {
        let name = format!("{} ({})", published.name, if published.computed { "computed" } else { "published" });
        let borrowed = published.like.as_ref().and_then(|like| ours.get(like));
        let look = borrowed.copied().unwrap_or_else(|| looks.of(&name));
        let points = published.points.iter().map(|&(x, y)| Point { x, y, ..Point::default() }).collect();
        let series = Series { name, look, source: Source::Reference, points };

        let wanted = published.panel.as_deref().unwrap_or_default();
        let mut panels = chart.panels.iter_mut().filter(|panel| has_numbers && panel.title.contains(wanted)).peekable();
        if panels.peek().is_none() {
            *note += &format!(" No panel fits {}.", series.name);
        }
        panels.for_each(|panel| panel.series.push(series.clone()));
    }
}
