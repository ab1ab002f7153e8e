//! What a results folder holds, and whose it is.

use std::fs;
use std::path::PathBuf;

use plylab::lab::{Folder, Manifest, Results, Row, Text, write_csv};

use crate::support::repository;
use crate::workbench::{Heard, PLAIN, Workbench};

#[test]
fn stale_files_go_but_those_that_a_user_wrote_or_edited_stay() {
    let (bench, heard) = (Workbench::new(PLAIN), Heard::default());
    let publish = |names: &[&str], text: &str| {
        let files = Vec::from_iter(names.iter().map(|name| (PathBuf::from(format!("figures/{name}")), text.into())));
        Folder::open(&bench.path("out"), &heard).unwrap().publish(&files).unwrap();
    };
    bench.write("out/figures/mine.svg", "mine");
    bench.write("out/figures/taken.svg", "mine");
    publish(&["kept.svg", "stale.svg", "edited.svg", "edited-stale.svg", "taken.svg"], "first");
    bench.write("out/figures/edited.svg", "mine");
    bench.write("out/figures/edited-stale.svg", "mine");
    publish(&["kept.svg", "edited.svg"], "second");

    let mut names =
        Vec::from_iter(fs::read_dir(bench.path("out/figures")).unwrap().map(|file| file.unwrap().file_name()));
    names.sort();
    let held = names
        .iter()
        .map(|name| format!("{}={}", name.display(), bench.read(&format!("out/figures/{}", name.display()))));
    assert_eq!(
        Vec::from_iter(held).join(" "),
        "edited-stale.svg=mine edited.new.svg=second edited.svg=mine kept.svg=second mine.svg=mine taken.svg=mine"
    );
    assert!(heard.notes().contains("edited.svg is yours or was edited"));
}

#[test]
fn a_folder_of_somebody_elses_results_is_refused_untouched() {
    for name in ["runs.csv", "summary.csv", "manifest.json", "report.html"] {
        let bench = Workbench::new(PLAIN);
        bench.write(&format!("out/{name}"), "{}");
        assert!(bench.run_as('a', "here").err().unwrap().to_string().contains("is in the way"));
        assert_eq!(fs::read_dir(bench.path("out")).unwrap().count(), 1);
    }
}

#[test]
fn rows_saved_from_a_spreadsheet_are_kept_but_not_believed() {
    for was_finished in [true, false] {
        let bench = Workbench::new(PLAIN);
        let (first, _) = bench.run();
        let saved = bench.read("out/runs.csv").replace("true", "TRUE").replace('\n', "\r\n");
        bench.write("out/runs.csv", &saved);
        assert!(Results::read(&bench.path("out")).err().unwrap().to_string().contains("has changed since"));
        let manifest = bench.read("out/manifest.json");
        bench.write(
            "out/manifest.json",
            &manifest.replace("\"finished\": true", &format!("\"finished\": {was_finished}")),
        );
        let (second, heard) = bench.run();
        assert!(heard.notes().contains("runs.csv is not as plylab left it"));
        assert_eq!((second.rows, bench.read("out/earlier/1/runs.csv")), (first.rows, saved));
    }
}

#[test]
fn a_folder_that_was_copied_without_its_hidden_files_is_not_run_again() {
    let bench = Workbench::new(PLAIN);
    let (first, _) = bench.run();
    fs::remove_dir_all(bench.path("out/.plylab")).unwrap();
    assert_eq!(bench.run().0.rows, first.rows);
    assert!(!bench.path("out/earlier").exists());
}

#[test]
fn a_later_format_is_refused_before_anything_else_is_read() {
    let bench = Workbench::new(PLAIN);
    bench.run();
    bench.write("out/manifest.json", "{\"title\": [], \"format\": 2}");
    for command in
        ["report out", "run e.toml --out out", "run e.toml --out out --fresh", "run e.toml --out out --dry-run"]
    {
        assert!(bench.plylab(command, 2).contains("has format 2, and this plylab reads up to 1"));
    }
}

/// The fixture is never made again: if this fails, results that users have stored no longer open.
#[test]
fn results_of_the_first_format_open() {
    let folder = repository().join("crates/plylab/tests/stored/format-1");
    let results = Results::read(&folder).unwrap();
    let row = &results.rows[0];
    assert_eq!(
        (row.algorithm.as_str(), row.value.map(|value| value.0), row.leaves),
        ("alpha-beta", Some(3.0), Some(7))
    );
    assert!(results.rows.len() == 5 && !results.summaries.is_empty());
    assert_eq!(results.manifest.figures[0].published[0].points, [(2.0, 2.0)]);
    assert_eq!(plylab::lab::Timeline::read(&Results::traces(&folder).unwrap()[0]).unwrap().subject.workers, 2);
}

#[test]
fn a_users_text_is_no_formula_and_reads_back_as_it_was() {
    for text in ["=1+1", "+7776FU", "-2", "@a", "\t=1", " =1", "\n=1", "'quoted", "＝1"] {
        let [position, suite, setup, host] = [(); 4].map(|()| Text(text.to_owned()));
        let (best_move, line) = (Some(text.to_owned()), Some(text.to_owned()));
        let row = Row { position, suite, setup, host: Some(host), best_move, line, ..Row::default() };
        let mut bytes = Vec::new();
        write_csv(&mut bytes, [&row]).unwrap();
        let reader = || csv::Reader::from_reader(bytes.as_slice());
        let cells = reader().into_records().next().unwrap().unwrap();
        assert_eq!(cells.iter().filter(|cell| *cell == format!("'{text}")).count(), 6);
        assert_eq!(reader().into_deserialize::<Row>().next().unwrap().unwrap(), row);
    }
}

#[cfg(unix)]
#[test]
fn the_printed_command_gives_a_shell_the_files_name() {
    let manifest = Workbench::new(PLAIN).run().0.manifest;
    for (name, given) in [("a b;$(c) 'd'.toml", "a b;$(c) 'd'.toml"), ("--fresh", "./--fresh")] {
        let command = Manifest { experiment: name.to_owned(), ..manifest.clone() }.command();
        let script = format!("plylab() {{ printf '%s|' \"$@\"; }}; {command}");
        let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
        assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("run|{given}|"));
    }
}

#[test]
fn a_dry_run_counts_the_rows_and_writes_nothing() {
    let bench = Workbench::new(
        "games = 'othello'\ngenerate = 3\ndepths = 9\nalgorithms = 'ybwc'\nthreads = [1, 2]\nsimulate = 4",
    );
    let said = bench.plylab("run e.toml --dry-run", 0);
    let lines = Vec::from_iter(said.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    for line in
        ["othello ybwc threads 6 6 0", "othello pvs simulated 3 0 0", "Rows: 15 (9 timed). Positions: 3. Timelines: 0."]
    {
        assert!(lines.iter().any(|said| said == line), "{said}");
    }
    assert_eq!(fs::read_dir(bench.path("")).unwrap().count(), 1);
}

#[test]
fn baselines_count_towards_the_limit_on_rows() {
    let bench = Workbench::new("games = 'uniform'\ngenerate = 251\ndepths = 2\nalgorithms = 'ybwc'\nrepeats = 10000");
    assert!(bench.plylab("run e.toml", 2).contains("about 5020000 rows, and the limit is 5000000"));
}
