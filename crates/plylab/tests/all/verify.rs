//! `verify` finds planted faults, and makes them small.

use std::sync::Arc;

use plylab::core::{Game, MoveList, Notation, NotationError, Outcome, Record, Side, ZeroEvaluator, mix};
use plylab::lab::Suite;
use plylab::lab::verify::{Finding, Trial, Verification};
use plylab::search::{Machine, Scheme, SplitPoint, Splitting, Unsplit, Worker};
use plylab::{AlgorithmKind, Depth, GameKind, Limits, Method, Rules, Score};

use crate::routines::AlphaBeta;
use crate::workbench::Workbench;

/// Two heaps, from either of which a player takes up to three, with a fault of choice.
struct Heaps(&'static str);

impl Game for Heaps {
    type Position = ([u8; 2], Side);
    type Move = (usize, u8);

    const MOVE_CODES: usize = 2;

    fn side(&self, position: &Self::Position) -> Side {
        position.1
    }

    fn moves(&self, (heaps, _): &Self::Position, moves: &mut MoveList<Self::Move>) {
        moves.extend((0..2).flat_map(|heap| (1..=heaps[heap].min(3)).map(move |taken| (heap, taken))));
    }

    fn play(&self, &(mut heaps, side): &Self::Position, (heap, taken): Self::Move) -> Self::Position {
        assert!(self.0 != "panic" || heaps[heap] != 7, "planted");
        heaps[heap] -= taken;
        (heaps, side.opponent())
    }

    fn outcome(&self, (heaps, _): &Self::Position) -> Option<Outcome> {
        (*heaps == [0, 0]).then_some(Outcome::Loss)
    }

    fn key(&self, &(heaps, side): &Self::Position, _plies: u8) -> u64 {
        // Heaps of three or more have the same moves, so only a search can tell that this key confuses them.
        let [one, other] = heaps.map(|heap| u64::from(if self.0 == "key" { heap.min(4) } else { heap }));
        let word = one << 9 | other << 1 | side as u64;
        if self.0 == "unmixed" { word } else { mix(word) }
    }

    fn move_code(&self, _position: &Self::Position, (heap, _): Self::Move) -> usize {
        heap
    }
}

impl Notation for Heaps {
    fn start(&self) -> Option<Self::Position> {
        Some(([20, 17], Side::First))
    }

    fn read(&self, text: &str) -> Result<Record<Self::Position>, NotationError> {
        let numbers: Vec<u8> = text.split(' ').map(|number| number.parse().unwrap()).collect();
        Ok(([numbers[0], numbers[1]], [Side::First, Side::Second][usize::from(numbers[2])]).into())
    }

    fn write(&self, (heaps, side): &Self::Position) -> String {
        format!("{} {} {}", heaps[0], heaps[1], *side as u8)
    }

    fn write_move(&self, _position: &Self::Position, (heap, taken): Self::Move) -> String {
        format!("{heap}-{taken}")
    }
}

/// Leaves a split point after its first sibling.
struct Hasty;

impl Scheme for Hasty {
    fn splitting(&self) -> Option<Splitting> {
        Some(Splitting::from_depth(Depth::new(2)))
    }

    fn wants_split(&self, machine: &dyn Machine, _node: Unsplit) -> bool {
        machine.workers() > 1
    }

    fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        split.claim(worker.machine()).into_iter().for_each(|sibling| worker.search_sibling(split, sibling));
    }
}

fn verify(game: &str, algorithm: &str) -> Finding {
    let mut catalogue = plylab::catalogue();
    catalogue.games.push(GameKind {
        name: "heaps",
        about: "",
        read: |options| {
            let fault = options.choice("fault", &["none", "key", "unmixed", "panic"].map(|name| (name, name)), "")?;
            Ok(Rules::new(Heaps(fault), ZeroEvaluator))
        },
    });
    catalogue.algorithms.extend([
        AlgorithmKind { name: "slack", about: "", read: |options| Method::exact(options, || AlphaBeta { slack: 1 }) },
        AlgorithmKind {
            name: "honest",
            about: "",
            read: |options| Method::inexact(options, || AlphaBeta { slack: 1 }),
        },
        AlgorithmKind { name: "hasty", about: "", read: |options| Method::parallel(options, |_| Hasty) },
    ]);
    let subject =
        (Suite::start(&catalogue.game(game).unwrap()).unwrap(), vec![catalogue.algorithm(algorithm).unwrap()]);
    Verification { subjects: vec![subject], cases: 40, seed: 1 }.run(&catalogue, &()).unwrap()
}

fn fault(game: &str, algorithm: &str) -> (String, Trial) {
    let Finding::Fault(what, trial) = verify(game, algorithm) else { panic!("{algorithm} passed in {game}") };
    (what, *trial)
}

#[test]
fn a_sound_game_passes_and_so_does_a_searcher_that_says_it_is_inexact() {
    assert!(matches!(verify("heaps", "ybwc"), Finding::Sound(120)));
    assert!(matches!(verify("tictactoe", "honest"), Finding::Sound(40)));
}

#[test]
fn a_broken_contract_is_named_with_a_position() {
    let violation = |game| match verify(game, "pvs") {
        Finding::Violation(violation) => violation,
        _ => panic!("{game} kept its contracts"),
    };
    assert!(violation("heaps:fault=unmixed").contains("well mixed"));
    let panic = violation("heaps:fault=panic");
    assert!(panic.contains("no method may panic") && panic.contains('7'), "{panic}");
}

#[test]
fn a_fault_that_only_a_search_shows_is_shrunk_until_no_smaller_search_has_it() {
    for (game, algorithm) in [("heaps:fault=key", "pvs"), ("tictactoe", "slack")] {
        let (what, Trial { position, algorithm, depth, placement, .. }) = fault(game, algorithm);
        assert!(what.starts_with("its value is"), "{what}");
        let is_wrong = |position: &(dyn plylab::AnyPosition + 'static), depth| {
            let answer = position.search(&algorithm, Limits::depth(depth), placement, &mut None).unwrap().report.answer;
            let truth: Score = position.score(&plylab::Algorithm::built_in("minimax"), depth, &mut None).unwrap();
            answer.unwrap().line.score != truth
        };
        assert!(
            depth <= Depth::new(6) && is_wrong(&*position, depth) && !is_wrong(&*position, depth.less(1)),
            "{depth:?}"
        );
        assert!((0..position.move_count() as u8).all(|index| !is_wrong(&*position.after(index).0, depth.less(1))));
    }
}

#[test]
fn a_scheme_that_panics_is_shrunk_to_the_fewest_workers_and_plies() {
    let (what, trial) = fault("othello", "hasty");
    assert!(what.contains("left a split point before it was finished"), "{what}");
    assert_eq!((trial.placement.workers(), trial.depth.plies(), trial.nodes), (2, 2, None));
}

#[test]
fn the_command_tries_what_is_named_and_needs_positions() {
    let bench = Workbench::new("");
    let printed = bench.plylab("verify --game tictactoe --algorithm mtdf --algorithm abdada --cases 3", 0);
    assert!(printed.contains("tictactoe: mtdf, abdada") && printed.contains(" 12 searches"), "{printed}");
    assert!(bench.plylab("verify --game tree", 2).contains("give some with --suite"));
    bench.write("trees", "[[1,2],[3,[4,5]]]");
    bench.plylab("verify --game tree --suite trees --cases 2", 0);
}
