//! Moves and positions in Portable Draughts Notation (PDN).

use plylab_core::{Game, Notation, NotationError, Record};

use super::board::{CheckersPosition, number};
use super::records;
use super::rules::{Checkers, CheckersMove};

impl Notation for Checkers {
    fn start(&self) -> Option<CheckersPosition> {
        Some(CheckersPosition::START)
    }

    /// Reads a FEN, bare or in its tag, or moves. These are played from the tag's position, or else from the start.
    fn read(&self, text: &str) -> Result<Record<CheckersPosition>, NotationError> {
        let (position, moves) = records::read(text).map_err(NotationError::new)?;
        self.read_line(position, moves).map(Record::from)
    }

    fn write(&self, position: &CheckersPosition) -> String {
        records::write_fen(position)
    }

    fn write_move(&self, _position: &CheckersPosition, chosen: CheckersMove) -> String {
        let squares: Vec<String> = numbered_route(chosen).iter().map(u8::to_string).collect();
        squares.join(if chosen.captured() == 0 { "-" } else { "x" })
    }

    /// Reads a whole route, or its two ends. Either separator will do, since older books write captures with `-`.
    fn read_move(&self, position: &CheckersPosition, text: &str) -> Result<CheckersMove, NotationError> {
        let refusal = |cause: &str| NotationError::new(format!("`{text}` {cause}"));
        let spell = |moves: &[CheckersMove], separator| {
            moves.iter().map(|&chosen| self.write_move(position, chosen)).collect::<Vec<_>>().join(separator)
        };
        let squares = text.trim().trim_end_matches(['!', '?']).split(['-', 'x', 'X']).map(str::parse);
        let squares: Vec<u8> =
            squares.collect::<Result<_, _>>().map_err(|_| refusal("is not a move such as 9-13 or 2x9x18"))?;
        let legal = self.legal_moves(position);
        let mut fitting = legal.clone();
        fitting.retain(|chosen| squares == numbered_route(*chosen) || squares == [chosen.from, chosen.to].map(number));
        match fitting[..] {
            [only] => Ok(only),
            [] if legal.is_empty() => Err(refusal("comes after the end of the game")),
            [] => Err(refusal(&format!("is not one of the legal moves ({})", spell(&legal, " ")))),
            _ => Err(refusal(&format!("is ambiguous: write {}", spell(&fitting, " or ")))),
        }
    }
}

fn numbered_route(chosen: CheckersMove) -> Vec<u8> {
    chosen.route().into_iter().map(number).collect()
}
