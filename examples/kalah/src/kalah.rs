//! Kalah: six pits a side, and a store each. A move that ends in one's own store earns another.

use plylab::core::{
    Evaluator, Game, MoveList, NameError, Notation, NotationError, Options, Outcome, Priority, Record, Score, Side,
    mix_pair,
};
use plylab::{GameKind, Rules};

const PITS: usize = 6;
/// A row is its pits and then its store.
const STORE: usize = PITS;
/// Sowing passes both rows, but not the opponent's store.
const LAP: usize = 2 * PITS + 1;

pub const KALAH: GameKind = GameKind {
    name: "kalah",
    about: "the mover's row, the other's, and who moves: 4,4,4,4,4,4,0/4,4,4,4,4,4,0 S",
    read,
};

fn read(options: &mut Options) -> Result<Rules, NameError> {
    let seeds = options.number("seeds", 4, 1..=20, "the seeds in each pit at the start")?;
    Ok(Rules::new(Kalah { seeds }, Stores))
}

pub struct Kalah {
    pub seeds: u8,
}

#[derive(Clone, Copy)]
pub struct Board {
    /// The mover's row, then the opponent's, in the order of sowing.
    holes: [u8; LAP + 1],
    side: Side,
}

impl Board {
    fn rows(&self) -> [&[u8]; 2] {
        [&self.holes[..=STORE], &self.holes[STORE + 1..]]
    }

    fn is_over(&self) -> bool {
        self.rows().iter().any(|row| row[..PITS] == [0; PITS])
    }
}

impl Game for Kalah {
    type Position = Board;
    type Move = usize;

    const MOVE_CODES: usize = PITS;

    fn side(&self, board: &Board) -> Side {
        board.side
    }

    fn moves(&self, board: &Board, moves: &mut MoveList<usize>) {
        if !board.is_over() {
            moves.extend((0..PITS).filter(|&pit| board.holes[pit] > 0));
        }
    }

    fn play(&self, board: &Board, pit: usize) -> Board {
        let (mut holes, mut last) = (board.holes, pit);
        for _ in 0..std::mem::take(&mut holes[pit]) {
            last = (last + 1) % LAP;
            holes[last] += 1;
        }
        if last == STORE {
            return Board { holes, ..*board };
        }
        // A last seed in an empty pit of one's own takes those opposite, if there are any.
        let opposite = 2 * PITS - last;
        if last < PITS && holes[last] == 1 && holes[opposite] > 0 {
            holes[STORE] += std::mem::take(&mut holes[last]) + std::mem::take(&mut holes[opposite]);
        }
        holes.rotate_left(STORE + 1);
        Board { holes, side: board.side.opponent() }
    }

    /// Once a row is empty, each player keeps what is left on their side.
    fn outcome(&self, board: &Board) -> Option<Outcome> {
        let seeds = |row: &[u8]| row.iter().copied().map(i32::from).sum::<i32>();
        board.is_over().then(|| Outcome::Points(Score::new(seeds(board.rows()[0]) - seeds(board.rows()[1]))))
    }

    fn key(&self, board: &Board, _plies: u8) -> u64 {
        let [own, other] = board.rows().map(|row| row.iter().fold(0, |word, &seeds| word << 8 | u64::from(seeds)));
        mix_pair(own, other << 1 | board.side as u64)
    }

    fn move_code(&self, _board: &Board, pit: usize) -> usize {
        pit
    }
}

impl Notation for Kalah {
    fn start(&self) -> Option<Board> {
        let holes = std::array::from_fn(|hole| if hole % (STORE + 1) == STORE { 0 } else { self.seeds });
        Some(Board { holes, side: Side::First })
    }

    fn read(&self, text: &str) -> Result<Record<Board>, NotationError> {
        let fault = || NotationError::new("write two rows of six pits and a store, of 255 seeds at most, then S or N");
        let (rows, side) = match text.rsplit_once(' ') {
            Some((rows, "S" | "s")) => (rows, Side::First),
            Some((rows, "N" | "n")) => (rows, Side::Second),
            _ => return Err(fault()),
        };
        let holes: Option<Vec<u8>> = rows.split([',', '/']).map(|seeds| seeds.trim().parse().ok()).collect();
        let holes: [u8; LAP + 1] = holes.and_then(|holes| holes.try_into().ok()).ok_or_else(fault)?;
        holes.iter().try_fold(0_u8, |total, &seeds| total.checked_add(seeds)).ok_or_else(fault)?;
        Ok(Board { holes, side }.into())
    }

    fn write(&self, board: &Board) -> String {
        let rows = board.rows().map(|row| row.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
        format!("{} {}", rows.join("/"), if board.side == Side::First { 'S' } else { 'N' })
    }

    fn write_move(&self, _board: &Board, pit: usize) -> String {
        (pit + 1).to_string()
    }
}

/// The lead in stored seeds.
pub struct Stores;

impl Evaluator<Kalah> for Stores {
    fn evaluate(&self, _game: &Kalah, board: &Board) -> Score {
        let [own, other] = board.rows().map(|row| i32::from(row[STORE]));
        Score::new(own - other)
    }

    /// Moves that earn another go first, and those nearer the store before the rest.
    fn priorities(&self, _game: &Kalah, board: &Board) -> impl Fn(usize) -> Priority {
        |pit| match (pit + usize::from(board.holes[pit])) % LAP {
            STORE => Priority::urgent(pit as i16),
            _ => Priority::normal(100 * pit as i16),
        }
    }
}
