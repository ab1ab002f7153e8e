//! A timeline as a chart: a row for each worker, and time across.

use std::time::Duration;

use plylab_lab::{MachineKind, Measure, Timeline};
use plylab_search::Activity;

use super::account::look;
use crate::{Axis, Chart, Lanes, Marks, Panel, Point, Series, Source, Width, grouped};

/// Each activity with its name, and the share of the account whose colour it takes.
const ACTIVITIES: [(Activity, &str, Measure); 3] = [
    (Activity::Searching, "Searching", Measure::UsefulShare),
    (Activity::Scheduling, "Scheduling", Measure::SchedulingShare),
    (Activity::Idle, "Idle", Measure::IdleShare),
];
/// About two to a point, which is as fine as print shows.
const MOST_BINS: usize = 1000;
/// At some seven bytes each, these keep the SVG under 300 kB.
const MOST_STRIPES: usize = 30_000;
/// Seconds in each unit of time, the largest first.
const UNITS: [(f64, &str); 3] = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];

/// The time spent on each of [`ACTIVITIES`].
type Spent = [f64; ACTIVITIES.len()];

/// The chart of `timeline`, with time cut into as many bins as a small file has room for.
pub fn timeline_chart(timeline: &Timeline) -> Chart {
    let Timeline { subject, duration, .. } = timeline;
    let seconds = duration.as_secs_f64();
    let (unit, symbol) = UNITS.into_iter().find(|&(unit, _)| seconds >= unit).unwrap_or(UNITS[UNITS.len() - 1]);
    let (source, time) = match subject.machine {
        MachineKind::Simulated => (Source::Simulated, "Simulated time"),
        _ => (Source::Measured, "Measured time"),
    };
    let binned = |bins| {
        let rows = spent(timeline, bins).iter().map(|row| looks(row)).collect();
        (bins, Lanes { end: seconds / unit, rows, ground: look(Measure::IdleShare) })
    };
    let (bins, lanes) = std::iter::successors(Some(MOST_BINS), |bins| Some(bins * 2 / 3))
        .map(binned)
        .find(|(_, lanes)| lanes.stripes().count() <= MOST_STRIPES)
        .expect("few enough bins make few enough stripes");

    let whole = spent(timeline, 1);
    let series = ACTIVITIES.iter().enumerate().map(|(activity, &(_, name, share))| {
        let points = (0..).zip(&whole).map(|(worker, row)| Point {
            x: f64::from(worker),
            y: row[0][activity],
            ..Point::default()
        });
        Series { name: name.into(), look: look(share), source, points: points.collect() }
    });
    let note = format!(
        "One search. The figure cuts time into {} bins; each shows one of the activities in it, chosen so that a row's \
         colours stay close to their true shares. Searching includes search overhead and aborted work.",
        grouped(bins as u64)
    );
    Chart {
        x: Axis { label: format!("{time} ({symbol})"), ..Axis::default() },
        y: Axis { label: "Worker".to_owned(), ..Axis::default() },
        panels: vec![Panel { title: subject.to_string(), series: series.collect(), guides: Vec::new() }],
        width: Width::Double,
        note: Some(note),
        marks: Marks::Lanes(lanes),
    }
}

/// How each worker spent each bin, in fractions of a bin.
fn spent(timeline: &Timeline, bins: usize) -> Vec<Vec<Spent>> {
    let mut rows = vec![vec![Spent::default(); bins]; timeline.subject.workers];
    let place = |time: Duration| time.div_duration_f64(timeline.duration) * bins as f64;
    for span in &timeline.spans {
        let activity = ACTIVITIES.iter().position(|known| known.0 == span.activity).expect("each is listed");
        let (from, to) = (place(span.from), place(span.to));
        for (bin, spent) in rows[span.worker].iter_mut().enumerate().take(to.ceil() as usize).skip(from as usize) {
            spent[activity] += to.min(bin as f64 + 1.0) - from.max(bin as f64);
        }
    }
    rows
}

/// A look for each bin: of the activities in it, the one that has been shown least for its time so far. Showing the
/// longest instead would hide an activity that is always brief, however much of the time it took in all.
fn looks(row: &[Spent]) -> Vec<usize> {
    let mut owed = Spent::default();
    let choose = |spent: &Spent| {
        owed.iter_mut().zip(spent).for_each(|(owed, spent)| *owed += spent);
        let present = (0..spent.len()).filter(|&activity| spent[activity] > 0.0);
        present.max_by(|&one, &other| owed[one].total_cmp(&owed[other])).map_or(Measure::IdleShare, |chosen| {
            owed[chosen] -= 1.0;
            ACTIVITIES[chosen].2
        })
    };
    row.iter().map(choose).map(look).collect()
}

#[cfg(test)]
mod tests {
    use plylab_lab::Recorded;
    use plylab_search::Span;

    use super::*;

    #[test]
    fn an_activity_that_is_always_brief_keeps_its_share_of_the_bins() {
        let looks = looks(&[[0.9, 0.1, 0.0]; 100]);
        let count = |share| looks.iter().filter(|&&found| found == look(share)).count();
        assert_eq!(ACTIVITIES.map(|(.., share)| count(share)), [90, 10, 0]);
    }

    #[test]
    fn a_thousand_restless_workers_make_a_small_file() {
        let (workers, steps) = (1024, 300);
        let span = |worker, step| Span {
            worker,
            activity: ACTIVITIES[step as usize % ACTIVITIES.len()].0,
            from: Duration::from_micros(step),
            to: Duration::from_micros(step + 1),
        };
        let timeline = Timeline {
            subject: Recorded { workers, ..Recorded::default() },
            duration: Duration::from_micros(steps),
            spans: (0..workers).flat_map(|worker| (0..steps).map(move |step| span(worker, step))).collect(),
        };
        assert!(timeline_chart(&timeline).draw().svg().len() < 300_000);
    }
}
