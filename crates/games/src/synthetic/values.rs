//! How a synthetic tree deals widths and values to its nodes.

use plylab_core::{Depth, Score, mix_pair};

use super::{Node, Synthetic};

/// The most that one move adds to a value, or falls short of the best.
const MARGIN: u32 = 1000;

/// How values are dealt, and so in what order the moves come.
///
/// The last four are built from the top down, so a node's value is its minimax value at any depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SyntheticOrder {
    /// Every node's value is drawn independently.
    Random,
    /// A node's value is the sum of a draw for each move on its path, so neighbouring leaves are alike.
    Incremental,
    /// The first move is always best.
    Best,
    /// Each move is better than the last, by margins so nested that alpha-beta prunes nothing.
    Worst,
    /// The first move is best with this chance, and otherwise any other is.
    Biased(f64),
    /// The first move is best 70% of the time, and the best is among the first quarter 90% of the time: Marsland and
    /// Campbell's strongly ordered trees.
    Strong,
}

/// What a node draws a number for. Moves use their own numbers, which are lower.
#[derive(Clone, Copy)]
enum Purpose {
    Width = 1,
    Value,
    Tie,
    Transposition,
    IsFirstBest,
    Best,
}

impl Node {
    #[inline(always)]
    fn draw(self, purpose: Purpose, index: u8) -> u64 {
        mix_pair(self.hash, (purpose as u64) << 8 | u64::from(index))
    }

    /// A number below `bound`.
    #[inline(always)]
    fn below(self, purpose: Purpose, index: u8, bound: u32) -> u32 {
        ((u128::from(self.draw(purpose, index)) * u128::from(bound)) >> 64) as u32
    }

    /// A number from 0 up to 1.
    #[inline(always)]
    fn fraction(self, purpose: Purpose, index: u8) -> f64 {
        (self.draw(purpose, index) >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl Synthetic {
    /// The deepest tree of this `width` for which scores are fine enough to keep the worst order.
    pub fn worst_order_height(width: u8) -> Depth {
        let fits = |depth: &Depth| Self::worst_step(width, depth.plies() - 1) > 0;
        Depth::ONE.through(Depth::MAX).take_while(fits).last().unwrap_or(Depth::ONE)
    }

    /// The step between the values of siblings. All the siblings two plies down must fit within it: then no bound
    /// from above is ever reached.
    #[inline(always)]
    fn worst_step(width: u8, ply: u8) -> i32 {
        i32::from(width).checked_pow(u32::from(ply / 2) + 1).map_or(0, |parts| Score::MAX_POINTS / 2 / parts)
    }

    #[inline(always)]
    pub(super) fn width_of(&self, node: Node) -> u8 {
        self.least_width + node.below(Purpose::Width, 0, u32::from(self.width - self.least_width) + 1) as u8
    }

    #[inline(always)]
    pub(super) fn transposes(&self, node: Node, index: u8) -> bool {
        node.fraction(Purpose::Transposition, index) < self.transpositions
    }

    /// The child `index` of a node at `ply`.
    #[inline(always)]
    pub(super) fn child(&self, parent: Node, ply: u8, index: u8) -> Node {
        let is_tied = self.ties > 0.0 && parent.fraction(Purpose::Tie, index) < self.ties;
        let either_way = |reach: u32| {
            parent.below(Purpose::Value, if is_tied { 0 } else { index }, 2 * reach + 1) as i32 - reach as i32
        };
        // A child's value is the opponent's, so the higher it is, the worse the move.
        let value = match self.order {
            SyntheticOrder::Random => either_way(Score::MAX_POINTS as u32),
            SyntheticOrder::Incremental => -parent.value + either_way(MARGIN),
            _ if is_tied || index == self.best_move(parent) => -parent.value,
            SyntheticOrder::Worst => {
                -parent.value + i32::from(self.best_move(parent) - index) * Self::worst_step(self.width, ply)
            }
            _ => -parent.value + 1 + parent.below(Purpose::Value, index, MARGIN) as i32,
        };
        Node { hash: mix_pair(parent.hash, index.into()), value: value.clamp(-Score::MAX_POINTS, Score::MAX_POINTS) }
    }

    /// In a tree that is built from the top down.
    #[inline(always)]
    fn best_move(&self, node: Node) -> u8 {
        let (width, luck) = (self.width_of(node), node.fraction(Purpose::IsFirstBest, 0));
        let quarter = width.div_ceil(4);
        // If a narrow node has no move in the range, the one before it stands in.
        let (from, to) = match self.order {
            SyntheticOrder::Worst => (width - 1, width),
            SyntheticOrder::Biased(chance) if luck >= chance => (1, width),
            SyntheticOrder::Strong if luck >= 0.9 => (quarter, width),
            SyntheticOrder::Strong if luck >= 0.7 => (1, quarter),
            _ => (0, 1),
        };
        (from + node.below(Purpose::Best, 0, (to - from).into()) as u8).min(to - 1)
    }
}
