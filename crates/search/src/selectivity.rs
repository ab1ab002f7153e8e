//! Pruning that gives up the exact value: null moves and late-move reductions.
//!
//! Donninger, "Null move and deep search", 1993. Both are kept plain, with fixed reductions, so that what an
//! experiment measures is the idea and not one engine's tuning.

use plylab_core::{Depth, Evaluator, Game, Score, Window};

use crate::heuristics::NO_CODE;
use crate::ordering::Candidate;
use crate::worker::Searcher;
use crate::{Expect, Frame, Meter, Stopped};

const NULL_MOVE_REDUCTION: u8 = 2;
/// Moves with this many elders are late.
const LATE: usize = 3;
/// Both need a ply or two below them to catch what they would otherwise miss.
const LEAST_DEPTH: Depth = Depth::new(3);

impl<G: Game, E: Evaluator<G>, M: Meter> Searcher<'_, G, E, M> {
    /// The score of a shallower search, if it fails high even though the side to move passes: a real move surely would.
    #[inline(never)]
    pub(crate) fn null_move_cutoff(
        &mut self,
        position: &G::Position,
        frame: Frame,
        window: Window,
    ) -> Result<Option<Score>, Stopped> {
        // No move led to the root or to the position after a null move, and neither may pass.
        let applies =
            frame.previous != NO_CODE && frame.depth >= LEAST_DEPTH && window.is_null() && !window.beta.is_decisive();
        let Some(passed) = self.game.null_move(position).filter(|_| applies) else { return Ok(None) };
        let next = Frame {
            depth: frame.depth.less(1 + NULL_MOVE_REDUCTION),
            ply: frame.ply + 1,
            expect: Expect::All,
            previous: NO_CODE,
        };
        let score = -self.visit(&passed, next, window.across(true), None)?;
        // A win that begins with a pass is no proof of one.
        Ok((score >= window.beta).then_some(if score.is_decisive() { window.beta } else { score }))
    }

    /// Whether a move is first searched one ply shallower: it is late, nothing speaks for it, and no check or capture
    /// is pending before or after it.
    #[inline(always)]
    pub(crate) fn is_reduced(
        &self,
        (position, child): (&G::Position, &G::Position),
        frame: Frame,
        candidate: Candidate<G::Move>,
    ) -> bool {
        self.settings.reductions
            && frame.depth >= LEAST_DEPTH
            && candidate.elders >= LATE
            && candidate.is_ordinary
            && self.game.may_stand_pat(position)
            && self.game.may_stand_pat(child)
    }
}
