//! A run that is stopped, repeated or edited searches only what it lacks, and ends with the rows of an unbroken one.

use std::collections::HashSet;
use std::fs;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use plylab::Score;
use plylab::core::Evaluator;
use plylab::games::{Synthetic, SyntheticOrder, SyntheticPosition};
use plylab::lab::{GameKind, Results, Rules};

use crate::workbench::{PLAIN, Workbench, journal, timeless};

const PLYLAB: &str = env!("CARGO_BIN_EXE_plylab");

/// A process that does not outlive its test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn a_run_shows_its_rows_as_they_finish_keeps_others_out_and_loses_none_when_killed() {
    let endless = "[[run]]\n[[run]]\ngames = 'othello'\npositions = 'f5'\ndepths = 40\ntimed = true";
    let bench = Workbench::new(&format!("{PLAIN}{endless}"));
    let mut command = Command::new(PLYLAB);
    command.current_dir(bench.path("")).args(["run", "e.toml", "--out", "out"]).stdout(Stdio::null());
    let mut running = Running(command.spawn().unwrap());
    while fs::read_to_string(bench.path("out/runs.csv")).map_or(0, |rows| rows.matches('\n').count()) <= 40 {
        assert!(running.0.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(5));
    }
    for other in ["run e.toml --out out", "run e.toml --out out --fresh", "run e.toml --out out --shard 1/2"] {
        assert!(bench.plylab(other, 2).contains("another plylab is at work"));
    }
    drop(running);
    assert!(bench.plylab("report out", 2).contains("not checked; if it has stopped, carry on with: plylab run e.toml"));
    assert!(bench.plylab("run e.toml --out out --dry-run", 0).contains("Stored in out: 40. To run: 2."));

    bench.write("e.toml", PLAIN);
    assert!(bench.plylab("run e.toml --out out", 0).contains("40 of 40 rows are stored already"));
    bench.plylab("run e.toml --out unbroken", 0);
    assert_eq!(bench.counts("out"), bench.counts("unbroken"));
    assert!(!bench.path("out/earlier").exists());
}

#[cfg(unix)]
#[test]
fn the_same_command_carries_on_after_a_full_disk_or_a_death_within_a_write() {
    let bench = Workbench::new(PLAIN);
    bench.plylab("run e.toml --out unbroken", 0);
    // Past the limit a write fails if the signal is ignored, and otherwise kills the process.
    for (out, trap, status) in [("full", "trap '' XFSZ", Some(2)), ("killed", "ulimit -c 0", None)] {
        for blocks in [0, 1, 5, 9, 14] {
            let script = format!("{trap}; ulimit -f {blocks}; exec \"$0\" run e.toml --out {out}");
            let output = Command::new("sh").current_dir(bench.path("")).args(["-c", &script, PLYLAB]).output().unwrap();
            assert_eq!(output.status.code(), status, "{script}: {output:?}");
            assert_eq!(String::from_utf8_lossy(&output.stderr).contains("the same command carries on"), out == "full");
        }
        assert!(bench.plylab(&format!("run e.toml --out {out}"), 0).contains("of 40 rows are stored already"));
        assert_eq!(bench.counts(out), bench.counts("unbroken"));
        assert!(!bench.path(out).join("earlier").exists());
    }
}

#[test]
fn a_torn_journal_costs_only_the_rows_after_the_tear() {
    let bench = Workbench::new(PLAIN);
    let (unbroken, _) = bench.run();
    let path = journal(&bench.path("out"));
    let text = fs::read_to_string(&path).unwrap();
    for cut in (text.find('\n').unwrap() + 1..text.len()).step_by(1237) {
        fs::write(&path, &text[..cut]).unwrap();
        let (results, heard) = bench.run();
        assert_eq!(heard.searches(), text[cut..].matches('\n').count());
        assert_eq!(timeless(&results.rows), timeless(&unbroken.rows));
    }
}

#[test]
fn a_finished_experiment_repeats_no_search_check_or_timeline() {
    static EVALUATIONS: AtomicUsize = AtomicUsize::new(0);
    struct Counted;

    impl Evaluator<Synthetic> for Counted {
        fn evaluate(&self, _game: &Synthetic, _position: &SyntheticPosition) -> Score {
            EVALUATIONS.fetch_add(1, Ordering::Relaxed);
            Score::ZERO
        }
    }

    let scheme = "[[run]]\ndepths = 4\nalgorithms = 'ybwc'\nsimulate = 2\ntimeline = true\nreference = { depth = 5 }";
    let mut bench = Workbench::new(&format!("games = 'counted'\n{scheme}"));
    let read = |_: &mut _| Ok(Rules::new(Synthetic::new(3, SyntheticOrder::Random), Counted));
    bench.catalogue.games.push(GameKind { name: "counted", about: "", read });
    let (first, _) = bench.run();
    assert!(EVALUATIONS.swap(0, Ordering::Relaxed) > 0);
    // As if it had been killed just before it wrote its results.
    ["runs.csv", "manifest.json"].iter().for_each(|name| fs::remove_file(bench.path("out").join(name)).unwrap());
    fs::remove_dir_all(bench.path("out/timelines")).unwrap();
    let (second, _) = bench.run();
    assert_eq!(EVALUATIONS.load(Ordering::Relaxed), 0);
    assert_eq!((second.rows, second.manifest.checks), (first.rows, first.manifest.checks));
    assert_eq!(Results::traces(&bench.path("out")).unwrap().len(), 1);
}

#[test]
fn an_edit_runs_exactly_the_rows_that_it_changes() {
    let base = "games = 'othello'\npositions = ['f5', 'f5d6']\ndepths = 3\nalgorithms = 'ybwc'\nsimulate = 2\n\
                yardsticks = 'exact-tree'\n";
    let edits = [
        (format!("{base}title = 'other'"), 0),
        (base.replace("'f5d6'", "'f5d6', 'f5f6'"), 3),
        (base.replace("'f5d6'", "'f5f6'"), 3),
        (base.replace("depths = 3", "depths = [2, 3]"), 6),
        (base.replace("'ybwc'", "'ybwc:grain=0'"), 2),
        (base.replace("simulate = 2", "simulate = [2, 3]"), 2),
        (format!("{base}schedules = 2"), 2),
        (format!("{base}seed = 2"), 4),
        (format!("{base}costs = {{ latency = 999 }}"), 4),
        (format!("{base}nodes = 20"), 4),
        (format!("{base}memory = '1GB'"), 2),
        (format!("{base}reference = 'mtdf'"), 2),
    ];
    for (edited, searches) in edits {
        let bench = Workbench::new(base);
        let (before, _) = bench.run();
        bench.write("e.toml", &edited);
        let (results, heard) = bench.run();
        assert_eq!(heard.searches(), searches, "{edited}");
        assert_eq!(timeless(&results.rows), timeless(&Workbench::new(&edited).run().0.rows), "{edited}");
        bench.write("e.toml", base);
        assert_eq!(bench.run().0.rows, before.rows, "{edited}");
    }
}

#[test]
fn rows_that_an_edit_drops_leave_the_summaries_and_can_still_be_read() {
    let bench = Workbench::new(PLAIN);
    let (before, _) = bench.run();
    bench.write("e.toml", &PLAIN.replace("[2, 3]", "2"));
    let (after, heard) = bench.run();
    assert!(heard.notes().contains("no longer asks for 20 of the stored rows"), "{}", heard.notes());
    assert!(after.rows.len() == 20 && after.summaries.iter().all(|summary| summary.depth == Some(2)));
    assert_eq!(Results::read(&bench.path("out/earlier/1")).unwrap().rows, before.rows);
}

#[test]
fn a_changed_suite_is_announced_and_its_known_answers_are_judged_anew() {
    let bench = Workbench::new("games = 'chess'\nsuite = 's.epd'\ndepths = 1\nalgorithms = 'pvs'");
    let suite = "k7/8/8/8/8/8/8/K7 w - -\n7k/8/6K1/8/8/8/8/R7 w - - bm Ra8;\n";
    bench.write("s.epd", suite);
    let (before, _) = bench.run();
    bench.write("s.epd", &suite.replace("Ra8", "Ra2"));
    let (after, heard) = bench.run();
    assert!(heard.notes().contains("The suite s.epd has changed") && heard.searches() == 1);
    assert_eq!([before.rows[1].solved, after.rows[1].solved], [Some(true), Some(false)]);
    assert_eq!(Results::read(&bench.path("out/earlier/1")).unwrap().rows, before.rows);
}

#[test]
fn another_build_uses_no_stored_row_and_loses_none() {
    let bench = Workbench::new(PLAIN);
    let (first, _) = bench.run();
    let (_, heard) = bench.run_as('b', "here").unwrap();
    assert!(heard.searches() == 40 && heard.notes().contains("of another build"));
    assert_eq!(Results::read(&bench.path("out/earlier/1")).unwrap().rows, first.rows);
    assert_eq!(bench.run().0.rows, first.rows);
}

#[test]
fn a_positions_times_all_come_from_one_host() {
    let timed = "games = 'othello'\ndepths = 3\nalgorithms = 'ybwc'\nsimulate = 2\n\
                 [[run]]\npositions = 'f5'\nthreads = 1\n[[run]]\npositions = 'f5d6'\nthreads = [1]";
    let bench = Workbench::new(timed);
    bench.run_as('a', "first").unwrap();
    assert_eq!(bench.run_as('a', "second").unwrap().1.searches(), 0);

    bench.write("e.toml", &timed.replace("[1]", "[1, 2]"));
    let (results, heard) = bench.run_as('a', "second").unwrap();
    assert!(heard.searches() == 3 && heard.notes().contains("2 timed rows from another host"), "{}", heard.notes());
    let hosts = |suite| {
        let rows = results.rows.iter().filter(|row| row.alone && row.suite == suite);
        HashSet::<_>::from_iter(rows.map(|row| row.host.as_ref().unwrap().0.split(':').next().unwrap()))
    };
    let suites = [&results.rows[0], results.rows.last().unwrap()].map(|row| row.suite.clone());
    assert_eq!(suites.map(hosts), [HashSet::from(["first"]), HashSet::from(["second"])]);
    assert_eq!(bench.run_as('a', "first").unwrap().0.rows, results.rows);
}
