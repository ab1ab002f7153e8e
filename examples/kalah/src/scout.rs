//! A sequential searcher: SCOUT tests whether each later move beats the best so far, and only then asks by how much.
//!
//! Pearl, "Asymptotic properties of minimax trees and game-searching procedures", 1980.

use plylab::core::{Depth, Score, Window};
use plylab::search::{Node, Routine, Stopped};
use plylab::{AlgorithmKind, Method};

pub const SCOUT: AlgorithmKind =
    AlgorithmKind { name: "scout", about: "Pearl's SCOUT", read: |options| Method::exact(options, || Scout) };

struct Scout;

impl Routine for Scout {
    /// A null window makes this Pearl's TEST, and the full one his EVAL.
    fn search(&mut self, node: &mut dyn Node, depth: Depth, window: Window) -> Result<Score, Stopped> {
        let (mut best, below) = (-Score::INFINITY, depth.less(1));
        for (elders, index) in node.ranked_moves().into_iter().enumerate() {
            if window.is_null() || elders == 0 || node.search(self, index, below, Window::above(best))? > best {
                best = best.max(node.search(self, index, below, window)?);
            }
            if best >= window.beta {
                break;
            }
        }
        Ok(best)
    }
}
