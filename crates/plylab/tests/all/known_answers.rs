//! Counts from the literature, and faults that other programs have shipped.

use plylab::core::{Game, MoveList, Outcome, Side, ZeroEvaluator, mix};
use plylab::search::Problem;
use plylab::{Algorithm, Depth, Limits, Placement, Score};

use crate::support::*;
use crate::toys::Pile;

/// Every search must give this value, in the game's unit, and one of these moves.
fn assert_always(game: &str, text: &str, depth: u8, value: f64, moves: &[&str]) {
    let position = position(game, text);
    for_every_search(&*position, depth, |report, name| {
        let played = position.spell(&line(report).moves).remove(0);
        assert_eq!(position.value(line(report).score), value, "{name}");
        assert!(moves.contains(&played.as_str()), "{name} plays {played}");
    });
}

#[test]
fn tic_tac_toe_has_its_published_trees() {
    let start = position("tictactoe", "");
    for (algorithm, nodes, leaves) in [("minimax", 549_946, 255_168), ("alpha-beta", 18_297, 7_330)] {
        let report = search(&*start, algorithm, 9);
        assert_eq!(
            (report.work.counters.nodes, report.work.counters.leaves, line(&report).score),
            (nodes, leaves, Score::ZERO)
        );
    }
}

#[test]
fn the_root_passes_alpha_on() {
    let tree = "[[3,12,8],[2,4,6],[14,5,2]]";
    assert_eq!(search(&*position("tree", tree), "alpha-beta", 2).work.counters.leaves, 7);
    assert_always("tree", tree, 2, 3.0, &["1"]);
}

#[test]
fn equality_cuts_off() {
    let zeros = (0..4).fold("0".to_owned(), |child, _| format!("[{child},{child},{child}]"));
    for algorithm in ["alpha-beta", "pvs:iterative=false"] {
        assert_eq!(search(&*position("tree", &zeros), algorithm, 4).work.counters.leaves, 17);
    }
}

#[test]
fn the_move_achieves_the_value() {
    assert_always("tree", "[[5,6],[5,1]]", 2, 5.0, &["1"]);
    assert_always("tree", "[[5,1],[5,6]]", 2, 5.0, &["2"]);
}

#[test]
fn a_bound_is_not_stored_as_exact() {
    assert_always("tree:transpositions=true", "[[2,[3,9]],[[3,9]]]", 3, 9.0, &["2"]);
}

/// Room 0 leads to rooms 1, where the mover moves again, and 2, where the opponent does.
struct ExtraTurn;

impl Game for ExtraTurn {
    type Position = usize;
    type Move = usize;

    const MOVE_CODES: usize = 3;

    fn side(&self, room: &usize) -> Side {
        if *room == 2 { Side::Second } else { Side::First }
    }

    fn moves(&self, room: &usize, moves: &mut MoveList<usize>) {
        moves.extend([1, 2].into_iter().filter(|_| *room < 3));
    }

    fn play(&self, room: &usize, door: usize) -> usize {
        2 * room + door
    }

    fn outcome(&self, room: &usize) -> Option<Outcome> {
        room.checked_sub(3).map(|leaf| Outcome::Points(Score::new([1, 9, 4, 5][leaf])))
    }

    fn key(&self, room: &usize, _plies: u8) -> u64 {
        mix(*room as u64)
    }

    fn move_code(&self, _room: &usize, door: usize) -> usize {
        door
    }
}

#[test]
fn an_extra_turn_keeps_the_sign() {
    let problem = Problem::new(ExtraTurn, ZeroEvaluator, 0);
    for algorithm in algorithms() {
        let report =
            algorithm.search(&problem, Limits::depth(Depth::new(2)), Placement::Threads(1), &mut None).unwrap().report;
        assert_eq!((line(&report).score, line(&report).moves[0]), (Score::new(9), 0), "{}", algorithm.name());
    }
}

#[test]
fn a_win_keeps_its_distance_through_the_table() {
    for depth in 5..=12 {
        for_every_search(&Problem::new(Pile, ZeroEvaluator, 2 * 9), depth, |report, name| {
            assert_eq!(line(report).score, Score::win_in(5), "{name}");
        });
    }
}

#[test]
fn a_search_stopped_at_any_node_proves_nothing_false() {
    let pile = Problem::new(Pile, ZeroEvaluator, 2 * 13);
    for algorithm in algorithms() {
        let placement = *placements(&algorithm).last().unwrap();
        let proven = (1..=500).chain([5000]).filter(|&nodes| {
            let limits = Limits { depth: None, time: None, nodes: Some(nodes) };
            let answer = algorithm.search(&pile, limits, placement, &mut None).unwrap().report.answer;
            let proof = answer.filter(|answer| answer.line.score.is_decisive());
            proof.inspect(|proof| assert_eq!((proof.line.score, proof.line.moves[0]), (Score::win_in(7), 0))).is_some()
        });
        assert!(proven.count() > 0, "{}", algorithm.name());
    }
}

#[test]
fn a_deeper_entry_answers_only_when_grafting_is_asked_for() {
    let endings = [
        "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - -",
        "8/5k2/8/2p1p3/2P1P3/8/5K2/8 w - -",
        "8/1p4k1/8/8/8/8/P4KP1/8 b - -",
        "8/8/4k3/8/8/3K4/3P4/8 w - -",
    ];
    let mut grafted = 0;
    for (ending, depth) in endings.into_iter().flat_map(|ending| (7..=10).map(move |depth| (ending, depth))) {
        let value = |algorithm| line(&search(&*position("chess", ending), algorithm, depth)).score;
        assert_eq!(value("pvs:table_size=1MB"), value("pvs:table=false"), "{ending} at depth {depth}");
        grafted += usize::from(value("pvs:table_size=1MB,graft=true") != value("pvs:table_size=1MB"));
    }
    assert!(grafted > 0, "these positions must be able to show the fault");
}

#[test]
fn the_fifty_move_clock_decides_the_mate() {
    for game in ["chess", "chess:quiescence=false"] {
        for (clock, depths, mate) in [(97, 3..=5, Some(3)), (98, 3..=5, None), (0, 3..=5, Some(3)), (0, 1..=2, None)] {
            let position = position(game, &format!("7k/8/5K2/8/8/8/8/R7 w - - {clock} 80"));
            for depth in depths {
                for_every_search(&*position, depth, |report, name| {
                    assert_eq!(line(report).score.plies_to_end(), mate, "{name}")
                });
            }
        }
    }
}

#[test]
fn othello_is_scored_exactly_to_its_end() {
    assert_always("othello", "OXXXXXXXOOXXOOX-OOOXXXO-OXOXXXOOOXXXXXOOOXXXXXOOO--XXXXOO--XXX-X O", 20, 0.0, &["b7"]);
    assert_always("othello", &format!("OX{} X", "-".repeat(62)), 20, -64.0, &["pass"]);
}

#[test]
fn connect_four_has_its_published_results_on_small_boards() {
    for (width, height, result) in [(4, 4, 0), (5, 4, 0), (5, 5, 0), (6, 4, -1)] {
        let start = position(&format!("connect4:width={width},height={height}"), "");
        let report = search(&*start, "pvs:iterative=false", width * height);
        assert_eq!(line(&report).score.points().signum(), result, "{width} by {height}");
    }
}

#[test]
fn the_best_order_gives_knuth_and_moores_count_and_the_worst_prunes_nothing() {
    for (width, depth) in [(1u64, 5u8), (2, 11), (3, 4), (3, 7), (5, 6), (8, 5), (40, 3)] {
        let tree = |order| position(&format!("uniform:width={width},order={order}"), "7");
        let minimal = width.pow(depth.div_ceil(2).into()) + width.pow((depth / 2).into()) - 1;
        assert_eq!(search(&*tree("best"), "alpha-beta", depth).work.counters.leaves, minimal);
        assert_eq!(search(&*tree("worst"), "alpha-beta", depth).work.counters.leaves, width.pow(depth.into()));
        for algorithm in ["pvs", "ybwc", "pv-split", "lazy-smp"]
            .map(|name| with_options(name, &[("table_size", "1MB"), ("lookahead", "false")]))
        {
            assert_eq!(
                search(&*tree("best"), &algorithm.name(), depth).last_iteration().unwrap().leaves,
                minimal,
                "{}",
                algorithm.name()
            );
        }
    }
}

#[test]
fn random_order_gives_the_expected_leaves() {
    const TREES: u32 = 3000;
    let alpha_beta = Algorithm::built_in("alpha-beta");
    for (width, expected) in [(2, [3.67, 6.85, 12.04, 21.65, 37.16]), (4, [12.14, 40.11, 112.74, 340.61, 926.73])] {
        let game = plylab::catalogue().game(&format!("uniform:width={width}")).unwrap();
        for (expected, depth) in expected.into_iter().zip(2..) {
            let leaves = |seed: u32| {
                search_on(&*game.position(&seed.to_string()).unwrap(), &alpha_beta, depth, Placement::Threads(1))
                    .work
                    .counters
                    .leaves
            };
            let mean = (0..TREES).map(leaves).sum::<u64>() as f64 / f64::from(TREES);
            // The standard error is about 0.4%.
            assert!((mean / expected - 1.0).abs() < 0.015, "width {width}, depth {depth}: {mean}");
        }
    }
}
