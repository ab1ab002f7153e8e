//! The Young Brothers Wait Concept: at any node, once the eldest brother has been searched, the younger ones are open
//! to theft. A master whose brothers are all taken helps the workers who took them, and a cutoff aborts them.
//!
//! Feldmann, Monien, Mysliwietz and Vornberger, "Distributed game-tree search", 1989. Not waiting at all-nodes, and
//! waiting longer at cut nodes, is the YBWC* of Feldmann, "Game tree search on massively parallel systems", 1993.

use std::sync::Arc;

use plylab_core::{Depth, NameError, Options};
use plylab_search::{Expect, Machine, Scheme, Settings, Signal, SplitPoint, Splitting, Stopped, Unsplit, Worker};

use super::stealing::Stealing;
use super::{read_depth, read_split_depth};
use crate::Method;

/// Fewer workers than this find enough to do in larger pieces, which cost less to share.
const MANY_WORKERS: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub splitting: Splitting,
    /// Below this depth a worker splits only if it has nothing else on offer.
    pub eager_depth: Depth,
    /// The fewest leaves, by estimate, that repay a split on [`MANY_WORKERS`] or more.
    pub grain: usize,
    /// The elders that an expected all-node waits for.
    pub all_elders: usize,
    /// The elders that an expected cut node waits for.
    pub cut_elders: usize,
    pub victims: usize,
    pub weighs_confidence: bool,
}

pub(crate) struct Ybwc {
    rules: Rules,
    least_leaves: usize,
    stealing: Stealing,
}

impl Ybwc {
    pub fn read(options: &mut Options) -> Result<Method, NameError> {
        let plain = Self::read_plain(options)?;
        let passes_alpha = options.flag("pass_alpha", true, "restart running helpers when alpha rises")?;
        let history_depth =
            read_depth(options, "history_depth", 4, "from this depth up, helpers start from the master's history")?;
        let rules = Rules {
            splitting: Splitting { passes_alpha, history_depth, ..plain.splitting },
            all_elders: options
                .flag("wait_at_all_nodes", false, "expected all-nodes wait for their eldest too")?
                .into(),
            cut_elders: options.number(
                "cut_elders",
                3,
                1..=255,
                "the moves that a deep expected cut node waits for",
            )?,
            victims: options.number(
                "victims",
                Signal::SURVEY,
                1..=Signal::SURVEY,
                "the workers whose offers a thief compares",
            )?,
            weighs_confidence: options.flag(
                "confidence",
                true,
                "choose split points by confidence as well as depth",
            )?,
            ..plain
        };
        Method::parallel(options, move |workers| Self::new(rules, workers))
    }

    /// The rules with no refinement: only those that keep split points from being too small.
    pub(super) fn read_plain(options: &mut Options) -> Result<Rules, NameError> {
        // A solver's depth is its empty squares, and only the deepest of its nodes are worth a split unasked.
        let eager_depth = if Settings::read_solving(options)? { 24 } else { 6 };
        Ok(Rules {
            splitting: Splitting::from_depth(read_split_depth(options, 2)?),
            grain: options.number(
                "grain",
                24,
                0..=1_000_000,
                "the fewest leaves worth a split on 32 workers; more on fewer",
            )?,
            eager_depth: read_depth(
                options,
                "eager_depth",
                eager_depth,
                "below this depth, split only when nothing else is on offer",
            )?,
            all_elders: 1,
            cut_elders: 1,
            victims: 1,
            weighs_confidence: false,
        })
    }

    pub(super) fn new(rules: Rules, workers: usize) -> Self {
        let appeal = if rules.weighs_confidence {
            depth_and_confidence
        } else {
            |split: &SplitPoint| split.frame.depth.plies().into()
        };
        let least_leaves = rules.grain * (MANY_WORKERS / workers).max(1);
        Self { rules, least_leaves, stealing: Stealing::new(workers, rules.victims, appeal) }
    }
}

/// Deep split points hold the most work. But work at a node that may still cut off is likely to be wasted, so such a
/// node counts as two plies shallower until a few of its moves have failed.
fn depth_and_confidence(split: &SplitPoint) -> u32 {
    let is_sure = split.frame.expect != Expect::Cut || split.elders + split.settled() >= 4;
    u32::from(split.frame.depth.plies()) + 2 * u32::from(is_sure)
}

impl Scheme for Ybwc {
    fn splitting(&self) -> Option<Splitting> {
        Some(self.rules.splitting)
    }

    fn wants_split(&self, machine: &dyn Machine, Unsplit { frame, elders, left }: Unsplit) -> bool {
        let awaited = match frame.expect {
            Expect::Pv => 1,
            // A wrong guess wastes more the deeper the node is, while waiting holds up the others as much at any depth.
            Expect::Cut => self.rules.cut_elders.min(usize::from(frame.depth.less(2).plies())).max(1),
            Expect::All => self.rules.all_elders,
        };
        // What is left of a minimal tree: the other moves here, and all moves at every second ply below.
        let leaves = (elders + left).saturating_pow(u32::from(frame.depth.plies() - 1) / 2).saturating_mul(left);
        elders >= awaited
            && leaves >= self.least_leaves
            && (frame.depth >= self.rules.eager_depth || !self.stealing.has_offer(machine))
    }

    fn share(&self, worker: &mut dyn Worker, split: &Arc<SplitPoint>) {
        self.stealing.share(worker, split);
    }

    fn help(&self, worker: &mut dyn Worker) -> Result<(), Stopped> {
        self.stealing.help(worker);
        Ok(())
    }
}
