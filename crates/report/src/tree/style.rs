//! The looks of a tree. Each mark differs in shape or weight as well as in colour, so that it survives greyscale.

use plylab_lab::explanation::Node;

use crate::canvas::Pen;

// Colours have six digits, as Graphviz requires.
const BLACK: &str = "#000000";
const WHITE: &str = "#ffffff";
const TABLE_FILL: &str = "#dcebf7";

pub const SEARCHED: Pen = Pen::solid(BLACK, 0.6);
pub const PRINCIPAL: Pen = Pen::solid(BLACK, 1.9);
pub const PRUNED: Pen = Pen { colour: "#858585", width: 0.6, dashes: &[1.5, 1.8] };
pub const CUTOFF: Pen = Pen::solid("#c62828", 1.8);
/// A band beneath the edges and nodes of the proof.
pub const PROOF: Pen = Pen::solid("#f7cf6b", 5.5);

/// For a node's outline and the edge above it.
pub fn pen(node: &Node) -> Pen {
    match (node.is_principal, node.is_pruned()) {
        (true, false) => PRINCIPAL,
        // The table can carry the variation on into moves that were not searched here.
        (true, true) => Pen { colour: PRUNED.colour, ..PRINCIPAL },
        (false, false) => SEARCHED,
        (false, true) => PRUNED,
    }
}

pub fn fill(node: &Node) -> &'static str {
    if node.searches.iter().any(|search| search.is_from_table) { TABLE_FILL } else { WHITE }
}
