//! The words of a picture, the same in every format.

use plylab_lab::explanation::{Explanation, Finding, Node, Role, Search};

/// A node that was searched more often shows only its last searches.
const MOST_SEARCHES_SHOWN: usize = 4;

/// The lines within a node.
pub fn lines(node: &Node) -> Vec<String> {
    let count = node.searches.len();
    let repeats = (count > 1).then(|| format!("×{count}"));
    match (node.role, node.searches.as_slice()) {
        (Role::Stub(moves), _) => vec![format!("+{moves}")],
        (Role::Leaf(Finding::Exactly(value)), _) => [value.to_string()].into_iter().chain(repeats).collect(),
        (Role::Leaf(bound), _) => [bound.to_string()].into_iter().chain(repeats).collect(),
        (_, [search]) => vec![window(search), result(search)],
        (_, searches) => {
            let skipped = count.saturating_sub(MOST_SEARCHES_SHOWN);
            let heading = repeats.map(|repeats| if skipped > 0 { repeats + ", ending with" } else { repeats });
            let shown = searches[skipped..].iter().map(|search| format!("{} {}", window(search), result(search)));
            heading.into_iter().chain(shown).collect()
        }
    }
}

/// What is written beside the edge above a node.
pub fn edge(node: &Node) -> String {
    node.tried.map_or_else(|| node.last_move.clone(), |place| format!("{} #{place}", node.last_move))
}

fn window(search: &Search) -> String {
    format!("({}, {})", search.alpha, search.beta)
}

fn result(search: &Search) -> String {
    let table = if search.is_from_table { " TT" } else { "" };
    let reduced = if search.is_reduced { " reduced" } else { "" };
    format!("{}{table}{reduced}", search.finding)
}

/// A title, and the lines below it.
pub fn caption(explanation: &Explanation) -> Vec<String> {
    let Explanation { game, algorithm, depth, value, leaves, proof_leaves, .. } = explanation;
    let title = format!("{algorithm} on {game}, depth {}: value {value}", depth.plies());
    let scope = if explanation.has_deepened { " in the last iteration" } else { "" };
    let repeats = explanation.root.walk().any(|node| matches!(node.role, Role::Leaf(_)) && node.searches.len() > 1);
    let repeats = if repeats { ", counting repeats" } else { "" };
    let counts = format!("Leaves visited{scope}{repeats}: {leaves}. Leaves of the minimal proof: {proof_leaves}.");
    let warning = "This search is inexact: its results need not hold for the minimax values.";
    let warning = (!explanation.is_exact).then(|| warning.to_owned());
    let position = explanation.position.as_ref().map(|text| format!("Position: {text}"));
    [title, counts].into_iter().chain(warning).chain(position).collect()
}

/// What the notation means, as far as this tree uses it.
pub fn glossary(root: &Node) -> Vec<&'static str> {
    let searches = || root.walk().filter(|node| !matches!(node.role, Role::Leaf(_))).flat_map(|node| &node.searches);
    let leaves =
        || root.walk().filter_map(|node| if let Role::Leaf(finding) = node.role { Some(finding) } else { None });
    let amounts = || {
        let of_searches = searches().flat_map(|search| [search.alpha, search.beta, search.finding.amount()]);
        of_searches.chain(leaves().map(Finding::amount))
    };
    let entries = [
        (true, "(α, β): window on entry; all values are for MAX"),
        (amounts().any(|amount| amount.has_epsilon()), "ε: the least step in value"),
        (amounts().any(|amount| amount.is_decisive()), "win n, loss n: n plies from the root"),
        (root.walk().any(|node| node.searches.len() > 1), "×n: searched n times"),
        (root.walk().any(|node| node.tried.is_some()), "#n: the nth move tried"),
        (searches().any(|search| search.is_from_table), "TT: answered by the table"),
        (root.walk().any(|node| matches!(node.role, Role::Stub(_))), "+n: n pruned moves"),
        (root.walk().any(|node| node.role == Role::NullMove), "null: a null move, its subtree left out"),
    ];
    entries.into_iter().filter_map(|(is_used, entry)| is_used.then_some(entry)).collect()
}
