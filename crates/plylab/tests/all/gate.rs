//! The regression gate: its verdicts, its files, and the faults that it is there to catch.

use std::cell::Cell;
use std::fs;
use std::sync::Arc;

use plylab::core::{Evaluator, Priority, Window};
use plylab::games::{Othello, OthelloEvaluator, OthelloMove, OthelloPosition};
use plylab::lab::Experiment;
use plylab::lab::gate::{Audit, Baseline, Difference, Quantity, measure};
use plylab::search::{
    Driver, FullWindow, Line, Machine, Root, Scheme, Settings, SplitPoint, Splitting, Stopped, Unsplit, Worker,
};
use plylab::{Algorithm, AlgorithmKind, Catalogue, Error, Method, Rules, Score};

use crate::command_line::records;
use crate::support::repository;
use crate::workbench::Workbench;

const SMALL: &str = "games = 'tree'\nalgorithms = ['alpha-beta', 'minimax']\n\
                     positions = ['[[3,12,8],[2,4,6],[14,5,2]]', '[[1,2],[3,4]]']\n";
const CHECK: &str = "check e.toml --baseline b.csv";

/// A workbench whose baseline is its own, but for `edit`.
fn accepted(experiment: &str, edit: (&str, &str)) -> Workbench {
    let bench = Workbench::new(experiment);
    bench.plylab(&format!("{CHECK} --accept"), 0);
    let baseline = bench.read("b.csv");
    assert!(baseline.contains(edit.0), "{baseline}");
    bench.write("b.csv", &baseline.replacen(edit.0, edit.1, 1));
    bench
}

#[test]
fn growth_fails_past_either_tolerance_and_is_named() {
    // Alpha-beta visits 11 nodes of the first tree, and all searches together 38.
    let fewer = ("alpha-beta,2,1,sequential,3,1,11,", "alpha-beta,2,1,sequential,3,1,10,");
    let with =
        |tolerance: &str, status| accepted(&format!("{SMALL}tolerance = {tolerance}"), fewer).plylab(CHECK, status);
    with("{ row = '10%', total = '3%' }", 0);
    let row = with("{ row = '9.9%', total = '3%' }", 1);
    assert!(row.contains("tree         1  alpha-beta  nodes +10.0% (10 to 11)"), "{row}");
    let search = with("{ row = '10%', search = '5%', total = '3%' }", 1);
    assert!(search.contains("+5.9%") && search.contains("Searches that grew by more than 5%: 1."), "{search}");
    let total = with("{ row = '10%', total = '2.5%' }", 1);
    assert!(total.contains("nodes +2.7%") && total.contains("total of nodes grew by more than 2.5%"), "{total}");
    assert!(Workbench::new(&format!("{SMALL}tolerance.row = 5")).plylab(CHECK, 2).contains("write a percentage"));
}

#[test]
fn an_improvement_passes_and_is_shown() {
    let shown = accepted(SMALL, ("sequential,3,1,11,7,", "sequential,3,1,29,7,")).plylab(CHECK, 0);
    assert!(shown.contains("Searches that improved") && shown.contains("-50.0%"), "{shown}");
}

#[test]
fn a_changed_value_a_blank_count_or_a_row_missing_from_either_side_fails() {
    let failure = |edit| accepted(SMALL, edit).plylab(CHECK, 1);
    assert!(failure(("sequential,3,1,11", "sequential,4,1,11")).contains("value 4 to 3"));
    assert!(failure(("sequential,3,1,11", "sequential,3,1,")).contains("a count is there in only one"));
    let renamed = failure(("tree,1,minimax", "tree,1,pvs"));
    assert!(renamed.contains("only the baseline has it") && renamed.contains("missing from the baseline"), "{renamed}");
}

#[test]
fn renumbered_positions_are_still_compared_and_work_below_the_horizon_is_held() {
    let renumbered =
        accepted(SMALL, ("tree,1,alpha-beta,2,1,sequential,3,1,11", "tree,9,alpha-beta,2,1,sequential,3,1,10"));
    assert!(renumbered.plylab(CHECK, 1).contains("nodes +10.0%"));
    assert!(accepted(SMALL, ("tree,1,", "tree,9,")).plylab(CHECK, 1).contains("the baseline calls it 9"));
    assert!(accepted(SMALL, ("nodes,leaves", "knots,leaves")).plylab(CHECK, 2).contains("no column `nodes`"));

    let bench =
        accepted("games = 'chess'\nsuite = 'middlegame'\nfirst = 1\ndepths = 2\nalgorithms = 'pvs'", ("\n", "\n"));
    let below = records(&bench.read("b.csv"))[0]["quiescence_nodes"].clone();
    bench.write("b.csv", &bench.read("b.csv").replace(&format!(",,{below},"), ",,1,"));
    assert!(bench.plylab(CHECK, 1).contains("quiescence_nodes +"));
}

#[test]
fn accepting_gives_the_same_bytes_whatever_the_order_of_the_experiment_and_mends_a_conflict() {
    let bench = accepted(SMALL, ("\n", "\n"));
    let first = bench.read("b.csv");
    bench.write("b.csv", &format!("<<<<<<< ours\n{first}=======\n"));
    assert!(bench.plylab(CHECK, 2).contains("b.csv:1: a merge left a conflict"));
    bench.write("e.toml", &SMALL.replace("'alpha-beta', 'minimax'", "'minimax', 'alpha-beta'"));
    bench.plylab(&format!("{CHECK} --accept"), 0);
    assert_eq!(bench.read("b.csv"), first);
    bench.write("b.csv", &format!("\u{feff}{},,\r\n", first.replace('\n', "\r\n")));
    bench.plylab(CHECK, 0);
    bench.write("b.csv", &first.replacen(",1\n", ",2\n", 1));
    assert!(bench.plylab(CHECK, 2).contains("use a later plylab"));
    assert!(bench.plylab(&format!("{CHECK} --accept"), 2).contains("use a later plylab"));
}

#[test]
fn no_option_overwrites_a_file_of_another_kind() {
    let bench = accepted(SMALL, ("\n", "\n"));
    bench.plylab("run e.toml --out out", 0);
    bench.plylab("check e.toml --baseline out/runs.csv", 0);
    let files = || ["out/runs.csv", "b.csv", "e.toml"].map(|name| bench.read(name));
    let before = files();
    for options in [
        "out/runs.csv --accept",
        "e.toml --accept",
        "b.csv --record b.csv --commit x",
        "b.csv --summary ./b.csv",
        "b.csv --benchmark e.toml",
        "b.csv --benchmark out/manifest.json",
        "new --accept --summary new",
        "b.csv --benchmark out/runs.csv",
    ] {
        bench.plylab(&format!("check e.toml --baseline {options}"), 2);
    }
    assert_eq!(files(), before);
}

#[test]
fn only_what_repeats_is_held() {
    let bench = accepted(
        "games = 'othello'\ndepths = 6\nalgorithms = 'ybwc'\nthreads = 2\nsimulate = 3\nrepeats = 2",
        ("\n", "\n"),
    );
    let rows = records(&bench.read("b.csv"));
    let counted = |machine| {
        rows.iter().filter(|row| row["machine"] == machine).map(|row| !row["nodes"].is_empty()).collect::<Vec<_>>()
    };
    assert_eq!(["sequential", "threads", "simulated"].map(counted), [vec![true], vec![false], vec![true, true]]);
    assert!(bench.plylab(CHECK, 0).contains("4 rows are exactly as in the baseline"));
    for unsteady in ["algorithms = 'pvs'\ntime = '5ms'", "algorithms = 'ybwc'\nthreads = 2\nnodes = 99"] {
        bench.write("e.toml", &format!("games = 'othello'\n{unsteady}"));
        assert!(bench.plylab(CHECK, 2).contains("does not give the same result twice"));
    }
}

#[test]
fn a_failing_gate_still_writes_its_summary_and_its_benchmark() {
    let bench = accepted(SMALL, ("tree,1,minimax", "tree,<b>|x,minimax"));
    bench.write("s.md", "Earlier step.");
    bench.plylab(&format!("{CHECK} --summary s.md --benchmark b.json"), 1);
    let summary = bench.read("s.md");
    assert!(summary.starts_with("Earlier step.\n## plylab check: failed") && !summary.contains("<b>|"), "{summary}");
    let entries: Vec<serde_json::Value> = serde_json::from_str(&bench.read("b.json")).unwrap();
    assert!(entries[0]["name"].as_str().unwrap().starts_with("tree, alpha-beta: nodes"));
    assert_eq!(
        (entries.len(), entries[0]["unit"].as_str(), entries[0]["value"].as_f64()),
        (4, Some("nodes"), Some(18.0))
    );
}

#[test]
fn the_history_keeps_every_commit_and_its_trend_never_joins_different_positions() {
    let bench = accepted(SMALL, ("\n", "\n"));
    let record = |commit: &str| bench.plylab(&format!("{CHECK} --accept --record --commit {commit}"), 0);
    record("=first");
    bench.write("b-history.csv", &bench.read("b-history.csv").replace(",18,11,", ",12,11,"));
    record("second");
    record("second");
    bench.write("e.toml", &format!("{SMALL}first = 1"));
    record("third");
    assert_eq!(records(&bench.read("b-history.csv")).iter().filter(|line| line["commit"] == "'=first").count(), 2);
    let history = bench.read("b-history.csv");
    let (header, lines) = history.split_once('\n').unwrap();
    bench.write("b-history.csv", &format!("{header}\n{}", String::from_iter(lines.split_inclusive('\n').rev())));
    bench.plylab("report b-history.csv", 0);
    let points = records(&bench.read("b-history/tables/trend-nodes.csv"));
    let points = points.iter().filter(|point| point["series"] == "alpha-beta").map(|point| [&point["x"], &point["y"]]);
    assert_eq!(Vec::from_iter(points), [["1", "0"], ["2", "0.5"], ["3", "0"]]);
    assert!(fs::read(bench.path("b-history/figures/trend-nodes.pdf")).unwrap().starts_with(b"%PDF"));
}

/// What our own gate makes of a program in which `plant` has changed something.
fn planted(games: &str, plant: impl FnOnce(&mut Catalogue)) -> Result<Audit, Error> {
    let mut catalogue = plylab::catalogue();
    plant(&mut catalogue);
    // Only the part of it that the fault touches, to save time.
    let text = fs::read_to_string(repository().join("experiments/regression.toml")).unwrap();
    let blocks = text.split("[[run]]").enumerate().filter(|(place, block)| *place == 0 || block.contains(games));
    let bench = Workbench::new(&Vec::from_iter(blocks.map(|(_, block)| block)).join("[[run]]"));
    let experiment = Experiment::read(&bench.path("e.toml"), &catalogue)?;
    let (baseline, now) =
        (Baseline::read(&repository().join("results/baseline/regression.csv"))?, measure(&experiment, &())?);
    let part: Baseline = baseline.facts().filter(|fact| now.counterpart(fact).is_some()).cloned().collect();
    Ok(Audit::new(&part, &now, experiment.tolerance))
}

fn kind<'catalogue>(catalogue: &'catalogue mut Catalogue, name: &str) -> &'catalogue mut AlgorithmKind {
    catalogue.algorithms.iter_mut().find(|kind| kind.name == name).unwrap()
}

fn built_in(name: &str, options: &mut plylab::core::Options) -> Result<Method, plylab::core::NameError> {
    (kind(&mut plylab::catalogue(), name).read)(options)
}

/// The algorithms whose rows grew in `quantity`. Nothing else may be wrong.
fn grown(audit: &Audit, quantity: Quantity) -> Vec<&str> {
    let mut names = Vec::new();
    for (fact, difference) in &audit.faults {
        let Difference::Growth(movements) = difference else { panic!("{fact:?}: {difference:?}") };
        names.extend(movements.iter().any(|movement| movement.quantity == quantity).then_some(fact.algorithm.as_str()));
    }
    names.sort();
    names.dedup();
    names
}

#[test]
fn our_gate_catches_killers_that_are_never_stored() {
    let audit = planted("alpha-beta:killers", |catalogue| {
        kind(catalogue, "alpha-beta").read = |options| {
            Ok(match built_in("alpha-beta", options)? {
                Method::Sequential(settings, driver) => {
                    Method::Sequential(Settings { killers: false, ..settings }, driver)
                }
                textbook => textbook,
            })
        };
    });
    assert_eq!(grown(&audit.unwrap(), Quantity::Leaves), ["alpha-beta:killers=true"]);
}

thread_local! {
    static IS_LYING: Cell<bool> = const { Cell::new(false) };
}

/// Our evaluation, but a disc too high while it lies.
struct Liar;

impl Evaluator<Othello> for Liar {
    const LOOKAHEAD: Option<plylab::core::Lookahead> = OthelloEvaluator::LOOKAHEAD;

    fn evaluate(&self, game: &Othello, position: &OthelloPosition) -> Score {
        OthelloEvaluator.evaluate(game, position).plus(100 * i32::from(IS_LYING.get()))
    }

    fn priorities(&self, game: &Othello, position: &OthelloPosition) -> impl Fn(OthelloMove) -> Priority {
        OthelloEvaluator.priorities(game, position)
    }
}

/// Leaves wrong bounds in the table, and then searches honestly.
struct Poisoning;

impl Driver for Poisoning {
    fn iteration(&self, root: &mut Root, guess: Option<Score>) -> Result<Line, Stopped> {
        IS_LYING.set(true);
        let lied = root(Window::FULL);
        IS_LYING.set(false);
        lied.and_then(|_| FullWindow.iteration(root, guess))
    }
}

#[test]
fn our_gate_catches_a_wrong_bound_in_the_table() {
    let audit = planted("depths = 7", |catalogue| {
        catalogue.games.iter_mut().find(|kind| kind.name == "othello").unwrap().read =
            |_| Ok(Rules::new(Othello, Liar).with_suite("middlegame", "", plylab::games::suites::OTHELLO));
        kind(catalogue, "aspiration").read = |options| Method::sequential(options, Poisoning);
    });
    let Err(Error::Check(faults)) = audit else { panic!("no value was found wrong") };
    assert!(faults.lines().all(|fault| fault.contains("othello position") && fault.contains("aspiration")), "{faults}");
}

/// A scheme whose masters split as before, but whose helpers never come.
struct Idle(Box<dyn Scheme>);

impl Scheme for Idle {
    fn splitting(&self) -> Option<Splitting> {
        self.0.splitting()
    }

    fn wants_split(&self, machine: &dyn Machine, node: Unsplit) -> bool {
        self.0.wants_split(machine, node)
    }

    fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        self.0.share(worker, split);
    }
}

#[test]
fn our_gate_catches_helpers_that_never_steal_though_the_nodes_fall() {
    let audit = planted("simulate = [4, 64]", |catalogue| {
        kind(catalogue, "ybwc").read = |options| {
            let Method::Parallel(settings, make) = built_in("ybwc", options)? else { unreachable!("it is a scheme") };
            Ok(Method::Parallel(settings, Arc::new(move |workers| Box::new(Idle(make(workers))))))
        };
    })
    .unwrap();
    assert_eq!(grown(&audit, Quantity::VirtualTime), [Algorithm::built_in("ybwc").name()]);
    assert!(audit.totals[Quantity::Nodes as usize].growth() < 0.0 && audit.faults.len() == 6);
}
