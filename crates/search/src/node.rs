//! The node routine: probe, order, loop, store. Every searcher but the textbook ones runs on it.
//!
//! Marsland and Campbell, "Parallel search of strongly ordered game trees", 1982, for the principal variation search;
//! Fishburn, "Analysis of speedup in distributed algorithms", 1981, for failing soft.

use multiversion::multiversion;
use plylab_core::{Depth, Evaluator, Game, QUIESCENCE_PLIES, Score, Window};

use crate::ordering::Order;
use crate::quiescence::horizon_value;
use crate::table::Bounds;
use crate::worker::Searcher;
use crate::{Meter, MoveIndex, Stopped, Work};

/// With no more moves than this, a node fetches all its children's buckets even if it expects to need only one.
const FEW_MOVES: usize = 10;

/// What a node would be if the moves were perfectly ordered (Knuth and Moore's types 1, 2 and 3).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// On the principal variation.
    Pv,
    /// Its first move cuts off.
    Cut,
    /// All its moves fail low.
    All,
}

/// Where a node stands in the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Plies to the horizon.
    pub depth: Depth,
    /// Plies from the root.
    pub ply: u8,
    /// What the node is expected to be.
    pub expect: Expect,
}

impl Frame {
    /// The frame of the child that has `elders` siblings before it.
    #[inline(always)]
    fn child(self, elders: usize) -> Self {
        let expect = match self.expect {
            Expect::Pv if elders == 0 => Expect::Pv,
            // Once two moves have failed to cut off, the rest are more likely to fail too.
            Expect::Cut if elders < 2 => Expect::All,
            _ => Expect::Cut,
        };
        Self { depth: self.depth.less(1), ply: self.ply + 1, expect }
    }
}

/// The best of a node's moves so far.
#[derive(Clone, Copy)]
pub(crate) struct Best {
    pub score: Score,
    /// The move that raised alpha last.
    pub index: Option<MoveIndex>,
    /// The node's window, with alpha raised.
    pub window: Window,
}

impl Best {
    /// Takes in the result of a move, and says whether it raised alpha.
    #[inline(always)]
    pub fn offer(&mut self, index: MoveIndex, score: Score) -> bool {
        self.score = self.score.max(score);
        let raises_alpha = score > self.window.alpha;
        if raises_alpha {
            self.index = Some(index);
            self.window.alpha = score;
        }
        raises_alpha
    }

    #[inline(always)]
    pub fn cuts_off(&self) -> bool {
        self.score >= self.window.beta
    }
}

/// The one function that is compiled for each CPU level. All that it calls is inlined into it.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn interior<G: Game, E: Evaluator<G>, M: Meter>(
    searcher: &mut Searcher<'_, G, E, M>,
    position: &G::Position,
    frame: Frame,
    window: Window,
) -> Result<Score, Stopped> {
    searcher.interior(position, frame, window)
}

impl<G: Game, E: Evaluator<G>, M: Meter> Searcher<'_, G, E, M> {
    /// The value of `position` if it lies within `window`, or else a bound on it.
    #[inline(always)]
    pub(crate) fn visit(&mut self, position: &G::Position, frame: Frame, window: Window) -> Result<Score, Stopped> {
        self.variations.clear(frame.ply);
        let outcome = self.game.outcome(position);
        if outcome.is_none() && frame.depth > Depth::ZERO {
            return interior(self, position, frame, window);
        }
        self.counters.count_leaf();
        self.meter.spend(Work::Evaluation);
        match outcome {
            Some(outcome) => Ok(outcome.score(frame.ply)),
            None => horizon_value((self.game, self.evaluator), self, position, frame.ply, window),
        }
    }

    #[inline(always)]
    fn interior(&mut self, position: &G::Position, frame: Frame, window: Window) -> Result<Score, Stopped> {
        let key = key_at(self.game, position, frame.depth);
        if let Some(table) = self.table {
            table.prefetch(key);
        }
        // The moves come before the probe, to be generated while the bucket is on its way.
        let mut order = Order::new();
        self.game.moves(position, &mut order.moves);
        if let Some(table) = self.table.filter(|_| frame.depth > Depth::ONE) {
            // A probe waits on memory for longer than all the rest of a node takes, so the children's buckets are
            // sent for now: if all will be needed, or if they are so few that guessing wrong costs little.
            if frame.expect != Expect::Cut || order.moves.len() <= FEW_MOVES {
                for &chosen in &order.moves {
                    table.prefetch(key_at(self.game, &self.game.play(position, chosen), frame.depth.less(1)));
                }
            }
        }
        self.meter.spend(Work::Interior);
        self.poll()?;
        self.counters.nodes += 1;

        let mut table_move = None;
        if let Some(table) = self.table {
            self.meter.spend(Work::Table);
            self.counters.table_probes += 1;
            if let Some(found) = table.probe(key, frame.depth, self.settings.graft) {
                self.counters.table_hits += 1;
                // The root is always searched: its move must come with its value.
                let answer = found.bounds.map(|bound| bound.from_root(frame.ply)).answer(window);
                if let Some(score) = answer.filter(|_| self.settings.table && frame.ply > 0) {
                    self.counters.table_cutoffs += 1;
                    return Ok(score);
                }
                table_move = found.best.filter(|_| self.settings.table_move);
            }
        }
        order.lead_with(table_move);

        let best = self.search_moves(&mut order, position, frame, window)?;

        match best.index {
            Some(index) if best.cuts_off() => self.counters.count_cutoff(frame.ply, order.was_first(index)),
            Some(_) => self.counters.pv_nodes += 1,
            None => self.counters.all_nodes += 1,
        }
        let bounds = Bounds::proved(best.score, window).map(|bound| bound.from_node(frame.ply));
        if let Some(index) = best.index {
            self.learn(&order, position, frame, index);
            if let Some(choices) = &mut self.choices {
                choices.keep(key, frame.depth, bounds.lower, index);
            }
        }
        if let Some(table) = self.table {
            self.meter.synchronise();
            table.store(key, frame.depth, bounds, best.index.or(table_move));
        }
        Ok(best.score)
    }

    /// Searches moves until one cuts off, or until the scheme wants the rest shared out.
    #[inline(always)]
    fn search_moves(
        &mut self,
        order: &mut Order<G::Move>,
        position: &G::Position,
        frame: Frame,
        window: Window,
    ) -> Result<Best, Stopped> {
        let keeps_line = !window.is_null() || frame.ply == 0;
        let mut best = Best { score: -Score::INFINITY, index: None, window };
        while order.left() > 0 && !best.cuts_off() {
            let elders = order.tried;
            if frame.depth.plies() >= self.split_depth && order.left() > 1 && self.wants_split(frame, elders) {
                return self.split(order, position, frame, best);
            }
            let index = self.pick(order, position, frame);
            let chosen = order.moves[usize::from(index)];
            let score = self.search_move(position, frame, (chosen, elders), best.window, |_| Ok(best.window.alpha))?;
            if best.offer(index, score) && keeps_line {
                self.variations.extend(frame.ply, index);
            }
        }
        Ok(best)
    }

    /// Searches a move that has `elders` siblings before it: first with a null window, if it is not the eldest, and
    /// again if that shows it to be better. At a split point alpha may have risen meanwhile, so `latest_alpha` is
    /// asked before the costly second search.
    #[inline(always)]
    pub(crate) fn search_move(
        &mut self,
        position: &G::Position,
        frame: Frame,
        (chosen, elders): (G::Move, usize),
        mut window: Window,
        latest_alpha: impl Fn(&Self) -> Result<Score, Stopped>,
    ) -> Result<Score, Stopped> {
        let child = self.game.play(position, chosen);
        let turn_passes = self.game.turn_passes(position, &child);
        let mut next = frame.child(elders);
        // A leaf costs the same whatever its window, so to scout it could only mean a second visit.
        let scouts = self.settings.scout && elders > 0 && next.depth > Depth::ZERO;
        let mut probe = if scouts { Window::above(window.alpha) } else { window };
        loop {
            let score = self.visit(&child, next, probe.across(turn_passes))?.across(turn_passes);
            if probe.beta == window.beta || !window.contains(score) {
                return Ok(score);
            }
            self.counters.re_searches += 1;
            window.alpha = latest_alpha(self)?;
            (probe, next.expect) = if score > window.alpha {
                // The value is known to reach `score`; the window must still hold it, or the line would be lost.
                (Window { alpha: score.plus(-1), ..window }, Expect::Pv)
            } else {
                (Window::above(window.alpha), Expect::Cut)
            };
        }
    }
}

/// The key of `position` for a search to `depth` and the quiescence below it.
#[inline(always)]
pub(crate) fn key_at<G: Game>(game: &G, position: &G::Position, depth: Depth) -> u64 {
    game.key(position, depth.plies() + if game.has_quiescence() { QUIESCENCE_PLIES } else { 0 })
}
