//! Where each node stands: a row for each ply, with subtrees pushed together until their outlines meet.
//!
//! Reingold and Tilford, "Tidier drawings of trees", 1981. Edges slant only between rows, and drop straight to their
//! nodes, so that the move written beside the drop is clear of every line.

use plylab_lab::explanation::Node;

use super::wording;
use crate::text::{BODY_SIZE, Label, TITLE_SIZE};

/// The length of the straight end of an edge.
pub const DROP: f64 = 15.0;
/// From an edge to its move.
pub const MOVE_OFFSET: f64 = 3.8;

const MOVE_SIZE: f64 = 6.0;
const LEAST_SIDE: f64 = 15.0;
/// Around a node's text: across, then down.
const PADDING: (f64, f64) = (4.0, 2.7);
const SIBLING_GAP: f64 = 7.0;
const COUSIN_GAP: f64 = 12.0;
/// A parent this nearly above a child is put right above it, since a slight slant looks like a mistake.
const SNAP: f64 = 5.0;
/// The height of a fan of edges for each point of its reach, within the limits that follow.
const FAN_SLOPE: f64 = 0.2;
const FAN_HEIGHTS: (f64, f64) = (14.0, 120.0);

/// A node with its text and its place.
pub struct Placed<'tree> {
    pub node: &'tree Node,
    pub lines: Vec<Label>,
    pub last_move: Label,
    pub width: f64,
    pub height: f64,
    /// From its parent's middle to its own.
    pub offset: f64,
    pub children: Vec<Placed<'tree>>,
}

/// The nodes of one ply hang from `top`, and reach no lower than `bottom`.
#[derive(Clone, Copy)]
pub struct Row {
    pub top: f64,
    pub bottom: f64,
}

/// A whole tree. The root's offset is from the left side.
pub struct Layout<'tree> {
    pub root: Placed<'tree>,
    pub rows: Vec<Row>,
    pub width: f64,
    pub height: f64,
}

/// How far a subtree reaches to the left and the right, ply by ply.
type Outline = Vec<(f64, f64)>;

impl<'tree> Layout<'tree> {
    pub fn new(root: &'tree Node) -> Self {
        let (mut root, outline) = Placed::new(root);
        let (left, right) =
            outline.into_iter().fold((0.0, 0.0), |(left, right), row| (row.0.min(left), row.1.max(right)));
        root.offset = -left;

        let (mut rows, mut ply, mut top) = (Vec::new(), vec![&root], 0.0);
        while !ply.is_empty() {
            let bottom = top + ply.iter().map(|placed| placed.height).fold(0.0, f64::max);
            rows.push(Row { top, bottom });
            ply = ply.iter().flat_map(|placed| &placed.children).collect();
            let reach = ply.iter().map(|placed| placed.offset.abs()).fold(0.0, f64::max);
            top = bottom + (reach * FAN_SLOPE).clamp(FAN_HEIGHTS.0, FAN_HEIGHTS.1) + DROP;
        }
        let height = rows.last().map_or(0.0, |row| row.bottom);
        Self { root, rows, width: right - left, height }
    }
}

impl<'tree> Placed<'tree> {
    fn new(node: &'tree Node) -> (Self, Outline) {
        let size = if node.children.is_empty() { TITLE_SIZE } else { BODY_SIZE };
        let lines: Vec<_> = wording::lines(node).iter().map(|line| Label::new(line, size)).collect();
        let width = (lines.iter().map(Label::width).fold(0.0, f64::max) + 2.0 * PADDING.0).max(LEAST_SIDE);
        let height = (lines.iter().map(Label::height).sum::<f64>() + 2.0 * PADDING.1).max(LEAST_SIDE);
        let last_move = Label::new(&wording::edge(node), MOVE_SIZE);

        let (mut children, mut below) = (Vec::new(), Outline::new());
        for child in &node.children {
            let (child, outline) = Self::new(child);
            children.push(Self { offset: append(&mut below, &outline), ..child });
        }
        let middle = children.last().map_or(0.0, |last| last.offset / 2.0);
        let middle = children.iter().map(|child| child.offset).find(|x| (x - middle).abs() < SNAP).unwrap_or(middle);
        children.iter_mut().for_each(|child| child.offset -= middle);
        let own = (-width / 2.0, (width / 2.0).max(MOVE_OFFSET + last_move.width()));
        let outline = [own].into_iter().chain(below.iter().map(|(left, right)| (left - middle, right - middle)));
        (Self { node, lines, last_move, width, height, offset: 0.0, children }, outline.collect())
    }
}

/// Adds `next` as close on the right of `elders` as it can stand, and returns how far that moved it.
fn append(elders: &mut Outline, next: &Outline) -> f64 {
    let gaps = [SIBLING_GAP].into_iter().chain(std::iter::repeat(COUSIN_GAP));
    let shift =
        elders.iter().zip(next).zip(gaps).map(|((elder, next), gap)| elder.1 + gap - next.0).fold(0.0, f64::max);
    for (ply, &(left, right)) in next.iter().enumerate() {
        match elders.get_mut(ply) {
            Some(row) => row.1 = right + shift,
            None => elders.push((left + shift, right + shift)),
        }
    }
    shift
}
