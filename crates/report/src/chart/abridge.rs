//! Cuts a chart down to what a reader, a PNG and TeX's memory can take. Its tables keep the rest.

use indexmap::IndexSet;
use itertools::Itertools;

use super::layout::Grid;
use super::{Chart, Marks, Panel, Scale, Series, drawable};
use crate::grouped;
use crate::text::clipped;

const MOST: Extent = [24, 24, 60];
const NAMES: [&str; 3] = ["panels", "series", "categories"];
const MOST_POINTS: usize = 2500;
/// Of the panels, in points: a page and a half.
const MOST_HEIGHT: f64 = 1000.0;

/// How many panels, named series and categories.
type Extent = [usize; 3];

impl Chart {
    /// The chart, or as much of its beginning as can be drawn, with a note that says so.
    pub(crate) fn abridged(&self) -> Self {
        let whole = self.extent();
        let mut extent: Extent = std::array::from_fn(|kind| whole[kind].min(MOST[kind]));
        let mut part = self.beginning(extent);
        while part.is_too_large()
            && let Some(count) = extent.iter_mut().find(|count| **count > 1)
        {
            *count = *count * 3 / 4;
            part = self.beginning(extent);
        }
        let cuts = itertools::izip!(part.extent(), whole, NAMES).filter(|(kept, all, _)| kept < all);
        let cuts = cuts.map(|(kept, all, name)| format!("{kept} of {} {name}", grouped(all as u64))).join(" and ");
        if !cuts.is_empty() {
            part.add_to_note(&format!("Only the first {cuts} are shown; the table has all."));
        }
        part
    }

    fn extent(&self) -> Extent {
        let series = self.panels.iter().flat_map(|panel| &panel.series).map(|series| &series.name).unique().count();
        [self.panels.len(), series, self.categories().map_or(0, <[String]>::len)]
    }

    fn beginning(&self, [panels, series, categories]: Extent) -> Self {
        let panels = &self.panels[..panels];
        let names = panels.iter().flat_map(|panel| &panel.series).map(|series| &series.name);
        let names: IndexSet<&String> = names.unique().take(series).collect();
        let mut x = self.x.clone();
        let mut end = f64::INFINITY;
        if let (Scale::Categories(all), Marks::Lines) = (&mut x.scale, &self.marks)
            && all.len() > categories
        {
            all.truncate(categories);
            end = categories as f64;
        }
        let series = |series: &Series| Series {
            name: series.name.clone(),
            points: series.points.iter().filter(|point| end.is_infinite() || point.x < end).copied().collect(),
            ..*series
        };
        let panel = |panel: &Panel| {
            let series = panel.series.iter().filter(|series| names.contains(&series.name)).map(series).collect();
            let part = Panel { title: panel.title.clone(), series, guides: panel.guides.clone() };
            // A panel that lost all its points must not claim to have no data.
            (part.points().next().is_some() || panel.points().next().is_none()).then_some(part)
        };
        let (y, note, marks) = (self.y.clone(), self.note.clone(), self.marks.clone());
        let mut part = Self { x, y, panels: panels.iter().filter_map(panel).collect(), width: self.width, note, marks };
        part.rewrite_labels(clipped);
        part
    }

    fn is_too_large(&self) -> bool {
        !matches!(self.marks, Marks::Lanes(_))
            && (self.points().count() > MOST_POINTS
                || Grid::new(&drawable::part_of(self)).placed().bottom > MOST_HEIGHT)
    }
}
