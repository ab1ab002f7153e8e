//! What is known of perfect play: which moves lose at once, how soon anyone can win, and who can win at all.
//!
//! The replies that keep a player from winning are the claimeven, baseinverse and odd threat of Allis, "A knowledge-based approach
//! of Connect-Four", 1988.

use plylab_core::{Depth, Evaluator, Game, MoveList, Priority, Score, Solvable, Solving, Window};

use super::rules::{ConnectFour, ConnectFourPosition as Position, push_cells};
use super::word::Word;

/// With more stones than this a position is hardly ever its own mirror image, so nobody looks.
const MIRRORED_STONES: u8 = 12;

impl<W: Word> ConnectFour<W> {
    /// What a win is worth to whoever makes the move that is `plies` from `position`; 0 if the board is full by then.
    #[inline(always)]
    fn win_after(&self, position: &Position<W>, plies: i32) -> i32 {
        let (stones, size) = (i32::from(position.stones) + plies, i32::from(self.board.size()));
        if stones > size { 0 } else { (size + 1) / 2 + 1 - (stones + 1) / 2 }
    }

    /// The moves after which the opponent cannot win at once.
    #[inline(always)]
    fn safe_cells(&self, position: &Position<W>) -> W {
        let playable = self.board.playable(position.occupied());
        let blocks = playable & position.opponent_threats;
        let candidates = match blocks.count() {
            0 => playable,
            1 => blocks,
            _ => W::ZERO,
        };
        candidates & !(position.opponent_threats >> 1)
    }

    /// The most that the side to move can score if its opponent only ever follows: on top of each move, or on another
    /// playable cell where the top is not its to claim. That takes an even number of cells left to play. With an odd
    /// number the follower needs a threat on the other rows, which takes an odd number out of play above it.
    #[inline(always)]
    fn ceiling_when_followed(&self, position: &Position<W>) -> Option<i32> {
        let (board, occupied) = (&self.board, position.occupied());
        let distant = board.cells & !occupied & !board.above(occupied);
        let mut claimed = board.followers_rows & distant;
        if (board.size() - position.stones) % 2 == 1 {
            let odd_threats = position.opponent_threats & distant & !claimed;
            if odd_threats == W::ZERO {
                return None;
            }
            claimed = claimed ^ (board.column(board.column_of(odd_threats.lowest())) & distant);
        }
        // Nothing above a threat that the follower is sure of gets played.
        let threats = position.opponent_threats & claimed;
        let open = board.below_lowest(threats) & !occupied;
        if board.lines(position.mover | (open & !claimed)) != W::ZERO {
            return None;
        }
        let wins = threats != W::ZERO || board.lines(position.opponent | claimed) != W::ZERO;
        // It wins at the latest when all else is filled, and the leader has had to play under a threat.
        let plies = open.count() - ((board.below_lowest(threats) + board.bottom_row) & board.cells).count();
        Some(if wins { -self.win_after(position, plies + 2 * i32::from(threats != W::ZERO)) } else { 0 })
    }
}

impl<W: Word> Solvable for ConnectFour<W> {
    const MOST_PLIES: Depth = Depth::new(49);

    #[inline(always)]
    fn final_score(&self, position: &Position<W>) -> Option<Score> {
        self.outcome(position).map(|_| Score::new(if position.lost { -self.win_after(position, 0) } else { 0 }))
    }

    #[inline(always)]
    fn plies_left(&self, position: &Position<W>) -> Depth {
        Depth::new(self.board.size() - position.stones)
    }

    #[inline(always)]
    fn worthwhile_moves(&self, position: &Position<W>, moves: &mut MoveList<u8>) {
        let board = &self.board;
        let playable = if position.lost { W::ZERO } else { board.playable(position.occupied()) };
        let mut cells = [playable & position.mover_threats, playable & self.safe_cells(position)]
            .into_iter()
            .find(|&cells| cells != W::ZERO)
            .unwrap_or(playable);
        if position.stones <= MIRRORED_STONES
            && board.is_symmetric(position.mover)
            && board.is_symmetric(position.opponent)
        {
            cells = cells & board.left_half;
        }
        push_cells(cells, moves);
    }

    #[inline(always)]
    fn final_bound(&self, position: &Position<W>, window: Window, _entered: &mut u64) -> Option<Score> {
        let (board, &Position { mover, opponent, .. }) = (&self.board, position);
        if position.mover_threats.meets(board.playable(position.occupied())) {
            return Some(Score::new(self.win_after(position, 1)));
        }
        if self.safe_cells(position) == W::ZERO {
            return Some(Score::new(-self.win_after(position, 2)));
        }
        let (alpha, beta) = (window.alpha.points(), window.beta.points());
        let (least, most) = (-self.win_after(position, 4), self.win_after(position, 3));
        if most <= alpha || least >= beta {
            return Some(Score::new(if most <= alpha { most } else { least }));
        }
        let ceiling = self
            .ceiling_when_followed(position)
            .or_else(|| (alpha >= 0 && board.lines(board.cells & !opponent) == W::ZERO).then_some(0));
        let floor = || (beta <= 0 && board.lines(board.cells & !mover) == W::ZERO).then_some(0);
        ceiling.filter(|&ceiling| ceiling <= alpha).or_else(floor).map(Score::new)
    }
}

const THREAT: i32 = 700;
/// A threat that must be blocked at once leaves the opponent one move.
const FORCING: i32 = 400;
/// For a draw that following secures, and for each point of a win.
const CERTAINTY: i32 = 3_000;
const CERTAIN_POINT: i32 = 1_000;
/// Playing under one's own threat lets the opponent block it.
const UNDER_OWN_THREAT: i32 = -2_000;
const WINNING: i32 = 15_000;

/// The order in which a solver tries Connect Four's moves: by the threats that they make. It evaluates nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct ConnectFourSolver;

impl<W: Word> Evaluator<Solving<ConnectFour<W>>> for ConnectFourSolver {
    #[inline(always)]
    fn evaluate(&self, _game: &Solving<ConnectFour<W>>, _position: &Position<W>) -> Score {
        Score::ZERO
    }

    #[inline(always)]
    fn priorities(
        &self,
        Solving { game, .. }: &Solving<ConnectFour<W>>,
        position: &Position<W>,
    ) -> impl Fn(u8) -> Priority {
        let board = &game.board;
        #[inline(always)]
        move |index| {
            let (child, place) = (game.play(position, index), W::ONE << index);
            let threats = child.opponent_threats;
            let holds = game.ceiling_when_followed(&child);
            // A threat above one of the opponent's is never reached.
            let merit = THREAT * (threats & !((child.mover_threats & !threats) << 1)).count()
                + FORCING * i32::from(threats.meets(board.playable(child.occupied())))
                + holds.map_or(0, |ceiling| CERTAINTY - CERTAIN_POINT * ceiling)
                + UNDER_OWN_THREAT * i32::from(position.mover_threats.meets(place << 1))
                + i32::from(board.appeal[usize::from(index) % board.appeal.len()])
                + WINNING * i32::from(game.safe_cells(&child) == W::ZERO);
            Priority::normal(merit.clamp(-32000, 32000) as i16)
        }
    }
}
