//! Rows to summaries. Comparisons are paired by position, and a position is one sample however often it was run.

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
    /// The mean over positions: geometric for a ratio. None if every position met a limit.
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
    let summarise_group = |place| {
        let (&key, group) = groups.get_index(place).expect("the place is in range");
        let mut summariser = Summariser { groups: &groups, key, group, summaries: Vec::new() };
        summariser.own_measures();
        yardsticks.iter().for_each(|yardstick| summariser.against_yardstick(yardstick));
        summariser.against_baseline();
        summariser.against_references();
        summariser.summaries
    };
    (0..groups.len()).into_par_iter().flat_map_iter(summarise_group).collect()
}

/// A position's value as a fraction, so that totals can be taken too.
type Sample = Option<(f64, f64)>;
type Count = fn(&Row) -> Option<u64>;
/// How far a row is off, given its reference's row.
type Mistake = fn(&Row, &Row) -> Option<f64>;

fn whole(value: Option<f64>) -> Sample {
    value.zip(Some(1.0))
}

/// The shares of [`Measure::ACCOUNT`]. The useful work is what the baseline took, and search overhead is all other
/// searching that was not aborted: more nodes, or slower ones. It is negative where the workers were lucky.
fn account(row: &Row, useful: f64) -> Option<[f64; 5]> {
    let (searching, aborted, scheduling, idle) =
        (row.searching_time?, row.aborted_time?, row.scheduling_time?, row.idle_time?);
    Some(
        [useful, searching - aborted - useful, aborted, scheduling, idle]
            .map(|time| time / (searching + scheduling + idle)),
    )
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

    /// The last iteration is what a yardstick of that depth can be set against.
    fn against_yardstick(&mut self, yardstick: &'rows str) {
        let is_it = |key: &&Key| {
            (key.kind, key.algorithm) == (Kind::Yardstick, yardstick)
                && (key.game, key.suite, key.depth) == (self.key.game, self.key.suite, self.key.depth)
        };
        if let Some(&other) = self.groups.keys().find(is_it).filter(|_| self.key.algorithm != yardstick) {
            self.ratio(Measure::LeavesOverMinimal, (other, yardstick), |row| row.last_leaves);
            self.ratio(Measure::NodesOverMinimal, (other, yardstick), |row| row.last_nodes);
        }
    }

    fn against_baseline(&mut self) {
        // Speedup is time to the same depth, which a search that is bound only by time does not have.
        let Some(baseline) = self.rows().find_map(|row| row.baseline.as_deref()).filter(|_| self.key.depth.is_some())
        else {
            return;
        };
        let machine = if self.key.machine == MachineKind::Threads { MachineKind::Sequential } else { self.key.machine };
        let other = (Key { algorithm: baseline, workers: 1, machine, ..self.key }, baseline);
        let workers = self.key.workers as f64;
        let spent = |own: &Repeats| own.time().map(|time| time * workers);
        self.paired(Measure::Speedup, other, |own, baseline| baseline.time().zip(own.time()));
        self.paired(Measure::Efficiency, other, |own, baseline| baseline.time().zip(spent(own)));
        self.paired(Measure::TimeOverhead, other, |own, baseline| spent(own).zip(baseline.time()));
        self.ratio(Measure::SearchOverhead, other, |row| row.leaves);
        for (part, measure) in Measure::ACCOUNT.into_iter().enumerate() {
            self.paired(measure, other, |own, baseline| {
                let useful = baseline.time()?;
                whole(own.mean(|row| Some(account(row, useful)?[part])))
            });
        }
    }

    fn against_references(&mut self) {
        let named = |row: &'rows Row| {
            Some((row.reference_game.as_deref()?, row.reference_algorithm.as_deref()?, row.reference_depth?))
        };
        for reference @ (game, algorithm, depth) in self.rows().filter_map(named).collect::<IndexSet<_>>() {
            let on =
                |machine| Key { game, algorithm, depth: Some(depth), limit: None, workers: 1, machine, ..self.key };
            let keys = [MachineKind::Sequential, MachineKind::Threads].map(on);
            let Some(key) = keys.into_iter().find(|key| self.groups.contains_key(key)) else { continue };
            let mut label = algorithm.to_owned();
            if (game, Some(depth)) != (self.key.game, self.key.depth) {
                label += &format!(" at depth {depth}");
            }
            let other = (key, label.as_str());
            self.ratio(Measure::RelativeLeaves, other, |row| row.leaves);
            self.ratio(Measure::RelativeNodes, other, |row| row.nodes);
            if self.key.machine != MachineKind::Simulated {
                self.paired(Measure::RelativeTime, other, |own, reference| own.time().zip(reference.time()));
            }
            let value_error: Mistake = |row, truth| Some((row.value?.0 - truth.value?.0).abs());
            let move_loss: Mistake = |row, truth| Some((truth.value?.0 - row.move_value?.0).abs());
            let errors = [
                (Measure::ValueDiffers, Measure::ValueError, value_error),
                (Measure::MoveDiffers, Measure::MoveLoss, move_loss),
            ];
            for (rate, size, error) in errors {
                let error = |row: &Row, truth: &Repeats| {
                    let is_compared =
                        (row.reference_game.as_deref(), row.reference_algorithm.as_deref(), row.reference_depth)
                            == (Some(reference.0), Some(reference.1), Some(reference.2));
                    error(row, truth.0[0]).filter(|_| is_compared)
                };
                self.paired(rate, other, |own, truth| {
                    whole(own.mean(|row| error(row, truth).map(|error| f64::from(error != 0.0))))
                });
                // A forced win has no distance in points from an evaluation, so it counts in the rate alone.
                self.paired(size, other, |own, truth| {
                    whole(own.mean(|row| {
                        error(row, truth).filter(|&error| error < f64::from(plylab_core::Score::MAX_POINTS))
                    }))
                });
            }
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
        // If limits left nothing, the headline measures say so; the others would only repeat it.
        let shows_limits = matches!(
            measure,
            Measure::Leaves | Measure::LeavesOverMinimal | Measure::RelativeLeaves | Measure::Speedup
        );
        if samples.is_empty() && (limited.is_empty() || !shows_limits) {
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
