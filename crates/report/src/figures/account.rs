//! The account: where workers × time went, as a stacked bar for each number of workers.

use itertools::Itertools;
use plylab_lab::{Dimension, Figure, Measure, Summary};

use super::layout::Layout;
use super::looks::Looks;
use crate::{Axis, Chart, Marks, Scale};

/// More games than this do not fit side by side.
const MOST_COLUMNS: usize = 4;
const USEFUL_NOTE: &str = " Useful work is the time of the sequential search.";
const LUCK_NOTE: &str = " Search overhead is below zero where the workers searched for less time than that; \
                         the other parts then pass 100% by as much.";

/// The look of one of [`Measure::ACCOUNT`].
pub(crate) fn look(share: Measure) -> usize {
    Measure::ACCOUNT.iter().position(|&part| part == share).expect("the measure is a share of the account")
}

pub(super) fn chart(figure: &Figure, summaries: &[Summary]) -> Chart {
    let mut figure = Figure { series: vec![Dimension::Measure], ..figure.clone() };
    if figure.panels.is_empty() {
        figure.panels = vec![Dimension::Game, Dimension::Algorithm];
    }
    // A bar is one search's, so whatever would have told lines apart must tell panels apart.
    let others = Layout::new(&figure, summaries).series_dimensions().split_off(figure.series.len());
    figure.panels.extend(others);

    let mut layout = Layout::new(&figure, summaries);
    let columns = layout.put_games_across();
    let mut chart = layout.chart(&mut Looks::default());
    let counts = layout.all().map(|summary| summary.workers).sorted().dedup().collect_vec();
    for series in chart.panels.iter_mut().flat_map(|panel| &mut panel.series) {
        let share = Measure::ACCOUNT.into_iter().find(|share| share.label() == series.name);
        series.look = look(share.expect("each series is named for its measure"));
        for point in &mut series.points {
            point.x = counts.partition_point(|&count| (count as f64) < point.x) as f64;
        }
    }
    let is_lucky = layout.all().any(|summary| summary.value.is_some_and(|value| value < 0.0));
    let notes = [(!counts.is_empty(), USEFUL_NOTE), (is_lucky, LUCK_NOTE)];
    chart.note.get_or_insert_default().extend(notes.iter().filter(|(applies, _)| *applies).map(|(_, note)| *note));
    Chart {
        x: Axis { scale: Scale::Categories(counts.iter().map(usize::to_string).collect()), ..chart.x },
        y: Axis { label: "Share of workers × time".to_owned(), ..chart.y },
        marks: Marks::Stacks { columns },
        ..chart
    }
}

impl Layout<'_> {
    /// If the panels fill a grid with a column for each game, puts them in its order and returns how many columns.
    fn put_games_across(&mut self) -> Option<usize> {
        let (figure, coordinates) = (self.figure, &self.coordinates);
        let cell = |summaries: &Vec<&Summary>| {
            let rest = figure.panels.iter().filter(|&dimension| *dimension != Dimension::Game);
            let row = rest.map(|dimension| coordinates.name(summaries[0], dimension)).collect_vec();
            (row, coordinates.name(summaries[0], &Dimension::Game))
        };
        let rows = self.panels.values().map(|summaries| cell(summaries).0).unique().collect_vec();
        let games = self.panels.values().map(|summaries| cell(summaries).1).unique().collect_vec();
        if !(2..=MOST_COLUMNS).contains(&games.len()) || rows.len() * games.len() != self.panels.len() {
            return None;
        }
        let grid = rows.into_iter().cartesian_product(games.clone()).collect_vec();
        self.panels.sort_by_cached_key(|_, summaries| grid.iter().position(|place| *place == cell(summaries)));
        Some(games.len())
    }
}
