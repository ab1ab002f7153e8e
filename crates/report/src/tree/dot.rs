//! The tree in Graphviz's language.

use itertools::Itertools;
use plylab_lab::explanation::{Explanation, Node, Role};

use super::style::{self, CUTOFF, PROOF};
use super::wording;
use crate::text::{FAMILY, printable};

const KEY: [&str; 2] = [
    "square: MAX; round: MIN; bold: principal variation",
    "double outline: minimal proof; bar: cutoff; dashed: pruned",
];

/// The tree as a DOT graph, with its caption and key as the graph's label.
pub fn dot(explanation: &Explanation) -> String {
    let notes = KEY.into_iter().chain(wording::glossary(&explanation.root)).map(str::to_owned);
    let label = quoted(wording::caption(explanation).into_iter().chain(notes));
    let mut statements = vec![
        format!("graph [ordering=out, nodesep=0.15, fontname=\"{FAMILY}\", fontsize=10, label={label}]"),
        format!("node [shape=box, width=0.3, height=0.3, margin=0.06, fontname=\"{FAMILY}\", fontsize=10]"),
        format!("edge [arrowhead=none, fontname=\"{FAMILY}\", fontsize=8]"),
    ];
    declare(&explanation.root, &mut statements);
    format!("digraph search {{\n  {};\n}}\n", statements.join(";\n  "))
}

/// Adds the statements of a subtree, and returns the name of its root.
fn declare(node: &Node, statements: &mut Vec<String>) -> String {
    let name = format!("n{}", statements.len());
    statements.push(format!("{name} [{}]", node_attributes(node)));
    for child in &node.children {
        let child_name = declare(child, statements);
        statements.push(format!("{name} -> {child_name} [{}]", edge_attributes(child)));
    }
    name
}

fn node_attributes(node: &Node) -> String {
    let rounded = if node.is_max { "" } else { ",rounded" };
    let fill = if node.is_in_proof { PROOF.colour } else { style::fill(node) };
    let outlines = if matches!(node.role, Role::Stub(_)) { 0 } else { 1 + u8::from(node.is_in_proof) };
    let (label, colour, stroke) = (quoted(wording::lines(node)), style::pen(node).colour, stroke(node));
    let shape = format!("style=\"filled,{}{rounded}\", peripheries={outlines}", dashes(node));
    format!("label={label}, {shape}, fillcolor=\"{fill}\", color=\"{colour}\", {stroke}")
}

fn edge_attributes(node: &Node) -> String {
    let (colour, end) = if node.is_cut_off { (CUTOFF.colour, "tee") } else { (style::pen(node).colour, "none") };
    // The space keeps the label off its edge.
    let label = quoted([wording::edge(node)]).replacen('"', "\" ", 1);
    format!("label={label}, style={}, arrowhead={end}, color=\"{colour}\", {}", dashes(node), stroke(node))
}

fn stroke(node: &Node) -> String {
    let pen = style::pen(node);
    format!("penwidth={}, fontcolor=\"{}\"", pen.width, pen.colour)
}

fn dashes(node: &Node) -> &'static str {
    if node.is_pruned() { "dashed" } else { "solid" }
}

/// Lines as one string, in which Graphviz finds no escapes or entities but ours.
fn quoted(lines: impl IntoIterator<Item = String>) -> String {
    let escape = |line: String| printable(&line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(escape).join("\\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_backslashes_and_entities_stay_text() {
        assert_eq!(quoted([r#"a"] \N"#.to_owned(), "&lt;".to_owned()]), r#""a\"] \\N\n&amp;lt;""#);
    }
}
