//! Two results folders side by side.

use std::fs;

use crate::command_line::{Record, records};
use crate::workbench::Workbench;

const TREES: [&str; 4] = ["[[3,12,8],[2,4,6],[14,5,2]]", "[[1,2],[3,4]]", "[[4,3],[2,1]]", "[[5],[4,9,9,9]]"];

/// Runs `experiment` as `name`.
fn run(bench: &Workbench, name: &str, experiment: &str) {
    bench.write(&format!("{name}.toml"), experiment);
    bench.plylab(&format!("run {name}.toml --out {name}"), 0);
}

fn changes(bench: &Workbench, measure: &str) -> Vec<Record> {
    let printed = bench.plylab(&format!("compare a b --format csv --measure {measure}"), 0);
    records(&String::from_iter(printed.split_inclusive('\n').filter(|line| line.matches(',').count() > 9)))
}

#[test]
fn a_change_is_the_geometric_mean_of_the_ratios_of_the_rows() {
    let bench = Workbench::new("");
    let experiment =
        "games = 'othello'\nsuite = 'middlegame'\nfirst = 5\ndepths = 6\nalgorithms = 'ybwc'\nsimulate = 8\n";
    run(&bench, "a", experiment);
    run(&bench, "b", &format!("{experiment}costs = {{ latency = 3000 }}"));
    let times = |folder| {
        let rows = bench.counts(folder).into_iter().filter(|row| row["workers"] == "8");
        rows.map(|row| row["virtual_time"].parse().unwrap()).collect::<Vec<f64>>()
    };
    let (a, b) = (times("a"), times("b"));
    let ratio = a.iter().zip(&b).map(|(a, b)| b / a).product::<f64>().powf(0.2);
    let number = |record: &Record, column: &str| record[column].parse::<f64>().unwrap();
    let [baseline, scheme] = &changes(&bench, "virtual_time")[..] else { panic!("one change for each search") };
    assert_eq!(["change", "low", "high"].map(|column| number(baseline, column)), [1.0; 3]);
    assert!((number(scheme, "change") / ratio - 1.0).abs() < 1e-9 && 1.0 < number(scheme, "low"), "{scheme:?}");
    assert!((number(scheme, "of_totals") * a.iter().sum::<f64>() / b.iter().sum::<f64>() - 1.0).abs() < 1e-9);
    assert!((number(&changes(&bench, "speedup")[0], "change") * ratio - 1.0).abs() < 1e-9);

    let text = bench.plylab("compare a b --out both", 0);
    assert!(text.contains("higher") && text.contains("simulated machines have different costs"), "{text}");
    assert!(bench.read("both/tables/speedup-parallel.tex").contains("toprule"));
    assert!(fs::read(bench.path("both/figures/speedup-parallel.pdf")).unwrap().starts_with(b"%PDF"));
    let exact = &records(&bench.read("both/tables/speedup-parallel.csv"))[0];
    assert!((number(exact, "y") * ratio - 1.0).abs() < 1e-9 && exact["n"] == "5");
    let overhead = &changes(&bench, "time_overhead")[0];
    assert!(((1.0 + number(overhead, "b")) / (1.0 + number(overhead, "a")) - number(overhead, "change")).abs() < 1e-9);
    assert!(bench.plylab("run a.toml --out both", 2).contains("holds a comparison"));
    let page = bench.read("a/report.html");
    assert!(bench.plylab("compare a b --out a", 2).contains("holds the results of a run"));
    assert_eq!(bench.read("a/report.html"), page);
}

#[test]
fn positions_pair_by_what_they_are_and_one_listed_twice_is_one_sample() {
    let bench = Workbench::new("");
    let experiment = |places: &[usize]| {
        format!(
            "games = 'tree'\nalgorithms = 'alpha-beta'\npositions = {:?}",
            Vec::from_iter(places.iter().map(|&place| TREES[place]))
        )
    };
    run(&bench, "a", &experiment(&[0, 1, 2, 0]));
    run(&bench, "b", &experiment(&[3, 2, 0]));
    let [change] = &changes(&bench, "leaves")[..] else { panic!("one search") };
    // The two shared trees have 7 and 3 leaves.
    assert_eq!(["n", "a", "b", "change"].map(|column| &change[column]), ["2", "5.0", "5.0", "1.0"]);
    assert!(bench.plylab("compare a b", 0).contains("1 rows of A and 1 of B have no counterpart"));
    assert_eq!(records(&bench.read("a/summary.csv"))[0]["n"], "3");
    assert!(bench.plylab("compare a b --measure speedup", 2).contains("has the measure `speedup`"));
    run(&bench, "b", &experiment(&[3]));
    assert!(bench.plylab("compare a b", 2).contains("no search in common"));
}

#[test]
fn a_position_that_met_a_limit_in_either_run_is_counted() {
    let bench = Workbench::new("");
    let experiment = format!("games = 'tree'\nalgorithms = 'alpha-beta'\ndepths = 2\nnodes = 6\npositions = {TREES:?}");
    ["a", "b"].into_iter().for_each(|name| run(&bench, name, &experiment));
    assert_eq!(["n", "limited"].map(|column| changes(&bench, "leaves")[0][column].clone()), ["3", "1"]);
}
