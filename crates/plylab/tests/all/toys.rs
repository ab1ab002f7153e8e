//! Small games that do what the real ones seldom do.

use plylab::core::{
    Evaluator, Game, MoveList, Notation, NotationError, Outcome, Priority, Record, Score, Side, mix, mix_pair,
};

/// Gives both toys the plainest notation: a position is a number, and so is a move.
macro_rules! numbered {
    ($game:ty) => {
        impl Notation for $game {
            fn start(&self) -> Option<u64> {
                None
            }

            fn read(&self, text: &str) -> Result<Record<u64>, NotationError> {
                text.parse::<u64>().map(Record::from).map_err(|error| NotationError::new(error.to_string()))
            }

            fn write(&self, position: &u64) -> String {
                position.to_string()
            }

            fn write_move(&self, _position: &u64, chosen: u64) -> String {
                chosen.to_string()
            }
        }
    };
}

/// Take one to three stones; whoever takes the last wins. A position is twice the pile, plus the side to move.
pub struct Pile;

impl Game for Pile {
    type Position = u64;
    type Move = u64;

    const MOVE_CODES: usize = 4;

    fn side(&self, position: &u64) -> Side {
        [Side::First, Side::Second][*position as usize % 2]
    }

    fn moves(&self, position: &u64, moves: &mut MoveList<u64>) {
        moves.extend(1..=3.min(position / 2));
    }

    fn play(&self, position: &u64, taken: u64) -> u64 {
        (position - 2 * taken) ^ 1
    }

    fn outcome(&self, position: &u64) -> Option<Outcome> {
        (*position < 2).then_some(Outcome::Loss)
    }

    fn key(&self, position: &u64, _plies: u8) -> u64 {
        mix(*position)
    }

    fn move_code(&self, _position: &u64, taken: u64) -> usize {
        taken as usize
    }
}

numbered!(Pile);

/// A random graph of a few rooms. Positions recur at every depth, players move twice, values tie, games end early in
/// every way, and some moves are noisy.
#[derive(Clone, Copy, Debug)]
pub struct Maze {
    pub seed: u64,
    pub rooms: u64,
    pub widest: u64,
    /// Evaluations lie within this of zero.
    pub spread: u64,
    pub quiescence: bool,
}

impl Maze {
    fn draw(&self, room: u64, purpose: u64, bound: u64) -> u64 {
        mix_pair(mix_pair(self.seed, room), purpose) % bound
    }

    fn points(&self, room: u64) -> Score {
        Score::new(self.draw(room, 0, 2 * self.spread + 1) as i32 - self.spread as i32)
    }

    /// Noisy moves lead to much lower rooms, so quiescence soon ends.
    fn noisy(&self, room: u64) -> impl Iterator<Item = u64> {
        self.legal_moves(&room).into_iter().filter(move |&door| self.play(&room, door) < room / 2)
    }
}

impl Game for Maze {
    type Position = u64;
    type Move = u64;

    const MOVE_CODES: usize = 16;

    fn side(&self, room: &u64) -> Side {
        [Side::First, Side::Second][self.draw(*room, 1, 2) as usize]
    }

    fn moves(&self, room: &u64, moves: &mut MoveList<u64>) {
        if self.outcome(room).is_none() {
            moves.extend(0..=self.draw(*room, 2, self.widest));
        }
    }

    fn play(&self, room: &u64, door: u64) -> u64 {
        self.draw(*room, 10 + door, self.rooms)
    }

    fn outcome(&self, room: &u64) -> Option<Outcome> {
        [Outcome::Win, Outcome::Loss, Outcome::Points(self.points(*room))]
            .get(self.draw(*room, 3, 30) as usize)
            .copied()
    }

    fn key(&self, room: &u64, _plies: u8) -> u64 {
        mix(*room)
    }

    fn move_code(&self, _room: &u64, door: u64) -> usize {
        door as usize
    }

    fn has_quiescence(&self) -> bool {
        self.quiescence
    }

    fn may_stand_pat(&self, room: &u64) -> bool {
        self.draw(*room, 4, 3) > 0 || self.noisy(*room).next().is_none()
    }

    fn noisy_moves(&self, room: &u64, moves: &mut MoveList<u64>) {
        moves.extend(self.noisy(*room));
    }
}

impl Evaluator<Maze> for Maze {
    fn evaluate(&self, _game: &Maze, room: &u64) -> Score {
        self.points(*room)
    }

    fn priorities(&self, _game: &Maze, room: &u64) -> impl Fn(u64) -> Priority {
        move |door| {
            let merit = [i16::MIN, 0, 7, i16::MAX][self.draw(*room, 100 + door, 4) as usize];
            [Priority::urgent, Priority::normal, Priority::normal, Priority::poor]
                [self.draw(*room, 200 + door, 4) as usize](merit)
        }
    }
}

numbered!(Maze);

impl Maze {
    /// The value by the definition alone: no window, and none of the product's code.
    pub fn oracle(&self, room: u64, depth: u8, ply: u8) -> Score {
        if let Some(outcome) = self.outcome(&room) {
            return outcome.score(ply);
        }
        let worth = |door| self.oracle_of_move(room, door, depth, ply);
        let best = match depth {
            1.. => self.legal_moves(&room).into_iter().map(worth).max(),
            0 if self.quiescence => {
                self.noisy(room).map(worth).chain(self.may_stand_pat(&room).then(|| self.points(room))).max()
            }
            0 => Some(self.points(room)),
        };
        best.unwrap()
    }

    pub fn oracle_of_move(&self, room: u64, door: u64, depth: u8, ply: u8) -> Score {
        let next = self.play(&room, door);
        let score = self.oracle(next, depth.saturating_sub(1), ply + 1);
        if self.side(&next) == self.side(&room) { score } else { -score }
    }
}
