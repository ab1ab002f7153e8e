//! The gate's history, as a trend by commit.

use indexmap::IndexMap;
use itertools::Itertools;
use plylab_lab::gate::{History, Movement, Quantity};
use plylab_lab::{Error, MachineKind, Results, Subject};

use crate::gate::growth;
use crate::{Axis, Block, Chart, Files, Guide, Page, Panel, Point, Section, Series, Source, Table, Width};

const MOST_LINES: usize = 8;

/// A page with a figure for each quantity, and the commits that the figures number.
pub fn trend_files(title: &str, history: &History) -> Result<Files, Error> {
    let (mut files, mut sections) = (Files::new(), Vec::new());
    for quantity in Quantity::ALL {
        let (name, chart) = (format!("trend-{quantity}"), trend_chart(history, quantity));
        if !chart.panels.is_empty() && history.0.len() > 1 {
            files.extend(chart.files(&name)?);
            sections.push(Section::of_chart(&name, &chart));
        }
    }
    let (commits, caption) =
        (commit_table(history), "Each commit's change from the one before, over the searches that both made.");
    files.extend(commits.files("commits", caption));
    let blocks = vec![Block::Table(commits), Block::Note(caption.to_owned())];
    sections.push(Section { heading: "Commits".to_owned(), blocks });
    files.push((Results::PAGE.into(), Page { title: title.to_owned(), sections }.html().into()));
    Ok(files)
}

/// Each search's total against its own first. Where its positions changed, a new line begins.
pub fn trend_chart(history: &History, quantity: Quantity) -> Chart {
    let mut lines: IndexMap<(&Subject, &str), Vec<(f64, f64)>> = IndexMap::new();
    for (record, number) in history.0.iter().zip(1..) {
        for total in &record.totals {
            let point =
                total.quantities[quantity as usize].filter(|&sum| sum > 0.0).map(|sum| (f64::from(number), sum));
            point
                .into_iter()
                .for_each(|point| lines.entry((&total.subject, &total.positions)).or_default().push(point));
        }
    }
    // Most searches hardly move, and would hide those that did.
    let swing = |sums: &[(f64, f64)]| sums.iter().map(|point| (point.1 / sums[0].1).ln().abs()).fold(0.0, f64::max);
    let ranked =
        lines.iter().map(|(&line, sums)| (line, swing(sums))).sorted_by(|one, other| other.1.total_cmp(&one.1));
    let (all, shown) = (lines.len(), ranked.take(MOST_LINES).map(|(line, _)| line).collect_vec());
    lines.retain(|line, _| shown.contains(line));
    let steady =
        if all > MOST_LINES { format!(" The {MOST_LINES} of {all} searches that moved most.") } else { String::new() };
    // One name for a search in every game, so that the legend stays short.
    let name = |subject: &Subject| {
        let is_alone = lines
            .keys()
            .all(|(other, _)| other == &subject || Subject { depth: subject.depth, ..(*other).clone() } != *subject);
        Subject { depth: subject.depth.filter(|_| !is_alone), ..subject.clone() }.to_string()
    };
    let names = lines.keys().map(|(subject, _)| name(subject)).unique().collect_vec();
    let series = |(&(subject, _), sums): (&(&Subject, &str), &Vec<(f64, f64)>)| Series {
        name: name(subject),
        look: names.iter().position(|known| *known == name(subject)).unwrap_or_default(),
        source: if subject.machine == MachineKind::Simulated { Source::Simulated } else { Source::Measured },
        points: sums.iter().map(|&(x, sum)| Point { x, y: sum / sums[0].1 - 1.0, ..Point::default() }).collect(),
    };
    let panel = |game: &String| Panel {
        title: game.clone(),
        series: lines.iter().filter(|((subject, _), _)| subject.game == *game).map(series).collect(),
        guides: vec![Guide::Level { y: 0.0, name: "as first recorded".to_owned() }],
    };
    let what = ["nodes", "leaves", "quiescence nodes", "evaluations for ordering", "simulated time"][quantity as usize];
    let ends = history.0.first().zip(history.0.last());
    Chart {
        x: Axis { label: "Commit, in the order recorded".to_owned(), shared: true, ..Axis::default() },
        y: Axis { label: format!("Growth in {what}"), percent: true, ..Axis::default() },
        panels: lines.keys().map(|(subject, _)| &subject.game).unique().map(panel).collect(),
        width: Width::Double,
        note: ends.map(|(first, last)| {
            format!(
                "Totals over positions. Commit 1 is {}, and {} is {}.{steady}",
                first.commit,
                history.0.len(),
                last.commit
            )
        }),
        ..Chart::default()
    }
}

/// The commits in order, each with its change from the one before.
pub fn commit_table(history: &History) -> Table {
    let row = |place: usize| {
        let record = &history.0[place];
        let earlier = place.checked_sub(1).map_or(&[][..], |place| &history.0[place].totals);
        let movements = record.totals.iter().flat_map(|total| {
            let before =
                earlier.iter().find(|other| (&other.subject, &other.positions) == (&total.subject, &total.positions));
            Movement::between(before.map_or([None; _], |before| before.quantities), total.quantities)
        });
        let sums = Movement::sums(movements);
        let cell =
            |quantity| sums.iter().find(|sum| sum.quantity == quantity).map(|&sum| growth(sum)).unwrap_or_default();
        [(place + 1).to_string(), record.commit.clone(), record.date.clone()]
            .into_iter()
            .chain(Quantity::ALL.map(cell))
            .collect()
    };
    let header = ["Number", "Commit", "Recorded"]
        .map(str::to_owned)
        .into_iter()
        .chain(Quantity::ALL.map(|quantity| quantity.to_string()));
    Table { header: header.collect(), rows: (0..history.0.len()).map(row).collect() }.without_empty_columns()
}
