//! Puts a tree that has been laid out on the canvas.

use plylab_lab::explanation::Role;

use super::layout::{DROP, Layout, MOVE_OFFSET, Placed, Row};
use super::style::{self, CUTOFF, PROOF};
use crate::canvas::{Anchor, Canvas, Pen, Spot};
use crate::text::Label;

/// The largest radius of a MIN node's corners. A small node is thus a circle.
const MIN_ROUNDING: f64 = 10.0;
/// How far a cutoff's bar reaches past the outermost edges.
const BAR_OVERHANG: f64 = 5.0;
/// How far down the drop it crosses them, which is above their moves.
const BAR_DEPTH: f64 = 2.5;
/// From the middle of a move down to its node.
const MOVE_HEIGHT: f64 = 6.5;

/// A node at its place on the page.
struct Sited<'layout> {
    placed: &'layout Placed<'layout>,
    /// The middle of its upper side.
    top: Spot,
    /// The edge from its parent; empty at the root.
    edge: Vec<Spot>,
}

/// Paints the tree with its top left corner at `(left, top)`.
pub fn tree(canvas: &mut Canvas, layout: &Layout, (left, top): Spot) {
    let rows: Vec<_> = layout.rows.iter().map(|row| Row { top: top + row.top, bottom: top + row.bottom }).collect();
    let mut nodes = Vec::new();
    site(&layout.root, left + layout.root.offset, &rows, Vec::new(), &mut nodes);

    // In layers, so that no band covers a neighbour's edge.
    for sited in nodes.iter().filter(|sited| sited.placed.node.is_in_proof) {
        sited.paint_edge(canvas, PROOF);
        sited.paint_shape(canvas, PROOF);
    }
    // Siblings share the start of their edges, where a searched one must cover a pruned one.
    nodes.sort_by_key(|sited| !sited.placed.node.is_pruned());
    nodes.iter().for_each(|sited| sited.paint_edge(canvas, style::pen(sited.placed.node)));
    for sited in &nodes {
        if !matches!(sited.placed.node.role, Role::Stub(_)) {
            sited.paint_shape(canvas, style::pen(sited.placed.node));
        }
        sited.paint_text(canvas);
        if let Some(child_row) = rows.iter().find(|row| row.top > sited.top.1) {
            sited.paint_cutoffs(canvas, child_row.top - DROP + BAR_DEPTH);
        }
    }
}

/// A node's shape: square for MAX, round for MIN.
pub fn shape(canvas: &mut Canvas, corner: Spot, (width, height): (f64, f64), is_max: bool, fill: &str, pen: Pen) {
    let rounding = if is_max { 0.0 } else { MIN_ROUNDING.min(width.min(height) / 2.0) };
    canvas.rectangle(corner, (width, height), rounding, fill, pen);
}

fn site<'layout>(placed: &'layout Placed, x: f64, rows: &[Row], edge: Vec<Spot>, nodes: &mut Vec<Sited<'layout>>) {
    let Row { top, bottom } = rows[0];
    nodes.push(Sited { placed, top: (x, top), edge });
    for child in &placed.children {
        let (child_x, child_top) = (x + child.offset, rows[1].top);
        let edge = vec![(x, top + placed.height), (x, bottom), (child_x, child_top - DROP), (child_x, child_top)];
        site(child, child_x, &rows[1..], edge, nodes);
    }
}

impl Sited<'_> {
    fn paint_edge(&self, canvas: &mut Canvas, pen: Pen) {
        if !self.edge.is_empty() {
            canvas.line(&self.edge, pen);
        }
    }

    fn paint_shape(&self, canvas: &mut Canvas, pen: Pen) {
        let &Placed { node, width, height, .. } = self.placed;
        shape(canvas, (self.top.0 - width / 2.0, self.top.1), (width, height), node.is_max, style::fill(node), pen);
    }

    fn paint_text(&self, canvas: &mut Canvas) {
        let (Placed { node, lines, last_move, height, .. }, (x, top)) = (self.placed, self.top);
        let colour = style::pen(node).colour;
        canvas.write_in(colour, last_move, (x + MOVE_OFFSET, top - MOVE_HEIGHT), Anchor::Start);
        let mut y = top + (height - lines.iter().map(Label::height).sum::<f64>()) / 2.0;
        for line in lines {
            canvas.write_in(colour, line, (x, y + line.height() / 2.0), Anchor::Middle);
            y += line.height();
        }
    }

    /// A bar across each run of edges that were cut off.
    fn paint_cutoffs(&self, canvas: &mut Canvas, y: f64) {
        let runs = self.placed.children.chunk_by(|elder, next| elder.node.is_cut_off == next.node.is_cut_off);
        for run in runs.filter(|run| run[0].node.is_cut_off) {
            let ends = [run[0].offset - BAR_OVERHANG, run[run.len() - 1].offset + BAR_OVERHANG];
            canvas.line(&ends.map(|offset| (self.top.0 + offset, y)), CUTOFF);
        }
    }
}
