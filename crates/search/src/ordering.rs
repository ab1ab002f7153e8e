//! The order in which a node tries its moves: the table's move, urgent moves, killers, the rest by history and the
//! game's priority, and poor moves last. Ties keep the natural order.

use arrayvec::ArrayVec;
use plylab_core::{Evaluator, Game, MAX_MOVES, MoveList, Priority, Side};

use crate::heuristics::Code;
use crate::worker::Searcher;
use crate::{Expect, Frame, Meter, MoveIndex};

/// From the top: a move's class, its merit within the class, and its index inverted. Ranks differ within a node, and
/// the highest goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(u32);

#[derive(Clone, Copy)]
enum Class {
    Poor = 1,
    Normal,
    Killer,
    Urgent,
    Table,
}

impl Rank {
    const MERIT_BITS: u32 = 20;

    #[inline(always)]
    fn new(class: Class, merit: i32, index: MoveIndex) -> Self {
        let merit = (merit + (1 << (Self::MERIT_BITS - 1))) as u32;
        Self(((class as u32) << Self::MERIT_BITS | merit) << 8 | u32::from(!index))
    }

    #[inline(always)]
    fn index(self) -> MoveIndex {
        !(self.0 as u8)
    }
}

/// A node's moves, handed out best first. Most nodes that cut off need only one, so nothing is sorted, and nothing
/// is even ranked until the table's move has failed.
pub(crate) struct Order<Move> {
    pub moves: MoveList<Move>,
    /// In the order of `moves`; empty until they are ranked.
    ranks: ArrayVec<Rank, MAX_MOVES>,
    table_move: Option<MoveIndex>,
    /// The rank of the move handed out last.
    last: Rank,
    /// How many have been handed out.
    pub tried: usize,
}

impl<Move> Order<Move> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { moves: MoveList::new(), ranks: ArrayVec::new(), table_move: None, last: Rank(u32::MAX), tried: 0 }
    }

    /// Puts the table's move first. It can lie outside the list only if two positions share a key.
    #[inline(always)]
    pub fn lead_with(&mut self, table_move: Option<MoveIndex>) {
        self.table_move = table_move.filter(|&index| usize::from(index) < self.moves.len());
    }

    #[inline(always)]
    pub fn left(&self) -> usize {
        self.moves.len() - self.tried
    }

    /// Whether `index` was the first to be handed out.
    #[inline(always)]
    pub fn was_first(&self, index: MoveIndex) -> bool {
        self.tried == 1 || self.before(index).next().is_none()
    }

    /// The moves that rank above `index`.
    #[inline(always)]
    fn before(&self, index: MoveIndex) -> impl Iterator<Item = MoveIndex> {
        let own = self.ranks.get(usize::from(index));
        self.ranks.iter().filter(move |&rank| Some(rank) > own).map(|rank| rank.index())
    }
}

impl<G: Game, E: Evaluator<G>, M: Meter> Searcher<'_, G, E, M> {
    /// The next move to try. One must be left.
    #[inline(always)]
    pub(crate) fn pick(&mut self, order: &mut Order<G::Move>, position: &G::Position, frame: Frame) -> MoveIndex {
        order.tried += 1;
        if order.ranks.is_empty() {
            if order.moves.len() == 1 {
                return 0;
            }
            // An expected all-node needs every rank anyway. Taking them now keeps its order the same whether or not
            // a scheme splits it before its first move.
            if let Some(index) = order.table_move.filter(|_| order.tried == 1 && frame.expect != Expect::All) {
                order.last = Rank::new(Class::Table, 0, index);
                return index;
            }
            self.rank(order, position, frame);
        }
        // Subtraction wraps the ranks still to come above those already handed out, and keeps their order.
        let gap = order.ranks.iter().fold(0, |widest, rank| rank.0.wrapping_sub(order.last.0).max(widest));
        order.last = Rank(order.last.0.wrapping_add(gap));
        order.last.index()
    }

    #[inline(always)]
    fn rank(&mut self, order: &mut Order<G::Move>, position: &G::Position, frame: Frame) {
        let priorities = self.settings.game_order.then(|| self.evaluator.priorities(self.game, position));
        let killers = self.heuristics.killers(frame.ply);
        // Order is free where every move must be searched, so that is where workers can differ at no cost.
        let noise = if frame.expect == Expect::All { self.noise } else { 0 };
        for (&chosen, index) in order.moves.iter().zip(0..) {
            let code = self.code(position, chosen);
            let (class, merit) = match priorities.as_ref().map_or(Priority::Normal(0), |priority| priority(chosen)) {
                _ if order.table_move == Some(index) => (Class::Table, 0),
                Priority::Urgent(merit) => (Class::Urgent, merit.into()),
                Priority::Poor(merit) => (Class::Poor, merit.into()),
                Priority::Normal(_) if code == killers[0] => (Class::Killer, 1),
                Priority::Normal(_) if code == killers[1] => (Class::Killer, 0),
                Priority::Normal(merit) => {
                    let shuffle = (noise.wrapping_mul(u64::from(code) + 1) >> 48) as i32;
                    (Class::Normal, i32::from(merit) + self.heuristics.history(code) + shuffle)
                }
            };
            order.ranks.push(Rank::new(class, merit, index));
        }
    }

    /// Credits the move that proved best, at the expense of those that were ranked above it.
    #[inline(always)]
    pub(crate) fn learn(&mut self, order: &Order<G::Move>, position: &G::Position, frame: Frame, best: MoveIndex) {
        let chosen = order.moves[usize::from(best)];
        if order.moves.len() == 1 || self.is_urgent(order, position, best) {
            return;
        }
        let code = self.code(position, chosen);
        if self.settings.killers {
            self.heuristics.add_killer(frame.ply, code);
        }
        if self.settings.history {
            self.heuristics.judge(code, frame.depth, true);
            if order.tried > 1 {
                for index in order.before(best) {
                    self.heuristics.judge(self.code(position, order.moves[usize::from(index)]), frame.depth, false);
                }
            }
        }
    }

    /// Urgent moves come early without help, and would only crowd the others out of the killer slots.
    #[inline(always)]
    fn is_urgent(&self, order: &Order<G::Move>, position: &G::Position, index: MoveIndex) -> bool {
        if order.table_move != Some(index) {
            return order.ranks[usize::from(index)] >= Rank::new(Class::Urgent, i16::MIN.into(), MoveIndex::MAX);
        }
        let priority = || self.evaluator.priorities(self.game, position)(order.moves[usize::from(index)]);
        self.settings.game_order && matches!(priority(), Priority::Urgent(_))
    }

    #[inline(always)]
    fn code(&self, position: &G::Position, chosen: G::Move) -> Code {
        let is_second = self.game.side(position) == Side::Second;
        (2 * self.game.move_code(position, chosen) + usize::from(is_second)) as Code
    }
}
