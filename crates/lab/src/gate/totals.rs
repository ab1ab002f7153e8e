//! Facts summed over positions.

use std::collections::BTreeMap;

use super::{Fact, Quantities, Quantity};
use crate::Subject;
use crate::suite::sha256;

/// The sums of one subject.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    /// What was run.
    pub subject: Subject,
    /// A short hash of the positions and schedules. Only totals that share it can be compared.
    pub positions: String,
    /// Each [`Quantity`] that all its facts have.
    pub quantities: Quantities,
}

impl Total {
    /// The totals of each subject that has any.
    pub fn of<'facts>(facts: impl IntoIterator<Item = &'facts Fact>) -> Vec<Self> {
        let mut subjects: BTreeMap<Subject, Vec<&Fact>> = BTreeMap::new();
        facts.into_iter().for_each(|fact| subjects.entry(fact.subject()).or_default().push(fact));
        let total = |(subject, facts): (Subject, Vec<&Fact>)| {
            let mut positions = Vec::from_iter(facts.iter().map(|fact| format!("{} {}\n", fact.setup.0, fact.repeat)));
            positions.sort();
            let sum = |place: usize| facts.iter().map(|fact| fact.quantities()[place]).sum::<Option<f64>>();
            let mut quantities: Quantities = std::array::from_fn(sum);
            // Virtual time is whole nanoseconds, and sums should not show it as anything else.
            quantities[Quantity::VirtualTime as usize]
                .iter_mut()
                .for_each(|seconds| *seconds = (*seconds * 1e9).round() / 1e9);
            // The letter keeps a spreadsheet from taking the hash for a number.
            Self { subject, positions: format!("p{}", &sha256(positions.concat().as_bytes())[..8]), quantities }
        };
        subjects.into_iter().map(total).filter(|total| total.quantities != Quantities::default()).collect()
    }
}
