//! What the regression gate found: for a terminal, for a pull request, and for github-action-benchmark.

use std::fmt;

use itertools::Itertools;
use plylab_lab::gate::{Audit, Baseline, Difference, Fact, Movement, Quantity, Total};

use crate::table::markdown;
use crate::{Table, grouped};

/// A change that touches everything would otherwise bury its own headline, and outgrow a comment.
const MOST_ROWS: usize = 40;

/// An [`Audit`] in words and tables. It prints for a terminal.
pub struct GateReport {
    /// Its last word.
    pub verdict: &'static str,
    sentences: Vec<String>,
    /// Each with its heading.
    tables: Vec<(String, Table)>,
}

impl GateReport {
    /// What `audit` shows.
    pub fn new(audit: &Audit) -> Self {
        let count = |count: usize| grouped(count as u64);
        let (row, total) = (percent(audit.tolerance.row), percent(audit.tolerance.total));
        let mut sentences = vec![match audit.changed {
            0 => format!("{} rows are exactly as in the baseline.", count(audit.rows)),
            changed => format!("{} of {} rows differ from the baseline.", count(changed), count(audit.rows)),
        }];
        if audit.totals.iter().any(|sum| sum.growth() != 0.0) {
            sentences.push(format!("In total: {}.", audit.totals.iter().map(|&sum| named(sum)).join(", ")));
        }
        let kinds = audit.faults.iter().map(|(_, difference)| match difference {
            Difference::Value(_) => "with a changed value".to_owned(),
            Difference::Gone => "that the experiment no longer gives".to_owned(),
            Difference::New => "that the baseline lacks".to_owned(),
            Difference::Renamed(_) => "whose position has another id".to_owned(),
            Difference::Growth(_) => format!("that grew by more than {row}"),
        });
        sentences.extend(
            kinds.counts().into_iter().sorted().rev().map(|(kind, rows)| format!("Rows {kind}: {}.", count(rows))),
        );
        sentences.extend(
            audit.grown_totals().map(|sum| format!("The total of {} grew by more than {total}.", sum.quantity)),
        );

        let (grown, most) = (audit.grown_subjects().count(), percent(audit.tolerance.search.unwrap_or_default()));
        sentences.extend((grown > 0).then(|| format!("Searches that grew by more than {most}: {}.", count(grown))));

        let is_better = |movements: &[Movement]| movements.iter().all(|movement| movement.growth() <= 0.0);
        let largest =
            |movements: &[Movement]| movements.iter().map(|movement| movement.growth().abs()).fold(0.0, f64::max);
        let subjects = audit.subjects.iter().sorted_by(|one, other| largest(&other.1).total_cmp(&largest(&one.1)));
        let (better, worse): (Vec<_>, Vec<_>) = subjects.partition(|(_, movements)| is_better(movements));
        let tables = [
            ("Rows that fail", fault_table(&audit.faults)),
            ("Searches that grew, over all their positions", subject_table(&worse)),
            ("Searches that improved", subject_table(&better)),
        ];
        let tables = tables.into_iter().filter(|(_, table)| !table.rows.is_empty()).map(|(heading, mut table)| {
            let part = format!(" (the first {MOST_ROWS} of {})", count(table.rows.len()));
            let heading = format!("{heading}{}", if table.rows.len() > MOST_ROWS { &part } else { "" });
            table.rows.truncate(MOST_ROWS);
            (heading, table.without_empty_columns())
        });
        Self { verdict: if audit.passes() { "passed" } else { "failed" }, sentences, tables: tables.collect() }
    }

    /// A program whose values failed the checks of a run, with a line for each of its `faults`.
    pub fn of_faults(faults: &str) -> Self {
        let heading = "The program contradicts itself, whatever the baseline says.";
        Self {
            verdict: "failed",
            sentences: [heading].into_iter().chain(faults.lines()).map(str::to_owned).collect(),
            tables: Vec::new(),
        }
    }

    /// A summary for a pull request.
    pub fn markdown(&self) -> String {
        let sentences = self.sentences.iter().map(|sentence| format!("- {}\n", markdown(sentence))).join("");
        let tables =
            self.tables.iter().map(|(heading, table)| format!("\n### {heading}\n\n{}", table.markdown())).join("");
        format!("\n## plylab check: {}\n\n{sentences}{tables}", self.verdict)
    }
}

impl fmt::Display for GateReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tables.iter().try_for_each(|(heading, table)| writeln!(formatter, "{heading}\n{table}"))?;
        self.sentences.iter().try_for_each(|sentence| writeln!(formatter, "{sentence}"))
    }
}

/// Whether `text` is what [`benchmark_json`] gives, and so may be replaced by more of the same.
pub fn is_benchmark_json(text: &[u8]) -> bool {
    let is_entry = |entry: &serde_json::Value| ["name", "unit", "value"].iter().all(|key| entry.get(key).is_some());
    serde_json::from_slice::<Vec<_>>(text).is_ok_and(|entries| entries.iter().all(is_entry))
}

/// The totals of `facts`, as the `customSmallerIsBetter` tool of github-action-benchmark reads them.
pub fn benchmark_json(facts: &Baseline) -> String {
    let entries = Total::of(facts.facts()).into_iter().flat_map(|Total { subject, positions, quantities }| {
        Quantity::ALL.into_iter().zip(quantities).filter_map(move |(quantity, sum)| {
            let unit =
                if quantity == Quantity::VirtualTime { "simulated seconds".to_owned() } else { quantity.to_string() };
            // Totals over other positions are another series, and must not raise an alert against this one.
            let name = format!("{}, {subject}: {quantity} ({positions})", subject.game);
            Some(serde_json::json!({ "name": name, "unit": unit, "value": sum.filter(|&sum| sum > 0.0)? }))
        })
    });
    format!("{:#}\n", serde_json::Value::from_iter(entries))
}

fn percent(fraction: f64) -> String {
    format!("{}%", (fraction * 1e8).round() / 1e6)
}

/// With its sign, and never rounded to nothing.
pub(crate) fn growth(movement: Movement) -> String {
    match 100.0 * movement.growth() {
        0.0 => "0%".to_owned(),
        f64::INFINITY => "from nothing".to_owned(),
        small if small.abs() < 0.05 => format!("{small:+.0$}%", (-small.abs().log10()).ceil() as usize),
        growth => format!("{growth:+.1}%"),
    }
}

fn named(movement: Movement) -> String {
    format!("{} {}", movement.quantity, growth(movement))
}

fn spelled(movement: Movement) -> String {
    let amount = |amount: f64| match movement.quantity {
        Quantity::VirtualTime => format!("{} ns", grouped((amount * 1e9).round() as u64)),
        _ => grouped(amount as u64),
    };
    format!("{} ({} to {})", named(movement), amount(movement.before), amount(movement.after))
}

fn fault_table(faults: &[(Fact, Difference)]) -> Table {
    let row = |(fact, difference): &(Fact, Difference)| {
        let value = |fact: &Fact| fact.value.map_or_else(|| "none".to_owned(), |value| value.to_string());
        let depth = |fact: &Fact| fact.depth.unwrap_or_default();
        let change = match difference {
            Difference::Gone => "missing: only the baseline has it".to_owned(),
            Difference::New => "missing from the baseline".to_owned(),
            Difference::Value(before) if before.depth != fact.depth => {
                format!(
                    "value {} at depth {} to {} at depth {}",
                    value(before),
                    depth(before),
                    value(fact),
                    depth(fact)
                )
            }
            Difference::Value(before) if before.value != fact.value => {
                format!("value {} to {}", value(before), value(fact))
            }
            Difference::Value(_) => "a count is there in only one of the two".to_owned(),
            Difference::Renamed(id) => format!("the baseline calls it {id}"),
            Difference::Growth(movements) => movements.iter().copied().map(spelled).join(", "),
        };
        let schedule = if fact.repeat > 1 { format!(", schedule {}", fact.repeat) } else { String::new() };
        vec![fact.game.clone(), fact.position.0.clone(), format!("{}{schedule}", fact.subject()), change]
    };
    Table {
        header: ["Game", "Position", "Search", "Change"].map(str::to_owned).into(),
        rows: faults.iter().map(row).collect(),
    }
}

fn subject_table(subjects: &[&(Total, Vec<Movement>)]) -> Table {
    let row = |(total, movements): &&(Total, Vec<Movement>)| {
        let cell = |quantity| {
            movements.iter().find(|movement| movement.quantity == quantity).map(|&movement| growth(movement))
        };
        let cells = Quantity::ALL.map(|quantity| cell(quantity).unwrap_or_default());
        [total.subject.game.clone(), total.subject.to_string()].into_iter().chain(cells).collect()
    };
    let header =
        ["Game", "Search"].map(str::to_owned).into_iter().chain(Quantity::ALL.map(|quantity| quantity.to_string()));
    Table { header: header.collect(), rows: subjects.iter().map(row).collect() }
}
