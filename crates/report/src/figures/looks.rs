//! Which series gets which colour and marker. A colour stands for one thing throughout a report.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::chart::{LOOKS, shape_of};

/// The look that each name takes if it is free, so that reports agree too. The families seldom meet, so each starts
/// with the clearest looks.
const FAMILIES: [&[&str]; 3] = [
    &["pvs", "alpha-beta", "mtdf", "aspiration", "sss", "dual", "minimax"],
    &["ybwc", "pv-split", "lazy-smp", "abdada", "jamboree", "root-split"],
    &["left-first-graph", "left-first-tree", "exact-tree", "cheapest-graph", "formula"],
];

/// From one shape of a colour to the next. Series of one colour differ in nothing else, and these are the least alike.
const SHAPE_STEP: usize = 5;

/// The look of each owner of a colour: an algorithm, or whatever else names a series.
#[derive(Default)]
pub(super) struct Looks(IndexMap<String, usize>);

impl Looks {
    /// A look for each of one figure's series, given by name and owner. It has its owner's colour, and as long as
    /// there are shapes, one that no other series of the figure has.
    pub fn assign(&mut self, series: IndexMap<String, String>) -> IndexMap<String, usize> {
        // A plain name has the first claim to its look, before its variants.
        for owner in series.values().sorted_by_key(|owner| owner.contains(':')) {
            let name = owner.split(':').next();
            let own = FAMILIES.iter().find_map(|family| family.iter().position(|&member| Some(member) == name));
            if let Some(look) = own.filter(|&own| self.is_free(own)) {
                self.0.entry(owner.clone()).or_insert(look);
            }
        }
        let mut looks: IndexMap<String, usize> = IndexMap::new();
        let mut shapes = [0; LOOKS];
        // Each owner's first series keeps the owner's shape, so those choose before the others.
        let firsts = series.iter().unique_by(|&(_, owner)| owner);
        for (name, owner) in firsts.chain(&series) {
            if !looks.contains_key(name) {
                let own = self.of(owner);
                let choices = (0..LOOKS).map(|round| own + round * SHAPE_STEP % LOOKS * LOOKS);
                let look = choices.min_by_key(|&look| shapes[shape_of(look)]).unwrap_or(own);
                shapes[shape_of(look)] += 1;
                looks.insert(name.clone(), look);
            }
        }
        looks
    }

    /// The owner's look: the first that is free, if it has none yet.
    pub fn of(&mut self, owner: &str) -> usize {
        if let Some(&look) = self.0.get(owner) {
            return look;
        }
        let count = self.0.len();
        let look = if count < LOOKS { (0..LOOKS).find(|&look| self.is_free(look)).unwrap_or(count) } else { count };
        self.0.insert(owner.to_owned(), look);
        look
    }

    fn is_free(&self, look: usize) -> bool {
        self.0.len() < LOOKS && self.0.values().all(|&taken| taken != look)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_algorithm_keeps_its_colour_and_shares_it_with_no_other() {
        let mut looks = Looks::default();
        let mut assign = |series: &[(&str, &str)]| {
            let assigned = looks.assign(series.iter().map(|&(name, owner)| (name.into(), owner.into())).collect());
            series.iter().map(|&(name, _)| assigned[name]).collect_vec()
        };
        let first = assign(&[("a", "pvs:etc=false"), ("b", "pvs"), ("c", "pvs"), ("d", "alpha-beta")]);
        let second = assign(&[("a", "ybwc"), ("b", "pvs:etc=false"), ("c", "pvs")]);
        let colours = |looks: &[usize]| looks.iter().map(|look| look % LOOKS).collect_vec();
        assert_eq!((colours(&first), colours(&second)), (vec![2, 0, 0, 1], vec![3, 2, 0]));
        assert!(first.into_iter().map(shape_of).all_unique());
    }
}
