//! A parsed tree in the form that a search reads.

use std::iter;
use std::ops::Index;

use plylab_core::{NotationError, Score, mix_pair};

use super::parser::{Item, Parsed};
use super::scale::Scale;

pub struct Node {
    pub children: Vec<usize>,
    /// A leaf's score, for MAX.
    pub score: Option<Score>,
    /// Plies to the farthest leaf.
    pub height: u8,
    /// The same for equal subtrees.
    pub hash: u64,
}

/// The nodes of one tree, in post-order: each comes straight after its descendants.
pub struct Nodes {
    nodes: Vec<Node>,
    pub scale: Scale,
    /// The tree as it is written.
    pub text: String,
}

impl Nodes {
    pub fn new(Parsed { items, text }: Parsed) -> Result<Self, NotationError> {
        let scale = Scale::fitting(items.iter().filter_map(Item::leaf).collect())?;
        let mut nodes: Vec<Node> = Vec::with_capacity(items.len());
        for item in items {
            // A hash starts from the number of children, which tells a leaf from a list.
            nodes.push(match item {
                Item::Leaf(value) => {
                    let score = scale.score(value);
                    let hash = mix_pair(0, score.points() as u64);
                    Node { children: Vec::new(), score: Some(score), height: 0, hash }
                }
                Item::List(children) => {
                    let below = || children.iter().map(|&child| &nodes[child]);
                    let height = 1 + below().map(|child| child.height).fold(0, u8::max);
                    let hash = below().map(|child| child.hash).fold(children.len() as u64, mix_pair);
                    Node { children, score: None, height, hash }
                }
            });
        }
        Ok(Self { nodes, scale, text })
    }

    #[inline(always)]
    pub fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The moves from the root to `target`.
    pub fn path_to(&self, target: usize) -> impl Iterator<Item = u8> {
        let mut index = self.root();
        iter::from_fn(move || {
            // In post-order, the target lies under the first child that does not precede it.
            let children = &self[index].children;
            let number = children.iter().position(|&child| child >= target)?;
            index = children[number];
            Some(number as u8)
        })
    }
}

impl Index<usize> for Nodes {
    type Output = Node;

    #[inline(always)]
    fn index(&self, index: usize) -> &Node {
        &self.nodes[index]
    }
}
