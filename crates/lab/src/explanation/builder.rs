//! Lays the calls of a search over the game's own tree.

use std::collections::HashSet;

use indexmap::IndexSet;
use plylab_core::{Depth, Score, Window};
use plylab_parallel::{Algorithm, Placement};
use plylab_search::{Answer, Limits, MoveIndex, Visit};

use super::{Amount, Call, Finding, MAX_NODES, Node, Pruned, Role, Search, too_large};
use crate::{AnyPosition, Error};

/// A call, with how it reads for MAX.
type Reading<'trace> = (&'trace Call, Search);

pub(super) struct Builder<'search> {
    root: &'search dyn AnyPosition,
    answer: &'search Answer,
    fails_soft: bool,
    pruned: Pruned,
    proof: HashSet<Vec<MoveIndex>>,
    /// The moves to the node in hand.
    path: Vec<MoveIndex>,
    nodes: usize,
}

impl<'search> Builder<'search> {
    /// The tree of the iteration that gave `answer`, from the `passes` at the root in all iterations.
    pub fn tree(
        root: &'search dyn AnyPosition,
        passes: &[Call],
        answer: &'search Answer,
        fails_soft: bool,
        pruned: Pruned,
    ) -> Result<Node, Error> {
        let mut builder = Self { root, answer, fails_soft, pruned, proof: HashSet::new(), path: Vec::new(), nodes: 0 };
        // A driver takes its first window from these, and later ones from what it has found.
        let mut sources = [-Score::INFINITY, Score::INFINITY, Score::ZERO].map(|score| Amount::new(root, score)).into();
        let mut readings: Vec<_> = passes.iter().map(|pass| builder.read(pass, true, &mut sources)).collect();
        readings.retain(|(pass, _)| pass.visit.depth == answer.depth);

        // A proof is costly to find, so the tree must first fit without it.
        builder.node(root, true, &readings)?;
        builder.proof = root.minimal_proof(answer.depth).map_err(Error::input)?.into_iter().collect();
        builder.nodes = 0;
        builder.node(root, true, &readings)
    }

    /// Turns a call to MAX's view. Its window comes from `sources`, to which its result is then added.
    fn read<'trace>(&self, call: &'trace Call, is_max: bool, sources: &mut Vec<Amount>) -> Reading<'trace> {
        let Visit { ply, depth, index, window, score } = call.visit;
        let (Window { alpha, beta }, score) = (window.across(!is_max), score.across(!is_max));
        let [alpha, beta] = [alpha, beta].map(|end| Amount::derived(self.root, end, sources));
        let clamped = [alpha, beta].into_iter().find(|end| !self.fails_soft && end.score == score);
        let amount = clamped.unwrap_or_else(|| Amount::new(self.root, score));
        sources.push(amount);
        let finding = if score <= alpha.score {
            Finding::AtMost(amount)
        } else if score >= beta.score {
            Finding::AtLeast(amount)
        } else {
            Finding::Exactly(amount)
        };
        let is_from_table = call.calls.is_empty() && depth > Depth::ZERO && index.is_some();
        (call, Search { alpha, beta, finding, is_from_table, is_reduced: depth < self.answer.depth.less(ply) })
    }

    fn node(&mut self, position: &dyn AnyPosition, is_max: bool, readings: &[Reading]) -> Result<Node, Error> {
        let mut node = self.bare_node(Role::Interior, is_max, readings)?;
        (node.is_principal, node.is_in_proof) = (self.is_principal(), self.proof.contains(&self.path));
        if position.move_count() == 0 || self.path.len() == usize::from(self.answer.depth.plies()) {
            // Where a game ends early, a call makes no others, table or no table.
            node.searches.iter_mut().for_each(|search| search.is_from_table = false);
            node.role = Role::Leaf(self.leaf(position, is_max, node.searches.last())?);
        } else {
            node.children = self.children(position, is_max, readings)?;
        }
        Ok(node)
    }

    fn bare_node(&mut self, role: Role, is_max: bool, readings: &[Reading]) -> Result<Node, Error> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return Err(too_large());
        }
        Ok(Node {
            last_move: String::new(),
            tried: None,
            role,
            is_max,
            searches: readings.iter().map(|&(_, search)| search).collect(),
            is_cut_off: false,
            is_principal: false,
            is_in_proof: false,
            children: Vec::new(),
        })
    }

    /// A leaf is evaluated afresh, because a search that fails hard has clamped its value to the window.
    fn leaf(&self, position: &dyn AnyPosition, is_max: bool, last: Option<&Search>) -> Result<Finding, Error> {
        let (judge, limits) = (Algorithm::built_in("alpha-beta"), Limits::depth(Depth::ZERO));
        let report = position.search(&judge, limits, Placement::Threads(1), &mut None)?.report;
        if let Some(search) = last.filter(|_| report.work.counters.quiescence_nodes > 0) {
            return Ok(search.finding);
        }
        let score = report.answer.expect("a search with no limit finishes").line.score;
        Ok(Finding::Exactly(Amount::new(self.root, score.from_root(self.path.len() as u8).across(!is_max))))
    }

    fn children(&mut self, position: &dyn AnyPosition, is_max: bool, readings: &[Reading]) -> Result<Vec<Node>, Error> {
        let is_max_after = |index: Option<MoveIndex>| is_max != index.is_none_or(|index| position.after(index).1);
        let mut below = Vec::new();
        for (call, search) in readings {
            let mut sources = vec![search.alpha, search.beta];
            below.extend(call.calls.iter().map(|call| self.read(call, is_max_after(call.visit.index), &mut sources)));
        }
        let after = |index| below.iter().filter(|(call, _)| call.visit.index == index).copied().collect::<Vec<_>>();

        let mut children = Vec::new();
        if let passes @ [_, ..] = after(None).as_slice() {
            children.push(Node { last_move: "null".to_owned(), ..self.bare_node(Role::NullMove, !is_max, passes)? });
        }
        let order: IndexSet<MoveIndex> = below.iter().filter_map(|(call, _)| call.visit.index).collect();
        let mut moves: Vec<MoveIndex> = (0..=MoveIndex::MAX).take(position.move_count()).collect();
        if self.pruned == Pruned::Collapsed {
            moves.sort_by_key(|index| order.get_index_of(index).unwrap_or(usize::MAX));
        }
        let is_reordered = !order.iter().eq(&moves[..order.len()]);
        let mut hidden = 0;
        for index in moves {
            self.path.push(index);
            let readings = after(Some(index));
            if readings.is_empty() && !self.is_shown_though_pruned() {
                hidden += 1;
            } else {
                let child = self.node(&*position.after(index).0, is_max_after(Some(index)), &readings)?;
                let tried = order.get_index_of(&index).filter(|_| is_reordered).map(|elders| elders + 1);
                children.push(Node { last_move: position.spell(&[index]).concat(), tried, ..child });
            }
            self.path.pop();
        }
        if hidden > 0 {
            children.push(self.bare_node(Role::Stub(hidden), !is_max, &[])?);
        }
        // Once a node has tried a move, only a cutoff spares it the rest.
        children.iter_mut().for_each(|child| child.is_cut_off = child.is_pruned() && !below.is_empty());
        Ok(children)
    }

    fn is_principal(&self) -> bool {
        self.answer.line.moves.starts_with(&self.path)
    }

    fn is_shown_though_pruned(&self) -> bool {
        self.pruned == Pruned::InFull || self.is_principal() || self.proof.contains(&self.path)
    }
}
