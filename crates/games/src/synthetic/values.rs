//! How a synthetic tree deals values to its nodes.

use plylab_core::{Depth, Score, mix, mix_pair};

use super::{Node, Synthetic};

/// The most by which a move of an ordered tree is worse than the best.
const MARGIN: u32 = 1000;

/// How values are dealt, and so in what order the moves come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SyntheticOrder {
    /// Every node's value is drawn independently, so the order is random.
    Random,
    /// The first move is always best, and a node's value is its minimax value at any depth.
    Best,
    /// Each move is better than the last, by margins so nested that alpha-beta prunes nothing.
    Worst,
}

/// A number below `bound`, from the high bits of `hash`.
#[inline(always)]
fn below(hash: u64, bound: u32) -> u32 {
    ((u128::from(hash) * u128::from(bound)) >> 64) as u32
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

    /// The child `index` of a node at `ply`.
    #[inline(always)]
    pub(super) fn child(&self, parent: Node, ply: u8, index: u8) -> Node {
        let hash = mix_pair(parent.hash, index.into());
        let draw = mix(hash);
        // A child's value is the opponent's, so the higher it is, the worse the move.
        let value = match self.order {
            SyntheticOrder::Random => below(draw, 2 * Score::MAX_POINTS as u32 + 1) as i32 - Score::MAX_POINTS,
            SyntheticOrder::Best if index == 0 => -parent.value,
            SyntheticOrder::Best => -parent.value + 1 + below(draw, MARGIN) as i32,
            SyntheticOrder::Worst => {
                -parent.value + i32::from(self.width - 1 - index) * Self::worst_step(self.width, ply)
            }
        };
        Node { hash, value: value.clamp(-Score::MAX_POINTS, Score::MAX_POINTS) }
    }
}
