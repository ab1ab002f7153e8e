//! The minimal tree of a uniform tree of width b and depth d has b^ceil(d/2) + b^floor(d/2) - 1 leaves.
//!
//! Knuth and Moore, "An analysis of alpha-beta pruning", 1975. A real game has no one width, so there b is the width
//! of the uniform tree with as many leaves, which random walks estimate (Knuth, "Estimating the efficiency of
//! backtrack programs", 1975).

use plylab_core::{Depth, Game, Random};

use super::{Measurement, YardstickError};
use crate::Tally;

const WALKS: u32 = 4096;

pub(super) fn measure<G: Game>(game: &G, root: &G::Position, depth: Depth) -> Result<Measurement, YardstickError> {
    let (width, height) = shape(game, root, depth);
    let level = |plies: u8| -> Option<u64> {
        let (max_plies, min_plies) = (u32::from(plies.div_ceil(2)), u32::from(plies / 2));
        if width.fract() == 0.0 {
            let width = width as u64;
            return width.checked_pow(max_plies)?.checked_add(width.checked_pow(min_plies)? - 1);
        }
        let count = (width.powf(max_plies.into()) + width.powf(min_plies.into()) - 1.0).round();
        (count < u64::MAX as f64).then_some(count as u64)
    };
    let nodes = (0..=height).try_fold(0u64, |sum, plies| sum.checked_add(level(plies)?));
    let size = nodes.zip(level(height)).map(|(nodes, leaves)| Tally { nodes, leaves });
    Ok(Measurement { size: size.ok_or(YardstickError::Overflow)?, value: None, width: Some(width) })
}

/// The width and height of the uniform tree that stands in for the game's. The width has four decimals, so that it
/// is whole for a uniform tree and the same on every platform.
fn shape<G: Game>(game: &G, root: &G::Position, depth: Depth) -> (f64, u8) {
    let mut random = Random::new(0);
    let (mut logarithms, mut height) = (Vec::new(), 0);
    for _ in 0..WALKS {
        let (mut position, mut plies, mut logarithm) = (root.clone(), 0, 0.0);
        while plies < depth.plies() && game.outcome(&position).is_none() {
            let moves = game.legal_moves(&position);
            logarithm += (moves.len() as f64).ln();
            position = game.play(&position, *random.pick(&moves));
            plies += 1;
        }
        logarithms.push(logarithm);
        height = height.max(plies);
    }
    // The mean of the walks' products of widths, taken in logarithms because a product can overflow.
    let largest = logarithms.iter().copied().fold(0.0, f64::max);
    let mean = logarithms.iter().map(|logarithm| (logarithm - largest).exp()).sum::<f64>() / f64::from(WALKS);
    let width = ((largest + mean.ln()) / f64::from(height.max(1))).exp();
    ((width * 1e4).round() / 1e4, height)
}
