//! Suites whose positions fare differently: none may drop out of a summary unseen, or count twice.

use crate::command_line::{Record, records};
use crate::workbench::Workbench;

/// The lines of `summary.csv` for `measure`, after a run of `experiment` on `suite`.
fn summaries(bench: &Workbench, (experiment, suite): (&str, &str), measure: &str) -> Vec<Record> {
    bench.write("e.toml", &format!("suite = 's.txt'\n{experiment}"));
    bench.write("s.txt", suite);
    bench.plylab("run e.toml --out out", 0);
    records(&bench.read("out/summary.csv")).into_iter().filter(|line| line["measure"] == measure).collect()
}

fn cells<'line, const COUNT: usize>(lines: &'line [Record], columns: [&str; COUNT]) -> Vec<[&'line str; COUNT]> {
    lines.iter().map(|line| columns.map(|column| line[column].as_str())).collect()
}

#[test]
fn a_search_that_its_limit_leaves_without_an_answer_has_solved_nothing_and_is_counted() {
    // One ply of the first position fits in 10 nodes and finds the only move. SSS* needs two passes of the second.
    let suite = "k7/8/8/8/8/8/1q6/K7 w - - bm Kxb2;\nrnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4;";
    let (bench, run) = (Workbench::new(""), ("games = 'chess'\nalgorithms = 'sss'\nnodes = 10", suite));
    assert_eq!(cells(&summaries(&bench, run, "solved"), ["value", "n"]), [["0.5", "2"]]);
    assert_eq!(cells(&summaries(&bench, run, "depth_reached"), ["n"]), [["2"]]);
    assert_eq!(cells(&summaries(&bench, run, "last_leaves"), ["n", "limited"]), [["1", "1"]]);
}

#[test]
fn a_score_that_a_search_does_not_reach_is_not_met() {
    let run = ("games = 'connect4'\nalgorithms = 'pvs'\ndepths = 1", "445566 18\n4444 1");
    assert_eq!(cells(&summaries(&Workbench::new(""), run, "solved"), ["value", "n"]), [["0.5", "2"]]);
}

#[test]
fn searches_to_the_end_are_one_sample_however_far_each_end_is() {
    let experiment =
        "games = 'tictactoe'\nalgorithms = 'ybwc'\nsimulate = 2\nyardsticks = 'exact-tree'\nreference = 'minimax'";
    let bench = Workbench::new("");
    for measure in ["speedup", "leaves_over_minimal", "relative_leaves", "value_differs"] {
        let lines = summaries(&bench, (experiment, "15\n159\n1593"), measure);
        assert!(
            !lines.is_empty() && cells(&lines, ["depth", "n"]).iter().all(|cells| *cells == ["", "3"]),
            "{lines:?}"
        );
    }
    let bound = ("games = 'tictactoe'\nalgorithms = 'pvs'\nnodes = 9\nyardsticks = 'exact-tree'", "15");
    assert_eq!(summaries(&bench, bound, "leaves_over_minimal"), []);
}

#[test]
fn a_move_number_makes_no_new_position_and_a_deleted_line_no_new_search() {
    let (bench, experiment) = (Workbench::new(""), "games = 'chess'\nalgorithms = 'pvs'\ndepths = 2");
    let suite = "k7/8/8/8/8/8/8/K2R4 w - - 0 1\nk7/8/8/8/8/8/8/K1R5 w - - 0 1\nk7/8/8/8/8/8/8/K1R5 w - - 0 50";
    assert_eq!(cells(&summaries(&bench, (experiment, suite), "leaves"), ["n"]), [["2"]]);
    bench.write("s.txt", suite.split_once('\n').unwrap().1);
    assert!(bench.plylab("run e.toml --out out", 0).contains("2 of 2 rows are stored already"));
    assert_eq!(cells(&records(&bench.read("out/runs.csv")), ["position"]), [["1"], ["2"]]);
}

#[test]
fn moves_under_their_tags_and_an_answer_inside_a_comment_are_refused() {
    let bench = Workbench::new("");
    let read = |game: &str, suite: &str, status| {
        bench.write("s.txt", suite);
        bench.plylab(&format!("perft --game {game} --suite s.txt --depth 1"), status)
    };
    assert!(
        read("checkers", "[FEN \"B:W21-30:B1-12\"]\n\n1. 11-15 23-19 *", 2).contains("s.txt:3: these moves may belong")
    );
    read("checkers", "[FEN \"B:W21-30:B1-12\"] *\n1. 11-15 23-19 *", 0);
    assert!(read("chess", "k7/8/8/8/8/8/8/K1R5 w - - c0 \"x\" bm Rc2;", 2).contains("write `;` before `bm`"));
}
