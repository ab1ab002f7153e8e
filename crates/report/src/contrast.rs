//! Two runs side by side.

use std::fmt;

use indexmap::IndexSet;
use itertools::Itertools;
use plylab_lab::{Average, Change, Comparison, Error, MachineKind, Manifest, Measure, Results, Subject};

use crate::table::amount;
use crate::{
    Axis, Block, Chart, Files, Guide, Page, Panel, Point, Sample, Scale, Section, Series, Source, Table, Width, grouped,
};

/// What changed from run A to run B. It prints as tables for a terminal.
pub struct Contrast {
    /// What a reader must know before the numbers.
    pub caveats: Vec<String>,
    /// Each run's name, with where it came from.
    runs: [(String, Vec<(&'static str, String)>); 2],
    /// The changes of each measure, ratios apart from differences.
    parts: Vec<Vec<Change>>,
}

impl Contrast {
    /// The measures that are shown unless others are asked for.
    pub const USUAL: [Measure; 5] =
        [Measure::Leaves, Measure::LeavesOverMinimal, Measure::Seconds, Measure::VirtualTime, Measure::Speedup];

    /// The `measures` of a `comparison` of two named runs.
    pub fn new(runs: [(String, &Manifest); 2], comparison: &Comparison, measures: &[Measure]) -> Self {
        let part = |(&measure, is_ratio): (&Measure, bool)| {
            let is_shown = |change: &&Change| {
                (change.measure, change.is_ratio) == (measure, is_ratio)
                    && change.ply.is_none()
                    && !change.oversubscribed
            };
            comparison.changes.iter().filter(is_shown).cloned().collect_vec()
        };
        let parts = measures.iter().unique().cartesian_product([true, false]).map(part);
        Self {
            caveats: caveats([runs[0].1, runs[1].1], comparison),
            runs: runs.map(|(name, manifest)| (name, manifest.provenance())),
            parts: parts.filter(|part| !part.is_empty()).collect(),
        }
    }

    /// A page, with a figure and a table for each measure.
    pub fn files(&self) -> Result<Files, Error> {
        let (mut files, mut sections) = (Files::new(), Vec::new());
        if !self.caveats.is_empty() {
            sections
                .push(Section { heading: "Caveats".to_owned(), blocks: vec![Block::Warning(self.caveats.clone())] });
        }
        for part in &self.parts {
            let name = format!("{}-{}", part[0].measure, if part[0].is_ratio { "ratio" } else { "difference" });
            let (chart, table) = (chart(part), table(part));
            files.extend(chart.figure_files(&name)?.into_iter().chain(table.files(&name, &method(part))));
            let blocks = vec![Block::Figure(chart.draw()), Block::Table(table)];
            sections.push(Section { heading: chart.y.label, blocks });
        }
        for (letter, (name, facts)) in ["A", "B"].into_iter().zip(&self.runs) {
            let facts = facts.iter().map(|(name, fact)| ((*name).to_owned(), fact.clone())).collect();
            sections.push(Section { heading: format!("{letter}: {name}"), blocks: vec![Block::Facts(facts)] });
        }
        let title = format!("{} against {}", self.runs[1].0, self.runs[0].0);
        files.push((Results::PAGE.into(), Page { title, sections }.html().into()));
        Ok(files)
    }
}

fn caveats([a, b]: [&Manifest; 2], comparison: &Comparison) -> Vec<String> {
    let has = |measure| comparison.changes.iter().any(|change| change.measure == measure);
    let count = |count: usize| grouped(count as u64);
    let [in_a, in_b] = comparison.unpaired.map(count);
    let caveats = [
        (!a.checks.faults.is_empty(), "The checks of A failed. Do not use it.".to_owned()),
        (!b.checks.faults.is_empty(), "The checks of B failed. Do not use it.".to_owned()),
        (
            comparison.different_values > 0,
            format!(
                "{} pairs of exact searches have different values, so the two did not search the same trees.",
                count(comparison.different_values)
            ),
        ),
        (
            has(Measure::Seconds) && a.hosts != b.hosts,
            "The two ran on different hosts, and so did their times.".to_owned(),
        ),
        (
            has(Measure::Seconds) && a.build.debug != b.build.debug,
            "One is a debug build, whose times say little.".to_owned(),
        ),
        (
            has(Measure::VirtualTime) && a.calibration != b.calibration,
            "The two simulated machines have different costs.".to_owned(),
        ),
        (
            comparison.changes.iter().any(|change| change.oversubscribed),
            "Rows with more threads than cores are in no table or figure.".to_owned(),
        ),
        (comparison.unpaired != [0, 0], format!("{in_a} rows of A and {in_b} of B have no counterpart.")),
    ];
    caveats.into_iter().filter_map(|(holds, caveat)| holds.then_some(caveat)).collect()
}

/// What was run, but for the game.
fn label(change: &Change) -> String {
    let Change { game, algorithm, machine, workers, depth, limit, .. } = change.clone();
    let against = change.against.as_ref().filter(|_| !change.measure.is_against_baseline());
    let subject = Subject { game, algorithm, machine, workers, depth, limit };
    against.map_or_else(|| subject.to_string(), |against| format!("{subject}, over {against}"))
}

/// The game, and the suite too if that tells some of `changes` apart.
fn place(change: &Change, changes: &[Change]) -> String {
    let has_rival = changes.iter().any(|other| other.game == change.game && other.suite != change.suite);
    let suite = if change.suite.0.is_empty() { "other suites" } else { &change.suite.0 };
    if has_rival { format!("{}, {suite}", change.game) } else { change.game.clone() }
}

fn operation(changes: &[Change]) -> &'static str {
    if changes[0].is_ratio { "B ÷ A" } else { "B − A" }
}

fn is_percentage(measure: Measure) -> bool {
    matches!(measure.average(), Average::Share | Average::Excess)
}

fn method(changes: &[Change]) -> String {
    let mean = if changes[0].is_ratio { "Geometric mean" } else { "Mean" };
    format!("{mean} of {}, paired by position, with its 95% interval.", operation(changes))
}

fn table(changes: &[Change]) -> Table {
    let is_percentage = is_percentage(changes[0].measure);
    let plain = |value: Option<f64>| value.map(|value| amount(value, is_percentage)).unwrap_or_default();
    let step = |value: f64| if changes[0].is_ratio { format!("{value:.3}") } else { amount(value, is_percentage) };
    let row = |change: &Change| {
        let interval = change.low.zip(change.high);
        let none = f64::from(change.is_ratio);
        let verdict = interval.map_or("", |(low, high)| {
            if low > none {
                "higher"
            } else if high < none {
                "lower"
            } else {
                ""
            }
        });
        vec![
            place(change, changes),
            label(change),
            plain(change.a),
            plain(change.b),
            change.change.map(step).unwrap_or_default(),
            interval.map(|(low, high)| format!("{} to {}", step(low), step(high))).unwrap_or_default(),
            change.of_totals.map(step).unwrap_or_default(),
            grouped(change.n as u64),
            if change.limited > 0 { grouped(change.limited as u64) } else { String::new() },
            verdict.to_owned(),
        ]
    };
    let header =
        ["Game", "Search", "A", "B", operation(changes), "95% interval", "Of totals", "n", "Met a limit", "B is"];
    Table { header: header.map(str::to_owned).into(), rows: changes.iter().map(row).collect() }.without_empty_columns()
}

fn chart(changes: &[Change]) -> Chart {
    let labels: IndexSet<String> = changes.iter().map(label).collect();
    let is_ratio = changes[0].is_ratio;
    let series = |(source, changes): (Source, Vec<&Change>)| {
        let point = |change: &Change| Point {
            x: labels.get_index_of(&label(change)).unwrap_or_default() as f64,
            y: change.change.unwrap_or(f64::NAN),
            interval: change.low.zip(change.high),
            sample: Some(Sample { n: change.n, limited: change.limited, forced: 0, of_totals: change.of_totals }),
        };
        Series { source, points: changes.into_iter().map(point).collect(), ..Series::default() }
    };
    let panel = |title: String| {
        let own = changes.iter().filter(|change| place(change, changes) == title);
        let (simulated, measured) = own.partition(|change| change.machine == MachineKind::Simulated);
        let sources: [(_, Vec<_>); 2] = [(Source::Measured, measured), (Source::Simulated, simulated)];
        let guides = vec![Guide::Level { y: f64::from(is_ratio), name: "no change".to_owned() }];
        Panel { series: sources.into_iter().filter(|(_, own)| !own.is_empty()).map(series).collect(), guides, title }
    };
    let y = Axis {
        label: format!("{}, {}", changes[0].measure.label(), operation(changes)),
        scale: if is_ratio { Scale::Log2 } else { Scale::Linear },
        percent: !is_ratio && is_percentage(changes[0].measure),
        shared: true,
    };
    Chart {
        panels: changes.iter().map(|change| place(change, changes)).unique().map(panel).collect(),
        x: Axis { scale: Scale::Categories(labels.into_iter().collect()), shared: true, ..Axis::default() },
        y,
        width: Width::Double,
        note: Some(method(changes)),
        ..Chart::default()
    }
}

impl fmt::Display for Contrast {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.runs.each_ref().map(|(name, _)| name.replace(char::is_control, "?"));
        writeln!(formatter, "A is {a}, and B is {b}.")?;
        for part in &self.parts {
            write!(formatter, "\n{}\n{}", part[0].measure.label(), table(part))?;
        }
        writeln!(formatter)?;
        self.caveats.iter().try_for_each(|caveat| writeln!(formatter, "{caveat}"))
    }
}
