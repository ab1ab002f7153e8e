//! A record of every node of a small search.

use plylab_core::{Depth, Score, Window};

use crate::MoveIndex;

/// One entry to a position. A trace lists them as they end, so a node's children come just before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visit {
    /// Plies from the root.
    pub ply: u8,
    /// Plies to the horizon; at the root, the iteration.
    pub depth: Depth,
    /// The move that led here; none at the root or after a null move.
    pub index: Option<MoveIndex>,
    /// The window on entry, for the side to move here.
    pub window: Window,
    /// The result, for the side to move here.
    pub score: Score,
}
