//! Checkers through its public interface.

use std::collections::BTreeMap;

use plylab_core::{Depth, Evaluator, Game, MAX_MOVES, MoveList, Notation, Outcome, Random, conformance, perft};
use plylab_games::{Checkers, CheckersEvaluator, CheckersMove, CheckersPosition};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CHECKERS: Checkers = Checkers::new(true);

const START: &str = "B:W21-32:B1-12";
const TWO_ROUTES: &str = "B:W6,7,14,15:B2";
/// The squares that a king setting out from square 4 could jump.
const LATTICE: [u8; 9] = [6, 7, 8, 14, 15, 16, 22, 23, 24];

fn position(text: &str) -> CheckersPosition {
    CHECKERS.read(text).unwrap_or_else(|error| panic!("{text}: {error}")).position
}

fn spelled(position: &CheckersPosition, moves: &[CheckersMove]) -> Vec<String> {
    moves.iter().map(|&chosen| CHECKERS.write_move(position, chosen)).collect()
}

fn sorted_moves(text: &str) -> Vec<String> {
    let position = position(text);
    let mut moves = spelled(&position, &CHECKERS.legal_moves(&position));
    moves.sort();
    moves
}

fn after(fen: &str, moves: &str) -> String {
    CHECKERS.write(&position(&format!(r#"[FEN "{fen}"] {moves}"#)))
}

#[derive(Clone, Copy)]
struct Piece {
    black: bool,
    king: bool,
}

/// The rules square by square, with no bitboards.
#[derive(Clone)]
struct Oracle {
    pieces: BTreeMap<i32, Piece>,
    black_to_move: bool,
}

impl Oracle {
    fn random(random: &mut Random) -> Self {
        let mut pieces = BTreeMap::new();
        for black in [true, false] {
            for _ in 0..=random.below(12) {
                let square = 1 + random.below(32) as i32;
                pieces.insert(square, Piece { black, king: random.below(3) == 0 || Self::crowns(black, square) });
            }
        }
        Self { pieces, black_to_move: random.below(2) == 0 }
    }

    fn crowns(black: bool, square: i32) -> bool {
        if black { square >= 29 } else { square <= 4 }
    }

    fn offset(square: i32, rows: i32, columns: i32) -> Option<i32> {
        let row = (square - 1) / 4;
        let column = (square - 1) % 4 * 2 + 1 - row % 2;
        let (row, column) = (row + rows, column + columns);
        ((0..8).contains(&row) && (0..8).contains(&column)).then_some(4 * row + column / 2 + 1)
    }

    fn mirrored(&self) -> Self {
        let pieces = self.pieces.iter().map(|(square, &piece)| (33 - square, Piece { black: !piece.black, ..piece }));
        Self { pieces: pieces.collect(), black_to_move: !self.black_to_move }
    }

    fn fen(&self) -> String {
        let list = |black| {
            let pieces = self.pieces.iter().filter(|(_, piece)| piece.black == black);
            let items = pieces.map(|(square, piece)| format!("{}{square}", if piece.king { "K" } else { "" }));
            items.collect::<Vec<_>>().join(",")
        };
        format!("{}:W{}:B{}", if self.black_to_move { 'B' } else { 'W' }, list(false), list(true))
    }

    /// Each legal move with the FEN that it leads to.
    fn moves(&self) -> BTreeMap<String, String> {
        let [steps, jumps] = [1, 2].map(|distance| {
            let own = self.pieces.iter().filter(|(_, piece)| piece.black == self.black_to_move);
            own.flat_map(|(&from, _)| self.hops(from, distance, &from.to_string())).collect::<BTreeMap<_, _>>()
        });
        if jumps.is_empty() { steps } else { jumps }
    }

    fn hops(&self, from: i32, distance: i32, route: &str) -> Vec<(String, String)> {
        let piece = self.pieces[&from];
        let mut moves = Vec::new();
        for (rows, columns) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let Some(to) = Self::offset(from, rows * distance, columns * distance) else { continue };
            let mut next = self.clone();
            let mut captures = || {
                let over = Self::offset(from, rows, columns).unwrap();
                next.pieces.remove(&over).is_some_and(|victim| victim.black != piece.black)
            };
            let may_face = piece.king || (rows > 0) == piece.black;
            if !may_face || self.pieces.contains_key(&to) || distance == 2 && !captures() {
                continue;
            }
            let crowned = !piece.king && Self::crowns(piece.black, to);
            next.pieces.remove(&from);
            next.pieces.insert(to, Piece { king: piece.king || crowned, ..piece });
            let route = format!("{route}{}{to}", if distance == 2 { 'x' } else { '-' });
            let longer = if distance == 2 && !crowned { next.hops(to, 2, &route) } else { Vec::new() };
            if longer.is_empty() {
                moves.push((route, Self { black_to_move: !self.black_to_move, ..next }.fen()));
            }
            moves.extend(longer);
        }
        moves
    }

    /// Checks the game's moves, their results and its verdicts; returns the number of moves.
    fn check(&self) -> usize {
        let (fen, expected) = (self.fen(), self.moves());
        let position = position(&fen);
        let moves = CHECKERS.legal_moves(&position);
        let children = moves.iter().map(|&chosen| CHECKERS.write(&CHECKERS.play(&position, chosen)));
        assert_eq!(BTreeMap::from_iter(spelled(&position, &moves).into_iter().zip(children)), expected, "{fen}");
        assert_eq!(moves.len(), expected.len(), "{fen}");
        assert_eq!(CHECKERS.outcome(&position), expected.is_empty().then_some(Outcome::Loss), "{fen}");
        assert_eq!(CHECKERS.may_stand_pat(&position), !expected.keys().any(|text| text.contains('x')), "{fen}");
        moves.len()
    }
}

#[test]
fn perft_gives_the_published_counts() {
    let counts = [7, 49, 302, 1_469, 7_361, 36_768, 179_740, 845_931, 3_963_680, 18_391_564, 85_242_128];
    let start = CHECKERS.start().unwrap();
    assert_eq!(Vec::from_iter((1..=11).map(|plies| perft(&CHECKERS, &start, Depth::new(plies)))), counts);
}

#[test]
fn checkers_keeps_the_contracts_of_a_game() {
    for start in [START, TWO_ROUTES, "W:WK10,K14,21,K30:BK1,5,K19,K27"] {
        conformance::check(&CHECKERS, &CheckersEvaluator, &position(start)).unwrap();
    }
}

#[test]
fn the_rules_agree_with_a_square_by_square_oracle() {
    let mut random = Random::new(1);
    for _ in 0..10_000 {
        Oracle::random(&mut random).check();
    }
}

/// Every piece can reach just nine victims: those of the lattice, or by symmetry their mirror images. A blocked
/// landing square is as good as missing victims, so this covers every board.
#[test]
fn twelve_pieces_cannot_have_more_routes_than_a_move_list_holds() {
    let mut most = 0;
    for king in (1..=4).chain(9..=12).chain(17..=20).chain(25..=28) {
        for subset in 0..1 << LATTICE.len() {
            let victims = (0..).zip(LATTICE).filter(|(index, _)| subset >> index & 1 == 1);
            let victims = victims.map(|(_, square)| (square.into(), Piece { black: false, king: false }));
            let pieces = victims.chain([(king, Piece { black: true, king: true })]).collect();
            most = most.max(Oracle { pieces, black_to_move: true }.check());
        }
    }
    assert_eq!(most, 16);
    assert!(12 * most <= MAX_MOVES);
}

#[test]
fn a_man_stops_on_being_crowned() {
    assert_eq!(sorted_moves("B:W26,27:B22"), ["22x31"]);
    assert_eq!(sorted_moves("B:W26,27:BK22"), ["22x31x24"]);
    assert_eq!(after("B:W26,27:B22", "22x31"), "W:W27:BK31");
}

#[test]
fn a_king_may_return_to_its_square_by_either_route() {
    assert_eq!(sorted_moves("B:W6,7,14,15:BK2"), ["2x11x18x9x2", "2x9x18x11x2"]);
    assert_eq!(after("B:W6,7,14,15:BK2", "2x9x18x11x2"), "W:W:BK2");
}

#[test]
fn the_short_form_of_a_capture_is_read_only_where_it_is_unambiguous() {
    assert_eq!(sorted_moves(TWO_ROUTES), ["2x11x18", "2x9x18"]);
    let refusal = CHECKERS.read_move(&position(TWO_ROUTES), "2x18").unwrap_err();
    assert_eq!(refusal.to_string(), "`2x18` is ambiguous: write 2x9x18 or 2x11x18");
    for spelling in ["2x18", "2-18", "2X9X18!"] {
        assert_eq!(after("B:W6,14:B2", spelling), "W:W:B18");
    }
}

#[test]
fn quiescence_tries_the_larger_capture_first() {
    let (pending, mut noisy) = (position("B:W6,7,15:B2"), MoveList::new());
    CHECKERS.noisy_moves(&position(START), &mut noisy);
    CHECKERS.noisy_moves(&pending, &mut noisy);
    assert_eq!(spelled(&pending, &noisy), ["2x11x18", "2x9"]);
}

#[test]
fn the_evaluation_does_not_depend_on_colour() {
    let mut random = Random::new(2);
    let value = |board: &Oracle| CheckersEvaluator.evaluate(&CHECKERS, &position(&board.fen()));
    for board in std::iter::repeat_with(|| Oracle::random(&mut random)).take(5_000) {
        assert_eq!(value(&board), value(&board.mirrored()), "{}", board.fen());
    }
}

#[test]
fn the_evaluation_prefers_what_a_player_would() {
    for (what, better, worse) in [
        ("a king", "B:W32:BK9", "B:W32:B9"),
        ("advancement", "B:W32:B17", "B:W32:B9"),
        ("the back rank", "B:W32:B2", "B:W32:B6"),
        ("the centre", "B:W32:B10", "B:W32:B9"),
        ("trading when ahead", "B:W32:B1,2", "B:W29,30,32:B1-4"),
    ] {
        let value = |text| CheckersEvaluator.evaluate(&CHECKERS, &position(text));
        assert!(value(better) > value(worse), "{what}");
    }
}

#[test]
fn the_ordering_favours_larger_captures_crowning_and_safe_steps() {
    for (text, moves) in [("B:W6,7,15:B2", "2x18 2x9"), ("B:W18:B1,10,27", "27-31 1-6 10-14")] {
        let position = position(text);
        let priority = CheckersEvaluator.priorities(&CHECKERS, &position);
        let guesses = moves.split(' ').map(|text| priority(CHECKERS.read_move(&position, text).unwrap()));
        assert!(guesses.is_sorted_by(|one, next| one > next), "{text}");
    }
}

#[test]
fn a_fen_is_read_in_every_dialect() {
    for text in [
        "W:W21,K22,K23:B1,2,3,K30",
        r#"[FEN "W:WK22-23,21:B1-3,K30"] *"#,
        r#"[fen "w:bk30,3,1,2:w21,k23,k22."]"#,
        " W : W21, K22, K23 : B1-3, K30. *",
    ] {
        assert_eq!(CHECKERS.write(&position(text)), "W:W21,K22,K23:B1,2,3,K30");
    }
    assert_eq!([position(START), position("startpos")].map(Some), [CHECKERS.start(); 2]);
}

#[test]
fn a_move_list_may_have_numbers_and_a_result() {
    for text in ["9-13 21-17 5-9", "1. 9-13 21-17 2. 5-9 *", "1.9-13 1...21-17\t2.5-9 1/2-1/2", "9-13 21-17 5-9 1-0"] {
        assert_eq!(position(text), position("W:W17,22-32:B1-4,6-13"));
    }
}

#[test]
fn a_refusal_names_the_cause() {
    for (text, cause) in [
        ("", "no position"),
        ("B:W21", "a FEN has 3 fields"),
        ("X:W21:B1", "side to move `X`"),
        ("B:W21:W1", "start one with W and the other with B"),
        ("B:W21,9:B1-12", "White's pieces: square 9 is used twice"),
        ("B:W21:B1,K1", "Black's pieces: square 1 is used twice"),
        ("B:W3:B1", "a man on 3 would have been crowned"),
        ("B:W21:B30", "a man on 30 would have been crowned"),
        ("B:W33:B1", "`33` is not a square from 1 to 32"),
        ("B:W21:B0", "`0` is not a square"),
        ("B:W24-21:B1", "the range `24-21` runs backwards"),
        ("B:W21:B1-13", "there are 13, but a side has at most 12"),
        (r#"[FEN "B:W21:B1"#, "write the tag as"),
        ("11-15 22-18 9-13", "move 3: `9-13` is not one of the legal moves (15x22)"),
        ("11-15 e5", "move 2: `e5` is not a move such as"),
        (r#"[FEN "B:W6:B2"] 2x9 9-6"#, "comes after the end of the game"),
    ] {
        assert!(CHECKERS.read(text).is_err_and(|refusal| refusal.to_string().contains(cause)), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_text_panics_a_reader(
        text in prop_oneof![
            r"\PC{0,12}",
            r#"(FEN|9-13|é|["\[\]:BWKx0-9., *-]){0,12}"#,
            "[BW]:W(K?[12]?[0-9](-[1-3][0-9])?,){0,3}:B(K?[0-9]{1,3},){0,3}",
        ],
    ) {
        let _ = CHECKERS.read_move(&position(TWO_ROUTES), &text);
        if let Ok(record) = CHECKERS.read(&text) {
            perft(&CHECKERS, &record.position, Depth::new(3));
        }
    }
}
