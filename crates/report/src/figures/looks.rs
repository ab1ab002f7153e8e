//! Which series gets which colour and marker.

use indexmap::IndexMap;

/// Each name keeps its look from figure to figure. The families seldom meet, so each starts with the clearest looks.
const FAMILIES: [&[&str]; 3] = [
    &["pvs", "alpha-beta", "mtdf", "aspiration", "sss", "dual", "minimax"],
    &["ybwc", "pv-split", "lazy-smp", "abdada", "jamboree", "root-split"],
    &["left-first-graph", "left-first-tree", "exact-tree", "cheapest-graph", "formula"],
];

/// A different look for each of `series`, given by name and by the algorithm that it shows. The first series of an
/// algorithm takes that algorithm's own look if it is free.
pub(super) fn assign(series: impl Iterator<Item = (String, String)>) -> IndexMap<String, usize> {
    let series: IndexMap<String, String> = series.collect();
    let mut looks = IndexMap::new();
    for (name, algorithm) in &series {
        let own = FAMILIES.iter().find_map(|family| family.iter().position(|member| member == algorithm));
        if let Some(look) = own.filter(|own| looks.values().all(|taken| taken != own)) {
            looks.insert(name.clone(), look);
        }
    }
    for name in series.keys() {
        let free = free(&looks);
        looks.entry(name.clone()).or_insert(free);
    }
    looks
}

/// The first look that no series has.
pub(super) fn free(looks: &IndexMap<String, usize>) -> usize {
    (0..).find(|look| looks.values().all(|taken| taken != look)).expect("some look is free")
}
