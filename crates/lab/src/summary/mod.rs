//! Rows to summaries. Comparisons are paired by position, and a position is one sample however often it was run.

mod comparisons;
mod group;
mod measure;
mod statistics;

use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::group::{Group, Key, Repeats};
pub use self::measure::{Average, Measure};
use self::statistics::{interval, mean};
use crate::row::Guarded;
use crate::{Kind, MachineKind, Row, Text};

/// One measure of one algorithm, over the positions of a suite: a line of `summary.csv`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The game.
    pub game: String,
    /// The algorithm or yardstick.
    pub algorithm: String,
    /// The depth that was asked for.
    pub depth: Option<u8>,
    /// The number of workers.
    pub workers: usize,
    /// The machine.
    pub machine: MachineKind,
    /// What is measured.
    pub measure: Measure,
    /// The yardstick, baseline or reference of a comparison.
    pub against: Option<String>,
    /// The ply, for a measure that is taken by ply.
    pub ply: Option<usize>,
    /// The mean over positions: geometric for a ratio. None if every position was left out.
    pub value: Option<f64>,
    /// The lower end of its 95% interval.
    pub low: Option<f64>,
    /// The upper end.
    pub high: Option<f64>,
    /// For a ratio or a share, the same of the totals, in which large positions weigh more.
    pub of_totals: Option<f64>,
    /// The positions behind the value.
    pub n: usize,
    /// The positions left out because they, or what they are compared with, met a limit.
    pub limited: usize,
    /// The positions left out of a mean error because a forced win is on one side of it.
    pub forced: usize,
    /// Whether the algorithm is exact.
    pub exact: bool,
    /// Whether there were more threads than cores.
    pub oversubscribed: bool,
    /// What made the rows.
    pub kind: Kind,
    /// The time and node limits.
    pub limit: Option<String>,
    /// The algorithm with every option spelled out.
    pub variant: String,
    /// The game with every option spelled out.
    pub game_variant: String,
    /// The suite.
    pub suite: Text,
}

impl Guarded for Summary {
    fn guarded(&self) -> Self {
        Self { suite: self.suite.guarded(), ..self.clone() }
    }
}

/// Every measure that `rows` allow.
pub fn summarise(rows: &[Row]) -> Vec<Summary> {
    let groups = group::group(rows);
    let yardsticks: IndexSet<&str> =
        groups.keys().filter(|key| key.kind == Kind::Yardstick).map(|key| key.algorithm).collect();
    let distant = comparisons::distant_references(rows);
    let summarise_group = |place| {
        let (&key, group) = groups.get_index(place).expect("the place is in range");
        let mut summariser = Summariser { groups: &groups, key, group, summaries: Vec::new() };
        summariser.own_measures();
        yardsticks.iter().for_each(|yardstick| summariser.against_yardstick(yardstick));
        summariser.against_baseline();
        summariser.against_references(&distant);
        summariser.summaries
    };
    (0..groups.len()).into_par_iter().flat_map_iter(summarise_group).collect()
}

/// A position's value as a fraction, so that totals can be taken too.
type Sample = Option<(f64, f64)>;
type Count = fn(&Row) -> Option<u64>;

/// A difference that is real but has no size.
const UNSCORED: f64 = f64::INFINITY;

fn whole(value: Option<f64>) -> Sample {
    value.zip(Some(1.0))
}

fn by_ply(counts: &Option<String>) -> impl Iterator<Item = f64> {
    counts.iter().flat_map(|counts| counts.split(' ')).filter_map(|count| count.parse().ok())
}

struct Summariser<'rows> {
    groups: &'rows IndexMap<Key<'rows>, Group<'rows>>,
    key: Key<'rows>,
    group: &'rows Group<'rows>,
    summaries: Vec<Summary>,
}

impl<'rows> Summariser<'rows> {
    fn rows(&self) -> impl Iterator<Item = &'rows Row> + use<'rows> {
        self.group.values().flat_map(|repeats| repeats.0.iter().copied())
    }

    fn own_measures(&mut self) {
        let counts: [(Measure, Count); 9] = [
            (Measure::Nodes, |row| row.nodes),
            (Measure::Leaves, |row| row.leaves),
            (Measure::LastLeaves, |row| row.last_leaves),
            (Measure::QuiescenceNodes, |row| row.quiescence_nodes),
            (Measure::OrderingEvaluations, |row| row.ordering_evaluations),
            (Measure::PvNodes, |row| row.pv_nodes),
            (Measure::CutNodes, |row| row.cut_nodes),
            (Measure::AllNodes, |row| row.all_nodes),
            (Measure::ReSearches, |row| row.re_searches),
        ];
        for (measure, count) in counts {
            self.own(measure, None, |own| whole(own.count(count)));
        }
        if self.key.machine == MachineKind::Simulated {
            self.own(Measure::VirtualTime, None, |own| whole(own.time()));
        } else {
            self.own(Measure::Seconds, None, |own| whole(own.time()));
            self.own(Measure::NodeRate, None, |own| {
                own.count(|row| Some(row.nodes? + row.quiescence_nodes?)).zip(own.time())
            });
        }
        let work = |own: &Repeats| own.mean(|row| Some(row.searching_time? - row.aborted_time?));
        self.own(Measure::TotalWork, None, |own| whole(work(own)));
        self.own(Measure::CriticalPath, None, |own| whole(own.mean(|row| row.critical_path)));
        self.own(Measure::Parallelism, None, |own| work(own).zip(own.mean(|row| row.critical_path)));
        if self.key.depth.is_none() {
            self.own(Measure::DepthReached, None, |own| whole(own.count(|row| row.depth.map(u64::from))));
        }
        self.own(Measure::BranchingFactor, None, |own| whole(own.mean(|row| row.branching_factor)));
        self.own(Measure::TableHitRate, None, |own| {
            own.count(|row| row.table_hits).zip(own.count(|row| row.table_probes))
        });
        self.own(Measure::Solved, None, |own| whole(own.count(|row| row.solved.map(u64::from))));
        let plies = self.rows().map(|row| by_ply(&row.cutoffs_by_ply).count()).max().filter(|_| self.key.workers == 1);
        for ply in std::iter::once(None).chain((0..plies.unwrap_or(0)).map(Some)) {
            let total = |counts: &Option<String>| {
                Some(ply.map_or_else(|| by_ply(counts).sum(), |ply| by_ply(counts).nth(ply).unwrap_or(0.0)))
            };
            self.own(Measure::FirstMoveCutoffs, ply, |own| {
                own.mean(|row| total(&row.first_move_cutoffs_by_ply)).zip(own.mean(|row| total(&row.cutoffs_by_ply)))
            });
        }
    }

    fn own(&mut self, measure: Measure, ply: Option<usize>, sample: impl Fn(&Repeats) -> Sample) {
        let samples = self.group.values().map(|own| (own.is_limited(), sample(own)));
        self.add(measure, None, ply, samples);
    }

    fn ratio(&mut self, measure: Measure, other: (Key<'rows>, &str), count: Count) {
        self.paired(measure, other, |own, other| own.count(count).zip(other.count(count)));
    }

    fn paired(
        &mut self,
        measure: Measure,
        (other, label): (Key<'rows>, &str),
        sample: impl Fn(&Repeats, &Repeats) -> Sample,
    ) {
        let Some(others) = self.groups.get(&other) else { return };
        let pairs = self.group.iter().filter_map(|(position, own)| Some((own, others.get(position)?)));
        self.add(
            measure,
            Some(label),
            None,
            pairs.map(|(own, other)| (own.is_limited() || other.is_limited(), sample(own, other))),
        );
    }

    fn add(
        &mut self,
        measure: Measure,
        against: Option<&str>,
        ply: Option<usize>,
        samples: impl Iterator<Item = (bool, Sample)>,
    ) {
        let average = measure.average();
        let is_geometric = matches!(average, Average::Ratio | Average::Excess);
        let (limited, samples): (Vec<_>, Vec<_>) = samples.partition(|&(is_limited, _)| is_limited);
        let is_usable = |&(above, below): &(f64, f64)| below > 0.0 && (above > 0.0 || !is_geometric);
        let samples: Vec<(f64, f64)> = samples.into_iter().filter_map(|(_, sample)| sample).filter(is_usable).collect();
        let (forced, samples): (Vec<_>, Vec<_>) = samples.into_iter().partition(|sample| sample.0 == UNSCORED);
        // If limits left nothing, the headline measures say so; the others would only repeat it.
        let shows_limits = matches!(
            measure,
            Measure::Leaves | Measure::LeavesOverMinimal | Measure::RelativeLeaves | Measure::Speedup
        );
        if samples.is_empty() && forced.is_empty() && (limited.is_empty() || !shows_limits) {
            return;
        }
        let offset = f64::from(average == Average::Excess);
        let values: Vec<f64> = samples
            .iter()
            .map(|(above, below)| if is_geometric { (above / below).ln() } else { above / below })
            .collect();
        let restore = |mean: f64| rounded(if is_geometric { mean.exp() - offset } else { mean });
        let totals = samples.iter().fold((0.0, 0.0), |totals, sample| (totals.0 + sample.0, totals.1 + sample.1));
        let (range, row) = (interval(&values), self.group[0].0[0]);
        self.summaries.push(Summary {
            game: row.game.clone(),
            algorithm: row.algorithm.clone(),
            depth: self.key.depth,
            workers: row.workers,
            machine: row.machine,
            measure,
            against: against.map(str::to_owned),
            ply,
            value: (!values.is_empty()).then(|| restore(mean(&values))),
            low: range.map(|range| restore(range.0)),
            high: range.map(|range| restore(range.1)),
            of_totals: (!values.is_empty() && !matches!(average, Average::Count | Average::Amount))
                .then(|| rounded(totals.0 / totals.1 - offset)),
            n: values.len(),
            limited: limited.len(),
            forced: forced.len(),
            exact: row.exact,
            oversubscribed: row.oversubscribed,
            kind: row.kind,
            limit: row.limit.clone(),
            variant: row.variant.clone(),
            game_variant: row.game_variant.clone(),
            suite: row.suite.clone(),
        });
    }
}

/// To twelve significant digits, which hides the last bits of logarithms: they differ between platforms.
fn rounded(value: f64) -> f64 {
    format!("{value:.11e}").parse().unwrap_or(value)
}
